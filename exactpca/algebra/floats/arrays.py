"""Sequences of numbers held as arrays, so that many can be read or rounded at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import isnan
from typing import Any

import numpy as np
from flint import arb

from exactpca.algebra.caching import cached_property
from exactpca.algebra.floats.balls import MARGIN, UNIT, Balls, Floats, quietly
from exactpca.algebra.floats.bounded import Bounded
from exactpca.algebra.number import Rows

# An exact number's double is taken from its ball if the radius is this small for its column.
_TIGHT = 1e-9
_BATCH = 1_000


def block_slices(rows: int, columns: int) -> Iterator[slice]:
    """Blocks of rows that stay in the processor's cache, yet are long enough for BLAS."""
    step = max(2**16 // columns, 256)
    return (slice(start, start + step) for start in range(0, rows, step))


def bounded(mid: Any, rad: Any) -> Bounded:
    return Bounded(arb(float(mid), float(rad)))


def _entry(mid: float, rad: float) -> Bounded | None:
    return None if isnan(mid) else bounded(mid, rad)


class BoundedVector(Sequence[Any]):
    """Floats with bounds. An undefined entry is None."""

    def __init__(self, balls: Balls) -> None:
        self.balls = balls

    def __len__(self) -> int:
        return len(self.balls)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return BoundedVector(self.balls[index])
        return _entry(self.balls.mid[index], self.balls.rad[index])

    def __iter__(self) -> Iterator[Any]:
        return map(_entry, self.balls.mid.tolist(), self.balls.rad.tolist())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.balls.mid, dtype=dtype, copy=copy)


class BoundedRows(Sequence[Any]):
    """A matrix of floats with bounds."""

    def __init__(self, balls: Balls) -> None:
        self.balls = balls

    def __len__(self) -> int:
        return len(self.balls)

    def rows(self, indices: Sequence[int]) -> Rows:
        return [BoundedVector(self.balls[i]) for i in indices]

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return self.rows(chosen) if isinstance(index, slice) else self.rows([chosen])[0]

    def _batches(self, indices: Sequence[int]) -> Iterator[tuple[int, Any]]:
        for start in range(0, len(indices), _BATCH):
            batch = indices[start : start + _BATCH]
            yield from zip(batch, self.rows(batch), strict=True)

    def __iter__(self) -> Iterator[Any]:
        return (row for _, row in self._batches(range(len(self))))

    def entries(self, where: Any) -> Iterator[tuple[int, int, Any]]:
        """The row, column and number at each place that a mask marks."""
        for i, row in self._batches(np.flatnonzero(where.any(axis=1)).tolist()):
            for j in np.flatnonzero(where[i]).tolist():
                yield i, j, row[j]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.balls.mid, dtype=dtype, copy=copy)

    def _may_print_as_zero(self) -> Any:
        return np.abs(self.balls.mid) <= self.balls.rad

    @quietly
    def scaled(self, digits: int) -> tuple[Any, Any]:
        """Each value·10^digits, correctly rounded, and a mask of those that are left open."""
        scale = 10.0 ** min(digits, 22)  # the last power of ten that a double holds
        shifted = self.balls.mid * scale
        nearest = np.rint(shifted)
        slack = (self.balls.rad * scale + (np.abs(shifted) + 1) * UNIT) * MARGIN
        settled = (np.abs(shifted - nearest) + slack < 0.5) & (digits <= 22)
        settled &= (nearest != 0) | self._may_print_as_zero()
        return np.where(settled, nearest, 0).astype(np.int64), ~settled


class DeferredRows(BoundedRows):
    """Rows whose bounds are worked out on first use, since NumPy asks for the values alone."""

    def __init__(
        self, count: int, balls: Callable[[], Balls], values: Callable[[], Floats]
    ) -> None:
        self._count, self._balls, self._values = count, balls, values

    @cached_property
    def balls(self) -> Balls:  # type: ignore[override]
        return self._balls()

    def __len__(self) -> int:
        return self._count

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.asarray(self._values(), dtype=dtype)


class ExactRows(BoundedRows):
    """Exact numbers, made only where their balls leave a question open."""

    def __init__(self, balls: Balls, rows: Callable[[Sequence[int]], Any], closed: Any) -> None:
        super().__init__(balls)
        self._rows = rows
        self.closed = np.broadcast_to(closed, balls.mid.shape)  # which may have a closed form

    def rows(self, indices: Sequence[int]) -> Rows:
        found: Rows = self._rows(indices)
        return found

    def _may_print_as_zero(self) -> Any:
        return self.balls.rad == 0

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        values = np.array(self.balls.mid, dtype=dtype)
        finite = np.isfinite(values)
        scale = np.abs(values).max(axis=0, initial=0, where=finite)
        tight = finite & (self.balls.rad <= _TIGHT * scale)
        for i, j, number in self.entries(~tight):
            values[i, j] = np.nan if number is None else float(number)
        return values

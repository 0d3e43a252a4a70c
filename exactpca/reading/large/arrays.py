"""NumPy arrays as tables, converted to exact numbers only when those are asked for."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat
from numpy.typing import NDArray

from exactpca.algebra.caching import cached_property
from exactpca.reading.cells import CellReader
from exactpca.reading.large.limbs import Limbs, limb_sums, short_decimals, whole_limbs
from exactpca.reading.numerals import half_unit
from exactpca.reading.scaled import Scaled, ScaledTable, read_column
from exactpca.reading.spelling import spell
from exactpca.reading.table import Sums, Table, spread

# Below this many cells, Python spells floats sooner than Arrow can be imported.
_ARROW_ABOVE = 100_000


class ArrayTable(Table):
    """Arrays side by side, each of one type, so that no column is rounded to another's.

    Results are worked out from them on first use, so they must be copies that no caller holds.
    """

    def __init__(self, parts: Sequence[NDArray[Any]]) -> None:
        self._parts = parts
        self.decimals = any(
            (np.rint(block) != block).any()
            for part in parts
            if part.dtype.kind == "f"
            for block in _row_blocks(part)
        )

    @classmethod
    def of_columns(cls, columns: Sequence[NDArray[Any]]) -> "ArrayTable":
        if len({column.dtype for column in columns}) == 1:
            return cls([np.array(columns).T])
        return cls([column[:, None].copy() for column in columns])

    @property
    def samples(self) -> int:
        return len(self._parts[0])

    def _columns(self, rows: Any) -> list[NDArray[Any]]:
        return [column for part in self._parts for column in part[rows].T]

    def matrix(self, indices: Sequence[int]) -> fmpq_mat:
        columns = list(map(_scaled, self._columns(np.asarray(indices, dtype=np.intp))))
        return ScaledTable(columns, self.features).matrix(range(len(indices)))

    def floats(self) -> NDArray[np.float64]:
        parts = list(map(_doubles, self._parts))
        return parts[0] if len(parts) == 1 else np.hstack(parts)

    def rounding(self, row: int, column: int) -> fmpq:
        # There is one part, or else one for each column.
        part, place = (0, column) if len(self._parts) == 1 else (column, 0)
        return half_unit(spell(self._parts[part][row, place]))

    @cached_property
    def sums(self) -> Sums:
        is_long = self.samples * len(self.features) > _ARROW_ABOVE
        step = max(2**13, 2**19 // len(self.features))
        blocks = (self._columns(slice(i, i + step)) for i in range(0, self.samples, step))
        return reduce(add, (limb_sums([_limbs(c, is_long) for c in block]) for block in blocks))

    @cached_property
    def digits(self) -> int:
        columns = self._columns(np.asarray(spread(self.samples, 30)))
        return ScaledTable([_scaled(columns[j]) for j in spread(len(columns), 30)], ()).digits


def _row_blocks(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """Blocks that stay in the processor's cache."""
    step = max(1, 2**15 // array.shape[1])
    return (array[start : start + step] for start in range(0, max(len(array), 1), step))


def _scaled(values: NDArray[Any]) -> Scaled:
    if values.dtype.kind in "iu":
        return Scaled(values.tolist(), 1, False)
    cells = values.tolist() if values.itemsize == 8 else values
    column = read_column(list(map(spell, cells)), CellReader("."))
    assert isinstance(column, Scaled)
    return column


def _limbs(values: NDArray[Any], is_long: bool) -> Limbs:
    if values.dtype.kind in "iu":
        return whole_limbs([values if values.itemsize == 8 else values.astype(np.int64)])
    values = np.ascontiguousarray(values)
    if values.itemsize == 8 and (limbs := short_decimals(values)):
        return limbs
    if is_long and values.itemsize > 2:
        from exactpca.reading.large.arrow import numeral_limbs, shortest_numerals

        if (numerals := shortest_numerals(values)) and (limbs := numeral_limbs(numerals)):
            return limbs
    column = _scaled(values)
    return whole_limbs([np.array(column.numerators, dtype=object)], column.denominator)


def _doubles(part: NDArray[Any]) -> NDArray[np.float64]:
    """A float32 stands for its shortest spelling, whose nearest double is not its own value."""
    if part.dtype.kind in "iu" or part.itemsize == 8:
        return part.astype(np.float64, copy=False)
    if part.size > _ARROW_ABOVE and part.itemsize == 4:
        from exactpca.reading.large.arrow import shortest_numerals

        blocks = [shortest_numerals(block.ravel()) for block in _row_blocks(part)]
        if all(blocks):
            return np.concatenate([b.floats for b in blocks if b]).reshape(part.shape)
    return part.astype(str).astype(np.float64)

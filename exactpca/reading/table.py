"""A table of exact numbers, whatever it was read from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from exactpca.algebra.caching import cached_property
from exactpca.algebra.number import Number, Rows
from exactpca.algebra.surd import surd
from exactpca.reading.numerals import half_unit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Sums:
    """All that a covariance needs. Sums of blocks of rows add up, so long files stream."""

    samples: int
    totals: fmpq_mat  # 1 × features
    products: fmpq_mat  # XᵀX

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            self.samples + other.samples, self.totals + other.totals, self.products + other.products
        )


class Table(ABC):
    """Samples in rows and features in columns, or a given matrix."""

    features: tuple[str, ...]
    has_header: bool = False  # the features were named by the writer
    notes: tuple[str, ...] = ()  # sentences on what was set aside or dropped
    decimals: bool = False  # the writer used decimal points, so results keep that form
    parameters: tuple[str, ...] = ()
    is_rational: bool = True  # no surd and no parameter in any cell
    labels: Sequence[str] = ()  # where they are held in memory; ask through `label`
    groups: Sequence[str] = ()  # the same for `group`
    grouped_by: str | None = None  # the heading of the classes, if the samples have any
    left_out: Sequence[int] = ()  # the places, from 0 and in order, of rows that are no samples
    typed: Sequence[Sequence[str]] = ()  # a given matrix's numerals; ask through `rounding`

    @property
    @abstractmethod
    def samples(self) -> int: ...

    @abstractmethod
    def matrix(self, indices: Sequence[int]) -> fmpq_mat:
        """Those rows of a rational table, in ascending order. Cheap for a few rows of many."""

    @abstractmethod
    def floats(self) -> NDArray[np.float64]:
        """The nearest double to each cell. Callers must not write to it."""

    def float_blocks(self) -> Iterator[NDArray[np.float64]]:
        """The same, in blocks of rows. A table that is not in memory stays out of it."""
        yield self.floats()

    def rows(self, indices: Sequence[int]) -> Rows:
        return [[surd(cell) for cell in row] for row in self.matrix(indices).tolist()]

    def blocks(self) -> Iterator[fmpq_mat]:
        """Every row of a rational table, in blocks small enough to hold in memory."""
        step = max(1, 50_000 // len(self.features))
        for start in range(0, self.samples, step):
            yield self.matrix(range(start, min(start + step, self.samples)))

    @cached_property
    def sums(self) -> Sums:
        size = len(self.features)
        totals, products = fmpq_mat(1, size), fmpq_mat(size, size)
        for block in self.blocks():
            totals += fmpq_mat([[1] * block.nrows()]) * block
            products += block.transpose() * block
        return Sums(self.samples, totals, products)

    @cached_property
    def digits(self) -> int:
        """About the most decimal digits that a column needs once scaled to whole numbers."""
        if not self.is_rational:
            return 1
        columns = self.matrix(spread(self.samples, 50)).transpose().tolist()
        whole = (fmpq_mat([column]).numer_denom()[0].entries() for column in columns)
        return max(len(abs(cell).str()) for column in whole for cell in column)

    def label(self, index: int) -> str | None:
        """The sample's own name, if the table gives one."""
        return self.labels[index] or None if self.labels else None

    def group(self, index: int) -> str | None:
        """The sample's class, if the table gives one."""
        return self.groups[index] or None if self.groups else None

    def number(self, index: int) -> int:
        """The sample's place among the rows under the header, from 1, with those left out."""
        gaps = self.left_out
        return index + 1 + bisect_right(range(len(gaps)), index, key=lambda k: gaps[k] - k)

    def numbers(self) -> Iterator[int]:
        """The number of each sample in turn."""
        bounds = pairwise(chain([-1], self.left_out, [self.samples + len(self.left_out)]))
        return chain.from_iterable(range(before + 2, after + 1) for before, after in bounds)

    def named_like(self, source: Table) -> None:
        """Give the samples the labels, classes and numbers that they have in another table."""
        places = range(source.samples)
        self.labels = [source.label(i) or "" for i in places]
        self.groups = [source.group(i) or "" for i in places]
        self.grouped_by, self.left_out = source.grouped_by, source.left_out

    def rounding(self, row: int, column: int) -> fmpq:
        """Half a unit in the last place of a cell typed as a decimal; zero for an exact one."""
        return half_unit(self.typed[row][column]) if self.typed else fmpq(0)


def spread(count: int, most: int) -> Sequence[int]:
    """At most that many indices, evenly spaced from the first to the last."""
    return range(count) if count <= most else [i * (count - 1) // (most - 1) for i in range(most)]


def default_features(count: int) -> tuple[str, ...]:
    return tuple("xyz"[:count]) if count <= 3 else tuple(f"x{j + 1}" for j in range(count))


class NumberTable(Table):
    """A table held as numbers, which may be surds or hold parameters."""

    def __init__(
        self, cells: Sequence[Sequence[Number]], features: Sequence[str] | None = None
    ) -> None:
        self._cells = cells
        self.features = tuple(features or default_features(len(cells[0])))
        self.is_rational = all(cell.rational() is not None for row in cells for cell in row)

    @property
    def samples(self) -> int:
        return len(self._cells)

    def rows(self, indices: Sequence[int]) -> Rows:
        return [self._cells[i] for i in indices]

    def matrix(self, indices: Sequence[int]) -> fmpq_mat:
        return fmpq_mat([[cell.rational() for cell in row] for row in self.rows(indices)])

    def floats(self) -> NDArray[np.float64]:
        import numpy as np

        return np.array([[float(cell) for cell in row] for row in self._cells])

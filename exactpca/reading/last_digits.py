"""A given matrix that a program computed is symmetric only up to its last digits."""

import struct
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from typing import Any

from flint import fmpq, fmpq_mat

from exactpca.errors import InputError
from exactpca.reading.table import Table

_ZERO, _ONE = fmpq(0), fmpq(1)
# A numeral of seven or more digits may be a float's. Anything shorter is taken at its word.
_LONG = fmpq(5, 10**7)
# What floats of 32 and of 64 bits may lose, as a share of the two standard deviations' product.
_SINGLE, _DOUBLE = fmpq(1, 10**6), fmpq(1, 10**12)


def _root(value: fmpq) -> fmpq:
    """The square root of its size, to six digits."""
    return fmpq((abs(value.p) * value.q * 10**12).isqrt(), value.q * 10**6)


def _is_single(size: fmpq, rounding: fmpq) -> bool:
    """Whether a numeral can be a float32, written to any number of digits."""
    if size > 10**38:
        return False
    (nearest,) = struct.unpack("f", struct.pack("f", int(size.p) / int(size.q)))
    return bool(abs(fmpq(*nearest.as_integer_ratio()) - size) <= max(rounding, size / 10**15))


class LastDigits:
    """How far each entry of a rational matrix can be from the value that was meant."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.cells: list[list[fmpq]] = table.matrix(range(table.samples)).tolist()
        self._roots = [_root(row[i]) for i, row in enumerate(self.cells)]

    def error(self, row: int, column: int) -> fmpq:
        """What floating point can have added. Zero for an entry that looks typed."""
        size, rounding = abs(self.cells[row][column]), self._table.rounding(row, column)
        if not 0 < rounding <= size * _LONG:
            return _ZERO
        share = _SINGLE if _is_single(size, rounding) else _DOUBLE
        return share * self._roots[row] * self._roots[column]

    def slack(self, row: int, column: int) -> fmpq:
        """That, or the rounding of its decimals if more."""
        return max(self.error(row, column), self._table.rounding(row, column))


class _EvenedTable(Table):
    def __init__(
        self, source: Table, digits: LastDigits, cells: list[list[fmpq]], notes: Sequence[str]
    ) -> None:
        vars(self).update((n, v) for n, v in vars(source).items() if n in Table.__annotations__)
        self.notes = (*source.notes, *notes)
        self._digits, self._cells = digits, cells

    @property
    def samples(self) -> int:
        return len(self._cells)

    def matrix(self, indices: Sequence[int]) -> fmpq_mat:
        return fmpq_mat([self._cells[i] for i in indices])

    def floats(self) -> Any:
        import numpy as np

        try:
            return np.array([[int(cell.p) / int(cell.q) for cell in row] for row in self._cells])
        except OverflowError:
            raise InputError(
                "A cell is too large for floating point. Use --method exact."
            ) from None

    def rounding(self, row: int, column: int) -> fmpq:
        return max(self._digits.slack(row, column), self._digits.slack(column, row))


def _not_one(row: int) -> InputError:
    return InputError(
        f"A correlation matrix has ones on its diagonal, but row {row + 1} does not. "
        "For a covariance matrix use --given covariance."
    )


def _not_symmetric(column: int, row: int) -> InputError:
    return InputError(
        f"A given matrix must be symmetric, but row {row + 1}, column {column + 1} "
        f"differs from row {column + 1}, column {row + 1}."
    )


def no_correlation(row: int, column: int) -> InputError:
    return InputError(
        f"The given matrix is not positive semidefinite: row {row + 1}, column {column + 1} is "
        "outside −1 to 1, where every correlation lies."
    )


def _require_exactly(table: Table, is_correlation: bool) -> None:
    cells = table.rows(range(table.samples))
    for i, row in enumerate(cells):
        if is_correlation and not row[i].equals(_ONE):
            raise _not_one(i)
        for j in range(i):
            if row[j] - cells[j][i]:
                raise _not_symmetric(j, i)
            if is_correlation and abs(row[j].rational() or 0) > 1:
                raise no_correlation(j, i)


def _unit_diagonal(cells: list[list[fmpq]], digits: LastDigits) -> list[str]:
    off = [i for i, row in enumerate(cells) if row[i] != 1]
    for i in off:
        if abs(cells[i][i] - 1) > digits.error(i, i):
            raise _not_one(i)
        cells[i][i] = _ONE
    return ["A diagonal entry that misses 1 only in its last digits was taken as 1."] * bool(off)


def _symmetry(cells: list[list[fmpq]], digits: LastDigits) -> list[str]:
    widest = _ZERO
    for i, j in combinations(range(len(cells)), 2):
        if gap := abs(cells[i][j] - cells[j][i]):
            if gap > min(filter(None, (digits.error(i, j), digits.error(j, i))), default=0):
                raise _not_symmetric(i, j)
            cells[i][j] = cells[j][i] = (cells[i][j] + cells[j][i]) / 2
            widest = max(widest, gap)
    about = Decimal(int(widest.p)) / int(widest.q)
    note = (
        "The matrix was symmetric only up to its last digits, so each entry was averaged with "
        f"its mirror image. The largest difference was {about:.1e}."
    )
    return [note] * bool(widest)


def _unit_range(cells: list[list[fmpq]], digits: LastDigits) -> list[str]:
    over = [
        (i, j)
        for i, j in combinations(range(len(cells)), 2)
        if (excess := abs(cells[i][j]) - 1) > 0
        and excess <= digits.error(i, j) + digits.error(j, i)
    ]
    for i, j in over:
        cells[i][j] = cells[j][i] = _ONE if cells[i][j] > 0 else -_ONE
    return ["A correlation that passes ±1 only in its last digits was taken as ±1."] * bool(over)


def evened(table: Table, is_correlation: bool) -> Table:
    """The square table as a symmetric matrix, with a note on each kind of change that took."""
    if not table.is_rational:
        _require_exactly(table, is_correlation)
        return table
    digits = LastDigits(table)
    cells = [list(row) for row in digits.cells]
    steps = (_unit_diagonal, _symmetry, _unit_range) if is_correlation else (_symmetry,)
    notes = [note for step in steps for note in step(cells, digits)]
    return _EvenedTable(table, digits, cells, notes) if notes else table

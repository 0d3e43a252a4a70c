"""A table in doubles, centred before anything is multiplied, and the products that PCA needs."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ulp
from typing import Any

import numpy as np
from flint import fmpq

from exactpca.algebra.caching import cached_property
from exactpca.algebra.floats.balls import MARGIN, UNIT, Balls, Floats, added, growth, lengths, runs
from exactpca.algebra.number import Number
from exactpca.algebra.surd import surd
from exactpca.errors import InputError
from exactpca.progress import progress
from exactpca.reading.problem import Problem
from exactpca.reading.table import Table
from exactpca.solvers.floating.eigen import Estimate, reach

# Within these, squares and their sums stay far from overflow and underflow.
LARGEST, SMALLEST = 1e100, 1e-100
# A column this much further from zero than it is spread has lost half its digits as doubles.
_FAR = 2.0**24
_ALL = slice(None)


def out_of_range(what: str) -> InputError:
    return InputError(
        f"{what}, which is beyond the float path's range of {SMALLEST:g} to {LARGEST:g}. "
        "Change the units, or use --method exact."
    )


def doubles(table: Table) -> tuple[Floats, Floats, Floats]:
    """A table's cells, and each column's least and greatest."""
    cells = table.floats()
    low, high = cells.min(axis=0), cells.max(axis=0)
    for j in np.flatnonzero(np.maximum(high, -low) > LARGEST):
        raise out_of_range(f"Column {table.features[j]!r} holds a very large value")
    return cells, low, high


def _nearest(value: fmpq) -> float:
    """Only zero becomes zero."""
    return int(value.p) / int(value.q) or (ulp(0) if value else 0.0)


class Deviations:
    """Y: each double less its column's `centre`. The true deviations differ from Y by `errors`."""

    def __init__(self, problem: Problem) -> None:
        self._table, self._convention = problem.table, problem.convention
        self.samples, self.size = problem.table.samples, problem.size
        cells, low, high = doubles(self._table)
        sizes = np.maximum(high, -low)
        spread = high - low if self._convention.center else sizes
        yardstick = spread if self._convention.standardize else spread.max()
        self._far: list[int] = np.flatnonzero(sizes >= _FAR * yardstick).tolist()
        self._offsets: list[Number] = [surd(0)] * self.size
        if self._far and self._convention.center:
            first = self._table.rows([0])[0]
            for j in self._far:
                self._offsets[j] = first[j]
        self._cells = self._shifted(self._table, cells)
        self._constant = np.zeros(self.size, dtype=bool)
        self._constant[self._far] = ~self._cells[:, self._far].any(axis=0)
        self._new_cells = cache(lambda points: self._shifted(points, doubles(points)[0]))
        self._measure()

    def _shifted(self, table: Table, cells: Floats) -> Floats:
        """The cells, with far columns read again exactly and moved to zero before rounding."""
        if not self._far:
            return cells
        cells, start = cells.copy(), 0
        if not (table.is_rational and self._table.is_rational):
            for i, row in enumerate(table.rows(range(table.samples))):
                cells[i, self._far] = [float(row[j] - self._offsets[j]) for j in self._far]
            return cells
        for block in progress(table.blocks(), "Centring"):
            rows = range(block.nrows())
            for j in self._far:
                offset = self._offsets[j].rational()
                cells[start : start + len(rows), j] = [_nearest(block[i, j] - offset) for i in rows]
            start += len(rows)
        return cells

    def _blocks(self, columns: Any = _ALL) -> Iterator[Floats]:
        return (self._cells[run, columns] - self._centre[columns] for run in runs(self.samples))

    def _measure(self) -> None:
        count, first = self.samples, self._cells[0]
        mean = first + added((self._cells[run] - first).sum(axis=0) for run in runs(count)) / count
        self._centre = mean if self._convention.center else np.zeros(self.size)
        totals, squares = added(
            np.array([block.sum(axis=0), np.einsum("ij,ij->j", block, block)])
            for block in self._blocks()
        )
        self._lengths = np.sqrt(squares + 1e-300)
        # Reading rounds each cell and centring rounds it again.
        cell_errors = UNIT * (2 * self._lengths + count**0.5 * np.abs(self._centre))
        total_errors = count**0.5 * (growth(count) * self._lengths + cell_errors)
        sums = Balls.rounded(totals, total_errors)
        self._mean = Balls(self._centre) + sums / Balls(count)
        off_centre = sums.size / count**0.5 if self._convention.center else 0
        self._errors = MARGIN * (cell_errors + off_centre)
        moved = self._errors * (2 * self._lengths + self._errors)
        self.squares = Balls.rounded(squares, growth(count) * squares + moved).known(
            self._constant, 0
        )

    @cached_property
    def _offset_balls(self) -> Balls:
        return Balls.of(self._offsets) if self._far else Balls(np.zeros(self.size))

    @cached_property
    def mean(self) -> Balls:
        return self._mean + self._offset_balls

    @cached_property
    def origin(self) -> Balls:
        return self.mean if self._convention.center else Balls(np.zeros(self.size))

    def uncentred(self, table: Table) -> tuple[Floats, Balls]:
        """Doubles for the data or for new points, and what is still to be subtracted from them."""
        cells = self._cells if table is self._table else self._new_cells(table)
        return cells, self._mean if self._convention.center else self.origin

    def products(self, columns: Sequence[int]) -> Balls:
        """For those features, the sums of products of the true deviations."""
        chosen = np.asarray(columns)
        s, e = self._lengths[chosen], self._errors[chosen]
        radius = np.outer(s, growth(self.samples) * s + e) + np.outer(e, s + e)
        return Balls.rounded(added(block.T @ block for block in self._blocks(chosen)), radius)

    def require_range(self) -> None:
        small = self._lengths < SMALLEST
        if small.any() if self._convention.standardize else small.all():
            name = self._table.features[int(np.argmax(small & ~self._constant))]
            raise out_of_range(f"Column {name!r} varies by very little")

    @cached_property
    def scales(self) -> Balls:
        """What turns the deviations into Z: unit columns, or all times one power of two."""
        if self._convention.standardize:
            return Balls(1.0) / self.squares.sqrt()
        return Balls(np.full(self.size, 2.0 ** -np.frexp(self._lengths.max())[1]))

    @cached_property
    def _scaled_errors(self) -> tuple[Floats, Floats]:
        """Bounds on the length of each column of Z as computed, and of its error."""
        s, e, scales = self._lengths, self._errors, self.scales
        errors = e * scales.size + s * (scales.rad + UNIT * scales.mid) + 1e-150
        return MARGIN * s * scales.mid, MARGIN * errors

    def _scaled_columns(self) -> Iterator[Floats]:
        """Z, a run of columns at a time."""
        for run in runs(self.size):
            block = self._cells[:, run] - self._centre[run]
            block *= self.scales.mid[run]
            yield block

    def gram(self, wide: bool) -> Estimate:
        """ZᵀZ, or ZZᵀ for a wide table."""
        if wide:
            blocks = (block.T for block in self._scaled_columns())
        else:
            blocks = (np.multiply(block, self.scales.mid, out=block) for block in self._blocks())
        terms = self.size if wide else self.samples
        parts = progress(blocks, "Multiplying", len(list(runs(terms))))
        matrix = added(block.T @ block for block in parts)
        matrix = np.maximum(matrix, matrix.T)
        s, e = self._scaled_errors
        whole, moved, rounding = float(lengths(s)), float(lengths(e)), growth(terms)
        norm = min(whole, (reach(matrix) + rounding * whole**2) ** 0.5)  # of Z as computed
        error = MARGIN * (rounding * whole**2 + moved * (2 * norm + moved))
        if wide:
            return Estimate(matrix, error, np.full(self.samples, error))
        return Estimate(
            matrix, error, MARGIN * ((rounding * whole + moved) * s + (norm + moved) * e)
        )

    def combined(self, weights: Floats) -> tuple[Floats, float]:
        """`weights`·Z for rows of unit length, and a bound on the length of each row's error."""
        result = np.empty((len(weights), self.size))
        for run, block in zip(runs(self.size), self._scaled_columns(), strict=True):
            result[:, run] = weights @ block
        s, e = self._scaled_errors
        return result, MARGIN * float(self.samples * UNIT * lengths(s) + lengths(e))

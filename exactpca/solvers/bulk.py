"""The large tables of an exact analysis, as floats with bounds and the exact numbers behind them.

Floats settle nearly every rounding. An exact entry is made only where they leave one open.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import mul
from typing import Any

import numpy as np
from flint import ctx

from exactpca.algebra.caching import cached_property
from exactpca.algebra.floats.arrays import ExactRows, block_slices
from exactpca.algebra.floats.balls import Balls, quietly
from exactpca.algebra.number import Number
from exactpca.algebra.precision import LOCK
from exactpca.errors import InputError
from exactpca.progress import progress
from exactpca.reading.table import Table
from exactpca.solvers.analysis import Analysis
from exactpca.solvers.spectrum import Spectrum


class _OnDemand(Sequence[Any]):
    def __init__(self, count: int, entry: Callable[[int], Number | None]) -> None:
        self._places, self._entry = range(count), entry

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._places[index]
        return list(map(self._entry, chosen)) if isinstance(index, slice) else self._entry(chosen)


def _balls(numbers: Sequence[Number]) -> Balls:
    with LOCK, ctx.workprec(128):
        return Balls.around([number.ball() for number in numbers])


def _doubles(table: Table) -> Iterator[Balls]:
    done = 0
    try:
        for cells in table.float_blocks():
            yield from (Balls.rounded(cells[rows]) for rows in block_slices(*cells.shape))
            done += len(cells)
    except InputError:  # too large for doubles, so the rest is left to exact arithmetic
        shape = (table.samples - done, len(table.features))
        yield from (Balls.rounded(np.broadcast_to(np.nan, shape)[r]) for r in block_slices(*shape))


class Bulk:
    def __init__(self, analysis: Analysis, spectrum: Spectrum) -> None:
        self._analysis, self._spectrum, self._k = analysis, spectrum, analysis.k
        self._closed = np.array([value.form() is not None for value in analysis.eigenvalues])
        self._void = np.array([value.is_zero() for value in analysis.eigenvalues[: self._k]])

    def _unit(self, index: int) -> Balls:
        with LOCK, ctx.workprec(128):
            entries = self._spectrum.direction(index).scaled_balls().entries()
            if not self._spectrum.metric.is_plain:
                entries = map(mul, entries, self._spectrum.metric.root_balls())
            return Balls.around(entries)

    def _units(self, places: range) -> Balls:
        rows = (self._unit(j)[None] for j in progress(places, "Finding digits"))
        return Balls.stacked(rows, len(places))

    @cached_property
    def _kept(self) -> Balls:
        return self._units(range(self._k))

    def _by_component(self, balls: Balls, entry: Callable[[int, int], Any]) -> ExactRows:
        def rows(places: Sequence[int]) -> Any:
            return [_OnDemand(self._analysis.size, partial(entry, j)) for j in places]

        return ExactRows(balls, rows, self._closed[: len(balls), None])

    def components(self) -> ExactRows:
        analysis, listed = self._analysis, self._analysis.problem.listed
        units = self._kept if self._k == listed else self._units(range(listed))
        return self._by_component(units, lambda j, i: analysis.component(j)[i])

    @cached_property
    def _lengths(self) -> list[Number]:
        self._analysis.require_loadings(self._k - 1)
        return [value.sqrt() for value in self._analysis.eigenvalues[: self._k]]

    def _loading(self, index: int, feature: int) -> Number:
        return self._analysis.component(index)[feature] * self._lengths[index]

    def _correlation(self, index: int, feature: int) -> Number | None:
        variance = self._analysis.variances[feature]
        if self._void[index] or variance.is_zero():
            return None
        return self._loading(index, feature) / variance.sqrt()

    @cached_property
    def _loadings(self) -> Balls:
        return self._kept * _balls(self._lengths)[:, None]

    def loadings(self) -> ExactRows:
        return self._by_component(self._loadings.known(self._void[:, None], 0), self._loading)

    @quietly
    def correlations(self) -> ExactRows:
        ratios = self._loadings / _balls(self._analysis.variances).sqrt()
        return self._by_component(ratios.known(self._void[:, None], np.nan), self._correlation)

    @cached_property
    def _origin(self) -> Balls:
        return _balls(self._analysis.origin)

    @cached_property
    def _scales(self) -> Balls:
        analysis = self._analysis
        return _balls(analysis.std) if analysis.convention.standardize else Balls(1.0)

    @cached_property
    def _weights(self) -> Balls:
        return (self._kept / self._scales).T

    def _scores(self, table: Table) -> Iterator[Balls]:
        for cells in _doubles(table):
            scores = (cells - self._origin) @ self._weights
            own = table is self._analysis.table
            yield scores.known(self._void, 0) if own and self._void.any() else scores

    def _exact_scores(self, table: Table, start: int, balls: Balls) -> ExactRows:
        def rows(indices: Sequence[int]) -> Any:
            return self._analysis.scores_of(table, [start + i for i in indices], self._k)

        return ExactRows(balls, rows, self._closed[: self._k])

    def score_blocks(self, table: Table) -> Iterator[ExactRows]:
        start = 0
        for balls in self._scores(table):
            yield self._exact_scores(table, start, balls)
            start += len(balls)

    def scores(self, table: Table) -> ExactRows:
        return self._exact_scores(table, 0, Balls.stacked(self._scores(table), table.samples))

    def reconstruction(self) -> ExactRows:
        analysis, table = self._analysis, self._analysis.table
        if analysis.is_lossless:
            return ExactRows(Balls.stacked(_doubles(table), table.samples), table.rows, True)

        def rows(indices: Sequence[int]) -> Any:
            scores = analysis.scores_of(table, indices, self._k)
            return [_OnDemand(analysis.size, partial(analysis.rebuilt, row)) for row in scores]

        axes = self._kept * self._scales
        blocks = (scores @ axes + self._origin for scores in self._scores(table))
        # A feature can have a closed form only if the other components all leave it out.
        closed = (np.abs(self._kept.mid) < 1e-30)[~self._closed[: self._k]].all(axis=0)
        return ExactRows(Balls.stacked(blocks, table.samples), rows, closed)

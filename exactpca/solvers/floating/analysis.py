"""PCA in doubles. Every number is a ball that holds the true value for the data as typed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from exactpca.algebra.caching import cached_property
from exactpca.algebra.floats.arrays import BoundedRows, BoundedVector, DeferredRows, bounded
from exactpca.algebra.floats.balls import (
    Balls,
    Floats,
)
from exactpca.algebra.number import Number, Rows, Vector
from exactpca.document.words import listed
from exactpca.reading.problem import Problem
from exactpca.reading.table import Table
from exactpca.solvers.analysis import Analysis, Eigenspace, Factor
from exactpca.solvers.floating.deviations import Deviations
from exactpca.solvers.floating.directions import Directions, WideDirections
from exactpca.solvers.floating.eigen import Eigenpairs
from exactpca.solvers.floating.given import GivenMatrix
from exactpca.solvers.floating.projection import Projection


def _scalar(ball: Balls) -> Number:
    return bounded(ball.mid, ball.rad)


def numbered(places: Sequence[int]) -> str:
    """`PC2, PC5–PC9 and PC12`."""
    breaks = np.flatnonzero(np.diff(places) != 1) + 1
    spans = [(run[0] + 1, run[-1] + 1) for run in np.split(np.array(places), breaks)]
    names = [
        name
        for a, b in spans
        for name in ([f"PC{a}–PC{b}"] if b > a + 1 else [f"PC{j}" for j in range(a, b + 1)])
    ]
    return listed(names if len(names) <= 8 else [*names[:6], "others"])


class FloatAnalysis(Analysis):
    method = "float"

    def __init__(self, problem: Problem, reason: str) -> None:
        super().__init__(problem)
        self._source = Deviations(problem) if problem.has_data else GivenMatrix(problem)
        self.require_spread()
        self._source.require_range()
        self._pairs = Eigenpairs(self._source.gram(problem.is_wide))
        if isinstance(self._source, Deviations) and problem.is_wide:
            self.directions: Directions = WideDirections(
                self._pairs, self.convention.sign_rule, self._source
            )
        else:
            self.directions = Directions(self._pairs, self.convention.sign_rule)
        self.undetermined = [int(j) for j in np.flatnonzero(np.isinf(self.directions.bounds))]
        self.open_signs = self.directions.open_signs
        self.notes = tuple(self._notes(reason))

    def _notes(self, reason: str) -> Iterator[str]:
        yield (
            f"This is solved in floating point, {reason}. "
            "Each number is shown only to the digits that a proved error bound supports."
        )
        if self.undetermined:
            yield (
                "Floating point does not determine the direction of "
                f"{numbered(self.undetermined)}: the eigenvalue is repeated, or too close "
                "to another."
            )
        if self.open_signs:
            yield (
                f"The sign rule is too close to call for {numbered(self.open_signs)}, "
                "so exact arithmetic may give the opposite sign."
            )

    @property
    def flat_features(self) -> Sequence[int]:
        return [int(j) for j in np.flatnonzero(self._source.squares.mid == 0)]

    def doubtful_pairs(self) -> Iterable[Sequence[int]]:
        """The eigenvalues do not tell: a feature on a large scale hides a small negative one."""
        return self._source.doubtful_pairs() if isinstance(self._source, GivenMatrix) else ()

    def require_spread(self) -> None:
        if not (self._source.squares.mid > 0).all():
            super().require_spread()

    @cached_property
    def mean(self) -> Vector | None:
        return BoundedVector(self._source.mean) if isinstance(self._source, Deviations) else None

    @cached_property
    def origin(self) -> Vector:
        return BoundedVector(self._source.origin)

    def scatter_part(self, indices: Sequence[int]) -> Rows:
        return BoundedRows(self._source.products(indices))

    @cached_property
    def squares(self) -> Vector:
        return BoundedVector(self._source.squares)

    @cached_property
    def _std(self) -> Balls:
        return (self._source.squares / Balls(self.inner_divisor)).sqrt()

    @cached_property
    def std(self) -> Vector:
        return BoundedVector(self._std)

    @cached_property
    def _variances(self) -> Balls:
        if self.convention.standardize:
            return Balls.rounded(np.full(self.size, self.inner_divisor / self.divisor))
        return self._source.squares / Balls(self.divisor)

    @cached_property
    def variances(self) -> Vector:
        return BoundedVector(self._variances)

    @cached_property
    def total_variance(self) -> Number:
        return _scalar(self._variances.sum())

    def covariance_part(self, indices: Sequence[int]) -> Rows:
        part = self._source.products(indices) / Balls(self.divisor)
        if self.convention.standardize:
            std = self._std[list(indices)]
            part = part / (std[:, None] * std)
        return BoundedRows(part)

    @cached_property
    def factors(self) -> Sequence[Factor]:
        return ()

    @cached_property
    def charpoly(self) -> None:
        return None

    @cached_property
    def _most_rank(self) -> int:
        """Past this place every eigenvalue is exactly zero."""
        samples = self.table.samples - (self.convention.center and self.problem.has_data)
        return min(samples, self.size)

    @cached_property
    def _void(self) -> Any:
        return np.arange(self.problem.listed) >= self._most_rank

    @cached_property
    def _values(self) -> Balls:
        scale = self._source.scales.mid[0] ** -2
        top = self.inner_divisor if self.convention.standardize else scale
        values = self._pairs.values * Balls.rounded(top / self.divisor)
        if self.problem.has_data:
            values = Balls(np.maximum(values.mid, 0), values.rad)
        return values.known(self._void, 0)

    @cached_property
    def eigenvalues(self) -> Vector:
        return BoundedVector(self._values)

    @property
    def value_bounds(self) -> Floats:
        return self._values.rad

    @cached_property
    def spaces(self) -> Sequence[Eigenspace]:
        """Floats cannot prove eigenvalues equal, so only those known to be zero share a space."""
        places = [range(j, j + 1) for j in range(self._most_rank)]
        places.append(range(self._most_rank, self.problem.listed))
        return [Eigenspace(self.eigenvalues[each.start], each) for each in places if each]

    @cached_property
    def _shares(self) -> Balls:
        return (self._values / self._variances.sum()).known(self._void, 0)

    @cached_property
    def explained_variance_ratio(self) -> Vector:
        return BoundedVector(self._shares)

    @cached_property
    def cumulative_variance_ratio(self) -> Vector:
        complete = np.arange(self.problem.listed) >= self._most_rank - 1
        return BoundedVector(self._shares.running_sum().known(complete, 1))

    @cached_property
    def _singular(self) -> Balls:
        return (self._values * Balls(self.divisor)).sqrt().known(self._void, 0)

    @cached_property
    def singular_values(self) -> Vector | None:
        return BoundedVector(self._singular[: self.table.samples]) if self.mean else None

    @cached_property
    def _units(self) -> Balls:
        return Balls(self.directions.vectors, self.directions.bounds[:, None])

    def component(self, index: int) -> Vector:
        return BoundedVector(self._units[index])

    @cached_property
    def components(self) -> Rows:
        return BoundedRows(self._units)

    def _loadings(self, places: Any) -> Balls:
        length = self._values[places, None].sqrt()
        return (self._units[places] * length).within(length.size)

    def loading(self, index: int) -> Vector:
        self.require_loadings(index)
        return BoundedVector(self._loadings(index))

    def _correlations(self, places: Any) -> Balls:
        ratio = self._loadings(places) / self._variances.sqrt()
        return ratio.known(self._void[places, None] | (self._variances.mid == 0), np.nan)

    def correlation(self, index: int) -> Sequence[Number | None]:
        self.require_loadings(index)
        return BoundedVector(self._correlations(index))

    @cached_property
    def loadings(self) -> Rows:
        self.require_loadings(self.k - 1)
        return BoundedRows(self._loadings(slice(self.k)))

    @cached_property
    def correlations(self) -> Sequence[Sequence[Number | None]]:
        self.require_loadings(self.k - 1)
        return BoundedRows(self._correlations(slice(self.k)))

    @cached_property
    def communalities(self) -> Sequence[Number | None]:
        if self.is_lossless:
            shares = Balls(np.ones(self.size))
        else:
            kept = self._units[: self.k]
            held = kept * kept * self._values[: self.k, None]
            shares = held.within(self._values.size[: self.k, None]).sum() / self._variances
        return BoundedVector(shares.known(self._variances.mid == 0, np.nan))

    def communality(self, feature: int) -> Number | None:
        return self.communalities[feature]

    @cached_property
    def _projection(self) -> Projection:
        std = self._std if self.convention.standardize else None
        return Projection(self.table, self._source, std, self.directions, self._singular.size)

    def scores_of(self, table: Table, indices: Sequence[int], count: int) -> Rows:
        return BoundedRows(self._projection.scores(table, list(indices), count))

    def score_blocks(self, table: Table) -> Iterator[Rows]:
        return map(BoundedRows, self._projection.score_blocks(table, self.k))

    def all_scores(self, table: Table) -> Rows:
        return DeferredRows(
            table.samples,
            lambda: Balls.stacked(self._projection.score_blocks(table, self.k), table.samples),
            lambda: self._projection.score_values(table, self.k),
        )

    def reconstruction_of(self, table: Table, indices: Sequence[int]) -> Rows:
        if self.k == self.size or (table is self.table and self.is_lossless):
            return BoundedRows(Balls.rounded(table.floats()[list(indices)]))
        return BoundedRows(self._projection.reconstruction(table, list(indices), self.k))

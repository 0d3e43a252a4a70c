"""The result of a PCA, as numbers of any kind.

A solver supplies the sums and the eigenvectors. What follows from them by the textbook's formulas
is written here, once. Everything is worked out on first use.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations

from exactpca.algebra.caching import cached_property
from exactpca.algebra.number import Number, Rows, Vector, dot, total
from exactpca.algebra.surd import surd
from exactpca.document.expression import Expr, Listing
from exactpca.errors import InputError
from exactpca.reading.problem import Problem
from exactpca.reading.table import Table


@dataclass(frozen=True)
class Eigenspace:
    value: Number
    positions: range  # its places in the descending list of eigenvalues


@dataclass(frozen=True)
class Factor:
    """An irreducible factor of the characteristic polynomial."""

    coefficients: Vector  # monic, highest power first
    multiplicity: int
    spaces: tuple[Eigenspace, ...]  # one for each root, largest first

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1


@dataclass(frozen=True)
class Domain:
    """The values of the parameters for which a solution holds."""

    condition: Expr
    text: str  # the condition as SymPy reads it


@dataclass(frozen=True)
class Case(Domain):
    """A part of the domain in which the eigenvalues keep one order."""

    analysis: Analysis


class Analysis(ABC):
    method: str
    notes: tuple[str, ...] = ()  # sentences on how the problem was solved, for the opening
    open_signs: Sequence[int] = ()  # components whose sign a float's error leaves unproved
    undetermined: Sequence[int] = ()  # components whose direction it leaves open

    # With parameters:
    domain: Domain | None = None
    admissible: Listing | None = None  # the domain before any assumption
    is_ordered = True  # otherwise the eigenvalues stand in no order, and only `cases` give one
    cases: Sequence[Case] = ()
    obstacle = ""  # why there are no cases, although there is no one order
    proviso = Listing(())  # where no formula for a vector vanishes

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.table, self.convention, self.size = problem.table, problem.convention, problem.size
        self.divisor = problem.count(self.convention.divisor) if problem.has_data else 1
        self.inner_divisor = problem.count(self.convention.inner_divisor) if problem.has_data else 1

    @cached_property
    @abstractmethod
    def mean(self) -> Vector | None:
        """None for a given matrix."""

    @abstractmethod
    def scatter_part(self, indices: Sequence[int]) -> Rows:
        """Those features' sums of products of deviations from `origin`, or the given matrix."""

    @cached_property
    @abstractmethod
    def factors(self) -> Sequence[Factor]:
        """Empty where there is no exact polynomial."""

    @cached_property
    @abstractmethod
    def charpoly(self) -> Vector | None:
        """Monic, highest power first."""

    @cached_property
    @abstractmethod
    def spaces(self) -> Sequence[Eigenspace]:
        """The distinct eigenvalues in descending order, over `problem.listed` places."""

    @abstractmethod
    def component(self, index: int) -> Vector:
        """A unit eigenvector, with the sign that the convention asks for."""

    @property
    def asked(self) -> Problem:
        """The problem before a case gave any parameter its value."""
        return self.problem

    @property
    def written_spaces(self) -> Sequence[Eigenspace]:
        """The eigenspaces whose eigenvalue can be written down."""
        return self.spaces

    @property
    def follows_sign_rule(self) -> bool:
        """Parameters can leave it open which entry is the largest."""
        return True

    @property
    def long_roots(self) -> Sequence[Expr]:
        """The square roots in the eigenvalues' formulas that are worth a name."""
        return ()

    def vector_formulas(self, factor: Factor) -> Sequence[Rows]:
        """Eigenvectors for any root of a factor, as coefficients in λ with the highest power first.

        For standardised data an entry is still to be multiplied by its standard deviation.
        """
        return ()

    def sample_formulas(self, factor: Factor) -> Sequence[Rows]:
        """For a wide table, shorter ones: w, with an entry for each sample, stands for Zᵀw."""
        return ()

    @cached_property
    def origin(self) -> Vector:
        """What is subtracted from each sample."""
        return self.mean if self.convention.center and self.mean else [surd(0)] * self.size

    @cached_property
    def squares(self) -> Vector:
        """Each feature's sum of squared deviations."""
        return [self.scatter_part([i])[0][0] for i in range(self.size)]

    @cached_property
    def std(self) -> Vector:
        """The standard deviations that z-scores divide by."""
        return [(square / self.inner_divisor).sqrt() for square in self.squares]

    @cached_property
    def variances(self) -> Vector:
        """The diagonal of `covariance`."""
        if self.convention.standardize:
            return [surd(self.inner_divisor) / self.divisor] * self.size
        return [square / self.divisor for square in self.squares]

    @cached_property
    def covariance(self) -> Rows:
        """The matrix analysed."""
        return self.covariance_part(range(self.size))

    def covariance_part(self, indices: Sequence[int]) -> Rows:
        """Those rows and columns of it."""
        part = [[entry / self.divisor for entry in row] for row in self.scatter_part(indices)]
        if not self.convention.standardize:
            return part
        scales = [self.std[i].inverse() for i in indices]
        return [
            [entry * mine * other for entry, other in zip(row, scales, strict=True)]
            for row, mine in zip(part, scales, strict=True)
        ]

    @cached_property
    def total_variance(self) -> Number:
        return total(self.variances)

    @property
    def flat_features(self) -> Sequence[int]:
        """Those with no variance, or none that floats can see."""
        return [j for j, square in enumerate(self.squares) if square.is_zero()]

    def doubtful_pairs(self) -> Iterable[Sequence[int]]:
        """In a given matrix, the pairs of features whose correlation may lie beyond ±1."""
        return combinations(range(self.size), 2) if self.is_indefinite else ()

    def require_spread(self) -> None:
        """Refuse a problem in which shares or z-scores would divide by zero."""
        if all(square.is_zero() for square in self.squares):
            what = (
                "Every sample is the same point"
                if self.problem.has_data
                else "The diagonal is zero"
            )
            raise InputError(f"{what}, so there is no variance to analyse.")
        for name, square in zip(self.table.features, self.squares, strict=True):
            if square.sign() == -1:
                raise InputError(
                    f"The given matrix is not positive semidefinite: the variance of {name!r} "
                    "is negative."
                )
            if self.convention.standardize and square.is_zero():
                raise InputError(
                    f"Column {name!r} is constant, so it cannot be standardised. "
                    "Leave it out with --columns."
                )

    @cached_property
    def eigenvalues(self) -> Vector:
        return [space.value for space in self.spaces for _ in space.positions]

    @cached_property
    def components(self) -> Rows:
        return [self.component(j) for j in range(self.problem.listed)]

    @cached_property
    def is_indefinite(self) -> bool:
        """A given matrix whose rounded entries leave it with a negative eigenvalue."""
        return not self.problem.has_data and self.eigenvalues[-1].sign() == -1

    @cached_property
    def explained_variance_ratio(self) -> Vector:
        return [value / self.total_variance for value in self.eigenvalues]

    @cached_property
    def cumulative_variance_ratio(self) -> Vector:
        return list(accumulate(self.explained_variance_ratio))

    @cached_property
    def k(self) -> int:
        if (wanted := self.problem.variance) is None:
            return self.problem.k or self.problem.listed
        for count, share in enumerate(self.cumulative_variance_ratio[:-1], 1):
            sign = (share - wanted).sign()
            if sign is None:
                doubt = (
                    "depends on the parameters"
                    if self.table.parameters
                    else "is too close to call in floating point"
                )
                raise InputError(
                    f"Whether {count} component(s) reach that share of the variance {doubt}. "
                    "Choose the number with -k."
                )
            if sign >= 0:
                return count
        return self.problem.listed

    @cached_property
    def discarded_variance(self) -> Number:
        return total([surd(0), *self.eigenvalues[self.k :]])

    @cached_property
    def is_lossless(self) -> bool:
        return all(value.is_zero() for value in self.eigenvalues[self.k :])

    @cached_property
    def reconstruction_error(self) -> Number | None:
        """The summed squared distance from samples to their reconstructions, in analysed units."""
        return self.discarded_variance * self.divisor if self.problem.has_data else None

    @cached_property
    def singular_values(self) -> Vector | None:
        """Those of the centred, and perhaps standardised, table."""
        if not self.problem.has_data:
            return None
        count = min(self.table.samples, self.size)
        return [(value * self.divisor).sqrt() for value in self.eigenvalues[:count]]

    def require_loadings(self, index: int) -> None:
        if self.eigenvalues[index].sign() == -1:
            raise InputError(f"Eigenvalue {index + 1} is negative, so it has no loadings.")

    def loading(self, index: int) -> Vector:
        """A component times the square root of its eigenvalue."""
        self.require_loadings(index)
        length = self.eigenvalues[index].sqrt()
        return [entry * length for entry in self.component(index)]

    def correlation(self, index: int) -> Sequence[Number | None]:
        """Each feature's correlation with a component. None where either does not vary."""
        flat = self.eigenvalues[index].is_zero()
        return [
            None if flat or variance.is_zero() else entry / variance.sqrt()
            for entry, variance in zip(self.loading(index), self.variances, strict=True)
        ]

    def communality(self, feature: int) -> Number | None:
        """The share of a feature's variance that the kept components hold."""
        if self.variances[feature].is_zero():
            return None
        if self.is_lossless:
            return surd(1)
        kept = (self.component(j)[feature] ** 2 * self.eigenvalues[j] for j in range(self.k))
        return total(kept) / self.variances[feature]

    @cached_property
    def loadings(self) -> Rows:
        """Those of the kept components, one a row."""
        return [self.loading(j) for j in range(self.k)]

    @cached_property
    def correlations(self) -> Sequence[Sequence[Number | None]]:
        return [self.correlation(j) for j in range(self.k)]

    @cached_property
    def communalities(self) -> Sequence[Number | None]:
        return [self.communality(i) for i in range(self.size)]

    def deviation(self, value: Number, feature: int) -> Number:
        return value - self.origin[feature]

    def z_score(self, value: Number, feature: int) -> Number:
        return self.deviation(value, feature) / self.std[feature]

    def centred(self, row: Vector) -> Vector:
        return [self.deviation(value, j) for j, value in enumerate(row)]

    def prepared(self, row: Vector) -> Vector:
        """A sample as it is analysed: centred, and perhaps standardised."""
        change = self.z_score if self.convention.standardize else self.deviation
        return [change(value, j) for j, value in enumerate(row)]

    def scores_of(self, table: Table, indices: Sequence[int], count: int) -> Rows:
        """Those rows of the data or of new points, on the first `count` components."""
        prepared = [self.prepared(row) for row in table.rows(indices)]
        return [[dot(row, self.component(j)) for j in range(count)] for row in prepared]

    def score_blocks(self, table: Table) -> Iterator[Rows]:
        """All of a table's scores, in blocks of rows."""
        yield self.all_scores(table)

    def all_scores(self, table: Table) -> Rows:
        return self.scores_of(table, range(table.samples), self.k)

    def reconstruction_of(self, table: Table, indices: Sequence[int]) -> Rows:
        """Those rows as the kept components give them back, in the data's own units."""
        if self.k == self.size or (table is self.table and self.is_lossless):
            return table.rows(indices)
        scores = self.scores_of(table, indices, self.k)
        return [[self.rebuilt(row, i) for i in range(self.size)] for row in scores]

    @cached_property
    def _feature_weights(self) -> Rows:
        """For each feature, what a unit of each kept score adds to it."""
        axes = list(zip(*(self.component(j) for j in range(self.k)), strict=True))
        if not self.convention.standardize:
            return axes
        return [[e * std for e in axis] for axis, std in zip(axes, self.std, strict=True)]

    def rebuilt(self, scores: Vector, feature: int) -> Number:
        """One feature of the point that has those scores."""
        return self.origin[feature] + dot(scores, self._feature_weights[feature])

    @cached_property
    def scores(self) -> Rows | None:
        return self.all_scores(self.table) if self.problem.has_data else None

    @cached_property
    def projected(self) -> Rows | None:
        """The scores of the new points."""
        points = self.problem.new_points
        return None if points is None else self.all_scores(points)

    @cached_property
    def reconstruction(self) -> Rows | None:
        if not self.problem.has_data:
            return None
        return self.reconstruction_of(self.table, range(self.table.samples))

"""The true solution as narrow balls, solved once however many scripts are marked against it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import accumulate
from math import prod
from typing import Any

from flint import arb, arb_mat, arb_poly, ctx

from exactpca.algebra.caching import cached_property
from exactpca.algebra.number import Number
from exactpca.checking.intervals import ONE, ZERO, Grid, Line, add, dot, largest, root
from exactpca.checking.quantities import SCORES, SHARES, SINGLE, VECTORS
from exactpca.reading.problem import Convention, Problem
from exactpca.solvers.analysis import Analysis
from exactpca.solvers.choose import analyse

# Past these sizes the sums and the eigenvectors came from a program, which rounds nothing unseen.
MOST_SAMPLES_BY_HAND, MOST_FEATURES_BY_HAND = 100, 12


def _balls(values: Iterable[Number]) -> Line:
    return [value.ball() for value in values]


class Reference:
    """One convention at one working precision. Tables hold the first `rows` samples."""

    def __init__(self, analysis: Analysis, rows: int) -> None:
        self.analysis, self.problem, self.rows = analysis, analysis.problem, rows
        self.convention, self.size = analysis.convention, analysis.size
        self.samples, self.listed = analysis.table.samples, analysis.problem.listed
        self.is_by_hand = (
            self.samples <= MOST_SAMPLES_BY_HAND and self.size <= MOST_FEATURES_BY_HAND
        )
        # How many terms of a sum over the features may each have been rounded.
        self.terms = self.size if self.size <= MOST_FEATURES_BY_HAND else 1
        self.component = cache(self._component)
        self.truth = cache(self._truth)
        self.scale = cache(self._scale)
        # Results that hang on no typed number, and so serve every script.
        self.results: dict[object, Any] = {}

    def _truth(self, quantity: str) -> Grid:
        analysis = self.analysis
        match quantity:
            case "mean" | "std" | "eigenvalues" | "explained_variance_ratio" | "origin":
                return [_balls(getattr(analysis, quantity))]
            case "cumulative_variance_ratio":
                return [list(accumulate(self.truth("explained_variance_ratio")[0]))]
            case "total_variance":
                return [[analysis.total_variance.ball()]]
            case "charpoly":
                return [self._charpoly()]
            case "data":
                return [_balls(row) for row in analysis.table.rows(range(self.rows))]
            case "points":
                points = self.problem.new_points
                return [_balls(row) for row in points.rows(range(points.samples))] if points else []
            case "projected":  # on PC1
                points = self.problem.new_points
                rows = points.rows(range(points.samples)) if points else []
                return [[dot(_balls(analysis.prepared(row)), self.component(0))] for row in rows]
            case "scores":  # on PC1
                return [[dot(row, self.component(0))] for row in self.truth(self.prepared)]
            case "centered":
                origin = self.truth("origin")[0]
                return [list(map(arb.__sub__, row, origin)) for row in self.truth("data")]
            case "standardized":
                std = self.truth("std")[0]
                return [list(map(arb.__truediv__, row, std)) for row in self.truth("centered")]
            case "scatter":
                return [_balls(row) for row in analysis.scatter_part(range(self.size))]
            case "data_covariance":
                return [[x / analysis.inner_divisor for x in row] for row in self.truth("scatter")]
            case "correlation":
                sums = self.truth("scatter")
                return [
                    [x / root(row[i] * sums[j][j]) for j, x in enumerate(row)]
                    for i, row in enumerate(sums)
                ]
            case "reconstruction_error":
                kept = analysis.k if analysis.k < self.listed else 1
                return [[add(self.values[kept:]) * analysis.divisor]]
        return [_balls(row) for row in analysis.covariance]

    def answers(self, quantity: str) -> list[Grid]:
        """The truth, and any other value that the name can rightly mean."""
        found = [self.truth(quantity)]
        if quantity == "scatter" and self.convention.standardize:  # of the z-scores
            found += [[[x * self.analysis.divisor for x in r] for r in self.truth("covariance")]]
        return found

    def _charpoly(self) -> Line:
        if (exact := self.analysis.charpoly) is not None:
            return _balls(exact)
        factors = (arb_poly([-value, 1]) for value in self.values)
        coefficients: Line = prod(factors, start=arb_poly([1])).coeffs()[::-1]
        return coefficients + [ZERO] * (self.size - self.listed)

    @property
    def values(self) -> Line:
        return self.truth("eigenvalues")[0]

    @property
    def prepared(self) -> str:
        """The table that is projected."""
        return "standardized" if self.convention.standardize else "centered"

    def is_shared(self, rank: int) -> bool:
        """Whether the eigenvalue repeats. A wide table's zero does so beyond those listed."""
        return len(self.spaces[rank]) > 1 or (
            self.listed < self.size and self.values[rank].contains(0)
        )

    def _component(self, rank: int) -> Line:
        entries = _balls(self.analysis.component(rank))
        if self.is_shared(rank) and self.analysis.method == "float":
            # Floats leave each direction in a cluster open, but together they span the right space.
            return [arb(entry.mid(), 2**-32) for entry in entries]
        return entries

    @cached_property
    def spaces(self) -> list[range]:
        """For each rank, the ranks that share its eigenvalue."""
        runs = [space.positions for space in self.analysis.spaces]
        if self.analysis.method == "float":
            runs = overlapping_runs([value + value.rad() * arb(0, 4) for value in self.values])
        return [run for run in runs for _ in run]

    @cached_property
    def spread(self) -> arb:
        """The size of a typical deviation in the data."""
        return root(largest(_balls(self.analysis.squares)) / self.samples)

    @cached_property
    def leftover(self) -> arb_mat:
        """Takes a column of scores to the part of it that no direction at all could give."""
        table = arb_mat(self.truth(self.prepared))
        matrix = arb_mat(self.rows, self.rows, ONE)
        for rank, value in enumerate(self.values):
            if value > 0:
                scores = table * arb_mat(self.size, 1, self.component(rank))
                matrix -= scores * scores.transpose() / add(x * x for x in scores.entries())
        return matrix

    def is_fraction(self, quantity: str) -> bool:
        """Whether it is made of unit vectors, shares or correlations."""
        is_scaled = self.convention.standardize and self.convention.divisor != "1"
        return quantity in (*VECTORS, *SHARES, "correlation", *["covariance"] * is_scaled)

    def _scale(self, quantity: str) -> arb:
        """The size beside which an error in the quantity is large or small."""
        if self.is_fraction(quantity):
            return ONE
        if quantity in ("mean", "reconstruction"):
            means = self.truth("mean")[0]
            deviations = (x for row in self.truth("data") for x in map(arb.__sub__, row, means))
            return largest(deviations if self.rows == self.samples else [*deviations, self.spread])
        if quantity in SCORES:
            names = ["scores"] * self.problem.has_data + ["projected"] * (quantity == "projected")
            return largest(score for name in names for (score,) in self.truth(name))
        return largest(value for row in self.truth(quantity) for value in row)

    def inputs(self, quantity: str) -> arb:
        """The size of the numbers from which a program would have worked the quantity out."""
        if quantity in ("covariance", "eigenvalues", *SINGLE):
            return self.truth("total_variance")[0][0]
        if quantity == "charpoly" and self.size <= 8:
            return (self.truth("total_variance")[0][0] / self.size) ** self.size
        is_data = quantity in ("mean", "centered", "reconstruction")
        is_scores = quantity in SCORES and not self.convention.standardize
        return self.spread if is_data or is_scores else ONE


def overlapping_runs(ranges: Line) -> list[range]:
    breaks = [i for i in range(1, len(ranges)) if not ranges[i].overlaps(ranges[i - 1])]
    return [range(a, b) for a, b in zip([0, *breaks], [*breaks, len(ranges)], strict=True)]


class Solutions:
    """A problem under whichever conventions the marking needs, each solved on first use."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.analysis = cache(self._analysis)
        self._references: dict[tuple[Convention, int, int], Reference] = {}

    def _analysis(self, convention: Convention) -> Analysis:
        return analyse(replace(self.problem, convention=convention))

    def reference(self, convention: Convention, rows: int) -> Reference:
        """At the working precision now in force."""
        samples = self.problem.table.samples
        key = convention, ctx.prec, samples if samples <= MOST_SAMPLES_BY_HAND else max(rows, 1)
        if key not in self._references:
            self._references[key] = Reference(self.analysis(convention), key[2])
        return self._references[key]

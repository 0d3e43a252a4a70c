"""The float path's results measured against the exact ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import floor, inf, log10

from flint import arb, arb_mat, ctx

from exactpca.algebra.floats.bounded import Bounded
from exactpca.algebra.number import Number, Rows, Vector
from exactpca.algebra.precision import LOCK
from exactpca.algebra.surd import surd
from exactpca.errors import InputError
from exactpca.progress import progress
from exactpca.reading.problem import Problem
from exactpca.reading.table import Table, spread
from exactpca.solvers.choose import analyse
from exactpca.solvers.floating.analysis import FloatAnalysis, numbered

MOST_SAMPLES = 200  # whose scores are compared
ALL_DIGITS = 17  # that a double has
_BITS = 128


@dataclass(frozen=True)
class Entry:
    """One float beside the exact value."""

    name: str
    computed: float
    exact: Number
    error: float
    bound: float  # infinite where floats claim nothing
    holds: bool

    @property
    def digits(self) -> int | None:
        """The significant digits that agree. None for a zero that floats miss."""
        if self.error == 0:
            return ALL_DIGITS
        if (size := abs(float(self.exact))) == 0:
            return None
        return min(max(floor(log10(size) - log10(self.error)), 0), ALL_DIGITS)


def _measured(name: str, computed: Number, exact: Number) -> Entry:
    assert isinstance(computed, Bounded)
    value, bound = float(computed), computed.bound
    with LOCK, ctx.workprec(_BITS):
        error = abs(exact.approximation(90) - value)
    seen = 0.0 if error.contains(0) else float(error)
    return Entry(name, value, exact, seen, bound, not error > bound)


def _listed(name: Callable[[int], str], computed: Vector, exact: Vector) -> Iterator[Entry]:
    return map(_measured, map(name, range(len(exact))), computed, exact)


class Agreement:
    def __init__(self, problem: Problem) -> None:
        for name in problem.parameters[:1]:
            raise InputError(
                f"Floats cannot hold the parameter {name}. Give it a value with --set."
            )
        self.exact = analyse(replace(problem, method="exact"))
        floats = analyse(replace(problem, method="float", k=self.exact.k, variance=None))
        assert isinstance(floats, FloatAnalysis)
        self.floats = floats
        self._determined = sorted({*range(problem.listed)} - {*floats.undetermined})
        # Only a sign that floats left open is aligned. Any other that differs is a broken claim.
        self.flipped = [j for j in floats.open_signs if self._is_opposite(j)]
        found = {
            name: list(progress(entries, f"Comparing {name}")) for name, entries in self._all()
        }
        self.quantities = {name: entries for name, entries in found.items() if entries}
        self.broken = [e for entries in found.values() for e in entries if not e.holds]

    def _is_opposite(self, index: int) -> bool:
        pairs = zip(self.floats.component(index), self.exact.component(index), strict=True)
        return sum(float(a) * float(b) for a, b in pairs) < 0

    def _aligned(self, index: int, value: Number) -> Number:
        return -value if index in self.flipped else value

    def _all(self) -> Iterator[tuple[str, Iterator[Entry]]]:
        exact, floats, problem = self.exact, self.floats, self.exact.problem
        feature = exact.table.features.__getitem__
        if exact.mean and floats.mean:
            yield "mean", _listed(feature, floats.mean, exact.mean)
        if exact.convention.standardize:
            yield "std", _listed(feature, floats.std, exact.std)
        if not problem.is_wide:
            yield "covariance", self._covariance()
        for name in ("eigenvalues", "explained_variance_ratio", "cumulative_variance_ratio"):
            yield name, _listed(_component, getattr(floats, name), getattr(exact, name))
        yield "components", self._components()
        yield "subspaces", (entry for run in self._clusters() for entry in self._subspace(run))
        if problem.has_data:
            yield "scores", self._scores(exact.table)
        if problem.new_points is not None:
            yield "projected", self._scores(problem.new_points)
        if problem.has_data and exact.k < problem.listed:
            yield "reconstruction", self._reconstruction()

    def _covariance(self) -> Iterator[Entry]:
        names, computed = self.exact.table.features, self.floats.covariance
        for i, (mine, true) in enumerate(zip(computed, self.exact.covariance, strict=True)):
            for j in range(i, len(names)):
                yield _measured(f"{names[i]}, {names[j]}", mine[j], true[j])

    def _components(self) -> Iterator[Entry]:
        for j in self._determined:
            columns = self.exact.table.features, self.floats.component(j), self.exact.component(j)
            for name, mine, true in zip(*columns, strict=True):
                yield _measured(f"{_component(j)}, {name}", self._aligned(j, mine), true)

    def _clusters(self) -> list[range]:
        """Runs of eigenvalues that are equal, or too close for floats to part their directions."""
        floats, unknown = self.floats, set(self.floats.undetermined)
        values, bounds = list(map(float, floats.eigenvalues)), floats.value_bounds
        edges = [
            j
            for j in (space.positions.start for space in self.exact.spaces[1:])
            if not {j - 1, j} & unknown
            or values[j - 1] - values[j] > 1000 * max(bounds[j - 1 : j + 1])
        ]
        runs = (range(*pair) for pair in pairwise([0, *edges, len(values)]))
        return [run for run in runs if unknown.intersection(run)]

    def _subspace(self, run: range) -> Iterator[Entry]:
        """The distance of each computed vector from the span of the exact ones."""
        exact = self.exact
        # A wide table's null space is larger than the list, so it is known by its complement.
        outside = exact.problem.is_wide and exact.eigenvalues[run[-1]].is_zero()
        spanning = range(run.start) if outside else run
        bounds = self.floats.directions.distances(run)
        with LOCK, ctx.workprec(_BITS):
            cells = [entry.ball() for j in spanning for entry in exact.component(j)]
            basis = arb_mat(len(spanning), exact.size, cells)
        for j, bound in zip(run, bounds, strict=True):
            with LOCK, ctx.workprec(_BITS):
                vector = arb_mat([self.floats.directions.vectors[j].tolist()])
                inside = vector * basis.transpose() * basis
                away = inside if outside else vector - inside
                distance = sum((x * x for x in away.entries()), arb(0)).nonnegative_part().sqrt()
            seen = 0.0 if distance.contains(0) else float(distance)
            name = f"{_component(j)} from the span of {numbered(run)}"
            claimed = float(bound) if bound < 1 else inf
            yield Entry(name, seen, surd(0), seen, claimed, not distance > claimed)

    def _sampled(self, table: Table, find: str, *more: int) -> Iterator[tuple[str, Vector, Vector]]:
        rows: Sequence[int] = spread(table.samples, MOST_SAMPLES)
        both: list[Rows] = [getattr(a, find)(table, rows, *more) for a in (self.floats, self.exact)]
        names = (table.label(i) or str(table.number(i)) for i in rows)
        return zip(names, both[0], both[1], strict=True)

    def _scores(self, table: Table) -> Iterator[Entry]:
        kept = [j for j in self._determined if j < self.exact.k]
        for name, mine, true in self._sampled(table, "scores_of", self.exact.k):
            for j in kept:
                yield _measured(f"{name}, {_component(j)}", self._aligned(j, mine[j]), true[j])

    def _reconstruction(self) -> Iterator[Entry]:
        table = self.exact.table
        for name, mine, true in self._sampled(table, "reconstruction_of"):
            for feature, a, b in zip(table.features, mine, true, strict=True):
                yield _measured(f"{name}, {feature}", a, b)


def _component(index: int) -> str:
    return f"PC{index + 1}"


def significant(value: Number, figures: int = ALL_DIGITS) -> str:
    """An exact value correctly rounded to about that many figures, as Python would lay it out."""
    with LOCK, ctx.workprec(53):
        size = abs(value.approximation(32))
        if size.is_zero():
            return "0"
        exponent = floor(float(size.log() / arb(10).log()) + 1e-8)
    plain = -5 < exponent < 16
    scaled = value if plain else value * surd(10) ** -exponent
    rounded = scaled.decimal(figures - 1 - (exponent if plain else 0))
    assert rounded is not None
    return rounded.text if plain else f"{rounded.text}e{exponent}"

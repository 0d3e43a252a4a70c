"""An analysis whose numbers are formulas, in one region of the parameters."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import Any

from exactpca.algebra.caching import cached_property
from exactpca.algebra.formulas.form import form
from exactpca.algebra.formulas.quotient import Quotient
from exactpca.algebra.formulas.radicals import NIL, NOT_NEGATIVE, NOT_POSITIVE, POSITIVE, root_of
from exactpca.algebra.formulas.region import Region
from exactpca.algebra.formulas.splitting import Square
from exactpca.algebra.formulas.symbolic import narrowed
from exactpca.algebra.formulas.unknown import Unknown
from exactpca.algebra.lazy import Lazy
from exactpca.algebra.number import Number, Rows, Vector, total
from exactpca.algebra.polynomial import multiplied
from exactpca.algebra.surd import Surd, surd
from exactpca.document.expression import Expr, Listing
from exactpca.errors import InputError
from exactpca.reading.problem import Problem
from exactpca.solvers.analysis import Analysis, Eigenspace, Factor
from exactpca.solvers.signs import leading_sign
from exactpca.solvers.symbolic.cases import Ordering, vanishing
from exactpca.solvers.symbolic.eigenpairs import Direction, Pair, last_place
from exactpca.solvers.symbolic.parameters import changed

# The quantities that depend on which eigenvalue comes first.
BY_ORDER = (
    "eigenvalues",
    "components",
    "explained_variance_ratio",
    "cumulative_variance_ratio",
    "singular_values",
    "loadings",
    "correlations",
    "communalities",
    "scores",
    "projected",
    "reconstruction",
    "reconstruction_error",
)


def shared_values(values: Sequence[Any], conditions: Sequence[Any]) -> list[tuple[Any, list[Any]]]:
    """Each different value, with the conditions of the cases that have it."""
    found: dict[Any, list[Any]] = {}
    for value, condition in zip(values, conditions, strict=True):
        found.setdefault(value, []).append(condition)
    return list(found.items())


def _ruled_sign(vector: Direction, squares: Direction, rule: str, region: Region) -> int | None:
    """The sign of the entry that the rule picks, if it is proved to be the same throughout."""
    signs = [region.signs(entry) for entry in vector]
    for side, allowed in ((1, NOT_NEGATIVE), (-1, NOT_POSITIVE)):
        if all(each <= allowed for each in signs):
            return side
    places = [i for i, entry in enumerate(vector) if entry]
    if rule == "largest":
        places = [
            i
            for i in places
            if len(signs[i]) == 1
            and all(
                region.signs(squares[i] - squares[j]) <= (POSITIVE if j < i else NOT_NEGATIVE)
                for j in places
            )
        ]
    chosen = signs[places[-1 if rule == "last" else 0]] if places else frozenset()
    return (min(chosen) or None) if len(chosen) == 1 else None


class FormulaAnalysis(Analysis):
    """Unless `is_ordered`, the eigenvalues stand in no order, and only the cases give one."""

    method = "exact"
    whole: FormulaAnalysis | None = None  # of which this is one case
    assumptions = Listing(())

    def __init__(
        self, problem: Problem, mean: Sequence[Quotient] | None, scatter: Square, order: Ordering
    ) -> None:
        self._asked, self.region, self._order = problem, order.region, order
        self._mean, self._scatter = mean, scatter
        self._components: dict[int, tuple[Vector, bool]] = {}
        super().__init__(changed(problem, self._number))

    def _number(self, value: Quotient) -> Number:
        number = narrowed(self.region.simplified(value), self.region)
        if any(atom.root for atom in value.every_atom):
            # Sums over several roots have long exact forms, which only a tie needs.
            return Lazy(number.ball, lambda: number, False)
        return number

    def _numbers(self, values: Sequence[Quotient]) -> Vector:
        return [self._number(value) for value in values]

    @property
    def asked(self) -> Problem:
        return self._asked

    @property
    def splits(self) -> bool:
        return self._order.eigenpairs.splits

    @property
    def long_roots(self) -> list[Expr]:
        if self.convention.standardize:
            return []  # they could be standard deviations, which are written long before
        roots = (pair.parting for pair in self._order.eigenpairs.pairs if pair.parting)
        return [*dict.fromkeys(form(r) for r in roots if len(r.atoms[0].radicand.terms) > 2)]

    @cached_property
    def mean(self) -> Vector | None:
        return None if self._mean is None else self._numbers(self._mean)

    @cached_property
    def _sums(self) -> Rows:
        # An equation that could not be solved for a parameter may still make an entry zero.
        rows = zip(self._scatter, self._order.eigenpairs.matrix, strict=True)
        return [
            [self._number(entry) if kept else surd(0) for entry, kept in zip(*pair, strict=True)]
            for pair in rows
        ]

    def scatter_part(self, indices: Sequence[int]) -> Rows:
        return [[self._sums[i][j] for j in indices] for i in indices]

    @cached_property
    def _vectors(self) -> list[list[Direction]]:
        groups = self._order.groups
        return [sorted((v for p in group for v in p.vectors), key=last_place) for group in groups]

    @cached_property
    def _space_of(self) -> dict[Pair, Eigenspace]:
        found, start = {}, 0
        for group, vectors in zip(self._order.groups, self._vectors, strict=True):
            shortest = min((pair.value for pair in group), key=lambda value: len(value.terms))
            space = Eigenspace(self._number(shortest), range(start, start + len(vectors)))
            found.update(dict.fromkeys(group, space))
            start += len(vectors)
        return found

    @cached_property
    def written_spaces(self) -> Sequence[Eigenspace]:
        """Those whose eigenvalue has a formula."""
        return [self._space_of[group[0]] for group in self._order.groups]

    @cached_property
    def spaces(self) -> Sequence[Eigenspace]:
        rest = range(sum(map(len, self._vectors)), self.size)
        return [*self.written_spaces, *(Eigenspace(Unknown(), range(i, i + 1)) for i in rest)]

    @cached_property
    def factors(self) -> Sequence[Factor]:
        found = []
        for part in self._order.eigenpairs.parts:
            spaces = sorted((self._space_of[p] for p in part.pairs), key=lambda s: s.positions[0])
            found.append(Factor(self._numbers(part.coefficients), part.multiplicity, tuple(spaces)))
        self._parts = dict(zip(map(id, found), self._order.eigenpairs.parts, strict=True))
        return sorted(found, key=lambda f: f.spaces[0].positions[0] if f.spaces else self.size)

    @cached_property
    def charpoly(self) -> Vector:
        return reduce(
            multiplied, (f.coefficients for f in self.factors for _ in range(f.multiplicity))
        )

    def vector_formulas(self, factor: Factor) -> Sequence[Rows]:
        formulas = self._parts[id(factor)].formulas
        return [[self._numbers(entry) for entry in formula] for formula in formulas]

    def _unit(self, vector: Direction) -> tuple[Vector, bool]:
        """The unit vector, and whether the sign rule could be applied to it."""
        weights, signs, rule = (
            self._order.eigenpairs.weights,
            self.region.signs,
            self.convention.sign_rule,
        )
        squares = [entry * entry * weight for entry, weight in zip(vector, weights, strict=True)]
        square = sum(squares[1:], squares[0])
        entries = [e * root_of(w, signs) for e, w in zip(vector, weights, strict=True)]
        numbers = self._numbers(entries)
        if all(isinstance(number, Surd) for number in numbers):
            scale = self._number(square).sqrt().inverse()
            unit: Vector = [number * scale for number in numbers]
        else:
            inverse = root_of(square, signs).inverse()
            unit = self._numbers([entry * inverse for entry in entries])
        if any(entry.parameters for entry in entries):
            sign = _ruled_sign(vector, squares, rule, self.region)
        else:
            sign = leading_sign(numbers, rule)
        return [-entry for entry in unit] if sign == -1 else unit, sign is not None

    def _signed(self, index: int) -> tuple[Vector, bool]:
        vectors = [vector for group in self._vectors for vector in group]
        if index >= len(vectors):
            return [Unknown()] * self.size, True
        if index not in self._components:
            self._components[index] = self._unit(vectors[index])
        return self._components[index]

    def component(self, index: int) -> Vector:
        return self._signed(index)[0]

    @cached_property
    def follows_sign_rule(self) -> bool:
        """False if some vector keeps the sign of its formula, as the rule cannot be decided."""
        return all(self._signed(index)[1] for index in range(self.size))

    def loading(self, index: int) -> Vector:
        """Only a case has loadings: in general an eigenvalue's formula may be negative."""
        return super().loading(index) if self.is_ordered else [Unknown()] * self.size

    def places_of(self, whole: FormulaAnalysis) -> list[int | None]:
        """For each eigenvalue of the general solution, which of this case's it is proved to be."""
        own = [group[0].value for group in self._order.groups]
        if len(own) == 1:
            return [0] * len(whole._order.groups)
        found = []
        for group in whole._order.groups:
            value = self.region.put(group[0].value)
            same = (i for i, x in enumerate(own) if self.region.signs(value - x) == NIL)
            found.append(next(same, None))
        return found

    def keeps_vectors_of(self, whole: FormulaAnalysis) -> bool:
        """Whether every general formula for a vector is proved to hold in this case."""
        vectors = ([self.region.put(e) for e in v] for group in whole._vectors for v in group)
        return all(any(vector) and not vanishing(vector, self.region) for vector in vectors)

    @cached_property
    def is_indefinite(self) -> bool:
        return not self.asked.table.parameters and super().is_indefinite

    @cached_property
    def cumulative_variance_ratio(self) -> Vector:
        if all(factor.degree < 3 or not factor.spaces for factor in self.factors):
            return list(accumulate(self.explained_variance_ratio))
        return [self._leading_sum(count + 1) / self.total_variance for count in range(self.size)]

    def _leading_sum(self, count: int) -> Number:
        """All the roots of a factor add up to one of its coefficients."""
        terms, left = [], set(range(count))
        for factor in self.factors:
            if (places := {i for space in factor.spaces for i in space.positions}) <= left:
                terms.append(factor.coefficients[1] * -factor.multiplicity)
                left -= places
        return total([*terms, *(self.eigenvalues[i] for i in left)])

    @cached_property
    def k(self) -> int:
        """With cases, the most that any of them keeps."""
        if self.cases:
            return max(case.analysis.k for case in self.cases)
        if self.obstacle and self.problem.variance is not None:
            raise InputError(
                f"How many components reach that share is not known, as {self.obstacle}. "
                "Give the parameters values with --set."
            )
        return self._order.k or super().k

"""PCA of a rational table or matrix, in exact arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_mat, fmpz_poly

from exactpca.algebra.caching import cached_property
from exactpca.algebra.direction import Points
from exactpca.algebra.number import Number, Rows, Vector
from exactpca.algebra.root_sum import at_root
from exactpca.algebra.roots import Root
from exactpca.algebra.surd import content, surd
from exactpca.reading.table import Table
from exactpca.solvers.analysis import Analysis, Eigenspace, Factor
from exactpca.solvers.spectrum import LAMBDA, Spectrum, WideSpectrum

if TYPE_CHECKING:
    from exactpca.solvers.bulk import Bulk

# Fewer entries are made one by one sooner than NumPy can be imported.
_BULK_ABOVE = 5_000


def _monic(polynomial: fmpz_poly) -> Vector:
    lead = polynomial.leading_coefficient()
    return [surd(fmpq(c, lead)) for c in reversed(polynomial.coeffs())]


def _lowest_terms(formula: fmpz_mat) -> Rows:
    entries = [fmpq_poly(row) for row in formula.tolist()]
    common = content(fmpq(entry.numer().content()) for entry in entries)
    rows = ((entry / common).coeffs() or [fmpq(0)] for entry in entries)
    return [[surd(c) for c in reversed(row)] for row in rows]


def _ones(rows: int, columns: int) -> fmpq_mat:
    return fmpq_mat(rows, columns, [1] * (rows * columns))


class ExactAnalysis(Analysis):
    method = "exact"

    @cached_property
    def _whole_table(self) -> fmpq_mat:
        return self.table.matrix(range(self.table.samples))

    @cached_property
    def _mean(self) -> fmpq_mat:
        samples = self.table.samples
        if self.problem.is_wide:
            return _ones(1, samples) * self._whole_table / samples
        return self.table.sums.totals / samples

    @cached_property
    def mean(self) -> Vector | None:
        return [surd(value) for value in self._mean.entries()] if self.problem.has_data else None

    def _deviations(self, rows: fmpq_mat) -> fmpq_mat:
        centred = self.convention.center and self.problem.has_data
        return rows - _ones(rows.nrows(), 1) * self._mean if centred else rows

    @cached_property
    def _centred(self) -> fmpq_mat:
        return self._deviations(self._whole_table)

    @cached_property
    def _scatter(self) -> fmpq_mat:
        if not self.problem.has_data:
            return self._whole_table
        products = self.table.sums.products
        if not self.convention.center:
            return products
        return products - self._mean.transpose() * self._mean * self.table.samples

    def scatter_part(self, indices: Sequence[int]) -> Rows:
        if not self.problem.is_wide or len(indices) == self.size:
            return [[surd(self._scatter[i, j]) for j in indices] for i in indices]
        part = fmpq_mat([[self._centred[i, j] for j in indices] for i in range(self.table.samples)])
        return [[surd(entry) for entry in row] for row in (part.transpose() * part).tolist()]

    @cached_property
    def _squares(self) -> list[fmpq]:
        if not self.problem.is_wide:
            return [self._scatter[i, i] for i in range(self.size)]
        whole, bottom = self._centred.numer_denom()
        return [fmpq(sum(x * x for x in row), bottom**2) for row in whole.transpose().tolist()]

    @cached_property
    def squares(self) -> Vector:
        return [surd(square) for square in self._squares]

    @cached_property
    def spectrum(self) -> Spectrum:
        weights = [fmpq(1)] * self.size
        if self.convention.standardize:
            weights = [square / self.inner_divisor for square in self._squares]
        if self.problem.is_wide:
            return WideSpectrum(self._centred, self.divisor, weights, self.convention.sign_rule)
        return Spectrum(self._scatter / self.divisor, weights, self.convention.sign_rule)

    @cached_property
    def charpoly(self) -> Vector:
        return _monic(self.spectrum.polynomial)

    @cached_property
    def spaces(self) -> Sequence[Eigenspace]:
        return [Eigenspace(at_root(LAMBDA, r), places) for r, places in self.spectrum.places]

    @cached_property
    def factors(self) -> Sequence[Factor]:
        found: dict[int, tuple[fmpz_poly, list[Eigenspace]]] = {}
        for (root, _), space in zip(self.spectrum.places, self.spaces, strict=True):
            found.setdefault(id(root.factor), (root.factor, []))[1].append(space)
        unlisted = self.size - self.problem.listed
        factors = [
            Factor(_monic(f), len(s[0].positions) + (unlisted if f[0] == 0 else 0), tuple(s))
            for f, s in found.values()
        ]
        if unlisted and not self.eigenvalues[-1].is_zero():
            factors.append(Factor(_monic(LAMBDA.numer()), unlisted, ()))
        return factors

    def _root(self, factor: Factor) -> tuple[Root, int]:
        root, places = self.spectrum.places[self.spaces.index(factor.spaces[0])]
        return root, len(places)

    def vector_formulas(self, factor: Factor) -> Sequence[Rows]:
        return [_lowest_terms(f.coefficients) for f in self.spectrum.formulas(*self._root(factor))]

    def sample_formulas(self, factor: Factor) -> Sequence[Rows]:
        root, count = self._root(factor)
        return list(map(_lowest_terms, self.spectrum.pencil.eigenvectors(root.factor, count)))

    def component(self, index: int) -> Vector:
        return self.spectrum.direction(index).unit

    @cached_property
    def _void(self) -> list[bool]:
        return [root.factor[0] == 0 for root, places in self.spectrum.places for _ in places]

    def _centred_rows(self, table: Table, indices: Sequence[int]) -> fmpq_mat:
        if table is not self.table or not self.problem.is_wide:
            return self._deviations(table.matrix(indices))
        return fmpq_mat([[self._centred[i, j] for j in range(self.size)] for i in indices])

    def scores_of(self, table: Table, indices: Sequence[int], count: int) -> Rows:
        if not table.is_rational:
            return super().scores_of(table, indices, count)
        points = Points(self._centred_rows(table, indices))
        zeros: list[Number] = [surd(0)] * len(indices)
        columns = [
            zeros
            if table is self.table and self._void[j]
            else self.spectrum.direction(j).project(points)
            for j in range(count)
        ]
        return list(zip(*columns, strict=True))

    @cached_property
    def _bulk(self) -> Bulk:
        from exactpca.solvers.bulk import Bulk

        return Bulk(self, self.spectrum)

    def _is_large(self, table: Table) -> bool:
        return table.is_rational and table.samples * self.k > _BULK_ABOVE

    def all_scores(self, table: Table) -> Rows:
        return self._bulk.scores(table) if self._is_large(table) else super().all_scores(table)

    def score_blocks(self, table: Table) -> Iterator[Rows]:
        if self._is_large(table):
            return self._bulk.score_blocks(table)
        return super().score_blocks(table)

    @cached_property
    def components(self) -> Rows:
        places = range(self.problem.listed)
        if len(places) * self.size > _BULK_ABOVE:
            return self._bulk.components()
        return [self.component(j) for j in places]

    @cached_property
    def loadings(self) -> Rows:
        return self._bulk.loadings() if self.k * self.size > _BULK_ABOVE else super().loadings

    @cached_property
    def correlations(self) -> Sequence[Sequence[Number | None]]:
        is_large = self.k * self.size > _BULK_ABOVE
        return self._bulk.correlations() if is_large else super().correlations

    @cached_property
    def reconstruction(self) -> Rows | None:
        is_large = self.problem.has_data and self.table.samples * self.size > _BULK_ABOVE
        return self._bulk.reconstruction() if is_large else super().reconstruction

"""Exact eigenvalues and unit eigenvectors of a rational covariance, standardised or not."""

from collections.abc import Sequence
from functools import cache
from itertools import islice

from flint import ctx, fmpq, fmpq_mat, fmpq_poly, fmpz_mat, fmpz_poly

from exactpca.algebra import heavy
from exactpca.algebra.caching import cached_property
from exactpca.algebra.direction import Direction, Formula, Metric
from exactpca.algebra.kernel import orthogonal_kernel
from exactpca.algebra.pencil import Pencil
from exactpca.algebra.precision import LOCK
from exactpca.algebra.roots import Root, descending, roots_of
from exactpca.solvers.signs import leading_sign

LAMBDA = fmpq_poly([0, 1])


class Spectrum:
    """Solves S·w = λ·D·w. With the variances as D, that is the correlation matrix's problem."""

    def __init__(self, matrix: fmpq_mat, weights: Sequence[fmpq], sign: str) -> None:
        self.pencil, self.metric, self._sign = Pencil(matrix, weights), Metric(weights), sign
        self._formulas: dict[int, list[Formula]] = {}
        self._directions: dict[int, Direction] = {}

    @cached_property
    def polynomial(self) -> fmpz_poly:
        return self.pencil.polynomial

    @cached_property
    def places(self) -> list[tuple[Root, range]]:
        """Each distinct eigenvalue, largest first, with the places that it takes."""
        guesses = cache(self.pencil.guesses)
        counts = {r: count for f, count in self.pencil.factors for r in roots_of(f, guesses)}
        places, start = [], 0
        for root in descending(list(counts)):
            places.append((root, range(start, start + counts[root])))
            start += counts[root]
        return places

    def _eigenvectors(self, factor: fmpz_poly, count: int) -> list[fmpz_mat]:
        return self.pencil.eigenvectors(factor, count)

    def formulas(self, root: Root, count: int) -> list[Formula]:
        key = id(root.factor)  # conjugate roots hold the same factor
        if key not in self._formulas:
            vectors = self._eigenvectors(root.factor, count)
            self._formulas[key] = [Formula(vector, self.metric) for vector in vectors]
        return self._formulas[key]

    def direction(self, index: int) -> Direction:
        if index not in self._directions:
            root, positions = next(place for place in self.places if index in place[1])
            found = Direction(root, self.formulas(root, len(positions))[index - positions.start])
            self._directions[index] = found if self._leading_sign(found) > 0 else found.flipped()
        return self._directions[index]

    def _leading_sign(self, direction: Direction) -> int:
        """Enclosures nearly always settle it, which spares making a long vector's entries twice."""
        if self._sign == "largest" and self.metric.is_plain and len(self.metric.weights) > 12:
            with LOCK, ctx.workprec(64):
                entries = sorted(direction.scaled_balls().entries(), key=float)
                # Sorting doubles can swap only entries that agree far better than this.
                if abs(balance := entries[0] + entries[-1]) > 1e-12:
                    return 1 if balance > 0 else -1
        return leading_sign(direction.unit, self._sign)


class WideSpectrum(Spectrum):
    """The same from the samples × samples matrix, which has the same non-zero eigenvalues."""

    def __init__(self, centred: fmpq_mat, divisor: int, weights: Sequence[fmpq], sign: str) -> None:
        self._centred = centred
        columns = zip(centred.transpose().tolist(), weights, strict=True)
        spread = fmpq_mat([[entry / weight for entry in column] for column, weight in columns])
        gram = heavy.product(centred, spread) / divisor
        super().__init__(gram, [fmpq(1)] * centred.nrows(), sign)
        self.metric, self._spread = Metric(weights), spread.numer_denom()[0]

    @cached_property
    def polynomial(self) -> fmpz_poly:
        return self.pencil.polynomial.left_shift(self._centred.ncols() - self._centred.nrows())

    def _eigenvectors(self, factor: fmpz_poly, count: int) -> list[fmpz_mat]:
        if factor != LAMBDA.numer():
            short = self.pencil.eigenvectors(factor, count)
            return [heavy.product(self._spread, vector) for vector in short]
        # The first n columns have no more rank than the table, so they hold enough null vectors.
        samples, size = self._centred.nrows(), self._centred.ncols()
        head = fmpq_mat([[self._centred[i, j] for j in range(samples)] for i in range(samples)])
        vectors = islice(orthogonal_kernel(head.numer_denom()[0], self.metric.weights), count)
        return [fmpz_mat(size, 1, v.entries() + [0] * (size - samples)) for v in vectors]

"""The eigenproblem G·w = λ·D·w, for a symmetric G and a positive diagonal D, in whole numbers.

An eigenvector is a matrix whose row i holds the coefficients of entry i as a polynomial in λ, so
one matrix serves every root of a factor.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod

from flint import arb, ctx, fmpq, fmpq_mat, fmpq_poly, fmpz, fmpz_mat, fmpz_poly, nmod_poly

from exactpca.algebra import heavy
from exactpca.algebra.caching import cached_property
from exactpca.algebra.elimination import orthogonalised, plain_dot, row_reduce
from exactpca.algebra.kernel import diagonal, orthogonal_kernel
from exactpca.algebra.precision import LOCK
from exactpca.algebra.residue import Residue
from exactpca.algebra.surd import content
from exactpca.progress import progress

# A call into FLINT shows no progress, so larger matrices go a prime at a time.
_ONE_CALL = 64
# A modulus must fit FLINT's word, which is as wide as an address: 32 bits in WebAssembly.
WORD_BITS = sys.maxsize.bit_length() + 1


def _primes(bits: int) -> Iterator[int]:
    """Those between 2^bits and twice that."""
    return (n for n in range(2 ** (bits + 1) - 1, 2**bits, -2) if fmpz(n).is_prime())


class Pencil:
    def __init__(self, matrix: fmpq_mat, weights: Sequence[fmpq]) -> None:
        self.size = int(matrix.nrows())
        whole, bottom = matrix.numer_denom()
        scale = content([fmpq(1, bottom), *weights])
        self.matrix: fmpz_mat = whole * (1 / (scale * bottom)).p
        self.weights: list[fmpz] = [(weight / scale).p for weight in weights]
        self._columns: dict[int, fmpz_mat] = {}

    @cached_property
    def polynomial(self) -> fmpz_poly:
        """det(λD − G)."""
        if len(set(self.weights)) == 1 and self.size <= _ONE_CALL:
            return heavy.charpoly(self.matrix)(fmpz_poly([0, self.weights[0]]))
        # The polynomial of D⁻¹G has huge denominators, so work modulo primes and scale by det D.
        volume, bits = prod(self.weights), WORD_BITS - 3
        count = (2 * self._coefficient_bound()).bit_length() // bits + 1
        primes = islice((p for p in _primes(bits) if volume % p), count)
        result, modulus = fmpz_poly(), fmpz(1)
        for prime in progress(primes, "Expanding the determinant", count):
            inverses = [pow(int(weight % prime), -1, prime) for weight in self.weights]
            image = nmod_poly(heavy.charpoly_modulo(self.matrix, inverses, prime), prime) * volume
            step = (image - result) * pow(int(modulus % prime), -1, prime)
            result += fmpz_poly([int(c) for c in step.coeffs()]) * modulus
            modulus *= prime
        return fmpz_poly([c - modulus if 2 * c > modulus else c for c in result.coeffs()])

    def _coefficient_bound(self) -> fmpz:
        """Hadamard's bound on |det(λD − G)| over |λ| = 1, taken on D^(−½)·G·D^(−½)."""
        bound = fmpz(1)
        for row, mine in zip(self.matrix.tolist(), self.weights, strict=True):
            pairs = zip(row, self.weights, strict=True)
            squares = fmpz(sum(entry * entry // (mine * weight) + 1 for entry, weight in pairs))
            bound *= mine * (squares.isqrt() + 2)
        return bound

    @cached_property
    def factors(self) -> list[tuple[fmpz_poly, int]]:
        """The irreducible factors with their multiplicities, lowest degree first."""
        return sorted(heavy.factors(self.polynomial), key=lambda pair: pair[0].degree())

    def guesses(self) -> list[arb]:
        """Eigenvalues by floats, in units that keep numbers of any length within their range."""
        import numpy as np

        with LOCK, ctx.workprec(64):
            scales = [arb(weight).rsqrt() for weight in self.weights]
            rows = [
                [entry * mine * other for entry, other in zip(row, scales, strict=True)]
                for row, mine in zip(self.matrix.tolist(), scales, strict=True)
            ]
            unit = max(entry.abs_upper() for row in rows for entry in row)
            floats = [[float(entry / unit) for entry in row] for row in rows]
            return [(unit * value).mid() for value in np.linalg.eigvalsh(floats).tolist()]

    @cached_property
    def _minimal(self) -> fmpz_poly:
        """Each factor once, scaled so that Horner's rule below stays in whole numbers."""
        return self.polynomial // prod(f ** (count - 1) for f, count in self.factors)

    def _column(self, index: int) -> fmpz_mat:
        """w with (λD − G)·w(λ) = m(λ)·e, by Horner's rule: an eigenvector, or zero, at a root."""
        if index not in self._columns:
            vector, columns = [fmpz(0)] * self.size, []
            for coefficient in progress(self._minimal.coeffs()[:0:-1], "Finding eigenvectors"):
                image = heavy.product(self.matrix, fmpz_mat(self.size, 1, vector)).entries()
                image[index] += coefficient
                vector = [a // weight for a, weight in zip(image, self.weights, strict=True)]
                columns.append(vector)
            self._columns[index] = fmpz_mat(columns[::-1]).transpose()
        return self._columns[index]

    def _candidates(self, factor: fmpz_poly) -> Iterator[fmpz_mat]:
        """Eigenvectors for the roots of one factor, which together span the eigenspace."""
        degree, length = factor.degree(), self._minimal.degree()
        reduction = None
        if degree < length:
            powers = (heavy.remainder(fmpq_poly([0] * i + [1]), factor) for i in range(length))
            reduction = fmpq_mat([[p[j] for j in range(degree)] for p in powers]).numer_denom()[0]
        # The last column first: for three unknowns it is the cross product of the first two rows.
        for index in reversed(range(self.size)):
            vector = self._column(index)
            vector = vector if reduction is None else heavy.product(vector, reduction)
            if not vector.is_zero():
                yield vector

    def eigenvectors(self, factor: fmpz_poly, count: int) -> list[fmpz_mat]:
        """A D-orthogonal basis, with each vector's last non-zero entry as early as it can be."""
        if factor.degree() == 1:
            shifted = self.matrix * factor[1] + diagonal(self.weights) * factor[0]
            return list(islice(orthogonal_kernel(shifted, self.weights), count))
        if count == 1:
            return [next(self._candidates(factor))]
        return self._repeated(factor, count)

    def _repeated(self, factor: fmpz_poly, count: int) -> list[fmpz_mat]:
        modulus = fmpq_poly(factor)
        span: list[list[Residue]] = []
        for vector in self._candidates(factor):
            span.append([Residue(fmpq_poly(row), modulus) for row in reversed(vector.tolist())])
            echelon = row_reduce(span)
            span = echelon.rows[: len(echelon.pivots)]
            if len(span) == count:
                break
        weights = [Residue(fmpq_poly([weight]), modulus) for weight in self.weights]

        def weighted(left: Sequence[Residue], right: Sequence[Residue]) -> Residue:
            return plain_dot(left, [a * b for a, b in zip(weights, right, strict=True)])

        basis: list[list[Residue]] = []
        for row in reversed(span):
            basis.append(orthogonalised(row[::-1], basis, weighted)[0])
        places = range(factor.degree())
        return [fmpq_mat([[e.value[j] for j in places] for e in v]).numer_denom()[0] for v in basis]

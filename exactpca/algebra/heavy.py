"""The FLINT calls that can take long, each with an estimate of its seconds for `apart`.

The estimates are fitted to measurements on one core, and err on the high side. They never change
a result.
"""

from operator import methodcaller, mod, mul
from typing import Any

from flint import fmpq_mat, fmpq_poly, fmpz, fmpz_mat, fmpz_poly, nmod_mat

from exactpca.algebra.apart import apart

_SAMPLE = 32


def _words(matrix: Any) -> float:
    """The longest entry in units of 64 bits, from a sample of the diagonal and of two edges."""
    rows, columns = int(matrix.nrows()), int(matrix.ncols())
    count = min(max(rows, columns), rows * columns, _SAMPLE)
    diagonal = ((k * rows // count, k * columns // count) for k in range(count))
    places = (place for i, j in diagonal for place in ((i, j), (i, 0), (rows - 1, j)))
    return float(max((matrix[place].height_bits() for place in places), default=0) / 64)


def _height(polynomial: fmpq_poly) -> float:
    return float(polynomial.numer().height_bits() / 64)


def product(left: Any, right: Any) -> Any:
    """Of two whole or two rational matrices."""
    short, long = sorted((_words(left), _words(right)))
    terms = left.nrows() * left.ncols() * right.ncols()
    return apart(1e-9 * terms * (long + 0.5) * (short + 1) ** 0.6, mul, left, right)


def echelon(matrix: fmpz_mat) -> tuple[fmpz_mat, fmpz, int]:
    steps = min(matrix.nrows(), matrix.ncols())
    seconds = 1e-9 * matrix.nrows() * matrix.ncols() * steps * (steps * _words(matrix) + 4) ** 1.2
    found: tuple[fmpz_mat, fmpz, int] = apart(seconds / 2, methodcaller("rref"), matrix)
    return found


def _solved(matrix: fmpq_mat, target: fmpq_mat) -> fmpq_mat:
    return matrix.solve(target)


def solution(matrix: fmpq_mat, target: fmpq_mat) -> fmpq_mat:
    size, words = matrix.nrows(), _words(matrix) + 0.2
    return apart(2e-8 * size**3 * words**1.65, _solved, matrix, target)


def charpoly(matrix: fmpz_mat) -> fmpz_poly:
    size, words = matrix.nrows(), _words(matrix) + 0.2
    return apart(3e-9 * size**3 * words * (size + 2 * words), methodcaller("charpoly"), matrix)


def _scaled_charpoly(matrix: fmpz_mat, scales: list[int], prime: int) -> fmpz_poly:
    rows = scales[0]
    if len(set(scales)) > 1:
        rows = nmod_mat(len(scales), len(scales), prime)
        for i, scale in enumerate(scales):
            rows[i, i] = scale
    return fmpz_poly([int(c) for c in (rows * nmod_mat(matrix, prime)).charpoly().coeffs()])


def charpoly_modulo(matrix: fmpz_mat, scales: list[int], prime: int) -> fmpz_poly:
    """That of the matrix with each row times its scale."""
    # Half the real time, since sending so many entries costs as much as the call.
    return apart(6e-10 * len(scales) ** 3, _scaled_charpoly, matrix, scales, prime)


def factors(polynomial: fmpz_poly) -> list[tuple[fmpz_poly, int]]:
    """The irreducible ones, with their multiplicities."""
    seconds = 2e-7 * polynomial.degree() * polynomial.height_bits()
    found: list[tuple[fmpz_poly, int]] = apart(seconds, methodcaller("factor"), polynomial)[1]
    return found


def remainder(value: fmpq_poly, modulus: fmpz_poly | fmpq_poly) -> fmpq_poly:
    if (steps := value.degree() - modulus.degree() + 1) <= 0:
        return value
    modulus = fmpq_poly(modulus)
    words = _height(value) + steps * _height(modulus)
    return apart(4e-9 * steps * modulus.degree() * words * words**0.35, mod, value, modulus)


def _inverse(value: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    return value.xgcd(modulus)[1]


def inverse_modulo(value: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    degree = modulus.degree()
    words = degree * _height(value) + value.degree() * _height(modulus)
    return apart(1e-8 * degree * words * (words + degree), _inverse, value, modulus)

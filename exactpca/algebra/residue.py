"""The field ℚ(λ) for a root λ of an irreducible polynomial: remainders modulo that polynomial."""

from __future__ import annotations

from dataclasses import dataclass

from flint import fmpq, fmpq_poly

from exactpca.algebra.heavy import inverse_modulo, remainder


def trace(value: fmpq_poly, modulus: fmpq_poly) -> fmpq:
    """The sum of value(λ) over all the roots, by partial fractions of value·f′/f."""
    degree = modulus.degree()
    return remainder(value * modulus.derivative(), modulus)[degree - 1] / modulus[degree]


@dataclass(frozen=True)
class Residue:
    value: fmpq_poly
    modulus: fmpq_poly

    def __add__(self, other: Residue) -> Residue:
        return Residue(self.value + other.value, self.modulus)

    def __sub__(self, other: Residue) -> Residue:
        return Residue(self.value - other.value, self.modulus)

    def __mul__(self, other: Residue) -> Residue:
        return Residue(remainder(self.value * other.value, self.modulus), self.modulus)

    def __truediv__(self, other: Residue) -> Residue:
        return self * Residue(inverse_modulo(other.value, self.modulus), self.modulus)

    def __bool__(self) -> bool:
        return not self.value.is_zero()

"""A root of degree 3 or more as SymPy's own `CRootOf`, with its digits from Arb.

No subclass will do, as SymPy compares exact types. So the object is a plain one, and what is
supplied is its entry in SymPy's table of isolating intervals. SymPy would fill that in pure Python,
which takes minutes at high degrees.
"""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

import sympy
from flint import ctx, fmpq, fmpz, fmpz_poly
from sympy.polys import rootoftools
from sympy.polys.rootisolation import RealInterval

from exactpca.algebra.caching import cached_property
from exactpca.algebra.precision import LOCK
from exactpca.algebra.rounding import Ball, dyadic
from exactpca.algebra.surd import MOST_SYMPY_BITS

_FIRST_BITS = 128


def _rational(value: fmpq) -> Any:
    return sympy.QQ(int(value.p), int(value.q))


class _Interval(RealInterval):  # type: ignore[misc]
    """Holds root/scale. A step of refinement doubles its digits."""

    def __init__(self, ball: Ball, scale: fmpz, bits: int) -> None:
        self.ball, self.scale, self.bits = ball, scale, bits

    @cached_property
    def _ends(self) -> tuple[Any, Any]:
        with LOCK, ctx.workprec(self.bits):
            ball = self.ball()
        middle, radius = dyadic(ball), dyadic(ball.rad())
        return _rational((middle - radius) / self.scale), _rational((middle + radius) / self.scale)

    @property
    def a(self) -> Any:
        return self._ends[0]

    @property
    def b(self) -> Any:
        return self._ends[1]

    @property
    def args(self) -> tuple[Any, Any]:
        return self._ends

    def _inner_refine(self) -> "_Interval":
        return _Interval(self.ball, self.scale, 2 * self.bits)


def _scale(factor: fmpz_poly) -> fmpz:
    """The d that SymPy takes out, in writing a root as d·CRootOf(…): dᵏ divides coefficient k."""
    lead, *rest = factor.coeffs()[::-1]
    common = fmpz_poly(rest).content()
    if abs(lead) >= abs(rest[-1]) or common == 1:
        return fmpz(1)
    # SymPy factors it in full, which can take for ever. Here a hard part passes for a prime.
    scale = fmpz(1)
    for part, most in common.factor_smooth(15):
        for prime, power in part.factor() if part.bit_length() <= 128 else [(part, 1)]:
            scale *= prime ** _greatest_power(prime, most * power, rest)
    return scale


def _greatest_power(prime: fmpz, most: int, coefficients: list[fmpz]) -> int:
    def is_too_high(power: int) -> bool:
        return any(c % prime ** (power * k) for k, c in enumerate(coefficients, 1))

    return bisect_left(range(1, most + 1), True, key=is_too_high)


def sympy_sqrt(value: Any) -> Any:
    """As SymPy writes it, except where it would seek a long sum's sign or a long integer's factors.

    A root of a sum comes out the same either way.
    """
    number, rest = value.as_coeff_Mul()
    has_sum = any(each.as_base_exp()[0].is_Add for each in sympy.Mul.make_args(rest))
    is_short = (number.p * number.q).bit_length() < MOST_SYMPY_BITS
    return sympy.sqrt(value, evaluate=is_short and not has_sum)


def sympy_root(factor: fmpz_poly, index: int, balls: Iterable[Ball]) -> Any:
    """`balls` encloses each real root of the irreducible factor, in ascending order."""
    scale, coefficients = _scale(factor), enumerate(factor.coeffs()[::-1])
    polynomial = sympy.PurePoly([int(c // scale**k) for k, c in coefficients], sympy.Symbol("x"))
    if polynomial not in rootoftools._reals_cache:
        rootoftools._reals_cache[polynomial] = [_Interval(b, scale, _FIRST_BITS) for b in balls]
    return int(scale) * sympy.CRootOf._new(polynomial, index)

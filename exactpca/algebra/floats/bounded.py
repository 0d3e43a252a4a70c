"""A float with a proved error bound."""

from __future__ import annotations

from decimal import MAX_EMAX, MIN_EMIN, ROUND_UP, Context
from functools import cache
from itertools import chain, count
from math import ceil, floor, inf, log10
from typing import Any

from flint import arb, ctx, fmpq, fmpz

from exactpca.algebra import rounding
from exactpca.algebra.number import Number, Operand, Rounded
from exactpca.algebra.precision import LOCK
from exactpca.algebra.rounding import dyadic
from exactpca.algebra.surd import number

# Enough that arithmetic adds nothing to the error of a double.
_BITS = 96
_HALF = fmpq(1, 2)
_STEPS = 48  # of shortened bounds, to each power of ten


def _magnitude(point: arb) -> int:
    """The power of ten of a number's first digit, or one less."""
    mantissa, exponent = point.man_exp()
    return floor((int(mantissa.bit_length()) + int(exponent) - 1) * log10(2))


def _with_exponent(scaled: fmpz, places: int) -> str:
    after = len(str(abs(scaled))) - 1
    return f"{rounding.fixed(scaled, after)}e{after - places}"


@cache
def _step_bound(step: int) -> float:
    # Whatever is left out here would be copied from `decimal.DefaultContext`, which is anyone's.
    upward = Context(prec=2, rounding=ROUND_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
    return float(upward.create_decimal(10 ** (step / _STEPS)))


def short_bound(bound: float) -> float | None:
    """A bound raised a little, to two figures. None where nothing is proved."""
    if not 0 < bound < 1e300:
        return 0.0 if bound == 0 else None
    return _step_bound(ceil(log10(bound) * _STEPS + 1e-6))


class Bounded(Number):
    """The true value lies in `interval`, and no more is known of it."""

    __slots__ = ("interval",)
    width = 4

    def __init__(self, interval: arb) -> None:
        self.interval = interval

    @property
    def bound(self) -> float:
        """How far `float(self)` can be from the true value. Infinite if nothing is proved."""
        if not self.interval.is_finite():
            return inf
        with LOCK, ctx.workprec(53):
            return float(abs(self.interval - float(self)).upper())

    def plus(self, other: Operand) -> Bounded:
        with LOCK, ctx.workprec(_BITS):
            return Bounded(self.interval + number(other).ball())

    def times(self, other: Operand) -> Bounded:
        with LOCK, ctx.workprec(_BITS):
            return Bounded(self.interval * number(other).ball())

    def inverse(self) -> Bounded:
        with LOCK, ctx.workprec(_BITS):
            return Bounded(1 / self.interval)

    def sqrt(self) -> Bounded:
        with LOCK, ctx.workprec(_BITS):
            return Bounded(self.interval.nonnegative_part().sqrt())

    def ball(self) -> arb:
        return self.interval

    def approximation(self, bits: int) -> arb:
        return self.interval

    def equals(self, value: fmpq) -> bool:
        """Whether that is proved."""
        exact = self.interval.is_exact() and self.interval.is_finite()
        return bool(exact and dyadic(self.interval) == value)

    def sign(self) -> int | None:
        if self.interval.is_zero():
            return 0
        return 1 if self.interval > 0 else -1 if self.interval < 0 else None

    def _rounded(self, places: int) -> tuple[fmpz, int]:
        """value·10^places as a whole number on which the whole interval agrees, and the places.

        One place more settles a value that sits on a half. Failing that, places are given up.
        """
        middle, radius = dyadic(self.interval.mid()), dyadic(self.interval.rad())
        places = min(places, -_magnitude(self.interval.rad()))
        for tried in chain((places, places + 1), count(places - 1, -1)):
            scale = fmpq(10) ** tried
            scaled = ((middle - radius) * scale - _HALF).ceil()
            if scaled == ((middle + radius) * scale + _HALF).floor():
                break
        return scaled, tried

    def decimal(self, digits: int) -> Rounded | None:
        """The true value correctly rounded, to as many of those places as the bound supports."""
        if not self.interval.is_finite():
            return None
        if self.interval.is_exact():
            return Rounded(*rounding.rational_decimal(dyadic(self.interval), digits))
        scaled, places = self._rounded(digits)
        if scaled == 0 and self.sign():
            figures = max(digits, 2)
            start = figures - 1 - _magnitude(self.interval.mid())
            small, at = self._rounded(start)
            if at == start and abs(small) >= 10**figures:
                small, at = self._rounded(start - 1)
            if small != 0:
                return Rounded(_with_exponent(small, at), False)
        if scaled == 0 and places < min(digits, 1):
            return None
        write = rounding.fixed if places >= 0 else _with_exponent
        return Rounded(write(scaled, places), False)

    def form(self, decimals: bool = False) -> None:
        return None

    def to_sympy(self) -> Any:
        import sympy

        return sympy.Float(float(self))

    def __repr__(self) -> str:
        return f"{float(self)!r} ± {self.bound:.2g}"

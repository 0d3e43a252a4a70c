"""The roots of irreducible polynomials whose roots are all real, each in a proved interval."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cmp_to_key
from itertools import pairwise
from typing import Any

from flint import arb, arb_poly, ctx, fmpq, fmpz_poly

from exactpca.algebra.caching import cached_property
from exactpca.algebra.isolation import real_intervals
from exactpca.algebra.precision import LOCK
from exactpca.algebra.surd import Surd, square_root, surd

# FLINT isolates 30 roots in 9 ms but 100 in 500 ms, where polishing guesses takes 30 ms.
_GUESS_ABOVE = 32
_FIRST_BITS = 80


def guard_bits(factor: fmpz_poly) -> int:
    """About what cancellation costs when a polynomial of this degree is evaluated at a root."""
    return 3 * int(factor.degree()) + 32


def _polish(curve: arb_poly, slope: arb_poly, guess: arb, bits: int, guard: int) -> arb | None:
    """Newton's method, then an interval of that many bits over which the sign provably changes."""
    point, good = guess.mid(), max(guess.rel_accuracy_bits(), 24) if guess.rad() else 24
    for _ in range(bits.bit_length() + 12):
        with LOCK, ctx.workprec(min(2 * good + 16, bits + 16) + guard):
            rise = slope(point)
            if ctx.prec - rise.rel_accuracy_bits() > guard:  # close roots cancel more
                guard *= 2
                continue
            step = (curve(point).mid() / rise.mid()).mid()
            if not step.is_finite():
                return None
            point = (point - step).mid()
            good = bits if step.is_zero() else _gain(point / step)
        if good >= bits:
            with LOCK, ctx.workprec(bits + 16 + guard):
                reach = (abs(point) / arb(2) ** bits).upper()
                if curve(point - reach) * curve(point + reach) < 0:
                    return arb(point, reach)
    return None


class Root:
    """The root of an irreducible polynomial that has `index` smaller ones."""

    def __init__(self, factor: fmpz_poly, index: int, intervals: Sequence[arb]) -> None:
        """Each interval holds one real root and no other. Below degree 3 none is needed."""
        self.factor, self.index, self._intervals = factor, index, intervals
        self.degree = int(factor.degree())
        self._interval = intervals[index] if intervals else None
        self._sympy_values: dict[tuple[int, ...], Any] = {}

    @cached_property
    def closed(self) -> Surd | None:
        """The fraction or surd. Radicals for higher degrees would put i into real answers."""
        if self.degree > 2:
            return None
        if self.degree == 1:
            return surd(fmpq(-self.factor[0], self.factor[1]))
        c, b, a = self.factor.coeffs()
        offset = square_root(fmpq(b * b - 4 * a * c, 4 * a * a))
        return offset.times(1 if self.index else -1).plus(fmpq(-b, 2 * a))

    @cached_property
    def _curves(self) -> tuple[arb_poly, arb_poly]:
        return _curves(self.factor)

    def ball(self) -> arb:
        if self.closed is not None or self._interval is None:
            return surd(self.closed).ball()
        bits = ctx.prec
        if self._interval.rel_accuracy_bits() < bits:
            better = _polish(*self._curves, self._interval, bits + 8, guard_bits(self.factor))
            if better is None or not self._interval.contains(better):
                better = real_intervals(self.factor, bits + 8)[self.index]
            self._interval = better
        return self._interval

    @cached_property
    def sympy_root(self) -> Any:
        from exactpca.algebra.sympy_root import sympy_root

        # Fresh ones, since SymPy keeps them for good and must not keep what this one has cached.
        places = range(len(self._intervals))
        balls = (Root(self.factor, i, self._intervals).ball for i in places)
        return sympy_root(self.factor, self.index, balls)

    def sympy_value(self, polynomial: fmpz_poly) -> Any:
        """polynomial(λ). The entries of a vector share theirs for its length, so each is kept."""
        import sympy

        key = tuple(map(int, polynomial.coeffs()))
        if key not in self._sympy_values:
            terms = (sympy.Integer(c) * self.sympy_root**i for i, c in enumerate(key))
            self._sympy_values[key] = sympy.Add(*terms)
        return self._sympy_values[key]


def _gain(size: arb) -> int:
    """The bits that are right after a Newton step that was 1/size of the point."""
    mantissa, exponent = size.mid().man_exp()
    return max(24, 2 * (int(mantissa.bit_length()) + int(exponent)) - 16)


def _curves(factor: fmpz_poly) -> tuple[arb_poly, arb_poly]:
    with LOCK, ctx.workprec(factor.height_bits() + 64):
        return arb_poly(factor), arb_poly(factor.derivative())


def _from_guesses(factor: fmpz_poly, guesses: Sequence[arb]) -> list[arb]:
    """As many disjoint sign changes as the degree isolate every root. Empty if not found."""
    curve, slope = _curves(factor)
    guard = guard_bits(factor)
    found = [_polish(curve, slope, guess, _FIRST_BITS, guard) for guess in guesses]
    intervals = sorted((ball for ball in found if ball is not None), key=lambda ball: ball.mid())
    # Guesses for the roots of other factors end at roots that were found already.
    distinct = intervals[:1] + [high for low, high in pairwise(intervals) if low < high]
    complete = len(distinct) == factor.degree() and all(a < b for a, b in pairwise(distinct))
    return distinct if complete else []


def roots_of(factor: fmpz_poly, guesses: Callable[[], Sequence[arb]]) -> list[Root]:
    """The roots in ascending order. Guesses only save time: every interval is proved."""
    degree = factor.degree()
    if degree <= 2:
        return [Root(factor, index, ()) for index in range(degree)]
    with LOCK, ctx.workprec(2 * _FIRST_BITS):
        intervals = _from_guesses(factor, guesses()) if degree > _GUESS_ABOVE else []
    intervals = intervals or real_intervals(factor, _FIRST_BITS)
    return [Root(factor, index, intervals) for index in range(degree)]


def _compare(left: Root, right: Root) -> int:
    if left.factor == right.factor:
        return left.index - right.index
    # Different irreducible factors share no root, so the intervals must come apart.
    bits = 64
    while True:
        with LOCK, ctx.workprec(bits):
            a, b = left.ball(), right.ball()
            if not a.overlaps(b):
                return 1 if a > b else -1
        bits *= 2


def descending(roots: Sequence[Root]) -> list[Root]:
    return sorted(roots, key=cmp_to_key(_compare), reverse=True)

"""Rationals, and sums of rational multiples of square roots: a field with exact arithmetic."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

from flint import arb, fmpq, fmpz

from exactpca.algebra import rounding
from exactpca.algebra.number import Number, Operand, Rounded
from exactpca.document import build
from exactpca.document.expression import Expr, Neg, Num, Sqrt

_ONE = fmpz(1)
# Longer decimals read worse than the fraction. Products of typed decimals stay within this.
MOST_PLACES = 16
# SymPy tries to factor a radicand whenever it evaluates, and fails on one that no double holds.
MOST_SYMPY_BITS = 1024


@cache
def _small_primes() -> fmpz:
    return fmpz.primorial_ui(10_000)


def split_square(number: fmpz) -> tuple[fmpz, fmpz]:
    """(a, b) with number = a²·b. Never factors in full: b is square-free if it is below 10¹²."""
    outside, inside, rest = _ONE, _ONE, number
    primes, odd = rest.gcd(_small_primes()), True
    while primes != 1:
        rest //= primes
        outside, inside = (
            (outside, inside * primes) if odd else (outside * primes, inside // primes)
        )
        primes, odd = rest.gcd(primes), not odd
    if rest.is_square():
        return outside * rest.isqrt(), inside
    return outside, inside * rest


def content(values: Iterable[fmpq]) -> fmpq:
    """The largest positive rational that leaves all the values whole; zero if they all are zero."""
    top, bottom = fmpz(0), _ONE
    for value in values:
        top, bottom = top.gcd(value.p), bottom.lcm(value.q)
    return fmpq(top, bottom)


def _gather(terms: dict[fmpz, fmpq], radicand: fmpz, coefficient: fmpq) -> None:
    """Add a term. No two radicands may differ by a square, or zero could not be recognised."""
    if radicand not in terms and radicand > 10**8 and radicand.is_square():
        radicand, coefficient = _ONE, coefficient * radicand.isqrt()
    if radicand not in terms:
        for other in terms:
            if (product := other * radicand) > 10**8 and product.is_square():
                radicand, coefficient = other, coefficient * product.isqrt() / other
                break
    coefficient += terms.get(radicand, 0)
    if coefficient:
        terms[radicand] = coefficient
    else:
        terms.pop(radicand, None)


class Surd(Number):
    """Σ coefficient·√radicand, with the rational part under the radicand 1."""

    __slots__ = ("terms",)
    width = 0

    def __init__(self, terms: dict[fmpz, fmpq]) -> None:
        self.terms = terms

    def plus(self, other: Operand) -> Surd:
        terms = dict(self.terms)
        for radicand, coefficient in surd(other).terms.items():
            _gather(terms, radicand, coefficient)
        return Surd(terms)

    def times(self, other: Operand) -> Surd:
        if not isinstance(other, Number):
            return Surd({r: c * other for r, c in self.terms.items()} if other else {})
        terms: dict[fmpz, fmpq] = {}
        for a, x in self.terms.items():
            for b, y in surd(other).terms.items():
                common = a.gcd(b)
                _gather(terms, (a // common) * (b // common), x * y * common)
        return Surd(terms)

    def conjugate(self) -> Surd:
        """The number with the sign of one square root changed throughout."""
        root = max(self.terms)
        while True:
            # Narrow down to a factor that each radicand holds a whole number of times.
            counts, before = {}, root
            for radicand in self.terms:
                rest, count = radicand, 0
                while root != 1 and rest % root == 0:
                    rest, count = rest // root, count + 1
                counts[radicand] = count
                if (common := rest.gcd(root)) != 1:
                    root = common if not common.is_square() else root // common
            if root == before:
                return Surd({r: -c if counts[r] % 2 else c for r, c in self.terms.items()})

    def inverse(self) -> Surd:
        if not self.terms:
            raise ZeroDivisionError
        if len(self.terms) == 1:
            return Surd({r: 1 / (c * r) for r, c in self.terms.items()})
        conjugate = self.conjugate()
        return conjugate.times(self.times(conjugate).inverse())

    def sqrt(self) -> Number:
        """The root of a number that is not negative, as a surd wherever p + q√r allows one."""
        if (value := self.rational()) is not None:
            return square_root(value)
        if len(self.terms) == 2 and _ONE in self.terms:
            p, norm = self.terms[_ONE], self.times(self.conjugate()).terms[_ONE]
            if norm > 0 and (gap := square_root(norm).rational()) is not None:
                small = square_root((p - gap) / 2)
                return square_root((p + gap) / 2) + (
                    small if self.terms[max(self.terms)] > 0 else -small
                )
        from exactpca.algebra.nested import Nested

        return Nested.root(self)

    def ball(self) -> arb:
        return sum((arb(r).sqrt() * c for r, c in self.terms.items()), arb(0))

    def rational(self) -> fmpq | None:
        if len(self.terms) == 1:
            return self.terms.get(_ONE)
        return None if self.terms else fmpq(0)

    def equals(self, value: fmpq) -> bool:
        mine = self.rational()
        return mine is not None and bool(mine == value)

    def is_zero(self) -> bool:
        return not self.terms

    def sign(self) -> int:
        signs = {1 if c > 0 else -1 for c in self.terms.values()}
        return sum(signs) if len(signs) < 2 else rounding.sign(self.ball, self.equals)

    def decimal(self, digits: int) -> Rounded:
        if (value := self.rational()) is not None:
            return Rounded(*rounding.rational_decimal(value, digits))
        return Rounded(rounding.decimal(self.ball, self.equals, digits), False)

    def content(self) -> fmpq:
        return content(self.terms.values())

    def form(self, decimals: bool = False) -> Expr:
        if (value := self.rational()) is not None:
            return rational_form(value, decimals)
        # Positive terms lead, so that √5 − 1 needs no minus in front.
        terms = sorted(self.terms.items(), key=lambda term: (term[1] < 0, term[0]))
        negative = terms[0][1] < 0
        bottom = self.content().q
        if len(terms) == 1 and bottom % terms[0][0] == 0:
            radicand, size = terms[0][0], abs(terms[0][1].p)
            below = build.times(Num(str(bottom // radicand)), Sqrt(Num(str(radicand))))
            form = build.over(Num(str(size)), below)  # 1/√2, not √2/2
        else:
            scale = -bottom if negative else bottom
            top = build.plus(_term_form(r, (c * scale).p) for r, c in terms)
            form = build.over(top, Num(str(bottom)))
        return Neg(form) if negative else form

    @property
    def has_small_roots(self) -> bool:
        return all(radicand.bit_length() < MOST_SYMPY_BITS for radicand in self.terms)

    def to_sympy(self) -> Any:
        import sympy

        small, terms = self.has_small_roots, []
        for radicand, c in self.terms.items():
            term = sympy.Rational(int(c.p), int(c.q))
            if radicand != 1:
                root = sympy.Pow(int(radicand), sympy.S.Half, evaluate=small)
                term = sympy.Mul(term, root, evaluate=small)
            terms.append(term)
        return sympy.Add(*terms, evaluate=small)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd | int | fmpz | fmpq) and (self - other).is_zero()

    def __hash__(self) -> int:
        return hash(self.terms.get(_ONE, 0))

    def __repr__(self) -> str:
        return (
            " + ".join(f"{c}" if r == 1 else f"{c}*sqrt({r})" for r, c in self.terms.items()) or "0"
        )


def surd(value: Operand) -> Surd:
    """A rational as a number; a surd as it is."""
    if isinstance(value, Surd):
        return value
    return Surd({_ONE: fmpq(value)} if value else {})


def number(value: Operand) -> Number:
    return value if isinstance(value, Number) else surd(value)


def square_root(value: fmpq) -> Surd:
    if value < 0:
        raise ValueError(f"the square root of {value} is not real")
    if value == 0:
        return Surd({})
    (a, b), (c, d) = split_square(value.p), split_square(value.q)
    return Surd({b * d: fmpq(a, c * d)})


def rational_form(value: fmpq, decimals: bool = False) -> Expr:
    if value.q == 1:
        return build.literal(str(value))
    if decimals and (text := rounding.terminating(value, MOST_PLACES)):
        return build.literal(text)
    return build.over(build.literal(str(value.p)), Num(str(value.q)))


def _term_form(radicand: fmpz, coefficient: fmpz) -> Expr:
    root = build.ONE if radicand == 1 else Sqrt(Num(str(radicand)))
    return build.times(build.literal(str(coefficient)), root)

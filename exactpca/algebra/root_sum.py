"""Exact numbers made from roots of degree 3 or more: sums of terms a(λ)·√b(λ)."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from math import prod
from typing import Any

from flint import arb, arb_poly, ctx, fmpq, fmpq_poly, fmpz

from exactpca.algebra.heavy import inverse_modulo, remainder
from exactpca.algebra.number import Number, Operand, Rounded
from exactpca.algebra.precision import LOCK
from exactpca.algebra.residue import trace
from exactpca.algebra.roots import Root
from exactpca.algebra.surd import Surd, surd
from exactpca.document.expression import Expr

_ONE = fmpq_poly([1])
# A sum of many conjugates can have so high a degree that no computer reaches its separation
# bound. One that matches a rational to this many bits, nearly 10,000 digits, counts as equal.
MOST_TIE_BITS = 1 << 15


def _at(polynomial: fmpq_poly, root: Root) -> arb:
    return arb_poly(polynomial.numer())(root.ball()) / polynomial.denom()


def _height(polynomial: fmpq_poly, root: Root) -> int:
    """Bits that bound the Weil height of polynomial(λ)."""
    own = max(polynomial.numer().height_bits() + root.degree, polynomial.denom().bit_length())
    return int(own + root.factor.height_bits() + root.degree)


@dataclass(frozen=True)
class Term:
    """√radicand · top(λ)/bottom(λ) · Π√p(λ) over the radicals p."""

    root: Root
    top: fmpq_poly
    bottom: fmpq_poly
    radicand: fmpz
    radicals: tuple[fmpq_poly, ...] = ()

    def is_like(self, other: Term) -> bool:
        same = self.root is other.root and self.radicand == other.radicand
        return same and self.radicals == other.radicals

    def plus(self, other: Term) -> Term:
        if self.bottom == other.bottom:
            return replace(self, top=self.top + other.top)
        top = remainder(self.top * other.bottom + other.top * self.bottom, self.root.factor)
        bottom = remainder(self.bottom * other.bottom, self.root.factor)
        return replace(self, top=top, bottom=bottom)

    def scaled(self, radicand: fmpz, coefficient: fmpq) -> Term:
        common = radicand.gcd(self.radicand)
        inside = (radicand // common) * (self.radicand // common)
        return replace(self, top=self.top * coefficient * common, radicand=inside)

    def times(self, other: Term) -> Term:
        scaled, factor = self.scaled(other.radicand, fmpq(1)), self.root.factor
        shared = [p for p in self.radicals if p in other.radicals]
        rest = tuple(p for p in self.radicals + other.radicals if p not in shared)
        top = remainder(prod(shared, start=scaled.top * other.top), factor)
        bottom = remainder(self.bottom * other.bottom, factor)
        return Term(self.root, top, bottom, scaled.radicand, rest)

    def ball(self) -> arb:
        value = _at(self.top, self.root) / _at(self.bottom, self.root) * arb(self.radicand).sqrt()
        return prod((_at(p, self.root).sqrt() for p in self.radicals), start=value)

    def constant(self) -> fmpq | None:
        """top/bottom, if that is rational."""
        ratio = self.top.leading_coefficient() / self.bottom.leading_coefficient()
        return ratio if self.top == self.bottom * ratio else None

    def to_sympy(self) -> Any:
        import sympy

        from exactpca.algebra.sympy_root import sympy_sqrt

        def at(polynomial: fmpq_poly) -> Any:
            return self.root.sympy_value(polynomial.numer())

        # Whole coefficients throughout, with the denominators gathered in front.
        front = fmpq(self.bottom.denom(), self.top.denom() * prod(p.denom() for p in self.radicals))
        roots = (sympy_sqrt(at(p * p.denom() ** 2)) for p in self.radicals)
        outside = Surd({self.radicand: front}).to_sympy()
        return sympy.Mul(outside, at(self.top), 1 / at(self.bottom), *roots)


class RootSum(Number):
    """A surd plus terms in roots."""

    __slots__ = ("rest", "terms")
    width = 2

    def __init__(self, terms: list[Term], rest: Surd) -> None:
        self.terms, self.rest = terms, rest

    def plus(self, other: Operand) -> Number:
        if isinstance(other, Number) and other.width == 1:
            return self.widened() + other
        if not isinstance(other, RootSum):
            return RootSum(self.terms, self.rest.plus(other))
        return _sum(self.terms + other.terms, self.rest.plus(other.rest))

    def times(self, other: Operand) -> Number:
        if isinstance(other, RootSum) and len({t.root for t in self.terms + other.terms}) == 1:
            products = [a.times(b) for a in self.terms for b in other.terms]
            crossed = _scaled(self.terms, other.rest) + _scaled(other.terms, self.rest)
            return _sum(products + crossed, self.rest.times(other.rest))
        if isinstance(other, Number) and other.width > 0:
            return self.widened() * other
        return _sum(_scaled(self.terms, surd(other)), self.rest.times(other))

    def _single(self) -> Term | None:
        return self.terms[0] if len(self.terms) == 1 and self.rest.is_zero() else None

    def inverse(self) -> Number:
        if (term := self._single()) is None:
            return self.widened().inverse()
        bottom = remainder(prod(term.radicals, start=term.top * term.radicand), term.root.factor)
        return RootSum([replace(term, top=term.bottom, bottom=bottom)], self.rest)

    def sqrt(self) -> Number:
        term = self._single()
        if term is None or term.radicals or term.radicand != 1 or term.bottom != 1:
            return self.widened().sqrt()
        return RootSum([replace(term, top=_ONE, radicals=(term.top,))], self.rest)

    def ball(self) -> arb:
        return sum((term.ball() for term in self.terms), self.rest.ball())

    def _collapsed(self) -> tuple[list[Term], Surd]:
        """Move to the surd every term that is constant, and every whole set of conjugates."""
        rest, kept = self.rest, []
        sets: dict[tuple[int, fmpz], list[Term]] = defaultdict(list)
        for term in self.terms:
            if term.radicals:
                kept.append(term)
            elif (constant := term.constant()) is not None:
                rest = rest.plus(Surd({term.radicand: constant}))
            else:
                sets[id(term.root.factor), term.radicand].append(term)
        for (_, radicand), terms in sets.items():
            first, modulus = terms[0], fmpq_poly(terms[0].root.factor)
            whole = len(terms) == first.root.degree
            if whole and all((t.top, t.bottom) == (first.top, first.bottom) for t in terms):
                value = trace(first.top * inverse_modulo(first.bottom, modulus), modulus)
                rest = rest.plus(Surd({radicand: fmpq(1)}).times(value))
            else:
                kept.extend(terms)
        return kept, rest

    def equals(self, value: fmpq) -> bool:
        terms, rest = self._collapsed()
        rest = rest.plus(-value)
        if not terms:
            return rest.is_zero()
        if len(terms) > 1 or len(rest.terms) > 1:
            return _vanishes(terms, rest)
        square = terms[0].times(terms[0]).constant()
        if square is None or not rest.times(rest).equals(square):
            return False
        return RootSum(terms, surd(0)).sign() == -rest.sign()

    def rational(self) -> fmpq | None:
        terms, rest = self._collapsed()
        return None if terms else rest.rational()

    def decimal(self, digits: int) -> Rounded | None:
        value = self.rational() if len(self.terms) > 1 else None
        return super().decimal(digits) if value is None else surd(value).decimal(digits)

    def form(self, decimals: bool = False) -> Expr | None:
        terms, rest = self._collapsed()
        return None if terms else rest.form(decimals)

    def to_sympy(self) -> Any:
        import sympy

        terms, rest = self._collapsed()
        return sympy.Add(rest.to_sympy(), *(term.to_sympy() for term in terms))


def _scaled(terms: list[Term], factor: Surd) -> list[Term]:
    return [term.scaled(r, c) for term in terms for r, c in factor.terms.items()]


def _sum(terms: list[Term], rest: Surd) -> Number:
    by_root: dict[Root, list[Term]] = defaultdict(list)
    for term in terms:
        mine = by_root[term.root]
        like = next((i for i, other in enumerate(mine) if other.is_like(term)), None)
        mine.append(term if like is None else mine.pop(like).plus(term))
    kept = [term for mine in by_root.values() for term in mine if not term.top.is_zero()]
    return RootSum(kept, rest) if kept else rest


def _vanishes(terms: list[Term], rest: Surd) -> bool:
    """Liouville: a non-zero number of degree D and height h is at least 2^(−D·h) in size."""
    radicands = {t.radicand for t in terms} | set(rest.terms)
    square_roots = len(radicands - {fmpz(1)}) + sum(len(t.radicals) for t in terms)
    degree = prod(root.degree for root in {t.root for t in terms}) << square_roots
    height = sum(
        _height(p, t.root) + t.radicand.bit_length()
        for t in terms
        for p in (t.top, t.bottom, *t.radicals)
    ) + sum(r.bit_length() + c.height_bits() + 1 for r, c in rest.terms.items())
    smallest, bits = arb((1, -min(degree * height, MOST_TIE_BITS))), 256
    while True:
        with LOCK, ctx.workprec(bits):
            value = RootSum(terms, rest).ball()
            if not value.contains(0) or abs(value) < smallest:
                return bool(value.contains(0))
        bits *= 2


def at_root(polynomial: fmpq_poly, root: Root) -> Number:
    """polynomial(λ), as the simplest kind of number that holds it."""
    reduced = remainder(polynomial, root.factor)
    if reduced.degree() < 1:
        return surd(reduced[0])
    if root.closed is not None:
        return root.closed.times(reduced[1]).plus(reduced[0])
    return RootSum([Term(root, reduced, _ONE, fmpz(1))], surd(0))

"""Quotients without parameters: their enclosures, proved signs, and passage to and from surds."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import prod

from flint import arb, ctx, fmpq, fmpz, fmpz_poly

from exactpca.algebra import rounding
from exactpca.algebra.formulas.quotient import (
    ONE,
    ZERO,
    Atom,
    Monomial,
    Quotient,
    constant,
    monomial_value,
    radical,
)
from exactpca.algebra.isolation import real_intervals
from exactpca.algebra.precision import LOCK
from exactpca.algebra.roots import Root
from exactpca.algebra.surd import Surd, content, surd
from exactpca.errors import InputError

_MOST_BITS = 1 << 18

Terms = Sequence[tuple[Monomial, fmpq]]


@lru_cache(maxsize=256)
def _whole_root(radicand: fmpz) -> Quotient:
    """One atom for each small prime, so that √2·√3 and √6 are the same polynomial."""
    factors = radicand.factor_smooth(15) if radicand != 1 else []
    return prod((radical(constant(prime)) ** int(power) for prime, power in factors), start=ONE)


def from_surd(value: Surd) -> Quotient:
    return sum((_whole_root(r) * c for r, c in value.terms.items()), ZERO)


def to_surd(value: Quotient) -> Surd | None:
    if not all(atom.is_plain for atom in value.atoms):
        return None
    total = surd(0)
    for monomial, coefficient in value.terms:
        roots = (Surd({atom.radicand.terms[0][1].p: fmpq(1)}) for atom, _ in monomial)
        total = total.plus(prod(roots, start=surd(coefficient)))
    if value.bottom.is_one():
        return total
    return total.times(surd(to_surd(value.denominator)).inverse())


def root_value(root: Root, equation: Sequence[Quotient] | None = None) -> Quotient:
    """A real root. `equation` is a monic factor of its polynomial, without the leading 1."""
    if root.closed is not None:
        return from_surd(root.closed)
    if equation is None:
        lead, *rest = reversed(root.factor.coeffs())
        equation = [constant(fmpq(c, lead)) for c in rest]
    return Atom(f"[{root.factor}#{root.index}]", tuple(equation), root).value


def real_roots(factor: fmpz_poly) -> list[Root]:
    """Those of an irreducible polynomial, in ascending order."""
    found = real_intervals(factor, 80)
    return [Root(factor, index, found) for index in range(len(found))]


def _atom_ball(atom: Atom) -> arb:
    return atom.root.ball() if atom.root else ball(atom.radicand).nonnegative_part().sqrt()


def _sum_ball(terms: Terms) -> arb:
    balls = {atom: _atom_ball(atom) for atom in {a for monomial, _ in terms for a, _ in monomial}}
    # Repeated products, because Arb's power of an interval around zero is not finite.
    powers = ((c, (balls[a] for a, power in m for _ in range(power))) for m, c in terms)
    return sum((prod(factors, start=arb(c)) for c, factors in powers), arb(0))


def ball(value: Quotient) -> arb:
    top = _sum_ball(value.terms)
    return top if value.bottom.is_one() else top / _sum_ball(value.denominator.terms)


def _bits(terms: Terms) -> tuple[int, int]:
    """Bits of a whole multiplier that gives an algebraic integer, and of the largest conjugate."""
    scale = content(c for _, c in terms).q.bit_length()
    size = max((c.p.bit_length() for _, c in terms), default=0) + len(terms).bit_length()
    powers: dict[Atom, int] = defaultdict(int)
    for monomial, _ in terms:
        for atom, power in monomial:
            powers[atom] = max(powers[atom], power)
    for atom, power in powers.items():
        scales, sizes = zip(*(_bits(c.terms) for c in atom.equation), strict=True)
        scale, size = scale + power * sum(scales), size + power * (max(sizes) + 1)
    return int(scale), int(size)


def _from_terms(terms: Terms) -> Quotient:
    return sum((monomial_value(monomial) * c for monomial, c in terms), ZERO)


def _vanishes(terms: Terms) -> bool:
    """Square roots are squared away. For other roots, a non-zero value has a least size.

    That is because the conjugates of a non-zero algebraic integer multiply to at least 1.
    """
    bits, enough = 128, None
    while bits <= _MOST_BITS:
        with LOCK, ctx.workprec(bits):
            value = _sum_ball(terms)
        if not value.contains(0):
            return False
        if (outer := (exact := _from_terms(terms)).atoms[0]).is_radical:
            a, b = exact.coefficients(outer)
            return sign(a) == -sign(b * outer.radicand) and not a * a - b * b * outer.radicand
        if enough is None:
            atoms = {each for m, _ in terms for a, _ in m for each in (a, *a.below)}
            enough = prod(len(atom.equation) for atom in atoms) * sum(_bits(terms))
        with LOCK, ctx.workprec(bits):
            if abs(value) < arb(2) ** -enough:
                return True
        bits *= 4
    raise InputError("Two values agree to 70,000 digits, and their equality is too hard to prove.")


def is_zero(value: Quotient) -> bool:
    """Whether the constant before each product of parameters is zero."""
    groups: dict[Monomial, list[tuple[Monomial, fmpq]]] = defaultdict(list)
    for monomial, coefficient in value.terms:
        fixed = tuple(pair for pair in monomial if not pair[0].varies)
        groups[tuple(pair for pair in monomial if pair[0].varies)].append((fixed, coefficient))
    return all(len(terms) > 1 and _vanishes(terms) for terms in groups.values())


def sign(value: Quotient) -> int:
    if (rational := value.rational()) is not None:
        return int(rational > 0) - int(rational < 0)
    return rounding.sign(lambda: ball(value), lambda other: not value - other)

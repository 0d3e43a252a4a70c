"""Quotients of polynomials in parameters and roots, with each root's equation applied."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from math import prod
from typing import TYPE_CHECKING, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz

from exactpca.algebra.caching import cached_property
from exactpca.algebra.formulas.effort import TooLarge, spend

if TYPE_CHECKING:
    from exactpca.algebra.roots import Root

# A formula of this many terms fills pages, and factoring it starts to take seconds.
MOST_TERMS = 3_000
_TOO_LONG = f"needs a formula of more than {MOST_TERMS:,} terms"


@dataclass(frozen=True)
class Atom:
    """A parameter, or a root of xᵈ + c₁xᵈ⁻¹ + … + c_d with the polynomials c as `equation`."""

    key: str
    equation: tuple[Quotient, ...] = field(default=(), compare=False)
    root: Root | None = field(default=None, compare=False)  # None: the positive square root
    inside: Quotient | None = field(default=None, compare=False)  # x, where the atom is |x|

    @cached_property
    def below(self) -> frozenset[Atom]:
        return frozenset().union(*(each.every_atom for each in self.equation))

    @cached_property
    def varies(self) -> bool:
        return not self.equation or any(atom.varies for atom in self.below)

    @cached_property
    def is_radical(self) -> bool:
        return bool(self.equation) and self.root is None

    @cached_property
    def is_plain(self) -> bool:
        """The square root of a whole number."""
        return self.is_radical and not self.below

    @cached_property
    def radicand(self) -> Quotient:
        return -self.equation[1]

    @cached_property
    def depth(self) -> int:
        return 1 + max((atom.depth for atom in self.below), default=0) if self.equation else 0

    @cached_property
    def value(self) -> Quotient:
        ring = ring_of(self.below | {self})
        return Quotient(ring, ring.context.gen(ring.place[self]))


class Ring:
    """Outer roots come first, so that division by an equation lowers the power of its root.

    Variable 0 belongs to no atom. It is the unknown of a polynomial that is being factored.
    """

    def __init__(self, atoms: frozenset[Atom]) -> None:
        self.members = atoms
        self.atoms = sorted(atoms, key=lambda atom: (-atom.depth, atom.key))
        self.place = {atom: i for i, atom in enumerate(self.atoms, 1)}
        self.context = fmpq_mpoly_ctx.get(("x", len(atoms) + 1), "lex")
        self.one = self.context.constant(1)

    @cached_property
    def _equations(self) -> list[fmpq_mpoly]:
        def equation(atom: Atom) -> fmpq_mpoly:
            root = self.context.gen(self.place[atom])
            return reduce(lambda v, c: v * root + self.take(c.ring, c.top), atom.equation, self.one)

        return [equation(atom) for atom in self.atoms if atom.equation]

    def take(self, source: Ring, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        """A polynomial of another ring, which must use only atoms that this one has."""
        if source.members == self.members:
            return polynomial
        places = [self.place.get(atom, 0) for atom in source.atoms]
        return polynomial.compose(*map(self.context.gen, [0, *places]), ctx=self.context)

    def reduced(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        for equation in self._equations:
            polynomial %= equation
        if len(polynomial) > MOST_TERMS:
            raise TooLarge(_TOO_LONG)
        return polynomial

    def product(self, left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
        if len(left) * len(right) > 300 * MOST_TERMS:
            raise TooLarge(_TOO_LONG)
        spend(len(left) * len(right) // 200)
        return self.reduced(left * right)

    def used(self, polynomial: fmpq_mpoly) -> list[Atom]:
        return [a for a, d in zip(self.atoms, polynomial.degrees()[1:], strict=True) if d > 0]

    def conjugate(self, polynomial: fmpq_mpoly, radical: Atom) -> fmpq_mpoly:
        return 2 * polynomial.subs({self.place[radical]: 0}) - polynomial


@lru_cache(maxsize=512)
def ring_of(atoms: frozenset[Atom]) -> Ring:
    return Ring(atoms)


class Quotient:
    """top/bottom in lowest terms. `/` clears square roots from the bottom; `inverse` does not."""

    def __init__(self, ring: Ring, top: fmpq_mpoly, bottom: fmpq_mpoly | None = None) -> None:
        spend(4 + len(top) // 4)
        if bottom is not None and not bottom.is_one():
            if bottom.is_zero():
                raise ZeroDivisionError
            common = top.gcd(bottom) * bottom.leading_coefficient()
            top, bottom = top / common, bottom / common
        self.ring, self.top, self.bottom = ring, top, ring.one if bottom is None else bottom

    @cached_property
    def atoms(self) -> list[Atom]:
        """Those in sight, outermost first."""
        used = {*self.ring.used(self.top), *self.ring.used(self.bottom)}
        return [atom for atom in self.ring.atoms if atom in used]

    @cached_property
    def every_atom(self) -> frozenset[Atom]:
        return frozenset(self.atoms).union(*(atom.below for atom in self.atoms))

    @cached_property
    def parameters(self) -> frozenset[Atom]:
        return frozenset(atom for atom in self.every_atom if not atom.equation)

    @cached_property
    def terms(self) -> list[tuple[Monomial, fmpq]]:
        """Those of the top."""
        spend(len(self.top))
        return [
            (tuple((a, int(e)) for a, e in zip(self.ring.atoms, powers[1:], strict=True) if e), c)
            for powers, c in self.top.terms()
        ]

    @cached_property
    def key(self) -> str:
        """The same text for the same formula, in whichever ring."""
        top = "+".join(f"{c}" + "".join(f"*{a.key}^{e}" for a, e in m) for m, c in self.terms)
        return top if self.bottom.is_one() else f"({top})/({self.denominator.key})"

    @property
    def numerator(self) -> Quotient:
        return self if self.bottom.is_one() else Quotient(self.ring, self.top)

    @property
    def denominator(self) -> Quotient:
        return Quotient(self.ring, self.bottom)

    @cached_property
    def factors(self) -> tuple[fmpq, list[tuple[Quotient, int]]]:
        """A rational, and irreducible polynomials with powers that are negative in the bottom."""
        (above, tops), (below, bottoms) = self.top.factor(), self.bottom.factor()
        powers = [*tops, *((factor, -power) for factor, power in bottoms)]
        return above / below, [(Quotient(self.ring, f), int(power)) for f, power in powers]

    def rational(self) -> fmpq | None:
        return None if self.atoms else self.top.leading_coefficient()

    def coefficients(self, atom: Atom) -> list[Quotient]:
        """The top as a polynomial in one atom, lowest power first."""
        place, rest, found = self.ring.place[atom], self.top, []
        while not rest.is_zero():
            found.append(Quotient(self.ring, rest.subs({place: 0})))
            rest = (rest - found[-1].top) / self.ring.context.gen(place)
        return found

    def conjugate(self, radical: Atom) -> Quotient:
        if radical not in self.atoms:
            return self
        return Quotient(
            self.ring, *(self.ring.conjugate(p, radical) for p in (self.top, self.bottom))
        )

    def cleared(self) -> Quotient:
        """With no square root in the bottom, as far as conjugates can remove them."""
        ring, top, bottom = self.ring, self.top, self.bottom
        while (used := ring.used(bottom)) and used[0].is_radical:
            conjugate = ring.conjugate(bottom, used[0])
            if (norm := ring.product(bottom, conjugate)).is_zero():
                break
            top, bottom = ring.product(top, conjugate), norm
        return self if bottom is self.bottom else Quotient(ring, top, bottom)

    def inverse(self) -> Quotient:
        return Quotient(self.ring, self.bottom, self.top)

    def _beside(self, other: Value) -> tuple[Ring, list[fmpq_mpoly]]:
        other = other if isinstance(other, Quotient) else constant(other)
        ring = self.ring if self.ring is other.ring else common_ring([self, other])
        return ring, [ring.take(x.ring, p) for x in (self, other) for p in (x.top, x.bottom)]

    def __add__(self, other: Value) -> Quotient:
        ring, (a, b, c, d) = self._beside(other)
        if b == d:
            return Quotient(ring, a + c, b)
        common = b.gcd(d)
        top = ring.product(a, d / common) + ring.product(c, b / common)
        return Quotient(ring, top, ring.product(b, d / common))

    def __mul__(self, other: Value) -> Quotient:
        ring, (a, b, c, d) = self._beside(other)
        if b.is_one() and d.is_one():
            return Quotient(ring, ring.product(a, c))
        # Cancel first: once a root is squared, the factor that held it is out of sight.
        left, right = a.gcd(d), c.gcd(b)
        return Quotient(ring, ring.product(a / left, c / right), ring.product(b / right, d / left))

    def __neg__(self) -> Quotient:
        return Quotient(self.ring, -self.top, self.bottom)

    def __sub__(self, other: Value) -> Quotient:
        return self + -other

    def __truediv__(self, other: Value) -> Quotient:
        inverse = other.inverse() if isinstance(other, Quotient) else 1 / fmpq(other)
        return (self * inverse).cleared()

    def __pow__(self, exponent: int) -> Quotient:
        return prod([self if exponent > 0 else self.inverse()] * abs(exponent), start=ONE)

    def __eq__(self, other: object) -> bool:
        """The same formula. To compare values, subtract."""
        return isinstance(other, Quotient) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __bool__(self) -> bool:
        """False if the formula is zero whatever the parameters."""
        if all(not atom.equation for atom in self.atoms):
            return not self.top.is_zero()
        from exactpca.algebra.formulas.constants import is_zero

        return not is_zero(self)


Monomial: TypeAlias = tuple[tuple[Atom, int], ...]
Value: TypeAlias = "Quotient | int | fmpz | fmpq"


def common_ring(values: Iterable[Quotient]) -> Ring:
    return ring_of(frozenset().union(*(value.ring.members for value in values)))


def over_one_bottom(values: Sequence[Quotient]) -> tuple[Ring, list[fmpq_mpoly], fmpq_mpoly]:
    """The tops over the least common bottom, and that bottom."""
    ring = common_ring(values)
    pairs = [(ring.take(x.ring, x.top), ring.take(x.ring, x.bottom)) for x in values]
    common = reduce(lambda a, b: a * (b / a.gcd(b)), (bottom for _, bottom in pairs))
    tops = [ring.product(top, common / bottom) for top, bottom in pairs]
    return ring, tops, ring.reduced(common)


def constant(value: int | fmpz | fmpq) -> Quotient:
    ring = ring_of(frozenset())
    return Quotient(ring, ring.context.constant(value))


def monomial_value(monomial: Iterable[tuple[Atom, int]]) -> Quotient:
    return prod((atom.value**power for atom, power in monomial), start=ONE)


def radical(radicand: Quotient, inside: Quotient | None = None) -> Quotient:
    """The square root of a polynomial, as it stands."""
    return Atom(f"√({radicand.key})", (ZERO, -radicand), inside=inside).value


ZERO, ONE = constant(0), constant(1)

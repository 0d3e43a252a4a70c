"""Characteristic polynomials of matrices of formulas, and their factors.

A polynomial is the list of its coefficients, monic and with the highest power first.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import count

from flint import arb_poly, ctx, fmpq_mpoly, fmpq_poly

from exactpca.algebra.formulas import constants
from exactpca.algebra.formulas.quotient import ZERO, Atom, Quotient, Ring, over_one_bottom
from exactpca.algebra.precision import LOCK
from exactpca.errors import InputError

Polynomial = list[Quotient]
Square = Sequence[Sequence[Quotient]]

# Of the product of all conjugates: each different square root doubles it.
_MOST_DEGREE, _MOST_WITH_PARAMETERS = 128, 32


def characteristic(matrix: Square) -> tuple[Polynomial, list[list[Polynomial]]]:
    """det(λI − A) and the columns of adj(λI − A), by Faddeev–LeVerrier."""
    size, places = len(matrix), range(len(matrix))
    ring, flat, bottom = over_one_bottom([entry for row in matrix for entry in row])
    rows, zero = [flat[i * size : (i + 1) * size] for i in places], ring.one * 0
    current = [[ring.one if i == j else zero for j in places] for i in places]
    scale, polynomial, stages = ring.one, [Quotient(ring, ring.one)], []
    for step in range(1, size + 1):
        stages.append((current, scale))
        current = [
            [sum((ring.product(row[k], current[k][j]) for k in places), zero) for j in places]
            for row in rows
        ]
        coefficient = -sum((current[i][i] for i in places), zero) / step
        for i in places:
            current[i][i] += coefficient
        scale = ring.product(scale, bottom)
        polynomial.append(Quotient(ring, ring.reduced(coefficient), scale))
    columns = [[[Quotient(ring, m[i][j], s) for m, s in stages] for i in places] for j in places]
    return polynomial, columns


def value_at(polynomial: Polynomial, point: Quotient) -> Quotient:
    return reduce(lambda value, coefficient: value * point + coefficient, polynomial, ZERO)


def divided(top: Polynomial, bottom: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient, and the remainder without leading zeros."""
    rest, result = list(top), []
    while len(rest) >= len(bottom):
        result.append(lead := rest.pop(0))
        for i, coefficient in enumerate(bottom[1:]):
            rest[i] -= lead * coefficient
    while rest and not rest[0]:
        del rest[0]
    return result, rest


def _monic(polynomial: Polynomial) -> Polynomial:
    return [coefficient / polynomial[0] for coefficient in polynomial]


def _joined(polynomial: Polynomial, *others: Quotient) -> tuple[Ring, fmpq_mpoly, list[fmpq_mpoly]]:
    """A multiple of the polynomial in the ring's spare variable, and the other values' tops."""
    ring, tops, _ = over_one_bottom([*polynomial, *others])
    joined = reduce(lambda value, c: value * ring.context.gen(0) + c, tops[: len(polynomial)])
    return ring, joined, [ring.take(other.ring, other.top) for other in others]


def _parted(ring: Ring, joined: fmpq_mpoly) -> Polynomial:
    found: Polynomial = []
    while not joined.is_zero():
        found.insert(0, Quotient(ring, joined.subs({0: 0})))
        joined = (joined - found[0].top) / ring.context.gen(0)
    return _monic(found)


def _norm(ring: Ring, joined: fmpq_mpoly) -> fmpq_mpoly:
    """The product of the conjugates, which holds no square root."""
    while (used := ring.used(joined)) and used[0].is_radical:
        if 2 * joined.degrees()[0] > (
            _MOST_WITH_PARAMETERS if any(atom.varies for atom in used) else _MOST_DEGREE
        ):
            raise InputError(
                "The matrix holds too many different square roots for its size. "
                "Type some of them as decimals."
            )
        joined = ring.product(joined, ring.conjugate(joined, used[0]))
    return joined


def _shifted(ring: Ring, joined: fmpq_mpoly, by: fmpq_mpoly) -> fmpq_mpoly:
    unknown, *others = ring.context.gens()
    return ring.reduced(joined.compose(unknown + by, *others))


def _over_roots(polynomial: Polynomial, roots: Iterable[Atom]) -> Iterator[tuple[Polynomial, int]]:
    """Trager's method: after a shift, each factor of the norm holds one of the factors."""
    ordered = sorted(roots, key=lambda atom: atom.key)
    shift = sum((atom.value * (101 + 36 * i) for i, atom in enumerate(ordered)), ZERO)
    ring, joined, (by,) = _joined(polynomial, shift)
    parts = [p for p in _norm(ring, _shifted(ring, joined, by)).factor()[1] if p[0].degrees()[0]]
    if len(parts) == 1 and parts[0][1] == 1:
        yield polynomial, 1
        return
    for part, _ in parts:
        common, rest = polynomial, _parted(ring, _shifted(ring, part, -by))
        while rest:
            common, rest = _monic(rest), divided(common, _monic(rest))[1]
        times = 0
        while len(common) > 1 and not (division := divided(polynomial, common))[1]:
            polynomial, times = division[0], times + 1
        if times:
            yield common, times


def factored(polynomial: Polynomial, roots: frozenset[Atom]) -> Iterator[tuple[Polynomial, int]]:
    """Factors with their powers. Any of degree 3 or more is irreducible, even with those roots."""
    ring, joined, _ = _joined(polynomial)
    for part, power in joined.factor()[1]:
        if (degree := part.degrees()[0]) == 0:
            continue
        has_roots = any(atom.equation for atom in ring.used(part))
        # Square roots cannot split a polynomial of odd degree that holds none.
        if degree > 2 and (has_roots or (roots and degree % 2 == 0)):
            yield from ((f, n * int(power)) for f, n in _over_roots(_parted(ring, part), roots))
        else:
            yield _parted(ring, part), int(power)


def constant_roots(factor: Polynomial) -> list[Quotient]:
    """The roots, largest first, of an irreducible factor of a symmetric matrix's polynomial."""
    ring, joined, _ = _joined(factor)
    norm = fmpq_poly([c.rational() for c in reversed(_parted(ring, _norm(ring, joined)))])
    found = [root for part, _ in norm.numer().factor()[1] for root in constants.real_roots(part)]
    for step in count():
        # The others are roots of conjugates, so the factor's value there moves away from zero.
        with LOCK, ctx.workprec(128 << step):
            curve = arb_poly([constants.ball(coefficient) for coefficient in reversed(factor)])
            found = [root for root in found if curve(root.ball()).contains(0)]
        if len(found) < len(factor):
            break
    return [constants.root_value(root, factor[1:]) for root in reversed(found)]

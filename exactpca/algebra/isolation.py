"""Intervals that each hold one root of a polynomial with whole coefficients and no repeated root.

FLINT's own isolation is quick for roots that lie well apart. For close ones its time grows
exponentially, in one call that ignores Ctrl-C: three roots that share 250 digits never come back.
Those are parted here by Descartes' rule of signs, with Newton's method to close in on a cluster.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from flint import acb, acb_mat, acb_poly, arb, ctx, fmpq, fmpz, fmpz_poly

from exactpca.algebra.apart import apart
from exactpca.algebra.precision import LOCK

_SHIFT = fmpz_poly([1, 1])
_FLINT_UP_TO = 48  # beyond this degree it is no quicker
_MOST_QR_BITS = 4096


def _easy_roots(polynomial: fmpz_poly, bits: int) -> list[acb] | None:
    """None unless a trial with limited effort shows that the roots come apart easily."""
    degree = polynomial.degree()
    # A short cubic cannot have roots close enough to matter, and a class's work has thousands.
    if degree > 3 or polynomial.height_bits() > 160:
        try:
            with LOCK, ctx.workprec(most := 128 + 8 * degree):
                acb_poly(polynomial).roots(maxprec=most)
        except ValueError:
            return None
    with LOCK, ctx.workprec(bits):
        return [root for root, _ in polynomial.complex_roots()]


def _changes(values: list[fmpz]) -> int:
    return sum(a != b for a, b in pairwise(value > 0 for value in values if value))


class _Cell(NamedTuple):
    """The open interval from start·2^power to (start + 1)·2^power."""

    curve: fmpz_poly  # the polynomial, with that interval stretched over (0, 1)
    start: fmpz
    power: int

    def most_roots(self) -> int:
        """No fewer than its roots, and exact at 0 and 1. The counts of parts add up to no more."""
        return _changes(fmpz_poly(self.curve.coeffs()[::-1])(_SHIFT).coeffs())

    def _scaled(self, bits: int) -> fmpz_poly:
        degree = self.curve.degree()
        return fmpz_poly([c << bits * (degree - i) for i, c in enumerate(self.curve.coeffs())])

    def at(self, place: fmpz | int, bits: int) -> fmpz:
        """The value at place/2^bits of the way along, times a power of two fixed by `bits`."""
        return self._scaled(bits)(place)

    def part(self, place: fmpz | int, bits: int) -> "_Cell":
        """One of 2^bits equal parts."""
        curve = self._scaled(bits)(fmpz_poly([place, 1])) if place else self._scaled(bits)
        return _Cell(curve, (self.start << bits) + place, self.power - bits)

    def leap(self, count: int, bits: int) -> "_Cell | None":
        """The part that Newton's method for so many equal roots points to, if it has them all."""
        slope = self.curve.derivative()
        for end in (0, 1):
            if rise := slope(end):
                place = ((end * rise - count * self.curve(end)) << bits) // rise
                part = self.part(min(max(place, 0), (1 << bits) - 1), bits)
                if part.most_roots() == count:
                    return part
        return None


def _isolating(polynomial: fmpz_poly) -> Iterator[_Cell]:
    """In ascending order."""
    *rest, lead = coefficients = polynomial.coeffs()
    # Fujiwara's bound on the roots.
    sizes = ((c.bit_length() - lead.bit_length()) // k for k, c in enumerate(rest[::-1], 1))
    power = max(0, *sizes) + 3
    stretched = fmpz_poly([c << power * i for i, c in enumerate(coefficients)])
    halves = (_Cell(stretched(fmpz_poly([start, 1])), fmpz(start), power) for start in (0, -1))
    waiting = [(cell, cell.most_roots(), 0) for cell in halves]
    while waiting:
        cell, count, stride = waiting.pop()
        if count == 1:
            yield cell
        elif count and stride > 1 and (part := cell.leap(count, stride)):
            waiting.append((part, count, 2 * stride))
        elif count:
            for part in (cell.part(1, 1), cell.part(0, 1)):
                inside = part.most_roots()
                # A leap is worth trying only where halving has failed to part the roots.
                waiting.append((part, inside, max(stride // 2, 2) if inside == count else 0))


def _narrowed(cell: _Cell, bits: int) -> arb:
    """By secants, until far from the cell's ends and so from other roots: Arb rounds radii up."""
    place, depth, stride = fmpz(0), 0, 2  # the root lies in that one of 2^depth parts
    low, high = cell.at(0, 0), cell.at(1, 0)
    while True:
        start, power = (cell.start << depth) + place, cell.power - depth
        if min(place, (1 << depth) - 1 - place) >> 16 and start.bit_length() > bits + 2:
            return arb((2 * start + 1, power - 1), (1, power - 1))
        stride = min(stride, max(bits + 3 - start.bit_length(), depth // 2, 16))
        guess = (place << stride) + (low << stride) // (low - high)
        left, right = (cell.at(guess + step, depth + stride) for step in (0, 1))
        if (left > 0) != (right > 0):
            place, depth, low, high, stride = guess, depth + stride, left, right, 2 * stride
            continue
        left, middle, right = (cell.at(2 * place + step, depth + 1) for step in (0, 1, 2))
        is_above = (left > 0) == (middle > 0)
        low, high = (middle, right) if is_above else (left, middle)
        place, depth, stride = 2 * place + is_above, depth + 1, max(stride // 2, 2)


def _real_intervals(factor: fmpz_poly, bits: int) -> list[arb]:
    if factor.degree() == 1:  # no other root is rational, so none is the end of a cell
        with LOCK, ctx.workprec(bits + 2):
            return [arb(fmpq(-factor[0], factor[1]))]
    if factor.degree() <= _FLINT_UP_TO and (roots := _easy_roots(factor, bits)):
        return [root.real for root in roots if root.imag.is_zero()]
    return [_narrowed(cell, bits) for cell in _isolating(factor)]


def real_intervals(factor: fmpz_poly, bits: int) -> list[arb]:
    """The real roots of an irreducible polynomial, ascending, each right to that many bits."""
    degree = factor.degree()
    seconds = 1e-6 * degree**3 + 1e-8 * degree**2 * (degree * bits + factor.height_bits())
    return apart(seconds, _real_intervals, factor, bits)


def _by_companion(factor: fmpz_poly) -> list[acb]:
    """Estimates alone, from a method whose time is bounded."""
    lead, *rest = factor.coeffs()[::-1]
    shifts = [[int(i == j) for j in range(len(rest))] for i in range(len(rest) - 1)]
    with LOCK, ctx.workprec(min(ctx.prec, _MOST_QR_BITS)):
        matrix = acb_mat([[fmpq(-c, lead) for c in rest], *shifts])
        roots: list[acb] = [root.mid() for root in matrix.eig(algorithm="approx")]
    return roots


def estimated_roots(polynomial: fmpz_poly, bits: int) -> list[tuple[acb, int]]:
    """Every root with its multiplicity, for a caller that holds the precision.

    The real ones are right to that many bits, and their imaginary part is exactly zero.
    """
    found = []
    for part, count in polynomial.factor_squarefree()[1]:
        if (roots := _easy_roots(part, bits)) is None:
            roots = []
            for factor, _ in part.factor()[1]:
                real = [acb(interval) for interval in real_intervals(factor, bits)]
                others = _by_companion(factor) if len(real) < factor.degree() else []
                others.sort(key=lambda root: abs(root.arg().sin()).mid())
                roots += real + others[len(real) :]
        found += [(root, count) for root in roots]
    return found

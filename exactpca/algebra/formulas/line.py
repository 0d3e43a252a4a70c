"""The real line, cut wherever some formulas in one parameter can change sign."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from flint import ctx, fmpq, fmpq_poly, fmpz_poly

from exactpca.algebra.formulas import constants
from exactpca.algebra.formulas.quotient import ZERO, Atom, Quotient, constant
from exactpca.algebra.formulas.radicals import NotReal, substituted
from exactpca.algebra.precision import LOCK
from exactpca.algebra.roots import Root, descending
from exactpca.algebra.rounding import dyadic


def _critical(value: Quotient) -> Iterator[fmpz_poly]:
    """Irreducible polynomials among whose roots are all the places where the sign changes."""
    for factor, _ in value.factors[1]:
        if not factor.parameters:
            continue
        if not (outer := factor.atoms[0]).equation:
            coefficients = [c.rational() for c in factor.coefficients(outer)]
            yield fmpq_poly(coefficients).numer()
            continue
        yield from _critical(outer.radicand)
        # |x| − x has the norm 0, and changes only where x does.
        yield from _critical(factor * factor.conjugate(outer) or factor.coefficients(outer)[0])


def _between(low: Root | None, high: Root | None) -> fmpq:
    for bits in (64 << step for step in count()):
        with LOCK, ctx.workprec(bits):
            left = low.ball() if low else (high.ball() - 2 if high else constants.ball(ZERO))
            right = high.ball() if high else left + 2
            if left + (right - left) / 4 < right - (right - left) / 4:
                break
    with LOCK, ctx.workprec(bits):
        return dyadic((left + right) / 2)


@dataclass(frozen=True)
class Line:
    """Open stretches at the even places, and the points between them at the odd ones."""

    parameter: Atom
    samples: Sequence[Quotient]

    def sign(self, value: Quotient, place: int) -> int | None:
        """None where the formula is not real."""
        try:
            return constants.sign(substituted(value, {self.parameter: self.samples[place]}))
        except NotReal:
            return None


def cut(parameter: Atom, values: Sequence[Quotient]) -> Line:
    factors = {str(factor): factor for value in values for factor in _critical(value)}
    roots = descending([r for factor in factors.values() for r in constants.real_roots(factor)])
    samples = []
    for low, high in pairwise([None, *reversed(roots), None]):
        samples.append(constant(_between(low, high)))
        if high:
            samples.append(constants.root_value(high))
    return Line(parameter, samples)

"""Find the roots of each factor: by trial, by the quadratic formula or by changes of sign."""

from collections.abc import Iterator
from itertools import pairwise

from flint import ctx, fmpq

from exactpca.algebra.number import Number, Vector
from exactpca.algebra.polynomial import value_at
from exactpca.algebra.precision import LOCK
from exactpca.algebra.surd import Surd, rational_form, surd
from exactpca.derivation.determinant import factor_name, irreducibility
from exactpca.derivation.writer import Writer, equate, is_rounded
from exactpca.document import build
from exactpca.document.blocks import Block, Inline, say, show
from exactpca.document.expression import (
    Add,
    Call,
    Div,
    Expr,
    Listing,
    Mul,
    Num,
    PlusMinus,
    Sqrt,
    Sym,
)
from exactpca.solvers.analysis import Factor

DELTA, THETA, PI = Sym("Δ"), Sym("θ"), Sym("π")


def _is_rational(coefficients: Vector) -> bool:
    return all(coefficient.rational() is not None for coefficient in coefficients)


def rational_root(writer: Writer) -> Iterator[Block]:
    """How a person finds the first factor of a cubic or quartic."""
    analysis = writer.analysis
    roots = [f.spaces[0].value for f in analysis.factors if f.degree == 1 and f.spaces]
    roots = [root for root in roots if root.rational()]
    if not roots or not analysis.charpoly or not writer.is_short(analysis.charpoly):
        return
    if not _is_rational(analysis.charpoly):
        return
    root = writer.number(roots[-1])
    if is_rounded(root):
        return
    terms = [
        _substituted(writer.number(c), root, power)
        for power, c in zip(range(analysis.size, -1, -1), analysis.charpoly, strict=True)
        if c
    ]
    yield say(
        "The factors come from trying the candidates for a rational root, and dividing out each "
        "one that works. For example:"
    )
    yield show(equate(Call(writer.names.polynomial, (root,)), Add(tuple(terms)), build.ZERO))


def _substituted(coefficient: Expr, point: Expr, power: int) -> Expr:
    if power == 0:
        return coefficient
    raised, size = build.power(point, power), build.negated(coefficient)
    if isinstance(size, Num | Div):
        return build.negated(raised if size == build.ONE else Mul((size, raised)))
    return raised if coefficient == build.ONE else Mul((coefficient, raised))


def _plus_minus(writer: Writer, high: Number, low: Number) -> Expr | None:
    """`(10593 ± 33√102881)/20`."""
    centre, offset = (high + low) / 2, (high - low) / 2
    if not (isinstance(centre, Surd) and isinstance(offset, Surd)):
        middle, reach = writer.exact(centre), writer.exact((offset * offset).sqrt())
        if middle is None or reach is None or isinstance(reach, Div) or writer.letters:
            return None  # a fraction would only repeat the formula
        return PlusMinus(middle, reach)
    if writer.exact(high, 48) is None or offset.rational() is not None:
        return None
    bottom = centre.content().q.lcm(offset.content().q)
    top = PlusMinus((centre * bottom).form(), (offset * bottom).form())
    return build.over(top, Num(str(bottom)))


def quadratic_formula(
    writer: Writer, coefficients: tuple[Number, Number], roots: tuple[Number, Number]
) -> Iterator[Block]:
    b, c = coefficients
    discriminant = b * b - c * 4
    linear, constant = writer.entries([b, c])
    working = build.minus(build.power(linear, 2), Mul((Num("4"), constant)))
    root = Sqrt(writer.exact(discriminant, 48) or writer.number(discriminant))
    formula = Div(PlusMinus(build.negated(linear), root), build.TWO)
    yield show(
        equate(DELTA, working, root.of, _square_pulled_out(writer, discriminant)),
        equate(writer.names.variable, formula, _plus_minus(writer, *roots)),
    )


def _square_pulled_out(writer: Writer, value: Number) -> Expr | None:
    """`(33/10)²·102881`."""
    if not isinstance(value, Surd) or not value:
        return None
    if not isinstance(root := value.sqrt(), Surd) or writer.exact(root) is None:
        return None
    (radicand, factor), *others = root.terms.items()
    if others or factor == 1:
        return None
    return build.times(build.power(rational_form(factor), 2), Num(str(radicand)))


def quadratic(writer: Writer, factor: Factor) -> Iterator[Block]:
    _, b, c = factor.coefficients
    if writer.analysis.size == 2:
        yield say("This does not factor further, so use the quadratic formula.")
    else:
        equation = equate(writer.polynomial(factor.coefficients), build.ZERO)
        yield say("The quadratic formula solves ", equation, ".")
    high, low = (space.value for space in factor.spaces)
    yield from quadratic_formula(writer, (b, c), (high, low))


def _brackets(factor: Factor) -> list[tuple[fmpq, fmpq]]:
    """Round numbers either side of each root, on the coarsest grid that parts them, if any."""
    balls = [space.value.approximation(96) for space in reversed(factor.spaces)]
    for places in range(7):
        step = fmpq(1, 10**places)
        with LOCK, ctx.workprec(53):
            floors = [(ball / step).floor().unique_fmpz() for ball in balls]
        if None not in floors and all(a < b for a, b in pairwise(floors)):
            return [(floor * step, (floor + 1) * step) for floor in floors]
    return []


def _trigonometric(writer: Writer, factor: Factor) -> Iterator[Block]:
    _, b, c, _ = factor.coefficients
    centre, square = -b / 3, (b * b - c * 3) / 9
    cosine = -value_at(factor.coefficients, centre) / (square * square.sqrt() * 2)
    if writer.exact(cosine, 48) is None:
        return  # the formula is for exactness: from a rounded cosine it gives nothing new
    angle = Div(build.minus(THETA, Mul((build.TWO, PI, Sym("j")))), Num("3"))
    wave = Mul((build.TWO, Sqrt(writer.number(square)), Call(Sym("cos"), (angle,))))
    yield say("A cubic with three real roots has them in trigonometric form, for j = 0, 1 and 2:")
    yield show(
        equate(Call(Sym("cos"), (THETA,)), *writer.sides(cosine)),
        equate(writer.names.variable, build.plus([writer.number(centre), wave])),
    )


def irreducible(writer: Writer, factor: Factor) -> Iterator[Block]:
    name = factor_name(writer, factor)
    constant = factor.coefficients[-1].rational()
    rational = _is_rational(factor.coefficients)
    whole = rational and all((c.rational() or fmpq(0)).q == 1 for c in factor.coefficients)
    reason: list[Inline] = []
    if factor.degree == 3 and whole and constant is not None and writer.is_short([surd(constant)]):
        reason = ["No divisor of ", rational_form(abs(constant)), " is a root, so ", name]
        reason.append(" does not factor over the rationals. ")
    elif factor.degree <= 4:
        reason = ["The polynomial ", name, f" {irreducibility(writer)}. "]
    if not factor.spaces:
        yield say("The polynomial ", name, " does not factor further, so its roots stay unsolved.")
        return
    brackets = _brackets(factor) if factor.degree <= writer.limit(4, 8) else []
    if not brackets:
        yield say(
            *reason,
            "Each root of ",
            name,
            " is enclosed between two numbers at which its sign differs, and the interval is "
            "narrowed until every digit shown is certain.",
        )
        return

    def value(point: fmpq) -> Expr:
        result = value_at(factor.coefficients, surd(point))
        shown = writer.exact(result, 8) or writer.decimal(result)
        return equate(Call(name, (rational_form(point, True),)), shown)

    yield say(
        *reason,
        "The sign of ",
        name,
        " changes across each of these intervals, so each holds one root. Narrowing them gives "
        "the digits.",
    )
    yield show(*(Listing((value(low), value(high))) for low, high in brackets))
    if factor.degree == 3 and rational:
        yield from _trigonometric(writer, factor)

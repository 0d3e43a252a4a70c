"""A typed polynomial in one unknown, expanded, factored or as a determinant."""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq

from exactpca.algebra.surd import surd
from exactpca.document.expression import (
    Add,
    Call,
    Det,
    Div,
    Expr,
    Matrix,
    Mul,
    Neg,
    Pow,
    Sym,
    nodes,
)
from exactpca.errors import InputError
from exactpca.reading.names import parameter_name
from exactpca.reading.values import UnknownName, value_of

MOST_DEGREE = 200
MOST_ROWS = 6  # of a determinant, whose expansion has that many factorial terms


@dataclass(frozen=True)
class Polynomial(Expr):
    expr: Expr
    unknown: Sym | None
    degree: int  # as written: terms may still cancel


def holds(expr: Expr, unknown: Sym | None) -> bool:
    return any(node == unknown for node in nodes(expr))


def whole_exponent(exponent: Expr) -> int:
    value = value_of(exponent).rational()
    if value is None or value.q != 1 or not 0 <= value <= MOST_DEGREE:
        raise InputError(f"a power of λ must be a whole number up to {MOST_DEGREE}")
    return int(value.p)


def _degree(expr: Expr, unknown: Sym | None) -> int:
    if not holds(expr, unknown):
        return 0
    match expr:
        case Sym():
            return 1
        case Neg(of):
            return _degree(of, unknown)
        case Add(terms):
            return max(_degree(term, unknown) for term in terms)
        case Mul(factors):
            return sum(_degree(factor, unknown) for factor in factors)
        case Div(top, bottom) if not holds(bottom, unknown):
            return _degree(top, unknown)
        case Pow(base, exponent):
            return _degree(base, unknown) * whole_exponent(exponent)
    raise InputError("it is no polynomial")


def _is_known(letter: Sym, parameters: Sequence[str]) -> bool:
    try:
        value_of(letter, dict.fromkeys(parameters, surd(1)))
    except UnknownName:
        return False
    return True


def _determinant(rows: Sequence[Sequence[Expr]]) -> Expr:
    if len(rows) == 1:
        return rows[0][0]
    minors = ([[*row[:j], *row[j + 1 :]] for row in rows[1:]] for j in range(len(rows)))
    terms = (Mul((a, _determinant(minor))) for a, minor in zip(rows[0], minors, strict=True))
    return Add(tuple(Neg(term) if j % 2 else term for j, term in enumerate(terms)))


def _square(expr: Expr) -> Sequence[Sequence[Expr]]:
    """The rows of a matrix that is written out, or of one less λI."""
    match expr:
        case Matrix(rows) | Det(rows):
            if len(rows) != len(rows[0]) or len(rows) > MOST_ROWS:
                raise InputError(f"a determinant must be square, with up to {MOST_ROWS} rows")
            return rows
        case Add((Matrix() as matrix, Neg(Mul((Sym() as shift, Sym("I")))))):
            return [
                [Add((entry, Neg(shift))) if i == j else entry for j, entry in enumerate(row)]
                for i, row in enumerate(_square(matrix))
            ]
    raise InputError("write the matrix in the determinant out, entry by entry")


def _expanded(expr: Expr) -> Expr:
    """With each determinant as its sum of products."""
    match expr:
        case Det():
            return _determinant(_square(expr))
        case Call(Sym("det"), (matrix,)):
            return _determinant(_square(matrix))
        case Neg(of):
            return Neg(_expanded(of))
        case Add(parts) | Mul(parts):
            return type(expr)(tuple(map(_expanded, parts)))
    return expr


def _as_polynomial(expr: Expr, parameters: Sequence[str]) -> Polynomial:
    """The unknown is the one letter that is no parameter, whichever the writer chose."""
    expr = _expanded(expr)
    letters = dict.fromkeys(node for node in nodes(expr) if isinstance(node, Sym))
    unknowns = [letter for letter in letters if not _is_known(letter, parameters)]
    if len(unknowns) > 1:
        names = " and ".join(parameter_name(letter) for letter in unknowns[:2])
        raise InputError(f"it has both {names}. Write it in λ alone.")
    unknown = unknowns[0] if unknowns else None
    if (degree := _degree(expr, unknown)) > MOST_DEGREE:
        raise InputError(f"its degree is beyond the limit of {MOST_DEGREE}")
    values = {parameter_name(letter): surd(fmpq(2, 7)) for letter in unknowns}
    value_of(expr, dict.fromkeys(parameters) | values)
    return Polynomial(expr, unknown, degree)


def _difference(left: Polynomial, right: Polynomial) -> Polynomial:
    """`λ² = 3λ − 2` with everything on one side."""
    if left.unknown and right.unknown and left.unknown != right.unknown:
        raise InputError("its sides use different letters. Write it in λ alone")
    expr = Add((left.expr, Neg(right.expr)))
    return Polynomial(expr, left.unknown or right.unknown, max(left.degree, right.degree))


def _is_general(side: Expr) -> bool:
    """`det(S − λI)` names the polynomial, and claims nothing."""
    if not (isinstance(side, Call) and side.function.name == "det"):
        return False
    inside = [node for each in side.arguments for node in nodes(each)]
    return all(isinstance(node, Sym | Add | Mul | Neg) for node in inside)


def claimed_polynomials(sides: Sequence[Expr], parameters: Sequence[str]) -> list[Polynomial]:
    """What the sides of one equation say that the polynomial is. Every side has its say."""
    read = [_as_polynomial(side, parameters) for side in sides if not _is_general(side)]
    top = max((side.degree for side in read), default=0)
    if not top:
        raise InputError("it is no polynomial. Write it as in: λ^2 - 3λ + 2")
    whole = [side for side in read if side.degree == top]
    lower = [side for side in read if side.degree < top]
    if not lower:
        return whole
    # `= 0` says no more. Any other side must make the same equation, once it is taken across.
    return [
        *(_difference(side, lower[0]) for side in whole),
        *(_difference(whole[0], side) for side in lower[1:]),
    ]

"""Quotients and conditions as SymPy objects, and SymPy's expressions as quotients."""

from math import prod
from typing import Any

import sympy
from flint import fmpq, fmpz_poly

from exactpca.algebra.formulas import constants
from exactpca.algebra.formulas.form import form
from exactpca.algebra.formulas.quotient import ONE, ZERO, Atom, Quotient, constant
from exactpca.algebra.formulas.radicals import NotReal, absolute, root_of
from exactpca.algebra.formulas.region import Region
from exactpca.algebra.sympy_root import sympy_sqrt
from exactpca.algebra.sympy_text import RELATIONS, lettered, spelled, statements
from exactpca.document import expression as e
from exactpca.errors import InputError


def symbol(name: str) -> Any:
    """The real symbol for a parameter. SymPy prints `rho` as ρ."""
    return sympy.Symbol(spelled(name), real=True)


def to_sympy(expr: e.Expr) -> Any:
    """A closed form, or a condition."""
    match expr:
        case e.Num(text):
            return sympy.Integer(int(fmpq(text).p))
        case e.Sym(name, sub):
            return symbol(f"{name}_{sub}" if sub else name)
        case e.Neg(of):
            return -to_sympy(of)
        case e.Add(terms):
            return sympy.Add(*map(to_sympy, terms))
        case e.Mul(factors):
            return sympy.Mul(*map(to_sympy, factors))
        case e.Div(top, bottom):
            return to_sympy(top) / to_sympy(bottom)
        case e.Pow(base, exponent):
            return to_sympy(base) ** to_sympy(exponent)
        case e.Sqrt(of):
            # SymPy would try to factor a large radicand, which can take very long.
            return sympy.sqrt(to_sympy(of), not isinstance(of, e.Num) or len(of.text) < 77)
        case e.Abs(of):
            return sympy.Abs(to_sympy(of))
    return sympy.And(
        *(sympy.Rel(to_sympy(a), to_sympy(b), RELATIONS[r]) for a, r, b in statements(expr))
    )


def quotient_to_sympy(value: Quotient) -> Any:
    if not any(atom.root for atom in value.every_atom):
        return to_sympy(form(value))

    def image(atom: Atom) -> Any:
        if atom.root:
            return atom.root.sympy_root
        if atom.equation and any(each.root for each in atom.below):
            return sympy_sqrt(quotient_to_sympy(atom.radicand))
        return quotient_to_sympy(atom.value)

    images = {atom: image(atom) for atom in value.atoms}
    top, bottom = (
        sympy.Add(
            *(
                sympy.Mul(sympy.Rational(int(c.p), int(c.q)), *(images[a] ** n for a, n in m))
                for m, c in part.terms
            )
        )
        for part in (value.numerator, value.denominator)
    )
    return top / bottom


def _as_typed(number: Any) -> Any:
    """The 0.1 in `0.1*a` is 1/10, as it is in a cell of its own."""
    if not number.is_Float:
        return number
    if not 1e-300 < abs(number) < 1e300 and not number.is_zero:
        raise InputError("it holds a float that is too large or too small")
    is_double = (number - float(number)).is_zero
    return sympy.Rational(repr(float(number)) if is_double else str(number))


def quotient_from_sympy(expression: Any) -> Quotient:
    """Errors are phrases, to which the caller adds the place."""
    expression = _as_typed(expression)
    if expression.is_Rational:
        return constant(fmpq(expression.p, expression.q))
    if expression.is_Symbol:
        return Atom(lettered(expression.name)).value
    if isinstance(expression, sympy.CRootOf) and expression.is_real:
        factor = fmpz_poly([int(c) for c in reversed(expression.poly.all_coeffs())])
        return constants.root_value(constants.real_roots(factor)[expression.index])
    if expression.is_Add:
        return sum(map(quotient_from_sympy, expression.args), ZERO)
    if expression.is_Mul:
        return prod(map(quotient_from_sympy, expression.args), start=ONE)
    if isinstance(expression, sympy.Abs):
        return absolute(quotient_from_sympy(expression.args[0]), Region().signs)
    power = _as_typed(expression.exp) if expression.is_Pow else None
    if power is None or not power.is_Rational or power.q & (power.q - 1) or abs(power.p) > 999:
        raise InputError("it is not made of numbers and parameters with + − × / ^ and √")
    base = quotient_from_sympy(expression.base)
    try:
        for _ in range(power.q.bit_length() - 1):
            base = root_of(base, Region().signs)
    except NotReal:
        raise InputError("it takes the square root of a negative number") from None
    if power < 0 and not base:
        raise InputError("it divides by zero")
    return base ** int(power.p)

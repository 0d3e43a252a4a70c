"""Python values as the text of a cell, so that every source is read by the same rules."""

import numbers
from typing import Any

from flint import fmpz

from exactpca.algebra.number import Number
from exactpca.document.words import unreadable
from exactpca.errors import InputError
from exactpca.reading.text import quoted


class Value(str):
    """A cell that arrived as a number, so no doubt about decimal marks or dates attaches to it."""


class Formula(str):
    """A cell that arrived as a SymPy expression. Its text is only for messages."""

    value: Number
    parameters: tuple[str, ...]


def spell(cell: Any) -> str:
    """The cell with no digit lost. A float of any width has its own shortest spelling."""
    if isinstance(cell, str):
        return cell if isinstance(cell, Formula) else cell.strip()
    if cell is None:
        return ""
    text = _spell_value(cell)
    return text if isinstance(text, Formula) else Value(text)


def _spell_value(cell: Any) -> str:
    if isinstance(cell, float):
        return float.__repr__(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(int(cell))
    if type(cell) is int and cell.bit_length() < 1000:
        return str(cell)
    if type(cell).__module__.startswith("sympy.") and hasattr(cell, "free_symbols"):
        return _spell_sympy(cell)
    if type(cell).__module__ == "numpy":
        return str(int(cell)) if type(cell).__name__ == "bool" else str(cell).removesuffix(".0")
    if isinstance(cell, numbers.Rational):
        return _ratio(int(cell.numerator), int(cell.denominator))
    if hasattr(cell, "_mpf_"):
        return _spell_binary(cell._mpf_)
    return str(cell).removesuffix(" 00:00:00")  # a date needs no time


def _spell_binary(value: tuple[int, int, int, int]) -> str:
    """The shortest decimal that gives back all of mpmath's bits, whatever its present precision."""
    from mpmath import libmp

    _, _, exponent, bits = value
    if bits <= 53 and abs(exponent) < 960:
        return spell(libmp.to_float(value))
    if 0 <= exponent < 64:
        return str(fmpz(int(libmp.to_int(value))))
    bits = max(bits, 53)
    most = libmp.repr_dps(bits)
    texts = (libmp.to_str(value, digits) for digits in range(most - 5, most))
    same = (text for text in texts if libmp.from_str(text, bits, "n") == value)
    shortest: str = next(same, libmp.to_str(value, most))
    return shortest


def _ratio(top: int, bottom: int) -> str:
    # Python refuses to print an integer of more than 4,300 digits; FLINT does not.
    return str(fmpz(top)) if bottom == 1 else f"{fmpz(top)}/{fmpz(bottom)}"


def _spell_sympy(cell: Any) -> str:
    if cell.is_Rational:
        return _ratio(int(cell.p), int(cell.q))
    if cell.is_Float:
        return _spell_binary(cell._mpf_)
    if cell.is_number and not cell.is_real:
        return str(cell)
    from exactpca.algebra.formulas.symbolic import from_sympy

    formula = Formula(cell)
    try:
        formula.value = from_sympy(cell)
    except InputError as error:
        raise InputError(unreadable(f"The cell {quoted(formula)}", error)) from None
    formula.parameters = tuple(sorted(symbol.name for symbol in cell.free_symbols))
    return formula

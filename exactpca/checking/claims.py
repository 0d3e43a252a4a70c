"""What one statement claims: a value, in each of its forms, for each entry that it gives."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from exactpca.algebra.number import Number
from exactpca.checking import quantities as q
from exactpca.checking.arrays import Unreadable, flat, read_array, read_sides
from exactpca.checking.layouts import Claims, Place, as_list, layouts, placed
from exactpca.checking.polynomials import Polynomial, claimed_polynomials
from exactpca.checking.statements import Passage, Statement
from exactpca.document.expression import Chain, Expr, Neg, Num
from exactpca.errors import InputError
from exactpca.reading.problem import Problem
from exactpca.reading.text import quoted
from exactpca.reading.values import UnknownName, value_of


class Written(NamedTuple):
    expr: Expr
    about: bool = False  # it follows a ≈
    passage: Passage | None = None  # of its statement
    before: Expr | None = None  # the side of which it is said to be the value


# A line's claims under each way to lay them out.
Line = dict[int, list[tuple[Place, Written]]]


def settings(problem: Problem) -> Mapping[str, Number]:
    """The parameters that were given values, which the work may still name."""
    return getattr(problem.table, "settings", {})


def _letters(problem: Problem) -> tuple[str, ...]:
    return (*problem.parameters, *settings(problem))


def target_of(name: str, problem: Problem) -> q.Target:
    features = problem.table.features
    parts = [q.target(part, features) for part in re.split(r",(?![^(\[{]*[)\]}])", name)]
    if (first := parts[0]) is None:
        raise InputError(f"no quantity named {quoted(name)} is known.{q.suggestion(name)}")
    if len(parts) > 1:  # `λ1, λ2 = 3, 1`
        if parts != [q.Target(first.quantity, 0, j) for j in range(len(parts))]:
            raise InputError(f"put each of {quoted(name)} on a line of its own.")
        first = q.Target(first.quantity)
    if q.is_scatter(name) and problem.has_data and problem.convention.divisor != "1":
        first = first._replace(quantity="scatter")
    q.shape(first.quantity, problem)
    return first


def _polynomial_claims(statement: Statement, problem: Problem) -> Claims:
    """A list of coefficients, or each side of the equation as one claim."""
    sides, most = [flat(side.rows) for side in read_sides(statement.value)], problem.size + 1
    if any(len(side) > 1 for side in sides):
        return placed([as_list(read_array(statement.value, most), most)])
    found = claimed_polynomials([side for (side,) in sides], _letters(problem))
    return [((0, 0), polynomial) for polynomial in found]


def _forms(entry: Expr, about: bool, passage: Passage) -> Iterator[Written]:
    before, links = (entry.first, entry.links) if isinstance(entry, Chain) else (entry, ())
    yield Written(before, about, passage)
    for sign, side in links:
        if sign not in "=≈":
            raise InputError(f"{sign} gives no value. Use = or ≈.")
        about = about or sign == "≈"
        yield Written(side, about, passage, before)
        before = side


def _require_number(expr: Expr, statement: Statement, problem: Problem) -> None:
    if isinstance(expr.of if isinstance(expr, Neg) else expr, Num | Polynomial):
        return
    try:
        value_of(expr, _letters(problem))
    except UnknownName as error:
        advice = "Write numbers only, and start a comment with #."
        where = max(statement.value.text.find(error.name.partition("_")[0]), 0)
        raise Unreadable(f"{error}. {advice}", statement.value.offset + where) from None


def _read(statement: Statement, target: q.Target, problem: Problem) -> dict[int, Claims]:
    if target.quantity == "charpoly":
        return {0: _polynomial_claims(statement, problem)}
    value = statement.value
    if target == q.Target("eigenvalues"):  # elsewhere `4 +- 2` may be a sum with a negative term
        value = value._replace(text=re.sub(r"\+/?-", lambda s: "±".ljust(len(s[0])), value.text))
    is_single = None not in (target.row, target.column) or target.quantity in q.SINGLE
    height, width = q.shape(target.quantity, problem)
    most = (height if target.row is None else 1) * (width if target.column is None else 1)
    return layouts(target, read_array(value, most, spaces=not is_single), problem)


def claims(
    statement: Statement, target: q.Target, problem: Problem, passage: Passage
) -> tuple[q.Target, Line]:
    """The target too, as the number of values can settle what the name means."""
    may_be_total = (problem.k or 1) > 1 and q.may_mean_a_total(statement.name.text)
    if may_be_total and len(flat(read_array(statement.value, 1).rows)) == 1:
        target = q.Target("cumulative_variance_ratio")
    line = {
        way: [(at, form) for at, entry in found for form in _forms(entry, statement.about, passage)]
        for way, found in _read(statement, target, problem).items()
    }
    for _, written in next(iter(line.values())):
        _require_number(written.expr, statement, problem)
    return target, line

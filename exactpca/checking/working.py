"""The right value of one entry and its line of working, written as the solution writes them."""

from collections.abc import Callable
from typing import NamedTuple

from exactpca.algebra.number import Number, total
from exactpca.checking.quantities import SHARES
from exactpca.derivation.covariance import entry_line, product_terms
from exactpca.derivation.means import mean_line
from exactpca.derivation.scores import score_working
from exactpca.derivation.standardise import std_line
from exactpca.derivation.writer import Writer, equate
from exactpca.document import build
from exactpca.document.expression import Add, Chain, Div, Expr

_MOST_TERMS = 12


class Spot(NamedTuple):
    quantity: str
    row: int
    column: int
    rank: int  # of the eigenvalue that the entry goes with
    is_flipped: bool  # the writer's component points the other way
    is_percent: bool


class Worked(NamedTuple):
    sides: list[Expr]  # exact, then decimal; empty where there is no single right value
    line: Expr | None = None


def _by(writer: Writer, value: Number, working: Expr | None) -> Worked:
    sides = writer.sides(value)
    return Worked(sides, working and equate(working, *sides))


def _is_zero(left: Expr) -> Expr:
    return Chain(left, (("=", build.ZERO),))


def _mean(writer: Writer, spot: Spot) -> Worked:
    value = (writer.analysis.mean or ())[spot.column]
    return Worked(writer.sides(value), mean_line(writer, spot.column))


def _std(writer: Writer, spot: Spot) -> Worked:
    return Worked(writer.sides(writer.analysis.std[spot.column]), std_line(writer, spot.column))


def _deviation(writer: Writer, spot: Spot) -> Worked:
    analysis, j = writer.analysis, spot.column
    cell, origin = analysis.table.rows([spot.row])[0][j], analysis.origin[j]
    value, working = cell - origin, build.minus(*writer.entries([cell, origin]))
    if spot.quantity == "centered":
        return _by(writer, value, working)
    return _by(writer, value / analysis.std[j], Div(working, writer.number(analysis.std[j])))


def _covariance(writer: Writer, spot: Spot) -> Worked:
    analysis, i, j = writer.analysis, spot.row, spot.column
    if spot.quantity == "covariance" and analysis.convention.standardize:
        value = analysis.covariance_part([i, j])[0][1]
        return Worked(writer.sides(value), entry_line(writer, i, j, formula=False))
    divisor = analysis.divisor if spot.quantity == "covariance" else analysis.inner_divisor
    divisor = 1 if spot.quantity == "scatter" else divisor
    summed, working = analysis.scatter_part([i, j])[0][1], None
    if analysis.problem.has_data:
        is_short = analysis.table.samples <= _MOST_TERMS
        terms = product_terms(writer, i, j)[1] if is_short else writer.number(summed)
        working = build.over(terms, build.whole(divisor))
    return _by(writer, summed / divisor, working)


def _equation(writer: Writer) -> Expr | None:
    analysis = writer.analysis
    coefficients = analysis.charpoly if analysis.size <= 4 else None
    return _is_zero(writer.polynomial(coefficients)) if coefficients else None


def _coefficient(writer: Writer, spot: Spot) -> Worked:
    coefficients = writer.analysis.charpoly
    return Worked(
        writer.sides(coefficients[spot.column]) if coefficients else [], _equation(writer)
    )


def _eigenvalue(writer: Writer, spot: Spot) -> Worked:
    return Worked(writer.sides(writer.analysis.eigenvalues[spot.rank]), _equation(writer))


def _vector(writer: Writer, spot: Spot) -> Worked:
    analysis, names = writer.analysis, writer.names
    if analysis.size > _MOST_TERMS:
        return Worked([])
    tidy = writer.direction(spot.rank) if spot.quantity == "eigenvectors" else None
    vector = [-x if spot.is_flipped else x for x in tidy or analysis.component(spot.rank)]
    value = writer.exact(analysis.eigenvalues[spot.rank], room=6) or names.eigenvalue(spot.rank)
    shifted = names.shifted(value)
    return Worked(writer.vector_sides(vector), _is_zero(build.times(shifted, names.vector())))


def _total(writer: Writer, spot: Spot) -> Worked:
    analysis = writer.analysis
    working = Add(writer.entries(analysis.variances)) if 1 < analysis.size <= 6 else None
    return _by(writer, analysis.total_variance, working)


def _share(writer: Writer, spot: Spot) -> Worked:
    analysis = writer.analysis
    first = spot.rank if spot.quantity == SHARES[0] else 0
    part = total(analysis.eigenvalues[first : spot.rank + 1])
    value, working = (
        part / analysis.total_variance,
        Div(*writer.entries([part, analysis.total_variance])),
    )
    sides = [writer.percent(value)] if spot.is_percent else writer.sides(value)
    return Worked(sides, equate(working, *sides))


def _score(writer: Writer, spot: Spot) -> Worked:
    analysis = writer.analysis
    table = (spot.quantity == "projected" and analysis.problem.new_points) or analysis.table
    value, working = analysis.scores_of(table, [spot.row], spot.rank + 1)[0][spot.rank], None
    if analysis.size <= 6:
        working = score_working(writer, analysis.prepared(table.rows([spot.row])[0]), spot.rank)
    if spot.is_flipped:
        return _by(writer, -value, working and build.negated(working))
    return _by(writer, value, working)


_WORKINGS: dict[str, Callable[[Writer, Spot], Worked]] = {
    "mean": _mean,
    "std": _std,
    **dict.fromkeys(("centered", "standardized"), _deviation),
    **dict.fromkeys(("scatter", "data_covariance", "covariance"), _covariance),
    "charpoly": _coefficient,
    "eigenvalues": _eigenvalue,
    **dict.fromkeys(("eigenvectors", "components"), _vector),
    "total_variance": _total,
    **dict.fromkeys(SHARES, _share),
    **dict.fromkeys(("scores", "projected"), _score),
}


def worked(writer: Writer, spot: Spot) -> Worked:
    return _WORKINGS[spot.quantity](writer, spot) if spot.quantity in _WORKINGS else Worked([])

"""The keywords that users pass, and the Problem and Style that they describe."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from difflib import get_close_matches
from numbers import Integral
from typing import Any, Literal, TypedDict

from exactpca.algebra.sympy_text import lettered
from exactpca.api.symbols import declared_facts, own_symbols
from exactpca.derivation.style import Style
from exactpca.errors import InputError
from exactpca.reading.layout import Layout
from exactpca.reading.new_points import matched
from exactpca.reading.problem import Convention, Problem, require_choice
from exactpca.reading.source import read_table
from exactpca.reading.table import Table

GIVEN = ("covariance", "correlation", "samples")
Names = str | Iterable[str]


class ProblemOptions(TypedDict, total=False):
    divisor: str | int | None
    standardize: bool
    std_divisor: str | None
    center: bool
    given: str | None
    sign: str | None
    k: int | None
    variance: object
    project: object
    assume: Names | None
    set: object
    method: str
    features_in_rows: bool
    columns: Names | None
    header: bool | None
    labels: str | None
    groups: str | None
    totals: bool | None
    delimiter: str | None
    decimal: str | None
    encoding: str | None
    sheet: str | None
    drop_incomplete: bool
    parameters: Names | None


class StyleOptions(TypedDict, total=False):
    digits: int
    detail: str
    steps: Names | None
    numbers: str
    matrix_letter: str | None
    vector_letter: str
    brackets: Literal["square", "round"]
    figures: bool
    figure: str | None
    title: str | None
    author: str


class SolveOptions(ProblemOptions, StyleOptions, total=False):
    pass


def known_options(options: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """The options that are set. A misspelt one is an error, never ignored."""
    allowed = kind.__annotations__
    for name in options.keys() - allowed:
        close = get_close_matches(name, allowed, n=1)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise InputError(f"There is no option {name!r}.{hint}")
    return {name: value for name, value in options.items() if value is not None}


def pick(options: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """The options that belong to one kind."""
    return {name: value for name, value in options.items() if name in kind.__annotations__}


def names(value: object) -> tuple[str, ...]:
    """`"a,b"` and `["a", "b"]` mean the same."""
    if isinstance(value, str):
        return tuple(name.strip() for name in value.split(",") if name.strip())
    return tuple(map(str, value)) if isinstance(value, Iterable) else (str(value),)


def build_style(options: Mapping[str, Any], base: Style | None = None) -> Style:
    chosen = known_options(options, StyleOptions)
    if "steps" in chosen:
        chosen["steps"] = names(chosen["steps"])
    return replace(base or Style(), **chosen)


def _fields(options: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    return {field.name: options[field.name] for field in fields(kind) if field.name in options}


def _new_points(source: object, table: Table, layout: Layout) -> Table:
    letters = tuple(dict.fromkeys((*layout.parameters, *table.parameters)))
    plain = Layout(
        samples=True,
        like=table.features,
        totals=False,
        decimal=layout.decimal,
        encoding=layout.encoding,
        parameters=letters,
    )
    try:
        points = read_table(source, plain)
    except InputError as error:
        raise InputError(f"The points to project: {error}") from None
    return matched(points, table)


def build_problem(data: object, options: Mapping[str, Any]) -> Problem:
    chosen = known_options(options, ProblemOptions)
    for name in ("columns", "parameters"):
        if name in chosen:
            chosen[name] = names(chosen[name])
    for name in ("divisor", "std_divisor"):
        if name in chosen:
            chosen[name] = str(chosen[name]).replace(" ", "").replace("−", "-").lower()
    k = chosen.get("k")
    if k is not None and (isinstance(k, bool) or not isinstance(k, Integral)):
        raise InputError(f"k must be a whole number, not {k!r}. For a share, use variance.")
    require_choice("given", given := chosen.pop("given", None), (None, *GIVEN))
    are_samples = given == "samples"
    convention = Convention(**_fields(chosen, Convention), given=None if are_samples else given)
    layout = Layout(**_fields(chosen, Layout), given=bool(convention.given), samples=are_samples)
    table = read_table(data, layout)
    problem = Problem(
        table,
        convention,
        k=None if k is None else int(k),
        variance=_share(chosen["variance"]) if "variance" in chosen else None,
        new_points=_new_points(chosen["project"], table, layout) if "project" in chosen else None,
        method=chosen.get("method", "auto"),
        assumptions=_assumptions(chosen.get("assume", ())),
    )
    if table.parameters:
        own = {n: s for n, s in own_symbols(data).items() if n in map(lettered, table.parameters)}
        problem = replace(problem, assumptions=(*declared_facts(own), *problem.assumptions))
    if chosen.get("set"):
        from exactpca.solvers.symbolic.parameters import setting_pairs, with_values

        return with_values(problem, setting_pairs(chosen["set"]))
    if problem.assumptions:
        from exactpca.solvers.symbolic.parameters import assumed

        assumed(problem)
    return problem


def _assumptions(value: Any) -> tuple[str, ...]:
    """Text, SymPy relations, or a list of either. A comma, `and` or `&` joins two facts."""
    if hasattr(value, "rel_op"):
        return (f"{value.lhs} {value.rel_op} {value.rhs}",)
    if isinstance(value, list | tuple) or type(value).__name__ == "And":
        return tuple(fact for part in getattr(value, "args", value) for fact in _assumptions(part))
    return names(re.sub(r";|&|\band\b", ",", str(value)))


def _share(value: object) -> Any:
    from exactpca.reading.values import read_number

    share = read_number(value).rational()
    if share is None:
        raise InputError(f"The variance to keep must be a plain number, not {value!r}.")
    return share

"""What users say about parameters: facts to assume, and values to put in."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from flint import fmpq

from exactpca.algebra.caching import cached_property
from exactpca.algebra.formulas.conditions import RELATIONS
from exactpca.algebra.formulas.quotient import Atom, Quotient
from exactpca.algebra.formulas.radicals import NIL, NotReal, absolute, substituted
from exactpca.algebra.formulas.region import Fact, Region
from exactpca.algebra.formulas.symbolic import Symbolic, narrowed, parameter, quotient
from exactpca.algebra.number import Number
from exactpca.algebra.sympy_text import lettered
from exactpca.document.words import unreadable
from exactpca.errors import InputError
from exactpca.reading.grammar import parse
from exactpca.reading.names import parameter_name
from exactpca.reading.problem import Problem
from exactpca.reading.spelling import Formula, spell
from exactpca.reading.table import NumberTable, Table
from exactpca.reading.text import quoted
from exactpca.reading.values import UnknownName, value_of

_SIGNS = {str(relation): signs for relation, signs in RELATIONS.items()}
_SIGNS |= {
    typed: _SIGNS[sign] for typed, sign in (("<=", "≤"), (">=", "≥"), ("!=", "≠"), ("==", "="))
}
_RELATION = re.compile(r"(<=|>=|!=|==|[<>=≤≥≠])")


def _parameters(cells: Iterable[Number]) -> tuple[str, ...]:
    atoms = (cell.value.parameters for cell in cells if isinstance(cell, Symbolic))
    return tuple(sorted(atom.key for atom in frozenset().union(*atoms)))


class ChangedTable(NumberTable):
    """Another table, with each cell that holds a parameter rewritten."""

    settings: Mapping[str, Number] = {}  # the values that users gave
    where = ""  # the same, as they were typed

    def __init__(self, source: Table, change: Callable[[Quotient], Number]) -> None:
        self._source, self._before = source, source.rows(range(source.samples))
        cells = [
            [change(cell.value) if isinstance(cell, Symbolic) else cell for cell in row]
            for row in self._before
        ]
        # With a parameter x, the first feature cannot be x as well.
        self.has_header = source.has_header
        clash = not source.has_header and not {*source.features}.isdisjoint(source.parameters)
        super().__init__(cells, [name.upper() if clash else name for name in source.features])
        self.notes, self.decimals = source.notes, source.decimals
        self.named_like(source)
        if isinstance(source, ChangedTable):
            self.settings = source.settings
        self.parameters = _parameters(cell for row in cells for cell in row)

    def rounding(self, row: int, column: int) -> fmpq:
        exact = isinstance(self._before[row][column], Symbolic)
        return fmpq(0) if exact else self._source.rounding(row, column)


def changed(problem: Problem, change: Callable[[Quotient], Number]) -> Problem:
    points = problem.new_points and ChangedTable(problem.new_points, change)
    return replace(problem, table=ChangedTable(problem.table, change), new_points=points)


def parameters_of(problem: Problem) -> tuple[str, ...]:
    tables = [table for table in (problem.table, problem.new_points) if table and table.parameters]
    return _parameters(cell for t in tables for row in t.rows(range(t.samples)) for cell in row)


class Letters:
    """Reads formulas in a problem's parameters, with the values that some were given."""

    def __init__(self, problem: Problem) -> None:
        self.names = parameters_of(problem)
        self.settings = problem.table.settings if isinstance(problem.table, ChangedTable) else {}

    @cached_property
    def _known(self) -> dict[str, Number]:
        return {**self.settings, **{name: parameter(name) for name in self.names}}

    def unknown(self, place: str, name: str) -> InputError:
        has = f"Its parameters are: {', '.join(self.names)}" if self.names else "It has none"
        return InputError(f"{place} names {name}, which is not a parameter of this problem. {has}.")

    def value(self, text: str, place: str) -> Quotient:
        if bars := re.fullmatch(r"\s*(?:\|([^|]+)\||[Aa]bs\(([^()]+)\))\s*", text):
            return absolute(self.value(bars[1] or bars[2], place), Region().signs)
        try:
            found = text.value if isinstance(text, Formula) else value_of(parse(text), self._known)
        except UnknownName as error:
            raise self.unknown(place, error.name) from None
        except InputError as error:
            raise InputError(unreadable(place, error)) from None
        return quotient(found)

    def facts(self, assumption: str) -> Iterator[Fact]:
        """Each comparison in `0 < rho <= 1`."""
        place = f"The assumption {quoted(assumption)}"
        if assumption == "True":  # what SymPy makes of a > 0 for a positive symbol
            return
        if assumption == "False":
            raise InputError("An assumption is false, given how its SymPy symbols were declared.")
        pieces = _RELATION.split(assumption)
        if len(pieces) < 3 or not all(piece.strip() for piece in pieces):
            raise InputError(f'{place} is not a comparison such as "rho>0" or "a>b>0".')
        sides = [self.value(side, place) for side in pieces[::2]]
        if not self.settings and not any(side.parameters for side in sides):
            raise InputError(f"{place} names no parameter.")
        for (left, right), relation in zip(pairwise(sides), pieces[1::2], strict=True):
            yield Fact(left - right, _SIGNS[relation], "domain")


def assumed(problem: Problem) -> list[Fact]:
    """The facts to assume, once none is proved to contradict the others."""
    letters, facts = Letters(problem), list[Fact]()
    for assumption in problem.assumptions:
        own = list(letters.facts(assumption))
        if Region().where_all(own) is None:
            how = "with the values given" if letters.settings else "for any value"
            raise InputError(f"The assumption {quoted(assumption)} does not hold {how}.")
        facts += own
        if Region().where_all(facts) is None or Region().where_all(facts[::-1]) is None:
            raise InputError(f"The assumption {quoted(assumption)} contradicts those before it.")
    return facts


def setting_pairs(source: object) -> list[tuple[object, object]]:
    """From a mapping, from pairs, or from text such as `rho=1/2, sigma=2`."""
    if isinstance(source, Mapping):
        return list(source.items())
    found: list[tuple[object, object]] = []
    for item in source if isinstance(source, list | tuple) else [source]:
        if isinstance(item, list | tuple) and len(item) == 2:
            found.append((item[0], item[1]))
            continue
        for text in str(item).split(","):
            name, _, value = (part.strip() for part in text.partition("="))
            if not (name and value):
                raise InputError(f"The setting {quoted(str(item))} is not of the form rho=1/2.")
            found.append((name, value))
    return found


def read_values(problem: Problem, pairs: Sequence[tuple[object, object]]) -> dict[Atom, Quotient]:
    letters, values = Letters(problem), {}
    for key, typed in pairs:
        place = quoted(f"{key}={typed}")
        try:
            name = parameter_name(str(key))
        except InputError:  # a SymPy symbol may have any name
            name = lettered(str(key))
        if name not in letters.names:
            raise letters.unknown(f"The setting {place}", name)
        if Atom(name) in values:
            raise InputError(f"{name} is given more than one value.")
        values[Atom(name)] = letters.value(spell(typed), f"The setting {place}")
    for atom, value in values.items():
        for other in value.parameters:
            if other in values or other.key not in letters.names:
                raise InputError(
                    f"The value of {atom.key} cannot be given in terms of {other.key}."
                )
    return values


def with_values(problem: Problem, pairs: Sequence[tuple[object, object]]) -> Problem:
    """The same question with those values for some or all of its parameters."""
    values, before = read_values(problem, pairs), Letters(problem).settings
    texts = [spell(typed) for _, typed in pairs]
    where = ", ".join(f"{atom.key} = {text}" for atom, text in zip(values, texts, strict=True))

    def change(cell: Quotient) -> Number:
        try:
            return narrowed(substituted(cell, values))
        except (NotReal, ZeroDivisionError) as error:
            what = "divides by zero" if isinstance(error, ZeroDivisionError) else "is not real"
            raise InputError(f"With {where}, an entry {what}.") from None

    result = changed(problem, change)
    table = result.table
    assert isinstance(table, ChangedTable)
    table.where, table.notes = where, (*table.notes, f"The values are those for {where}.")
    table.decimals |= any("." in text for text in texts)
    table.settings = {name: change(quotient(old)) for name, old in before.items()} | {
        atom.key: narrowed(value) for atom, value in values.items()
    }
    assumed(result)
    return result


def require_inside(region: Region, values: Mapping[Atom, Quotient]) -> None:
    """Refuse values that are proved to lie outside one case."""
    equations = [Fact(atom.value - value, NIL, "case") for atom, value in region.values.items()]
    try:
        inside = Region((), values).where_all([*equations, *region.facts])
    except NotReal:
        inside = None
    if inside is None:
        raise InputError("Those values lie outside this case. Put them in the whole solution.")

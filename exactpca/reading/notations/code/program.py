"""Statements, one after another, and the one table that they leave."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from exactpca.document.words import listed
from exactpca.errors import InputError
from exactpca.reading.cells import MISSING, CellReader
from exactpca.reading.grid import Grid, Row
from exactpca.reading.heading import set_aside
from exactpca.reading.layout import Layout
from exactpca.reading.notations.aside import without_categories
from exactpca.reading.notations.code.expressions import Expressions, unreadable_code
from exactpca.reading.notations.code.r import with_attribute
from exactpca.reading.notations.code.things import (
    TRUTHS,
    Block,
    Category,
    Items,
    Quoted,
    Thing,
    Unreadable,
    block_of,
    cells_of,
    is_flat,
)
from exactpca.reading.notations.code.tokens import Token, Tokens, source, tokens_of
from exactpca.reading.notations.named_lists import holds_data, oriented_lists
from exactpca.reading.numerals import NUMERAL
from exactpca.reading.spelling import Value
from exactpca.reading.text import quoted

# Here a line break inside square brackets ends no row.
_PYTHON = re.compile(
    r"\b(?:(?:np|numpy|pd|pandas|pl|polars)\.\w|(?:DataFrame|[Aa]rray|[Mm]atrix|tensor|zip|print)\()|['\"]\s*:"
)
_ASSIGNS = ("=", "<-", ":=", ":")
_GOES_ON = ("=", "<-", ":=", "*", "/", "//", "%>%", "|>")
_LOOKS = re.compile(
    r"(?:print\()?(?:(?:head|str|dim|summary|size|View|glimpse)\([\w.]+\)"
    r"|\w+\.(?:(?:head|info|describe)\(\d*\)|shape|dtypes))\)?"
)


def code_grid(text: str, name: str, layout: Layout) -> Grid:
    program = _Program(bool(_PYTHON.search(text)))
    for statement in _statements(tokens_of(text)):
        try:
            program.follow(statement)
        except Unreadable as reason:
            raise unreadable_code(statement, reason) from None
    try:
        grid = _result(program.left(), name, layout)
    except Unreadable as reason:
        raise InputError(f"The code cannot be read: {reason}.") from None
    return replace(grid, notes=(*set_aside(program.prose, "beside"), *grid.notes))


def _statements(tokens: Tokens) -> Iterator[Tokens]:
    current: list[Token] = []
    for i, token in enumerate([*tokens, Token("operator", ";", "")]):
        ends = token.text in (";", ",") or (
            token.text == "$" and (i + 1 >= len(tokens) or bool(tokens[i + 1].gap))
        )
        starts = token.text == "and" or (
            "\n" in token.gap and current and current[-1].text not in _GOES_ON
        )
        if ends or starts:
            while current and current[-1].text in (":", "."):
                current.pop()
            if current:
                yield current
            current = []
        if not ends and token.text != "and":
            current.append(token)


class _Program(Expressions):
    def __init__(self, is_python: bool) -> None:
        super().__init__(is_python)
        self.prose: list[Row] = []

    def follow(self, statement: Tokens) -> None:
        if len(statement) > 2 and statement[-2].text == "->":
            statement = [statement[-1], Token("operator", "<-", " "), *statement[:-2]]
        targets = []
        while (cut := _assignment(statement)) is not None:
            targets.append(statement[:cut])
            statement = statement[cut + 1 :]
        if not targets and self._is_prose(statement):
            self.prose.append(Row(0, [source(statement)]))
        elif targets:
            value = self.value(statement)
            for target in reversed(targets):
                self._assign(target, value, is_copy=target is not targets[-1])
        elif not _LOOKS.fullmatch(source(statement[:2])) or len(statement) > 2:
            used = set(self.used)
            value = self.value(statement)
            if any(value is known for known in self.variables.values()):
                self.used = used  # it was only shown
            elif isinstance(value, str) and not isinstance(value, Quoted):
                raise Unreadable("it is no table, and no part of one")
            else:
                self.variables[f"{source(statement)[:100]} "] = value

    def _is_prose(self, tokens: Tokens) -> bool:
        if tokens[0].kind != "word" or tokens[0].text.split(".")[0] in self.variables:
            return False
        is_code = any(
            token.text in ("[", "{", "=", "<-", "@") or (token.text == "(" and not token.gap)
            for token in tokens
        )
        is_call = len(tokens) == 2 and tokens[1].text == "(" and tokens[0].text.islower()
        return not is_code and not is_call and not holds_data(source(tokens))

    def _assign(self, target: Tokens, value: Thing, is_copy: bool) -> None:
        name, attribute = source(target).strip("`"), ""
        if (
            len(target) == 2
            and target[1].text == "("
            and source(target[1].inside) in self.variables
        ):
            name, attribute = source(target[1].inside), target[0].text  # colnames(x) <- …
        elif name.rpartition(".")[0] in self.variables and self.is_python:
            name, _, attribute = name.rpartition(".")  # df.columns = …
        elif any(token.kind != "word" for token in target) and not _is_title(
            target, self.variables
        ):
            raise Unreadable("exactpca does not change part of a table")
        if attribute:
            value = with_attribute(self.variables[name], attribute, value)
        self.variables[name] = value
        (self.used.add if is_copy and not attribute else self.used.discard)(name)

    def left(self) -> dict[str, Thing]:
        """The lists and tables that went into no other."""
        return {
            name: value
            for name, value in self.variables.items()
            if name not in self.used and not isinstance(value, str)
        }


def _is_title(target: Tokens, variables: dict[str, Thing]) -> bool:
    """`Height (cm)` or `Test 1` names a list in a textbook, where `x(2)` picks from one."""
    return target[0].text not in variables and all(
        token.kind == "word" or (token.gap and token.text != "[") for token in target
    )


def _assignment(tokens: Tokens) -> int | None:
    """Where the first sign of assignment stands. A colon is one only after a word."""
    for i, token in enumerate(tokens[:8]):
        if i and token.text in _ASSIGNS and tokens[0].kind == "word":
            if tokens[i - 1].kind == "operator":
                raise Unreadable("exactpca does not change a table once it is built")
            return i
    return None


def _result(left: dict[str, Thing], name: str, layout: Layout) -> Grid:
    lists = {key: value for key, value in left.items() if _is_list(value)}
    tables = [key for key in left if key not in lists]
    if len(tables) > 1 or (not tables and len(left) > 1 and any(k.endswith(" ") for k in left)):
        found = listed([quoted(key.strip()) for key in tables or left], 5)
        raise InputError(f"The code builds more than one table: {found}. Give just one.")
    if not left:
        raise InputError("The code builds no table.")
    if not tables and len(lists) > 1:
        if not all(map(cells_of, lists.values())):
            raise Unreadable("one of its lists is empty")
        rows = [
            Row(i, [key, *_checked(cells_of(value), layout)])
            for i, (key, value) in enumerate(lists.items(), 1)
        ]
        return oriented_lists(Grid(rows, name, header=False, labelled=True), layout, False)
    key = (tables or list(lists))[0]
    grid = _block_grid(block_of(left[key]), name, layout)
    unused = [f"The list {quoted(k.strip())} is no part of the table." for k in left if k != key]
    return replace(grid, notes=(*grid.notes, *unused))


def _is_list(thing: Thing) -> bool:
    if isinstance(thing, Items):
        return is_flat(thing)
    return isinstance(thing, Block) and not thing.names and all(len(r) == 1 for r in thing.rows)


def _block_grid(block: Block, name: str, layout: Layout) -> Grid:
    if not block.rows or not all(block.rows):
        raise Unreadable("its table has a row with no cells")
    rows = [_checked(row, layout) for row in block.rows]
    names = None
    if block.names and any(block.names):
        names = [text or f"V{j}" for j, text in enumerate(block.names, 1)]
    labels = list(block.labels or ())
    # Numbers that only count the rows name nothing.
    if labels in ([str(n) for n in range(first, first + len(rows))] for first in (0, 1)):
        labels = []
    if labels:
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
        names = names and ["", *names]
    numbered = [Row(number, row) for number, row in enumerate(rows, 1)]
    if names:
        grid = Grid([Row(0, names), *numbered], name, header=True, labelled=bool(labels))
    else:
        may_be_names = not labels and all(isinstance(cell, Quoted) for cell in block.rows[0])
        grid = Grid(numbered, name, header=None if may_be_names else False, labelled=bool(labels))
    categories = [j for j, cell in enumerate(rows[0]) if isinstance(cell, Category)]
    return without_categories(grid, categories, layout)


def _checked(cells: Sequence[str], layout: Layout) -> list[str]:
    """Only strings are text. A column of anything else must not pass for labels."""
    is_number = CellReader(parameters=layout.parameters).is_number
    checked = []
    for cell in cells:
        if isinstance(cell, Quoted) or cell in MISSING or cell in TRUTHS:
            checked.append(cell)
        elif NUMERAL.fullmatch(cell) or is_number(cell):
            checked.append(Value(cell))
        elif is_number(f"({cell})"):  # in code, 3-1 is no range and 1/2/3 no date
            checked.append(Value(f"({cell})"))
        elif layout.given:
            checked.append(cell)
        else:
            raise Unreadable(
                f"{quoted(cell)} is not a number, and is not defined in the text. "
                "To use letters as parameters, name them in --parameters"
            )
    return checked

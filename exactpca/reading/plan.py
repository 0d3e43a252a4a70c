"""How a table is read, decided once from its first rows and then applied to all of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from exactpca.document.words import counted, unreadable
from exactpca.errors import InputError
from exactpca.reading.cells import MISSING, CellReader, decimal_mark, may_group_by_points
from exactpca.reading.columns import Roles, assign_roles
from exactpca.reading.footer import ends_apart
from exactpca.reading.grid import HEAD, Grid, Row
from exactpca.reading.heading import find_heading
from exactpca.reading.layout import Layout
from exactpca.reading.scaled import Column, read_column
from exactpca.reading.summaries import MOST_NAMING, label_of, names_no_sample
from exactpca.reading.text import quoted

_LETTERS = re.compile(
    r"[-+−]?[\d./]*\*?(?:[a-km-np-zA-HJ-NP-Zα-ω]|\\?(?:rho|sigma|lambda|theta))\b.*"
)


@dataclass(frozen=True)
class Plan:
    grid: Grid  # without its rows: what messages need
    start: int  # the index of the first row of data
    width: int
    roles: Roles
    cells: CellReader
    drop_incomplete: bool
    may_drop: bool  # no row of a given matrix can be left out
    header: list[str]  # empty unless the columns have names, and some are words
    has_header: bool
    may_be_header: bool  # nothing has settled whether the first row of data holds headings
    first_row: int  # the number of the first row of data
    notes: tuple[str, ...]
    totals: bool | None  # as in the layout
    naming: int  # in so many of its first cells a row may be called a total
    categories: frozenset[str]  # labels that samples share, though they may read as a total's
    ends_apart: bool
    totals_at: frozenset[int] = frozenset()  # the numbers of the rows found to be totals

    def read(self, rows: Sequence[Row]) -> list[Column]:
        """The features of some rows. The first fault in reading order is the one reported."""
        try:
            if any(len(row.cells) != self.width and self.is_ragged(row) for row in rows):
                raise InputError
            columns = list(zip(*(row.cells for row in rows), strict=False)) or [()] * self.width
            if not any(any(columns[j]) for j in self.roles.blank):
                return [read_column(columns[j], self.cells) for j in self.roles.features]
            raise InputError
        except InputError:
            for row in rows:
                self._check(row)
            raise

    def is_ragged(self, row: Row) -> bool:
        return len(row.cells) < self.width or any(row.cells[self.width :])

    def _check(self, row: Row) -> None:
        if self.is_ragged(row):
            raise self.grid.ragged(row, self.width)
        for j in sorted((*self.roles.features, *self.roles.blank)):
            text = row.cells[j]
            if j in self.roles.blank and text:
                raise InputError(
                    f"{self.grid.place(row, j)} holds {quoted(text)} in a column that is empty "
                    "above it. Choose the features with --columns."
                )
            try:
                if j not in self.roles.blank:
                    self.cells.value(text)
            except InputError as error:
                raise InputError(self._bad_cell(row, j, str(error))) from None

    def _bad_cell(self, row: Row, column: int, reason: str) -> str:
        text, place = row.cells[column], self.grid.place(row, column)
        if text in MISSING:
            return missing_message(place, text, self.may_drop)
        if reason:
            return unreadable(f"{place}: {quoted(text)}", reason)
        message = f"{place}: {quoted(text)} is not a number."
        if text in ("...", "…"):
            return f"{message} The table was shortened when it was printed."
        if row.number == self.first_row and text[0].isalpha() and self.may_be_header:
            if not self.has_header:
                message += " If this row is a header, add --header."
            elif not any(map(self.cells.is_number, row.cells)):
                return f"{message} If this is a second row of headings, add --header."
        if _LETTERS.fullmatch(text):
            message += " To use letters as parameters, name them in --parameters."
        elif not re.fullmatch(r"[-+\d.,OolI]+", text):
            message += " To leave the column out, use --columns or --labels."
        return message


def missing_message(place: str, text: str, may_drop: bool) -> str:
    what = f"{quoted(text)} marks a missing value" if text else "the cell is empty"
    other = ", or leave such rows out with --drop-incomplete" * may_drop
    return f"{place}: {what}. Fill it in{other}."


def dropped_note(dropped: int, kept: int) -> tuple[str, ...]:
    if not kept:
        raise InputError("Every row is incomplete, so --drop-incomplete leaves none.")
    were = "was" if dropped == 1 else "were"
    return (f"{counted(dropped, 'incomplete row')} {were} dropped.",) if dropped else ()


def categories_of(rows: Sequence[Sequence[str]]) -> frozenset[str]:
    """The labels that two rows in succession have. Totals do not come in succession."""
    pairs = (zip(upper[:MOST_NAMING], lower, strict=False) for upper, lower in pairwise(rows))
    return frozenset(a for pair in pairs for a, b in pair if a == b)


def make_plan(grid: Grid, layout: Layout, tail: Sequence[Row], footer: Sequence[Row]) -> Plan:
    """`tail` is the last rows of the table, and `footer` what was set aside below them."""
    cells = CellReader(parameters=layout.parameters)
    heading = find_heading(grid, layout.header, cells)
    rows = grid.rows[heading.start : heading.start + HEAD]
    beyond = min(len(grid.rows) - heading.start - len(rows), len(tail))
    ends = [row.cells for row in (*rows, *tail[len(tail) - beyond :])]
    names = heading.names or []
    whole = [row for row in ends if len(row) >= heading.width and row != names]
    categories = categories_of(whole)
    words = {cell for row in whole for cell in row[:MOST_NAMING] if cell[-1:] not in "0123456789"}
    words -= categories
    summaries = set(filter(names_no_sample, words)) if layout.totals is not False else set()
    samples = [row for row in whole if summaries.isdisjoint(row[:MOST_NAMING])] or whole
    columns = list(zip(*samples, strict=False))[: heading.width] or [("",)] * heading.width
    last_labels = {label_of(row.cells) for row in (*tail[-2:], *footer)}
    roles = assign_roles(grid, heading.names, columns, layout, cells, last_labels)
    if not roles.features and len(grid.rows) == 1:
        only = quoted(" ".join(rows[0].cells))
        raise InputError(f"{grid.name or 'The table'} has no rows of numbers, only {only}.")
    if not roles.features:
        raise InputError(
            f"{grid.name or 'The table'} has no column of numbers; its row {rows[0].number} reads "
            f"{quoted(' '.join(rows[0].cells))}. Check --delimiter, and name any letters that "
            "stand for numbers in --parameters."
        )
    features = [columns[j] for j in roles.features]
    wary = may_group_by_points(features, grid.delimiter)
    mark = layout.decimal or decimal_mark(features, grid.delimiter, wary)
    return Plan(
        grid=replace(grid, rows=[]),
        start=heading.start,
        width=heading.width,
        roles=roles,
        cells=replace(cells, decimal=mark, wary=wary),
        may_drop=not layout.given,
        drop_incomplete=layout.drop_incomplete and not layout.given,
        header=names if any(name and not cells.is_number(name) for name in names[1:9]) else [],
        has_header=heading.names is not None,
        may_be_header=grid.header is None and not layout.header,
        first_row=rows[0].number,
        notes=(*grid.notes, *heading.notes, *roles.notes),
        totals=False if layout.given else layout.totals,
        naming=min(max(min(roles.features), 1), MOST_NAMING),
        categories=categories,
        ends_apart=ends_apart(tail),
    )

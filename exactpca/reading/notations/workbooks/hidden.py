"""Hidden and filtered rows and columns. A user means the table that the sheet shows."""

import math
from collections.abc import Sequence
from dataclasses import replace

from exactpca.document.words import listed
from exactpca.errors import InputError
from exactpca.reading.cells import CellReader
from exactpca.reading.column_names import MOST_NAMED, numbers_in
from exactpca.reading.grid import HEAD, Grid, Row
from exactpca.reading.heading import set_aside
from exactpca.reading.layout import Layout
from exactpca.reading.notations.aside import is_named, named_by, without_columns
from exactpca.reading.notations.workbooks.sheet_parts import Parts, column_letters
from exactpca.reading.numerals import NUMERAL
from exactpca.reading.text import quoted


class Hidden:
    """Which rows and columns are set aside, counted from 0. One that an option names is not."""

    def __init__(self, grid: Grid, parts: Parts, layout: Layout) -> None:
        self.grid, self.layout, self.folded = grid, layout, parts.folded_rows
        is_number = CellReader().is_number
        first = next(
            (i for i, row in enumerate(grid.rows[:HEAD]) if any(map(is_number, row.cells))), 0
        )
        # Headings hold no data, so a hidden one still names its columns.
        self.above, self.body = grid.rows[:first], grid.rows[first:]
        height = max([grid.rows[-1].number if grid.rows else 0, *(i + 1 for i, _ in parts.unsaved)])
        width = max(
            [len(grid.rows[0].cells) if grid.rows else 0, *(j + 1 for _, j in parts.unsaved)]
        )
        rows = {i for span in parts.hidden_rows for i in range(height)[span.start : span.stop]}
        columns = {j for span in parts.hidden_columns for j in range(width)[span.start : span.stop]}
        rows -= {row.number - 1 for row in self.above}
        self.named_rows: list[Row] = []
        if rows and (layout.given or layout.features_in_rows):
            self.named_rows = [
                row
                for row in self.body
                if row.number - 1 in rows and is_named([next(filter(None, row.cells))], layout)
            ]
        named = {j for j in range(width) if named_by(layout) and is_named(self._names(j), layout)}
        self.named_columns = sorted(columns & named)
        self.rows = rows - {row.number - 1 for row in self.named_rows}
        self.columns = columns - named
        self.unused_columns = self.columns
        is_plain = not (layout.given or layout.features_in_rows)
        asked = {name for name in named_by(layout) if not numbers_in(name)}
        if layout.columns and is_plain and len(named) >= len(asked):
            self.unused_columns = set(range(width)) - named

    def _names(self, column: int) -> list[str]:
        """What an option may call the column."""
        if self.layout.features_in_rows:
            return ["1"] * (column == 0 and self.layout.labels == "1")
        top = self.grid.rows[: len(self.above) + 1]  # a header may hold numbers
        names = [row.cells[column] for row in top if column < len(row.cells)]
        if not self.layout.header:
            names = [name for name in names if not name.isdecimal()]
        return names if self.layout.given else [*names, str(column + 1)]

    def _called(self, column: int) -> str:
        name = next((row.cells[column] for row in self.above[::-1] if row.cells[column]), "")
        return quoted(name) if name else column_letters(column)

    def shown(self) -> Grid:
        grid = self.grid
        gone = [row.number for row in self.body if row.number - 1 in self.rows]
        if folded := [number for number in gone if number - 1 in self.folded]:
            raise InputError(
                f"{grid.name}, row {folded[0]} is hidden in a collapsed group, so the rows that "
                "show may be its subtotals. Expand the groups to use their rows, or copy the "
                "visible rows to a new sheet and choose it with --sheet."
            )
        notes = list(grid.notes)
        if gone:
            rows = [row for row in self.body if row.number - 1 not in self.rows]
            notes.append(_rows_note(gone))
            if rows and rows[-1] is self.body[-1] and _ends_in_totals(self.body):
                notes += set_aside([rows.pop()], "below")
            if not rows:
                raise InputError(f"{grid.name}: every row of numbers is hidden. Show some.")
            grid = replace(grid, rows=self.above + rows)
        filled = [
            j
            for j in sorted(self.columns.union(self.named_columns))
            if any(j < len(row.cells) and row.cells[j] for row in grid.rows)
        ]
        asked = [self._called(j) for j in self.named_columns if j in filled]
        asked += [f"row {row.number}" for row in self.named_rows]
        notes += [f"Hidden in the sheet, and read as asked: {listed(asked)}."] if asked else []
        grid = replace(grid, notes=tuple(notes))
        if not (unwanted := [j for j in filled if j in self.columns]):
            return grid
        names = listed(list(map(self._called, unwanted)), MOST_NAMED)
        note = (
            f"Column {names} is hidden and was set aside."
            if len(unwanted) == 1
            else f"Columns {names} are hidden and were set aside."
        )
        grid = without_columns(grid, set(unwanted), self.layout, note)
        if not any(any(map(CellReader().is_number, row.cells)) for row in grid.rows):
            raise InputError(
                f"{grid.name}: every column of numbers is hidden. Name some in --columns."
            )
        return grid


def _rows_note(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return f"Row {numbers[0]} is hidden or filtered out, and was set aside."
    some = listed(list(map(str, numbers)), MOST_NAMED)
    return f"Rows {some} are hidden or filtered out, and were set aside."


def _ends_in_totals(rows: Sequence[Row]) -> bool:
    """A sum counts hidden rows too, so it would not be known for one among the others."""
    *above, last = rows
    totals = [(j, float(text)) for j, text in enumerate(last.cells) if NUMERAL.fullmatch(text)]
    return (
        len(above) > 2
        and len(totals) > 1
        and all(total and math.isclose(total, _sum(above, j)) for j, total in totals)
    )


def _sum(rows: Sequence[Row], column: int) -> float:
    return sum(float(row.cells[column]) for row in rows if NUMERAL.fullmatch(row.cells[column]))

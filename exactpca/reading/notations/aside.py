"""Columns that the notation itself shows to be no features: hidden ones, and factors."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields

from exactpca.document.words import listed
from exactpca.reading.cells import CellReader
from exactpca.reading.column_names import MOST_NAMED, numbers_in
from exactpca.reading.grid import Grid, Row
from exactpca.reading.layout import Layout
from exactpca.reading.limits import MOST_FEATURES
from exactpca.reading.text import quoted


@dataclass(frozen=True)
class _Narrowed(Grid):
    """A grid whose messages still count the columns that were taken out."""

    kept: Sequence[int] = ()

    def place(self, row: Row, column: int | None = None) -> str:
        if self.source_rows:
            return super().place(row._replace(number=self.kept[row.number - 1] + 1), column)
        return super().place(row, column)

    def column_number(self, column: int) -> int:
        return (column if self.source_rows else self.kept[column]) + 1


def named_by(layout: Layout) -> list[str]:
    """The columns that options ask for, by name or by number."""
    names = (*(layout.columns or ()), layout.labels, layout.groups)
    plain = [" ".join(str(name).split()).casefold() for name in names if name is not None]
    return plain + [str(j) for name in plain for j in numbers_in(name)[:MOST_FEATURES]]


def is_named(names: Sequence[str], layout: Layout) -> bool:
    return not set(named_by(layout)).isdisjoint(" ".join(n.split()).casefold() for n in names if n)


def without_columns(grid: Grid, unwanted: Collection[int], layout: Layout, note: str) -> Grid:
    """Less some columns. Those that an option counts past are emptied, to keep their numbers."""
    numbers = [int(name) for name in named_by(layout) if name.isdecimal() and len(name) < 10]
    counted = 0 if layout.given or layout.features_in_rows else max(numbers, default=0)
    width = max(len(row.cells) for row in grid.rows)
    kept = [j for j in range(width) if j not in unwanted or j < counted]
    rows = [
        Row(number, ["" if j in unwanted else cells[j] for j in kept if j < len(cells)])
        for number, cells in grid.rows
    ]
    parts = {field.name: getattr(grid, field.name) for field in fields(Grid)}
    parts |= {"rows": [row for row in rows if any(row.cells)], "notes": (*grid.notes, note)}
    return _Narrowed(**parts, kept=kept)


def without_categories(grid: Grid, columns: Sequence[int], layout: Layout) -> Grid:
    """A factor whose levels are numbers would pass for a feature. One of words needs no help."""
    is_number, top = CellReader().is_number, grid.rows[0].cells
    body = grid.rows[bool(grid.header) :]
    coded = [
        j
        for j in columns
        if any(is_number(row.cells[j]) for row in body if j < len(row.cells))
        and not is_named([top[j] if grid.header else "", str(j + 1)], layout)
    ]
    if not coded:
        return grid
    names = listed([quoted(top[j]) if grid.header else str(j + 1) for j in coded], MOST_NAMED)
    note = (
        f"Column {names} holds categories or dates and was set aside."
        if len(coded) == 1
        else f"Columns {names} hold categories or dates and were set aside."
    )
    return without_columns(grid, coded, layout, note)

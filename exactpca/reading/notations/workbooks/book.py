"""Spreadsheets: .xlsx, .xls and .ods."""

import io
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from exactpca.document.words import listed
from exactpca.errors import InputError
from exactpca.reading.cells import CellReader
from exactpca.reading.column_names import MOST_NAMED
from exactpca.reading.grid import Grid, numbered
from exactpca.reading.layout import Layout
from exactpca.reading.notations.workbooks.hidden import Hidden
from exactpca.reading.notations.workbooks.sheet_parts import Parts, column_letters, parts_of
from exactpca.reading.spelling import spell
from exactpca.reading.text import quoted

_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, ExpatError, KeyError, ValueError)
_UNSAVED = "has no saved value. Open the file in a spreadsheet program and save it again."
# By default LibreOffice keeps the stored zeros when it opens such a file.
_UNCALCULATED = (
    "was never calculated, and holds 0 in place of its value. Open the file in a spreadsheet "
    "program, recalculate it (Ctrl+Shift+F9 in LibreOffice) and save it again."
)
_ONLY_ZEROS = (
    "Every formula on the sheet holds 0. If that is wrong, recalculate the sheet "
    "(Ctrl+Shift+F9 in LibreOffice) and save it again."
)


def workbook_grid(data: bytes, name: str, sheet: str | None, layout: Layout | None = None) -> Grid:
    """The cells that the sheet shows. With no layout, as for a roster, the hidden ones too."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = book.sheet_names
        if sheet is None:
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        else:
            shown = [_find_sheet(str(sheet), titles, name)]
        grids = {title: _sheet_grid(book, title, name) for title in shown}
    except CalamineError as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}.") from None
    filled = [title for title, grid in grids.items() if _holds_numbers(grid)] or shown[:1]
    if not filled:
        raise InputError(f"{name} has no visible sheet. Choose a hidden one with --sheet.")
    if len(filled) > 1:
        sheets = listed([quoted(title) for title in filled], MOST_NAMED)
        raise InputError(f"{name} has numbers on the sheets {sheets}. Choose one with --sheet.")
    notes = (f"The sheet {quoted(filled[0])} was read.",) if len(titles) > 1 else ()
    grid = replace(grids[filled[0]], notes=notes)
    try:
        parts = parts_of(data, filled[0])
    except _DAMAGE as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}.") from None
    if parts is None:
        note = "Any hidden rows and columns were read too. To leave them out, save it as .xlsx."
        return replace(grid, notes=(*notes, note))
    if parts.results[True] > 1 and not parts.results[False] and not parts.uncalculated:
        grid = replace(grid, notes=(*notes, _ONLY_ZEROS))
    if layout is None:
        _refuse_formulas(grid, parts, (), ())
        return grid
    hidden = Hidden(grid, parts, layout)
    _refuse_formulas(grid, parts, hidden.rows, hidden.unused_columns)
    return hidden.shown()


def _find_sheet(wanted: str, titles: list[str], name: str) -> str:
    by_number = {str(number): title for number, title in enumerate(titles, 1)}
    known = by_number | {title.casefold(): title for title in titles}
    if wanted.casefold() not in known:
        sheets = listed([quoted(title) for title in titles], MOST_NAMED)
        raise InputError(f"--sheet: {name} has no sheet {quoted(wanted)}, only {sheets}.")
    return known[wanted.casefold()]


def _sheet_grid(book: CalamineWorkbook, title: str, name: str) -> Grid:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return Grid(numbered([list(map(_text, row)) for row in rows]), name)


def _text(cell: Any) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else spell(cell)  # as its CSV would have it


def _holds_numbers(grid: Grid) -> bool:
    is_number = CellReader().is_number
    return sum(any(map(is_number, row.cells)) for row in grid.rows[:100]) > 1


def _refuse_formulas(
    grid: Grid, parts: Parts, unused_rows: Collection[int], unused_columns: Collection[int]
) -> None:
    """Calamine reads a formula with no value as an empty cell, and a stand-in as a real 0."""
    cells = {row.number - 1: row.cells for row in grid.rows} if parts.arrays else {}
    uncalculated = list(parts.uncalculated)
    for rows, columns in parts.arrays:
        lines = (cells.get(i, [])[columns.start : columns.stop] for i in rows[: len(cells)])
        if set([cell for line in lines for cell in line][1:]) == {"0"}:
            uncalculated.append((rows.start, columns.start))
    for formulas, fault in ((parts.unsaved, _UNSAVED), (uncalculated, _UNCALCULATED)):
        for row, column in formulas:
            if row not in unused_rows and column not in unused_columns:
                place = f"{column_letters(column)}{row + 1}"
                raise InputError(f"{grid.name}: the formula in cell {place} {fault}")

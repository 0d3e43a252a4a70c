"""Where a table starts: its header, and the titles above that."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from exactpca.document.words import counted
from exactpca.errors import InputError
from exactpca.reading.cells import MISSING, TYPO, CellReader
from exactpca.reading.grid import HEAD, Grid, Row, trimmed
from exactpca.reading.notations.delimited import WIDE_SPACE
from exactpca.reading.numbered_header import numbers_are_header, opening
from exactpca.reading.subheadings import are_top_marks, has_repeats, is_subheading
from exactpca.reading.table import spread
from exactpca.reading.text import quoted

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµμn]?[gmslL]|mol|min|h|%|°[CF]|years?|[$€£]|USD|EUR|-|")
_CAPTIONS = ("table", "exercise", "example", "problem")


class Heading(NamedTuple):
    names: list[str] | None  # one for each column
    start: int  # the index of the first row of data
    width: int
    notes: tuple[str, ...]


def find_heading(grid: Grid, header: bool | None, cells: CellReader) -> Heading:
    rows = grid.rows[:HEAD]
    header = grid.header or header
    body = [row for row in rows if any(map(cells.is_number, row.cells))] or rows[-1:]
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    numeric = _numeric_columns([row for row in body if len(row.cells) == width], cells)
    if not numeric:
        return Heading(None, min(1, len(rows) - 1) if header is not False else 0, width, ())
    first = next(i for i, row in enumerate(rows) if _is_data(row, width, numeric, cells))
    if grid.header is not None:
        top, start = (0, 1) if header else (None, 0)
    else:
        top, start = _header_and_start(grid, first, width, numeric, header, cells)
    if start == len(grid.rows):
        raise InputError(f"{grid.name or 'The table'} has a header and no rows of numbers.")
    names = None if top is None else rows[top].cells
    if names is None and header is None and start == 0 and grid.comment:
        words = grid.comment.cells
        if (
            len(words) == width > 1
            and grid.delimiter.strip(" ")
            and (all(map(str.isidentifier, words)) or re.match(r"(?:%|# of) [^\W\d]", words[0]))
        ):
            names = words
    # Columns left empty at the right are no part of the table.
    filled = max(len(trimmed(row.cells[:width])) for row in grid.rows[start : start + HEAD])
    if names is not None:
        width = max(filled, min(width, len(trimmed(names))))
        names = _fitted(grid, rows[top or 0], names, rows[start:], width, cells)
    notes = set_aside([row for i, row in enumerate(rows[:start]) if i != top], "above")
    if names and top is not None and top + 1 < start and has_repeats(names):
        # Two levels of names, as pandas writes them.
        lower = chain(rows[top + 1].cells, repeat(""))
        names = [f"{upper} {name}".strip() for upper, name in zip(names, lower, strict=False)]
        notes = set_aside([*rows[:top], *rows[top + 2 : start]], "above")
    if top == first and header is None:
        notes += (f"The row of numbers {opening(rows[top].cells)} was taken for the header.",)
    return Heading(names, start, width if names else filled, notes)


def _numeric_columns(body: Sequence[Row], cells: CellReader) -> list[int]:
    sample = [body[i].cells for i in spread(len(body), 5)]
    columns = enumerate(zip(*sample, strict=True))
    return [j for j, column in columns if any(map(cells.is_number, column))]


def _is_data(row: Row, width: int, numeric: Sequence[int], cells: CellReader) -> bool:
    if all(cell in MISSING or cells.is_number(cell) for cell in row.cells):
        return True
    if len(row.cells) != width:
        return False
    under = [row.cells[j] for j in numeric]
    return any(map(cells.is_number, under)) or all(
        cell in MISSING - {""} or TYPO.fullmatch(cell) for cell in under
    )


def _header_and_start(
    grid: Grid, first: int, width: int, numeric: list[int], header: bool | None, cells: CellReader
) -> tuple[int | None, int]:
    rows = grid.rows
    # A title may hold a number where a column does; a full header further down shows it up.
    for i in range(first + 1, min(first + 10, len(rows) - 1)):
        above = rows[first:i]
        if any(cells.is_number(row.cells[0]) for row in above) or not all(
            _is_prose(row, grid) or len(trimmed(row.cells)) == 2 < width for row in above
        ):
            break
        if _fits(rows[i], width, numeric) and not _is_data(rows[i], width, numeric, cells):
            first = i + 1
            break
    top, under = first - 1, set(numeric)
    # Rows with hardly anything in them may stand between the header and the first numbers.
    for i in range(first - 1, 0, -1):
        if _fits(rows[i], width, numeric) or not _is_bare(rows[i], width, cells):
            break
        if _names_all(rows[i - 1], numeric, cells) and _fits(rows[i - 1], width, numeric):
            top = i - 1
    if (
        top < 0
        or not _fits(rows[top], width, numeric)
        or any(map(cells.is_number, rows[top].cells))
    ):
        are_titles = not any(cells.is_number(cell) for row in rows[:first] for cell in row.cells)
        if (are_titles and header) or (header is None and numbers_are_header(grid, first, numeric)):
            return first, first + 1
        for i in range(first):
            if _is_broken_row(grid, i, bool(numeric[0] and rows[first].cells[0]), cells):
                return None, i
        if header:
            return first, first + 1
        _refuse_lone_decimals(grid, first)
        return None, first
    are_units = all(_UNIT.fullmatch(cell) for j, cell in enumerate(rows[top].cells) if j in under)
    if top == first - 1 > 0 and are_units and width > 1 and _fits(rows[top - 1], width, numeric):
        return top - 1, first
    # Of several rows like a header, the first is the header unless it is a title.
    while top and _fits(above_it := rows[top - 1], width, numeric):
        is_full = width > 2 and len(trimmed(above_it.cells)) == width and grid.delimiter != " "
        if (_is_prose(above_it, grid) and not is_full) or above_it.number < rows[top].number - 1:
            break
        over = [cell for j, cell in enumerate(above_it.cells) if j in under and j]
        if not all(over) or any(map(cells.is_number, over)):  # it groups columns, or is a title
            break
        top -= 1
    if header is False:
        return None, top
    start = top + 1
    while start < first and (header or is_subheading(grid, top, start, first, numeric)):
        start += 1
    names = [rows[top].cells[j] for j in numeric if j < len(rows[top].cells)]
    # Under `GDP, GDP` or `Exports, , `, a row of years names the columns.
    is_upper = start == first and any(names[:1]) and (has_repeats(names) or not all(names))
    if is_upper and numbers_are_header(grid, first, numeric, presume=bool(header)):
        return (top if all(names) else first), first + 1
    return top, start + (start == first and are_top_marks(rows[first : first + 20], numeric))


def _is_bare(row: Row, width: int, cells: CellReader) -> bool:
    return len(row.cells) == width and not any(map(cells.is_number, row.cells))


def _names_all(row: Row, numeric: Sequence[int], cells: CellReader) -> bool:
    names = [row.cells[j] if j < len(row.cells) else "" for j in numeric if j]
    return all(names) and not any(map(cells.is_number, row.cells))


def _fits(row: Row, width: int, numeric: Sequence[int]) -> bool:
    """Whether a row could name the columns. R leaves out the name of the first."""
    names = row.cells
    filled = sum(map(bool, names))
    if len(trimmed(names)) > width or len(names) < min(numeric[-1], width - 1):
        return False
    if filled == 1 and width > 1:  # a title, unless it stands over the only column of numbers
        return numeric[-1] > 0 and (names[0] == "" or (len(names) == 1 and numeric == [1]))
    return 2 * filled >= len(numeric)


def _is_prose(row: Row, grid: Grid) -> bool:
    """Whether a row reads as a title or a caption, whatever numbers it holds."""
    first, *rest = row.cells
    if grid.delimiter == " ":
        opens_with_words = len(first) > 2 and first[0].isalpha() and not "".join(rest)[:1].isdigit()
        return opens_with_words or first.lower() in _CAPTIONS
    is_phrase = any(cell.count(" ") > 1 for cell in row.cells) or (not rest and " " in first)
    return is_phrase or first.endswith(":") or first.startswith("#")


def _is_broken_row(grid: Grid, index: int, has_labels: bool, cells: CellReader) -> bool:
    """Whether a row above the data, with no header between, is data gone wrong and no title."""
    row, below = grid.rows[index : index + 2]
    first, numbers = row.cells[0], sum(map(cells.is_number, row.cells))
    is_spaced = grid.delimiter in (" ", WIDE_SPACE)
    if row.number < below.number - 1 or first.lower() in _CAPTIONS or first.endswith(":"):
        return False
    if cells.is_number(row.cells[-1]) and (numbers > 1 or has_labels or not is_spaced):
        return True
    if _is_prose(row, grid):
        return False
    if is_spaced:
        return numbers > 0
    is_bare_label = has_labels and len(row.cells) == len(below.cells)
    return is_bare_label or sum(map(bool, row.cells)) > 1 or bool(TYPO.fullmatch(first))


def _refuse_lone_decimals(grid: Grid, first: int) -> None:
    """Under a heading of one cell, `1,5` may be one number or two."""
    rows = grid.rows[first : first + HEAD]
    if not first or grid.delimiter != "," or grid.delimiter_given:
        return
    title = grid.rows[first - 1]
    pairs = all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row.cells)) for row in rows)
    if pairs and len(title.cells) == 1 and not _is_prose(title, grid):
        raise InputError(
            f"{grid.place(rows[0])}: under one heading, {quoted(','.join(rows[0].cells))} "
            "may be one number or two. Add --decimal , for one, or --delimiter , for two."
        )


def _fitted(
    grid: Grid, row: Row, names: list[str], body: Sequence[Row], width: int, cells: CellReader
) -> list[str]:
    """A name for each column. A header one short stands over labels or row numbers."""
    if len(names) >= width and not any(names[width:]):
        return names[:width]
    firsts = [other.cells[0] for other in body]
    names = trimmed(names)
    are_names = grid.quotes_first or is_counting(firsts) or not any(map(cells.is_number, firsts))
    if len(names) == width - 1 and are_names and len(set(firsts)) == len(firsts):
        return ["", *names]
    raise InputError(
        f"{grid.place(row)} names {counted(len(names), 'column')}, but the rows under it have "
        f"{width}. Name every column, or set --delimiter or --decimal."
    )


def is_counting(cells: Sequence[str]) -> bool:
    """Whether the cells run 0, 1, 2, … or 1, 2, 3, …"""
    return len(cells) > 1 and any(
        all(cell == str(n) for n, cell in enumerate(cells, start)) for start in (0, 1)
    )


def set_aside(rows: Sequence[Row], side: str) -> tuple[str, ...]:
    if not rows:
        return ()
    first = quoted(" ".join(filter(None, rows[0].cells)))
    if len(rows) == 1:
        return (f"The line {first} {side} the table was set aside.",)
    return (f"{len(rows)} lines {side} the table, from {first} on, were set aside.",)

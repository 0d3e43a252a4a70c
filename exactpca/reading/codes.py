"""Columns of numbers that measure nothing: identifiers, and the codes of classes.

Such a column is set aside where its heading and its cells agree on that. Where only one of them
suggests it, the user is asked.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from exactpca.algebra.caching import cached_property
from exactpca.reading.meanings import Meaning, meaning_of
from exactpca.reading.numerals import NUMERAL

IDENTIFIERS, CLASS_CODES = "identifiers", "class codes"
_MOST_CLASSES = 30
_LONG = "holds long whole numbers that look like identifiers"
_HEADED = "has a heading that identifiers often have"
_DRESSED = re.compile(r"\d+[.,]0|\d{1,3}(\W)\d{3}(?:\1\d{3})+")
_PADDED = re.compile(r",0\d")
_R_ROW_NAMES = re.compile(r"X(?:\.\d)?|\.\.\.1")  # what read.csv and readr call a blank heading


class Code(NamedTuple):
    holds: str
    doubt: str = ""  # what makes it suspect, if that is not enough to set it aside


class _Column:
    def __init__(self, name: str, cells: Sequence[str]) -> None:
        self.name, self.cells = name, cells
        if cells and (match := _DRESSED.fullmatch(cells[0])):
            # pandas writes 1001.0 in a column with a gap, and a spreadsheet may write 20,319,029.
            mark = re.escape(match[1]) if match[1] else r"[.,]0$"
            plain = [re.sub(mark, "", cell) for cell in cells]
            self.cells = plain if "".join(plain).isdigit() else cells

    @cached_property
    def meaning(self) -> Meaning:
        return meaning_of(self.name)

    @cached_property
    def values(self) -> list[float]:
        """Empty unless all are whole, which `1.000e+00` is."""
        try:
            if self.cells and float(self.cells[0]).is_integer():
                values = list(map(float, self.cells))
                return values if all(map(float.is_integer, values)) else []
        except ValueError:
            pass
        return []

    @cached_property
    def distinct(self) -> set[float]:
        return set(self.values)

    @property
    def is_unique(self) -> bool:
        return len(set(self.cells)) == len(self.cells)

    @property
    def is_sorted(self) -> bool:
        return self.values in (sorted(self.values), sorted(self.values, reverse=True))

    @property
    def has_runs(self) -> bool:
        """Several rows for each value, one value after another."""
        changes = sum(a != b for a, b in pairwise(self.values))
        return changes + 1 == len(self.distinct) <= len(self.values) / 2

    @property
    def counts(self) -> bool:
        """Each number of a range once, or 1, 2, 3, … begun again for each group."""
        values = self.values
        if len(values) < 2:
            return False
        restarts = values[0] < 2 and all(b in (a + 1, values[0]) for a, b in pairwise(values))
        is_range = self.is_unique and max(values) - min(values) == len(values) - 1
        return is_range or (restarts and len(self.distinct) > 2)

    @property
    def runs_on(self) -> bool:
        """It goes up in ones, but for a few rows that were taken out."""
        steps = list(map(sub, self.values[1:], self.values)) if self.is_unique else []
        return bool(steps) and min(steps) == 1 and 4 * steps.count(1) >= 3 * len(steps)

    @property
    def length(self) -> int:
        """Of its cells, where all are digits and equally many."""
        lengths = set(map(len, self.cells))
        return lengths.pop() if len(lengths) == 1 and "".join(self.cells).isdigit() else 0

    @property
    def is_padded(self) -> bool:
        return bool(_PADDED.search(",".join(["", *self.cells]))) and "".join(self.cells).isdigit()

    @property
    def has_few(self) -> bool:
        most = min(_MOST_CLASSES, max(2, 2 * len(self.values) // 3))
        return 0 < len(self.distinct) <= most


class _Neighbours:
    """The columns of numbers, for what they show of one another."""

    def __init__(self, columns: Mapping[int, _Column], least_rows: int) -> None:
        self.columns, self.least_rows = columns, least_rows
        self.names = {column.name for column in columns.values()}
        self.edges = (min(columns), max(columns))

    @cached_property
    def padded(self) -> int:
        return sum(bool(c.values) and c.is_padded for c in self.columns.values())

    @cached_property
    def are_large(self) -> bool:
        """Among populations or sums of money, one more long number is nothing special."""
        large = sum(bool(c.values) and max(c.values) >= 10_000 for c in self.columns.values())
        return 2 * large > len(self.columns)

    @cached_property
    def coarse(self) -> int:
        """How many hold a few whole numbers, as ratings and counts do."""
        return sum(c.has_few and len(c.distinct) <= 12 for c in self.columns.values())


def find_codes(
    headings: Sequence[str], numeric: Mapping[int, Sequence[str]], least_rows: int
) -> dict[int, Code]:
    """Judge the columns of numbers. With fewer than `least_rows`, cells alone prove nothing."""
    if not numeric:
        return {}
    table = _Neighbours({j: _Column(headings[j], c) for j, c in numeric.items()}, least_rows)
    found = {j: code for j in numeric if (code := _by_heading(j, table, headings))}
    rest = {j: column for j, column in table.columns.items() if j not in found}
    if len(rest) > 1:
        others = _Neighbours(rest, least_rows)
        found |= {j: code for j in rest if (code := _by_cells(j, others))}
    return found


def _by_heading(index: int, table: _Neighbours, headings: Sequence[str]) -> Code | None:
    column, sure = table.columns[index], Code(IDENTIFIERS)
    name, cells = column.name, column.cells
    is_index = index == 0 and not name and len(headings) > 1 and all(headings[1:])
    if is_index or name.startswith("__index_level_"):  # pandas' index may be any numbers
        return sure if all(map(NUMERAL.fullmatch, cells)) else None
    if name and column.meaning is Meaning.DATE:  # spreadsheets and clocks write them as numbers
        are_dates = all(re.fullmatch(r"\d{5,}(?:[.,]\d+)?|\d\d?/\d\d?", cell) for cell in cells)
        return sure if are_dates else None
    if not name or (column.meaning is Meaning.MEASURE and name[0] != "X") or not column.values:
        return None
    if _R_ROW_NAMES.fullmatch(name) and not {"Y", "Z"} & table.names and len(table.columns) > 2:
        is_filtered = column.is_unique and index < 2 and (column.is_sorted or not headings[0])
        if column.counts or (is_filtered and (column.runs_on or not headings[0])):
            return sure
        return Code(IDENTIFIERS, "may hold the row numbers that R adds") if is_filtered else None
    if column.meaning in (Meaning.MEASURE, Meaning.UNKNOWN):
        return None
    is_long = column.is_unique and column.length > 4
    match column.meaning:
        case Meaning.IDENTIFIER:
            return sure
        case Meaning.NUMBERED if (
            column.counts or column.runs_on or is_long or column.is_padded or column.has_runs
        ):
            return sure
        case Meaning.NUMBERED:
            return Code(IDENTIFIERS, _HEADED)
        case Meaning.COUNTER if name.lower() == "index" and (
            index == 0 or "level_0" in table.names
        ):
            return sure
        case Meaning.COUNTER if (
            column.counts or column.runs_on or (column.length > 6 and _is_serial(column, False))
        ):
            # Beside one other column, `n` is as likely its argument.
            return None if len(name) == 1 and len(table.columns) == 2 else sure
        case Meaning.COUNTER if (
            index == 0 and column.is_unique and (column.length > 2 or column.is_sorted)
        ):
            return Code(IDENTIFIERS, _HEADED) if len(name) > 1 and len(column.cells) > 3 else None
        case Meaning.CLASS if column.has_few and _are_codes(column, table):
            return Code(CLASS_CODES)
        case Meaning.CLASS | Meaning.KIND if column.has_few:
            return Code(CLASS_CODES, "has a heading and cells such as classes have")
    return None


def _are_codes(column: _Column, table: _Neighbours) -> bool:
    """Small numbers, unless `Label` is one more thing that was rated from 1 to 5."""
    are_ratings = table.coarse == len(table.columns) and min(column.distinct) > 0
    return max(column.distinct) <= _MOST_CLASSES and not (are_ratings and len(column.distinct) > 3)


def _by_cells(index: int, table: _Neighbours) -> Code | None:
    column = table.columns[index]
    # After x1, x2, …, a last column y is what machine learning calls the classes.
    is_y = column.name in ("y", "Y") and index == table.edges[1] and column.has_few
    is_named = bool(column.name) and not is_y
    if (is_named and column.meaning is Meaning.MEASURE) or not (values := column.values):
        return None
    # Files of fixed width pad their measurements too, and marks out of 20 are written 08.
    if column.is_padded and table.padded < len(table.columns):
        if column.counts or max(map(len, column.cells)) > (2 if column.is_unique else 3):
            return Code(IDENTIFIERS)
        if column.length == 3:
            return Code(IDENTIFIERS, "holds numbers padded with zeros, as codes are")
    may_be_serial = not table.are_large
    if may_be_serial and len(values) > 3 and column.length > 6 and _is_serial(column, False):
        return Code(IDENTIFIERS, _LONG)
    if len(values) < table.least_rows or len(table.columns) < 3:
        return None
    if column.runs_on or (column.is_unique and column.counts):
        return Code(IDENTIFIERS, "counts the rows")
    if column.name.lower().endswith(("id", "no", "nr")) and (column.has_runs or column.length > 4):
        return Code(IDENTIFIERS, _HEADED)
    if may_be_serial and _is_serial(column, index == table.edges[0]):
        return Code(IDENTIFIERS, _LONG)
    if table.coarse <= 1 and column.has_few and _is_coded(column, index in table.edges, is_named):
        return Code(CLASS_CODES, "holds a few whole numbers that look like the codes of classes")
    return None


def _is_serial(column: _Column, is_first: bool) -> bool:
    cells = column.cells
    if min(column.values) < 1000 or 5 * len(column.distinct) < 4 * len(cells):
        return False
    if 2 * sum(cell.endswith("0") for cell in cells) > len(cells):  # amounts are rounded
        return False
    if column.length > 5 and len({cell[:2] for cell in cells}) < 3:
        return True
    is_long = column.length > 5 if column.name else sorted(column.values)[len(cells) // 2] >= 1e5
    return is_first and is_long


def _is_coded(column: _Column, is_edge: bool, is_named: bool) -> bool:
    codes = column.distinct
    if len(codes) < 2 or not -1 <= min(codes) <= 2 or max(codes) > _MOST_CLASSES:
        return False
    if column.is_sorted:  # class after class
        return is_edge or not is_named
    is_rating = len(codes) > 3 and min(codes) > 0
    return is_edge and not is_named and not is_rating

"""Rows of text cells: what every source is reduced to before anything is decided about it."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from exactpca.document.words import counted
from exactpca.errors import InputError

# A layout is decided from the first and the last rows, however many lie between them.
HEAD, TAIL = 500, 12


class Row(NamedTuple):
    number: int  # as the user counts: the line of a file, the row of a sheet
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # none of them empty
    name: str = ""  # of the file; empty for an inline table
    header: bool | None = None  # whether the first row is a header, if the notation says so
    labelled: bool = False  # the notation says that the first column names the samples
    oriented: bool = False  # the notation says which way the features run
    delimiter: str = ""  # set only where each row is a record of a delimited text
    delimiter_given: bool = False
    labelled_width: int = 0  # of a delimited text's rows, if they open with words
    quotes_first: bool = False  # only the first cell of a row is quoted, as R writes row names
    ruled: bool = False  # a rule sets the first row apart, as it does a header
    comment: Row | None = None  # the comment just above the first row, which may be a header
    source_rows: tuple[int, ...] = ()  # of a transposed grid: the row behind each column
    notes: tuple[str, ...] = ()

    def transposed(self) -> "Grid":
        columns = zip_longest(*(row.cells for row in self.rows), fillvalue="")
        rows = [Row(j, list(cells)) for j, cells in enumerate(columns, 1) if any(cells)]
        return replace(
            self,
            rows=rows,
            header=self.labelled or None,
            labelled=bool(self.header),
            oriented=True,
            comment=None,
            source_rows=tuple(row.number for row in self.rows),
        )

    def place(self, row: Row, column: int | None = None) -> str:
        """Where the user finds a row or a cell, as the opening of a message."""
        if self.source_rows:
            within = "" if column is None else f"row {self.source_rows[column]}, "
            where = f"{within}column {row.number}"
        else:
            where = f"row {row.number}" + (
                "" if column is None else f", column {self.column_number(column)}"
            )
        return f"{self.name}, {where}" if self.name else where.capitalize()

    def column_number(self, column: int) -> int:
        """As the user counts, and as an option takes it."""
        return column + 1

    def ragged(self, row: Row, width: int) -> InputError:
        count = len(row.cells if len(row.cells) < width else trimmed(row.cells))
        others = "columns" if self.source_rows else "rows"
        return InputError(
            f"{self.place(row)} has {counted(count, 'cell')}, but the other {others} have {width}."
        )


def numbered(rows: list[list[str]], first: int = 1) -> list[Row]:
    return [Row(number, cells) for number, cells in enumerate(rows, first) if any(cells)]


def trimmed(cells: list[str]) -> list[str]:
    """The cells up to the last that holds anything."""
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]

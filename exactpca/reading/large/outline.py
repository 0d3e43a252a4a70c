"""Where the rows of a long file start and end, found from its first and last lines alone."""

import re
from typing import BinaryIO, NamedTuple

from exactpca.reading.cells import CellReader
from exactpca.reading.footer import find_footer
from exactpca.reading.grid import HEAD, TAIL, Row, trimmed
from exactpca.reading.heading import set_aside
from exactpca.reading.layout import Layout
from exactpca.reading.notations.choose import text_grid
from exactpca.reading.notations.console import bare_code
from exactpca.reading.notations.delimited import COMMENT, marked_row, split_line
from exactpca.reading.notations.printouts.plain import without_margin
from exactpca.reading.orientation import has_features_in_rows
from exactpca.reading.plan import Plan, make_plan
from exactpca.reading.stored import Stored


class Outline(NamedTuple):
    plan: Plan
    start: int  # in bytes
    end: int
    first_line: int
    notes: tuple[str, ...]  # on what stands below the table


def outline_of(stored: Stored, layout: Layout) -> Outline | None:
    """None where the file's lines are not simply its samples."""
    if layout.given or layout.features_in_rows or layout.parameters:
        return None
    with stored.open() as file:
        lines, filled = [], 0
        while filled < HEAD + 200 and (line := file.readline()):
            lines.append(line)
            filled += bool(line.strip(b" \t\r\n,;"))
        head = whole_records(b"".join(lines), file)
        is_whole = len(head) == stored.size
        file.seek(tail_start := max(0, stored.size - 2**16 - 2 * TAIL * len(lines[-1])))
        tail = file.read().split(b"\n")
    if b"\0" in head or re.search(rb"\r(?!\n)", head) or head.lstrip()[:1] in (b"[", b"{", b"("):
        return None
    if without_margin(opening := stored.decode(head)) != opening or bare_code(opening):
        return None
    grid = text_grid(opening, stored.name, layout)
    if not grid.delimiter or len(grid.rows) < 20 or has_features_in_rows(grid, layout):
        return None
    # The tail may begin inside a quoted cell, so its lines are split one by one.
    texts = enumerate(stored.decode(b"\n".join(tail[1:])).split("\n"), 1)
    rows = (
        Row(i, marked_row(text, grid.delimiter, grid.labelled_width))
        if COMMENT.match(text)
        else Row(i, split_line(text, grid.delimiter))
        for i, text in texts
    )
    last = [row for row in rows if any(row.cells)]
    footer = find_footer(last, CellReader(), layout.totals)
    last, end = last[: len(last) - len(footer)], stored.size
    if len({len(trimmed(row.cells)) for row in last[-TAIL:]}) == TAIL:
        return None  # a triangle
    if footer:
        end = tail_start + sum(len(line) + 1 for line in tail[: footer[0].number])
        if is_whole:
            del grid.rows[-len(footer) :]
    plan = make_plan(grid, layout, last[-TAIL:], footer)
    first_line = grid.rows[plan.start].number
    start = sum(map(len, lines[: first_line - 1]))
    return Outline(plan, start, end, first_line, set_aside(footer, "below"))


def whole_records(data: bytes, file: BinaryIO) -> bytes:
    """The data with what follows it up to the end of a line that is not inside quotation marks."""
    data += b"" if data.endswith(b"\n") else file.readline()
    if b'"' in data and data.count(b'"') % 2:
        more = b""
        for _ in range(100):
            more += file.readline()
            if more.count(b'"') % 2:
                return data + more
    return data

"""Features written as lists with names, as textbooks set their problems."""

import re
from dataclasses import replace

from exactpca.reading.cells import CellReader, readings
from exactpca.reading.grid import Grid, Row
from exactpca.reading.heading import set_aside
from exactpca.reading.layout import Layout
from exactpca.reading.notations.brackets import ASSIGNED, listed_rows
from exactpca.reading.orientation import either_way


def named_lists_grid(text: str, name: str, layout: Layout) -> Grid | None:
    """`X = 1, 2, 3` and `Y = 1, 4, 9`, on lines of their own or set apart by semicolons."""
    if not re.search(r"=|:\s|<-", text[:20_000]):
        return None
    # A list goes on after a comma, and ends where another name is given.
    text = re.sub(r",[^\S\n]*\n(?=\s*[-+−.\d])", ", ", text)
    text = re.sub(
        r"(?<=[\d)\]}])[;,]?[^\S\n]*(?:(?<=[;,\s])(?:and )?(?=[^\W\d]\w*\s*(?:=|<-|: )))",
        "\n",
        text,
    )
    lists: list[tuple[int, str, str]] = []
    prose: list[Row] = []
    for number, line in enumerate(text.split("\n"), 1):
        assigned = ASSIGNED.match(line)
        values = line[assigned.end() :].strip().rstrip(".;") if assigned else ""
        if (
            assigned
            and re.match(r"[\[({]|[-+−–.√\d]|\S+,", values)
            and re.search(r"[,;\s]", values)
        ):
            lists.append((number, assigned[1], values))
        elif line.strip() and not line.lstrip().startswith("#"):
            if holds_data(line):
                return None
            prose.append(Row(number, line.split()))
    if not lists or (len(lists) == 1 and re.search(r"[\[({;]", lists[0][2])):
        return None
    lines = [re.sub(r"^\(?[\[({]([^\[\]]*?)[\])}]{1,2}$", r"\1", values) for _, _, values in lists]
    grid = listed_rows(lines, name, layout)
    rows = [Row(lists[n - 1][0], [lists[n - 1][1], *cells]) for n, cells in grid.rows]
    grid = replace(grid, rows=rows, header=False, labelled=True, notes=set_aside(prose, "beside"))
    are_points = all(re.match(r"\((?!\[)", values) for _, _, values in lists)
    return oriented_lists(grid, layout, are_points)


def oriented_lists(grid: Grid, layout: Layout, are_points: bool) -> Grid:
    """Rows that each open with a name, as features or as samples."""
    rows = grid.rows
    if not rows or layout.given or layout.labels is not None:
        return grid
    are_axes = all(row.cells[0].lower() in ("x", "y", "z") for row in rows)
    are_long = len(rows[0].cells) - 1 > len(rows)
    if layout.features_in_rows or are_axes or (are_long and not are_points):
        return grid.transposed()
    if are_points and not are_long:
        return grid
    raise either_way(rows[0].cells[0])


def holds_data(line: str) -> bool:
    """Whether a line is more than prose, which may stand around named lists."""
    words = re.findall(r"[^\s,;|\[\]()]+", line)
    numbers = sum(bool(readings(word)) or CellReader().is_number(word) for word in words)
    return bool(words) and (
        2 * numbers > len(words) or (numbers > 0 and bool(re.search(r"[,;\t]\S", line)))
    )

"""What is particular to a given matrix: triangles, letters, and names on both edges."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from exactpca.document.words import unreadable
from exactpca.errors import InputError
from exactpca.reading.cells import MISSING, OPERATOR_WORDS, CellReader
from exactpca.reading.column_names import choose_columns
from exactpca.reading.grammar import parse
from exactpca.reading.grid import TAIL, Grid, Row, trimmed
from exactpca.reading.layout import Layout
from exactpca.reading.names import NAME, parameter_name, symbol
from exactpca.reading.plan import Plan
from exactpca.reading.table import default_features
from exactpca.reading.text import quoted

_COMMANDS = re.compile(rf"{OPERATOR_WORDS}|(?<=[\d.])[eE][-+]?\d+")
# O and l pass for digits, nobody writes a factor of 1, and pi is no free parameter.
_SLIP = re.compile(r"(?<![\d.^/])1[A-Za-z]|\d[A-Za-z]\d|\d[I]")
_NOT_PARAMETERS = ("O", "o", "l", "π")


def letters_of(grid: Grid, layout: Layout) -> tuple[str, ...]:
    """The parameters of an inline matrix, whose shape shows that its first row is no header."""
    lengths = [len(trimmed(row.cells)) for row in grid.rows]
    size, cells = len(lengths), CellReader()
    stairs = list(range(1, size + 1))
    if grid.name or grid.header or grid.labelled or layout.header or layout.labels is not None:
        return ()
    if lengths not in ([size] * size, stairs, stairs[::-1]) or _has_named_edges(grid, cells):
        return ()
    found = {
        (row.number, j): (row, list(_names(text)))
        for row in grid.rows
        for j, text in enumerate(row.cells)
        if text not in MISSING and not cells.is_number(text)
    }
    single = {name for _, names in found.values() for name in names if len(name.split("_")[0]) == 1}
    single -= set(_NOT_PARAMETERS)
    for (_, j), (row, names) in found.items():
        known = all(name in single or set(name) <= single for name in names)
        try:
            parse(row.cells[j])
        except InputError as error:
            cell = f"{grid.place(row, j)}: {quoted(row.cells[j])}"
            raise InputError(unreadable(cell, error)) from None
        if not known or _SLIP.search(_COMMANDS.sub(" ", row.cells[j])):
            raise InputError(
                f"{grid.place(row, j)}: {quoted(row.cells[j])} is not a number. "
                "If it holds a parameter, name that in --parameters."
            )
    return tuple(dict.fromkeys(n for _, names in found.values() for n in names if n in single))


def _names(text: str) -> Iterator[str]:
    for match in re.finditer(NAME, _COMMANDS.sub(" ", text)):
        try:
            yield parameter_name(symbol(match[0]))
        except InputError:
            yield match[0]


def _has_named_edges(grid: Grid, cells: CellReader) -> bool:
    """A blank or a word in the corner, with names across and down and numbers within."""
    corner, *across = grid.rows[0].cells
    if not corner:
        return True
    inside = [text for row in grid.rows[1:] for text in row.cells[1:]]
    down = [row.cells[0] for row in grid.rows[1:]]
    has_word = any(
        len(name) > 1 and name.isalpha() for text in (corner, *across) for name in _names(text)
    )
    edges_match = len(across) > 1 and across == down and not any(map(cells.is_number, across))
    return edges_match and has_word and all(map(cells.is_number, inside))


def mirrored(grid: Grid, cells: CellReader) -> Grid:
    """The whole matrix, where the last rows are its lower or upper triangle."""
    labels, values, starts = [], [], []
    for row in reversed(grid.rows):
        filled = trimmed(row.cells)
        start = next((j for j, text in enumerate(filled) if cells.is_number(text)), len(filled))
        if start == len(filled) or not all(filled[start:]) or any(filled[1:start]):
            break
        labels.append(filled[:1] if start and filled[0] else [])
        values.append(filled[start:])
        starts.append(start)
        if len(values) > 1 and abs(len(values[-1]) - len(values[-2])) != 1:
            del labels[-1], values[-1], starts[-1]
            break
    labels, values, starts = labels[::-1], values[::-1], starts[::-1]
    size, lengths = len(values), [len(row) for row in values]
    stairs, shifts = list(range(1, size + 1)), [start - starts[0] for start in starts]
    if len(set(map(len, labels))) > 1:
        return grid
    if size > 1 and lengths == stairs and not any(shifts):
        side, full = (
            "lower",
            [[values[max(i, j)][min(i, j)] for j in range(size)] for i in range(size)],
        )
    elif size > 1 and lengths == stairs[::-1] and shifts in ([0] * size, list(range(size))):
        side, full = (
            "upper",
            [[values[min(i, j)][abs(i - j)] for j in range(size)] for i in range(size)],
        )
    else:
        return grid
    above, triangle = grid.rows[:-size], grid.rows[-size:]
    rows = [Row(row.number, labels[i] + full[i]) for i, row in enumerate(triangle)]
    note = f"The matrix was given as its {side} triangle, and completed by symmetry."
    return replace(grid, rows=above + rows, notes=(*grid.notes, note))


def refuse_triangle(grid: Grid, cells: CellReader) -> None:
    """Rows of samples are all as long, and those of a matrix's triangle are not."""
    whole = mirrored(grid, cells)
    if whole is grid:
        return
    size = sum(map(cells.is_number, whole.rows[-1].cells))
    above = grid.rows[:-size]
    diagonal = [row.cells[i - size] for i, row in enumerate(whole.rows[-size:])]
    kind = "correlation" if all(re.fullmatch("1(?:[.,]0*)?", d) for d in diagonal) else "covariance"
    numeric = sum(any(map(cells.is_number, row.cells[1:])) for row in above[-TAIL:])
    if (size > 2 and numeric < 2) or (kind == "correlation" and not numeric):
        raise InputError(
            f"{grid.name or 'The table'} is a triangle of numbers, so its rows are no samples. "
            f"If it is half of a {kind} matrix, add --given {kind}."
        )


def has_numbered_columns(grid: Grid) -> bool:
    """Journals head the columns 1, 2, 3 and name only the rows."""
    size = len(grid.rows) - 1
    numbers = [cell.strip("().") for cell in trimmed(grid.rows[0].cells)[-size:]]
    named = all(len(row.cells) == size + 1 for row in grid.rows[1:])
    return size > 1 and named and numbers == [str(j + 1) for j in range(size)]


def arrange(plan: Plan, rows: Sequence[Row], layout: Layout) -> tuple[Plan, Sequence[Row]]:
    """Name the features from either edge, put the rows in the columns' order, and choose some."""
    roles = plan.roles
    names = roles.names
    if len(rows) != len(names) or any(len(row.cells) < plan.width for row in rows):
        return plan, rows
    if roles.label is not None:
        labels = tuple(row.cells[roles.label] for row in rows)
        if sorted(labels) == sorted(names):
            rows = [rows[labels.index(name)] for name in names]
        elif len(set(labels)) == len(labels) and not all(map(str.isdigit, labels)):
            unnamed = names == default_features(len(names)) or not re.search(
                r"[^\W\d]", "".join(names)
            )
            names = labels if unnamed else names
    kept = range(len(names)) if layout.columns is None else choose_columns(layout.columns, names)
    roles = roles._replace(
        features=[roles.features[j] for j in kept], names=tuple(names[j] for j in kept), label=None
    )
    return replace(plan, roles=roles), [rows[i] for i in kept]

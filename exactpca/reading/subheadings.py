"""Rows right under a header that say more of its columns, and are no samples."""

import re
from collections.abc import Sequence

from exactpca.reading.cells import MISSING, TYPO
from exactpca.reading.grid import Grid, Row
from exactpca.reading.numerals import NUMERAL


def is_subheading(grid: Grid, top: int, index: int, first: int, numeric: Sequence[int]) -> bool:
    """Whether a row under the header says more of the columns, and is no sample gone wrong."""
    row, data = grid.rows[index].cells, [r.cells for r in grid.rows[first : first + 20]]
    over = [row[j] for j in numeric if j < len(row)]
    if any(cell and (cell in MISSING or TYPO.fullmatch(cell)) for cell in over):
        return False
    if bool(row[0]) != any(cells[0] for cells in data) and numeric[0]:
        return True  # it has a label where samples have none, or none where they have one
    if not any(over):  # under two levels of names, pandas names its index
        return index > top + 1
    is_wordy = len(over) > 1 and all(len(cell) > 1 for cell in over)
    return is_wordy and (not has_repeats(over) or has_repeats(grid.rows[top].cells))


def are_top_marks(rows: Sequence[Row], numeric: Sequence[int]) -> bool:
    """`Max, 100, 20` over a class's marks: round numbers that nobody exceeds."""
    first, *others = (row.cells for row in rows)
    is_named = re.fullmatch(r"(?i)max(?:imum|\.)?|punkte|points|marks|weights?|", first[0])
    if (
        not (is_named and numeric[0])
        or len(others) < 3
        or not others[0][0]
        or any(len(row) <= numeric[-1] for row in (first, *others))
    ):
        return False
    marks = [j for j in numeric if first[j]]
    return all(
        re.fullmatch(r"\d*[05](?:\.0+)?", first[j])
        and all(float(row[j]) <= float(first[j]) for row in others if NUMERAL.fullmatch(row[j]))
        for j in marks
    )


def has_repeats(names: Sequence[str]) -> bool:
    filled = list(filter(None, names))
    return len(set(filled)) < len(filled)

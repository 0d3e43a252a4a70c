"""A first row of numbers that may be a header: years, wavelengths, or 0, 1, 2."""

import re
from collections.abc import Sequence
from itertools import pairwise

from exactpca.errors import InputError
from exactpca.reading.cells import rough_value
from exactpca.reading.grid import HEAD, Grid, Row
from exactpca.reading.table import spread
from exactpca.reading.text import quoted

_LABEL_HEADING = re.compile(r"(?i)name|label|id|sample|country|region|state|city|student|year")


def numbers_are_header(
    grid: Grid, first: int, numeric: Sequence[int], presume: bool = False
) -> bool:
    """They are if a blank corner says so, or if they are a scale far from all that is under it.

    If they are merely unlike the rows under them, the user is asked, or it is presumed.
    """
    row, below = grid.rows[first], grid.rows[first + 1 : first + HEAD]
    filled = [j for j in numeric if j < len(row.cells) and row.cells[j]]
    values = [value for j in filled if (value := rough_value(row.cells[j])) is not None]
    if len(set(values)) < max(len(filled), 2) or len(below) < 2:
        return False
    steps = [b - a for a, b in pairwise(values)]
    are_whole = all(row.cells[j].isdigit() for j in filled)
    counting = are_whole and values[0] < 2 and set(steps) == {1}
    years = are_whole and min(values) >= 1900 and max(values) <= 2100
    is_ordered = min(steps) > 0 or max(steps) < 0
    is_even = len(values) > 2 and max(steps) - min(steps) <= 0.02 * abs(steps[0])
    has_labels = numeric[0] > 0
    has_corner = not row.cells[0] and all(other.cells[0] for other in below)
    is_scale = is_even or (is_ordered and len(values) > 3)
    if has_corner and (counting or years or is_scale or (has_labels and are_whole)):
        return True
    if counting and has_labels and len(below) == len(values) > 2 and _has_ones(below, filled):
        return True  # a journal's table of correlations
    is_named = _LABEL_HEADING.fullmatch(row.cells[0]) and row.cells[0] != below[0].cells[0]
    if not (is_ordered or years or grid.ruled or is_named):
        return False
    tried = [(values[i], _under(below, filled[i])) for i in spread(len(filled), 20)]
    under = [value for _, column in tried for value in column]
    over_decimals = 4 * sum(map(float.is_integer, under)) < len(under)
    is_rare = not any(value in column for value, column in tried)
    is_far = is_ordered and len(below) > 2 and all(_is_far(*pair) for pair in tried)
    is_fine = is_even and 4 * abs(steps[0]) <= min(values)
    if is_far and grid.name and len(below) > 4 and (years or is_fine):
        return True
    is_unlike = (
        (are_whole and over_decimals)
        or (all(map(float.is_integer, under)) and not any(map(float.is_integer, values)))
        or (len(values) > 3 and (counting or (is_even and abs(steps[0]) >= 5 and is_rare)))
    )
    is_round = is_even and are_whole and over_decimals
    if (
        (grid.ruled and (are_whole or is_even))
        or (years and 2 * sum(1600 <= value < 2400 for value in under) < len(under))
        or (counting and grid.name and (over_decimals or (values[0] == 0 and len(values) > 2)))
        or (is_round and (has_labels or len(values) > 5 or (grid.name and len(below) > 4)))
        or (is_far and (is_even or (grid.name and len(below) > 4)))
        or (has_labels and is_named and (are_whole or is_even or is_ordered))
        or (grid.name and len(below) > 4 and is_scale and is_unlike)
    ):
        if presume:
            return True
        raise InputError(
            f"{grid.place(row)}, {opening([row.cells[j] for j in filled])}, may be a header "
            "or a sample. Add --header or --no-header."
        )
    return False


def opening(cells: Sequence[str]) -> str:
    filled = list(filter(None, cells))
    return quoted(", ".join(filled[:3]) + ", …" * (len(filled) > 3), 60)


def _has_ones(rows: Sequence[Row], columns: Sequence[int]) -> bool:
    diagonal = (row.cells[j : j + 1] for row, j in zip(rows, columns, strict=True))
    return all(cell and rough_value(cell[0]) == 1 for cell in diagonal)


def _under(rows: Sequence[Row], column: int) -> list[float]:
    cells = (rows[i].cells[column : column + 1] for i in spread(len(rows), 20))
    return [value for cell in cells if cell and (value := rough_value(cell[0])) is not None]


def _is_far(value: float, column: Sequence[float]) -> bool:
    if not column:
        return False
    low, high = min(column), max(column)
    return not low - 5 * (high - low) <= value <= high + 5 * (high - low)

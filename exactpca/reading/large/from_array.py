"""What a NumPy array holds, and which of its rows and columns the options choose."""

from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactpca.errors import InputError
from exactpca.reading.column_names import choose_columns, named_columns
from exactpca.reading.grid import Grid, Row
from exactpca.reading.large.arrays import ArrayTable
from exactpca.reading.layout import Layout
from exactpca.reading.limits import check_features
from exactpca.reading.plan import dropped_note, missing_message
from exactpca.reading.spelling import spell
from exactpca.reading.table import Table, default_features


def plain_array(source: Any) -> Any:
    """A numeric array of rows; or else the same cells as lists, or as a dict of columns."""
    if names := getattr(source.dtype, "names", None):
        return {name: source[name] for name in names}
    if isinstance(source, np.ma.MaskedArray) and np.ma.is_masked(source):
        rows = zip(np.atleast_2d(source.data), np.atleast_2d(source.mask), strict=True)
        return [[None if gap else cell for cell, gap in zip(*row, strict=True)] for row in rows]
    array = np.asarray(source)
    if array.ndim not in (1, 2) or not array.size:
        raise InputError(f"A table needs rows and columns, but the array's shape is {array.shape}.")
    if array.dtype.kind == "c":
        raise InputError("The array holds complex numbers, and PCA here needs real ones.")
    array = np.atleast_2d(array.view(np.uint8) if array.dtype.kind == "b" else array)
    if array.dtype.kind in "iuf" and array.itemsize <= 8:
        return array.astype(array.dtype.newbyteorder("="), copy=False)
    return [list(row) for row in array]


def is_finite(values: Any) -> bool:
    """Whether this is a numeric array with no gap in it."""
    is_numeric = isinstance(values, np.ndarray) and values.dtype.kind in "iuf"
    return is_numeric and values.itemsize <= 8 and bool(np.isfinite(values).all())


def array_table(array: NDArray[Any], layout: Layout) -> Table:
    turned = layout.features_in_rows and not layout.given
    array = array.T if turned else array
    names = default_features(array.shape[1])
    if layout.header and len(array) > 1:
        names, array = tuple(map(spell, array[0])), array[1:]
    label, group = named_columns(layout, names)
    labels, groups = ([] if j is None else list(map(spell, array[:, j])) for j in (label, group))
    kept = [j for j in range(len(names)) if j not in (label, group)]
    if layout.columns is not None:
        kept = choose_columns(layout.columns, names, group)
    if not kept:
        raise InputError("The array has no column of numbers besides its labels.")
    check_features(len(kept))
    if kept != list(range(len(names))):
        is_square = layout.given and len(array) == len(names)
        array = array[np.ix_(kept, kept)] if is_square else array[:, kept]
    left_out: list[int] = []
    if not is_finite(array):
        complete = ~np.isnan(array).any(axis=1)
        drops = layout.drop_incomplete and not layout.given
        for i, j in np.argwhere(
            np.isinf(array) & complete[:, None] if drops else ~np.isfinite(array)
        )[:1]:
            row, column = (kept[j], i) if turned else (i, kept[j])
            place = Grid([]).place(Row(row + 1, []), column)
            if np.isnan(array[i, j]):
                raise InputError(missing_message(place, "nan", not layout.given))
            raise InputError(f"{place}: '{array[i, j]}' is not a number.")
        array, left_out = array[complete], np.flatnonzero(~complete).tolist()
        labels, groups = (list(compress(texts, complete)) for texts in (labels, groups))
    notes = dropped_note(len(left_out), len(array))
    table = ArrayTable([array.copy()])
    table.features, table.has_header = tuple(names[j] for j in kept), bool(layout.header)
    table.labels, table.groups, table.left_out, table.notes = labels, groups, left_out, notes
    table.grouped_by = None if group is None else names[group] * table.has_header
    return table

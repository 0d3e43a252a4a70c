"""Data frames of pandas and polars, and Arrow's tables."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from exactpca.reading.cells import MISSING, CellReader
from exactpca.reading.columns import assign_roles
from exactpca.reading.containers import columns_grid, name_of, spelled, values_of
from exactpca.reading.footer import find_footer
from exactpca.reading.grid import HEAD, TAIL, Grid, numbered
from exactpca.reading.large.arrays import ArrayTable
from exactpca.reading.large.from_array import is_finite
from exactpca.reading.large.running import RunningSums
from exactpca.reading.layout import Layout
from exactpca.reading.notations.aside import without_categories
from exactpca.reading.plan import categories_of
from exactpca.reading.samples import worded_labels
from exactpca.reading.spelling import Value
from exactpca.reading.summaries import MOST_NAMING
from exactpca.reading.table import Table
from exactpca.reading.tabulate import tabulate
from exactpca.reading.totals import compared


def frame_table(frame: Any, layout: Layout) -> Table:
    names, columns = list(frame.columns), _frame_columns(frame)
    if names == list(range(len(names))):  # pandas' own numbering names nothing
        names = [""] * len(names)
    index = getattr(frame, "index", None)
    is_numbered = not len(frame) or index is None or _counts_from_zero(index)
    labels = None if is_numbered else list(map(name_of, frame.index))
    categorical = [j for j, kind in enumerate(frame.dtypes) if hasattr(kind, "categories")]
    coded = [j for j in categorical if not isinstance(next(iter(columns[j]), ""), str)]
    return _table(names, columns, labels, layout, coded)


def arrow_table(table: Any, layout: Layout) -> Table:
    """One that was made from a pandas frame holds that frame's index among its columns."""
    listed = (table.schema.pandas_metadata or {}).get("index_columns", ())
    columns = list(zip(table.column_names, map(values_of, table.columns), strict=True))
    levels = [column for name, column in columns if name in listed]
    labels = list(map(name_of, zip(*levels, strict=True))) if levels else None
    kept = [(name, column) for name, column in columns if name not in listed]
    return _table([name for name, _ in kept], [column for _, column in kept], labels, layout)


def _table(
    names: list[Any],
    columns: list[Any],
    index: list[str] | None,
    layout: Layout,
    coded: Sequence[int] = (),
) -> Table:
    """`coded` are the columns of categories that are named by numbers."""
    layout, labelled = replace(layout, header=None), index is not None
    if labelled:
        names, columns = ["", *names], [index, *columns]
    if coded:
        grid = columns_grid(names, columns, labelled)
        return tabulate(without_categories(grid, [j + labelled for j in coded], layout), layout)
    is_plain = not (layout.given or layout.features_in_rows) and names and len(columns[0])
    quick = _of_arrays(list(map(name_of, names)), columns, labelled, layout) if is_plain else None
    return quick or tabulate(columns_grid(names, columns, labelled), layout)


def _of_arrays(
    names: list[str], columns: list[Any], labelled: bool, layout: Layout
) -> Table | None:
    """The features stay arrays, unless a cell has a gap or a row may be a total."""
    clean = list(map(is_finite, columns))
    ends = [_ends(c, is_clean) for c, is_clean in zip(columns, clean, strict=True)]
    # Labels stand before the first column that is plainly a feature.
    measured = next((j for j, end in enumerate(ends) if clean[j] and "." in end[0]), len(ends))
    texts = {j: spelled(columns[j]) for j in range(min(measured, MOST_NAMING)) if not clean[j]}
    if texts and _labels_suggest_totals(columns, texts.values(), layout):
        return None
    grid, cells = Grid([], header=True, labelled=labelled), CellReader(parameters=layout.parameters)
    roles = assign_roles(grid, names, ends, layout, cells)
    if not roles.features or roles.blank or not all(clean[j] for j in roles.features):
        return None
    features = [columns[j] for j in roles.features]
    if layout.totals or (layout.totals is None and (labelled or any(names))):
        running = RunningSums()
        running.add([features[j].astype(np.float64) for j in compared(len(features))])
        if running.may_hold_totals:
            return None
    table = ArrayTable.of_columns(features)
    table.features, table.notes, table.has_header = roles.names, roles.notes, roles.has_header
    table.grouped_by = roles.grouped_by
    table.labels, table.groups = (
        () if j is None else texts.get(j) or spelled(columns[j]) for j in (roles.label, roles.group)
    )
    return table


def _labels_suggest_totals(
    columns: list[Any], texts: Collection[list[str]], layout: Layout
) -> bool:
    last = zip(*(spelled(column[-TAIL:]) for column in columns), strict=True)
    if find_footer(numbered(list(map(list, last))), CellReader(), layout.totals):
        return True
    categories = categories_of(list(zip(*(text[:HEAD] for text in texts), strict=True)))
    ends_unnamed = any(text[-1] in MISSING - categories for text in texts)
    words = worded_labels({label for text in texts for label in text} - categories)
    return layout.totals is not False and (ends_unnamed or bool(words))


def _ends(column: Any, is_clean: bool) -> Sequence[str]:
    """The cells from which a column's role is decided, as in a file."""
    last = max(HEAD, len(column) - TAIL)
    if not is_clean:
        return spelled(column[:HEAD]) + spelled(column[last:])
    values = np.concatenate([column[:HEAD], column[last:]])
    if len(fractions := values[values != np.rint(values)]):
        return spelled(fractions[:3])  # it is no code, and a few cells show that
    if np.abs(values, dtype=np.float64).max() < 2**53:
        values = values.astype(np.int64)
    texts = list(map(str, values.tolist()))
    return [Value(texts[0]), *texts[1:]]


def _frame_columns(frame: Any) -> list[Any]:
    if len(kinds := set(frame.dtypes)) == 1 and getattr(kinds.pop(), "char", "") in ("d", "l"):
        return list(frame.to_numpy().T)  # far sooner than column by column
    series = [c for _, c in frame.items()] if hasattr(frame, "items") else frame.get_columns()
    return list(map(values_of, series))


def _counts_from_zero(index: Any) -> bool:
    return bool(index.dtype.kind == "i" and index.to_list() == list(range(len(index))))

"""Python's tables as text cells: lists, dicts, and SymPy's and mpmath's matrices."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from exactpca.document.words import counted
from exactpca.errors import InputError
from exactpca.reading.grid import Grid, Row
from exactpca.reading.spelling import spell
from exactpca.reading.text import quoted

_PLAIN = (str, int, float)  # nearly all cells, and far quicker to ask for than a Mapping


def python_grid(source: Any) -> Grid:
    if isinstance(source, Mapping):
        if source and all(isinstance(column, Mapping) for column in source.values()):
            keys = list(dict.fromkeys(key for column in source.values() for key in column))
            columns = [[column.get(key) for key in keys] for column in source.values()]
            return columns_grid(["", *source], [keys, *columns], labelled=True)
        indexes = [c.index for c in source.values() if hasattr(c, "iloc")]
        if not all(index.equals(indexes[0]) for index in indexes):
            raise InputError(
                "The Series have different indexes. Put them in a DataFrame to match them by "
                "index, or give them as lists to match them by position."
            )
        return columns_grid(list(source), list(source.values()))
    if hasattr(source, "tolist"):
        source = source.tolist()
    if not _is_sequence(source):
        raise InputError(
            f"Cannot read a table from {type(source).__name__}. Give a list of rows, a dict of "
            "columns, an array, a data frame, a file name or the table as text."
        )
    rows = list(source)
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return columns_grid(names, [[row.get(name) for row in rows] for name in names])
    if not any(map(_is_sequence, rows)):
        rows = [rows] if rows else []
    cells = [spelled(row if _is_sequence(row) else [row]) for row in rows]
    has_text = bool(rows) and _is_sequence(rows[0]) and any(isinstance(c, str) for c in rows[0])
    numbered = [Row(number, row) for number, row in enumerate(cells, 1)]
    if any(not row for row in cells):
        raise InputError("The table has a row with no cells.")
    return Grid(numbered, header=None if has_text else False)


def _is_sequence(value: object) -> bool:
    if hasattr(value, "is_Matrix") and value.is_Matrix:
        return True
    is_scalar = isinstance(value, str | bytes | Set | Mapping) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar


def spelled(cells: Iterable[Any]) -> list[str]:
    if hasattr(cells, "to_numpy"):
        cells = values_of(cells)
    texts = []
    for cell in cells:
        if not isinstance(cell, _PLAIN) and isinstance(cell, list | tuple | Mapping):
            raise InputError("A table has rows and columns only, but a cell here is itself a list.")
        texts.append(spell(cell))
    return texts


def columns_grid(names: Sequence[Any], columns: Sequence[Any], labelled: bool = False) -> Grid:
    texts = [spelled(column if _is_sequence(column) else [column]) for column in columns]
    for name, column in zip(names, texts, strict=True):
        if len(column) != len(texts[0]):
            raise InputError(
                f"Column {quoted(str(name))} has {counted(len(column), 'value')}, but column "
                f"{quoted(str(names[0]))} has {len(texts[0])}."
            )
    rows = [list(map(name_of, names)), *map(list, zip(*texts, strict=True))] if names else []
    numbered = [Row(number, row) for number, row in enumerate(rows)]
    return Grid(numbered, header=True, labelled=labelled)


def name_of(key: Any) -> str:
    """A label as a page should show it: the levels of a MultiIndex as words, a day with no time."""
    if isinstance(key, tuple):
        return " ".join(map(name_of, key)).strip()
    return str(key).removesuffix(" 00:00:00")


def values_of(series: Any) -> Any:
    """A column as an array, unless that would round it, as it does whole numbers with gaps."""
    if hasattr(series, "to_pylist"):
        kind = str(series.type)
        is_whole = kind.startswith(("int", "uint")) and not series.null_count
        return series.__array__() if is_whole or kind in ("float", "double") else series.to_pylist()
    kind = str(getattr(series, "dtype", "")).lower()
    if kind.startswith(("float", "double", "int", "uint")) and "128" not in kind:
        values = series.to_numpy()
        if values.dtype.kind in "iu" or not kind.startswith(("int", "uint")):
            return values
    if kind == "bool":
        return series.to_numpy().astype("u1")
    return series.to_list() if hasattr(series, "to_list") else series

"""Whatever users hand over becomes a Table."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from exactpca.errors import InputError
from exactpca.reading.cells import CellReader
from exactpca.reading.containers import python_grid
from exactpca.reading.grid import Grid
from exactpca.reading.layout import Layout
from exactpca.reading.matrices import refuse_matrix
from exactpca.reading.notations.choose import text_grid
from exactpca.reading.stored import Stored
from exactpca.reading.table import Table
from exactpca.reading.tabulate import tabulate
from exactpca.reading.text import plain_lines, quoted

# Python reads a file of this size in about the time that Arrow and NumPy take to import.
STREAM_ABOVE_BYTES = 1_500_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(source: object, layout: Layout) -> Table:
    """Read a table from its text, a file, `-` for standard input, or a Python container."""
    if isinstance(source, Table):
        return source
    if layout.given and layout.groups is not None:
        raise InputError("--groups applies to samples, and a given matrix has none.")
    table, name = _named_table(source, layout)
    if not (layout.given or layout.samples):
        refuse_matrix(table, name)
    return table


def _named_table(source: object, layout: Layout) -> tuple[Table, str]:
    """The table, and what its file is called if it has one."""
    if isinstance(source, str) and source == "-":
        name = "Standard input"
        return _stored_table(Stored(_standard_input(), name, layout.encoding), layout), name
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_file(source, layout)):
        path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for ~nobody)
        name = quoted(os.fspath(source), 200)[1:-1]
        return _stored_table(Stored(path, name, layout.encoding), layout), name
    if hasattr(source, "read") and callable(source.read):
        content, name = source.read(), "The file"
        if isinstance(content, bytes):
            return _stored_table(Stored(content, name, layout.encoding), layout), name
        return tabulate(_grid(plain_lines(content), name, layout), layout), name
    _refuse_sheet(layout)
    if isinstance(source, str):
        # A shell passes \n on as two characters.
        text = re.sub(r"(?<!\\)\\n(?![a-z])", "\n", plain_lines(source))
        return tabulate(_grid(text, "", layout), layout), ""
    return _container_table(source, layout), ""


def _container_table(source: Any, layout: Layout) -> Table:
    if hasattr(source, "collect_schema") and hasattr(source, "collect"):  # a lazy frame
        source = source.collect()
    if hasattr(source, "to_frame"):  # a Series is one feature
        source = source.to_frame()
    if hasattr(source, "column_names") and hasattr(source, "to_pydict"):
        from exactpca.reading.frames import arrow_table

        return arrow_table(source, layout)
    if hasattr(source, "columns") and hasattr(source, "dtypes"):
        from exactpca.reading.frames import frame_table

        return frame_table(source, layout)
    if hasattr(source, "toarray"):
        source = source.toarray()
    if hasattr(source, "dtype") and hasattr(source, "__array__"):
        from exactpca.reading.large.from_array import array_table, plain_array

        source = plain_array(source)
        if not isinstance(source, Mapping | list):
            return array_table(source, layout)
    return tabulate(python_grid(source), layout)


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise InputError("Standard input is closed.")
    return sys.stdin.buffer.read() if hasattr(sys.stdin, "buffer") else sys.stdin.read().encode()


def _names_file(text: str, layout: Layout) -> bool:
    """Whether the text is meant as a file's name, be there such a file or not."""
    if not text.strip() or "\n" in text or "\0" in text or len(text) > 4096:
        return False
    if re.search(r"[(\[{]\s*[\[{]|\\[bp]?matrix\{", text) and not os.path.exists(text):  # noqa: PTH110
        return False  # code, such as pd.DataFrame([…]).values
    if os.path.exists(text) or re.search(r"[\w)]\.[A-Za-z][A-Za-z0-9]{1,6}$", text):  # noqa: PTH110
        return not re.search(r"\d\.[eE]\d+$", text) or os.path.exists(text)  # noqa: PTH110
    if re.search(r"[,;=&\[(]|: ", text):
        return False
    is_number = CellReader(parameters=layout.parameters).is_number
    return not is_number(text) and not is_number(text.split()[0])


def _refuse_sheet(layout: Layout) -> None:
    if layout.sheet is not None:
        raise InputError("--sheet applies only to a workbook, such as an .xlsx or .ods file.")


def _stored_table(stored: Stored, layout: Layout) -> Table:
    if stored.read(4) in _WORKBOOK_SIGNATURES:
        from exactpca.reading.notations.workbooks.book import workbook_grid

        return tabulate(workbook_grid(stored.read(), stored.name, layout.sheet, layout), layout)
    _refuse_sheet(layout)
    if stored.size > STREAM_ABOVE_BYTES and (table := _streamed(stored, layout)):
        return table
    return tabulate(_grid(stored.text(), stored.name, layout), layout)


def _streamed(stored: Stored, layout: Layout) -> Table | None:
    from exactpca.reading.large.outline import outline_of

    if (outline := outline_of(stored, layout)) is None:
        return None
    from exactpca.reading.large.stream import NotRational, stream_table

    try:
        return stream_table(stored, outline)
    except NotRational:
        return None


def _grid(text: str, name: str, layout: Layout) -> Grid:
    if not re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return text_grid(text, name, layout)
    import json

    try:
        cells = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        if re.search(r",\s*[\]}]|\b(?:None|np\.nan)\b|\s# ", text):  # a dict as Python allows
            return text_grid(text, name, layout)
        raise InputError(f"{name or 'The table'} is not valid JSON: {error}.") from None
    return replace(python_grid(cells), name=name)

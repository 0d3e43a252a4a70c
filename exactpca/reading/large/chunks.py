"""A run of whole lines of a long file, read by Arrow where that gives what the plan would."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

from exactpca.reading.cells import MISSING
from exactpca.reading.large.arrow import POOL, Numerals, read_numerals
from exactpca.reading.notations.delimited import WIDE_SPACE
from exactpca.reading.plan import Plan
from exactpca.reading.samples import worded_labels
from exactpca.reading.summaries import HINT

_MAY_BE_COMMENT = re.compile(rb"\n *[#%/]")


class Parsed(NamedTuple):
    columns: list[Numerals]
    dropped: Sequence[int]  # positions among the lines that are not empty
    worded: Sequence[int]  # the samples whose labels hold a word such as `total`


def filled_lines(data: bytes) -> list[bytes]:
    return list(filter(None, data.splitlines()))


def parse_chunk(data: bytes, lines: int, plan: Plan) -> Parsed | None:
    """The features, if each line that is not empty is one row of plain numerals."""
    if (table := _split(data, plan)) is None or not table.num_rows:
        return None
    if table.num_rows != lines and table.num_rows != len(filled_lines(data)):
        return None  # a quoted cell runs over lines
    features = [table.column(str(j)).combine_chunks(POOL) for j in plan.roles.features]
    naming = _naming(plan)
    labels = [table.column(name).combine_chunks(POOL) for name in naming]
    for name in table.column_names[len(features) + len(naming) :]:
        column = table.column(name).combine_chunks(POOL)
        if np.frombuffer(column.buffers()[1], np.int32)[len(column)]:
            return None  # something stands in a column that should be empty
    dropped: list[int] = []
    if gaps := [column.is_null() for column in features if column.null_count]:
        from pyarrow import compute

        incomplete = gaps[0]
        for gap in gaps[1:]:
            incomplete = compute.or_(incomplete, gap)
        dropped = compute.indices_nonzero(incomplete).to_pylist()
        kept = compute.invert(incomplete)
        features, labels = ([column.filter(kept) for column in part] for part in (features, labels))
        if not len(features[0]) or _has_bare_delimiters(data, plan):
            return None
    mark = _mark(plan)
    columns = [numerals for texts in features if (numerals := read_numerals(texts, mark))]
    if len(columns) < len(features):
        return None
    return Parsed(columns, dropped, sorted({i for texts in labels for i in _worded(texts, plan)}))


def _naming(plan: Plan) -> list[str]:
    """The columns of text in which a row may be called a total."""
    others = {*plan.roles.features, *plan.roles.blank}
    return [str(j) for j in range(plan.naming) if j not in others and plan.totals is not False]


def _worded(texts: Any, plan: Plan) -> list[int]:
    from pyarrow import compute

    texts = texts.view(pa.binary())
    hinted = compute.match_substring_regex(texts, HINT)
    if not hinted.true_count:
        return []
    found = compute.unique(texts.filter(hinted)).to_pylist()
    words = [word for word in found if word.decode(errors="replace").strip() not in plan.categories]
    is_worded = compute.is_in(texts, pa.array(words, pa.binary()))
    places: list[int] = compute.indices_nonzero(is_worded).to_pylist()
    return places


def parse_wide_chunk(data: bytes, plan: Plan) -> Numerals | None:
    """All the features as one array, row after row. Arrow's reader is slow on many columns."""
    from pyarrow import compute

    delimiter, lines = plan.grid.delimiter.encode(), filled_lines(data)
    if b'"' in data or plan.roles.blank or plan.drop_incomplete or _may_hold_comments(data):
        return None
    if delimiter not in b",;\t" or {line.count(delimiter) for line in lines} != {plan.width - 1}:
        return None
    labels = {cell for line in lines for cell in line.split(delimiter, plan.naming)[:-1]}
    if worded_labels(
        {label.decode(errors="replace").strip() for label in labels} - plan.categories
    ):
        return None
    joined = delimiter.join(lines)
    whole = [None, pa.py_buffer(np.array([0, len(joined)], np.int32)), pa.py_buffer(joined)]
    cells = compute.split_pattern(pa.Array.from_buffers(pa.string(), 1, whole), delimiter).values
    starts = np.arange(len(lines), dtype=np.int64) * plan.width  # the type that Arrow is told
    wanted = (starts[:, None] + plan.roles.features).ravel()
    indices = pa.Array.from_buffers(pa.int64(), len(wanted), [None, pa.py_buffer(wanted)])
    return read_numerals(cells.take(indices), _mark(plan))


def _mark(plan: Plan) -> str | None:
    return "." if plan.cells.takes_points else plan.cells.decimal


def _may_hold_comments(data: bytes) -> bool:
    has_mark = any(mark in data for mark in (b"#", b"%", b"/"))
    return has_mark and bool(_MAY_BE_COMMENT.search(b"\n" + data))


def _has_bare_delimiters(data: bytes, plan: Plan) -> bool:
    """Such a row is an empty line, not an incomplete sample."""
    return bool(
        re.search(rb'\n[ "' + re.escape(plan.grid.delimiter.encode()) + rb"]+\r?\n", b"\n" + data)
    )


def _split(data: bytes, plan: Plan) -> Any:
    delimiter = plan.grid.delimiter
    if delimiter == WIDE_SPACE or not delimiter.isascii() or _may_hold_comments(data):
        return None
    if delimiter == " ":
        if not data.isascii() or any(mark in data for mark in (b'"', b"(", b"{", b"\t", b" - ")):
            return None
        while b"  " in data:
            data = data.replace(b"  ", b" ")
        data = (
            data.replace(b"\n ", b"\n").replace(b" \r", b"\r").replace(b" \n", b"\n").lstrip(b" ")
        )
    elif b' "' in data:  # Arrow does not see a quotation that follows a space
        return None
    count = plan.width
    if data[: data.find(b"\n")].rstrip(b"\r").endswith(delimiter.encode()):
        count = max(count, data.count(delimiter.encode(), 0, data.find(b"\n")) + 1)
    empty = (*plan.roles.blank, *range(plan.width, count))
    wanted = [*map(str, plan.roles.features), *_naming(plan), *map(str, empty)]
    try:
        return csv.read_csv(
            pa.py_buffer(data),
            csv.ReadOptions(
                use_threads=False,
                block_size=len(data) + 1,
                column_names=list(map(str, range(count))),
            ),
            csv.ParseOptions(delimiter=delimiter),
            csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(wanted, pa.string()),
                include_columns=wanted,
                null_values=list(MISSING),
                strings_can_be_null=plan.drop_incomplete and not empty,
            ),
            memory_pool=POOL,
        )
    except pa.ArrowInvalid:
        return None

"""CSV in which users' text stays text."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice
from operator import add
from typing import Any

from exactpca.algebra.number import Number
from exactpca.algebra.sympy_text import sympy_text
from exactpca.document.words import blanked
from exactpca.errors import InputError
from exactpca.progress import progress
from exactpca.solvers.analysis import Analysis


def text_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula and no terminal for a command."""
    plain = blanked(text)
    return "'" + plain if plain.lstrip().startswith(("=", "+", "-", "@")) else plain


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    buffer = StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(rows)
    return buffer.getvalue()


def _cell(value: Number, digits: int) -> str:
    if (rounded := value.decimal(digits)) is not None:
        return rounded.text
    return "" if (form := value.form()) is None else text_cell(sympy_text(form))


def _lines(block: Any, digits: int) -> list[str]:
    if not hasattr(block, "balls"):
        return csv_text([_cell(score, digits) for score in row] for row in block).splitlines()
    from exactpca.render.bulk_decimals import decimal_lines

    return decimal_lines(block, digits, lambda score: _cell(score, digits))


def scores_csv(analysis: Analysis, digits: int) -> Iterator[str]:
    """The table of scores, a block of rows at a time. New points follow the samples."""
    if not analysis.problem.has_data and analysis.problem.new_points is None:
        raise InputError("A given matrix has no scores to write as CSV. Try --format json.")
    return _score_blocks(analysis, digits)


def _score_blocks(analysis: Analysis, digits: int) -> Iterator[str]:
    problem = analysis.problem
    tables = {"": analysis.table if problem.has_data else None, "new ": problem.new_points}
    is_grouped = analysis.table.grouped_by is not None
    yield csv_text(
        [["sample", *(f"PC{j + 1}" for j in range(analysis.k)), *["group"] * is_grouped]]
    )
    for prefix, table in tables.items():
        if table is None:
            continue
        start, numbers = 0, table.numbers()
        for block in progress(analysis.score_blocks(table), "Writing scores"):
            places = range(start, start + len(block))
            names = [f"{prefix}{number}" for number in islice(numbers, len(block))]
            if any(labels := list(map(table.label, places))):
                cells = ([text_cell(a or b)] for a, b in zip(labels, names, strict=True))
                names = csv_text(cells).splitlines()
            lines = _lines(block, digits)
            if is_grouped:
                groups = csv_text(["", text_cell(table.group(i) or "")] for i in places)
                lines = list(map(add, lines, groups.splitlines()))
            pairs = zip(names, lines, strict=True)
            yield "".join([f"{name},{line}\n" for name, line in pairs])
            start += len(block)

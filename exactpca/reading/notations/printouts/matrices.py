"""Matrices as MATLAB, Octave and Julia print them."""

import re
from collections.abc import Sequence

from exactpca.errors import InputError
from exactpca.reading.grid import Grid, Row
from exactpca.reading.notations.console import refuse_shortened
from exactpca.reading.notations.printouts.plain import shortened
from exactpca.reading.numerals import NUMERAL
from exactpca.reading.spelling import Value
from exactpca.reading.text import quoted

_NAME = re.compile(r"[\w.]+ =|Diagonal Matrix")
_SIZE = re.compile(
    r"(\d+)[×x](\d+) (?:\w*(?:Matrix|Array)|[Aa]djoint|[Tt]ranspose|Symmetric|reshape)\b.*:"
    r"|\w+ = (\d+)×(\d+)"
)
_SCALE = re.compile(r"1(?:\.0+)?e([-+]\d{1,4}) +\*")
_COLUMNS = re.compile(r"Columns? (\d{1,6})(?: (?:through|and|to) (\d{1,6}))?:?")


def printed_matrix(lines: Sequence[str], name: str) -> Grid | None:
    """With its size above it, or a common factor, or in blocks of columns."""
    top = [line.strip() for line in lines[:12] if line.strip()][:3]
    if not any(mark.fullmatch(line) for line in top for mark in (_SIZE, _SCALE, _COLUMNS)):
        return None
    blocks: list[list[Row]] = [[]]
    size, exponent, width = None, 0, 0
    spans: list[int] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        is_above = not any(blocks)
        if not line or (is_above and _NAME.fullmatch(line)):
            continue
        if is_above and (stated := _SIZE.fullmatch(line)):
            size = tuple(int(n[:9]) for n in stated.groups() if n)
        elif is_above and (scale := _SCALE.fullmatch(line)):
            exponent = int(scale[1])
        elif span := _COLUMNS.fullmatch(line):
            if int(span[1]) != width + 1 or (blocks[0] and not spans):
                raise shortened(f"{quoted(line)} does not follow on from the columns before it")
            spans.append(int(span[2] or span[1]) - width)
            width += spans[-1]
            blocks += [[]] * (len(spans) > 1)
        else:
            refuse_shortened(line)
            place = Grid([], name).place(Row(number, []))
            blocks[-1].append(Row(number, [_cell(c, exponent, place) for c in line.split()]))
    rows = _joined(blocks, spans)
    if size and {(len(rows), len(row.cells)) for row in rows} != {size}:
        raise shortened(f"It is not of the size that it states, {size[0]} × {size[1]}")
    return Grid(rows, name, header=False)


def _cell(text: str, exponent: int, place: str) -> str:
    if text in ("NaN", "NA", "missing"):
        return "NA"
    if NUMERAL.fullmatch(text) and not (exponent and "e" in text.lower()):
        return Value(f"{text}e{exponent}" if exponent else text)
    if exponent or not re.fullmatch(r"-?\d+//?\d+", text):
        raise InputError(f"{place}: {quoted(text)} is not a number of the printed matrix.")
    return Value(text.replace("//", "/"))


def _joined(blocks: list[list[Row]], spans: list[int]) -> list[Row]:
    for block, span in zip(blocks, spans, strict=False):
        if len(block) != len(blocks[0]) or any(len(row.cells) != span for row in block):
            raise shortened("Its blocks of columns do not fit together")
    return [
        Row(parts[0].number, [cell for part in parts for cell in part.cells])
        for parts in zip(*blocks, strict=True)
    ]

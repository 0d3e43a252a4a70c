"""Tables in brackets: nested lists, printed arrays, MATLAB matrices and points."""

import re
from dataclasses import replace
from typing import NamedTuple

from exactpca.errors import InputError
from exactpca.reading.grid import Grid, Row
from exactpca.reading.layout import Layout
from exactpca.reading.notations.delimited import delimited_grid
from exactpca.reading.text import quoted

_NAME = r"[^\W\d][\w.]{0,40}(?: \w{1,20}){0,3}"
ASSIGNED = re.compile(
    rf"\s*(\\?{_NAME}(?:\{{\w+\}})?(?: ?\([^\W\d][^()]*\))?)\s*(?:<-|:?=|:(?=\s))\s*"
)
_POINT_NAME = re.compile(rf"[\s,;]*(?:and\s)?\s*(?:({_NAME}'?)\s*([=:])?\s*)?")
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\{(?:[^{}]|\{[^{}]*\})*\}")
_JULIA_COLUMNS = re.compile(r"\[ *\[[^\[\],]*,[^\[\]]*\] +\[")
_MATRIX_BARS = str.maketrans("⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠", "[[[]]][[[]]]")


class _Group(NamedTuple):
    before: str  # the text since the group before
    bracket: str
    inside: str


def _groups(text: str) -> tuple[list[_Group], str] | None:
    """The outermost brackets, and the text after the last. None unless they balance."""
    groups, depth, start, end = [], 0, 0, 0
    for mark in re.finditer(r"[\[\](){}]", text):
        if mark[0] in "[({":
            start, depth = (start if depth else mark.start()), depth + 1
        elif (depth := depth - 1) == 0:
            groups.append(_Group(text[end:start], text[start], text[start + 1 : mark.start()]))
            end = mark.end()
        elif depth < 0:
            return None
    return (groups, text[end:]) if groups and not depth else None


def bracketed_grid(text: str, name: str, layout: Layout) -> Grid | None:
    """`[[2,0],[0,2]]`, `[2 0; 0 2]`, a printed array, or points such as `A(2,0), B(0,2)`."""
    if not re.search(r"[\[({⎡⎛]|^\s*\|", text[:500]):
        return None
    text = re.sub(r"(?m)^#.*$|\\left|\\right|\$|\\(?=[{}])", "", text)
    text = re.sub(r"(?m)^ *\|([^|\n]*)\| *$", r"[\1]", text.translate(_MATRIX_BARS))
    if _JULIA_COLUMNS.search(text) and not (layout.given or layout.features_in_rows):
        raise InputError(
            "Lists with only a space between them are columns in Julia. Put commas between "
            "them if they are samples, or add --features-in-rows."
        )
    before = after = ""
    for _ in range(4):  # through the brackets of ([[…]])
        if grid := _points(text, name, layout):
            return apply_surroundings(before, grid, after)
        found = _groups(text)
        if found is None or not _encloses_table(last := found[0][-1], text, found[1]):
            return None
        before += text[: len(text) - len(found[1]) - len(last.inside) - 2]
        text, after = last.inside, found[1] + after
        if not re.match(r"\s*[\[({]|\s*\w+\s*\(", text) or (last.bracket == "[" and ";" in text):
            break
    if not (grid := _points(text, name, layout)):
        grid = listed_rows(re.split(r";[^\S\n]*\n?|\n", text.strip()), name, layout)
    return apply_surroundings(before, grid, after)


def _encloses_table(group: _Group, text: str, after: str) -> bool:
    """Whether these brackets hold the table, rather than being part of one of its cells."""
    before = text[: len(text) - len(after) - len(group.inside) - 2]
    outside = without_name(before).strip() + after.strip().rstrip(".;")
    return not re.search(r"[,;\n\t]", outside) and bool(
        re.search(r"[,;\n]", group.inside)
        or (group.bracket == "[" and not outside)
        or (not outside and " " in group.inside.strip())
    )


def _points(text: str, name: str, layout: Layout) -> Grid | None:
    """Brackets one after another, each a row, perhaps with a name before each."""
    if (assigned := ASSIGNED.match(text)) and len(re.findall("[=:]", text)) == 1:
        text = text[assigned.end() :]
    found = _groups(text)
    if found is None or found[1].strip(" \n\t.,;"):
        return None
    groups = [group for group in found[0] if group.inside.strip()]
    names = [_POINT_NAME.fullmatch(group.before) for group in groups]
    labels = [match[1] or "" for match in names if match]
    if not groups or len(labels) < len(groups) or (len(groups) == 1 and not labels[0]):
        return None
    if any(
        re.search(r"\[|(?i:sqrt)", group.inside[:1] + label)
        for group, label in zip(groups, labels, strict=True)
    ):
        return None
    lines = [" ".join(group.inside.split()).replace("'", '"') for group in groups]
    grid = listed_rows(lines, name, layout)
    if groups[0].bracket != "[" and all(len(row.cells) == 1 for row in grid.rows):
        return None
    if not any(labels):
        return grid
    if len(groups) == 1 and (groups[0].bracket != "(" or re.search(r"[;\[]|\(.*,", lines[0])):
        return None
    rows = [Row(row.number, [labels[row.number - 1], *row.cells]) for row in grid.rows]
    return replace(grid, rows=rows, header=False, labelled=True)


def listed_rows(lines: list[str], name: str, layout: Layout) -> Grid:
    grid = delimited_grid(lines, name, layout)
    return replace(grid, delimiter="", header=None if '"' in lines[0] else False)


def without_name(text: str) -> str:
    return text[assigned.end() :] if (assigned := ASSIGNED.match(text)) else text


def apply_surroundings(before: str, grid: Grid, after: str) -> Grid:
    """Apply what stands around a matrix: a factor before it, a divisor or a transpose after."""
    factor = before.rpartition("=")[2] if "=" in before else without_name(before)
    factor = re.sub(r"(?:[*×·]|\\cdot|\\times)$", "", factor.strip()).strip()
    after = after.strip().rstrip(".,;")
    if re.fullmatch(r"'|ᵀ|\.T|\^\{?(?:T|\\top)\}?", after):
        grid, after = replace(grid.transposed(), header=False, oriented=False), ""
    if not factor and not after:
        return grid
    # A sum, as in I + a [[…]], is no factor.
    is_sum = any(re.search(r"[^\s^eE*/] *[-+−]", _BRACKETED.sub("x", s)) for s in (factor, after))
    if after[:1] not in ("", "/", "*") or re.search(r"[:\n@]", factor) or is_sum:
        raise InputError(f"Cannot read {quoted(after or factor)} beside the matrix.")
    front = "-" if factor == "-" else f"({factor})*" if factor else ""
    rows = [Row(n, [cell and f"{front}({cell}){after}" for cell in row]) for n, row in grid.rows]
    return replace(grid, rows=rows)

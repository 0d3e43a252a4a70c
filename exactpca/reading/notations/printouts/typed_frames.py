"""Frames printed with their sizes and types: tibbles, data.tables, polars and DataFrames.jl."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from exactpca.errors import InputError
from exactpca.reading.grid import Grid, Row
from exactpca.reading.layout import Layout
from exactpca.reading.notations.aside import without_categories
from exactpca.reading.notations.printouts.plain import shortened
from exactpca.reading.text import quoted

_TYPES = re.compile(r"(?:\s|\*)*(?:<[\w+]+>\s*)+")
_CATEGORY = re.compile(r"<(?:fctr?|ord)>|cat|enum|Cat…")
_FLUSH_LEFT = ("<chr>", "<fct>", "<ord>", "<lgl>", "<date>", "<dttm>", "<time>", "<drtn>", "<list>")
_SIZE = re.compile(
    r"# A tibble: ([\d,]+) [×x] ([\d,]+)|shape: \(([\d_]+), ([\d_]+)\)|(\d+)×(\d+) DataFrame"
)
_LEFT_OUT = re.compile(
    r"(?m)^ *(?:# (?:ℹ|i|…|\.\.\.)(?: with)? (?:[\d,]+ )?more (?:row|variable).*"
    r"|\[ reached .*omitted.*"
    r"|\d+ (?:variable|row|column)\S* (?:and \d+ \w+ )?(?:not shown|omitted).*"
    r"|---(?= *\n *\d+: )|\.{2,3}(?: +\.\.\.)+ *$)"
)

Line = tuple[int, str]


def refuse_abridged(text: str) -> None:
    """A printout that says that it left something out is never read in part."""
    ends = text[:20_000] + "\n" + text[-2_000:]
    if sign := _LEFT_OUT.search(ends):
        raise shortened(f"It says {quoted(' '.join(sign[0].split()), 60)}")
    if re.search(r"(?m)^\[\d+ rows x \d+ columns\]", ends) and " ... " in ends:
        raise shortened("Dots stand for some of its numbers")


def typed_frame(lines: Sequence[str], name: str, layout: Layout) -> Grid | None:
    top = [line.strip() for line in lines[:12]]
    size = next(filter(None, map(_SIZE.match, top)), None)
    is_boxed = any(line.startswith(("╞═", "+==")) for line in top)
    has_types = any(map(_TYPES.fullmatch, top))
    is_numbered = any(a.startswith("1: ") and b.startswith("2: ") for a, b in pairwise(top))
    if not (size or is_boxed or has_types or is_numbered):
        return None
    filled = [(n, line.rstrip()) for n, line in enumerate(lines, 1) if line.strip()]
    if size and size[5]:
        found = _julia_rows(filled)
    elif (is_boxed and any("---" in line.split() for line in top)) or (size and size[3]):
        found = _boxed_rows(filled)
    else:
        found = _r_rows([line for line in filled if not re.match(r"#|Key: |Ind\w+: ", line[1])])
    if found is None:
        return None
    rows, types = found
    if size:
        height, width = (int(re.sub("[,_]", "", n)) for n in size.groups() if n)
        if (height, width) != (len(rows) - 1, len(rows[0].cells)):
            raise shortened(
                f"It has {height:,} rows and {width:,} columns, "
                f"and shows {len(rows) - 1} and {len(rows[0].cells)}"
            )
    notes: tuple[str, ...] = ()
    if "<dbl>" in types and any("." in cell for row in rows[1:] for cell in row.cells):
        notes = ("A tibble is printed with rounded numbers, and they were read as printed.",)
    grid = Grid(rows, name, header=True, notes=notes)
    return without_categories(
        grid, [j for j, t in enumerate(types) if _CATEGORY.fullmatch(t)], layout
    )


def _r_rows(lines: list[Line]) -> tuple[list[Row], list[str]] | None:
    """Names, perhaps types, and rows that open with their numbers."""
    has_types = len(lines) > 2 and bool(_TYPES.fullmatch(lines[1][1]))
    head, body = lines[: 1 + has_types], lines[1 + has_types :]
    if body and body[-1][1].split() == head[0][1].split():  # data.table repeats its names
        del body[-1]
    if not body or not (has_types or (head[0][1].startswith("   ") and "," not in body[0][1])):
        return None
    if any(line.split()[0].rstrip(":") != str(n) for n, (_, line) in enumerate(body, 1)):
        raise InputError(
            "The rows of this printed frame are not numbered 1, 2, 3, …, so it was shortened "
            "or printed in blocks of columns. Print all of it on a wider page, or save it as CSV."
        )
    types = head[1][1].lstrip(" *").split() if has_types else []
    names = [word.strip("`") for word in re.findall(r"`[^`]*`|\S+", head[0][1])]
    rows = [Row(head[0][0], names), *(Row(number, line.split()[1:]) for number, line in body)]
    if any(len(row.cells) != len(types or names) for row in rows):
        edges = _edges([line for _, line in head], [line for _, line in body])
        rows = [
            Row(number, [line[a:b].strip(" `") for a, b in pairwise([*edges, None])])
            for number, line in (head[0], *body)
        ]
        if types and len(types) != len(edges):
            raise InputError(
                "The columns of this printed frame are out of line. "
                "Paste it with its spaces as they were printed, or save it as CSV."
            )
    return rows, types


def _edges(head: list[str], body: list[str]) -> list[int]:
    """Where the columns start, for text that holds spaces: at gaps that run through every line."""
    anchors = head[-1].replace("*", " ")
    lines = [re.sub("`[^`]*`", lambda name: "`" * len(name[0]), line) for line in head + body]
    ink = "".join(
        "x" if "".join(marks).strip() else " " for marks in zip_longest(*lines, fillvalue="")
    )
    runs = list(re.finditer("x+", ink))[1:]  # after the numbers of the rows
    edges: list[int] = []
    last, start = "", None
    for run in runs:
        anchor = anchors[run.start() : run.end()].strip()
        if anchor and any(line[run.start() : run.end()].strip() for line in body):
            edges.append(start or run.start())
            last, start = anchor, None
        elif last not in _FLUSH_LEFT:  # or else it is the end of the column before
            start = start or run.start()
    return edges


def _boxed_rows(lines: list[Line]) -> tuple[list[Row], list[str]] | None:
    """As polars prints. A long name or text goes on in the next line."""
    rule = next(
        (i for i, (_, line) in enumerate(lines) if re.match(r" *(?:╞═|\+==|\|--)", line)), None
    )
    boxed = [
        (i, Row(number, [cell.strip() for cell in re.split("[│┆|]", line.strip())[1:-1]]))
        for i, (number, line) in enumerate(lines)
        if re.match(" *[│|] ", line)
    ]
    if rule is None or len({len(row.cells) for _, row in boxed}) != 1:
        return None
    above, body = [row for i, row in boxed if i < rule], [row for i, row in boxed if i > rule]
    if not above:
        return None
    names, types = [], []
    for column in zip(*(row.cells for row in above), strict=True):
        words, _, kind = " ".join(filter(None, column)).partition(" --- ")
        names.append(words)
        types.append(kind)
    rows = [Row(above[0].number, names)]
    for number, cells in body:
        if any(cell in ("…", "...") for cell in cells):
            raise shortened("Dots stand for some of its numbers")
        numbers = [
            cell for cell, kind in zip(cells, types, strict=True) if re.fullmatch(r"[fiu]\d+", kind)
        ]
        if len(rows) > 1 and "" in numbers:  # a missing number is printed as null
            pairs = zip(rows[-1].cells, cells, types, strict=True)
            rows[-1].cells[:] = [f"{a}{' ' * (kind == 'str')}{b}".strip() for a, b, kind in pairs]
        else:
            rows.append(Row(number, cells))
    return rows, types


def _julia_rows(lines: list[Line]) -> tuple[list[Row], list[str]] | None:
    barred = [
        Row(n, re.split(r"\s{2,}", line.partition("│")[2].strip()))
        for n, line in lines
        if "│" in line
    ]
    if len(barred) < 3:
        return None
    if any(cell in ("⋮", "⋯", "⋱") for row in barred for cell in row.cells):
        raise shortened("Dots stand for some of its numbers")
    body = [Row(n, ["NA" if c == "missing" else c for c in cells]) for n, cells in barred[2:]]
    return [barred[0], *body], barred[1].cells

"""Tables pasted from a console or a page, whose names and labels may hold spaces."""

import re
from dataclasses import replace
from itertools import pairwise

from exactpca.errors import InputError
from exactpca.reading.grid import Grid, Row

_LEADING_WORDS = re.compile(r"(?:[^\W\d][\w.'’-]*\0)+(?=[-+−]?\.?\d)")


def without_margin(text: str) -> str:
    """Less what opens every line: the marks of knitr's output, or the numbers of a list."""
    if not text[:200].lstrip().startswith(("## ", "#> ", "1. ", "1) ", "- ")):
        return text
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if all(line.startswith(("##", "#>")) for line in lines):
        return re.sub(r"(?m)^ *#[#>] ?", "", text)
    if len(lines) < 2:
        return text
    if all(line.startswith("- ") for line in lines):
        raise InputError(
            "Every row opens with a dash and a space, which may be a bullet or a minus sign. "
            "Remove the dashes, or the spaces after them."
        )
    is_list = all(line.startswith((f"{n}. ", f"{n}) ")) for n, line in enumerate(lines, 1))
    # NumPy ends every whole number with a point, not only the first of a row.
    if is_list and not re.search(r"\S +-?\d+\.(?!\d)", text):
        return re.sub(r"(?m)^ *\d+[.)] ", "", text)
    return text


def printed_frame(lines: list[str], name: str) -> Grid | None:
    """As R and pandas print: labels under a blank corner, and columns flush with their names."""
    if not next(filter(str.strip, lines), "").startswith("  "):
        return None
    filled = [(n, line.rstrip()) for n, line in enumerate(lines, 1) if line.strip()]
    header = filled[0][1]
    _refuse_blocks([line for _, line in filled[:2000]])
    corner = len(header) - len(header.lstrip())
    if len(filled) > 2 and len(filled[1][1]) < corner:  # pandas names its index on its own line
        del filled[1]
    body = [line for _, line in filled[1:]]
    if not body or any(len(line) != len(header) or re.search("[\t;]|, ", line) for line in body):
        return None
    gaps = [j for j in range(1, corner) if all(line[j] == " " for line in body)]
    if not gaps or not all(line[: gaps[-1]].strip() for line in body):
        return None
    if all(re.match(r"\d \d{3}\b", line[gaps[-1] - 1 :]) for line in body):
        return None  # the gap may only group the digits of 12 345
    ends = [word.end() for word in re.finditer(r"\S+", header)]
    flush = [j for j in ends if all(line[j - 1] != " " and line[j : j + 1] in " " for line in body)]
    cuts = list(pairwise([0, gaps[-1], *flush]))
    rows = [Row(n, [line[a:b].strip() for a, b in cuts]) for n, line in filled]
    if any(re.search(r"\d +[-−.]?\d|  ", cell) for row in rows for cell in row.cells[1:]):
        return None  # columns that are not flush have run together
    if any(re.search(r"\d  +[-−.]?\d|(?:^| )-?\d*\.\d+$", row.cells[0]) for row in rows):
        return None
    return Grid(rows, name, header=any(map(str.isdigit, rows[0].cells)) or None)


def _refuse_blocks(lines: list[str]) -> None:
    """A frame too wide for its page starts again, with other names over the same rows."""
    for names, row in pairwise(lines[2:]):
        is_header = names.startswith("  ") and not re.search(r"\s[-.]*\d", names)
        if is_header and row.split()[0] == lines[1].split()[0] and not row.startswith("  "):
            raise InputError(
                "This frame was printed in blocks of columns. "
                "Print it on a wider page, or save it as CSV."
            )


def with_whole_labels(grid: Grid) -> Grid:
    """`New York 11.1 254` among rows such as `Ohio 7.3 120` has one label of two words."""
    if grid.delimiter != " " or len({len(row.cells) for row in grid.rows[1:]}) < 2:
        return grid
    rows, widths = [], set()
    for row in grid.rows:
        if words := _LEADING_WORDS.match("\0".join(row.cells)):
            count = words[0].count("\0")
            rows.append(Row(row.number, [" ".join(row.cells[:count]), *row.cells[count:]]))
            widths.add(len(rows[-1].cells))
        elif rows:
            return grid
        else:
            rows.append(row)
    return replace(grid, rows=rows, delimiter="") if len(widths) == 1 else grid


def shortened(sign: str) -> InputError:
    return InputError(
        f"The table was shortened when it was printed. {sign}. Print all of it, or save it as CSV."
    )

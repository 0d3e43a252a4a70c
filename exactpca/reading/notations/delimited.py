"""Text whose lines are rows, split by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from exactpca.errors import InputError
from exactpca.reading.cells import readings
from exactpca.reading.grid import Grid, Row
from exactpca.reading.layout import Layout
from exactpca.reading.text import quoted

WIDE_SPACE = "  "  # tabs or runs of spaces, between cells that may hold single ones
_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
# "#1" may be a label and "#N/A" a cell, so neither opens a comment.
COMMENT = re.compile(
    r"\s*(?:(?:#+|%+)(?: (?! )|$)|# {2,}(?!\S+ {2,})|##|//|(?=.*[-=_─═]{3})[-=_+|: ─═]+$)"
)
# Among labelled rows, these open a row and no comment.
_MARKED_LABEL = re.compile(r"\s*(?:# +(?:\d|of )|% +[^\W\d])")
# Within what tabs set apart, spaces that set a number apart as well.
_SPACED_NUMBER = re.compile(r"\S {2,}[-+−]?\.?\d|^[-+−]?\d*\.\d+ [-+−]?\.?\d")
_TWO_KINDS_OF_COMMA = re.compile(r"(?=.*\d,\d)(?:\s*-?\d+(?:,\d+)?, )+\s*-?\d+(?:,\d+)?\s*")
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_CELL = re.compile(r"""(?:"[^"]*"|\([^()]*\)|\{[^{}]*\}|\d[\u2009\u202f]\d|\S)+""")
# A dash between two plain numbers is a gap in the table, not a subtraction.
_LONE_OPERATOR = re.compile(
    r"(?!(?<=\d) [-−] -?[\d.,]+(?:\s|$))(?<=\S) ([-+−*/×·^]) (?=\S)| (?=[%€](?:\s|$))"
)


def delimited_grid(lines: Sequence[str], name: str, layout: Layout) -> Grid:
    delimiter = layout.delimiter and _NAMED.get(layout.delimiter, layout.delimiter)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
        raise InputError(f"--delimiter must be one character, or tab, not {quoted(delimiter)}.")
    if stated := re.fullmatch(r'"?sep=([^"\0])"?\W*', lines[0], re.IGNORECASE):
        delimiter, lines = delimiter or stated[1], ["", *lines[1:]]
    given = delimiter is not None
    delimiter = delimiter or _find_delimiter(lines, layout.decimal)
    width = _labelled_width(lines, delimiter)
    rows = split_rows(lines, delimiter, name, labelled_width=width)
    comment = None
    if rows and (above := rows[0].number - 1) and COMMENT.match(lines[above - 1]):
        words = re.sub(r"^(?!% |# of )[#%/ ]+", "", lines[above - 1])  # "% fat" is a name
        comment = Row(above, split_line(words, delimiter))
    second = lines[rows[1].number - 1] if len(rows) > 1 else ""
    quotes_first = bool(re.match(r'"\w+"[^"]*\d', second))
    return Grid(
        rows,
        name,
        delimiter=delimiter,
        delimiter_given=given,
        labelled_width=width,
        quotes_first=quotes_first,
        comment=comment,
    )


def split_rows(
    lines: Sequence[str], delimiter: str, name: str, first: int = 1, labelled_width: int = 0
) -> list[Row]:
    """The rows that hold anything, numbered by line. A quoted cell may run over lines."""
    rows = []
    numbered = enumerate(lines, first)
    for number, line in numbered:
        if COMMENT.match(line):
            if marked := marked_row(line, delimiter, labelled_width):
                rows.append(Row(number, marked))
            continue
        if '"' in line and delimiter not in (" ", WIDE_SPACE):
            cells = _quoted_record(line, numbered, delimiter)
            if cells is None:
                place = Grid([], name).place(Row(number, []))
                raise InputError(f"{place}: a quotation mark is opened and not closed.")
        else:
            cells = split_line(line, delimiter)
        if any(cells):
            rows.append(Row(number, cells))
    return rows


def marked_row(line: str, delimiter: str, labelled_width: int | None) -> list[str]:
    """The cells of a row labelled `# 2` or `% fat`, of that width or of any. None of a comment."""
    if labelled_width == 0 or not _MARKED_LABEL.match(line):
        return []
    cells = split_line(line, delimiter)
    if delimiter == " ":
        words = max(2, len(cells) + 1 - (labelled_width or len(cells)))
        cells[:words] = [" ".join(cells[:words])]
    numbers = sum(bool(readings(cell)) for cell in cells[1:])
    return (
        cells if labelled_width in (None, len(cells)) and 2 * numbers >= len(cells) - 1 > 0 else []
    )


def _labelled_width(lines: Sequence[str], delimiter: str) -> int:
    rows = (
        marked_row(line, delimiter, None) if COMMENT.match(line) else split_line(line, delimiter)
        for line in lines[:100]
        if len(line) < 100_000 and line.strip()
    )
    data = list(islice((row for row in rows if any(map(readings, row[1:20]))), 20))
    if not data or 2 * sum(bool(readings(row[0])) for row in data) >= len(data):
        return 0
    return Counter(map(len, data)).most_common(1)[0][0]


def split_line(line: str, delimiter: str) -> list[str]:
    if delimiter == WIDE_SPACE:
        return [cell.strip('"') for cell in re.split(r"\s{2,}|\t", line.strip())]
    if delimiter == " ":
        if " " in line:  # beside plain spaces, a non-breaking one between digits groups them
            line = re.sub(r"(?<=\d)\u00a0(?=\d{3}(?!\d))", "\u202f", line)
        line = _LONE_OPERATOR.sub(r"\1", line)
        return [cell.replace('"', "").strip() for cell in _SPACED_CELL.findall(line)]
    if '"' in line and (cells := _quoted_record(line, iter(()), delimiter)):
        return cells
    return list(map(str.strip, line.split(delimiter)))


def _quoted_record(line: str, rest: Iterator[tuple[int, str]], delimiter: str) -> list[str] | None:
    taken = [line + "\n"]

    def lines() -> Iterator[str]:
        yield taken[0]
        for _, more in rest:
            taken.append(more + "\n")
            yield taken[-1]
        raise csv.Error

    try:
        cells = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
        if len(taken) > 1:  # a stray quotation mark must not swallow the rows after it
            next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    return list(map(str.strip, cells))


def _find_delimiter(lines: Sequence[str], decimal: str | None) -> str:
    filled = (line for line in lines if line.strip() and not COMMENT.match(line))
    sample = [_QUOTED.sub('""', line) for line in islice(filled, 60)]
    data = [line for line in sample if re.search(r'\d|""', line)] or sample
    found = [
        mark for mark in "\t;|," if 2 * sum(mark in line.strip() for line in data) >= len(data)
    ]
    found = found or [mark for mark in "\t;" if data and all(mark in line for line in data)]
    # Commas that stand only between digits may be decimal marks among spaces.
    may_be_marks = found == [","] and (decimal == "," or any(" " in line for line in data))
    if may_be_marks and not any(re.search(r"(?<!\d),|,(?!\d)", line) for line in data):
        spaced = [split_line(line, " ") for line in data]
        several = sum(sum(bool(readings(cell)) for cell in row) > 1 for row in spaced)
        if decimal == "," or (2 * several > len(data) and not _heads_commas(sample)):
            found = []
    if found == [","] and all(map(_TWO_KINDS_OF_COMMA.fullmatch, data)):
        raise InputError(
            f"In {quoted(data[0])}, a comma with no space after it may be part of a number. "
            "Put semicolons between the cells, or add --delimiter , if every comma ends one."
        )
    if len(found) > 1:
        # The right mark leaves the most digits standing in whole numbers.
        return max(found, key=lambda mark: _digits_read(data, mark))
    if found and not (found == ["\t"] and _mixes_tabs_with_spaces(data)):
        return WIDE_SPACE if found == ["\t"] and _is_aligned_by_tabs(sample) else found[0]
    if not any(len(line.split()) > 1 for line in data):
        return ";" if decimal == "," else ","
    narrow, wide = ([split_line(line, mark) for line in sample] for mark in (" ", WIDE_SPACE))
    if _regularity(wide) > _regularity(narrow) and not any(
        re.fullmatch(r"(?:.* )?[-+−.\d]+ [-+−.\d]+|.* [-−]?\d*\.\d+", cell)
        for row in wide
        for j, cell in enumerate(row)
        if not (j and readings(cell))  # 12 345 is one number, unless 12 may number the row
    ):
        return WIDE_SPACE
    return " "


def _is_aligned_by_tabs(lines: Sequence[str]) -> bool:
    """Whether the rows are of one length only when a run of tabs counts as one."""
    counts = {line.count("\t") for line in lines}
    return len(counts) > 1 and len({len(re.findall(r"\t+", line)) for line in lines}) == 1


def _mixes_tabs_with_spaces(lines: Sequence[str]) -> bool:
    """Whether spaces, too, set cells apart, and taking both gives rows of one length."""
    cells = [cell.strip() for line in lines for cell in line[:2000].split("\t")]
    is_spaced = any(map(_SPACED_NUMBER.search, cells))
    if not is_spaced and not any(re.search(r"\d [-+−]?\.?\d", cell) for cell in cells):
        return False
    # A single space between digits may group them, so it must do better than the tabs.
    by_tabs = _regularity([line.split("\t") for line in lines]) + (not is_spaced)
    return any(
        _regularity([split_line(line, mark) for line in lines]) >= by_tabs
        for mark in (WIDE_SPACE, " ")
    )


def _heads_commas(sample: Sequence[str]) -> bool:
    """Whether the first line is a header that commas cut as they cut the last."""
    return (
        not re.search(r"\d,|,\d", sample[0]) and sample[0].count(",") == sample[-1].count(",") > 0
    )


def _digits_read(lines: Sequence[str], mark: str) -> int:
    cells = (cell.strip() for line in lines for cell in line[:500].split(mark))
    return sum(sum(map(str.isdigit, cell)) for cell in cells if readings(cell) and cell[-1] != ",")


def _regularity(rows: Sequence[Sequence[str]]) -> int:
    """How many rows share one length above one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

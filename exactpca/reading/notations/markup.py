"""Tables copied from LaTeX and Markdown."""

import re

from exactpca.errors import InputError
from exactpca.reading.grid import Grid, Row, numbered
from exactpca.reading.notations.printouts.plain import shortened

_BEGIN = re.compile(
    r"\\begin\{([bpBvV]?matrix\*?|smallmatrix|bordermatrix|array|tabular[x*]?|longtable)\}"
)
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_RULES = re.compile(
    r"\\(?:hline|toprule|midrule|bottomrule|addlinespace|endhead|endfirsthead)\b(?:\[[^\]]*\])?"
    r"|\\(?:cline|cmidrule)(?:\([lr]*\))?\{[^{}]*\}"
)
_STYLE = re.compile(
    r"\\(?:text(?:bf|it|rm|tt)?|math(?:bf|rm|it)|emph|num|multicolumn\{1\}\{[^{}]*\})\{([^{}]*)\}"
)
_SPACING = re.compile(r"(?<!\\)\$|\\[()]|\\[;:! ]|\\h?phantom\{[^{}]*\}|~")
_DISPLAY = re.compile(
    r"\$|\\[\[\]]|\\(?:begin|end)\{(?:equation|align|displaymath)\*?\}|\\(?:left|right)[\[\]()|.]\s*(?=\0|$|\^|\\\]|\$)"
)
# Plain TeX's matrices are commands, whose braces nest to any depth.
_PLAIN = re.compile(r"\\([bp]?matrix|bordermatrix)\s*\{")
_SEPARATOR = re.compile(r"(?=.*\|)(?=.*-)[-|:+ ]+")


def latex_table(text: str, name: str) -> tuple[str, Grid, str] | None:
    """A matrix or tabular, with what stands before and after a matrix, such as a factor."""
    text = re.sub(r"(?m)(?<![\\\d])%.*$", "", text)
    is_plain = bool(_PLAIN.search(text))
    text = _as_environment(text)
    if not (begin := _BEGIN.search(text)):
        return None
    body, closed, after = text[begin.end() :].partition(rf"\end{{{begin[1]}}}")
    if not closed:
        raise InputError(rf"\begin{{{begin[1]}}} has no \end{{{begin[1]}}}.")
    if _BEGIN.search(body + after) or _PLAIN.search(text):
        raise InputError("The LaTeX holds more than one table or matrix. Give just one.")
    is_matrix = "matrix" in begin[1]
    if not is_matrix:  # the position, width and alignment of columns
        widths = 2 if begin[1][-1] in "x*" else 1
        body = re.sub(rf"^\s*(?:\[\w\])?(?:\s*{_GROUP}){{{widths}}}", "", body)
    lines = re.split(
        r"\\\\(?:\[[\d.]+\w\w\])?|\\cr(?![A-Za-z])|\\tabularnewline", _RULES.sub("", body)
    )
    if re.search(r"\\[vdcl]?dots|\\hdotsfor", body):
        raise shortened("Dots stand for some of its numbers")
    # With no & at all, authors set the entries of a matrix apart by commas or by spaces.
    is_loose = is_matrix and "&" not in body and (is_plain or re.search(r",[ ~]", body))
    mark = _loose_mark(body) if is_loose else r"(?<!\\)&"
    rows = numbered([list(map(_latex_cell, re.split(mark, line.strip(" ~\n")))) for line in lines])
    is_bordered = begin[1] == "bordermatrix"
    grid = Grid(rows, name, header=is_bordered if is_matrix else None, labelled=is_bordered)
    if not is_matrix and begin[1] != "array":
        return "", grid, ""
    return _DISPLAY.sub("", text[: begin.start()] + "\0")[:-1], grid, _DISPLAY.sub("", after)


def _as_environment(text: str) -> str:
    r"""`\pmatrix{…}` as `\begin{pmatrix}…\end{pmatrix}`."""
    if not (command := _PLAIN.search(text)):
        return text
    kind, depth = command[1], 1
    for brace in re.compile(r"(?<!\\)[{}]").finditer(text, command.end()):
        if not (depth := depth + (1 if brace[0] == "{" else -1)):
            body = rf"\begin{{{kind}}}{text[command.end() : brace.start()]}\end{{{kind}}}"
            return text[: command.start()] + body + text[brace.end() :]
    raise InputError(rf"The brace after \{kind} is never closed.")


def _loose_mark(body: str) -> str:
    comma = r"(?<![\\{]),"
    if not re.search(comma, body):
        return r"(?<=[\w}.])(?:~|\\q?quad|\\[ ;]|\s(?![-+]\s))++(?=[-\w.\\])"
    return comma


def _latex_cell(cell: str) -> str:
    cell = _STYLE.sub(r"\1", _SPACING.sub("", cell)).replace("{,}", ",").replace(r"\,", " ")
    cell = re.sub("---?", "–", cell)  # TeX's dashes, which authors use as minus signs
    cell = re.sub(r"\\([%&_#$])", r"\1", " ".join(cell.split()))
    return re.sub(r"^\{([^{}]*)\}$", r"\1", cell)


def markdown_table(lines: list[str], name: str) -> Grid | None:
    """Rows between bars, with a rule under the header. Prose around them is no part of it."""
    if not any(_SEPARATOR.fullmatch(line) for line in lines[:100]):
        return None
    barred = [i for i, line in enumerate(lines) if "|" in line]
    rows = []
    for i in range(barred[0], barred[-1] + 1):
        if not _SEPARATOR.fullmatch(line := lines[i].strip()):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            cells = [re.sub(r"^(\*\*|[*`$])(.+)\1$", r"\2", cell.strip()) for cell in cells]
            rows.append(Row(i + 1, [cell.replace(r"\|", "|") for cell in cells]))
    rows = [row for row in rows if any(row.cells)]
    is_ruled = len(rows) > 2 and rows[0].number + 2 == rows[1].number == rows[2].number - 1
    return Grid(rows, name, ruled=is_ruled)

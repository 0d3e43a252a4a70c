"""The right-hand side of a line of work, as rows of expressions.

The grammar reads the mathematics. This adds what only a page has: rows on lines of their own,
spaces between entries, and the headings that R and pandas print.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from exactpca.document import expression as tree
from exactpca.document.expression import Chain, Expr, Relation
from exactpca.errors import InputError
from exactpca.reading.grammar import ParseError, parse
from exactpca.reading.numerals import UNSIGNED
from exactpca.reading.values import value_of

Rows = list[list[Expr]]
RELATION = r"==|~=|[=≈≃≅~]|\\(?:approx|simeq|sim)(?![A-Za-z])"

_OPENS, _CLOSES = r"[(\[{⟨]|\\begin(?=\{)", r"[)\]}⟩]|\\end(?=\{)"
_NUMERAL = rf"[-+]?{UNSIGNED}"
_PLAIN_ROW = re.compile(rf"\s*{_NUMERAL}(?:(?:\s*,\s*{_NUMERAL})*\s*,?|(?:\s+{_NUMERAL})+)\s*")
_SPACED_TUPLE = re.compile(rf"\(\s*{_NUMERAL}(?:[ \t]+{_NUMERAL})+\s*\)")
_R_LABELS = re.compile(r"(?m)^[ \t]*(?:\[\d+,\]|\[\d+\](?=[ \t]+[-\d.]))|\[,\d+\]|\bc(?=\(.*,)")
_HEADING = re.compile(r"\s*(?:(?:PC|Comp\.|Dim\.)\d+\s*)+")

# Bars around numbers alone may be the sides of a matrix, so a letter must stand between them.
_ABSOLUTE = re.compile(
    r"(?:\\left\||\\lvert|\|)(?=[^|]*[^\W\d])([^|,;&]+?)(?:\\right\||\\rvert|\|)"
    r"|[Aa]bs\(((?:[^(),]|\((?:[^()]|\([^()]*\))*\))+)\)"
)
_ENVIRONMENT = r"(\\begin\{(?:(?!\\begin)[\s\S])*?\\end\{\w+\})"
_DETERMINANTS = (
    (rf"det\s*{_ENVIRONMENT}", r"det(\1)"),
    (rf"(?:\\left)?\|\s*{_ENVIRONMENT}\s*(?:\\right)?\|", r"det(\1)"),
    (r"det ?\[([^][]*)\]", r"det([\1])"),
    (r"\|([^|=;]*;[^|=]*)\|", r"det([\1])"),
)
_FRACTION = r"(\d{1,4})/(\d{1,4})(?![\d.√])|\\[dt]?frac\{(\d{1,4})\}\{(\d{1,4})\}|([¼-¾⅐-⅞])"
_JOINING_WORD = re.compile(r"(?:,[ \t]*|[ \t])(?:or|and)(?=[ \t])")
# `2.666...` and a full stop. After a whole number, dots could be a decimal point or a gap.
_PUNCTUATION = re.compile(r"(?m)(\.\d+|[)\]%])(?:\.[ \t]*$|(?<=\d)(?:\.\.\.|…)(?![\d.]))")


class Unreadable(InputError):
    """A fault at an offset in the work's text."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


class Piece(NamedTuple):
    text: str
    offset: int


class Array(NamedTuple):
    rows: Rows
    offsets: list[int]  # where each row starts
    lying: str | None  # "rows" or "columns", where the writing shows which way the vectors lie


def outside_brackets(text: str, pattern: str) -> Iterator[re.Match[str]]:
    depth = 0
    if not re.search(r"[(\[{⟨]", text):
        yield from re.finditer(pattern, text)
        return
    for found in re.finditer(f"(?P<open>{_OPENS})|(?P<close>{_CLOSES})|{pattern}", text):
        depth += bool(found["open"]) - bool(found["close"])
        if depth <= 0 and not (found["open"] or found["close"]):
            yield found


def _split(piece: Piece, pattern: str) -> tuple[list[Piece], list[str]]:
    pieces, marks, start = [], [], 0
    for found in outside_brackets(piece.text, pattern):
        pieces.append(Piece(piece.text[start : found.start()], piece.offset + start))
        marks.append(found[0])
        start = found.end()
    return [*pieces, Piece(piece.text[start:], piece.offset + start)], marks


def relation(mark: str) -> Relation:
    return "≈" if re.search("[≈≃≅~]|approx|sim", mark) else "="


def with_mixed_numbers(text: str, gap: str = "") -> str:
    """2⅔ is a sum, and no product. With a space as the gap it may be two entries as well."""

    def summed(found: re.Match[str]) -> str:
        whole, *parts = filter(None, found.groups())
        is_proper = len(parts) == 1 or int(parts[0]) < int(parts[1])
        return f"({whole}+{'/'.join(parts)})" if is_proper else found[0]

    return re.sub(rf"(?<![\w./^√{{])(\d{{1,9}}+)(?!\d){gap}(?:{_FRACTION})", summed, text)


_parse = lru_cache(maxsize=8192)(parse)  # a class writes the same numbers again and again


def _parsed(text: str, offset: int) -> Expr:
    text = with_mixed_numbers(text)
    try:
        return _parse(_ABSOLUTE.sub(lambda found: f"(√(({found[1] or found[2]})^2))", text))
    except ParseError as error:
        advice = "Write values such as 0.67, 5/3, 1/sqrt(2) or (1, -1), with commas between them."
        raise Unreadable(
            f"{error.reason}. {advice}", offset + min(error.column - 1, len(text))
        ) from None


def _each(rows: Rows, change: Callable[[Expr], Expr]) -> Rows:
    return [[change(entry) for entry in row] for row in rows]


def _both_signs(expr: Expr) -> list[Expr]:
    """`(3 ± √5)/2` is two values."""
    match expr:
        case tree.PlusMinus(centre, offset):
            terms = [offset, tree.Neg(offset)]
            return terms if centre is None else [tree.Add((centre, term)) for term in terms]
        case tree.Div(top, bottom):
            return [tree.Div(each, bottom) for each in _both_signs(top)]
        case tree.Mul((*front, last)):
            return [tree.Mul((*front, each)) for each in _both_signs(last)]
    return [expr]


def _listed(items: tuple[Expr, ...]) -> Rows:
    """Numbers side by side make a row, and vectors side by side make rows."""
    arrays = [_array(item) for item in items]
    if not any(arrays):
        return [[entry for item in items for entry in _both_signs(item)]]
    return [flat(array or [[item]]) for item, array in zip(items, arrays, strict=True)]


def _chained(shape: Rows, sides: Rows, signs: list[Relation]) -> Rows:
    """Each entry with its forms on all the sides."""
    chains = (
        Chain(first, tuple(zip(signs, rest, strict=True)))
        for first, *rest in zip(*sides, strict=True)
    )
    return [[next(chains) for _ in row] for row in shape]


def _array(expr: Expr) -> Rows | None:
    """The entries of a vector or matrix, with any factor multiplied in. None for one number."""
    match expr:
        case tree.Listing(items) | tree.Vec(items):
            return _listed(items)
        case tree.Matrix(rows):
            return [row for items in rows for row in _listed(items)]
        case tree.Transpose(of) if inner := _array(of):
            is_table = len(inner) > 1 and len({len(row) for row in inner}) == 1
            return transposed(inner) if is_table else inner
        case Chain(first, links) if inner := _array(first):  # `(1, 3)/√10 ≈ (0.32, 0.95)`
            sides = [flat(inner), *(flat(_array(side) or []) for _, side in links)]
            if len(set(map(len, sides))) == 1:
                return _chained(inner, sides, [sign for sign, _ in links])
        case tree.PlusMinus(None, of):
            return _array(of)
        case tree.Neg(of) if inner := _array(of):
            return _each(inner, tree.Neg)
        case tree.Div(top, bottom) if inner := _array(top):
            return _each(inner, lambda entry: tree.Div(entry, bottom))
        case tree.Mul(factors):
            for i, factor in enumerate(factors):
                if inner := _array(factor):
                    others = factors[:i] + factors[i + 1 :]
                    return _each(inner, lambda entry, by=others: tree.Mul((*by, entry)))  # type: ignore[misc]
    return None


def flat(rows: Rows) -> list[Expr]:
    return [entry for row in rows for entry in row]


def transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def _line(piece: Piece, spaces: bool) -> Rows:
    text, offset = piece
    if _PLAIN_ROW.fullmatch(text):  # nearly every line, and far cheaper than the grammar
        return [[_parsed(m[0], offset + m.start()) for m in re.finditer(_NUMERAL, text)]]
    text = _SPACED_TUPLE.sub(lambda found: f"[{found[0][1:-1]}]", text)
    if spaces and not re.search(rf"[,&;\[]|\\begin|{RELATION}", text):
        text, offset = f"[{text}]", offset - 1
    expr = _parsed(text, offset)
    return _array(expr) or [_both_signs(expr)]


def _side(piece: Piece, spaces: bool) -> Array:
    text = _R_LABELS.sub(lambda found: " " * len(found[0]), piece.text)
    text = _PUNCTUATION.sub(lambda found: (found[1] or "").ljust(len(found[0])), text)
    text = _JOINING_WORD.sub(lambda found: ",".ljust(len(found[0])), text)
    lines = [p for p in _split(Piece(text, piece.offset), r";|\n|\\\\")[0] if p.text.strip(" \t$")]
    is_tuples = re.search(r"(?<![\w√])\([^()\[;]*,", text) and "\\begin" not in text
    lying = "rows" if is_tuples else None
    if lines and _HEADING.fullmatch(lines[0].text):
        width, lying = len(lines.pop(0).text.split()), "columns"
        for i, line in enumerate(lines):  # what stands before the numbers is the row's label
            start = [word.start() for word in re.finditer(r"\S+", line.text)][-width:][0]
            lines[i] = Piece(line.text[start:], line.offset + start)
    if not lines:
        raise Unreadable("a value is missing.", piece.offset)
    rows, offsets = [], []
    for line in lines:
        found = _line(line, spaces)
        if len(lines) > 1 and all(len(row) == 1 for row in found):
            found = [flat(found)]
        rows += found
        offsets += [line.offset + len(line.text) - len(line.text.lstrip())] * len(found)
    return Array(rows, offsets, lying)


def _joins_neighbours(left: list[Expr], right: list[Expr]) -> bool:
    """Whether `a, b ≈ c, d` says that b is about c, and not that the two lists agree."""
    try:
        first, last, after = (value_of(each).rough() for each in (left[0], left[-1], right[0]))
    except InputError:
        return False
    return bool(abs(last - after) < abs(first - after))


def read_array(piece: Piece, most: int, spaces: bool = True) -> Array:
    """An entry given in several forms, as in `8/3 ≈ 2.67`, comes back as a Chain.

    `most` is the number of entries that there is room for.
    """
    pieces, marks = _split(piece, RELATION) if re.search(RELATION, piece.text) else ([piece], [])
    if not marks:
        return _side(piece, spaces)
    sides = [_side(each, spaces) for each in pieces]
    lists, last = [flat(side.rows) for side in sides], sides[-1]
    is_bare = not re.search(r"[(\[][^)\]]*[,;]|\\begin|±|\\pm", piece.text)
    is_bare = is_bare and sum(map(len, lists)) - len(marks) <= most
    if len({len(entries) for entries in lists}) > 1 or (is_bare and _joins_neighbours(*lists[:2])):
        return _side(piece, spaces=False)
    return last._replace(rows=_chained(last.rows, lists, [relation(mark) for mark in marks]))


def read_sides(piece: Piece) -> list[Array]:
    """Each side of an equation by itself, with any determinant as `det(…)`."""
    text = piece.text.replace("\\det", " det")
    for pattern, call in _DETERMINANTS:
        text = re.sub(pattern, call, text)
    return [_side(side, spaces=False) for side in _split(Piece(text, piece.offset), RELATION)[0]]

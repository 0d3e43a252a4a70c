"""Work as text, a file or a dictionary, cut into `name = value` statements."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from exactpca.algebra.caching import cached_property
from exactpca.checking.arrays import RELATION, Piece, outside_brackets, relation
from exactpca.checking.prose import NUMBERING, STRAY, is_label
from exactpca.checking.quantities import is_quantity
from exactpca.document.words import blanked
from exactpca.errors import InputError
from exactpca.reading.numerals import LOOK_ALIKES
from exactpca.reading.spelling import spell
from exactpca.reading.text import plain_lines, read_text

_OF_A_MATRIX = r"\\?det ?(?:\\left)?(?:\(?\s*\\begin|\(\s*\[|\[[^]]*;)"
_MATHS = rf"[Ss]qrt|np\.|\\(?:[dt]?frac|sqrt|begin|end|left|pm|approx|sim)|{_OF_A_MATRIX}"
_LEAD = rf"{NUMBERING}|(?i:so|thus|hence|therefore|then|and),?|⇒|→|=>|∴"
_WORD = r"(?:[\w\\{}\u0304\u0305]|(?<=\w)[-.](?=[^\W\d]))++"
_NAME = (
    rf"(?!{_MATHS})(?=[^\W\d]|\\){_WORD}(?: {_WORD}){{0,4}}"
    rf"(?:\^2|\^\{{2\}}| ?[(\[][^=\n]{{1,200}}?[)\]])?"
)
_SIGN = rf"[ \t&]*+(?P<sign>:=|<-|{RELATION}|:)"
_START = re.compile(
    rf"[ \t$]*+(?:(?:{_LEAD})[ \t$]++){{0,2}}(?P<name>{_NAME}(?:, ?{_NAME}){{0,9}}){_SIGN}"
)
_ANOTHER = r"[,;](?=[ \t]*[^\W\d]|[ \t]*\\)|[ \t]and(?=[ \t])"
_NO_SIGN = re.compile(r"\s*([A-Za-z_]+)(?:\s[^=≈~:<\\]*)?")
_DETERMINANT = re.compile(r"\|\w ?- ?(?:λ|\\?lambda)[ *]?I\|")
_EQUATION = re.compile(r"(?=.*(?:λ|lambda)).*=\s*0[\s$]*")
_WRITTEN_OUT = re.compile(rf"[ \t$]*+(?:{_OF_A_MATRIX}|\\begin\{{vmatrix|\\left\|\s*\\begin)")
_LONGEST_QUOTE = 200


class Statement(NamedTuple):
    name: Piece  # empty for lines that have none
    about: bool  # written with ≈
    value: Piece


class Passage(NamedTuple):
    """Where something stands in the work."""

    lines: tuple[int, int] | None  # the first and the last, from 1; None in a dictionary
    quote: str


@dataclass(frozen=True)
class Script:
    """What someone handed in, before it is read against a problem."""

    name: str
    text: str | None  # None: it came as a dictionary, so it has no lines to point at
    statements: tuple[Statement, ...]
    labels: tuple[tuple[str, str], ...]  # such as ("name", "Ann") and ("exercise", "ann")

    def labelled(self, label: str) -> list[str]:
        return [value for name, value in self.labels if name == label]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text or ""))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def passage(self, statement: Statement) -> Passage:
        name, (value, offset) = statement.name, statement.value
        start = name.offset if name.text else offset + len(value) - len(value.lstrip())
        end = offset + len(value.rstrip())
        text = f"{name.text} = {value}" if self.text is None else self.text[start:end]
        quote = " ".join(blanked(text[: 10 * _LONGEST_QUOTE]).split())
        quote = quote if len(quote) <= _LONGEST_QUOTE else quote[: _LONGEST_QUOTE - 1] + "…"
        lines = self.position(start)[0], self.position(end)[0]
        return Passage(None if self.text is None else lines, quote)


def nameless(text: Piece) -> Statement:
    return Statement(Piece("", text.offset), False, text)


def _starts(line: str, offset: int) -> Iterator[tuple[int, Piece, bool, int]]:
    """For each statement that starts on the line: where, its name, ≈, and where its value does."""
    if _WRITTEN_OUT.match(line):  # the determinant is a side of the equation, and no mere name
        yield offset, Piece("charpoly", offset), False, offset
        return
    if not (first := _START.match(line)):
        if _EQUATION.fullmatch(line) and not re.match(rf"\s*(?:{RELATION})", line):
            yield offset, Piece("charpoly", offset), False, offset
        elif (bare := _NO_SIGN.fullmatch(line)) and is_quantity(bare[1]):
            yield offset, Piece("", offset), False, offset
        return
    found = [(0, first)]
    if re.search(RELATION, line[first.end() :]):
        # `λ1 = λ2 = 1` and `λ1 = 3, λ2 = 1`
        while (same := _START.match(line, found[-1][1].end())) and _is_alike(first, same):
            found.append((same.start(), same))
        for mark in outside_brackets(line, _ANOTHER):
            if mark.start() >= found[-1][1].end() and (more := _START.match(line, mark.end())):
                found.append((mark.start(), more))
    for start, match in found:
        name = Piece(match["name"], offset + match.start("name"))
        yield offset + start, name, relation(match["sign"]) == "≈", offset + match.end()


def _is_alike(first: re.Match[str], second: re.Match[str]) -> bool:
    stems = {re.sub(r"[\d₀-₉]+|\(.*", "", each["name"]) for each in (first, second)}
    return len(stems) == 1


def _from_lines(source: str, name: str) -> Script:
    # Comments become spaces, so that offsets stay those of the file.
    source = re.sub(r"#.*", lambda comment: " " * len(comment[0]), source)
    text = STRAY.sub(lambda found: " " * len(found[0]), source.translate(LOOK_ALIKES))
    text = _DETERMINANT.sub(lambda found: "det(λ)".ljust(len(found[0])), text)
    starts, offset = [(0, Piece("", 0), False, 0)], 0
    for line in text.split("\n"):
        starts += _starts(line, offset)
        offset += len(line) + 1
    ends = [*(start[0] for start in starts[1:]), len(text)]
    statements: list[Statement] = []
    for (_, label, about, begin), end in reversed(list(zip(starts, ends, strict=True))):
        is_shared = begin == end < len(text) and label.text
        value = statements[-1].value if is_shared else Piece(text[begin:end], begin)
        statements.append(Statement(label, about, value))
    return _script(name, source, statements[::-1])


def _script(name: str, text: str | None, statements: list[Statement]) -> Script:
    work, labels = [], []
    for each in statements:
        first, _, rest = each.value.text.partition("\n")
        if is_label(each.name.text) and not re.search("[=≈]", first):
            labels.append((each.name.text.lower(), first.strip()))
            each = nameless(Piece(rest, each.value.offset + len(first) + 1))
        if each.value.text.strip():
            work.append(each)
    return Script(name, text, tuple(work), tuple(labels))


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or bool(getattr(value, "ndim", None))


def _spelled(value: Any, depth: int = 0) -> str:
    """Nested lists as rows of text. A float keeps its point, as it stands for a rounded value."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist") and not hasattr(value, "dtype"):
        value = value.tolist()
    if depth < 3 and _is_list(value):
        parts = [_spelled(part, depth + 1) for part in value]
        nested = any(map(_is_list, value))
        return ("; " if nested or any("," in part for part in parts) else ", ").join(parts)
    if value is None:
        return "None" if depth else ""
    value = value.as_expr() if hasattr(value, "as_expr") else value
    is_float = isinstance(value, float) or type(value).__module__ == "numpy"
    return str(value) if is_float else spell(value)


def _from_pairs(pairs: list[tuple[Any, Any]], name: str) -> Script:
    statements = []
    for key, value in pairs:
        text = _spelled(value).translate(LOOK_ALIKES)
        about = re.match(r"\s*[≈~]", text)
        body = Piece(text[about.end() if about else 0 :], 0)
        statements.append(Statement(Piece(str(key), 0), bool(about), body))
    return _script(name, None, statements)


def script_of(text: str, name: str = "The work") -> Script:
    text = plain_lines(text)
    if not text.lstrip().startswith("{"):
        return _from_lines(text, name)
    try:
        # As pairs, since a key that is given twice makes two claims.
        pairs = json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=_Pairs)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name}, {place}: this is not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to read.") from None
    return _from_pairs(pairs.items, name)


@dataclass(frozen=True)
class _Pairs:
    items: list[tuple[str, Any]]

    def __str__(self) -> str:
        return "{…}"


def names_a_file(source: object) -> bool:
    """A path, or text with no sign of a statement in it."""
    if isinstance(source, str):
        return bool(source.strip()) and not re.search(r"[=≈\n{]|\w ?~ |: |<-|\\approx", source)
    return isinstance(source, PathLike)


def read_script(source: object) -> Script:
    if isinstance(source, Mapping):
        return _from_pairs(list(source.items()), "The work")
    if not isinstance(source, str | PathLike):
        raise InputError(f"The work must be text, a path or a dict, not {type(source).__name__}.")
    if names_a_file(source):
        return script_of(read_text(Path(source)), str(source))
    return script_of(str(source))

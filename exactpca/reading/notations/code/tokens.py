"""Code as words, numbers, strings and operators, nested in their brackets."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from exactpca.errors import InputError
from exactpca.reading.limits import MOST_NESTING
from exactpca.reading.text import quoted

# After a name or a bracket, an apostrophe is a transpose.
STRING = r"""(?<!\\)(?:"(?:[^"\\\n]|\\.)*+"|(?<![\w)\]}.'])'(?:[^'\\\n]|\\.)*+')"""
_TOKEN = re.compile(
    r"(?P<gap>\s*+)(?:"
    r"(?P<number>(?:[0-9]++(?:_[0-9]++)*+(?:\.(?![*/^'])[0-9]*+)?|\.[0-9]++)(?:`[0-9.]*+)?"
    r"(?:(?:[eE]|\*\^)[-+]?[0-9]++)?(?:L\b)?)"
    r"|(?P<word>[.\\]?[^\W\d]\w*+(?:(?:\.|::)\w++)*+|`[^`\n]++`|\\\[[A-Za-z]++\])"
    rf"|(?P<string>{STRING})"
    r"|(?P<operator><-|:=|->|=>|==|%[^%\s]*+%|\|>|//|\*\*|\.[*/^']|\S))"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩"}


class Token(NamedTuple):
    kind: str  # number, word, string, operator or group
    text: str  # of a group: its opening bracket
    gap: str  # the space before it
    inside: Sequence["Token"] = ()


Tokens = Sequence[Token]


def tokens_of(text: str) -> Tokens:
    current: list[Token] = []
    around: list[tuple[list[Token], re.Match[str]]] = []
    for match in _TOKEN.finditer(text.rstrip()):
        kind = match.lastgroup or ""
        mark = match[kind]
        if mark in _CLOSERS:
            around.append((current, match))
            current = []
            if len(around) > MOST_NESTING:
                raise InputError(f"Brackets are nested deeper than the limit of {MOST_NESTING}.")
        elif mark in (")", "]", "}", "⟩"):
            if not around or _CLOSERS[around[-1][1]["operator"]] != mark:
                place = quoted(" ".join(text[max(0, match.end() - 30) : match.end()].split()))
                raise InputError(f"The last bracket of {place} was never opened.")
            outer, opener = around.pop()
            outer.append(Token("group", opener["operator"], opener["gap"], current))
            current = outer
        else:
            current.append(Token(kind, mark, match["gap"]))
    if around:
        place = quoted(" ".join(text[around[-1][1].start() :][:200].split()))
        raise InputError(f"The first bracket of {place} is never closed.")
    return current


def split(tokens: Tokens, marks: Collection[str]) -> list[Tokens]:
    """The parts between these operators. Lists may end in one, so an empty last part is none."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in marks:
            parts.append([])
        else:
            parts[-1].append(token)
    return list(parts if parts[-1] else parts[:-1])


def has(tokens: Tokens, mark: str) -> bool:
    return any(token.text == mark for token in tokens)


def source(tokens: Tokens) -> str:
    """As it was typed, on one line."""
    return "".join(
        " " * bool(gap) + text + (source(inside) + _CLOSERS[text] if kind == "group" else "")
        for kind, text, gap, inside in tokens
    ).strip()

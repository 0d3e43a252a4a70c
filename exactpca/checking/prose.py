"""Tell the words around the work, such as a name or a title, from lines that give a result."""

import re

_PARTS = (
    "question|problem|exercise|task|part|step|homework|hw|assignment|worksheet|sheet|week|lab|"
    "tutorial|quiz|exam|page|chapter|section|group|set|q"
)
# What may stand before a statement: `(b)`, `2.`, `Step 3:` or a bullet.
NUMBERING = (
    rf"\(?[a-h]\)|\(?\d{{1,2}}[.)]|(?i:{_PARTS}) ?\(?(?:\d{{1,2}}[a-h]?|[a-h])\)?[.:)]|[-*•]"
)
_LABEL = re.compile(
    r"(?i)(?:(?:my|full|first|last|student|course|due)[ _-]?)?"
    r"(?:name|surname|id|date|student|author|e-?mail|course|module|class|group|section|semester|"
    r"term|tutor|teacher|instructor|lecturer|professor|title|exercise|sheet)"
    r"|(?:student|candidate|matriculation|roll|course|id)[ _-]?(?:number|no|code)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_DATE = r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d\d?\.\d\d?\.\d{2,4}|\d\d?-\d\d?-\d{4}"
# A date or a question's number on a line of its own, which is no entry of the list above it.
STRAY = re.compile(
    r"(?m)(?<![=≈:,;]\n)(?<![=≈:,;] \n)^[ \t]*+"
    rf"(?:(?:{_DATE})[ \t]*$|\(?\d\d?[.)](?=[ \t]*\n\s*[^\W\d]))"
)
_NO_RESULT = re.compile(
    "|".join(
        (
            rf"(?m:^[ \t]*(?:{NUMBERING})(?!\S))",
            rf"(?i:\b(?:{_PARTS})\.? ?\d{{1,2}}[a-h]?(?: of \d\d?)?\b(?![.,/]\d))",
            r"\b\d\d? ?[x×] ?\d\d?(?= (?:matrix|table|data))",
            r"(?<=I)\)[a-z]? ?= ?0(?![.,]?\d)",  # as in (S − λI)v = 0
            rf"\b(?:{_DATE})\b",
            rf"(?i:\b(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}),? \d{{4}}\b)",
            rf"(?i:\b(?:{_MONTH}|spring|summer|autumn|fall|winter) \d{{4}}\b)",
            r"\b[A-Z]{2,5}[ -]\d{3,4}\b(?!\.\d)",  # a course
            r"(?<![\d.,])\d{6,}(?![.,]?\d)",  # a student number
            r"(?<!\w)[^\W\d]\w*+(?!\.\d)",  # a word, with any digits in it, as in PC1
        )
    )
)


def is_label(name: str) -> bool:
    """Whether `name: …` says whose work this is, or for what."""
    return bool(_LABEL.fullmatch(name))


def gives_a_number(text: str) -> bool:
    return bool(re.search(r"[\d¼-¾⅐-⅞]", _NO_RESULT.sub(" ", text)))


def is_general(formula: str) -> bool:
    """Whether it is in letters alone, but for squares, = 0, and the 1 of n − 1 or 1/n."""
    return not gives_a_number(
        re.sub(r"[nN] ?- ?1|\^\{?2|(?<![\d.])1(?= ?/|\}\{)|= ?0(?![.,]?\d)", " ", formula)
    )

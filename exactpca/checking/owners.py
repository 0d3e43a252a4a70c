"""Whose work a returned file is, by its name and by its `exercise` line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from exactpca.exercises.roster import unaccented
from exactpca.reading.text import quoted

_LONGEST_NAME = 8  # words
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class Claim(NamedTuple):
    owner: str | None  # a student's id
    other: str | None = None  # whom the exercise line names, where that is someone else
    obstacle: str = ""  # why it has no owner


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", unaccented(text))


def _spellings(name: str) -> Iterator[str]:
    """With the family name first or last, any middle names left out, and no spaces."""
    for words in map(_words, {name, name.casefold().translate(_SPELLED_OUT)}):
        for chosen in (words, words[:1] + words[1:][-1:]):
            yield from ("".join(chosen[i:] + chosen[:i]) for i in range(len(chosen)))


class Owners:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` has each student's name under their id."""
        self.names = names
        self._meant: dict[str, set[str]] = defaultdict(set)
        self._bare = {}
        for own, name in names.items():
            # A namesake has a number or an address in brackets, which tells them apart.
            bare, code = re.findall(r"(?s)^(.*?)(?: \(([^()]*)\))?$", name)[0]
            self._bare[own] = bare.casefold()
            codes = ("".join(_words(each)) for each in (own, code, f"{bare} {code}"))
            for spelling in filter(None, (*_spellings(bare), *codes)):
                self._meant[spelling].add(own)

    def named_in(self, text: str) -> set[str]:
        """`Ann Lee` names Ann Lee, and not Ann as well."""
        words = _words(text)
        runs = ((a, a + n) for a in range(len(words)) for n in range(1, _LONGEST_NAME + 1))
        found = {
            (a, b): meant
            for a, b in runs
            if b <= len(words) and (meant := self._meant.get("".join(words[a:b])))
        }
        longest = [
            meant
            for (a, b), meant in found.items()
            if not any(c <= a and b <= d and (c, d) != (a, b) for c, d in found)
        ]
        # A number beside a name picks one of the namesakes.
        return (set.intersection(*longest) or set.union(*longest)) if longest else set()

    def _by_line(self, lines: Sequence[str]) -> str | None:
        return next((line.lower() for line in lines if line.lower() in self.names), None)

    def claims(self, files: Sequence[tuple[Path | None, Sequence[str]]]) -> Iterator[Claim]:
        """For each file, given with what its exercise lines say."""
        signs = [
            (self.named_in(path.stem) if path else set(), self._by_line(lines))
            for path, lines in files
        ]
        inside: dict[Path | None, set[str | None]] = defaultdict(set)
        for (path, _), (named, line) in zip(files, signs, strict=True):
            inside[path and path.parent].add(line or min(named, default=None))
        for (path, lines), (named, line) in zip(files, signs, strict=True):
            # A folder that holds the work of many is nobody's, whatever it is called.
            if path and len(inside[path.parent] - {None}) < 3:
                named = self.named_in(path.parent.name) or named
            yield self._claim(named, line, lines)

    def _claim(self, named: set[str], line: str | None, lines: Sequence[str]) -> Claim:
        if line and (not named or self._bare[line] in {self._bare[each] for each in named}):
            return Claim(line)
        if len(named) == 1:
            return Claim(named.pop(), line)
        if named:
            first, second, *_ = (self.names[each] for each in sorted(named))
            return Claim(None, obstacle=f"its name fits both {first} and {second}")
        if lines:
            return Claim(None, obstacle=f"no student has the exercise {quoted(lines[0])}")
        return Claim(None, obstacle="it has no exercise line, and its name is no student's")

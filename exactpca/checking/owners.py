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

    def _named_in(self, text: str, is_sure: bool) -> list[set[str]]:
        """Whom each name in the text may mean, in order. `Ann Lee` does not name Ann as well.

        With `is_sure`, a name of one word must stand alone or before a number, as `Mark` does
        in `Mark_17` and not in `to mark`.
        """
        words = _words(text)
        runs = ((a, a + n) for a in range(len(words)) for n in range(1, _LONGEST_NAME + 1))
        found = {
            (a, b): meant
            for a, b in runs
            if b <= len(words) and (meant := self._meant.get("".join(words[a:b])))
        }
        named: list[set[str]] = []
        for (a, b), meant in found.items():
            is_word = all(len(_words(self._bare[each])) == 1 for each in meant)
            is_apart = a == 0 and (b == len(words) or words[b].isdigit())
            is_inside = any(c <= a and b <= d and (c, d) != (a, b) for c, d in found)
            if is_inside or (is_sure and is_word and not is_apart):
                continue
            if named and named[-1] & meant:  # a number beside a name picks one of the namesakes
                named[-1] = named[-1] & meant
            else:
                named.append(meant)
        return named

    def _by_line(self, lines: Sequence[str]) -> str | None:
        return next((line.lower() for line in lines if line.lower() in self.names), None)

    def claims(self, files: Sequence[tuple[Path | None, Sequence[str]]]) -> Iterator[Claim]:
        """For each file, given with what its exercise lines say."""
        signs = []
        inside: dict[Path | None, set[str]] = defaultdict(set)
        for path, lines in files:
            line = self._by_line(lines)
            named = self._named_in(path.stem, is_sure=line is not None) if path else []
            inside[path and path.parent].update([line] if line else map(min, named))
            signs.append((named, line))
        for (path, lines), (named, line) in zip(files, signs, strict=True):
            # A folder that holds the work of many is nobody's, whatever it is called.
            if path and len(inside[path.parent]) < 3:
                named = self._named_in(path.parent.name, is_sure=True) or named
            yield self._claim(named, line, lines)

    def _claim(self, named: list[set[str]], line: str | None, lines: Sequence[str]) -> Claim:
        # A course website puts the sender's name before the one that the file had.
        meant = set().union(*(named[:1] if line else named))
        if line and (not meant or self._bare[line] in {self._bare[each] for each in meant}):
            return Claim(line)
        if len(meant) == 1:
            return Claim(meant.pop(), line)
        if meant:
            first, second, *_ = (self.names[each] for each in sorted(meant))
            return Claim(None, obstacle=f"its name fits both {first} and {second}")
        if lines:
            return Claim(None, obstacle=f"no student has the exercise {quoted(lines[0])}")
        return Claim(None, obstacle="it has no exercise line, and its name is no student's")

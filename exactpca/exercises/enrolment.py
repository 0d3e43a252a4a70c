"""Who on a roster is who in a class that already has its exercises."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from exactpca.errors import InputError
from exactpca.exercises.roster import Entry, Student, unaccented
from exactpca.reading.text import quoted

_SHORTEST_CODE = 3  # a shorter one may be a place in the list or a group
_ALIKE = 0.75  # of the letters of two names: `Jon Smyth` and `John Smith` have 0.84


def _words(name: str) -> tuple[str, ...]:
    """The same whatever the case, the accents and the order."""
    return tuple(sorted(re.findall(r"[^\W\d_]+|\d+", unaccented(name)))) or (name,)


def _bare(student: Student) -> Entry:
    """Without the code or id in brackets that tells namesakes apart."""
    name, code = student.entry
    if (found := re.fullmatch(r"(.+) \((.+)\)", name)) is None:
        return student.entry
    if found[2] in (student.id, code):
        return Entry(found[1], code)
    # The first release kept a code only there.
    return Entry(found[1], found[2]) if re.search(r"\d|@", found[2]) and not code else student.entry


def _with_personal_codes(entries: Sequence[Entry]) -> dict[int, Entry]:
    """By their places, and without any code that cannot be one person's."""
    seen = Counter(code.casefold() for _, code in entries)
    personal = {code for code, count in seen.items() if count == 1 and len(code) >= _SHORTEST_CODE}
    return {
        i: Entry(name, code.casefold() * (code.casefold() in personal))
        for i, (name, code) in enumerate(entries)
    }


def _may_be_renamed(old: Entry, new: Entry) -> bool:
    before, after = _words(old.name), _words(new.name)
    if {*filter(str.isdigit, before)} != {*filter(str.isdigit, after)}:
        return False
    if any(len(word) > 1 for word in {*before} & {*after}):
        return True
    return SequenceMatcher(None, " ".join(before), " ".join(after)).ratio() >= _ALIKE


class _Matching:
    def __init__(self, known: Sequence[Student], entries: Sequence[Entry]) -> None:
        self.old = _with_personal_codes([_bare(each) for each in known])
        self.new = _with_personal_codes(entries)
        self.pairs: dict[int, int] = {}
        self.codes_hold = True  # nobody whose name is known has come back with another code

    def pair(self, old: int, new: int) -> None:
        codes = {self.old.pop(old).code, self.new.pop(new).code} - {""}
        self.codes_hold &= len(codes) < 2
        self.pairs[new] = old

    def groups(self, key: Callable[[Entry], Hashable]) -> Iterator[tuple[list[int], list[int]]]:
        """Those not yet paired who have the same key. An empty key says nothing."""
        found: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, entries in enumerate((self.old, self.new)):
            for i, entry in entries.items():
                found[key(entry)][side].append(i)
        return (group for shared, group in found.items() if shared and all(group))

    def pair_single(self, key: Callable[[Entry], Hashable]) -> None:
        for old, new in self.groups(key):
            if len(old) == len(new) == 1:
                self.pair(old[0], new[0])

    def pair_namesakes(self, key: Callable[[Entry], Hashable]) -> None:
        """In their order, unless codes show that the order could be wrong."""
        for old, new in self.groups(key):
            is_single = len(old) == len(new) == 1 and not self.old[old[0]].code
            if is_single or not any(self.new[i].code for i in new):
                for pair in zip(old, new, strict=False):
                    self.pair(*pair)


def matched(
    known: Sequence[Student], left: frozenset[str], entries: Sequence[Entry]
) -> dict[int, Student]:
    """The known students, by their places among the entries. `left` has the ids of former ones."""
    matching = _Matching(known, entries)
    # Names come before codes, which may be no more than numbers in an alphabetical list.
    listed = Counter(each.name for each in entries)
    named = Counter(each.name for each in known)
    places = {each.name: i for i, each in enumerate(entries)}
    for i, each in enumerate(known):
        if listed[each.name] == named[each.name] == 1:
            matching.pair(i, places[each.name])
    matching.pair_single(lambda entry: entry.code and (_words(entry.name), entry.code))
    matching.pair_namesakes(lambda entry: entry.name)
    matching.pair_namesakes(lambda entry: _words(entry.name))
    if matching.codes_hold:
        matching.pair_single(lambda entry: entry.code)
    for i, old in matching.old.items():
        for j, new in matching.new.items() if known[i].id not in left else ():
            is_other = old.code and new.code and matching.codes_hold
            if _words(old.name) == _words(new.name):
                raise _doubt(known[i], f"{entries[j].name} ({entries[j].code})")
            if not is_other and _may_be_renamed(old, new):
                raise _doubt(known[i], entries[j].name)
    return {new: known[old] for new, old in matching.pairs.items()}


def _doubt(old: Student, new: str) -> InputError:
    return InputError(
        f"Cannot tell whether {quoted(new, 99)} on the roster is the class's "
        f"{quoted(old.name, 99)}. Nothing was written. If so, give that student the name "
        f"{quoted(new, 99)} in keys/class.json. If not, first save the class without the new one."
    )

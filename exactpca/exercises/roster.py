"""A class list, as people save one, read into names and safe file names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import NamedTuple

from exactpca.errors import InputError
from exactpca.reading.notations.delimited import split_rows
from exactpca.reading.text import decode, file_errors, quoted

# Headings as `_plain` leaves them.
_FULL = re.compile(r"(full|student|display|pupil|candidate)?names?|students?|pupils?|naam|nome")
_FIRST = re.compile(r"(student)?((first|given|fore)(names?)?|vorname|prenom|nombres?|voornaam)")
_LAST = re.compile(
    r"(student)?((last|family|sur)(names?)?|nachname|familienname|nom|apellidos?|cognome|achternaam)"
)
_OTHER = re.compile(r"(student|user|sis)?(id|no|nr|number|idnumber)|e?mail(address)?|username")
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # names that Windows gives to no file
_LONGEST_NAME, _LONGEST_ID = 200, 40


class Entry(NamedTuple):
    """A row of a roster."""

    name: str
    code: str  # the student's number or address, if there is one


@dataclass(frozen=True)
class Student:
    name: str
    id: str  # lower-case ASCII letters, digits and hyphens, and unique in the class
    entry: Entry = field(repr=False, compare=False)


def unaccented(text: str) -> str:
    """In small letters, without accents and apostrophes."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")


def _plain(text: str, gap: str = "") -> str:
    return gap.join(re.findall("[a-z0-9]+", unaccented(text)))


def file_stem(name: str) -> str:
    """The name in plain letters and hyphens. It may be empty."""
    return _plain(name, "-")[:_LONGEST_ID].strip("-")


def _tidy(text: str) -> str:
    words = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split()
    return unicodedata.normalize("NFC", " ".join(words))


def _is_code(cell: str) -> bool:
    """A student number or an address."""
    return bool(re.search(r"\d|.@", cell))


def _column(header: Sequence[str], heading: re.Pattern[str]) -> int | None:
    return next((j for j, cell in enumerate(header) if heading.fullmatch(_plain(cell))), None)


def _name_columns(header: Sequence[str]) -> list[int]:
    full, first, last = (_column(header, heading) for heading in (_FULL, _FIRST, _LAST))
    if first is not None and last is not None:
        return [first, last]
    # Beside a first name, `Name` is the family name, and the other way round.
    return [j for j in (first, full, last) if j is not None]


def _is_header(rows: Sequence[Sequence[str]], path: Path) -> bool:
    if _name_columns(rows[0]):
        return True
    columns = zip(*rows, strict=True)
    above_codes = [top for top, *rest in columns if rest and all(map(_is_code, rest))]
    words = [top for top in above_codes if top and not _is_code(top)]
    # A wrong guess would leave a student without a sheet.
    if words and _column(words, _OTHER) is None and len(rows) > 2:
        raise InputError(
            f"{path}: the first row, with {quoted(words[0])}, may be headings or a student. "
            "Put the heading 'name' above the column of names."
        )
    return _column(words, _OTHER) is not None


def _guessed_columns(rows: Sequence[Sequence[str]]) -> list[int]:
    """Without headings, the name is in the first two columns of words that seldom repeat."""
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    worded = [j for j, cells in enumerate(columns) if 2 * sum(map(_is_code, cells)) < len(cells)]
    varied = [j for j in worded if 2 * len(set(columns[j])) >= len(columns[j])]
    return (varied or worded or [0])[:2]


def _rows(path: Path, encoding: str | None) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with its line number, all of one length."""
    with file_errors(path):
        data = path.read_bytes()
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        from exactpca.reading.notations.workbooks.book import workbook_grid

        rows = workbook_grid(data, str(path), None).rows
    else:
        text = decode(data, str(path), encoding)
        lines = ["" if line.startswith("```") else line for line in text.split("\n")]
        if stated := re.fullmatch(r'"?sep=([,;\t|])"?\W*', lines[0], re.IGNORECASE):
            lines[0] = ""
        filled = [re.sub('"[^"]*"', "", line) for line in lines if line.strip()]
        usual = (mark for mark in "\t;" if 2 * sum(mark in line for line in filled) > len(filled))
        rows = split_rows(lines, stated[1] if stated else next(usual, ","), str(path))
    width = max((len(row.cells) for row in rows), default=0)
    if rows and len(rows[0].cells) == 1 and _name_columns(rows[0].cells):
        # Under one heading, `Curie, Marie` is one name though it was typed without quotes.
        return [(row.number, [_tidy(", ".join(filter(None, row.cells)))]) for row in rows]
    return [(r.number, [*map(_tidy, r.cells), *[""] * (width - len(r.cells))]) for r in rows]


def _read(path: Path, encoding: str | None) -> list[Entry]:
    rows = _rows(path, encoding)
    columns: list[int] = []
    # A course title may stand above the headings.
    top = next((i for i, (_, cells) in enumerate(rows[:5]) if _name_columns(cells)), 0)
    if top and any(sum(map(bool, cells)) > 1 for _, cells in rows[:top]):
        top = 0
    if rows and _is_header([cells for _, cells in rows[top:]], path):
        columns, rows = _name_columns(rows[top][1]), rows[top + 1 :]
    columns = columns or _guessed_columns([cells for _, cells in rows])
    entries = []
    for number, cells in rows:
        if not (name := " ".join(filter(None, (cells[j] for j in columns)))):
            raise InputError(f"{path}, row {number}: the name is missing.")
        codes = (cell for j, cell in enumerate(cells) if j not in columns and _is_code(cell))
        entries.append(Entry(name, next(codes, "")))
    return entries


def read_roster(
    source: str | PathLike[str] | Iterable[str], encoding: str | None = None
) -> list[Student]:
    """The students of a file, or of a list of names, in its order."""
    if isinstance(source, str | PathLike):
        entries = _read(Path(expanduser(source)), encoding)  # noqa: PTH111 (Path's own may raise)
    elif isinstance(source, Iterable):
        entries = [Entry(_tidy(str(name)), "") for name in source]
    else:
        raise InputError(f"roster must be a file or a list of names, not {source!r}.")
    if not entries:
        raise InputError("The roster has no names.")
    for place, (name, _) in enumerate(entries, 1):
        if not 0 < len(name) <= _LONGEST_NAME:
            raise InputError(
                f"Name {place} of the roster has {len(name):,} characters, "
                f"and must have from 1 to {_LONGEST_NAME}."
            )
    return enrolled(entries, {}, [])


def _new_id(name: str, place: int, taken: set[str]) -> str:
    stem = file_stem(name)
    if not stem or _DEVICE.fullmatch(stem):
        stem = f"student-{stem or place}"
    candidates = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(each for each in candidates if each not in taken)


def enrolled(
    entries: Sequence[Entry], kept: Mapping[int, Student], known: Iterable[Student]
) -> list[Student]:
    """`kept` has those who have an id already, by their places. No `known` id is given anew."""
    students, taken = [], {each.id for each in known}
    namesakes = Counter(name.casefold() for name, _ in entries)
    for i, (name, code) in enumerate(entries):
        old = kept.get(i)
        taken.add(own := old.id if old else _new_id(name, i + 1, taken))
        code = code or (old.entry.code if old else "")
        # Namesakes must be able to tell whose sheet and whose mark is whose.
        shown = f"{name} ({code or own})"
        is_shared = namesakes[name.casefold()] > 1 or (old is not None and old.name == shown)
        students.append(Student(shown if is_shared else name, own, Entry(name, code)))
    return students

"""What calamine does not tell of a sheet: what is hidden, and which formulas have no value."""

import io
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from xml.parsers import expat
from zipfile import ZipFile

_TRUE = ("1", "true")
# Most sheets have none of these, and parsing one takes longer than reading its values.
_XLSX_SIGNS = (
    rb"""hidden\s*=\s*["'][1t]""",
    rb"""ht(?<=\sht)\s*=\s*["']0""",
    rb"""width\s*=\s*["']0""",
    rb"<f[\s/>]",
    rb":f[\s/>]",
)
_ODS_SIGNS = (rb"""visibility\s*=\s*["'][cf]""", rb":formula\s*=")
_REFERENCE = re.compile(r"(\$?)\b([A-Z]{1,3})(\$?)([0-9]{1,7})\b|[0-9.]+")

Cell = tuple[int, int]  # row and column, from 0


@dataclass
class Parts:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    folded_rows: set[int] = field(default_factory=set)  # hidden in a collapsed group
    unsaved: list[Cell] = field(default_factory=list)  # formulas with no value
    uncalculated: list[Cell] = field(default_factory=list)  # those with a 0 in its place
    results: Counter[bool] = field(default_factory=Counter)  # of formulas, by whether they are 0
    # Array formulas whose writer may have given the first value alone, and 0 for the others.
    arrays: list[tuple[range, range]] = field(default_factory=list)


def parts_of(data: bytes, title: str) -> Parts | None:
    """None for the binary formats, .xls and .xlsb."""
    if not data.startswith(b"PK"):
        return None
    with ZipFile(io.BytesIO(data)) as archive:
        paths = {path.replace("\\", "/").lower(): path for path in archive.namelist()}

        def read(path: str) -> bytes:
            return archive.read(paths[path.lower()])

        if "content.xml" in paths:
            return _OdsSheet(title).scan(read("content.xml"), _ODS_SIGNS)
        main = next(
            (
                path
                for kind, path in _related(read, "").values()
                if kind.endswith("/officeDocument")
            ),
            "xl/workbook.xml",
        )
        if main.endswith(".bin"):
            return None
        book = fromstring(read(main))
        links = {s.get("name"): _link(s) for s in book.iterfind("{*}sheets/{*}sheet")}
        is_uncalculated = any(
            options.get("fullCalcOnLoad") in _TRUE or options.get("calcOnSave", "1") not in _TRUE
            for options in book.iterfind("{*}calcPr")
        )
        _, part = _related(read, main)[links[title]]
        return _XlsxSheet(is_uncalculated).scan(read(part), _XLSX_SIGNS)


def _link(sheet: Element) -> str:
    return next((value for key, value in sheet.items() if key.endswith("}id")), "")


def _related(read: Callable[[str], bytes], part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by its id."""
    folder, name = posixpath.split(part)
    links = fromstring(read(posixpath.join(folder, "_rels", f"{name}.rels")))
    return {
        link.get("Id", ""): (
            link.get("Type", ""),
            posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))[1:],
        )
        for link in links
    }


def _cell_at(reference: str) -> Cell:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]) - 1, _column(letters)


def _column(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class _Sheet:
    """One pass over the XML, which keeps none of it."""

    def __init__(self) -> None:
        self.parts = Parts()
        self.row = self.column = -1
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.StartElementHandler = self.start

    def scan(self, xml: bytes, signs: tuple[bytes, ...]) -> Parts:
        if any(re.search(sign, xml) for sign in signs):
            self.parser.Parse(xml, True)
        return self.parts

    def start(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError


class _XlsxSheet(_Sheet):
    def __init__(self, is_uncalculated: bool) -> None:
        super().__init__()
        self.is_uncalculated = is_uncalculated
        self.cell: dict[str, str] = {}  # the attributes of the last one
        self.last, self.since = "", 0  # the last stated reference in the row, and cells since
        self.texts: dict[str, list[str]] = {}  # of a cell's formula and value
        self.shared = ""
        self.zeros: list[tuple[Cell, str, str]] = []
        self.values: list[tuple[Cell, str, str]] = []

    def scan(self, xml: bytes, signs: tuple[bytes, ...]) -> Parts:
        parts = super().scan(xml, signs)
        parts.uncalculated = self._stand_ins()
        return parts

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name[name.rfind(" ") + 1 :]
        if tag == "c":
            self.cell = attributes
            self.last, self.since = (
                (r, 0) if (r := attributes.get("r")) else (self.last, self.since + 1)
            )
        elif tag == "v":
            if self.texts:
                self.parser.CharacterDataHandler = self.texts["v"].append
        elif tag == "row":
            self.row = int(attributes.get("r", self.row + 2)) - 1
            self.last, self.since = "", 0
            if _is_hidden(attributes, "ht"):
                self.parts.hidden_rows.append(range(self.row, self.row + 1))
                if attributes.get("outlineLevel", "0") != "0":
                    self.parts.folded_rows.add(self.row)
        elif tag == "f" and "schemas.microsoft.com" not in name:  # extensions have formulas too
            self._start_formula(attributes)
        elif tag == "col" and _is_hidden(attributes, "width"):
            self.parts.hidden_columns.append(
                range(int(attributes["min"]) - 1, int(attributes["max"]))
            )

    def _start_formula(self, attributes: dict[str, str]) -> None:
        self.texts, self.shared = {"f": [], "v": []}, attributes.get("si", "")
        self.parser.CharacterDataHandler = self.texts["f"].append
        self.parser.EndElementHandler = self._end
        if self.is_uncalculated and attributes.get("t") == "array" and ":" in attributes["ref"]:
            (top, left), (bottom, right) = map(_cell_at, attributes["ref"].split(":"))
            self.parts.arrays.append((range(top, bottom + 1), range(left, right + 1)))

    def _end(self, name: str) -> None:
        self.parser.CharacterDataHandler = None
        if name.rpartition(" ")[2] != "c":
            return
        formula, value = ("".join(self.texts[tag]).strip() for tag in "fv")
        self.texts, self.parser.EndElementHandler = {}, None
        if value and self.cell.get("t", "n") == "n":
            self.parts.results[value == "0"] += 1
        if value and not self.is_uncalculated:
            return
        cell = self.row, _column(self.last.rstrip("0123456789")) + self.since
        if value:
            (self.zeros if value == "0" else self.values).append((cell, formula, self.shared))
        elif self.cell.get("t") not in ("str", "inlineStr"):  # its value is the empty text
            self.parts.unsaved.append(cell)

    def _stand_ins(self) -> list[Cell]:
        """A writer that calculates nothing stores 0.

        A 0 is real where the same formula has another value elsewhere, or where formulas above
        and below it do.
        """
        if not self.values:
            return [cell for cell, _, _ in self.zeros]
        rows = defaultdict(list)
        for (row, column), _, _ in self.values:
            rows[column].append(row)
        doubtful = [
            ((row, column), formula, shared)
            for (row, column), formula, shared in self.zeros
            if not (rows[column] and rows[column][0] < row < rows[column][-1])
        ]
        wanted = {_pattern(*zero) for zero in doubtful}
        for value in self.values:
            if not wanted:
                break
            wanted.discard(_pattern(*value))
        return [zero[0] for zero in doubtful if _pattern(*zero) in wanted]


def _pattern(cell: Cell, formula: str, shared: str) -> str:
    """What stays the same when a formula is filled down or across, whatever its constants."""

    def relative(match: re.Match[str]) -> str:
        if not match[2]:
            return "#"
        column = match[2] if match[1] else _column(match[2]) - cell[1]
        return f"[{column} {match[4] if match[3] else int(match[4]) - cell[0]}{match[3]}]"

    return f"shared {shared}" if shared else _REFERENCE.sub(relative, formula)


def _is_hidden(attributes: dict[str, str], extent: str) -> bool:
    return attributes.get("hidden") in _TRUE or float(attributes.get(extent) or 1) == 0


_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "
_OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0 "
_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0 p"
_VALUES = (f"{_OFFICE}value", f"{_OFFICE}value-type")
_FORMULA, _COLUMNS_REPEATED = f"{_TABLE}formula", f"{_TABLE}number-columns-repeated"


class _OdsSheet(_Sheet):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.is_inside = title, False
        self.next_row = self.next_column = self.defined = self.groups = 0
        self.is_unsaved = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.removeprefix(_TABLE)
        if tag == "table":
            self.is_inside = attributes.get(f"{_TABLE}name") == self.title
        elif not self.is_inside:
            return
        elif tag in ("table-cell", "covered-table-cell"):
            self.column = self.next_column
            self.next_column += int(attributes.get(_COLUMNS_REPEATED, 1))
            self.is_unsaved = _FORMULA in attributes and not any(v in attributes for v in _VALUES)
            if self.is_unsaved:
                self.parts.unsaved.append((self.row, self.column))
            elif _FORMULA in attributes and (value := attributes.get(_VALUES[0])):
                self.parts.results[value == "0"] += 1
        elif name == _TEXT:
            if self.is_unsaved:  # its value is the empty text
                self.is_unsaved = False
                self.parts.unsaved.pop()
        elif tag == "table-row":
            self.row, self.next_column = self.next_row, 0
            self.next_row += int(attributes.get(f"{_TABLE}number-rows-repeated", 1))
            if (visibility := attributes.get(f"{_TABLE}visibility", "visible")) != "visible":
                self.parts.hidden_rows.append(range(self.row, self.next_row))
                if self.groups and visibility == "collapse":
                    self.parts.folded_rows.add(self.row)
        elif tag == "table-column":
            first = self.defined
            self.defined += int(attributes.get(_COLUMNS_REPEATED, 1))
            if attributes.get(f"{_TABLE}visibility", "visible") != "visible":
                self.parts.hidden_columns.append(range(first, self.defined))
        elif tag == "table-row-group":
            self.groups += 1
            self.parser.EndElementHandler = self._end

    def _end(self, name: str) -> None:
        self.groups -= name == f"{_TABLE}table-row-group"

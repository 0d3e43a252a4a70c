"""One cell: whether it is a number, a gap or text, and what number it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from exactpca.algebra.number import Number
from exactpca.algebra.surd import surd
from exactpca.errors import InputError
from exactpca.reading.grammar import ParseError, parse
from exactpca.reading.numerals import LOOK_ALIKES, NUMERAL, numeral_value
from exactpca.reading.spelling import Formula, Value
from exactpca.reading.values import UnknownName, value_of

_GAPS = "NA N/A n/a na NaN nan NAN NULL null None <NA> NaT #N/A ? . - -- – — −"
MISSING = frozenset(["", *_GAPS.split()])

TYPO = re.compile(r"[-+−]?(?:[\d.,]|[OolI][.,])[\d.,OolI]*|[-+]?inf|#[A-Z/0]+[!?]", re.IGNORECASE)
_TRUTHS = {"true": 1, "false": 0}
_CURRENCY = "[$€£¥₹]"
_DRESSED = re.compile(
    rf"([-+]?) ?(?:{_CURRENCY} ?)?([-+]?)([0-9.,][0-9.,' ]*?)([eE][-+]?[0-9]+)? ?(%|{_CURRENCY})?"
)
_WRITTEN_WITH = {
    mark: re.compile(
        rf"(?:[0-9]+|[1-9][0-9]{{0,2}}([{other}' ])[0-9]{{3}}(?:\1[0-9]{{3}})*{lakhs})"
        rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+"
    )
    for mark, other, lakhs in ((".", ",", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"), (",", ".", ""))
}
OPERATOR_WORDS = r"(?:np\.|math\.)?\\?[Ss]qrt|\\(?:[dt]?frac|cdot|times|left|right)"
_ARITHMETIC = re.compile(r"(?=.*[0-9¼-¾⅐-⅞])(?:[-+*/^√×·(){}$%\\. 0-9¼-¾⅐-⅞⁰¹²³⁴-⁹⁻]|(?<=\d)[eE])+")
# Dates, ranges and codes, which would otherwise pass for subtraction or division.
_NOT_ARITHMETIC = re.compile(
    r"\+?[\d.]+(?: ?- ?[\d.]+)+|\d+\+|\d+/\d+/\d+|\d+\.\d+\.[\d.]*|--.*|\.\.\..*|\d[\d./-]{5,} \d.*"
)
_BRACKETED = re.compile(rf"\( ?{_CURRENCY}?[\d.,' ]+ ?(?:%|{_CURRENCY})?\)")


def readings(text: str) -> dict[str, str]:
    """The plain numeral that a cell is under each decimal mark that can read it."""
    match = _DRESSED.fullmatch(text.translate(LOOK_ALIKES))
    if match is None or (match[1] and match[2]):
        return {}
    sign, digits, exponent = match[1] + match[2], match[3], match[4] or ""
    if match[5] == "%":
        if len(exponent) > 20:
            return {}
        exponent = f"e{int(exponent[1:] or 0) - 2}"
    return {
        mark: sign + re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".") + exponent
        for mark, pattern in _WRITTEN_WITH.items()
        if pattern.fullmatch(digits)
    }


def rough_value(text: str) -> float | None:
    """A cell as a float, for judging a layout before its decimal mark is known."""
    if NUMERAL.fullmatch(text):
        return float(text)
    return next(map(float, readings(text).values()), None)


@dataclass(frozen=True)
class CellReader:
    decimal: str | None = None  # None: nothing in the table shows which mark it uses
    wary: bool = False  # with no mark known, even 1.234 may be a thousand and more
    parameters: tuple[str, ...] = ()

    @property
    def takes_points(self) -> bool:
        """Whether every plain numeral means here what it means in Python."""
        return self.decimal == "." or (self.decimal is None and not self.wary)

    def is_number(self, text: str) -> bool:
        """Whether the cell is meant as a number, even one such as 1/0 that cannot be used."""
        if isinstance(text, Formula) or NUMERAL.fullmatch(text) or readings(text):
            return True
        text = text.translate(LOOK_ALIKES)
        if text in MISSING or _NOT_ARITHMETIC.fullmatch(text):
            return False
        if _ARITHMETIC.fullmatch(re.sub(OPERATOR_WORDS, "", text)):
            return True
        if not self.parameters:
            return False
        try:
            value_of(parse(text), self.parameters)
        except InputError as error:
            return not isinstance(error, ParseError | UnknownName)
        return True

    def numeral(self, text: str) -> str | None:
        """`−1.234,5` as `-1234.5`. None for a cell that is more than a numeral."""
        if (self.takes_points or isinstance(text, Value)) and NUMERAL.fullmatch(text):
            return text
        if not (found := readings(text)):
            return None
        if self.decimal is None and len(set(found.values())) == 1:
            return found.popitem()[1]
        if self.decimal is None and (self.wary or "," in text):
            raise InputError(
                f"it is {found['.']} with --decimal . and {found[',']} with --decimal , "
                "so give one of them"
            )
        if (mark := self.decimal or ".") not in found:
            raise InputError(f"the table's decimal mark is '{mark}' (see --decimal)")
        return found[mark]

    def value(self, text: str) -> Number:
        """The cell's number. Errors are phrases, to which the caller adds the place."""
        if isinstance(text, Formula):
            return text.value
        if (numeral := self.numeral(text)) is not None:
            return surd(numeral_value(numeral))
        if _BRACKETED.fullmatch(text):
            raise InputError("brackets may mean a negative amount, so write the sign instead")
        if text.lower() in _TRUTHS:  # such a column is text unless it is asked for
            return surd(_TRUTHS[text.lower()])
        if not self.is_number(text):
            raise InputError
        if text.endswith("-"):
            raise InputError("its minus sign belongs in front")
        return value_of(parse(text), self.parameters)


def may_group_by_points(columns: Sequence[Sequence[str]], delimiter: str) -> bool:
    """Whether `1.234` may be a thousand and more: among semicolons, or pasted beside `987`."""
    if delimiter != "\t":
        return delimiter == ";"
    return any(
        re.search(r"(?m)^-?[1-9]\d?\.\d{3}$", text) and re.search(r"(?m)^-?\d{3}$", text)
        for text in map("\n".join, columns)
    )


def decimal_mark(columns: Sequence[Sequence[str]], delimiter: str, wary: bool) -> str | None:
    """The mark that the cells show, as `1,5` and `1,234.5` do and `1,234` does not."""
    if not wary and not any("," in "".join(column) for column in columns):
        return "." if any(re.search(r"\.\d", "\n".join(column)) for column in columns) else None
    votes = {".": 0, ",": 0}
    for column in columns:
        for text in (text for text in column if not isinstance(text, Value)):
            if not text.isdigit() and len(found := readings(text)) == 1 and text[-1] not in ".,":
                votes[next(iter(found))] += 1
    if any(votes.values()):
        return max(votes, key=lambda mark: votes[mark])
    # In a comma-separated file, "1,234" beside 987 is a thousand and more.
    for column in columns if delimiter == "," else ():
        if "," in "".join(column) and any(re.fullmatch(r"-?\d{2,3}", text) for text in column):
            return "."
    return None

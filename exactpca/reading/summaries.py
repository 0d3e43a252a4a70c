"""What a row's label says about whether the row sums up others."""

import re
from collections.abc import Sequence
from enum import IntEnum

from exactpca.reading.cells import MISSING

MOST_NAMING = 5  # of a row's first cells, in which it may be called a total
_SUMS = (
    "totals?|totale|totales|totaux|totaal|sub-?totals?|sous-total|sums?|summe|zwischensumme"
    "|gesamt(?:summe|ergebnis)?|insgesamt|somme|suma"
)
_MEANS = "means?|avg|mittelwert"
_AVERAGES = "averages?|durchschnitt|moyenne|promedio"  # also a grade between good and poor
_SPREADS = r"median|variance|st(?:andar)?d?\.? ?dev\w*|std"
_WHOLES = "all|overall|combined|ensemble|alle"
_TOP_MARKS = (
    "points possible|possible points|(?:max|maximum|full|available)[. ]+(?:points|marks?|score)"
    "|(?:points|marks) available|out of|bar[eè]me"
)
# Plain enough for Arrow's engine too, which searches long files for it.
HINT = rf"(?i)(?:^|[^a-z])(?:{_SUMS}|{_MEANS}|{_AVERAGES}|{_WHOLES}|{_TOP_MARKS}|Σ|∑)(?:$|[^a-z])"

_AROUND = r"(?i)\(?(?:grand |class |column |group |sub )?(?:{})\)?(?: g[eé]n[eé]ral| \(.*\))?[:.]?"
_SUM = _AROUND.format(f"{_SUMS}|{_MEANS}|Σ|∑")
_STATISTIC = _AROUND.format(f"{_AVERAGES}|{_SPREADS}")
_WHOLE = _AROUND.format(_WHOLES)
_TOP_MARK = _AROUND.format(_TOP_MARKS)


class Sign(IntEnum):
    """How strongly a label suggests that its row is no sample."""

    NONE = 0
    UNNAMED = 1  # it has none, or an empty line sets it apart
    HINTED = 2  # `North total`, but also `Total Recall`
    NAMED = 3  # `Subtotal`, `All`
    CERTAIN = 4  # `Points Possible`


def sign_of(label: str) -> Sign:
    if label in MISSING:
        return Sign.UNNAMED
    if not has_words(label) or not re.search(HINT, label):
        return Sign.NONE
    if re.fullmatch(_TOP_MARK, label):
        return Sign.CERTAIN
    # ALL is a disease, a currency and a share.
    is_whole = label != "ALL" and re.fullmatch(_WHOLE, label)
    return Sign.NAMED if is_whole or re.fullmatch(_SUM, label) else Sign.HINTED


def has_words(text: str) -> bool:
    """Most labels are numbers or single letters, and need not wait for the patterns to compile."""
    return bool(re.search(r"[^\W\d]{3}|[Σ∑]", text))


def is_summary(label: str) -> bool:
    """Whether the label is nothing but the name of a total or a statistic."""
    return has_words(label) and bool(re.fullmatch(_SUM, label) or re.fullmatch(_STATISTIC, label))


def names_no_sample(label: str) -> bool:
    """Whether a row with this label is none, if it is incomplete as well."""
    return is_summary(label) or sign_of(label) >= Sign.NAMED


def label_of(cells: Sequence[str]) -> str:
    """The first words of a row, which may follow its number."""
    words = (cell for cell in cells[:MOST_NAMING] if cell not in MISSING and not cell.isdigit())
    return next(words, "")

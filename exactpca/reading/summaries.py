"""What a row's label says about whether the row sums up others."""

import re
from collections.abc import Sequence
from enum import IntEnum

from exactpca.reading.cells import MISSING

MOST_NAMING = 5  # of a row's first cells, in which it may be called a total
_SUMS = (
    "totals?|totale|totales|totaux|totaal|sub-?totals?|sous-total|sums?|summe|zwischensumme"
    "|gesamt(?:summe|ergebnis)?|insgesamt|somme|suma|Итого|Всего|合计|合計|总计|Σ|∑"
)
_MEANS = "means?|avg|mittelwert|gemiddelde|Среднее|平均|平均值"
_AVERAGES = "averages?|durchschnitt|moyenne|promedio"  # also a grade between good and poor
_WHOLES = "all|overall|combined|ensemble|alle|world|eu-?[0-9][0-9]|european union|euro area|oecd"
_TOP_MARKS = (
    "(?:(?:total )?(?:points|marks)|total) (?:possible|available)|possible(?: points| marks)?"
    "|(?:max|maximum|full|available|total)[. ]+(?:points|pts|marks?|score|punkte)"
    "|out of|bareme|barème"
)
# Plain enough for Arrow's engine too, which searches long files for it.
HINT = (
    rf"(?i)(?:^|[^a-z])(?:{_SUMS}|{_MEANS}|{_AVERAGES}|{_WHOLES}|{_TOP_MARKS}|media|média)"
    r"(?:$|[^a-z])"
)
_SPREADS = (
    r"median|m[ée]diane|variance|varianz|st(?:andar)?d?\.? ?(?:dev|err|abw)\w*|std"
    r"|[ée]cart[- ]type|desviación \w+|highest|lowest|maximum|minimum"
)
# These are also names of people and places, so they count only in the company of another.
_MINOR = (
    r"min(?:imum)?|max(?:imum)?|high(?:est)?|low(?:est)?|s\.?d|s\.?e\.?m?|var|cv ?%?|count|n"
    r"|range|mode|iqr|q[13]|(?:25|50|75)%|skew(?:ness)?|kurtosis"
)

_AROUND = (
    r"(?i)\(?(?:(?:grand|class|column|row|group|sub) )?(?:{})\)?(?: g[eé]n[eé]ral| \(.*\))?[:.]?"
)
_SUM = _AROUND.format(f"{_SUMS}|{_MEANS}")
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
    return bool(re.search(r"[^\W\d]{3}|EU|[Σ∑合总平]", text))


def is_summary(label: str) -> bool:
    """Whether the label is nothing but the name of a total or a statistic."""
    return has_words(label) and bool(re.fullmatch(_SUM, label) or re.fullmatch(_STATISTIC, label))


def is_minor(label: str) -> bool:
    """Whether the label may name a statistic, as `Max` and `SD` do."""
    return bool(label) and bool(re.fullmatch(_AROUND.format(_MINOR), label))


def names_no_sample(label: str) -> bool:
    """Whether a row with this label is none, if it is incomplete as well."""
    return is_summary(label) or sign_of(label) >= Sign.NAMED


def label_of(cells: Sequence[str]) -> str:
    """The first words of a row, which may follow its number."""
    words = (cell for cell in cells[:MOST_NAMING] if cell not in MISSING and not cell.isdigit())
    return next(words, "")

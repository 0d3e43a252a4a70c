"""The totals and footnotes under a table, which are no samples."""

import re
from collections.abc import Sequence

from exactpca.reading.cells import MISSING, TYPO, CellReader, rough_value
from exactpca.reading.grid import TAIL, Row
from exactpca.reading.summaries import Sign, is_minor, is_summary, label_of, sign_of

_FOOTNOTE = re.compile(r"(?i)(?:sources?|notes?)\b|\*+ ?[^\W\d]|\[\d+ rows x|\(\d+ rows\)")


def find_footer(rows: Sequence[Row], cells: CellReader, totals: bool | None) -> Sequence[Row]:
    """The last rows, where their words or their gaps show them to be totals or footnotes."""
    rows, wanted = rows[-TAIL:], totals is not False
    if _may_end_in_a_sample(rows, cells):
        return ()  # adding up the rows will tell
    end = len(rows) - (wanted and _ends_in_some_totals(rows, cells))
    for i in range(end - 1, 1, -1):
        filled = list(filter(None, rows[i].cells))
        text, numbers = " ".join(filled), sum(map(cells.is_number, filled))
        label = label_of(filled) if wanted else ""
        is_words = " " in text and 2 * numbers < len(filled) + (": " in filled[0] if filled else 0)
        is_spoiled = any(cell in MISSING or TYPO.fullmatch(cell) for cell in filled)
        is_apart = rows[i].number > rows[i - 1].number + 1 and not numbers and not is_spoiled
        is_grade = sign_of(label) is Sign.HINTED and any(label in row.cells for row in rows[:i])
        if (is_summary(label) and not is_grade) or (
            is_words and (is_apart or _FOOTNOTE.match(text))
        ):
            end = i
        elif is_minor(label):
            labels = [label_of(other.cells).lower() for other in rows[i:]]
            is_pair = {text[:3] for text in labels[:2]} in ({"min", "max"}, {"low", "hig"})
            is_count = i + 1 == end < len(rows) and labels[0] in ("n", "count")
            if is_count or (is_pair and labels[0] not in labels[1:]):
                end = i
        elif numbers or not is_words:
            break
    return rows[end:]


def ends_apart(rows: Sequence[Row]) -> bool:
    """Whether an empty line sets the last row apart from the others."""
    if len(rows) < 3:
        return False
    before, above, last = (row.number for row in rows[-3:])
    return last - above > above - before


def _ends_in_some_totals(rows: Sequence[Row], cells: CellReader) -> bool:
    """Whether a last row with no label has gaps, and elsewhere tops every number above it."""
    if len(rows) < 4:
        return False
    *above, last = (row.cells for row in rows)
    if not ends_apart(rows) and (last[0] not in MISSING or above[-1][0] in MISSING):
        return False
    numeric = [j for j, text in enumerate(above[-1]) if cells.is_number(text)]
    filled = [j for j in numeric if j < len(last) and last[j] not in MISSING]
    return 1 < len(filled) < len(numeric) and all(
        _size(last[j]) > max(_size(row[j]) for row in above if j < len(row)) for j in filled
    )


def _may_end_in_a_sample(rows: Sequence[Row], cells: CellReader) -> bool:
    """Whether a last row called `Total` is as full as the others and no larger, like a firm's."""
    if len(rows) < 4 or label_of(rows[-1].cells).lower() not in ("total", "sum"):
        return False
    *above, last = (row.cells for row in rows)
    numeric = [j for j, text in enumerate(above[-1]) if cells.is_number(text)]
    is_full = len(last) == len(above[-1]) and all(cells.is_number(last[j]) for j in numeric)
    return (
        is_full
        and not is_summary(label_of(above[-1]))
        and all(
            _size(last[j]) <= 1.5 * max(_size(row[j]) for row in above if j < len(row))
            for j in numeric
        )
    )


def _size(text: str) -> float:
    return abs(rough_value(text) or 0)

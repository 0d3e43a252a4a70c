"""What each column is for: a feature, the samples' labels, or nothing."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from exactpca.document.words import listed
from exactpca.errors import InputError
from exactpca.reading.cells import MISSING, CellReader
from exactpca.reading.codes import CLASS_CODES, IDENTIFIERS, Code, find_codes
from exactpca.reading.column_names import (
    MOST_NAMED,
    choose_columns,
    column_called,
    distinct,
    named_columns,
)
from exactpca.reading.grid import Grid
from exactpca.reading.heading import is_counting
from exactpca.reading.layout import Layout
from exactpca.reading.limits import check_features
from exactpca.reading.meanings import Meaning, heading_key, meaning_of
from exactpca.reading.numerals import LOOK_ALIKES
from exactpca.reading.spelling import Value
from exactpca.reading.summaries import Sign, sign_of
from exactpca.reading.table import default_features
from exactpca.reading.text import quoted

# Cells that are numbers gone wrong. A column of them is an error, never a column of labels.
_SPOILED = "|".join(
    [
        r"[-+<>≤≥~≈±] ?[\w.√\\(].*",  # -a, <0.1
        r"inf|Inf|infinity|oo|∞|#[A-Z/0]+[!?]|\(?[-+.\d]+j\)?",  # #DIV/0!, 2j
        r"=.+|\w+ = [-\d.]+|.*\*\*?\(.*",  # formulas
        r"\.\.\.|…|⋯|\\[cl]?dots",  # a shortened table
        r"\d*[.,]\d+[ ,;]+[-+]?[\d.,; ]+|\d+(?:[ ;]+-?\d+)+|\d[\d.,]*,[\d.,]*",  # run together
        r"\d[\d.,]*[OolI][\d.,OolI]*|[\d.]+[dD][-+]?\d+",  # 1O, 1d0
        r"[\d.,]+(?:\*+|-)|\d+[.,]\d+ ?[^\W\d].*",  # .45**, 5-, 1.5 kg
        r"[A-Z]{1,2}\$ ?[\d.,]+|[A-Z][A-Za-z]{1,2}\.? [\d.,']+[.,]\d\d",  # R$ 5, CHF 4.50
        r"-?[\d.,]+ ?(?:±|\+/-|\\pm).*|'-?[\d.,]+'?",  # 1.2 ± 0.1, '12
    ]
)
_PLAIN = re.compile(r"(?:[-+]?[0-9]++(?:[.,][0-9]++)?(?:\n|$))++")
_MEASURE = re.compile(r"[\d.,]+ ?([^\W\d]{1,5}|°[CF]?)")
_PERIOD = re.compile(r"(?:0?[1-9]|1[0-2])/(?:19|20)\d\d|(?:19|20)\d\d/\d\d?(?:\d\d)?")
_DAY = re.compile(r"\d\d/\d\d")
_NUMBERING = (Meaning.IDENTIFIER, Meaning.NUMBERED, Meaning.COUNTER)
# An exercise of a few rows may well have x = 1, 2, 3, … So cells alone raise no doubt below these.
_LEAST_SAVED, _LEAST_TYPED = 8, 16


class Roles(NamedTuple):
    features: list[int]
    names: tuple[str, ...]  # of the features
    label: int | None
    group: int | None
    grouped_by: str | None
    blank: list[int]  # empty in the first rows, so they must be empty throughout
    margin: str | None  # the heading of a column of totals, which also labels their row
    notes: tuple[str, ...]
    has_header: bool


def assign_roles(
    grid: Grid,
    header: list[str] | None,
    columns: Sequence[Sequence[str]],
    layout: Layout,
    cells: CellReader,
    last_labels: Collection[str] = (),
) -> Roles:
    """`columns` hold the first and last samples; `last_labels` are those of all the last rows."""
    names = distinct([" ".join(name.split()) for name in header or [""] * len(columns)])
    blank = [j for j, column in enumerate(columns) if not any(column)]
    text = [j for j, column in enumerate(columns) if any(column) and _is_text(column, cells)]
    label, group = named_columns(layout, names)
    label = 0 if label is None and grid.labelled else label
    taken = {*blank, *text, label, group, 0 if grid.labelled else None}
    numeric = [j for j in range(len(columns)) if j not in taken]
    check_features(len(numeric) - 1)
    margin = numeric[-1:] if len(numeric) > 2 and layout.totals is not False else []
    margin = [j for j in margin if _is_margin(names[j], last_labels)]
    codes = _codes(grid, names, columns, [j for j in numeric if j not in margin], layout)
    aside = {
        "text": text,
        **{
            kind: [j for j in codes if codes[j] == Code(kind)]
            for kind in (IDENTIFIERS, CLASS_CODES)
        },
        "totals": margin,
        "nothing": [j for j in blank if names[j]],
    }
    features = sorted(set(numeric).difference(*aside.values()))
    check_features(len(features))
    if layout.columns is None and (doubts := {j: codes[j] for j in features if j in codes}):
        raise _doubt(grid, names, doubts, features)
    given_names = set(names)
    for j, default in zip(features, default_features(len(features)), strict=True):
        names[j] = names[j] or (default if default not in given_names else f"column {j + 1}")
    if label is None:
        ids = (j for j in aside[IDENTIFIERS] if not is_counting(columns[j]))
        label = next((j for j in (*text, *ids) if j != group and _are_names(columns[j])), None)
    if layout.columns is not None and not layout.given:
        features = choose_columns(layout.columns, names, group)
        label = None if label in features else label
        blank, aside = [], {}
    else:
        for j in features:
            _refuse_periods(columns[j], column_called(j, names))
    notes = []
    if label is not None and not (grid.labelled and label == 0) and not layout.given:
        notes.append(f"The samples are labelled by column {column_called(label, names)}.")
    if group is not None:
        notes.append(f"The samples are grouped by column {column_called(group, names)}.")
    for reason, indices in aside.items():
        if called := [column_called(j, names) for j in indices if j not in (label, group)]:
            verb = (
                "Column {} holds {} and was" if len(called) == 1 else "Columns {} hold {} and were"
            )
            notes.append(verb.format(listed(called, MOST_NAMED), reason) + " set aside.")
    return Roles(
        features=features,
        names=tuple(names[j] or f"column {j + 1}" for j in features),
        label=label,
        group=group,
        grouped_by=None if group is None else names[group],
        blank=[j for j in blank if j not in (label, group)],
        margin=names[margin[0]] if margin else None,
        notes=tuple(notes),
        has_header=any(header or ()),
    )


def _is_margin(heading: str, last_labels: Collection[str]) -> bool:
    """A pivot table's last column. A lone `Total` may be a feature like any other."""
    if (sign := sign_of(heading)) is not Sign.NAMED:
        return sign is Sign.HINTED and heading in last_labels
    is_pivoted = heading.lower().startswith(("grand ", "row "))
    return is_pivoted or any(sign_of(label) is Sign.NAMED for label in last_labels)


def _codes(
    grid: Grid,
    names: Sequence[str],
    columns: Sequence[Sequence[str]],
    numeric: Sequence[int],
    layout: Layout,
) -> dict[int, Code]:
    """The columns of numbers that are, or may be, no features."""
    if not any(names) and any(isinstance(columns[j][0], Value) for j in numeric[:1]):
        return {}  # a program's bare numbers are its data
    wanted = set(map(heading_key, layout.like))
    filled = {
        j: columns[j]
        if MISSING.isdisjoint(columns[j])
        else [c for c in columns[j] if c not in MISSING]
        for j in numeric
        if not (wanted and heading_key(names[j]) in wanted)
    }
    least_rows = _LEAST_SAVED if grid.name or grid.header else _LEAST_TYPED
    codes = find_codes(names, {j: cells for j, cells in filled.items() if cells}, least_rows)
    opens_with_word = numeric[:1] == [1] and len(set(columns[0])) == 1 and not any(names)
    if opens_with_word and is_counting(columns[1]) and meaning_of(columns[0][0]) in _NUMBERING:
        codes[1] = Code(IDENTIFIERS)  # Sample 1, Sample 2, …
    if layout.given or layout.like:
        codes = {j: code for j, code in codes.items() if code == Code(IDENTIFIERS)}
    # A lone column of numbers is the data, whatever its name.
    return {} if len(codes) == len(numeric) == 1 else codes


def _doubt(
    grid: Grid, names: Sequence[str], doubts: Mapping[int, Code], features: Sequence[int]
) -> InputError:
    place = f"{grid.name}: column" if grid.name else "Column"
    if len(doubts) > 1:
        called = listed([column_called(j, names) for j in doubts], MOST_NAMED)
        others = [j for j in features if j not in doubts]
        without = f"--columns {_ranges(grid, others)} to leave them out, or " if others else ""
        return InputError(
            f"{place}s {called} look like identifiers or the codes of classes. "
            f"Add {without}--columns {_ranges(grid, features)} if they are features."
        )
    ((index, code),) = doubts.items()
    number = grid.column_number(index)
    option = "--labels" if code.holds == IDENTIFIERS else "--groups"
    return InputError(
        f"{place} {quoted(names[index]) if names[index] else number} {code.doubt}. "
        f"Add {option} {number} if it holds "
        f"{code.holds}, or --columns {_ranges(grid, features)} if it is a feature."
    )


def _ranges(grid: Grid, indices: Sequence[int]) -> str:
    """As --columns takes them: `1-3,5`."""
    groups = groupby(enumerate(map(grid.column_number, indices)), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in groups)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _are_names(column: Sequence[str]) -> bool:
    filled = list(filter(None, column))
    return len(set(filled)) == len(filled) >= len(column) / 2


def _is_text(column: Sequence[str], cells: CellReader) -> bool:
    """Words, dates or codes. A column with a few bad cells among numbers is not."""
    if _PLAIN.fullmatch("\n".join(column)):
        return False
    filled = [cell for cell in column if cell not in MISSING]
    others = [cell.translate(LOOK_ALIKES) for cell in filled if not cells.is_number(cell)]
    if 4 * sum(bool(re.fullmatch(_SPOILED, cell[:100])) for cell in others) >= len(others):
        return False
    units = {match[1] if (match := _MEASURE.fullmatch(cell)) else None for cell in others}
    if len(units) == 1 and not units & {None, "s", "th"}:
        return False
    words = {cell for cell in others if cell[0].isalpha()}
    return len(words) >= 3 * (len(filled) - len(others))


def _refuse_periods(column: Sequence[str], called: str) -> None:
    if "/" not in column[0] or isinstance(column[0], Value):
        return
    are_days = all(map(_DAY.fullmatch, column)) and any(re.search(r"\b0", cell) for cell in column)
    if are_days or all(map(_PERIOD.fullmatch, column)):
        raise InputError(
            f"Column {called} holds cells such as {quoted(column[0])}, which may be dates or "
            "fractions. Name it in --labels for dates, or in --columns for fractions."
        )

"""Which of the rows under a header are samples."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from exactpca.errors import InputError
from exactpca.reading.cells import MISSING
from exactpca.reading.grid import Row
from exactpca.reading.heading import set_aside
from exactpca.reading.notations.delimited import WIDE_SPACE, split_line
from exactpca.reading.plan import Plan, dropped_note
from exactpca.reading.summaries import HINT, Sign, has_words, names_no_sample, sign_of
from exactpca.reading.text import quoted
from exactpca.reading.totals import Doubtful, Ledger


class Sifted(NamedTuple):
    samples: Sequence[Row]
    left_out: Sequence[int]  # the places of the other rows
    aside: Sequence[Row]  # those of them that are totals or headings; the rest are incomplete
    worded: Sequence[int]  # the samples whose labels hold a word such as `total`


def sift(plan: Plan, rows: Sequence[Row]) -> Sifted:
    if plan.grid.delimiter in ("\t", WIDE_SPACE):
        rows = [row if len(row.cells) == plan.width else _respaced(plan, row) for row in rows]
    cells = {cell for row in rows for cell in row.cells[: plan.naming]}
    words = set() if plan.totals is False else worded_labels(cells - plan.categories)
    repeats = bool(plan.header) and plan.header[0] in cells
    if not (words or repeats or plan.drop_incomplete or plan.totals_at):
        return Sifted(rows, (), (), ())
    samples: list[Row] = []
    left_out, aside, worded = [], [], []
    for place, row in enumerate(rows):
        said = words and words.intersection(row.cells[: plan.naming])
        if repeats and row.cells[: plan.width] == plan.header:  # as where two files were joined
            left_out.append(place)
            aside.append(row)
        elif plan.drop_incomplete and _is_incomplete(plan, row):
            left_out.append(place)
        elif row.number in plan.totals_at or (
            said and any(map(names_no_sample, said)) and not _is_readable(plan, row)
        ):
            left_out.append(place)
            aside.append(row)
        else:
            if said:
                worded.append(len(samples))
            samples.append(row)
    return Sifted(samples, left_out, aside, worded)


def worded_labels(labels: set[str]) -> set[str]:
    """Those that hold a word such as `total`."""
    if not has_words(" ".join(labels)):
        return set()
    return set(filter(re.compile(HINT).search, labels))


def _respaced(plan: Plan, row: Row) -> Row:
    """Where tabs line up the columns, a long label or a short one changes their number."""
    for mark in (WIDE_SPACE, " "):
        cells = list(filter(None, split_line("\t".join(row.cells), mark)))
        # `Plot 7` beside a gap is no label and a number.
        is_label_split = cells[:1] != row.cells[:1] and mark == " " and 0 not in plan.roles.features
        if len(cells) == plan.width and not (is_label_split and cells[1].isdigit()):
            return Row(row.number, cells) if _is_readable(plan, Row(0, cells)) else row
    return row


def _is_incomplete(plan: Plan, row: Row) -> bool:
    if len(row.cells) < plan.width:
        # A short row that holds every number has cells run together, and is no gap to drop.
        words = " ".join(row.cells[plan.roles.features[0] :]).replace(";", " ").split()
        return sum(map(plan.cells.is_number, words)) < len(plan.roles.features) or all(
            j < len(row.cells) for j in plan.roles.features
        )
    return not any(row.cells[plan.width :]) and any(
        row.cells[j] in MISSING for j in plan.roles.features
    )


def _is_readable(plan: Plan, row: Row) -> bool:
    return (
        not plan.is_ragged(row)
        and all(plan.cells.is_number(row.cells[j]) for j in plan.roles.features)
        and not any(row.cells[j] for j in plan.roles.blank)
    )


def with_totals_found(
    plan: Plan,
    columns: Sequence[Sequence[float]],
    worded: Sequence[int],
    row_at: Callable[[int], Row],
) -> Plan | None:
    """The plan that leaves out the totals among these samples. None if there are none."""

    def label(index: int) -> tuple[Sign, str]:
        return _label_sign(plan, row_at(index), index == len(columns[0]) - 1)

    ledger = Ledger(columns, label, has_names=0 not in plan.roles.features)
    try:
        found = ledger.totals(worded, presume=bool(plan.totals))
    except Doubtful as doubt:
        why = (
            "equals the sum of other rows"
            if doubt.adds_up
            else f"is labelled {quoted(label(doubt.index)[1])}, but does not sum up other rows"
        )
        raise InputError(
            f"{plan.grid.place(row_at(doubt.index))} {why}. "
            "Add --totals to set such rows aside, or --no-totals if they are samples."
        ) from None
    return replace(plan, totals_at=frozenset(row_at(i).number for i in found)) if found else None


def _label_sign(plan: Plan, row: Row, is_last: bool) -> tuple[Sign, str]:
    """What the row's labels say of it, and the one that says most."""
    signs = [
        (Sign.CERTAIN if text == plan.roles.margin else sign_of(text), text)
        for text in row.cells[: plan.naming]
        if text not in plan.categories
    ]
    apart = Sign.UNNAMED if is_last and plan.ends_apart else Sign.NONE
    return max([*signs, (apart, "")])


def row_notes(left_out: int, aside: Sequence[Row], samples: int) -> tuple[str, ...]:
    if aside and not samples:
        raise InputError("Every row is a total. If they are samples, add --no-totals.")
    return (*dropped_note(left_out - len(aside), samples), *set_aside(aside, "in"))

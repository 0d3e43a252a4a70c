"""How much of a quantity's marks an answer earns, entry by entry."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from flint import arb

from exactpca.checking import quantities as q
from exactpca.checking.case import Diagnosis
from exactpca.checking.intervals import EITHER_WAY, EXACT, meets
from exactpca.checking.layouts import Place
from exactpca.checking.marking import STEPS, Judged
from exactpca.checking.tolerance import rows_of
from exactpca.checking.vectors import reach

# These explain one entry, and so say nothing for the rest of the answer.
_OF_ONE_ENTRY = ("swapped-entries", "lost-minus-sign", "transposed-digits", "same-direction")


class Credit(NamedTuple):
    """Each as a share of the whole quantity."""

    written: float
    right: float  # by the true solution
    earned: float  # with what follows from an earlier slip
    invented: tuple[str, ...] = ()  # what it follows from, where that earns nothing


def _is_made_easy(judged: Judged) -> bool:
    """A matrix made diagonal, or a component laid along an axis, leaves nothing to work out."""
    quantity, entries, missed = judged.answer.quantity, judged.answer.entries, judged.missed
    if quantity == "covariance":
        across = [at for at in entries if at[0] != at[1]]
        return not missed.isdisjoint(across) and all(entries[at].value == 0 for at in across)
    rows = rows_of(entries) if quantity in q.VECTORS else {}
    return any(sum(e.value != 0 for e in row) < 2 for i, row in rows.items() if (i, 0) in missed)


def _is_attempt(judged: Judged, cause: Diagnosis | None, right: float) -> bool:
    """Whether wrong numbers were worked from this problem, with `right` the share that is."""
    if _is_made_easy(judged):
        return False
    if round(right * 3, 6) >= 1 or (cause is not None and cause.code not in _OF_ONE_ENTRY):
        return True
    answer, near = judged.answer, {}
    for (at, entry), scale in zip(answer.entries.items(), answer.scales().values(), strict=True):
        room = (abs(entry.value) / 3).max(scale / 10).min(scale / 3)
        near[at] = entry._replace(near=entry.near + room * EITHER_WAY)
    return not STEPS[answer.quantity].fit(judged.tracks[judged.best], near, EXACT).missed


def _matching(judged: Judged, index: int, row: int) -> set[Place]:
    """The entries of a wrong vector that are right. A zero is too easy to guess."""
    answer, rank = judged.answer, judged.fits[index].links[row]
    typed = rows_of(answer.entries)[row]
    true = reach(judged.tracks[index], EXACT, rank, [entry.value for entry in typed])
    slack, found = answer.precision.unit() * arb(0, 1), set[Place]()
    for sign in (1, -1):
        pairs = enumerate(zip(typed, true, strict=True))
        same = {(row, j) for j, (e, x) in pairs if e.value != 0 and meets(e.near + slack, x * sign)}
        found = max(found, same, key=len)
    return found if len(found) < len(typed) else set()


def _asked(judged: Judged, kept: int) -> tuple[list[Place], int]:
    """The entries that count, one of each pair in a symmetric matrix, and how many there can be."""
    quantity, places = judged.answer.quantity, list(judged.answer.entries)
    height, width = q.shape(quantity, judged.tracks[0].reference.problem)
    if quantity in q.MATRICES:
        return list({(min(at), max(at)) for at in places}), height * (height + 1) // 2
    if quantity == "charpoly":  # the leading 1 is no result
        return [(0, j) for j in range(1, width) if (0, j) in places or judged.missed], width - 1
    width = kept if quantity in q.SCORES else width  # a sheet asks for all components and shares
    return [(i, j) for i, j in places if j < width], height * width


def _count(
    judged: Judged, index: int, missed: Collection[Place], nearly: Collection[Place], kept: int
) -> float:
    """The entries that are right by one track. One that is right but for its form is a half."""
    quantity, entries = judged.answer.quantity, judged.answer.entries
    wrong = set(missed)
    if quantity == "components":
        for row in {at[0] for at in wrong - set(nearly)}:
            wrong -= _matching(judged, index, row)
    elif quantity in q.MATRICES:
        wrong |= {(j, i) for i, j in wrong}
    return sum(
        0.5 * (at in nearly) if at in wrong else at in entries or at[::-1] in entries
        for at in _asked(judged, kept)[0]
    )


def credits(
    steps: Sequence[Judged], causes: Sequence[Diagnosis | None], kept: int
) -> Iterator[Credit]:
    """Following through earns marks only from a real attempt."""
    invented: list[str] = []
    for judged, cause in zip(steps, causes, strict=True):
        quantity, (places, most) = judged.answer.quantity, _asked(judged, kept)
        nearly = cause.nearly if cause else ()
        untrue = judged.missed | judged.fits[1].missed
        right = earned = _count(judged, 1, untrue, nearly, kept)
        if untrue != judged.missed or judged.best > 1:
            earned = max(right, _count(judged, 2, judged.missed, nearly, kept))
        if judged.missed and not _is_attempt(judged, cause, earned / max(len(places), 1)):
            invented.append(quantity)
        slips = judged.tracks[-1].slips if earned > right else ()
        void = tuple(name for name in slips if name in invented and q.rests_on(quantity, name))
        # An entry that comes out right from an invented matrix does so by chance.
        earned = earned if not void else 0 if "covariance" in void else right
        yield Credit(len(places) / most, right / most, earned / most, void)

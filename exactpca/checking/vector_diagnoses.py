"""Causes of a wrong vector, or of wrong scores or samples made from the vectors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from flint import arb

from exactpca.checking import sums
from exactpca.checking.case import Case, Diagnosis
from exactpca.checking.intervals import EXACT, ONE, dot, length, middle
from exactpca.checking.marking import excused
from exactpca.checking.quantities import SCORES, VECTORS
from exactpca.checking.scores import axis, spreads
from exactpca.checking.track import Bearing
from exactpca.checking.values import order
from exactpca.checking.vectors import basis_vector, held_vector, space_of


def raw_data_projected(case: Case) -> Diagnosis | None:
    track = case.track
    if not (case.quantity in SCORES and track.reference.convention.center and case.is_widespread):
        return None
    position = case.place[1]
    shift = list(map(arb.__truediv__, sums.origin(track, EXACT), spreads(track, EXACT)))
    offset = dot(shift, axis(track, EXACT, position, case.fit.links[position]))
    column = {at: entry for at, entry in case.entries.items() if at[1] == position}
    # With no component shown, its sign is the writer's to choose.
    signs = (1,) if position in track.bearings else (1, -1)
    moved = (
        {at: e.through(partial(arb.__add__, -s * offset)) for at, e in column.items()}
        for s in signs
    )
    if case.is_coarse or not any(case.mends(each, column) for each in moved):
        return None
    return Diagnosis("raw-data-projected", "The data was projected without subtracting the means.")


def _scores_are_on(case: Case, position: int, rank: int) -> bool:
    track, precision = case.track, case.precision
    column = {at: entry for at, entry in case.entries.items() if at[1] == position}
    held = {name: each for name, each in track.held.items() if name != "components"}
    for sign in (1, -1):
        bearing = Bearing(rank, [x * sign for x in basis_vector(track, precision, rank)])
        other = replace(track, bearings={position: bearing}, held=held)
        if not excused(other, replace(case.answer, entries=column)).missed:
            return True
    return False


def _other_ranks(case: Case, position: int) -> Iterator[int]:
    """The other eigenvalues to which the vector or the column of scores belongs."""
    link, is_vector = case.fit.links[position], case.quantity in VECTORS
    own = space_of(case.track, case.precision, link if is_vector else link.rank)
    ranks = order(case.track, case.precision)
    for rank in (k for k in dict.fromkeys([ranks[-1], *ranks[:12]]) if k not in own):
        if case.is_along(position, rank) if is_vector else _scores_are_on(case, position, rank):
            yield rank


def wrong_eigenvalue(case: Case) -> Diagnosis | None:
    if case.quantity not in (*VECTORS, *SCORES) or case.fault not in (None, "direction"):
        return None
    position = case.place[case.quantity in SCORES]
    if (rank := next(_other_ranks(case, position), None)) is None:
        return None
    if case.quantity == "eigenvectors":
        return Diagnosis("wrong-pairing", "This is an eigenvector, but for another eigenvalue.")
    rows = {i for i, _ in case.judged.missed if case.quantity in VECTORS}
    rows = {i for i in sorted(rows)[:12] if next(_other_ranks(case, i), None) is not None}
    nearly = frozenset(at for at in case.entries if at[0] in rows)
    if position == 0 and rank == order(case.track, case.precision)[-1]:
        sentence = "This goes with the smallest eigenvalue, and PC1 goes with the largest."
        return Diagnosis("smallest-first", sentence, nearly)
    sentence = "Components go in the order of their eigenvalues, largest first."
    return Diagnosis("wrong-order", sentence, nearly)


def not_normalized(case: Case) -> Diagnosis | None:
    if case.fault == "length" and case.is_along(case.place[0], case.fit.links[case.place[0]]):
        long = frozenset(at for at in case.entries if case.fit.faults.get(at[0]) == "length")
        return Diagnosis("not-normalized", "The direction is right, but the length is not 1.", long)
    if case.quantity in SCORES:
        chosen = case.fit.links
        typed = {
            j: held_vector(case.track, "eigenvectors", chosen[j].rank, EXACT)
            for _, j in case.entries
        }
        sizes = {j: length(middle(vector)) if vector else ONE for j, vector in typed.items()}
        if any(typed.values()) and case.mended_by(lambda x, at: x / sizes[at[1]]):
            sentence = "This projects on an eigenvector that was not divided by its length."
            return Diagnosis("not-normalized", sentence)
    return None


def not_orthogonal(case: Case) -> Diagnosis | None:
    if case.fault == "orthogonal":
        sentence = "It is an eigenvector, but not at right angles to an earlier component."
        return Diagnosis("not-orthogonal", sentence)
    if case.fault == "dependent":
        sentence = (
            "A repeated eigenvalue needs independent vectors, and this adds no new direction."
        )
        return Diagnosis("not-independent", sentence)
    return None


def sign_switched(case: Case) -> Diagnosis | None:
    if case.quantity not in SCORES:
        return None
    column = [at for at in case.entries if at[1] == case.place[1]]
    if len(column) > 1 and case.mends(
        {at: case.entries[at].through(arb.__neg__) for at in column}, column
    ):
        return Diagnosis(
            "sign-switched", "Every sign is the opposite of what your component gives."
        )
    return None


def mean_not_added(case: Case) -> Diagnosis | None:
    if case.quantity == "reconstruction" and case.is_widespread:
        centre = sums.origin(case.track, EXACT)
        if case.mended_by(lambda x, at: x + centre[at[1]]):
            return Diagnosis("mean-not-added", "The means were not added back.")
    return None

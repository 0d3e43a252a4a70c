"""Eigenvectors of any sign and scale, and components, which also claim length and order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from flint import arb

from exactpca.checking.eigen import eigen, have_in_common
from exactpca.checking.entries import Entries, Entry
from exactpca.checking.intervals import (
    DOWNWARD,
    EITHER_WAY,
    EXACT,
    ONE,
    ZERO,
    Line,
    Precision,
    add,
    dot,
    is_sharp,
    largest,
    length,
    meets,
    middle,
    root,
    square,
)
from exactpca.checking.step import Fit, Step, carried
from exactpca.checking.tolerance import rows_of
from exactpca.checking.track import Bearing, Numbers, Track
from exactpca.checking.values import order, rivals

_SHORTEST = 0.3  # a vector that comes out shorter is scaled up before anyone goes on with it


def space_of(track: Track, precision: Precision, rank: int) -> range:
    found = eigen(track, precision)
    return (track.reference if found is None else found).spaces[rank]


def basis_vector(track: Track, precision: Precision, rank: int) -> Line:
    found = eigen(track, precision)
    return track.reference.component(rank) if found is None else found.vectors[rank]


def held_vector(track: Track, quantity: str, row: int, precision: Precision) -> Line | None:
    """A typed vector, as a later step of that precision may take it up."""
    if quantity not in track.held or (row, 0) not in track.held[quantity].face:
        return None
    taken = track.taken(quantity, precision)
    return [taken[row, j] for j in range(track.reference.size)]


def obeys_sign_rule(track: Track, vector: Line) -> bool:
    rule = track.reference.convention.sign_rule
    top = max(abs(x).lower() for x in vector)
    leaders = [x for x in vector if (not abs(x) < top if rule == "largest" else x != 0)]
    return not (track.terms.is_signed and leaders and leaders[-(rule == "last")] < 0)


def without(vector: Line, others: Iterable[Line]) -> Line:
    """What is left of the vector at right angles to the others."""
    done: list[Line] = []
    for each in (*others, vector):
        for earlier in done:
            part = dot(earlier, each) / dot(earlier, earlier)
            each = [x - part * y for x, y in zip(each, earlier, strict=True)]
        if length(each) > 0:
            done.append(middle(each))
    return each


def normalised(vector: Line, precision: Precision) -> Line:
    """Divided by its length, where the squares and the length may have been rounded."""
    size = precision.one(root(add(precision.rounded(list(map(square, vector))))))
    return [value / size for value in vector]


def length_slack(track: Track, precision: Precision, rank: int) -> arb:
    """How far from 1 a length can be once a hidden vector is divided by a rounded length."""
    found, unit, terms = eigen(track, precision), precision.unit(), track.reference.terms
    usual = unit * (EITHER_WAY - DOWNWARD * max(terms - 2, 0) * 0.75)
    if found is None or terms == 1 or precision.places is None:
        return usual
    # The vector may be one of cofactors, such as (b, λ − a), and a short one suffers more. Each
    # row's cofactors are the unit vector, times its entry for that row and all the gaps.
    gaps = (x - found.values[rank] for k, x in enumerate(found.values) if k != rank)
    weights = [weight for x in found.vectors[rank] if (weight := abs(x.mid())) > unit]
    size = (abs(prod(gaps, start=ONE).mid()) * min(weights, default=ONE)).max(_SHORTEST)
    return unit * (1 / size + terms / (2 * size * size)) * EITHER_WAY if size < 1 else usual


def _is_along(vector: Line, unit: Line) -> bool:
    """Whether one and the same multiple of the unit vector serves every entry."""
    pairs = list(zip(vector, unit, strict=True))
    scales = [typed / true for typed, true in pairs if not true.contains(0)]
    size = largest(vector) * len(vector) * EITHER_WAY
    zeros = all(typed.overlaps(true * size) for typed, true in pairs if true.contains(0))
    return zeros and (not scales or have_in_common(scales))


def _is_true_direction(track: Track, rank: int, vector: Line) -> bool:
    reference = track.reference
    if reference.is_shared(rank):
        outside = (k for k in range(reference.listed) if k not in reference.spaces[rank])
        return all(dot(reference.component(k), vector).contains(0) for k in outside)
    return _is_along(vector, reference.component(rank))


def _solves(
    track: Track,
    precision: Precision,
    rank: int,
    vector: Line,
    by_hand: bool = True,
    is_unit: bool = False,
) -> bool:
    if (found := eigen(track, precision)) is None:
        return _is_true_direction(track, rank, vector)
    # A calculator finds the vectors from the matrix, whatever was written for the eigenvalues.
    values = [found.values[rank], *[track.start("eigenvalues", precision)[0][rank]] * by_hand]
    is_only_rounded = not by_hand or "eigenvalues" not in track.slips
    values = [x for x in values if found.fits(rank, x, vector, is_only_rounded, by_hand)]
    if precision != EXACT or len(found.spaces[rank]) > 1 or not found.is_symmetric:
        return bool(values)
    # Taken one by one, the equations leave a coarse vector more room than its digits do.
    units = (found.direction(rank, value) for value in values)
    return any(_is_either_way(vector, u) if is_unit else _is_along(vector, u) for u in units)


def _is_either_way(vector: Line, other: Line) -> bool:
    return any(all(map(meets, other, [x * sign for x in vector])) for sign in (1, -1))


def _is_at_right_angles(vector: Line, others: Iterable[Line], slack: arb) -> bool:
    return all(dot([x + slack for x in vector], other).contains(0) for other in others)


def _has_true_sign(track: Track, rank: int, vector: Line) -> bool:
    """Rounding can hide which entry is the largest."""
    is_fixed = track.kind != "own" and not track.reference.is_shared(rank)
    return is_fixed and bool(dot(track.reference.component(rank), vector).mid() > 0)


def nearest_rank(track: Track, precision: Precision, vector: Line, ranks: Sequence[int]) -> int:
    def closeness(rank: int) -> arb:
        parts = (basis_vector(track, precision, k) for k in space_of(track, precision, rank))
        return add(square(dot(part, vector)) for part in parts).mid()

    return max(ranks, key=closeness)


def reach(track: Track, precision: Precision, rank: int, toward: Line) -> Line:
    """The unit eigenvectors that the track can lead to, with the sign or bearing of `toward`."""
    space, found = space_of(track, precision, rank), eigen(track, precision)
    basis = [basis_vector(track, precision, k) for k in space]
    if found is not None:
        value = track.start("eigenvalues", precision)[0][rank]
        basis = [found.direction(k, value) for k in space]
    weights = [dot(basis_vector(track, precision, k), toward) for k in space]
    if len(space) == 1:
        weights = [-ONE if weights[0].mid() < 0 else ONE]
    elif (size := length(weights)) > 0:
        weights = [weight / size for weight in weights]
    return [dot(weights, column) for column in zip(*basis, strict=True)]


def _typed_alike(track: Track, index: int) -> list[int]:
    """The rank of the eigenvalue typed in that place, and of any that was typed the same."""
    rank = track.ranks[index]
    face = track.held["eigenvalues"].face if "eigenvalues" in track.held else {}
    same = (k for (_, k), value in face.items() if value.overlaps(face.get((0, rank), value)))
    return list(dict.fromkeys([rank, *(same if (0, rank) in face else ())]))


class _Vectors(Step):
    def _result(self, entries: Entries, links: dict[int, int], faults: dict[int, str]) -> Fit:
        return Fit(frozenset(place for place in entries if place[0] in faults), links, faults)

    def _slack(self, track: Track, precision: Precision, vector: Line) -> arb:
        """Substituting back hands the rounding of each entry on to the next."""
        steps = 0 if track.kind == "ideal" else max(track.reference.terms - 2, 0)
        return precision.unit(largest(vector)) * steps * EITHER_WAY

    def _completes(self, track: Track, vector: Line, earlier: list[Line], slack: arb) -> bool:
        """The last vector can be had as the one at right angles to all the others."""
        is_last = len(earlier) == track.reference.size - 1 > 0 and track.kind != "ideal"
        return is_last and _is_at_right_angles(vector, earlier, slack)

    def _carry(self, track: Track, precision: Precision, rank: int, row: list[Entry]) -> Line:
        values = [entry.value for entry in row]
        if all(is_sharp(entry.near) for entry in row):
            return values
        unseen = EXACT if _is_true_direction(track, rank, values) else precision
        ranges = self._scaled(reach(track, unseen, rank, values), row, unseen)
        if not all(meets(x, entry.cell) for x, entry in zip(ranges, row, strict=True)):
            return [entry.cell for entry in row]
        return [carried(entry, [x]) for entry, x in zip(row, ranges, strict=True)]

    def _scaled(self, unit: Line, row: list[Entry], precision: Precision) -> Line:
        return [x * (1 + precision.unit() * min(len(unit), 4) * EITHER_WAY) for x in unit]

    def _hold(
        self, track: Track, entries: Entries, precision: Precision, fit: Fit, by_rank: bool
    ) -> Track:
        rows = {
            index: row
            for index, row in rows_of(entries).items()
            if track.kind == "own" or index not in fit.faults
        }
        slots = {index: fit.links[index] if by_rank else index for index in rows}

        def ranges() -> Numbers:
            return {
                (slots[index], j): value
                for index, row in rows.items()
                for j, value in enumerate(self._carry(track, precision, fit.links[index], row))
            }

        typed = {(slots[i], j): e for i, row in rows.items() for j, e in enumerate(row)}
        return track.holding(self.quantity, typed, ranges)


class Eigenvectors(_Vectors):
    """Each goes with the eigenvalue in the same place, or with any that is not listed."""

    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        # v₁ is the largest eigenvalue's, unless the work shows another order or lists them all.
        ranks = dict(enumerate(order(track, precision)))
        is_partial = len(rows_of(entries)) < len(ranks)
        if track.terms.is_numbered and is_partial and track.ranks.items() <= ranks.items():
            return self._paired(replace(track, ranks=ranks), entries, precision)
        fit = self._paired(track, entries, precision)
        if fit.missed and len(rows_of(entries)) > len(track.ranks):
            # A repeated eigenvalue that is listed once still has several vectors in a row.
            spaces = (space_of(track, precision, rank) for _, rank in sorted(track.ranks.items()))
            ranks = dict(enumerate(dict.fromkeys(k for space in spaces for k in space)))
            if len(ranks) > len(track.ranks):
                spread = self._paired(replace(track, ranks=ranks), entries, precision)
                return fit if spread.missed else spread
        return fit

    def _paired(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        links: dict[int, int] = {}
        faults: dict[int, str] = {}
        passed: dict[int, Line] = {}
        for index, row in rows_of(entries).items():
            vector, values = [e.near for e in row], [e.value for e in row]
            taken = {*track.ranks.values(), *links.values()}
            free = [k for k in range(track.reference.listed) if k not in taken]
            if index in track.ranks:
                free = [k for k in _typed_alike(track, index) if k not in links.values()] or free
            slack = self._slack(track, precision, values)
            fitting = [k for k in free if _solves(track, precision, k, [x + slack for x in vector])]
            ranks = fitting or free
            links[index] = nearest_rank(track, precision, values, ranks) if ranks[1:] else ranks[0]
            space = space_of(track, precision, links[index])
            alike = [middle(passed[i]) for i in passed if links[i] in space]
            if all(x.contains(0) for x in vector):
                faults[index] = "zero"
            elif not (fitting or self._completes(track, vector, [*passed.values()], slack)):
                faults[index] = "direction"
            elif alike and all(x.contains(0) for x in without(vector, alike)):
                faults[index] = "dependent"
            else:
                passed[index] = vector
        return self._result(entries, links, faults)

    def _scaled(self, unit: Line, row: list[Entry], precision: Precision) -> Line:
        """The scale is best told by an entry that the writer chose, such as a 1."""
        sizes = [(e.places is None and e.value != 0, e.value.abs_lower()) for e in row]
        pivot = sizes.index(max(sizes))
        return [x * row[pivot].cell / unit[pivot] for x in unit]

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        return self._hold(track, entries, precision, fit, by_rank=True)


class Components(_Vectors):
    def _fault(
        self, track: Track, precision: Precision, rank: int, vector: Line, earlier: list[Line]
    ) -> str | None:
        space, by_hand = space_of(track, precision, rank), True
        for k in space:
            if (typed := held_vector(track, "eigenvectors", k, precision)) is not None:
                by_hand = len(space) > 1  # the equations were solved at the step before
                if _is_either_way(vector, normalised(typed, precision)):
                    return None
        slack, spare = self._slack(track, precision, vector), ZERO
        if track.kind != "ideal":
            # The vector that was divided by its length was rounded as well.
            slack, spare = (
                slack + precision.unit() * arb(0, 0.5),
                length_slack(track, precision, rank),
            )
        loose, is_last = [x + slack for x in vector], self._completes(track, vector, earlier, slack)
        if not (is_last or _solves(track, precision, rank, loose, by_hand)):
            return "direction"
        if track.kind == "ideal" and not track.reference.is_shared(rank):
            return None if _is_either_way(vector, track.reference.component(rank)) else "length"
        if not meets(length(vector), 1 + spare):
            return "length"
        is_unit = is_last or _solves(track, precision, rank, loose, by_hand, is_unit=True)
        return None if is_unit else "direction"

    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        links: dict[int, int] = {}
        faults: dict[int, str] = {}
        passed: dict[int, Line] = {}
        for index, row in rows_of(entries).items():
            vector, earlier = [entry.near for entry in row], list(passed.values())
            ranks = [k for k in rivals(track, precision, index) if k not in links.values()]
            ranks = ranks or [k for k in order(track, precision) if k not in links.values()][:1]
            found = {k: self._fault(track, precision, k, vector, earlier) for k in ranks}
            fitting = [k for k in ranks if found[k] is None] or ranks[:1]
            rank = fitting[0]
            if fitting[1:]:
                rank = nearest_rank(track, precision, [entry.value for entry in row], fitting)
            links[index], fault = rank, found[rank]
            alike = [passed[i] for i in passed if links[i] in space_of(track, precision, rank)]
            slack = ZERO if track.kind == "ideal" else precision.unit() * EITHER_WAY
            matrix = eigen(track, precision) if alike else None
            if all(x.contains(0) for x in vector):
                fault = "zero"
            elif matrix and not matrix.is_symmetric:
                pass  # its eigenvectors need not be at right angles
            elif fault is None and not _is_at_right_angles(vector, alike, slack):
                fault = "orthogonal"
            if fault is None and not obeys_sign_rule(track, [entry.value for entry in row]):
                fault = None if _has_true_sign(track, rank, vector) else "sign"
            if fault is None:
                passed[index] = vector
            else:
                faults[index] = fault
        return self._result(entries, links, faults)

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        bearings = {
            index: Bearing(fit.links[index], [entry.value for entry in row])
            for index, row in rows_of(entries).items()
            if track.kind == "own" or index not in fit.faults
        }
        return replace(self._hold(track, entries, precision, fit, False), bearings=bearings)

"""Scores, which follow the writer's own signs and basis."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from flint import arb, arb_mat

from exactpca.checking import sums
from exactpca.checking.entries import Entries, Entry
from exactpca.checking.intervals import (
    EITHER_WAY,
    EXACT,
    ONE,
    Grid,
    Line,
    Precision,
    add,
    columns,
    dot,
    is_sharp,
    largest,
    length,
    meets,
    middle,
    size_key,
)
from exactpca.checking.linearity import odd_one_out
from exactpca.checking.reference import MOST_FEATURES_BY_HAND
from exactpca.checking.step import Fit, Step, carried
from exactpca.checking.track import Bearing, Numbers, Track
from exactpca.checking.values import order, rivals
from exactpca.checking.vectors import (
    basis_vector,
    held_vector,
    length_slack,
    normalised,
    obeys_sign_rule,
    reach,
    space_of,
    without,
)

Column = dict[int, Entry]


def columns_of(entries: Entries) -> dict[int, Column]:
    found: dict[int, Column] = {}
    for (row, column), entry in entries.items():
        found.setdefault(column, {})[row] = entry
    return dict(sorted(found.items()))


def spreads(track: Track, precision: Precision) -> Line:
    """What each feature's deviations are divided by."""
    is_scaled = track.reference.convention.standardize
    return track.start("std", precision)[0] if is_scaled else [ONE] * track.reference.size


def points(track: Track, precision: Precision, quantity: str) -> Grid:
    """The samples or the new points, centred and perhaps standardised."""
    reference = track.reference
    if quantity != "projected":
        return track.start(reference.prepared, precision)
    precision = EXACT if track.kind == "ideal" else precision
    centre = sums.origin(track, precision)
    rows = [list(map(arb.__sub__, row, centre)) for row in reference.truth("points")]
    if reference.convention.standardize:
        std = track.start("std", precision)[0]
        rows = [list(map(arb.__truediv__, row, std)) for row in precision.grid(rows)]
    return precision.grid(rows)


def axis(track: Track, precision: Precision, position: int, bearing: Bearing) -> Line:
    """The vector that the writer can have projected on."""
    rank, toward = bearing
    if track.kind == "ideal":
        return reach(track, EXACT, rank, toward)
    if (typed := held_vector(track, "components", position, precision)) is not None:
        return typed
    typed = held_vector(track, "eigenvectors", rank, precision)
    if typed is not None and len(space_of(track, precision, rank)) == 1:
        sign = -1 if dot(middle(typed), toward).mid() < 0 else 1
        return precision.rounded([x * sign for x in normalised(typed, precision)])
    unit = reach(track, precision, rank, toward)
    if all(precision.keeps(x) for x in unit):
        return unit
    scale, slack = (
        1 + length_slack(track, precision, rank),
        precision.unit() * (track.reference.terms - 1) / 2,
    )
    return precision.rounded([x * scale + slack * EITHER_WAY for x in unit])


def projections(rows: Grid, vector: Line, precision: Precision) -> Line:
    """Dot products, in which each product may have been rounded."""
    scores: Line = (arb_mat(rows) * arb_mat(len(vector), 1, vector)).entries()
    if precision.places is None or len(vector) > MOST_FEATURES_BY_HAND:
        return scores
    if all(map(is_sharp, scores)):
        return [add(precision.rounded(list(map(arb.__mul__, row, vector)))) for row in rows]
    slack = precision.unit(largest(scores)) * arb(0, max(len(vector) * 0.75, 1))
    return [score + slack for score in scores]


def _fitted(rows: Grid, column: Column, basis: Grid) -> Line:
    """The direction among those that the basis spans which the scores point to."""
    design = arb_mat([middle(rows[i]) for i in column]) * arb_mat(basis).transpose()
    typed = arb_mat([[entry.near] for entry in column.values()])
    weights = (
        (design.transpose() * design).solve(design.transpose() * typed, nonstop=True).entries()
    )
    if not all(weight.is_finite() for weight in weights):  # too few scores to tell
        weights = [EITHER_WAY] * len(basis)
    return [dot(weights, entries) for entries in zip(*basis, strict=True)]


def open_bearings(
    track: Track,
    precision: Precision,
    position: int,
    chosen: Mapping[int, Bearing],
    scored: tuple[Grid, Column] | None = None,
) -> Iterator[Bearing]:
    """The choices that are still open for a component."""
    if position in chosen:
        yield chosen[position]
        return
    taken = {bearing.rank for bearing in chosen.values()}
    free = [k for k in rivals(track, precision, position) if k not in taken]
    for rank in free or [k for k in order(track, precision) if k not in taken][:1]:
        space = space_of(track, precision, rank)
        others = [each.direction for each in chosen.values() if each.rank in space]
        basis: Grid = []
        for _ in range(len(space) - len(others)):
            rests = (without(basis_vector(track, precision, k), others + basis) for k in space)
            rest = max(rests, key=lambda vector: length(vector).lower())
            basis.append([x / length(rest) for x in rest])
        if len(basis) == 1:
            both = ([x * sign for x in basis[0]] for sign in (1, -1))
            yield from (Bearing(rank, each) for each in both if obeys_sign_rule(track, each))
        elif scored is not None:
            yield Bearing(rank, _fitted(*scored, basis))
        else:
            yield Bearing(rank, [dot([EITHER_WAY] * len(basis), xs) for xs in columns(basis)])


def _odd_score(track: Track, precision: Precision, column: Column) -> set[int]:
    unit = precision.unit(largest(entry.value for entry in column.values()))
    values = [entry.near + unit * track.reference.size * arb(0, 0.75) for entry in column.values()]
    row = odd_one_out(track, precision, values, 1.1)
    return set() if row is None else {row}


class Scores(Step):
    def expected(
        self,
        track: Track,
        precision: Precision,
        position: int,
        bearing: Bearing,
        rows: Iterable[int],
    ) -> dict[int, arb]:
        table, rows = points(track, precision, self.quantity), list(rows)
        vector = axis(track, precision, position, bearing)
        return dict(
            zip(rows, projections([table[i] for i in rows], vector, precision), strict=True)
        )

    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        chosen, missed = dict(track.bearings), set()
        for position, column in columns_of(entries).items():
            tried = []
            scored = points(track, precision, self.quantity), column
            for bearing in open_bearings(track, precision, position, chosen, scored):
                scores = self.expected(track, precision, position, bearing, column)
                wrong = {i for i, e in column.items() if not meets(scores[i], e.near)}
                error = add(abs(scores[i].mid() - e.value) for i, e in column.items())
                tried.append((len(wrong), size_key(error), wrong, bearing))
            _, _, wrong, chosen[position] = min(tried, key=lambda each: each[:2])
            is_hidden = held_vector(track, "components", position, EXACT) is None
            if not wrong and is_hidden and self.quantity == "scores" and track.kind != "ideal":
                wrong = _odd_score(track, precision, column)
            missed |= {(row, position) for row in wrong}
        return Fit(frozenset(missed), chosen)

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        kept = self.kept(track, entries, fit)

        def ranges() -> Numbers:
            scores = {
                j: self.expected(track, precision, j, fit.links[j], column)
                for j, column in columns_of(entries).items()
            }
            return {(i, j): carried(entries[i, j], [scores[j][i]]) for i, j in kept}

        typed = {place: entries[place] for place in kept}
        return replace(track.holding(self.quantity, typed, ranges), bearings=fit.links)

"""The samples rebuilt from the kept components, and the squared error that this leaves."""

from dataclasses import replace

from flint import arb

from exactpca.checking import sums
from exactpca.checking.entries import Entries
from exactpca.checking.intervals import (
    EITHER_WAY,
    EXACT,
    Grid,
    Precision,
    add,
    columns,
    square,
)
from exactpca.checking.layouts import Place
from exactpca.checking.linearity import odd_one_out
from exactpca.checking.reference import MOST_FEATURES_BY_HAND
from exactpca.checking.scores import axis, columns_of, open_bearings, points, projections, spreads
from exactpca.checking.step import Fit, Step, carried, unmet
from exactpca.checking.track import Numbers, Track
from exactpca.checking.values import order


def rebuilt(track: Track, precision: Precision, count: int) -> Grid:
    """The samples from their scores on the first `count` components, in the data's own units."""
    reference = track.reference
    unseen = EXACT if track.kind == "ideal" else precision
    rows, held = points(track, precision, "scores"), track.taken("scores", precision)
    chosen = dict(track.bearings)
    scores, axes = [], []
    for j in range(count):
        chosen[j] = next(open_bearings(track, precision, j, chosen))
        axes.append(axis(track, precision, j, chosen[j]))
        found = unseen.rounded(projections(rows, axes[j], unseen))
        scores.append([held.get((i, j), x) for i, x in enumerate(found)])
    by_feature = [projections(columns(scores), weights, unseen) for weights in columns(axes)]
    if reference.convention.standardize:
        std = track.start("std", precision)[0]
        by_feature = [
            unseen.rounded([x * s for x in xs]) for xs, s in zip(by_feature, std, strict=True)
        ]
    centre = sums.origin(track, precision)
    return [list(map(arb.__add__, row, centre)) for row in columns(by_feature)]


def _counts(track: Track) -> list[int]:
    """How many components were kept: as the question says, or else as the writer chose."""
    reference, problem = track.reference, track.reference.problem
    if problem.k is not None or problem.variance is not None:
        return [reference.analysis.k]
    most = len(track.bearings) or min(reference.listed, MOST_FEATURES_BY_HAND)
    further = range(most + 1, min(reference.listed, 4) + 1) if "scores" not in track.held else ()
    found = [*range(most, 0, -1), *further, *[reference.listed] * (track.kind == "ideal")]
    return list(dict.fromkeys(found))


def _odd_rebuilt(track: Track, precision: Precision, entries: Entries, count: int) -> set[Place]:
    reference, found = track.reference, set[Place]()
    if track.kind != "honest" or "scores" in track.held:
        return found
    centre, std = sums.origin(track, precision), spreads(track, precision)
    for j, column in columns_of(entries).items():
        # Each score is a rounded sum of rounded products, and so is each entry made from them.
        units = count**0.5 * (0.75 * reference.size + 1) + 0.75 * count + 1 / std[j]
        slack = precision.unit() * units * EITHER_WAY
        values = [(entry.near - centre[j]) / std[j].mid() + slack for entry in column.values()]
        if (row := odd_one_out(track, precision, values, 1.5)) is not None:
            found.add((row, j))
    return found


class Reconstruction(Step):
    def ways(self, track: Track, precision: Precision, count: int) -> list[Grid]:
        is_all = count == track.reference.listed and track.kind == "ideal"
        return [track.reference.truth("data") if is_all else rebuilt(track, precision, count)]

    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        fits = []
        for count in [track.kept] if track.kept else _counts(track):
            missed = unmet(self.ways(track, precision, count), entries)
            missed = missed or frozenset(_odd_rebuilt(track, precision, entries, count))
            fits.append(Fit(missed, {0: count}))
            if not missed:
                break
        return min(fits, key=lambda fit: len(fit.missed))

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        typed = {at: entries[at] for at in self.kept(track, entries, fit)}

        def ranges() -> Numbers:
            grid = self.ways(track, EXACT, fit.links[0])[0]
            return {(i, j): carried(entry, [grid[i][j]]) for (i, j), entry in typed.items()}

        return replace(track.holding(self.quantity, typed, ranges), kept=fit.links[0])


def _squared_errors(track: Track, precision: Precision, count: int) -> arb:
    """Sample by sample, in the units that were analysed."""
    reference, held = track.reference, track.ranges("reconstruction")
    std = spreads(track, precision)
    rows = zip(reference.truth("data"), rebuilt(track, precision, count), strict=True)
    errors = [
        (x - held.get((i, j), y)) / std[j]
        for i, pair in enumerate(rows)
        for j, (x, y) in enumerate(zip(*pair, strict=True))
    ]
    return add(precision.rounded([square(error) for error in precision.rounded(errors)]))


class SquaredError(Reconstruction):
    def ways(self, track: Track, precision: Precision, count: int) -> list[Grid]:
        """From the eigenvalues that were dropped, from the rest of the total, or by summing."""
        reference, values = track.reference, track.start("eigenvalues", precision)[0]
        values = [values[rank] for rank in order(track, precision)]
        rests = [add(values[count:])]
        if track.kind != "ideal":
            rests += [track.start("total_variance", precision)[0][0] - add(values[:count])]
        sums = [rest * reference.analysis.divisor for rest in rests]
        if track.kind != "ideal" and reference.is_by_hand:
            sums += [_squared_errors(track, precision, count)]
        return [[[each]] for each in sums]

"""How one answer is compared with a track, and then taken up by it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from flint import arb

from exactpca.checking.entries import Entries, Entry
from exactpca.checking.intervals import EXACT, Grid, Precision, is_sharp, meets
from exactpca.checking.layouts import Place
from exactpca.checking.track import Numbers, Track


@dataclass(frozen=True)
class Fit:
    missed: frozenset[Place]  # the entries to which the track does not lead
    links: Mapping[int, Any] = field(default_factory=dict)  # what each value or vector is taken for
    faults: Mapping[int, str] = field(default_factory=dict)  # why a vector of the right line fails


def unmet(routes: list[Grid], entries: Entries) -> frozenset[Place]:
    """The entries to which none of the routes leads."""
    return frozenset(
        (i, j)
        for (i, j), entry in entries.items()
        if not any(meets(grid[i][j], entry.near) for grid in routes)
    )


def carried(entry: Entry, ranges: list[arb]) -> arb:
    """From the typed value to any unrounded one that the writer can have had."""
    found = [entry.cell.intersection(each) for each in ranges if meets(each, entry.cell)]
    result = entry.value if found else entry.cell
    for each in found:
        result = result.union(each)
    return result


class Step:
    """A quantity that is judged entry by entry."""

    def __init__(self, quantity: str) -> None:
        self.quantity = quantity

    def slot(self, place: Place, fit: Fit) -> Place:
        """Where a typed entry belongs."""
        return place

    def options(self, track: Track, precision: Precision, slot: Place) -> list[arb]:
        row, column = slot
        return [grid[row][column] for grid in track.routes(self.quantity, precision)]

    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        return Fit(unmet(track.routes(self.quantity, precision), entries))

    def kept(self, track: Track, entries: Entries, fit: Fit) -> Collection[Place]:
        return entries.keys() if track.kind == "own" else entries.keys() - fit.missed

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        if track.kind == "ideal":
            return track
        slots = {self.slot(place, fit): entries[place] for place in self.kept(track, entries, fit)}

        def ranges() -> Numbers:
            truth, found = track.reference.truth(self.quantity), {}
            for (i, j), entry in slots.items():
                # Nobody who writes 2.5 for exactly 5/2 was rounding their working to one place.
                is_plain = (entry.places or 0) < 2 and entry.value.overlaps(truth[i][j])
                unseen = EXACT if is_plain else precision
                is_exact = is_sharp(entry.near) and unseen == EXACT
                options = [] if is_exact else self.options(track, unseen, (i, j))
                found[i, j] = carried(entry, options or [entry.value])
            return found

        return track.holding(self.quantity, slots, ranges)


class Symmetric(Step):
    """An entry that is typed once also stands across the diagonal."""

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        mirrored = {(j, i): entry for (i, j), entry in entries.items() if (j, i) not in entries}
        missed = fit.missed | {(i, j) for i, j in mirrored if (j, i) in fit.missed}
        return super().hold(track, entries | mirrored, precision, Fit(missed))


class Scatter(Symmetric):
    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        """It may be of the deviations or of the z-scores, but not partly of each."""
        routes = track.routes(self.quantity, precision)
        return Fit(min((unmet([route], entries) for route in routes), key=len))


class Coefficients(Step):
    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        """A polynomial written out in λ claims its degree too."""
        size = track.reference.size
        if len(entries) > size + 1 or (len(entries) <= size and entries[0, 0].form is None):
            return Fit(frozenset(entries), faults={0: "degree"})
        return super().fit(track, entries, precision)

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        return track if fit.faults else super().hold(track, entries, precision, fit)

"""The numbers that a writer has in hand, step by step.

A script is followed along three tracks. The *ideal* one holds the true values. The *honest* one
holds what was typed wherever rounding explains it. The *own* one starts at a mistake, and holds
whatever was typed. An answer is judged by the first track that leads to it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from flint import arb

from exactpca.checking.entries import Entries, Entry
from exactpca.checking.intervals import Grid, Line, Precision, meets
from exactpca.checking.layouts import Place
from exactpca.checking.reference import Reference
from exactpca.document.expression import Sqrt, nodes

T = TypeVar("T")
Numbers = Mapping[Place, arb]
Routes = Callable[["Track", Precision], list[Grid]]

# For each quantity, what the usual ways of working it out can give. `steps` fills this in.
ROUTES: dict[str, Routes] = {}


class Held(NamedTuple):
    """Eigenvalues, eigenvectors and shares are held by rank, whatever order they were typed in."""

    face: Numbers  # as typed
    ranges: Callable[[], Numbers]  # from as typed to unrounded; worked out only if needed
    written: Precision | None  # how all of them were rounded, if that was in one way
    exact: Collection[Place] = ()  # whole numbers and fractions, which are used as they stand


class Bearing(NamedTuple):
    """The writer's choice of a component: its eigenvalue, and its sign or line in an eigenspace."""

    rank: int
    direction: Line


class Terms(NamedTuple):
    """What is settled about the vectors before any step is judged."""

    is_signed: bool = False  # the question's sign rule is enforced
    is_numbered: bool = False  # the eigenvectors are written as v₁, v₂, …
    order: tuple[int, ...] = ()  # their ranks, where a case of the parameters fixes the order


def _is_rational(entry: Entry) -> bool:
    """A root still has to be taken by whichever step needs its decimals."""
    parts = nodes(entry.form) if entry.places is None and entry.form else ()
    return entry.places is None and not any(isinstance(part, Sqrt) for part in parts)


@dataclass(frozen=True)
class Track:
    reference: Reference
    kind: Literal["ideal", "honest", "own"]
    terms: Terms
    held: Mapping[str, Held] = field(default_factory=dict)
    ranks: Mapping[int, int] = field(default_factory=dict)  # of the eigenvalues, as typed
    bearings: Mapping[int, Bearing] = field(default_factory=dict)  # of PC1, PC2, …
    kept: int = 0  # how many components the reconstruction was made from
    shortcut: int | None = None  # the sums are not shown, and came from these rounded means
    slips: tuple[str, ...] = ()  # the quantities in which it holds a mistake
    # A result depends only on earlier steps, so a track shares these with its continuations.
    results: dict[Any, Any] = field(default_factory=dict)

    def once(self, key: object, work_out: Callable[[], T]) -> T:
        if key not in self.results:
            self.results[key] = work_out()
        found: T = self.results[key]
        return found

    def holding(self, quantity: str, entries: Entries, ranges: Callable[[], Numbers]) -> Track:
        if self.kind == "ideal" or not entries:
            return self
        face = {place: entry.value for place, entry in entries.items()}
        places = {entry.places for entry in entries.values()}
        written = Precision(places.pop()) if len(places) == 1 else None
        exact = {place for place, entry in entries.items() if _is_rational(entry)}
        held = Held(face, lambda: self.once(("held", quantity), ranges), written, exact)
        return replace(self, held={**self.held, quantity: held})

    def branch(self) -> Track:
        return replace(self, kind="own", results=dict(self.results))

    def at_face_value(self) -> Track:
        """With every typed number taken as it stands: "your matrix gives 2.64"."""
        held = {name: Held(h.face, partial(dict, h.face), None) for name, h in self.held.items()}
        return replace(self, held=held, results={})

    def routes(self, quantity: str, precision: Precision) -> list[Grid]:
        if self.kind == "ideal":
            return self.reference.answers(quantity)
        return self.once((quantity, precision), lambda: ROUTES[quantity](self, precision))

    def ranges(self, quantity: str) -> Numbers:
        return self.held[quantity].ranges() if quantity in self.held else {}

    def again(self, quantity: str, precision: Precision) -> Precision:
        """How typed values may be rounded anew. To the same places, that gives what was typed."""
        if precision.places is not None and self.held[quantity].written == precision:
            return Precision(precision.places + 1)
        return precision

    def taken(self, quantity: str, precision: Precision) -> Numbers:
        """The typed values as a later step of that precision may take them up."""

        def work_out() -> Numbers:
            ranges, exact = self.ranges(quantity), self.held[quantity].exact
            rounded = self.again(quantity, precision).rounded(list(ranges.values()))
            pairs = zip(ranges.items(), rounded, strict=True)
            return {at: value if at in exact else blurred for (at, value), blurred in pairs}

        return self.once(("taken", quantity, precision), work_out) if quantity in self.held else {}

    def start(self, quantity: str, precision: Precision) -> Grid:
        """What a later step of that precision may start from."""
        return self.once(("start", quantity, precision), lambda: self._start(quantity, precision))

    def _start(self, quantity: str, precision: Precision) -> Grid:
        grid, taken = self.reference.truth(quantity), self.taken(quantity, precision)
        if self.kind == "ideal":
            return grid
        if len(taken) < len(grid) * len(grid[0]):
            first, *others = self.routes(quantity, precision)
            grid = [list(row) for row in first]
            # A route that leads somewhere else altogether is believed only when it is shown.
            for other in others:
                for row, more in zip(grid, other, strict=True):
                    row[:] = [
                        x.union(y) if meets(x, y) else x for x, y in zip(row, more, strict=True)
                    ]
            grid = precision.grid(grid)
        return [[taken.get((i, j), x) for j, x in enumerate(row)] for i, row in enumerate(grid)]

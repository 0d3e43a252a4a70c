"""A wrong answer, with the means to try out what could have caused it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from flint import arb

from exactpca.checking.entries import Entries, Values
from exactpca.checking.intervals import EXACT
from exactpca.checking.layouts import Place
from exactpca.checking.marking import Judged, excused, judge, untouched
from exactpca.checking.quantities import SCORES, TABLES, VECTORS
from exactpca.checking.reference import Solutions
from exactpca.checking.tolerance import Answer
from exactpca.errors import InputError
from exactpca.reading.problem import Convention

_EXCERPT = 8


class Diagnosis(NamedTuple):
    code: str  # stable: gradebooks and scripts rely on it
    sentence: str  # gives no value away, so it serves as a hint too
    nearly: frozenset[Place] = frozenset()  # entries that are right but for their form


class Case:
    def __init__(
        self,
        steps: Sequence[Judged],
        solutions: Solutions,
        conventions: Sequence[Convention],
        values: Values,
        digits: int | None,
    ) -> None:
        """The last of the steps is the wrong one. `conventions` are those the question allows."""
        *self.earlier, self.judged = steps
        self.solutions, self.conventions = solutions, conventions
        self.values, self.digits = values, digits
        self.answer, best = self.judged.answer, self.judged.best
        self.quantity, self.entries = self.answer.quantity, self.answer.entries
        self.precision = self.answer.precision
        self.track, self.fit = self.judged.tracks[best], self.judged.fits[best]
        self.place = min(self.judged.missed)
        self.fault = self.fit.faults.get(self.place[0])

    @property
    def is_widespread(self) -> bool:
        return 2 * len(self.judged.missed) >= len(self.entries)

    def _keeps_under(self, figures: int) -> bool:
        top = self.answer.largest_rounded
        return len(self.entries) < 4 and self.precision.unit(top) * 10 ** (figures - 1) > top

    @property
    def is_coarse(self) -> bool:
        """A few values of one figure agree with almost any cause."""
        return self._keeps_under(2)

    @property
    def strict(self) -> Answer:
        """So do a few of two figures, if unseen rounding is allowed for."""
        return replace(self.answer, precision=EXACT) if self._keeps_under(3) else self.answer

    def excerpt(self) -> "Case | None":
        """A few rows and columns of a large table, which show a cause as well as all would.

        None if the fault cannot be seen in them.
        """
        if len(self.entries) <= _EXCERPT**2 or self.quantity not in (*SCORES, *TABLES):
            return self
        firsts = sorted(self.judged.missed)[:_EXCERPT]
        rows = {*range(_EXCERPT), *(i for i, _ in firsts)}
        columns = {*range(_EXCERPT), self.place[1]}
        entries = {at: e for at, e in self.entries.items() if at[0] in rows and at[1] in columns}
        judged = judge(self.judged.tracks, replace(self.answer, entries=entries))
        if not judged.missed:
            return None
        steps = [*self.earlier, judged]
        return Case(steps, self.solutions, self.conventions, self.values, self.digits)

    def is_along(self, position: int, rank: int) -> bool:
        """Whether the vector typed there is an eigenvector for the eigenvalue of that rank."""
        row = {(0, j): entry for (i, j), entry in self.entries.items() if i == position}
        track = replace(self.track, ranks={0: rank})
        if rank != self.fit.links[position]:  # another eigenvalue's rounding is no excuse
            held = {k: v for k, v in track.held.items() if k not in ("charpoly", "eigenvalues")}
            track = replace(track, held=held, results={})
        return not excused(track, replace(self.answer, quantity="eigenvectors", entries=row)).missed

    def mends(self, changed: Entries, places: Iterable[Place] | None = None) -> bool:
        """Whether those entries, or else all that were missed, are right after the change."""
        answer = replace(self.strict, entries=self.entries | changed)
        wanted = self.judged.missed if places is None else set(places)
        return any(excused(t, answer).missed.isdisjoint(wanted) for t in self.judged.tracks[1:])

    def signs_that_mend(self) -> list[Place]:
        """The entries of which any one, with its sign changed, puts the fault right."""
        flipped = {at: self.entries[at].through(arb.__neg__) for at in self.suspects}
        return [at for at, entry in flipped.items() if self.mends({at: entry}, [at])]

    def mended_by(self, change: Callable[[arb, Place], arb], places: Iterable[Place] = ()) -> bool:
        chosen = list(places or self.entries)
        changed = {at: self.entries[at].through(lambda x, at=at: change(x, at)) for at in chosen}  # type: ignore[misc]
        return not self.is_coarse and self.mends(changed, {*chosen, *self.judged.missed})

    def holds_if(self, **changes: Any) -> bool:
        """Whether it is the right answer to a question with other conventions."""
        rows, terms = self.track.reference.rows, self.track.terms
        if self.is_coarse:
            return False
        for convention in dict.fromkeys(replace(each, **changes) for each in self.conventions):
            try:
                reference = self.solutions.reference(convention, rows)
            except InputError:  # a constant column cannot be standardised
                return False
            answer = replace(self.strict, scale=reference.scale(self.quantity))
            if not judge(untouched(reference, terms), answer).missed:
                # If it is as right without the change, the numbers cannot tell.
                return bool(judge(untouched(self.track.reference, terms), self.answer).missed)
        return False

    @property
    def suspects(self) -> list[Place]:
        """The entry at fault, or each entry of the vector at fault."""
        if self.quantity not in VECTORS:
            return [self.place]
        return [at for at in self.entries if at[0] == self.place[0]][:12]

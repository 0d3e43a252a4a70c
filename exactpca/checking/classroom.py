"""Many scripts at once, and the marks that they earn."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median_high

from exactpca.algebra.caching import cached_property
from exactpca.checking.credit import Credit
from exactpca.checking.feedback import source_name
from exactpca.checking.marker import Marked
from exactpca.checking.quantities import REPORTED

_BLANK = Credit(0, 0, 0)
# Steps that a full answer can do without, so that one eager writer does not cost the rest marks.
_WORKING = (
    *("centered", "standardized", "scatter", "data_covariance", "correlation", "charpoly"),
    *("eigenvectors", "total_variance", "cumulative_variance_ratio"),
)


@dataclass(frozen=True)
class Result:
    """One row of a gradebook."""

    name: str
    id: str | None  # names the file of feedback; None where the work has no owner
    marked: Marked | None = None
    error: str | None = None  # why the work was not marked
    flags: tuple[str, ...] = ()  # for the lecturer alone, as they may name other students
    borrowed: frozenset[str] | None = None  # if it is for other data: what is right for that

    def credit(self, quantity: str) -> Credit:
        found = {step.quantity: step.credit for step in (self.marked.steps if self.marked else ())}
        credit = found.get(quantity, _BLANK)
        if self.borrowed is None:
            return credit
        return credit._replace(earned=credit.right * (quantity not in self.borrowed))


@dataclass(frozen=True)
class Gradebook:
    results: tuple[Result, ...]
    scheme: Mapping[str, float] | None = None  # the sheet's marks; None: 1 for each step written

    @cached_property
    def _expected(self) -> dict[str, float]:
        """How much of each quantity earns all its marks. With no sheet, what most people gave."""
        if self.scheme is not None:
            return dict.fromkeys(self.scheme, 1)
        written = defaultdict(list)
        for step in (step for each in self.results if each.marked for step in each.marked.steps):
            if step.credit.written:
                written[step.quantity].append(step.credit.written)
        half = sum(map(self.is_marked, self.results)) / 2
        asked = (name for name in REPORTED if name not in _WORKING or len(written[name]) >= half)
        return {name: median_high(written[name]) for name in asked if written[name]}

    @cached_property
    def worth(self) -> Mapping[str, float]:
        return dict.fromkeys(self._expected, 1) if self.scheme is None else self.scheme

    @property
    def out_of(self) -> float:
        return sum(self.worth.values())

    def _share(self, result: Result, quantity: str) -> float:
        credit = result.credit(quantity)
        if quantity == "components" and not credit.written and "eigenvectors" not in self.worth:
            return result.credit("eigenvectors").earned / 2  # the directions, without the lengths
        return credit.earned / max(credit.written, self._expected[quantity])

    def marks(self, result: Result) -> dict[str, float | None]:
        """None where nothing was marked. With no sheet, that goes for a blank step too."""
        return {
            name: round(worth * self._share(result, name), 2)
            if self.is_marked(result) and (self.scheme is not None or result.credit(name).written)
            else None
            for name, worth in self.worth.items()
        }

    def total(self, result: Result) -> float | None:
        marks = self.marks(result).values()
        return round(sum(filter(None, marks)), 2) if self.is_marked(result) else None

    def is_marked(self, result: Result) -> bool:
        return bool(result.marked and result.marked.steps)

    def unfinished(self, result: Result) -> list[str]:
        """The quantities that are blank, wholly or in part."""
        return [name for name, due in self._expected.items() if result.credit(name).written < due]

    def status(self, result: Result) -> str:
        if result.marked is None or not result.marked.steps:
            return "unreadable" if result.error or result.marked else "missing"
        verdict = result.marked.verdict
        return "incomplete" if verdict == "correct" and self.unfinished(result) else verdict

    def withheld(self, result: Result) -> str | None:
        """Why a step that follows through earns nothing."""
        if result.borrowed is not None:
            return "The work does not fit its own table, so what follows from it earns no marks."
        invented = [name for each in self.worth for name in result.credit(each).invented]
        if not invented:
            return None
        return (
            f"What follows from the {source_name(invented[0])} earns no marks, as that "
            "step is too far from this problem, or makes the rest easier."
        )

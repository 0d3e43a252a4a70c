"""From a problem and a script to a marked script."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flint import ctx

from exactpca.algebra.precision import LOCK
from exactpca.checking import quantities
from exactpca.checking.case import Case, Diagnosis
from exactpca.checking.claims import settings
from exactpca.checking.credit import Credit, credits
from exactpca.checking.diagnoses import diagnose
from exactpca.checking.entries import Values
from exactpca.checking.feedback import Feedback, Letters, explain, sources
from exactpca.checking.marking import Judged, Marking, Verdict, conventions, follow, standing
from exactpca.checking.reference import Solutions
from exactpca.checking.statements import Passage, Script
from exactpca.checking.track import Terms
from exactpca.checking.work import Unchecked, Work, read_work
from exactpca.document.blocks import Text
from exactpca.errors import InputError
from exactpca.reading.problem import Convention, Problem

_SHOWS_OUTER_DIVISOR = ("covariance", "charpoly", "eigenvalues", "total_variance")


@dataclass(frozen=True, kw_only=True)
class Rules:
    divisor_stated: bool = False
    digits: int | None = None  # the decimal places demanded
    hints: bool = False


@dataclass(frozen=True)
class MarkedStep:
    quantity: str
    verdict: Verdict
    feedback: Feedback
    diagnosis: str | None
    passage: Passage | None  # the statement at fault, or else the first
    credit: Credit


@dataclass(frozen=True)
class Marked:
    problem: Problem
    convention: Convention
    shows_divisor: bool  # the work tells n from n − 1, or the question does
    steps: tuple[MarkedStep, ...]
    unchecked: tuple[Unchecked, ...]
    notes: tuple[Text, ...] = ()

    @property
    def first_wrong(self) -> MarkedStep | None:
        return next((step for step in self.steps if step.verdict == "wrong"), None)

    @property
    def first_mistake(self) -> str | None:
        return self.first_wrong.quantity if self.first_wrong else None

    @property
    def verdict(self) -> str:
        return "mistake" if self.first_wrong else "partly-read" if self.unchecked else "correct"


class Followed(NamedTuple):
    """Work that has been followed through a numeric problem, and is yet to be written up."""

    marker: "Marker"
    work: Work
    markings: list[Marking]  # those that no step tells apart, best first
    values: Values
    letters: Letters | None = None
    notes: tuple[Text, ...] = ()

    @property
    def misses(self) -> int:
        """An entry of a symmetric matrix counts once."""
        return sum(
            len(
                set(map(frozenset, s.missed))
                if s.answer.quantity in quantities.MATRICES
                else s.missed
            )
            for s in self.markings[0].steps
        )

    @property
    def entries(self) -> int:
        return sum(len(step.answer.entries) for step in self.markings[0].steps)


def _comment(judged: Judged) -> str:
    quantity, entries = judged.answer.quantity, judged.answer.entries
    if judged.verdict == "follow-through":
        comment = f"follows from {sources(judged.tracks[2].slips, quantity)}"
    else:
        comment = "correct" if judged.verdict == "correct" else "correct, allowing for rounding"
    is_square = len(entries) == judged.tracks[0].reference.size ** 2
    if judged.answer.turned and quantity in quantities.VECTORS and is_square:
        comment += ", read as one vector a column"
    return comment


class Marker:
    """Marks any number of scripts against one problem, which is solved once."""

    def __init__(self, problem: Problem, rules: Rules) -> None:
        self.problem, self.rules, self.solutions = problem, rules, Solutions(problem)
        self.conventions = conventions(problem, rules.divisor_stated)
        # Solved at once, since a faulty problem is no student's fault.
        self.analysis = self.solutions.analysis(problem.convention)
        self._formulas = None
        if problem.parameters:
            from exactpca.checking.formulas import Formulas

            self._formulas = Formulas(self)

    def mark(self, script: Script) -> Marked:
        return self.written_up(self.read(script))

    def read(self, script: Script) -> Followed:
        """Under the habits of writing that make the most sense of it."""
        problem, refused = self.problem, {}
        if problem.variance is not None:
            problem = replace(problem, k=self.analysis.k, variance=None)
        if any(each.is_zero() for each in self.analysis.squares):
            refused["standardized"] = "a constant feature has no z-scores"
            refused["correlation"] = "a constant feature has no correlations"
        tried: list[Followed] = []
        for work in read_work(script, problem, refused):
            if not (work.answers or work.unchecked):
                raise InputError(
                    f"{script.name} has nothing to check. "
                    "Write answers as in: eigenvalues = 2.67, 0.67"
                )
            if self._formulas is None:
                tried.append(self.follow(work, settings(self.problem)))
            else:
                tried.append(self._formulas.follow(work))
            if not (tried[-1].misses or work.unchecked):
                break
        # No mistake may hide in a line that stops being read. At a tie, 1,41 is one wrong decimal
        # sooner than two wrong whole numbers.
        return min(
            (each for each in tried if len(each.work.unchecked) <= len(tried[0].work.unchecked)),
            key=lambda e: (e.misses / max(e.entries, 1), e.misses, len(e.work.unchecked)),
        )

    def _bits(self, work: Work) -> int:
        """So many that an exact claim which agrees to all of them is the value itself."""
        digits = max(work.longest, self.problem.table.digits, self.rules.digits or 0)
        return (digits * 8 + 127) // 64 * 64

    def follow(self, work: Work, values: Values, order: tuple[int, ...] = ()) -> Followed:
        """`order` gives the components' ranks, where they are not to go by size."""
        tables = (work.answers.get(name, ()) for name in (*quantities.TABLES, "scores"))
        rows = max((max(r.versions[0])[0] + 1 for each in tables for r in each), default=0)
        terms = Terms(self.problem.convention.sign is not None, work.is_numbered, order)

        def under(allowed: Sequence[Convention]) -> list[Marking]:
            references = [self.solutions.reference(each, rows) for each in allowed]
            return follow(work, references, terms, values, self.rules.digits)

        with LOCK, ctx.workprec(self._bits(work)):
            found = under(self.conventions[:1] if self.rules.divisor_stated else self.conventions)
            if self.rules.divisor_stated and self.conventions[1:] and any(standing(found[0])):
                # A stated divisor holds inside the z-scores, unless the matrix bears out another.
                mixed = under(self.conventions[1:])
                outer = [s for s in mixed[0].steps if s.answer.quantity in _SHOWS_OUTER_DIVISOR]
                if outer and not outer[0].missed and standing(mixed[0]) < standing(found[0]):
                    found = mixed
        return Followed(self, work, found, values)

    def written_up(self, followed: Followed) -> Marked:
        marking, rules, numeric = followed.markings[0], self.rules, followed.marker
        causes: list[Diagnosis | None] = []
        said: list[Feedback] = []
        with LOCK, ctx.workprec(numeric._bits(followed.work)):
            for count, judged in enumerate(marking.steps, 1):
                if judged.verdict == "wrong":
                    so_far, values = marking.steps[:count], followed.values
                    case = Case(so_far, numeric.solutions, self.conventions, values, rules.digits)
                    causes.append(diagnose(case))
                    said.append(explain(case, causes[-1], rules.hints, followed.letters))
                else:
                    causes.append(None)
                    said.append(Feedback((), ((_comment(judged),),)))
            earned = list(credits(marking.steps, causes, marking.reference.analysis.k))
        steps = [
            MarkedStep(
                judged.answer.quantity,
                judged.verdict,
                feedback,
                cause and cause.code,
                judged.answer.passage(min(judged.missed or judged.answer.entries)),
                credit,
            )
            for judged, cause, feedback, credit in zip(
                marking.steps, causes, said, earned, strict=True
            )
        ]
        steps.sort(key=lambda step: quantities.REPORTED.index(step.quantity))
        alike = [m for m in followed.markings if _grades(m) == _grades(marking)]
        is_shown = len({each.reference.convention.divisor for each in alike}) == 1
        convention, unchecked = marking.reference.convention, followed.work.unchecked
        return Marked(self.problem, convention, is_shown, tuple(steps), unchecked, followed.notes)


def _grades(marking: Marking) -> list[tuple[int, int]]:
    return [step.badness for step in marking.steps]

"""Follow a script step by step, under each convention that the question leaves open."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from exactpca.checking import eigen, sums, values
from exactpca.checking.entries import Values
from exactpca.checking.intervals import EXACT, largest
from exactpca.checking.layouts import Place
from exactpca.checking.quantities import VECTORS
from exactpca.checking.reconstruction import Reconstruction, SquaredError
from exactpca.checking.reference import Reference
from exactpca.checking.scores import Scores
from exactpca.checking.step import Coefficients, Fit, Scatter, Step, Symmetric
from exactpca.checking.tolerance import Answer, answer
from exactpca.checking.track import ROUTES, Terms, Track
from exactpca.checking.vectors import Components, Eigenvectors
from exactpca.checking.work import Work
from exactpca.reading.problem import Convention, Problem

Verdict = Literal["correct", "rounding", "follow-through", "wrong"]
VERDICTS: tuple[Verdict, ...] = ("correct", "rounding", "follow-through", "wrong")

_TABLE = (
    (Step("mean"), sums.mean),
    (Symmetric("data_covariance"), sums.data_covariance),
    (Step("std"), sums.std),
    (Step("centered"), sums.centered),
    (Step("standardized"), sums.standardized),
    (Scatter("scatter"), sums.scatter),
    (Symmetric("covariance"), sums.covariance),
    (Symmetric("correlation"), sums.correlation),
    (Coefficients("charpoly"), eigen.charpoly),
    (values.Eigenvalues("eigenvalues"), eigen.eigenvalues),
    (Eigenvectors("eigenvectors"), None),
    (Components("components"), None),
    (Step("total_variance"), values.total_variance),
    (values.Shares("explained_variance_ratio"), values.shares),
    (Step("cumulative_variance_ratio"), values.cumulative_shares),
    (Scores("scores"), None),
    (Scores("projected"), None),
    (Reconstruction("reconstruction"), None),
    (SquaredError("reconstruction_error"), None),
)
STEPS = {step.quantity: step for step, _ in _TABLE}
ROUTES.update({step.quantity: routes for step, routes in _TABLE if routes})

_OFFSET = ("mean", "reconstruction")  # whose own size says nothing of their scale

Tracks = tuple[Track, ...]  # ideal, honest and, after a mistake, the writer's own


@dataclass(frozen=True)
class Judged:
    answer: Answer
    tracks: Tracks  # as they stood before this step
    fits: tuple[Fit, ...]
    verdict: Verdict
    missed: frozenset[Place]

    @property
    def best(self) -> int:
        """The track that comes nearest; the writer's own at a tie."""
        return min(range(len(self.fits) - 1, 0, -1), key=lambda i: len(self.fits[i].missed))

    @property
    def badness(self) -> tuple[int, int]:
        return len(self.missed), VERDICTS.index(self.verdict)


def fresh(reference: Reference, terms: Terms, shortcut: int | None = None) -> Tracks:
    return Track(reference, "ideal", terms), Track(reference, "honest", terms, shortcut=shortcut)


def untouched(reference: Reference, terms: Terms) -> Tracks:
    """Tracks that will never hold anything, and may share their results among all scripts."""
    ideal, honest = fresh(reference, terms)
    return ideal, replace(honest, results=reference.results)


def _allowing_unseen(track: Track, answer: Answer) -> Fit:
    """Rounding that is not shown excuses what it can cause, up to a share of the scale."""
    step = STEPS[answer.quantity]
    shown = step.fit(track, answer.entries, EXACT)
    if not shown.missed or answer.precision == EXACT:
        return shown
    if track.kind == "own" and not track.reference.is_fraction(answer.quantity):
        typed = largest(entry.value for entry in answer.entries.values())
        answer = answer if answer.quantity in _OFFSET else replace(answer, scale=typed)
    near = step.fit(track, answer.widened(), EXACT)
    if near.missed == shown.missed:
        return near
    caused = step.fit(track, answer.entries, answer.precision)
    is_correlation = track.reference.is_fraction(answer.quantity) and isinstance(step, Symmetric)
    missed = near.missed | caused.missed | (shown.missed & answer.unnatural(is_correlation))
    if len(missed) > len(shown.missed):
        return shown
    fit = near if near.missed else caused
    return Fit(missed, fit.links, {**caused.faults, **near.faults})


def excused(track: Track, answer: Answer) -> Fit:
    """How far the track leads to the answer, as rounded or else as truncated."""
    fit = _allowing_unseen(track, answer)
    if fit.missed and (cut := answer.truncated(fit.missed)):
        return min(fit, _allowing_unseen(track, cut), key=lambda each: len(each.missed))
    return fit


def judge(tracks: Tracks, answer: Answer) -> Judged:
    ideal = STEPS[answer.quantity].fit(tracks[0], answer.entries, EXACT)
    honest = excused(tracks[1], answer) if ideal.missed else ideal
    own = [excused(track, answer) for track in tracks[2:]]
    missed = honest.missed.intersection(*(fit.missed for fit in own))
    if not missed and honest.missed and own[0].missed and (honest.links or own[0].links):
        # Values that are paired up in two different ways do not make one right answer.
        missed = missed if honest.links == own[0].links else own[0].missed
    missed |= (ideal.missed & answer.impossible()) | answer.unequal
    if not missed and answer.misses_total(tracks[0].reference.listed):
        missed = ideal.missed
    verdict = VERDICTS[3 if missed else 2 if honest.missed else 1 if ideal.missed else 0]
    return Judged(answer, tracks, (ideal, honest, *own), verdict, missed)


def advance(judged: Judged, alone: bool = True) -> Tracks:
    """`alone` says that no other reading goes on from the same tracks, and shares their results."""
    answer, fits = judged.answer, list(judged.fits)
    tracks = [t if alone else replace(t, results=dict(t.results)) for t in judged.tracks]
    fits[0] = fits[1]  # the ideal track takes up only the writer's choices of order and sign
    if judged.verdict == "wrong" and judged.best == 1:
        tracks[2:], fits[2:] = [tracks[1].branch()], [fits[1]]
    if judged.verdict == "wrong":
        tracks[2] = replace(tracks[2], slips=(*tracks[2].slips, answer.quantity))
    step = STEPS[answer.quantity]
    return tuple(
        step.hold(track, answer.entries, answer.precision, fit)
        for track, fit in zip(tracks, fits, strict=True)
    )


def conventions(problem: Problem, divisor_stated: bool) -> list[Convention]:
    """Those that the writer may have used, the usual one first."""
    stated = problem.convention
    if not problem.has_data:
        return [stated]
    divisors = [stated.divisor] if divisor_stated else ["n-1", "n"]
    found = [replace(stated, divisor=divisor) for divisor in divisors]
    if stated.standardize and stated.std_divisor is None:
        mixed = ((each, inner) for each in found[:] for inner in ("n", "n-1"))
        found += [
            replace(each, std_divisor=inner) for each, inner in mixed if inner != each.divisor
        ]
    return found


@dataclass(frozen=True)
class Marking:
    reference: Reference
    tracks: Tracks
    steps: tuple[Judged, ...] = ()

    def after(self, readings: list[list[Answer]]) -> Iterator["Marking"]:
        """A marking for each reading, by the worst of its versions. The last is carried on."""
        for versions in readings:
            judged = [judge(self.tracks, answer) for answer in versions]
            worst = max(judged, key=lambda each: each.badness)
            yield Marking(
                self.reference, advance(judged[-1], len(readings) == 1), (*self.steps, worst)
            )
            # Vectors can be right both as rows and as columns, until a later step tells which.
            if not worst.missed and worst.answer.quantity not in VECTORS:
                return


def standing(marking: Marking) -> list[bool]:
    """Lower is better: the first mistake comes later, or there is none."""
    return [step.verdict == "wrong" for step in marking.steps]


def _raced(markings: list[Marking], steps: list[list[list[Answer]]]) -> list[Marking]:
    """A marking is given up at the first step where another one explains more entries."""
    for readings in steps:
        markings = [each for marking in markings for each in marking.after(readings)]
        fewest = min(len(marking.steps[-1].missed) for marking in markings)
        markings = [marking for marking in markings if len(marking.steps[-1].missed) == fewest]
    return sorted(
        markings, key=lambda marking: sum(VERDICTS.index(s.verdict) for s in marking.steps)
    )


def follow(
    work: Work, references: list[Reference], terms: Terms, known: Values, digits: int | None
) -> list[Marking]:
    """The markings that no step tells apart, best first."""
    first = references[0]
    steps = [
        [
            [
                replace(answer(name, cells, first, known, digits), turned=turned)
                for cells in versions
            ]
            for versions, turned in readings
        ]
        for name, readings in work.answers.items()
    ]
    found = _raced([Marking(each, fresh(each, terms)) for each in references], steps)
    sums_shown = "covariance" in work.answers and not first.convention.standardize
    is_hidden = not (sums_shown or "centered" in work.answers)
    if any(standing(found[0])) and is_hidden and first.problem.has_data and first.is_by_hand:
        ways = (0,) if "mean" in work.answers else (0, 1)
        others = _raced([Marking(r, fresh(r, terms, w)) for r in references for w in ways], steps)
        return others if standing(others[0]) < standing(found[0]) else found
    return found

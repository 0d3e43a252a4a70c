"""Answers with parameters, judged by putting in values.

Two formulas that agree at several generic values are the same formula, however each is written.
Each try is a numeric problem, so follow-through and the diagnoses work as they do for numbers.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import log
from random import Random
from typing import NamedTuple

from flint import fmpq

from exactpca.algebra.formulas.quotient import Atom
from exactpca.algebra.formulas.radicals import NotReal, substituted
from exactpca.algebra.formulas.region import Region
from exactpca.algebra.formulas.symbolic import narrowed, quotient
from exactpca.algebra.rounding import rational_decimal
from exactpca.checking.claims import settings
from exactpca.checking.entries import Trial, Values
from exactpca.checking.feedback import Letters
from exactpca.checking.marker import Followed, Marker
from exactpca.checking.marking import standing
from exactpca.checking.work import Work
from exactpca.derivation.domain import inline
from exactpca.document.blocks import Text
from exactpca.errors import InputError
from exactpca.reading.numerals import UNSIGNED, scaled
from exactpca.reading.table import spread
from exactpca.solvers.symbolic.parameters import read_values, require_inside, with_values

_TRIES, _POINTS, _IN_A_CASE, _MOST_ORDERS = 2000, 80, 8, 4
_SIZES = (0, 0, 0, 1, 1, -1, -2, -3, 2, 3, 4, 6)  # powers of ten
_TEN = fmpq(10)
_Setting = list[tuple[object, object]]
_ROUND = ("1", "2", "3", "4", "6", "0.5", "0.25", "0")


class _Point(NamedTuple):
    marker: Marker
    setting: _Setting
    values: Values
    letters: Letters


def _generic(names: Sequence[str], assumptions: Sequence[str]) -> Iterator[_Setting]:
    """The same on every run. They spread over many sizes, as a case may begin at a = 50."""
    random = Random(0)
    bounds = list(map(scaled, re.findall(UNSIGNED, " ".join(assumptions))))
    for attempt in range(_TRIES):
        size, texts = random.choice(_SIZES), list[str]()
        # As a rule of like size, since beside a large value a wrong small term would not show.
        sizes = (size, size + 1, 0) if attempt % 3 == 2 else (size,)
        for _ in names:
            places = 3 - random.choice(sizes)
            value = random.randrange(101, 1000) * _TEN**-places
            if bounds and attempt > _TRIES // 4:  # the assumptions leave little room
                step = value * random.choice((1, -1)) / 1000
                bound, bound_places = random.choice(bounds)
                value = abs(bound * _TEN**-bound_places + step)
                places = max(places + 3, bound_places)
            is_negative = attempt % 2 and random.choice((False, True))
            texts.append(rational_decimal(-value if is_negative else value, max(places, 0))[0])
        if attempt % 8 == 0:  # a > b > c is the case that people write out
            texts.sort(key=Fraction, reverse=True)
            yield list(zip(sorted(names), texts, strict=True))
        else:
            yield list(zip(names, texts, strict=True))


def _round(names: Sequence[str]) -> Iterator[_Setting]:
    """For an assumption that no generic value meets, such as a² + b² = 25."""
    random = Random(0)
    return ([(name, random.choice(_ROUND)) for name in names] for _ in range(_TRIES // 2))


def _order(point: _Point) -> tuple[int, ...]:
    """The eigenvalues' formulas, from the largest there down."""
    return tuple(point.letters.places.values())


def _standing(followed: Followed) -> list[bool]:
    return standing(followed.markings[0])


def _oddness(point: _Point) -> float:
    sizes = (abs(x.rough()) or fmpq(1) for x in point.values.values())
    return sum(abs(log(int(size.p)) - log(int(size.q))) for size in sizes)


def _apart(points: list[_Point]) -> list[_Point]:
    """A few that lie far apart, so that no rounded constant passes for a formula."""
    ordered = sorted(points, key=lambda point: sum(abs(x.rough()) for x in point.values.values()))
    chosen = [ordered[i] for i in spread(len(ordered), _IN_A_CASE)]
    # A mistake is shown at the first, which is best of a size that reads easily.
    return sorted(chosen, key=_oddness)


class Formulas:
    def __init__(self, marker: Marker) -> None:
        self.marker, self.analysis = marker, marker.analysis
        names = marker.problem.parameters
        self._squared = self._only_squared(names)
        cases = self._cases(self._tied(names)) or self._cases(_round(names))
        if not cases:
            raise InputError(
                "No values of the parameters were found at which to try the work. "
                "Give them with --set."
            )
        self.points = [point for _, points in sorted(cases.items()) for point in _apart(points)]

    def _only_squared(self, names: Sequence[str]) -> set[str]:
        """The parameters whose sign leaves the matrix as it is. People write √(σ²) as σ."""
        sums = self.analysis.scatter_part(range(self.analysis.size))
        entries, found = [quotient(x) for row in sums for x in row], set()
        for name in names:
            turned = {Atom(name): -Atom(name).value}
            with suppress(NotReal):
                is_even = not any(substituted(x, turned) - x for x in entries)
                if is_even and any(Atom(name) in x.parameters for x in entries):
                    found.add(name)
        return found

    def _tied(self, names: Sequence[str]) -> Iterator[_Setting]:
        """Generic values, but for the parameters that an assumption such as a = 7b fixes."""
        problem, analyses = self.marker.problem, [case.analysis for case in self.analysis.cases]
        regions = (getattr(each, "region", Region()) for each in analyses or [self.analysis])
        widest = min(regions, key=lambda region: len(region.values))
        fixed = {atom.key: value for atom, value in widest.values.items()}
        for pairs in _generic([name for name in names if name not in fixed], problem.assumptions):
            with suppress(NotReal, ZeroDivisionError):
                free = read_values(problem, pairs) if fixed else {}
                rest = {name: substituted(value, free).rational() for name, value in fixed.items()}
                yield [*pairs, *((name, str(value)) for name, value in rest.items())]

    def _point(self, pairs: _Setting) -> _Point | None:
        """At positive values of what occurs only squared, unless those are ruled out."""
        squared = self._squared
        positive: _Setting = [(n, str(x).lstrip("-") if n in squared else x) for n, x in pairs]
        for setting in [positive, *[pairs] * (pairs != positive)]:
            with suppress(InputError):
                numeric = Marker(with_values(self.marker.problem, setting), self.marker.rules)
                where = ", ".join(f"{name} = {text}".replace("-", "−") for name, text in setting)
                letters = Letters(where, None, self._places(setting))
                return _Point(numeric, setting, Trial(settings(numeric.problem)), letters)
        return None

    def _cases(self, tries: Iterator[_Setting]) -> dict[tuple[object, ...], list[_Point]]:
        """Parted by the signs and by the order of the eigenvalues, so that each kind is tried."""
        cases: dict[tuple[object, ...], list[_Point]] = defaultdict(list)
        for point in islice(filter(None, map(self._point, tries)), _POINTS):
            signs = [str(text).startswith("-") for _, text in point.setting]
            cases[any(signs), _order(point), *signs].append(point)
        return cases

    def _places(self, pairs: _Setting) -> dict[int, int]:
        """For each rank at these values, which of the formulas has it."""
        values = read_values(self.marker.problem, pairs)
        try:
            formulas = map(quotient, self.analysis.eigenvalues)
            sizes = [narrowed(substituted(x, values)).rough() for x in formulas]
        except (InputError, NotReal, ZeroDivisionError):  # the polynomial does not split
            return {}
        return dict(enumerate(sorted(range(len(sizes)), key=lambda place: -sizes[place])))

    def _worst(self, work: Work, order: tuple[int, ...]) -> Followed:
        """Over the whole domain, with the eigenvalues' formulas in that order, or else by size."""
        tried = []
        # Those of the case itself come first, and so speak for work that is right.
        for point in sorted(self.points, key=lambda point: _order(point) != order):
            ranks = tuple(map(_order(point).index, order)) if _order(point) else ()
            tried.append((point.letters, point.marker.follow(work, point.values, ranks)))
        letters, worst = max(tried, key=lambda e: (_standing(e[1]), -len(e[1].markings)))
        notes = [
            (f"The work holds at {other.where}, but not at {letters.where}, and it must at both.",)
            for other, followed in tried
            if worst.misses and not followed.misses
        ]
        return worst._replace(letters=letters, notes=tuple(notes[:1]))

    def _named(self, point: _Point) -> Text:
        """The case that the point lies in."""
        values = read_values(self.marker.problem, point.setting)
        for case in self.analysis.cases:
            with suppress(InputError):
                require_inside(getattr(case.analysis, "region", Region()), values)
                return ("the case ", *inline(case.condition))
        return (f"the case of {point.letters.where}",)

    def follow(self, work: Work) -> Followed:
        """Right only if right throughout the domain, though in the order of any one case."""
        best = self._worst(work, ())
        firsts: dict[tuple[int, ...], _Point] = {}
        for point in filter(_order, self.points):
            firsts.setdefault(_order(point), point)
        if best.misses and len(firsts) > 1:
            own = {
                order: _standing(point.marker.follow(work, point.values))
                for order, point in firsts.items()
            }
            for order in sorted(own, key=own.__getitem__)[:_MOST_ORDERS]:
                if own[order] < _standing(best) > _standing(found := self._worst(work, order)):
                    case = self._named(firsts[order])
                    note = ("The eigenvalues are taken in their order for ", *case, ".")
                    best = found._replace(notes=(note, *found.notes))
        analysis = self.marker.solutions.analysis(best.markings[0].reference.convention)
        return best._replace(letters=best.letters and replace(best.letters, analysis=analysis))

"""Work that fits another student's variant better than the writer's own."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

from flint import arb, ctx, fmpq

from exactpca.algebra.precision import LOCK
from exactpca.algebra.rounding import rough
from exactpca.checking.marker import Followed, Marker
from exactpca.checking.marking import standing
from exactpca.checking.statements import Script
from exactpca.checking.tolerance import UNSEEN
from exactpca.errors import InputError

_TELLING = ("mean", "std", "covariance", "charpoly", "eigenvalues", "scores")
_MOST_TRIED = 6  # variants, of those that share the most with the work
_BITS = 64


class Source(NamedTuple):
    id: str
    quantities: frozenset[str]  # those that are right for that variant
    is_from_start: bool  # so is the first, and not only a matrix that other classes have too


def _sizes(values: Iterable[arb]) -> list[fmpq]:
    return sorted({abs(rough(value)) for value in values if value.is_finite()}, reverse=True)


def _true_quantities(followed: Followed) -> frozenset[str]:
    steps = followed.markings[0].steps
    return frozenset(s.answer.quantity for s in steps if s.verdict in ("correct", "rounding"))


def true_share(followed: Followed) -> float:
    """Of the entries written, those that are right with no following through."""
    untrue = sum(len(step.fits[1].missed) for step in followed.markings[0].steps)
    return 1 - untrue / max(followed.entries, 1)


def fits_nothing(followed: Followed) -> bool:
    """Whether the work is wrong from its start, and next to none of it is right.

    One or two slips, followed through, are not enough where the scores show the writer's own table.
    """
    steps = followed.markings[0].steps
    has_own_table = any(s.answer.quantity == "scores" and not s.missed for s in steps)
    is_astray = len(steps) > 2 and all(s.missed for s in steps[:2])
    return is_astray and not has_own_table and true_share(followed) < 1 / 3


def _fits_better(other: Followed, own: Followed) -> bool:
    """One slip can lead to a neighbour's matrix by chance, but the rest of the work then tells."""
    mine, theirs = _true_quantities(own), _true_quantities(other)
    is_one_slip = sum(standing(own.markings[0])) == 1
    if other.misses >= own.misses or (is_one_slip and mine - theirs):
        return False
    return len(theirs - mine) > 1 or (bool(theirs - mine) and own.misses - other.misses > 3)


class Variants:
    def __init__(self, ids: Iterable[str], marker: Callable[[str], Marker]) -> None:
        self.ids, self.marker = list(ids), marker
        self._index = cache(self._indexed)

    def _indexed(self, quantity: str) -> list[tuple[list[fmpq], str]]:
        """Each variant's values, in the order of their largest."""
        markers = ((self.marker(each), each) for each in self.ids)
        truths = ((m.solutions.reference(m.problem.convention, 1), each) for m, each in markers)
        with LOCK, ctx.workprec(_BITS):
            return sorted((_sizes(chain(*r.truth(quantity))), i) for r, i in truths)

    def _alike(self, quantity: str, typed: list[fmpq]) -> Iterable[str]:
        if not typed:
            return
        index, room = self._index(quantity), typed[0] * fmpq(*UNSEEN.as_integer_ratio())
        first, last = (
            bisect_left(index, typed[0] + x, key=lambda e: e[0][0]) for x in (-room, room)
        )
        for true, each in index[first:last]:
            if all(any(abs(x - y) <= room for y in true) for x in typed):
                yield each

    def source(self, script: Script, own: Followed) -> Source | None:
        if own.misses < 2:
            return None
        untrue = (step.answer for step in own.markings[0].steps if step.fits[1].missed)
        votes = Counter(
            each
            for answer in untrue
            if answer.quantity in _TELLING
            for each in self._alike(
                answer.quantity, _sizes(e.value for e in answer.entries.values())
            )
        )
        found = []
        for each, _ in votes.most_common(_MOST_TRIED):
            with suppress(InputError):
                other = self.marker(each).read(script)
                if _fits_better(other, own):
                    is_from_start = not other.markings[0].steps[0].missed
                    found.append(
                        (other.misses, Source(each, _true_quantities(other), is_from_start))
                    )
        return min(found, key=lambda pair: pair[0])[1] if found else None

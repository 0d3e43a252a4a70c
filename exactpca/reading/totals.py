"""Rows that are the totals or the means of others, found by their labels and by adding up."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import isclose
from typing import Any

from exactpca.reading.summaries import Sign, is_minor, is_summary
from exactpca.reading.table import spread

_MOST_COLUMNS = 8  # more prove no more
_MOST_LEVELS = 4
MOST_LEADS = 2  # totals that stand above a run, one over the other
# A labelled total may have been rounded, or added up before the rows were.
ROUGHLY = 0.006
_EXACTLY = 1e-9
# With no label to go by, these many digits must agree. Short tables of small whole numbers add up
# by chance, and so do 0, 1, 2, 3 and the rows of a matrix of rank one.
_SURE_DIGITS, _DOUBTFUL_DIGITS, _LEAST_ROWS = 7, 5, 4


def compared(features: int) -> Sequence[int]:
    """The features that are added up."""
    return spread(features, _MOST_COLUMNS)


class Doubtful(Exception):
    """The row may be a total or a sample."""

    def __init__(self, index: int, adds_up: bool) -> None:
        self.index, self.adds_up = index, adds_up


class Ledger:
    """A table's rows as floats, and what their labels say."""

    def __init__(
        self,
        columns: Sequence[Sequence[float]],
        label: Callable[[int], tuple[Sign, str]],
        has_names: bool,
    ) -> None:
        self._has_names = has_names
        self._columns, self._label, self._count = columns, label, len(columns[0])
        self._found: set[int] = set()
        self._order: list[int] = []
        self._running: dict[int, Sequence[float]] = {}

    def totals(self, worded: Sequence[int], presume: bool) -> list[int]:
        """The rows that are no samples. `worded` are those with a word such as `total` in their
        labels, and `presume` takes doubtful rows for totals."""
        labels = {i: self._label(i) for i in worded}
        self._take({i for i, (sign, _) in labels.items() if sign is Sign.CERTAIN})
        for _ in range(_MOST_LEVELS):  # a grand total shows once the subtotals are gone
            if not (new := {*self._sweep(presume), *self._worded(labels)}):
                break
            self._take(new)
        names = {text for i, (_, text) in labels.items() if i in self._found}
        for i, (sign, text) in labels.items():
            if sign is Sign.NAMED:
                if not presume and text not in names and i - 1 not in self._found:
                    raise Doubtful(i, adds_up=False)
                self._found.add(i)
        for i in sorted(self._found):
            self._found.update(self._statistics_after(i))
        return sorted(self._found)

    def _take(self, rows: set[int]) -> None:
        self._found |= rows
        self._order = sorted(self._found)
        self._running.clear()

    def _statistics_after(self, index: int) -> Iterator[int]:
        for i in range(index + 1, self._count):
            text = self._label(i)[1]
            is_short = text.isupper() and is_minor(text) and len(text) > 1 and text[1].isalpha()
            if i in self._found or not (is_summary(text) or is_short):  # SD and SEM, but not Max
                return
            yield i

    def _sums(self, column: int) -> Sequence[float]:
        """For each row, the sum of the samples above it."""
        if column not in self._running:
            values = array("d", self._columns[column])
            for i in self._order:
                values[i] = 0
            self._running[column] = array("d", accumulate(values, initial=0))
        return self._running[column]

    def _row(self, index: int) -> list[float]:
        return [column[index] for column in self._columns]

    def _sweep(self, presume: bool) -> set[int]:
        """The rows that equal the sum of a run of others. Doubtful ones bear each other out."""
        found = dict(self._runs())
        if len(found) == 1 and not (presume or self._found or any(found.values())):
            raise Doubtful(min(found), adds_up=True)
        return {*found, *self._last_as_mean(max(found, default=-1))}

    def _runs(self) -> Iterator[tuple[int, bool]]:
        """Each run's total, and whether it is sure. It follows its run, or else leads it."""
        probe = max(range(len(self._columns)), key=lambda j: len(set(self._columns[j][:50])))
        values, sums = self._columns[probe], self._sums(probe)
        start = 0
        leads: list[tuple[int, float, float]] = []  # with the running sums at which each would fit
        for i, value in enumerate(values):
            if i in self._found:
                start += i == start
                continue
            hit = None
            if is_near(sums[i] - sums[start], value):
                hit = self._sums_up(i, start, i)
            for lead, low, high in leads:
                if hit is None and low <= sums[i + 1] <= high:
                    hit = self._sums_up(lead, lead + 1, i + 1)
            if hit is not None:
                yield hit
                start, leads = i + 1, []
            elif len(leads) < MOST_LEADS:
                room = ROUGHLY * abs(value) + 1e-9
                leads.append((i, sums[i + 1] + value - room, sums[i + 1] + value + room))

    def _last_as_mean(self, after: int) -> Iterator[int]:
        last = self._count - 1
        if last in self._found or last <= max(after + 1, 1) or not self._is_mean(last, 0, last, 5):
            return
        # A sample at the centre has no more digits than the others.
        digits = [sum(map(_digits, self._row(i))) for i in range(max(0, last - 20), last + 1)]
        is_worked_out = digits[-1] > max(digits[:-1]) + len(self._columns) and last >= _LEAST_ROWS
        if is_worked_out or self._label(last)[0] is Sign.UNNAMED:
            yield last

    def _sums_up(self, index: int, start: int, stop: int) -> tuple[int, bool] | None:
        row, count = self._row(index), self._samples(start, stop)
        if count < 2 or not any(row) or not all(self._fits(row, start, stop, ROUGHLY)):
            return None
        digits, sign = sum(map(_digits, row)), self._label(index)[0]
        if sign is not Sign.NONE:
            return (index, True) if sign is Sign.NAMED or digits + count > 4 else None
        is_exact = all(self._fits(row, start, stop, _EXACTLY))
        if count < _LEAST_ROWS:
            is_likely = is_exact and self._has_names and not self._is_multiple(row, start)
            return (index, False) if is_likely and digits >= _DOUBTFUL_DIGITS else None
        # Each of 1, 2, 4, 8, … is nearly the sum of those before it, and only twice the last.
        factor = 2 if is_exact else 2.6
        stands_out = all(
            factor * max(abs(column[i]) for i in range(start, stop) if i not in self._found)
            <= abs(total)
            for column, total in zip(self._columns, row, strict=True)
        )
        if not stands_out:
            return (index, True) if is_exact and digits >= _SURE_DIGITS else None
        # Rounding leaves two digits of each column to go by.
        digits = (digits if is_exact else min(digits, 2 * len(row))) + 3 * (count > _LEAST_ROWS)
        return (index, digits >= _SURE_DIGITS) if digits >= _DOUBTFUL_DIGITS else None

    def _is_multiple(self, row: Sequence[float], index: int) -> bool:
        pairs = pairwise(zip(row, self._row(index), strict=True))
        return all(isclose(a * d, b * c) for (a, b), (c, d) in pairs)

    def _worded(self, labels: dict[int, tuple[Sign, str]]) -> Iterator[int]:
        """Each is tried against the rows since the last like it, those up to the next, and all."""
        rows = [-1, *(i for i in labels if i not in self._found), self._count]
        verdicts: dict[str, dict[int, bool]] = defaultdict(dict)
        for before, i, after in zip(rows, rows[1:], rows[2:], strict=False):
            spans = {(before + 1, i), (i + 1, after), (0, i), (i + 1, self._count)}
            sign, text = labels[i]
            verdicts[text][i] = any(self._adds_up(i, *span, sign) for span in spans)
        for alike in verdicts.values():
            # Among many rows graded `average`, one may add up by chance.
            if 2 * sum(alike.values()) > len(alike):
                yield from alike

    def _adds_up(self, index: int, start: int, stop: int, sign: Sign) -> bool:
        """As a sum or a mean. For a sum half the columns will do, as others may hold rates."""
        row, is_named = self._row(index), sign is Sign.NAMED
        if self._samples(start, stop) < (1 if is_named else 2):
            return False
        fits = list(self._fits(row, start, stop, ROUGHLY))
        digits = sum(_digits(value) for value, fit in zip(row, fits, strict=True) if fit)
        if 2 * sum(fits) >= len(row) and digits >= (2 - all(fits) if is_named else 4):
            return True
        return self._is_mean(index, start, stop, digits=4)

    def _is_mean(self, index: int, start: int, stop: int, digits: int) -> bool:
        row, count = self._row(index), self._samples(start, stop)
        return sum(map(_digits, row)) >= digits and all(
            abs(self._sums(j)[stop] - self._sums(j)[start] - count * value)
            <= count * _half_unit(value)
            for j, value in enumerate(row)
        )

    def _samples(self, start: int, stop: int) -> int:
        return stop - start - bisect_left(self._order, stop) + bisect_left(self._order, start)

    def _fits(self, row: Sequence[float], start: int, stop: int, within: float) -> Iterator[bool]:
        for j, value in enumerate(row):
            sums = self._sums(j)
            noise = 1e-14 * abs(sums[stop])
            yield abs(sums[stop] - sums[start] - value) <= within * abs(value) + noise


def is_near(total: Any, value: Any) -> Any:
    """For floats, or for arrays of them."""
    return abs(total - value) <= ROUGHLY * abs(value) + 1e-9


def _digits(value: float) -> int:
    """Its significant digits, less the noise of a spreadsheet's sum."""
    return len(f"{abs(value):.11e}".partition("e")[0].replace(".", "").strip("0"))


def _half_unit(value: float) -> float:
    places = len(f"{value:.10f}".rstrip("0").partition(".")[2])
    return 0.5000001 * 10.0**-places

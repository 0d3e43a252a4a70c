"""Rows that are the totals or the means of others, found by their labels and by adding up."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from exactpca.reading.summaries import Sign, is_summary
from exactpca.reading.table import spread

_MOST_COLUMNS = 8  # more prove no more
_MOST_LEVELS = 4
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
        self, columns: Sequence[Sequence[float]], label: Callable[[int], tuple[Sign, str]]
    ) -> None:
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
            if i in self._found or not (is_summary(text) or text.upper() in ("SD", "SE")):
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

    def _sweep(self, presume: bool) -> Iterator[int]:
        """Run by run, the row that equals the sum of the others: the last, or else the first."""
        probe = max(range(len(self._columns)), key=lambda j: len(set(self._columns[j][:50])))
        start, base, first = 0, 0.0, 0.0
        for i, (value, above) in enumerate(
            zip(self._columns[probe], self._sums(probe), strict=False)
        ):
            if i in self._found:
                start += i == start
            elif i == start:
                base, first = above, value
            elif is_near(above - base, value) and self._sums_up(i, start, i, presume):
                yield i
                start = i + 1
            elif is_near(above - base + value - first, first) and self._sums_up(
                start, start + 1, i + 1, presume
            ):
                yield start
                start = i + 1
        last = self._count - 1
        is_unnamed = start < last and self._label(last)[0] is Sign.UNNAMED
        if is_unnamed and last not in self._found and self._is_mean(last, 0, last, digits=5):
            yield last

    def _sums_up(self, index: int, start: int, stop: int, presume: bool) -> bool:
        row = self._row(index)
        if stop - start < 2 or not any(row) or not all(self._fits(row, start, stop, ROUGHLY)):
            return False
        digits, sign = sum(map(_digits, row)), self._label(index)[0]
        if sign is not Sign.NONE:
            return sign is Sign.NAMED or digits + stop - start > 4
        if stop - start < _LEAST_ROWS or not all(self._fits(row, start, stop, _EXACTLY)):
            return False
        stands_out = all(
            2 * max(map(abs, column[start:stop])) <= abs(total)
            for column, total in zip(self._columns, row, strict=True)
        )
        if not stands_out:
            return digits >= _SURE_DIGITS
        digits += 3 * (stop - start > _LEAST_ROWS)
        if _DOUBTFUL_DIGITS <= digits < _SURE_DIGITS and not presume:
            raise Doubtful(index, adds_up=True)
        return digits >= _DOUBTFUL_DIGITS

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

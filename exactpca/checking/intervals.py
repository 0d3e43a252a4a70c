"""Ranges of numbers, held as Arb balls, and what rounding unseen can do to them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from flint import arb, ctx, fmpq

from exactpca.algebra.rounding import rough

Line = list[arb]
Grid = list[Line]

ZERO, ONE, NOTHING = arb(0), arb(1), arb("nan")
EITHER_WAY = arb(0, 1)
DOWNWARD = arb(-0.25, 0.75)  # what rounding or truncating does to a positive number, in units
# Arb rounds a radius up, so the end of a range lies a hair past the place that it stands for.
_HAIR = 1e-6


@lru_cache(maxsize=512)
def _ten(power: int, bits: int) -> arb:
    return arb(10) ** power


def ten(power: int) -> arb:
    return _ten(power, ctx.prec)


def meets(left: arb, right: arb) -> bool:
    """Whether two ranges share a value. A range without bounds excuses nothing."""
    return bool(left.overlaps(right) and left.is_finite() and right.is_finite())


def hull(ranges: Iterable[arb]) -> arb:
    first, *rest = ranges
    for each in rest:
        first = first.union(each)
    return first


def largest(values: Iterable[arb]) -> arb:
    return max((value.abs_upper() for value in values if value.is_finite()), default=ZERO)


def magnitude(value: arb) -> int:
    """The power of ten of the first digit."""
    if not value.is_finite() or value.mid().is_zero():
        return 0
    mantissa, exponent = value.mid().man_exp()
    return math.floor(math.log10(abs(int(mantissa))) + int(exponent) * math.log10(2) + _HAIR)


def rational(value: arb) -> fmpq:
    mantissa, exponent = value.mid().man_exp()
    return fmpq(2) ** int(exponent) * mantissa


def size_key(value: arb) -> tuple[int, float | fmpq]:
    """A key to sort by. Sizes that agree to a double's digits tie, and no number comes last."""
    if not value.is_finite():
        return 2, 0
    if 1e-300 < (size := abs(float(value))) < 1e300:
        return 0, size
    return -1 if size < 1 else 1, abs(rough(value))


def is_sharp(value: arb) -> bool:
    """One number, as far as the working precision goes."""
    return bool(value.rel_one_accuracy_bits() > ctx.prec * 3 // 4)


def add(values: Iterable[arb]) -> arb:
    return sum(values, ZERO)


def dot(left: Sequence[arb], right: Sequence[arb]) -> arb:
    return sum(map(arb.__mul__, left, right), ZERO)


def square(value: arb) -> arb:
    return (value * value).nonnegative_part()


def root(value: arb) -> arb:
    return NOTHING if value < 0 else value.nonnegative_part().sqrt()


def length(vector: Sequence[arb]) -> arb:
    return root(add(map(square, vector)))


def middle(vector: Iterable[arb]) -> Line:
    return [value.mid() for value in vector]


def columns(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def _blurred(value: arb, places: int) -> arb:
    """The value with all that rounding or truncating it to that many places, or more, can give."""
    scaled = value * ten(places)
    base = scaled.mid().floor()
    centre, radius = float(scaled.mid() - base), float(scaled.rad())
    if not radius < 1e12:
        return value
    low, high = centre - radius + _HAIR, centre + radius - _HAIR
    # In tenths of a unit. Towards zero a whole unit can be lost, away from it only a half.
    down, up = math.floor(low) * 10, math.ceil(high) * 10
    if scaled > 0:
        up = max(math.floor(high + 0.5 + 2 * _HAIR) * 10, math.ceil(high * 10))
    elif scaled < 0:
        down = min(math.ceil(low - 0.5 - 2 * _HAIR) * 10, math.floor(low * 10))
    if down == up:
        return value
    return value.union((base * 10 + arb((down + up) / 2, (up - down) / 2)) * ten(-places - 1))


class Precision(NamedTuple):
    """How finely an answer is written, which is how finely its hidden working may be rounded."""

    places: int | None = None  # None: every entry is an exact claim
    figures: int | None = None  # set where the entries keep significant figures instead

    def _places(self, value: arb, top: int) -> int:
        """`top` is the magnitude of the largest number in play, which nobody rounds away."""
        assert self.places is not None
        places = max(self.places, -top)
        if self.figures is None:
            return places
        by_figures = self.figures - 1 - magnitude(value)
        return by_figures if self.places < 0 else min(places, by_figures)

    def unit(self, size: arb = ONE) -> arb:
        """One step in the last place of a number of that size."""
        return ZERO if self.places is None else ten(-self._places(size, magnitude(size)))

    def rounded(self, values: Sequence[arb]) -> Line:
        if self.places is None:
            return list(values)
        top = magnitude(largest(values))
        return [_blurred(value, self._places(value, top)) for value in values]

    def one(self, value: arb) -> arb:
        return self.rounded([value])[0]

    def grid(self, rows: Grid) -> Grid:
        entries = iter(self.rounded([value for row in rows for value in row]))
        return [[next(entries) for _ in row] for row in rows]

    def keeps(self, value: arb) -> bool:
        """Whether rounding leaves the value as it is."""
        return is_sharp(self.one(value))


EXACT = Precision()

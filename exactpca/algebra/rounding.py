"""Signs and correctly rounded decimals, from shrinking enclosures and an exact test for ties.

An enclosure settles every question but one: whether the value sits exactly on the boundary. That
goes to `equals`, once the enclosure is too narrow for chance to be a likely reason.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

from flint import arb, ctx, fmpq, fmpz

from exactpca.algebra.precision import LOCK

Ball = Callable[[], arb]
Equals = Callable[[fmpq], bool]

_HALF = arb(0.5)
_DOUBLE_BITS = 53


def _precisions(least: int) -> Iterator[int]:
    # Few distinct rungs, so that numbers which share a cached enclosure ask for the same one.
    bits = -(-least // 64) * 64
    while True:
        yield bits
        bits *= 2


@lru_cache(maxsize=64)
def _ten(power: int) -> fmpq:
    return fmpq(10) ** power


def accurate(ball: Ball, equals: Equals, bits: int) -> arb:
    """An enclosure with that many correct leading bits; exactly zero for zero."""
    tested = False
    for attempt, precision in enumerate(_precisions(bits + 32)):
        with LOCK, ctx.workprec(precision):
            value = ball()
        if value.is_zero() or value.rel_accuracy_bits() >= bits:
            break
        if attempt and not tested and value.contains(0):
            if equals(fmpq(0)):
                return arb(0)
            tested = True
    return value


def sign(ball: Ball, equals: Equals) -> int:
    value = accurate(ball, equals, 4)
    return 0 if value.is_zero() else 1 if value > 0 else -1


def dyadic(value: arb) -> fmpq:
    """The midpoint, exactly."""
    mantissa, exponent = value.mid().man_exp()
    return fmpq(2) ** int(exponent) * mantissa


def rough(value: arb) -> fmpq:
    """The midpoint rounded as a double is, but with no size at which it overflows or vanishes."""
    mantissa, exponent = value.mid().man_exp()
    spare = max(mantissa.bit_length() - _DOUBLE_BITS, 0)
    return fmpq(2) ** int(exponent + spare) * ((mantissa + (1 << spare >> 1)) >> spare)


def _scaled(ball: Ball, equals: Equals, places: int, bits: int) -> fmpz:
    """value·10^places, rounded to a whole number with halves away from zero."""
    scale, excluded = _ten(places), None
    for attempt, precision in enumerate(_precisions(bits + 32)):
        with LOCK, ctx.workprec(precision):
            value = ball() * scale
            nearest = (value + _HALF).floor().unique_fmpz()
            # An exact half that is negative has just been rounded up, toward zero.
            if nearest is not None and not value.contains(nearest - _HALF):
                break
            above = (value + 1).floor().unique_fmpz()
        if attempt and above is not None and above != excluded:
            if equals((above - fmpq(1, 2)) / scale):
                return above if above > 0 else above - 1
            excluded = above
    return nearest


def _nearest(value: fmpq) -> fmpz:
    size = (abs(value) + fmpq(1, 2)).floor()
    return -size if value < 0 else size


def fixed(scaled: fmpz, places: int) -> str:
    """The text of scaled/10^places. FLINT prints it, as Python refuses over 4,300 digits."""
    digits = str(abs(scaled)).rjust(places + 1, "0")
    text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return "-" + text if scaled < 0 else text


def _scientific(at: Callable[[int], fmpz], size: arb, digits: int) -> str:
    """A value too small for plain places, to as many figures as there were places."""
    figures = max(digits, 2)
    mantissa, exponent = size.mid().man_exp()
    # Start with too many places, and drop one at a time: each try rounds the value itself.
    places = figures + 2 - int((mantissa.bit_length() + int(exponent)) * 0.30102999566398)
    while len(str(abs(scaled := at(places)))) > figures:
        places -= 1
    return f"{fixed(scaled, figures - 1)}e{figures - 1 - places}"


def decimal(ball: Ball, equals: Equals, digits: int) -> str:
    """The value to `digits` places. Only zero prints as zero."""
    bits = digits * 10 // 3 + 16
    scaled = _scaled(ball, equals, digits, bits)
    if scaled == 0 and not (size := accurate(ball, equals, 8)).is_zero():
        return _scientific(lambda places: _scaled(ball, equals, places, bits), size, digits)
    return fixed(scaled, digits)


def rational_decimal(value: fmpq, digits: int) -> tuple[str, bool]:
    """The same for a rational, and whether nothing was lost."""
    shifted = value * _ten(digits)
    scaled = _nearest(shifted)
    if scaled == 0 and value != 0:
        with LOCK, ctx.workprec(_DOUBLE_BITS):
            size = arb(value)
        text = _scientific(lambda places: _nearest(value * _ten(places)), size, digits)
        mantissa, exponent = text.split("e")
        places = len(mantissa.split(".")[1]) - int(exponent)
        return text, (value * _ten(places)).q == 1
    return fixed(scaled, digits), shifted.q == 1


def terminating(value: fmpq, most: int) -> str | None:
    """The value's own decimal, if it ends within `most` places."""
    shifted = value * _ten(most)
    return fixed(shifted.p, most).rstrip("0").rstrip(".") if shifted.q == 1 else None

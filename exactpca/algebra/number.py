"""The one interface of every kind of number: surds, higher roots, floats with bounds, symbols."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from exactpca.algebra import rounding
from exactpca.algebra.precision import LOCK
from exactpca.document.expression import Expr


class Rounded(NamedTuple):
    text: str  # "-1.5000", or "3.142e-7" where plain places would show only zeros
    exact: bool  # the text is known to be the value itself


class Number(ABC):
    """A real number. Operators mix kinds, and take `int`, `fmpz` and `fmpq` too."""

    __slots__ = ()

    # In mixed arithmetic the wider kind does the work.
    width: ClassVar[int]

    @abstractmethod
    def plus(self, other: Operand) -> Number:
        """The sum with a number of this kind or a narrower one."""

    @abstractmethod
    def times(self, other: Operand) -> Number:
        """The product with a number of this kind or a narrower one."""

    @abstractmethod
    def inverse(self) -> Number: ...

    @abstractmethod
    def sqrt(self) -> Number: ...

    @abstractmethod
    def ball(self) -> arb:
        """An enclosure at the working precision, which the caller holds: see `precision.py`."""

    @abstractmethod
    def equals(self, value: fmpq) -> bool:
        """Whether this is exactly that rational."""

    @abstractmethod
    def form(self, decimals: bool = False) -> Expr | None:
        """The closed form, if any. With `decimals`, 181/100 is written 1.81."""

    @abstractmethod
    def to_sympy(self) -> Any: ...

    def rational(self) -> fmpq | None:
        """The value, where it is known to be rational."""
        return None

    def is_zero(self) -> bool:
        return self.equals(fmpq(0))

    def sign(self) -> int | None:
        """−1, 0 or 1, proved. None where a parameter or a float's error leaves it open."""
        return rounding.sign(self.ball, self.equals)

    def decimal(self, digits: int) -> Rounded | None:
        """Correctly rounded, halves away from zero. None where a parameter remains."""
        text = rounding.decimal(self.ball, self.equals, digits)
        return Rounded(text, text.strip("0.") == "")

    def widened(self) -> Number:
        """The same value as the widest kind, for arithmetic that this kind is not closed under."""
        from exactpca.algebra.formulas.symbolic import Symbolic

        return Symbolic(self)

    def enclosure(self, bits: int) -> arb:
        with LOCK, ctx.workprec(bits):
            return self.ball()

    def approximation(self, bits: int) -> arb:
        """An enclosure with that many correct leading bits, or as many as the number has."""
        return rounding.accurate(self.ball, self.equals, bits)

    def rough(self) -> fmpq:
        """Like `float`, for ordering numbers that may lie beyond the range of doubles."""
        return rounding.rough(self.approximation(64))

    def __float__(self) -> float:
        return float(self.approximation(64).mid())

    def __add__(self, other: Operand) -> Number:
        if isinstance(other, Number) and other.width > self.width:
            return other.plus(self)
        return self.plus(other)

    def __mul__(self, other: Operand) -> Number:
        if isinstance(other, Number) and other.width > self.width:
            return other.times(self)
        return self.times(other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Number:
        return self.times(-1)

    def __sub__(self, other: Operand) -> Number:
        return self + -other

    def __rsub__(self, other: Operand) -> Number:
        return -self + other

    def __truediv__(self, other: Operand) -> Number:
        return self * (other.inverse() if isinstance(other, Number) else 1 / fmpq(other))

    def __rtruediv__(self, other: Operand) -> Number:
        return self.inverse() * other

    def __pow__(self, exponent: int) -> Number:
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent < 2:
            return self if exponent else self * 0 + 1
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __bool__(self) -> bool:
        return not self.is_zero()


Operand: TypeAlias = "Number | int | fmpz | fmpq"
Vector: TypeAlias = Sequence[Number]
Rows: TypeAlias = Sequence[Vector]


def total(numbers: Iterable[Number]) -> Number:
    """The sum of one number or more, added in pairs so that lazy sums stay shallow."""
    terms = list(numbers)
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    return total(terms[:half]) + total(terms[half:])


def dot(left: Vector, right: Vector) -> Number:
    return total(a * b for a, b in zip(left, right, strict=True))

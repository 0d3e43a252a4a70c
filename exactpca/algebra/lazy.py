"""Numbers known by their enclosures, whose exact form is worked out only if a tie needs it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from flint import arb, ctx, fmpq

from exactpca.algebra.number import Number, Operand, Rounded
from exactpca.algebra.precision import LOCK
from exactpca.algebra.surd import number
from exactpca.document.expression import Expr


class Lazy(Number):
    __slots__ = ("_bits", "_enclose", "_enclosed", "_exact", "_resolve", "closed")
    width = 3

    def __init__(
        self, enclose: Callable[[], arb], resolve: Callable[[], Number], closed: bool
    ) -> None:
        self._enclose, self._resolve = enclose, resolve
        self.closed = closed  # the exact form is made of square roots alone
        self._exact: Number | None = None
        self._bits, self._enclosed = 0, None

    def exact(self) -> Number:
        if self._exact is None:
            self._exact = self._resolve()
        return self._exact

    def ball(self) -> arb:
        if (bits := ctx.prec) > self._bits:
            self._enclosed = self._enclose()
            self._bits = bits
        return self._enclosed

    def _closed_with(self, other: Number) -> bool:
        return self.closed and (other.closed if isinstance(other, Lazy) else other.width < 2)

    def plus(self, other: Operand) -> Number:
        term = number(other)
        return Lazy(
            lambda: self.ball() + term.ball(),
            lambda: self.exact() + exact(term),
            self._closed_with(term),
        )

    def times(self, other: Operand) -> Number:
        factor = number(other)
        if factor.width == 0 and factor.is_zero():
            return factor
        return Lazy(
            lambda: self.ball() * factor.ball(),
            lambda: self.exact() * exact(factor),
            self._closed_with(factor),
        )

    def inverse(self) -> Number:
        return Lazy(lambda: 1 / self.ball(), lambda: self.exact().inverse(), self.closed)

    def sqrt(self) -> Number:
        return Lazy(
            lambda: self.ball().nonnegative_part().sqrt(), lambda: self.exact().sqrt(), self.closed
        )

    def equals(self, value: fmpq) -> bool:
        with LOCK, ctx.workprec(64):
            is_near = bool(self.ball().overlaps(arb(value)))
        return is_near and self.exact().equals(value)

    def rational(self) -> fmpq | None:
        return self.exact().rational() if self.closed else None

    def decimal(self, digits: int) -> Rounded | None:
        if self.closed and self._exact is not None:
            return self._exact.decimal(digits)
        return super().decimal(digits)

    def form(self, decimals: bool = False) -> Expr | None:
        return self.exact().form(decimals) if self.closed else None

    def to_sympy(self) -> Any:
        return self.exact().to_sympy()


def exact(value: Number) -> Number:
    return value.exact() if isinstance(value, Lazy) else value

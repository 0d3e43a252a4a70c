"""A unit vector whose entries are polynomials in a root, evaluated for all entries at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat, fmpq_poly, fmpz_mat

from exactpca.algebra.caching import cached_property
from exactpca.algebra.lazy import Lazy
from exactpca.algebra.multiples import simplest_multiple
from exactpca.algebra.number import Number
from exactpca.algebra.precision import LOCK
from exactpca.algebra.root_sum import at_root
from exactpca.algebra.roots import Root, guard_bits
from exactpca.algebra.surd import Surd, number, square_root, surd

# Enough for 40 digits, so that most directions are evaluated once.
_FIRST_BITS = 192
_ZERO = surd(0)


class Metric:
    """The positive diagonal D of the inner product wᵀDw."""

    def __init__(self, weights: Sequence[fmpq]) -> None:
        self.weights = weights
        self.is_plain = all(weight == 1 for weight in weights)
        self._bits, self._balls = 0, list[arb]()

    @cached_property
    def roots(self) -> list[Surd]:
        return [square_root(weight) for weight in self.weights]

    def root_balls(self) -> list[arb]:
        if ctx.prec > self._bits:
            self._bits, self._balls = ctx.prec, [arb(weight).sqrt() for weight in self.weights]
        return self._balls


class Formula:
    """w(λ), shared by all the roots of one factor. Row i holds the coefficients of entry i."""

    def __init__(self, coefficients: fmpz_mat, metric: Metric) -> None:
        self.coefficients, self.metric = coefficients, metric

    @cached_property
    def balls(self) -> arb_mat:
        return arb_mat(self.coefficients)

    @cached_property
    def entries(self) -> list[fmpq_poly]:
        return [fmpq_poly(row) for row in self.coefficients.tolist()]

    @cached_property
    def square(self) -> fmpq_poly:
        """wᵀDw."""
        pairs = zip(self.entries, self.metric.weights, strict=True)
        return sum((entry * entry * weight for entry, weight in pairs), fmpq_poly())


class Points:
    """Rational rows, with their enclosures made once for every direction they are projected on."""

    def __init__(self, matrix: fmpq_mat) -> None:
        self.matrix = matrix
        self._whole, self.bottom = matrix.numer_denom()

    @cached_property
    def whole_balls(self) -> arb_mat:
        return arb_mat(self._whole)


class Direction:
    """The unit vector with entries sign·√Dᵢ·wᵢ/√(wᵀDw)."""

    def __init__(self, root: Root, formula: Formula, sign: int = 1) -> None:
        self.root, self.formula, self.sign = root, formula, sign
        self._closed = root.closed is not None
        self._bits, self._scaled, self._unit = 0, arb_mat(0, 0), list[arb]()

    def flipped(self) -> Direction:
        other = Direction(self.root, self.formula, -self.sign)
        with LOCK, ctx.workprec(self._bits + 64):
            other._bits, other._scaled = self._bits, -self._scaled
            other._unit = [-entry for entry in self._unit]
        return other

    def _refine(self) -> None:
        if ctx.prec <= self._bits:
            return
        bits, metric = max(ctx.prec, _FIRST_BITS), self.formula.metric
        guard, wanted = guard_bits(self.root.factor), arb(2) ** -bits
        while True:
            with LOCK, ctx.workprec(bits + guard):
                value, powers = self.root.ball(), [arb(1)]
                for _ in range(self.root.degree - 1):
                    powers.append(powers[-1] * value)
                raw = self.formula.balls * arb_mat(len(powers), 1, powers)
            with LOCK, ctx.workprec(bits + 32):
                stretched = raw
                if not metric.is_plain:
                    pairs = zip(raw.entries(), metric.root_balls(), strict=True)
                    stretched = arb_mat([[a * b] for a, b in pairs])
                scale = self.sign * (stretched.transpose() * stretched)[0, 0].rsqrt()
                unit = stretched * scale
                # Interval sums never cancel radii, so this one bounds those of all entries.
                if (arb_mat(1, unit.nrows(), [1] * unit.nrows()) * unit)[0, 0].rad() < wanted:
                    self._bits, self._unit = bits, unit.entries()
                    self._scaled = unit if metric.is_plain else raw * scale
                    return
            guard *= 2

    def _entry_ball(self, index: int) -> arb:
        self._refine()
        return self._unit[index]

    def scaled_balls(self) -> arb_mat:
        """The column sign·w/√(wᵀDw), which turns centred rows into scores."""
        self._refine()
        return self._scaled

    @cached_property
    def _scale(self) -> Number:
        """±1/√(wᵀDw). A nested root is that of the tidy multiple which the working shows."""
        formula, stretch = self.formula, number(1)
        if self.root.degree == 2 and formula.metric.is_plain and len(formula.entries) <= 12:
            vector = [at_root(entry, self.root) for entry in formula.entries]
            pairs = zip(simplest_multiple(vector) or vector, vector, strict=True)
            stretch = next(tidy / entry for tidy, entry in pairs if entry)
        square = at_root(formula.square, self.root) * stretch * stretch
        return square.sqrt().inverse() * stretch * self.sign

    def _entry(self, index: int) -> Number:
        entry = at_root(self.formula.entries[index], self.root)
        return entry * self.formula.metric.roots[index] * self._scale

    @cached_property
    def unit(self) -> list[Number]:
        indices = range(self.formula.coefficients.nrows())
        if self._closed:
            return [self._entry(i) for i in indices]
        with LOCK, ctx.workprec(_FIRST_BITS):
            self._refine()
        return [
            _ZERO
            if self._unit[i].is_zero()
            else Lazy(partial(self._entry_ball, i), partial(self._entry, i), False)
            for i in indices
        ]

    def project(self, points: Points) -> list[Number]:
        """x·w/√(wᵀDw) for each row x."""
        known: dict[int, list[arb]] = {}

        def ball(row: int) -> arb:
            if (bits := ctx.prec) not in known:
                known[bits] = (points.whole_balls * self.scaled_balls() / points.bottom).entries()
            return known[bits][row]

        def resolve(row: int) -> Number:
            size = points.matrix.ncols()
            point = fmpq_mat(1, size, [points.matrix[row, j] for j in range(size)])
            product = fmpq_poly((point * self.formula.coefficients).entries())
            return at_root(product, self.root) * self._scale if product else _ZERO

        rows = range(points.matrix.nrows())
        return [Lazy(partial(ball, i), partial(resolve, i), self._closed) for i in rows]

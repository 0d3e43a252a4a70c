"""The eigenvalues and eigenvectors of a matrix whose entries are ranges.

The matrix is turned into a basis of eigenvectors, where it is nearly diagonal. What is left off
the diagonal then says how far each eigenvalue and direction can move.
"""

from collections.abc import Iterator
from math import comb

from flint import arb, arb_mat, arb_poly, ctx, fmpq_poly

from exactpca.algebra.caching import cached_property
from exactpca.algebra.isolation import estimated_roots
from exactpca.checking.intervals import (
    DOWNWARD,
    EITHER_WAY,
    NOTHING,
    ONE,
    ZERO,
    Grid,
    Line,
    Precision,
    add,
    is_sharp,
    largest,
    middle,
    rational,
    root,
)
from exactpca.checking.reference import MOST_FEATURES_BY_HAND, overlapping_runs
from exactpca.checking.track import Track

_FLOAT_ZERO = 2**-40  # in a unit vector that NumPy found


def _float_vectors(matrix: Grid, symmetric: bool) -> Grid:
    """Any basis close to the eigenvectors serves, as its error shows up off the diagonal."""
    import numpy as np

    size = largest(value for row in matrix for value in row) or ONE
    array = np.nan_to_num([[float(value.mid() / size) for value in row] for row in matrix])
    values, vectors = np.linalg.eigh(array) if symmetric else np.linalg.eig(array)
    vectors = vectors.real.T[np.argsort(-values.real)]
    return [[ZERO if abs(x) < _FLOAT_ZERO else arb(x) for x in row] for row in vectors.tolist()]


class Eigen:
    def __init__(self, track: Track, precision: Precision) -> None:
        reference, self.precision = track.reference, precision
        self.entries = entries = track.start("covariance", precision)
        self.size = size = len(entries)
        self.matrix = arb_mat(entries)
        self.centre = self.matrix.mid()
        self.play = self.matrix - self.centre
        is_true = track.kind != "own" or self.matrix.overlaps(
            arb_mat(reference.truth("covariance"))
        )
        self.is_symmetric = is_true or self.matrix.overlaps(self.matrix.transpose())
        self._spaces = reference.spaces if is_true and reference.listed == size else None
        if self._spaces and reference.analysis.method != "float":
            self.vectors = [reference.component(rank) for rank in range(size)]
            self.left = arb_mat(self.vectors)
        else:
            self.vectors = _float_vectors(entries, self.is_symmetric)
            self.left = arb_mat(size, size, ONE)
            if self.is_symmetric:
                self.left = arb_mat(self.vectors).transpose().inv()

    @cached_property
    def turned(self) -> Grid:
        left = self.left if self.is_symmetric else arb_mat(self.vectors)
        grid: Grid = (left * self.matrix * arb_mat(self.vectors).transpose()).tolist()
        return grid

    @cached_property
    def values(self) -> Line:
        """Largest first. One that is not real is NOTHING."""
        if not self.is_symmetric:
            return root_ranges(self.polynomial, real_only=True)
        turned, values = self.turned, []
        for i, row in enumerate(turned):
            up = down = ZERO
            for k, other in enumerate(turned):
                if k != i:  # each neighbour pushes the eigenvalue away from itself
                    coupling = (row[k] * other[i]).abs_upper()
                    gap, push = (row[i] - other[k]).abs_lower(), coupling.sqrt().upper()
                    push = (coupling / gap).upper() if gap > push else push
                    up += ZERO if row[i] < other[k] else push
                    down += ZERO if row[i] > other[k] else push
            values.append(row[i] + up.union(-down))
        return values

    @cached_property
    def spaces(self) -> list[range]:
        return self._spaces or [run for run in overlapping_runs(self.values) for _ in run]

    @cached_property
    def polynomial(self) -> Line:
        """Faddeev and LeVerrier's matrices are the slopes of the coefficients in the entries."""
        size, identity = self.size, arb_mat(self.size, self.size, ONE)
        if size <= 2 or size > MOST_FEATURES_BY_HAND:
            exact: Line = self.matrix.charpoly().coeffs()[::-1]
            return exact
        play = largest(add(map(abs, row)) for row in self.play.tolist())
        norm = largest(add(map(abs, row)) for row in self.centre.tolist())
        slopes, coefficients, sizes = identity, [ONE], [ONE, ONE, ONE]
        for k in range(1, size + 1):
            product = self.centre * slopes
            coefficient = -product.trace() / k
            curve = comb(size - k + 2, 2) * play * play * sizes[k] * 2 if k > 1 else ZERO
            coefficients.append(coefficient - (self.play * slopes).trace() + curve * EITHER_WAY)
            sizes.append(abs(coefficient) + norm ** (k - 1) * play)
            slopes = product + identity * coefficient
        return coefficients

    def fits(
        self, rank: int, value: arb, vector: Line, is_only_rounded: bool = True, spare: bool = True
    ) -> bool:
        """Whether (S − λI)v = 0 holds, or all of its equations but one.

        With λ rounded they cannot all hold, so by hand one is left out. The residual is then a
        multiple of that axis, and each eigenvector's share of it must give the same multiple.
        """
        column = arb_mat(self.size, 1, vector)
        shares = (self.left * self.centre - self.left * value.mid()) * column
        shares += self.left * (self.play * column) - self.left * column * (value - value.mid())
        residuals, space = shares.entries(), self.spaces[rank]
        if len(space) > 1 and is_only_rounded:  # several equations are left out
            slack = (value - self.values[rank]).abs_upper() * add(map(abs, vector)) * EITHER_WAY
            residuals = [each + slack * len(space) for each in residuals]
        if not all(each.is_finite() for each in residuals):
            return False
        if all(each.contains(0) for each in residuals):
            return True
        return spare and any(
            _share_a_multiple(residuals, axis) for axis in self._axes_to_leave_out(rank)
        )

    def _axes_to_leave_out(self, rank: int) -> Iterator[Line]:
        """An equation is spare only where the eigenvector has a part along its axis."""
        for axis in self.left.transpose().tolist():
            parts = (abs(axis[k]) > _FLOAT_ZERO for k in self.spaces[rank])
            if not self.is_symmetric or any(parts):
                yield axis

    def direction(self, rank: int, value: arb) -> Line:
        """The unit vectors that solving for that eigenvalue can give."""
        own, turned = self.vectors[rank], self.turned
        error, usable = (
            (value - turned[rank][rank]).abs_upper(),
            [abs(x) > _FLOAT_ZERO for x in own],
        )
        parts = []
        for k, other in enumerate(self.vectors):
            ratios = (b / a for a, b, use in zip(own, other, usable, strict=True) if use)
            top = (abs(turned[k][rank]) + error * largest(ratios)).upper()
            gap = (turned[k][k] - value).abs_lower()
            is_own = k in self.spaces[rank]
            parts.append(ZERO if is_own else (top / gap).upper() if gap > top else ONE)
        is_open = ONE in parts  # it may have turned into a neighbour's vector altogether
        shrink = ONE.union(ZERO if is_open else 1 / root(1 + add(part * part for part in parts)))
        moved = arb_mat([[part * EITHER_WAY for part in parts]]) * arb_mat(self.vectors)
        return [x * shrink + y for x, y in zip(own, moved.entries(), strict=True)]


def _share_a_multiple(residuals: Line, axis: Line) -> bool:
    multiples = []
    for residual, part in zip(residuals, axis, strict=True):
        if abs(part) > _FLOAT_ZERO:
            multiples.append(residual / part)
        elif not residual.contains(0):
            return False
    return have_in_common(multiples)


def have_in_common(ranges: Line) -> bool:
    return bool(max(each.lower() for each in ranges) <= min(each.upper() for each in ranges))


def eigen(track: Track, precision: Precision) -> Eigen | None:
    """None where the true eigenvectors are all that there is to go by."""
    is_unseen = track.reference.size > MOST_FEATURES_BY_HAND and "covariance" not in track.held
    if track.kind == "ideal" or is_unseen:
        return None
    return track.once(("eigen", precision), lambda: Eigen(track, precision))


def _reach(box: arb_poly, start: arb, step: arb) -> arb:
    """Walk from a root until no polynomial in the box can be zero."""
    for _ in range(ctx.prec):
        if not box(start + step).contains(0):
            break
        step *= 1.5
    return start + step


def _about(box: arb_poly, centre: arb) -> arb:
    """Where the polynomials in the box have the root that lies near `centre`."""
    miss, slope = box(centre).abs_upper(), box.derivative()(centre).abs_upper()
    if miss.is_zero():
        return centre
    step = miss.root(box.degree()) / 4
    step = (miss / slope * 1.05 if miss < step * slope else step).upper()
    return _reach(box, centre, step).union(_reach(box, centre, -step))


def root_ranges(coefficients: Line, real_only: bool) -> Line:
    """Largest first. Rounding can push two close roots off the real line, and the writer back."""
    box = arb_poly(coefficients[::-1])
    if not all(each.is_finite() for each in coefficients):
        return [NOTHING] * box.degree()
    roots = estimated_roots(fmpq_poly([rational(each) for each in coefficients[::-1]]).numer(), 64)
    ranges = []
    for each, count in sorted(roots, key=lambda pair: -pair[0].real.mid()):
        centre = each.real.mid()
        if box(centre).contains(0) or each.imag.is_zero():
            found = _about(box, _polished(box, centre) if count == 1 else centre)
        else:
            found = NOTHING if real_only else centre + each.imag * EITHER_WAY
        ranges += [found] * count
    return ranges


def _polished(box: arb_poly, centre: arb) -> arb:
    """Newton's method, so that exact coefficients give a root as exact as the working precision."""
    slope = box.derivative()
    if all(map(is_sharp, box.coeffs())):
        for _ in range(ctx.prec.bit_length() - 5):
            if (better := centre - box(centre) / slope(centre)).is_finite():
                centre = better.mid()
    return centre


def charpoly(track: Track, precision: Precision) -> list[Grid]:
    if (found := eigen(track, precision)) is None:
        return [track.reference.truth("charpoly")]
    size, entries = found.size, found.entries
    # Each product of two entries may be rounded, and larger minors multiply that error.
    products = (a * b for row in entries for a in row for b in row)
    is_exact = size > MOST_FEATURES_BY_HAND or all(map(precision.keeps, products))
    typical = add(abs(value.mid()) for row in entries for value in row) / size**2
    coefficients, error = found.polynomial[:2], ZERO
    for k, coefficient in enumerate(found.polynomial[2:], 2):
        own = ZERO if is_exact and k == 2 else precision.unit(typical**k) / 2
        error = (typical * error + own) * k
        coefficients.append(coefficient + error * comb(size, k) * EITHER_WAY)
    return [[coefficients]]


def _unseen_polynomial_roots(track: Track, found: Eigen, precision: Precision) -> Line:
    """How far the eigenvalues move if the coefficients were rounded before it was solved."""
    centres = middle(found.values)
    box = arb_poly.from_roots(centres).coeffs()[::-1]
    for k, coefficient in enumerate(found.polynomial):
        if k == 1 and track.kind == "honest":  # a sum of rounded entries needs no rounding
            trace = track.reference.truth("total_variance")[0][0]
            box[k] += trace - precision.one(trace)
        elif not precision.keeps(coefficient):
            size = largest([coefficient, ZERO if precision.figures else largest(centres) ** k])
            box[k] += precision.unit(size) * DOWNWARD * (-1 if coefficient.mid() < 0 else 1)
    polynomial = arb_poly(box[::-1])
    return [x + (_about(polynomial, c) - c) for x, c in zip(found.values, centres, strict=True)]


def eigenvalues(track: Track, precision: Precision) -> list[Grid]:
    """The last route is the matrix's own eigenvalues. Any before it goes through the polynomial."""
    if (found := eigen(track, precision)) is None:
        return [track.reference.truth("eigenvalues")]
    listed, is_real = track.reference.listed, all(value.is_finite() for value in found.values)
    if len(track.ranges("charpoly")) > found.size:
        roots = root_ranges(track.start("charpoly", precision)[0], track.kind == "own")
    elif precision.places is not None and found.size <= MOST_FEATURES_BY_HAND and is_real:
        roots = _unseen_polynomial_roots(track, found, precision)
    else:
        return [[found.values[:listed]]]
    # The quadratic formula halves a square root that may have been rounded too.
    slack = [
        ZERO if precision.keeps(x) else precision.unit(largest(roots)) * arb(0, 0.5) for x in roots
    ]
    roots = [*map(arb.__add__, roots, slack), *[NOTHING] * listed]
    return [[roots[:listed]], [found.values[:listed]]]

"""Roots that lie very close together, or very far apart in size."""

import random
from itertools import pairwise
from math import prod

import mpmath
import pytest
import sympy
from flint import arb, ctx, fmpz_poly

from exactpca import solve
from exactpca.algebra import isolation
from exactpca.algebra.rounding import dyadic


@pytest.mark.parametrize("seed", range(40))
def test_each_interval_holds_one_root_and_none_is_missed(seed, monkeypatch):
    monkeypatch.setattr(isolation, "_FLINT_UP_TO", 0)
    draw = random.Random(seed)
    centres = [draw.choice([0, 1, -(2**70), 3**60]) + draw.randrange(-4, 5) for _ in range(7)]
    unit = draw.choice([1, 2**90, 10**20])
    polynomial = prod(fmpz_poly([-c, unit]) for c in centres) + draw.choice([-1, 1, 50])
    for factor, _ in polynomial.factor()[1]:
        oracle = sympy.Poly([int(c) for c in factor.coeffs()[::-1]], sympy.Symbol("x"))
        found = isolation.real_intervals(factor, 100)
        assert len(found) == oracle.count_roots()
        assert all(low < high for low, high in pairwise(found))
        for ball in found:
            middle, radius = dyadic(ball), dyadic(ball.rad())
            assert factor(middle - radius) * factor(middle + radius) <= 0
            assert ball.rel_accuracy_bits() >= 100


@pytest.mark.parametrize(("size", "digits"), [(3, 260), (4, 1000), (10, 100)])
def test_eigenvalues_that_share_hundreds_of_digits(size, digits):
    draw = random.Random(size)
    half = mpmath.matrix([[draw.randrange(9) for _ in range(size)] for _ in range(size)])
    small = half * half.T
    rows = [[int(small[i, j]) + 10**digits * (i == j) for j in range(size)] for i in range(size)]
    solution = solve(rows, given="covariance", method="exact")
    values, vectors = mpmath.eigsy(small)
    decimals = [value["decimal"] for value in solution.to_dict(digits=9)["eigenvalues"]]
    assert [float(text[1:]) for text in decimals] == pytest.approx(list(values)[::-1], abs=1e-8)
    first = abs(solution.to_numpy().components[0])
    assert first.tolist() == pytest.approx([abs(float(x)) for x in vectors[:, size - 1]])


def test_estimates_of_close_roots_that_are_not_all_real():
    # (3x − 1)³ = 2⁻³⁰⁰⁰·2, and x² + 4 twice.
    close = fmpz_poly([-1, 3]) ** 3 * 2**3000 - 2
    with ctx.workprec(3200):
        roots = isolation.estimated_roots(close * fmpz_poly([4, 0, 1]) ** 2, 64)
        near = [root for root, count in roots if count == 1]
        assert [abs(root - arb(1) / 3) < 1e-18 for root in near] == [True] * 3
    assert sum(root.imag.is_zero() for root in near) == 1
    assert {complex(root) for root, count in roots if count == 2} == {2j, -2j}

"""Roots of high degree are SymPy's own objects, in every use."""

import pickle
import random
import subprocess
import sys

import mpmath
import pytest
import sympy

from exactpca import solve

x = sympy.Symbol("x")


def table(features, unit=1):
    draw = random.Random(features)
    return [[draw.randrange(10) * unit for _ in range(features)] for _ in range(features + 3)]


def covariance(rows):
    data = sympy.Matrix(rows)
    centred = data - sympy.ones(data.rows) * data / data.rows
    return centred.T * centred / (data.rows - 1)


# With a common unit SymPy takes a factor out in front of the root.
@pytest.mark.parametrize(
    ("features", "unit"), [(3, 1), (6, 1), (6, 720), (4, 9 * 7 * 1000003), (3, 10**40), (9, 1)]
)
def test_an_eigenvalue_is_the_root_that_sympy_makes(features, unit):
    rows = table(features, unit)
    polynomial = covariance(rows).charpoly(x)
    for index, value in enumerate(reversed(list(solve(rows).eigenvalues))):
        own = sympy.CRootOf(polynomial.as_expr(), index)
        assert (value, hash(value)) == (own, hash(own))
        assert sympy.sympify(str(value)) == value
    assert sympy.minimal_polynomial(value, x, polys=True).monic().as_expr() == polynomial.as_expr()
    assert sympy.simplify(2 * value - own) == value
    assert (value + x).subs(own, 1) == x + 1
    assert (value * x).subs(x, 2) == 2 * own
    assert value.is_positive and value > value.evalf(30) * (1 - sympy.Rational(1, 10**20))


@pytest.mark.parametrize("options", [{}, {"standardize": True}])
@pytest.mark.parametrize("rows", [table(3), table(6), table(6, 720)])
def test_every_quantity_survives_srepr_and_pickle(rows, options):
    solution = solve(rows, k=1, **options)
    for name in ("eigenvalues", "components", "singular_values", "loadings", "scores"):
        value = getattr(solution, name)[0]
        assert sympy.sympify(sympy.srepr(value)) == value
        assert pickle.loads(pickle.dumps(value)) == value


def test_digits_come_without_sympys_slow_isolation(monkeypatch):
    monkeypatch.delattr("sympy.polys.rootoftools.dup_isolate_real_roots_sqf")
    monkeypatch.delattr("sympy.polys.rootisolation.dup_inner_refine_real_root")
    rows = table(12)
    with mpmath.workdps(220):
        true = mpmath.eigsy(mpmath.matrix(covariance(rows).evalf(220)), eigvals_only=True)
        for value, expected in zip(solve(rows).eigenvalues, sorted(true)[::-1], strict=True):
            assert abs(mpmath.mpf(sympy.N(value, 200)) / expected - 1) < mpmath.mpf(10) ** -199
            assert float(value.eval_approx(15)) == pytest.approx(float(expected))


def test_sympy_can_sort_our_roots_among_its_own():
    ours = list(solve(table(7)).eigenvalues)
    again = sympy.real_roots(sympy.minimal_polynomial(ours[0], x) * (x**3 - 700))
    assert again == sorted([*ours, sympy.real_roots(x**3 - 700)[0]], key=float)


def test_a_pickle_needs_only_sympy():
    rows = table(6)
    code = "import pickle, sys; v = pickle.load(sys.stdin.buffer); print(float(v), *sys.modules)"
    data = pickle.dumps(solve(rows).eigenvalues[0])
    run = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True, check=True)
    value, *modules = run.stdout.split()
    true = mpmath.eigsy(mpmath.matrix(covariance(rows)), eigvals_only=True)
    assert float(value) == pytest.approx(float(max(true)))
    assert b"exactpca" not in modules

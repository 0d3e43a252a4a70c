"""The float path's bounds, judged by the exact path and by values known in closed form."""

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, ctx

import exactpca
from exactpca.api.options import build_problem
from exactpca.solvers.choose import analyse
from tests.solvers.hard_problems import KINDS, hard_problem, ordinary, rank_deficient

FOUR = np.array([[2, 0], [0, 2], [3, 1], [1, 3]])


def both(data, **options):
    return (analyse(build_problem(data, options | {"method": m})) for m in ("float", "exact"))


def inside(computed, exact, sign=1):
    """The ball holds the exact value, and any decimal shown is that value correctly rounded."""
    if computed is None or exact is None:
        return
    with ctx.workprec(200):
        true = exact.approximation(100) * sign
        assert computed.ball().overlaps(true), (computed, true)
        if (shown := computed.decimal(14)) is not None:
            half = arb(10) ** Decimal(shown.text).as_tuple().exponent / 2
            assert not abs(arb(shown.text) - true) > half, (shown, true)


def all_inside(computed, exact, sign=1):
    for mine, true in zip(computed or (), exact or (), strict=True):
        inside(mine, true, sign)


def judge(floats, exact):
    for name in ("mean", "std", "eigenvalues", "singular_values", "explained_variance_ratio"):
        all_inside(getattr(floats, name), getattr(exact, name))
    all_inside(floats.cumulative_variance_ratio, exact.cumulative_variance_ratio)
    inside(floats.total_variance, exact.total_variance)
    if not exact.problem.is_wide:
        all_inside(floats.communalities, exact.communalities)
        for mine, true in zip(floats.covariance, exact.covariance, strict=True):
            all_inside(mine, true)
    signs = [1] * exact.problem.listed
    for j in floats.open_signs:
        signs[j] = round(np.asarray(floats.component(j)) @ np.array(exact.component(j), float))
    for j, sign in enumerate(signs):
        all_inside(floats.component(j), exact.component(j), sign)
    for j, sign in enumerate(signs[: exact.k]):
        all_inside(floats.loading(j), exact.loading(j), sign)
        all_inside(floats.correlation(j), exact.correlation(j), sign)
        for name in ("scores", "projected"):
            mine, true = ([row[j] for row in getattr(a, name) or ()] for a in (floats, exact))
            all_inside(mine, true, sign)
    for rows in filter(None, [floats.scores, floats.projected]):
        assert np.asarray(rows).tolist() == [list(map(float, row)) for row in rows]
    for mine, true in zip(floats.reconstruction or (), exact.reconstruction or (), strict=True):
        all_inside(mine, true)


@pytest.mark.parametrize("kind", KINDS)
def test_the_exact_value_lies_within_every_bound(kind):
    solved = determined = 0
    for seed in range(175):
        data, options = hard_problem(kind, seed)
        try:
            floats, exact = both(data, **options)
        except exactpca.InputError as error:
            assert "constant" in str(error) or "range" in str(error)
            continue
        judge(floats, exact)
        solved += 1
        determined += len(floats.undetermined) < exact.size
    assert solved >= 170
    assert determined > 40  # infinite bounds alone would pass the rest


@pytest.mark.parametrize("kind", [ordinary, rank_deficient])
@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"center": False}])
def test_wide_tables(kind, options):
    rng = random.Random(5)
    rows = kind(rng, 4, 101)
    rows.append(rows[0])
    floats, exact = both(rows, k=2, project=[rows[1][::-1]], **options)
    judge(floats, exact)
    vectors = np.asarray(floats.components)
    assert np.abs(vectors @ vectors.T - np.eye(5)).max() < 1e-12
    assert 0 not in floats.undetermined
    assert 4 in floats.undetermined


def test_a_wide_table_never_builds_the_large_matrix():
    data = np.random.default_rng(0).normal(size=(6, 90_000))  # that matrix would take 65 GB
    values = exactpca.solve(data, method="float").to_numpy().eigenvalues
    expected = np.linalg.svd(data - data.mean(axis=0), compute_uv=False) ** 2 / 5
    assert values == pytest.approx(expected, rel=1e-12, abs=1e-20)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("shape", [(2_000, 600), (200_000, 5), (300, 3_000)])
def test_ordinary_data_has_tight_bounds(shape, standardize):
    data = np.random.default_rng(1).normal(5, 2, shape)
    floats = analyse(build_problem(data, {"method": "float", "standardize": standardize}))
    assert max(value.bound for value in floats.eigenvalues) < 1e-10 * float(floats.eigenvalues[0])


@pytest.mark.parametrize("method", ["exact", "float"])
@pytest.mark.parametrize("shift", [1e8, 1e15])
def test_a_large_offset_costs_nothing(method, shift):
    solution = exactpca.solve(np.tile(FOUR, (5, 1)) + shift, method=method)
    assert solution.to_numpy().eigenvalues == pytest.approx([40 / 19, 10 / 19], rel=1e-14)


@pytest.mark.parametrize("method", ["exact", "float"])
def test_float32_points(method):
    points = np.array([[10001, 10000], [10000, 10001]], dtype=np.float32)
    first = exactpca.solve(points, method=method).to_numpy().components[0]
    assert first == pytest.approx([0.5**0.5, -(0.5**0.5)], rel=1e-14)


def test_digits_that_doubles_lose_are_read_again():
    rows = [[f"1000000000000000000000.{cell}" for cell in row] for row in FOUR]
    values = exactpca.solve(rows, method="float").to_numpy().eigenvalues
    assert values == pytest.approx([8 / 300, 2 / 300], rel=1e-14)


@pytest.mark.parametrize("exponent", [-99, 99])
def test_extreme_units(exponent):
    rows = [[f"{cell}e{exponent}" for cell in row] for row in FOUR]
    top = exactpca.solve(rows, method="float").to_dict(digits=3)["eigenvalues"][0]
    assert Decimal(top["decimal"]).scaleb(-2 * exponent).quantize(Decimal("0.01")) == Decimal(
        "2.67"
    )


@pytest.mark.parametrize("given", ["samples", "covariance"])
@pytest.mark.parametrize("exponent", [-400, -170, 170, 400])
def test_overflow_and_underflow_are_refused(exponent, given):
    rows = [[f"{cell}e{exponent}" for cell in row] for row in [[2, 1], [1, 3]]]
    with pytest.raises(exactpca.InputError, match="--method exact"):
        exactpca.solve(rows, method="float", given=given)


def test_no_spread_is_named():
    with pytest.raises(exactpca.InputError, match="same point"):
        exactpca.solve([[0.1, 2], [0.1, 2], [0.1, 2]], method="float")
    with pytest.raises(exactpca.InputError, match="'x' is constant"):
        exactpca.solve([[0.1, 2], [0.1, 3], [0.1, 5]], method="float", standardize=True)


def test_a_repeated_eigenvalue_has_no_direction():
    solution = exactpca.solve("2,1,1; 1,2,1; 1,1,2", given="covariance", method="float")
    record = solution.to_dict()
    assert record["charpoly"] is None
    assert [row[0]["error_bound"] is None for row in record["components"]] == [False, True, True]
    assert [value["decimal"] for value in record["eigenvalues"]] == ["4.0000", "1.0000", "1.0000"]
    assert "not determine the direction of PC2 and PC3" in " ".join(solution.to_text().split())


def test_a_reconstruction_needs_only_the_subspace():
    rows = [[3, 0, 0], [-3, 0, 0], [0, 3, 0], [0, -3, 0], [0, 0, 1], [0, 0, -1]]
    solution = exactpca.solve(rows, k=2, method="float")
    assert solution.to_csv().splitlines()[1] == "1,,"
    first = solution.to_dict()["reconstruction"][0]
    assert [cell["decimal"] for cell in first] == ["3.0000", "0.0000", "0.0000"]
    assert first[0]["error_bound"] < 1e-12


def test_close_calls_are_reported():
    with pytest.raises(exactpca.InputError, match="too close to call"):
        exactpca.solve(FOUR, variance="80%", method="float").to_dict()
    assert exactpca.solve(FOUR, variance="79.9999%", method="float").k == 1
    assert exactpca.solve(FOUR, method="float").to_dict()["open_signs"] == [0]
    assert exactpca.solve(FOUR, method="float", sign="first").to_dict()["open_signs"] == []


def test_no_unsupported_digit_is_shown():
    top = exactpca.solve(FOUR, method="float").to_dict(digits=40)["eigenvalues"][0]
    places = len(top["decimal"]) - 2
    assert 11 < places < 16
    assert Fraction(top["decimal"]) == round(Fraction(8, 3), places)


@pytest.mark.parametrize("method", ["exact", "float"])
def test_a_matrix_that_is_no_covariance_is_refused(method):
    with pytest.raises(exactpca.InputError, match="not positive semidefinite"):
        exactpca.solve("1,2,2; 2,1,2; 2,2,1", given="covariance", method=method)
    rounded = exactpca.solve("0.33,0.67; 0.67,1.33", given="covariance", method=method)
    assert rounded.to_numpy().eigenvalues[1] < 0


@pytest.mark.parametrize("kind", KINDS)
def test_every_format_is_written(kind):
    for seed in range(6):
        data, options = hard_problem(kind, seed)
        solution = exactpca.solve(data, method="float", detail="full", **options)
        assert "floating point" in solution.to_text()
        assert "\\end{document}" in solution.to_latex()
        assert len(solution.to_dict()["components"]) == len(data[0])
        assert solution.to_csv().startswith("sample,PC1")

"""One row for each cause. The wrong numbers were worked out with NumPy from the slip named."""

import re
from pathlib import Path

import numpy as np
import pytest

import exactpca
from exactpca.checking.quantities import QUANTITIES, TABLES, VECTORS

FOUR = "2,0; 0,2; 3,1; 1,3"  # S = [[5/3, -1], [-1, 5/3]], eigenvalues 8/3 and 2/3
SIX = "2,1; 3,5; 4,3; 5,6; 6,7; 7,8"  # S = [[3.5, 4.4], [4.4, 6.8]], eigenvalues 9.8492, 0.4508
DOUBLE = "2,1,1; 1,2,1; 1,1,2"  # eigenvalues 4, 1, 1
GIVEN, SCALED = {"given": "covariance"}, {"standardize": True}

# code, data, options, work, the quantity at fault
TABLE = [
    ("wrong-divisor", FOUR, {"divisor": "n-1"}, "cov = 1.25, -0.75; -0.75, 1.25", "covariance"),
    ("wrong-divisor", FOUR, {}, "cov = 5, -3; -3, 5", "covariance"),
    ("wrong-divisor", SIX, {"divisor": "n-1", **SCALED}, "std = 1.708, 2.380", "std"),
    ("divisor-switched", FOUR, {}, "cov = 5/3, -1; -1, 5/3\nλ = 2, 1/2", "eigenvalues"),
    ("not-centered", FOUR, {}, "cov = 4.67, 2; 2, 4.67", "covariance"),
    ("not-centered", SIX, {}, "eigenvalues = 64.021, 0.579", "eigenvalues"),
    ("centered", FOUR, {"center": False}, "cov = 5/3, -1; -1, 5/3", "covariance"),
    ("standardized", FOUR, {}, "cov = 1, -0.6; -0.6, 1", "covariance"),
    ("not-standardized", SIX, SCALED, "eigenvalues = 9.85, 0.45", "eigenvalues"),
    ("lost-minus-sign", FOUR, {}, "cov = 1.67, 1; 1, 1.67", "covariance"),
    ("lost-minus-sign", SIX, {}, "PC1 = 0.570, 0.822\nPC2 = 0.822, 0.570", "components"),
    ("transposed-digits", FOUR, {}, "eigenvalues = 2.76, 0.67", "eigenvalues"),
    ("transposed-digits", SIX, {}, "PC1 = 0.5696, 0.8129", "components"),
    ("std-for-variance", SIX, {}, "cov = 1.871, 4.4; 4.4, 2.608", "covariance"),
    ("std-for-variance", SIX, {}, "eigenvalues = 3.138, 0.671", "eigenvalues"),
    ("variance-for-std", SIX, SCALED, "std = 3.5, 6.8", "std"),
    ("singular-values", SIX, {}, "eigenvalues = 7.018, 1.501", "eigenvalues"),
    ("singular-values", SIX, {}, "shares = 82.4%, 17.6%", "explained_variance_ratio"),
    ("wrong-roots", FOUR, {}, "charpoly = 9λ² - 30λ + 16\nλ = 7/3, 1", "eigenvalues"),
    ("missed-repeated-root", DOUBLE, GIVEN, "eigenvalues = 4, 1, 0", "eigenvalues"),
    ("wrong-pairing", FOUR, {}, "λ = 8/3, 2/3\nv1 = 1, 1\nv2 = 1, -1", "eigenvectors"),
    ("swapped-entries", SIX, {}, "λ1 = 9.85\nv1 = 1.44, 1", "eigenvectors"),
    ("swapped-entries", SIX, {}, "mean = 5, 4.5", "mean"),
    ("not-normalized", FOUR, {}, "PC1 = 1, -1", "components"),
    ("not-normalized", FOUR, {}, "v1 = 1, -1\nscores = 2, -2, 2, -2", "scores"),
    ("not-orthogonal", DOUBLE, GIVEN, "u = (1,1,1)/√3; (1,-1,0)/√2; (1,0,-1)/√2", "components"),
    ("not-independent", DOUBLE, GIVEN, "λ = 1, 1\nv = 1, -1, 0; -2, 2, 0", "eigenvectors"),
    ("smallest-first", FOUR, {}, "PC1 = 0.71, 0.71", "components"),
    ("smallest-first", FOUR, {}, "scores = -0.71, -0.71, 0.71, 0.71", "scores"),
    ("smallest-first", FOUR, {}, "shares = 20%, 80%", "explained_variance_ratio"),
    ("wrong-order", "3,0,0; 0,2,0; 0,0,1", GIVEN, "PC1 = 0, 1, 0", "components"),
    ("raw-data-projected", SIX, {}, "scores = 1.96, 5.82, 4.74, 7.78, 9.17, 10.56", "scores"),
    ("raw-data-projected", SIX, {}, "scores = -1.96, -5.82, -4.74", "scores"),
    ("sign-switched", FOUR, {}, "PC1 = (1, -1)/√2\nscores = -√2, √2, -√2, √2", "scores"),
    ("cumulative-as-share", FOUR, {}, "shares = 80%, 100%", "explained_variance_ratio"),
    ("share-as-cumulative", FOUR, {}, "cumulative = 0.8, 0.2", "cumulative_variance_ratio"),
    ("mean-not-added", FOUR, {"k": 1}, "xhat = 1, -1; -1, 1; 1, -1; -1, 1", "reconstruction"),
    ("lost-minus-sign", "13,12; 12,20", GIVEN, "components = 0.6, 0.8; 0.8, 0.6", "components"),
    ("lost-minus-sign", FOUR, {}, "components = 0.71, 0.71; 0.71, 0.71", "components"),
    ("same-direction", FOUR, {}, "PC1 = 0.71, -0.71\nPC2 = -0.71, 0.71", "components"),
    ("same-direction", SIX, {}, "λ = 9.85, 0.45\nv1 = 1, 1.443\nv2 = 2, 2.886", "eigenvectors"),
    ("rows-sorted", SIX, {}, "components = 0.570, -0.822; -0.822, -0.570", "components"),
    ("share-of-kept", DOUBLE, {**GIVEN, "k": 2}, "shares = 80%, 20%", "explained_variance_ratio"),
    ("transposed-matrix", SIX, {}, "u = .570, .822; -.822, .570\nscores = 1.863, -4.335", "scores"),
    ("wrong-divisor", SIX, SCALED, "eigenvalues = 11.411, 0.589", "eigenvalues"),
    ("sign-rule", SIX, {"sign": "first"}, "PC1 = -0.570, -0.822", "components"),
    ("too-few-digits", FOUR, {"digits": 4}, "eigenvalues = 2.67, 0.67", "eigenvalues"),
]


def wrong_item(data, options, work, **more):
    report = exactpca.check(data, work, **options, **more)
    return next(item for item in report.items if item.verdict == "wrong")


@pytest.mark.parametrize(("code", "data", "options", "work", "quantity"), TABLE)
def test_cause_is_named(code, data, options, work, quantity):
    item = wrong_item(data, options, work)
    assert (item.quantity, item.diagnosis) == (quantity, code)
    assert item.entry and item.entry in item.message


@pytest.mark.parametrize(("code", "data", "options", "work", "quantity"), TABLE)
def test_hint_keeps_the_cause_and_gives_no_value(code, data, options, work, quantity):
    item = wrong_item(data, options, work, hints=True)
    assert (item.diagnosis, item.expected, item.working) == (code, None, None)
    assert not re.search(r"\d[./]\d|√", item.message)


@pytest.mark.parametrize(
    "work",
    [
        "cov = 3.9, 4.4; 4.4, 6.8",
        "eigenvalues = 9.12, 1.18",
        "PC1 = 0.447, 0.894",
        "mean = 4.8, 5",
        "shares = 91%, 9%",
        "shares = 0.93",
        "eigenvalues = 9.85, 0.67",
        "PC1 = 0.57, 0.99",
        "scores = -4.71, -0.85, -1.93, 1.11, 2.50, 4.49",
    ],
)
def test_no_cause_is_claimed_that_does_not_give_the_numbers(work):
    assert wrong_item(SIX, {}, work).diagnosis is None


@pytest.mark.parametrize(
    ("work", "test"),
    [
        ("mean = 4.8, 5", "deviations must add up to 0"),
        ("eigenvalues = 9.12, 1.18", "determinant must then be 0"),
        ("PC1 = 0.447, 0.894", "Multiply the matrix by your vector"),
        ("scores = -4.71, -0.85, -1.93, 1.11, 2.50, 4.49", "must add up to 0"),
    ],
)
def test_a_hint_with_no_cause_gives_a_test_to_try(work, test):
    assert test in wrong_item(SIX, {}, work, hints=True).message


@pytest.mark.parametrize("name", [*QUANTITIES, "scatter", "r(x,y)"])
def test_every_quantity_has_a_hint(name):
    options = {"k": 1, "project": "1,1", "hints": True}
    work = f"{name} = 77" + ", 3" * (name in (*TABLES, *VECTORS, "covariance", "scatter"))
    (item,) = exactpca.check(SIX, work.replace("charpoly = ", "p(λ) = λ² + "), **options).items
    assert item.message.count(".") > 1


def test_the_cause_of_a_large_wrong_table_is_found():
    table = np.random.default_rng(1).normal(size=(300, 5)).round(2)
    columns = np.linalg.eigh(np.cov(table.T))[1][:, ::-1]
    scores = ((table - table.mean(axis=0)) @ columns.T).round(3)
    assert wrong_item(table, {}, {"scores": scores}).diagnosis == "transposed-matrix"


def test_the_right_value_comes_with_its_working():
    item = wrong_item("2,4; 4,5; 3,6; 4,3; 7,8; 7,6; 8,5; 5,3", {"divisor": "n-1"}, "var(x) = 6")
    assert item.message.startswith("Var(x) is 32/7 ≈ 4.57")
    assert item.working.startswith("(9 + 1 + 4 + 1 + 4 + 4 + 9 + 0)/7 = 32/7")


def test_the_manual_and_the_source_have_exactly_these_codes():
    root = Path(__file__).parents[2]
    manual = (root / "docs" / "checking.md").read_text(encoding="utf-8")
    section = manual.split("## Diagnoses")[1].split("\n## ")[0]
    files = (root / "exactpca" / "checking").glob("*diagnoses.py")
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    codes = {row[0] for row in TABLE}
    assert set(re.findall(r"(?m)^\| `([a-z-]+)` \|", section)) == codes
    assert set(re.findall(r'Diagnosis\(\s*"([a-z-]+)"', source)) == codes

"""When a number is right. Expected values are by hand, or from NumPy."""

import pytest

import exactpca

FOUR = "2,0; 0,2; 3,1; 1,3"  # S = [[5/3, -1], [-1, 5/3]], eigenvalues 8/3 and 2/3
# S = [[14, -11], [-11, 23]], eigenvalues 30.385 and 6.615, PC1 = (0.557, -0.830)
BOOK = "4,11; 8,4; 13,5; 7,14"
MARKS = "90,60,90; 90,90,30; 60,60,60; 60,60,90; 30,30,30"  # by n: 910.07, 629.11 and 44.82
YEARS = "2019,3; 2020,5; 2022,10"  # means 2020.33 and 6
FLAT = "1,2; 2,3; 4,7"  # eigenvalues 9.2975 and 0.0358
BY_N, GIVEN = {"divisor": "n"}, {"given": "covariance"}
EXACTLY = "S = 5/3, -1; -1, 5/3\nλ = 8/3, 2/3\n"

# Each pair differs in the one respect that a rule is about: data, options, right, wrong.
PAIRS = [
    (FOUR, {}, "PC1 = 0.7, -0.7", "PC1 = 0.6, -0.8"),
    (FOUR, {}, EXACTLY + "PC1 = 0.71, -0.71", EXACTLY + "PC1 = 0.6, -0.8"),
    (FOUR, {}, "λ ≈ 3, 1", "λ ≈ 4, 0"),
    (FOUR, {}, "λ = 2.7, 0.7", "λ = 2.7, 0.8"),
    (FOUR, {}, "PC1 ≈ 0.7, -0.7", "PC1 ≈ 1, -1"),
    ("9,3; 3,1", GIVEN, "components ≈ 0.9, 0.3; -0.3, 0.9", "components ≈ 1,0; 0,1"),
    # Whole numbers.
    (MARKS, BY_N, "λ = 910, 629, 44.8", "λ = 911, 629, 44.8"),
    (MARKS, BY_N, "λ = 910, 629, 45", "λ = 910, 629, 44"),
    (MARKS, BY_N, "λ = 910, 630, 45", "λ = 900, 630, 45"),
    (MARKS, BY_N, "poly = (λ - 910)(λ - 629)(λ - 44.8)", "poly = (λ - 915)(λ - 629)(λ - 44.8)"),
    (YEARS, {}, "mean = 2020, 6", "mean = 2000, 6"),
    # Truncation.
    (FOUR, {}, "λ = 2.6, 0.6", "λ = 2.6, 0.7"),
    (FOUR, {}, "S = 1.66, -1; -1, 1.66", "S = 1.66, -1; -1, 1.67"),
    (BOOK, {}, "PC1 = 0.55, -0.83", "PC1 = 0.5, -0.8"),
    # Rounding that is shown.
    (FOUR, {}, "PC1 = 1/1.41, -1/1.41 = 0.709, -0.709", "PC1 = 1/1.41, -1/1.41 = 0.719, -0.719"),
    (FOUR, {}, "PC1 = 1/1.4, -1/1.4", "PC1 = 0.3/0.5, -0.4/0.5"),
    (FOUR, {}, "λ ≈ 3, 1\nshares = 0.75, 0.25", "shares = 0.75, 0.25"),
    (FOUR, {}, "S = 1.667, -1; -1, 1.667\nλ1 = 2.6670", EXACTLY + "total = 3.3340"),
    (FOUR, {}, "λ = 2.667, 0.667\ntotal = 3.34", EXACTLY + "total = 3.34"),
    # Rounding that is not: (7601 − 3·50.33²)/2 = 0.84 for 1/3 is a fifth of the scale off.
    ("50,61; 51,63; 50,60", {}, "mean = 50.33, 61.33\nvar(x) = 0.84", "var(x) = 0.84"),
    (FOUR, {}, "shares = 79.9%, 20.1%", "shares = 78%, 22%"),
    # Directions.
    (FOUR, {}, "v1 = 0.1, -0.1", "v1 = 0.1, 0.1"),
    (BOOK, {}, "v1 = 0.2, -0.3", "v1 = 0.1, -0.1"),
    (BOOK, {}, "v1 ≈ 2, -3", "v1 ≈ 1, -1"),
    (FOUR, {}, "λ1 = 2/3\nv1 = 1, 1", "v1 = 1, 1"),
    (FOUR, {}, "v1 = 1, 1\nv2 = 1, -1", "v2 = 1, -1"),
    # The impossible.
    (FOUR, {}, "shares = 0.8, 0.2", "shares = 0.9, 0.3"),
    (FOUR, {}, "λ = 2.67, 0.67\nshares = 80.2%, 20.1%", "λ ≈ 3, 1\ntrace ≈ 3\nshares = 1.00, 0.33"),
    (
        FOUR,
        {},
        "λ = 2.67, 0.67\ncumulative = 0.802, 1",
        "λ = 2.67, 0.67\ncumulative = 0.802, 1.003",
    ),
    (FLAT, {}, "λ = 9.3, 0.0", "λ = 9.3, -0.1"),
    # The sides of a line, each of which may be right by itself.
    (FOUR, {}, "λ1 = (5 + 3)/3 = 8/3", "λ1 = (5 - 3)/3 = 8/3"),
    (FOUR, {}, "λ = 2/3, 8/3\nλ1 = 8/3\nλ2 = 2/3", "λ1 = 2/3\nλ1 = 8/3"),
    (FOUR, {}, "λ = (5 ± 3)/3 = 0.67, 2.67", "λ1 = 8/3 = 0.67\nλ2 = 2/3 = 2.67"),
    (FOUR, {}, "PC1 = (1, -1)/√2 = (0.71, -0.71)", "PC1 = (1, -1)/√2 = (-0.71, 0.71)"),
    ("2,1,1; 1,2,1; 1,1,2", GIVEN, "v2 = (2, -2, 0) = (-1, 1, 0)", "v2 = (1, -1, 0) = (1, 0, -1)"),
    (FOUR, {}, "corr(x,y) = -0.6", "corr(x,y) = -0.5"),
    ("1,0.69; 0.69,1", GIVEN, "S = 1, 0.7; 0.7, 1", "S = 1, 0.6; 0.6, 1"),
    # Sign rules.
    (BOOK, {"sign": "first"}, "PC1 = 0.56, -0.83", "PC1 = -0.56, 0.83"),
    (BOOK, {"sign": "largest"}, "scores = 4.31, -3.74", "scores = -4.31, 3.74"),
    # Parameters.
    ("1,rho; rho,1", GIVEN, "λ = 1 + |ρ|, 1 - |ρ|", "λ = 1 + ρ, 1 - |ρ|"),
    ("1,rho; rho,1", GIVEN, "λ = 1 + ρ, 1 - ρ", "λ = 1 + √ρ√ρ, 1 - ρ"),
    ("1,rho; rho,1", GIVEN, "poly = (1 - λ)² - ρ²", "poly = (1 - λ)² - ρ|ρ|"),
    ("1,rho; rho,1", GIVEN, "PC1 = (1, 1)/√2\nshares = (1 + ρ)/2", "PC1 = (1, 1)/√2\nv1 = 1, -1"),
    ("s^2,0; 0,1", GIVEN, "sd = s, 1", "sd = -s, 1"),
    ("a,30; 30,a", GIVEN, "λ = a + 30, |a - 30|", "λ = a + 30, 20 + |a - 50|"),
]


@pytest.mark.parametrize(("data", "options", "right", "wrong"), PAIRS)
def test_rule(data, options, right, wrong):
    assert exactpca.check(data, right, **options).verdict == "correct"
    assert exactpca.check(data, wrong, **options).verdict == "mistake"


def test_an_assumption_narrows_the_domain():
    work = "λ = 1 + ρ, 1 - |ρ|"
    assert exactpca.check("1,rho; rho,1", work, assume="rho>0", **GIVEN).verdict == "correct"
    (note,) = exactpca.check("1,rho; rho,1", work, **GIVEN).to_dict()["notes"]
    assert "but not at ρ = −" in note

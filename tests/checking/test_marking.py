"""Meaning, rounding and follow-through. Expected values are by hand, or from NumPy or mpmath."""

import mpmath
import numpy as np
import pytest

import exactpca

FOUR = "2,0; 0,2; 3,1; 1,3"  # S = [[5/3, -1], [-1, 5/3]]
SIX = "2,1; 3,5; 4,3; 5,6; 6,7; 7,8"
THIRDS = "50,61; 51,63; 50,60"  # means 50.33 and 61.33, S = [[1/3, 5/6], [5/6, 7/3]]
SQUARES = "; ".join(f"{x},{x * x}" for x in range(1, 11))
SQUARE = "1,0; 0,1; -1,0; 0,-1"  # every direction is a component
DOUBLE = "2,1,1; 1,2,1; 1,1,2"
GIVEN = {"given": "covariance"}
LETTERS = {"correct": "c", "rounding": "r", "follow-through": "f", "wrong": "W"}


def verdicts(data, work, **options):
    return "".join(LETTERS[item.verdict] for item in exactpca.check(data, work, **options).items)


@pytest.mark.parametrize(
    ("data", "options", "work", "expected"),
    [
        # The digits written set the tolerance.
        (FOUR, {}, "λ1 = 2.7", "c"),
        (FOUR, {}, "λ1 = 2.66", "r"),
        (FOUR, {}, "λ1 = 2.70", "W"),
        (FOUR, {}, "λ = 2.69, 0.67", "W"),
        (FOUR, {}, "λ1 = 2.6700", "W"),
        (FOUR, {}, "λ1 = 3", "W"),
        (FOUR, {}, "λ1 ≈ 3", "c"),
        (FOUR, {}, "λ1 = 267/100", "W"),
        (FOUR, {}, "var(x) = 1.68", "W"),
        (FOUR, {}, "var(x) = 1.65", "W"),
        (FOUR, {}, "mean = 1.49, 1.50", "W"),
        (FOUR, {}, "PC1 = 0.73, -0.73", "W"),
        (FOUR, {}, "shares = 78%", "W"),
        (SQUARES, {"divisor": "n"}, "λ ≈ 1060, 0.411", "c"),
        (FOUR, {"digits": 3}, "mean = 1.5, 1.5\nλ = 2.667, 0.667", "cc"),
        (FOUR, {}, "poly = 1.0, -3.3333333333333344, 1.7777777777777795", "c"),
        (FOUR, {}, "centered = 0.5, -1.5\nλ1 = 2.6666666666676665", "cc"),
        (FOUR, {}, "λ1 = 2.6666666676666665", "W"),
        # Rounding excuses only what it can cause.
        (FOUR, {}, "cov = 1.67, -1; -1, 1.67\nλ = 2.6700, 0.6700", "cr"),
        (FOUR, {}, "cov = 1.67, -1; -1, 1.67\nλ = 2.6680, 0.6680", "cr"),
        (FOUR, {}, "cov = 1.67, -1; -1, 1.67\nλ = 2.6730, 0.6700", "cW"),
        (FOUR, {}, "cov = 1.25, -0.75; -0.75, 1.25\nλ = 2.0030, 0.5000", "cW"),
        (SIX, {}, "cov = 3.5, 4.4; 4.4, 6.8\nλ = 9.8592, 0.4508", "cW"),
        (FOUR, {}, "mean = 1.5, 1.5\ncentered = 0.53, -1.5", "cW"),
        (FOUR, {}, "PC1 = 0.7071, -0.7071\nscores = 1.42, -1.42, 1.42, -1.42", "cr"),
        (FOUR, {}, "PC1 = 0.7071, -0.7071\nscores = 1.4200, -1.4200, 1.4200, -1.4200", "cW"),
        (THIRDS, {}, "mean = 50.33, 61.33\nvar(x) = 0.837", "cr"),  # (7601 − 3·50.33²)/2
        (THIRDS, {"divisor": "n-1"}, "mean = 50.33, 61.33\nvar(x) = 0.600", "cW"),
        (SIX, {}, "poly = λ² - 10.3λ + 4.9", "W"),
        (SIX, {}, "mean = 4.5, 5.5\nλ = 9.10, 0.45", "WW"),
        # Sign, scale and order.
        (FOUR, {}, "λ = 2/3, 8/3\nv = -5, -5; 0.3, -0.3", "cc"),
        (FOUR, {}, "v = 1, 1; 1, -1", "c"),
        (FOUR, {}, "v = 1, 1; 2, 2", "W"),
        (FOUR, {}, "v1 = 0, 0", "W"),
        (FOUR, {}, "λ = 8/3, 8/3", "W"),
        (FOUR, {}, "λ = 2/3, 8/3\nshares = 0.2, 0.8", "cc"),
        (FOUR, {}, "λ = 2/3, 8/3\nshares = 0.8, 0.8", "cW"),
        (FOUR, {}, "PC1 = (-1, 1)/√2\nscores = -√2, √2, -√2, √2", "cc"),
        (FOUR, {}, "scores = -√2, √2, √2, -√2", "W"),
        (FOUR, {}, "charpoly = λ - 8/3", "W"),
        (FOUR, {"k": 1}, "xhat = 2.5, 0.5; 0.5, 2.5; 2.5, 0.5; 0.5, 2.5", "c"),
        (FOUR, {"k": 1}, "xhat = 2, 0; 0, 2; 3, 1; 1, 3", "W"),
        (FOUR, {"project": "4,0"}, "PC1 = (-1, 1)/√2\nprojected = -2√2", "cc"),
        (FOUR, {"project": "4,0"}, "PC1 = (-1, 1)/√2\nprojected = 2√2", "cW"),
        (SIX, {}, "scores = -4.7, -0.9, -1.9, 1.1, 2.5, 3.9\nxhat = 1.8229, 1.1371", "cr"),
        # An equation may be left out only if it is spare.
        ("1,-2,0; -2,5,0; 0,0,2", GIVEN, "λ1 = 5.83\nv1 = 0.38, -0.92, 0.50", "cW"),
        # Any basis of a repeated eigenspace.
        (DOUBLE, GIVEN, "λ1 = 4\nλ2 = λ3 = 1\nv = 1,1,1; 1,2,-3; 1,0,-1", "cc"),
        (DOUBLE, GIVEN, "PC2 = (1, 2, -3)/√14\nPC3 = (5, -4, -1)/√42", "c"),
        (DOUBLE, GIVEN, "PC2 = 0.27, 0.53, -0.80\nPC3 = 0.77, -0.62, -0.15", "c"),
        (DOUBLE, GIVEN, "PC2 = (1, 2, -2)/3", "W"),
        (SQUARE, {}, "u = 3/5, 4/5; -4/5, 3/5\nscores = .6,-.8; .8,.6; -.6,.8; -.8,-.6", "cc"),
        (SQUARE, {}, "u = 3/5, 4/5; -4/5, 3/5\nscores = 1,0; 0,1; -1,0; 0,-1", "cW"),
        (SQUARE, {}, "scores = 3/5,-4/5; 4/5,3/5; -3/5,4/5; -4/5,-3/5", "c"),
        (SQUARE, {}, "scores = 0.28, 0.96, -0.28, -0.96", "c"),
        (SQUARE, {}, "scores = 1, 1, -1, -1", "W"),
        (SQUARE, {}, "scores = 1,1; 0,0; -1,-1; 0,0", "W"),
        # After a mistake, the writer's own numbers count.
        (FOUR, {}, "mean = 2, 1.5\nxc = 0,-1.5; -2,.5; 1,-.5; -1,1.5\nS = 2,-1; -1,5/3", "Wff"),
        (FOUR, {}, "S = 3,-1; -1,3\nλ = 4, 2\nshares = 2/3, 1/3", "Wff"),
        (FOUR, {}, "S = 3,-1; -1,3\nλ = 4, 1\nshares = 4/5, 1/5", "WWc"),
        (FOUR, {}, "S = 3,-1; -1,3\nλ = 8/3, 2/3", "Wc"),
        (FOUR, {}, "S = 1,2; 2,1\npoly = 1,-2,-3\nλ = 3, -1\nPC1 = 0.71, 0.71", "Wfff"),
        (FOUR, {}, "S = 4,1; 2,3\nλ = 5, 2\nv = 1, 1; 1, -2\nPC2 = (1,-2)/√5", "Wfff"),
        (FOUR, {}, "S = 4,1; 2,3\nλ = 5, 2\nv = (1, 1), (1, -3)", "WfW"),
        (FOUR, {}, "S = 2,1; 0,2\nλ = 2, 2\nv1 = 1, 0", "Wff"),
        (FOUR, {}, "S = 5/3,1; -1,5/3\nλ = 3, 1\nPC1 = 0.8, 0.6\nshares = 75%", "WWWf"),
        (FOUR, {}, "S = 0,0; 0,0\nλ = 0, 0\nshares = 0.5, 0.5\nscores = 1, 2, 3, 4", "WfWW"),
        ("9,-7,1; -7,9,1; 1,1,3", GIVEN, "poly = 1, -21, 84, -92\nλ = 16.1521, 2.8479, 2", "Wf"),
        (FOUR, {}, "poly = λ² - 5λ + 6\nλ = 3, 2", "Wf"),
        (FOUR, {}, "poly = λ² + 1\nλ = 1, -1", "WW"),
        (SIX, {}, "λ1 = 9.00\nv1 = 4.40, 5.50\nPC1 = 0.625, 0.781", "Wff"),
        (SIX, {}, "PC1 = 3/5, 4/5\nscores = -4.700, -0.900, -1.900, 1.100, 2.500, 3.900", "Wf"),
        (SIX, {"standardize": True}, "std = 0.00, 2.61\nz = -1.34, -1.53", "Wc"),
        # The data's own variances, on the way to a correlation matrix.
        (SIX, {"standardize": True}, "var(x) = 3.5\nstd = 1.87, 2.61\nr(x,y) = 0.90", "ccc"),
        (SIX, {"standardize": True}, "cov = 3.5, 4.4; 4.4, 6.8\ncorr = 1, .902; .902, 1", "cc"),
    ],
)
def test_verdicts(data, options, work, expected):
    assert verdicts(data, work, **options) == expected


@pytest.mark.parametrize(
    ("work", "options", "divisors"),
    [
        ("λ = 2, 0.5", {}, ("n", None)),
        ("var(x) = 1.25\ncov(x,y) = -0.95\nvar(y) = 1.25", {}, ("n", None)),
        ("std = 1.118, 1.118\nλ = 2.133, 0.533", {"standardize": True}, ("n-1", "n")),
        ("λ = 2.133, 0.533", {"standardize": True, "divisor": "n-1"}, ("n-1", "n")),
        ("std = 1.118, 1.118\nλ = 1.6, 0.4", {"standardize": True}, ("n", "n")),
    ],
)
def test_divisor_is_inferred(work, options, divisors):
    convention = exactpca.check(FOUR, work, **options).to_dict()["convention"]
    assert (convention["divisor"], convention["std_divisor"]) == divisors


def test_every_one_of_sixty_digits_counts():
    with mpmath.workdps(80):
        digits = mpmath.nstr((103 + 11 * mpmath.sqrt(73)) / 20, 61)
    assert verdicts(SIX, f"λ1 = {digits}") == "c"
    spoilt = digits[:55] + str((int(digits[55]) + 5) % 10) + digits[56:]
    assert verdicts(SIX, f"λ1 = {spoilt}") == "W"


@pytest.mark.parametrize("exponent", [-200, -9, 9, 200])
def test_scale_of_the_data_does_not_matter(exponent):
    data = "; ".join(f"{x}e{exponent},{y}e{exponent}" for x, y in [(2, 0), (0, 2), (3, 1), (1, 3)])
    work = "λ = {}e{power}, 6.67e{less}\nPC1 = 0.707, -0.707"
    powers = {"power": 2 * exponent, "less": 2 * exponent - 1}
    assert verdicts(data, work.format("2.67", **powers)) == "cc"
    assert verdicts(data, work.format("2.97", **powers)) == "Wc"


def numpy_work(table, k=2):
    centred = table - table.mean(axis=0)
    _, singular, rows = np.linalg.svd(centred, full_matrices=False)
    return {
        "mean": table.mean(axis=0),
        "eigenvalues": singular**2 / (len(table) - 1),
        "components": rows[:k],
        "scores": centred @ rows[:k].T,
    }


@pytest.mark.parametrize("method", ["exact", "float"])
@pytest.mark.parametrize("shape", [(3, 3), (8, 4), (300, 15), (6, 150)])
def test_pasted_floats_on_either_path(method, shape):
    table = np.random.default_rng(shape[0]).normal(size=shape).round(2)
    work = numpy_work(table)
    assert verdicts(table, work, method=method) == "cccc"
    rounded = {name: values.round(3) for name, values in work.items()}
    assert "W" not in verdicts(table, rounded, method=method)
    for name in work:
        spoilt = rounded[name].copy()
        spoilt.flat[1] += 0.25
        report = exactpca.check(table, rounded | {name: spoilt}, method=method)
        assert report.first_mistake == name
        assert report.to_text()


def test_float_path_takes_a_polynomial_and_a_repeated_eigenvalue():
    work = "poly = (λ - 4)(λ - 1)²\nλ = 4, 1, 1\nPC2 = (1, 2, -3)/√14"
    assert verdicts(DOUBLE, work, method="float", **GIVEN) == "ccc"
    assert verdicts(DOUBLE, work.replace("-3)/√14", "-2)/3"), method="float", **GIVEN) == "ccW"


DIAGONAL = "5,0,0; 0,3,0; 0,0,2"


@pytest.mark.parametrize(
    ("data", "options", "work", "expected"),
    [
        # u₁ goes with the writer's λ₁, and PC1 with the largest eigenvalue.
        (FOUR, {}, "λ = 2/3, 8/3\nu1 = (1, 1)/√2\nu2 = (1, -1)/√2", "cc"),
        (FOUR, {}, "λ = 2/3, 8/3\nu1 = (1, 1)/√2\nPC1 = (1, -1)/√2", "cc"),
        (FOUR, {}, "λ = 2/3, 8/3\nu1 = (1, 1)/√2\nscores = 0.71, 0.71, -0.71, -0.71", "ccW"),
        (FOUR, {}, "λ = 2/3, 8/3\nPC1 = (1, 1)/√2", "cW"),
        (FOUR, {}, "λ = 8/3, 2/3\nu1 = (1, 1)/√2", "cW"),
        (FOUR, {}, "u1 = (3, -3)\ne1 = (1, -1)/√2", "cc"),
        (FOUR, {}, "u1 = (3, -3)\ne1 = (1, -1)", "cW"),
        (FOUR, {}, "e1 = (3, -3)\nu1 = (1, -1)", "cW"),
        (FOUR, {}, "S = 5/3, -1; -1, 5/3\nr12 = -0.6\nλ = 8/3, 2/3", "ccc"),
        (FOUR, {}, "S = 5/3, -1; -1, 5/3\nr12 = 0.9\nλ = 8/3, 2/3", "cWc"),
        (FOUR, {}, "S = 5/3, -1; -1, 5/3\nR = 1, -0.6; -0.6, 1\nλ = 1.6, 0.4", "ccW"),
        (FOUR, {}, "scatter = 5, -3; -3, 5\nS = 5/3, -1; -1, 5/3", "cc"),
        (FOUR, {}, "scatter = 5, -3; -3, 4\nS = 5/3, -1; -1, 4/3", "Wf"),
        (FOUR, {}, "scatter = 5/3, -1; -1, 5/3", "c"),
        (FOUR, {"standardize": True}, "scatter = 3, -1.8; -1.8, 3", "c"),
        (FOUR, {"standardize": True, "divisor": "n-1"}, "scatter = 3, -3; -3, 3", "W"),
        (FOUR, {"k": 1}, "λ = 8/3, 1\nsquared error = 3", "Wf"),
        (FOUR, {"k": 1}, "xhat = 2.5, 0.5; 0.5, 2.5; 2.5, 0.5; 0.5, 3\nSSE = 1.75", "Wf"),
        (DOUBLE, GIVEN, "λ = 1, 4\nv = 1, -1, 0; 1, 0, -1; 1, 1, 1", "cc"),
        (DOUBLE, GIVEN, "λ = 4, 1\nv = (1, -1, 0), (1, 0, -1), (1, 1, 1)", "cW"),
        (DIAGONAL, GIVEN, "cumulative = 80%", "c"),
        (DIAGONAL, GIVEN, "cumulative = 30%", "W"),
        (DIAGONAL, {**GIVEN, "k": 2}, "variance explained = 80%", "c"),
        (DIAGONAL, {**GIVEN, "k": 2}, "variance explained = 100%", "W"),
        (DIAGONAL, {**GIVEN, "variance": "75%"}, "cumulative = 80%", "c"),
        (DIAGONAL, {**GIVEN, "variance": "75%"}, "cumulative = 100%", "W"),
        (DIAGONAL, {**GIVEN, "k": 2}, "shares = 80%", "W"),
    ],
)
def test_a_name_means_what_the_other_lines_show(data, options, work, expected):
    assert verdicts(data, work, **options) == expected


def test_missing_digits_do_not_pass_for_rounding():
    data = "7,4,3; 4,1,8; 6,3,5; 8,6,1; 8,5,7; 7,2,9; 5,3,3"  # 10.789, 3.095 and 0.164
    (item,) = exactpca.check(data, "λ = 10.79, 3.09, 0.16", digits=3).items
    assert item.diagnosis == "too-few-digits"


RHO, ABC = "1,rho; rho,1", "a,b; b,c"
CROSS = {"parameters": "a,b", "divisor": "n"}


@pytest.mark.parametrize(
    ("data", "options", "work", "expected"),
    [
        (RHO, GIVEN, "poly = (1 - λ)² - ρ²\nλ = 1 ± ρ\nv = 1, 1; 1, -1", "ccc"),
        (RHO, GIVEN, "λ = (1 - rho^2)/(1 + rho), 1 + rho", "c"),
        (RHO, GIVEN, "λ = 1 + ρ, 1 - ρ\nv1 = 1, -1", "cW"),
        (RHO, GIVEN, "λ = 1.5, 0.5", "W"),
        (RHO, GIVEN, "λ = 1 + 2ρ, 1 - 2ρ\nshares = 1/2 + ρ, 1/2 - ρ", "Wf"),
        (RHO, GIVEN, "PC1 = (1, -1)/√2\nshares = (1 - ρ)/2", "cc"),
        (RHO, {**GIVEN, "assume": "rho>0"}, "PC1 = (1, -1)/√2", "W"),
        (RHO, {**GIVEN, "set": "rho=1/2"}, "λ = 1 + ρ, 1/2", "c"),
        (ABC, GIVEN, "λ = (a + c ± sqrt((a - c)^2 + 4b^2))/2\ntrace = c + a", "cc"),
        (ABC, GIVEN, "λ1 = (a + c)/2 + sqrt((a + c)^2/4 - ac + b^2)", "c"),
        (ABC, GIVEN, "λ1 = (a + c)/2 + sqrt((a + c)^2/4 - ac - b^2)", "W"),
        ("a,0; -a,0; 0,b; 0,-b", CROSS, "S = a²/2, 0; 0, b²/2\nscores = a, -a, 0, 0", "cc"),
        ("a,0; -a,0; 0,b; 0,-b", CROSS, "S = a/2, 0; 0, b/2\nλ = a/2, b/2", "Wf"),
        (RHO, GIVEN, "λ = 1 + |ρ|, 1 - Abs(rho)\nPC1 = (1, ρ/\\left|ρ\\right|)/√2", "cc"),
        (RHO, GIVEN, "λ = 1 + |ρ|, 1 - 2|ρ|", "W"),
        # Short decimals are no licence for another formula.
        (RHO, GIVEN, "shares = 0.5 + 0.5ρ", "c"),
        (RHO, GIVEN, "shares = 0.5(1 + ρ²)", "W"),
        (RHO, GIVEN, "shares = 0.5 + 0.4ρ", "W"),
        (RHO, GIVEN, "λ = 1 + 0.9ρ", "W"),
        (RHO, GIVEN, "λ ≈ 1, 1", "W"),
        (ABC, GIVEN, "v1 = 1.0, 0.0", "W"),
        ("a,0; -a,0; 0,b; 0,-b", {"parameters": "a,b"}, "var = 0.67a², 0.7b²", "c"),
        ("a,0; -a,0; 0,b; 0,-b", CROSS, "sd = |a|/√2, b/√2", "c"),
        ("a,0; -a,0; 0,b; 0,-b", CROSS, "sd = -a/√2", "W"),
        # The cases and the assumptions may lie at any size.
        ("a,0; 0,50", GIVEN, "PC1 = 1, 0", "c"),
        ("a,0; 0,0.05", GIVEN, "PC1 = 0, 1", "c"),
        ("a,0,0,0; 0,b,0,0; 0,0,c,0; 0,0,0,d", GIVEN, "PC2 = 0, 1, 0, 0\nPC3 = 0, 0, 1, 0", "c"),
        ("a,30; 30,a", GIVEN, "λ = a ± 30", "c"),
        (RHO, {**GIVEN, "assume": "rho>0.999"}, "λ = 2ρ", "W"),
        (RHO, {**GIVEN, "assume": "0<rho<0.05"}, "λ = 1 ± ρ", "c"),
        ("a,b; b,a", {**GIVEN, "assume": "a=7b"}, "λ = 8b, a - b", "c"),
        ("a,b; b,a", {**GIVEN, "assume": "a=7b"}, "λ = 8b, 6b²", "W"),
        ("3,√2; √2,2", GIVEN, "λ = 4, 1\nPC1 = (√2, 1)/√3", "cc"),
        ("3,√2; √2,2", GIVEN, "λ = 4, 1\nPC1 = (1, √2)/√3", "cW"),
    ],
)
def test_formulas_in_any_equivalent_form(data, options, work, expected):
    assert verdicts(data, work, **options) == expected


def test_a_wrong_formula_is_answered_with_a_formula():
    report = exactpca.check(RHO, "λ = 1 + ρ, 1 - 2ρ", **GIVEN)
    assert report.items[0].expected == "1 − ρ"
    (item,) = exactpca.check(ABC, "λ1 = a + c", **GIVEN).items
    assert "√" in item.expected


def test_the_case_whose_order_is_used_is_named():
    (note,) = exactpca.check(RHO, "PC1 = (1, -1)/√2", **GIVEN).to_dict()["notes"]
    assert note.endswith("the case −1 ≤ ρ < 0.")
    assert not exactpca.check(RHO, "λ = 1 ± ρ", **GIVEN).to_dict()["notes"]

"""What people type is read, and what cannot be read is listed with its place."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest
import sympy

import exactpca

FOUR = "2,0; 0,2; 3,1; 1,3"
SIX = "2,1; 3,5; 4,3; 5,6; 6,7; 7,8"  # PC1 = (0.5696, 0.8219)
THREE = [[14, 4, 13], [4, 6, 5], [13, 5, 13]]

# Each is right as it stands, and wrong once the one piece is replaced by the other.
FORMS = [
    ("eigenvalues = 2.67, .67", ".67", ".87"),
    ("cov = 5/3, −1; –1, 5/3", "–1", "–2"),
    ("shares = 80%, 20 %", "80", "70"),
    ("explained = 80.0 20.0", "80", "70"),
    ("PC1 = 1/√2, -1/√2", "-1", "1"),
    ("u1 = sqrt(2)/2 -sqrt(2)/2", " -", " "),
    (r"PC_1 = \frac{1}{\sqrt{2}}, -\frac{1}{\sqrt{2}}", ", -", ", "),
    ("PC1 = (1, -1)/√2", "√2", "√3"),
    ("PC1 = ±(1/√2)(1, -1)^T ≈ (0.71, -0.71)", "-0.71", "-0.17"),
    ("components = (1, -1)/√2, (1, 1)/√2", "(1, 1)", "(1, 2)"),
    ("S = [[5/3, -1], [-1, 5/3]]", "[-1", "[1"),
    ("Σ = (1/3)[5 -3; -3 5]", "1/3", "1/5"),
    ("covariance =\n  1.667  -1\n  -1     1.667\n", "  -1     ", "  -2  "),
    ("covariance = 5/3; -1, 5/3", "-1", "1"),
    (r"$S = \frac{1}{3}\begin{bmatrix} 5 & -3 \\ -3 & 5 \end{bmatrix}$", "& 5", "& 4"),
    ("S = \\begin{pmatrix}\n5/3 & -1 \\\\\n-1 & 5/3\n\\end{pmatrix}", "& 5", "& 4"),
    ("charpoly = λ^2 - 10/3 λ + 16/9 = 0", "16", "17"),
    ("charpoly = -9 lambda**2 + 30*lambda - 16", "30", "31"),
    ("p(λ) = (λ - 8/3)(λ - 2/3)", "8/3", "7/3"),
    ("det(S - λI) = (5/3 - λ)² - 1 = λ² − 3.33λ + 1.78 = 0", "1.78", "1.98"),
    ("characteristic equation: (3x - 8)(3x - 2) = 0", "8", "9"),
    ("mean = 1.5, 1.5\nλ² − (10/3)λ + 16/9 = 0", "16", "15"),
    ("charpoly = 9λ² = 30λ - 16", "16", "15"),
    ("charpoly = 9, -30, 16", "16", "15"),
    ("λ1 = 8/3 ≈ 2.67", "2.67", "2.76"),
    ("λ1 = 8/3 ≈ 2.67", "8/3", "7/3"),
    ("λ₁ = 8/3, λ₂ = 2/3", "2/3", "1/3"),
    (r"\lambda_{1} \approx 2.7 and \lambda_{2} \approx 0.7", "0.7", "1.1"),
    ("λ1, λ2 = 8/3, 2/3", "2/3", "1"),
    ("eigenvalues = 8/3 ≈ 2.67, 2/3 ≈ 0.67", "0.67", "0.76"),
    ("eigenvalues = 8/3, 2/3 ≈ 2.67, 0.67", "2/3", "1/3"),
    ("eigenvalues = (5 ± 3)/3", "± 3", "± 2"),
    ("eigenvalues = 5/3 +- 1", "- 1", "- 2"),
    ("eigenvalues = (5 +/- 3)/3", "- 3", "- 2"),
    ("cov(x,y) = (-0.75+-0.75+-0.75+-0.75)/3", "/3", "/2"),
    ("|S - λI| = λ² - (10/3)λ + 16/9 = 0", "16", "15"),
    ("(b) λ = 8/3 or 2/3", "2/3", "1/3"),
    ("λ = 2.666..., 0.666…", "0.666", "0.766"),
    ("λ = 2.67 and 0.67.", "0.67", "0.76"),
    ("share = (8/3)/(10/3) × 100 = 80%", "8/3", "7/3"),
    ("share2 = 100*0.67/3.33 = 20.1", "0.67", "0.97"),
    ("eigenvalues = [1] 2.667 0.667", "0.667", "0.767"),
    ("eigenvalues <- c(2.667, 0.667)", "0.667", "0.767"),
    ("eigenvalues = array([2.66666667, 0.66666667])", "0.6", "0.7"),
    ("scores = 1.41, -1.41, 1.41, -1.41", " 1.41, -1.41, 1", " 1.41, 1.41, 1"),
    ("scores =\n1.41\n-1.41\n1.41\n-1.41", "=\n1.41", "=\n1.14"),
    ("scores = 1.41, -1.41, 1.41, -1.41; -0.71, -0.71, 0.71, 0.71", "; -", "; "),
    ("scores(PC2) = 0.71 0.71 -0.71 -0.71", "= 0.71", "= 0.17"),
    ("cov(x,y) = -1", "-1", "1"),
    ("Var(y) = 1.67  # five thirds", "1.67", "1.76"),
    ("S[1,2] = -1\nS22 = 5/3", "5/3", "2"),
    ("x̄ = 1.5; ȳ = 3/2", "3/2", "2"),
    (r"\bar{y} = (0 + 2 + 1 + 3)/4 = 1.5", "+ 3", "+ 4"),
    ("var(x) = var(y) = 5/3", "5/3", "5/2"),
    (r"p(λ) = \begin{vmatrix}5/3-λ&-1\\-1&5/3-λ\end{vmatrix} = λ²-10/3λ+16/9", "&-1", "&7"),
    (r"\det\begin{pmatrix}5/3-λ&-1\\-1&5/3-λ\end{pmatrix} = λ²-10/3λ+16/9", "&-1", "&7"),
    ("det([[5/3-λ, -1], [-1, 5/3-λ]]) = λ²-10/3λ+16/9 = 0", "[-1", "[-2"),
    ("p(λ) = det([[5/3, -1], [-1, 5/3]] - λI) = λ²-10/3λ+16/9", "[-1", "[-2"),
    ("det(S - λI) = (5/3 - λ)² - 1 = λ²-10/3λ+16/9 = 0", "= 0", "= 7"),
    ("det(S - λI) = det([[5/3-λ, -1], [-1, 5/3-λ]]) = λ²-10/3λ+16/9", "[-1", "[-2"),
    ("p(x) = |5/3-x, -1; -1, 5/3-x| = det[5/3-x -1; -1 5/3-x]", "; -1,", "; -2,"),
    (r"\left|\begin{array}{cc}5/3-λ&-1\\-1&5/3-λ\end{array}\right| = 0", "&-1", "&7"),
    ("u = (1, -1)/√2 ≈ (0.71, -0.71); (1, 1)/√2 ≈ (0.71, 0.71)", "(1, 1)", "(1, 2)"),
    ("S = XᵀX/(n - 1) = 5/3, -1; -1, 5/3", "; -1", "; -2"),
    ("PCA of a 2x2 matrix\nS = X'X/(n-1)\nI solve det(S - λI) = 0.\nSo λ1 = 8/3", "8/3", "7/3"),
    ("shares = 80%\n4.\nv1 = 1, -1\n12/03/2026\nPage 1 of 2", "80", "70"),
    ("mean = 1.5, 1.5 ≈ 1.5, 1.5\nstd = 1.3, 1.29 ≈ 1.291, 1.3", "1.291", "1.921"),
    ("explained variance = 80%, 20%", "20%", "30%"),
    ("s = 1.29, 1.29", ", 1.29", ", 1.92"),
    ("S_xx = 5\nvar(x) = 5/3", "= 5\n", "= 6\n"),
    ("Z = .5,-1.5; -1.5,.5; 3/2,-1/2", "; -1.5", "; -1.7"),
    ("Z = 0.5, -1.5; -1.5, 0.5", "; -1.5", "; -1.7"),
    (r"λ1 = 2\frac{2}{3}", "{2}", "{1}"),  # no product: that would be λ₂
    ("λ1 = 2 2/3", "2/3", "1/3"),
    ("S = 1 2/3, -1; -1, 1⅔", "1⅔", "1⅓"),
    (r"eigenvalues = 2\frac{2}{3}, \frac{2}{3}", "2\\", "3\\"),
    ("eigenvalues = 2,67 0,67", "0,67", "0,76"),
    ("eigenvalues = 2,7; 0,7", "0,7", "0,9"),
    ("cov = 1,67 -1; -1 1,67\nPC1 = (0,71; -0,71)", "-0,71", "-0,17"),
    ("scores = 1,4; -1,4; 1,4; -1,4", "= 1,4", "= 1,9"),
    ("λ1 = 2{,}67", "67", "76"),
    ("s1 = 1.29\ns_y^2 = 5/3\ns_xy = -1", "1.29", "1.92"),
    ("s1² = 5/3", "5/3", "-1"),
    ("Homework 3\nName: A. N. Other\nStudent ID: 2023\n2 January 2027\nλ1 = 8/3", "8/3", "7/3"),
    ("Question 1: λ1 = 8/3\nNow for PC1.\n\nPart (b)\n2. v1 = 1, -1\nDone", "-1", "-2"),
    ('{"λ1": 2.7, "λ1": 2.67}', "2.7", "3.5"),
    ("Total variance: 10/3", "10", "11"),
    ('{"eigenvalues": [2.67, "2/3"], "cov": [["5/3", -1], [-1, 1.67]]}', "2.67", "2.60"),
]


@pytest.mark.parametrize(("work", "piece", "other"), FORMS)
def test_form_is_read_and_really_judged(work, piece, other):
    assert exactpca.check(FOUR, work).verdict == "correct"
    assert exactpca.check(FOUR, work.replace(piece, other), divisor="n-1").verdict == "mistake"


@pytest.mark.parametrize("name", ["eigenvectors", "components"])
@pytest.mark.parametrize(
    "printed",
    [
        "[[{0} {1} {2}]\n [{3} {4} {5}]\n [{6} {7} {8}]]",
        "\n  [,1] [,2] [,3]\n[1,] {0} {1} {2}\n[2,] {3} {4} {5}\n[3,] {6} {7} {8}",
        "\n  PC1 PC2\nx {0} {1}\ny {3} {4}\nz {6} {7}",
    ],
    ids=["numpy", "eigen", "prcomp"],
)
def test_vectors_in_columns(name, printed):
    vectors = np.linalg.eigh(THREE)[1][:, ::-1].round(5)
    for change, verdict in [(0, "correct"), (0.1, "mistake")]:
        work = f"{name} = {printed.format(*(vectors + change * np.eye(3)).round(5).ravel())}"
        assert exactpca.check(THREE, work, given="covariance").verdict == verdict


def test_tuples_are_vectors_and_are_not_turned():
    work = "λ = 9.85, 0.45\neigenvectors = {}"
    assert exactpca.check(SIX, work.format("0.57, -0.82; 0.82, 0.57")).verdict == "correct"
    assert exactpca.check(SIX, work.format("(0.57, -0.82), (0.82, 0.57)")).verdict == "mistake"


def test_a_dict_of_python_values():
    work = {
        "mean": np.array([1.5, 1.5]),
        "cov": sympy.Matrix([[Fraction(5, 3), -1], [-1, Fraction(5, 3)]]),
        "λ1": "≈ 3",
        "components": [[sympy.sqrt(2) / 2, -sympy.sqrt(2) / 2]],
        "scores": [1.41, -1.41, 1.41, -1.41],
    }
    assert [item.verdict for item in exactpca.check(FOUR, work).items] == ["correct"] * 5


def test_a_solution_passes_its_own_check():
    solution = exactpca.solve(SIX, k=1)
    names = ["mean", "covariance", "charpoly", "eigenvalues", "scores", "reconstruction"]
    report = exactpca.check(SIX, {name: getattr(solution, name) for name in names}, k=1)
    assert {item.verdict for item in report.items} == {"correct"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_file_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "work.txt"
    path.write_bytes("λ1 = 8/3\r\nPC1 = (1, −1)/√2\r\n".encode(encoding))
    assert [item.verdict for item in exactpca.check(FOUR, path).items] == ["correct"] * 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("eigenvals = 1, 2", r"Did you mean 'eigenvalues'"),
        ("area = 5.4", r"No quantity named 'area'"),
        ("so the largest eigenvalue is 3", r"no name that is known"),
        ("cov(x,w) = 1", r"no feature 'w'\. The features are 'x', 'y'"),
        ("std = 1.5, 1.5 +* 2", r"Unexpected '\*'"),
        ("std = 1.5, abc", r"name 'abc' is not known"),
        ("scores = ran out of time", r"gives no number"),
        ("covariance 1, 2", r"Put = after 'covariance'"),
        ("eigenvalues = 2,67,0,67", r"takes 2 values, but has 4\. Put semicolons"),
        ("s = 11", r"takes 2 rows"),
        ("λ3 = 1", r"has only 2"),
        ("v1 = 1, 2, 3", r"takes 2 values, but has 3"),
        ("cov = 1, 2, 3; 4, 5, 6", r"takes 2 rows of 2, but has 2 rows of 3"),
        ("λ1 = 1/0", r"divides by zero"),
        ("λ1 = __import__('os').f(1)", r"Unexpected"),
        ("λ1 = 9^9^9^9", r"limit"),
        ("charpoly = 1/λ + 2", r"no polynomial"),
        ("charpoly = (λ + 1)^1000000", r"up to 200"),
        ("det(S - 2λI) = λ² - 10/3λ + 16/9", r"No quantity"),
        ("p(λ) = det(3S - λI)", r"entry by entry"),
        ("projected = 1", r"--project"),
    ],
)
def test_an_unreadable_line_is_listed_and_the_rest_is_marked(line, reason):
    report = exactpca.check(FOUR, f"mean = 1.5, 1.5\n{line}\ntrace = 10/3")
    assert (report.verdict, [item.verdict for item in report.items]) == (
        "partly-read",
        ["correct"] * 2,
    )
    ((lines, quote, why),) = report.unchecked
    assert (lines, quote) == ([2, 2], line)
    assert re.search(reason, why)


@pytest.mark.parametrize(
    ("work", "lines"),
    [
        ("centered = 0.5, -1.5\n3, 4, 5", [2, 2]),
        ("λ = 8/3\nλ = 1", [2, 2]),
        ("λ1 = 8/3\nThe matrix\n9 9\n9 9", [3, 4]),
        ({"λ1": "8/3", "mean": [1.5, None]}, None),
    ],
)
def test_what_follows_a_value_is_not_taken_for_part_of_it(work, lines):
    report = exactpca.check(FOUR, work)
    assert (report.verdict, report.items[0].verdict) == ("partly-read", "correct")
    assert [each.lines for each in report.unchecked] == [lines]


@pytest.mark.parametrize(("value", "verdict"), [("2", "partly-read"), ("3", "mistake")])
def test_a_side_that_cannot_be_judged_is_listed_and_the_others_are_judged(value, verdict):
    report = exactpca.check(FOUR, f"squared error = 3λ₂ = {value}", k=1)
    assert (report.verdict, report.unchecked[0].quote) == (verdict, "squared error = 3λ₂ =")


def test_a_mistake_outranks_an_unchecked_line_and_is_placed():
    record = exactpca.check(FOUR, "area = 5\nλ1 = 8/3\n\nS = 5/3, -1\n  -1, 7\n").to_dict()
    assert (record["verdict"], record["first_mistake_lines"]) == ("mistake", [4, 5])
    assert (record["items"][0]["quote"], len(record["unchecked"])) == ("S = 5/3, -1 -1, 7", 1)


@pytest.mark.parametrize(
    "work", ["eigenvalues = 2,7", "eigenvectors = 1,1; -1,1; ", "v = 1,1; -1,2"]
)
def test_whole_numbers_do_not_turn_into_decimals_that_happen_to_fit(work):
    spaced = exactpca.check(FOUR, work.replace(",", ", "))
    assert [item[:4] for item in exactpca.check(FOUR, work).items] == [i[:4] for i in spaced.items]


@pytest.mark.parametrize(
    ("work", "message"),
    [
        ("# nothing\nmean =\n", r"nothing to check"),
        ("Name: Ann\nI could not do it.", r"nothing to check"),
        ("", r"nothing to check"),
        ({}, r"nothing to check"),
        ('{"mean": [1.5,', r"line 1, column 15: this is not valid JSON"),
        ("missing.txt", r"No such file"),
        (3, r"text, a path or a dict"),
    ],
)
def test_what_is_no_work_is_an_error(work, message):
    with pytest.raises(exactpca.InputError, match=message):
        exactpca.check(FOUR, work)


def test_json_keeps_the_trailing_zeros():
    assert exactpca.check(FOUR, json.dumps({"λ1": 2.7})).verdict == "correct"
    assert exactpca.check(FOUR, '{"λ1": 2.700}').verdict == "mistake"

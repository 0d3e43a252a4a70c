"""Code that builds a table means what it means in its own language, and is never run."""

import contextlib
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy

import exactpca
from exactpca.errors import ExactPCAError, InputError
from tests.reading.support import cells, exact, labels, read

ROWS = exact("1.5 2; 3 -4; 5 1")
DOWN, ACROSS = "1.5, 3, 5, 2, -4, 1", "1.5, 2, 3, -4, 5, 1"
LISTS, COLUMNS = "[[1.5, 2], [3, -4], [5, 1]]", "[[1.5, 3, 5], [2, -4, 1]]"
CURLY = "{{1.5, 2}, {3, -4}, {5, 1}}"
A, B = "c(1.5, 3, 5)", "c(2, -4, 1)"

UNNAMED = [
    f"A <- matrix(c({DOWN}), 3, 2)",
    f"matrix(c({DOWN}), ncol = 2)",
    f"matrix(nrow=3, c({DOWN}), 2)",
    f"matrix(ncol=2, c({ACROSS}), 3, T)",
    f"X = matrix(byrow=TRUE, nr=3, data=c({ACROSS}));",
    f"matrix(c({DOWN}), 3, byrow = F) -> X",
    f"t(matrix(c({ACROSS}), 2))",
    f"matrix(c({ACROSS}), 2) |> t()",
    f"array(c({DOWN}), dim = c(3, 2))",
    f"x <- c({DOWN})\ndim(x) <- c(3, 2)",
    f"n <- 3\nv <- c({DOWN})\nX <- matrix(v, n)\nX\ndim(X)",
    f"> X <- matrix(c(1.5, 2,  # Ada's\n+   3, -4,\n+   5L, 1), 3, byrow=TRUE)\n> X\n[1] {DOWN}",
    "rbind(c(1.5, 2), c(3, -4), c(5, 1))",
    f"cbind({A}, {B})",
    f"structure(c({DOWN}), .Dim = 3:2)",
    "matrix(c(3, 6, 10, 4, -8, 2), 3) / 2",
    f"```r\nlibrary(stats)\nas.matrix(cbind({A}, {B}))\n```",
    f"pd.DataFrame({LISTS})",
    f"import numpy as np\n\nX = np.array({LISTS}, dtype=float)  # 3 × 2\nprint(X)",
    f"np.array([{ACROSS}]).reshape(3, 2)",
    f"np.array([{ACROSS}]).reshape((-1, 2))",
    f"np.reshape([{DOWN}], (3, 2), order='F')",
    f"X = np.array({COLUMNS})\nX = X.T",
    f">>> X = numpy.array([[1.5, 2],\n...     [3, -4],\n... [5, 1],])\n>>> X\narray({LISTS})",
    f"In [3]: X\nOut[3]: \narray({LISTS})",
    'np.matrix("1.5 2; 3 -4; 5 1")',
    "x = [1.5, 3, 5]\ny = [2, -4,\n  1]\nX = np.column_stack((x, y))",
    f"pd.DataFrame({LISTS}).values",
    "np.c_[[1.5, 3, 5], [2, -4, 1]]",
    f"np.stack({COLUMNS}, axis=1)",
    f"np.vstack({COLUMNS}).transpose()",
    "list(zip([1.5, 3, 5], [2, -4, 1]))",
    "X = [[1.5, 2],  # first\n     [3, -4],\n     [5, 1],\n]",
    f"tensor({LISTS}, dtype=torch.float64)",
    f"pl.DataFrame({COLUMNS})",
    f"pl.DataFrame({LISTS}, orient='row')",
    "sp.Matrix(3, 2, [Rational(3, 2), 2, 3, -4, sqrt(25), S(2)/2])",
    "a=[1.5,2;...\n3,-4;...\n5,1;];",
    "clear; clc\n% the data\nA = [1.5 ... goes on\n 2 % row 1\n 3 -4 % 2\n 5 1]; % done",
    ">> A = [1.5 2; 3 -4; 5 1]\n\nA =\n\n  1.5000  2.0000\n  3.0000 -4.0000\n  5.0000  1.0000",
    "x = [1.5 3 5];\ny = [2 -4 1];\nX = [x' y'];",
    "x = [1.5 3 5]; y = [2 -4 1]; X = [x; y].'",
    "A = [1.5 3 5; 2 -4 1];\nA = A';",
    "[1.5 3 5; 2 -4 1].'",
    "A = [1.5, 2; 3 -4; 5 1]",
    "[[1.5; 3; 5], [2; -4; 1]]",
    "reshape([1.5 3 5 2 -4 1], [], 2)",
    "transpose([1.5 3 5\n2 -4 1])",
    "julia> A = Float64[3//2 2; 3 -4; 5 1]",
    "hcat([1.5, 3, 5], [2, -4, 1])",
    f"N[{CURLY}]",
    f"m = {CURLY} // N // MatrixForm",
    f"In[1]:= MatrixForm@N[{CURLY}, 20] (* data *)",
    "Transpose[{{15*^-1, 3, Sqrt[25]}, {2, -4, 1.`}}]",
    f"with(LinearAlgebra):\nA := Matrix(3, 2, {LISTS}):",
    "A := <<1.5, 3, 5> | <2, -4, 1>>;",
    "<1.5, 2; 3, -4; 5, 1>",
    "(%i1) A: matrix([1.5, 2], [3, -4], [5, 1])$",
    f"sage: A = matrix(QQ, 3, [{ACROSS}])",
    f"matrix(RDF, {LISTS})",
    r"X = \pmatrix{1.5 & 2 \cr 3 & -4 \cr 5 & 1 \cr}",
    r"$$\left(\matrix{\frac{3}{2}&2\cr3&-4\cr5&1}\right)$$",
    r"\pmatrix{1.5,~2\\3,~-4\\5,~~1}",
    r"\frac12\pmatrix{3~~4\\6~-8\\10~~2}",
]
NAMED = [
    f"data.frame(a = {A}, b = {B}, stringsAsFactors = FALSE)",
    f"a <- {A}; b <- {B}\ncbind(a, b)",
    f"a <- {A} # cm\nb <- c(2L, -4L, 1L)",
    f"tibble::tibble(`a` = {A}, kind = 'u', g = factor(c(1, 1, 2)), b = {B})",
    "tribble(\n  ~a, ~b,\n  1.5, 2,\n  3, -4,\n  5, 1\n)",
    f"matrix(c({DOWN}), 3, dimnames = list(NULL, c('a', 'b')))",
    f'X <- matrix(c({DOWN}), 3)\ncolnames(X) <- c("a", "b")',
    f"t(rbind(a = {A}, b = {B}))",
    f'structure(list(a = {A}, b = c(2L, \n-4L, 1L), g = structure(c(1L, 2L, 1L), levels = c("1", \n'
    '"2"), class = "factor")), row.names = c(NA, -3L), class = c("data.table", "data.frame"\n'
    "), .internal.selfref = <pointer: 0x5600837c6c00>)",
    f"pd.DataFrame({LISTS}, columns=list('ab'))",
    "data = {'a': [1.5, 3, 5], 'b': [2, -4, 1],}\ndf = pd.DataFrame(data)\ndf.head()",
    "{'a': [1.5, 3, 5], 'b': [2, -4, 1]}",
    '{"a": [1.5, 3, 5], "b": [2, -4, 1],}',
    "pd.DataFrame({'b': [2, -4, 1], 'c': [0, 1, 9], 'a': [1.5, 3, 5]}, columns=['a', 'b'])",
    "pd.DataFrame([{'a': 1.5, 'b': 2}, {'b': -4, 'a': 3}, dict(a=5, b=1)])",
    f"df = pd.DataFrame({LISTS})\ndf.columns = ['a', 'b']",
    f"pd.DataFrame({COLUMNS}, index=['a', 'b']).T",
    'pl.DataFrame({"a": [1.5, 3, 5], "b": [2, -4, 1]})',
    f"pl.DataFrame({COLUMNS}, schema={{'a': pl.Float64, 'b': pl.Int8}})",
    "using DataFrames\nDataFrame(a = [1.5, 3, 5], b = [2, -4, 1])",
]


@pytest.mark.parametrize("text", UNNAMED)
def test_matrices(text):
    table = read(text)
    assert (cells(table), table.features, labels(table)) == (ROWS, ("x", "y"), [None] * 3)


@pytest.mark.parametrize("text", NAMED)
def test_frames(text):
    table = read(text)
    assert (cells(table), table.features) == (ROWS, ("a", "b"))


@pytest.mark.parametrize(
    "text",
    [
        "rbind(P = c(1.5, 2), Q = c(3, -4), R = c(5, 1))",
        f"data.frame(a = {A}, b = {B}, row.names = c('P', 'Q', 'R'))",
        f"pd.DataFrame({LISTS}, index=['P', 'Q', 'R'])",
        "pd.DataFrame({'a': [1.5, 3, 5], 'n': list('PQR'), 'b': [2, -4, 1]}).set_index('n')",
        "pd.DataFrame.from_dict({'P': [1.5, 2], 'Q': [3, -4], 'R': [5, 1]}, orient='index')",
        r"\bordermatrix{& a & b \cr P & 1.5 & 2 \cr Q & 3 & -4 \cr R & 5 & 1}",
    ],
)
def test_named_rows(text):
    table = read(text)
    assert (cells(table), labels(table)) == (ROWS, ["P", "Q", "R"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[1:3; 4 6 9] .* 2", "2 4 6; 8 12 18"),
        ("np.array([[1, 2], [3, 5]])^T", "1 3; 2 5"),
        ("[1 234, 5; 6 789, 1]", "1234 5; 6789 1"),
        ("[1, 2\n3 5]", "1 2; 3 5"),
        ("matrix(1:6, 2)", "1 3 5; 2 4 6"),
        ("cbind(3:1, 7, rep(c(4, 9), c(2, 1)), seq(0, 10, by = 5))", "3 7 4 0; 2 7 4 5; 1 7 9 10"),
        ("matrix(c(-1:1, 5), 2)", "-1 1; 0 5"),
        ("x <- c(9, 9)\ntibble(x = c(1, 2), y = 2 * x)", "1 2; 2 4"),
        ("np.arange(6).reshape(2, 3)", "0 1 2; 3 4 5"),
        ("np.array([[1_000, 2**3], [np.float64(.5), -1e2]])", "1000 8; .5 -100"),
        ("transpose([1 -2 3 - 1; 0 1 +2])", "1 0; -2 1; 2 2"),
        ("r <- 1 - .5\nmatrix(c(1, r, r^2, -r), 2)", "1 .25; .5 -.5"),
        ("[50% 20 %; 10% 5%]", ".5 .2; .1 .05"),
        ("matrix(a),t(s)\n1,2\n3,5", "1 2; 3 5"),
        ("Data matrix(n = 2)\n1 2\n3 5", "1 2; 3 5"),
        ("a(1,2), b(3,4), c(5,7)", "1 2; 3 4; 5 7"),
        ("> 60,1,2\n< 60,3,5", "1 2; 3 5"),
    ],
)
def test_values(text, expected):
    assert cells(read(text, labels="1" if text[0] == ">" else None)) == exact(expected)


@pytest.mark.parametrize(
    "text",
    [
        "N[{{7, 2}, {2, 4}}]",
        "N [{{7, 2}, {2, 4}}]",
        "N@{{7, 2}, {2, 4}}",
        "{{7, 2}, {2, 4}}//N",
        r"\Sigma = \pmatrix{7,~2\\2,~~4}",
        "S <- matrix(c(7, 2, 2, 4), 2)\nrownames(S) <- colnames(S) <- c('u', 'v')",
        "pd.DataFrame([[2, 4], [7, 2]], index=['v', 'u'], columns=['u', 'v'])",
        "S = [7 2; ... % first\n 2 4];",
        "2×2 Matrix{Int64}:\n 7  2\n 2  4",
        "S =\n\n   1.0e+02 *\n\n    0.0700    0.0200\n    0.0200    0.0400",
        "# A tibble: 2 × 2\n      u     v\n  <dbl> <dbl>\n1     7     2\n2     2     4",
        str(pl.DataFrame({"u": [7, 2], "v": [2, 4]})),
    ],
)
def test_a_given_matrix(text):
    assert list(exactpca.solve(text, given="covariance").eigenvalues) == [8, 3]


@pytest.mark.parametrize(
    "text",
    [
        "a [[1,2],[2,1]]",
        "a[[1,2],[2,1]]",
        "a {{1,2},{2,1}}",
        "a*np.array([[1,2],[2,1]])",
        "N[a {{1,2},{2,1}}]",
        "matrix(c(a, 2*a, 2*a, a), 2)",
    ],
)
def test_a_real_factor_stays_one(text):
    table, a = read(text, given=True), sympy.Symbol("a", real=True)
    found = [[cell.to_sympy() for cell in row] for row in table.rows(range(2))]
    assert (str(found), table.parameters) == (str([[a, 2 * a], [2 * a, a]]), ("a",))


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f[{{7,2},{2,4}}]", "what 'f' does"),
        ("f([[7,2],[2,4]])", "what 'f' does"),
        ("{{7,2},{2,4}} // Inverse", "what 'Inverse' does"),
        ("f({7,2},{2,4})", "what 'f' does"),
        ("x <- c(1,2)\ny <- c()", "is empty"),
        ("inv([7 2; 2 4])", "what 'inv' does"),
        ("A = [7 2; 2 4];\nC = cov(A)", "what 'cov' does"),
        ("X <- matrix(c(7,2,2,4), 2)\nX <- scale(X)", "what 'scale' does"),
        ("x <- c(1,2,3)\ny <- c(4,5,9)\ny <- log(y)", "what 'log' does"),
        ("X <- matrix(c(7,2,2,4), 2)\nX[1, 2] <- 5", "part of a table"),
        ("X = np.array([[7,2],[2,4]])\nX -= 1", "once it is built"),
        ("X = np.array([[7,2],[2,4]])\nX.sort()", "what 'sort' does"),
        ("np.array([[7,2],[2,4]])[:, ::-1]", "does not pick"),
        ("np.array([[7,2],[2,4]]) * 2 + 1", "only arithmetic"),
        ("1 / np.array([[7,2],[2,4]])", "only arithmetic"),
        ("np.array([[7,2],[2,4]] * 2)", "only arithmetic"),
        ("I + a [[7,2],[2,4]]", "beside the matrix"),
        ("np.array([[7.5,2],[2,4]], dtype=int)", "may change the numbers"),
        ("np.array([[700,2],[2,4]]).astype(np.uint8)", "may change the numbers"),
        ("np.array([[7,2],[2,4]], ndmin=3)", "argument 'ndmin'"),
        ("matrix(c(7,2,2), 2, 2)", "3 values cannot fill 2 × 2"),
        ("matrix(c(7,2,2,4), 2, byrow=maybe)", "true or false"),
        ("data.frame(a = c(7,2,2,4), b = c(1,2))", "differ in length"),
        ("data.frame(a = c(7,2), b = c(2,4), c = z)", "'z' is not defined"),
        ("pd.DataFrame([[7,2],[2,4]], columns=['a'])", "1 name for 2 columns"),
        ("A = np.array([[7,2],[2,4]])\nB = np.array([[1,0],[0,1]])", "more than one table"),
        ("reshape([7,2,2,4], (2,2))", "np.reshape"),
        ("matrix(c(7,2,2,4), 2", "never closed"),
        ("matrix(1:999999999999, 3)", "limit"),
        ("x <- c(1,2)\n" + "x <- c(x,x)\n" * 60, "limit"),
        ("np.array([[7,2],\n ...,\n [2,4]])", "shortened"),
        ("[7 2\n ...\n 2 4]", "shortened"),
        (r"\pmatrix{7 & 2 \cr \vdots & \vdots \cr 2 & 4}", "shortened"),
    ],
)
def test_what_is_not_understood_is_refused(text, message, given):
    with pytest.raises(InputError, match=message):
        read(text, given=given, drop_incomplete=True)


def test_lists_side_by_side_need_a_word():
    text = "[[1.5, 3, 5] [2, -4, 1]]"
    with pytest.raises(InputError, match="--features-in-rows"):
        read(text)
    assert cells(read(text, features_in_rows=True)) == ROWS


def test_what_is_left_out_is_reported():
    table = read(f"Exercise on heights\nmu <- c(0, 0)\ndata.frame(a={A}, g=factor(1:3), b={B})")
    assert table.notes == (
        "The line 'Exercise on heights' beside the table was set aside.",
        "Column 'g' holds categories or dates and was set aside.",
        "The list 'mu' is no part of the table.",
    )


def test_a_long_file_of_code_is_not_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr("exactpca.reading.source.STREAM_ABOVE_BYTES", 100)
    rows = [[n % 7, n % 11] for n in range(1000)]
    (path := tmp_path / "data.py").write_text(f"X = np.array({rows})".replace("], ", "],\n"))
    assert cells(read(path)) == rows


def test_code_is_never_run(tmp_path):
    with pytest.raises(InputError, match="runs no code"):
        read(f"np.array([[open({str(tmp_path / 'made')!r}, 'w'), 1], [2, 3]])")
    assert not list(tmp_path.iterdir())


def python_code(draw):
    height, width = draw.randint(2, 4), draw.randint(2, 4)
    rows = [[draw.randint(-99, 99) / 4 for _ in range(width)] for _ in range(height)]
    steps = ["{}.T", "{}.reshape(-1, W)", "{}.reshape(H, W, order='F')", "np.vstack({})", "(-{})"]
    steps += ["np.column_stack({})", "({} / 2)", "np.hstack([{0}, {0}])", "pd.DataFrame({}).values"]
    steps += ["pl.DataFrame({}.tolist()).to_numpy()", "np.concatenate(({0}, {0}), axis=0)"]
    code = f"np.array({rows})"
    for step in draw.sample(steps, 3):
        if "order" in step and ("stack([" in code or "concat" in code):
            continue
        code = step.replace("H", str(width)).replace("W", str(height)).format(code)
    return code


def test_python_agrees():
    draw = random.Random(1)
    for _ in range(150):
        code = python_code(draw)
        expected = eval(code, {"np": np, "pd": pd, "pl": pl}).tolist()
        assert cells(read(code + "\n")) == [list(map(Fraction, row)) for row in expected], code


def test_damaged_code_ends_in_a_table_or_a_message():
    draw, tables = random.Random(2), 0
    for _ in range(2500):
        text = draw.choice(UNNAMED + NAMED)
        for _ in range(draw.randint(1, 3)):
            at, other = draw.randint(0, len(text)), draw.randint(0, len(text))
            insert = draw.choice(["", "", text[other : other + 4], *",;:='\n0", "[]", "()", "c()"])
            text = text[:at] + insert + text[at + draw.choice([0, 1, 1, 3]) :]
        with contextlib.suppress(ExactPCAError):
            table = read(text + "\n", given=draw.random() < 0.1)
            assert {len(row) for row in table.rows(range(table.samples))} == {len(table.features)}
            tables += 1
    assert tables > 100

"""What consoles print. The R and Octave samples are as R 4.2 and Octave 7 printed them."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from exactpca.errors import InputError
from tests.reading.support import cells, exact, labels, read

ROWS = exact("1.5 2; 3 -4; 1234567 1")
TOWNS = ["New York", "Ada", "St. Louis 2"]
TIBBLE = """\
# A tibble: 3 × 6
  name        `top speed`     b g     w      z
  <chr>             <dbl> <int> <fct> <chr>  <chr>
1 New York            1.5     2 1     a b    p
2 Ada                 3      -4 2     c      q r
3 St. Louis 2   1234567       1 1     dd e f s
"""
DATA_TABLE = """\
          name top speed     b      g      w      z
        <char>     <num> <int> <fctr> <char> <char>
1:    New York       1.5     2      1    a b      p
2:         Ada       3.0    -4      2      c    q r
3: St. Louis 2 1234567.0     1      1 dd e f      s
"""
UNTYPED = """\
          name top speed  b      w
1:    New York       1.5  2    a b
2:         Ada       3.0 -4      c
3: St. Louis 2 1234567.0  1 dd e f
"""
JULIA = """\
3×3 DataFrame
 Row │ name         top speed  b
     │ String       Float64    Int64
─────┼───────────────────────────────
   1 │ New York           1.5      2
   2 │ Ada                3.0     -4
   3 │ St. Louis 2  1234567.0      1
"""
BLOCKS = """\
C =

  1.0e+04 *

 Columns 1 through 8:

   0.1001   0.3001   0.5002   0.7004   0.9004   1.1005   1.3007   1.5008
   0.2001   0.4002   0.6003   0.8004   1.0005   1.2006   1.4007   1.6008

 Column 9:

   1.7008
   1.8009
"""


def polars(style):
    codes = pl.Series(["1", "2", "1"], dtype=pl.Categorical)
    frame = pl.DataFrame(
        {"name": TOWNS, "top speed": [1.5, 3, 1234567], "g": codes, "b": [2, -4, 1]}
    )
    with pl.Config(tbl_formatting=style):
        return str(frame)


@pytest.mark.parametrize(
    "text",
    [
        TIBBLE,
        "> towns\n" + TIBBLE + "> ",
        "towns\n" + "".join(f"#> {line}\n" for line in TIBBLE.splitlines()),
        "".join(f"## {line}\n" for line in TIBBLE.splitlines()),
        TIBBLE.partition("\n")[2],
        "Key: <name>\n" + DATA_TABLE,
        UNTYPED,
        JULIA,
        *map(polars, ["UTF8_FULL_CONDENSED", "UTF8_FULL", "ASCII_FULL", "MARKDOWN"]),
        ">>> print(df)\n" + polars("UTF8_FULL_CONDENSED"),
    ],
)
def test_frames(text):
    table = read(text)
    assert (cells(table), table.features, labels(table)) == (ROWS, ("top speed", "b"), TOWNS)


def test_a_factor_is_set_aside_unless_it_is_asked_for():
    assert "Column 'g' holds categories or dates and was set aside." in read(TIBBLE).notes
    assert "rounded numbers" in read(TIBBLE).notes[0]
    assert cells(read(TIBBLE, columns=("g", "b"))) == exact("1 2; 2 -4; 1 1")


def test_polars_wraps_long_text():
    frame = pl.DataFrame({"name": ["one two three four", "x"], "a long name": [1, 2], "b": [3, 5]})
    with pl.Config(tbl_width_chars=30):
        table = read(str(frame))
    assert cells(table) == exact("1 3; 2 5")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A =\n\n  1.0e+03 *\n\n   1.5005   0.0020\n   0.0030  -0.0040\n", "1500.5 2; 3 -4"),
        (
            ">> A\n\nA =\n\n   1.0e-03 *\n\n    1.5005   0\n    0.0030   2\n",
            ".0015005 0; 3e-6 .002",
        ),
        (
            BLOCKS,
            "1001 3001 5002 7004 9004 11005 13007 15008 17008;"
            "2001 4002 6003 8004 10005 12006 14007 16008 18009",
        ),
        ("  Columns 1 through 2\n\n 1 2\n 3 4\n\n  Column 3\n\n 5\n 6", "1 2 5; 3 4 6"),
        ("julia> A\n2×2 Matrix{Float64}:\n 1.5  2.0\n 3.0  -4.0", "1.5 2; 3 -4"),
        ("2×2 Array{Rational{Int64},2}:\n 3//2  2//1\n 3//1  -4//1", "1.5 2; 3 -4"),
        ("A = 2×2\n  1.5  2\n  3  -4", "1.5 2; 3 -4"),
    ],
)
def test_matrices(text, expected):
    assert cells(read(text)) == exact(expected)


@pytest.mark.parametrize(
    "text",
    [
        TIBBLE.replace("3 × 6", "143 × 6") + "# ℹ 140 more rows\n# ℹ Use `print(n = ...)` to see",
        TIBBLE.partition("\n")[2] + "# … with 5 more variables: qsec <dbl>,",
        TIBBLE.replace("3 × 6", "4 × 6"),
        "".join(f"#> {line}\n" for line in [*TIBBLE.splitlines(), "# ℹ 1 more variable: u <dbl>"]),
        UNTYPED + " ---\n150: Oslo 1.0 2 a",
        UNTYPED + "4 variables not shown: [vs, am, gear, carb]",
        "  a b\n1 5 3\n2 4 3\n [ reached 'max' / getOption(\"max.print\") -- omitted 147 rows ]",
        JULIA + "          140 rows omitted",
        "150×2 Matrix{Float64}:\n 1.0 2.0\n ⋮\n 3.0 4.0",
        "3×2 Matrix{Float64}:\n 1.0 2.0\n 3.0 4.0",
        BLOCKS.replace("Column 9", "Column 17"),
        BLOCKS.removesuffix("   1.8009\n"),
        *(
            str(make(np.arange(2400).reshape(shape)))
            for make in (pl.DataFrame, pd.DataFrame, np.array, lambda a: repr(np.array(a)))
            for shape in ((1200, 2), (2, 1200))
        ),
    ],
)
def test_a_shortened_printout_is_never_read_in_part(text):
    with pytest.raises(InputError, match="shortened"):
        read(text, drop_incomplete=True)


@pytest.mark.parametrize(
    "text",
    [
        "    mpg cyl\n1: 21.0   6\n2: 22.8   4\n   vs am\n1:  0  1\n2:  1  1",
        "       mpg cyl\nMazda 21.0   6\nFiat  22.8   4\n      vs am\nMazda  0  1\nFiat   1  1",
    ],
)
def test_a_frame_in_blocks_is_refused(text):
    with pytest.raises(InputError, match="blocks of columns"):
        read(text, drop_incomplete=True)

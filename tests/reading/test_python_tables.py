import datetime
import io
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy
from flint import fmpq

from exactpca.errors import InputError
from tests.reading.support import assert_sums, cells, exact, labels, read

ROWS = [[0.1, 2], [1.5, -3]]
BIG = 2**62 + 1


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        [["0.1", "2"], ["3/2", "-3"]],
        [[Fraction(1, 10), Decimal("2")], [Decimal("1.5"), np.int8(-3)]],
        [np.array(row, np.float32) for row in ROWS],
        [["x", "y"], *ROWS],
        {"x": [0.1, 1.5], "y": np.array([2, -3])},
        [{"x": 0.1, "y": 2}, {"y": -3, "x": 1.5}],
        {"x": {"p": 0.1, "q": 1.5}, "y": {"q": -3, "p": 2}},
        np.array(ROWS),
        np.array(ROWS, np.float32),
        np.array(ROWS, np.float16),
        np.array(ROWS, ">f8"),
        np.array(ROWS, object),
        np.array([(0.1, 2), (1.5, -3)], [("x", "f4"), ("y", "i8")]),
        sympy.Matrix(ROWS),
        pd.DataFrame(ROWS),
        pd.DataFrame({"x": np.array([0.1, 1.5], np.float32), "y": [2, -3]}),
        pd.DataFrame(ROWS).convert_dtypes(),
        pd.DataFrame({"x": [Decimal("0.1"), Fraction(3, 2)], "y": ["2", "-3"]}),
        pl.DataFrame({"x": [0.1, 1.5], "y": [2, -3]}, {"x": pl.Float32, "y": pl.Int64}),
        pl.DataFrame({"x": [Decimal("0.1"), Decimal("1.5")], "y": [2, -3]}),
        io.StringIO("0.1,2\n1.5,-3"),
    ],
)
def test_containers(source):
    table = read(source)
    assert (cells(table), table.features) == (exact("0.1 2; 1.5 -3"), ("x", "y"))
    assert table.floats().tolist() == ROWS
    assert table.decimals
    assert_sums(table, exact("0.1 2; 1.5 -3"))


@pytest.mark.parametrize(
    "source",
    [
        pd.DataFrame({"a": [BIG, 1], "b": [0.5, 2]}),
        pd.DataFrame({"a": pd.array([BIG, None, 1], "Int64"), "b": [0.5, 7, 2]}),
        pl.DataFrame({"a": [BIG, None, 1], "b": [0.5, 7.0, 2.0]}),
    ],
)
def test_large_whole_numbers_keep_every_digit(source):
    table = read(source, drop_incomplete=True)
    assert cells(table) == exact(f"{BIG} 0.5; 1 2")
    assert_sums(table, exact(f"{BIG} 0.5; 1 2"))


def test_frames_give_labels_and_notes():
    days = [datetime.date(2024, 1, day) for day in (1, 2)]
    table = read(pd.DataFrame({2019: [1, 2], "on": days, "ok": [True, False]}, index=["p", "q"]))
    assert (table.features, labels(table), cells(table)) == (
        ("2019", "ok"),
        ["p", "q"],
        [[1, 1], [2, 0]],
    )
    assert table.notes == ("Column 'on' holds text and was set aside.",)
    assert labels(read(pl.DataFrame({"on": days, "a": [1, 2]}))) == ["2024-01-01", "2024-01-02"]


def test_options_apply_to_arrays():
    array = np.array([[7, 1.25, 2], [8, np.nan, 4], [9, 5, 6]])
    table = read(array, labels="1", drop_incomplete=True)
    assert (cells(table), labels(table)) == (exact("1.25 2; 5 6"), ["7", "9"])
    assert cells(read(array, columns=("z",))) == [[2], [4], [6]]
    assert cells(read(array[::2], features_in_rows=True)) == exact("7 9; 1.25 5; 2 6")
    assert read(array[::2, 1:], given=True).rounding(0, 0) == fmpq(1, 200)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([[1, 2], [3]], "Row 2 has 1 cell"),
        ([[1, None], [3, 4]], "Row 1, column 2: the cell is empty"),
        ([[1, 2], [None, None], [3, 4]], "Row 2, column 1"),
        ([[1, 2], [3, "4x"]], "Row 2, column 2"),
        ([[1, 2j], [3, 4j]], "Row 1, column 2"),
        ([[[1], [2]]], "itself a list"),
        ([[10**5000, 1], [1, 2]], "limit"),
        (np.array([[1, 2], [np.nan, 4]]), "Row 2, column 1.*--drop-incomplete"),
        (np.array([[1, np.inf], [3, 4]]), "Row 1, column 2: 'inf'"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 3), "Row 2, column 1"),
        (np.zeros((2, 2, 2)), "shape"),
        (np.zeros((2, 100_001)), "limit"),
        (pd.DataFrame({"a": [1, None], "b": [1, 2]}), "Row 2, column 1"),
        (pd.DataFrame({"a": []}), "no rows|no column"),
        ({"a": [1, 2], "b": [1]}, "'b' has 1 value"),
        ([], "empty"),
        (None, "NoneType"),
    ],
)
def test_messages(source, message):
    with pytest.raises(InputError, match=message):
        read(source)


@pytest.mark.parametrize("rows", [50, 17_000])
def test_sums_of_every_kind_of_column_are_exact(rows):
    random = np.random.default_rng(rows)
    normal = random.normal(size=rows)
    columns = {
        "short": np.round(normal * 1e6, 4),
        "full": normal,
        "spread": normal * 10.0 ** random.integers(-40, 40, rows),
        "single": normal.astype(np.float32),
        "signed": random.integers(-(2**63), 2**63, rows),
        "unsigned": np.full(rows, 2**64 - 1, np.uint64),
    }
    expected = [
        [Fraction(str(cell)) for cell in row] for row in zip(*columns.values(), strict=True)
    ]
    assert_sums(read(pd.DataFrame(columns)), expected)


def test_many_single_floats_keep_their_spelling():
    array = np.random.default_rng(1).normal(size=(1100, 100)).astype(np.float32)
    assert read(array).floats().ravel().tolist() == [float(str(cell)) for cell in array.ravel()]


def test_a_table_never_follows_changes_to_its_array():
    small = np.array(ROWS)
    table = read(small)
    small *= 2
    assert cells(table) == exact("0.1 2; 1.5 -3")
    for change in (lambda a: np.negative(a, out=a), np.random.default_rng(0).shuffle):
        large = np.random.default_rng(2).normal(size=(2000, 300))
        table = read(large)
        before = large.copy()
        change(large)
        assert np.array_equal(table.floats(), before)

"""Totals are no samples, wherever they stand, however long the table and however it arrives."""

import csv
import io
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import exactpca
from exactpca.errors import InputError
from exactpca.reading import source
from exactpca.reading.large import stream
from tests.reading.support import cells, exact, labels, measured, read, saved

HEADER = ["name", "a", "b", "c"]


def total(rows):
    return [sum(column) for column in zip(*rows, strict=True)]


def mean(rows):
    return [round(value / len(rows), 2) for value in total(rows)]


def named(rows, letter="S"):
    return [[f"{letter}{i}", *row] for i, row in enumerate(rows)]


def in_two(rows, first, second, sum_up=total):
    upper, lower = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    return [*named(upper), [first, *sum_up(upper)], *named(lower, "T"), [second, *sum_up(lower)]]


LAYOUTS = {
    "all": lambda r: [HEADER, *named(r), ["All", *total(r)]],
    "all as a mean": lambda r: [HEADER, *named(r), ["Overall", *mean(r)]],
    "no label": lambda r: [HEADER, *named(r), ["", *total(r)]],
    "unlabelled mean": lambda r: [HEADER, *named(r), ["", *mean(r)]],
    "some columns": lambda r: [HEADER, *named(r), ["", "", *total(r)[1:]]],
    "no labels at all": lambda r: [*r, total(r)],
    "a name": lambda r: [HEADER, *named(r), ["Europe", *total(r)]],
    "on top": lambda r: [HEADER, ["World", *total(r)], *named(r)],
    "subtotals": lambda r: [HEADER, *in_two(r, "Subtotal", "Subtotal"), ["Total", *total(r)]],
    "named subtotals": lambda r: [HEADER, *in_two(r, "North total", "South total")],
    "blank subtotals": lambda r: [HEADER, *in_two(r, "", ""), ["", *total(r)]],
    "regions": lambda r: [HEADER, *in_two(r, "North", "South"), ["Land", *total(r)]],
    "means": lambda r: [HEADER, *in_two(r, "Mean A", "Mean B", mean)],
    "words among numbers": lambda r: [*r[:5], ["Total", *total(r[:5])[1:]], *r[5:]],
    "rounded": lambda r: [HEADER, *named(r), ["Land", *(t + Fraction(1, 10) for t in total(r))]],
    "two on top": lambda r: [
        HEADER,
        ["Land", *total(r)],
        ["North", *total(r[:6])],
        *named(r[:6]),
        ["South", *total(r[6:])],
        *named(r[6:], "T"),
    ],
    "a bare mean": lambda r: [*r, [round(value / len(r), 6) for value in total(r)]],
    "statistics": lambda r: [
        HEADER,
        *named(r),
        ["n", *[len(r)] * 3],
        ["Mean", *mean(r)],
        ["SEM", 1, 2, 3],
        ["Highest", 9, 9, 9],
    ],
    "joined files": lambda r: [HEADER, *named(r[:6]), HEADER, *named(r[6:], "T")],
    "points possible": lambda r: [HEADER, ["    Points Possible", 10, 10, 20], *named(r)],
    "read only": lambda r: [HEADER, ["Points Possible", 10, "", "(read only)"], *named(r)],
    "margins": lambda r: [
        [*HEADER, "All"],
        *([*row, sum(row[1:])] for row in [*named(r), ["All", *total(r)]]),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("count", [12, 498, 499, 500, 1100])
def test_totals_are_set_aside_at_any_length(tmp_path, monkeypatch, layout, count):
    rows = measured(count)
    path = saved(tmp_path, LAYOUTS[layout](rows))
    whole = read(path)
    monkeypatch.setattr(source, "STREAM_ABOVE_BYTES", 0)
    monkeypatch.setattr(stream, "CHUNK_BYTES", 3000)
    streamed = read(path)
    assert count < 20 or isinstance(streamed, stream.StreamTable)
    assert cells(whole) == cells(streamed) == rows
    assert (whole.notes, list(whole.left_out)) == (streamed.notes, list(streamed.left_out))
    assert "set aside" in whole.notes[-1]


@pytest.mark.parametrize(
    "layout", sorted(set(LAYOUTS) - {"words among numbers", "read only", "joined files"})
)
@pytest.mark.parametrize("count", [12, 700])
def test_totals_in_frames(tmp_path, layout, count):
    rows = measured(count)
    lines = LAYOUTS[layout](rows)
    path = saved(tmp_path, [HEADER[1:], *lines] if len(lines[0]) == 3 else lines)
    for frame in (pd.read_csv(path), pl.read_csv(path, infer_schema_length=None)):
        assert cells(read(frame)) == rows


def test_the_margins_of_a_pivot_table():
    draw = np.random.default_rng(0)
    long = pd.DataFrame({"u": draw.choice(list("pqrst"), 200), "v": draw.choice(list("abc"), 200)})
    long["w"] = draw.integers(1, 99, 200)
    for how in ("sum", "mean"):
        plain = long.pivot_table("w", "u", "v", how)
        with_margins = long.pivot_table("w", "u", "v", how, margins=True)
        assert cells(read(with_margins)) == cells(read(with_margins.to_csv())) == cells(read(plain))


def test_short_groups_bear_each_other_out():
    east, west = "East,412,305\nA,151,120\nB,139,88\nC,122,97", "West,365,262\nD,201,143\nE,164,119"
    assert labels(read(f"n,a,b\n{east}\n{west}")) == list("ABCDE")
    with pytest.raises(InputError, match="Row 2 equals the sum"):
        read(f"n,a,b\n{east}")


@pytest.mark.parametrize(
    "text",
    [
        "; ".join(f"{2**n} {3 * 2**n + 1}" for n in range(10)),
        "1 0; 0 1; 1 1; 2 2",
        "0 0; 1 2; 2 4; 3 6",
        "1.5 2.5 3.5; 3 5 7; 4.5 7.5 10.5; 2 1 1",
        "1 1 1 0 0; 3 3 3 0 0; 4 4 4 0 0; 5 5 5 0 0; 0 0 0 4 4; 0 0 0 5 5",
        "2 3; 4 1; 1 5; 7 9",
        "1 1; 3 3; 1 3; 3 1; 2 2",
        "1 -1; -1 1; 2 -2; -2 2; 0 0",
    ],
)
def test_short_tables_add_up_by_chance(tmp_path, text):
    assert cells(read(saved(tmp_path, exact(text)))) == exact(text)


@pytest.mark.parametrize("label", ["Total Raisin Bran", "All-Bran", "ALL", "Mean Girls", "", "Max"])
@pytest.mark.parametrize("place", [0, 5, 11])
def test_a_sample_may_have_such_a_name(tmp_path, label, place):
    lines = named(rows := measured(12))
    lines[place][0] = label
    assert cells(read(saved(tmp_path, [HEADER, *lines]))) == rows


@pytest.mark.parametrize("seed", range(30))
def test_random_tables_lose_no_row(tmp_path, seed):
    draw = random.Random(seed)
    low, size, count = draw.choice([-9, 0, 1]), draw.randint(2, 4), draw.randint(6, 60)
    rows = [[draw.randint(low, 9) for _ in range(size)] for _ in range(count)]
    graded = [[draw.choice(["good", "average", "poor"]), *row] for row in rows]
    graded[-3][0] = "average"
    for header, lines in ((list("abcd"[:size]), rows), (list("qabcd"[: size + 1]), graded)):
        assert cells(read(saved(tmp_path, [header, *lines]))) == rows


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["BP,5,7", "Shell,8,2", "Total,6,4", "Eni,3,3", "Esso,9,1"], "row 4 is labelled 'Total'"),
        (["A,5,7", "B,8,2", "C,6,4", "D,3,3", "E,8,4", "F,30,20"], "row 7 equals the sum"),
    ],
)
def test_doubtful_totals_are_settled_by_the_option(tmp_path, lines, message):
    path = saved(tmp_path, [["name,a,b"], *([line] for line in lines)])
    with pytest.raises(InputError, match=f"{message}.*--totals.*--no-totals"):
        read(path)
    assert read(path, totals=True).samples == len(lines) - 1
    assert labels(read(path, totals=False)) == [line.split(",")[0] for line in lines]


def test_a_last_sample_may_be_called_total():
    text = "firm,a,b\nBP,5,7\nEni,3,3\nShell,8,2\nTotal,6,4"
    assert read(text, totals=False).samples == 4
    assert read(text, totals=True).samples == 3
    with pytest.raises(InputError, match="Row 5 is labelled 'Total'"):
        read(text)
    assert read(text.replace("6,4", "5.33,4.00")).samples == 3


@pytest.mark.parametrize("way", ["whole", "streamed", "frame", "array"])
def test_scores_join_to_their_rows(tmp_path, monkeypatch, way):
    data = np.array(measured(900), float)
    gaps = [0, 3, 4, 450, 899]
    data[gaps, 1] = np.nan
    frame = pd.DataFrame(data, columns=HEADER[1:])
    frame.to_csv(path := tmp_path / "t.csv", index=False)
    monkeypatch.setattr(source, "STREAM_ABOVE_BYTES", 0 if way == "streamed" else 10**9)
    monkeypatch.setattr(stream, "CHUNK_BYTES", 3000)
    given = {"frame": frame, "array": data}.get(way, path)
    solution = exactpca.solve(given, drop_incomplete=True, k=1)
    _, *written = csv.reader(io.StringIO(solution.to_csv()))
    kept = frame.dropna()
    axis = np.linalg.eigh(kept.cov())[1][:, -1]
    expected = (kept - kept.mean()) @ (axis * np.sign(axis[np.abs(axis).argmax()]))
    assert [int(number) - 1 for number, _ in written] == list(kept.index)
    assert [float(Fraction(score)) for _, score in written] == pytest.approx(expected, abs=1e-4)
    assert solution.to_dict()["sample_numbers"] == list(kept.index + 1)
    assert "P₆" in solution.to_text()
    assert "P₄" not in solution.to_text()

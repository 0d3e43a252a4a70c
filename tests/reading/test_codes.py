"""Identifiers and class codes are no features, and real features stay what they are."""

import random
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

import exactpca
from exactpca.errors import InputError
from tests.reading.support import cells, labels, measured, read, saved

COUNT = list(range(1, 13))
SHUFFLED = [7, 3, 11, 1, 12, 5, 9, 2, 8, 4, 10, 6]
LONG = [20310000 + n * 613 % 9973 for n in range(12)]
CLASSES = [1, 0, 1, 0, 2, 2, 1, 2, 1, 0, 0, 2]
SORTED_CLASSES = [1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3]
RATINGS = [3, 5, 1, 4, 4, 2, 5, 3, 1, 2, 4, 3]


def beside(column, heading, place, count=12):
    """Three measured features, and a table that has the column among them."""
    rows = measured(count)
    lines = [[*row[:place], cell, *row[place:]] for row, cell in zip(rows, column, strict=True)]
    names = ["mass", "girth", "span"]
    return rows, [[*names[:place], heading, *names[place:]]] * bool(heading) + lines


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize(
    ("heading", "column"),
    [
        *((name, LONG) for name in ("Student number", "Matrikelnummer", "N° étudiant", "SSN")),
        *((name, SHUFFLED) for name in ("idCours", "userid", "ID_NUM", "PassengerId", "index")),
        *((name, COUNT) for name in ("X", "X.1", "...1", "Sr. No.", "Obs", "row", "Run", "Nr")),
        ("Student number", [f"{n}.0" for n in LONG]),
        ("Student number", [f'"{n:,}"' for n in LONG]),
        ("index", [1, 2, 3, 4, 5, 6] * 2),
        ("Subject", [308] * 4 + [309] * 4 + [330] * 4),
        ("Sample", [1, 2, 3, 5, 6, 7, 8, 9, 10, 12, 13, 14]),
        ("__index_level_0__", [n / 2 for n in SHUFFLED]),
        ("Lot", [f"{n * 37:04}" for n in SHUFFLED]),
        ("Kreis", ["01001", "09162", "11000"] * 4),
        ("", [f"{n:02}" for n in COUNT]),
        *((name, CLASSES) for name in ("target", "Class", "class_label", "Cultivar", "Gruppe")),
        ("species", [f"{n}.0" for n in CLASSES]),
    ],
)
def test_clear_codes_are_set_aside_and_named(tmp_path, heading, column, place):
    rows, lines = beside(column, heading, place)
    table = read(saved(tmp_path, lines))
    assert cells(table) == rows
    assert f"olumn {repr(heading) if heading else place + 1}" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("heading", "column", "place", "option"),
    [
        ("", COUNT, 3, "--labels 4"),
        ("", [100 + n for n in COUNT], 0, "--labels 1"),
        ("", LONG, 1, "--labels 2"),
        ("", [842302, 84300903, 844359, 84458202, *LONG[:8]], 0, "--labels 1"),
        ("Year", [2000 + n for n in COUNT], 0, "--labels 1"),
        ("Student number", [350, 1200, 87, 640] * 3, 0, "--labels 1"),
        ("", SORTED_CLASSES, 0, "--groups 1"),
        ("", [f"{n:.6e}" for n in CLASSES], 3, "--groups 4"),
        ("y", CLASSES, 3, "--groups 4"),
        ("Wine", SORTED_CLASSES, 0, "--groups 1"),
        ("sex", [1, 2] * 6, 1, "--groups 2"),
    ],
)
def test_either_option_in_the_message_settles_a_doubt(tmp_path, heading, column, place, option):
    rows, lines = beside(column, heading, place)
    path = saved(tmp_path, lines)
    with pytest.raises(InputError, match=f"Add {option} if .* or --columns 1-4 if"):
        read(path)
    name, value = shlex.split(option)
    assert cells(read(path, **{name[2:]: value})) == rows
    assert len(read(path, columns=("1-4",)).features) == 4


def test_several_doubts_make_one_message(tmp_path):
    rows = measured(12)
    lines = [[2000 + n, *row, n % 2] for n, row in enumerate(rows)]
    path = saved(tmp_path, [["Year", "a", "b", "c", "sex"], *lines])
    with pytest.raises(InputError, match=r"'Year' and 'sex'.*--columns 2-4 .* --columns 1-5 "):
        read(path)
    assert cells(read(path, columns=("2-4",))) == rows


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        *((name, COUNT) for name in ("x", "t", "x1", "age", "Dose", "hours", "Depth (m)")),
        *((name, RATINGS) for name in ("taste", "q4", "Number of students", "No. of rooms", "")),
        *((name, [n * 7 for n in SHUFFLED]) for name in ("acid", "Price index", "ID (mm)")),
        ("Index value", [100, 104, 103, 109, 115, 121, 118, 124, 131, 130, 138, 144]),
        ("rating", sorted(RATINGS)),
        ("target", [151, 75, 141, 206, 135, 97, 138, 63, 110, 310, 101, 69]),
        ("Lines of code", [n * 311 for n in COUNT]),
        ("Population", LONG),
        ("Einwohner", [3645000, 1841312, 587191, 1471508, 98213, 753056] * 2),
        ("", [52000, 61500, 48000, 75000, 39900, 58200] * 2),
        ("Note", ["08", "12", "15", "09", "11", "07"] * 2),
    ],
)
def test_features_stay_features(tmp_path, heading, column):
    for place in (0, 3):
        table = read(saved(tmp_path, beside(column, heading, place)[1]))
        assert [row[place] for row in cells(table)] == list(map(int, column))


def test_a_counter_beside_one_feature_or_in_a_short_table_is_x(tmp_path):
    squares = [[n, n * n] for n in COUNT]
    for heading in ([], [["X", "Y"]], [["n", "time"]], [["week", "sales"]]):
        assert cells(read(saved(tmp_path, heading + squares))) == squares
    typed = [[n, n * n, 7 * n % 5] for n in COUNT]
    assert cells(read("; ".join(",".join(map(str, row)) for row in typed))) == typed


def test_a_table_of_long_numbers_has_no_identifiers(tmp_path):
    draw = random.Random(0)
    rows = [[draw.randrange(10**6, 10**7) for _ in range(3)] for _ in range(20)]
    assert cells(read(saved(tmp_path, rows))) == rows


def test_a_programs_bare_numbers_are_its_data():
    rows = [[n, n * n % 7, n % 3] for n in range(40)]
    for source in (rows, np.array(rows), pd.DataFrame(rows)):
        assert cells(read(source)) == rows


def test_identifiers_label_the_samples(tmp_path):
    codes = [f"{n:04}" for n in SHUFFLED]
    assert labels(read(saved(tmp_path, beside(codes, "Lot", 1)[1]))) == codes


@pytest.mark.parametrize("count", [30, 499, 500, 501, 513, 900])
def test_classes_are_noticed_wherever_the_second_begins(tmp_path, count):
    with pytest.raises(InputError, match="--groups 4"):
        read(saved(tmp_path, beside([1] * (count - 5) + [2] * 5, "", 3, count)[1]))


@pytest.mark.parametrize("seed", range(20))
def test_a_frame_is_read_as_its_file_is(tmp_path, seed):
    draw = random.Random(seed)
    count = draw.choice([9, 40, 520])
    kinds = {
        "Case": range(count),
        "label": [draw.randrange(3) for _ in range(count)],
        "Lfd": range(5, count + 5),
        "Rasse": sorted(draw.randrange(3) for _ in range(count)),
        "score": [draw.randrange(50) for _ in range(count)],
    }
    columns = dict(zip("abc", np.array(measured(count), float).T, strict=True))
    frame = pd.DataFrame({name: kinds[name] for name in draw.sample(sorted(kinds), 2)} | columns)
    frame.to_csv(path := tmp_path / "t.csv", index=False)

    def outcome(source):
        try:
            return read(source).features
        except InputError as error:
            return re.sub("^.*?olumn", "", str(error))

    assert outcome(frame) == outcome(path)


@pytest.mark.parametrize(("load", "place"), [(datasets.load_wine, 0), (datasets.load_iris, 4)])
def test_the_uci_files(tmp_path, load, place):
    data, classes = load(return_X_y=True)
    path = tmp_path / "uci.data"
    np.savetxt(path, np.insert(data, place, classes + 1, axis=1), "%g", ",")
    with pytest.raises(InputError, match=f"--groups {place + 1}"):
        exactpca.solve(path)
    found = exactpca.solve(path, groups=place + 1).to_dict()
    values = [float(value["decimal"]) for value in found["eigenvalues"]]
    assert values == pytest.approx(np.linalg.eigvalsh(np.cov(data.T))[::-1], abs=1e-4)
    assert found["groups"] == [str(code + 1) for code in classes]


def test_categories_that_are_numbers_are_no_features():
    frame = pd.DataFrame({"a": [1, 2, 4], "lot": pd.Categorical([1, 2, 1]), "b": [3, 1, 2]})
    assert read(frame).features == ("a", "b")
    assert read(frame, groups="lot").group(1) == "2"


def test_a_group_is_never_a_feature():
    with pytest.raises(InputError, match="both --columns and --groups"):
        read("a,b,c\n1,2,3\n4,5,7", groups="c", columns=("a", "c"))
    with pytest.raises(InputError, match="a given matrix has none"):
        read("2,1; 1,2", groups="1", given=True)
    table = read(np.array([[1, 2, 7], [3, 5, 8]]), groups="3")
    assert (cells(table), table.group(1)) == ([[1, 2], [3, 5]], "8")

"""Tables whose header, rows or kind are easy to take for something else."""

import mpmath
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sympy

import exactpca
from exactpca.errors import InputError
from exactpca.reading import source
from exactpca.reading.large import stream
from tests.reading.support import cells, exact, labels, measured, read, saved

CORRELATIONS = [[1, 0.42, -0.18], [0.42, 1, 0.27], [-0.18, 0.27, 1]]


@pytest.fixture(params=["whole", "streamed"])
def file(request, tmp_path, monkeypatch):
    if request.param == "streamed":
        monkeypatch.setattr(source, "STREAM_ABOVE_BYTES", 0)
        monkeypatch.setattr(stream, "CHUNK_BYTES", 3000)
    return lambda lines, delimiter=",": saved(tmp_path, lines, delimiter)


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (CORRELATIONS, "correlation"),
        ([["u", "v", "w"], *CORRELATIONS], "correlation"),
        ([["", "u", "v"], ["u", 4, 2], ["v", 2, 3]], "covariance"),
        (
            [["Variable", 1, 2, 3], *([n, *r] for n, r in zip("uvw", CORRELATIONS, strict=True))],
            "correlation",
        ),
        ([[1, -2, 0], [-2, 5, 0], [0, 0, 2]], "covariance"),
        ([[1], [0.5, 1], [0.3, 0.4, 1]], "correlation"),
        ([["u", 4], ["v", 2, 3], ["w", 1, 0, 5]], "covariance"),
        ([["u", "v", "w"], [4, 2, 1], ["", 3, 0], ["", "", 5]], "covariance"),
        (
            [[0.5 ** (i - j) if i - j < 4 else 0 for j in range(i + 1)] for i in range(30)],
            "correlation",
        ),
    ],
)
@pytest.mark.parametrize("drop", [False, True])
def test_a_matrix_is_not_solved_as_samples(file, lines, kind, drop):
    path = file(lines)
    with pytest.raises(InputError, match=f"--given {kind}"):
        exactpca.solve(path, drop_incomplete=drop)
    assert exactpca.solve(path, given=kind).to_dict()["samples"] is None


def test_a_matrix_beside_its_means_is_noticed(file):
    for lines in ([[5.2, 2.1, *row] for row in CORRELATIONS], [*CORRELATIONS, [2.1, 3.4, 1.8]]):
        with pytest.raises(InputError, match="seems to hold a correlation matrix"):
            exactpca.solve(file(lines))


def test_a_computed_matrix_is_noticed_too():
    frame = pd.DataFrame(np.array(measured(9), float), columns=list("abc"))
    for matrix in (frame.corr(), frame.cov(), np.cov(frame.T[:2]), "1, .6; .6, 1"):
        with pytest.raises(InputError, match="--given samples"):
            exactpca.solve(matrix)
    found = exactpca.solve(CORRELATIONS, given="samples").to_dict()
    assert (found["samples"], found["convention"]["given"]) == (3, None)


@pytest.mark.parametrize(
    "text", ["1 0; 0 1", "2 1; 1 2", "2 1 1; 1 2 1; 1 1 2", "1 2 3; 2 4 6; 3 6 8"]
)
def test_a_few_typed_points_may_be_symmetric(text):
    assert cells(read(text)) == exact(text)


@pytest.mark.parametrize(
    "header", [[400, 410, 420], [2019, 2020, 2023], [1100.5, 1102.5, 1104.5], [4000, 3996, 3992]]
)
def test_a_scale_far_from_the_data_is_the_header(file, header):
    table = read(file([header, *measured(30)]))
    assert (cells(table), table.features) == (measured(30), tuple(map(str, header)))
    assert "taken for the header" in table.notes[0]
    assert read(file([header, *measured(30)]), header=False).samples == 31


@pytest.mark.parametrize("header", [[1, 2, 3], [5, 10, 15], [412, 443, 490], [0, 1, 2]])
def test_a_doubtful_row_of_numbers_is_settled_by_the_option(file, header):
    path = file([header, *measured(30)])
    with pytest.raises(InputError, match="--header or --no-header"):
        read(path)
    assert cells(read(path, header=True)) == measured(30)


@pytest.mark.parametrize("label", ["# 2", "% fat", "# of rooms"])
@pytest.mark.parametrize("delimiter", [",", "\t", "   "])
@pytest.mark.parametrize("place", [0, 700, 799])
def test_a_label_may_open_like_a_comment(file, label, delimiter, place):
    names = [f"S{i}" for i in range(800)]
    names[place] = label
    lines = [[name, *row] for name, row in zip(names, measured(800), strict=True)]
    lines[300:300] = [["# 3 more were lost"], ["# S9", 1, 2, 3]]
    table = read(file([["name", "a", "b", "c"], *lines], delimiter))
    assert (cells(table), labels(table)) == (measured(800), names)


@pytest.mark.parametrize("drop", [False, True])
@pytest.mark.parametrize(
    "odd", ["Northmarch     {}\t{}\t{}", "Elm\t\t{}\t{}\t{}", "Oak\t{}   {}\t{}", "Ash {} {} {}"]
)
@pytest.mark.parametrize("places", [[0], [700], range(0, 800, 2), range(800)])
def test_tabs_mixed_with_spaces_lose_no_row(file, odd, places, drop):
    rows = measured(800)
    lines = [
        [(odd if i in places else "Yew\t{}\t{}\t{}").format(*map(float, row))]
        for i, row in enumerate(rows)
    ]
    assert cells(read(file(lines), drop_incomplete=drop)) == rows


def test_an_empty_cell_between_tabs_is_still_a_gap():
    text = "n\ta\tb\nPlot 5\t1.5\t2\nPlot 6\t\t3\nPlot 7\t4\nPlot 8\t2\t1"
    assert cells(read(text, drop_incomplete=True)) == exact("1.5 2; 2 1")


@pytest.mark.parametrize(
    ("above", "names"),
    [
        ([["n", "a", "b", "c"], ["Name", "Your age", "Your mass", "Your span"]], "abc"),
        ([["n", "a", "b", "c"], ["", "", "Manual Posting", ""]], "abc"),
        ([["n", "a", "b", "c"], ["Max", 10, 10, 20]], "abc"),
        ([["n", "a", "b", "c"], ["Total marks", 10, 10, 20]], "abc"),
        ([["n", "HW 1 (7)", "b", "c"], ["", "Muted", "Muted", "Muted"]], ("HW 1 (7)", "b", "c")),
        ([["n", "y", "y", "y"], ["", 2019, 2020, 2021]], ("y 2019", "y 2020", "y 2021")),
        ([["Exports", "", "", ""], ["Land", 2019, 2020, 2021]], ("2019", "2020", "2021")),
        ([["n", "a", "b", "c"], ["", "number", "number", "number"]], "abc"),
        (
            [["", "a", "a", "b"], ["", "low", "high", "low"], ["n", "", "", ""]],
            ("a low", "a high", "b low"),
        ),
    ],
)
@pytest.mark.parametrize("header", [None, True])
def test_further_rows_of_headings(file, above, names, header):
    lines = [[f"S{i}", *row] for i, row in enumerate(measured(30))]
    table = read(file(above + lines), header=header)
    assert (cells(table), table.features) == (measured(30), tuple(names))


def test_a_first_sample_with_no_numbers_is_no_heading():
    for gap, message in (("A,,", "Row 2, column 2: the cell is empty"), ("A,ill,ill", "--header")):
        with pytest.raises(InputError, match=message):
            read(f"n,a,b\n{gap}\nB,1,2\nC,5,6")
    assert cells(read("n,a,b\nA,,\nB,1,2\nC,5,6", drop_incomplete=True)) == exact("1 2; 5 6")
    assert cells(read("n,a,b\nA,ill,ill\nB,1,2\nC,5,6", header=True)) == exact("1 2; 5 6")


def test_totals_are_looked_for_beside_a_number_beyond_floats(file):
    rows = [[10**400 + n, n * n % 7] for n in range(40)]
    lines = [[f"S{i}", *row] for i, row in enumerate(rows)]
    assert cells(read(file([["n", "x", "y"], ["Points Possible", 9, 9], *lines]))) == rows


def test_every_row_of_a_file_has_one_encoding(file):
    names = ["Zoë", *(f"S{i}" for i in range(798)), "Ã©"]  # the last alone would pass for UTF-8
    path = file(
        [["n", "a", "b", "c"], *([n, *r] for n, r in zip(names, measured(800), strict=True))]
    )
    path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    assert labels(read(path)) == names


PEOPLE = "height (cm),weight\n170,65\n180,80\n165,55\n172,70"


@pytest.mark.parametrize(
    "points",
    [
        "Weight,Height\n70,175",
        "id,WEIGHT (kg),height_\n7,70,175",
        "175,70",
        "x,y\n175,70",
        {"Weight": 70, "Height [cm]": 175},
        pd.Series({"weight": 70, "height": 175}),
        "name,weight,height\nMean,70,175",
    ],
)
def test_new_points_are_matched_by_name(points):
    data = np.array([[170, 65], [180, 80], [165, 55], [172, 70]])
    axis = np.abs(np.linalg.eigh(np.cov(data.T))[1][:, -1])
    score = exactpca.solve(PEOPLE, project=points, k=1).projected[0, 0]
    assert float(score) == pytest.approx(([175, 70] - data.mean(axis=0)) @ axis)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ("Poids,Taille\n70,175", "no column 'height"),
        ("weight,height (in)\n70,69", "where the data"),
    ],
)
def test_new_points_with_other_names_are_refused(points, message):
    with pytest.raises(InputError, match=message):
        exactpca.solve(PEOPLE, project=points)


@pytest.mark.parametrize("name", [None, "year"])
def test_the_index_in_an_arrow_table_labels_the_samples(name):
    frame = pd.DataFrame({"a": [1.5, 2, 4], "b": [3, 1, 2]}, pd.Index([70, 20, 55], name=name))
    table = read(pa.Table.from_pandas(frame))
    assert (cells(table), labels(table)) == (exact("1.5 3; 2 1; 4 2"), ["70", "20", "55"])


@pytest.mark.parametrize(
    "text", ["0.1", "1.2345678901234567890123456789", "1e-400", str(2**70 + 1)]
)
def test_long_binary_numbers_keep_their_digits(text):
    with mpmath.workdps(40):
        value = mpmath.mpf(text)
    assert cells(read([[value, sympy.Float(text, 40)]])) == exact(f"{text} {text}")


def test_a_masked_record_array():
    records = np.ma.array([(1.5, 2), (3, 4), (5, 7)], dtype=[("a", "f8"), ("b", "i8")])
    assert cells(read(records)) == exact("1.5 2; 3 4; 5 7")
    records["b"][1] = np.ma.masked
    with pytest.raises(InputError, match="Row 2, column 2"):
        read(records)
    assert cells(read(records, drop_incomplete=True)) == exact("1.5 2; 5 7")


def test_truth_values_are_ones_and_zeros_in_every_container():
    columns = {"a": [True, False, True], "b": [False, False, True]}
    frame = pd.DataFrame(columns)
    containers = (columns, frame, frame.convert_dtypes(), pl.DataFrame(columns), pa.table(columns))
    for container in (*containers, frame.to_numpy(), frame.to_records(index=False)):
        assert cells(read(container)) == exact("1 0; 0 0; 1 1")
    text = frame.assign(c=[5, 6, 8]).to_csv(index=False)
    assert read(text).notes == ("Columns 'a' and 'b' hold text and were set aside.",)
    assert cells(read(text, columns=("a", "c"))) == exact("1 5; 0 6; 1 8")

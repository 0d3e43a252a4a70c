"""A long file gives the answers and the errors that it would give if it were read whole."""

import random
from fractions import Fraction

import pytest

from exactpca.errors import InputError
from exactpca.reading import source
from exactpca.reading.large import stream
from tests.reading.support import assert_sums, cells, fractions, labels, read

COUNT = 1500


@pytest.fixture
def both_ways(tmp_path, monkeypatch):
    """Read a text whole and then streamed in small chunks; each way gives a table or a message."""

    def attempt(path, options):
        try:
            return read(path, **options)
        except InputError as error:
            return str(error)

    def read_twice(text, encoding="utf-8", **options):
        (path := tmp_path / "long.csv").write_bytes(text.encode(encoding))
        whole = attempt(path, options)
        monkeypatch.setattr(source, "STREAM_ABOVE_BYTES", 0)
        monkeypatch.setattr(stream, "CHUNK_BYTES", 4000)
        return whole, attempt(path, options)

    return read_twice


def sample_rows():
    draw = random.Random(4)
    return [
        [f"é{i}", f"{draw.uniform(-99, 99):.3f}", str(draw.randint(-9, 9**9)), repr(draw.gauss())]
        for i in range(COUNT)
    ]


def written(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in [["name", "a", "b", "c"], *rows])


def assert_same(whole, streamed, rows):
    expected = [[Fraction(cell) for cell in row[1:]] for row in rows]
    assert isinstance(streamed, stream.StreamTable)
    assert cells(whole) == cells(streamed) == expected
    assert [row for block in streamed.blocks() for row in fractions(block)] == expected
    assert_sums(streamed, expected)
    assert streamed.floats().tolist() == [list(map(float, row)) for row in expected]
    assert labels(whole) == labels(streamed)
    for fact in ("features", "notes", "decimals"):
        assert getattr(whole, fact) == getattr(streamed, fact)


@pytest.mark.parametrize(
    "write",
    [
        written,
        lambda rows: written(rows).rstrip(),
        lambda rows: "\ufeff" + written(rows).partition("\n")[2],
        lambda rows: written(rows, ", ", "\r\n"),
        lambda rows: written(rows, ";").replace(".", ","),
        lambda rows: written(rows, "\t", "\t\n\n"),
        lambda rows: written(rows, "   ").replace("é", " e"),
        lambda rows: written([[f'"{cell}"' for cell in row] for row in rows]),
        lambda rows: written([[f'"{row[0]}\nb,1,2,3"', *row[1:]] for row in rows]),
        lambda rows: written(rows).replace("é900,", "# note,1,2,3\n,,,\né900,"),
        lambda rows: "A title\n" + written(rows) + "Total,1,2,3\n\nSource: a survey\n",
    ],
)
def test_layouts(both_ways, write):
    rows = sample_rows()
    assert_same(*both_ways(write(rows)), rows)


def test_encodings(both_ways):
    rows = sample_rows()
    assert_same(*both_ways(written(rows), "cp1252"), rows)
    for table in both_ways(written(rows), "utf-16"):
        assert cells(table) == [[Fraction(cell) for cell in row[1:]] for row in rows]


@pytest.mark.parametrize(
    "cell",
    ["12345678901234567890", "0.1000000000000000000001", "1e-300", "1e30", "9" * 60, "1/3", "0e5"],
)
def test_an_unusual_number_deep_in_the_file(both_ways, cell):
    rows = sample_rows()
    rows[1234][1] = cell
    assert_same(*both_ways(written(rows)), rows)


@pytest.mark.parametrize("cell", ["1O", "", "NA", "nan", "inf", "1e-99999", "1,2", "0x10", '"1'])
def test_a_bad_cell_deep_in_the_file(both_ways, cell):
    rows = sample_rows()
    rows[1234][2], rows[1400][1] = cell, "later"
    whole, streamed = both_ways(written(rows))
    assert whole == streamed
    assert "row 1236" in streamed


def test_incomplete_rows_are_dropped_and_counted(both_ways):
    rows = sample_rows()
    for i in [*range(3, COUNT, 50), *range(1000, 1200)]:
        rows[i][1 + i % 3] = ["", "NA"][i % 2]
    complete = [row for row in rows if not {"", "NA"} & set(row)]
    whole, streamed = both_ways(written(rows), drop_incomplete=True)
    assert_same(whole, streamed, complete)
    assert f"{COUNT - len(complete)} incomplete rows were dropped." in streamed.notes


def test_a_column_that_starts_late_is_not_lost(both_ways):
    rows = [[*row[:3], row[3] if 1000 < i < 1400 else ""] for i, row in enumerate(sample_rows())]
    whole, streamed = both_ways(written(rows))
    assert whole == streamed
    assert "row 1003, column 4" in streamed


def test_a_surd_deep_in_the_file(both_ways):
    rows = sample_rows()
    rows[1234][1] = "√2"
    assert both_ways(written(rows))[1].rows([1234])[0][0] ** 2 == 2


def test_a_wide_file_forms_its_products_only_when_asked(both_ways):
    rows = [[str((i * j) % 7) for j in range(2, 132)] for i in range(1, 31)]
    _, table = both_ways("\n".join(map(",".join, rows)))
    assert isinstance(table, stream.StreamTable)
    assert table.floats().tolist() == [list(map(float, row)) for row in rows]
    assert "sums" not in vars(table)
    assert_sums(table, [list(map(int, row)) for row in rows])


def test_a_changed_file_is_noticed(both_ways, tmp_path):
    _, table = both_ways(written(sample_rows()))
    (tmp_path / "long.csv").write_text("1,2\n")
    with pytest.raises(InputError, match="has changed"):
        table.matrix([1000])

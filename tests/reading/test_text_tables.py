"""Each way of writing a table gives the same numbers, or a message that names the cause."""

import pytest

from exactpca.errors import InputError
from tests.reading.support import assert_sums, cells, exact, labels, read

POINTS = exact("2 0; 0 2; 3 1; 1 3")
DECIMALS = exact("1.5 -2.25; 1234.5 0.5; 3 4")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "data.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        "2,0; 0,2; 3,1; 1,3",
        "2 0; 0 2; 3 1; 1 3;",
        "X = 2 0; 0 2; 3 1; 1 3",
        "2, 0\n0, 2\n3, 1\n1, 3",
        r"2,0\n0,2\n3,1\n1,3",
        "2 0;\n0 2;\n3 1;\n1 3",
        "(2,0), (0,2), (3,1), (1,3)",
        "(2, 0) (0, 2) (3, 1) and (1, 3).",
        "(2; 0), (0; 2), (3; 1), (1; 3)",
        "{(2,0), (0,2), (3,1), (1,3)}",
        r"$\{(2,0), (0,2), (3,1), (1,3)\}$",
        "D = (2,0), (0,2), (3,1), (1,3)",
        "[[2,0],[0,2],[3,1],[1,3]]",
        "{{2,0},{0,2},{3,1},{1,3}}",
        "[(2, 0), (0, 2), (3, 1), (1, 3)]",
        "[2 0; 0 2; 3 1; 1 3]",
        "X = [2, 0; 0, 2; 3, 1; 1, 3];",
        "X = [\n  2 0\n  0 2\n  3 1\n  1 3\n]",
        "[2 0 3 1; 0 2 1 3]'",
        "[[2. 0.]\n [0. 2.]\n [3. 1.]\n [1. 3.]]",
        "array([[2., 0.],\n       [0., 2.],\n       [3., 1.],\n       [1., 3.]], dtype=float32)",
        "X = np.array([[2, 0], [0, 2], [3, 1], [1, 3]])",
        "Matrix([[2, 0], [0, 2], [3, 1], [1, 3]])",
        "[ 2  0 ]\n[ 0  2 ]\n[ 3  1 ]\n[ 1  3 ]",
        "⎡2  0⎤\n⎢0  2⎥\n⎢3  1⎥\n⎣1  3⎦",
        "| 2  0 |\n| 0  2 |\n| 3  1 |\n| 1  3 |",
        "1/2 [[4,0],[0,4],[6,2],[2,6]]",
        "[[4,0],[0,4],[6,2],[2,6]]/2",
        "     [,1] [,2]\n[1,]    2    0\n[2,]    0    2\n[3,]    3    1\n[4,]    1    3",
        r"\begin{bmatrix} 2 & 0 \\ 0 & 2 \\ 3 & 1 \\ 1 & 3 \end{bmatrix}",
        r"$X = \frac{1}{2}\begin{pmatrix} 4 & 0 \\ 0 & 4 \\ 6 & 2 \\ 2 & 6 \\ \end{pmatrix}$",
        r"\[ \left[\begin{array}{cccc} 2 & 0 & 3 & 1 \\ 0 & 2 & 1 & 3 \end{array}\right]^T \]",
        "x,y; 2,0; 0,2; 3,1; 1,3",
        "x = 2, 0, 3, 1; y = 0, 2, 1, 3",
        "x = [2, 0, 3, 1], y = [0, 2, 1, 3]",
        "x = (2, 0, 3, 1)\ny = (0, 2, 1, 3)",
        "x <- c(2, 0, 3, 1)\ny <- c(0, 2, 1, 3)",
        "x 2 0 3 1\ny 0 2 1 3",
        "2\t\t0\n0\t2\n3\t1\n1\t\t3",
        "x: 2 0 3 1\ny: 0 2 1 3",
        "x = 2, 0,\n  3, 1\ny = 0, 2,\n  1, 3",
        "x = np.array([2, 0, 3, 1])\ny = np.array([0, 2, 1, 3])",
        '{"x": [2, 0, 3, 1], "y": [0, 2, 1, 3]}',
        '[["x", "y"], [2, 0], [0, 2], [3, 1], [1, 3]]',
        "   x  y\n0  2  0\n1  0  2\n2  3  1\n3  1  3",
        "4/2, 0; 0, sqrt(4); 1 + 2, 100%; 1e0, 2^2-1",
    ],
)
def test_notations(text):
    table = read(text)
    assert (cells(table), table.features) == (POINTS, ("x", "y"))
    assert not any(labels(table))


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1.5,-2.25\n1234.5,0.5\n3,4\n",
        "a,b\r\n1.5,-2.25\r\n1234.5,.5\r\n3,4",
        "a,b\r1.5,-2.25\r1234.5,.5\r3,4\r",
        "\ufeffa,b\n1.5,−2.25\n1234.5,50%\n+3,4.\n",
        'a,b\n1.5,-2.25\n"1,234.5",0.5\n3,4\n',
        '"a","b"\n"1,5","-2,25"\n"1.234,5","0,5"\n"3","4"\n',
        "a;b\n1,5;-2,25\n1234,5;0,5\n3;4\n",
        "a;b\n1,5;–2,25\n1\u00a0234,5;50 %\n3;4\n",
        "a;b\n1.5;-2.25\n1'234.5;0.5\n3;4\n",
        "sep=;\na;b\n1,5;-2,25\n1234,5;0,5\n3;4\n",
        "a\tb\n1,5\t-2,25\n1 234,5\t0,5\n3\t4\n",
        "a|b\n1.5|-2.25\n1234.5|0.5\n3|4\n",
        "     a      b\n   1.5  -2.25\n1234.5    0.5\n     3      4\n",
        "a b\n1,5 -2,25\n1234,5 0,5\n3 4\n",
        "a\u00a0\u00a0b\n1.5\u00a0 -2.25\n1234.5\u00a00.5\n3 4\n",
        "a ,\tb\n1.5 ,\t-2.25\n1234.5 ,\t0.5\n3 ,\t4\n",
        "a,b\n$1.50,-$2.25\n$1234.50,$0.50\n$3,$4\n",
        "a,b\n15e-1,-2.25E0\n1.2345e+03,5e-1\n3,4\n",
        "Results of 2024\n\na,b\n1.5,-2.25\n1234.5,0.5\n3,4\n",
        "Results,\nWeek 3,\n,\na,b\n1.5,-2.25\n,\n1234.5,0.5\n3,4\n,\n",
        "Results of week 3, all groups\na,b\n1.5,-2.25\n1234.5,0.5\n3,4\n",
        "Exported:,2024\na,b\n1.5,-2.25\n1234.5,0.5\n3,4\n",
        "Table 1\na b\n1.5 -2.25\n1234.5 0.5\n3 4\n",
        "# made, 2024\na,b\n1.5,-2.25\n# 7,8\n1234.5,0.5\n3,4\n",
        "# a,b\n1.5,-2.25\n1234.5,0.5\n3,4\n",
        "a,b\n(cm),(kg)\n1.5,-2.25\n1234.5,0.5\n3,4\n",
        "a,b,,\n1.5,-2.25,,\n1234.5,0.5,,\n3,4,,\n",
        "a,b\n1.5,-2.25,\n1234.5,0.5,\n3,4,\n",
        ",,\n,a,b\n,1.5,-2.25\n,1234.5,0.5\n,3,4\n",
        "a,b\n1.5,-2.25\n1234.5,0.5\n3,4\n\nSource: the 2024 survey\n",
        ",a,b\n0,1.5,-2.25\n1,1234.5,0.5\n2,3,4\n",
        "Id,a,b\n1,1.5,-2.25\n2,1234.5,0.5\n3,3,4\n",
        '"","a","b"\n"1",1.5,-2.25\n"2",1234.5,0.5\n"3",3,4\n',
        '"a" "b"\n"4" 1.5 -2.25\n"7" 1234.5 0.5\n"9" 3 4\n',
        'a,b,note\n1.5,-2.25,"two\nlines, 5"\n1234.5,0.5,\n3,4,ok\n',
        "a,b,day\n1.5,-2.25,2024-01-02\n1234.5,0.5,2024-01-03\n3,4,2024-01-04\n",
        "a,b,day\n1.5,-2.25,1/2/2024\n1234.5,0.5,1/3/2024\n3,4,1/4/2024\n",
        "day;a;b\n01.02.2024;1,5;-2,25\n02.02.2024;1234,5;0,5\n03.02.2024;3;4\n",
        "date,a,b\n45296,1.5,-2.25\n45333,1234.5,0.5\n45371,3,4\n",
        "age,a,b\n10-19,1.5,-2.25\n20-29,1234.5,0.5\n30+,3,4\n",
        "n,a,b\nA,1.5,-2.25\nB,1234.5,0.5\nC,3,4\nTotal,1239,2.25\n",
        "Some prose.\n\n| a | **b** |\n|--:|:-:|\n| 1.5 | $-2.25$ |\n| 1234.5 | 0.5 |\n| 3 | 4 |\n",
        "\\begin{table}\\caption{No. 1}\n\\begin{tabular}{r@{}r}\\toprule % 9 & 9\n"
        "$a$ & \\textbf{b} \\\\ \\midrule\n1.5 & $-2.25$ \\\\\n1\\,234.5 & 50\\% \\\\[2pt]\n"
        "3 & 4 \\\\ \\bottomrule\n\\end{tabular}\\end{table}",
    ],
)
def test_saved_tables(saved, text):
    table = read(saved(text))
    assert (cells(table), table.features, table.decimals) == (DECIMALS, ("a", "b"), True)
    assert_sums(table, DECIMALS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("names", [("Größe", "Höhe"), ("µ", "°C"), ("é", "€")])
def test_encodings(saved, encoding, names):
    table = read(saved(";".join(names) + "\n1,5;–2\n3;4\n", encoding))
    assert (table.features, cells(table)) == (names, exact("1.5 -2; 3 4"))


def test_other_encodings_are_named(saved):
    assert read(saved("рост,вес\n1,2\n", "cp1251"), encoding="cp1251").features == ("рост", "вес")


@pytest.mark.parametrize(
    "text",
    [
        "A(2,0), B(0,2), C(3,1), D(1,3)",
        "A = (2, 0)\nB = (0, 2)\nC = (3, 1)\nD = (1, 3)",
        "A: (2,0); B: (0,2); C: (3,1); D: (1,3)",
        "A,2,0; B,0,2; C,3,1; D,1,3",
        "name,x,y\nA,2,0\nB,0,2\nC,3,1\nD,1,3",
        "x y\nA 2 0\nB 0 2\nC 3 1\nD 1 3",
        "kind,x,y,name\nu,2,0,A\nu,0,2,B\nv,3,1,C\nv,1,3,D",
        ",name,x,y\n0,A,2,0\n1,B,0,2\n2,C,3,1\n3,D,1,3",
    ],
)
def test_labels(text):
    table = read(text)
    assert (cells(table), table.features, labels(table)) == (POINTS, ("x", "y"), list("ABCD"))


def test_lists_among_prose_with_non_breaking_spaces():
    gap = "\u00a0 \u00a0 "
    table = read(
        f"Two data sets.\n{gap}X{gap}={gap}1,{gap}2,{gap}10.\n{gap}Y = 1,{gap}4,{gap}100.\n"
    )
    assert (cells(table), table.features) == (exact("1 1; 2 4; 10 100"), ("X", "Y"))


def test_aligned_names_may_hold_spaces():
    table = read("City name   Sea level  Rain\nNew York    2          0\nOslo        0          2")
    assert (table.features, labels(table)) == (("Sea level", "Rain"), ["New York", "Oslo"])


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("4,1", {}, "4 1"),
        ("(4, 1)", {}, "4 1"),
        ("[4 1]", {}, "4 1"),
        ("P(4, 1)", {}, "4 1"),
        ("-4", {}, "-4"),
        ("1; 2; 4", {}, "1; 2; 4"),
        ("[[1],[2],[4]]", {}, "1; 2; 4"),
        ("x = 1, 2, 4", {}, "1; 2; 4"),
        ("(1+2)/2, 1; 1, (2+3)", {}, "3/2 1; 1 5"),
        ("1,5 2,5; 3,5 4,5", {}, "1.5 2.5; 3.5 4.5"),
        ("Sample 1 2 3\nSample 2 5 6", {}, "2 3; 5 6"),
        ("Sample 1,2\nSample 2,5", {}, "2; 5"),
        ("x\n1,5\n2,5", {"decimal": ","}, "1.5; 2.5"),
        ("x\n1,5\n2,5", {"delimiter": ","}, "1 5; 2 5"),
        ('a,b\n"1,234",1\n987,2', {}, "1234 1; 987 2"),
        ("a;b\n1,234;1\n2,345;2", {"decimal": ","}, "1.234 1; 2.345 2"),
        ("a;b\n1,234;1\n2,345;2", {"decimal": "."}, "1234 1; 2345 2"),
        ("a;b\n1.234;1,5\n2.345;2", {}, "1234 1.5; 2345 2"),
        ("1:2\n3:4", {"delimiter": ":"}, "1 2; 3 4"),
        ("c,2019,2020\nA,1,2\nB,3,4", {"header": True}, "1 2; 3 4"),
        ("2019,2020\n1,2\n3,4", {"header": False}, "2019 2020; 1 2; 3 4"),
        (",2019,2020\nA,1,2\nB,3,4", {}, "1 2; 3 4"),
        (",0,1\n0,5,6\n1,7,8", {}, "5 6; 7 8"),
        ("k,a,b\n17,1,2\n12,3,4", {"labels": "k"}, "1 2; 3 4"),
        ("17,1,2\n12,3,4", {"labels": "1"}, "1 2; 3 4"),
        ("a,b,c\n1,2,x\n3,4,5", {"columns": ("B", "1")}, "2 1; 4 3"),
        ("1,2,3\n4,5,6", {"columns": ("z", "x")}, "3 1; 6 4"),
        ("m,a\n1/2000,1\n3/2000,2", {"columns": ("m",)}, "1/2000; 3/2000"),
        ("Feature,A,B,C,D\nu,1,2,3,4\nv,5,6,7,8", {}, "1 5; 2 6; 3 7; 4 8"),
        ("x,1,2,3\ny,4,5,6", {"labels": "1"}, "1 2 3; 4 5 6"),
        ("1,2,3; 4,5,6", {"features_in_rows": True}, "1 4; 2 5; 3 6"),
        ("Title\n,A,B,C\nu,1,2,3\nv,4,5,6", {"features_in_rows": True}, "1 4; 2 5; 3 6"),
        ("t,2019,2020\nu,1,2\nv,4,5", {"features_in_rows": True, "header": True}, "1 4; 2 5"),
        ("x = 1,2,3; y = 4,5,6", {"features_in_rows": True}, "1 4; 2 5; 3 6"),
        ("A: 1,2\nB: 3,4\nC: 5,6", {"labels": "1"}, "1 2; 3 4; 5 6"),
        ("car,a\nFiat,1\nSaab,2\n911,3\nAudi,4", {}, "1; 2; 3; 4"),
    ],
)
def test_options_and_small_shapes(text, options, expected):
    assert cells(read(text, **options)) == exact(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2; 3; 4,5", "Row 2 has 1 cell"),
        ("1; 2,3; 4,5", "Row 1 has 1 cell"),
        ("A,1; B,2,3; C,4,5", "Row 1 has 2 cells"),
        ("Bob Lee 3 4\nAnn 1 2\nCy 5 6", "Row 1 has 4 cells"),
        ("New York City,3\nAnn,1,2\nCy,5,6", "Row 1 has 2 cells"),
        ("A,,\nB,1,2\nC,5,6", "Row 1, column 2: the cell is empty"),
        ("X1,4,8,13\nX2,11,4,5", "--features-in-rows"),
        ("x,y,z\n1,2\n3,4", "Row 1 has 3 cells"),
        ("x,y\n5,1,2\n7,3,4", "names 2 columns"),
        ("x,y\n1,2\n1O,4\n5,6", "Row 3, column 1: '1O' is not a number"),
        ("1O,2\n3,4\n5,6", "Row 1, column 1: '1O'"),
        ("1O; 2; 3", "Row 1, column 1: '1O'"),
        ("x,y\n1O,2\n2O,4", "Row 2, column 1: '1O'"),
        ("x,y\nabc,abc\n1,2\n3,4", "Row 2, column 1: 'abc'"),
        ("n,x\nA,abc\nB,2\nC,3", "Row 2, column 2: 'abc'"),
        ("x,y\n1,\n3,4", "Row 2, column 2: the cell is empty.*--drop-incomplete"),
        ("x,y\nNA,NA\n3,4", "Row 2, column 1: 'NA'"),
        ("x,y\n1,NA\n3,NA", "Row 2, column 2: 'NA'"),
        ("x,y\n1,inf\n3,4", "'inf' is not a number"),
        ("x,y\n1,#DIV/0!\n3,#DIV/0!", "#DIV/0!"),
        ("x,y\n1,5 kg\n3,6 kg", "'5 kg' is not a number"),
        ("x,y\n1,<0.1\n3,<0.1", "'<0.1' is not a number"),
        ("x,y\n1,(2.5)\n3,4", "negative amount"),
        ("x,y\n1,2\n3,2024-01-02", "Row 3, column 2"),
        ("x,y\n1,1/0\n3,4", "divides by zero"),
        ("a;b\n1,234;1\n2,345;2", "--decimal"),
        ("a;b\n1.234;1\n2.345;2", "--decimal"),
        ('a,b\n"1,234",1\n"2,345",2', "--decimal"),
        ("a;b\n1,5;2,5\n3.5;4,5", "Row 3, column 1.*decimal mark"),
        ("x\n1,5\n2,5", "--decimal , for one"),
        ("country,2019,2020\nA,1,2\nB,3,4", "--header"),
        ("x,2019,2020\n5,1,2\n6,3,4", "--header"),
        ("m,a\n01/2024,1\n02/2024,2", "dates or fractions"),
        ("A: 1,2\nB: 3,4\nC: 5,6", "--features-in-rows"),
        ("x = 1, 2, 3\ny = 1, 4", "column 4"),
        ("(a,0), (-a,0), (0,1)", "--parameters"),
        ("t,1; -t,2; 2t,3", "--parameters"),
        ("[[1 ... 3]\n [4 ... 6]]", "shortened"),
        ('x,y,n\n1,2,"a\n3,4,b\n5,6,c', "Row 2: a quotation mark"),
        ("x,y", "no rows of numbers"),
        ("x,y\np,q\nr,s", "no column of numbers"),
        ("a,b\nu,v\n1,2\n3,4", "second row of headings"),
        ('"X = 1",2,3\n"Y = 1",4,9', "'X = 1' is not a number"),
        (" \n ", "empty"),
        ("1e999999999,1; 2,3", "limit"),
        ("9^9^9^9,1; 2,3", "limit"),
        ("1" * 2001 + ",1; 2,3", "limit"),
        ("iris.cvs", "No such file: 'iris.cvs'"),
        ("data/iris", "No such file"),
        ("results (1), final.csv", "No such file"),
        ("my data 2", "No such file"),
        ("2024.csv", "No such file"),
    ],
)
def test_messages(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_notes_say_what_was_left_out():
    table = read("Survey\nid,a,b,kind\n1,1,2,u\n2,NA,3,u\n3,4,,v\n4,5,6,v", drop_incomplete=True)
    assert cells(table) == exact("1 2; 5 6")
    assert table.notes == (
        "The line 'Survey' above the table was set aside.",
        "Column 'kind' holds text and was set aside.",
        "Column 'id' holds identifiers and was set aside.",
        "2 incomplete rows were dropped.",
    )


def test_whole_numbers_and_fractions_are_not_decimals():
    assert not read("1, 1/2; 2., 3").decimals
    assert read("1, 2.0; 2, 3").decimals


def test_a_folder_and_a_binary_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read(tmp_path)
    (tmp_path / "picture").write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match="--encoding"):
        read(tmp_path / "picture")

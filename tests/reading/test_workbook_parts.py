"""What a sheet holds besides its values: formulas never calculated, and hidden rows and columns."""

import io
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableColumn, TableRow, TableRowGroup
from odf.text import P

from exactpca.errors import InputError
from tests.reading import support
from tests.reading.support import cells, exact, labels

ROWS = [["a", "b", "c"], [1, 2, 7], [3, 3, 9], [5, 1, 4], [8, 6, 2]]


def read(data, **options):
    return support.read(io.BytesIO(data), **options)


def written(change, rows=ROWS):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet("Notes").write("A1", "Read me")
        sheet = book.add_worksheet("Data")
        for i, row in enumerate(rows):
            sheet.write_row(i, 0, row)
        change(sheet)
    return file.getvalue()


def rewritten(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(*change(name, old.read(name).decode()))
    return file.getvalue()


def differences(values):
    def change(sheet):
        sheet.write("D1", "d")
        for n, value in enumerate(values, 2):
            sheet.write_formula(f"D{n}", f"=A{n}-B{n}", None, value)

    return change


def hide(rows=(), columns=(), **more):
    def change(sheet):
        for row in rows:
            sheet.set_row(row - 1, None, None, {"hidden": True, **more})
        for span in columns:
            sheet.set_column(span, None, None, {"hidden": True})

    return change


def renamed(name, text):
    return (part.replace("sheet2.xml", "marks.xml") for part in (name, text))


def prefixed(name, text):
    if name.endswith(("sheet2.xml", "workbook.xml")):
        text = re.sub(r"<(/?)(?=\w)", r"<\1x:", text).replace("xmlns=", "xmlns:x=")
    return name, text


def unplaced(name, text):
    return name, re.sub(r' r="\w+"', "", text) if name.endswith("sheet2.xml") else text


@pytest.mark.parametrize("style", [lambda *part: part, renamed, prefixed, unplaced])
@pytest.mark.parametrize(("value", "message"), [(0, "was never calculated"), ("", "has no saved")])
def test_formulas_with_no_value_are_found_in_any_xml(style, value, message):
    with pytest.raises(InputError, match=f"cell D2 {message}"):
        read(rewritten(written(differences([value] * 4)), style))


@pytest.mark.parametrize("values", [[-1, 0, 4, 2], [0, 0, 4, 0]])
def test_a_zero_among_supplied_values_is_real(values):
    assert [row[3] for row in cells(read(written(differences(values))))] == values


@pytest.mark.parametrize(
    ("more", "cell"),
    [
        (lambda sheet: sheet.write_column("E2", [f"=A{n}-C{n}" for n in range(2, 6)]), "E2"),
        (lambda sheet: sheet.write("D6", "=SUM(D2:D5)"), "D6"),
        (lambda sheet: sheet.write_array_formula("E2:E5", "{=2*A2:A5}", None, 2), "E2"),
    ],
)
def test_supplied_values_do_not_vouch_for_other_formulas(more, cell):
    with pytest.raises(InputError, match=f"cell {cell} was never calculated"):
        read(written(lambda sheet: (differences([-1, 0, 4, 2])(sheet), more(sheet))))


def test_zeros_saved_by_a_spreadsheet_program_are_real():
    data = written(differences([0] * 4))
    saved = rewritten(data, lambda name, text: (name, text.replace(' fullCalcOnLoad="1"', "")))
    assert [row[3] for row in cells(read(saved))] == [0] * 4
    assert "Every formula on the sheet holds 0" in read(saved).notes[1]


def test_formulas_that_are_not_used_do_no_harm():
    data = written(differences([0] * 4))
    assert cells(read(data, columns=("b", "1"))) == exact("2 1; 3 3; 1 5; 6 8")
    data = written(lambda sheet: (differences([0] * 4)(sheet), hide(columns=["D:D"])(sheet)))
    assert read(data).features == ("a", "b", "c")
    with pytest.raises(InputError, match="never calculated"):
        read(data, columns=("a", "d"))


def ods(folded=False):
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(Table(name="Empty"))
    book.spreadsheet.addElement(table := Table(name="Data"))
    for visibility in ("visible", "collapse", "visible"):
        table.addElement(TableColumn(visibility=visibility))
    for number, values in enumerate(ROWS, 1):
        parent = table
        if number == 3 and folded:
            table.addElement(parent := TableRowGroup())
        hidden = "collapse" if folded else "filter"
        parent.addElement(row := TableRow(visibility=hidden if number == 3 else "visible"))
        for value in values:
            kind = {"valuetype": "float", "value": value} if number > 1 else {"valuetype": "string"}
            row.addElement(cell := TableCell(**kind))
            cell.addElement(P(text=str(value)))
    table.addElement(TableRow(visibility="collapse", numberrowsrepeated=1_000_000))
    book.write(file := io.BytesIO())
    return file.getvalue()


def by_openpyxl():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["B"].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: written(hide([3], ["B:B", "F:XFD"])),
        lambda: rewritten(written(hide([3], ["B:B"])), prefixed),
        by_openpyxl,
        ods,
    ],
)
def test_hidden_rows_and_columns_are_set_aside(make):
    table = read(data := make())
    assert (cells(table), table.features) == (exact("1 7; 5 4; 8 2"), ("a", "c"))
    assert table.notes[-2:] == (
        "Row 3 is hidden or filtered out, and was set aside.",
        "Column 'b' is hidden and was set aside.",
    )
    table = read(data, columns=("c", "B"))
    assert cells(table) == exact("7 2; 4 1; 2 6")
    assert "Hidden in the sheet, and read as asked: 'b'." in table.notes
    assert cells(read(data, columns=("3", "1"))) == exact("7 1; 4 5; 2 8")
    assert "Hidden in the sheet, and read as asked: 'b'." in read(data, groups="b").notes
    assert labels(read(data, labels="b")) == ["2", "1", "6"]
    assert labels(read(data, labels="3")) == ["7", "4", "2"]


def test_messages_count_hidden_columns():
    data = written(hide(columns=["A:A"]), [*ROWS, [1, 2, "1O"]])
    with pytest.raises(InputError, match="row 6, column 3"):
        read(data)


@pytest.mark.parametrize("make", [lambda: written(hide([3], level=1)), lambda: ods(folded=True)])
def test_a_collapsed_group_may_show_only_subtotals(make):
    with pytest.raises(InputError, match="row 3 is hidden in a collapsed group"):
        read(make())


def test_a_total_that_counts_hidden_rows_is_no_sample():
    assert cells(read(written(hide([3]), [*ROWS, [17, 12, 22]]))) == exact("1 2 7; 5 1 4; 8 6 2")


def test_a_variable_hidden_in_a_given_matrix():
    rows = [["", "u", "v", "w"], ["u", 7, 1, 2], ["v", 1, 5, 0], ["w", 2, 0, 4]]
    data = written(hide([3], ["C:C"]), rows)
    assert cells(read(data, given=True)) == exact("7 2; 2 4")
    assert cells(read(data, given=True, columns=("u", "v"))) == exact("7 1; 1 5")


def test_features_in_rows():
    data = written(hide([2], ["C:C"]), [["u", 1, 2, 3], ["v", 4, 5, 6], ["w", 7, 8, 0]])
    assert cells(read(data, features_in_rows=True)) == exact("1 7; 3 0")
    assert cells(read(data, features_in_rows=True, columns=("v", "u"))) == exact("4 1; 6 3")


@pytest.mark.parametrize("change", [hide([2, 3, 4, 5]), hide(columns=["A:C"])])
def test_nothing_is_left(change):
    with pytest.raises(InputError, match="of numbers is hidden"):
        read(written(change))


def test_the_numbers_in_a_message_count_hidden_columns():
    samples = [[9, n * 7 % 11 + 0.5, n * n % 13 + 0.5, 1 + n % 2, n > 4] for n in range(9)]
    hide = lambda sheet: sheet.set_column(0, 0, None, None, {"hidden": True})  # noqa: E731
    data = written(hide, [["old", "a", "b", "sex", "passed"], *samples])
    with pytest.raises(InputError, match=r"--groups 4 .* --columns 2-4 "):
        read(data)
    assert read(data, groups="4").features == ("a", "b")
    assert read(data, columns=("2-4",)).features == ("a", "b", "sex")

"""`exactpca check`: statuses, templates, formats, a class at once, and a class folder."""

import csv
import json

import pytest
from click.testing import CliRunner

import exactpca
from exactpca.cli import main

FOUR = "2,0; 0,2; 3,1; 1,3"
RIGHT = "cov = 5/3, -1; -1, 5/3\neigenvalues = 2.67, 0.67\n"
FOLLOWED = "cov = 3, -1; -1, 3\neigenvalues = 4, 2\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, **more):
    return CliRunner().invoke(main, ["check", *arguments], catch_exceptions=False, **more)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def gradebook(text):
    return {row["name"]: row for row in csv.DictReader(text.splitlines())}


@pytest.mark.parametrize(("work", "status"), [(RIGHT, 0), (FOLLOWED, 1), ("cov = ?", 2)])
def test_exit_status_from_a_file_the_arguments_or_the_input(tmp_path, work, status):
    write(tmp_path, {"work.txt": work})
    results = run(FOUR, "work.txt"), run(FOUR, work), run(FOUR, "-", input=work)
    assert [result.exit_code for result in results] == [status] * 3


def test_template_is_nothing_to_check_until_it_is_filled_in(tmp_path):
    assert run(FOUR, "--template", "-o", "work.txt").exit_code == 0
    assert "nothing to check" in run(FOUR, "work.txt").stderr
    blank = (tmp_path / "work.txt").read_text()
    write(tmp_path, {"work.txt": blank.replace("covariance = ", "covariance = 5/3, -1\n-1, 5/3")})
    items = json.loads(run(FOUR, "work.txt", "--format", "json").stdout)["items"]
    assert [(item["quantity"], item["verdict"]) for item in items] == [("covariance", "correct")]


@pytest.mark.parametrize(
    "arguments", [("--template", "-o"), ("work.txt", "-o"), (".", "--gradebook")]
)
def test_work_is_never_overwritten(tmp_path, arguments):
    write(tmp_path, {"work.txt": RIGHT})
    assert run(FOUR, *arguments, "work.txt").exit_code == 2
    assert (tmp_path / "work.txt").read_text(encoding="utf-8") == RIGHT


@pytest.mark.parametrize("format", ["text", "latex", "markdown", "html", "json", "csv"])
@pytest.mark.parametrize("count", [1, 2])
def test_every_format_names_the_first_mistake(format, count):
    result = run(FOUR, *[FOLLOWED] * count, "--format", format)
    assert result.exit_code == 1
    assert "covariance" in result.stdout


def test_report_displays_in_a_notebook_and_cannot_be_changed():
    report = exactpca.check(FOUR, FOLLOWED)
    assert "First mistake: covariance" in report._repr_mimebundle_()["text/markdown"]
    with pytest.raises(AttributeError):
        report.verdict = "correct"


def test_a_class_gets_one_gradebook_and_a_bad_file_stops_nobody(tmp_path):
    files = {"a.txt": RIGHT, "b.txt": "cov = oops", "=SUM(A1).txt": FOLLOWED, "d.txt": "λ1 = 8/3"}
    write(tmp_path, files)
    result = run(FOUR, *files, "--gradebook", "marks.csv")
    rows = gradebook((tmp_path / "marks.csv").read_text(encoding="utf-8"))
    columns = ("verdict", "covariance", "eigenvalues", "total")
    assert {name: [row[column] for column in columns] for name, row in rows.items()} == {
        "a.txt": ["correct", "1", "1", "2"],
        "b.txt": ["unreadable", "", "", ""],
        "'=SUM(A1).txt": ["mistake", "0.33", "1", "1.33"],
        "d.txt": ["incomplete", "", "0.5", "0.5"],
    }
    assert result.exit_code == 2
    assert "b.txt could be checked. Not checked, line 1" in result.stderr
    assert result.stdout.count("No mistakes.") == 1


def test_one_script_does_not_affect_the_next():
    works = [FOLLOWED, "λ = 4, 2", RIGHT, "cov = 1.67, -1; -1, 1.67\nλ1 = 2.6700", "λ1 = 2.6700"]
    together = [report.to_dict() for report in exactpca.check(FOUR, works)]
    assert together == [exactpca.check(FOUR, work).to_dict() for work in works]


def class_folder(tmp_path, version=1):
    # Scaling the four points by m gives the eigenvalues 8m²/3 and 2m²/3.
    names = ["ann", "ann-lee", "bo", "cy", "di", "ed"]
    record = {
        "format_version": version,
        "options": {"divisor": "n-1", "k": 1},
        "marks": {"mean": 1, "eigenvalues": 3},
        "students": [
            {
                "name": name.title(),
                "id": name,
                "data": [[2 * m, 0], [0, 2 * m], [3 * m, m], [m, 3 * m]],
                "options": {},
            }
            for m, name in enumerate(names, 1)
        ],
    }
    write(tmp_path, {"class/keys/class.json": json.dumps(record)})


def test_each_student_is_marked_against_their_own_variant(tmp_path):
    class_folder(tmp_path)
    returned = {
        "in/homework.txt": "exercise = ann\nmean = 1.5, 1.5\nλ = 8/3, 2/3",
        "in/Ann Lee_1234.txt": "mean = 3, 3\nλ = 8/3, 2/3",
        "in/bo.txt": "exercise = bo\nmean = \nλ1 = 24",
        "in/work (2).txt": "exercise = cy\nsee me\nmean = 6, 6",
        "in/ed.txt": "mean = 9, 9",
        "in/ed late.txt": "mean = 9, 8",
        "in/notes.txt": "mean = 1, 1",
    }
    write(tmp_path, returned)
    rows = gradebook(run("class", "in", "--format", "csv").stdout)
    assert [(name, row["verdict"], row["mean"], row["total"]) for name, row in rows.items()] == [
        ("Ann", "correct", "1", "4"),
        ("Ann-Lee", "mistake", "1", "2.5"),
        ("Bo", "incomplete", "0", "1.5"),
        ("Cy", "incomplete", "1", "1"),
        ("Di", "missing", "", ""),
        ("Ed", "unreadable", "", ""),
        (str(next(tmp_path.glob("in/notes.txt")).relative_to(tmp_path)), "unreadable", "", ""),
    ]


def test_a_class_folder_that_cannot_be_used_says_why(tmp_path):
    assert "no keys/class.json" in run(".", RIGHT).stderr
    class_folder(tmp_path, version=2)
    assert "later release" in run("class", RIGHT).stderr
    class_folder(tmp_path)
    assert "leave out divisor" in run("class", RIGHT, "--divisor", "n").stderr
    assert "nothing to check" in run("class", "exercise = bo\nmean =").stderr
    write(tmp_path, {"class/keys/class.json": "[]"})
    assert "damaged" in run("class", RIGHT).stderr

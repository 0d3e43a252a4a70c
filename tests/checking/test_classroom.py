"""Marks that a fair marker would give, each to the right student."""

import csv
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import exactpca
from exactpca.cli import main
from tests.checking.students import steps, work

NAMES = ["Karl Pearson", "Łukasz Żółć", "Ann Lee", "Ann", "Alicia Key", "Bo Müller", "李 伟"]
KARL = [[2, 5], [1, 5], [5, 3], [5, 1], [7, 11]]  # of seed 7: S = [[6, 3], [3, 14]], λ = 15 and 5


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make_class(folder="class", names=NAMES, seed=7, **options):
    exercises = exactpca.generate(seed=seed, roster=names, **options)
    exercises.save_class(folder, format="text")
    return {each.student.name: each.data for each in exercises}


def hand_in(files):
    for name, text in files.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_text(text, encoding="utf-8")


def rows(*sources, folder="class"):
    text = exactpca.check(folder, list(sources or ["in"])).to_csv()
    return {row["name"]: row for row in csv.DictReader(text.splitlines())}


def karl(answers, **options):
    if not Path("class").exists():
        make_class(**options)
    text = answers if isinstance(answers, str) else work(answers)
    return rows(f"exercise = karl-pearson\n{text}")["Karl Pearson"]


def run(*arguments):
    return CliRunner().invoke(main, ["check", *arguments], catch_exceptions=False)


def test_a_name_costs_nothing_and_an_unreadable_line_only_its_own_marks():
    row = karl("Name: Karl Pearson\n" + work(steps(KARL)))
    assert (row["verdict"], row["total"], row["out_of"], row["note"]) == ("correct", "16", "16", "")
    unfinished = {name: values for name, values in steps(KARL).items() if name != "scores"}
    row = karl(work(unfinished) + "scores = ran out of time")
    assert (row["verdict"], row["total"]) == ("partly-read", "13")
    assert "line 8: “scores = ran out of time”" in row["note"]


def test_credit_goes_by_entry():
    answers = steps(KARL)
    answers["components"][1, 0] *= -1
    answers["scores"][2] += 1
    row = karl(answers)
    assert (row["components"], row["scores"], row["total"]) == ("3", "2.4", "14.4")


@pytest.mark.parametrize(
    ("changes", "total"),
    [
        ({"matrix": [[7, 3], [3, 14]]}, 15),  # one of three entries
        ({"matrix": [[4.8, 2.4], [2.4, 11.2]]}, 13),  # divided by n
        ({"matrix": [[24, 12], [12, 56]]}, 13),  # not divided
        ({"mean": [5, 5]}, 15.5),
        ({"matrix": [[2, 0], [0, 1]]}, 1),
        ({"matrix": [[6, 0], [0, 14]]}, 3),  # the variances are right
        ({"matrix": [[3, 1], [1, 2]]}, 1),
        ({"matrix": [[10, 1], [1, 10]]}, 1),
        ({"matrix": [[7, 2.5], [2.5, 12]]}, 13),  # each entry a little off
    ],
)
def test_following_through_is_for_real_attempts(changes, total):
    row = karl(steps(KARL, **changes))
    assert float(row["total"]) == total
    assert ("earns no marks" in row["note"]) == (total <= 4)


def test_guessed_components_earn_nothing_nor_do_their_scores():
    row = karl("components ≈ 0,1; 1,0\nscores = 0, 0, -2, -4, 6")
    assert (row["verdict"], row["total"]) == ("mistake", "0")


@pytest.mark.parametrize("options", [{}, {"features": 3}, {"given": "covariance"}])
def test_a_neighbours_answers_earn_a_quarter_at_most_and_are_flagged(options):
    tables = make_class(**options)
    for mine, theirs in zip(NAMES, [*NAMES[1:], NAMES[0]], strict=True):
        answers = steps(tables[theirs], tables[theirs] if "given" in options else None)
        for name in ("mean", "covariance", "scores") * ("given" in options):
            del answers[name]
        hand_in({f"{mine}.txt": work(answers)})
    for row, theirs in zip(rows().values(), [*NAMES[1:], NAMES[0]], strict=True):
        assert float(row["total"]) <= float(row["out_of"]) / 4
        assert f"fits the exercise of {theirs}." in row["note"]


def test_a_slip_that_gives_a_neighbours_matrix_is_no_copying():
    tables = make_class()
    row = karl(steps(KARL, np.cov(np.array(tables["Ann"]).T)))
    assert "fits the exercise" not in row["note"]


@pytest.mark.parametrize("digits", [2, 4])
def test_the_places_on_the_sheet_are_the_places_demanded(digits):
    make_class(digits=digits)
    sheet = Path("class/students/karl-pearson/karl-pearson-sheet.txt").read_text(encoding="utf-8")
    assert f"to {digits} decimal places" in " ".join(sheet.split())
    assert karl(work(steps(KARL), places=digits))["total"] == "16"
    short = karl(work({"components": steps(KARL)["components"]}, places=digits - 1))
    assert (short["diagnosis"], short["components"]) == ("too-few-digits", "2")


@pytest.mark.parametrize(("sign", "marks"), [(None, "4"), ("largest", "3"), ("first", "3")])
def test_a_sign_rule_is_stated_and_enforced_only_if_asked_for(sign, marks):
    row = karl("components = (-1, -3)/√10, (3, -1)/√10", sign=sign)
    sheet = Path("class/students/karl-pearson/karl-pearson-sheet.txt").read_text(encoding="utf-8")
    assert ("positive" in sheet, row["components"]) == (sign is not None, marks)


@pytest.mark.parametrize(("error", "marks"), [("20", "1"), ("5", "0")])  # (n − 1)λ₂ = 4·5
def test_the_squared_error_is_marked(error, marks):
    row = karl(f"reconstruction_error = {error}", k=1)
    assert (row["reconstruction_error"], row["out_of"]) == (marks, "19")


def test_partial_work_is_incomplete():
    row = karl("λ1 = 15\nv1 = 1, 3\nv2 = 3, -1")
    assert (row["verdict"], row["eigenvalues"], row["components"]) == ("incomplete", "1", "2")
    works = [work(steps(KARL)), work(steps(KARL)), "mean = 4, 5\nλ1 = 15"]
    *_, last = csv.DictReader(exactpca.check(KARL, works).to_csv().splitlines())
    assert (last["verdict"], last["total"], last["out_of"]) == ("incomplete", "1.5", "7")


@pytest.mark.parametrize(
    ("file", "owner"),
    [
        ("Łukasz Żółć.txt", "Łukasz Żółć"),
        ("Z\u0307o\u0301łc\u0301, Łukasz (2).TXT", "Łukasz Żółć"),
        ("leeann_4711_99_homework.txt", "Ann Lee"),
        ("Ann Lee_17_assignsubmission_file/work.txt", "Ann Lee"),
        ("ann.txt", "Ann"),
        ("alicia-key.txt", "Alicia Key"),
        ("BoMueller3.txt", "Bo Müller"),
        ("李伟.txt", "李 伟"),
    ],
)
def test_a_file_is_matched_by_its_name(file, owner):
    hand_in({file: work(steps(make_class()[owner]))})
    assert {name: row["total"] for name, row in rows().items() if row["total"]} == {owner: "16"}


def test_namesakes_are_never_guessed_between():
    tables = make_class(names=["Li Wei", "Li Wei"])
    first, second = (work(steps(table)) for table in tables.values())
    hand_in({"Li Wei.txt": second, "li-wei (2).txt": "exercise = li-wei\n" + first})
    assert [row["verdict"] for row in rows().values()] == ["correct", "missing", "unreadable"]


@pytest.mark.parametrize(
    "name", ["Ann Lee.txt", "leeann_12_98_karl-pearson.txt", "Ann Lee_17_file/karl-pearson.txt"]
)
def test_a_file_with_anothers_exercise_line_takes_nothing_from_them(name):
    make_class()
    right = work(steps(KARL), "karl-pearson")
    hand_in({"karl-pearson.txt": right, name: right})
    book = rows()
    assert (book["Karl Pearson"]["total"], book["Karl Pearson"]["note"]) == ("16", "")
    assert book["Ann Lee"]["total"] == "0"
    assert "but the exercise line of Karl Pearson" in book["Ann Lee"]["note"]


def test_a_folder_of_many_students_work_is_nobodys():
    tables = make_class()
    ids = {"Karl Pearson": "karl-pearson", "Ann Lee": "ann-lee", "Alicia Key": "alicia-key"}
    hand_in({f"ann/{i}.txt": work(steps(tables[n]), own) for i, (n, own) in enumerate(ids.items())})
    assert {name for name, row in rows().items() if row["total"] == "16"} == set(ids)


@pytest.mark.parametrize("name", ["for ann/karl-pearson.txt", "please look, ann.txt"])
def test_a_name_of_one_word_among_others_claims_nothing(name):
    make_class()
    hand_in({name: work(steps(KARL), "karl-pearson")})
    assert {name: row["total"] for name, row in rows().items() if row["total"]} == {
        "Karl Pearson": "16"
    }


def test_work_from_another_week_is_noticed_and_displaces_nothing():
    make_class()
    other = make_class("other", seed=8)
    blank = Path("other/students/karl-pearson/karl-pearson.txt").read_text(encoding="utf-8")
    hand_in({"old.txt": blank + work(steps(other["Karl Pearson"]))})
    row = rows()["Karl Pearson"]
    assert (row["verdict"], "another class or week" in row["note"]) == ("unreadable", True)
    hand_in({"new.txt": work(steps(KARL), "karl-pearson")})
    row = rows()["Karl Pearson"]
    assert (row["total"], "old.txt" in row["note"]) == ("16", True)
    assert (
        "another class or week" in karl(steps([[9, 1], [12, 2], [10, 0], [20, 1], [9, 1]]))["note"]
    )


def test_every_file_that_is_not_marked_is_reported():
    make_class()
    files = {"Ann Lee.pdf": "%PDF", "scan.jpg": "", "ann.txt": "λ1 = 1", "ann 2.txt": "λ1 = 2"}
    hand_in(
        files | {"karl-pearson.txt": work(steps(KARL)), "Karl Pearson.docx": "", ".DS_Store": ""}
    )
    result = run("class", "in", "--format", "csv")
    assert result.exit_code == 2
    for name in (*files, "Karl Pearson.docx"):
        assert name in result.stdout and name in result.stderr
    assert "DS_Store" not in result.output


def test_work_may_be_returned_into_the_class_folder_or_a_copy_of_it():
    make_class()
    with Path("class/students/karl-pearson/karl-pearson.txt").open("a", encoding="utf-8") as file:
        file.write(work(steps(KARL)))
    shutil.copytree("class/students", "in")
    for folder in ("class", "in"):
        book = rows(folder)
        assert [row["verdict"] for row in book.values()] == ["correct"] + ["missing"] * 6
        assert book["Karl Pearson"]["note"] == ""
    assert book["Ann"]["note"].endswith("ann.txt is blank.")


@pytest.mark.parametrize(("format", "suffix"), [("text", "txt"), ("html", "html")])
def test_each_student_gets_feedback_that_names_nobody_else(format, suffix):
    make_class()
    hand_in({"Ann Lee.txt": work(steps(KARL), "karl-pearson")})
    for _ in range(2):  # the first run's feedback is no work for the second
        assert run("class", "in", "-o", "in/back/", "--format", format).exit_code == 1
    assert len(list(Path("in/back").iterdir())) == len(NAMES)
    text = Path(f"in/back/ann-lee-feedback.{suffix}").read_text(encoding="utf-8")
    assert "First mistake: mean" in text and "Total" in text and "Karl" not in text


def test_feedback_replaces_neither_work_nor_the_feedback_of_those_marked_before():
    make_class()
    right = work(steps(KARL), "karl-pearson")
    hand_in({"karl-pearson-feedback.txt": right})
    assert "may hold work" in run("class", "in", "-o", "in/").stderr
    assert Path("in/karl-pearson-feedback.txt").read_text(encoding="utf-8") == right
    run("class", "in", "-o", "back/")
    run("class", "exercise = ann\nλ1 = 1", "-o", "back/")
    assert "No mistakes" in Path("back/karl-pearson-feedback.txt").read_text(encoding="utf-8")
    assert "First mistake" in Path("back/ann-feedback.txt").read_text(encoding="utf-8")


def test_one_writers_extra_working_costs_the_others_nothing():
    works = [work(steps(KARL))] * 2 + [work(steps(KARL)) + "trace = 20\nv1 = 1, 3"]
    assert exactpca.check(KARL, works).verdict == "correct"


def test_copied_scores_are_flagged_where_no_matrix_is_asked_for():
    tables = make_class(parts="scores")
    row = karl({"scores": steps(tables["Ann"])["scores"]})
    assert (row["total"], "fits the exercise of Ann." in row["note"]) == ("0", True)


def test_feedback_files_of_one_name_do_not_replace_each_other():
    hand_in(
        {"a/work.txt": "λ1 = 15", "b/work.txt": "λ1 = 16", "é.txt": "λ1 = 15", "e.txt": "λ1 = 1"}
    )
    exactpca.check(KARL, "in").save_feedback("back")
    assert len(list(Path("back").iterdir())) == 4


def test_a_class_folder_of_the_first_release_still_marks():
    folder = Path(__file__).with_name("first_release")
    blank = (folder / "karl-pearson.txt").read_text(encoding="utf-8")
    answers = steps(KARL)
    answers["reconstruction"] = answers["mean"] + answers["scores"] @ answers["components"][:1]
    row = rows(blank + work(answers, places=2), folder=folder)["Karl Pearson"]
    assert (row["verdict"], row["total"], row["out_of"]) == ("correct", "19", "19")

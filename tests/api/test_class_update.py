"""A class folder that is written again keeps its exercises, its work and its marks."""

import csv
import json
import random
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from exactpca import ExactPCAError, InputError, OutputError, check, generate
from exactpca.cli import main

RECORD = Path("week/keys/class.json")
KARLS_WORK = Path("week/students/karl-pearson/karl-pearson.txt")
FIRST_RELEASE = Path(__file__).parents[1] / "checking" / "first_release"
PAIR = ["Karl Pearson", "Harold Hotelling"]
# The first three tables of seed 7, as the first release printed them.
SEVEN = [
    [[2, 5], [1, 5], [5, 3], [5, 1], [7, 11]],
    [[2, 2], [8, 14], [7, 8], [6, 6], [12, 10]],
    [[5, 4], [11, 1], [11, 4], [7, 6], [1, 10]],
]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, ["generate", *arguments], catch_exceptions=False)


def by_command(names, **options):
    Path("names.csv").write_text("\n".join(names), encoding="utf-8")
    typed = [f"--{name}={value}" for name, value in options.items()]
    result = run("--roster", "names.csv", "-o", "week", "--overwrite", *typed)
    if result.exit_code:
        raise ExactPCAError(result.stderr)
    return result.stdout


def by_python(names, format=None, **options):
    generate(roster=names, **options).save_class("week", format=format, overwrite=True)


either_way = pytest.mark.parametrize("save", [by_command, by_python])


def files():
    return {
        path.as_posix(): path.read_bytes() for path in Path("week").rglob("*") if path.is_file()
    }


def record():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def tables():
    return {each["name"]: each["data"] for each in record()["students"] if not each.get("left")}


def edit_record(change):
    change(stored := record())
    RECORD.write_text(json.dumps(stored))


def append(path, text):
    with Path(path).open("a", encoding="utf-8") as file:
        file.write(text)


def gradebook(*work):
    return {row["name"]: row for row in csv.DictReader(check("week", work).to_csv().splitlines())}


@either_way
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_late_student_changes_nothing_for_the_others(save, place):
    options = {"features": 3, "divisor": "n", "digits": 2, "parts": "eigenvalues,new-point"}
    save(PAIR, format="text", title="Week 3", **options)
    append(KARLS_WORK, "eigenvalues = 1, 2, 3\n")
    append("week/students/karl-pearson/karl-pearson-sheet.txt", "Due on Friday.")
    append("week/all-sheets.txt", "Due on Friday.")
    Path("week/notes.txt").write_text("mine")
    edit_record(lambda stored: stored["marks"].update(eigenvalues=9.5) or stored.update(digits=0))
    before, old = files(), record()

    save([*PAIR[:place], "Ada Late", *PAIR[place:]])

    after, new = files(), record()
    replaced = {name for name in before if after[name] != before[name]}
    assert replaced == {"week/keys/class.json", "week/all-sheets.txt"}
    assert after["week/keys/replaced/1/all-sheets.txt"] == before["week/all-sheets.txt"]
    late = new["students"].pop(place)
    assert new == old
    third = generate(count=3, seed=old["generate"]["seed"], **options)[2]
    assert (late["data"], late["options"]) == (third.data, {"project": [third.new_point]})
    sheet = " ".join(after["week/students/ada-late/ada-late-sheet.txt"].decode().split())
    assert "Week 3" in sheet and "2 decimal places" in sheet
    assert all(name in after["week/all-sheets.txt"].decode() for name in [*PAIR, "Ada Late"])
    verdicts = {name: row["verdict"] for name, row in gradebook("week").items()}
    assert verdicts.pop("week/notes.txt") == "unreadable"
    assert verdicts == dict.fromkeys([*PAIR, "Ada Late"], "missing") | {PAIR[0]: "mistake"}


@either_way
def test_the_same_again_touches_nothing(save):
    save(PAIR, seed=7, digits=3, author="A")
    append("week/all-sheets.tex", "% edited")
    before = files()
    save(PAIR)
    save(PAIR, seed=7, digits=3, author="A", features=2, samples=5, divisor="n-1")
    assert files() == before


@either_way
@pytest.mark.parametrize("options", [{}, {"seed": 7, "sign": "largest", "digits": 2, "title": "T"}])
def test_a_class_of_the_first_release_takes_a_late_student(save, options):
    shutil.copytree(FIRST_RELEASE / "keys", "week/keys")
    KARLS_WORK.parent.mkdir(parents=True)
    shutil.copy(FIRST_RELEASE / "karl-pearson.txt", KARLS_WORK)
    append(KARLS_WORK, "PC1 = -0.32, -0.95\n")  # neither its sign nor its places were demanded
    Path("week/keys/karl-pearson-key.md").write_text("as it was made")
    before, old = files(), record()
    save(["Ada Late", *PAIR], **options)
    assert tables() == dict(zip([*PAIR, "Ada Late"], SEVEN, strict=True))
    assert [record().get(key) for key in ("marks", "options", "digits")] == [
        old["marks"],
        old["options"],
        None,
    ]
    assert [name for name in before if files()[name] != before[name]] == [RECORD.as_posix()]
    assert "largest" in Path("week/students/ada-late/ada-late-sheet.md").read_text("utf-8")
    assert gradebook("week")["Karl Pearson"]["components"] == "2"


def test_a_larger_count_adds_spare_exercises():
    by_command(PAIR, seed=7)
    assert "Added Student 3" in run("--count", "3", "-o", "week", "--overwrite").stdout
    assert tables() == dict(zip([*PAIR, "Student 3"], SEVEN, strict=True))
    edit_record(lambda stored: stored["students"][2].update(name="Ada Late"))
    generate(count=4).save_class("week", overwrite=True)
    assert list(tables()) == [*PAIR, "Ada Late", "Student 4"]
    assert "roster without them" in run("--count", "2", "-o", "week", "--overwrite").stderr


def test_a_file_is_not_overwritten_with_other_exercises_for_want_of_a_seed():
    run("--count", "2", "--seed", "7", "-o", "key.json")
    assert "--seed" in run("--count", "3", "--overwrite", "-o", "key.json").stderr
    run("--count", "3", "--seed", "7", "--overwrite", "-o", "key.json")
    assert [e["data"] for e in json.loads(Path("key.json").read_text())["exercises"]] == SEVEN


def test_the_set_in_hand_becomes_the_folders():
    by_python(PAIR, seed=7)
    exercises = generate(roster=["Ada Late", *PAIR])
    exercises.save_class("week", overwrite=True)
    assert (exercises.seed, [each.data for each in exercises]) == (7, [SEVEN[2], *SEVEN[:2]])
    assert "Exercise 3 from seed 7" in exercises[0].to_text(width=200)


def test_one_who_leaves_keeps_their_files_and_exercise():
    by_command(PAIR, seed=7)
    append(KARLS_WORK, "eigenvalues = 15, 5\n")
    work = KARLS_WORK.read_bytes()
    assert "No longer on the roster: Karl Pearson" in by_command([PAIR[1], "Ada Late"])
    assert tables() == {PAIR[1]: SEVEN[1], "Ada Late": SEVEN[2]}
    assert "Karl" not in Path("week/all-sheets.tex").read_text("utf-8")
    assert list(gradebook("exercise = ada-late\nλ1 = 1")) == [PAIR[1], "Ada Late"]
    assert gradebook("week")["Karl Pearson"]["eigenvalues"] == "2"
    by_command(PAIR)
    assert (tables()["Karl Pearson"], KARLS_WORK.read_bytes()) == (SEVEN[0], work)


@pytest.mark.parametrize(
    ("first", "second", "owners"),
    [
        (["jose nunez", "Bo"], ["Cy", "Núñez José", "Bo"], [2, 0, 1]),
        (["李 伟", "王 芳"], ["张 敏", "王 芳", "李 伟"], [2, 1, 0]),
        (["Ann Lee,1001", "Bo,1002"], ["Bo,1002", "Anna Park,1001"], [1, 0]),
        (["Ann Lee,1001", "Bo,1002"], ["Ann Lee,1003", "Ann Lee,1001", "Bo,1002"], [2, 0, 1]),
        (["Ann Lee,1001", "Ann Lee,1002"], ["Ann Lee,1002"], [1]),
        (["Ann Lee,1001", "Bo,1002"], ["Ann Park,1003", "Bo,1002"], [2, 1]),
        (["Ann Lee", "Bo"], ["Ann Lee", "Bo", "Ann Lee"], [0, 1, 2]),
        (["Bo,1001", "Di,1002"], ["Al,1001", "Di,1003"], [2, 1]),  # numbered down the list
        (["Bo,1", "Di,2"], ["Al,1", "Di,2"], [2, 1]),
        (["Student 1", "Student 2"], ["Student 3", "Student 2"], [2, 1]),
    ],
)
def test_students_are_known_again(first, second, owners):
    heading = ["name,id" if "," in first[0] else "name"]
    by_command(heading + first, seed=7)
    ids = [each["id"] for each in record()["students"]]
    for _ in range(2):
        by_command(heading + second)
        assert list(tables().values()) == [SEVEN[i] for i in owners]
        now = [each["id"] for each in record()["students"]]
        assert all(own == ids[i] for own, i in zip(now, owners, strict=False) if i < 2)
        assert len(set(now)) == len(now)


@pytest.mark.parametrize("name", ["Carl Pierson", "Karl Sharpe"])
def test_a_name_that_may_be_a_correction_is_asked_about(name):
    by_python(PAIR, seed=7)
    before = files()
    with pytest.raises(InputError, match=f"whether '{name}'.*'Karl Pearson'"):
        by_python([name, PAIR[1]])
    assert files() == before
    edit_record(lambda stored: stored["students"][0].update(name=name))
    by_python([name, PAIR[1]])
    assert tables()[name] == SEVEN[0]


def test_a_namesake_is_not_guessed_where_no_code_was_recorded():
    by_command(["Ann Lee"], seed=7)
    both = ["name,id", "Ann Lee,1002", "Ann Lee,1001"]
    with pytest.raises(ExactPCAError, match="Cannot tell"):
        by_command(both)
    edit_record(lambda stored: stored["students"][0].update(name="Ann Lee (1001)"))
    by_command(both)
    assert tables() == {"Ann Lee (1001)": SEVEN[0], "Ann Lee (1002)": SEVEN[1]}


def test_no_sequence_of_rosters_moves_or_shares_an_exercise():
    dice, given = random.Random(13), {}
    for _ in range(12):
        by_python(dice.sample([f"Student {n}" for n in range(9)], dice.randint(1, 5)), "text")
        assert all(given.setdefault(name, data) == data for name, data in tables().items())
    assert len(set(map(str, given.values()))) == len(given) == 9


@pytest.mark.parametrize("change", [{"seed": 8}, {"features": 3}, {"k": 1}, {"digits": 2}])
@pytest.mark.parametrize(
    ("path", "text"),
    [
        (KARLS_WORK, "mean = 4, 5"),
        ("week/students/karl-pearson/scan.jpg", "…"),
        ("week/upload.txt", "exercise = karl-pearson\nmean = 4, 5"),
        ("week/marks.csv", "name,verdict,total"),
    ],
)
def test_the_question_cannot_change_once_work_has_come_back(change, path, text):
    by_python(PAIR, seed=7)
    append(path, text)
    before = files()
    with pytest.raises(OutputError, match=f"work has come back.*Leave out -+{next(iter(change))}"):
        by_python(PAIR, **change)
    assert files() == before


@either_way
def test_the_question_cannot_change_along_with_a_late_student(save):
    save(PAIR, seed=7)
    with pytest.raises(ExactPCAError, match="adding Ada Late"):
        save([*PAIR, "Ada Late"], seed=8)
    assert list(tables().values()) == SEVEN[:2]


def test_a_draft_may_change_and_what_it_replaces_can_still_mark():
    by_command(PAIR, seed=7, title="Week 3")
    Path("week/all-sheets.pdf").write_text("compiled from the draft")
    edit_record(lambda stored: stored["marks"].update(eigenvalues=9))
    assert "keys/replaced/1" in by_command(PAIR, seed=8).replace("\\", "/")
    assert list(tables().values()) == [each.data for each in generate(count=2, seed=8)]
    assert record()["marks"]["eigenvalues"] == 9
    assert "Week 3" in Path("week/all-sheets.tex").read_text("utf-8")
    assert not Path("week/all-sheets.pdf").exists()
    (report,) = check("week/keys/replaced/1", ["exercise = karl-pearson\nλ = 15, 5"])
    assert report.verdict == "correct"
    assert "marks are now" in by_command(PAIR, features=4)
    assert list(tables().values()) == [each.data for each in generate(4, count=2, seed=8)]


def test_another_style_or_format_leaves_work_and_marks():
    by_command(PAIR, seed=7)
    append(KARLS_WORK, "mean = 4, 5")
    work = KARLS_WORK.read_bytes()
    assert run("-o", "week", "--overwrite", "--title", "Resit", "--format", "text").exit_code == 0
    assert "Resit" in Path("week/keys/karl-pearson-key.txt").read_text("utf-8")
    assert (KARLS_WORK.read_bytes(), list(tables().values())) == (work, SEVEN[:2])


def test_without_a_sound_record_nothing_is_guessed():
    by_python(PAIR, seed=7)
    append(KARLS_WORK, "mean = 4, 5")
    sound = RECORD.read_text()
    for text in (sound[:-9], sound.replace('"seed": 7, ', ""), sound.replace('"karl-', '"../')):
        RECORD.write_text(text)
        with pytest.raises(InputError, match="damaged"):
            by_python(PAIR)
    RECORD.unlink()
    before = files()
    with pytest.raises(OutputError, match="--seed"):
        by_python(PAIR)
    with pytest.raises(OutputError, match="holds work"):
        by_python(PAIR, seed=7)
    assert files() == before


def test_the_roster_is_not_replaced():
    Path("week").mkdir()
    Path("week/all-sheets.txt").write_text("Ann\nBo\n")
    with pytest.raises(InputError, match="also an input"):
        by_python("week/all-sheets.txt", "text")


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(error, monkeypatch):
    by_python(PAIR, "text", seed=7)
    before, rename = (files(), sorted(Path().rglob("*"))), Path.replace
    for step in range(8):  # four files come, and two make way for new ones
        calls = iter(range(99))

        def failing(source, target, step=step, calls=calls):
            if next(calls) == step:
                raise error
            return rename(source, target)

        monkeypatch.setattr(Path, "replace", failing)
        with pytest.raises((OutputError, KeyboardInterrupt)):
            by_python(["Ada Late", *PAIR])
        assert (files(), sorted(Path().rglob("*"))) == before

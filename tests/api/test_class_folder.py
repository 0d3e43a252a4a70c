import json
import re
from pathlib import Path

import pytest

from exactpca import InputError, OutputError, check, generate

NAMES = ["Karl Pearson", "../../x", "=1+1", "\\input{x} <b>&"]


def snapshot(folder):
    return {
        p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")
    }


def test_students_material_is_apart_from_the_keys(tmp_path):
    exercises = generate(seed=7, roster=NAMES, parts="eigenvalues,new-point", divisor="n")
    exercises.save_class(tmp_path / "new" / "week")
    files = {name: data for name, data in snapshot(tmp_path / "new" / "week").items() if data}
    assert len(files) == 4 * len(NAMES) + 2
    assert sum(map(bool, snapshot(tmp_path).values())) == len(files)
    for name, data in files.items():
        assert (b"seed" in data) == name.startswith("keys/")
        assert (b"\\begin{solution}" in data) == name.endswith("-key.tex")
        assert name.endswith(".json") or b"\\input{x}" not in data
    record = json.loads(files["keys/class.json"])
    assert record["options"] == {"divisor": "n", "k": 1}
    # Each part also carries the marks of its groundwork: 4 + 3, and 4 + 2.
    assert record["marks"] == {"charpoly": 3, "eigenvalues": 4, "projected": 6}
    assert [student["name"] for student in record["students"]] == NAMES
    for student, exercise in zip(record["students"], exercises, strict=True):
        own = f"students/{student['id']}/{student['id']}"
        rows = files[f"{own}-data.csv"].decode().split()[1:]
        assert [json.loads(f"[{row}]") for row in rows] == student["data"] == exercise.data
        assert student["options"] == {"project": [exercise.new_point]}
        assert f"exercise = {student['id']}\n" in files[f"{own}.txt"].decode()


@pytest.mark.parametrize(
    "options",
    [{}, {"features": 3, "standardize": True}, {"parts": "covariance=1,share=0,scores"}, {"k": 1}],
)
def test_the_gradebook_is_out_of_the_marks_on_the_sheet(tmp_path, options):
    generate(seed=7, roster=["Bo"], **options).save_class(tmp_path, format="text")
    sheet = (tmp_path / "students" / "bo" / "bo-sheet.txt").read_text(encoding="utf-8")
    printed = sum(map(int, re.findall(r"\[(\d+)\smarks?\]", sheet)))
    assert check(tmp_path, ["exercise = bo\nλ1 = 1"]).to_dict()["out_of"] == printed > 0


def test_the_first_component_alone_earns_its_part_of_the_marks(tmp_path):
    generate(seed=7, roster=["Bo"]).save_class(tmp_path)  # S = [[6, 3], [3, 14]]
    work = "exercise = bo\nλ = 15, 5\nPC1 = (1, 3)/√10\nshares = 75%"
    (report,) = check(tmp_path, [work]).to_dict()["reports"]
    earned = {name: marks for name, marks in report["marks"].items() if marks}
    assert earned == {"eigenvalues": 2, "components": 2, "explained_variance_ratio": 1}


def test_nothing_is_overwritten_unasked(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    generate(seed=1, roster=NAMES).save_class(tmp_path)
    before = snapshot(tmp_path)
    with pytest.raises(OutputError, match="--overwrite"):
        generate(seed=2, roster=NAMES).save_class(tmp_path)
    assert snapshot(tmp_path) == before
    generate(seed=2, roster=NAMES).save_class(tmp_path, overwrite=True)
    after = snapshot(tmp_path)
    assert {name for name in after if not name.startswith("keys/replaced")} == before.keys()
    assert after["notes.txt"] == b"mine"
    assert after["keys/class.json"] != before["keys/class.json"]


def test_a_failure_halfway_leaves_the_folder_as_it_was(tmp_path):
    generate(seed=1, roster=NAMES[:1]).save_class(tmp_path)
    (tmp_path / "students" / "1-1").write_text("in the way")
    before = snapshot(tmp_path)
    with pytest.raises(OutputError, match="1-1 is a file"):
        generate(title="Week 3", roster=NAMES).save_class(tmp_path, overwrite=True)
    assert snapshot(tmp_path) == before


def test_a_full_disk_leaves_no_folder(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(OutputError, match="no space left"):
        generate(roster=NAMES).save_class(tmp_path / "a" / "b")
    assert snapshot(tmp_path) == {}


def test_without_tex_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(OutputError, match="pdflatex"):
        generate(roster=NAMES).save_class(tmp_path / "week", format="pdf")
    assert snapshot(tmp_path) == {}


def test_a_class_needs_a_roster_and_a_document_format(tmp_path):
    with pytest.raises(InputError, match="roster"):
        generate().save_class(tmp_path)
    with pytest.raises(InputError, match="not 'json'"):
        generate(roster=NAMES).save_class(tmp_path, format="json")

"""Output that cannot be written gives one message and damages nothing."""

import io
import os
import subprocess
import sys

import pytest

import exactpca
from exactpca.render.terminal import print_document
from tests.programs import require_tex

posix = pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
FOUR = "2,0; 0,2; 3,1; 1,3"


def run_with_room(room, folder, *arguments, stdout=subprocess.PIPE, unbuffered=""):
    """No file can grow past `room` bytes, which a program meets as it does a full disk."""
    import resource

    return subprocess.run(
        [sys.executable, "-m", "exactpca", *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
        cwd=folder,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


def assert_one_message(done, words):
    assert done.returncode == 2, done.stderr
    (line,) = done.stderr.splitlines()
    assert words in line


@posix
@pytest.mark.parametrize(
    ("room", "words"), [(0, "temporary folder"), (500, "too large"), (40_000, "size limit")]
)
def test_a_pdf(tmp_path, room, words):
    require_tex()
    (tmp_path / "key.pdf").write_bytes(b"old")
    assert_one_message(run_with_room(room, tmp_path, "solve", FOUR, "-o", "key.pdf"), words)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@posix
def test_a_pdf_that_tex_cut_short_replaces_nothing(tmp_path, monkeypatch):
    engine, path = tmp_path / "pdflatex", tmp_path / "key.pdf"
    engine.write_text("#!/bin/sh\necho %PDF-1.5 > solution.pdf")
    engine.chmod(0o755)
    path.write_bytes(b"old")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(exactpca.OutputError, match="cut short"):
        exactpca.solve(FOUR).save(path)
    assert path.read_bytes() == b"old"


@posix
@pytest.mark.parametrize("name", ["key.tex", "key.json", "key.csv"])
def test_a_file(tmp_path, name):
    (tmp_path / name).write_bytes(b"old")
    assert_one_message(run_with_room(20, tmp_path, "solve", FOUR, "-o", name), "too large")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@posix
def test_a_folder_of_feedback(tmp_path):
    done = run_with_room(20, tmp_path, "check", FOUR, "λ1 = 8/3", "-o", "back/")
    assert_one_message(done, "too large")
    assert not list(tmp_path.iterdir())


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("options", [[], ["--format", "csv"]])
def test_standard_output(tmp_path, options, unbuffered):
    with (tmp_path / "out").open("wb") as out:
        done = run_with_room(
            20, tmp_path, "solve", FOUR, *options, stdout=out, unbuffered=unbuffered
        )
    assert_one_message(done, "standard output")


@posix
@pytest.mark.parametrize("arguments", [["--version"], ["solve", "-h"]])
def test_help(tmp_path, arguments):
    with (tmp_path / "out").open("wb") as out:
        assert_one_message(run_with_room(0, tmp_path, *arguments, stdout=out), "too large")


def test_a_terminal_with_no_size_gets_the_usual_width(monkeypatch):
    class Nul(io.TextIOWrapper):
        def isatty(self):
            return True

    def no_size(*_):
        raise OSError(6, "The handle is invalid")

    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.setattr(os, "get_terminal_size", no_size)
    monkeypatch.setattr(sys, "stdout", nul := Nul(io.BytesIO(), encoding="utf-8"))
    solution = exactpca.solve(FOUR)
    print_document(solution.document(figures=False))
    assert nul.buffer.getvalue().decode() == solution.to_text(width=88)

"""Runs the examples in the README and the manual, each page in an empty folder."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import exactpca.api.solution

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    """Each `$` line is run, and the lines under it must appear in its output, in order."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONUTF8": "1"}
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *expected = example.splitlines()
        if ".pdf" in command:
            from tests.programs import require_tex

            require_tex()
        done = subprocess.run(command, shell=True, capture_output=True, env=environment)
        output = " ".join((done.stdout + done.stderr).decode().split())
        assert "Traceback" not in output, output
        assert done.returncode < 2 or re.search("Error|Partly read", "".join(expected)), output
        for piece in re.split(r"\.\.\.|\n", "\n".join(expected)):
            if wanted := " ".join(piece.split()):
                assert wanted in output, command
                output = output.split(wanted, 1)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for info, block in FENCE.findall(page.read_text(encoding="utf-8")):
        if file := re.search(r"file=(\S+)", info):
            Path(file[1]).write_text(block, encoding="utf-8")
        elif info == "console":
            run_console(block)
        elif info == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\(((?!https?:)[\w./-]+)(?:#[^)]*)?\)", re.sub("`[^`]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_docstring_examples():
    failed, tried = doctest.testmod(exactpca.api.solution)
    assert tried
    assert not failed

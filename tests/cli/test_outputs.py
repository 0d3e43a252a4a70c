"""An output replaces no input, is what its name says, and ignores no option."""

import csv
import gzip
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import exactpca
from exactpca import InputError
from exactpca.cli import main
from tests.programs import pdf_text

FOUR = "2,0; 0,2; 3,1; 1,3"
FILES = {
    "d.csv": "a,b\n2,0\n0,2\n3,1\n1,3\n",
    "new.csv": "a,b\n1,1\n",
    "rho.txt": "1,rho\nrho,1\n",
    "names.csv": "Ann\nBo\n",
    "in/ann.txt": "mean = 1.5, 1.5\neigenvalues = 8/3, 2/3\n",
    "in/=1+1 <&>.txt": "mean = 1.5, 2\n",
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and a POSIX shell")


@pytest.fixture(autouse=True)
def inputs_are_intact_afterwards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text)
    yield
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@posix
@pytest.mark.parametrize(
    "command",
    [
        "solve - -o d.csv < d.csv",
        "solve /dev/stdin -o d.csv < d.csv",
        "solve d.csv -o in/../d.csv",
        "solve d.csv --project - -o new.csv < new.csv",
        "solve d.csv --format csv >> d.csv",
        "compare - -o d.csv < d.csv",
        "check - in --gradebook d.csv < d.csv",
        "check d.csv - -o in/ann.txt < in/ann.txt",
        "check d.csv in >> in/ann.txt",
        "check d.csv --template >> d.csv",
    ],
)
def test_the_command_spares_its_inputs(command):
    done = subprocess.run(
        f'"{sys.executable}" -m exactpca {command}', shell=True, capture_output=True, text=True
    )
    assert (done.returncode, "also an input" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("result", "name"),
    [
        (lambda: exactpca.solve("d.csv"), "d.csv"),
        (lambda: exactpca.solve(FOUR, project=Path("new.csv")), "new.csv"),
        (lambda: exactpca.solve("d.csv").question().key(), "d.csv"),
        (
            lambda: exactpca.solve("rho.txt", given="correlation", parameters="rho").cases[0],
            "rho.txt",
        ),
        (
            lambda: exactpca.solve("rho.txt", given="correlation", parameters="rho").subs(rho=0.5),
            "rho.txt",
        ),
        (lambda: exactpca.compare("d.csv"), "d.csv"),
        (lambda: exactpca.check("d.csv", "λ1 = 1"), "d.csv"),
        (lambda: exactpca.check(FOUR, "in/ann.txt"), "in/ann.txt"),
        (lambda: exactpca.check(FOUR, "in"), "in/ann.txt"),
        (lambda: next(iter(exactpca.check(FOUR, "in"))), "in/ann.txt"),
        (lambda: exactpca.generate(roster="names.csv"), "names.csv"),
        (lambda: exactpca.generate(roster="names.csv")[:1].question(), "names.csv"),
        (lambda: exactpca.generate(roster="names.csv")[0].solution, "names.csv"),
    ],
)
def test_every_result_spares_its_inputs_from_any_directory(result, name, monkeypatch):
    found = result()
    monkeypatch.chdir("in")
    with pytest.raises(InputError, match="also an input"):
        found.save(f"../{name}")
    found.save("d.md")


def test_a_class_record_is_an_input():
    exactpca.generate(roster="names.csv").save_class("week")
    with pytest.raises(InputError, match="also an input"):
        exactpca.check("week", "in").save("week/keys/class.json")
    assert "also an input" in run("check", "week", "in", "-o", "week/keys/class.json").stderr


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file_is_spared_after_it_is_closed(mode):
    with Path("d.csv").open(mode) as file:
        solution = exactpca.solve(file)
    with pytest.raises(InputError, match="also an input"):
        solution.save("d.csv")


def test_a_file_read_through_a_wrapper_is_spared():
    Path("packed").write_bytes(gzip.compress(FILES["d.csv"].encode()))
    with gzip.open("packed", "rt") as file, pytest.raises(InputError, match="also an input"):
        exactpca.solve(file).save("packed", format="csv")


@posix
def test_an_input_is_known_through_links_moves_and_edits(tmp_path, monkeypatch):
    Path("own.csv").write_text(FILES["d.csv"])
    solution = exactpca.solve("own.csv")
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("soft.csv").symlink_to("own.csv")
    Path("hard.csv").hardlink_to("own.csv")
    Path("own.csv").rename("moved.csv")
    Path("own.csv").write_text("as an editor saves it")
    for name in ("soft.csv", "hard.csv", "moved.csv", "own.csv", "~/own.csv"):
        with pytest.raises(InputError, match="also an input"):
            solution.save(name)


def test_an_output_may_be_saved_again_once_the_input_is_gone():
    Path("own.csv").write_text(FILES["d.csv"])
    solution = exactpca.solve("own.csv")
    Path("own.csv").unlink()
    for _ in range(2):
        solution.save("scores.csv")
    assert Path("scores.csv").read_text().startswith("sample,PC1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve absent.csv --format csv -o s.xlsx", "stands for xlsx"),
        ("solve absent.csv -o s.xlsx", "cannot be written as xlsx"),
        ("solve absent.csv --format latex -o s.pdf", "stands for pdf"),
        ("solve absent.csv --format markdown -o s.DOCX", "pandoc"),
        ("solve absent.csv --format csv -o s.csv.gz", "no .gz files"),
        ("solve absent.csv --question -o s.png", "cannot be written as png"),
        ("solve absent.csv --question --figure axes -o s.pdf", "--figure saves"),
        ("solve absent.csv --question --key", "not both"),
        ("solve absent.csv -o no/s.tex", "folder does not exist"),
        ("solve absent.csv --fragment --title T -o s.tex", "leave out --title"),
        ("compare absent.csv --detail full -o s.json", "--detail"),
        ("check absent.csv in --gradebook m.ods", ".csv or .xlsx"),
        ("check absent.csv in --gradebook m.pdf", ".csv or .xlsx"),
        ("check absent.csv in --gradebook -", "--format csv"),
        ("check absent.csv in --gradebook m.csv -o in/../M.csv", "same file"),
        ("check absent.csv in --gradebook m -o m/", "same file"),
        ("check absent.csv in --gradebook m.csv -o r.docx", "pandoc"),
        ("check absent.csv --template -o w.pdf", "stands for pdf"),
        ("check absent.csv --template --format latex", "plain text"),
        ("check absent.csv --template --gradebook m.csv", "leave out --gradebook"),
        ("check absent.csv --template --title T", "--title"),
    ],
)
def test_a_wrong_output_is_refused_before_anything_is_read(arguments, message):
    before = sorted(Path().rglob("*"))
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr
    assert sorted(Path().rglob("*")) == before


def test_python_refuses_a_wrong_suffix_and_takes_one_that_names_nothing():
    solution = exactpca.solve(FOUR)
    for name, format in (("s.xlsx", "csv"), ("s.xlsx", None), ("s.json", "csv"), ("s.jpg", "png")):
        with pytest.raises(InputError):
            solution.save(name, format=format)
        assert not Path(name).exists()
    solution.save("s.out", format="csv")
    assert Path("s.out").read_text().startswith("sample,PC1")


def test_a_gradebook_may_be_a_workbook_and_is_no_work_next_time(monkeypatch):
    monkeypatch.chdir("in")
    for _ in range(2):
        result = run("check", FOUR, ".", "--gradebook", "marks.xlsx", "--format", "csv")
        assert result.exit_code == 1
    sheet = openpyxl.load_workbook("marks.xlsx").active
    header, odd, ann = sheet.values
    assert list(header) == next(csv.reader(result.stdout.splitlines()))
    assert ann[:6] == ("ann.txt", "correct", 1, 1, 2, 2)
    assert odd[:6] == ("=1+1 <&>.txt", "mistake", 0.5, None, 0.5, 2)
    assert sheet["A2"].data_type == "s"


def test_a_figure_may_be_a_pdf():
    assert run("solve", "d.csv", "--figure", "scree", "-o", "f.pdf").exit_code == 0
    exactpca.solve("d.csv").save("g.pdf", figure="axes")
    assert "share of variance" in pdf_text("f.pdf") and "Eigenvalues" not in pdf_text("f.pdf")
    assert "projection onto PC1" in pdf_text("g.pdf") and "Eigenvalues" not in pdf_text("g.pdf")
    assert exactpca.solve("d.csv", figure="scree").plot().axes[0].get_xlabel() == "component"


@pytest.mark.parametrize("suffix", ["txt", "tex", "md", "html", "json", "csv", "svg"])
def test_each_option_changes_each_format_or_is_refused(suffix):
    def written(*options):
        result = run("solve", FOUR, "-o", f"out.{suffix}", *options)
        assert result.exit_code == 0 or options[0] in result.stderr
        return result.exit_code or Path(f"out.{suffix}").read_bytes()

    plain = written()
    options = "--digits 2, --detail full, --steps means, --numbers exact, --matrix-letter A, "
    options += "--vector-letter e, --brackets round, --title T, --author A, --fragment, "
    options += "--figure scree, " + ("--figures" if suffix in "txt md json csv" else "--no-figures")
    assert [each for each in options.split(", ") if written(*each.split()) == plain] == []


def test_a_default_applies_where_it_can_and_a_methods_keyword_must_apply():
    solution = exactpca.solve(FOUR, title="Sheet 4", detail="full")
    assert solution.to_csv() == exactpca.solve(FOUR).to_csv()
    assert "Sheet 4" not in solution.to_markdown(fragment=True)
    for method in (solution.to_csv, solution.to_dict):
        with pytest.raises(InputError, match="--title"):
            method(title="Sheet 4")
    with pytest.raises(InputError, match="--figure saves"):
        solution.to_latex(figure="axes")

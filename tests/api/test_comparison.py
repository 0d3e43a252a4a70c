import csv
import json
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner

import exactpca
from exactpca.cli import main
from exactpca.solvers.floating import deviations
from tests.solvers.hard_problems import KINDS, hard_problem

FOUR = "2,0; 0,2; 3,1; 1,3"


def test_the_error_is_the_real_one():
    record = exactpca.compare(FOUR).to_dict()
    assert record["holds"]
    for entry, true in zip(record["eigenvalues"], [Fraction(8, 3), Fraction(2, 3)], strict=True):
        assert entry["error"] == pytest.approx(abs(Fraction(entry["float"]) - true), abs=1e-25)
        assert 0 < entry["error"] < entry["error_bound"] < 1e-12
        assert entry["digits"] >= 15
    assert record["eigenvalues"][0]["exact"] == "2.6666666666666667"


def test_signs_are_aligned():
    """The second entry is the larger by less than a double can show."""
    far = "1.000000000000000000001"
    record = exactpca.compare(f"1, -{far}; -1, {far}", given="samples").to_dict()
    assert record["flipped"] == [0]
    assert record["holds"]
    assert record["components"][0]["float"] == pytest.approx(-(0.5**0.5))


def test_a_repeated_eigenvalue_is_compared_as_a_subspace():
    record = exactpca.compare("2,1,1; 1,2,1; 1,1,2", given="covariance").to_dict()
    assert len(record["components"]) == 3
    assert len(record["subspaces"]) == 2
    assert all(e["error"] <= e["error_bound"] < 1e-13 for e in record["subspaces"])


def test_a_wide_table():
    record = exactpca.compare(np.random.default_rng(0).integers(0, 9, (4, 110))).to_dict()
    assert record["holds"]
    assert "covariance" not in record
    assert record["subspaces"][0]["error"] < 1e-14


@pytest.mark.parametrize("kind", KINDS)
def test_hard_problems(kind):
    for seed in range(200, 215):
        data, options = hard_problem(kind, seed)
        try:
            result = exactpca.compare(data, **options)
        except exactpca.InputError as error:
            assert "constant" in str(error) or "range" in str(error)
            continue
        assert "Every bound holds" in result.to_text()


def test_formats():
    result = exactpca.compare("=a,b\n2,0\n0,2\n3,1\n1,3")
    rows = list(csv.DictReader(result.to_csv().splitlines()))
    assert (rows[0]["quantity"], rows[0]["entry"], rows[0]["exact"]) == (
        "mean",
        "'=a",
        "1.5" + "0" * 15,
    )
    for text in (result.to_latex(), result.to_markdown(), result.to_html()):
        assert "2.6666666666666667" in text


def test_exit_status(monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(main, ["compare", *arguments])

    assert run(FOUR, "--variance", "80%").exit_code == 0
    assert run("1,rho; rho,1", "--given", "correlation").exit_code == 2
    honest = deviations.doubles
    monkeypatch.setattr(deviations, "doubles", lambda t: [a * 1.000001 for a in honest(t)])
    broken = run(FOUR, "--format", "json")
    assert broken.exit_code == 1
    assert not json.loads(broken.stdout)["eigenvalues"][0]["holds"]
    assert "Bounds broken" in run(FOUR).output

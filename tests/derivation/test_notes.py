"""Each warning of a document is in its JSON too, in the same words."""

import numpy as np
import pytest

import exactpca

GIVEN, FLOAT = {"given": "covariance"}, {"method": "float"}
REPEATED = "2,1,1; 1,2,1; 1,1,2"
WIDE = np.random.default_rng(0).integers(0, 99, (5, 104))
LONG = np.random.default_rng(0).integers(0, 99, (300, 2))
SOLVE = [
    ("0.33,0.67; 0.67,1.33", GIVEN, "has a negative eigenvalue"),
    ("0.33,0.67; 0.67,1.33", GIVEN | FLOAT, "has a negative eigenvalue"),
    ("2; 1 3", GIVEN, "lower triangle"),
    (REPEATED, GIVEN, "u₂ and u₃ share an eigenvalue"),
    (REPEATED, GIVEN | {"k": 2}, "Since λ₂ = λ₃, keeping 2 components has no unique answer"),
    (REPEATED, GIVEN | FLOAT, "does not determine the direction of PC2 and PC3"),
    ("2,-1; -1,2", GIVEN | FLOAT, "too close to call for PC1"),
    ("2,1; 1,3", GIVEN | {"project": "1,1"}, "No means are given"),
    ("1,7,2; 2,7,0; 5,7,1", {}, "There is no variance in y."),
    ("1,0.7,2; 2,0.7,0; 5,0.7,1", FLOAT, "Floating point finds no variance in y."),
    (WIDE, {}, "The other 99 eigenvalues are 0"),
    (WIDE, FLOAT, "The other 99 eigenvalues are 0"),
    ("a,b; b,c", GIVEN, "These formulas need"),
    ("a,b; b,c", GIVEN, "keeps the sign of its formula"),
    ("1,a,0; a,2,1; 0,1,4", GIVEN, "No order is given"),
    ("1,a,0; a,2,1; 0,1,4", GIVEN, "an eigenvector unless it is zero"),
]
COMPARE = [
    ("0.33,0.67; 0.67,1.33", GIVEN, "has a negative eigenvalue"),
    (REPEATED, GIVEN, "distance from the span"),
    (LONG, {}, "200 evenly spaced samples"),
    ("1,0; -1,0; 0,1; 0,-1", {"k": 1}, "cannot be told from the first one dropped"),
]


@pytest.mark.parametrize(
    ("run", "data", "options", "warning"),
    [*((exactpca.solve, *row) for row in SOLVE), *((exactpca.compare, *row) for row in COMPARE)],
)
def test_a_warning_is_in_both(run, data, options, warning):
    result = run(data, **options)
    text, notes = result.to_text(width=10_000), result.to_dict()["notes"]
    assert warning in text
    assert sum(warning in note for note in notes) == 1
    # The text gives a long root a letter, which JSON has nowhere to define.
    assert all(note in text for note in notes if not note.startswith("These formulas need"))


def test_a_case_has_its_own():
    solution = exactpca.solve("1,rho; rho,1", given="correlation")
    notes = {case["condition"]: case["notes"] for case in solution.to_dict()["cases"]}
    (tie,) = notes.pop("Eq(rho, 0)")
    assert tie in solution.to_text(width=10_000)
    assert "share an eigenvalue" in tie
    assert list(notes.values()) == [[], []]


def test_json_names_every_repeated_eigenvalue():
    matrix = np.diag([*range(20, 8, -1), 1, 1])
    (note,) = exactpca.solve(matrix, **GIVEN).to_dict()["notes"]
    assert note.startswith("u₁₃ and u₁₄ share")


def test_a_plain_problem_has_none():
    assert exactpca.solve("2,0; 0,2; 3,1; 1,3").to_dict()["notes"] == []

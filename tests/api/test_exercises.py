import json

import numpy as np
import pytest

import exactpca
from exactpca import InputError, generate
from exactpca.document.blocks import Question

ALL = "covariance,eigenvalues,components,share,scores,new-point,reconstruction"


def parts_of(sheet):
    (question,) = sheet.document().sections[0].blocks
    assert isinstance(question, Question)
    return question.parts


def words(sheet, **style):
    return " ".join(sheet.to_text(**style).split())


def test_exercises_are_a_sequence_with_data_and_solutions():
    exercises = generate(features=3, samples=6, count=4, seed=7, divisor="n")
    assert len(exercises) == len(list(exercises)) == 4
    assert [each.number for each in exercises[1::2]] == [2, 4]
    for each in exercises:
        expected = np.linalg.eigvalsh(np.cov(np.array(each.data).T, ddof=0))[::-1]
        assert np.allclose(each.solution.to_numpy().eigenvalues, expected)
    with pytest.raises(AttributeError):
        exercises.seed = 8


def test_json_holds_what_solve_gives():
    record = json.loads(b"".join(generate(count=2, seed=3, standardize=True).encoded("json")))
    for each in record["exercises"]:
        assert each["solution"] == exactpca.solve(each["data"], standardize=True).to_dict()
    again = generate(count=2, seed=record["seed"], **record["options"])
    assert [each.data for each in again] == [each["data"] for each in record["exercises"]]


def test_only_the_seed_and_the_shape_decide_the_data():
    many = generate(3, count=12, seed=5)
    few = generate(3, count=np.int64(3), seed=5, parts=ALL, k=2, sign="last", digits=2)
    assert [each.data for each in few] == [each.data for each in many[:3]]
    assert generate(3, seed=6)[0].data != many[0].data


def test_a_chosen_seed_is_on_the_key_and_not_on_the_paper():
    exercises = generate()
    assert f"seed {exercises.seed} " in words(exercises)
    assert "seed" not in exercises.question().to_latex()
    assert generate(seed=exercises.seed)[0].data == exercises[0].data


def test_csv_is_the_data():
    exercises = generate(count=2, seed=1)
    assert exactpca.solve(exercises[0].to_csv()).to_dict() == exercises[0].solution.to_dict()
    assert len(exercises.to_csv().splitlines()) == 11


@pytest.mark.parametrize("format", ["text", "latex", "markdown", "html"])
def test_a_paper_holds_no_answer_even_in_its_source(format):
    exercises = generate(seed=7, parts=ALL)
    vector = np.linalg.eigh(np.cov(np.array(exercises[0].data).T))[1][:, -1]
    key, paper = (b"".join(s.encoded(format)).decode() for s in (exercises, exercises.question()))
    for answer in (f"{abs(vector[0]):.4f}", "Running total"):
        assert answer in key
        assert answer not in paper
    assert all(not part.solution and part.room for part in parts_of(exercises.question()))


def test_the_question_states_its_conventions():
    paper = words(
        generate(samples=6, seed=1, divisor="n", standardize=True, sign="last").question()
    )
    assert "standardised, and the divisor is n = 6" in paper
    assert "make the last non-zero entry positive" in paper


def test_the_lecturer_chooses_parts_and_marks():
    for parts in ("share=4, eigenvalues=6", {"eigenvalues": 6, "share": 4}):
        sheet = generate(seed=1, parts=parts)
        assert [part.marks for part in parts_of(sheet)] == [6, 4]
        assert "carries 10 marks" in words(sheet)


def test_a_key_works_out_once_what_no_part_asks_for():
    key = words(generate(seed=1, parts="share,reconstruction"))
    for step in ("Var(x) =", "p(λ) =", "u₁ = v₁", "PC1(A) ="):
        assert key.count(step) == 1
    assert "(c)" not in key


def test_the_new_point_is_projected():
    exercise = generate(3, seed=2, parts="new-point")[0]
    table = np.array(exercise.data)
    axis = np.linalg.eigh(np.cov(table.T))[1][:, -1]
    score = (exercise.new_point - table.mean(axis=0)) @ axis
    assert f"{abs(score):.4f}".rstrip("0").rstrip(".") in words(exercise).split("PC1(N₁)")[1]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("given", [None, "covariance"])
@pytest.mark.parametrize("kind", ["rational", "surd", "repeated", "singular"])
def test_every_kind_has_a_key(kind, given, standardize):
    for features in (3, 4):
        parts = "components,new-point" if given else ALL
        sheet = generate(
            features, seed=4, kind=kind, given=given, standardize=standardize, parts=parts
        )
        assert all(part.solution for part in parts_of(sheet))
        assert "\\printanswers" in sheet.to_latex()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": 5}, "features must be a whole number from 2 to 4, not 5"),
        ({"features": 3, "samples": 3}, "from 4 to 12, not 3. With no more samples"),
        ({"samples": 13}, "from 3 to 12"),
        ({"count": 0}, "count must be"),
        ({"count": 10**6}, "from 1 to 2,000"),
        ({"seed": 1.5}, "seed must be"),
        ({"k": 3}, "k must be"),
        ({"kind": "nice"}, "kind must be one of"),
        ({"kind": "repeated"}, "multiple of the identity"),
        ({"given": "covariance", "samples": 5}, "no samples"),
        ({"given": "covariance", "parts": "scores"}, "no samples"),
        ({"parts": "reconstruction", "k": 2}, "smaller -k"),
        ({"parts": "eigenvals"}, "Did you mean 'eigenvalues'"),
        ({"parts": "share=-1"}, "marks for share"),
        ({"parts": ""}, "at least one"),
        ({"roster": ["Karl Pearson"], "count": 2}, "leave out --count"),
        ({"titel": "x"}, "Did you mean 'title'"),
        ({"kind": "surd", "samples": 3, "count": 301}, "limit is 300 exercises"),
        ({"kind": "singular", "samples": 3, "count": 2000}, "limit is 300 exercises"),
    ],
)
def test_an_impossible_request_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        generate(**options)


def test_a_supply_that_runs_out_says_how_many_were_found(monkeypatch):
    monkeypatch.setattr("exactpca.api.recipe.MOST_WITH_FEWEST_SAMPLES", 2000)
    with pytest.raises(InputError, match=r"Only [\d,]+ different exercises"):
        generate(kind="singular", samples=3, count=2000, seed=7)

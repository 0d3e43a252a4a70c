"""The folder for a whole class: what each student gets, and apart from it what the marker needs."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from exactpca.api.class_record import class_text, sheet_code
from exactpca.checking.template import template
from exactpca.document.blocks import Document
from exactpca.errors import InputError
from exactpca.exercises.question import mark_scheme
from exactpca.progress import progress
from exactpca.reading.problem import require_choice
from exactpca.render.folders import SUFFIXES, write_folder

if TYPE_CHECKING:
    from exactpca.api.exercises import Exercises

_SOLVE_OPTIONS = ("divisor", "standardize", "given", "sign")


def _record(exercises: Exercises, marks: dict[str, int]) -> dict[str, Any]:
    options = {name: value for name, value in exercises.options.items() if name in _SOLVE_OPTIONS}
    return {
        "generate": {"seed": exercises.seed, **exercises.options},
        "options": {**options, "k": exercises[0]._tasks[0].analysis.k},
        "digits": exercises._style.digits,
        "marks": marks,
        "students": [
            {
                "name": each.student.name,
                "id": each.student.id,
                "data": each.data,
                "options": {} if each.new_point is None else {"project": [each.new_point]},
            }
            for each in exercises
            if each.student
        ],
    }


def _contents(exercises: Exercises, suffix: str) -> Iterator[tuple[str, str | Document]]:
    marks = mark_scheme(exercises[0]._tasks[0])
    yield "keys/class.json", class_text(_record(exercises, marks))
    for exercise in progress(exercises, "Writing sheets"):
        if exercise.student is not None:
            own = exercise.student.id
            yield f"students/{own}/{own}-data.csv", exercise.to_csv()
            yield f"students/{own}/{own}-sheet{suffix}", exercise.question().document()
            problem = exercise._tasks[0].analysis.problem
            labels = {"exercise": own, "sheet": sheet_code(exercise.data)}
            yield (
                f"students/{own}/{own}.txt",
                template(problem, marks, labels, exercise._style.digits),
            )
            yield f"keys/{own}-key{suffix}", exercise.document()
    yield f"all-sheets{suffix}", exercises.question().document()


def save_class(
    exercises: Exercises, folder: str | os.PathLike[str], format: str, overwrite: bool
) -> None:
    require_choice("The format of a class's sheets", format, tuple(SUFFIXES))
    if not exercises or exercises[0].student is None:
        raise InputError("A class folder needs students: give generate a roster.")
    write_folder(folder, dict(_contents(exercises, SUFFIXES[format])), format, overwrite)

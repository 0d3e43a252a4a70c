"""A class folder's record, read in order to add to the class."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from exactpca.api.class_record import for_marking, opened
from exactpca.api.recipe import read_recipe
from exactpca.exercises.roster import Entry, Student
from exactpca.render.folders import SUFFIXES


class StoredClass(NamedTuple):
    record: dict[str, Any]  # as it stands in the file
    settings: dict[str, Any]  # the keywords of `generate`, as far as they were recorded
    format: str
    students: list[Student]
    names: dict[str, str]  # by id, as are the tables
    tables: dict[str, list[Any]]
    left: frozenset[str]

    @property
    def present(self) -> list[Student]:
        return [each for each in self.students if each.id not in self.left]


def _format(folder: Path) -> str:
    """Where none was recorded. LaTeX comes first, as a PDF beside it may be compiled from it."""
    found = (name for name, end in SUFFIXES.items() if any(folder.glob(f"keys/*-key{end}")))
    return next(found, "latex")


def read_stored(folder: Path) -> StoredClass:
    with opened(folder) as record:
        marking = for_marking(record)
        # The first release recorded no decimal places, and its sheets always state a sign rule.
        implied = {"digits": marking.digits} if "digits" in record else {"sign": "largest"}
        stated = implied | record["generate"] | record.get("style", {})
        settings = {name: value for name, value in stated.items() if value is not None}
        read_recipe(settings | {"seed": settings["seed"]})  # for its refusals
        students = [
            Student(each.name, own, Entry(each.name, str(entry.get("code", ""))))
            for (own, each), entry in zip(marking.students.items(), record["students"], strict=True)
        ]
        if not students or not all(re.fullmatch("[a-z0-9-]+", each.id) for each in students):
            raise ValueError("each student needs an id of letters, digits and hyphens")
        if (format := record.get("format") or _format(folder)) not in SUFFIXES:
            raise ValueError(f"there is no format {format!r}")
        names = {each.id: each.name for each in students}
        tables = {own: each.data for own, each in marking.students.items()}
        return StoredClass(record, settings, format, students, names, tables, marking.left)

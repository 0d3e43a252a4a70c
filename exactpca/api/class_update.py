"""What a second `generate` makes of a class: who keeps which exercise, and under which settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from exactpca.api.class_files import RECORD, signs_of_work
from exactpca.api.exercises import Exercises, Order, exercises_of
from exactpca.api.recipe import DECIDING, MOST_EXERCISES, Recipe, read_recipe
from exactpca.api.stored_class import StoredClass
from exactpca.errors import InputError, OutputError
from exactpca.exercises.enrolment import matched
from exactpca.exercises.request import whole_number
from exactpca.exercises.roster import Entry, Student, enrolled
from exactpca.progress import progress


class Update(NamedTuple):
    exercises: Exercises  # of those who are now in the class
    before: Recipe
    changed: tuple[str, ...]  # the settings that make it another question than before


def _question(recipe: Recipe) -> dict[str, Any]:
    return {"seed": recipe.seed, **recipe.options, "digits": recipe.style.digits}


def _recipes(stored: StoredClass, asked: Mapping[str, Any]) -> tuple[Recipe, Recipe]:
    """The class's own settings, and those with what is asked now in their place."""
    settings = dict(stored.settings)
    before = read_recipe(settings)
    if (
        asked.get("given")
        or asked.get("features", before.request.features) != before.request.features
    ):
        settings.pop("samples", None)
    if asked.get("given"):
        settings.pop("divisor", None)
    after = read_recipe(settings | dict(asked))
    if "digits" not in settings:  # the first release did not record them
        before = replace(before, style=replace(before.style, digits=after.style.digits))
    return before, after


def _students(stored: StoredClass, order: Order) -> list[Student]:
    if order.entries is not None:
        kept = matched(stored.students, stored.left, order.entries)
        return enrolled(order.entries, kept, stored.students)
    present = stored.present
    count = len(present) if order.size is None else order.size
    why = " To take students out of a class, give a roster without them."
    count = whole_number("count", count, len(present), MOST_EXERCISES, why)
    taken = stored.names
    free = (
        n for n in range(len(present) + 1, count + len(taken) + 1) if f"student-{n}" not in taken
    )
    spares = [Entry(f"Student {next(free)}", "") for _ in range(count - len(present))]
    return [*present, *enrolled(spares, {}, stored.students)]


def _numbers(folder: Path, stored: StoredClass, recipe: Recipe) -> dict[str, int]:
    """Each known student's place among the seed's exercises."""
    wanted, found = {str(data) for data in stored.tables.values()}, {}
    for number, variant in enumerate(progress(recipe.supply(), "Finding the exercises"), 1):
        if (table := str([list(row) for row in variant.data])) in wanted:
            found[table] = number
        if len(found) == len(wanted):
            return {own: found[str(data)] for own, data in stored.tables.items()}
    own = next(own for own, data in stored.tables.items() if str(data) not in found)
    raise InputError(
        f"The table of {own} in {folder / RECORD} is not one that its seed gives, "
        "so the class cannot be continued. Write the new exercises to another folder."
    )


def _allow_change(
    folder: Path, stored: StoredClass, changed: Sequence[str], students: Sequence[Student]
) -> None:
    """Another question makes every sheet that was handed out wrong."""
    names = stored.names
    if work := next(signs_of_work(folder, names), None):
        obstacle = f"{work} shows that work has come back"
    elif late := next((each for each in students if each.id not in names), None):
        obstacle = f"adding {late.name} must leave the others theirs"
    else:
        return
    options = " and ".join("-k" if name == "k" else f"--{name}" for name in changed)
    raise OutputError(
        f"{folder} was made with another {options}. This would change everyone's exercise, but "
        f"{obstacle}. Nothing was written. Leave out {options}, or choose another folder."
    )


def updated(folder: Path, stored: StoredClass, order: Order) -> Update:
    before, after = _recipes(stored, order.settings)
    old, new = _question(before), _question(after)
    changed = tuple(name for name in order.settings if old.get(name) != new.get(name))
    students = _students(stored, order)
    if changed:
        _allow_change(folder, stored, changed, students)
    numbers = {} if set(changed) & set(DECIDING) else _numbers(folder, stored, before)
    # Nobody gets the exercise of a student who has left, as its key may have been seen.
    last = max(numbers.values(), default=0)
    late = (each.id for each in students if each.id not in numbers)
    numbers = numbers | {own: number for number, own in enumerate(late, last + 1)}
    seats = [(numbers[each.id], each) for each in students]
    return Update(exercises_of(after, seats, order), before, changed)

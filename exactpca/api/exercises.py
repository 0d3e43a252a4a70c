"""`generate`, and the exercises that it returns."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, Unpack, overload

from exactpca.algebra.surd import surd
from exactpca.api.inputs import Inputs, inputs_of
from exactpca.api.options import StyleOptions
from exactpca.api.recipe import MOST_EXERCISES, Recipe, read_recipe
from exactpca.api.sheet import Parts, Sheet
from exactpca.api.solution import Solution
from exactpca.derivation.style import Style
from exactpca.errors import InputError
from exactpca.exercises.parts import choose_parts
from exactpca.exercises.question import Task
from exactpca.exercises.request import whole_number
from exactpca.exercises.roster import Entry, Student, enrolled, read_roster
from exactpca.exercises.spectrum import Matrix
from exactpca.exercises.variants import Variant
from exactpca.exercises.verify import verify
from exactpca.progress import progress
from exactpca.reading.problem import Problem
from exactpca.reading.table import NumberTable
from exactpca.render.csv_output import csv_text
from exactpca.render.json_output import FORMAT_VERSION
from exactpca.solvers.choose import analyse

Roster = str | PathLike[str] | Iterable[str]


class Order(NamedTuple):
    """What `generate` was told. What it was not told, a class folder may supply."""

    settings: Mapping[str, Any]
    entries: Sequence[Entry] | None
    size: int | None  # the count
    inputs: Inputs


class Exercise(Sheet):
    """One generated exercise. It prints as its key, and `question()` is its paper."""

    _variant: Variant
    number: int  # its place among the seed's exercises, from 1
    student: Student | None  # whose it is, given a roster

    @property
    def data(self) -> list[list[int]]:
        """The table, or the given matrix."""
        return [list(row) for row in self._variant.data]

    @property
    def new_point(self) -> list[int] | None:
        """The point to project, if that part is set."""
        return list(self._variant.new_point) if "new-point" in self._tasks[0].parts else None

    @cached_property
    def solution(self) -> Solution:
        """What `solve` gives for the data, the conventions and any new point."""
        return Solution(analyse(self._tasks[0].problem), self._style)._read_from(self._inputs)

    def _record(self, style: Style) -> dict[str, Any]:
        solution = self.solution.to_dict(digits=style.digits)
        named = {"name": self.student.name, "id": self.student.id} if self.student else {}
        return {**named, "data": self.data, "new_point": self.new_point, "solution": solution}

    def _csv(self, style: Style) -> Iterable[str]:
        return [csv_text([self._tasks[0].problem.table.features, *self.data])]

    def __repr__(self) -> str:
        return f"<Exercise {self.number}: {self.data}>"


class Exercises(Sheet, Sequence[Exercise]):
    """A sequence of exercises. It prints as their keys, and `question()` is their papers."""

    _exercises: tuple[Exercise, ...]
    _recipe: Recipe
    _order: Order

    def __init__(self, exercises: Sequence[Exercise], recipe: Recipe, order: Order) -> None:
        tasks = [exercise._tasks[0] for exercise in exercises]
        state = {"_exercises": tuple(exercises), "_recipe": recipe, "_order": order}
        super().__init__(tasks, recipe.style, answers=True, _inputs=order.inputs, **state)

    @property
    def seed(self) -> int:
        return self._recipe.seed

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that, with `seed`, make the same exercises again."""
        return self._recipe.options

    def __len__(self) -> int:
        return len(self._exercises)

    @overload
    def __getitem__(self, index: int) -> Exercise: ...

    @overload
    def __getitem__(self, index: slice) -> "Exercises": ...

    def __getitem__(self, index: int | slice) -> "Exercise | Exercises":
        if not isinstance(index, slice):
            return self._exercises[index]
        some, order = self._exercises[index], self._order
        if order.entries is None:
            return Exercises(some, self._recipe, order._replace(size=len(some)))
        entries = [each.student.entry for each in some if each.student]
        return Exercises(some, self._recipe, order._replace(entries=entries))

    def save_class(
        self, folder: str | PathLike[str], *, format: str | None = None, overwrite: bool = False
    ) -> None:
        """Write each student's data, sheet and blank work file, and apart from them the keys.

        With `overwrite`, a class that is in the folder is brought up to date. Its students keep
        their exercises, work and marks, and whatever `generate` was not told stays as it was.
        This set then holds the folder's exercises, so that any key saved from it is right.
        """
        from exactpca.api.class_folder import save_class

        self.__dict__.update(
            vars(save_class(self._order, folder, format, overwrite, self).exercises)
        )

    def _record(self, style: Style) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "seed": self.seed,
            "options": self.options,
            "exercises": [exercise._record(style) for exercise in progress(self, "Solving")],
        }

    def _csv(self, style: Style) -> Iterable[str]:
        """The data. Several exercises are told apart by a first column."""
        if len(self) <= 1:
            return [piece for exercise in self for piece in exercise._csv(style)]
        header = ["exercise", *self._tasks[0].problem.table.features]
        return [csv_text([header, *([e.number, *row] for e in self for row in e.data)])]

    def __repr__(self) -> str:
        return f"<Exercises: {len(self)} from seed {self.seed}>"


def _table(rows: Matrix) -> NumberTable:
    return NumberTable([[surd(entry) for entry in row] for row in rows])


def exercises_of(
    recipe: Recipe, seats: Sequence[tuple[int, Student | None]], order: Order
) -> Exercises:
    """Each seat is a place among the seed's exercises, from 1, and whose that one is."""
    drawn, asked = recipe.drawn(max(number for number, _ in seats)), recipe.parts
    exercises = []
    for number, student in seats:
        variant = drawn[number - 1]
        point = _table((variant.new_point,)) if asked and "new-point" in asked else None
        convention = recipe.request.convention
        problem = Problem(_table(variant.data), convention, recipe.k, new_points=point)
        heading = student.name if student else f"Exercise {number}" * (len(seats) > 1)
        task = Task(problem, choose_parts(problem, asked), heading, recipe.origin(number))
        verify(task.analysis, recipe.request.kind)
        state = {"_variant": variant, "number": number, "student": student}
        exercises.append(Exercise([task], recipe.style, True, _inputs=order.inputs, **state))
    return Exercises(exercises, recipe, order)


def fresh_exercises(order: Order) -> Exercises:
    """The seed's first exercises, in the order of any roster."""
    students = enrolled(order.entries, {}, []) if order.entries else [None] * (order.size or 1)
    return exercises_of(read_recipe(order.settings), list(enumerate(students, 1)), order)


def read_order(
    *,
    roster: Roster | None = None,
    encoding: str | None = None,
    count: int | None = None,
    **settings: Any,
) -> Order:
    given = {name: value for name, value in settings.items() if value is not None}
    if roster is None:
        if encoding is not None:
            raise InputError("--encoding is that of a roster: add --roster, or leave it out.")
        count = None if count is None else whole_number("count", count, 1, MOST_EXERCISES)
        return Order(given, None, count, Inputs())
    if count is not None:
        raise InputError("A roster gives each student one exercise, so leave out --count.")
    entries = [student.entry for student in read_roster(roster, encoding)]
    whole_number("The size of a class", len(entries), 1, MOST_EXERCISES)
    return Order(given, entries, None, inputs_of([roster]))


def generate(
    features: int | None = None,
    samples: int | None = None,
    count: int | None = None,
    seed: int | None = None,
    *,
    kind: str | None = None,
    divisor: str | int | None = None,
    standardize: bool | None = None,
    given: str | None = None,
    sign: str | None = None,
    k: int | None = None,
    parts: Parts | None = None,
    roster: Roster | None = None,
    encoding: str | None = None,
    **style: Unpack[StyleOptions],
) -> Exercises:
    """Different exercises with pleasant numbers: `count` of them, or one for each of a `roster`.

    The keywords are the command's options, with its defaults: 2 features, the kind `"rational"`
    and the divisor `"n-1"`. A seed gives the same exercises on every machine and in every release,
    and a larger count only adds to them. Without a seed, one is chosen.

    >>> generate(features=2, samples=5, count=30, seed=7)[0].solution.eigenvalues.T
    Matrix([[15, 5]])
    """
    order = read_order(
        features=features,
        samples=samples,
        count=count,
        seed=seed,
        kind=kind,
        divisor=divisor,
        standardize=standardize,
        given=given,
        sign=sign,
        k=k,
        parts=parts,
        roster=roster,
        encoding=encoding,
        **style,
    )
    return fresh_exercises(order)

"""`generate`, and the exercises that it returns."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from os import PathLike
from secrets import randbelow
from typing import Any, Unpack, overload

from exactpca.algebra.surd import surd
from exactpca.api.inputs import inputs_of
from exactpca.api.options import StyleOptions, build_style
from exactpca.api.sheet import Parts, Sheet, asked_parts
from exactpca.api.solution import Solution
from exactpca.derivation.style import Style
from exactpca.errors import InputError
from exactpca.exercises.parts import Chosen, choose_parts
from exactpca.exercises.question import Task
from exactpca.exercises.request import Request, read_request, whole_number
from exactpca.exercises.roster import Student, read_roster
from exactpca.exercises.spectrum import Matrix
from exactpca.exercises.variants import Variant, variants
from exactpca.exercises.verify import verify
from exactpca.progress import progress
from exactpca.reading.problem import Convention, Problem, require_choice
from exactpca.reading.table import NumberTable
from exactpca.render.csv_output import csv_text
from exactpca.render.json_output import FORMAT_VERSION
from exactpca.solvers.choose import analyse

MOST_EXERCISES = 2_000
MOST_WITH_FEWEST_SAMPLES = 300  # past this, the search for tables slows and then runs dry
LARGEST_SEED = 10**15  # a seed survives as a number in any JSON reader
Roster = str | PathLike[str] | Iterable[str]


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
    _options: Mapping[str, Any]
    seed: int

    def __init__(
        self, exercises: Sequence[Exercise], style: Style, seed: int, options: Mapping[str, Any]
    ) -> None:
        tasks = [exercise._tasks[0] for exercise in exercises]
        state = {"_exercises": tuple(exercises), "seed": seed, "_options": options}
        super().__init__(tasks, style, answers=True, **state)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that, with `seed`, make the same exercises again."""
        return dict(self._options)

    def __len__(self) -> int:
        return len(self._exercises)

    @overload
    def __getitem__(self, index: int) -> Exercise: ...

    @overload
    def __getitem__(self, index: slice) -> "Exercises": ...

    def __getitem__(self, index: int | slice) -> "Exercise | Exercises":
        if isinstance(index, slice):
            some = Exercises(self._exercises[index], self._style, self.seed, self._options)
            return some._read_from(self._inputs)
        return self._exercises[index]

    def save_class(
        self, folder: str | PathLike[str], *, format: str = "latex", overwrite: bool = False
    ) -> None:
        """Write each student's data, sheet and blank work file, and apart from them the keys."""
        from exactpca.api.class_folder import save_class

        save_class(self, folder, format, overwrite)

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


def _drawn(request: Request, seed: int, count: int) -> list[Variant]:
    if request.samples == request.features + 1 and count > MOST_WITH_FEWEST_SAMPLES:
        raise InputError(
            f"Few tables of {request.samples} samples and {request.features} features have small "
            f"numbers, so the limit is {MOST_WITH_FEWEST_SAMPLES} exercises, and {count:,} are "
            "wanted. There is more choice with more samples."
        )
    found = list(progress(islice(variants(request, seed), count), "Generating", total=count))
    if len(found) < count:
        remedy = "more features" if request.samples is None else "more samples or features"
        raise InputError(
            f"Only {len(found):,} different exercises with small numbers were found for these "
            f"options, and {count:,} are wanted. There is more choice with {remedy}."
        )
    return found


def _recipe(request: Request, k: int | None, parts: Chosen | None) -> dict[str, Any]:
    """The keywords of `generate` that are in force."""
    convention = request.convention
    listing = parts and ",".join(
        n if marks is None else f"{n}={marks}" for n, marks in parts.items()
    )
    options = {
        "features": request.features,
        "samples": request.samples,
        "kind": request.kind,
        "divisor": None if convention.given else convention.divisor,
        "standardize": convention.standardize or None,
        "given": convention.given,
        "sign": convention.sign,
        "k": k,
        "parts": listing,
    }
    return {name: value for name, value in options.items() if value is not None}


def _origin(number: int, seed: int, recipe: Mapping[str, Any]) -> str:
    """The settings that decide the numbers. The others can be read off the sheet."""
    deciding = ((n, value) for n, value in recipe.items() if n not in ("sign", "k", "parts"))
    settings = (name if value is True else f"{name} {value}" for name, value in deciding)
    return f"Exercise {number} from seed {seed} ({', '.join(settings)})."


def generate(
    features: int = 2,
    samples: int | None = None,
    count: int | None = None,
    seed: int | None = None,
    *,
    kind: str = "rational",
    divisor: str | int = "n-1",
    standardize: bool = False,
    given: str | None = None,
    sign: str | None = None,
    k: int | None = None,
    parts: Parts | None = None,
    roster: Roster | None = None,
    encoding: str | None = None,
    **style: Unpack[StyleOptions],
) -> Exercises:
    """Different exercises with pleasant numbers: `count` of them, or one for each of a `roster`.

    The keywords are the command's options. A seed gives the same exercises on every machine and
    in every release, and a larger count only adds to them. Without a seed, one is chosen.

    >>> generate(features=2, samples=5, count=30, seed=7)[0].solution.eigenvalues.T
    Matrix([[15, 5]])
    """
    look = build_style(style)
    require_choice("standardize", standardize, (False, True))
    convention = Convention(
        divisor=str(divisor).replace(" ", ""), standardize=bool(standardize), given=given, sign=sign
    )
    request = read_request(features, samples, kind, convention)
    k = None if k is None else whole_number("k", k, 1, request.features)
    seed = randbelow(10**6) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)
    if roster is not None and count is not None:
        raise InputError("A roster gives each student one exercise, so leave out --count.")
    students = [] if roster is None else read_roster(roster, encoding)
    count = len(students) or (1 if count is None else count)
    count = whole_number("The size of a class" if students else "count", count, 1, MOST_EXERCISES)
    asked = asked_parts(parts)
    recipe = _recipe(request, k, asked)
    exercises, inputs = [], inputs_of([roster])
    for number, variant in enumerate(_drawn(request, seed, count), 1):
        point = _table((variant.new_point,)) if asked and "new-point" in asked else None
        problem = Problem(_table(variant.data), convention, k, new_points=point)
        student = students[number - 1] if students else None
        heading = student.name if student else f"Exercise {number}" * (count > 1)
        task = Task(problem, choose_parts(problem, asked), heading, _origin(number, seed, recipe))
        verify(task.analysis, kind)
        state = {"_variant": variant, "number": number, "student": student}
        exercises.append(Exercise([task], look, answers=True, _inputs=inputs, **state))
    return Exercises(exercises, look, seed, recipe)._read_from(inputs)

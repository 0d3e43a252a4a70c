"""Question sheets and their keys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exactpca.api.options import Names, names
from exactpca.api.printable import Printable
from exactpca.derivation.style import Style
from exactpca.document.blocks import Document
from exactpca.errors import InputError
from exactpca.exercises.parts import Chosen, choose_parts, read_parts
from exactpca.exercises.question import Task, question, sheet
from exactpca.progress import progress
from exactpca.reading.problem import Problem

Parts = Names | Mapping[str, int]


def asked_parts(parts: Parts | None) -> Chosen | None:
    """`"eigenvalues=5,share"`, a list of those entries, or a mapping from parts to marks."""
    if isinstance(parts, Mapping):
        parts = [f"{name}={marks}" for name, marks in parts.items()]
    return None if parts is None else read_parts(names(parts))


class Sheet(Printable):
    """Questions in lettered parts: the paper with room to write, or the key."""

    _tasks: tuple[Task, ...]
    _answers: bool

    def __init__(self, tasks: Sequence[Task], style: Style, answers: bool, **state: object) -> None:
        super().__init__(style, _tasks=tuple(tasks), _answers=answers, **state)

    def question(self) -> "Sheet":
        """The paper for students. Not even its source holds an answer."""
        return Sheet(self._tasks, self._style, answers=False, _inputs=self._inputs)

    def key(self) -> "Sheet":
        """The same questions, each part with its worked solution."""
        return Sheet(self._tasks, self._style, answers=True, _inputs=self._inputs)

    def _document(self, style: Style) -> Document:
        if style.steps is not None:
            raise InputError("A question sheet has parts, not steps: use --parts.")
        tasks = progress(self._tasks, "Writing questions")
        questions = [(task.heading, question(task, style, self._answers)) for task in tasks]
        return sheet(questions, style, self._answers)

    def _record(self, style: Style) -> dict[str, Any]:
        raise InputError("A question sheet is a document, and has no JSON form.")

    def _csv(self, style: Style) -> Iterable[str]:
        raise InputError("A question sheet is a document, and has no CSV form.")

    def __repr__(self) -> str:
        return f"<Sheet: {'key' if self._answers else 'paper'}, {len(self._tasks)} question(s)>"


def own_sheet(problem: Problem, style: Style, parts: Parts | None) -> Sheet:
    """The paper for a lecturer's own table."""
    return Sheet([Task(problem, choose_parts(problem, asked_parts(parts)))], style, answers=False)

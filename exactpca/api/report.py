"""`check`, and the reports that it returns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Unpack, overload

from exactpca.api.inputs import inputs_of
from exactpca.api.options import (
    ProblemOptions,
    SolveOptions,
    StyleOptions,
    build_problem,
    build_style,
    known_options,
    pick,
)
from exactpca.api.printable import Printable
from exactpca.api.work_files import (
    FEEDBACK,
    handed_in,
    is_folder,
    is_output,
    name_of,
    path_of,
    problem_files,
    work_files,
)
from exactpca.checking import report
from exactpca.checking.classroom import Gradebook, Result
from exactpca.checking.marker import Marked, Marker, Rules
from exactpca.checking.statements import read_script
from exactpca.derivation.style import Style
from exactpca.document.blocks import Document
from exactpca.errors import InputError, OutputError
from exactpca.progress import progress
from exactpca.reading.problem import require_choice
from exactpca.render.files import expanded


class Item(NamedTuple):
    """The judgement of one quantity."""

    quantity: str
    verdict: str  # correct, rounding, follow-through or wrong
    diagnosis: str | None
    message: str
    entry: str | None
    expected: str | None
    working: str | None
    lines: list[int] | None  # the first and last of the statement at fault, or else of the first
    quote: str | None


class Unchecked(NamedTuple):
    """A statement that gives a result and was not judged."""

    lines: list[int] | None
    quote: str
    reason: str


class Report(Printable):
    """One marked piece of work."""

    _marked: Marked
    name: str

    def __init__(self, marked: Marked, style: Style, name: str) -> None:
        super().__init__(style, _marked=marked, name=name)

    @property
    def first_mistake(self) -> str | None:
        """The earliest quantity that is wrong."""
        return self._marked.first_mistake

    @property
    def verdict(self) -> str:
        """`"mistake"`, or else `"partly-read"` if anything is unchecked, or else `"correct"`."""
        return self._marked.verdict

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(Item(**item) for item in self.to_dict()["items"])

    @property
    def unchecked(self) -> tuple[Unchecked, ...]:
        return tuple(Unchecked(**each) for each in self.to_dict()["unchecked"])

    def _document(self, style: Style) -> Document:
        return report.report(self._marked, style)

    def _record(self, style: Style) -> dict[str, Any]:
        from exactpca.render.marks import report_record

        return report_record(self._marked)

    def _as_class(self) -> "Reports":
        return Reports(Gradebook((Result(self.name, None, self._marked),)), self._style)

    def _csv(self, style: Style) -> Iterable[str]:
        return self._as_class()._csv(style)

    def _xlsx(self) -> bytes:
        return self._as_class()._xlsx()

    def __repr__(self) -> str:
        first = self.first_mistake
        return f"<Report: first mistake in {first}>" if first else f"<Report: {self.verdict}>"


class Reports(Printable):
    """A class's work. Its CSV form is the gradebook, and it iterates over the marked work."""

    _book: Gradebook

    def __init__(self, book: Gradebook, style: Style) -> None:
        super().__init__(style, _book=book)

    def __iter__(self) -> Iterator[Report]:
        marked = (each for each in self._book.results if self._book.is_marked(each))
        reports = (Report(r.marked, self._style, r.name) for r in marked if r.marked)
        return (each._read_from(self._inputs) for each in reports)

    @property
    def unreadable(self) -> dict[str, str]:
        """For each piece of work that was not marked, why."""
        return {
            each.name: each.error or report.obstacle(each)
            for each in self._book.results
            if self._book.status(each) == "unreadable"
        }

    @property
    def flags(self) -> dict[str, tuple[str, ...]]:
        """For each student whose work a person should look at, why."""
        return {each.name: each.flags for each in self._book.results if each.flags}

    @property
    def verdict(self) -> str:
        """The first of `"mistake"`, `"partly-read"`, `"incomplete"` and `"correct"` to apply."""
        found = set(map(self._book.status, self._book.results))
        found |= {"partly-read"} if "unreadable" in found else set()
        return next((v for v in ("mistake", "partly-read", "incomplete") if v in found), "correct")

    def save_feedback(self, folder: str | PathLike[str], *, format: str = "text") -> None:
        """Write a file for each student, with their report and marks and nothing of anyone else."""
        from exactpca.render.folders import SUFFIXES, write_folder

        require_choice("The format of feedback", format, tuple(SUFFIXES))
        contents, seen = {}, Counter[str]()
        for each in self._book.results:
            if each.id is None:
                continue
            seen[each.id] += 1
            stem = each.id if seen[each.id] == 1 else f"{each.id}.{seen[each.id]}"
            path = expanded(folder) / (stem + FEEDBACK + SUFFIXES[format])
            if path.is_file() and not is_output(path):
                raise OutputError(
                    f"{path} is no feedback, and may hold work. Choose another folder."
                )
            self._inputs.protect(path)
            # Marking the late scripts must leave the others their feedback.
            if not (path.is_file() and self._book.status(each) == "missing"):
                contents[path.name] = report.feedback(self._book, each, self._style)
        write_folder(folder, contents, format, overwrite=True)

    def _document(self, style: Style) -> Document:
        return report.class_report(self._book, style)

    def _record(self, style: Style) -> dict[str, Any]:
        from exactpca.render.marks import class_record

        return class_record(self._book)

    def _csv(self, style: Style) -> Iterable[str]:
        from exactpca.render.marks import gradebook_csv

        return [gradebook_csv(self._book)]

    def _xlsx(self) -> bytes:
        from exactpca.render.marks import gradebook_xlsx

        return gradebook_xlsx(self._book)

    def __repr__(self) -> str:
        return f"<Reports: {len(self._book.results)} scripts>"


def _results(marker: Marker, sources: Sequence[object]) -> Iterator[Result]:
    """One script that cannot be read does not stop the rest."""
    from exactpca.exercises.roster import file_stem

    stems = Counter(path.stem for path in map(path_of, sources) if path)
    for place, source in enumerate(progress(sources, "Marking"), 1):
        name, path, script = handed_in(source, place)
        # Where several files have one name, their folders tell them apart.
        label = path and f"{path.parent.name * (stems[path.stem] > 1)} {path.stem}"
        own = file_stem(label or "") or f"work-{place}"
        try:
            if isinstance(script, InputError):
                raise script
            yield Result(name, own, marker.mark(script))
        except InputError as error:
            yield Result(name, own, error=str(error))


@overload
def check(
    data: object,
    work: list[Any] | tuple[Any, ...],
    *,
    hints: bool = ...,
    **options: Unpack[SolveOptions],
) -> Reports: ...
@overload
def check(
    data: object, work: object, *, hints: bool = ..., **options: Unpack[SolveOptions]
) -> Report | Reports: ...
def check(
    data: object, work: object, *, hints: bool = False, **options: Unpack[SolveOptions]
) -> Report | Reports:
    """Mark a hand calculation, given as text, a path or a dict.

    The keywords are those of `solve`, except that a divisor left out is inferred from the work,
    `digits` demands that many decimal places, and `sign` demands that rule. `hints` withholds the
    right values.

    >>> check("2,0; 0,2; 3,1; 1,3", "eigenvalues = 2.76, 0.67").items[0].diagnosis
    'transposed-digits'

    A list of work or a folder gives `Reports`. So does a class folder of `generate` as the data.
    """
    chosen = known_options(options, SolveOptions)
    style, question = build_style(pick(chosen, StyleOptions)), pick(chosen, ProblemOptions)
    rules = Rules(divisor_stated="divisor" in chosen, digits=chosen.get("digits"), hints=hints)
    is_list = isinstance(work, Sequence) and not isinstance(work, str | bytes)
    stated = problem_files(data, chosen.get("project"))
    listed = work if isinstance(work, Sequence) and is_list else [work]
    sources = work_files(listed, lambda path: path in stated)
    inputs = stated | inputs_of(map(path_of, sources))
    if not sources:
        raise InputError("There is no work to check.")
    if is_folder(data):
        from exactpca.api.class_marking import mark_class

        return Reports(mark_class(Path(str(data)), sources, question, rules), style)._read_from(
            inputs
        )
    marker = Marker(build_problem(data, question), rules)
    if not (is_list or is_folder(work)):
        return Report(marker.mark(read_script(work)), style, name_of(work, 1))._read_from(inputs)
    return Reports(Gradebook(tuple(_results(marker, sources))), style)._read_from(inputs)


def template(data: object, options: Mapping[str, Any]) -> str:
    """A blank work file for the problem."""
    from exactpca.checking.template import template as blank

    problem = build_problem(data, pick(options, ProblemOptions))
    return blank(problem, digits=options.get("digits"))

"""A problem as a question in lettered parts, answered by the steps of its worked solution."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from exactpca.algebra.surd import surd
from exactpca.derivation import opening
from exactpca.derivation.names import joined
from exactpca.derivation.notes import on_the_problem
from exactpca.derivation.steps import TITLE, Step, step_named, step_section
from exactpca.derivation.style import Style
from exactpca.derivation.tables import sample_grid, shown_columns, shown_samples
from exactpca.derivation.writer import Writer
from exactpca.document.blocks import Block, Document, Heading, Inline, Part, Question, Section, say
from exactpca.document.expression import Listing, Percent
from exactpca.document.words import counted
from exactpca.errors import InputError
from exactpca.exercises.parts import PARTS, Chosen, PartKind, obstacle, quantity_marks
from exactpca.reading.problem import Problem
from exactpca.solvers.analysis import Analysis
from exactpca.solvers.choose import analyse

_BEFORE_ORDER = (*PARTS[0].steps, "eigenvalues")
_MOST_ROOM = 26  # lines: a page, less the prompt
_SCALE = 8, 12  # features and samples beyond which marks and room stop growing


@dataclass(frozen=True)
class Task:
    """One question to be set."""

    problem: Problem
    parts: Chosen
    heading: str = ""
    origin: str = ""  # how to make it again, for the key alone

    @cached_property
    def analysis(self) -> Analysis:
        """Unless the problem says how many components to keep, a question keeps the first."""
        problem = self.problem
        unsaid = problem.k is None and problem.variance is None
        return analyse(replace(problem, k=1) if unsaid else problem)


def _setting(writer: Writer) -> Iterator[Block]:
    analysis, table = writer.analysis, writer.analysis.table
    features: list[Inline] = [counted(analysis.size, "feature")]
    if analysis.size <= 6:
        features += [", ", *joined([writer.names.feature(j) for j in range(analysis.size)])]
    if given := analysis.convention.given:
        yield say(f"This is the {given} matrix of ", *features, ".")
    else:
        yield say(f"The table holds {counted(table.samples, 'sample')} of ", *features, ".")
    yield from opening.data(writer)
    if None in shown_columns(writer) or None in shown_samples(writer, table):
        yield say("It is shortened here. Take the full values from the data file.")
    if analysis.domain is not None:
        from exactpca.derivation.domain import inline

        known = analysis.domain.condition
        limits = [] if known == Listing(()) else [", and that ", *inline(known)]
        yield say("Assume that every parameter is real", *limits, ".")


def _instructions(writer: Writer, task: Task, digits: int, marks: int) -> Iterator[Block]:
    analysis, problem = writer.analysis, task.problem
    text: list[Inline] = opening.conventions(writer)
    sentences = []
    rule = analysis.convention.sign
    if rule and not task.parts.keys() <= {"covariance", "eigenvalues", "share"}:
        sentences.append(f"In each component, make {opening.SIGN_RULES[rule]} positive.")
    if analysis.table.parameters:
        sentences.append("Give exact answers.")
    else:
        exact = "exactly, or " if analysis.method == "exact" else ""
        sentences.append(f"Give answers {exact}to {counted(digits, 'decimal place')}.")
    text.append(" " * bool(text) + " ".join(sentences))
    if problem.variance is not None:
        share = Percent(surd(problem.variance * 100).form(decimals=True))
        text += [" Keep the fewest components that explain at least ", share, " of the variance."]
    yield say(*text, f" The question carries {counted(marks, 'mark')}." * bool(marks))
    points = problem.new_points
    if "new-point" in task.parts and points is not None and points.samples > 1:
        yield say("These are the new points.")
        yield sample_grid(writer, points, writer.names.feature)


def _with_groundwork(task: Task) -> Iterator[list[PartKind]]:
    """Each chosen part, after the parts that it rests on and that nobody has been asked for."""
    done = {part.name for part in PARTS if part.name in task.parts}
    done |= {part.name for part in PARTS if obstacle(part.name, task.problem)}
    for part in PARTS:
        if part.name in task.parts:
            yield [*(p for p in PARTS if p.name in part.needs and p.name not in done), part]
            done.update(part.needs)


def _marks(task: Task, kinds: list[PartKind]) -> int:
    chosen, size = task.parts[kinds[-1].name], min(task.problem.size, _SCALE[0])
    return sum(kind.marks(size) for kind in kinds) if chosen is None else chosen


def mark_scheme(task: Task) -> dict[str, int]:
    """The marks printed on the sheet, by the lines of a work file that earn them."""
    scheme: dict[str, int] = {}
    for kinds in _with_groundwork(task):
        scheme |= quantity_marks(task.problem, kinds[-1], _marks(task, kinds))
    return scheme


def _by_case(writer: Writer, step: Step) -> Iterator[Block]:
    """A step that needs the order of the eigenvalues, where parameters decide that order."""
    from exactpca.derivation import cases

    if step.name == "eigenvectors":
        yield from step.write(writer)
        yield from cases.orders(writer)
    for number, case, own in cases.case_writers(writer):
        yield Heading((f"Case {number}",))
        if step.name == "eigenvectors":
            yield from cases.case_opening(writer, case, own)
        else:
            yield from step.write(own)


def _solution(writer: Writer, kinds: list[PartKind]) -> Iterator[Block]:
    steps = [step_named(name) for kind in kinds for name in kind.steps]
    # The part's own last step is written even where a plain solution would pass over it.
    steps = [s for s in steps if s.applies(writer) and (s.usual(writer) or s is steps[-1])]
    for step in steps:
        if len(steps) > 1:
            yield Heading((step.title.format(kind=writer.names.kind),))
        if writer.names.ordered or step.name in _BEFORE_ORDER:
            yield from step_section(writer, step).blocks
        else:
            yield from _by_case(writer, step)


def _part(task: Task, kinds: list[PartKind], setter: Writer, solver: Writer | None) -> Part:
    problem, asked = task.problem, kinds[-1]
    size = min(problem.size, _SCALE[0])
    samples = min(problem.table.samples, _SCALE[1]) if problem.has_data else 0
    return Part(
        asked.prompt(setter),
        _marks(task, kinds),
        min(max(sum(kind.room(size, samples) for kind in kinds), 3), _MOST_ROOM),
        () if solver is None else tuple(_solution(solver, kinds)),
    )


def question(task: Task, style: Style, answers: bool) -> Question:
    """Without `answers` no solution is written, so none can be read from a paper's source."""
    writer = Writer(task.analysis, style)
    needs_order = not task.parts.keys() <= {"covariance", "eigenvalues"}
    if needs_order and not (writer.names.ordered or task.analysis.cases):
        raise InputError(
            "The eigenvalues cannot be put in order without values for the parameters. "
            "Use --set, or set only --parts eigenvalues."
        )
    # However the key is written, the data is shown whole and unrounded.
    numbers = "both" if task.problem.table.decimals else "exact"
    plain = Writer(task.analysis, replace(style, detail="full", numbers=numbers, digits=30))
    parts = [
        _part(task, kinds, plain, writer if answers else None) for kinds in _with_groundwork(task)
    ]
    if answers:
        # Inside a solution, these too vanish when the key is switched to the paper.
        notes = (*on_the_problem(task.analysis), *map(say, filter(None, [task.origin])))
        parts[-1] = replace(parts[-1], solution=(*parts[-1].solution, *notes))
    marks = sum(part.marks for part in parts)
    statement = (*_setting(plain), *_instructions(plain, task, style.digits, marks))
    return Question(statement, tuple(parts))


def sheet(questions: list[tuple[str, Question]], style: Style, answers: bool) -> Document:
    """Each question under its heading, on a page of its own."""
    sections = (Section(heading, (each,), False, new_page=True) for heading, each in questions)
    title = TITLE if style.title is None else style.title
    return Document(title, tuple(sections), style.author, style.brackets, answers)

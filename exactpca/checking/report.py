"""A marked script, or a class's, as a document."""

from collections import Counter
from typing import Literal

from exactpca.checking.classroom import Gradebook, Result
from exactpca.checking.marker import Marked
from exactpca.checking.work import Unchecked
from exactpca.derivation.style import Style
from exactpca.document import build
from exactpca.document.blocks import (
    Block,
    Document,
    Grid,
    Inline,
    Item,
    Items,
    Section,
    Strong,
    Text,
    say,
)
from exactpca.document.expression import Expr, Sym
from exactpca.document.words import counted, listed

_MARKS: dict[str, Literal["tick", "approx", "arrow", "cross"]] = {
    "correct": "tick",
    "rounding": "approx",
    "follow-through": "arrow",
    "wrong": "cross",
}
_LABELS = {
    "data_covariance": "data covariance",
    "total_variance": "total variance",
    "explained_variance_ratio": "shares",
    "cumulative_variance_ratio": "running totals",
    "reconstruction_error": "squared error",
}
FEEDBACK_TITLE = "Feedback for"
_STATUSES = {"mistake": "with a mistake", "partly-read": "partly read", "unreadable": "not marked"}


def label(quantity: str) -> str:
    return _LABELS.get(quantity, quantity)


def _divisor(marked: Marked, name: str) -> Expr:
    letters = {"n-1": build.minus(Sym("n"), build.ONE), "n": Sym("n"), "1": build.ONE}[name]
    return build.chain(letters, build.whole(marked.problem.count(name)))


def _convention(marked: Marked) -> list[Inline]:
    convention = marked.convention
    is_known = marked.steps and (marked.shows_divisor or marked.first_mistake)
    if not (marked.problem.has_data and is_known):
        return []
    opening = " The divisor is " if marked.shows_divisor else " The divisor is taken to be "
    words: list[Inline] = [opening, _divisor(marked, convention.divisor)]
    if convention.standardize and convention.inner_divisor != convention.divisor:
        words += [", and inside the z-scores ", _divisor(marked, convention.inner_divisor)]
    return [*words, "."]


def _where(unchecked: Unchecked) -> str:
    if (lines := unchecked.passage.lines) is None:
        return "entry"
    return f"line {lines[0]}" if lines[0] == lines[1] else f"lines {lines[0]} to {lines[1]}"


def _headline(marked: Marked) -> str:
    if first := marked.first_mistake:
        return f"First mistake: {label(first)}."
    if not marked.unchecked:
        return "No mistakes."
    if not marked.steps:
        return "Nothing could be checked."
    return f"Partly read: {counted(len(marked.unchecked), 'statement')} could not be checked."


def _blocks(marked: Marked, headline: str | None = None) -> tuple[Block, ...]:
    items = [Item(_MARKS[s.verdict], label(s.quantity), s.feedback.lines) for s in marked.steps]
    items += (
        Item("query", _where(each), ((each.passage.quote,), (f"Not checked. {each.reason}",)))
        for each in marked.unchecked
    )
    return (
        say(Strong(headline or _headline(marked)), *_convention(marked)),
        Items(tuple(items)),
        *(say(*note) for note in marked.notes),
    )


def _document(title: str, sections: list[Section], style: Style) -> Document:
    title = title if style.title is None else style.title
    return Document(title, tuple(sections), style.author, style.brackets)


def report(marked: Marked, style: Style) -> Document:
    return _document("Check of a hand calculation", [Section("", _blocks(marked), False)], style)


def mark_text(mark: float | None) -> str:
    return "" if mark is None else f"{round(mark, 2):g}"


def _remarks(book: Gradebook, result: Result) -> list[str]:
    """What the student is told of the marks."""
    if not book.is_marked(result):
        return []
    short, is_partly_read = book.unfinished(result), result.marked and result.marked.unchecked
    blank = [label(name) for name in short if not result.credit(name).written]
    partial = [label(name) for name in short if result.credit(name).written]
    sentences = (
        blank and f"{'No answer was read' if is_partly_read else 'Left blank'}: {listed(blank)}.",
        partial and f"Given only in part: {listed(partial)}.",
        book.withheld(result),
    )
    return [sentence for sentence in sentences if sentence]


def _left_out(unchecked: Unchecked) -> str:
    return f"Not checked, {_where(unchecked)}: “{unchecked.passage.quote}”. {unchecked.reason}"


def obstacle(result: Result) -> str:
    """Why none of the lines of some work could be judged."""
    first = result.marked.unchecked[:1] if result.marked else ()
    return " ".join([f"Nothing in {result.name} could be checked.", *map(_left_out, first)])


def notes(book: Gradebook, result: Result) -> list[Text]:
    """All that a lecturer should know of one row of the gradebook."""
    found: list[Text] = [(each,) for each in (result.error, *result.flags) if each]
    if marked := result.marked:
        found += ((_left_out(each),) for each in marked.unchecked)
        found += marked.notes
    return found + [(each,) for each in _remarks(book, result)]


def _own_blocks(book: Gradebook, result: Result) -> tuple[Block, ...]:
    if result.marked is None:
        return (say(result.error or "No work came back."),)
    headline = "Incomplete, with no mistakes." if book.status(result) == "incomplete" else None
    return (*_blocks(result.marked, headline), *map(say, _remarks(book, result)))


def feedback(book: Gradebook, result: Result, style: Style) -> Document:
    """For one student to read. It says nothing of any other."""
    blocks = _own_blocks(book, result)
    if book.is_marked(result):
        rows = (
            (label(name), mark_text(mark or 0), mark_text(book.worth[name]))
            for name, mark in book.marks(result).items()
        )
        totals = "Total", mark_text(book.total(result)), mark_text(book.out_of)
        blocks += (Grid(("Step", "Marks", "Out of"), tuple(rows), totals),)
    title = f"{FEEDBACK_TITLE} {result.name}" + (f": {style.title}" if style.title else "")
    return Document(title, (Section("", blocks, False),), style.author, style.brackets)


def class_report(book: Gradebook, style: Style) -> Document:
    rows, sections = [], []
    for result in book.results:
        first, total = result.marked and result.marked.first_mistake, book.total(result)
        status = book.status(result) + ", flagged" * bool(result.flags)
        marks = "" if total is None else f"{mark_text(total)} of {mark_text(book.out_of)}"
        rows.append((result.name, status, label(first or ("none" * bool(marks))), marks))
        flags = (say(Strong("Flagged."), f" {flag}") for flag in result.flags)
        sections.append(Section(result.name, (*flags, *_own_blocks(book, result)), False))
    counts = Counter(map(book.status, book.results))
    parts = [f"{n} {_STATUSES.get(status, status)}" for status, n in sorted(counts.items())]
    opening = say(f"{counted(len(rows), 'script')}: {listed(parts)}.")
    table = Grid(("Name", "Result", "First mistake", "Marks"), tuple(rows))
    return _document("Marks", [Section("", (opening, table), False), *sections], style)

"""A marked script as JSON, and a class's marks as JSON and as a gradebook."""

from collections.abc import Iterator
from typing import Any

from exactpca.checking.classroom import Gradebook
from exactpca.checking.marker import Marked, MarkedStep
from exactpca.checking.report import mark_text, notes
from exactpca.checking.statements import Passage
from exactpca.render.csv_output import csv_text, text_cell
from exactpca.render.json_output import FORMAT_VERSION
from exactpca.render.sentences import sentence


def _passage(passage: Passage | None) -> dict[str, Any]:
    lines, quote = passage or (None, None)
    return {"lines": lines and list(lines), "quote": quote}


def _item(step: MarkedStep) -> dict[str, Any]:
    feedback = step.feedback
    return {
        "quantity": step.quantity,
        "verdict": step.verdict,
        **_passage(step.passage),
        "diagnosis": step.diagnosis,
        "message": " ".join(map(sentence, feedback.lines)),
        "entry": sentence(feedback.entry) or None,
        "expected": feedback.expected and sentence((feedback.expected,)),
        "working": feedback.working and sentence((feedback.working,)),
    }


def _marked(marked: Marked) -> dict[str, Any]:
    convention, first = marked.convention, marked.first_wrong
    return {
        "verdict": marked.verdict,
        "first_mistake": marked.first_mistake,
        "first_mistake_lines": first and _passage(first.passage)["lines"],
        "convention": {
            "divisor": convention.divisor,
            "center": convention.center,
            "standardize": convention.standardize,
            "std_divisor": convention.inner_divisor if convention.standardize else None,
            "given": convention.given,
        },
        "notes": list(map(sentence, marked.notes)),
        "items": [_item(step) for step in marked.steps],
        "unchecked": [{**_passage(at), "reason": reason} for at, reason in marked.unchecked],
    }


def report_record(marked: Marked) -> dict[str, Any]:
    return {"format_version": FORMAT_VERSION, **_marked(marked)}


def class_record(book: Gradebook) -> dict[str, Any]:
    reports = [
        {"name": result.name, **(_marked(result.marked) if result.marked else {})}
        | {"verdict": book.status(result), "notes": list(map(sentence, notes(book, result)))}
        | {"error": result.error, "flags": list(result.flags)}
        | {"marks": book.marks(result), "total": book.total(result)}
        for result in book.results
    ]
    return {
        "format_version": FORMAT_VERSION,
        "quantities": list(book.worth),
        "out_of": book.out_of,
        "reports": reports,
    }


def _rows(book: Gradebook) -> Iterator[list[str | float | None]]:
    yield ["name", "verdict", *book.worth, "total", "out_of", "first_mistake", "diagnosis", "note"]
    for result in book.results:
        marks = (*book.marks(result).values(), book.total(result), round(book.out_of, 2))
        first = result.marked and result.marked.first_wrong
        cause = (first.quantity, first.diagnosis or "") if first else ("", "")
        note = " ".join(map(sentence, notes(book, result)))
        yield [result.name, book.status(result), *marks, *cause, note]


def gradebook_csv(book: Gradebook) -> str:
    return csv_text(
        [text_cell(cell) if isinstance(cell, str) else mark_text(cell) for cell in row]
        for row in _rows(book)
    )


def gradebook_xlsx(book: Gradebook) -> bytes:
    from exactpca.render.workbook import workbook

    return workbook("Marks", _rows(book))

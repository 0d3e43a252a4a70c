"""The numbers and letters of sections, questions and parts, the same in every format."""

from collections.abc import Iterator

from exactpca.document.blocks import Document, Part, Question, Section

MARKS = {"bullet": "•", "tick": "✓", "cross": "✗", "arrow": "→", "approx": "≈", "query": "?"}
LINE_OF_WRITING = 0.8  # centimetres


def numbered(document: Document) -> Iterator[tuple[int | None, Section]]:
    """Each section with its number. A titled section that opens a new page starts afresh."""
    count = 0
    for section in document.sections:
        if section.new_page and not section.numbered:
            count = 0
        counts = section.numbered and bool(section.title)
        count += counts
        yield (count if counts else None), section


def lettered(question: Question) -> Iterator[tuple[str, Part]]:
    return ((f"({chr(ord('a') + i)})", part) for i, part in enumerate(question.parts))


def marks(part: Part) -> str:
    return f"[{part.marks} mark{'s' * (part.marks != 1)}]" if part.marks else ""

"""The parts of a document. Every `str` here is plain text, which printers must escape."""

from dataclasses import dataclass
from typing import Literal

from exactpca.document.expression import Expr
from exactpca.document.figures import Figure


@dataclass(frozen=True)
class Strong:
    text: str


Inline = str | Strong | Expr
Text = tuple[Inline, ...]
Cell = Inline | Text


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Heading:
    """A small heading inside a section."""

    text: Text


@dataclass(frozen=True)
class Math:
    """Displayed lines, lined up at their first relation."""

    lines: tuple[Expr, ...]


@dataclass(frozen=True)
class Grid:
    """A table. Its first column names the rows; a row of `Dots` marks rows left out."""

    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    totals: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Item:
    mark: Literal["bullet", "tick", "cross", "arrow", "approx", "query"]
    label: str
    lines: tuple[Text, ...]


@dataclass(frozen=True)
class Items:
    """A marked list, such as a marker's ticks and crosses."""

    items: tuple[Item, ...]


@dataclass(frozen=True)
class Part:
    """A lettered part of a question, with its worked solution."""

    prompt: Text
    marks: int
    room: int  # lines of handwriting to leave free on the paper
    solution: "tuple[Block, ...]"


@dataclass(frozen=True)
class Question:
    statement: "tuple[Block, ...]"
    parts: tuple[Part, ...]


Block = Paragraph | Heading | Math | Grid | Items | Figure | Question


@dataclass(frozen=True)
class Section:
    title: str  # empty for an opening without a heading
    blocks: tuple[Block, ...]
    numbered: bool = True
    new_page: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    sections: tuple[Section, ...]
    author: str = ""
    brackets: Literal["square", "round"] = "square"
    answers: bool = True  # for questions: the key, or else the paper with room to write


def say(*text: Inline) -> Paragraph:
    return Paragraph(text)


def show(*lines: Expr) -> Math:
    return Math(lines)

"""A document as LaTeX: standalone, or a fragment to paste into another file."""

import re
import textwrap
from collections.abc import Iterable

from exactpca.document import blocks as b
from exactpca.document.expression import Expr
from exactpca.document.figures import Figure
from exactpca.render import latex_preamble, pgfplots
from exactpca.render.latex_math import LatexMath
from exactpca.render.latex_text import escape
from exactpca.render.layout import metrics, outline, tables
from exactpca.render.layout.boxes import EMPTY
from exactpca.render.layout.breaking import in_columns, layout, wrap
from exactpca.render.layout.notation import Notation

# Line widths in ems: our own page, and the narrowest of LaTeX's default pages.
PAGE_WIDTH, FRAGMENT_WIDTH = 41.0, 32.5
_DISPLAY_INDENT, _PART_INDENT, _COLUMN_GAP = 2.2, 4.6, 1.2
_CENTIMETRES_IN_EM = 0.35
_LONG_TABLE = 12  # rows; a shorter table is kept on one page
_RAGGED_BREAK = "\\hfil\\penalty100\\hfilneg\n"  # a line of digits has no spaces to stretch
_FOLD = re.compile(
    r"(?=.{95})(.{30,94}(?= (?:=|\\approx) )|.{40,94}(?= [-+] )|.{40,94}|.{40,}?) (?=[^\s\\]|\\\w)"
)
_MARKS = {
    "bullet": r"\textbullet", "tick": r"$\checkmark$", "cross": r"$\times$",
    "arrow": r"$\to$", "approx": r"$\approx$", "query": "?",
}  # fmt: skip


def render(document: b.Document, *, fragment: bool = False) -> str:
    printer = _Printer(document)
    room = FRAGMENT_WIDTH if fragment else PAGE_WIDTH
    parts, counted = [], False
    for i, (number, section) in enumerate(outline.numbered(document)):
        if section.new_page and i:
            parts.append("\\clearpage")
        if number == 1 and counted and not fragment:
            parts.append("\\setcounter{section}{0}")
        counted = counted or number is not None
        if section.title:
            parts.append(_heading(section.title, number, fragment))
        parts.append(printer.blocks(section.blocks, room))
    body = "\n\n".join(filter(None, parts))
    return (latex_preamble.fragment if fragment else latex_preamble.standalone)(document, body)


def _heading(title: str, number: int | None, fragment: bool) -> str:
    title = escape(title, breakable=True)
    if fragment:  # the host document's own numbering is left alone
        return f"\\subsection*{{{f'{number}. ' if number else ''}{title}}}"
    if number is None:
        return f"\\section*{{{title}}}"
    return f"\\section{{{title}}}"


def _environment(name: str, body: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{textwrap.indent(body, '  ')}\n\\end{{{name}}}"


def _folded(source: str) -> str:
    """Source lines of a length to edit. TeX reads the end of a line as a space."""
    return _FOLD.sub("\\1\n", source)


class _Printer:
    def __init__(self, document: b.Document) -> None:
        self.notation = Notation(document.brackets)
        self.math = LatexMath()

    def blocks(self, blocks: Iterable[b.Block], room: float) -> str:
        source, previous = "", None
        for block in blocks:
            # A blank line before a display would add an empty line of text above it.
            joined = isinstance(block, b.Math) and isinstance(
                previous, b.Paragraph | b.Heading | b.Math
            )
            source += ("\n" if joined else "\n\n") + self._block(block, room)
            previous = block
        return source.strip()

    def _block(self, block: b.Block, room: float) -> str:
        match block:
            case b.Paragraph():
                return _folded(self._sentence(block.text, room))
            case b.Heading():
                return f"\\subsubsection*{{\\boldmath {self._sentence(block.text, room)}}}"
            case b.Math():
                return self._display(block, room - _DISPLAY_INDENT)
            case b.Grid():
                return self._table(block, room)
            case b.Items():
                return self._items(block, room - 3)
            case Figure():
                return _environment("center", pgfplots.picture(block, room * _CENTIMETRES_IN_EM))
            case b.Question():
                return self._question(block, room)

    def _sentence(self, text: b.Text, room: float | None, *, in_table: bool = False) -> str:
        """Long words and formulas may break, unless there is no `room` to keep to."""
        source, notation = "", self.notation.on_the_line if in_table else self.notation
        for part in text:
            if isinstance(part, Expr):
                box = notation.box(part)
                lines = wrap(box, metrics.RULER, room / 2) if room else [box]
                source += "{}" * source.endswith("$")  # two formulas must not meet as $$
                source += _RAGGED_BREAK.join(self.math.inline(lines))
            elif isinstance(part, b.Strong):
                source += f"\\textbf{{{escape(part.text, breakable=bool(room))}}}"
            else:
                words = escape(part, breakable=bool(room))
                source += "{}" * (source.endswith("$") and words.startswith("$")) + words
        return source

    def _display(self, math: b.Math, room: float) -> str:
        displays = []
        for lines in layout(map(self.notation.box, math.lines), metrics.RULER, room):
            if table := in_columns(lines, metrics.RULER, room):
                rows = _folded(self.math.columns(table))
                displays.append(_environment("alignat*", rows, f"{{{len(table[0]) // 2}}}"))
            elif len(lines) > 1:
                displays.append(_environment("align*", _folded(self.math.aligned(lines))))
            else:
                sides = (side for side in lines[0][:2] if side is not EMPTY)
                source = _folded(" ".join(map(self.math.source, sides)))
                displays.append(f"\\[\n{textwrap.indent(source, '  ')}\n\\]")
        return "\n".join(displays)

    def _table(self, grid: b.Grid, room: float) -> str:
        rows, paddings = tables.all_rows(grid), tables.paddings(grid)
        natural = metrics.column_widths(grid, self.notation)
        widths, parts = tables.fitted(natural, _COLUMN_GAP, room - _COLUMN_GAP)

        def cell(i: int, j: int) -> str:
            if widths[j] < natural[j]:
                return "\\raggedright " + self._sentence(rows[i][j], widths[j] * 1.8, in_table=True)
            source = self._sentence(rows[i][j], None, in_table=True)
            return source + (f"\\phantom{{{paddings[i][j]}}}" if paddings[i][j] else "")

        def column(j: int) -> str:
            flush = "l" if tables.is_words(grid, j) else "r"
            return f"p{{{widths[j]:.1f}em}}" if widths[j] < natural[j] else flush

        def part(columns: list[int]) -> str:
            wraps = any(widths[j] < natural[j] for j in columns)
            end = " \\tabularnewline" if wraps else " \\\\"
            lines = [" & ".join(cell(i, j) for j in columns) + end for i in range(len(rows))]
            depth = max(natural[j] / widths[j] for j in columns) if wraps else 1
            long = len(rows) > _LONG_TABLE or len(rows) * depth > 2 * _LONG_TABLE
            if grid.totals:
                lines.insert(-1, "\\midrule")
            if grid.header:
                lines.insert(1, "\\midrule\n\\endhead" if long else "\\midrule")
            body = "\n".join(["\\toprule", *lines, "\\bottomrule"])
            table = _environment(
                "longtable" if long else "tabular", body, f"{{{''.join(map(column, columns))}}}"
            )
            if "\\sqrt" in body:
                table = "\\renewcommand{\\arraystretch}{1.25}\n" + table
                table = f"\\begingroup\n{table}\n\\endgroup" if long else table
            return table if long else _environment("center", table)

        return "\n\n".join(map(part, parts))

    def _items(self, items: b.Items, room: float) -> str:
        entries = []
        for item in items.items:
            label = f"\\textbf{{{escape(item.label, breakable=True)}}}\\quad " * bool(item.label)
            lines = "\n\n".join(_folded(self._sentence(text, room)) for text in item.lines)
            entries.append(f"\\item[{_MARKS[item.mark]}] {label}{lines}")
        return _environment("itemize", "\n".join(entries)) if entries else ""

    def _question(self, question: b.Question, room: float) -> str:
        parts = []
        for part in question.parts:
            prompt = _folded(self._sentence(part.prompt, room - _PART_INDENT))
            source = f"\\part{f'[{part.marks}]' * bool(part.marks)} {prompt}"
            source += " \\droppoints" * bool(part.marks)
            space = f"{part.room * outline.LINE_OF_WRITING:.1f}cm"
            if part.solution:
                solution = self.blocks(part.solution, room - _PART_INDENT)
                source += "\n" + _environment("solution", solution, f"[{space}]")
            elif part.room:
                source += f"\n\\par\\nopagebreak\\vspace*{{{space}}}"
            # A prompt stays whole, and with the start of what follows it.
            parts.append(f"\\Needspace*{{6\\baselineskip}}\n{source}")
        body = "\\question\n" + self.blocks(question.statement, room - _PART_INDENT / 2)
        if parts:
            body += "\n\n" + _environment("parts", "\n\n".join(parts))
        return _environment("questions", body)

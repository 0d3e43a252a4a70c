"""Which notation a text is in: delimited rows, brackets, code, a printout, LaTeX or Markdown."""

import re
from dataclasses import replace

from exactpca.errors import InputError
from exactpca.reading.grid import Grid, Row
from exactpca.reading.heading import set_aside
from exactpca.reading.layout import Layout
from exactpca.reading.notations.brackets import apply_surroundings, bracketed_grid, without_name
from exactpca.reading.notations.delimited import delimited_grid
from exactpca.reading.notations.markup import latex_table, markdown_table
from exactpca.reading.notations.named_lists import named_lists_grid
from exactpca.reading.notations.printouts.plain import (
    printed_frame,
    with_whole_labels,
    without_margin,
)

# Code and printouts hold one of these, so a plain table need not wait for their readers to load.
_PASTED = re.compile(r"[\[({<>×*#:│]|Column|\.\.\.")
_R_INDEX = re.compile(r"\[\d+,\]|\[,\d+\]")


def text_grid(text: str, name: str, layout: Layout) -> Grid:
    """The cells of a typed or saved table. `name` is empty for an inline one."""
    if "\\" in text and (latex := latex_table(text, name)):
        return apply_surroundings(*latex)
    if "```" in text:
        text = re.sub(r"(?m)^```.*$", "", text)
    if not _PASTED.search(text[:20_000] + text[-2_000:]):
        return _grid(without_margin(text), name, layout, False)
    from exactpca.reading.notations.console import session_of

    text, commands = session_of(text)
    grid = _grid(without_margin(text), name, layout, True)
    above = set_aside([Row(0, [command]) for command in commands], "above")
    return replace(grid, notes=above + grid.notes) if above else grid


def _grid(text: str, name: str, layout: Layout, may_be_pasted: bool) -> Grid:
    if text.count("[1,]") > 1 and "[,1]" in text:
        raise InputError(
            "R printed this matrix in blocks of columns. Save it with write.csv, "
            "or print it again after options(width = 1000)."
        )
    if "[,1]" in text:
        text = _R_INDEX.sub("", text)
    if may_be_pasted:
        from exactpca.reading.notations.pasted import pasted_grid

        if (grid := pasted_grid(text, name, layout)) is not None:
            return grid
    lines = text.split("\n")
    if layout.delimiter is None:
        grid = (
            markdown_table(lines, name)
            or printed_frame(lines, name)
            or named_lists_grid(text, name, layout)
            or bracketed_grid(text, name, layout)
        )
        if grid is not None:
            return grid
    text = re.sub(r"\A(\s*)\w+ =(?= *\n)", r"\1", text)  # as MATLAB announces a matrix
    return with_whole_labels(_plain_rows(text, name, layout))


def _plain_rows(text: str, name: str, layout: Layout) -> Grid:
    """Semicolons end rows in a table of one line, or where they stand only at the ends of lines."""
    if ";" not in text or layout.delimiter in (";", "semicolon"):
        return delimited_grid(text.split("\n"), name, layout)
    if "\n" not in text.strip():
        lines = (without_name(text) if text.count("=") == 1 else text).strip().split(";")
    elif not re.search(r";[^\S\n]*\S", text):
        lines = text.replace(";", "").split("\n")
    else:
        return delimited_grid(text.split("\n"), name, layout)
    return replace(delimited_grid(lines, name, layout), delimiter="")

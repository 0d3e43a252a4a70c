"""What comes from a program or its console: code, or a printout with marks of its own."""

import re

from exactpca.reading.grid import Grid
from exactpca.reading.layout import Layout
from exactpca.reading.notations.brackets import bracketed_grid
from exactpca.reading.notations.console import bare_code, is_program, refuse_shortened
from exactpca.reading.notations.markup import markdown_table
from exactpca.reading.notations.named_lists import named_lists_grid
from exactpca.reading.notations.printouts.matrices import printed_matrix
from exactpca.reading.notations.printouts.typed_frames import refuse_abridged, typed_frame


def pasted_grid(text: str, name: str, layout: Layout) -> Grid | None:
    refuse_abridged(text)
    if layout.delimiter is not None:
        return None
    lines = text.split("\n")
    return (
        typed_frame(lines, name, layout)
        or printed_matrix(lines, name)
        or markdown_table(lines, name)  # the prose around it may quote code
        or _code(text, name, layout)
    )


def _code(text: str, name: str, layout: Layout) -> Grid | None:
    if (code := bare_code(text)) is None:
        return None
    if is_program(code):
        from exactpca.reading.notations.code.program import code_grid

        refuse_shortened(code)
        return code_grid(code, name, layout)
    if re.match(r"\s*(?:\w+ *=\s*)?[\[{]", code):
        refuse_shortened(code)
    return named_lists_grid(code, name, layout) or bracketed_grid(code, name, layout)

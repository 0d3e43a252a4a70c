"""Send a result to a file or to standard output."""

import sys
from collections.abc import Iterable
from pathlib import Path

from exactpca.api.printable import Printable
from exactpca.errors import InputError
from exactpca.reading.text import is_same_file


def refuse_overwriting(output: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """`-o data.csv` would replace the data with its scores."""
    if output and any(is_same_file(output, source) for source in inputs):
        raise InputError(f"{output} is also an input. Choose another name for the output.")


def deliver(result: Printable, format: str | None, output: Path | None, fragment: bool) -> None:
    if output is not None and str(output) != "-":
        result.save(output, format=format, fragment=fragment)
        return
    from exactpca.render.terminal import emit, print_document

    if format is None or format == "text":
        print_document(result.document(figures=False))
    elif format == "pdf" and sys.stdout.isatty():
        raise InputError("A PDF cannot be shown in a terminal: add -o FILE.pdf.")
    else:
        for piece in result.encoded(format, fragment=fragment):
            emit(piece)

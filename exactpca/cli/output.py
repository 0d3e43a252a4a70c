"""Where a result goes: checked before any work is done, and then written."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from exactpca.api.format_options import is_figure, require_honoured
from exactpca.api.inputs import Inputs, identity
from exactpca.api.options import StyleOptions, pick
from exactpca.api.printable import FORMATS, Printable
from exactpca.errors import InputError
from exactpca.render import terminal
from exactpca.render.files import require_place
from exactpca.render.formats import format_of


def typed_options() -> dict[str, Any]:
    """The options on the command line, without those that only have their default."""
    context = click.get_current_context()
    return {
        name: value
        for name, value in context.params.items()
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }


def typed_style() -> dict[str, Any]:
    return pick(typed_options(), StyleOptions)


def file_of(output: str | Path | None) -> Path | None:
    """None stands for standard output."""
    return None if output is None or str(output) == "-" else Path(output)


def require_writable(path: Path | None, inputs: Inputs) -> None:
    if path is not None:
        inputs.protect(path)
        require_place(path)
    elif identity(sys.stdout) in inputs.identities:
        raise InputError("Standard output goes to a file that is also an input.")


class Destination(NamedTuple):
    path: Path | None
    format: str
    fragment: bool

    def deliver(self, result: Printable) -> None:
        if self.path is not None:
            result.save(self.path, format=self.format, fragment=self.fragment)
        elif self.format == "text":
            terminal.print_document(result.document(figures=False))
        else:
            for piece in result.encoded(self.format, fragment=self.fragment):
                terminal.emit(piece)


def destination(
    format: str | None,
    output: str | Path | None,
    fragment: bool,
    inputs: Inputs,
    also: Collection[str] = (),
) -> Destination:
    """`also` has the formats that this result takes besides the usual ones."""
    path, style = file_of(output), typed_style()
    require_writable(path, inputs)
    format = (format or "text") if path is None else format_of(path, format)
    if format not in (*FORMATS, *also):
        raise InputError(
            f"This result cannot be written as {format}. It can be {', '.join([*FORMATS, *also])}."
        )
    is_drawn = "png" in also and is_figure(format, style.get("figure"))
    require_honoured("figure" if is_drawn else format, style, fragment)
    if path is None and format == "pdf" and terminal.is_terminal():
        raise InputError("A PDF cannot be shown in a terminal: add -o FILE.pdf.")
    return Destination(path, format, fragment)

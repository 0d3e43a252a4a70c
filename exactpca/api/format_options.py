"""Which style options each format can honour. Any other is refused, never ignored."""

from collections.abc import Mapping
from typing import Any

from exactpca.api.options import StyleOptions, known_options
from exactpca.errors import InputError

_BODY = ("digits", "detail", "steps", "numbers", "brackets", "matrix_letter", "vector_letter")
_PAGE = (*_BODY, "title", "author")
# What a message calls each kind of output, the options that it takes, and what it does anyway.
_KINDS: dict[str, tuple[str, tuple[str, ...], dict[str, object]]] = {
    "text": ("Plain text", _PAGE, {"figures": False}),
    "markdown": ("Markdown", _PAGE, {"figures": False}),
    "latex": ("LaTeX", (*_PAGE, "figures"), {}),
    "html": ("HTML", (*_PAGE, "figures"), {}),
    "pdf": ("A PDF document", (*_PAGE, "figures"), {}),
    "json": ("JSON", ("digits",), {"figures": False, "numbers": "both"}),
    "csv": ("CSV", ("digits",), {"figures": False, "numbers": "decimal"}),
    "xlsx": ("A workbook", ("digits",), {"figures": False}),
    # No sample in a figure is given the matrix's letter.
    "figure": ("A figure", ("figure", "matrix_letter"), {"figures": True}),
    "template": ("A blank work file", ("digits",), {}),
}
_FRAGMENTS = ("latex", "markdown", "html")


def is_figure(format: str, figure: str | None) -> bool:
    """Whether a solution's file holds one figure and no document."""
    return format in ("png", "svg") or (format == "pdf" and figure is not None)


def require_honoured(kind: str, style: Mapping[str, Any], fragment: bool = False) -> None:
    called, taken, anyway = _KINDS[kind]
    if fragment and kind not in _FRAGMENTS:
        raise InputError(f"{called} has no --fragment. A fragment can be LaTeX, Markdown or HTML.")
    for name, value in known_options(style, StyleOptions).items():
        if fragment and name in ("title", "author") and value:
            raise InputError(f"A fragment has no heading, so leave out --{name}.")
        if name in taken or anyway.get(name) == value:
            continue
        if name == "figure":
            raise InputError(
                "--figure saves one figure of a worked solution by itself, "
                "to a .pdf, .png or .svg file."
            )
        option = "no-" * (value is False) + name.replace("_", "-")
        raise InputError(f"{called} is not changed by --{option}, so leave that out.")

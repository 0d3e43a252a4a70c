"""What every result can do: turn into each format, save itself and display in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from os import PathLike
from typing import Any, Self, Unpack

from exactpca.api.format_options import require_honoured
from exactpca.api.inputs import Inputs
from exactpca.api.options import StyleOptions, build_style
from exactpca.derivation.style import Style
from exactpca.document.blocks import Document
from exactpca.errors import InputError
from exactpca.render import formats
from exactpca.render.files import require_place, write

FORMATS = ("text", "latex", "markdown", "html", "pdf", "json", "csv")


class Printable(ABC):
    """Each method takes the style keywords: `digits`, `detail`, `steps`, `title` and so on."""

    _style: Style
    _inputs = Inputs()

    def __init__(self, style: Style, **state: object) -> None:
        self.__dict__.update(state, _style=style)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _read_from(self, inputs: Inputs) -> Self:
        """Note the files that this new result comes from, so that `save` spares them."""
        self.__dict__["_inputs"] = inputs
        return self

    @abstractmethod
    def _document(self, style: Style) -> Document: ...

    @abstractmethod
    def _record(self, style: Style) -> dict[str, Any]:
        """The JSON object."""

    def _csv(self, style: Style) -> Iterable[str]:
        """The CSV text, in pieces."""
        raise InputError(f"A {type(self).__name__.lower()} has no CSV form.")

    def _xlsx(self) -> bytes:
        raise InputError("Only a gradebook can be a workbook. A spreadsheet program opens .csv.")

    def _styled(self, format: str, style: StyleOptions, fragment: bool = False) -> Style:
        require_honoured(format, style, fragment)
        return build_style(style, self._style)

    def _rendered(self, format: str, style: StyleOptions, fragment: bool = False) -> str:
        document = self._document(self._styled(format, style, fragment))
        return formats.render(document, format, fragment=fragment)

    def document(self, **style: Unpack[StyleOptions]) -> Document:
        """The content, free of any format."""
        return self._document(build_style(style, self._style))

    def to_text(self, *, width: int | None = None, **style: Unpack[StyleOptions]) -> str:
        require_honoured("text", style)
        style["figures"] = False
        return formats.render(self.document(**style), "text", width=width)

    def to_latex(self, *, fragment: bool = False, **style: Unpack[StyleOptions]) -> str:
        """A standalone document, or with `fragment` a piece to paste into one."""
        return self._rendered("latex", style, fragment)

    def to_markdown(self, *, fragment: bool = False, **style: Unpack[StyleOptions]) -> str:
        return self._rendered("markdown", style, fragment)

    def to_html(self, *, fragment: bool = False, **style: Unpack[StyleOptions]) -> str:
        return self._rendered("html", style, fragment)

    def to_dict(self, **style: Unpack[StyleOptions]) -> dict[str, Any]:
        return self._record(self._styled("json", style))

    def to_csv(self, **style: Unpack[StyleOptions]) -> str:
        return "".join(self._csv(self._styled("csv", style)))

    def encoded(
        self, format: str, *, fragment: bool = False, **style: Unpack[StyleOptions]
    ) -> Iterable[bytes]:
        """The bytes of a file in that format, in pieces."""
        if format not in (*FORMATS, "xlsx"):
            raise InputError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
        look = self._styled(format, style, fragment)
        if format == "json":
            from exactpca.render.json_output import json_text

            return [json_text(self._record(look)).encode()]
        if format == "csv":
            return (piece.encode() for piece in self._csv(look))
        if format == "xlsx":
            return [self._xlsx()]
        return [formats.to_bytes(self._document(look), format, fragment=fragment)]

    def save(
        self,
        path: str | PathLike[str],
        *,
        format: str | None = None,
        fragment: bool = False,
        **style: Unpack[StyleOptions],
    ) -> None:
        """Write a file in the format that its suffix names.

        A file that the result was read from is refused, and a failure spares an old file.
        """
        self._inputs.protect(path)
        require_place(path)
        write(path, self.encoded(formats.format_of(path, format), fragment=fragment, **style))

    def __str__(self) -> str:
        return self.to_text()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return formats.notebook(self.document())

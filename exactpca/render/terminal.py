"""Standard output: a terminal of any width and character set, or a pipe."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from exactpca.document.blocks import Document
from exactpca.errors import OutputError
from exactpca.render.characters import visible

_WIDEST = 110  # longer lines of prose are hard to read


def print_document(document: Document) -> None:
    from exactpca.render import text as plain_text

    encoding = _output().encoding or "utf-8"
    narrow = None if encoding.lower().startswith("utf") else encoding
    _send(plain_text.render(document, _width(), narrow).encode(encoding))


def emit(content: str | bytes) -> None:
    """Send a file's contents. A pipe gets UTF-8, so that `> key.tex` compiles on any console."""
    data = content.encode() if isinstance(content, str) else content
    if is_terminal():
        shown = "\n".join(visible(line) for line in data.decode().split("\n"))
        data = shown.encode(sys.stdout.encoding, "backslashreplace")
    _send(data)


def tell(message: str) -> None:
    """Say what was done."""
    _send(f"{visible(message)}\n".encode(_output().encoding or "utf-8", "backslashreplace"))


def is_terminal() -> bool:
    return _output().isatty()


def _output() -> TextIO:
    if sys.stdout is None:
        raise OutputError("Standard output is closed.")
    return sys.stdout


def _width() -> int | None:
    columns = os.environ.get("COLUMNS", "")
    if columns.isdecimal():
        return int(columns)
    if not is_terminal():
        return None
    from shutil import get_terminal_size

    # Windows calls NUL a terminal, though it has no size.
    return min(get_terminal_size((0, 0)).columns, _WIDEST) or None


def _send(data: bytes) -> None:
    try:
        sys.stdout.flush()
        rest = memoryview(data)
        while rest:  # under `python -u`, a disk that fills up takes a part and reports nothing
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # the reader has seen enough, as with `| head`
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python tries the rest again as it exits, and complains
        raise OutputError(f"Cannot write to standard output: {error.strerror}.") from error

"""Files and bytes as text, and users' text inside messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from exactpca.document.words import escaped
from exactpca.errors import InputError


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file, with `\\n` ending its lines."""
    with file_errors(path):
        return decode(path.read_bytes(), str(path), encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or Windows-1252, unless an encoding is given."""
    encoding = encoding or encoding_of(data, name)
    try:
        return plain_lines(data.decode(encoding))
    except UnicodeError:
        raise InputError(
            f"{name} is not text in {encoding} throughout. Name its encoding with --encoding."
        ) from None
    except (LookupError, ValueError):
        raise InputError(f"--encoding {quoted(encoding)} is not a known encoding.") from None


def encoding_of(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # A table is digits and marks, not prose, so the scoring of how text looks is turned off.
    encodings = ["utf_8", "utf_16", "cp1252"]
    found = from_bytes(data, 1, 1, threshold=100, cp_isolation=encodings).best()
    if found is None or "\0" in str(found):
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16 or Windows-1252. "
            "If it is text, name its encoding with --encoding."
        )
    return found.encoding


def plain_lines(text: str) -> str:
    """With `\\n` ending its lines, and without the unseen marks that web pages put in numbers."""
    for mark in "\ufeff\u200b\u200e\u200f":
        text = text.replace(mark, "")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn the system's complaints about a file into messages."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"No such file: {quoted(str(path), 200)}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {quoted(str(path), 200)}: {error.strerror}.") from None


def quoted(text: str, most: int = 40) -> str:
    """Users' text for a message: short, on one line, and with no control characters."""
    short = text if len(text) <= most else text[: most - 1] + "…"
    return f"'{escaped(short)}'"

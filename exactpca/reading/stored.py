"""Bytes that can be read again: a file, or standard input held in memory."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from exactpca.algebra.caching import cached_property
from exactpca.errors import InputError
from exactpca.reading.text import decode, encoding_of, file_errors

_PIECE = 2**22


class Stored:
    def __init__(self, source: Path | bytes, name: str, encoding: str | None) -> None:
        self.name, self._named_encoding = name, encoding
        if isinstance(source, Path):
            with file_errors(source):
                # A pipe can be read only once.
                source = source.absolute() if source.is_file() else source.read_bytes()
        self._source = source
        self._version = self._current_version()
        self.size = self._version[0]

    def _current_version(self) -> tuple[int, ...]:
        if isinstance(self._source, bytes):
            return (len(self._source),)
        with file_errors(self._source):
            status = self._source.stat()
        return status.st_size, status.st_mtime_ns, status.st_ino

    def _check_unchanged(self) -> None:
        if self._current_version() != self._version:
            raise InputError(f"{self.name} has changed since it was read. Solve it again.")

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if isinstance(self._source, bytes):
            yield io.BytesIO(self._source)
            return
        self._check_unchanged()
        with file_errors(Path(self.name)), self._source.open("rb") as file:
            yield file
        self._check_unchanged()

    def read(self, size: int = -1) -> bytes:
        with self.open() as file:
            return file.read(size)

    def text(self) -> str:
        return decode(self.read(), self.name, self._named_encoding)

    def decode(self, lines: bytes) -> str:
        """Some whole lines, in the one encoding of the file."""
        is_plain = lines.isascii() and self._named_encoding is None
        return decode(lines, self.name, "ascii" if is_plain else self._encoding)

    @cached_property
    def _encoding(self) -> str:
        """As the first piece that is more than ASCII shows it."""
        if self._named_encoding is not None:
            return self._named_encoding
        with self.open() as file:
            while (piece := file.read(_PIECE) + file.readline()) and piece.isascii():
                pass
        return encoding_of(piece, self.name)

"""The files that a result was read from, which no output may replace."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from exactpca.errors import InputError
from exactpca.render.files import expanded

Identity = tuple[int, int, int, int]
Target = str | os.PathLike[str]


def identity(source: Any) -> Identity | None:
    """Of an ordinary file, given by name or open. Anything else has none."""
    with suppress(OSError, ValueError, AttributeError, TypeError):
        is_name = isinstance(source, str | os.PathLike)
        status = expanded(source).stat() if is_name else os.fstat(source.fileno())
        if stat.S_ISREG(status.st_mode):
            # With the size and time, since a deleted file's number goes to the next new one.
            return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns
    return None


def place(path: Target) -> str:
    """The one spelling of a path, from any working directory and through any link."""
    return os.path.normcase(os.path.realpath(expanded(path)))


@dataclass(frozen=True)
class Inputs:
    """Each is known by its identity, which outlasts a move, and its place, which outlasts edits."""

    identities: frozenset[Identity] = frozenset()
    places: frozenset[str] = frozenset()

    def __contains__(self, path: Target) -> bool:
        found = identity(path)
        return found is not None and (found in self.identities or place(path) in self.places)

    def __or__(self, other: "Inputs") -> "Inputs":
        return Inputs(self.identities | other.identities, self.places | other.places)

    def protect(self, path: Target) -> None:
        if path in self:
            raise InputError(
                f"{os.fspath(path)} is also an input. Choose another name for the output."
            )


def inputs_of(sources: Iterable[object]) -> Inputs:
    """The files among the sources: paths, open files, and `-` for standard input."""
    identities, places = set(), set()
    for source in sources:
        file: Any = sys.stdin if isinstance(source, str) and source == "-" else source
        if (found := identity(file)) is None:
            continue
        identities.add(found)
        name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", "")
        if identity(name) == found:
            places.add(place(name))
    return Inputs(frozenset(identities), frozenset(places))

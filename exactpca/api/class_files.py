"""The files of a class folder: their names, and the work that may lie among them."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from exactpca.api.work_files import HandedIn, files_in, handed_in, is_output
from exactpca.checking.owners import Owners
from exactpca.checking.statements import Script

RECORD = "keys/class.json"
REPLACED = "keys/replaced"
FOR_LECTURER = re.compile(rf"keys/[^/]+|{REPLACED}/.+|all-sheets\.\w+")
HANDOUT = re.compile(r"(.+)-(?:sheet\.\w+|data\.csv)")


class OwnFiles(NamedTuple):
    data: str
    sheet: str
    work: str
    key: str


def own_files(own: str, suffix: str) -> OwnFiles:
    stem = f"students/{own}/{own}"
    return OwnFiles(
        f"{stem}-data.csv", f"{stem}-sheet{suffix}", f"{stem}.txt", f"keys/{own}-key{suffix}"
    )


def next_store(folder: Path) -> str:
    """Where this run keeps the files that it replaces."""
    return next(name for n in count(1) if not (folder / (name := f"{REPLACED}/{n}")).exists())


def labelled(file: HandedIn, label: str) -> list[str]:
    return file.script.labelled(label) if isinstance(file.script, Script) else []


def is_blank(file: HandedIn) -> bool:
    return isinstance(file.script, Script) and not file.script.statements


def signs_of_work(folder: Path, names: Mapping[str, str]) -> Iterator[Path]:
    """Students' work in the folder, and marks for it. `names` has each name under its id."""
    owners = Owners(names)
    for path in files_in(folder):
        place = path.relative_to(folder).as_posix()
        if is_output(path):
            yield path
        elif not (FOR_LECTURER.fullmatch(place) or HANDOUT.match(path.name)):
            file = handed_in(path, 1)
            (claim,) = owners.claims([(path, labelled(file, "exercise"))])
            if not is_blank(file) and (claim.owner or place.startswith("students/")):
                yield path

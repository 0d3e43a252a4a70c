"""Everything that was handed in, whether or not it can be marked."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from os import SEEK_END, PathLike
from os.path import isdir
from pathlib import Path
from typing import NamedTuple

from exactpca.api.inputs import Inputs, inputs_of
from exactpca.checking.report import FEEDBACK_TITLE
from exactpca.checking.statements import Script, names_a_file, read_script
from exactpca.errors import InputError

WORK_SUFFIXES = (".txt", ".json")
FEEDBACK = "-feedback"  # ends the name of each student's file
_LEFT_BY_SYSTEMS = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


class HandedIn(NamedTuple):
    name: str
    path: Path | None
    script: Script | InputError


class _OtherFile(NamedTuple):
    """A file in a folder of work that is no work file."""

    path: Path


def is_folder(source: object) -> bool:
    return isinstance(source, str | PathLike) and isdir(source)  # noqa: PTH112 - never raises


def path_of(source: object) -> Path | None:
    if isinstance(source, _OtherFile):
        return source.path
    return Path(str(source)) if names_a_file(source) else None


def problem_files(data: object, project: object) -> Inputs:
    """What `check` reads besides the work."""
    record = Path(str(data), "keys", "class.json") if is_folder(data) else None
    return inputs_of([data, project, record])


def _is_own_workbook(path: Path) -> bool:
    from exactpca.render.workbook import SIGNATURE

    with suppress(OSError), path.open("rb") as file:
        file.seek(-len(SIGNATURE), SEEK_END)
        return file.read() == SIGNATURE
    return False


def is_output(path: Path) -> bool:
    """Whether an earlier run wrote it, as a gradebook or as feedback."""
    is_feedback, suffix = path.stem.endswith(FEEDBACK), path.suffix.lower()
    if suffix == ".xlsx":
        return _is_own_workbook(path)
    if suffix != (".txt" if is_feedback else ".csv"):
        return is_feedback and suffix not in WORK_SUFFIXES
    with suppress(OSError), path.open("rb") as file:
        return file.read(20).startswith(
            FEEDBACK_TITLE.encode() if is_feedback else b"name,verdict,"
        )
    return False


def files_in(folder: Path) -> Iterator[Path]:
    """Every file under the folder that a person put there."""
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if not (path.is_dir() or any(p.startswith(".") or p in _LEFT_BY_SYSTEMS for p in parts)):
            yield path


def work_files(sources: Iterable[object], is_spared: Callable[[Path], bool]) -> list[object]:
    """Folders give way to the files in them, but for those that are known to be no one's work."""
    found: list[object] = []
    for source in sources:
        if not is_folder(source):
            found.append(source)
            continue
        folder = Path(str(source))
        inside = [
            path if path.suffix.lower() in WORK_SUFFIXES else _OtherFile(path)
            for path in files_in(folder)
            if not (is_output(path) or is_spared(path))
        ]
        if not inside:
            raise InputError(f"The folder {folder} holds no file of work.")
        found += inside
    return found


def name_of(source: object, place: int) -> str:
    if isinstance(source, _OtherFile):
        return str(source.path)
    return str(source) if names_a_file(source) else f"work {place}"


def handed_in(source: object, place: int) -> HandedIn:
    name, path = name_of(source, place), path_of(source)
    if isinstance(source, _OtherFile):
        return HandedIn(name, path, InputError(f"{name} is not a .txt or .json work file."))
    try:
        return HandedIn(name, path, read_script(source))
    except InputError as error:
        return HandedIn(name, path, error)

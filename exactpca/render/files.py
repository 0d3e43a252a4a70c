"""Writes a file whole or not at all."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from exactpca.errors import OutputError


def expanded(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for ~nobody)


def reason(error: OSError) -> str:
    """The system's complaint, as a clause."""
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def require_place(path: str | os.PathLike[str]) -> None:
    """Refuse a mistyped name now, and not after a long calculation."""
    target = expanded(path)
    if os.path.isdir(target):  # noqa: PTH112 - never raises
        raise OutputError(f"Cannot write {os.fspath(path)}: it is a folder.")
    if not os.path.isdir(target.parent):  # noqa: PTH112
        raise OutputError(f"Cannot write {os.fspath(path)}: its folder does not exist.")


def write(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """Write beside the file, then rename over it, so that a failure leaves the old one intact."""
    chunks = [data] if isinstance(data, bytes) else data
    try:
        _write(expanded(path), chunks)
    except BrokenPipeError:
        raise  # the reader has seen enough, which is no failure to report
    except OSError as error:
        why = "its folder does not exist" if isinstance(error, FileNotFoundError) else reason(error)
        raise OutputError(f"Cannot write {os.fspath(path)}: {why}.") from error


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    old = path.stat() if path.exists() else None
    # A device or pipe is not to be replaced, nor the file that the shell opened as /dev/stdout.
    if old and (not stat.S_ISREG(old.st_mode) or path.parent in (Path("/dev"), Path("/dev/fd"))):
        with path.open("ab") as stream:
            stream.writelines(chunks)
        return
    target = Path(os.path.realpath(path))  # through a symbolic link, which stays a link
    if old:
        target.open("ab").close()  # renaming would overwrite a read-only file too
    draft = target.with_name(f".exactpca-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if old:
                draft.chmod(stat.S_IMODE(old.st_mode))
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

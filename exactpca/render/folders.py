"""Writes many documents into a folder, all of them or none."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from exactpca.document.blocks import Document
from exactpca.errors import OutputError
from exactpca.progress import progress
from exactpca.render import formats
from exactpca.render.files import expanded, reason

SUFFIXES = {"latex": ".tex", "pdf": ".pdf", "html": ".html", "markdown": ".md", "text": ".txt"}


def _encoded(contents: Mapping[str, str | Document], format: str) -> dict[str, bytes]:
    def encode(content: str | Document) -> bytes:
        return content.encode() if isinstance(content, str) else formats.to_bytes(content, format)

    # Each PDF is a TeX process of its own, so they can be made side by side.
    pool = ThreadPoolExecutor(os.cpu_count() if format == "pdf" else 1)
    try:
        done = progress(pool.map(encode, contents.values()), "Typesetting", total=len(contents))
        return dict(zip(contents, done, strict=True))
    finally:
        pool.shutdown(cancel_futures=True)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _holds(path: Path, data: bytes | None) -> bool:
    if data is None:
        return not path.is_file()
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _write_all(folder: Path, files: Mapping[str, bytes | None], store: Path | None) -> None:
    """Write every file or, after a failure, leave the folder as it was."""
    files = {name: data for name, data in files.items() if not _holds(folder / name, data)}
    with ExitStack() as undo_folder:
        _make_folder(folder, undo_folder)
        with TemporaryDirectory(prefix=".exactpca-", dir=folder) as scratch, ExitStack() as undo:
            for i, data in enumerate(files.values()):
                if data is not None:
                    Path(scratch, f"new{i}").write_bytes(data)
            for i, (name, data) in enumerate(files.items()):
                target = folder / name
                _make_folder(target.parent, undo)
                if os.path.lexists(target):
                    old = store / name if store else Path(scratch, f"old{i}")
                    _make_folder(old.parent, undo)
                    undo.callback(target.replace(old).replace, target)
                if data is not None:
                    undo.callback(Path(scratch, f"new{i}").replace(target).unlink)
            undo.pop_all()
        undo_folder.pop_all()


def _refuse_clashes(folder: Path, names: list[str], overwrite: bool) -> None:
    for name in names:
        if (folder / name).is_dir():
            raise OutputError(f"Cannot write {folder / name}: it is a folder.")
    there = [name for name in names if os.path.lexists(folder / name)]
    if there and not overwrite:
        others = f" and {len(there) - 1:,} more of this class's files" * (len(there) > 1)
        raise OutputError(
            f"{folder} already holds {there[0]}{others}. Nothing was written. "
            "Choose another folder, or add --overwrite."
        )


def write_folder(
    folder: str | os.PathLike[str],
    contents: Mapping[str, str | Document | None],
    format: str,
    overwrite: bool,
    store: Path | None = None,
) -> None:
    """Write the files in their order. None takes one away, and `store` keeps each that goes."""
    folder = expanded(folder)
    wanted = {name: content for name, content in contents.items() if content is not None}
    try:
        _refuse_clashes(folder, list(wanted), overwrite)
        encoded = _encoded(wanted, format)
        _write_all(folder, {name: encoded.get(name) for name in contents}, store)
    except OSError as error:
        why = f"{error.filename} is a file" if isinstance(error, FileExistsError) else reason(error)
        raise OutputError(f"Cannot write the folder {folder}: {why}.") from error

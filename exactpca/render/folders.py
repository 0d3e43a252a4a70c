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


def _write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write every file or, after a failure, leave the folder as it was."""
    with ExitStack() as undo_folder:
        _make_folder(folder, undo_folder)
        with TemporaryDirectory(prefix=".exactpca-", dir=folder) as scratch, ExitStack() as undo:
            for i, data in enumerate(files.values()):
                Path(scratch, f"new{i}").write_bytes(data)
            for i, name in enumerate(files):
                target = folder / name
                _make_folder(target.parent, undo)
                if os.path.lexists(target):
                    undo.callback(target.replace(Path(scratch, f"old{i}")).replace, target)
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
    contents: Mapping[str, str | Document],
    format: str,
    overwrite: bool,
) -> None:
    folder = Path(folder).expanduser()
    try:
        _refuse_clashes(folder, list(contents), overwrite)
        _write_all(folder, _encoded(contents, format))
    except OSError as error:
        in_the_way = isinstance(error, FileExistsError)
        reason = f"{error.filename} is a file" if in_the_way else str(error.strerror).lower()
        raise OutputError(f"Cannot write the folder {folder}: {reason}.") from error

"""PDF through the TeX engine on PATH."""

import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from exactpca.errors import OutputError
from exactpca.render.files import reason
from exactpca.render.latex_preamble import NEEDS_XELATEX

_TIME_LIMIT = 300  # seconds; a solution of fifty pages takes under ten
_ROOM = 2_000_000  # bytes; the files of an ordinary solution take under a quarter of this
_INSTEAD = "You can also save as .html and print that to PDF from a browser."


def compile_latex(source: str) -> bytes:
    engine = _engine(source)
    try:
        with tempfile.TemporaryDirectory() as folder:
            return _compiled(engine, Path(folder, "solution.tex"), source)
    except OSError as error:
        raise OutputError(
            f"Cannot make the PDF in the temporary folder: {reason(error)}. "
            "Make room there, or name another in the environment variable TMPDIR."
        ) from error


def _compiled(engine: str, tex: Path, source: str) -> bytes:
    tex.write_text(source, encoding="utf-8")
    # A table that runs over pages learns its column widths on the first pass.
    if "Table widths have changed" in _run(engine, tex):
        _run(engine, tex)
    if not tex.with_suffix(".pdf").exists():
        raise OutputError("The document is empty, so there is no page to put in a PDF.")
    pdf = tex.with_suffix(".pdf").read_bytes()
    if not pdf.rstrip().endswith(b"%%EOF"):  # an engine may not notice that its last write failed
        raise _failure(engine, tex, "the file was cut short")
    return pdf


def _failure(engine: str, tex: Path, cause: str) -> OutputError:
    # TeX's own last words seldom mention a full disk.
    if shutil.disk_usage(tex.parent).free < _ROOM:
        cause += f". There is little or no space left in {tex.parent.parent}"
    return OutputError(f"{Path(engine).stem} could not make the PDF: {cause}. {_INSTEAD}")


def _engine(source: str) -> str:
    names = ["xelatex", "lualatex"]
    if not source.startswith(NEEDS_XELATEX):
        names.insert(0, "pdflatex")
    for name in names:
        if found := shutil.which(name):
            return found
    raise OutputError(
        f"This PDF needs {', '.join(names[:-1])} or {names[-1]}, and none is on PATH. "
        f"Install TeX Live, MacTeX or MiKTeX. {_INSTEAD}"
    )


def _run(engine: str, tex: Path) -> str:
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", tex.name]
    name = Path(engine).stem
    try:
        done = subprocess.run(
            command,
            cwd=tex.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIME_LIMIT,
        )
    except subprocess.TimeoutExpired:
        raise OutputError(f"{name} did not finish in {_TIME_LIMIT} s. {_INSTEAD}") from None
    except OSError as error:
        raise OutputError(f"Cannot run {engine}: {error.strerror}. {_INSTEAD}") from error
    log = (done.stdout + done.stderr).decode(errors="replace")
    if done.returncode < 0:
        raise _failure(engine, tex, f"it was stopped ({signal.strsignal(-done.returncode)})")
    if done.returncode:
        raise _failure(engine, tex, _cause(log))
    return log


def _cause(log: str) -> str:
    if missing := re.search(r"File `(.+?)' not found", log):
        return f"{missing[1]} is missing from the TeX installation"
    if letter := re.search(r"Missing character: There is no (\S+)", log):
        return f"none of the usual fonts for the letter {letter[1]} is installed"
    errors = re.findall(r"^! (.+)", log, re.MULTILINE) or log.strip().splitlines()[-1:]
    return str(errors[0]).strip(".! =>") if errors else "it gave no reason"

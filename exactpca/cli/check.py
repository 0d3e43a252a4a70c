"""`exactpca check`."""

import os
import sys
from os.path import exists
from pathlib import Path
from typing import Any

import click

from exactpca.api.format_options import require_honoured
from exactpca.api.inputs import Inputs, identity, inputs_of, place
from exactpca.api.report import Reports, check, template
from exactpca.api.work_files import (
    is_folder,
    path_of,
    problem_files,
    work_files,
)
from exactpca.checking.statements import names_a_file
from exactpca.cli import options
from exactpca.cli.output import (
    Destination,
    destination,
    file_of,
    require_writable,
    typed_options,
    typed_style,
)
from exactpca.document.words import escaped
from exactpca.errors import InputError
from exactpca.reading.text import decode
from exactpca.render.files import write
from exactpca.render.formats import SUFFIXES, format_of, names_a_format
from exactpca.render.terminal import emit, tell

_TYPESET = ("pdf", "latex", "markdown", "html")  # no work is read in these


def _source(work: str) -> object:
    if work != "-":
        return Path(work) if exists(work) or names_a_file(work) else work  # noqa: PTH110
    if sys.stdin is None:
        raise InputError("Standard input is closed.")
    return decode(sys.stdin.buffer.read(), "The standard input") + "\n"


def _names_folder(output: str | None) -> bool:
    """Only the text as typed shows the slash that ends the name of a new folder."""
    return output not in (None, "-") and (str(output).endswith(("/", os.sep)) or is_folder(output))


def _earlier_report(target: Path | None) -> Inputs:
    """This command's own document from the last time it ran, which may lie among the work."""
    is_typeset = target and SUFFIXES.get(target.suffix.lower()) in _TYPESET
    return inputs_of([target] if is_typeset else [])


def _write_template(data: str, chosen: dict[str, Any], output: str | None, inputs: Inputs) -> None:
    typed, path = typed_options(), file_of(output)
    require_honoured("template", typed_style(), "fragment" in typed)
    if unused := sorted(typed.keys() & {"hints", "gradebook"}):
        raise InputError(f"--template marks nothing, so leave out --{unused[0]}.")
    if typed.get("format", "text") != "text" or _names_folder(output):
        raise InputError("A blank work file is one file of plain text, such as -o work.txt.")
    require_writable(path, inputs)
    if path is None:
        emit(template(data, chosen))
    elif identity(path):
        raise InputError(f"{path} exists, and may hold work. Choose another name.")
    else:
        format_of(path, "text")
        write(path, template(data, chosen).encode())


def _gradebook(path: Path, report: Path | None, inputs: Inputs) -> Destination:
    """`report` is the other output: a file, a folder of feedback, or None for standard output."""
    suffix = path.suffix.lower()
    if str(path) == "-":
        raise InputError("--gradebook takes a file. To print the marks, use --format csv.")
    inputs.protect(path)
    if names_a_format(path) and suffix not in (".csv", ".xlsx"):
        raise InputError(f"A gradebook is a .csv or .xlsx file, so it cannot be named {path}.")
    is_shared = path in inputs_of([report or sys.stdout])
    if report is not None:
        # Neither need exist yet, and many disks take `Marks.csv` for `marks.csv`.
        is_shared |= place(path).casefold() == place(report).casefold()
    if is_shared:
        other = "-o" if report else "standard output"
        raise InputError(f"--gradebook and {other} name the same file.")
    require_writable(path, inputs)
    return Destination(path, "xlsx" if suffix == ".xlsx" else "csv", fragment=False)


def _tell_lecturer(reports: Reports) -> None:
    """What needs a person is said here too, as the report may have gone to a file."""
    for name, flags in reports.flags.items():
        click.echo(escaped(f"Flagged: {name}. {' '.join(flags)}"), err=True)
    if faults := reports.unreadable:
        raise InputError("\n".join(["Some work was not marked.", *map(escaped, faults.values())]))


@click.command("check")
@options.data_argument
@click.argument("work", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option("--template", "blank", is_flag=True, help="Print a blank work file for the problem.")
@click.option("--hints", is_flag=True, help="Say where and why, without the right values.")
@click.option("--digits", type=int, help="Demand this many decimal places.")
@click.option(
    "--gradebook",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Also write the marks to this .csv or .xlsx file.",
)
@options.convention_options
@options.method_option
@options.reading_options
@options.page_options
@options.output_to(str, "Write here. FOLDER/ gets a file of feedback for each student.")
def command(
    data: str,
    work: tuple[str, ...],
    blank: bool,
    gradebook: Path | None,
    format: str | None,
    output: str | None,
    fragment: bool,
    **chosen: Any,
) -> None:
    """Verify hand calculations: the first mistake, its cause, and what follows from it.

    DATA is as for solve, or a class folder from generate --roster. Each WORK is a file of lines
    such as "eigenvalues = 2.67, 0.67", a folder of such files, or the lines themselves.
    Without --divisor, n or n-1 is inferred from the work. The CSV format is the gradebook.

    \b
    Examples:
      exactpca check "2,0; 0,2; 3,1; 1,3" "eigenvalues = 2.67, 0.67"
      exactpca check data.csv --template -o work.txt
      exactpca check data.csv work.txt --hints
      exactpca check data.csv handed-in/ --gradebook marks.csv -o reports.pdf
      exactpca check week3 returned/ --gradebook marks.csv -o feedback/
    """
    if blank == bool(work):
        raise click.UsageError("Give WORK to check, or else --template for a blank work file.")
    if data == "-" and "-" in work:
        raise InputError("DATA and WORK cannot both come from the standard input.")
    stated = problem_files(data, chosen["project"])
    if blank:
        _write_template(data, chosen, output, stated)
        return
    target, sources = file_of(output), [_source(each) for each in work]
    spared = stated | _earlier_report(target)
    files = work_files(sources, lambda path: path in spared)
    inputs = stated | inputs_of([*map(path_of, files), *(each for each in work if each == "-")])
    folder = target if _names_folder(output) else None
    if folder is None:
        report = destination(format, target, fragment, inputs, ["xlsx"])
    elif fragment or format in ("json", "csv"):
        raise InputError("A folder of feedback holds whole documents. For marks, add --gradebook.")
    else:
        require_writable(None, inputs)
    marks = gradebook and _gradebook(gradebook, target, inputs)
    is_class = folder or len(sources) > 1 or is_folder(sources[0])
    result = check(data, files if is_class else sources[0], **chosen)
    if marks:
        marks.deliver(result)
    if folder and isinstance(result, Reports):
        result.save_feedback(folder, format=format or "text")
        tell(f"Wrote a file of feedback for each student in {folder}.")
    else:
        report.deliver(result)
    if isinstance(result, Reports):
        _tell_lecturer(result)
    click.get_current_context().exit({"mistake": 1, "partly-read": 2}.get(result.verdict, 0))

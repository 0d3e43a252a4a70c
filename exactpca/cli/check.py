"""`exactpca check`."""

import os
import sys
from os.path import exists
from pathlib import Path
from typing import Any

import click

from exactpca.api.report import Reports, check, template
from exactpca.api.work_files import WORK_SUFFIXES, is_folder, path_of, work_files
from exactpca.checking.statements import names_a_file
from exactpca.cli import options
from exactpca.cli.output import deliver, refuse_overwriting
from exactpca.document.words import escaped
from exactpca.errors import InputError
from exactpca.reading.text import decode, is_same_file


def _source(work: str) -> object:
    if work == "-":
        return decode(sys.stdin.buffer.read(), "The standard input") + "\n"
    return Path(work) if exists(work) or names_a_file(work) else work  # noqa: PTH110


def _write_template(text: str, output: Path | None) -> None:
    from exactpca.render.files import write
    from exactpca.render.terminal import emit

    if output is None or str(output) == "-":
        emit(text)
    elif output.is_file():
        raise InputError(f"{output} exists, and may hold work. Choose another name.")
    else:
        write(output, text.encode())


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
    help="Also write the marks to this CSV file.",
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
    # Only the text as typed shows the slash that ends the name of a new folder.
    is_feedback = output is not None and (output.endswith(("/", os.sep)) or is_folder(output))
    target = None if output is None else Path(output)
    sources = [_source(each) for each in work]
    inputs = [data, chosen["project"], Path(data, "keys", "class.json")]

    def is_spared(path: Path) -> bool:
        """What this command reads besides the work, and what an earlier run of it wrote."""
        outputs = () if path.suffix.lower() in WORK_SUFFIXES else (target,)
        return any(is_same_file(path, each) for each in (*inputs, *outputs))

    files = work_files(sources, is_spared)
    for each in (target, gradebook):
        refuse_overwriting(each, [*inputs, *map(path_of, files)])
    if blank:
        _write_template(template(data, chosen), target)
        return
    if gradebook and target and gradebook.resolve() == target.resolve():
        raise InputError("--gradebook and -o name the same file.")
    if is_feedback and (fragment or format in ("json", "csv")):
        raise InputError("A folder of feedback holds whole documents. For marks, add --gradebook.")
    is_class = is_feedback or len(sources) > 1 or is_folder(sources[0])
    result = check(data, files if is_class else sources[0], **chosen)
    if gradebook is not None:
        result.save(gradebook, format="csv")
    if is_feedback and target and isinstance(result, Reports):
        result.save_feedback(target, format=format or "text")
        click.echo(escaped(f"Wrote a file of feedback for each student in {target}."))
    else:
        deliver(result, format, target, fragment)
    if isinstance(result, Reports):
        _tell_lecturer(result)
    click.get_current_context().exit({"mistake": 1, "partly-read": 2}.get(result.verdict, 0))

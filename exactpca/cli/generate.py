"""`exactpca generate`."""

from pathlib import Path
from typing import Any

import click
from click import Choice, option

from exactpca.api.exercises import generate
from exactpca.api.inputs import Inputs
from exactpca.cli import options
from exactpca.cli.output import destination
from exactpca.cli.sheet import parts_option
from exactpca.document.words import counted
from exactpca.errors import InputError
from exactpca.exercises.request import KINDS
from exactpca.render.formats import SUFFIXES


def _require_folder(output: Path | None, question: bool, fragment: bool) -> Path:
    if output is None or str(output) == "-" or output.suffix.lower() in SUFFIXES:
        raise InputError("A class is written to a folder: add -o FOLDER, and perhaps --format pdf.")
    if question or fragment:
        raise InputError(
            "A class folder holds whole papers and keys: leave out --question and --fragment."
        )
    return output


@click.command("generate")
@option("--features", type=int, help="From 2 to 4.  [default: 2]")
@option("--samples", type=int, help="From features + 1 to 12.  [default: 5, or 6 for 4 features]")
@option("--kind", type=Choice(KINDS), help="Of the eigenvalues.  [default: rational]")
@option("--count", type=int, help="How many different exercises.  [default: 1]")
@option("--seed", type=int, help="Gives the same exercises again.  [default: a new one]")
@options.divisor_options
@option("--given", type=Choice(["covariance"]), help="Set the matrix alone, with no table.")
@option("-k", "k", type=int, help="Components to keep for the scores.  [default: 1]")
@options.sign_option
@parts_option
@option("--question/--key", help="The paper for students, or the key.  [default: key]")
@option(
    "--roster",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Names: write an exercise for each into the folder -o.",
)
@option("--encoding", metavar="NAME", help="The roster's text encoding.")
@option("--overwrite", is_flag=True, help="Replace a class's files if they are in the folder.")
@options.style_options
@options.output_options
def command(
    question: bool,
    overwrite: bool,
    format: str | None,
    output: Path | None,
    fragment: bool,
    **chosen: Any,
) -> None:
    """Make exercises with pleasant numbers, and their keys.

    \b
    Examples:
      exactpca generate --features 3 --count 5 --seed 7 -o key.pdf
      exactpca generate --features 3 --count 5 --seed 7 --question -o paper.pdf
      exactpca generate --given covariance --kind surd --parts eigenvalues=4,components=6
      exactpca generate --roster names.csv --format pdf -o week3
    """
    folder = None if chosen["roster"] is None else _require_folder(output, question, fragment)
    exercises = generate(**{name: value for name, value in chosen.items() if value is not None})
    if folder is not None:
        exercises.save_class(folder, format=format or "latex", overwrite=overwrite)
        click.echo(
            f"Wrote exercises for {counted(len(exercises), 'student')} from seed {exercises.seed}. "
            f"Hand out {folder / 'students'}, and keep {folder / 'keys'}."
        )
        return
    destination(format, output, fragment, Inputs()).deliver(
        exercises.question() if question else exercises
    )
    # A paper never shows its seed, and without the seed its key is lost.
    if chosen["seed"] is None:
        click.echo(f"Add --seed {exercises.seed} to get these exercises again.", err=True)

"""`exactpca generate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click import Choice, option

from exactpca.api.exercises import fresh_exercises, read_order
from exactpca.api.format_options import require_honoured
from exactpca.api.inputs import Inputs, identity
from exactpca.api.work_files import is_folder
from exactpca.cli import options
from exactpca.cli.output import destination, file_of, typed_options, typed_style
from exactpca.cli.sheet import parts_option
from exactpca.document.words import counted, listed
from exactpca.errors import InputError
from exactpca.exercises.request import KINDS
from exactpca.render.files import expanded
from exactpca.render.formats import names_a_format
from exactpca.render.terminal import tell

if TYPE_CHECKING:
    from exactpca.api.class_folder import Saved


def _require_folder(output: Path | None, question: bool, fragment: bool) -> Path:
    if output is None or (names_a_format(output) and not is_folder(output)):
        raise InputError("A class is written to a folder: add -o FOLDER, and perhaps --format pdf.")
    if question or fragment:
        raise InputError(
            "A class folder holds whole papers and keys: leave out --question and --fragment."
        )
    return output


def _account(saved: "Saved", folder: Path) -> Iterator[str]:
    from exactpca.api.stored_class import read_stored

    exercises, before = saved.exercises, saved.before
    if before is None or saved.changed:
        yield (
            f"Wrote exercises for {counted(len(exercises), 'student')} from seed {exercises.seed}. "
            f"Hand out {folder / 'students'}, and keep {folder / 'keys'}."
        )
    if before is not None and saved.changed:
        yield "They are not the exercises that were there, so earlier sheets no longer apply."
        if read_stored(expanded(folder)).record["marks"] != before.record["marks"]:
            yield "The marks are now those on the new sheets."
    elif before is not None:
        now = {each.student.id: each.student.name for each in exercises if each.student}
        late = [name for own, name in now.items() if own not in before.names]
        yield f"Kept the exercises, work and marks of {counted(len(now) - len(late), 'student')}."
        if late:
            yield f"Added {listed(late, 10)}, in {folder / 'students'}."
        for own, name in now.items():
            if before.names.get(own, name) != name:
                yield f"{before.names[own]} is now {name}."
        if gone := [each.name for each in before.present if each.id not in now]:
            yield f"No longer on the roster: {listed(gone, 10)}. Their files are kept."
        if late and "digits" not in before.settings and not typed_style():
            yield "The folder records no style. If it had --digits or --title, say, repeat them."
    if saved.store is not None:
        yield f"The files that were replaced are in {saved.store}."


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
@option("--overwrite", is_flag=True, help="Update the class in -o. Exercises, work and marks stay.")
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
      exactpca generate --roster names.csv -o week3 --overwrite
    """
    typed = {name: value for name, value in typed_options().items() if name in chosen}
    if chosen["roster"] is not None or is_folder(output):
        from exactpca.api.class_folder import save_class

        folder = _require_folder(file_of(output), question, fragment)
        require_honoured(format or "latex", typed_style())
        for line in _account(save_class(read_order(**typed), folder, format, overwrite), folder):
            tell(line)
        return
    target = destination(format, output, fragment, Inputs())
    if overwrite and chosen["seed"] is None and identity(target.path):
        raise InputError(
            f"Without --seed, {output} would get other exercises than it has. "
            "To add to them, give the seed that is on their key."
        )
    exercises = fresh_exercises(read_order(**typed))
    target.deliver(exercises.question() if question else exercises)
    # A paper never shows its seed, and without the seed its key is lost.
    if chosen["seed"] is None:
        click.echo(f"Add --seed {exercises.seed} to get these exercises again.", err=True)

"""`exactpca solve`."""

from pathlib import Path
from typing import Any

import click

from exactpca.api.inputs import inputs_of
from exactpca.api.solution import solve
from exactpca.cli import options
from exactpca.cli.output import destination
from exactpca.cli.sheet import as_asked, sheet_options
from exactpca.errors import InputError


@click.command("solve")
@options.data_argument
@options.convention_options
@options.method_option
@options.reading_options
@click.option("--steps", metavar="A,B", help="Write only these, as in eigenvalues,eigenvectors.")
@sheet_options
@options.style_options
@click.option(
    "--figure", metavar="NAME", help="Alone in a .pdf, .png or .svg: axes, biplot, scree."
)
@options.output_options
def command(
    data: str, format: str | None, output: Path | None, fragment: bool, **chosen: Any
) -> None:
    """Write the worked solution.

    DATA is a file, - for standard input, or the table itself.

    \b
    Examples:
      exactpca solve "2,0; 0,2; 3,1; 1,3" -k 1
      exactpca solve "2,1,1; 1,2,1; 1,1,2" --given covariance --detail full
      exactpca solve "1,rho; rho,1" --given correlation --assume "rho>0"
      exactpca solve marks.csv --standardize --variance 95% -o solution.pdf
      exactpca solve marks.csv --steps eigenvalues --format latex --fragment
    """
    sheet = [chosen.pop(name) for name in ("question", "key", "parts")]
    if all(sheet[:2]):
        raise InputError("Give --question for the paper or --key for its key, not both.")
    inputs, images = inputs_of([data, chosen["project"]]), () if any(sheet) else ("png", "svg")
    target = destination(format, output, fragment, inputs, images)
    target.deliver(as_asked(solve(data, **chosen), *sheet))

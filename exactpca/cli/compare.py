"""`exactpca compare`."""

from pathlib import Path
from typing import Any

import click

from exactpca.api.inputs import inputs_of
from exactpca.cli import options
from exactpca.cli.output import destination
from exactpca.derivation.style import DETAILS


@click.command("compare")
@options.data_argument
@options.convention_options
@options.reading_options
@click.option(
    "--detail",
    type=click.Choice(DETAILS),
    help="The summary alone, the largest errors too, or up to 300 of each.  [default: steps]",
)
@click.option("--digits", type=int, hidden=True)  # a comparison always shows every digit
@options.page_options
@options.output_options
def command(
    data: str, format: str | None, output: Path | None, fragment: bool, **chosen: Any
) -> None:
    """Put the NumPy float result beside the exact one.

    Each value is shown with its real error, its proved bound and the digits that agree.
    The exit status is 1 if a bound is broken.

    \b
    Examples:
      exactpca compare "2,0; 0,2; 3,1; 1,3"
      exactpca compare marks.csv --standardize --detail answers
      exactpca compare marks.csv -o errors.csv
    """
    from exactpca.api.comparison import compare  # `--help` need not wait for NumPy

    target = destination(format, output, fragment, inputs_of([data, chosen["project"]]))
    result = compare(data, **chosen)
    target.deliver(result)
    click.get_current_context().exit(0 if result.holds else 1)

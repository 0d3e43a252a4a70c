"""The options that several verbs share. Each has the name of its Python keyword."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click import Choice, option

from exactpca.api.options import GIVEN
from exactpca.api.printable import FORMATS
from exactpca.derivation import style

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def _data_files(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(incomplete, type="file")]


data_argument = click.argument("data", shell_complete=_data_files)

divisor_options = together(
    option(
        "--divisor",
        type=Choice(["n-1", "n", "1"]),
        help="Divisor of the covariance; 1 gives the scatter matrix.  [default: n-1]",
    ),
    option(
        "--standardize",
        "--standardise",
        is_flag=True,
        help="Take z-scores first: PCA of the correlation matrix.",
    ),
)

sign_option = option(
    "--sign",
    type=Choice(["largest", "first", "last"]),
    help="Which entry of a component is positive.  [default: largest]",
)

convention_options = together(
    divisor_options,
    option(
        "--std-divisor",
        type=Choice(["n-1", "n"]),
        help="Divisor inside the z-scores.  [default: as --divisor]",
    ),
    option("--center/--no-center", default=True, help="Subtract the means.  [default: center]"),
    option(
        "--given",
        type=Choice(GIVEN),
        help="DATA is that matrix, or samples that only look like one.",
    ),
    option("-k", "k", type=int, help="Keep this many components.  [default: all]"),
    option("--variance", metavar="SHARE", help="Keep the fewest that reach a share, as in 95%."),
    sign_option,
    option("--project", metavar="TABLE", help="Also project these new points."),
    option("--assume", metavar="FACTS", help='Facts about parameters, as in "rho>0".'),
    option("--set", metavar="A=1,B=2", multiple=True, help="Give parameters these values."),
)

method_option = option(
    "--method",
    type=Choice(["auto", "exact", "float"]),
    help="auto is exact unless the size makes that too slow.  [default: auto]",
)

reading_options = together(
    option("--features-in-rows", is_flag=True, help="Each row is a variable."),
    option("--columns", metavar="A,B", help="Use only these features: names, numbers or 2-5."),
    option("--header/--no-header", default=None, help="Whether the first row holds names."),
    option("--labels", metavar="COLUMN", help="The column that names the samples."),
    option("--groups", metavar="COLUMN", help="The samples' classes: colours, never a feature."),
    option("--totals/--no-totals", default=None, help="Whether rows that look like totals are."),
    option("--delimiter", metavar="CHAR", help="What separates the cells."),
    option("--decimal", type=Choice([".", ","]), help="The decimal mark."),
    option("--encoding", metavar="NAME", help="The file's text encoding."),
    option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    option("--drop-incomplete", is_flag=True, help="Drop rows with a missing value."),
    option("--parameters", metavar="A,B", help="Letters in the table that are parameters."),
)

digits_option = option("--digits", type=int, help="Decimal places shown.  [default: 4]")

page_options = together(
    option("--brackets", type=Choice(style.BRACKETS), help="Around matrices.  [default: square]"),
    option("--title", help="The document's title."),
    option("--author", help="The document's author."),
)

style_options = together(
    digits_option,
    option("--detail", type=Choice(style.DETAILS), help="How much working.  [default: steps]"),
    option(
        "--numbers",
        type=Choice(style.NUMBERS),
        help="Exact values, decimals or both.  [default: both]",
    ),
    option(
        "--matrix-letter",
        type=Choice(style.MATRIX_LETTERS),
        help="The matrix's name.  [default: S, or R for correlations]",
    ),
    option(
        "--vector-letter",
        type=Choice(style.VECTOR_LETTERS),
        help="The unit eigenvectors' name.  [default: u]",
    ),
    option("--figures/--no-figures", default=True, help="Draw the figures.  [default: figures]"),
    page_options,
)


def output_to(kind: type[str | Path], help: str) -> Decorator:
    return together(
        option("--format", type=Choice(FORMATS), help="[default: from FILE's suffix, or text]"),
        option("-o", "--output", metavar="FILE", type=click.Path(path_type=kind), help=help),
        option("--fragment", is_flag=True, help="LaTeX or HTML to paste into your own document."),
    )


output_options = output_to(Path, "Write here.")

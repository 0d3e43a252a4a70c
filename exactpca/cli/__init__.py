"""The `exactpca` command."""

import codecs
import gc
import io
import re
import sys
from importlib import import_module
from typing import Any

import click

from exactpca.document.words import escaped
from exactpca.errors import ExactPCAError

_VERBS = ("solve", "check", "compare", "generate")
# A minus sign and then a number, or a letter with more cells to come: a table, not an option.
_NEGATIVE_TABLE = re.compile(r"-(?:[\d.√(\\]|(?![-ko])\w.*[,;\s])")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """What a console's character set lacks is spelled as in a solution: Σ as Sigma, − as -."""
    from exactpca.render.characters import visible
    from exactpca.render.text_math import TextMath

    assert isinstance(error, UnicodeEncodeError)
    return TextMath("ascii").spell(visible(error.object[error.start : error.end])), error.end


class _Refusal(click.ClickException):
    exit_code = 2


class _Verbs(click.Group):
    """Loads only the verb that is asked for, and turns every refusal into one message."""

    def main(self, *args: Any, **options: Any) -> Any:
        codecs.register_error("exactpca.spell", _spell_out)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="exactpca.spell")
        try:
            return super().main(*args, **options)
        except OSError as error:  # as when click prints its help to a full disk
            sys.stdout = None  # or Python tries the rest again as it exits
            _Refusal(escaped(str(error))).show()
            sys.exit(_Refusal.exit_code)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _VERBS:
            return None
        command: click.Command = import_module(f"exactpca.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [f" {a}" if _NEGATIVE_TABLE.match(a) else a for a in args])

    def invoke(self, ctx: click.Context) -> Any:
        # A long document is a million small objects that all stay in use. Searching them for
        # garbage at the usual rate took a quarter of the time.
        gc.set_threshold(500_000)
        try:
            return super().invoke(ctx)
        except ExactPCAError as error:
            # A message may quote users' text, which must not steer the terminal.
            message = "\n".join(map(escaped, str(error).split("\n")))
            raise _Refusal(message) from None
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(130)
        finally:
            gc.freeze()  # nor is there any point in searching them on the way out


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exactpca")
def main() -> None:
    """Principal component analysis done exactly, with the working written out.

    \b
    Examples:
      exactpca solve "2,0; 0,2; 3,1; 1,3" -k 1
      exactpca solve iris.csv --standardize -o solution.pdf
      exactpca check data.csv work.txt
      exactpca generate --features 3 --count 5 -o key.tex

    Exit status: 0 done, 1 a mistake or disagreement was found, 2 bad input or usage.
    """

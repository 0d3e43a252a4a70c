"""Eigenvalues from floating point: how they were found, and how far they can be trusted."""

from collections.abc import Iterator

from exactpca.algebra.floats.bounded import short_bound
from exactpca.derivation import notes
from exactpca.derivation.names import LAMBDA
from exactpca.derivation.tables import grid, plain_cells, shown_features
from exactpca.derivation.writer import Writer, present
from exactpca.document import build
from exactpca.document.blocks import Block, Cell, say
from exactpca.document.expression import Expr, Mul, Norm
from exactpca.solvers.floating.analysis import FloatAnalysis, numbered


def float_literal(text: str) -> Expr:
    """Python's spelling of a float, without the padding of its exponent."""
    figures, mark, exponent = text.partition("e")
    return build.literal(f"{figures}e{int(exponent)}" if mark else figures)


def bound_cell(bound: float) -> Cell:
    short = short_bound(bound)
    if short is None:
        return "not determined"
    return float_literal(f"{short:.1e}") if short else build.ZERO


def _method(writer: Writer) -> Iterator[Block]:
    names, problem = writer.names, writer.analysis.problem
    if problem.is_wide:
        samples = problem.table.samples
        yield say(
            f"With so few samples, the {samples:,} × {samples:,} matrix of the samples' products "
            "is used. It has the same non-zero eigenvalues."
        )
    residual = build.minus(Mul((names.matrix, names.unit())), Mul((LAMBDA, names.unit())))
    yield say(
        "The eigenvalues are found numerically, then put back into the equation. The residuals ",
        Norm(residual),
        ", with all that rounding can have added since the data was typed, bound each "
        "eigenvalue's error. Divided by the gap to the nearest other eigenvalue, they bound the "
        "error of its direction.",
    )


def eigenvalue_blocks(writer: Writer) -> list[Block]:
    analysis = writer.analysis
    assert isinstance(analysis, FloatAnalysis)
    blocks = list(_method(writer)) if writer.working else []
    places = shown_features(writer, analysis.problem.listed)
    shown = present(places)
    columns = [
        plain_cells(writer, [analysis.eigenvalues[j] for j in shown]),
        [bound_cell(analysis.value_bounds[j]) for j in shown],
        [bound_cell(analysis.directions.bounds[j]) for j in shown],
    ]
    header = ["", "Eigenvalue", "Error at most", "Direction's error at most"]
    blocks.append(grid(header, places, writer.names.eigenvalue, columns))
    blocks += notes.unlisted_zeros(analysis)
    if analysis.undetermined:
        blocks.append(
            say(
                f"For {numbered(analysis.undetermined)} the gap is too small to fix a direction. "
                "A question mark stands for each number that depends on one."
            )
        )
    return blocks

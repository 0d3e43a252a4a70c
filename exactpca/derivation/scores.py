"""Project the samples, and any new points, on the kept components."""

from collections.abc import Iterator

from exactpca.algebra.number import Number, Vector
from exactpca.derivation import notes
from exactpca.derivation.tables import (
    cell_room,
    cells,
    grid,
    sample_grid,
    shown_components,
    shown_samples,
)
from exactpca.derivation.writer import Writer, is_rounded, present, product
from exactpca.document import build
from exactpca.document.blocks import Block, say, show
from exactpca.document.expression import Add, Call, Expr, Sym
from exactpca.reading.table import Table


def score_name(writer: Writer, table: Table, sample: int, index: int) -> Expr:
    return Call(Sym(writer.names.component(index)), (writer.names.sample(table, sample),))


def score_working(writer: Writer, prepared: Vector, index: int) -> Expr:
    """The dot product with the tidy vector over its length, or else in decimals."""
    vector, point = writer.direction(index), writer.entries(prepared, cell_room(writer))
    if vector is None or writer.style.numbers == "decimal" or any(map(is_rounded, point)):
        entries, norm = writer.entries(writer.analysis.component(index)), build.ONE
        point = writer.decimals(prepared) if any(map(is_rounded, entries)) else point
    else:
        entries, norm = writer.entries(vector), writer.norm(vector)
    terms = tuple(product(*pair) for pair in zip(point, entries, strict=True))
    return build.over(Add(terms) if len(terms) > 1 else terms[0], norm)


def _projected(writer: Writer, table: Table) -> Iterator[Block]:
    analysis, names = writer.analysis, writer.names
    samples, shown = shown_samples(writer, table), shown_components(writer)
    rows = analysis.scores_of(table, present(samples), len(shown))
    worked: list[tuple[int, int]] = []
    if writer.working and analysis.size <= 6:
        count = table.samples if table.samples <= writer.limit(6, 12) else writer.limit(1, 3)
        worked = [(i, j) for j in shown[: writer.limit(1, 3)] for i in range(count)]
        points = [analysis.prepared(row) for row in table.rows(range(count))]
        yield show(
            *(
                writer.state(
                    score_name(writer, table, i, j), rows[i][j], score_working(writer, points[i], j)
                )
                for i, j in worked
            )
        )
    if len(worked) == table.samples * analysis.k and analysis.k == 1:
        return
    if worked:
        rest = len(worked) < table.samples * analysis.k
        yield say(
            "The table has these and the rest, found in the same way." if rest else "Together:"
        )
    columns: list[list[Number]] = [[row[j] for row in rows] for j in shown]
    yield grid(
        ["Sample", *map(names.component, shown)],
        samples,
        lambda i: names.sample(table, i),
        [cells(writer, column, both=len(shown) <= 3) for column in columns],
    )
    if None in samples or len(shown) < analysis.k:
        yield say("The table is shortened. The CSV format holds every score.")


def _adjective(writer: Writer) -> str:
    if writer.analysis.convention.standardize:
        return "standardised "
    return "centred " if writer.names.centred else ""


def scores(writer: Writer) -> Iterator[Block]:
    if writer.working:
        yield say(
            "A score is a sample's position along a component: the dot product of the "
            f"{_adjective(writer)}sample with the unit eigenvector."
        )
    yield from _projected(writer, writer.analysis.table)


def new_points(writer: Writer) -> Iterator[Block]:
    analysis, table = writer.analysis, writer.analysis.problem.new_points
    if table is None:
        return
    yield sample_grid(writer, table, writer.names.feature)
    if writer.working:
        if not analysis.problem.has_data:
            yield from notes.no_means(analysis)
        elif adjective := _adjective(writer):
            yield say(
                f"New points are {adjective}with the values found for the data, not their own."
            )
    yield from _projected(writer, table)

"""Each component's share of the variance, and how many to keep."""

from collections.abc import Iterator

from exactpca.algebra.surd import surd
from exactpca.derivation import notes
from exactpca.derivation.tables import cells, grid, plain_cells, shown_features
from exactpca.derivation.writer import Writer, equate, is_rounded, present
from exactpca.document.blocks import Block, Inline, say, show
from exactpca.document.expression import Call, Div, Percent, Sym
from exactpca.document.words import counted


def kept(writer: Writer) -> str:
    first, last = writer.names.component(0), writer.names.component(writer.analysis.k - 1)
    return {1: first, 2: f"{first} and {last}"}.get(writer.analysis.k, f"{first} to {last}")


def held(writer: Writer) -> list[Inline]:
    """`80% of the variance`."""
    share = writer.percent(writer.analysis.cumulative_variance_ratio[writer.analysis.k - 1])
    return ["about " if is_rounded(share) else "", share, " of the variance"]


def choice(writer: Writer) -> Iterator[Block]:
    analysis, names, k = writer.analysis, writer.names, writer.analysis.k
    verb = "holds" if k == 1 else "hold"
    if (wanted := analysis.problem.variance) is not None:
        threshold = Percent(surd(wanted * 100).form(decimals=True))
        yield say(
            "The running total first reaches ",
            threshold,
            f" with {counted(k, 'component')}, so keep {kept(writer)}, which {verb} ",
            *held(writer),
            ".",
        )
    elif k < analysis.problem.listed:
        yield say(f"Keep {kept(writer)}, which {verb} ", *held(writer), ".")
    yield from notes.split_space(analysis, names)


def variance(writer: Writer) -> Iterator[Block]:
    analysis, names = writer.analysis, writer.names
    shares = analysis.explained_variance_ratio
    if writer.working:
        yield say(
            "A component's share of the variance is its eigenvalue over the total, the trace."
        )
        formula = Div(names.eigenvalue(0), Call(Sym("tr"), (names.matrix,)))
        numbers = Div(*writer.entries([analysis.eigenvalues[0], analysis.total_variance]))
        exact = writer.exact(shares[0], fraction=True)
        yield show(equate(formula, numbers, exact, writer.percent(shares[0])))
    places = shown_features(writer, len(shares))
    values = [analysis.eigenvalues[j] for j in present(places)]
    columns = [
        cells(writer, values, both=True) if len(values) <= 8 else plain_cells(writer, values)
    ]
    for ratios in (shares, analysis.cumulative_variance_ratio):
        chosen = [ratios[j] for j in present(places)]
        as_forms = writer.style.numbers == "exact" and writer.is_short(chosen)
        columns.append(cells(writer, chosen) if as_forms else [writer.percent(r) for r in chosen])
    yield grid(
        ["Component", "Eigenvalue", "Share", "Running total"], places, names.component, columns
    )
    yield from choice(writer)

"""What was read, and the conventions that the solution follows."""

from collections.abc import Iterator

from exactpca.derivation import notes
from exactpca.derivation.covariance import whole_matrix
from exactpca.derivation.names import joined
from exactpca.derivation.tables import sample_grid
from exactpca.derivation.writer import Writer, equate
from exactpca.document import build
from exactpca.document.blocks import Block, Inline, say, show
from exactpca.document.expression import Sym
from exactpca.document.words import counted, listed

SIGN_RULES = {
    "largest": "the entry of largest size (the first, at a tie)",
    "first": "the first non-zero entry",
    "last": "the last non-zero entry",
}


def conventions(writer: Writer) -> list[Inline]:
    analysis, names, convention = writer.analysis, writer.names, writer.analysis.convention
    if convention.given:
        return ["It is converted to correlations first."] if convention.standardize else []
    text: list[Inline] = [] if convention.center else ["The data is not centred. "]
    if convention.standardize:
        inner = equate(names.inner_divisor, build.whole(analysis.inner_divisor))
        if analysis.inner_divisor == analysis.divisor:
            return [*text, "The features are to be standardised, and the divisor is ", inner, "."]
        text += ["The features are to be standardised with the divisor ", inner, ". "]
    if convention.divisor == "1":
        return [*text, "Sums of products are left undivided."]
    subject = "The covariance divides" if convention.center else "Sums of products are divided"
    return [*text, f"{subject} by ", equate(names.divisor, build.whole(analysis.divisor)), "."]


def summary(writer: Writer) -> Iterator[Block]:
    analysis, table = writer.analysis, writer.analysis.table
    given = analysis.convention.given
    read = f"The {given} matrix" if given else counted(table.samples, "sample")
    named: list[Inline] = []
    if analysis.size <= 6:
        # Letters are set as mathematics, as they are everywhere else; words stay prose.
        letters = joined([writer.names.feature(j) for j in range(analysis.size)])
        named = [
            ": ",
            *(letters if max(map(len, table.features)) < 3 else [listed(table.features)]),
        ]
    yield say(f"{read} of {counted(analysis.size, 'feature')}", *named, ". ", *conventions(writer))
    points = analysis.problem.new_points
    if analysis.domain or (points and points.parameters):
        from exactpca.derivation.domain import named_parameters

        yield from named_parameters(writer)
    yield from notes.on_the_problem(analysis)


def data(writer: Writer) -> Iterator[Block]:
    analysis, table = writer.analysis, writer.analysis.table
    if analysis.problem.has_data:
        yield sample_grid(writer, table, writer.names.feature)
        return
    name = writer.names.matrix
    if analysis.convention.standardize:
        name = Sym("C" if name == Sym("S") else "S")
    yield show(equate(name, whole_matrix(writer, analysis.scatter_part)[0]))

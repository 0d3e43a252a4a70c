"""A polynomial in parameters with a factor of degree 3 or more: its vectors as formulas in λ."""

from collections.abc import Iterator

from exactpca.derivation import notes
from exactpca.derivation.determinant import factor_name
from exactpca.derivation.eigenvalues import eigenvalue_line
from exactpca.derivation.writer import Writer, equate, length
from exactpca.document import build
from exactpca.document.blocks import Block, Inline, say, show
from exactpca.document.expression import Call, Expr, Vec
from exactpca.solvers.analysis import Factor


def _unsolved(writer: Writer) -> list[Factor]:
    return [factor for factor in writer.analysis.factors if not factor.spaces]


def _vector_lines(writer: Writer, factor: Factor) -> Iterator[Block]:
    analysis, names = writer.analysis, writer.names
    name = Call(names.vector(), (names.variable,))
    for formula in analysis.vector_formulas(factor):
        entries: list[Expr] = [writer.polynomial(entry) for entry in formula]
        if analysis.convention.standardize:
            entries = [build.times(names.std(j), entry) for j, entry in enumerate(entries)]
        if length(Vec(tuple(entries))) <= 90:
            yield show(equate(name, Vec(tuple(entries))))
        else:
            letters = names.unknowns()
            yield show(equate(name, Vec(tuple(letters))), *map(equate, letters, entries))


def vector_formulas(writer: Writer) -> Iterator[Block]:
    names = writer.names
    for factor in _unsolved(writer):
        yield say(
            "The cofactors of a row of ",
            names.shifted(names.variable),
            " give one formula that serves each root of ",
            factor_name(writer, factor),
            ":",
        )
        yield from _vector_lines(writer, factor)
    yield from notes.vanishing_formulas(writer.analysis)


def general_answer(writer: Writer) -> Iterator[Block]:
    """The eigenvalues with their vectors, in no order."""
    from exactpca.derivation.eigenvectors import component_line

    analysis, names = writer.analysis, writer.names
    for space in writer.analysis.written_spaces:
        yield show(
            eigenvalue_line(writer, space), *(component_line(writer, j) for j in space.positions)
        )
    yield from notes.proviso(analysis, writer.letters)
    for factor in _unsolved(writer):
        equation = Call(factor_name(writer, factor), (names.variable,))
        lead: Inline = (
            "The other eigenvalues include"
            if writer.analysis.written_spaces
            else "The eigenvalues include"
        )
        if len(_unsolved(writer)) == 1:
            lead = (
                "The other eigenvalues are"
                if writer.analysis.written_spaces
                else "The eigenvalues are"
            )
        yield say(lead, " the roots of")
        yield show(equate(equation, writer.polynomial(factor.coefficients)))
        yield say("Each has this eigenvector, unless it is zero:")
        yield from _vector_lines(writer, factor)
    if not analysis.obstacle:
        yield say("Their order, and so which is PC1, is in the table of cases.")
    for note in notes.no_order(analysis):
        yield say(
            "PC1 belongs to the largest eigenvalue. ",
            *note.text,
            " Values for the parameters settle it, and the shares and scores with it.",
        )

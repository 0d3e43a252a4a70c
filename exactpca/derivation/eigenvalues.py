"""The eigenvalues, from the characteristic polynomial, and the checks on them."""

from collections.abc import Iterator

from exactpca.algebra.number import total
from exactpca.derivation import notes, roots
from exactpca.derivation.determinant import characteristic_polynomial
from exactpca.derivation.names import joined
from exactpca.derivation.tables import shown_features
from exactpca.derivation.writer import Writer, equate, is_rounded
from exactpca.document.blocks import Block, say, show
from exactpca.document.build import power
from exactpca.document.expression import Add, Call, Dots, Expr, Listing, Mul, Sym
from exactpca.solvers.analysis import Eigenspace


def eigenvalue_line(writer: Writer, space: Eigenspace) -> Expr:
    """`λ₂ = λ₃ = 1`."""
    names: list[Expr] = [writer.names.eigenvalue(j) for j in space.positions]
    if len(names) > 4:
        names = [names[0], Dots(), names[-1]]
    return equate(*names, *writer.sides(space.value))


def _solving(writer: Writer) -> Iterator[Block]:
    analysis = writer.analysis
    if 2 < analysis.size <= 4:
        yield from roots.rational_root(writer)
    if analysis.size == 2 and writer.full and len(analysis.factors) == 2:
        _, b, c = analysis.charpoly or ()
        high, low = analysis.eigenvalues
        yield say("The quadratic formula gives the same roots.")
        yield from roots.quadratic_formula(writer, (b, c), (high, low))
    for factor in [f for f in analysis.factors if f.degree > 1][: writer.limit(3, 6)]:
        yield from (roots.quadratic if factor.degree == 2 else roots.irreducible)(writer, factor)


def _checks(writer: Writer) -> Iterator[Block]:
    analysis, names, values = writer.analysis, writer.names, writer.analysis.eigenvalues
    trace = Call(Sym("tr"), (names.matrix,))
    letters: list[Expr] = [names.eigenvalue(j) for j in range(analysis.size)]
    if analysis.size > 4:
        letters = [letters[0], Dots(), letters[-1]]
        yield say("As a check, the eigenvalues add up to the trace.")
        summed = writer.sides(total(values))[-1]
        yield show(
            equate(Add(tuple(letters)), summed), writer.state(trace, analysis.total_variance)
        )
        return
    determinant = (analysis.charpoly or ())[-1] * (-1) ** analysis.size
    shown = writer.entries(values)
    written = writer.decimals if any(map(is_rounded, shown)) else writer.entries
    summed, product = (written([value])[0] for value in (analysis.total_variance, determinant))
    factors = shown
    if analysis.table.parameters:
        spaces = analysis.spaces
        factors = tuple(power(shown[s.positions[0]], len(s.positions)) for s in spaces)
    multiplied = Mul(factors) if len(factors) > 1 else factors[0]
    yield say("As a check, their sum is the trace and their product is the determinant.")
    yield show(
        equate(Add(tuple(letters)), Add(shown), summed, trace),
        equate(Mul(tuple(letters)), multiplied, product, Call(Sym("det"), (names.matrix,))),
    )


def eigenvalues(writer: Writer) -> Iterator[Block]:
    analysis = writer.analysis
    if analysis.charpoly is None:
        from exactpca.derivation.floating import eigenvalue_blocks

        yield from eigenvalue_blocks(writer)
        return
    yield from characteristic_polynomial(writer)
    if writer.working:
        yield from _solving(writer)
    if not writer.analysis.written_spaces:
        return
    if writer.letters:
        yield say("For short, write ", *joined(writer.definitions()), ".")
    if not writer.names.ordered:
        later = "The order is settled below" if analysis.cases else "They claim no order"
        yield say(f"The letters that follow are only labels. {later}.")
    elif writer.working:
        yield say("In descending order:")
    if len(writer.analysis.written_spaces) <= 8 or analysis.table.parameters:
        yield show(*(eigenvalue_line(writer, space) for space in writer.analysis.written_spaces))
    else:
        places = shown_features(writer, len(analysis.spaces))
        lines = (
            Dots() if j is None else eigenvalue_line(writer, analysis.spaces[j]) for j in places
        )
        yield show(Listing(tuple(lines)))
    yield from notes.unlisted_zeros(analysis)
    if (
        writer.working
        and analysis.size > 1
        and len(writer.analysis.written_spaces) == len(analysis.spaces)
    ):
        yield from _checks(writer)

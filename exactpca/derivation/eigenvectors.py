"""The unit eigenvectors, worked out where a person could follow, and the checks on them."""

from collections.abc import Iterator
from itertools import combinations

from exactpca.algebra.number import dot
from exactpca.derivation import notes
from exactpca.derivation.cofactors import by_cofactors, can_be_followed
from exactpca.derivation.eigenvalues import eigenvalue_line
from exactpca.derivation.elimination import by_elimination, reduces_readably, shifted
from exactpca.derivation.opening import SIGN_RULES
from exactpca.derivation.tables import feature_grid, shown_components
from exactpca.derivation.writer import Writer, equate, product
from exactpca.document import build
from exactpca.document.blocks import Block, Heading, say, show
from exactpca.document.expression import Add, Dot, Expr, Mul, Vec
from exactpca.solvers.analysis import Eigenspace


def _is_by_hand(writer: Writer, space: Eigenspace) -> bool:
    return (
        writer.working
        and 1 < writer.analysis.size <= writer.limit(4, 6)
        and all(writer.direction(j) is not None for j in space.positions)
        and (writer.analysis.size == 2 or all(map(writer.is_short, shifted(writer, space))))
        and reduces_readably(writer, space)
    )


def _is_by_formula(writer: Writer) -> bool:
    analysis = writer.analysis
    if analysis.table.parameters:
        return False
    if not writer.working or [factor.degree for factor in analysis.factors] != [analysis.size]:
        return False
    if analysis.size == 4:
        plain = not analysis.convention.standardize and writer.is_short(analysis.charpoly or ())
        return writer.full or plain
    return analysis.size in (2, 3)


def component_line(writer: Writer, index: int) -> Expr:
    return equate(writer.names.unit(index), *writer.component_sides(index))


def _stated(writer: Writer, indices: list[int]) -> Iterator[Block]:
    analysis, names = writer.analysis, writer.names
    if (
        analysis.size <= 6
        or analysis.table.parameters
        or all(writer.direction(j) is not None for j in indices)
    ):
        yield show(*(component_line(writer, j) for j in indices))
        return
    shown = shown_components(writer)
    yield feature_grid(writer, [(names.unit(j), analysis.component(j).__getitem__) for j in shown])
    if len(shown) < analysis.problem.listed:
        yield say(f"The table shows the first {len(shown)} of {analysis.problem.listed}.")


def _checks(writer: Writer) -> Iterator[Block]:
    analysis, names = writer.analysis, writer.names
    lines = []
    for i, j in combinations(range(min(analysis.size, 3)), 2):
        left, right = writer.direction(i), writer.direction(j)
        if left is not None and right is not None and _both_named(writer, i, j):
            terms = zip(writer.entries(left), writer.entries(right), strict=True)
            products = Add(tuple(product(*pair) for pair in terms))
            lines.append(equate(Dot(names.vector(i), names.vector(j)), products, build.ZERO))
    if not lines and analysis.table.parameters:
        return  # without tidy vectors the formulas would be too long to check by eye
    if not lines:
        terms = zip(*(writer.decimals(analysis.component(j)) for j in (0, 1)), strict=True)
        products = Add(tuple(Mul(pair) for pair in terms))
        lines.append(equate(Dot(names.unit(0), names.unit(1)), products, build.ZERO))
    yield say("As a check, the directions are orthogonal.")
    yield show(*lines)
    if writer.full or not _is_by_hand(writer, analysis.spaces[0]):
        unit, value = analysis.component(0), analysis.eigenvalues[0]
        image = Vec(writer.decimals([dot(row, unit) for row in analysis.covariance]))
        stretched = Vec(writer.decimals([entry * value for entry in unit]))
        yield say("Multiplying the first by the matrix only stretches it.")
        yield show(
            equate(Mul((names.matrix, names.unit(0))), image),
            equate(Mul((names.eigenvalue(0), names.unit(0))), stretched),
        )


def _both_named(writer: Writer, *indices: int) -> bool:
    """Whether the working has named these vectors before normalising them."""
    spaces = (s for s in writer.analysis.spaces if any(j in s.positions for j in indices))
    return all(_is_by_hand(writer, space) for space in spaces)


def eigenvectors(writer: Writer) -> Iterator[Block]:
    analysis, names = writer.analysis, writer.names
    by_hand = [space for space in writer.analysis.written_spaces if _is_by_hand(writer, space)]
    by_formula = not by_hand and _is_by_formula(writer) and can_be_followed(writer)
    if writer.working:
        equation = build.chain(Mul((names.shifted(names.variable), names.vector())), build.ZERO)
        entries = (
            (" for ", build.chain(names.vector(), Vec(tuple(names.unknowns())))) if by_hand else ()
        )
        yield say(
            "Each eigenvalue has a direction, found by solving ",
            equation,
            *entries,
            ". It is scaled to length 1, with "
            f"{SIGN_RULES[analysis.convention.sign_rule]} positive.",
        )
    if by_hand and analysis.size > 2 and analysis.table.parameters:
        yield say(
            "Row reduction takes its pivots not to be zero, but the vectors that it gives satisfy "
            "the equations even where one is."
        )
    if by_formula:
        yield from by_cofactors(writer)
    else:
        for space in by_hand:
            yield Heading(("For ", eigenvalue_line(writer, space)))
            yield from by_elimination(writer.in_fractions() if analysis.size > 2 else writer, space)
        if rest := [
            j for s in writer.analysis.written_spaces if s not in by_hand for j in s.positions
        ]:
            if by_hand:
                yield say("The same method gives the rest. The working is left out for its length.")
            elif writer.working and analysis.method == "float":
                yield say("These were found numerically, together with the eigenvalues:")
            elif writer.working and analysis.size > 1:
                yield say("The working is too long to print. The results are:")
            yield from _stated(writer, rest)
    yield from notes.proviso(analysis, writer.letters)
    yield from notes.open_sign(analysis)
    yield from notes.shared_spaces(analysis, names)
    if len(writer.analysis.written_spaces) < len(analysis.spaces):
        from exactpca.derivation.unsplit import vector_formulas

        yield from vector_formulas(writer)
    elif writer.working and 1 < analysis.size <= 6 and analysis.method == "exact":
        yield from _checks(writer)

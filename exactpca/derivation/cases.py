"""The order of the eigenvalues in each part of the range, and the components that follow."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from exactpca.derivation import notes
from exactpca.derivation.abbreviations import abbreviated
from exactpca.derivation.answer import answer
from exactpca.derivation.covariance import whole_matrix
from exactpca.derivation.domain import inline
from exactpca.derivation.eigenvalues import eigenvalue_line
from exactpca.derivation.eigenvectors import component_line
from exactpca.derivation.unsplit import general_answer
from exactpca.derivation.writer import Writer, equate
from exactpca.document.blocks import Block, Cell, Grid, Heading, say, show
from exactpca.document.expression import Chain, Expr, Relation
from exactpca.solvers.analysis import Analysis, Case
from exactpca.solvers.symbolic.analysis import FormulaAnalysis


def _formulas(analysis: Analysis) -> FormulaAnalysis:
    assert isinstance(analysis, FormulaAnalysis)
    return analysis


def has_few_cases(writer: Writer) -> bool:
    """Whether each case is worked through. Beyond that, the table of orders stands for them."""
    return len(writer.analysis.cases) <= writer.limit(6, 24)


def case_writers(writer: Writer) -> Iterator[tuple[int, Case, Writer]]:
    """Only the first case repeats the reasons for each step."""
    brief = writer.style if writer.full else replace(writer.style, detail="answers")
    for number, case in enumerate(writer.analysis.cases, 1):
        own = Writer(case.analysis, writer.style if number == 1 else brief)
        own.letters = writer.letters
        yield number, replace(case, condition=abbreviated(case.condition, writer.letters)), own


def needs_own_vectors(writer: Writer, case: Case) -> bool:
    return not _formulas(case.analysis).keeps_vectors_of(_formulas(writer.analysis))


def _order(writer: Writer, case: Case) -> Expr:
    """`λ_II > λ_I = λ_III`, or the values themselves where those names cannot be matched."""
    whole = _formulas(writer.analysis)
    places = _formulas(case.analysis).places_of(whole)
    if None in places:
        top, *rest = writer.entries([space.value for space in case.analysis.spaces])
        return Chain(top, tuple((">", value) for value in rest))
    ranked = sorted(
        (place, index)
        for place, space in zip(places, whole.spaces, strict=True)
        for index in space.positions[: 1 if whole.size > 4 else None]
        if place is not None
    )
    links: list[tuple[Relation, Expr]] = [
        ("=" if place == before else ">", writer.names.eigenvalue(index))
        for (before, _), (place, index) in pairwise(ranked)
    ]
    first = writer.names.eigenvalue(ranked[0][1])
    return Chain(first, tuple(links)) if links else first


def orders(writer: Writer) -> Iterator[Block]:
    cases = writer.analysis.cases
    if writer.working:
        yield say(
            "PC1 belongs to the largest eigenvalue, PC2 to the next, and so on. The sign of each "
            "difference settles the order. Within the range, that gives "
            + ("one case." if len(cases) == 1 else f"{len(cases)} cases.")
        )
    counts = writer.analysis.problem.variance is not None
    rows: Iterator[tuple[Cell, ...]] = (
        (str(number), case.condition, _order(writer, case), *[str(case.analysis.k)] * counts)
        for number, case, _ in case_writers(writer)
    )
    yield Grid(("Case", "Condition", "Order", *["Keep"] * counts), tuple(rows))
    if not has_few_cases(writer):
        own = any(needs_own_vectors(writer, case) for case in cases)
        yield say(
            "The components are the unit eigenvectors above, taken in that order. At a tie, any "
            "other orthonormal basis of their span is as right.",
            " Where a formula for a vector may vanish, the case is solved afresh below." * own,
        )


def case_opening(writer: Writer, case: Case, own: Writer) -> Iterator[Block]:
    """The case's eigenvalues and components, numbered from the largest."""
    analysis = own.analysis
    before, here = (whole_matrix(w, w.analysis.covariance_part)[0] for w in (writer, own))
    if here != before:
        why = "the general vectors may vanish. The" if needs_own_vectors(writer, case) else "the"
        yield say("For ", *inline(case.condition), f", {why} matrix becomes")
        yield show(equate(own.names.matrix, here))
        yield say("Its eigenvalues, in descending order, and its components are")
    else:
        yield say(
            "For ",
            *inline(case.condition),
            ", the eigenvalues in descending order and the components are",
        )
    yield show(*(eigenvalue_line(own, space) for space in analysis.spaces))
    yield show(*(component_line(own, j) for j in range(analysis.size)))
    yield from notes.shared_spaces(analysis, own.names)
    if _formulas(writer.analysis).follows_sign_rule:
        yield from notes.open_sign(analysis)


def answers(writer: Writer) -> Iterator[Block]:
    if not (writer.analysis.cases and has_few_cases(writer)):
        yield from general_answer(writer)
        return
    for _, case, own in case_writers(writer):
        yield Heading(("If ", *inline(case.condition)))
        yield from answer(own)
        if len(own.analysis.spaces) == 1 < own.analysis.size:
            yield say("Every direction has this variance, so any orthonormal axes are as right.")

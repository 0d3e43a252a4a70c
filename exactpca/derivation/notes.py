"""Every warning about a result. The steps say each in its place, and JSON lists them all."""

from collections.abc import Iterator, Mapping

from exactpca.derivation.abbreviations import abbreviated
from exactpca.derivation.names import Names, joined
from exactpca.derivation.style import Style
from exactpca.document import build
from exactpca.document.blocks import Paragraph, say
from exactpca.document.expression import Expr
from exactpca.document.words import counted, listed
from exactpca.solvers.analysis import Analysis

Notes = Iterator[Paragraph]


def on_the_problem(analysis: Analysis) -> Notes:
    """What was read, and how it is solved."""
    yield from map(say, (*analysis.table.notes, *analysis.notes))
    if points := analysis.problem.new_points:
        yield from (say(f"Of the points to project: {note}") for note in points.notes)
    if analysis.is_indefinite:
        yield say(
            "This matrix has a negative eigenvalue, which no covariance can have. It is small "
            "enough to come from the rounding of the entries, so the matrix is solved as typed."
        )
    if flat := [analysis.table.features[j] for j in analysis.flat_features]:
        finding = "Floating point finds" if analysis.method == "float" else "There is"
        yield say(
            f"{finding} no variance in {listed(flat, 6)}. "
            "A feature that does not vary has no correlations and no communality."
        )


def unlisted_zeros(analysis: Analysis) -> Notes:
    if unlisted := analysis.size - analysis.problem.listed:
        yield say(f"The other {unlisted:,} eigenvalues are 0, as there are so few samples.")


def proviso(analysis: Analysis, letters: Mapping[Expr, Expr]) -> Notes:
    if conditions := analysis.proviso.items:
        rest = "the cases give vectors" if analysis.cases else "put in the values first"
        needed = [abbreviated(condition, letters) for condition in conditions]
        yield say("These formulas need ", *joined(needed), f". Where that fails, {rest}.")


def open_sign(analysis: Analysis) -> Notes:
    if not analysis.follows_sign_rule:
        yield say(
            "Where the sign rule's choice depends on the parameters, a vector keeps the sign of "
            "its formula. Its negative is as right."
        )


def shared_spaces(analysis: Analysis, names: Names, *, every: bool = False) -> Notes:
    """A long solution names only those among the first components, unless `every`."""
    for space in analysis.spaces if analysis.method == "exact" else ():
        if len(space.positions) > 1 and (every or analysis.size <= 12 or space.positions[0] < 6):
            first, last = (names.unit(space.positions[end]) for end in (0, -1))
            yield say(
                first,
                " and " if len(space.positions) == 2 else " to ",
                last,
                " share an eigenvalue, so any other orthonormal basis of their span is as right.",
            )


def vanishing_formulas(analysis: Analysis) -> Notes:
    if len(analysis.written_spaces) < len(analysis.spaces):
        yield say(
            "Put in a root and divide by the length. The formula is an eigenvector unless it is "
            "zero, which happens at a repeated root and at some other special values of the "
            "parameters. There, put the values in the matrix first."
        )


def no_order(analysis: Analysis) -> Notes:
    if analysis.obstacle:
        yield say(f"No order is given, as {analysis.obstacle}.")


def split_space(analysis: Analysis, names: Names) -> Notes:
    k = analysis.k
    if analysis.method == "exact" and any(k in s.positions[1:] for s in analysis.spaces):
        yield say(
            "Since ",
            build.chain(names.eigenvalue(k - 1), names.eigenvalue(k)),
            f", keeping {counted(k, 'component')} has no unique answer: other directions in "
            "that eigenspace hold as much.",
        )


def no_means(analysis: Analysis) -> Notes:
    if analysis.problem.new_points is not None and not analysis.problem.has_data:
        yield say("No means are given, so the points are taken as deviations from them.")


def on_the_components(analysis: Analysis) -> Notes:
    """Those that each case of a problem with parameters has of its own."""
    names = Names(analysis, Style())
    yield from open_sign(analysis)
    yield from shared_spaces(analysis, names, every=True)
    if analysis.is_ordered:
        yield from split_space(analysis, names)


def every_note(analysis: Analysis) -> Notes:
    yield from on_the_problem(analysis)
    yield from unlisted_zeros(analysis)
    yield from proviso(analysis, {})
    yield from on_the_components(analysis)
    yield from vanishing_formulas(analysis)
    yield from no_order(analysis)
    yield from no_means(analysis)

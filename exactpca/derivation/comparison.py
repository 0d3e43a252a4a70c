"""The float results beside the exact ones, as a document."""

from collections.abc import Iterator, Sequence
from math import inf

from exactpca.derivation import notes, opening
from exactpca.derivation.floating import bound_cell, float_literal
from exactpca.derivation.style import Style
from exactpca.derivation.writer import Writer
from exactpca.document import build
from exactpca.document.blocks import Block, Cell, Document, Grid, Section, Strong, say
from exactpca.document.words import counted
from exactpca.solvers.agreement import MOST_SAMPLES, Agreement, Entry, significant
from exactpca.solvers.floating.analysis import numbered

TITLE = "Floating point against exact arithmetic"
_TITLES = {
    "mean": "Means",
    "std": "Standard deviations",
    "covariance": "The matrix",
    "eigenvalues": "Eigenvalues",
    "explained_variance_ratio": "Shares of the variance",
    "cumulative_variance_ratio": "Running totals",
    "components": "Components",
    "subspaces": "Subspaces",
    "scores": "Scores",
    "projected": "New points",
    "reconstruction": "Reconstruction",
}


def _error(error: float) -> Cell:
    return float_literal(f"{error:.1e}") if error else build.ZERO


def _digits(digits: int | None) -> Cell:
    return "–" if digits is None else build.whole(digits)


def _summary(agreement: Agreement) -> Grid:
    rows = (
        (
            _TITLES[name],
            build.whole(len(entries)),
            _error(max(entry.error for entry in entries)),
            bound_cell(max(entry.bound for entry in entries)),
            _digits(min((d for e in entries if (d := e.digits) is not None), default=None)),
            "holds" if all(entry.holds for entry in entries) else Strong("broken"),
        )
        for name, entries in agreement.quantities.items()
    )
    header = ("Quantity", "Values", "Error", "Bound", "Digits", "Verdict")
    return Grid(header, tuple(rows))


def _on_the_method(agreement: Agreement) -> notes.Notes:
    if agreement.flipped:
        yield say(
            f"The sign rule is too close to call in floats for {numbered(agreement.flipped)}, "
            "so the sign is aligned with the exact one."
        )
    if agreement.exact.problem.has_data and agreement.exact.table.samples > MOST_SAMPLES:
        yield say(f"Scores are compared for {MOST_SAMPLES} evenly spaced samples.")


def _on_a_quantity(name: str, entries: Sequence[Entry]) -> notes.Notes:
    if name == "subspaces":
        yield say(
            "Some eigenvalues are repeated, or too close for floats to part their directions. So "
            "each of their computed vectors is measured by its distance from the span of the "
            "exact ones."
        )
    if name == "reconstruction" and entries[0].bound == inf:
        yield say("The last component kept cannot be told from the first one dropped.")


def comparison_notes(agreement: Agreement) -> notes.Notes:
    """Every warning that the document has."""
    yield from notes.on_the_problem(agreement.exact)
    yield from _on_the_method(agreement)
    for name, entries in agreement.quantities.items():
        yield from _on_a_quantity(name, entries)


def _opening(writer: Writer, agreement: Agreement) -> Iterator[Block]:
    count = counted(sum(map(len, agreement.quantities.values())), "value")
    if agreement.broken:
        yield say(Strong(f"Bounds broken: {len(agreement.broken):,} of {count} compared."))
    else:
        yield say(Strong("Every bound holds."), f" {count} were compared.")
    yield from opening.summary(writer)
    yield from _on_the_method(agreement)
    yield say("For each quantity: the largest error and bound, and the fewest digits that agree.")
    yield _summary(agreement)


def _name(entry: Entry) -> Cell:
    return entry.name if entry.holds else Strong(f"{entry.name} (broken)")


def _rows(entry: Entry) -> Iterator[tuple[Cell, ...]]:
    """The float above the exact value, to the same places, so that the digits line up."""
    exact = significant(entry.exact)
    places = len(exact.partition("e")[0].partition(".")[2])
    computed = f"{entry.computed:.{places}{'e' if 'e' in exact else 'f'}}"
    shown = float_literal(repr(entry.computed) if exact == "0" else computed)
    measures = _error(entry.error), bound_cell(entry.bound), _digits(entry.digits)
    yield _name(entry), "float", shown, *measures
    yield "", "exact", float_literal(exact), "", "", ""


def _table(writer: Writer, name: str, entries: Sequence[Entry]) -> Iterator[Block]:
    most = writer.limit(40 if name == "eigenvalues" else 9, 300)
    ranked = sorted(range(len(entries)), key=lambda i: (entries[i].holds, -entries[i].error))
    shown = [entries[i] for i in sorted(ranked[:most])]
    yield from _on_a_quantity(name, entries)
    if name == "subspaces":
        distances = tuple((_name(e), _error(e.error), bound_cell(e.bound)) for e in shown)
        yield Grid(("", "Distance", "Bound"), distances)
    else:
        rows = tuple(row for entry in shown for row in _rows(entry))
        yield Grid(("", "", "Value", "Error", "Bound", "Digits"), rows)
    if len(shown) < len(entries):
        yield say(f"These are the {len(shown)} largest errors of {len(entries):,}.")


def comparison(agreement: Agreement, style: Style) -> Document:
    writer = Writer(agreement.exact, style)
    sections = [Section("", tuple(_opening(writer, agreement)), False)]
    if writer.working:
        sections += (
            Section(_TITLES[name], tuple(_table(writer, name, entries)), False)
            for name, entries in agreement.quantities.items()
        )
    title = TITLE if style.title is None else style.title
    return Document(title, tuple(sections), style.author, style.brackets)

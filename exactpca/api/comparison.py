"""`compare`, and the comparison that it returns."""

from collections.abc import Iterable
from typing import Any, Unpack

from exactpca.algebra.floats.bounded import short_bound
from exactpca.api.inputs import inputs_of
from exactpca.api.options import (
    ProblemOptions,
    SolveOptions,
    StyleOptions,
    build_problem,
    build_style,
    known_options,
    pick,
)
from exactpca.api.printable import Printable
from exactpca.derivation.comparison import comparison, comparison_notes
from exactpca.derivation.style import Style
from exactpca.document.blocks import Document
from exactpca.errors import InputError
from exactpca.render.csv_output import csv_text, text_cell
from exactpca.render.json_output import FORMAT_VERSION, convention_record, note_records
from exactpca.solvers.agreement import Agreement, Entry, significant


def _entry_record(entry: Entry) -> dict[str, Any]:
    return {
        "entry": entry.name,
        "float": entry.computed,
        "exact": significant(entry.exact),
        "error": entry.error,
        "error_bound": short_bound(entry.bound),
        "digits": entry.digits,
        "holds": entry.holds,
    }


class Comparison(Printable):
    """Each float result beside the exact one, with its real error and its proved bound."""

    _agreement: Agreement

    def __init__(self, agreement: Agreement, style: Style) -> None:
        super().__init__(style, _agreement=agreement)

    @property
    def holds(self) -> bool:
        """Whether every exact value lies within its float's bound."""
        return not self._agreement.broken

    def _document(self, style: Style) -> Document:
        return comparison(self._agreement, style)

    def _record(self, style: Style) -> dict[str, Any]:
        agreement = self._agreement
        return {
            "format_version": FORMAT_VERSION,
            "holds": self.holds,
            "convention": convention_record(agreement.exact),
            "features": list(agreement.exact.table.features),
            "notes": note_records(comparison_notes(agreement)),
            "k": agreement.exact.k,
            "flipped": list(agreement.flipped),
            "undetermined": list(agreement.floats.undetermined),
            **{name: list(map(_entry_record, e)) for name, e in agreement.quantities.items()},
        }

    def _csv(self, style: Style) -> Iterable[str]:
        for place, (name, entries) in enumerate(self._agreement.quantities.items()):
            records = [_entry_record(entry) | {"entry": text_cell(entry.name)} for entry in entries]
            if place == 0:
                yield csv_text([["quantity", *records[0]]])
            yield csv_text([name, *record.values()] for record in records)

    def __repr__(self) -> str:
        broken = len(self._agreement.broken)
        return f"<Comparison: {f'{broken} broken' if broken else 'every bound holds'}>"


def compare(data: object, **options: Unpack[SolveOptions]) -> Comparison:
    """Solve a table both exactly and in floats, and measure the floats' errors.

    The keywords are those of `solve`, except `method`.

    >>> compare([[2, 0], [0, 2], [3, 1], [1, 3]]).holds
    True
    """
    chosen = known_options(options, SolveOptions)
    if "method" in chosen:
        raise InputError("compare uses both methods, so it has no option 'method'.")
    style = build_style(pick(chosen, StyleOptions))
    agreement = Agreement(build_problem(data, pick(chosen, ProblemOptions)))
    return Comparison(agreement, style)._read_from(inputs_of([data, chosen.get("project")]))

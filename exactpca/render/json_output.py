"""The JSON of a solution."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from exactpca.algebra.floats.bounded import Bounded, short_bound
from exactpca.algebra.number import Number
from exactpca.algebra.sympy_text import spelled, sympy_text
from exactpca.derivation import notes
from exactpca.progress import progress
from exactpca.render.sentences import sentence
from exactpca.solvers.analysis import Analysis, Case, Factor

# Raised only by a change that a reader of older results would need a migration for.
FORMAT_VERSION = 1


def json_text(record: dict[str, Any]) -> str:
    """One line for each top-level key."""
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def number_record(value: Number | None, digits: int) -> dict[str, Any] | None:
    if value is None:
        return None
    rounded, form = value.decimal(digits), value.form()
    exact = None if form is None else sympy_text(form)
    if exact is None and rounded is not None and rounded.exact:
        exact = "0"
    return {"exact": exact, "decimal": rounded and rounded.text}


def float_record(value: Number | None, digits: int) -> dict[str, Any] | None:
    """Where the bound supports no digit, the decimal is the float as it was computed."""
    if value is None:
        return None
    ball = Bounded(value.approximation(64))
    rounded = ball.decimal(digits) or Bounded(ball.interval.mid()).decimal(digits)
    text = rounded and rounded.text
    return {"exact": None, "decimal": text, "error_bound": short_bound(ball.bound)}


class _Records:
    """Numbers, vectors and matrices as JSON values."""

    def __init__(self, analysis: Analysis, digits: int) -> None:
        self._floats, self._digits = analysis.method == "float", digits

    def number(self, value: Number | None) -> dict[str, Any] | None:
        return (float_record if self._floats else number_record)(value, self._digits)

    def vector(self, entries: Iterable[Number | None] | None) -> Any:
        return None if entries is None else [self.number(entry) for entry in entries]

    def matrix(self, rows: Iterable[Sequence[Number | None]] | None) -> Any:
        if rows is None:
            return None
        return self._bulk(rows) if hasattr(rows, "balls") else [self.vector(row) for row in rows]

    def _bulk(self, rows: Any) -> Any:
        from exactpca.render.bulk_decimals import settled_lines

        lines, unsettled = settled_lines(rows, self._digits)
        texts = (line.split(",") for line in progress(lines, "Writing JSON"))
        records: Any
        if self._floats:
            records = [
                [
                    {"exact": None, "decimal": text, "error_bound": short_bound(bound)}
                    for text, bound in zip(row, bounds.tolist(), strict=True)
                ]
                for row, bounds in zip(texts, rows.balls.rad, strict=True)
            ]
        else:
            records = [[{"exact": None, "decimal": text} for text in row] for row in texts]
            unsettled |= rows.closed
        for i, j, number in rows.entries(unsettled):
            records[i][j] = self.number(number)
        return records


def note_records(found: notes.Notes) -> list[str]:
    return [sentence(note.text) for note in found]


def _exact(entries: Iterable[Number]) -> list[str | None]:
    return [None if (form := entry.form()) is None else sympy_text(form) for entry in entries]


def _factor(analysis: Analysis, factor: Factor) -> dict[str, Any]:
    find = analysis.sample_formulas if analysis.problem.is_wide else analysis.vector_formulas
    vectors = [list(map(_exact, vector)) for vector in find(factor)] if factor.degree > 2 else None
    return {
        "coefficients": _exact(factor.coefficients),
        "multiplicity": factor.multiplicity,
        "positions": [index for space in factor.spaces for index in space.positions],
        "vectors": None if analysis.problem.is_wide else vectors,
        **({"sample_vectors": vectors} if analysis.problem.is_wide else {}),
    }


def _case(case: Case, digits: int) -> dict[str, Any]:
    write = _Records(case.analysis, digits)
    return {
        "condition": case.text,
        "notes": note_records(notes.on_the_components(case.analysis)),
        "eigenvalues": write.vector(case.analysis.eigenvalues),
        "components": write.matrix(case.analysis.components),
    }


def convention_record(analysis: Analysis) -> dict[str, Any]:
    convention = analysis.convention
    return {
        "divisor": convention.divisor,
        "center": convention.center,
        "standardize": convention.standardize,
        "std_divisor": convention.inner_divisor if convention.standardize else None,
        "given": convention.given,
        "sign": convention.sign_rule,
    }


def solution_record(analysis: Analysis, digits: int) -> dict[str, Any]:
    problem, table, write = analysis.problem, analysis.table, _Records(analysis, digits)
    reduced = analysis.k < problem.listed
    real = not analysis.is_indefinite
    samples = range(table.samples if problem.has_data else 0)
    labels = list(map(table.label, samples))
    return {
        "format_version": FORMAT_VERSION,
        "method": analysis.method,
        "convention": convention_record(analysis),
        "features": list(table.features),
        "parameters": list(map(spelled, table.parameters)),
        "domain": analysis.domain and analysis.domain.text,
        "samples": table.samples if problem.has_data else None,
        "labels": labels if any(labels) else None,
        **({"groups": list(map(table.group, samples))} if table.grouped_by is not None else {}),
        **({"sample_numbers": list(table.numbers())} if table.left_out else {}),
        "notes": note_records(notes.every_note(analysis)),
        "k": analysis.k,
        "mean": write.vector(analysis.mean),
        "std": write.vector(analysis.std if analysis.convention.standardize else None),
        "covariance": write.matrix(None if problem.is_wide else analysis.covariance),
        "charpoly": write.vector(analysis.charpoly),
        "factors": [_factor(analysis, factor) for factor in analysis.factors],
        "eigenvalues": write.vector(analysis.eigenvalues),
        "components": write.matrix(analysis.components),
        **({"cases": [_case(case, digits) for case in analysis.cases]} if analysis.cases else {}),
        **({"open_signs": list(analysis.open_signs)} if analysis.method == "float" else {}),
        "total_variance": write.number(analysis.total_variance),
        "explained_variance_ratio": write.vector(analysis.explained_variance_ratio),
        "cumulative_variance_ratio": write.vector(analysis.cumulative_variance_ratio),
        "singular_values": write.vector(analysis.singular_values),
        "loadings": write.matrix(analysis.loadings if real else None),
        "correlations": write.matrix(analysis.correlations if real else None),
        "communalities": write.vector(analysis.communalities),
        "scores": write.matrix(analysis.scores),
        "projected": write.matrix(analysis.projected),
        "reconstruction": write.matrix(analysis.reconstruction if reduced else None),
        "reconstruction_error": write.number(analysis.reconstruction_error),
    }

"""The JSON of a solution whose eigenvalues have no one order."""

from collections.abc import Sequence
from typing import Any

from exactpca.algebra.sympy_text import sympy_text
from exactpca.render.json_output import number_record, solution_record
from exactpca.solvers.symbolic.analysis import BY_ORDER, FormulaAnalysis, shared_values


def _merged(parts: Sequence[Any], conditions: Sequence[str]) -> Any:
    """What holds in every case: a number that differs becomes a Piecewise. None if shapes do."""
    if all(part == parts[0] for part in parts):
        return parts[0]
    if all(isinstance(part, list) for part in parts):
        if len(set(map(len, parts))) > 1:
            return None
        merged = [_merged(column, conditions) for column in zip(*parts, strict=True)]
        return None if isinstance(parts[0][0], list) and None in merged else merged
    if not all(part is None or isinstance(part, dict) for part in parts):
        return None
    texts = [part["exact"] if part else "nan" for part in parts]
    pieces = (
        f"({text}, {where[0] if len(where) == 1 else 'Or(' + ', '.join(where) + ')'})"
        for text, where in shared_values(texts, conditions)
    )
    return {"exact": f"Piecewise({', '.join(pieces)})", "decimal": None}


def _blank(value: Any) -> Any:
    if isinstance(value, list):
        return [_blank(each) for each in value]
    return {"exact": None, "decimal": None} if isinstance(value, dict) else value


def unordered_record(analysis: FormulaAnalysis, digits: int) -> dict[str, Any]:
    record = solution_record(analysis, digits)
    keys = [key for key in ("k", *BY_ORDER) if key in record]
    cases = [solution_record(case.analysis, digits) for case in analysis.cases]
    conditions = [case.text for case in analysis.cases]
    for key in keys:
        parts = [case[key] for case in cases]
        record[key] = _merged(parts, conditions) if cases else _blank(record[key])
    for entry, case in zip(record.get("cases", ()), cases, strict=True):
        entry.update({key: case[key] for key in keys})
    for factor in record["factors"]:
        factor["positions"] = None
    record["eigenpairs_hold_if"] = sympy_text(analysis.proviso)
    record["eigenpairs"] = [
        {
            "eigenvalue": number_record(space.value, digits),
            "components": [
                [number_record(entry, digits) for entry in analysis.component(j)]
                for j in space.positions
            ],
        }
        for space in analysis.written_spaces
    ]
    return record

"""A blank work file for a problem."""

from collections.abc import Iterable, Mapping

from exactpca.checking.quantities import QUANTITIES, chosen, shape
from exactpca.document.words import blanked, counted
from exactpca.errors import InputError
from exactpca.reading.problem import Problem

_OPENING = (
    "Put commas between entries, and ; or a new line between rows.",
    "A decimal counts as rounded; 5/3, 1/sqrt(2) and whole numbers below 100 count as exact.",
)


def usual_quantities(problem: Problem) -> tuple[str, ...]:
    """The steps that a full solution of the problem goes through."""
    convention, data = problem.convention, problem.has_data
    is_reduced = data and (problem.k is not None or problem.variance is not None)
    applies = {
        "mean": data and convention.center,
        "std": convention.standardize,
        "centered": data and convention.center,
        "standardized": data and convention.standardize,
        "covariance": (data or convention.standardize) and not problem.is_wide,
        "charpoly": not problem.is_wide,
        "scores": data,
        "projected": problem.new_points is not None,
        "reconstruction": is_reduced,
        "reconstruction_error": is_reduced,
    }
    return tuple(quantity for quantity in QUANTITIES if applies.get(quantity, True))


def _prompt(quantity: str, problem: Problem) -> str:
    features, size, samples = problem.table.features, problem.size, problem.table.samples
    names = ", ".join(features if size <= 8 else (*features[:2], "...", features[-1]))
    kept = f"the first {problem.k}" if problem.k else "each"
    columns = "PC1" if problem.k == 1 else f"a column for {kept} of the components"
    convention = problem.convention
    is_covariance = convention.center and convention.divisor != "1"
    matrix = "covariance matrix" if is_covariance else "matrix to be analysed"
    matrix = "correlation matrix" if convention.standardize else matrix
    return {
        "mean": f"The mean of each feature: {names}",
        "std": f"The standard deviation of each feature: {names}",
        "centered": f"The data less the means: {samples} rows of {size}",
        "standardized": f"The z-scores: {samples} rows of {size}",
        "covariance": f"The {matrix}: {size} rows of {size}",
        "charpoly": "The characteristic polynomial in lambda, or its coefficients, highest first",
        "eigenvalues": "The eigenvalues; write a repeated one as often as it occurs",
        "eigenvectors": "An eigenvector of any length for each eigenvalue, one a row",
        "components": "The unit eigenvectors, one a row, PC1 first",
        "total_variance": "The total variance",
        "explained_variance_ratio": "Each component's share of the variance, PC1 first",
        "cumulative_variance_ratio": "The running totals of those shares",
        "scores": f"The scores: a row for each of the {samples} samples, with {columns}",
        "projected": f"The scores of the new points: a row for each, with {columns}",
        "reconstruction": f"The data rebuilt from the kept components: {samples} rows of {size}",
        "reconstruction_error": "The sum of the squared errors of that reconstruction"
        + ", in z-scores" * convention.standardize,
    }[quantity]


def template(
    problem: Problem,
    quantities: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
    digits: int | None = None,
) -> str:
    """The text of the file. `labels` are the lines by which a class's returned files are known."""
    blanks = "earn no marks" if labels else "are not checked"
    lines = [f"# Write each answer after its = sign. Lines left blank {blanks}."]
    lines += [f"# {line}" for line in _OPENING]
    if digits is not None:
        lines += [f"# Give answers exactly, or to {counted(digits, 'decimal place')}."]
    if labels:
        lines += [
            "# Start any line of rough working with #.",
            "",
            "# Leave these lines as they are.",
        ]
        lines += [f"{name} = {blanked(value)}" for name, value in labels.items()]
    for quantity in usual_quantities(problem) if quantities is None else chosen(quantities):
        try:
            shape(quantity, problem)
        except InputError as error:
            raise InputError(f"Cannot ask for {quantity}: {error}.") from None
        is_correlation = quantity == "covariance" and problem.convention.standardize
        name = "correlation" if is_correlation else quantity
        lines += ["", f"# {blanked(_prompt(quantity, problem))}", f"{name} = "]
    return "\n".join(lines) + "\n"

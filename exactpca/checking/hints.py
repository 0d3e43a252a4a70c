"""For a hint that has no cause to name: something that the writer can try."""

from exactpca.checking.case import Case
from exactpca.checking.quantities import SHARES, VECTORS

_TESTS = {
    "mean": "Subtract your mean from each value: the deviations must add up to 0.",
    "std": "Square it and multiply by the divisor: that must give the sum of squared deviations.",
    "centered": "Add the mean back: that must give the value in the table.",
    "standardized": "Multiply by the standard deviation and add the mean: that must give the "
    "value in the table.",
    **dict.fromkeys(
        ("scatter", "data_covariance", "covariance"),
        "List the product of the two deviations for each sample, with its sign, and add again.",
    ),
    "correlation": "Multiply it by both standard deviations: that must give the covariance.",
    "charpoly": "The roots must add up to the matrix's trace, and multiply to its determinant.",
    "eigenvalues": "Subtract your value from each diagonal entry of the matrix: the determinant "
    "must then be 0.",
    **dict.fromkeys(
        VECTORS, "Multiply the matrix by your vector: that must give the eigenvalue times it."
    ),
    "total_variance": "Add the diagonal of the matrix, and add the eigenvalues: both must give it.",
    SHARES[0]: "Multiply your share by the total variance: that must give its eigenvalue.",
    SHARES[1]: "Each running total must be the one before it plus a share, and the last must be 1.",
    "scores": "Multiply the sample, as it was prepared, by the component entry by entry, and add.",
    "projected": "Prepare the point as the samples were, with their means, and multiply it by "
    "the component.",
    "reconstruction": "Subtract your point from its sample: what is left must be at right angles "
    "to each kept component.",
    "reconstruction_error": "It must be the divisor times the sum of the dropped eigenvalues.",
}


def check_to_try(case: Case) -> str:
    convention = case.track.reference.convention
    if case.fault == "length":
        return "Add the squares of your entries: they must come to 1."
    if case.quantity == "scores" and convention.center:
        return f"{_TESTS['scores']} The scores on a component must add up to 0."
    is_correlation = case.quantity == "covariance" and convention.standardize
    return _TESTS["correlation" if is_correlation else case.quantity]

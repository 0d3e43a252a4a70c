"""Names whose meaning depends on the other lines of the work."""

from collections.abc import Sequence

from exactpca.checking.quantities import Target
from exactpca.reading.problem import Problem


def has_covariance(targets: Sequence[Target]) -> bool:
    return any(each.quantity == "covariance" and not each.correlation for each in targets)


def _data_covariances_apart(targets: list[Target]) -> list[Target]:
    """On the way to a correlation matrix, `var(x)` is a step and not the matrix analysed."""
    has_correlation = any(each.correlation for each in targets)
    return [
        each._replace(quantity="data_covariance")
        if each.quantity == "covariance"
        and not each.correlation
        and (has_correlation or each.of_features)
        else each
        for each in targets
    ]


def _correlations_apart(targets: list[Target]) -> list[Target]:
    """A whole matrix R is the one analysed, unless a covariance stands beside it."""
    is_beside = has_covariance(targets)
    return [
        each._replace(quantity="correlation")
        if each.correlation and (is_beside or each.row is not None)
        else each
        for each in targets
    ]


def _unit_vectors_last(targets: list[Target]) -> list[Target]:
    """Some books find u₁ first, and then divide it by its length to get e₁."""
    letters = [each.letter for each in targets if each.letter in ("u", "e")]
    if letters[:1] != ["u"] or "e" not in letters:
        return targets
    roles = {"u": "eigenvectors", "e": "components"}
    return [each._replace(quantity=roles.get(each.letter, each.quantity)) for each in targets]


def in_context(targets: list[Target], problem: Problem) -> list[Target]:
    """What each line stands for."""
    targets = _unit_vectors_last(targets)
    if problem.convention.standardize:
        return _data_covariances_apart(targets)
    return targets if problem.convention.given == "correlation" else _correlations_apart(targets)

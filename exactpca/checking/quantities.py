"""What a work file may hold: the quantities, their shapes, and the names that people give them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from exactpca.errors import InputError
from exactpca.reading.problem import Problem
from exactpca.reading.text import quoted

# In the order in which they are judged. Names are compared as `_plain` leaves them.
_SPELLINGS = {
    "mean": "means average averages avg mu μ meanvector xbar centroid",
    "std": "sd stds stdev stddev standarddeviation standarddeviations sigma σ",
    "centered": "centred xc deviations centereddata centreddata meancentered meancentred",
    "standardized": "standardised z zscore zscores standardizeddata standardiseddata",
    "covariance": "cov s c Σ r corr cor correlation correlationmatrix covariancematrix covmatrix "
    "scatter scattermatrix covariances",
    "charpoly": "polynomial poly characteristic characteristicpolynomial characteristicequation",
    "eigenvalues": "eigenvalue lambda lambdas λ eigvals evals eig explainedvariance",
    "eigenvectors": "eigenvector eigvecs evecs vectors v",
    "components": "component pc pcs principalcomponents principalcomponent u uniteigenvectors "
    "unitvectors rotation",
    "total_variance": "total trace tr",
    "explained_variance_ratio": "ratio ratios share shares proportion proportions explained "
    "varianceexplained proportionofvariance varianceratio evr pve",
    "cumulative_variance_ratio": "cumulative cumulativeshare cumulativeshares cumulativeratio "
    "cumulativeproportion cumulativevariance runningtotal",
    "scores": "score projection projections pcscores transformed",
    "projected": "newscores newscore newpoint newpoints",
    "reconstruction": "reconstructed reconstructions xhat",
    "reconstruction_error": "error errors squarederror squarederrors totalsquarederror sse "
    "sumofsquarederrors",
}
QUANTITIES = tuple(_SPELLINGS)
# Beside the matrix analysed, the data's own covariances or its correlations may be shown.
MATRICES = ("scatter", "data_covariance", "covariance", "correlation")
REPORTED = (
    *("mean", "data_covariance", "std", "centered", "standardized"),
    *("scatter", "covariance", "correlation", *QUANTITIES[5:]),
)
# The standard deviations are reported before the sums, but may have been worked from them.
JUDGED = tuple(dict.fromkeys(("mean", "centered", "scatter", *REPORTED)))
VECTORS = ("eigenvectors", "components")
SHARES = ("explained_variance_ratio", "cumulative_variance_ratio")
SCORES = ("scores", "projected")
TABLES = ("centered", "standardized", "reconstruction")
SINGLE = ("total_variance", "reconstruction_error")
_OF_DATA = ("mean", "scores", "reconstruction_error", *TABLES)

_QUANTITY = {
    spelling: name
    for name, spellings in _SPELLINGS.items()
    for spelling in (name.replace("_", ""), *spellings.split())
}
_NUMBERED = _QUANTITY | {"l": "eigenvalues", "e": "eigenvectors", "w": "eigenvectors"}
_VARIANCES = ("var", "variance", "variances")
_CORRELATIONS = ("r", "corr", "cor", "correlation", "correlationmatrix")
_EXPLAINED = ("explained", "varianceexplained", "proportionofvariance", "pve")


class Target(NamedTuple):
    """What a line's name stands for: a whole quantity, or one row, column or entry of it."""

    quantity: str
    row: int | None = None
    column: int | None = None
    diagonal: bool = False  # the list of variances
    correlation: bool = False  # the name says so
    of_features: bool = False  # the name is Var or Cov of the features themselves
    letter: str = ""  # of a numbered vector, as in u1


def shape(quantity: str, problem: Problem) -> tuple[int, int]:
    """The most rows and columns that the quantity has. A list is one row."""
    size, listed, points = problem.size, problem.listed, problem.new_points
    if quantity in _OF_DATA and not problem.has_data:
        raise InputError(f"a given matrix has no samples, so there is no {quantity} to check")
    if quantity == "projected":
        if points is None:
            raise InputError("there are no new points to project: give them with --project")
        return points.samples, listed
    if quantity in TABLES or quantity == "scores":
        return problem.table.samples, listed if quantity == "scores" else size
    if quantity in (*VECTORS, *MATRICES):
        return listed if quantity in VECTORS else size, size
    lengths = {"mean": size, "std": size, "charpoly": size + 1} | dict.fromkeys(SINGLE, 1)
    return 1, lengths.get(quantity, listed)


def rests_on(quantity: str, earlier: str) -> bool:
    """Whether a mistake in the earlier quantity can be carried into this one."""
    if earlier in (*SHARES, "total_variance"):
        return quantity in SHARES or (earlier, quantity) == SINGLE
    if earlier in (*VECTORS, "scores"):
        return quantity not in (*SHARES, "total_variance")
    return earlier not in ("correlation", "projected")


def chosen(names: Iterable[str]) -> tuple[str, ...]:
    """Those quantities under their own names, in the order in which they are judged."""
    found = set()
    for name in names:
        if (quantity := _QUANTITY.get(_plain(name))) is None:
            advice = suggestion(name) or f" The names are {', '.join(QUANTITIES)}."
            raise InputError(f"There is no quantity {quoted(name)}.{advice}")
        found.add(quantity)
    return tuple(quantity for quantity in QUANTITIES if quantity in found)


def is_quantity(name: str) -> bool:
    return len(name) > 2 and _plain(name) in _QUANTITY


def is_scatter(name: str) -> bool:
    return _plain(name).startswith("scatter")


def may_mean_a_total(name: str) -> bool:
    """`variance explained = 95%` may be said of all the kept components together."""
    return _plain(name) in _EXPLAINED


def suggestion(name: str) -> str:
    word, number = re.findall(r"(?s)^(.*?)(\d*)$", _plain(name)[:50])[0]
    if close := get_close_matches(word, [*_QUANTITY, "var"], n=1, cutoff=0.7):
        spelling = close[0] + number if number else _QUANTITY.get(close[0], close[0])
        return f" Did you mean {spelling!r}?"
    return ""


def _plain(name: str) -> str:
    bare = re.sub(r"\\(?:text|math[a-z]+|operatorname|vec|boldsymbol)|[\s_\\{}$.-]", "", name)
    bare = unicodedata.normalize("NFKC", bare)
    return "Σ" if bare in ("Σ", "Sigma") else bare.lower()


def _feature(name: str, features: tuple[str, ...]) -> int:
    name = name.strip().strip("\"'")
    if name in features:
        return features.index(name)
    plain = [_plain(feature) for feature in features]
    if plain.count(_plain(name)) == 1:
        return plain.index(_plain(name))
    if (number := re.fullmatch(r"x?([1-9]\d{0,5})", _plain(name))) and int(number[1]) <= len(plain):
        return int(number[1]) - 1
    close = get_close_matches(name, features, n=1)
    names = ", ".join(map(quoted, close or features[:8]))
    advice = f"Did you mean {names}?" if close else f"The features are {names}."
    raise InputError(f"there is no feature {quoted(name)}. {advice}")


def _is_shifted_matrix(text: str) -> bool:
    """Whether the text is λ, S − λI or λI − S in letters alone, and so claims nothing."""
    bare = re.sub(r"\\(?:left|right|cdot|math[a-z]+|boldsymbol)|[\s{}*·×\\]", "", text)
    shift, matrix = r"(?:λ|lambda)(?:I(?:_?\w)?|E)?", r"[^\W\d]\w*"
    return bool(re.fullmatch(rf"(?:{matrix}-)?{shift}|{shift}-{matrix}", bare))


def _called(word: str, inside: str, features: tuple[str, ...]) -> Target | None:
    """`var(x)`, `cov(x, y)`, `S[1,2]`, `mean(x)`, `tr(S)`, `p(λ)` and `det(S − λI)`."""
    quantity = _QUANTITY.get(word)
    if word in ("det", "p", "f", "χ") or quantity == "charpoly":
        is_of_x = word != "det" and inside in ("x", "t")
        return Target("charpoly") if is_of_x or _is_shifted_matrix(inside) else None
    if word in _VARIANCES:
        return Target("covariance", index := _feature(inside, features), index, of_features=True)
    is_pair = "," in inside or (len(inside) == 2 and set(inside) <= set(features))
    if quantity in ("mean", "std") or (word == "s" and not is_pair):
        return Target("mean" if quantity == "mean" else "std", 0, _feature(inside, features))
    if quantity == "covariance" and is_pair and inside.count(",") < 2:
        parts = inside.split(",") if "," in inside else inside
        row, column = (_feature(part, features) for part in parts)
        return Target(quantity, row, column, False, word in _CORRELATIONS, word == "cov")
    if quantity in ("covariance", "total_variance") and _plain(inside) in tuple("xzscrΣa"):
        return Target(quantity, correlation=word in _CORRELATIONS)
    number = re.fullmatch(r"(?:pc)?([1-9]\d{0,5})", _plain(inside))
    return _numbered(word, number[1]) if number else None


def _numbered(word: str, digits: str) -> Target | None:
    """`λ1`, `v2`, `PC1`, `scores1`, `s1` and `S12`."""
    quantity, index = _NUMBERED.get(word), int(digits) - 1
    if quantity == "covariance" and re.fullmatch("[1-9]{2}", digits):
        row, column = (int(digit) - 1 for digit in digits)
        return Target(quantity, row, column, correlation=word in _CORRELATIONS)
    if word == "s":
        return Target("std", 0, index)
    if quantity in VECTORS:
        return Target(quantity, row=index, letter=word)
    if quantity in SCORES:
        return Target(quantity, column=index)
    if quantity in ("mean", "std", "eigenvalues", *SHARES):
        return Target(quantity, 0, index)
    return None


@lru_cache(maxsize=1024)
def target(name: str, features: tuple[str, ...]) -> Target | None:
    """What the name stands for, if anything."""
    plain = _plain(name)
    if squared := re.fullmatch(r"(.+)(?:²|\^2|\^\{2\})", name):  # s₁² is a variance
        std = target(squared[1], features)
        if std is None or std.quantity != "std":
            return None
        return Target("covariance", std.column, std.column, std.column is None, of_features=True)
    if plain in _VARIANCES:
        return Target("covariance", diagonal=True, of_features=True)
    if plain in _QUANTITY and (plain != "xbar" or "x" not in features):
        return Target(_QUANTITY[plain], correlation=plain in _CORRELATIONS)
    if call := re.fullmatch(r"([^(\[]+)[(\[](.+)[)\]]", name.strip()):
        return _called(_plain(call[1]), call[2], features)
    if (numbered := re.fullmatch(r"(\D+)([1-9]\d{0,5})(?:st|nd|rd|th)?", plain)) and (
        found := _numbered(numbered[1], numbered[2])
    ):
        return found
    barred = unicodedata.normalize("NFD", plain)
    if bar := re.fullmatch("(.+)(?:bar|\u0304|\u0305)|(?:bar|overline)(.+)", barred):
        stem = bar[1] or bar[2]
        known = stem in map(_plain, features)
        return Target("mean", 0, _feature(stem, features)) if known else None
    if subscripted := re.fullmatch(r"(\w+?)[_ ]\{?([^{}]+)\}?", name.strip().lstrip("\\")):
        return _called(_plain(subscripted[1]), subscripted[2], features)
    return None

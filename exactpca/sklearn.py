"""scikit-learn's `PCA`, solved by exactpca. Needs the extra `exactpca[sklearn]`."""

import copy
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from typing import Any, ClassVar, Literal, Self

import numpy as np

from exactpca.algebra.floats.arrays import block_slices
from exactpca.algebra.floats.balls import Floats
from exactpca.api.solution import Solution
from exactpca.derivation.style import Style
from exactpca.errors import InputError
from exactpca.reading.large.arrays import ArrayTable
from exactpca.reading.limits import check_features
from exactpca.reading.problem import Convention, Problem
from exactpca.reading.table import default_features
from exactpca.reading.values import read_number
from exactpca.solvers.analysis import Analysis
from exactpca.solvers.choose import analyse
from exactpca.solvers.floating.plain import Mean, PlainAnalysis, deviations, is_noise

try:
    from sklearn import decomposition
    from sklearn.base import _fit_context
    from sklearn.utils._param_validation import StrOptions
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "exactpca.sklearn needs scikit-learn 1.6 or later: pip install scikit-learn"
    ) from error

__all__ = ["PCA"]


class _NoSolution(InputError, AttributeError):
    """Also an AttributeError, so that `hasattr` and `inspect` can look at a loaded estimator."""


class _Training:
    """A private copy of the data of one fit. Copies of an estimator share it; pickles omit it."""

    count: int  # of components kept

    def __init__(self, cells: Any, features: Sequence[str] | None, method: Any) -> None:
        self.cells, self._features, self._method = cells, features, method

    def __getstate__(self) -> None:
        return None

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @cached_property
    def analysis(self) -> Analysis:
        # Not read as `solve` would, which may set aside a column that the fit has used.
        check_features(size := self.cells.shape[1])
        table = ArrayTable([self.cells])
        table.features = tuple(default_features(size) if self._features is None else self._features)
        return analyse(Problem(table, Convention(), method=self._method))

    @cached_property
    def solution(self) -> Solution:
        # The count may follow from the eigenvalues, and nothing worked out so far depends on it.
        self.analysis.problem = replace(self.analysis.problem, k=max(self.count, 1))
        return Solution(self.analysis, Style())


class _ExactFit:
    """Offers what `PlainAnalysis` does, as the nearest doubles to the exact values."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        mean = analysis.origin
        nearest = np.array(mean, dtype=np.float64)
        ratios = (each.as_integer_ratio() for each in nearest.tolist())
        rest = [(m * bottom - top) / bottom for m, (top, bottom) in zip(mean, ratios, strict=True)]
        self.mean = Mean(nearest, np.array(rest, dtype=np.float64))
        self.variances = np.array(analysis.variances, dtype=np.float64)
        most = min(analysis.table.samples, analysis.size)
        self.eigenvalues = np.array(analysis.eigenvalues[:most], dtype=np.float64)
        self.shares = np.array(analysis.explained_variance_ratio[:most], dtype=np.float64)

    def components(self, count: int) -> Floats:
        rows = [self._analysis.component(j) for j in range(count)]
        return np.array(rows, dtype=np.float64).reshape(count, self._analysis.size)

    def excesses(self, share: float) -> Iterable[int | None]:
        wanted = read_number(share)
        return ((held - wanted).sign() for held in self._analysis.cumulative_variance_ratio)


def _exceeding(fit: _ExactFit | PlainAnalysis, share: float) -> int:
    """scikit-learn's rule: the fewest components that hold strictly more than the share."""
    most = len(fit.eigenvalues)
    for count, sign in zip(range(1, most), fit.excesses(share), strict=False):
        if sign is None:
            warnings.warn(
                f"Whether {count} component(s) exceed {share} of the variance is too close to "
                "call in floating point, so more are kept. method='exact' decides it.",
                stacklevel=2,
            )
        elif sign > 0:
            return count
    return most


class PCA(decomposition.PCA):  # type: ignore[misc]
    """Principal component analysis with scikit-learn's interface and exactpca's arithmetic.

    The parameters and attributes are those of `sklearn.decomposition.PCA`. `copy` and the ones
    that tune its solvers have no effect. The fit is in floats unless `method="exact"`.

    `solution_` is the worked solution, as `exactpca.solve` gives it for that `method`. For it the
    estimator holds a copy of the training data in memory, which no pickle includes.

    >>> pca = PCA(n_components=1).fit([[2, 0], [0, 2], [3, 1], [1, 3]])
    >>> pca.explained_variance_
    array([2.66666667])
    >>> pca.solution_.eigenvalues.T
    Matrix([[8/3, 2/3]])
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        **decomposition.PCA._parameter_constraints,
        "method": [StrOptions({"auto", "exact", "float"})],
    }

    def __init__(
        self,
        n_components: float | Literal["mle"] | None = None,
        *,
        copy: bool = True,
        whiten: bool = False,
        svd_solver: str = "auto",
        tol: float = 0.0,
        iterated_power: int | str = "auto",
        n_oversamples: int = 10,
        power_iteration_normalizer: str = "auto",
        random_state: Any = None,
        method: str = "auto",
    ) -> None:
        super().__init__(
            n_components,
            copy=copy,
            whiten=whiten,
            svd_solver=svd_solver,
            tol=tol,
            iterated_power=iterated_power,
            n_oversamples=n_oversamples,
            power_iteration_normalizer=power_iteration_normalizer,
            random_state=random_state,
        )
        self.method = method

    def _dense(self, X: Any, **checks: Any) -> Any:
        # Whole numbers and float32 keep their type, since a conversion would change their digits.
        kinds = [np.float64, np.float32, np.int64, np.uint64]
        X = validate_data(self, X, dtype=kinds, accept_sparse="csr", **checks)
        return X.toarray() if hasattr(X, "toarray") else X

    def _count(self, fit: _ExactFit | PlainAnalysis, cells: Any) -> int:
        wanted: Any = self.n_components
        most = len(fit.eigenvalues)
        if wanted is None:
            return most
        if wanted == "mle":
            chooser = decomposition.PCA("mle", svd_solver="full")
            return int(chooser.fit(deviations(cells, fit.mean)).n_components_)
        if not isinstance(wanted, Integral):
            return _exceeding(fit, wanted)
        if int(wanted) > most:
            raise InputError(
                f"n_components={wanted} must be between 0 and min(n_samples, n_features)={most}."
            )
        return int(wanted)

    @_fit_context(prefer_skip_nested_validation=True)  # type: ignore[untyped-decorator]
    def _fit_cells(self, X: Any) -> tuple[Any, Floats]:
        """Returns X as an array, and its deviations."""
        cells = np.array(self._dense(X, ensure_min_samples=2))
        training = _Training(cells, getattr(self, "feature_names_in_", None), self.method)
        most = int(self.n_components) if isinstance(self.n_components, Integral) else len(cells)
        exact = self.method == "exact"
        fit = _ExactFit(training.analysis) if exact else PlainAnalysis(cells, most)
        values, count = fit.eigenvalues, self._count(fit, cells)
        self.n_samples_, self.n_components_, training.count = len(cells), count, count
        self.components_ = fit.components(count)
        self.mean_, self._mean_rest = fit.mean.nearest, fit.mean.rest
        self.explained_variance_ = values[:count]
        self.explained_variance_ratio_ = fit.shares[:count]
        self.singular_values_ = np.sqrt(values[:count] * (len(cells) - 1))
        self.noise_variance_ = values[count:].mean() if count < len(values) else 0.0
        self._is_noise = is_noise(fit, self.components_, cells.dtype)
        self._training = training
        return cells, fit.centred if isinstance(fit, PlainAnalysis) else deviations(cells, fit.mean)

    def _scores(self, cells: Any, centred: Floats) -> Any:
        weights = self.components_.T
        if self.whiten:
            weights = weights / np.where(self._is_noise, np.inf, np.sqrt(self.explained_variance_))
        shape = len(cells), len(self.components_)
        kind = np.float32 if cells.dtype == np.float32 else np.float64
        # Fresh memory costs as much as the product, so the deviations give theirs if it fits.
        fits = centred.shape == shape and kind is np.float64
        scores = centred if fits else np.empty(shape, kind)
        for rows in block_slices(*centred.shape):
            scores[rows] = centred[rows] @ weights
        return scores

    def fit(self, X: Any, y: object = None) -> Self:
        """Fit to X, of shape (n_samples, n_features). `y` is ignored."""
        self._fit_cells(X)
        return self

    def transform(self, X: Any) -> Any:
        """The scores of X, of shape (n_samples, n_components)."""
        check_is_fitted(self)
        cells = self._dense(X, reset=False)
        return self._scores(cells, deviations(cells, Mean(self.mean_, self._mean_rest)))

    def fit_transform(self, X: Any, y: object = None) -> Any:
        """Fit to X and return its scores."""
        return self._scores(*self._fit_cells(X))

    def _unwhitened(self) -> Self:
        """Whitening changes the scores, not the model, but scikit-learn's formulas let it."""
        check_is_fitted(self)
        other = copy.copy(self)
        other.whiten = False
        return other

    def get_covariance(self) -> Any:
        """The covariance of the fitted model, of shape (n_features, n_features)."""
        return decomposition.PCA.get_covariance(self._unwhitened())

    def get_precision(self) -> Any:
        """The inverse of that covariance."""
        return decomposition.PCA.get_precision(self._unwhitened())

    @property
    def solution_(self) -> Solution:
        """The worked solution of the fit, built on first use."""
        check_is_fitted(self)
        if not hasattr(self._training, "cells"):
            raise _NoSolution(
                "solution_ needs the training data, which is left out when an estimator is "
                "pickled. Fit it again, or call exactpca.solve on the data."
            )
        return self._training.solution

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.array_api_support, tags.input_tags.sparse = False, True
        return tags

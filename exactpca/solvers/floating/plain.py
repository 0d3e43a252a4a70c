"""PCA of an array in doubles, with no error bounds: for an estimator that is fitted many times."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.linalg import multi_dot
from numpy.typing import NDArray

from exactpca.algebra.floats.balls import Floats, quietly
from exactpca.errors import InputError
from exactpca.solvers.floating.deviations import LARGEST, SMALLEST, out_of_range
from exactpca.solvers.floating.eigen import eigh

# A matrix of products gives an eigenvalue this far below the first only about ten digits.
_WEAK = 1e-6
# Shares, or entries of a unit vector, that agree this well may be equal.
_TIE = 1e-11


@dataclass(frozen=True)
class Mean:
    """A mean as two doubles, since far from zero one would move every score by its rounding."""

    nearest: Floats
    rest: Floats


def _less(cells: NDArray[Any], origin: Floats) -> Floats:
    if cells.dtype.kind == "f" or np.abs(origin).max() < 2**52:
        return np.asarray(cells - origin)
    low = cells & 2047  # without these bits, a whole number of 64 is a double
    return np.asarray((cells - low) - origin + low)


def deviations(cells: NDArray[Any], mean: Mean) -> Floats:
    centred = _less(cells, mean.nearest)
    centred -= mean.rest
    return centred


def _centred(cells: NDArray[Any]) -> tuple[Floats, Mean]:
    ones = np.ones(len(cells))
    some = cells[:: len(cells) // 64 + 1].astype(np.float64)
    near = some[0] + (some - some[0]).mean(axis=0)
    centred = _less(cells, near)
    rest = ones @ centred / len(cells)
    centred -= rest
    return centred, Mean(near + rest, near - (near + rest) + rest)


def _stand_in(table: Floats, products: Floats) -> Floats:
    """A square table with the same products, if those hold every direction. Else the table.

    They do where features differ in scale, unless some are also nearly collinear.
    """
    try:
        root: Floats = np.asarray(np.linalg.cholesky(products).T, dtype=np.float64)
    except np.linalg.LinAlgError:
        return table
    # The trace of the inverse correlation matrix, which is at least 1 over its least eigenvalue.
    inflation = np.square(np.linalg.inv(root / np.sqrt(products.diagonal()))).sum()
    return root if inflation * _WEAK < 1 else table


def _axes(table: Floats, products: Floats, wanted: int) -> tuple[Floats, Floats]:
    """The descending eigenvalues of `products`, which is tableᵀ·table, and their vectors in rows.

    Multiplying first is fast, but drowns the weak directions. So those are found again from the
    table's scores on them, once the traces of the strong ones are taken out, if any is among the
    first `wanted`.
    """
    values, columns = eigh(products)
    values, vectors = np.maximum(values[::-1], 0), np.ascontiguousarray(columns.T[::-1])
    count = int(np.sum(values >= _WEAK * values[0]))
    if count >= min(wanted, len(values)):
        return values, vectors
    if len(table) > 15 * len(values):  # a shorter table is sooner used than replaced
        table = _stand_in(table, products)
    strong, weak = vectors[:count], vectors[count:]
    scores = table @ weak.T
    traces = multi_dot([strong, table.T, scores]) / values[:count, None]
    scores -= multi_dot([table, strong.T, traces])
    rest, turn = _axes(scores, scores.T @ scores, wanted - count)
    values[count:] = np.minimum(rest, values[count - 1])
    return values, np.vstack([strong + traces @ weak, turn @ (weak - traces.T @ strong)])


class PlainAnalysis:
    """It lists as many eigenvalues as the lesser of samples and features.

    Those past the first `wanted` are only as accurate as their sum needs.
    """

    @quietly
    def __init__(self, cells: NDArray[Any], wanted: int) -> None:
        samples, size = cells.shape
        self.centred, self.mean = _centred(cells)
        self.is_wide = size > samples
        table = self.centred.T if self.is_wide else self.centred
        products = table.T @ table
        self._require_range(float(products.trace() / samples) ** 0.5)
        squares = np.einsum("ij,ij->i", table, table) if self.is_wide else products.diagonal()
        values, self._vectors = _axes(table, products, min(wanted + 1, samples - 1))
        values[samples - 1 :] = 0  # centring takes one dimension
        self.variances: Floats = squares / (samples - 1)
        self.eigenvalues: Floats = values / (samples - 1)
        self.shares: Floats = values / values.sum()

    def _require_range(self, spread: float) -> None:
        if not spread < LARGEST:
            raise out_of_range("The data varies by very much")
        if spread < SMALLEST:
            if self.centred.any():
                raise out_of_range("The data varies by very little")
            raise InputError("Every sample is the same point, so there is no variance to analyse.")

    def components(self, count: int) -> Floats:
        """The first few, in rows, each with its largest entry positive: the first, at a tie."""
        rows = self._vectors[:count]
        if self.is_wide:
            rows = np.linalg.qr((rows @ self.centred).T).Q.T
        sizes = np.abs(rows)
        leaders = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) - _TIE, axis=1)
        return np.asarray(rows * np.sign(rows[np.arange(count), leaders])[:, None] + 0.0)

    def excesses(self, share: float) -> Iterable[int | None]:
        """The sign of each running total less that share. None where it is too close to call."""
        gaps = self.shares.cumsum() - float(share)
        return (None if abs(gap) < _TIE else 1 if gap > 0 else -1 for gap in gaps)


class Fit(Protocol):
    mean: Mean
    variances: Floats
    eigenvalues: Floats


@quietly
def is_noise(fit: Fit, components: Floats, dtype: Any) -> Any:
    """For each component, whether rounding alone can account for its spread.

    Each feature is charged for its own rounding, so one on a small scale is no noise.
    """
    unit = float(np.finfo(dtype).eps) / 2 if dtype.kind == "f" else 0.0
    # Earlier steps, such as scaling, may have magnified the rounding of floats.
    share = max(100 * unit, 1e-11) if unit else 1e-14
    errors = 2 * unit * np.abs(fit.mean.nearest) + share * np.sqrt(fit.variances)
    # A constant feature is exact wherever it lies.
    noise = components**2 @ np.where(fit.variances > 0, errors**2, 0)
    # The fit's own rounding, which a wide table does not keep apart by feature.
    floor = 1e-13 if len(fit.eigenvalues) < len(fit.variances) else 1e-20
    return fit.eigenvalues[: len(components)] <= noise + floor**2 * fit.eigenvalues[0]

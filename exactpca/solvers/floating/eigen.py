"""The eigenpairs of a symmetric matrix of doubles, and how far the true ones can be from them."""

from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import Any

import numpy as np

from exactpca.algebra.caching import cached_property
from exactpca.algebra.floats.balls import MARGIN, UNIT, Balls, Floats, growth, lengths, product
from exactpca.errors import InputError
from exactpca.progress import working

# MARGIN covers lengths that differ from 1 by this much. LAPACK's differ by about 1e-14.
_MOST_SKEW = 1e-3
# A direction that is known less well than this has no digit worth showing.
_LOOSEST = 0.01


@dataclass(frozen=True)
class Estimate:
    """A symmetric matrix of doubles, and bounds on its difference from the true matrix."""

    matrix: Floats
    error: float  # on the spectral norm of the difference
    column_errors: Floats  # on the length of each column of the difference


def reach(matrix: Floats) -> float:
    """A bound on the spectral norm of a symmetric matrix, and on that of its absolute values."""
    return float(np.abs(matrix).sum(axis=1).max())


def skew(rows: Floats) -> float:
    """A bound on ‖VVᵀ − I‖, for rows of about unit length."""
    gram = rows @ rows.T
    gram[np.diag_indices(len(rows))] -= 1
    return MARGIN * float(lengths(gram.ravel()) + rows.size * UNIT)


def unit_error(rows: Floats, sines: Floats) -> Floats:
    """From the sine of each row's angle to a line, its distance to a unit vector on that line."""
    stretch = np.abs(np.einsum("ij,ij->i", rows, rows) - 1) + (rows.shape[1] + 1) * UNIT
    return np.where(sines < _LOOSEST, MARGIN * (sines + stretch), np.inf)


def eigh(matrix: Floats) -> Any:
    """LAPACK ignores Ctrl-C, so a call of over a second is waited for from another thread."""
    if len(matrix) < 2000:
        return np.linalg.eigh(matrix)
    outcome: SimpleQueue[Any] = SimpleQueue()

    def run() -> None:
        try:
            outcome.put(np.linalg.eigh(matrix))
        except Exception as error:
            outcome.put(error)

    Thread(target=run, daemon=True).start()
    with working("Finding eigenvalues"):
        result = outcome.get()
    if isinstance(result, Exception):
        raise result
    return result


class Eigenpairs:
    """Descending eigenvalues, and eigenvectors in rows."""

    def __init__(self, estimate: Estimate) -> None:
        matrix, size = estimate.matrix, len(estimate.matrix)
        values, columns = eigh(matrix)
        self._values, self.vectors = values[::-1], np.ascontiguousarray(columns.T[::-1])
        del columns
        if not skew(self.vectors) < _MOST_SKEW:
            raise InputError("NumPy's eigenvectors are not orthonormal. Use --method exact.")
        residual = product(self.vectors, matrix)
        residual -= self.vectors * self._values[:, None]
        seen = lengths(residual)
        del residual
        rounding, widest = growth(size), reach(matrix)
        hidden = rounding * (widest + np.abs(values).max()) * size**0.5
        self.radius = MARGIN * float(lengths(seen) + hidden + estimate.error)
        # Vector by vector, a feature on a small scale is charged only for its own errors.
        sizes = np.abs(self.vectors)
        self._residuals = MARGIN * (
            seen
            + rounding * (np.minimum(sizes @ lengths(matrix), widest) + np.abs(self._values))
            + np.minimum(sizes @ estimate.column_errors, estimate.error)
        )

    def _sines(self, starts: Any, stops: Any) -> Floats:
        padded = np.concatenate([[np.inf], self._values, [-np.inf]])
        apart = np.minimum(padded[starts] - self._values, self._values - padded[stops + 1])
        gaps = apart * (1 - 4 * UNIT) - self.radius
        with np.errstate(divide="ignore", over="ignore"):
            return np.asarray(MARGIN * self._residuals / np.maximum(gaps, 0))

    @cached_property
    def sines(self) -> Floats:
        """Bounds on the sine of each vector's angle to the true eigenvector in its place."""
        places = np.arange(len(self._values))
        return self._sines(places, places + 1)

    def sines_to(self, places: range) -> Floats:
        """The same for those vectors' angles to the span of the true ones in those places."""
        return self._sines(places.start, places.stop)[places]

    @cached_property
    def values(self) -> Balls:
        alone = np.where(self.sines < 1, self._residuals, np.inf)
        return Balls(self._values, np.minimum(alone, self.radius))

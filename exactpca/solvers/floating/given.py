"""A given covariance or correlation matrix in doubles."""

from collections.abc import Sequence

import numpy as np

from exactpca.algebra.caching import cached_property
from exactpca.algebra.floats.balls import MARGIN, Balls, Floats, lengths
from exactpca.reading.problem import Problem
from exactpca.reading.table import Table
from exactpca.solvers.floating.deviations import LARGEST, SMALLEST, doubles, out_of_range
from exactpca.solvers.floating.eigen import Estimate, reach


class GivenMatrix:
    """Offers what `Deviations` does, as if the matrix were the products of some deviations."""

    def __init__(self, problem: Problem) -> None:
        self._table, self._standardize = problem.table, problem.convention.standardize
        self._cells = doubles(self._table)[0]
        diagonal = self._cells.diagonal()
        zero = [not value and not self._table.rows([i])[0][i] for i, value in enumerate(diagonal)]
        self.squares = Balls.rounded(diagonal).known(zero, 0)
        self.origin = Balls(np.zeros(len(diagonal)))

    def uncentred(self, table: Table) -> tuple[Floats, Balls]:
        return doubles(table)[0], self.origin

    def products(self, columns: Sequence[int]) -> Balls:
        return Balls.rounded(self._cells[np.ix_(columns, columns)])

    def doubtful_pairs(self) -> list[list[int]]:
        roots = np.sqrt(self.squares.mid) * (1 - 1e-9)
        return list(np.argwhere(np.triu(np.abs(self._cells) > np.outer(roots, roots), 1)).tolist())

    def require_range(self) -> None:
        small = self.squares.mid < SMALLEST
        if small.any() if self._standardize else small.all():
            name = self._table.features[int(np.argmax(small))]
            raise out_of_range(f"The variance of {name!r} is very small")

    @cached_property
    def scales(self) -> Balls:
        if self._standardize:
            return Balls(1.0) / self.squares.sqrt()
        exponent = np.frexp(np.abs(self._cells).max())[1] // 2
        return Balls(np.full(len(self._cells), 2.0**-exponent))

    def gram(self, wide: bool) -> Estimate:
        scaled = Balls.rounded(self._cells) * (self.scales[:, None] * self.scales)
        if np.abs(scaled.mid).max() > LARGEST:
            raise out_of_range("The given matrix has a very large correlation")
        radii = np.maximum(scaled.rad, scaled.rad.T)
        return Estimate(scaled.mid, MARGIN * reach(radii), MARGIN * lengths(radii))

"""A quick look at many rows, which tells whether any of them could be a total of the others."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from exactpca.reading.totals import is_near


class RunningSums:
    """Takes the compared columns block by block, and sees whether a first run of rows adds up."""

    def __init__(self) -> None:
        self.add_up = False
        self._above: list[float] = []
        self._first: list[float] = []
        self._count = 0

    def add(self, columns: Sequence[NDArray[np.float64]]) -> None:
        if self.add_up or not len(columns[0]):
            return
        if not self._count:
            self._above, self._first = [0.0] * len(columns), [column[0] for column in columns]
        last = np.arange(self._count, self._count + len(columns[0])) > 1
        first = last & any(self._first)
        with np.errstate(all="ignore"):
            for j, column in enumerate(columns):
                if last.any() or first.any():
                    running = np.cumsum(column) + self._above[j]
                    last &= is_near(running - column, column)
                    first &= is_near(running - self._first[j], self._first[j])
                self._above[j] += column.sum()
        self.add_up = bool(first.any()) or any(column[last].any() for column in columns)
        self._count += len(columns[0])

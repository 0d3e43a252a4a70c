"""A quick look at many rows, which tells whether any of them could be a total of the others."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from exactpca.reading.totals import MOST_LEADS, is_near


class RunningSums:
    """Takes the compared columns block by block, and sees whether a first run of rows adds up."""

    def __init__(self) -> None:
        self._add_up, self._count = False, 0
        self._above = self._last = np.empty(0)
        self._leads = np.empty((0, 0))  # the first rows

    @property
    def may_hold_totals(self) -> bool:
        if self._add_up or self._count < 3 or not self._last.any():
            return self._add_up
        with np.errstate(all="ignore"):
            means = (self._above - self._last) / (self._count - 1)
            # Half a unit in the last place of a rounded mean is within this.
            room = np.where(self._last == np.rint(self._last), 0.5, 0.05) + 1e-9
            return bool((np.abs(means - self._last) <= room).all())

    def add(self, columns: Sequence[NDArray[np.float64]]) -> None:
        if self._add_up or not len(columns[0]):
            return
        if not self._count:
            self._above = np.zeros(len(columns))
            self._leads = np.array([column[:MOST_LEADS] for column in columns]).T
        places = np.arange(self._count, self._count + len(columns[0]))
        follows = places > 1
        leads = [(places > i + 1) & row.any() for i, row in enumerate(self._leads)]
        with np.errstate(all="ignore"):
            for j, column in enumerate(columns):
                if follows.any() or any(fits.any() for fits in leads):
                    running = np.cumsum(column) + self._above[j]
                    follows &= is_near(running - column, column)
                    for i, fits in enumerate(leads):
                        fits &= is_near(running - self._leads[: i + 1, j].sum(), self._leads[i, j])
                self._above[j] += column.sum()
        self._add_up = any(map(np.any, leads)) or any(column[follows].any() for column in columns)
        self._count, self._last = self._count + len(places), np.array([c[-1] for c in columns])

"""The quantities of a solution under one set of names, as SymPy, NumPy or mpmath values."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from math import ceil, log2
from typing import Any

from exactpca.algebra.number import Number
from exactpca.errors import InputError
from exactpca.solvers.analysis import Analysis

Entries = Sequence[Number | None]


class Quantities(ABC):
    """A quantity is None where the problem has no such thing, and NaN where it is undefined."""

    _analysis: Analysis

    @abstractmethod
    def _scalar(self, value: Number | None) -> Any: ...

    @abstractmethod
    def _array(self, entries: Any, flat: bool) -> Any:
        """A list of numbers if `flat`, or else a list of rows."""

    def _vector(self, entries: Entries | None) -> Any:
        return None if entries is None else self._array(entries, True)

    def _matrix(self, rows: Sequence[Entries] | None) -> Any:
        return None if rows is None else self._array(rows, False)

    @cached_property
    def mean(self) -> Any:
        return self._vector(self._analysis.mean)

    @cached_property
    def std(self) -> Any:
        """Each feature's standard deviation, with the divisor that z-scores use."""
        return self._vector(self._analysis.std)

    @cached_property
    def covariance(self) -> Any:
        """The matrix analysed: the correlation matrix when standardised."""
        return self._matrix(self._analysis.covariance)

    @cached_property
    def charpoly(self) -> Any:
        """The monic characteristic polynomial, highest power first."""
        return self._vector(self._analysis.charpoly)

    @cached_property
    def eigenvalues(self) -> Any:
        """In descending order, repeated by multiplicity."""
        return self._vector(self._analysis.eigenvalues)

    @cached_property
    def components(self) -> Any:
        """All the unit eigenvectors, one a row."""
        return self._matrix(self._analysis.components)

    @cached_property
    def total_variance(self) -> Any:
        return self._scalar(self._analysis.total_variance)

    @cached_property
    def explained_variance_ratio(self) -> Any:
        return self._vector(self._analysis.explained_variance_ratio)

    @cached_property
    def cumulative_variance_ratio(self) -> Any:
        return self._vector(self._analysis.cumulative_variance_ratio)

    @cached_property
    def singular_values(self) -> Any:
        """Those of the centred, and perhaps standardised, table."""
        return self._vector(self._analysis.singular_values)

    @cached_property
    def loadings(self) -> Any:
        """k × features: each kept component times the square root of its eigenvalue."""
        return self._matrix(self._analysis.loadings)

    @cached_property
    def correlations(self) -> Any:
        """k × features: each kept component's correlation with each feature."""
        return self._matrix(self._analysis.correlations)

    @cached_property
    def communalities(self) -> Any:
        """The share of each feature's variance that the kept components hold."""
        return self._vector(self._analysis.communalities)

    @cached_property
    def scores(self) -> Any:
        """samples × k."""
        return self._matrix(self._analysis.scores)

    @cached_property
    def projected(self) -> Any:
        """The scores of the points given as `project`."""
        return self._matrix(self._analysis.projected)

    @cached_property
    def reconstruction(self) -> Any:
        """samples × features, from the k kept components, in the data's own units."""
        return self._matrix(self._analysis.reconstruction)

    @cached_property
    def reconstruction_error(self) -> Any:
        """The sum of squared errors, in z-scores when standardised."""
        error = self._analysis.reconstruction_error
        return None if error is None else self._scalar(error)


class _Numeric(Quantities):
    def __init__(self, analysis: Analysis) -> None:
        if analysis.table.parameters:
            letters = ", ".join(analysis.table.parameters)
            raise InputError(f"The solution depends on {letters}: give values with subs() first.")
        self._analysis = analysis


class NumpyQuantities(_Numeric):
    """Read-only float64 arrays. Each is a copy, since NumPy and others can lift that guard."""

    def _scalar(self, value: Number | None) -> float:
        return float("nan" if value is None else value)

    def _array(self, entries: Any, flat: bool) -> Any:
        import numpy as np

        array = np.array(entries, dtype=np.float64)
        array.flags.writeable = False
        return array


class MpmathQuantities(_Numeric):
    """mpmath matrices whose entries are right to the number of digits asked for."""

    def __init__(self, analysis: Analysis, digits: int) -> None:
        super().__init__(analysis)
        self._bits = ceil((digits + 1) * log2(10))

    def _scalar(self, value: Number | None) -> Any:
        import mpmath

        if value is None:
            return mpmath.nan
        mantissa, exponent = value.approximation(self._bits + 16).mid().man_exp()
        return mpmath.mpf((int(mantissa), int(exponent)), prec=self._bits)

    def _array(self, entries: Any, flat: bool) -> Any:
        import mpmath

        rows = [[entry] for entry in entries] if flat else entries
        return mpmath.matrix([[self._scalar(entry) for entry in row] for row in rows])

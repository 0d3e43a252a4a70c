"""Columns held as whole numbers over one denominator each, which FLINT sums quickly."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from exactpca.algebra.caching import cached_property
from exactpca.algebra.number import Number
from exactpca.algebra.surd import surd
from exactpca.errors import InputError
from exactpca.reading.cells import CellReader
from exactpca.reading.limits import MOST_COMPUTED_DIGITS
from exactpca.reading.numerals import scaled
from exactpca.reading.table import NumberTable, Sums, Table

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_WHOLE = re.compile(r"(?:[-+]?[0-9]{1,99}\n)*+")
_DECIMAL = re.compile(r"(?:[-+]?(?:[0-9]{1,99}(?:\.[0-9]{0,99})?|\.[0-9]{1,99})\n)*+")
_TYPED_DECIMAL = re.compile(r"[.,][0-9]|%")


class Scaled(NamedTuple):
    numerators: list[int]
    denominator: int
    decimals: bool  # some cell was typed with decimals


class Irrational(NamedTuple):
    numbers: list[Number]
    decimals: bool


Column = Scaled | Irrational


def read_column(texts: Sequence[str], cells: CellReader) -> Column:
    """One pattern vouches for a whole plain column, so only unusual ones go cell by cell."""
    joined = "\n".join(texts) + "\n"
    if joined.count("\n") == len(texts):
        if _WHOLE.fullmatch(joined):
            return Scaled(list(map(int, texts)), 1, False)
        if cells.decimal == "," and "." not in joined:
            joined = joined.replace(",", ".")
        elif not cells.takes_points:
            joined = "?"
        places = min(len(joined[: joined.find("\n")].partition(".")[2]), 99)
        if places and re.fullmatch(rf"(?:[-+]?[0-9]{{0,99}}+\.[0-9]{{{places}}}\n)*+", joined):
            return Scaled(list(map(int, joined.replace(".", "").split())), 10**places, True)
        if _DECIMAL.fullmatch(joined):
            parts = [text.partition(".") for text in joined.split()]
            places = max(len(fraction) for _, _, fraction in parts)
            numerators = [int(whole + fraction.ljust(places, "0")) for whole, _, fraction in parts]
            return Scaled(numerators, 10**places, places > 0)
    return _cell_by_cell(texts, cells)


def _cell_by_cell(texts: Sequence[str], cells: CellReader) -> Column:
    numerals = [cells.numeral(text) for text in texts]
    decimals = any(
        _TYPED_DECIMAL.search(numeral or text) or "%" in text
        for numeral, text in zip(numerals, texts, strict=True)
    )
    if all(numerals):
        pairs = [scaled(numeral) for numeral in numerals if numeral]
        most = max([0, *(places for _, places in pairs)])
        return Scaled([m * 10 ** (most - places) for m, places in pairs], 10**most, decimals)
    numbers = [cells.value(text) for text in texts]
    values = [value for number in numbers if (value := number.rational()) is not None]
    if len(values) < len(numbers):
        return Irrational(numbers, decimals)
    denominator = 1
    for bottom in {int(value.q) for value in values}:
        denominator = math.lcm(denominator, bottom)
        if denominator.bit_length() * math.log10(2) > MOST_COMPUTED_DIGITS:
            raise InputError(
                "The fractions of a column have a common denominator beyond the limit of "
                f"{MOST_COMPUTED_DIGITS:,} digits. Give them as decimals."
            )
    return Scaled([int((value * denominator).p) for value in values], denominator, decimals)


def table_of(columns: Sequence[Column], features: Sequence[str]) -> Table:
    rational = [column for column in columns if isinstance(column, Scaled)]
    table: Table
    if len(rational) == len(columns):
        table = ScaledTable(rational, features)
    else:
        table = NumberTable(list(zip(*map(_numbers, columns), strict=True)), features)
    table.decimals = any(column.decimals for column in columns)
    return table


def floats_of(column: Column) -> list[float]:
    """For rough sums. A column with surds or parameters, or beyond floats, counts as zeros."""
    if isinstance(column, Irrational):
        return [0] * len(column.numbers)
    tops, bottom, _ = column
    try:
        return [top / bottom for top in tops]
    except OverflowError:
        return [0] * len(tops)


def _numbers(column: Column) -> Sequence[Number]:
    if isinstance(column, Irrational):
        return column.numbers
    return [surd(fmpq(top, column.denominator)) for top in column.numerators]


def scaled_sums(
    samples: int, totals: Sequence[int], products: Sequence[Sequence[int]], bottoms: Sequence[int]
) -> Sums:
    """The sums of columns, from those of their numerators."""
    return Sums(
        samples,
        fmpq_mat([[fmpq(total, a) for total, a in zip(totals, bottoms, strict=True)]]),
        fmpq_mat(
            [
                [fmpq(product, a * b) for product, b in zip(row, bottoms, strict=True)]
                for row, a in zip(products, bottoms, strict=True)
            ]
        ),
    )


class ScaledTable(Table):
    def __init__(self, columns: Sequence[Scaled], features: Sequence[str]) -> None:
        self._columns = columns
        self.features = tuple(features)

    @property
    def samples(self) -> int:
        return len(self._columns[0].numerators)

    def matrix(self, indices: Sequence[int]) -> fmpq_mat:
        cells = [fmpq(tops[i], bottom) for i in indices for tops, bottom, _ in self._columns]
        return fmpq_mat(len(indices), len(self._columns), cells)

    def floats(self) -> NDArray[np.float64]:
        import numpy as np

        try:
            return np.array([[top / bottom for top in tops] for tops, bottom, _ in self._columns]).T
        except OverflowError:
            raise InputError(
                "A cell is too large for floating point. Use --method exact."
            ) from None

    @cached_property
    def sums(self) -> Sums:
        tops = [column.numerators for column in self._columns]
        whole = fmpz_mat(len(tops), self.samples, list(chain.from_iterable(tops)))
        products = (whole * whole.transpose()).tolist()
        bottoms = [column.denominator for column in self._columns]
        return scaled_sums(self.samples, list(map(sum, tops)), products, bottoms)

    @cached_property
    def digits(self) -> int:
        """Zeros that only pad the typed decimals are not counted."""
        largest = (
            max(max(tops), -min(tops)) // math.gcd(bottom, *tops)
            for tops, bottom, _ in self._columns
        )
        return len(str(fmpz(max(largest))))

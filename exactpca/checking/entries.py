"""What a typed number claims: its value, and the true values that it may stand for."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import prod
from typing import NamedTuple

from flint import arb, arb_poly, ctx

from exactpca.algebra.number import Number
from exactpca.checking import quantities
from exactpca.checking.claims import Written
from exactpca.checking.intervals import (
    EITHER_WAY,
    NOTHING,
    ONE,
    Precision,
    largest,
    magnitude,
    root,
    ten,
)
from exactpca.checking.layouts import Place
from exactpca.checking.polynomials import Polynomial, holds, whole_exponent
from exactpca.checking.work import Cells
from exactpca.document.expression import (
    Add,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Percent,
    Pow,
    Sqrt,
    Sym,
    nodes,
)
from exactpca.errors import InputError
from exactpca.reading.numerals import scaled
from exactpca.reading.values import value_of

# In units of the last place. Truncation loses up to a whole unit, but not a whole one.
_ROUNDED, _CUT, _CUT_TO_ZERO = arb(0, 0.5), arb(0.5 - 2**-25, 0.5 - 2**-25), arb(0, 1 - 2**-24)
# A double is printed with 15 to 17 figures, of which a program's sums spoil the last few.
_PASTED, _TRUSTED = range(15, 18), 12


class Entry(NamedTuple):
    value: arb
    near: arb  # the values that round to it
    cut: arb  # the values that truncate to it
    places: int | None  # None for a whole number, fraction or surd after =
    form: Expr | None  # as it was typed

    @property
    def cell(self) -> arb:
        return self.near.union(self.cut)

    def through(self, change: Callable[[arb], arb]) -> "Entry":
        return self._replace(value=change(self.value), near=change(self.near), cut=change(self.cut))


Entries = dict[Place, Entry]
Values = Mapping[str, Number]


class Trial(dict[str, Number]):
    """Values at which formulas are tried. The writer never worked with them, nor rounded them."""


def around(value: arb, places: int | None, form: Expr | None) -> Entry:
    if places is None:
        return Entry(value, value, value, None, form)
    cut = _CUT if value > 0 else -_CUT if value < 0 else _CUT_TO_ZERO
    cut = value.union(value + cut * ten(-places))
    return Entry(value, value + _ROUNDED * ten(-places), cut, places, form)


def _is_decimal(text: str) -> bool:
    return "." in text or "e" in text


def _figures(text: str) -> int:
    return len(text.partition("e")[0].replace(".", "").lstrip("0"))


@lru_cache(maxsize=65536)
def _numeral(text: str, negative: bool, about: bool, least: int | None, bits: int) -> Entry:
    mantissa, places = scaled(text)
    value = arb(-mantissa if negative else mantissa) * ten(-places)
    form = Neg(Num(text)) if negative else Num(text)
    if not _is_decimal(text):
        if not about:
            return around(value, None, form)
        places = -min(len(text) - len(text.rstrip("0")), max(len(text) - 2, 0))  # ≈ 1060
    return around(value, places if least is None else max(places, least), form)


class _Reader:
    def __init__(self, values: Values, least: int | None) -> None:
        self.values, self.least = values, least

    def entry(self, written: Written) -> Entry:
        expr, about = written.expr, written.about
        size = expr.of if isinstance(expr, Neg) else expr
        if isinstance(size, Num):
            return _numeral(size.text, size is not expr, about, self.least, ctx.prec)
        if isinstance(size, Percent) and isinstance(size.of, Num):
            share = self.percent(size.of.text, size is not expr)
            return share._replace(form=expr)
        try:
            value, places = value_of(expr, self.values).ball(), self.places(expr)
        except InputError:  # a formula that is not real at these values of the parameters
            return around(NOTHING, None, expr)
        if places is not None:
            near, cell = (self.expand(expr, None, part)[0] for part in ("near", "cell"))
            if cell.is_finite():
                return Entry(value, near, cell, places, expr)
        elif about and not any(isinstance(node, Sym) for node in nodes(expr)):
            # `≈ 2/3` is as fine as its longest number, and no coarser than two figures.
            figures = max(2, *(len(n.text) for n in nodes(expr) if isinstance(n, Num)))
            places = figures - 1 - magnitude(value)
            places = places if self.least is None else max(places, self.least)
        return around(value, places, expr)

    def percent(self, text: str, negative: bool) -> Entry:
        least = max(scaled(text)[1], -2 if self.least is None else self.least - 2)
        share = _numeral(text, negative, True, least, ctx.prec).through(lambda x: x / 100)
        return share._replace(places=least + 2)

    def is_half(self, text: str) -> bool:
        """In a formula 0.5 is a half: as a range, it would let other formulas pass."""
        return isinstance(self.values, Trial) and text.endswith((".0", ".5"))

    def places(self, expr: Expr) -> int | None:
        numerals = (n.text for n in nodes(expr) if isinstance(n, Num))
        texts = (text for text in numerals if _is_decimal(text) and not self.is_half(text))
        return max((max(scaled(text)[1], self.least or 0) for text in texts), default=None)

    def expand(self, expr: Expr, unknown: Sym | None, part: str) -> arb_poly:
        """The expression as a polynomial, with each decimal as that part of its entry."""

        def inner(of: Expr) -> arb_poly:
            return self.expand(of, unknown, part)

        match expr:
            case Num(text) if not self.is_half(text):
                entry = self.entry(Written(expr))
                if unknown is not None and entry.places is None and len(text) > 2:
                    entry = entry if self.least else around(entry.value, 0, expr)  # may be rounded
                # Truncated, the 0.9 of 0.9ρ would reach all the way to ρ.
                is_coarse = isinstance(self.values, Trial) and entry.places == 1
                return arb_poly([getattr(entry, "near" if is_coarse and part == "cell" else part)])
            case Sym() if expr == unknown:
                return arb_poly([0, 1])
            case Neg(of):
                return -inner(of)
            case Add(terms):
                return sum(map(inner, terms), arb_poly([]))
            case Mul(factors):
                return prod(map(inner, factors), start=arb_poly([1]))
            case Div(top, bottom):
                return inner(top) * arb_poly([1 / inner(bottom)[0]])
            case Percent(of):
                return inner(of) * arb_poly([ten(-2)])
            case Sqrt(of):
                return arb_poly([root(inner(of)[0])])
            case Pow(base, exponent) if holds(base, unknown):
                return inner(base) ** whole_exponent(exponent)
            case Pow(base, exponent) if self.places(base) is not None:
                return arb_poly([inner(base)[0] ** value_of(exponent).ball()])
        return arb_poly([value_of(expr, self.values).ball()])

    def coefficients(self, polynomial: Polynomial) -> Entries:
        try:
            value, near, cell = (
                self.expand(polynomial.expr, polynomial.unknown, part)
                for part in ("value", "near", "cell")
            )
        except InputError:
            return {(0, 0): around(NOTHING, None, None)}
        places = self.places(polynomial.expr)
        top = max((i for i, c in enumerate(value.coeffs()) if not c.contains(0)), default=0)
        return {
            (0, top - i): Entry(value[i], near[i], cell[i], places, None)
            for i in range(top, -1, -1)
        }


def _monic(entries: Entries) -> Entries:
    lead = entries[0, 0].value
    if lead.contains(0) or lead.overlaps(ONE):
        return entries
    return {at: e.through(lambda x: x / lead)._replace(form=None) for at, e in entries.items()}


def numeral_of(entry: Entry, percent: bool = False) -> str | None:
    """The digits of an entry that is a plain number."""
    size = entry.form.of if isinstance(entry.form, Neg) else entry.form
    size = size.of if percent and isinstance(size, Percent) else size
    return size.text if isinstance(size, Num) else None


def _forgive_floats(quantity: str, entries: Entries, scale: Callable[[], arb]) -> Entries:
    """A program's output is right to 12 figures of its largest value, so 1.2e-16 is zero."""
    if all((entry.places or 0) < 7 for entry in entries.values()):
        return entries
    size = largest([scale(), *(entry.value for entry in entries.values())])
    size = ONE if quantity == "components" else size
    noise, places = EITHER_WAY * size * ten(-_TRUSTED), _TRUSTED - magnitude(size)
    texts = {at: text for at, entry in entries.items() if (text := numeral_of(entry))}
    if any(_figures(text) > _PASTED[-1] for text in texts.values()):
        return entries
    forgiven = dict(entries)
    is_pasted = any(_figures(text) in _PASTED and _is_decimal(text) for text in texts.values())
    for at, text in texts.items():
        entry = entries[at]
        is_noise = noise.contains(entry.value) and (entry.places or 0) > 0
        if is_noise or (is_pasted and _is_decimal(text)):
            near, cut = entry.near + noise, entry.cut + noise
            forgiven[at] = Entry(entry.value, near, cut, None if is_noise else places, entry.form)
    return forgiven


def precision_of(entries: Entries) -> Precision:
    rounded = [entry for entry in entries.values() if entry.places is not None]
    places = {entry.places for entry in rounded if entry.places is not None}
    if places and max(places) < 0:  # 2.67e18 says nothing of the places kept in a mean
        return Precision(-1, max(2, *(magnitude(e.value) + 1 + (e.places or 0) for e in rounded)))
    if len(places) < 2:
        return Precision(max(places, default=None))
    figures = {_figures(numeral_of(entry) or "") for entry in rounded}
    by_figures = len(figures) == 1 and min(figures) > 1
    return Precision(max(places), min(figures) if by_figures else None)


def _is_times_100(form: Expr | None) -> bool:
    """`8/10 × 100` is a percentage that has yet to get its sign."""
    parts = nodes(form) if form else []
    tops = (form.top, form) if isinstance(form, Div) else (form,)
    is_scaled = any(isinstance(top, Mul) and Num("100") in top.factors for top in tops)
    return is_scaled and not any(isinstance(part, Percent) for part in parts)


def _over_100(entry: Entry) -> Entry:
    places = None if entry.places is None else entry.places + 2
    return entry.through(lambda x: x / 100)._replace(places=places)


def _as_shares(entries: Entries, reader: _Reader) -> Entries:
    texts = {place: numeral_of(entry) for place, entry in entries.items()}
    entries = entries | {at: _over_100(e) for at, e in entries.items() if _is_times_100(e.form)}
    if any(text and entries[place].value > 10 for place, text in texts.items()):
        # No share is that large: they are percentages without the sign, as MATLAB prints.
        percents = {at: Written(Percent(Num(text))) for at, text in texts.items() if text}
        entries |= {at: reader.entry(x) for at, x in percents.items() if entries[at].value >= 0}
    return entries


def measure(
    quantity: str, cells: Cells, values: Values, least: int | None, size: Callable[[], arb]
) -> Entries:
    """`least` is the number of places demanded: 2.67 then claims to be 2.6700.

    `size` is that of the numbers from which a program would have worked the quantity out.
    """
    reader = _Reader(values, least)
    if isinstance(first := next(iter(cells.values())).expr, Polynomial):
        entries = reader.coefficients(first)
    else:
        entries = {place: reader.entry(written) for place, written in cells.items()}
    entries = _forgive_floats(quantity, entries, size)
    if quantity == "charpoly":
        return _monic(entries)
    return _as_shares(entries, reader) if quantity in quantities.SHARES else entries

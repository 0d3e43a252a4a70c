"""When a number is right: how much room its last digit, and rounding that is not shown, leave."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from flint import arb

from exactpca.checking import quantities as q
from exactpca.checking.entries import (
    Entries,
    Entry,
    Trial,
    Values,
    around,
    measure,
    numeral_of,
    precision_of,
)
from exactpca.checking.intervals import (
    EITHER_WAY,
    Precision,
    add,
    largest,
    length,
    meets,
    ten,
)
from exactpca.checking.layouts import Place
from exactpca.checking.reference import Reference
from exactpca.checking.statements import Passage
from exactpca.checking.work import Cells
from exactpca.reading.numerals import scaled

UNSEEN = 0.02  # of the scale: the most that rounding which is not shown excuses
_COARSEST = 0.05  # of the scale: the most that a number of two figures can be off


@dataclass(frozen=True)
class Answer:
    quantity: str
    cells: Cells
    entries: Entries
    precision: Precision
    scale: arb
    turned: bool = False
    is_truncated: bool = False
    unequal: frozenset[Place] = frozenset()  # to the side before them

    def passage(self, place: Place) -> Passage | None:
        """A polynomial is one cell, whatever the coefficient."""
        return (self.cells.get(place) or next(iter(self.cells.values()))).passage

    @property
    def largest_rounded(self) -> arb:
        """The exact 1 of a correlation matrix shows nothing of how many figures are kept."""
        return largest(entry.value for entry in self.entries.values() if entry.places is not None)

    def scales(self) -> dict[Place, arb]:
        """An eigenvector has any length, and is measured by it."""
        if self.quantity != "eigenvectors":
            return dict.fromkeys(self.entries, self.scale)
        sizes = {i: length([e.value for e in row]) for i, row in rows_of(self.entries).items()}
        return {(i, j): sizes[i] for i, j in self.entries}

    def widened(self) -> Entries:
        """Each entry with all the room that unseen rounding has, less a coarse last place."""
        found = {}
        for (at, entry), scale in zip(self.entries.items(), self.scales().values(), strict=True):
            room = scale * arb(0, UNSEEN)
            # Both together stay under a tenth of the scale.
            if entry.near.rad() * 2 <= scale * (0.07 if (entry.places or 0) > 1 else UNSEEN):
                entry = entry._replace(near=entry.near + room)
            elif not self.is_truncated:
                entry = entry._replace(near=entry.near.union(entry.value + room))
            found[at] = entry
        return found

    def truncated(self, missed: Collection[Place]) -> "Answer | None":
        """With each line that has a miss as truncated throughout, if it keeps two figures."""
        lines: dict[Passage | None, Entries] = {self.passage(at): {} for at in missed}
        for at, entry in self.entries.items():
            if entry.places is not None and (line := lines.get(self.passage(at))) is not None:
                line[at] = entry
        top, cut = self.largest_rounded, Entries()
        for line in lines.values():
            if line and not ten(1 - max(entry.places or 0 for entry in line.values())) > top:
                cut |= {at: entry._replace(near=entry.cut) for at, entry in line.items()}
        return replace(self, entries=self.entries | cut, is_truncated=True) if cut else None

    def impossible(self) -> set[Place]:
        """The entries that no rounding at all can excuse."""
        is_running = self.quantity == q.SHARES[1]
        return {at for at, entry in self.entries.items() if is_running and entry.value > 1}

    def misses_total(self, count: int) -> bool:
        """Whether shares do not total 1, to two places. Some of `count` may total less."""
        if self.quantity != q.SHARES[0]:
            return False
        hundredth = arb(0, 0.005)
        total = add(
            entry.cell if entry.places is None else entry.cell.union(entry.value + hundredth)
            for entry in self.entries.values()
        )
        return bool(total > 1 or (total * (1 + 2**-20) < 1 and len(self.entries) == count))

    def unnatural(self, is_correlation: bool) -> set[Place]:
        """The entries that only rounding which was shown can excuse."""
        is_matrix = self.quantity in q.MATRICES
        is_size = self.quantity in ("std", "eigenvalues", *q.SHARES, *q.SINGLE)
        return {
            (i, j)
            for (i, j), entry in self.entries.items()
            if (entry.value < 0 and (is_size or (is_matrix and i == j)))
            or (is_correlation and i != j and abs(entry.value) > 1)
        }


def rows_of(entries: Entries) -> dict[int, list[Entry]]:
    rows: dict[int, list[Entry]] = {}
    for (row, _), entry in entries.items():
        rows.setdefault(row, []).append(entry)
    return rows


def _within(entry: Entry, radius: arb) -> Entry:
    """The entry with its ranges shrunk alike, until rounding moves it no further than that."""
    if not entry.near.rad() > radius * 1.001:  # Arb rounds a radius up
        return entry
    factor = (radius / entry.near.rad()).mid()
    near, cut = (entry.value + (x - entry.value) * factor for x in (entry.near, entry.cut))
    return entry._replace(near=near, cut=cut.union(entry.value))


def _rounded_whole(entries: Entries, scale: arb) -> Entries:
    """910 may stand for 910.07, 1060 for 1058.89, and beside those 45 for 44.8."""
    texts = {at: numeral_of(e) or "" for at, e in entries.items() if e.places is None}
    texts = {at: text for at, text in texts.items() if text.isdigit()}
    if all(len(text) < 3 for text in texts.values()):
        return {}
    figures, found = max(2, *(len(text.strip("0")) for text in texts.values())), {}
    for at, text in texts.items():
        half = ten(max(len(text) - figures, 0)) / 2
        half = half.min((scale * UNSEEN).max(0.5 * (len(text) > 2)))
        near = entries[at].value + half * EITHER_WAY
        found[at] = entries[at]._replace(near=near, cut=near)
    return found


def _directions(entries: Entries) -> Entries:
    """A vector has the room of a unit vector of as many places, however short it is written."""
    found = {}
    for i, row in rows_of(entries).items():
        size = length([entry.near for entry in row]).upper()
        # In `≈ (0.65, 1)` the 1 was chosen, not rounded from 1.4.
        finest = max(entry.places or 0 for entry in row)
        for j, entry in enumerate(row):
            entry = around(entry.value, finest, entry.form) if entry.places == 0 else entry
            found[i, j] = _within(entry, size * entry.near.rad().max(UNSEEN).min(_COARSEST))
    return found


def _stood_for(quantity: str, entries: Entries, scale: arb, is_fraction: bool) -> Entries:
    if quantity in q.VECTORS:
        return _directions(entries)
    # `≈ 1` is no way to round a correlation, nor `0.1 × 30` a way to write anything from 2 to 4.
    return {
        at: _within(entry, scale * _COARSEST)
        if is_fraction or (entry.form and not numeral_of(entry))
        else entry
        for at, entry in entries.items()
    }


def _as_units(entries: Entries, toward: Entries) -> Entries:
    """Each vector divided by its length, and turned to the side of its fellow in `toward`."""
    found: Entries = {}
    for i, row in rows_of(entries).items():
        places = [at for at in entries if at[0] == i]
        sign = -1 if add(entries[at].value * toward[at].value for at in places) < 0 else 1
        shrink = partial(arb.__mul__, sign / length([entry.value for entry in row]))
        found |= {at: entries[at].through(shrink) for at in places}
    return found


def _unequal(
    quantity: str, cells: Cells, entries: Entries, befores: Entries, scale: arb
) -> frozenset[Place]:
    """Each side of `λ₁ = 8 = 3` may be an eigenvalue, and the line is false all the same."""
    if quantity == "eigenvectors":  # people write = between multiples of one
        entries, befores = _as_units(entries, entries), _as_units(befores, entries)
    room = scale * arb(0, 2 * UNSEEN)
    sides = {at: before.cell + room for at, before in befores.items()}
    unequal = {at for at, side in sides.items() if not meets(side, entries[at].cell)}
    # `(11 ± 5)/2 = 3, 8` lists the same two values.
    if quantity == "eigenvalues" and len({cells[at].passage for at in unequal}) == 1:
        both = (sides.values(), (entries[at].cell for at in sides))
        unequal = set() if all(map(meets, *(sorted(x, key=arb.mid) for x in both))) else unequal
    return frozenset(unequal)


def _is_all_short(entries: Entries, least: int) -> bool:
    texts = [numeral_of(entry) for entry in entries.values() if entry.places is not None]
    return len(texts) > 1 and all(text and scaled(text)[1] < least for text in texts)


def answer(
    quantity: str, cells: Cells, reference: Reference, values: Values, digits: int | None
) -> Answer:
    """What the typed cells stand for. `digits` is the number of places demanded."""
    scale, is_fraction = reference.scale(quantity), reference.is_fraction(quantity)

    def read(cells: Cells) -> Entries:
        entries = measure(quantity, cells, values, digits, lambda: reference.inputs(quantity))
        if not digits and not isinstance(values, Trial):
            size = largest(e.value for e in entries.values()) if quantity in q.VECTORS else scale
            entries |= _rounded_whole(entries, size)
        return _stood_for(quantity, entries, scale, is_fraction)

    entries = read(cells)
    sums = {at: w._replace(expr=w.before) for at, w in cells.items() if w.before is not None}
    befores = read(cells | sums) if sums else {}
    unequal = _unequal(quantity, cells, entries, befores, scale)
    for at, before in befores.items():
        # In `1/1.41 = 0.709` the result stands for whatever the sum does.
        if at in sums and not numeral_of(before) and meets(before.value, entries[at].cell):
            near = entries[at].near.union(before.near)
            entries[at] = entries[at]._replace(near=near, cut=near.union(entries[at].cut))
    precision = precision_of(entries)
    if isinstance(values, Trial) and precision.places is not None and precision.places < 2:
        precision = Precision(2)
    elif digits is not None and _is_all_short(entries, digits):
        precision = Precision(digits + 2)  # zeros that were never written excuse nothing
    return Answer(quantity, cells, entries, precision, scale, unequal=unequal)

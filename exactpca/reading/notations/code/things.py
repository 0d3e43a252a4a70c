"""What code can stand for: a cell, a list or a table. Every language arranges the same three."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from exactpca.document.words import counted
from exactpca.errors import InputError
from exactpca.reading.text import quoted

MOST_CELLS = 2_000_000  # a few characters, such as 1:1e9, can ask for any number
NOTHING = ("NULL", "None")
TRUTHS = {"TRUE": True, "T": True, "True": True, "FALSE": False, "F": False, "False": False}


class Unreadable(InputError):
    """A phrase, to which the caller adds the code that it is about."""


class Quoted(str):
    """A cell that was a string."""


class Category(Quoted):
    """A level of a factor or a date, which is no measurement even where it is a number."""


@dataclass(frozen=True)
class Items:
    values: Sequence["Thing"]
    kind: str  # list, tuple, dict, spaced (as in [1 2]), array, or vector (as in R's c)
    names: Sequence[str] | None = None


@dataclass(frozen=True)
class Block:
    rows: Sequence[Sequence[str]]
    names: Sequence[str] | None = None  # of the columns
    labels: Sequence[str] | None = None  # of the rows

    @property
    def width(self) -> int:
        if len(lengths := sorted({len(row) for row in self.rows})) > 1:
            raise Unreadable(f"its lists differ in length, from {lengths[0]} to {lengths[-1]}")
        if not any(lengths):
            raise Unreadable("it holds no cells")
        return lengths[0]

    def transposed(self) -> "Block":
        columns = [[row[j] for row in self.rows] for j in range(self.width)]
        return Block(columns, self.labels, self.names)

    def named(self, names: "Thing | None" = None, labels: "Thing | None" = None) -> "Block":
        return replace(
            self,
            names=_names(names, self.width, "column") or self.names,
            labels=_names(labels, len(self.rows), "row") or self.labels,
        )


Thing = str | Items | Block


def _names(names: Thing | None, count: int, noun: str) -> list[str] | None:
    if names is None or names in NOTHING:
        return None
    if len(found := cells_of(names)) != count:
        raise Unreadable(f"it has {counted(len(found), 'name')} for {counted(count, noun)}")
    return found


def is_flat(thing: Thing) -> bool:
    return isinstance(thing, Items) and all(isinstance(value, str) for value in thing.values)


def cells_of(thing: Thing, by_column: bool = False) -> list[str]:
    if isinstance(thing, str):
        if thing.isidentifier() and not isinstance(thing, Quoted) and thing not in ("NA", *TRUTHS):
            raise Unreadable(f"{quoted(thing)} is not defined in the text")
        return [thing]
    if isinstance(thing, Items) and is_flat(thing):
        return [value for value in thing.values if isinstance(value, str)]
    block = block_of(thing)
    return [cell for row in (block.transposed() if by_column else block).rows for cell in row]


def block_of(thing: Thing, upright: bool = False) -> Block:
    """A list of lists is a list of rows. A flat list is a row, or if `upright` a column."""
    if isinstance(thing, Block):
        return thing
    if isinstance(thing, str) or is_flat(thing):
        row = Block([cells_of(thing)], None if isinstance(thing, str) else thing.names)
        return row.transposed() if upright else row
    if not all(map(is_flat, thing.values)):
        for value in thing.values:
            if isinstance(value, str):
                cells_of(value)
        raise Unreadable("it is not a list of rows of numbers")
    lists = [value for value in thing.values if isinstance(value, Items)]
    if all(one.kind == "dict" for one in lists):  # records are matched by their keys
        records = [dict(zip(one.names or (), cells_of(one), strict=True)) for one in lists]
        keys = list(dict.fromkeys(key for record in records for key in record))
        check_cells(len(keys) * len(records))
        block = Block([[record.get(key, "") for key in keys] for record in records], keys)
    else:
        block = Block(list(map(cells_of, lists)))
    # The keys of a dict name columns.
    return replace(block, labels=thing.names).transposed() if thing.names else block


def stacked(blocks: Sequence[Block]) -> Block:
    """One under another."""
    check_cells(sum(len(block.rows) * block.width for block in blocks))
    labels = [label for block in blocks for label in block.labels or [""] * len(block.rows)]
    names = next((block.names for block in blocks if block.names), None)
    if any(block.names not in (None, names) for block in blocks):
        raise Unreadable("its parts are named differently")
    whole = Block([row for block in blocks for row in block.rows], names)
    return replace(whole, labels=labels) if whole.width and any(labels) else whole


def side_by_side(blocks: Sequence[Block]) -> Block:
    return stacked([block.transposed() for block in blocks]).transposed()


def shaped(cells: Sequence[str], height: int | None, width: int | None, by_row: bool) -> Block:
    """Cells dealt into a table. A size that is None follows from the other."""
    height = height or max(1, len(cells) // (width or 1))
    width = width or max(1, len(cells) // height)
    if height * width != len(cells):
        raise Unreadable(f"{counted(len(cells), 'value')} cannot fill {height} × {width} cells")
    if by_row:
        return Block([cells[i * width : (i + 1) * width] for i in range(height)])
    return Block([cells[i::height] for i in range(height)])


def diagonal(cells: Sequence[str]) -> Block:
    size = len(cells)
    check_cells(size * size)
    return Block([["0"] * i + [cell] + ["0"] * (size - i - 1) for i, cell in enumerate(cells)])


def counting(start: int, stop: int, step: int, kind: str) -> Items:
    """As Python's range."""
    if not step:
        raise Unreadable("its step is 0")
    check_cells((stop - start) // step)
    return Items(list(map(str, range(start, stop, step))), kind)


def whole(thing: Thing | None) -> int:
    digits = thing.removeprefix("-") if isinstance(thing, str) else ""
    if not (digits.isdecimal() and len(digits) < 16):
        found = f"{quoted(thing)} stands" if isinstance(thing, str) else "there is none"
        raise Unreadable(f"it needs a plain whole number where {found}")
    return int(str(thing))


def size(thing: Thing | None) -> int | None:
    if thing is not None and whole(thing) < 1:
        raise Unreadable(f"a table cannot have {thing} rows or columns")
    return None if thing is None else whole(thing)


def truth(thing: Thing | None) -> bool:
    if thing is not None and (not isinstance(thing, str) or thing not in TRUTHS):
        raise Unreadable("an argument that must be true or false is neither")
    return thing is not None and TRUTHS[str(thing)]


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise Unreadable(f"it makes more cells than the limit of {MOST_CELLS:,}")

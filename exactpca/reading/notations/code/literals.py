"""What brackets hold: a list, a dict, or a matrix as MATLAB, Julia and Maple write one."""

from collections.abc import Callable
from itertools import pairwise

from exactpca.reading.notations.code.things import (
    Block,
    Items,
    Thing,
    Unreadable,
    block_of,
    cells_of,
    is_flat,
    side_by_side,
    stacked,
)
from exactpca.reading.notations.code.tokens import Token, Tokens, has, split

Reader = Callable[[Tokens], Thing]


def curly(tokens: Tokens, read: Reader) -> Items:
    entries = split(tokens, (",",))
    pairs = [split(entry, (":",)) for entry in entries]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        return Items(list(map(read, entries)), "list")
    found = {}
    for key, value in pairs:
        if not isinstance(name := read(key), str):
            raise Unreadable("a key is not a single name")
        found[name] = read(value)
    return Items(list(found.values()), "dict", list(found))


def angled(tokens: Tokens, read: Reader) -> Block:
    """In Maple, bars set things side by side and commas one under another."""
    if has(tokens, ";"):
        return Block([list(map(_cell, map(read, split(row, ",")))) for row in split(tokens, ";")])
    return side_by_side(
        [
            stacked([_as_block(read(part)) for part in split(column, (",",))])
            for column in split(tokens, ("|",))
        ]
    )


def _cell(thing: Thing) -> str:
    if not isinstance(thing, str):
        raise Unreadable("a cell is itself a list")
    return thing


def square(tokens: Tokens, read: Reader, is_python: bool) -> Thing:
    if is_python and has(tokens, ",") and not has(tokens, ";"):
        return Items(list(map(read, split(tokens, (",",)))), "list")
    rows = [list(map(read, _entries(row))) for row in _rows(tokens)]
    entries = [entry for row in rows for entry in row]
    has_blocks = any(isinstance(entry, Block) for entry in entries)
    if all(isinstance(entry, str) for entry in entries):
        if len(rows) < 2:
            return Items(entries, "list" if has(tokens, ",") or not entries else "spaced")
        if not has(tokens, ";") and any(
            before.text == "," and "\n" in token.gap for before, token in pairwise(tokens)
        ):
            raise Unreadable("a line ends in a comma, which ends a row only in MATLAB")
        return Block([list(map(_cell, row)) for row in rows])
    if not has_blocks and not has(tokens, ";") and all(map(is_flat, entries)):
        are_columns = all(isinstance(one, Items) and one.kind == "list" for one in entries)
        if len(rows) == 1 < len(entries) and are_columns and not has(tokens, ","):
            return block_of(Items(entries, "list")).transposed()  # Julia's [x y]
        return Items(entries, "list")
    if not has_blocks and not has(tokens, ";"):
        return Items(entries, "list")
    blocks = [side_by_side(list(map(_as_block, row))) for row in rows]
    if len(blocks) > 1 and all(block.width == 1 < len(block.rows) for block in blocks):
        raise Unreadable("it is one long column in MATLAB, and may be rows in Julia")
    return stacked(blocks)


def _as_block(thing: Thing) -> Block:
    if isinstance(thing, Block):
        return thing
    if isinstance(thing, Items) and not is_flat(thing):
        raise Unreadable("its lists are nested too deeply")
    return Block([[thing] if isinstance(thing, str) else cells_of(thing)])


def _rows(tokens: Tokens) -> list[Tokens]:
    rows: list[list[Token]] = [[]]
    for token in tokens:
        if token.text == ";" or "\n" in token.gap:
            rows.append([])
        if token.text != ";":
            rows[-1].append(token)
    return [row for row in rows if row]


def _entries(row: Tokens) -> list[Tokens]:
    """Set apart by commas or spaces. `1 -2` is two entries, and `1 - 2` is one."""
    entries: list[list[Token]] = []
    for part in split(row, (",",)):
        entries.append([])
        for i, token in enumerate(part):
            is_sign = token.text in ("-", "+", "−") and i + 1 < len(part) and not part[i + 1].gap
            starts = token.kind != "operator" or is_sign or token.text == "√"
            if (
                i
                and token.gap
                and starts
                and (part[i - 1].kind != "operator" or part[i - 1].text in ("'", ".'"))
            ):
                entries.append([])
            entries[-1].append(token)
    return list(entries)

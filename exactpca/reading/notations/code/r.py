"""R's ways to build a table. A matrix fills column by column."""

from collections.abc import Sequence
from dataclasses import replace

from exactpca.reading.notations.code.calls import Call, Function
from exactpca.reading.notations.code.things import (
    NOTHING,
    Block,
    Category,
    Items,
    Thing,
    Unreadable,
    block_of,
    cells_of,
    check_cells,
    counting,
    shaped,
    side_by_side,
    size,
    stacked,
    truth,
    whole,
)
from exactpca.reading.text import quoted

# Before R 4, dput spelled attributes in this way.
_OLD_NAMES = {".Dim": "dim", ".Dimnames": "dimnames", ".Names": "names", ".Label": "levels"}
_BOOKKEEPING = (".internal.selfref", "spec", "problems", "tzone", "sorted", "label", "na.action")
_FRAMES = {"data.frame", "tbl_df", "tbl", "spec_tbl_df", "data.table", "matrix", "array"}


def _vector(call: Call) -> Items:
    values: list[str] = []
    for _, value, _ in call.arguments:
        values += [value] if isinstance(value, str) else cells_of(value, by_column=True)
        check_cells(len(values))
    names = [argument.name for argument in call.arguments]
    return Items(values, "vector", names if all(names) and len(names) == len(values) else None)


def _list(call: Call) -> Items:
    names = [argument.name for argument in call.arguments]
    return Items([a.value for a in call.arguments], "list", names if any(names) else None)


def matrix(call: Call) -> Block:
    data, [nrow, ncol, byrow, dimnames] = call.bind("data", "nrow", "ncol", "byrow", "dimnames")
    block = shaped(cells_of(data, by_column=True), size(nrow), size(ncol), truth(byrow))
    return block if dimnames is None else with_attribute(block, "dimnames", dimnames)


def array(call: Call) -> Block:
    data, [dim, dimnames] = call.bind("data", "dim", "dimnames")
    block = block_of(data, upright=True) if dim is None else with_attribute(data, "dim", dim)
    return block if dimnames is None else with_attribute(block, "dimnames", dimnames)


def with_attribute(thing: Thing, name: str, value: Thing) -> Block:
    """As `colnames(x) <- value` and its like leave x."""
    block = block_of(thing)
    parts = value.values if isinstance(value, Items) else ()
    if name == "dim" and len(parts) == 2:
        return shaped(cells_of(thing, by_column=True), size(parts[0]), size(parts[1]), False)
    if name == "dimnames" and len(parts) == 2:
        return block.named(parts[1], parts[0])
    if name in ("dim", "dimnames"):
        raise Unreadable(f"{name} must have two parts, for the rows and the columns")
    if name in ("colnames", "names", "columns"):
        return replace(block, names=None).named(value)
    if name in ("rownames", "row.names", "index"):
        return replace(block, labels=None).named(labels=value)
    raise Unreadable(f"exactpca does not know what setting {quoted(name)} does")


def _columns(call: Call) -> list[Block]:
    """Each argument as columns. One value is repeated, and any other short list is a slip."""
    blocks = []
    for name, value, variable in call.arguments:
        block = block_of(value, upright=True)
        is_list = not isinstance(value, Block) and block.width == 1
        blocks.append(replace(block, names=[name or variable]) if is_list else block)
    height = max((len(block.rows) for block in blocks), default=0)
    check_cells(height * len(blocks))
    return [
        replace(block, rows=[*block.rows] * height) if isinstance(argument.value, str) else block
        for block, argument in zip(blocks, call.arguments, strict=True)
    ]


def _cbind(call: Call) -> Block:
    return side_by_side(_columns(call))


def _rbind(call: Call) -> Block:
    turned = [
        a._replace(value=a.value.transposed()) if isinstance(a.value, Block) else a
        for a in call.arguments
    ]
    return stacked([block.transposed() for block in _columns(Call(turned))])


def frame(call: Call) -> Block:
    call, options = call.without("row.names", "stringsAsFactors", "check.names", ".name_repair")
    block, labels = _cbind(call), options.get("row.names")
    if isinstance(labels, str) and labels not in NOTHING:  # it names or numbers a column
        return indexed(block, labels)
    return block.named(labels=labels)


def indexed(block: Block, column: str) -> Block:
    """With one column as the labels of the rows."""
    names = list(block.names or ())
    if column not in names:
        raise Unreadable(f"there is no column {quoted(column)} to name the rows")
    j = names.index(column)
    rows = [[*row[:j], *row[j + 1 :]] for row in block.rows]
    return Block(rows, names[:j] + names[j + 1 :], [row[j] for row in block.rows])


def _tribble(call: Call) -> Block:
    cells = cells_of(_vector(call))
    names = [cell[1:].strip(" `") for cell in cells if cell.startswith("~")]
    if not names or len(cells) != len(call.values()):
        raise Unreadable("it needs names such as ~x, and then one value for each cell")
    return replace(shaped(cells[len(names) :], None, len(names), True), names=names)


def _structure(call: Call) -> Thing:
    """What dput writes."""
    call = Call([a._replace(name=_OLD_NAMES.get(a.name, a.name)) for a in call.arguments])
    known = ("dim", "dimnames", "names", "row.names", "levels", "class")
    call, attributes = call.without(*known, *_BOOKKEEPING)
    data, classes = call.only(), set(cells_of(attributes.get("class", Items([], "vector"))))
    if "levels" in attributes:
        levels = {str(n): level for n, level in enumerate(cells_of(attributes["levels"]), 1)}
        return _categories([levels.get(code, "NA") for code in cells_of(data)])
    if classes & {"Date", "POSIXct"}:
        return _categories(cells_of(data))
    if unknown := classes - _FRAMES:
        raise Unreadable(f"exactpca does not know the class {quoted(min(unknown))}")
    if isinstance(data, Items) and "names" in attributes:
        Block([[""] * len(data.values)]).named(attributes["names"])
        data = replace(data, names=cells_of(attributes["names"]))
    for name in ("dim", "dimnames", "row.names"):
        value = attributes.get(name)
        if value is not None and (name != "row.names" or cells_of(value)[:1] != ["NA"]):
            data = with_attribute(data, name, value)  # c(NA, -4L) only counts four rows
    return data


def _categories(cells: Sequence[str]) -> Items:
    return Items(list(map(Category, cells)), "vector")


def _factor(call: Call) -> Items:
    return _categories(cells_of(call.bind("x", "levels", harmless=("ordered",))[0]))


def _rep(call: Call) -> Items:
    data, [times, each] = call.bind("x", "times", "each")
    cells, repeats = cells_of(data), size(each) or 1
    counts = [size(count) or 1 for count in cells_of("1" if times is None else times)]
    check_cells(len(cells) * repeats * max(counts, default=0))
    cells = [cell for cell in cells for _ in range(repeats)]
    if len(counts) == 1:
        return Items(cells * counts[0], "vector")
    if len(counts) != len(cells):
        raise Unreadable("it needs one count, or one for each value")
    return Items([c for c, n in zip(cells, counts, strict=True) for _ in range(n)], "vector")


def _seq(call: Call) -> Items:
    first, [last, by] = call.bind("from", "to", "by")
    start, stop = whole(first), whole(last)
    step = whole(by) if by is not None else 1 if start <= stop else -1
    return counting(start, stop + (1 if step > 0 else -1), step, "vector")


def _as_table(call: Call) -> Block:
    return block_of(call.bind("x", harmless=("stringsAsFactors",))[0], upright=True)


FUNCTIONS: dict[str, Function] = {
    "c": _vector,
    "list": _list,
    "cbind": _cbind,
    "rbind": _rbind,
    "t": lambda call: block_of(call.only(), upright=True).transposed(),
    "tribble": _tribble,
    "structure": _structure,
    "rep": _rep,
    "seq": _seq,
    **dict.fromkeys(("data.frame", "data.table", "tibble", "data_frame"), frame),
    **dict.fromkeys(("factor", "as.factor"), _factor),
    **dict.fromkeys(("as.matrix", "as.data.frame", "as_tibble", "as.data.table"), _as_table),
}

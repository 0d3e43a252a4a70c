"""The ways of NumPy, pandas and polars to build a table. An array fills row by row."""

import re
from dataclasses import replace

from exactpca.reading.notations.code.calls import Argument, Call, Function
from exactpca.reading.notations.code.r import indexed
from exactpca.reading.notations.code.things import (
    NOTHING,
    Block,
    Items,
    Quoted,
    Thing,
    Unreadable,
    block_of,
    cells_of,
    counting,
    is_flat,
    shaped,
    side_by_side,
    size,
    stacked,
    whole,
)
from exactpca.reading.text import quoted

_KEEPS_DECIMALS = re.compile(r"float\d*_?|(?:long)?double|single|object|[<=]?f[48]?|d|o")
_WHOLE = re.compile(r"(u?)(?:int|long)(8|16|32|64|)_?")


def typed(thing: Thing, dtype: Thing | None) -> Thing:
    """The same cells, unless the type would cut or wrap some of them."""
    if dtype is None or dtype in NOTHING:
        return thing
    if not isinstance(dtype, str):
        raise Unreadable("it has a type for each column, which exactpca does not apply")
    name = dtype.rpartition(".")[2].lower()
    if _KEEPS_DECIMALS.fullmatch(name):
        return thing
    if integer := _WHOLE.fullmatch(name):
        span = 2 ** int(integer[2] or 64)
        least = 0 if integer[1] else -span // 2
        cells = [thing] if isinstance(thing, str) else cells_of(thing)
        if all(re.fullmatch(r"-?\d{1,20}", c) and 0 <= int(c) - least < span for c in cells):
            return thing
    raise Unreadable(f"the type {quoted(dtype)} may change the numbers")


def array(call: Call) -> Thing:
    harmless = ("copy", "order", "device", "requires_grad", "grad_fn")
    data, [dtype] = call.bind("object", "dtype", harmless=harmless)
    if isinstance(data, Items) and is_flat(data):
        return typed(replace(data, kind="array"), dtype)
    return typed(Block(block_of(data).rows), dtype)


def matrix(call: Call) -> Thing:
    data, [dtype] = call.bind("data", "dtype")
    if isinstance(data, Quoted):  # "1 2; 3 4"
        data = Block([re.findall(r"[^\s,\[\]]+", row) for row in data.split(";") if row.strip()])
    return typed(block_of(data), dtype)


def reshape(call: Call) -> Block:
    call, options = call.without("order")
    data, [first, second] = call.bind("a", "shape", "width")
    sizes = first.values if isinstance(first, Items) and second is None else (first, second)
    if len(sizes) != 2 or (order := options.get("order", "C")) not in ("C", "F"):
        raise Unreadable("it needs two sizes, and the order 'C' or 'F'")
    height, width = (None if n == "-1" else size(str(whole(n))) for n in sizes)
    return shaped(cells_of(data, by_column=order == "F"), height, width, order == "C")


def _transpose(call: Call) -> Thing:
    return data if is_flat(data := call.only()) else block_of(data).transposed()


def _parts(thing: Thing) -> list[Thing]:
    if isinstance(thing, Items) and not thing.names:
        return list(thing.values)
    return [Items(row, "array") for row in block_of(thing).rows]


def _column_stack(call: Call) -> Block:
    return side_by_side([block_of(part, upright=True) for part in _parts(call.only())])


def _concatenate(parts: list[Thing], axis: Thing | None) -> Thing:
    if all(map(is_flat, parts)):
        return Items([cell for part in parts for cell in cells_of(part)], "array")
    return (side_by_side if _is_across(axis) else stacked)(list(map(block_of, parts)))


def _join(call: Call) -> Thing:
    arrays, [axis] = call.bind("arrays", "axis")
    return _concatenate(_parts(arrays), axis)


def _stack(call: Call) -> Block:
    arrays, [axis] = call.bind("arrays", "axis")
    return block_of(arrays).transposed() if _is_across(axis) else block_of(arrays)


def _is_across(axis: Thing | None) -> bool:
    if axis not in (None, "0", "1", "-1"):
        raise Unreadable("the axis of a table is 0 or 1")
    return axis in ("1", "-1")


def count(call: Call) -> Items:
    first, [stop, step] = call.bind("start", "stop", "step")
    start, stop = ("0", first) if stop is None else (first, stop)
    return counting(whole(start), whole(stop), whole(step or "1"), "array")


def _zip(call: Call) -> Items:
    block = side_by_side([block_of(Items(cells_of(v), "list"), True) for v in call.values()])
    return Items([Items(row, "tuple") for row in block.rows], "list")


def as_list(call: Call) -> Thing:
    data = call.only()
    return Items(list(map(Quoted, data)), "list") if isinstance(data, Quoted) else data


def _dict(call: Call) -> Items:
    if not all(names := [argument.name for argument in call.arguments]):
        raise Unreadable("exactpca reads dict() only with named arguments")
    return Items([argument.value for argument in call.arguments], "dict", names)


def _of_dict(data: Items) -> Block:
    """A dict of columns. One value among them is repeated."""
    height = max((len(v.values) for v in data.values if isinstance(v, Items)), default=1)
    columns = [
        Items(cells_of(v) * height, "list") if isinstance(v, str) else v for v in data.values
    ]
    return block_of(replace(data, values=columns))


def pandas_frame(call: Call) -> Thing:
    data, [index, columns, dtype] = call.bind(
        "data", "index", "columns", "dtype", harmless=("copy",)
    )
    is_dict = isinstance(data, Items) and data.kind == "dict"
    block = _of_dict(data) if is_dict and isinstance(data, Items) else block_of(data, upright=True)
    # Where the data has names of its own, these arguments choose among them.
    if block.names and columns is not None:
        block, columns = _chosen_rows(block.transposed(), columns).transposed(), None
    if block.labels and index is not None:
        block, index = _chosen_rows(block, index), None
    return typed(block.named(columns, index), dtype)


def _chosen_rows(block: Block, wanted: Thing) -> Block:
    if wanted in NOTHING:
        return block
    rows = dict(zip(block.labels or (), block.rows, strict=True))
    for name in (names := cells_of(wanted)):
        if name not in rows:
            raise Unreadable(f"its data has nothing named {quoted(name)}")
    return Block([rows[name] for name in names], block.names, names)


def _from_dict(call: Call) -> Thing:
    data, [orient, dtype, columns] = call.bind("data", "orient", "dtype", "columns")
    if orient not in (None, "columns", "index") or not isinstance(data, Items) or not data.names:
        raise Unreadable("it needs a dict, and the orient 'columns' or 'index'")
    block = _of_dict(data).transposed() if orient == "index" else _of_dict(data)
    return typed(block.named(columns), dtype)


def _polars_frame(call: Call) -> Block:
    call, options = call.without("orient", "strict")
    data, [schema] = call.bind("data", "schema")
    types: list[Thing] = []
    if isinstance(schema, Items) and schema.names:
        types, schema = list(schema.values), Items(schema.names, "list")
    block = block_of(data, upright=True)
    if block.names:
        if schema is not None and cells_of(schema) != list(block.names):
            raise Unreadable("its schema and its data name different columns")
    elif not is_flat(data) and _lists_are_columns(data, block, schema, options.get("orient")):
        block = block.transposed()
    block = block.named(schema)
    for column, dtype in zip(block.transposed().rows, types, strict=False):
        if not all(isinstance(cell, Quoted) for cell in column):
            typed(Items(column, "list"), dtype)
    return block


def _lists_are_columns(
    data: Thing, block: Block, schema: Thing | None, orient: Thing | None
) -> bool:
    """As polars decides: lists are columns and an array has rows, unless the names say not."""
    if orient in ("row", "col"):
        return orient == "col"
    count = None if schema is None else len(cells_of(schema))
    is_square = count == block.width == len(block.rows)
    if orient not in (None, *NOTHING) or (is_square and isinstance(data, Block)):
        raise Unreadable("it needs orient='row' or orient='col'")
    return count == len(block.rows) or (count is None and not isinstance(data, Block))


def _set_index(call: Call) -> Block:
    data, [key] = call.bind("self", "keys")
    keys = cells_of(key or Items([], "list"))
    if len(keys) != 1:
        raise Unreadable("it needs the name of one column")
    return indexed(block_of(data), keys[0])


def _astype(call: Call) -> Thing:
    data, [dtype] = call.bind("self", "dtype")
    return typed(data, dtype)


def _scalar(name: str) -> Function:
    return lambda call: typed(call.only(), name)


def _values(call: Call) -> Thing:
    return array(Call([Argument("", call.only())]))


def _to_list(call: Call) -> Items:
    data = call.only()
    return Items(cells_of(data) if is_flat(data) else _parts(data), "list")


FUNCTIONS: dict[str, Function] = {
    **dict.fromkeys(("np.array", "np.asarray", "asarray", "tensor", "Tensor"), array),
    **dict.fromkeys(("np.matrix", "np.mat", "np.asmatrix", "mat"), matrix),
    "np.reshape": reshape,
    "np.transpose": _transpose,
    "column_stack": _column_stack,
    "c_": lambda call: _column_stack(Call([Argument("", Items(call.values(), "tuple"))])),
    "vstack": lambda call: stacked(list(map(block_of, _parts(call.only())))),
    "hstack": lambda call: _concatenate(_parts(call.only()), "1"),
    "np.stack": _stack,
    "concatenate": _join,
    "arange": count,
    "zip": _zip,
    "dict": _dict,
    "pd.DataFrame": pandas_frame,
    "pd.DataFrame.from_records": pandas_frame,
    "pd.DataFrame.from_dict": _from_dict,
    "pl.DataFrame": _polars_frame,
    **{name: _scalar(name) for name in ("float64", "float32", "int64", "int32")},
}
METHODS: dict[str, Function] = {
    "T": _transpose,
    "transpose": _transpose,
    "reshape": reshape,
    "astype": _astype,
    "set_index": _set_index,
    "copy": Call.only,
    "values": _values,
    "to_numpy": _values,
    "tolist": _to_list,
}

"""Every function that is known, with those of MATLAB, Julia and the algebra systems.

Where languages share a name, the arguments show which is meant.
"""

import re

from exactpca.reading.notations.code import python, r
from exactpca.reading.notations.code.calls import Call, Function
from exactpca.reading.notations.code.things import (
    Block,
    Items,
    Quoted,
    Thing,
    Unreadable,
    block_of,
    cells_of,
    diagonal,
    is_flat,
    shaped,
    side_by_side,
    size,
    stacked,
)

_MODULES = {"numpy": "np", "jnp": "np", "pandas": "pd", "polars": "pl"}
_MODULE = re.compile(r"(np|numpy|jnp|pd|pandas|pl|polars|sympy|sp|sy|sym|mpmath|mp|math|torch)\.")
_RINGS = ("QQ", "RR", "ZZ", "RDF", "SR", "AA", "QQbar")


def function_named(name: str) -> Function | None:
    name = name.rpartition("::")[2]
    if module := _MODULE.match(name):
        name = name[module.end() :]
        if found := _FUNCTIONS.get(f"{_MODULES.get(module[1], module[1])}.{name}"):
            return found
    return _FUNCTIONS.get(name)


def _is_r(call: Call) -> bool:
    return any(isinstance(v, Items) and v.kind == "vector" for _, v, _ in call.arguments) or any(
        name in ("nrow", "ncol", "byrow") for name, _, _ in call.arguments
    )


def _matrix(call: Call) -> Thing:
    """R fills by column. SymPy, Sage and Maple put the sizes first, and fill by row."""
    values = [argument.value for argument in call.arguments]
    has_sizes_last = len(values) > 1 and isinstance(values[0], Block) and isinstance(values[1], str)
    if _is_r(call) or has_sizes_last:
        return r.matrix(call)
    if any(isinstance(value, Quoted) for value in values) or call.without("dtype")[1]:
        return python.matrix(call)
    values = call.values()
    if len(values) > 1 and all(map(is_flat, values)):  # Maxima lists the rows
        return block_of(Items(values, "list"))
    *sizes, data = values[bool(values) and values[0] in _RINGS :] or [Items([], "list")]
    if not sizes:
        return python.array(Call(call.arguments[-1:]))
    if len(sizes) > 2 or isinstance(data, str):
        raise Unreadable("exactpca reads only its sizes and its entries, in that order")
    block = shaped(cells_of(data), size(sizes[0]), size(sizes[1]) if sizes[1:] else None, True)
    if not is_flat(data) and block_of(data).width != block.width:
        raise Unreadable("its rows are not of the size that it states")
    return block


def _reshape(call: Call) -> Block:
    """As in MATLAB and Julia, by column. NumPy's has its sizes in brackets, as Julia's may."""
    data, *sizes = call.values() or [""]
    if len(sizes) != 2:
        raise Unreadable(
            "write reshape(x, rows, columns) to fill by column, as MATLAB and Julia do, "
            "or np.reshape to fill by row"
        )
    height, width = (None if n in (":", Items([], "list")) else size(n) for n in sizes)
    return shaped(cells_of(data, by_column=True), height, width, False)


def _frame(call: Call) -> Thing:
    """Julia names its columns as R does."""
    names = [argument.name for argument in call.arguments]
    if all(names) and "data" not in names:
        return r.frame(call)
    if names.count("") > 1:
        raise Unreadable("write pd.DataFrame if it is pandas, or name each column if it is Julia")
    return python.pandas_frame(call)


def _list(call: Call) -> Thing:
    is_conversion = len(call.arguments) == 1 and not call.arguments[0].name and not _is_r(call)
    return python.as_list(call) if is_conversion else r.FUNCTIONS["list"](call)


def _is_column(thing: Thing) -> bool:
    """Julia's [1, 2] is a column, and its [1 2] a row."""
    return isinstance(thing, Items) and thing.kind != "spaced"


def _diagonal(call: Call) -> Block:
    if not is_flat(data := call.only()):
        raise Unreadable("exactpca reads it only with a list of the entries")
    return diagonal(cells_of(data))


def _formula(pattern: str) -> Function:
    def written(call: Call) -> str:
        values = call.values()
        if len(values) != pattern.count("{}") or not all(isinstance(v, str) for v in values):
            raise Unreadable("exactpca applies it only to single numbers")
        return pattern.format(*values)

    return written


def _ratio(call: Call) -> Thing:
    return call.only() if len(call.arguments) == 1 else _formula("({})/({})")(call)


# These change how a matrix is held or shown, and none of its entries.
_SAME = "MatrixForm TableForm TraditionalForm Grid Rationalize evalf evalm float double sym S"
_SAME += " Integer Decimal print display disp println show dput collect as.numeric"
_FUNCTIONS: dict[str, Function] = {
    **r.FUNCTIONS,
    **python.FUNCTIONS,
    **dict.fromkeys(_SAME.split(), Call.only),
    **dict.fromkeys(("matrix", "Matrix", "ImmutableMatrix"), _matrix),
    **dict.fromkeys(("diag", "diagm", "Diagonal", "DiagonalMatrix"), _diagonal),
    **dict.fromkeys(("sqrt", "Sqrt"), _formula("sqrt({})")),
    **dict.fromkeys(("Rational", "Fraction"), _ratio),
    **dict.fromkeys(
        ("transpose", "Transpose", "permutedims"), lambda call: block_of(call.only()).transposed()
    ),
    "N": lambda call: call.bind("x", "digits")[0],
    "array": lambda call: (r.array if _is_r(call) else python.array)(call),
    "range": python.count,
    "DataFrame": _frame,
    "list": _list,
    "reshape": _reshape,
    "hcat": lambda call: side_by_side([block_of(v, _is_column(v)) for v in call.values()]),
    "vertcat": lambda call: stacked(list(map(block_of, call.values()))),
}

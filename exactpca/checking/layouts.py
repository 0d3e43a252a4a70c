"""Which entry of a quantity each typed value stands for."""

from exactpca.checking import quantities as q
from exactpca.checking.arrays import Array, Rows, Unreadable, flat
from exactpca.document.expression import Expr, Neg, Num
from exactpca.document.words import counted
from exactpca.errors import InputError
from exactpca.reading.problem import Problem

Place = tuple[int, int]
Claims = list[tuple[Place, Expr]]


def placed(rows: Rows, turned: bool = False) -> Claims:
    return [
        ((j, i) if turned else (i, j), entry)
        for i, row in enumerate(rows)
        for j, entry in enumerate(row)
    ]


def as_list(array: Array, most: int, least: int = 1) -> list[Expr]:
    entries = flat(array.rows)
    if not least <= len(entries) <= most:
        sizes = (entry.of if isinstance(entry, Neg) else entry for entry in entries)
        commas = len(entries) > most and all(isinstance(e, Num) and e.text.isdigit() for e in sizes)
        advice = " Put semicolons between numbers that have decimal commas." * commas
        raise InputError(f"it takes {counted(most, 'value')}, but has {len(entries)}.{advice}")
    return entries


def _matrix_claims(array: Array, size: int) -> Claims:
    rows, lengths = array.rows, [len(row) for row in array.rows]
    if lengths == [size * size]:
        rows = [rows[0][i : i + size] for i in range(0, size * size, size)]
    elif lengths == list(range(size, 0, -1)):  # the upper triangle
        return [((i, i + j), entry) for (i, j), entry in placed(rows)]
    elif lengths != list(range(1, size + 1)) and (len(rows) > size or set(lengths) != {size}):
        found = f"{counted(len(rows), 'row')} of {' and '.join(map(str, sorted(set(lengths))))}"
        raise InputError(f"it takes {size} rows of {size}, but has {found}.")
    return placed(rows)


def _table_layouts(quantity: str, array: Array, height: int, width: int) -> dict[int, Claims]:
    """The rows as typed, and turned, as far as each fits the quantity's shape."""
    rows = array.rows
    for row, offset in zip(rows, array.offsets, strict=True):
        if len(row) != len(rows[0]):
            counts = f"{counted(len(row), 'value')}, and the first has {len(rows[0])}"
            raise Unreadable(f"this row of {quantity} has {counts}.", offset)
    if quantity in q.SCORES and min(len(rows), len(rows[0])) > width and len(rows[0]) != height:
        rows = [[entry] for entry in flat(rows)]  # one long list, wrapped over lines
    sizes = {False: (len(rows), len(rows[0])), True: (len(rows[0]), len(rows))}
    fitting = [
        turned
        for turned, (down, across) in sizes.items()
        if down <= height and (across <= width if quantity in q.SCORES else across == width)
    ]
    if not fitting:
        wanted = f"{counted(height, 'row')} of {width}"
        found = f"{counted(len(rows), 'row')} of {len(rows[0])}"
        raise InputError(f"it takes up to {wanted}, but has {found}.")
    if len(fitting) > 1 and array.lying and quantity in q.VECTORS:
        fitting = [array.lying == "columns"]
    elif quantity in q.SCORES:  # a score for every sample is the likelier meaning
        fitting.sort(key=lambda turned: sizes[turned][0] != height)
    return {turned: placed(rows, turned) for turned in fitting}


def layouts(target: q.Target, array: Array, problem: Problem) -> dict[int, Claims]:
    """The claims under each way to read them: 0 as typed, 1 turned, and any others from 2 on."""
    height, width = q.shape(target.quantity, problem)
    row, column = target.row, target.column
    if (row or 0) >= height or (column or 0) >= width:
        raise InputError(f"this problem has only {height if (row or 0) >= height else width}.")
    if row is not None and column is not None:
        return {0: [((row, column), as_list(array, 1)[0])]}
    if row is not None:
        return {0: [((row, j), e) for j, e in enumerate(as_list(array, width, width))]}
    if column is not None:
        return {0: [((i, column), e) for i, e in enumerate(as_list(array, height))]}
    if target.diagonal:
        return {0: [((i, i), e) for i, e in enumerate(as_list(array, width))]}
    if target.quantity in q.MATRICES:
        return {0: _matrix_claims(array, width)}
    if target.quantity in (*q.VECTORS, *q.SCORES, *q.TABLES):
        return _table_layouts(target.quantity, array, height, width)
    entries = as_list(array, width)
    if target.quantity == "cumulative_variance_ratio" and len(entries) == 1:
        # A running total by itself is that of the kept components, or else of the first few.
        lasts = [problem.k - 1, 0] if problem.k else range(min(width, 3))
        return {2 * i: [((0, last), entries[0])] for i, last in enumerate(lasts)}
    return {0: placed([entries])}

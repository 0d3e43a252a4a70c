"""A covariance or correlation matrix that was given as if it were a table of samples."""

from itertools import product

from flint import fmpq

from exactpca.errors import InputError
from exactpca.reading.table import Table

_CORNER = 12  # rows and columns enough to tell
_MOST_EXTRA = 4  # rows or columns of means, standard deviations and the like
_NOISE = fmpq(1, 10**6)  # in a matrix that a program computed


def refuse_matrix(table: Table, name: str) -> None:
    """`name` is that of its file. A few typed points may be symmetric by design."""
    extra = len(table.features) - table.samples
    if not table.is_rational or table.samples < 2 or abs(extra) > _MOST_EXTRA:
        return
    if extra:
        _refuse_among_others(table, name)
        return
    places = range(min(table.samples, _CORNER))
    cells = table.matrix(places)
    pairs = [(i, j) for i in places for j in places if i != j]
    sizes = {abs(cells[i, j]) for i, j in pairs if i < j} - {0}
    is_correlation = (
        all(abs(cells[i, i] - 1) < _NOISE for i in places)
        and all(abs(cells[pair]) <= 1 + _NOISE for pair in pairs)
        and any(0 < abs(cells[pair]) < 1 for pair in pairs)
    )
    is_covariance = all(
        abs(cells[i, j] - cells[j, i]) <= _NOISE * abs(cells[i, j])
        and cells[i, i] >= 0
        and cells[i, j] ** 2 <= fmpq(11, 10) * cells[i, i] * cells[j, j]
        for i, j in pairs
    )
    is_named_twice = all(table.label(i) == table.features[i] for i in places)
    is_computed = any(size.q > 100 for size in sizes)
    is_saved = bool(name) and (bool(sizes) or len(places) > 2)
    if (is_correlation and (is_covariance or len(places) > 2)) or (
        is_covariance and (is_saved or is_named_twice or is_computed or len(sizes) > 2)
    ):
        kind = "correlation" if is_correlation else "covariance"
        raise InputError(
            f"{name or 'The table'} looks like a {kind} matrix. Add --given {kind} if it is one, "
            "or --given samples if its rows are samples."
        )


def _refuse_among_others(table: Table, name: str) -> None:
    """Journals and SPSS put means and standard deviations beside their correlations."""
    rows, columns = table.samples, len(table.features)
    places = range(min(rows, columns, _CORNER))
    if len(places) < 3:
        return
    cells = table.matrix(range(min(rows, _CORNER + _MOST_EXTRA)))
    for top, left in product(range(max(rows - columns, 0) + 1), range(max(columns - rows, 0) + 1)):
        block = [[cells[top + i, left + j] for j in places] for i in places]
        if any(0 < abs(cell) < 1 for cell in block[0]) and all(
            block[i][i] == 1 and block[i][j] == block[j][i] for i in places for j in places
        ):
            others = "rows" if rows > columns else "columns"
            raise InputError(
                f"{name or 'The table'} seems to hold a correlation matrix. Delete the other "
                f"{others} and add --given correlation, or add --given samples if it holds samples."
            )

"""Whether a given matrix can be a covariance."""

from collections.abc import Callable

from flint import arb, arb_mat, ctx, fmpq

from exactpca.algebra.precision import LOCK
from exactpca.errors import InputError
from exactpca.reading.last_digits import LastDigits, no_correlation
from exactpca.solvers.analysis import Analysis


def _slack(analysis: Analysis) -> Callable[[int, int], fmpq]:
    """How far each entry can be from the one meant. A correlation's diagonal is exactly 1."""
    table, has_ones = analysis.table, analysis.convention.given == "correlation"
    find = LastDigits(table).slack if table.is_rational else table.rounding
    return lambda i, j: fmpq(0) if has_ones and i == j else find(i, j)


def _require_correlations(analysis: Analysis) -> None:
    """Refuse an entry that is too large for its two variances, which can be said plainly."""
    if not (pairs := list(analysis.doubtful_pairs())):
        return
    cells, slack = analysis.table.rows(range(analysis.size)), _slack(analysis)
    for i, j in pairs:
        entry = cells[i][j]
        if (entry * entry - cells[i][i] * cells[j][j]).sign() != 1:
            continue
        if analysis.convention.given == "correlation":
            raise no_correlation(i, j)
        least = (entry if entry.sign() == 1 else -entry) - slack(i, j)
        room = (cells[i][i] + slack(i, i)) * (cells[j][j] + slack(j, j))
        if least.sign() == 1 and (least * least - room).sign() != -1:
            raise InputError(
                f"The given matrix is not positive semidefinite: row {i + 1}, column {j + 1} is "
                "larger in size than the product of its two standard deviations."
            )


def require_semidefinite(analysis: Analysis) -> None:
    """Refuse a given matrix unless the rounding of its decimals explains a negative eigenvalue.

    If moving each entry by its rounding cannot lift uᵀSu to zero, no such matrix is a covariance.
    """
    _require_correlations(analysis)
    if not analysis.is_indefinite:
        return
    allowed, places = _slack(analysis), range(analysis.size)
    with LOCK, ctx.workprec(64):
        rounding = arb_mat([[allowed(i, j) for j in places] for i in places])
        scales = [std.ball() for std in analysis.std] if analysis.convention.standardize else None
        for index in reversed(places):
            value = analysis.eigenvalues[index]
            if value.sign() != -1:
                return
            # Midpoints do: a computed vector has its uᵀSu within the eigenvalue's bound, even
            # where floats cannot tell it from its neighbours.
            sizes = [abs(entry.enclosure(128).mid()) for entry in analysis.component(index)]
            if scales:
                sizes = [size / scale for size, scale in zip(sizes, scales, strict=True)]
            row = arb_mat([sizes])
            slack = (row * rounding * row.transpose())[0, 0] * arb(1 + 1e-9)
            if value.approximation(64) + slack < 0:
                shown = value.decimal(4)
                raise InputError(
                    "The given matrix is not positive semidefinite, so it is not a covariance: "
                    f"it has the eigenvalue {shown.text if shown else 'below zero'}."
                )

"""An orthogonal basis of the null space of a whole-number matrix."""

from collections.abc import Iterator, Sequence

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from exactpca.algebra import heavy


def diagonal(entries: Sequence[fmpz | int]) -> fmpz_mat:
    matrix = fmpz_mat(len(entries), len(entries))
    for i, entry in enumerate(entries):
        matrix[i, i] = entry
    return matrix


def _pivots(matrix: fmpz_mat) -> list[int]:
    reduced, _, rank = heavy.echelon(matrix)
    pivots, column = [], 0
    for row in range(rank):
        while reduced[row, column] == 0:
            column += 1
        pivots.append(column)
    return pivots


def orthogonal_kernel(matrix: fmpz_mat, weights: Sequence[fmpz | fmpq]) -> Iterator[fmpz_mat]:
    """The vectors that row reduction and then Gram–Schmidt give, as columns of whole numbers.

    The one for a free unknown is the shortest solution that ends there with a 1. Solving for it
    directly avoids Gram–Schmidt's long intermediate fractions.
    """
    rows, pivots = matrix.tolist(), set(_pivots(matrix))
    independent: list[int] = []
    for free in (j for j in range(matrix.ncols()) if j not in pivots):
        head: list[fmpq] = [fmpq(0)] * free
        if any(row[free] for row in rows):
            rank = sum(pivot < free for pivot in pivots)
            if len(independent) != rank:
                independent = _pivots(fmpz_mat([row[:free] for row in rows]).transpose())
            earlier = fmpq_mat([rows[i][:free] for i in independent])
            target = fmpq_mat([[-rows[i][free]] for i in independent])
            if rank == free:
                head = heavy.solution(earlier, target).entries()
            else:
                spread = fmpq_mat(
                    [[fmpq(rows[i][j]) / weights[j] for i in independent] for j in range(free)]
                )
                shares = heavy.solution(heavy.product(earlier, spread), target)
                head = heavy.product(spread, shares).entries()
        tail = [0] * (matrix.ncols() - free - 1)
        yield fmpq_mat(matrix.ncols(), 1, [*head, 1, *tail]).numer_denom()[0]

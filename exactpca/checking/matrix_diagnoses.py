"""Causes that lie in the matrix of eigenvectors as a whole, as when a program is misused."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from flint import arb

from exactpca.checking.case import Case, Diagnosis
from exactpca.checking.intervals import EXACT, Grid, Line, dot, meets, middle
from exactpca.checking.layouts import Place
from exactpca.checking.quantities import SCORES, VECTORS
from exactpca.checking.reference import MOST_FEATURES_BY_HAND
from exactpca.checking.scores import points
from exactpca.checking.tolerance import rows_of
from exactpca.checking.vector_diagnoses import wrong_eigenvalue
from exactpca.checking.vectors import basis_vector, held_vector

_MOST_SHUFFLED = 5  # features, up to which the order that a program began with may be any


def _vectors(case: Case) -> Grid:
    """The unit eigenvectors, largest eigenvalue first. Empty where there are too many to try."""
    size = case.track.reference.size
    ranks = range(size) if 1 < size <= MOST_FEATURES_BY_HAND else ()
    return [middle(basis_vector(case.track, EXACT, rank)) for rank in ranks]


def _is_telling(case: Case) -> bool:
    """At 45°, either fault only puts two components in the wrong order, the likelier cause."""
    is_reordered = case.track.reference.size == 2 and wrong_eigenvalue(case)
    return len(case.judged.missed) > 1 and not is_reordered


def _close(case: Case) -> dict[Place, arb]:
    """Many matrices are tried, so a match must be a close one."""
    wide, slack = case.answer.widened(), case.precision.unit() * arb(0, 2)
    return {at: (e.cell + slack).intersection(wide[at].cell) for at, e in case.entries.items()}


def _up_to_sign(groups: Sequence[Sequence[tuple[arb, arb]]]) -> bool:
    return all(
        any(all(meets(typed, true * sign) for typed, true in group) for sign in (1, -1))
        for group in groups
    )


def _missorted(vectors: Grid) -> Iterator[Grid]:
    """The columns of V[order, :], for each order that V[:, order] could have needed."""
    size = len(vectors)
    orders = permutations(range(size)) if size <= _MOST_SHUFFLED else [range(size)[::-1]]
    for order in orders:
        if list(order) != sorted(order):
            yield [[vectors[order.index(c)][i] for i in order] for c in range(size)]


def rows_sorted(case: Case) -> Diagnosis | None:
    if case.quantity not in (*VECTORS, *SCORES) or not _is_telling(case):
        return None
    # Vectors that were written down one by one never stood in a matrix.
    is_matrix = len(set(map(case.answer.passage, case.entries))) == 1
    size, typed = case.track.reference.size, _close(case)
    count = len({at[case.quantity in SCORES] for at in typed})
    if not is_matrix or (size == 2 and (count < 2 or len(case.judged.missed) < len(typed))):
        return None

    def groups(found: Grid) -> Iterator[list[list[tuple[arb, arb]]]]:
        ranks = range(size)
        if case.quantity in SCORES:
            rows = points(case.track, EXACT, case.quantity)
            pairs = [(j, (x, dot(rows[i], found[j]))) for (i, j), x in list(typed.items())[:60]]
            yield [[pair for j, pair in pairs if j == c] for c in ranks]
        elif count > 1:
            yield [[(x, found[c][j]) for (i, j), x in typed.items() if i == c] for c in ranks]
            yield [[(x, found[c][i]) for (i, j), x in typed.items() if j == c] for c in ranks]

    if (vectors := _vectors(case)) and any(
        _up_to_sign(each) for found in _missorted(vectors) for each in groups(found)
    ):
        sentence = (
            "The matrix of eigenvectors was sorted along the wrong axis, which mixes them up."
        )
        return Diagnosis("rows-sorted", sentence)
    return None


def transposed_matrix(case: Case) -> Diagnosis | None:
    if case.quantity not in SCORES or not _is_telling(case) or not (vectors := _vectors(case)):
        return None
    size, typed, rows = len(vectors), _close(case), points(case.track, EXACT, case.quantity)
    own = [held_vector(case.track, "components", j, EXACT) for j in range(size)]
    if size == 2 and None in own and all(j == 0 for _, j in typed):
        return None  # a lost minus sign in the one vector gives the same
    choices: list[list[Line]] = [
        [mine] if mine else [vector, [-x for x in vector]]
        for mine, vector in zip(own, vectors, strict=True)
    ]
    for matrix in product(*choices):
        if all(meets(x, dot(rows[i], [v[j] for v in matrix])) for (i, j), x in typed.items()):
            sentence = "This multiplies by the transpose of the matrix of components."
            return Diagnosis("transposed-matrix", sentence)
    return None


def same_direction(case: Case) -> Diagnosis | None:
    if case.quantity not in VECTORS or case.fault == "dependent":
        return None
    rows = rows_of(case.entries)
    mine = rows.pop(case.place[0])
    for other in rows.values():
        pairs = list(zip(mine, other, strict=True))
        top, its = max(pairs, key=lambda pair: abs(pair[0].value).mid())
        if its.value != 0 and all(meets(a.near * its.near, b.near * top.near) for a, b in pairs):
            # Of (1, 1) and (1, 1), one has more likely lost its minus sign.
            is_copy = all(a.value.overlaps(b.value) and not a.value < 0 for a, b in pairs)
            if is_copy and case.signs_that_mend():
                return Diagnosis("lost-minus-sign", "A minus sign is missing.")
            return Diagnosis("same-direction", "Two of your vectors lie along the same line.")
    return None

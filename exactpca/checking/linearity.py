"""However a vector was rounded, one and the same serves every sample.

So scores and rebuilt samples are linear in the table, even where close eigenvalues leave the
vector itself wide open. One value that is out of line is a slip.
"""

from flint import arb_mat

from exactpca.checking.intervals import EITHER_WAY, Line, Precision, length, square
from exactpca.checking.track import Track


def odd_one_out(track: Track, precision: Precision, values: Line, stretch: float) -> int | None:
    """The sample whose value fits no vector. `stretch` bounds the length of that vector."""
    reference = track.reference
    if not reference.is_by_hand or len(values) < reference.samples:
        return None

    def apart() -> Line:
        true, used = reference.truth(reference.prepared), track.start(reference.prepared, precision)
        pairs = (zip(*rows, strict=True) for rows in zip(true, used, strict=True))
        return [length([(a - b).abs_upper() for a, b in pair]) for pair in pairs]

    errors = track.once(("apart", precision), apart)
    values = [x + error * stretch * EITHER_WAY for x, error in zip(values, errors, strict=True)]
    rests = (reference.leftover * arb_mat(len(values), 1, values)).entries()
    if all(rest.contains(0) for rest in rests):
        return None
    free = [i for i in range(len(rests)) if reference.leftover[i, i] > 0]
    return max(free, key=lambda i: (square(rests[i].mid()) / reference.leftover[i, i]).mid())

"""The sign rules. An eigenvector is fixed only up to its sign, so a convention picks one."""

from flint import ctx

from exactpca.algebra.number import Vector
from exactpca.algebra.precision import LOCK


def leading_sign(vector: Vector, rule: str) -> int:
    """The sign of the entry that the rule wants positive."""
    if rule != "largest":
        entries = vector if rule == "first" else reversed(vector)
        return next(sign for entry in entries if (sign := entry.sign()))
    with LOCK, ctx.workprec(128):
        sizes = [abs(entry.ball()) for entry in vector]
        least = max(size.lower() for size in sizes)
    leader, *rivals = (e for e, size in zip(vector, sizes, strict=True) if not size < least)
    for rival in rivals:
        if (rival * rival - leader * leader).sign() == 1:
            leader = rival
    return leader.sign() or 1

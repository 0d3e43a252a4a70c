"""Eigenvalues, which may come in any order, and the shares of the variance that they give."""

from dataclasses import replace
from itertools import accumulate

from exactpca.checking.eigen import eigen
from exactpca.checking.entries import Entries
from exactpca.checking.intervals import (
    DOWNWARD,
    EITHER_WAY,
    Grid,
    Line,
    Precision,
    add,
    hull,
    meets,
    size_key,
)
from exactpca.checking.layouts import Place
from exactpca.checking.step import Fit, Step
from exactpca.checking.track import Track
from exactpca.document.expression import Percent


def _matched(choices: dict[int, list[int]]) -> dict[int, int]:
    """As many as can be given a rank of their own, each from its list of choices."""
    owners: dict[int, int] = {}

    def place(index: int, tried: set[int]) -> bool:
        free = [rank for rank in choices[index] if rank not in owners]
        for rank in free[:1] or choices[index]:
            if rank not in tried:
                tried.add(rank)
                if rank not in owners or place(owners[rank], tried):
                    owners[rank] = index
                    return True
        return False

    for index in choices:
        place(index, set())
    return {index: rank for rank, index in owners.items()}


def traces(track: Track, precision: Precision) -> Line:
    """The sum of the matrix's diagonal."""
    if (found := eigen(track, precision)) is None:
        return track.reference.truth("total_variance")[0]
    return [precision.one(found.matrix.trace())]


class Eigenvalues(Step):
    def slot(self, place: Place, fit: Fit) -> Place:
        return 0, fit.links[place[1]]

    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        routes = [grid[0] for grid in track.routes(self.quantity, precision)]
        centres, ranks = routes[-1], range(len(routes[-1]))
        if track.kind == "own" and "charpoly" in track.held:
            centres = routes[0]
        typed = {index: entry for (_, index), entry in entries.items()}

        def nearest(index: int, among: list[int]) -> list[int]:
            gaps = {k: size_key(typed[index].value.mid() - centres[k].mid()) for k in among}
            return sorted(among, key=lambda k: (gaps[k], abs(k - index)))

        def matched(lines: Grid, indices: list[int], free: list[int]) -> dict[int, int]:
            claims = {index: typed[index].near for index in indices}
            return _matched(
                {
                    index: nearest(index, [k for k in free if any(meets(r[k], c) for r in lines)])
                    for index, c in claims.items()
                }
            )

        links = matched(routes[-1:], list(typed), list(ranks))
        if len(links) < len(typed) and len(routes) > 1:
            wider = matched(routes, list(typed), list(ranks))
            if len(wider) < len(centres) or _adds_up(track, entries, precision):
                links = wider
        # Rounding can make close roots overlap, but not change places.
        by_size = sorted(links, key=lambda index: (-typed[index].value.mid(), links[index]))
        links = dict(zip(by_size, sorted(links.values()), strict=True))
        missed = [index for index in typed if index not in links]
        free = sorted(set(ranks) - set(links.values()))
        if len(missed) == len(free):  # keep the writer's own order of size
            by_size = sorted(missed, key=lambda index: -typed[index].value.mid())
            links |= dict(zip(by_size, free, strict=True))
        else:
            for index in missed:
                links[index] = nearest(index, free)[0]
                free.remove(links[index])
        return Fit(frozenset((0, index) for index in missed), links)

    def hold(self, track: Track, entries: Entries, precision: Precision, fit: Fit) -> Track:
        return replace(super().hold(track, entries, precision, fit), ranks=fit.links)


def _adds_up(track: Track, entries: Entries, precision: Precision) -> bool:
    """A rounded polynomial can move close roots far, but not their sum."""
    sums = traces(track, precision)
    if (0, 1) in (typed := track.ranges("charpoly")):
        sums = [*sums, -typed[0, 1]]
    slack = precision.unit(sums[0]) * (len(entries) - 2) * EITHER_WAY / 2
    total = add(entry.cell for entry in entries.values()) + slack
    return any(meets(total, each) for each in sums)


def order(track: Track, precision: Precision) -> list[int]:
    """The ranks from PC1 down. A wrong eigenvalue can change it."""
    ranks = list(track.terms.order or range(track.reference.listed))
    if track.terms.order or track.kind != "own" or "eigenvalues" not in track.held:
        return ranks
    values = track.start("eigenvalues", precision)[0]
    real = [rank for rank in ranks if values[rank].is_finite()]
    return sorted(real, key=lambda rank: -values[rank].mid()) + sorted(set(ranks) - set(real))


def rivals(track: Track, precision: Precision, position: int) -> list[int]:
    """The ranks that may be taken for that component, since rounding can tie close eigenvalues."""
    rank = order(track, precision)[position]
    if (found := eigen(track, precision)) is None:
        return [rank]
    held = track.ranges("eigenvalues")
    if not held and "eigenvectors" in track.held:  # they may have been paired with hidden roots
        held = {(0, k): x for k, x in enumerate(track.start("eigenvalues", precision)[0])}
    values = [held.get((0, k), value) for k, value in enumerate(found.values)]
    values = precision.rounded(values[: track.reference.listed])
    tied = (k for k, value in enumerate(values) if meets(value, values[rank]))
    # Someone whose slip has changed the order may well keep to the one that they began with.
    return list(dict.fromkeys([rank, *tied, *[position] * (not track.terms.order)]))


def total_variance(track: Track, precision: Precision) -> list[Grid]:
    totals = traces(track, precision)
    if "eigenvalues" in track.held:
        totals = [add(track.start("eigenvalues", precision)[0]), *totals]
    elif not all(map(precision.keeps, track.routes("eigenvalues", precision)[-1][0])):
        # It may be the sum of eigenvalues that were rounded unseen.
        totals = [totals[0] + precision.unit(totals[0]) * (track.reference.size - 1) * DOWNWARD]
    return [[[total]] for total in totals]


def _totals(track: Track, precision: Precision) -> Line:
    """What the eigenvalues can have been divided by."""
    if "total_variance" in track.held or "eigenvalues" in track.held:
        totals = [grid[0][0] for grid in track.routes("total_variance", precision)]
        first, *others = precision.rounded([*track.ranges("total_variance").values(), *totals])
        return [hull([first, *(total for total in others if meets(total, first))]), *others]
    (trace,) = traces(track, precision)
    return [trace.union(track.routes("total_variance", precision)[0][0][0].lower())]


def shares(track: Track, precision: Precision) -> list[Grid]:
    values = track.start("eigenvalues", precision)[0]
    return [[[value / total for value in values]] for total in _totals(track, precision)]


def cumulative_shares(track: Track, precision: Precision) -> list[Grid]:
    ranks = order(track, precision)
    parts, values = (
        list(accumulate(track.start(name, precision)[0][rank] for rank in ranks))
        for name in ("explained_variance_ratio", "eigenvalues")
    )
    return [[parts], *([[x / total for x in values]] for total in _totals(track, precision))]


class Shares(Step):
    """PC1 first, or in the order of the writer's own list of eigenvalues."""

    def slot(self, place: Place, fit: Fit) -> Place:
        return 0, fit.links[place[1]]

    def fit(self, track: Track, entries: Entries, precision: Precision) -> Fit:
        is_percent = all(isinstance(entry.form, Percent) for entry in entries.values())
        if is_percent and (precision.places or 0) > 2 and "eigenvalues" not in track.held:
            precision = Precision(max((precision.places or 0) - 2, 2))  # 79.9% of 2.67/3.34
        orders = [dict(enumerate(order(track, precision)))]
        if all(index in track.ranks for _, index in entries):
            orders.append(dict(track.ranks))
        fits = []
        for links in orders:
            by_rank = {(0, links[index]): entry for (_, index), entry in entries.items()}
            missed = super().fit(track, by_rank, precision).missed
            fits.append(Fit(frozenset(at for at in entries if (0, links[at[1]]) in missed), links))
        return min(fits, key=lambda fit: len(fit.missed))

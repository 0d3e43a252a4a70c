"""What the steps from the means to the covariance can give, by the usual ways of working."""

from collections.abc import Callable
from dataclasses import replace

from flint import arb, arb_mat

from exactpca.checking.intervals import (
    DOWNWARD,
    EITHER_WAY,
    ONE,
    Grid,
    Line,
    Precision,
    add,
    columns,
    is_sharp,
    largest,
    meets,
    root,
    ten,
)
from exactpca.checking.track import Numbers, Track


def _symmetric(size: int, entry: Callable[[int, int], arb]) -> Grid:
    upper = {(i, j): entry(i, j) for i in range(size) for j in range(i, size)}
    return [[upper[min(i, j), max(i, j)] for j in range(size)] for i in range(size)]


def origin(track: Track, precision: Precision) -> Line:
    reference = track.reference
    if reference.convention.center and reference.problem.has_data:
        return track.start("mean", precision)[0]
    return reference.truth("origin")[0]


def mean(track: Track, precision: Precision) -> list[Grid]:
    return [track.reference.truth("mean")]


def centered(track: Track, precision: Precision) -> list[Grid]:
    centre = origin(track, precision)
    return [[list(map(arb.__sub__, row, centre)) for row in track.reference.truth("data")]]


def standardized(track: Track, precision: Precision) -> list[Grid]:
    std = track.start("std", precision)[0]
    return [[list(map(arb.__truediv__, row, std)) for row in track.start("centered", precision)]]


def _summed(table: Grid, precision: Precision) -> Grid:
    """The sums of products of the columns, where each product may have been rounded."""
    by_column = columns(table)
    if all(is_sharp(value) for row in table for value in row):

        def entry(i: int, j: int) -> arb:
            return add(precision.rounded(list(map(arb.__mul__, by_column[i], by_column[j]))))

        return _symmetric(len(by_column), entry)
    matrix = arb_mat(table)
    return _with_rounded_terms((matrix.transpose() * matrix).tolist(), len(table), precision)


def _with_rounded_terms(sums: Grid, count: int, precision: Precision) -> Grid:
    """Squares can lose a unit each or gain half of one. Other products have both signs."""
    size = len(sums)
    units = _symmetric(size, lambda i, j: precision.unit(root(sums[i][i] * sums[j][j]) / count))
    slack = {True: DOWNWARD * count, False: EITHER_WAY * count}
    return _symmetric(size, lambda i, j: sums[i][j] + units[i][j] * slack[i == j])


def _moved(track: Track, shift: Callable[[int, int], arb]) -> Grid:
    scatter, samples = track.reference.truth("scatter"), track.reference.samples
    return _symmetric(len(scatter), lambda i, j: scatter[i][j] + shift(i, j) * samples)


def _cut(value: arb, places: int, half: float = 0) -> arb:
    """Truncated, or with `half` rounded."""
    size = (abs(value.mid()) * ten(places) + (half + 1e-9)).mid().floor() * ten(-places)
    return -size if value < 0 else size


def _by_deviations(track: Track, precision: Precision) -> list[Grid]:
    reference = track.reference
    if not reference.problem.has_data:
        return [reference.truth("scatter")]
    errors = list(map(arb.__sub__, origin(track, precision), reference.truth("origin")[0]))
    # Deviations add up to zero, so an error in the means enters only as a product of two.
    shifted = _moved(track, lambda i, j: errors[i] * errors[j])
    if not reference.is_by_hand:
        return [shifted]
    shared = Track(reference, "honest", track.terms, results=reference.results)
    is_data_kept = shared.once(
        ("data", precision),
        lambda: all(precision.keeps(value) for row in reference.truth("data") for value in row),
    )
    if "mean" in track.slips and "centered" not in track.held and is_data_kept:
        return [_with_rounded_terms(shifted, reference.samples, precision)]
    if track.kind == "own" or not is_data_kept or all(map(is_sharp, errors)):
        return [_summed(track.start("centered", precision), precision)]
    true = reference.truth("centered")
    if "centered" in track.held:
        face = track.held["centered"].face
        typed = [[face.get((i, j), x) for j, x in enumerate(row)] for i, row in enumerate(true)]
        is_final = track.again("centered", precision) != precision
        others = _products(typed, None if is_final else precision.places)
    else:
        others = shared.once(("cut", precision), lambda: _products(true, precision.places))
    for sums in others:
        shifted = [list(map(arb.union, *pair)) for pair in zip(shifted, sums, strict=True)]
    return [_with_rounded_terms(shifted, reference.samples, precision)]


def _products(table: Grid, places: int | None) -> list[Grid]:
    """The sums of products of the deviations as they stand, rounded, and truncated."""
    tables = [table]
    if places is not None:
        tables += [[[_cut(x, places, half) for x in row] for row in table] for half in (0, 0.5)]
    return [(each.transpose() * each).tolist() for each in map(arb_mat, tables)]


def _by_shortcut(track: Track, precision: Precision) -> list[Grid]:
    """Σxy − n·x̄·ȳ magnifies the rounding of the means, so each rounding is tried by itself."""
    reference = track.reference
    is_centred = reference.problem.has_data and reference.convention.center
    if not is_centred or "centered" in track.held:
        return []
    true, choices = reference.truth("mean")[0], []
    if "mean" in track.held:
        choices.append([track.held["mean"].face.get((0, j), x) for j, x in enumerate(true)])
    elif (places := precision.places) is not None:
        choices += [[_cut(value, places, half) for value in true] for half in (0.5, 0)]

    def sums(used: Line) -> Grid:
        slack = precision.unit(largest(true) ** 2) * EITHER_WAY
        return _moved(track, lambda i, j: true[i] * true[j] - used[i] * used[j] + slack)

    return [sums(used) for used in choices if not all(map(arb.overlaps, used, true))]


def _scatters(track: Track, precision: Precision) -> list[Grid]:
    def routes() -> list[Grid]:
        shortcuts = _by_shortcut(track, precision)
        if track.shortcut is not None and shortcuts[track.shortcut :]:
            return [shortcuts[track.shortcut]]
        return _by_deviations(track, precision) + shortcuts

    return track.once(("scatter", precision), routes)


def scatter(track: Track, precision: Precision) -> list[Grid]:
    found, reference = _scatters(track, precision), track.reference
    if not reference.convention.standardize:
        return found
    divisor = reference.analysis.divisor
    # The z-scores are judged later, so these are worked out apart.
    apart = replace(track, results=dict(track.results))
    return found + [
        [[x * divisor for x in r] for r in grid] for grid in covariance(apart, precision)
    ]


def _with_typed(grids: list[Grid], typed: Numbers) -> list[Grid]:
    return [
        [[typed.get((i, j), value) for j, value in enumerate(row)] for i, row in enumerate(grid)]
        for grid in grids
    ]


def _sums(track: Track, precision: Precision) -> list[Grid]:
    """The sums of products, also with any that were typed put in."""
    found, typed = _scatters(track, precision), track.taken("scatter", precision)
    if not typed:
        return found
    return _with_typed(found, typed) + found * track.reference.convention.standardize


def _divided(sums: list[Grid], divisor: int) -> list[Grid]:
    return [[[value / divisor for value in row] for row in grid] for grid in sums]


def data_covariance(track: Track, precision: Precision) -> list[Grid]:
    return _divided(_sums(track, precision), track.reference.analysis.inner_divisor)


def _variances(track: Track, precision: Precision) -> list[Grid]:
    """The data's own covariances, with any that were typed put in."""
    if track.reference.problem.is_wide:
        return []
    return _with_typed(track.routes("data_covariance", precision), track.ranges("data_covariance"))


def std(track: Track, precision: Precision) -> list[Grid]:
    return [
        [[root(precision.one(row[i])) for i, row in enumerate(grid)]]
        for grid in _variances(track, precision)
    ] or [track.reference.truth("std")]


def covariance(track: Track, precision: Precision) -> list[Grid]:
    reference = track.reference
    analysis, size = reference.analysis, reference.size
    if not reference.convention.standardize:
        return _divided(_sums(track, precision), analysis.divisor)
    routes, scale = [], ONE * analysis.inner_divisor / analysis.divisor
    if reference.problem.has_data and reference.is_by_hand:
        routes = _divided(
            [_summed(track.start("standardized", precision), precision)], analysis.divisor
        )
        for i, row in enumerate(routes[0]):  # the diagonal is known without any sum
            row[i] = row[i].union(scale)
        if "standardized" in track.held and track.kind == "honest":
            return routes
    spreads = track.start("std", precision)[0]

    def ratios(grid: Grid) -> Grid:
        def entry(i: int, j: int) -> arb:
            ratio = precision.one(grid[i][j]) / precision.one(spreads[i] * spreads[j]) * scale
            return ratio if i != j or meets(ratio, scale) else scale

        return _symmetric(size, entry)

    return routes + list(map(ratios, _variances(track, precision))) or [
        reference.truth("covariance")
    ]


def correlation(track: Track, precision: Precision) -> list[Grid]:
    """Worked out on the side, from the covariance and perhaps the standard deviations."""
    matrix = track.start("covariance", precision)
    choices = [precision.rounded([root(row[i]) for i, row in enumerate(matrix)])]
    choices += track.start("std", precision) if "std" in track.held else []
    return [
        _symmetric(len(matrix), lambda i, j, s=s: matrix[i][j] / precision.one(s[i] * s[j]))  # type: ignore[misc]
        for s in choices
    ]

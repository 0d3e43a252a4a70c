"""The figures of a solution. Coordinates are made tame here, while they are still exact."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from flint import arb, ctx

from exactpca.algebra.number import Number, Rows
from exactpca.algebra.precision import LOCK
from exactpca.derivation.names import Names
from exactpca.derivation.style import Style
from exactpca.document.figures import MOST_GROUPS, Figure, Series
from exactpca.solvers.analysis import Analysis

NAMES = ("axes", "biplot", "scree")

MOST_POINTS, MOST_NAMED, MOST_PROJECTED, MOST_ARROWS, MOST_BARS = 600, 12, 30, 13, 30
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Point = tuple[float, float]


def figure(analysis: Analysis, name: str, style: Style | None = None) -> Figure | None:
    """None where the problem has no such figure. The style decides what samples are called."""
    with LOCK, ctx.workprec(53):
        return _figure(analysis, name, style)


def _figure(analysis: Analysis, name: str, style: Style | None) -> Figure | None:
    if analysis.table.parameters or analysis.size < 2:
        return None
    if name == "scree":
        return _scree(analysis)
    if not analysis.problem.has_data or any(j < 2 for j in analysis.undetermined):
        return None
    names = _names(analysis, style or Style())
    if analysis.size == 2:
        return _axes(analysis, names) if name == "axes" else None
    return _biplot(analysis, names) if name == "biplot" else None


def _axes(analysis: Analysis, names: tuple[str, ...]) -> Figure:
    indices, convention = _drawn(analysis), analysis.convention
    deviations, unit, note = _in_units([analysis.prepared(r) for r in analysis.table.rows(indices)])
    reach = max(math.hypot(*point) for point in deviations) or 1
    centre, labels = [0.0, 0.0], []
    for j, name in enumerate(map(_short, analysis.table.features)):
        origin = float(_near(analysis.origin[j]) / unit)
        if convention.standardize:
            name += ", standardised"
        elif abs(origin) > 500 * reach:  # the ticks could not tell the points apart
            name += " − its mean"
        else:
            centre[j] = origin
        labels.append(name + note)

    def moved(x: float, y: float) -> Point:
        return centre[0] + x, centre[1] + y

    directions = [(float(a), float(b)) for a, b in analysis.components]
    guides = [moved(t * reach * a, t * reach * b) for a, b in directions for t in (-4, 4)]
    # An arrow is as long as the spread along it, but never too short to see.
    spreads = [math.hypot(*(x * a + y * b for x, y in deviations)) for a, b in directions]
    lengths = [reach * max(0.8 * spread / (max(spreads) or 1), 0.2) for spread in spreads]
    tips = [moved(size * a, size * b) for size, (a, b) in zip(lengths, directions, strict=True)]
    middle = "mean" if convention.center else "origin"
    series = [
        Series("guides", tuple(guides)),
        *_samples(analysis, [moved(*p) for p in deviations], names, "samples"),
        Series("cross", (moved(0, 0),), middle),
        Series("arrows", (moved(0, 0), tips[0], moved(0, 0), tips[1]), labels=("PC1", "PC2")),
    ]
    if len(indices) <= MOST_PROJECTED:
        a, b = directions[0]
        feet = [((x * a + y * b) * a, (x * a + y * b) * b) for x, y in deviations]
        ends = tuple(moved(*end) for pair in zip(deviations, feet, strict=True) for end in pair)
        series.append(Series("segments", ends, "projection onto PC1"))
    caption = f"The samples and their principal axes, which cross at the {middle}."
    return Figure("axes", caption + _sampling(analysis), labels[0], labels[1], tuple(series), True)


def _biplot(analysis: Analysis, names: tuple[str, ...]) -> Figure:
    scores, _, note = _in_units(analysis.scores_of(analysis.table, _drawn(analysis), 2))
    first, second = analysis.component(0), analysis.component(1)
    weights = [(float(a), float(b)) for a, b in zip(first, second, strict=True)]
    order = sorted(range(analysis.size), key=lambda i: -math.hypot(*weights[i]))[:MOST_ARROWS]
    longest = math.hypot(*weights[order[0]])
    shown = [i for i in order if math.hypot(*weights[i]) > 0.05 * longest]
    stretch = 0.8 * (max(math.hypot(*point) for point in scores) or 1) / longest
    tips = [(stretch * weights[i][0], stretch * weights[i][1]) for i in shown]
    arrows = Series(
        "arrows",
        tuple(end for tip in tips for end in ((0.0, 0.0), tip)),
        labels=tuple(_short(analysis.table.features[i]) for i in shown),
    )
    caption = (
        "The scores on the first two components. Each arrow shows a feature's entries in those "
        "components, to a common scale."
    )
    if len(shown) < analysis.size:
        kept = f"{len(shown)} longest" if len(shown) > 1 else "longest"
        caption += f" Only the {kept} of the {analysis.size:,} arrows "
        caption += "are drawn." if len(shown) > 1 else "is drawn."
    series = (*_samples(analysis, scores, names), arrows)
    return Figure("biplot", caption + _sampling(analysis), "PC1" + note, "PC2" + note, series, True)


def _samples(
    analysis: Analysis, points: Sequence[Point], names: tuple[str, ...], legend: str = ""
) -> list[Series]:
    """One series, or one for each of the largest classes and one for the rest."""
    table = analysis.table
    if table.grouped_by is None:
        return [Series("points", tuple(points), legend, names)]
    classes = [table.group(i) for i in _drawn(analysis)]
    counts = Counter(filter(None, classes))
    shown = sorted((name for name, _ in counts.most_common(MOST_GROUPS)), key=_natural)
    series = []
    for group, name in (*enumerate(shown), (MOST_GROUPS, None)):
        members = [i for i, of in enumerate(classes) if (of if of in shown else None) == name]
        text = name or ("others" if len(counts) > MOST_GROUPS else "no class")
        if name and name.lstrip("-").isdigit():
            text = f"{table.grouped_by or 'class'} {name}"
        if members:
            labels = tuple(names[i] for i in members) if names else ()
            chosen = tuple(points[i] for i in members)
            series.append(Series("points", chosen, _short(text, lower=False), labels, group))
    return series


def _natural(name: str) -> list[str]:
    """Class 2 comes before class 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _scree(analysis: Analysis) -> Figure:
    values, total = analysis.eigenvalues, _near(analysis.total_variance)
    shares = [float(100 * _near(value) / total) for value in values[:MOST_BARS]]
    series = (
        Series("bars", tuple(enumerate(shares, 1)), "each component"),
        Series("line", tuple(enumerate(accumulate(shares), 1)), "cumulative"),
    )
    caption = "Scree plot: the share of the variance that each component holds."
    if len(values) > MOST_BARS:
        caption += f" The first {MOST_BARS} of {len(values):,} are drawn."
    return Figure("scree", caption, "component", "share of variance (%)", series)


def _near(number: Number) -> arb:
    """Like a float, but with no limit on its exponent."""
    return number.approximation(32).mid()


def _in_units(rows: Rows) -> tuple[list[Point], arb, str]:
    """The points in a power of ten that gives short ticks, that unit, and a note for the axes."""
    points = [(_near(x), _near(y)) for x, y in rows]
    largest = max(abs(value) for point in points for value in point)
    exponent = 0 if largest.is_zero() else math.floor(float(largest.log() / arb(10).log()))
    exponent = 0 if -2 <= exponent <= 3 else exponent
    unit = arb(10) ** exponent
    note = f" (in units of 10{str(exponent).translate(_RAISED)})" if exponent else ""
    return [(float(x / unit), float(y / unit)) for x, y in points], unit, note


def _drawn(analysis: Analysis) -> Sequence[int]:
    samples = analysis.table.samples
    if samples <= MOST_POINTS:
        return range(samples)
    from random import Random

    # Every nth row could fall in step with a pattern in the table.
    return sorted(Random(0).sample(range(samples), MOST_POINTS))


def _sampling(analysis: Analysis) -> str:
    samples = analysis.table.samples
    if samples <= MOST_POINTS:
        return ""
    return f" The points are a random {MOST_POINTS} of the {samples:,} samples."


def _names(analysis: Analysis, style: Style) -> tuple[str, ...]:
    table, names = analysis.table, Names(analysis, style)
    if table.samples > MOST_NAMED:
        return ()
    symbols = (names.sample(table, i) for i in range(table.samples))
    return tuple(_short(symbol.name) + symbol.sub.translate(_LOWERED) for symbol in symbols)


def _short(name: str, lower: bool = True) -> str:
    if lower and re.fullmatch("[A-Za-z][0-9]+", name):
        return name.translate(_LOWERED)
    return name if len(name) <= 28 else name[:27] + "…"

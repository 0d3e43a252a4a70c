"""A figure's limits, size and label positions, so that pgfplots and matplotlib draw alike."""

import math
from typing import NamedTuple

from exactpca.document.figures import MOST_GROUPS, Figure, Series

Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]

_WIDTH, _HEIGHT, _MARGIN = 9.0, 6.4, 0.7  # centimetres
_LETTER_WIDTH, _LETTER_HEIGHT = 0.165, 0.36
# The first five are from Okabe and Ito's set for colour-blind readers. Red is kept for arrows.
_COLOURS = (
    *("0072B2", "E69F00", "009E73", "CC79A7", "56B4E9"),
    *("8C564B", "000000", "7B4FB5", "8A9A1B", "17505E"),
)
_SHAPES = ("circle", "triangle", "square", "diamond", "pentagon")
# Where a label may stand, best first: how far from its point, which way, and on which side.
_CHOICES = [(0.0, 0.0, turn) for turn in (0, 45, -45, 90, -90, 135, -135, 180)] + [
    (distance, swing, turn)
    for distance in (0.5, 1.0, 1.6)
    for swing in (0.0, 0.6, -0.6)
    for turn in (0, 45, -45)
]


class Label(NamedTuple):
    text: str
    of: Point
    at: Point  # where it stands; if that is away from its point, a thin line joins them
    angle: int  # the side of its point on which it stands, in degrees
    of_arrow: bool


class Frame(NamedTuple):
    x: Point
    y: Point
    width: float
    height: float
    x_ticks: list[int]  # whole numbers under bars; otherwise left to the plotter
    labels: list[Label]


def pairs(series: Series) -> list[tuple[Point, Point]]:
    return list(zip(series.points[::2], series.points[1::2], strict=True))


def is_crowd(figure: Figure) -> bool:
    """So many points that they are drawn small."""
    return sum(len(series.points) for series in figure.series if series.kind == "points") > 40


def group_look(group: int) -> tuple[str, str]:
    """A class's colour as RRGGBB, and its shape, which tells it apart in print as well."""
    if group == MOST_GROUPS:
        return "A0A0A0", "circle"
    return _COLOURS[group], _SHAPES[group % len(_SHAPES)]


def legend_columns(figure: Figure, view: Frame) -> int:
    """How many entries of the legend fit side by side."""
    widths = [0.9 + 0.14 * len(series.legend) for series in figure.series if series.legend]
    fitting = (
        count
        for count in range(len(widths), 0, -1)
        if sum(max(widths[j::count]) for j in range(count)) <= view.width + 1
    )
    return next(fitting, 1)


def frame(figure: Figure, room: float = 15) -> Frame:
    """`room` is the width in centimetres that the figure may take, with its axis labels."""
    # Guides run to the edge of whatever the other series need.
    points = [p for series in figure.series if series.kind != "guides" for p in series.points]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    bars = [x for series in figure.series if series.kind == "bars" for x, _ in series.points]
    if bars:
        ticks = [round(x) for x in bars if len(bars) <= 15 or x == 1 or x % 5 == 0]
        return Frame(
            (0.4, max(xs) + 0.6),
            (min(0, *ys), 1.05 * max(ys)),
            min(_WIDTH, room - 1.6),
            4.6,
            ticks,
            [],
        )
    names = [name for series in figure.series if series.kind == "arrows" for name in series.labels]
    # Long names at the tips of arrows need a margin of their own.
    spare = max(0, min(2.4, _LETTER_WIDTH * max(map(len, names), default=0) - 1.2))
    width, height = min(_WIDTH + 2 * spare, room - 1.6), _HEIGHT + 2 * (len(names) > 6)
    x_unit = (max(xs) - min(xs)) / (_WIDTH - 2 * _MARGIN) * max(1, (_WIDTH + spare) / width)
    y_unit = (max(ys) - min(ys)) / (height - 2 * _MARGIN)
    if figure.equal_aspect:
        x_unit = y_unit = max(x_unit, y_unit)
    x, y = _limits(xs, x_unit or 1, width), _limits(ys, y_unit or 1, height)
    view = Frame(x, y, width, height, [], [])
    return view._replace(labels=_labels(figure, view))


def _limits(values: list[float], unit: float, length: float) -> Point:
    middle = (min(values) + max(values)) / 2
    return middle - unit * length / 2, middle + unit * length / 2


def _labels(figure: Figure, view: Frame) -> list[Label]:
    """Each label on the side of its point where it covers least, outwards by preference."""

    def on_paper(point: Point) -> Point:
        x = (point[0] - view.x[0]) / (view.x[1] - view.x[0]) * view.width
        return x, (point[1] - view.y[0]) / (view.y[1] - view.y[0]) * view.height

    wanted: list[tuple[str, Point, Point, bool]] = []
    spots: list[Point] = []
    named: dict[Point, list[str]] = {}
    centre = (sum(view.x) / 2, sum(view.y) / 2)
    for series in figure.series:
        if series.kind in ("arrows", "segments", "guides"):
            for start, end in pairs(series):
                spots += _along(on_paper(start), on_paper(end), view)
        if series.kind == "arrows":
            arrows = zip(series.labels, pairs(series), strict=False)
            wanted[:0] = [(text, tip, tail, True) for text, (tail, tip) in arrows]
        elif series.labels:
            for point, text in zip(series.points, series.labels, strict=True):
                named.setdefault(point, []).append(text)
    wanted += [(", ".join(texts), point, centre, False) for point, texts in named.items()]
    spots += map(on_paper, named)
    taken = [(x - 0.06, y - 0.06, x + 0.06, y + 0.06) for x, y in spots]
    paper = (0.0, 0.0, view.width, view.height)
    leaders = all(series.kind != "guides" for series in figure.series)
    labels = []
    for text, at, origin, of_arrow in wanted:
        (x, y), (x0, y0) = on_paper(at), on_paper(origin)
        direction = math.atan2(y - y0, x - x0)
        outwards = 45 * round(math.degrees(direction) / 45)
        best = (math.inf, 0, paper, 0.0, 0.0)
        for distance, swing, turn in _CHOICES if of_arrow and leaders else _CHOICES[:8]:
            dx, dy = distance * math.cos(direction + swing), distance * math.sin(direction + swing)
            area = _area(text, x + dx, y + dy, outwards + turn)
            cost = sum(_overlap(area, other) for other in taken) + 0.004 * distance
            cost += 3 * (_overlap(area, area) - _overlap(area, paper))
            if cost < best[0] - 1e-9:
                best = (cost, (outwards + turn) % 360, area, dx, dy)
            if best[0] < 0.004 * distance + 1e-9:
                break
        _, angle, area, dx, dy = best
        taken.append(area)
        stands = (
            at[0] + dx / view.width * (view.x[1] - view.x[0]),
            at[1] + dy / view.height * (view.y[1] - view.y[0]),
        )
        labels.append(Label(text, at, stands, angle, of_arrow))
    return labels


def _along(start: Point, end: Point, view: Frame) -> list[Point]:
    """Spots on a line, close enough that no label fits between them."""
    steps = 1 + int(math.dist(start, end) / 0.25)
    across, up = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
    spots = ((start[0] + i * across, start[1] + i * up) for i in range(1, steps + 1))
    return [(x, y) for x, y in spots if 0 < x < view.width and 0 < y < view.height]


def side(angle: int) -> tuple[int, int]:
    """An angle as steps across and up, each −1, 0 or 1."""
    return round(math.cos(math.radians(angle))), round(math.sin(math.radians(angle)))


def _area(text: str, x: float, y: float, angle: int) -> Rectangle:
    across, up = side(angle)
    half_width, half_height = _LETTER_WIDTH * len(text) / 2, _LETTER_HEIGHT / 2
    x, y = x + across * (half_width + 0.08), y + up * (half_height + 0.07)
    return x - half_width, y - half_height, x + half_width, y + half_height


def _overlap(a: Rectangle, b: Rectangle) -> float:
    if a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]:
        return 0
    return (min(a[2], b[2]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[1], b[1]))

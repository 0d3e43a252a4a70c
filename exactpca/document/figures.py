"""A figure as data. Each renderer draws the same description."""

from dataclasses import dataclass
from typing import Literal

MOST_GROUPS = 10  # classes with a look of their own; that number marks the points of all others


@dataclass(frozen=True)
class Series:
    """Marks of one kind. `segments`, `guides` and `arrows` take their points in pairs: from, to.

    A guide is a long line that the edge of the figure cuts off.
    """

    kind: Literal["points", "cross", "line", "bars", "segments", "guides", "arrows"]
    points: tuple[tuple[float, float], ...]
    legend: str = ""
    labels: tuple[str, ...] = ()  # one for each point, or for each arrow
    group: int | None = None  # of points: which class they are, for their colour and shape


@dataclass(frozen=True)
class Figure:
    name: str  # what `solution.plot(name)` calls it
    caption: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    equal_aspect: bool = False

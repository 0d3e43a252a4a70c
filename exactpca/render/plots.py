"""A figure drawn by matplotlib, without pyplot: no window opens and no global state changes."""

import io
import warnings
from base64 import b64encode
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Drawing
from matplotlib.font_manager import get_font_names

from exactpca.document.figures import Figure, Series
from exactpca.errors import InputError, OutputError
from exactpca.render.characters import OTHER_FONTS, visible
from exactpca.render.layout.frame import (
    Frame,
    frame,
    group_look,
    is_crowd,
    legend_columns,
    pairs,
    side,
)

_BLUE, _MID_BLUE, _PALE_BLUE = "#1f3d8c", "#8496c9", "#a9b6dc"
_RED, _PALE_RED, _GREY = "#a61b1b", "#d38d8d", "#808080"
_LEFT, _RIGHT, _BELOW, _ABOVE = 1.9, 1.1, 1.3, 0.9  # centimetres round the axes
_LEGEND_ROW = 0.43
_MARKERS = {"circle": "o", "triangle": "^", "square": "s", "diamond": "d", "pentagon": "p"}
_CENTIMETRE = 1 / 2.54
_NO_DATE: dict[str, dict[str, str | None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def draw(figure: Figure) -> Drawing:
    installed = set(get_font_names())
    fonts = ["sans-serif", *(name for name in OTHER_FONTS if name in installed)]
    with matplotlib.rc_context({"font.family": fonts, "text.usetex": False}):
        return _drawn(figure)


def _drawn(figure: Figure) -> Drawing:
    view = frame(figure)
    legends = [visible(series.legend) for series in figure.series if series.legend]
    columns = legend_columns(figure, view)
    above = _ABOVE + _LEGEND_ROW * (max(len(legends) - 1, 0) // columns)
    width, height = _LEFT + view.width + _RIGHT, _BELOW + view.height + above
    drawing = _Displayable(figsize=(width * _CENTIMETRE, height * _CENTIMETRE))
    axes = drawing.add_axes(
        (_LEFT / width, _BELOW / height, view.width / width, view.height / height)
    )
    marks = [_plot(axes, series, is_crowd(figure)) for series in figure.series]
    axes.set(xlim=view.x, ylim=view.y)
    if figure.equal_aspect:
        axes.set_aspect("equal")
    if view.x_ticks:
        axes.set_xticks(view.x_ticks)
    axes.locator_params(axis="y" if view.x_ticks else "both", nbins=6, steps=[1, 2, 5, 10])
    axes.tick_params(labelsize=8)
    # Users' labels are text, even with dollar signs in them.
    axes.set_xlabel(visible(figure.x_label), fontsize=9, parse_math=False)
    axes.set_ylabel(visible(figure.y_label), fontsize=9, parse_math=False)
    _label(axes, view)
    if legends:
        named = [mark for mark, series in zip(marks, figure.series, strict=True) if series.legend]
        # Matplotlib fills columns first, and a reader goes by rows.
        order = sorted(range(len(legends)), key=lambda i: i % columns)
        legend = axes.legend(
            [named[i] for i in order],
            [legends[i] for i in order],
            loc="lower center",
            bbox_to_anchor=(0.5, 1),
            ncols=columns,
            frameon=False,
            fontsize=8,
            handletextpad=0.4,
            columnspacing=1.2,
        )
        for text in legend.get_texts():
            text.set_parse_math(False)
    return drawing


def image(figure: Figure, format: str, *, dpi: int = 200) -> bytes:
    """The same figure always gives the same bytes."""
    if format not in ("png", "svg", "pdf"):
        raise InputError(f"A figure can be png, svg or pdf, not {format!r}.")
    with warnings.catch_warnings():
        # In SVG the text stays text, so the viewer's fonts set any script.
        warnings.filterwarnings("ignore" if format == "svg" else "error", "Glyph .* missing")
        try:
            return _saved(draw(figure), format, dpi)
        except UserWarning as warning:
            raise OutputError(
                "None of the usual fonts for the letters in the figure's labels is installed. "
                "Save it as .svg, which uses the viewer's fonts."
            ) from warning


def data_url(figure: Figure, format: str) -> str:
    kind = "svg+xml" if format == "svg" else format
    return f"data:image/{kind};base64,{b64encode(image(figure, format, dpi=100)).decode()}"


def _saved(drawing: Drawing, format: str, dpi: int) -> bytes:
    stream = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "exactpca", "svg.fonttype": "none"}):
        drawing.savefig(stream, format=format, dpi=dpi, metadata=_NO_DATE.get(format))
    return stream.getvalue()


class _Displayable(Drawing):
    """Shows in a notebook even if pyplot, which sets that up, was never imported."""

    def _repr_png_(self) -> bytes:
        return _saved(self, "png", 110)


def _plot(axes: Axes, series: Series, crowded: bool) -> Any:
    """Draw the series, and give what stands for it in a legend."""
    xs, ys = [x for x, _ in series.points], [y for _, y in series.points]
    if series.group is not None:
        colour, shape = group_look(series.group)
        size = 2.8 if crowded else 4.4
        return axes.plot(xs, ys, _MARKERS[shape], color=f"#{colour}", markersize=size, zorder=3)[0]
    if series.kind == "points":
        size, colour = (2.2, _MID_BLUE) if crowded else (4, _BLUE)
        return axes.plot(xs, ys, "o", color=colour, markersize=size, zorder=3)[0]
    if series.kind == "cross":
        return axes.plot(xs, ys, "+", color="black", markersize=9, mew=1.6, zorder=5)[0]
    if series.kind == "line":
        return axes.plot(xs, ys, "o-", color=_RED, markersize=3, linewidth=1.1)[0]
    if series.kind == "bars":
        return axes.bar(xs, ys, 0.6, color=_PALE_BLUE, edgecolor=_BLUE, linewidth=0.6)
    if series.kind == "arrows":
        style = {"arrowstyle": "-|>", "color": _RED, "lw": 1.1, "shrinkA": 0, "shrinkB": 0}
        for tail, tip in pairs(series):
            axes.annotate("", tip, tail, arrowprops=style, zorder=4)
        return axes.plot([], [], color=_RED, linewidth=1.1)[0]
    gap = float("nan")  # lifts the pen between segments
    xs, ys = ([v for a, z in pairs(series) for v in (a[i], z[i], gap)] for i in (0, 1))
    colour, dashes = (_GREY, "--") if series.kind == "segments" else (_PALE_RED, "-")
    return axes.plot(xs, ys, dashes, color=colour, linewidth=0.7)[0]


def _label(axes: Axes, view: Frame) -> None:
    for label in view.labels:
        if label.of != label.at:
            axes.plot(*zip(label.of, label.at, strict=True), color=_GREY, linewidth=0.4)
        across, up = side(label.angle)
        axes.annotate(
            visible(label.text),
            label.at,
            (2.5 * across, 2.5 * up),
            textcoords="offset points",
            ha=("center", "left", "right")[across],
            va=("center", "bottom", "top")[up],
            color=_RED if label.of_arrow else "black",
            fontsize=8,
            parse_math=False,
            zorder=6,
        )

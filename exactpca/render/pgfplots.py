"""A figure as a pgfplots picture, so that the .tex stays one file."""

import textwrap

from exactpca.document.figures import Figure, Series
from exactpca.render.latex_text import escape
from exactpca.render.layout.frame import (
    Frame,
    frame,
    group_look,
    is_crowd,
    legend_columns,
    pairs,
    side,
)

_STYLES = {
    "points": "only marks, mark=*, mark size=1.8pt, blue!55!black",
    "cross": "only marks, mark=+, mark size=4pt, very thick, black",
    "line": "mark=*, mark size=1.5pt, thick, red!65!black",
    "bars": "ybar, bar width=WIDTHcm, area legend, fill=blue!55!black!35, draw=blue!55!black",
    "segments": "densely dashed, gray",
    "guides": "thin, red!65!black!50",
    "arrows": "-stealth, thick, red!65!black",
}
_MARKS = {
    "circle": ("*", 1.8),
    "triangle": ("triangle*", 2.4),
    "square": ("square*", 1.6),
    "diamond": ("diamond*", 2.4),
    "pentagon": ("pentagon*", 2.0),
}


def picture(figure: Figure, room: float) -> str:
    """The picture and its caption, for a `center` environment."""
    view = frame(figure, room)
    options = [
        f"scale only axis, width={view.width:.2f}cm, height={view.height:.2f}cm",
        f"xmin={view.x[0]:.8g}, xmax={view.x[1]:.8g}, ymin={view.y[0]:.8g}, ymax={view.y[1]:.8g}",
        f"xlabel={{{escape(figure.x_label)}}}, ylabel={{{escape(figure.y_label)}}}",
        "font=\\small, tick align=outside, tick pos=left, scaled ticks=false",
        "tick label style={/pgf/number format/.cd, fixed, precision=6, 1000 sep={}}",
        "legend style={at={(0.5,1.02)}, anchor=south, draw=none, font=\\footnotesize}",
        f"legend columns={legend_columns(figure, view)}, legend cell align=left",
        "/tikz/every even column/.append style={column sep=1em}",
    ]
    if view.x_ticks:
        options.append(f"xtick={{{','.join(map(str, view.x_ticks))}}}, max space between ticks=28")
    lines = [line for series in figure.series for line in _plot(series, view, is_crowd(figure))]
    lines += [
        f"\\draw[very thin, gray] {_point(label.of)} -- {_point(label.at)};"
        for label in view.labels
        if label.of != label.at
    ]
    lines += [
        f"\\node[anchor={_anchor(label.angle)}, inner sep=2.5pt, font=\\footnotesize"
        f"{', red!65!black' * label.of_arrow}] at {_point(label.at)} {{{escape(label.text)}}};"
        for label in view.labels
    ]
    caption = escape(figure.caption, breakable=True)
    return "\n".join(
        [
            "\\medskip",
            "\\begin{tikzpicture}",
            "  \\begin{axis}[",
            *(f"      {option}," for option in options),
            "    ]",
            *(f"    {line}" for line in lines),
            "  \\end{axis}",
            "\\end{tikzpicture}\\par\\nopagebreak",
            "\\parbox{0.85\\linewidth}{\\centering\\small",
            textwrap.fill(caption + "}", 90, break_long_words=False, break_on_hyphens=False),
        ]
    )


def _anchor(angle: int) -> str:
    across, up = side(angle)
    return f"{('', 'south', 'north')[up]} {('', 'west', 'east')[across]}".strip()


def _point(point: tuple[float, float], system: str = "axis cs:") -> str:
    """A drawing must name the axes' coordinates, as the host file may not set `compat`."""
    return f"({system}{point[0]:.7g},{point[1]:.7g})"


def _plot(series: Series, view: Frame, crowded: bool) -> list[str]:
    style = _STYLES[series.kind]
    if series.group is not None:
        colour, shape = group_look(series.group)
        red, green, blue = bytes.fromhex(colour)
        mark, size = _MARKS[shape]
        style = (
            f"only marks, mark={mark}, mark size={size * (0.62 if crowded else 1):.1f}pt, "
            f"color={{rgb,255:red,{red};green,{green};blue,{blue}}}"
        )
    elif crowded and series.kind == "points":
        style = "only marks, mark=*, mark size=0.9pt, blue!55!black!45"
    style = style.replace("WIDTH", f"{0.6 * view.width / (view.x[1] - view.x[0]):.2f}")
    legend = [f"\\addlegendentry{{\\,{escape(series.legend)}}}"] if series.legend else []
    if series.kind in ("segments", "guides", "arrows"):
        image = [f"\\addlegendimage{{{style}}}"] if legend else []
        strokes = [f"\\draw[{style}] {_point(a)} -- {_point(z)};" for a, z in pairs(series)]
        return image + legend + strokes
    points = [_point(point, "") for point in series.points]
    rows = ["  " + " ".join(points[i : i + 4]) for i in range(0, len(points), 4)]
    options = style if legend else f"{style}, forget plot"
    return [f"\\addplot[{options}] coordinates {{", *rows, "};", *legend]

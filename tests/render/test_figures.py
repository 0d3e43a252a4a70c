import math

import numpy as np
import pytest

import exactpca
from exactpca.document.figures import Figure, Series
from exactpca.render.layout.frame import frame
from exactpca.render.plots import draw, image
from tests.render import samples


def figures(solution):
    blocks = (block for part in solution.document(detail="full").sections for block in part.blocks)
    return {block.name: block for block in blocks if isinstance(block, Figure)}


def points(figure, kind):
    return np.array(next(series.points for series in figure.series if series.kind == kind))


def test_the_axes_figure_has_the_points_their_mean_and_their_projections():
    figure = figures(exactpca.solve(samples.FOUR_POINTS))["axes"]
    assert points(figure, "points") == pytest.approx(np.array([[2, 0], [0, 2], [3, 1], [1, 3]]))
    assert points(figure, "cross").tolist() == [[1.5, 1.5]]
    feet = np.array([[2.5, 0.5], [0.5, 2.5], [2.5, 0.5], [0.5, 2.5]])
    assert points(figure, "segments")[1::2] == pytest.approx(feet)
    tail, tip = points(figure, "arrows")[:2]
    assert (tip - tail) / math.dist(tip, tail) == pytest.approx([0.5**0.5, -(0.5**0.5)])


def test_the_biplot_and_scree_plot_agree_with_numpy():
    data = np.random.default_rng(1).integers(-9, 9, (20, 4))
    drawn = figures(exactpca.solve(data.tolist()))
    left, singular, right = np.linalg.svd(data - data.mean(axis=0), full_matrices=False)
    assert abs(points(drawn["biplot"], "points")) == pytest.approx(abs(left * singular)[:, :2])
    shares = 100 * singular**2 / sum(singular**2)
    assert points(drawn["scree"], "bars")[:, 1] == pytest.approx(shares)
    assert points(drawn["scree"], "line")[:, 1] == pytest.approx(np.cumsum(shares))
    order = ["₁₂₃₄".index(label[1]) for label in drawn["biplot"].series[1].labels]
    ratios = abs(points(drawn["biplot"], "arrows")[1::2] / right[:2].T[order])
    assert ratios == pytest.approx(np.full_like(ratios, ratios[0, 0]))


def test_each_class_is_a_series_in_every_format():
    rows = [[i, i * i % 7, ["$b$", "10", "9"][i % 3]] for i in range(9)]
    solution = exactpca.solve([["x", "y", "kind"], *rows], groups="kind")
    drawn = {s.legend: s.points for s in figures(solution)["axes"].series if s.group is not None}
    assert list(drawn) == ["kind 9", "kind 10", "$b$"]
    assert np.array(drawn["$b$"]) == pytest.approx(np.array([[0, 0], [3, 2], [6, 1]]))
    axes = solution.plot("axes").axes[0]
    assert "$b$" in [text.get_text() for text in axes.get_legend().get_texts()]
    assert len({line.get_color() for line in axes.lines if line.get_marker() in "o^s"}) == 3
    assert r"\addlegendentry{\,\$b\$}" in solution.to_latex()
    assert [line.split(",")[-1] for line in solution.to_csv().split()[:3]] == ["group", "$b$", "10"]


def test_classes_beyond_the_colours_share_one():
    rows = [[i, i * i % 11, f"c{min(i, 14)}"] for i in range(30)]
    series = figures(exactpca.solve(rows, groups=3))["axes"].series
    sizes = {s.legend: len(s.points) for s in series if s.group is not None}
    assert (len(sizes), sizes["c14"], sizes["others"]) == (11, 16, 5)


def test_a_large_table_draws_a_sample_and_says_so():
    figure = figures(exactpca.solve([[i, i * i % 97] for i in range(2000)]))["axes"]
    assert len(points(figure, "points")) == 600
    assert "600 of the 2,000" in figure.caption


def test_a_huge_offset_and_a_tiny_scale_go_into_the_axis_labels():
    figure = figures(exactpca.solve([[10**30 + 1, 2], [10**30 + 3, 1], [10**30 + 5, 6]]))["axes"]
    assert (figure.x_label, figure.y_label) == ("x − its mean", "y")
    assert points(figure, "points") == pytest.approx(np.array([[-2, 2], [0, 1], [2, 6]]))
    figure = figures(exactpca.solve("1e-400,2e-400; 3e-400,1e-400; 5e-400,6e-400"))["axes"]
    assert figure.x_label == "x (in units of 10⁻⁴⁰⁰)"
    assert points(figure, "points") == pytest.approx(np.array([[1, 2], [3, 1], [5, 6]]))


def test_right_angles_are_drawn_as_right_angles():
    figure = figures(samples.solution(2))["axes"]
    view = frame(figure)
    assert np.ptp(view.x) / view.width == pytest.approx(np.ptp(view.y) / view.height)
    origin, across, up = draw(figure).axes[0].transData.transform([(0, 0), (1, 0), (0, 1)])
    assert math.dist(origin, across) == pytest.approx(math.dist(origin, up))


@pytest.mark.parametrize(("format", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml")])
def test_images_repeat_exactly_and_take_any_label(format, start):
    label = r"$\nonsense$ <b>"
    series = Series("points", ((0, 0), (1, 2)), labels=(label, label))
    figure = Figure("axes", "", label, label, (series,))
    assert image(figure, format).startswith(start)
    assert image(figure, format) == image(figure, format)


def test_a_letter_that_no_font_has_is_a_message_and_not_a_box():
    figure = Figure("axes", "", "\U00016a40", "y", (Series("points", ((0, 0), (1, 2))),))
    with pytest.raises(exactpca.ExactPCAError, match=r"\.svg"):
        image(figure, "png")
    assert "\U00016a40" in image(figure, "svg").decode()

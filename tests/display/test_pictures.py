import math
import random
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import (
    AND,
    XOR,
    LinearUnit,
    Network,
    Perceptron,
    delta_rule,
    dot,
    learn_network,
    perceptron_rule,
    truth_table,
)
from perceptron_ref.display import (
    plot_boundary,
    plot_fit,
    plot_history,
    plot_loss,
    plot_network,
    plot_steps,
)
from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier
from perceptron_ref.extensions import kernel_rule, multiclass_rule, sigmoid_rule
from perceptron_ref.testing.strategies import units, vectors

from ..support import CORNERS, SALARIES, YEARS, peer

SVG = "{http://www.w3.org/2000/svg}"
AND_RUN = perceptron_rule(CORNERS, [0, 0, 0, 1], trace=True)
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"


class Picture:
    """A picture read back as a person would read it: by its tick labels."""

    def __init__(self, document):
        assert not re.search(r"nan|inf|<script|href|url\(", str(document).replace("indefinite", ""))
        self.root = ElementTree.fromstring(str(document))
        self.texts = [text.text for text in self.root.iter(SVG + "text")]

    def pixel(self, *point):
        for value, anchor, key, drop in zip(point, ["middle", "end"], "xy", [0, 4]):
            ticks = [
                (float(text.text.replace("−", "-")), float(text.get(key)) - drop)
                for text in self.root.findall(SVG + "text")
                if (text.get("text-anchor"), text.get("font-size")) == (anchor, "12")
            ]
            (v0, p0), (v1, p1) = ticks[0], ticks[-1]
            yield p0 + (float(value) - v0) / (v1 - v0) * (p1 - p0)

    def shapes(self, parent=None, **wanted):
        return [
            [tuple(map(float, pair.split())) for pair in re.split("[mz]", part)[0].split("L")]
            for path in (self.root if parent is None else parent).findall(SVG + "path")
            if all(path.get(key.replace("_", "-")) == value for key, value in wanted.items())
            for part in path.get("d").split("M")[1:]
        ]

    def shaded(self, point, colour=ORANGE, parent=None):
        x, y = self.pixel(*point)
        crossings = [
            x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
            for polygon in self.shapes(parent, fill=colour, fill_opacity="0.16")
            for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1])
            if (y0 > y) != (y1 > y)
        ]
        return sum(crossings) % 2


@given(units(2, kind=Perceptron), st.lists(vectors(2), min_size=1, max_size=6))
def test_the_shading_is_where_the_unit_fires(unit, points):
    picture = Picture(plot_boundary(unit, points, [unit(x) for x in points]))
    for x in points:
        if abs(unit.net(x)) > 0.02 or not any(unit.weights):
            assert picture.shaded(x) == unit(x)
        markers = picture.shapes(fill=[BLUE, ORANGE][unit(x)], stroke="#fff")
        assert any(spot == pytest.approx(tuple(picture.pixel(*x)), abs=0.6) for (spot,) in markers)


def test_a_networks_region_and_lines():
    picture = Picture(plot_boundary(XOR, *truth_table(XOR, 2)))
    assert [picture.shaded(x) for x in CORNERS] == [0, 1, 1, 0]
    assert {"hidden unit 1", "hidden unit 2"} <= set(picture.texts)


def test_a_linear_unit_is_cut_between_its_two_targets():
    inputs = [(0.2, 0), (-0.2, 1), (0.8, 1)]
    for targets in ([0, 0, 1], [1, -1, 1]):
        picture = Picture(plot_boundary(LinearUnit([1, 0]), inputs, targets))
        assert [picture.shaded(x) for x in inputs] == [t == 1 for t in targets]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_class_has_its_region_colour_and_shape(count):
    inputs, labels = [(0, 0), (4, 1), (1, 4)][:count], ["a<b & 是", "b", "c"][:count]
    document = plot_boundary(PerceptronClassifier().fit(inputs, labels), inputs, labels)
    picture = Picture(document)
    for i, colour in enumerate([BLUE, ORANGE, GREEN][:count]):
        assert [picture.shaded(x, colour) for x in inputs] == [j == i for j in range(count)]
    assert set(labels) <= set(picture.texts)
    assert len(set(re.findall(r'd="M0 0(m[^"]*)"', str(document)))) == count


@pytest.mark.parametrize("framed", [False, True])
def test_a_foreign_classifier_is_drawn_from_its_own_predictions(framed):
    inputs, labels = peer("sklearn.datasets").make_blobs(60, centers=3, random_state=1)
    given = peer("pandas").DataFrame(inputs, columns=["p", "q"]) if framed else inputs
    model = peer("sklearn.svm").SVC(kernel="linear").fit(given, labels)  # a line for each pair
    picture = Picture(plot_boundary(model, given, labels))
    for x, label in zip(inputs, model.predict(given)):
        assert [picture.shaded(x, c) for c in (BLUE, ORANGE, GREEN)] == [
            label == i for i in range(3)
        ]


def test_an_animation_has_a_frame_for_each_update_and_rests_on_the_last():
    points = [(0.3, 0.4), (1.2, 1.1)]
    picture = Picture(plot_boundary(AND_RUN, CORNERS, [0, 0, 0, 1]))
    frames = [g for g in picture.root.iter(SVG + "g") if g.find(SVG + "animate") is not None]
    shown = [AND_RUN.steps[0].before, *(s.after for s in AND_RUN.steps if s.error), AND_RUN.unit]
    assert [frame.get("opacity") for frame in frames] == ["0"] * 12 + ["1"]
    for frame, unit in zip(frames, shown):
        assert [picture.shaded(x, parent=frame) for x in points] == [unit(x) for x in points]


def test_with_more_features_it_says_what_is_shown():
    inputs, targets = truth_table(Perceptron([1, 0, 3], threshold=2), 3)
    texts = Picture(plot_boundary(Perceptron([1, 0, 3]), inputs, targets, names=list("abc"))).texts
    assert {"a", "b", "c"} & set(texts) == {"a", "c"}
    assert any(text.startswith("2 of 3 features") for text in texts)


def test_a_frame_names_the_axes_and_must_keep_its_order():
    frame = peer("pandas").DataFrame(CORNERS, columns=["p", "q"])
    for plot, estimator in [(plot_fit, DeltaRuleRegressor), (plot_boundary, PerceptronClassifier)]:
        model = estimator().fit(frame, [0, 0, 1, 1])
        with pytest.raises(ValueError, match="fitted on"):
            plot(model, frame[["q", "p"]], [0, 0, 1, 1])
    assert {"p", "q"} <= set(Picture(plot_boundary(model, frame, [0, 0, 1, 1])).texts)


def test_the_fitted_line_is_the_models():
    picture = Picture(plot_fit(LinearUnit([1000], bias=500), YEARS, SALARIES))
    (ends,) = picture.shapes(stroke=ORANGE)
    expected = [*picture.pixel(1.4, 1900), *picture.pixel(10.1, 10600)]
    assert [*ends[0], *ends[1]] == pytest.approx(expected, abs=0.1)

    model = DeltaRuleRegressor().fit(CORNERS, [0, 1, 2, 4])
    assert "predicted z" in Picture(plot_fit(model, CORNERS, [0, 1, 2, 4], names=list("xyz"))).texts


def test_the_history_is_drawn_by_epoch():
    picture = Picture(plot_history(AND_RUN))
    (curve,) = picture.shapes(stroke=BLUE)
    expected = [picture.pixel(*point) for point in enumerate([2, 3, 3, 2, 1, 0], 1)]
    assert [n for p in curve for n in p] == pytest.approx([n for p in expected for n in p], abs=0.1)
    assert "loss (log scale)" in Picture(plot_history(delta_rule([[1]], [1], rate=0.25))).texts
    assert "loss" in Picture(plot_history(delta_rule([[1]], [0], rate=0.25))).texts


def test_a_network_shows_every_weight_and_threshold():
    texts = Picture(plot_network(XOR, names=["p", "q"])).texts
    assert [t for t in texts if t.startswith("Σ ≥")] == ["Σ ≥ 0.5", "Σ ≥ 0.75", "Σ ≥ 0.5"]
    assert [t for t in texts if re.fullmatch(r"[−\d.]+", t)] == ["2", "2", "0.5", "0.5", "1", "−1"]
    parity = learn_network(*truth_table(lambda x: sum(x) % 2, 4))
    assert sum(text.startswith("w = (") for text in Picture(plot_network(parity)).texts) == 8


@pytest.mark.parametrize("offset", [0, 1e9, -1e15])
@pytest.mark.parametrize("spread", [0, 1e-310, 1e-9, 1, 1e307])
def test_any_range_gets_a_few_distinct_ticks(offset, spread):
    inputs = [[offset - spread, 0], [offset + spread, 1]]
    picture = Picture(
        plot_boundary(Perceptron([1, 0], threshold=offset), inputs, [0, 1], title="\0<&")
    )
    ticks = [t.text for t in picture.root.findall(SVG + "text") if t.get("y") == "405"]
    assert 3 <= len(set(ticks)) == len(ticks) <= 9
    assert max(map(len, ticks)) <= 8


@pytest.mark.slow
def test_a_hundred_thousand_points_make_a_small_file():
    rng = random.Random(0)
    inputs = [(rng.random(), rng.random()) for _ in range(100_000)]
    assert len(str(plot_boundary(AND, inputs, [i % 2 for i in range(100_000)]))) < 1_000_000


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot_steps(perceptron_rule([[1]], [0]), [[1]], [0]), "trace=True"),
        (lambda: plot_loss(delta_rule([[1]], [1], rate=0.1), [[1]], [1]), "trace=True"),
        (lambda: plot_loss(kernel_rule([[1]], [1]), [[1]], [1]), "no single set of weights"),
        (lambda: plot_history({"a": [1, None]}), "run 'a', item 1"),
        (lambda: plot_network(XOR).save("x.pdf"), "must end in .svg"),
        (lambda: plot_boundary(PerceptronClassifier(), CORNERS, [0] * 4), "a fitted estimator"),
        (lambda: plot_boundary(AND, CORNERS, [0, 0, 0, 2]), "row 3: 2 is not among"),
        (lambda: plot_boundary(AND, YEARS, [0] * 5), "must have length 2"),
        (lambda: plot_boundary(LinearUnit([1]), YEARS, SALARIES), "plot_fit"),
        (lambda: plot_boundary(Network([], LinearUnit([1, 1])), CORNERS, [0] * 4), "Perceptrons"),
        (lambda: plot_fit(AND, CORNERS, [0] * 4), "plot_boundary"),
        (lambda: plot_history(AND), "must be a Run"),
        (lambda: plot_network(AND_RUN), "must be a Network"),
    ],
)
def test_bad_use_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("weights", [(2, 1), (-1, 3), (0, -1)])
def test_w_is_drawn_at_a_right_angle_to_the_boundary_on_the_firing_side(weights):
    unit = Perceptron(weights, bias=-dot(weights, (0.5, 0.5)))
    picture = Picture(plot_boundary(unit, CORNERS, list(map(unit, CORNERS))))
    (a, b), (tail, tip, *_) = picture.shapes(stroke="#222")
    arrow, line = (tip[0] - tail[0], tip[1] - tail[1]), (b[0] - a[0], b[1] - a[1])
    assert dot(arrow, line) / math.hypot(*arrow) / math.hypot(*line) == pytest.approx(0, abs=1e-3)
    assert dot((arrow[0], -arrow[1]), weights) > 0
    assert "w" in picture.texts


def test_bipolar_classes_keep_their_names():
    targets = [-1, -1, -1, 1]
    for model in [perceptron_rule(CORNERS, targets), sigmoid_rule(CORNERS, targets), None]:
        texts = Picture(plot_boundary(model, CORNERS, targets)).texts
        assert {text for text in texts if text.startswith("class")} == {"class -1", "class 1"}


def test_the_points_alone_have_no_region():
    picture = Picture(plot_boundary(None, CORNERS, list("abbc")))
    assert (picture.shapes(fill_opacity="0.16"), len(picture.shapes(stroke="#fff"))) == ([], 4)


def test_a_kernels_curved_regions_and_several_classes():
    run = kernel_rule(CORNERS, [0, 1, 1, 0], kernel=lambda u, v: (dot(u, v) + 1) ** 2)
    picture = Picture(plot_boundary(run, CORNERS, [0, 1, 1, 0]))
    points = [(i / 3 + 0.01, j / 3 + 0.01) for i in range(4) for j in range(4)]
    points = [x for x in points if abs(run.unit.net(x)) > 0.1]
    assert [picture.shaded(x) for x in points] == [run.unit(x) for x in points]

    run = multiclass_rule(CORNERS[:3], ["a", "b", "c"], margin=1)
    picture = Picture(plot_boundary(run, CORNERS[:3], ["a", "b", "c"]))
    assert [picture.shaded(x, c) for x, c in zip(CORNERS, [BLUE, ORANGE, GREEN])] == [1, 1, 1]


def test_each_frame_of_the_steps_rings_its_example():
    picture = Picture(plot_steps(AND_RUN, CORNERS, [0, 0, 0, 1], count=4))
    frames = picture.root.findall(SVG + "g")[:4]
    # By hand, the first four mistakes are on (0, 0), (1, 1), (0, 0) and (0, 1).
    for frame, corner in zip(frames, [0, 3, 0, 1]):
        spots = sorted(p for (p,) in picture.shapes(frame, stroke="#fff"))
        ring = frame.find(SVG + "circle")
        expected = [spots[1], spots[0], spots[3], spots[2]][corner]  # pixels count downwards
        assert (float(ring.get("cx")), float(ring.get("cy"))) == pytest.approx(expected, abs=0.6)
    assert (
        picture.shapes(frames[2], stroke_dasharray="5 4")
        == picture.shapes(frames[1], stroke="#222")[:1]
    )
    assert "Update 5, in epoch 2" not in picture.texts


def test_the_loss_of_scaled_inputs_is_a_round_bowl_with_the_path_on_it():
    inputs, targets = [[-1], [1]], [1, 5]  # the best is weight 2 and bias 3
    run = delta_rule(inputs, targets, rate=0.5, max_epochs=2, trace=True)
    picture = Picture(plot_loss(run, inputs, targets))
    (path,) = picture.shapes(stroke=BLUE)
    expected = [n for point in [(0, 0), (1, 1.5), (1.5, 2.25)] for n in picture.pixel(*point)]
    assert [n for point in path[:3] for n in point] == pytest.approx(expected, abs=0.1)
    lowest, contours = tuple(picture.pixel(2, 3)), picture.shapes(stroke="#999")
    assert len(contours) >= 6
    for contour in contours:
        radii = [math.dist(point, lowest) for point in contour]
        assert max(radii) - min(radii) < 1


def test_several_histories_differ_in_grey_too():
    document = plot_history({"ours": AND_RUN, "<theirs>": [4, 1]})
    picture = Picture(document)
    (curve,) = picture.shapes(stroke=ORANGE, stroke_dasharray="7 4")
    assert [*curve[0], *curve[1]] == pytest.approx(
        [*picture.pixel(1, 4), *picture.pixel(2, 1)], abs=0.1
    )
    assert {"ours", "<theirs>", "updates"} <= set(picture.texts)
    assert "mistakes" not in str(document).lower()


def test_no_picture_has_a_mark_that_looks_like_a_minus():
    run = perceptron_rule(CORNERS, [0, 0, 0, 1], rate=1 / 3, trace=True)
    for picture in (
        plot_steps(run, CORNERS, [0, 0, 0, 1]),
        plot_history(run),
        plot_network(Network([[run.unit]], Perceptron([1]))),
    ):
        assert "0.333" in str(picture) and not {"~", "≈"} & set(str(picture))


def test_the_loss_of_one_weight_is_a_curve():
    data = [[1], [2]], [2, 4]  # the loss is 5(w - 2)² / 4, and the path goes from 0 to 1
    run = delta_rule(*data, rate=0.2, learn_bias=False, max_epochs=1, trace=True)
    picture = str(plot_loss(run, *data))
    ((start, end),) = [
        [tuple(map(float, point.split())) for point in path.get("d")[1:].split("L")][:2]
        for path in ElementTree.fromstring(picture).findall(SVG + "path")
        if path.get("stroke") == BLUE
    ]
    texts = ElementTree.fromstring(picture).iter(SVG + "text")
    ticks = {t.text: float(t.get("y")) - 4 for t in texts if t.get("text-anchor") == "end"}
    heights = [(ticks["0"] - y) / (ticks["0"] - ticks["2"]) * 2 for _, y in (start, end)]
    assert ("bias" in picture, heights) == (False, pytest.approx([5, 1.25], abs=0.01))

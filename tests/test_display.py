import csv
import random
import re
from fractions import Fraction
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
    learn_network,
    perceptron_rule,
    truth_table,
)
from perceptron_ref.display import plot_boundary, plot_fit, plot_history, plot_network, trace_table
from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier
from perceptron_ref.testing.strategies import units, vectors

from .support import CORNERS, SALARIES, YEARS, peer

SVG = "{http://www.w3.org/2000/svg}"
AND_RUN = perceptron_rule(CORNERS, [0, 0, 0, 1], trace=True)
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"


def cells(table):
    return list(csv.reader(str(table).splitlines()))


def test_a_row_is_the_step_worked_by_hand():
    start = Perceptron([1, 1, 1], strict=True)
    run = perceptron_rule([[2, 0, -3]], [1], start=start, rate=Fraction(1, 10), trace=True)
    header, first, *_ = cells(trace_table(run, "csv"))
    assert (
        " ".join(header)
        == "epoch x1 x2 x3 target net output error dw1 dw2 dw3 dbias w1 w2 w3 bias threshold"
    )
    assert " ".join(first) == "1 2 0 -3 1 -1 0 1 0.2 0 -0.3 0.1 1.2 1 0.7 0.1 -0.1"


@pytest.mark.parametrize("style", ["text", "markdown", "latex"])
def test_every_style_has_the_same_figures(style):
    lines = str(trace_table(AND_RUN, style)).splitlines()
    rows = [re.findall(r"-?\d+", line) for line in lines if re.match(r"[ |$]*\d", line)]
    assert rows == cells(trace_table(AND_RUN, "csv"))[1:-1]
    assert lines[-1] == "Converged in epoch 6, after 11 updates."


def test_a_worksheet_gives_the_question_and_no_answer():
    _, *rows, last = cells(trace_table(AND_RUN, "csv", blank=True))
    assert rows[3] == ["1", "1", "1", "1"] + [""] * 10
    assert "rate 1, from weights (0, 0) and threshold 0" in last[0]
    assert "11 updates" not in last[0]


def test_a_rounded_figure_is_marked_and_explained():
    run = delta_rule([[1]], [1], rate=Fraction(1, 3), max_epochs=1, trace=True)
    assert "~0.333333" in str(trace_table(run))
    assert str(trace_table(run)).endswith("A ~ marks a rounded figure.")
    assert "~" not in str(trace_table(AND_RUN))


def test_a_long_run_shows_its_ends_unless_asked():
    run = delta_rule(YEARS, SALARIES, rate=0.01, max_epochs=200, trace=True)
    assert "The 940 steps in the middle are not shown." in str(trace_table(run))
    assert len(str(trace_table(run, full=True)).splitlines()) == 1000 + 6
    assert len(cells(trace_table(run, "csv"))) == 1000 + 2


@pytest.mark.parametrize(
    ("style", "name", "written"),
    [
        ("markdown", "a|<b>*\n", r"a\|\<b\>\*"),
        ("latex", r"\a_%&^", r"\textbackslash{}a\_\%\&\textasciicircum{}"),
        ("csv", '=A1,"b"', '"\'=A1,""b"""'),
        ("text", "a\x1b[0m", "a [0m"),
    ],
)
def test_names_stay_text(style, name, written):
    assert written in str(trace_table(AND_RUN, style, names=[name, "y"]))


def test_a_result_saves_and_shows_itself(tmp_path):
    text, markdown = trace_table(AND_RUN), trace_table(AND_RUN, "markdown")
    picture = plot_network(XOR)
    for result in [text, markdown, picture]:
        result.save(tmp_path / "file")
        assert (tmp_path / "file").read_text("utf-8") == f"{result}\n"
    assert (picture._repr_svg_(), markdown._repr_markdown_()) == (str(picture), str(markdown))
    assert text._repr_markdown_().splitlines() == ["    " + row for row in repr(text).splitlines()]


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


def test_a_hundred_thousand_points_make_a_small_file():
    rng = random.Random(0)
    inputs = [(rng.random(), rng.random()) for _ in range(100_000)]
    assert len(str(plot_boundary(AND, inputs, [i % 2 for i in range(100_000)]))) < 1_000_000


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: trace_table(perceptron_rule([[1]], [1])), "trace=True"),
        (lambda: trace_table(AND_RUN, "html"), "text, markdown, latex or csv"),
        (lambda: trace_table(AND_RUN, names=["a"]), "names: has length 1"),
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

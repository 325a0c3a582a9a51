"""The examples, and where a classifier says what."""

from ..core import TYPE_CHECKING, Matrix, Rows, checks
from ..core.network import Network
from ..core.run import Run
from ..core.units import LinearUnit, Perceptron, Unit
from ..lesson import dot, transpose
from . import svg
from .chart import BOTTOM, LEFT, RIGHT, TOP, Axis, Chart
from .document import Document
from .models import is_ours, predictions, rows_and_names, units_of
from .regions import AREA, Line, Polygon, cells, centre, cut, highest, sampled

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

SHADE = 0.16
DASHES = ("7 4", "2 3", "10 3 2 3")
MAX_FRAMES = 60


def plot_boundary(
    model: "Any",
    inputs: Matrix,
    targets: "Sequence[Any]",
    *,
    title: "str | None" = None,
    names: "Sequence[str] | None" = None,
) -> Document:
    """The examples over the regions of a unit, a Network, a Run or a fitted estimator.

    A traced Run plays update by update. A linear unit is cut halfway between the two targets.
    With more than two features, it shows the two that move the nets most.

    >>> from perceptron_ref import AND, truth_table
    >>> str(plot_boundary(AND, *truth_table(AND, 2)))[:4]
    '<svg'
    """
    units = units_of(model)
    rows, names = rows_and_names(model, inputs, names)
    labels = [checks.as_python(label) for label in checks.sequence(targets, "targets", "labels")]
    checks.one_each(rows, labels, "inputs", "targets")
    classes = _classes(model, units[0], labels)
    places = {label: i for i, label in enumerate(classes)}
    for i, label in enumerate(labels):
        if label not in places:
            raise ValueError(f"targets, row {i}: {checks.brief(label)} is not among {classes}")

    plane = Plane(rows, units, names, classes)
    spots = [plane.spot(x, places[label]) for x, label in zip(rows, labels)]
    groups: list[Any] = [
        (name if isinstance(name, str) else f"class {name}", []) for name in classes
    ]
    for spot, label in zip(spots, labels):
        groups[places[label]][1].append(spot)

    chart = plane.chart
    if hasattr(model, "classes_") and not is_ours(model):
        _draw_sampled(plane, lambda rows: predictions(model, rows, inputs), places)
    elif hasattr(model, "classes_"):
        _draw_classes(plane, units, len(classes))
    elif isinstance(model, Network):
        _draw_network(plane, model)
    else:
        _draw_unit(plane, model, units[0], classes)
    chart.scatter(groups)
    return chart.finished("Decision regions" if title is None else title)


def _classes(model: "Any", unit: Unit, labels: "list[Any]") -> "list[Any]":
    if hasattr(model, "classes_"):
        return list(checks.as_python(model.classes_))
    last = model.output if isinstance(model, Network) else unit
    values = set(checks.vector(labels, "targets", item="row"))
    if isinstance(last, Perceptron) or values <= {0, 1}:
        return [0, 1]
    if len(values) != 2:
        raise ValueError("targets: a boundary needs two classes; for a fitted line use plot_fit")
    return sorted(values)


class Plane:
    """The slice of input space that is drawn: two features, and the others at their means."""

    def __init__(
        self, rows: Rows, units: "Sequence[Unit]", names: "list[str]", classes: "list[Any]"
    ) -> None:
        columns = [list(map(float, column)) for column in transpose(rows)]
        self.means = [sum([x / len(column) for x in column]) for column in columns]
        sway = [
            (max(column) - min(column)) * sum([abs(float(unit.weights[j])) for unit in units])
            for j, column in enumerate(columns)
        ]
        self.shown = sorted(sorted(range(len(columns)), key=lambda j: (-sway[j], j))[:2])
        room = 0.7 if len(rows) <= 16 else 0.16  # a gate's line often grazes its corners
        x = Axis(names[self.shown[0]], columns[self.shown[0]], LEFT, RIGHT, room=room)
        if len(columns) == 1:  # the height is free, so it keeps the classes apart
            y = Axis("class", [-0.5, len(classes) - 0.5], BOTTOM, TOP)
            y.ticks = [(i, svg.shortened(label, 8)) for i, label in enumerate(classes[:20])]
        else:
            y = Axis(names[self.shown[1]], columns[self.shown[1]], BOTTOM, TOP, room=room)
        self.chart = Chart(x, y)
        if len(columns) > 2:
            self.chart.notes += [
                f"2 of {len(columns)} features are shown; the regions hold the rest at their mean,",
                "so a point that looks to be in the wrong region may be classified correctly.",
            ]

    def spot(self, x: "Sequence[Any]", series: int) -> "tuple[float, float]":
        return float(x[self.shown[0]]), float(x[self.shown[1]]) if len(x) > 1 else series

    def inputs_at(self, pixel: "tuple[float, float]") -> "list[float]":
        x = list(self.means)
        for j, axis, place in zip(self.shown, (self.chart.x, self.chart.y), pixel):
            x[j] = axis.value_at(place)
        return x

    def line(self, unit: Unit) -> Line:
        """The unit's net, as a function of the pixel."""
        slopes = [0.0, 0.0]
        for i, (j, axis) in enumerate(zip(self.shown, (self.chart.x, self.chart.y))):
            slopes[i] = float(unit.weights[j]) * axis.per_pixel
        x, y = centre(AREA)
        net = dot(list(map(float, unit.augmented())), self.inputs_at((x, y)) + [1.0])
        return slopes + [float(checks.finite(net, "the net")) - slopes[0] * x - slopes[1] * y]

    def firing(self, unit: Unit) -> "tuple[Polygon, Polygon]":
        """Where the unit's net is positive, or ties and fires; and the ends of its line."""
        line = self.line(unit)
        return ([], []) if not any(line) and getattr(unit, "strict", False) else cut(AREA, line)


def _shaded(polygons: "Sequence[Polygon]", series: int) -> str:
    path = "".join([svg.outline(polygon) + "z" for polygon in polygons if polygon])
    return svg.element("path", d=path, fill=svg.colour_of(series), fill_opacity=SHADE)


def _key_for_region(chart: Chart, name: str) -> None:
    chart.keys.append((_shaded([[(-11, -7), (11, -7), (11, 7), (-11, 7)]], 1), name))


def _draw_classes(plane: Plane, units: "Sequence[Unit]", count: int) -> None:
    lines = [plane.line(unit) for unit in units]
    if count == 2:  # one unit speaks for the second class, against a net of 0 for the first
        lines.insert(0, [0.0, 0.0, 0.0])
    for series in range(count):
        region = highest(lines, series)
        if region:
            plane.chart.parts += [_shaded([region], series), svg.line(region + region[:1])]


def _draw_sampled(plane: Plane, answers: "Callable[[Matrix], Any]", series: "Any") -> None:
    regions, borders = sampled(lambda pixels: answers([plane.inputs_at(p) for p in pixels]))
    for place, label in sorted([(series[label], label) for label in regions if label in series]):
        plane.chart.parts.append(_shaded(regions[label], place))
    path = "".join(map(svg.outline, borders))
    style = {"stroke_width": 2, "stroke_linecap": "round"}
    plane.chart.parts.append(svg.element("path", "", d=path, fill="none", stroke=svg.INK, **style))


def _draw_network(plane: Plane, network: Network) -> None:
    chart, first = plane.chart, units_of(network)
    if not all(isinstance(unit, Perceptron) for unit in tuple(first) + (network.output,)):
        raise TypeError("model: a network's first layer and its output must be Perceptrons")
    pieces = cells([plane.line(unit) for unit in first])
    chart.parts.append(_shaded([p for p in pieces if network(plane.inputs_at(centre(p)))], 1))
    _key_for_region(chart, "the network fires")
    for i, unit in enumerate(first):
        style = {"stroke_width": 2, "stroke_dasharray": DASHES[i % len(DASHES)]}
        colour = svg.colour_of(2 + i % 5)
        chart.key_for_line(f"hidden unit {i + 1}" if network.hidden else "net = 0", colour, **style)
        ends = plane.firing(unit)[1]
        if ends:
            chart.parts += [svg.line(ends, colour, **style), _arrow(ends, plane.line(unit), colour)]
    chart.notes.append("An arrow points to the side on which its unit fires.")


def _arrow(ends: Polygon, line: Line, colour: str) -> str:
    (x, y), size = centre(ends), max(abs(line[0]), abs(line[1]))
    a, b = line[0] / size, line[1] / size
    a, b = a / (a * a + b * b) ** 0.5, b / (a * a + b * b) ** 0.5
    shape = [(0, 0), (22, 0), (15, 4), (22, 0), (15, -4)]
    points = [(x + along * a - across * b, y + along * b + across * a) for along, across in shape]
    return svg.line(points, colour, stroke_width=2, stroke_linejoin="round")


def _draw_unit(plane: Plane, model: object, unit: Unit, classes: "list[Any]") -> None:
    def drawn(unit: Unit) -> str:
        if isinstance(unit, LinearUnit):
            unit = unit.thresholded(float(classes[0] + classes[1]) / 2)
        region, ends = plane.firing(unit)
        return _shaded([region], 1) + (svg.line(ends, stroke_width=2) if ends else "")

    chart = plane.chart
    _key_for_region(chart, f"output is {classes[1]}")
    chart.key_for_line("boundary", stroke_width=2)
    steps = model.steps if isinstance(model, Run) else []
    updates = [step for step in steps if step.after != step.before]
    if not updates:
        chart.parts.append(drawn(unit))
        return

    count = min(len(updates), MAX_FRAMES)
    frames = [(drawn(updates[0].before), "start")]
    for i in [(k + 1) * len(updates) // count for k in range(count)]:
        step, ring = updates[i - 1], ""
        if isinstance(unit, Perceptron):
            x, y = plane.spot(step.x, int(step.target))
            ring = svg.element(
                "circle", cx=chart.x(x), cy=chart.y(y), r=11, fill="none", stroke=svg.INK
            )
        frames.append((drawn(step.after) + ring, f"update {i} of {len(updates)}"))
    frames.append((drawn(unit), f"after {len(updates)} update{'s' if len(updates) > 1 else ''}"))
    captioned = [
        f + svg.text(RIGHT, BOTTOM + 42, words, "end", fill=svg.FAINT) for f, words in frames
    ]
    chart.parts += svg.film(captioned)

"""The slice of input space that is drawn, and a model's regions in it."""

from ...core import TYPE_CHECKING, Matrix, checks
from ...core.labels import checked_labels
from ...core.units import LinearUnit
from ...core.weighted import Unit
from ...extensions.kernel import KernelUnit
from ...lesson import dot, transpose
from . import svg
from .chart import BOTTOM, LEFT, RIGHT, TOP, Axis, Chart, scaled_alike
from .models import classes_of, is_ours, predictions, rows_and_names, units_of
from .regions import AREA, Line, Polygon, centre, cut, highest, sampled

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeAlias

Regions: "TypeAlias" = "list[tuple[int, list[Polygon]]]"  # by the place of their class
ALIKE = 2.5  # ranges within this factor get axes of one scale


class Plane:
    """Two features, with the others at their means. `spots` are the examples, class by class."""

    def __init__(
        self, model: "Any", inputs: Matrix, targets: "Any", names: "Sequence[str] | None"
    ) -> None:
        rows, names = rows_and_names(model, inputs, names)
        labels = checked_labels(targets, rows, "inputs", "targets")
        self.given, self.classes = inputs, classes_of(model, labels)
        self.places = {label: i for i, label in enumerate(self.classes)}
        for i, label in enumerate(labels):
            if label not in self.places:
                raise ValueError(
                    f"targets, row {i}: {checks.brief(label)} is not among {self.classes}"
                )

        columns = [list(map(float, column)) for column in transpose(rows)]
        self.means = [sum([x / len(column) for x in column]) for column in columns]
        ranges = [max(column) - min(column) for column in columns]
        weights = transpose([unit.weights for unit in units_of(model)] or [[1] * len(columns)])
        sway = [size * sum([abs(float(w)) for w in each]) for size, each in zip(ranges, weights)]
        self.shown = sorted(sorted(range(len(columns)), key=lambda j: (-sway[j], j))[:2])

        room = 0.7 if len(rows) <= 16 else 0.16  # a gate's line often grazes its corners
        x = Axis(names[self.shown[0]], columns[self.shown[0]], LEFT, RIGHT, room=room)
        if len(columns) == 1:  # the height is free, so it keeps the classes apart
            y = Axis("class", [-0.5, len(self.classes) - 0.5], BOTTOM, TOP)
            y.ticks = [(i, svg.shortened(label, 8)) for i, label in enumerate(self.classes[:20])]
        else:
            y = Axis(names[self.shown[1]], columns[self.shown[1]], BOTTOM, TOP, room=room)
            low, high = sorted([ranges[j] for j in self.shown])
            if high <= ALIKE * low:
                scaled_alike(x, y)
        self.chart = Chart(x, y)
        if len(columns) > 2:
            self.chart.notes.append(f"2 of {len(columns)} features are shown.")
        if len(columns) > 2 and model is not None:
            self.chart.notes += [
                "The regions hold the rest at their mean, so a point that looks to be",
                "in the wrong region may be classified correctly.",
            ]
        self.spots: list[Polygon] = [[] for _ in self.classes]
        for row, label in zip(rows, labels):
            self.spots[self.places[label]].append(self.spot(row, label))

    def class_names(self) -> "list[str]":
        return [name if isinstance(name, str) else f"class {name}" for name in self.classes]

    def spot(self, x: "Sequence[Any]", label: object) -> "tuple[float, float]":
        height = float(x[self.shown[1]]) if len(x) > 1 else self.places.get(label, 0)
        return float(x[self.shown[0]]), height

    def pixel(self, spot: "tuple[float, float]") -> "tuple[float, float]":
        return self.chart.x(spot[0]), self.chart.y(spot[1])

    def inputs_at(self, pixel: "tuple[float, float]") -> "list[float]":
        x = list(self.means)
        for j, axis, place in zip(self.shown, (self.chart.x, self.chart.y), pixel):
            x[j] = axis.value_at(place)
        return x

    def line(self, unit: Unit) -> Line:
        """The unit's net, as a function of the pixel."""
        w, slopes = list(map(float, unit.augmented())), [0.0, 0.0]
        for i, (j, axis) in enumerate(zip(self.shown, (self.chart.x, self.chart.y))):
            slopes[i] = w[j] * axis.per_pixel
        x, y = centre(AREA)
        net = checks.finite(dot(w, self.inputs_at((x, y)) + [1.0]), "the net")
        return slopes + [float(net) - slopes[0] * x - slopes[1] * y]

    def firing(self, unit: Unit) -> "tuple[Polygon, Polygon]":
        """Where the unit's net is positive, or ties and fires; and the ends of its line."""
        if isinstance(unit, LinearUnit):
            unit = unit.thresholded(float(self.classes[0] + self.classes[1]) / 2)
        line = self.line(unit)
        return ([], []) if not any(line) and getattr(unit, "strict", False) else cut(AREA, line)

    def regions(self, model: "Any") -> "tuple[Regions, list[Polygon]]":
        """The regions to shade, and the lines between them."""
        if isinstance(model, Unit) or is_ours(model) and not hasattr(model, "classes_"):
            region, ends = self.firing(units_of(model)[0])
            return [(1, [region])], [ends] if ends else []
        lines = [self.line(unit) for unit in units_of(model)]
        if lines:
            if len(lines) < len(self.classes):  # one unit, against a net of 0 for the first class
                lines.insert(0, [0.0, 0.0, 0.0])
            found = [(place, highest(lines, place)) for place in range(len(lines))]
            sides = [[p[i - 1], p[i]] for _, p in found for i in range(len(p))]
            inner = [side for side in sides if not _is_on_the_frame(side)]
            return [(place, [polygon]) for place, polygon in found], inner

        def places(pixels: Polygon) -> "list[Any]":
            rows = [self.inputs_at(pixel) for pixel in pixels]
            if isinstance(model, KernelUnit):
                return [int(model(x) == 1) for x in rows]
            return [self.places[label] for label in predictions(model, rows, self.given)]

        curved, borders = sampled(places)
        first = 1 if isinstance(model, KernelUnit) else 0
        return [(place, curved[place]) for place in sorted(curved) if place >= first], borders

    def weight_vector(self, unit: Unit) -> "tuple[float, float]":
        """The direction of w, in pixels."""
        w = [float(unit.weights[j]) for j in self.shown] + [0.0]
        size = max(abs(w[0]), abs(w[1])) or 1.0
        across, up = self.chart.x.per_pixel, self.chart.y.per_pixel
        smaller = min(abs(across), abs(up))
        return w[0] / size * (smaller / across), w[1] / size * (smaller / up)


def _is_on_the_frame(side: Polygon) -> bool:
    (x0, y0), (x1, y1) = side
    return x0 == x1 and x0 in (LEFT, RIGHT) or y0 == y1 and y0 in (TOP, BOTTOM)

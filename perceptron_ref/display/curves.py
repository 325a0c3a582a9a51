"""A fitted line over its data, and a run's progress."""

import math

from ..core import TYPE_CHECKING, Matrix, Vector, checks
from ..core.network import Network
from ..core.run import Run
from ..core.text import figure
from ..core.units import LinearUnit
from . import svg
from .chart import BOTTOM, LEFT, RIGHT, TOP, Axis, Chart
from .document import Document, column_names, escaped
from .models import is_ours, predictions, rows_and_names, units_of

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

RAISED = dict(zip("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def plot_fit(
    model: "Any",
    inputs: Matrix,
    targets: Vector,
    *,
    title: "str | None" = None,
    names: "Sequence[str] | None" = None,
) -> Document:
    """A linear model's line over the data; with several features, predicted against actual.

    `names` are the inputs' names, and then the target's if you like.

    >>> 'salary' in str(plot_fit(LinearUnit([2]), [[1], [2]], [2, 5], names=["years", "salary"]))
    True
    """
    unit = units_of(model)[0]
    if not isinstance(unit, LinearUnit) or isinstance(model, Network):
        raise TypeError("model: is not a linear unit or a regressor; for classes use plot_boundary")
    width = len(unit.weights)
    rows, labels = rows_and_names(model, inputs, names, extra=1)
    examples = checks.examples(rows, targets)
    labels.append("target")
    unit = LinearUnit([float(w) for w in unit.weights], bias=float(unit.bias))
    actual = [float(target) for _, target in examples]
    outputs = predictions(model, rows, inputs) if hasattr(model, "predict") else map(unit, rows)
    predicted = [float(output) for output in outputs]

    if width == 1:
        xs = [float(x[0]) for x, _ in examples]
        points, ends = list(zip(xs, actual)), sorted(zip(xs, predicted))
        is_straight = is_ours(model) or not hasattr(model, "predict")
        ends = ends[: -1 : len(ends) if is_straight else 1 + len(ends) // 200] + ends[-1:]
        x = Axis(labels[0], xs, LEFT, RIGHT)
        chart, name = Chart(x, Axis(labels[1], actual + predicted, BOTTOM, TOP)), "fitted line"
    else:
        both = actual + predicted
        points, ends = list(zip(actual, predicted)), [(min(both),) * 2, (max(both),) * 2]
        x = Axis(f"actual {labels[width]}", both, LEFT, RIGHT)
        chart, name = Chart(x, Axis(f"predicted {labels[width]}", both, BOTTOM, TOP)), "perfect fit"
        chart.notes.append(f"Each prediction uses all {width} features.")
    chart.scatter([("examples", points)])
    style = {"stroke_width": 2.5, "stroke_linecap": "round"}
    chart.parts.append(svg.line([(x(a), chart.y(b)) for a, b in ends], svg.colour_of(1), **style))
    chart.key_for_line(name, svg.colour_of(1), **style)
    default = "The fitted line" if width == 1 else "Predicted against actual"
    return chart.finished(default if title is None else title)


def plot_history(
    run: Run, *, title: "str | None" = None, names: "Sequence[str] | None" = None
) -> Document:
    """Mistakes or loss by epoch, on a log scale if the loss spans a factor of 100 or more.

    `names` are the two axes' names.

    >>> from perceptron_ref import AND, perceptron_rule, truth_table
    >>> 'mistakes' in str(plot_history(perceptron_rule(*truth_table(AND, 2))))
    True
    """
    checks.kind(run, "run", Run)
    if not run.history:
        raise ValueError("run: ended before it had any history")
    linear = isinstance(run.unit, LinearUnit)
    what, first = ("loss", 0) if linear else ("mistakes", 1)
    across, up = ["epoch", what] if names is None else column_names(names, 2)
    heights = [float(value) for value in run.history]
    x = Axis(across, [first, run.epochs], LEFT, RIGHT, integers=True)

    least, note = min([h for h in heights if h > 0], default=1.0), ""
    if linear and max(heights) >= 100 * least:
        note = "A loss of 0 is drawn at the lowest level above 0." if 0 in heights else ""
        heights = [math.log10(max(height, least)) for height in heights]
        y = Axis(up + " (log scale)", heights, BOTTOM, TOP, integers=True)
        y.ticks = [(power, "10" + escaped(round(power), RAISED)) for power, _ in y.ticks]
    else:
        y = Axis(up, heights if linear else heights + [0], BOTTOM, TOP, integers=not linear)

    # A long run is thinned to the lowest and highest point of each pixel's worth of epochs.
    points, stride = [], 1 + len(heights) // (RIGHT - LEFT)
    for i in range(0, len(heights), stride):
        some = [(height, i + j) for j, height in enumerate(heights[i : i + stride])]
        points += sorted(
            {(x(first + epoch), y(height)) for height, epoch in (min(some), max(some))}
        )
    chart = Chart(x, y)
    chart.parts.append(svg.line(points, svg.colour_of(0), stroke_width=2, stroke_linejoin="round"))
    if len(heights) <= 40:
        chart.parts.append(svg.markers(points, 0, 4))
    chart.key_for_line(what, svg.colour_of(0), stroke_width=2)
    rate = figure(run.settings["rate"])
    chart.notes += [f"Rate {rate}. Outcome: {run.outcome}, at epoch {run.epochs}. {note}".strip()]
    default = "Loss by epoch" if linear else "Mistakes in each epoch"
    return chart.finished(default if title is None else title)

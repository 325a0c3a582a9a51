"""A fitted line over its data."""

from ...core import TYPE_CHECKING, Matrix, Vector, checks
from ...core.units import LinearUnit, Perceptron
from ...core.weighted import Unit, with_weights
from ..document import Document
from . import svg
from .chart import BOTTOM, LEFT, RIGHT, TOP, Axis, Chart
from .models import is_ours, last_of, predictions, rows_and_names

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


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
    last = last_of(model)
    is_regressor = hasattr(last, "predict") and not hasattr(last, "classes_")
    if isinstance(last, Perceptron) or not (isinstance(last, Unit) or is_regressor):
        raise TypeError("model: is not a linear unit or a regressor; for classes use plot_boundary")
    rows, labels = rows_and_names(model, inputs, names, extra=1)
    examples, width = checks.examples(rows, targets), len(rows[0])
    labels.append("target")
    actual = [float(target) for _, target in examples]
    if isinstance(last, Unit):
        unit = with_weights(last, list(map(float, last.augmented())))
        outputs = [unit(list(map(float, x))) for x in rows]
    else:
        outputs = predictions(model, rows, inputs)
    predicted = [float(output) for output in outputs]

    if width == 1:
        xs = [float(x[0]) for x, _ in examples]
        points, ends = list(zip(xs, actual)), sorted(zip(xs, predicted))
        is_straight = is_ours(model) or isinstance(last, LinearUnit)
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

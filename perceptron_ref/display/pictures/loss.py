"""The loss as a landscape over two parameters, and a run's path across it."""

from ...core import TYPE_CHECKING, Examples, Matrix, Vector, checks
from ...core.run import Run
from ...core.units import LinearUnit
from ...core.weighted import Unit
from ...extensions.sigmoid import cross_entropy
from ...lesson import dot, transpose
from ..document import Document
from . import svg
from .chart import BOTTOM, LEFT, RIGHT, TOP, Axis, Chart, scaled_alike
from .models import rows_and_names
from .regions import Polygon, contour

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Loss = Callable[[float, float], float]

RADII = (0.02, 0.06, 0.13, 0.23, 0.36, 0.52, 0.72)  # of the contours, as shares of the largest
CELL, MAX_ROWS = 5, 300  # pixels between samples; rows in a loss that has no short formula


def plot_loss(
    run: Run,
    inputs: Matrix,
    targets: Vector,
    *,
    title: "str | None" = None,
    names: "Sequence[str] | None" = None,
) -> Document:
    """The contours of the loss over the two parameters that moved most, and the traced path.

    The axes are scaled alike, so a round bowl looks round. A perceptron's loss is the mean
    distance of the nets from their right side, which its rule descends. With only one weight
    to learn, it draws the curve of the loss.

    >>> from perceptron_ref import delta_rule
    >>> data = [[1], [2]], [3, 5]
    >>> "bias" in str(plot_loss(delta_rule(*data, rate=0.1, trace=True), *data))
    True
    """
    checks.kind(run, "run", Run)
    if not isinstance(run.unit, Unit):
        raise TypeError(f"run: the {run.rule} rule has no single set of weights to draw")
    if not run.steps:
        raise ValueError("run: has no steps; train with trace=True")
    rows, labels = rows_and_names(run, inputs, names)
    examples = checks.examples(rows, targets)
    labels = [f"weight of {label}" for label in labels] + ["bias"]
    units = [run.steps[0].before] + [s.after for s in run.steps if s.after is not s.before]
    paths = transpose([list(map(float, unit.augmented())) for unit in units])
    learned = range(len(paths) - (not run.settings["learn_bias"]))
    title = "The loss, and the path of descent" if title is None else title
    if len(learned) == 1:
        return _curve(run, examples, paths[0], labels[0]).finished(title)
    i, j = sorted(sorted(learned, key=lambda k: (min(paths[k]) - max(paths[k]), k))[:2])

    # Each example as its two inputs, its net without their terms, and its target.
    rest = [0.0 if k in (i, j) else path[-1] for k, path in enumerate(paths)]
    rows = tuple([tuple(map(float, x)) + (1.0,) for x, _ in examples])
    sliced = [(x[i], x[j], dot(rest, x), float(t)) for x, (_, t) in zip(rows, examples)]
    notes: list[str] = []
    lowest: Polygon = []
    if isinstance(run.unit, LinearUnit):
        loss, lowest = _squared_loss(sliced)
    else:
        loss = _other_loss(run, sliced[:: 1 + (len(sliced) - 1) // MAX_ROWS])
        notes += [f"The contours use at most {MAX_ROWS} examples."] * (len(sliced) > MAX_ROWS)
    if len(learned) > 2:
        notes.append(
            f"2 of {len(learned)} parameters are shown; the rest are at their last values."
        )

    path = list(zip(paths[i], paths[j]))
    across, up = transpose(path + lowest)
    chart = Chart(
        Axis(labels[i], across, LEFT, RIGHT, room=0.4), Axis(labels[j], up, BOTTOM, TOP, room=0.4)
    )
    scaled_alike(chart.x, chart.y)
    chart.notes += notes
    _draw_contours(chart, loss)
    _draw_path(chart, path, lowest)
    return chart.finished(title)


def _curve(run: Run, examples: Examples, weights: "Sequence[float]", name: str) -> Chart:
    sliced = [(float(x), 0.0, float(run.unit.bias), float(t)) for (x,), t in examples]
    loss = _other_loss(run, sliced)
    u, goal = [row[0] for row in sliced], [t - bias for _, _, bias, t in sliced]
    best: Any = [dot(u, goal) / dot(u, u)] if isinstance(run.unit, LinearUnit) and dot(u, u) else []
    # A parabola is drawn as far beyond its lowest point as the path reaches before it.
    across = Axis(name, list(weights) + [2 * b - w for b in best for w in weights], LEFT, RIGHT)
    curve = [(w, loss(w, 0)) for w in map(across.value_at, range(LEFT, RIGHT + 1, CELL))]
    heights: Any = [checks.finite(height, "the loss") for _, height in curve]
    chart = Chart(across, Axis("loss", heights + [0.0], BOTTOM, TOP))
    chart.parts.append(svg.line([(across(w), chart.y(height)) for w, height in curve], "#999"))
    chart.key_for_line("loss", "#999")
    weights = list(weights[:-1][:: 1 + len(weights) // MAX_ROWS]) + [weights[-1]]
    _draw_path(chart, [(w, loss(w, 0)) for w in weights], [(w, loss(w, 0)) for w in best])
    return chart


def _squared_loss(sliced: "Sequence[Any]") -> "tuple[Loss, Polygon]":
    """The loss, up to a constant term and factor; and its lowest point, if it has just one."""
    u, v, rest, targets = transpose(sliced)
    goal = [target - net for target, net in zip(targets, rest)]
    uu, uv, vv, ug, vg = dot(u, u), dot(u, v), dot(v, v), dot(u, goal), dot(v, goal)
    determinant = uu * vv - uv * uv

    def loss(a: float, b: float) -> float:
        return float(a * (a * uu + 2 * b * uv - 2 * ug) + b * (b * vv - 2 * vg))

    if not determinant > 1e-9 * uu * vv:
        return loss, []
    return loss, [((vv * ug - uv * vg) / determinant, (uu * vg - uv * ug) / determinant)]


def _other_loss(run: Run, sliced: "Sequence[Any]") -> "Loss":
    def cost(net: float, target: float) -> "Any":
        if hasattr(run.unit, "threshold"):
            return max(0.0, -net if target == 1 else net)
        if "loss" in run.settings:
            return cross_entropy(net, target)
        error = target - run.unit.activation(net)
        return error * error / 2

    shares = [1 / len(sliced)] * len(sliced)
    return lambda a, b: dot([cost(a * u + b * v + rest, t) for u, v, rest, t in sliced], shares)


def _draw_contours(chart: Chart, loss: "Loss") -> None:
    across = [chart.x.value_at(x) for x in range(LEFT, RIGHT + 1, CELL)]
    up = [chart.y.value_at(y) for y in range(TOP, BOTTOM + 1, CELL)]
    some = [loss(a, b) for a in across[::8] for b in up[::17]]
    base, span = min(some), checks.finite(max(some) - min(some), "the loss") or 1.0
    # As small ints, the heights take none of MicroPython's heap.
    heights = [[int((loss(a, b) - base) / span * 2**24) for a in across] for b in up]
    low, high = min(map(min, heights)), max(map(max, heights))
    for radius in RADII:
        lines = contour(heights, low + radius**2 * (high - low), CELL)
        chart.parts.append(svg.lines(lines, "#999", stroke_width=1))
    chart.key_for_line("equal loss", "#999")


def _draw_path(chart: Chart, path: Polygon, lowest: Polygon) -> None:
    pixels = [(chart.x(a), chart.y(b)) for a, b in path]
    shown = pixels[:1]
    for x, y in pixels[1:]:  # a step that is too short to see is joined to the next
        if abs(x - shown[-1][0]) + abs(y - shown[-1][1]) >= 1 and len(shown) < 5000:
            shown.append((x, y))
    style = {"stroke_width": 1.8, "stroke_linejoin": "round"}
    chart.parts.append(svg.line(shown + pixels[-1:], svg.colour_of(0), **style))
    apart = [p for p, q in zip(shown[:60], shown[1:]) if abs(p[0] - q[0]) + abs(p[1] - q[1]) > 7]
    chart.parts.append(svg.markers(apart, 0, 2.6))
    chart.key_for_line("path", svg.colour_of(0), **style)
    best = [(chart.x(a), chart.y(b)) for a, b in lowest]
    for name, points, series in [
        ("least loss", best, 5),
        ("start", pixels[:1], 2),
        ("end", pixels[-1:], 1),
    ]:
        if points:
            chart.parts.append(svg.markers(points, series, 8 if series == 5 else 5.5))
            chart.keys.append((svg.markers([(0, 0)], series), name))

"""How a run went, epoch by epoch; or several runs together."""

from ...core import TYPE_CHECKING, checks
from ...core.run import Run
from ...quoting import escaped
from ..document import Document
from ..tables.rules import RULES
from ..text import column_names
from . import svg
from .chart import BOTTOM, LEFT, RIGHT, TOP, Axis, Chart, log10

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

RAISED = dict(zip("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
TITLES = {"loss": "Loss by epoch", "updates": "Updates in each epoch"}


def plot_history(
    run: "Any", *, title: "str | None" = None, names: "Sequence[str] | None" = None
) -> Document:
    """Updates or loss by epoch, on a log scale if the loss spans a factor of 100 or more.

    `run` is a Run, a list of numbers, or a dict of those by name. A list starts at epoch 1, or
    at 0 beside a loss. `names` are the two axes' names.

    >>> from perceptron_ref import AND, perceptron_rule, truth_table
    >>> 'updates' in str(plot_history(perceptron_rule(*truth_table(AND, 2))))
    True
    """
    named = list(run.items()) if isinstance(run, dict) else [("", run)]
    if not named:
        raise ValueError("run: is empty; give at least one")
    curves = [_heights(each, f"run {name!r}" if name else "run") for name, each in named]
    kinds = [_kind(each) for _, each in named]
    what = " or ".join(sorted(set(kinds) - {""})) or "value"
    firsts = [0 if (kind or what) == "loss" else 1 for kind in kinds]
    across, up = ["epoch", what] if names is None else column_names(names, 2)
    ends = [first + len(curve) - 1 for first, curve in zip(firsts, curves)]
    x = Axis(across, firsts + ends, LEFT, RIGHT, integers=True)

    heights, notes = [h for curve in curves for h in curve], []
    least = min([h for h in heights if h > 0], default=1.0)
    if "updates" not in kinds and min(heights) >= 0 and max(heights) >= 100 * least:
        notes += [f"A {what} of 0 is drawn at the lowest level above 0."] * (0 in heights)
        curves = [[log10(max(height, least)) for height in curve] for curve in curves]
        y = Axis(
            up + " (log scale)", [log10(least), log10(max(heights))], BOTTOM, TOP, integers=True
        )
        y.ticks = [(power, "10" + escaped(round(power), RAISED)) for power, _ in y.ticks]
    else:
        y = Axis(up, heights + [0] * ("updates" in kinds), BOTTOM, TOP, integers=what == "updates")

    chart = Chart(x, y)
    for series, ((name, _), first, curve) in enumerate(zip(named, firsts, curves)):
        _draw(chart, series, str(name) or what, first, curve)
    if isinstance(run, Run):
        rate = svg.number(run.settings["rate"], 6)
        notes.insert(0, f"Rate {rate}. Outcome: {run.outcome}, at epoch {run.epochs}.")
    chart.notes += [" ".join(notes)] if notes else []
    return chart.finished(TITLES.get(what, "History") if title is None else title)


def _kind(run: object) -> str:
    return "" if not isinstance(run, Run) else "loss" if RULES[run.rule].is_descent else "updates"


def _heights(run: "Any", place: str) -> "list[float]":
    if not isinstance(run, Run) and not checks.is_sequence(checks.as_python(run)):
        raise TypeError(f"{place}: must be a Run or a list of numbers, not {checks.brief(run)}")
    history = run.history if isinstance(run, Run) else checks.vector(run, place)
    if not history:
        raise ValueError(f"{place}: has no history")
    return [float(value) for value in history]


def _draw(chart: Chart, series: int, name: str, first: int, heights: "list[float]") -> None:
    # A long run is thinned to the lowest and highest point of each pixel's worth of epochs.
    points, stride = [], 1 + len(heights) // (RIGHT - LEFT)
    for i in range(0, len(heights), stride):
        some = [(height, i + j) for j, height in enumerate(heights[i : i + stride])]
        extremes = (min(some), max(some))
        points += sorted({(chart.x(first + epoch), chart.y(height)) for height, epoch in extremes})
    style: dict[str, object] = {"stroke_width": 2, "stroke_linejoin": "round"}
    if series % len(svg.DASHES):  # so that they differ in grey too
        style["stroke_dasharray"] = svg.DASHES[series % len(svg.DASHES)]
    chart.parts.append(svg.line(points, svg.colour_of(series), **style))
    if len(heights) <= 40:
        chart.parts.append(svg.markers(points, series, 4))
    chart.key_for_line(name, svg.colour_of(series), **style)

"""A run's first updates, side by side, for print."""

from ...core import TYPE_CHECKING, Matrix, checks
from ...core.run import Run, Step
from ...core.weighted import Unit
from ..document import Document
from . import svg
from .chart import BOTTOM, LEFT, RIGHT, TOP
from .plane import Plane
from .regions import AREA, Polygon, centre

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

SCALE, WIDE, TALL, ACROSS = 0.5, 270, 240, 3  # a frame's scale and its room, and frames in a row
BEFORE = {"stroke_width": 1.5, "stroke_dasharray": "5 4"}


def plot_steps(
    run: Run,
    inputs: Matrix,
    targets: "Sequence[Any]",
    *,
    count: int = 6,
    title: "str | None" = None,
    names: "Sequence[str] | None" = None,
) -> Document:
    """The first `count` updates, each with its example ringed, and the line before and after.

    >>> from perceptron_ref import AND, perceptron_rule, truth_table
    >>> table = truth_table(AND, 2)
    >>> "Update 6" in str(plot_steps(perceptron_rule(*table, trace=True), *table))
    True
    """
    checks.kind(run, "run", Run)
    updates = [step for step in run.steps if step.after != step.before]
    if not updates:
        raise ValueError(
            "run: " + ("made no update" if run.steps else "has no steps; train with trace=True")
        )
    updates = updates[: checks.integer(count, "count", 1, 60)]
    plane = Plane(run, inputs, targets, names)
    is_batch = run.settings.get("batch_size", 1) > 1

    parts = []
    for i, step in enumerate(updates):
        place = f"translate({50 + WIDE * (i % ACROSS)} {68 + TALL * (i // ACROSS)})"
        parts.append(svg.element("g", _frame(plane, step, i + 1, is_batch), transform=place))

    keys = [(svg.line([(-11, 0), (11, 0)], svg.FAINT, **BEFORE), "before")]
    keys.append((svg.line([(-11, 0), (11, 0)], stroke_width=2), "after"))
    keys += [] if is_batch else [(svg.ring((0, 0), 8), "corrected")]
    keys += [(svg.markers([(0, 0)], i), name) for i, name in enumerate(plane.class_names()[:12])]
    foot = 62 + TALL * -(-len(updates) // ACROSS)
    for i, (sample, name) in enumerate(keys):
        key = sample + svg.text(16, 4.5, svg.shortened(name, 14))
        parts.append(
            svg.element(
                "g", key, transform=f"translate({60 + 130 * (i % 6)} {foot + 22 * (i // 6)})"
            )
        )
    foot += 22 * ((len(keys) - 1) // 6) + 26
    notes = [f"Across: {plane.chart.x.name}. Up: {plane.chart.y.name}."] + plane.chart.notes
    for i, note in enumerate(notes):
        parts.append(svg.text(50, foot + 17 * i, note, fill=svg.FAINT, font_size=12))
    heading = "The first updates" if title is None else title
    return svg.picture(30 + WIDE * ACROSS, foot + 17 * len(notes), heading, parts)


def _small(points: Polygon) -> Polygon:
    return [((x - LEFT) * SCALE, (y - TOP) * SCALE) for x, y in points]


def _frame(plane: Plane, step: Step, number: int, is_batch: bool) -> str:
    ((wide, tall),), parts = _small([(RIGHT, BOTTOM)]), []
    for value, label in plane.chart.x.ticks[:: 1 + len(plane.chart.x.ticks) // 6]:
        x = (plane.chart.x(value) - LEFT) * SCALE
        parts += [
            svg.line([(x, 0), (x, tall)], svg.GRID),
            svg.text(x, tall + 14, label, "middle", font_size=11),
        ]
    for value, label in plane.chart.y.ticks[:: 1 + len(plane.chart.y.ticks) // 6]:
        y = (plane.chart.y(value) - TOP) * SCALE
        parts += [
            svg.line([(0, y), (wide, y)], svg.GRID),
            svg.text(-5, y + 4, label, "end", font_size=11),
        ]

    regions, borders = plane.regions(step.after)
    parts += [svg.shaded(list(map(_small, polygons)), place) for place, polygons in regions]
    parts.append(svg.lines(list(map(_small, plane.regions(step.before)[1])), svg.FAINT, **BEFORE))
    parts.append(svg.lines(list(map(_small, borders)), stroke_width=2))
    if isinstance(step.after, Unit) and borders:
        parts.append(
            svg.arrow(centre(_small(borders[0])), plane.weight_vector(step.after), 28, label="w")
        )
    if not borders:
        parts.append(
            svg.text(wide / 2, 14, "no boundary in view", "middle", fill=svg.FAINT, font_size=11)
        )
    radius = 5 if sum(map(len, plane.spots)) <= 30 else 2.5
    for place, spots in enumerate(plane.spots):
        pixels = {(round(x), round(y)) for x, y in _small(list(map(plane.pixel, spots)))}
        parts.append(svg.markers(sorted(pixels), place, radius))
    if not is_batch:
        parts.append(svg.ring(_small([plane.pixel(plane.spot(step.x, step.target))])[0]))

    parts.append(svg.line(_small(AREA + AREA[:1]), svg.FAINT))
    parts.append(svg.text(0, -7, f"Update {number}, in epoch {step.epoch}", font_weight=600))
    if isinstance(step.after, Unit):
        *weights, bias = map(svg.number, step.after.augmented())
        caption = svg.shortened(f"w = ({', '.join(weights)}), bias {bias}", 42)
        parts.append(svg.text(wide / 2, tall + 31, caption, "middle", font_size=12))
    return "".join(parts)

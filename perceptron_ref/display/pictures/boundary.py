"""The examples, and where a classifier says what."""

from ...core import TYPE_CHECKING, Matrix
from ...core.network import Network
from ...core.run import Run
from ...core.units import Perceptron
from ...core.weighted import Unit
from ..document import Document
from ..tables.rules import RULES
from . import svg
from .chart import BOTTOM, RIGHT
from .models import last_of, units_of
from .plane import Plane
from .regions import AREA, cells, centre

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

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

    With None for the model, it shows the examples alone. A traced Run plays update by update.
    A linear unit is cut halfway between the two targets. With more than two features, it shows
    the two that move the nets most.

    >>> from perceptron_ref import AND, truth_table
    >>> str(plot_boundary(AND, *truth_table(AND, 2)))[:4]
    '<svg'
    """
    plane = Plane(model, inputs, targets, names)
    chart = plane.chart
    if isinstance(model, Network):
        _draw_network(plane, model)
    elif model is not None:
        _draw_model(plane, model)
    chart.scatter(list(zip(plane.class_names(), plane.spots)))
    usual = "The examples" if model is None else "Decision regions"
    return chart.finished(usual if title is None else title)


def _key_for_region(plane: Plane, name: str) -> None:
    plane.chart.keys.append((svg.shaded([[(-11, -7), (11, -7), (11, 7), (-11, 7)]], 1), name))


def _drawn(plane: Plane, model: "Any") -> str:
    regions, borders = plane.regions(model)
    parts = [svg.shaded(polygons, place) for place, polygons in regions]
    parts.append(svg.lines(borders, stroke_width=2))
    if isinstance(model, Unit) and borders:
        parts.append(svg.arrow(centre(borders[0]), plane.weight_vector(model), 52, label="w"))
    if len(plane.classes) > 2:  # in grey, the shades are all alike
        for place, polygons in [each for each in regions if len(each[1]) == 1 and each[1][0]]:
            middle = centre(AREA)  # the name goes towards the far corner, where few points are
            _, far = max(
                [(abs(x - middle[0]) + abs(y - middle[1]), (x, y)) for x, y in polygons[0]]
            )
            x, y = centre([far, far, centre(polygons[0])])
            name = svg.shortened(plane.class_names()[place], 14)
            parts.append(svg.text(x, y, name, "middle", fill=svg.FAINT, font_style="italic"))
    return "".join(parts)


def _draw_model(plane: Plane, model: "Any") -> None:
    chart, last = plane.chart, last_of(model)
    if hasattr(last, "bipolar"):
        _key_for_region(plane, f"output is {plane.classes[1]}")
        chart.key_for_line("boundary", stroke_width=2)
    steps = model.steps if isinstance(model, Run) and units_of(last) else []
    updates = [step for step in steps if step.after != step.before]
    if not updates:
        chart.parts.append(_drawn(plane, last))
        return

    count = min(len(updates), MAX_FRAMES)
    frames = [(_drawn(plane, updates[0].before), "start")]
    for i in [(k + 1) * len(updates) // count for k in range(count)]:
        step = updates[i - 1]
        spot = plane.pixel(plane.spot(step.x, step.target))
        ring = "" if RULES[model.rule].is_descent else svg.ring(spot)
        frames.append((_drawn(plane, step.after) + ring, f"update {i} of {len(updates)}"))
    frames.append((_drawn(plane, last), f"after {len(updates)} update{'s' * (len(updates) > 1)}"))
    chart.parts += svg.film(
        [f + svg.text(RIGHT, BOTTOM + 42, words, "end", fill=svg.FAINT) for f, words in frames]
    )


def _draw_network(plane: Plane, network: Network) -> None:
    chart, first = plane.chart, units_of(network)
    if not all(isinstance(unit, Perceptron) for unit in tuple(first) + (network.output,)):
        raise TypeError("model: a network's first layer and its output must be Perceptrons")
    pieces = cells([plane.line(unit) for unit in first])
    fired = [piece for piece in pieces if network(plane.inputs_at(centre(piece))) == 1]
    chart.parts.append(svg.shaded(fired, 1))
    _key_for_region(plane, "the network fires")
    for i, unit in enumerate(first):
        style = {"stroke_width": 2, "stroke_dasharray": svg.DASHES[1 + i % 3]}
        colour = svg.colour_of(2 + i % 5)
        chart.key_for_line(f"hidden unit {i + 1}" if network.hidden else "net = 0", colour, **style)
        ends, (a, b, _) = plane.firing(unit)[1], plane.line(unit)
        if ends:
            chart.parts += [
                svg.line(ends, colour, **style),
                svg.arrow(centre(ends), (a, b), 22, colour),
            ]
    chart.notes.append("An arrow points to the side on which its unit fires.")

"""A network drawn from left to right, with its weights and thresholds."""

from ...core import TYPE_CHECKING, checks
from ...core.network import Network
from ...core.units import Perceptron
from ...core.weighted import Unit
from ..document import Document
from ..text import column_names, text_width
from . import svg

if TYPE_CHECKING:
    from collections.abc import Sequence

GAP, ROW = 170, 96  # between layers, and between the units of a small layer, in pixels


def plot_network(
    network: "Network | Unit", *, title: "str | None" = None, names: "Sequence[str] | None" = None
) -> Document:
    """Each unit with its threshold, and each connection with its weight.

    Where connections are too many to label, each unit lists its weights instead.

    >>> from perceptron_ref import XOR
    >>> '≥ 0.75' in str(plot_network(XOR))
    True
    """
    checks.kind(network, "network", Network, Unit)
    network = network if isinstance(network, Network) else Network([], network)
    layers = list(network.hidden) + [(network.output,)]
    inputs = [svg.shortened(name, 24) for name in column_names(names, len(layers[0][0].weights))]
    most = max([len(inputs)] + [len(layer) for layer in layers])
    tall = most * (ROW if most <= 4 else 44)

    def heights(count: int) -> "list[float]":
        return [50 + tall * (i + 0.5) / count for i in range(count)]

    wires: list[str] = []
    labels: list[str] = []
    left, sources = 30 + 8 * max(map(text_width, inputs)), heights(len(inputs))
    boxes = [svg.text(left - 8, y + 4.5, name, "end") for name, y in zip(inputs, sources)]
    for layer in layers:
        crowded = len(layer) > 1 and len(layer) * len(sources) > 9
        captions = [_caption(unit, crowded) for unit in layer]
        wide, right = 28 + 7.5 * max(map(len, captions)), left + GAP
        for unit, caption, y in zip(layer, captions, heights(len(layer))):
            for weight, source in zip(unit.weights, sources):
                wires.append(_wire([(left, source), (right, y)], float(weight)))
                if not crowded:
                    share = 0.3 if len(layer) > 1 or len(sources) <= 4 else 0.12
                    labels.append(_label(left + share * GAP, source + share * (y - source), weight))
            boxes.append(_box(right, y, wide))
            boxes.append(svg.text(right + wide / 2, y + 4.5, caption, "middle"))
        left, sources = int(right + wide), heights(len(layer))

    y, foot = sources[0], 74 + tall
    wires += [svg.line([(left, y), (left + 24, y)]), svg.text(left + 30, y + 4.5, "output")]
    for x, weight, name in [(20, 1, "positive weight"), (170, -1, "negative weight")]:
        labels += [_wire([(x, foot), (x + 24, foot)], weight), svg.text(x + 30, foot + 4.5, name)]
    note = "Σ is the weighted sum of a unit's inputs."
    labels.append(svg.text(20, foot + 26, note, fill=svg.FAINT, font_size=12))
    heading = "Weights and thresholds" if title is None else title
    return svg.picture(left + 96, foot + 42, heading, wires + boxes + labels)


def _caption(unit: Unit, with_weights: bool) -> str:
    if isinstance(unit, Perceptron):
        text = f"Σ {'>' if unit.strict else '≥'} {svg.number(unit.threshold)}"
    else:
        text = f"Σ + {svg.number(unit.bias)}".replace("+ −", "− ")
    return f"w = ({', '.join(map(svg.number, unit.weights))}),  {text}" if with_weights else text


def _wire(ends: "list[tuple[float, float]]", weight: float) -> str:
    if weight < 0:
        return svg.line(ends, svg.colour_of(1), stroke_width=1.5, stroke_dasharray="6 4")
    return svg.line(ends, svg.colour_of(0) if weight else svg.GRID, stroke_width=1.5)


def _box(x: float, y: float, wide: float) -> str:
    return svg.element(
        "rect", x=x, y=y - 17, width=wide, height=34, rx=17, fill="#f4f4f4", stroke=svg.INK
    )


def _label(x: float, y: float, weight: object) -> str:
    words = svg.number(weight)
    wide = 8.0 * len(words) + 6
    patch = svg.element("rect", x=x - wide / 2, y=y - 9, width=wide, height=18, rx=4, fill="#fff")
    return patch + svg.text(x, y + 4.5, words, "middle")

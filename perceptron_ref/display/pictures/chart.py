"""Axes with round-number ticks, a legend and notes: the frame of every plot."""

import math

from ...core import TYPE_CHECKING
from ..document import Document
from ..text import text_width
from . import svg

if TYPE_CHECKING:
    from collections.abc import Sequence

LEFT, TOP, RIGHT, BOTTOM = 84, 46, 524, 386  # the plotting area, in pixels


class Axis:
    """Takes values to pixels between `start` and `end`, with a little room at both ends."""

    def __init__(
        self,
        name: str,
        values: "Sequence[float]",
        start: int,
        end: int,
        integers: bool = False,
        room: float = 0.16,
    ) -> None:
        self.given_name, self.integers = svg.shortened(name, 40), integers
        self.centre, self.half_length = (start + end) / 2, (end - start) / 2
        low, high = min(values), max(values)
        # Halves, because the full range might overflow.
        self.middle, half = low / 2 + high / 2, (high / 2 - low / 2) * (1 + room)
        if half <= abs(self.middle) * 1e-15 + 1e-300:
            half = max(1.0, abs(self.middle) * 1e-6)
        self.set_scale(half / abs(self.half_length))

    def set_scale(self, per_pixel: float) -> None:
        self.per_pixel = per_pixel if self.half_length > 0 else -per_pixel
        self.name, half = self.given_name, per_pixel * abs(self.half_length)
        power = math.floor(log10(half / 4))
        step = min([k * 10.0**power for k in (1, 2, 5, 10, 20) if k * 10.0**power >= half / 4.01])
        step = max(step, 1.0) if self.integers else step
        # Ticks like 1000000002 would collide, so the axis's name takes the part they all share.
        base = 0.0
        if abs(self.middle) > 1e4 * step:
            base = round(self.middle / 10.0 ** (power + 3)) * 10.0 ** (power + 3)
            self.name += f" {'−' if base > 0 else '+'} {abs(base):.15g}"
        centre, reach = (self.middle - base) / step, half / step
        counts = range(math.ceil(centre - reach), math.floor(centre + reach) + 1)
        self.ticks = [
            (base + k * step, f"{k * step:.6g}".replace("-", "−").replace("+", "")) for k in counts
        ]

    def __call__(self, value: float) -> float:
        return self.centre + (value - self.middle) / self.per_pixel

    def value_at(self, pixel: float) -> float:
        return self.middle + (pixel - self.centre) * self.per_pixel


def scaled_alike(x: Axis, y: Axis) -> None:
    """Then angles and circles look as they are."""
    per_pixel = max(abs(x.per_pixel), abs(y.per_pixel))
    x.set_scale(per_pixel)
    y.set_scale(per_pixel)


def log10(x: float) -> float:
    return math.log(x) / math.log(10)  # some boards have no math.log10


class Chart:
    def __init__(self, x: Axis, y: Axis) -> None:
        self.x, self.y = x, y
        self.parts: list[str] = []
        self.keys: list[tuple[str, str]] = []  # a sample drawn round (0, 0), and what it means
        self.notes: list[str] = []

    def scatter(self, groups: "Sequence[tuple[object, Sequence[tuple[float, float]]]]") -> None:
        """Draw each named group of points with a marker of its own."""
        count = sum([len(points) for _, points in groups])
        radius, cell = (6, 0.5) if count <= 30 else (4, 0.5) if count <= 2000 else (2, 4.0)
        drawn = []
        for series, (name, points) in enumerate(groups):
            # Markers that would all but hide each other are drawn once.
            spots = {}
            for x, y in points:
                spot = self.x(x), self.y(y)
                spots[spot[0] // cell, spot[1] // cell] = spot
            drawn.append(svg.markers(sorted(spots.values()), series, radius))
            self.keys.append((svg.markers([(0, 0)], series), str(name)))
        if count <= 2000:
            self.parts += drawn
        else:  # a dense cloud would hide the lines, so it goes underneath
            self.parts[:0] = drawn
            self.notes.append(f"{count} points; those that overlap are drawn once.")

    def key_for_line(self, name: str, colour: str = svg.INK, **style: object) -> None:
        self.keys.append((svg.line([(-11, 0), (11, 0)], colour, **style), name))

    def finished(self, title: str) -> Document:
        parts = []
        for value, label in self.x.ticks:
            parts.append(svg.line([(self.x(value), TOP), (self.x(value), BOTTOM + 4)], svg.GRID))
            parts.append(svg.text(self.x(value), BOTTOM + 19, label, "middle", font_size=12))
        for value, label in self.y.ticks:
            parts.append(svg.line([(LEFT - 4, self.y(value)), (RIGHT, self.y(value))], svg.GRID))
            parts.append(svg.text(LEFT - 8, self.y(value) + 4, label, "end", font_size=12))
        parts += self.parts
        corners = [(LEFT, TOP), (RIGHT, TOP), (RIGHT, BOTTOM), (LEFT, BOTTOM), (LEFT, TOP)]
        parts.append(svg.line(corners, svg.FAINT))
        parts.append(svg.text((LEFT + RIGHT) / 2, BOTTOM + 42, self.x.name, "middle"))
        parts.append(
            svg.text(-(TOP + BOTTOM) / 2, 20, self.y.name, "middle", transform="rotate(-90)")
        )

        keys = self.keys if len(self.keys) <= 17 else self.keys[:16] + [("", "and more")]
        keys = [(sample, svg.shortened(name, 26)) for sample, name in keys]
        for i, (sample, name) in enumerate(keys):
            key = sample + svg.text(18, 4.5, name)
            parts.append(
                svg.element("g", key, transform=f"translate({RIGHT + 26} {TOP + 10 + 21 * i})")
            )
        for i, note in enumerate(self.notes):
            parts.append(svg.text(20, BOTTOM + 66 + 17 * i, note, fill=svg.FAINT, font_size=12))

        width = RIGHT + 58 + 8 * max([text_width(name) for _, name in keys])
        height = BOTTOM + 58 + 17 * len(self.notes) + (4 if self.notes else 0)
        return svg.picture(width, height, title, parts)

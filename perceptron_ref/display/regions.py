"""Cutting the plotting area with lines. A line is (a, b, c): its net is a·x + b·y + c."""

from ..core import TYPE_CHECKING
from ..lesson import dot
from .chart import BOTTOM, LEFT, RIGHT, TOP

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

Polygon: "TypeAlias" = "list[tuple[float, float]]"
Line: "TypeAlias" = "Sequence[float]"

AREA: Polygon = [(LEFT, TOP), (RIGHT, TOP), (RIGHT, BOTTOM), (LEFT, BOTTOM)]


def cut(polygon: Polygon, line: Line) -> "tuple[Polygon, Polygon]":
    """The part of a convex polygon where the net is 0 or more, and the ends of the cut."""
    nets = [float(dot(line, (x, y, 1))) for x, y in polygon]
    part, ends = [], []
    for i, (x, y) in enumerate(polygon):
        if (nets[i - 1] >= 0) != (nets[i] >= 0):
            share, (x0, y0) = nets[i - 1] / (nets[i - 1] - nets[i]), polygon[i - 1]
            ends.append((x0 + share * (x - x0), y0 + share * (y - y0)))
            part.append(ends[-1])
        if nets[i] >= 0:
            part.append((x, y))
    return part, ends


def cells(lines: "Sequence[Line]") -> "list[Polygon]":
    """The pieces into which the lines cut the area. No net changes sign within a piece."""
    pieces = [AREA]
    for a, b, c in lines:
        if a or b:
            halves = [cut(p, side)[0] for p in pieces for side in [(a, b, c), (-a, -b, -c)]]
            pieces = [half for half in halves if half]
    return pieces


def highest(lines: "Sequence[Line]", winner: int) -> Polygon:
    """The region where one line's net is the highest. A tie goes to the first."""
    region = AREA
    for i, rival in enumerate(lines):
        lead = [ours - theirs for ours, theirs in zip(lines[winner], rival)]
        region = [] if i < winner and not any(lead) else cut(region, lead)[0]
    return region


def centre(polygon: Polygon) -> "tuple[float, float]":
    return sum([x for x, _ in polygon]) / len(polygon), sum([y for _, y in polygon]) / len(polygon)

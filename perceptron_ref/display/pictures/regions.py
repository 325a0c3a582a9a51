"""Cutting the plotting area with lines. A line is (a, b, c): its net is a·x + b·y + c."""

from ...core import TYPE_CHECKING
from ...lesson import dot
from .chart import BOTTOM, LEFT, RIGHT, TOP

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeAlias

Polygon: "TypeAlias" = "list[tuple[float, float]]"
Line: "TypeAlias" = "Sequence[float]"

CELL = 10  # pixels between the samples of a curved region
AREA: Polygon = [(LEFT, TOP), (RIGHT, TOP), (RIGHT, BOTTOM), (LEFT, BOTTOM)]


def cut(polygon: Polygon, line: Line) -> "tuple[Polygon, Polygon]":
    """The part of a convex polygon where the net is 0 or more, and the ends of the cut."""
    return _cut_at(polygon, [float(dot(line, (x, y, 1))) for x, y in polygon])


def _cut_at(polygon: Polygon, nets: "Sequence[float]") -> "tuple[Polygon, Polygon]":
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


def sampled(
    answers: "Callable[[Polygon], list[Any]]",
) -> "tuple[dict[Any, list[Polygon]], list[Polygon]]":
    """The regions of a model that need not be linear, and the borders between them.

    `answers` gives the model's answer at each of some pixels. We ask at the corners of a grid.
    Where two neighbours differ, we halve the way between them to find the border.
    """
    xs, ys = range(LEFT, RIGHT + 1, CELL), range(TOP, BOTTOM + 1, CELL)
    grid: Polygon = [(x, y) for y in ys for x in xs]
    at = dict(zip(grid, answers(grid)))
    sides = [(p, q) for p in grid for q in [(p[0] + CELL, p[1]), (p[0], p[1] + CELL)] if q in at]
    sides = spans = [(p, q) for p, q in sides if at[p] != at[q]]
    for _ in range(5 if sides else 0):
        middles = [centre(list(span)) for span in spans]
        found = zip(sides, spans, middles, answers(middles))
        spans = [(m, q) if answer == at[side[0]] else (p, m) for side, (p, q), m, answer in found]
    crossings = {side: centre(list(span)) for side, span in zip(sides, spans)}

    regions: dict[Any, list[Polygon]] = {answer: [] for answer in at.values()}
    borders: list[Polygon] = []
    for y in ys[:-1]:
        strip: Polygon = []
        for x in xs[:-1]:
            corners: Polygon = [(x, y), (x + CELL, y), (x + CELL, y + CELL), (x, y + CELL)]
            around = [(corners[i - 1], corners[i]) for i in range(4)]
            cuts = [crossings.get((min(side), max(side))) for side in around]
            if not any(cuts):
                if strip:  # the cell to the left is like this one, so lengthen it
                    strip[1:3] = corners[1:3]
                else:
                    strip = corners
                    regions[at[x, y]].append(strip)
                continue
            strip, middle = [], centre([point for point in cuts if point])
            borders += [[point, middle] for point in cuts if point]
            ends = [point or centre(list(side)) for point, side in zip(cuts, around)]
            for i, corner in enumerate(corners):
                regions[at[corner]].append([ends[i], corner, ends[(i + 1) % 4], middle])
    return regions, borders


def contour(heights: "Sequence[Sequence[float]]", level: float, cell: int) -> "list[Polygon]":
    """Short lines along which a grid of heights, `cell` pixels apart, is at this level."""
    pieces = []
    for j, (row, below) in enumerate(zip(heights, heights[1:])):
        for i in range(len(row) - 1):
            around = row[i], row[i + 1], below[i + 1], below[i]
            if min(around) < level <= max(around):
                x, y = LEFT + cell * i, TOP + cell * j
                square: Polygon = [(x, y), (x + cell, y), (x + cell, y + cell), (x, y + cell)]
                ends = _cut_at(square, [height - level for height in around])[1]
                pieces += [ends[:2], ends[2:]] if ends[2:] else [ends]
    return pieces

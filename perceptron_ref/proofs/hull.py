"""The point nearest the origin in the convex hull of some points, by Wolfe's method.

A point of the hull is written as a mix: {index of a point: its share}, the shares summing to 1.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache
from typing import Any

from ..core import Matrix
from ..core.algebra import eliminate, largest
from ..lesson import dot, matvec, transpose
from .numbers import over_one_denominator

Mix = dict[int, Any]


def nearest(points: Sequence[Sequence[int]]) -> Iterator[tuple[Mix, Any]]:
    """Three ever better answers, each a mix and its point. Only the last is exact.

    The same search runs in floats, long decimals and Fractions. Each starts from the points that
    the one before chose, so the slow arithmetic usually has nothing left to do but confirm them.
    """
    size = int(max(map(largest, points))) or 1
    mix = _search([[item / size for item in point] for point in points], [0], 1.0)
    yield mix, _mixed(points, {i: Fraction(share) for i, share in mix.items()})

    with localcontext(Context(prec=30 + size.bit_length())):
        mix = _search(points, list(mix), Decimal(1))
    yield mix, _mixed(points, {i: Fraction(share) for i, share in mix.items()})

    mix = _search(points, list(mix), Fraction(1))
    yield mix, _mixed(points, mix)


def _search(points: Matrix, chosen: list[int], one: Any) -> Mix:
    """Improve the mix, in the arithmetic of `one`, until no point can bring it nearer."""

    @cache
    def product(i: int, j: int) -> Any:
        return dot(points[i], points[j])

    def settled(mix: Mix) -> Mix:
        """Head for the nearest point of the mix's plane, dropping points whose share runs out."""
        while True:
            # That point has one dot product with all of the mix's points. Adding a constant to
            # the matrix changes no share, and keeps it regular when that point is the origin.
            lift = max(product(i, i) for i in mix) or 1
            shares = eliminate([[product(i, j) + lift for j in mix] for i in mix], [one] * len(mix))
            total = sum(shares)
            goal: Mix = {i: share / total for i, share in zip(mix, shares)}
            if min(goal.values()) >= 0:
                return {i: share for i, share in goal.items() if share}
            mix = _towards(mix, goal)

    try:
        mix = settled(dict.fromkeys(chosen, one / len(chosen)))
    except (ValueError, ArithmeticError):  # rounding had hidden that they are dependent
        mix = {chosen[0]: one}

    x = _mixed(points, mix)
    while any(x):
        aim = x if isinstance(one, float) else over_one_denominator(x)[0]  # ints are quicker
        reach = matvec(points, aim)
        behind = reach.index(min(reach))
        if behind in mix or reach[behind] >= dot(x, aim):
            break
        # Exact arithmetic always gets nearer. Other kinds stop when rounding takes over.
        try:
            better = settled({**mix, behind: 0 * one})
        except (ValueError, ArithmeticError):
            break
        y = _mixed(points, better)
        if dot(y, y) >= dot(x, x):
            break
        mix, x = better, y
    return mix


def _towards(mix: Mix, goal: Mix) -> Mix:
    """Go from the mix towards the goal until a share reaches 0, and drop that point.

    >>> _towards({0: 0.25, 1: 0.75, 2: 0.0}, {0: -0.25, 1: 1.25, 2: 0.0})
    {1: 1.0, 2: 0.0}
    """
    way, spent = min((mix[i] / (mix[i] - goal[i]), i) for i in mix if goal[i] < 0)
    return {i: mix[i] + way * (goal[i] - mix[i]) for i in mix if i != spent}


def _mixed(points: Matrix, mix: Mix) -> Any:
    return matvec(transpose([points[i] for i in mix]), list(mix.values()))

"""Linear means homogeneous, f(ax) = a f(x), and additive, f(x + y) = f(x) + f(y)."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

from ..core import Matrix, Number, Numbers, checks
from ..core.algebra import add, scale
from .numbers import exact, point, spelled

ROUNDING = 1e-13  # some hundreds of rounding errors


class Nonlinearity(NamedTuple):
    """A broken law: "homogeneity", with `a` and `x`, or "additivity", with `x` and `y`."""

    law: str
    a: Any
    x: Numbers
    y: Numbers | None
    left: Number
    right: Number

    def __str__(self) -> str:
        x, left, right = point(self.x), spelled(self.left), spelled(self.right)
        if self.y is None:
            a = spelled(self.a)
            return f"Homogeneity fails: f({a}*{x}) = {left}, but {a}*f{x} = {right}."
        y = point(self.y)
        return f"Additivity fails: f({x} + {y}) = {left}, but f{x} + f{y} = {right}."


def find_nonlinearity(f: Callable[[Any], Number], points: Matrix) -> Nonlinearity | None:
    """A broken law of linearity among these points, their multiples and their sums.

    `f` is given tuples of Fractions, and its float outputs are compared to rounding.
    None means that these points show nothing. That is no proof.

    >>> from perceptron_ref import LinearUnit
    >>> print(find_nonlinearity(LinearUnit([2, 3], bias=1), [(1, 1)]))
    Homogeneity fails: f(2*(1,1)) = 11, but 2*f(1,1) = 12.
    >>> print(find_nonlinearity(LinearUnit([2, 3]), [(1, 1)]))
    None
    """

    def output(x: Numbers) -> Any:
        return checks.number(f(x), "the output of f")

    def broken(left: Any, right: Any, *used: Numbers) -> bool:
        if left == right or not (isinstance(left, float) or isinstance(right, float)):
            return bool(left != right)
        if math.isclose(left, right, rel_tol=ROUNDING):
            return False
        # An output that is small because large terms cancel still carries their rounding.
        return bool(abs(left - right) > ROUNDING * sum(map(terms, used)))

    @cache
    def terms(x: Numbers) -> Any:
        """Σ |wᵢxᵢ|, if f is linear: each term is f's value along one axis."""
        axes = range(len(x))
        return sum(abs(output(tuple(x[j] * (i == j) for j in axes))) for i in axes)

    known = [(x, output(x)) for x in dict.fromkeys(exact(checks.matrix(points, "points")))]
    for a, (x, fx) in product(exact([2, -1, 0.5, 0]), known):
        if broken(left := output(scale(a, x)), a * fx, x):
            return Nonlinearity("homogeneity", a, x, None, left, a * fx)
    for (x, fx), (y, fy) in combinations(known, 2):
        if broken(left := output(add(x, y)), fx + fy, x, y):
            return Nonlinearity("additivity", None, x, y, left, fx + fy)
    return None

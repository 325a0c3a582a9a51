"""Give every column mean 0 and variance 1, and take what was learned back to the old units."""

import math

from ..core import TYPE_CHECKING, Vector, checks
from ..core.algebra import is_negligible
from ..lesson import dot

if TYPE_CHECKING:
    from collections.abc import Sequence


class Standardized:
    """A column as `values`, each (x - centre) / spread. A constant column becomes zeros."""

    def __init__(self, column: Vector) -> None:
        numbers = list(map(float, column))
        low, high = min(numbers), max(numbers)
        middle, reach = low / 2 + high / 2, high / 2 - low / 2
        self.varies = not is_negligible(reach / 4, middle)  # 0.1 + 0.2 and 0.3 are one value
        if not self.varies:
            self.centre, self.spread, self.values = middle, 1.0, [0.0] * len(numbers)
            return
        # Bring them between -1 and 1 first, where no square can overflow or vanish.
        numbers = [(x - middle) / reach for x in numbers]
        shift = mean_product(numbers, [1.0] * len(numbers))
        numbers = [x - shift for x in numbers]
        deviation = root_mean_square(numbers)
        self.centre, self.spread = middle + shift * reach, deviation * reach
        self.values = [x / deviation for x in numbers]


def in_old_units(
    weights: Vector, bias: float, columns: "Sequence[Standardized]"
) -> "tuple[list[float], float]":
    """w·z + b = (w / spread)·x + b - (w / spread)·centre"""
    coef = [weight / column.spread for weight, column in zip(weights, columns)]
    intercept = bias - dot(coef, [column.centre for column in columns])
    checks.finite(intercept, "the fitted model")
    return coef, intercept


def mean_product(u: Vector, v: Vector) -> float:
    return float(dot(u, v)) / len(u)


def root_mean_square(v: Vector) -> float:
    return math.sqrt(mean_product(v, v))

"""Putting columns on one scale, and at right angles, and taking what was learned back again."""

import math

from ..core import TYPE_CHECKING, Matrix, Vector
from ..core.algebra import is_negligible, largest
from ..lesson import add_scaled, dot

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

LARGE = 4096  # single precision holds a larger number to less than four decimal places


class Column:
    """A column as `values`, each (x - origin - centre) / spread. A constant one becomes zeros.

    The origin is 0, unless the numbers share so many digits that floats would lose the rest.
    `rounding` is the size, in spreads, at which the numbers may have been rounded.
    """

    def __init__(self, column: "Sequence[Any]") -> None:
        low, high = min(column), max(column)
        size = max(float(high), -float(low))
        are_close = is_negligible(float(high - low) / 4096, size)
        self.origin = int(low) if are_close else 0
        numbers = list(map(float, [x - self.origin for x in column] if are_close else column))
        low, high = float(low - self.origin), float(high - self.origin)
        self.rounding = 0.0 if _are_exact(column, size) else size
        self.is_whole = size > LARGE and not self.rounding
        self.varies = not is_negligible((high / 2 - low / 2) / 4, self.rounding)  # 0.1 + 0.2 is 0.3
        if self.varies:
            self.centre, self.spread, self.values = self.scaled(numbers, low, high)
            self.rounding /= self.spread
        else:
            self.centre, self.spread, self.values = low / 2 + high / 2, 1.0, [0.0] * len(numbers)
            self.rounding = 0.0

    def plain_centre(self) -> "tuple[Any, float]":
        """The centre as one number, and how far that has moved it.

        Among large exact numbers it is an int, which even single precision subtracts exactly.
        """
        centre = self.origin + (round(self.centre) if self.is_whole else self.centre)
        return centre, float(centre - self.origin) - self.centre

    def scaled(self, numbers: "list[float]", low: float, high: float) -> "tuple[Any, Any, Any]":
        raise NotImplementedError


class Standardized(Column):
    """With mean 0 and variance 1."""

    @property
    def place_of_zero(self) -> float:
        return float(-(self.origin + self.centre) / self.spread) if self.varies else 0.0

    def scaled(self, numbers: "list[float]", low: float, high: float) -> "tuple[Any, Any, Any]":
        # Bring them between -1 and 1 first, where no square can overflow or vanish.
        middle, reach = low / 2 + high / 2, high / 2 - low / 2
        numbers = [(x - middle) / reach for x in numbers]
        shift = mean_product(numbers, [1.0] * len(numbers))
        numbers = [x - shift for x in numbers]
        deviation = root_mean_square(numbers)
        return middle + shift * reach, deviation * reach, [x / deviation for x in numbers]


class RobustlyScaled(Column):
    """By its middle, so that a far value does not squeeze the others together.

    The centre is the median. The spread is the root mean square distance from it, where no
    distance counts as more than four times the usual one.
    """

    def scaled(self, numbers: "list[float]", low: float, high: float) -> "tuple[Any, Any, Any]":
        centre = median(numbers)
        halves = [x / 2 - centre / 2 for x in numbers]  # a full distance might overflow
        distances = [abs(h) for h in halves if centre + h / 2 != centre]  # beyond rounding
        usual = median(distances or [high - low])
        clipped = [h / usual if -4 < h / usual < 4 else 4.0 for h in halves]
        spread = usual * root_mean_square(clipped)
        return centre, 2 * spread, [h / spread for h in halves]


def _are_exact(column: "Sequence[Any]", size: float) -> bool:
    """Floats hold whole numbers exactly, as long as they can tell each from the next."""
    has_room = not is_negligible(1, size)
    return all(not isinstance(x, float) or has_room and x == int(x) for x in column)


def in_old_units(
    weights: Vector, bias: "Any", columns: "Sequence[Column]"
) -> "tuple[list[float], float]":
    """w·z + b = (w / spread)·x + b - (w / spread)·centre"""
    coef = [weight / column.spread for weight, column in zip(weights, columns)]
    return coef, bias - dot(coef, [column.centre for column in columns])


class Axes:
    """Gram-Schmidt: axes at right angles, each with mean square 1, that span the vectors.

    recipes      for each axis, how much it has of each vector
    coordinates  for each vector, how much it has of each axis up to its own
    """

    def __init__(self, vectors: Matrix, roundings: Vector) -> None:
        self.axes: list[Vector] = []
        self.recipes: list[Vector] = []
        self.coordinates: list[list[float]] = []
        # Our own arithmetic adds some dozens of rounding errors to those in the data.
        sizes = [64 + 2 * rounding for rounding in roundings]
        for vector in vectors:
            self.add_axis(vector, sizes)

    def add_axis(self, rest: Vector, sizes: Vector) -> None:
        j = len(self.coordinates)
        recipe: Vector = [0.0] * j + [1.0] + [0.0] * (len(sizes) - j - 1)
        coordinates = [0.0] * len(self.axes)
        for _ in range(2):
            for i, axis in enumerate(self.axes):
                overlap = mean_product(rest, axis)
                rest = add_scaled(rest, -overlap, axis)
                recipe = add_scaled(recipe, -overlap, self.recipes[i])
                coordinates[i] += overlap
            length = root_mean_square(rest)
            if length > 0.01:  # a smaller rest is bent by rounding, and needs the second pass
                break
        # If no more is left than the rounding in its ingredients, the vector is dependent.
        if not is_negligible(length, dot(list(map(abs, recipe)), sizes)):
            self.axes.append([item / length for item in rest])
            self.recipes.append([part / length for part in recipe])
            coordinates.append(length)
        self.coordinates.append(coordinates)


def median(numbers: "Sequence[float]") -> float:
    """Of an even count, the lower of the two in the middle."""
    return sorted(numbers)[(len(numbers) - 1) // 2]


def mean_product(u: Vector, v: Vector) -> float:
    return float(dot(u, v)) / len(u)


def root_mean_square(v: Vector) -> float:
    return math.sqrt(mean_product(v, v))


def length_of(v: Vector) -> float:
    """‖v‖, also where its square would overflow."""
    square = dot(v, v)
    if square < 1e30:
        return math.sqrt(square)
    size = float(largest(v))
    return size * length_of([item / size for item in v])

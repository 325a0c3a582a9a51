"""Is there a line between the classes?

Give each example one more input of 1, and negate those of class 0. A unit is right about an
example when their dot product is positive. Now find the point of these signed examples' convex
hull that is nearest the origin. If it is not the origin, it is the unit with the widest margin.
If it is, a mix of class 1 equals a mix of class 0, and no line can have that point on both sides.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..core import Examples, Matrix, Vector, checks
from ..core.algebra import largest
from ..core.text import figure
from ..core.units import Perceptron
from ..lesson import dot, matvec, transpose
from .hull import nearest
from .numbers import exact, over_one_denominator, point, spelled


class Witness(tuple[Fraction, ...]):
    """A share for each example. Each class's shares sum to 1, and mix to the same point."""

    examples: Examples

    def __str__(self) -> str:
        sides = [
            [(share, x) for share, (x, t) in zip(self, self.examples) if share and t == target]
            for target in (0, 1)
        ]
        shares, points = zip(*sides[0])
        shared = point(matvec(transpose(exact(points)), shares))
        if len(sides[0]) == len(sides[1]) == 1:
            return f"the point {shared} is in both classes"
        sentence = (
            f"{_described(sides[0])} is also {_described(sides[1])}, "
            f"so the point {shared} would have to be on both sides of the line"
        )
        return sentence.replace("\n is", "\nis").replace("\n, ", "\n")


def _described(mix: Sequence[tuple[Fraction, Vector]]) -> str:
    if len(mix) == 1:
        return f"the point {point(mix[0][1])}"
    if len(mix) == 2 and mix[0][0] == mix[1][0]:
        return f"the midpoint of {point(mix[0][1])} and {point(mix[1][1])}"
    terms = [f"{spelled(share)}*{point(x)}" for share, x in mix]
    if len("".join(terms)) > 50:
        return "the weighted mean\n    " + "\n  + ".join(terms) + "\n"
    return "the weighted mean " + " + ".join(terms)


@dataclass(frozen=True)
class Separability:
    """The verdict. If separable, it has a `unit` and a `mistake_bound`; if not, a `witness`."""

    unit: Perceptron | None
    witness: Witness | None
    examples: Examples = field(repr=False)

    @property
    def separable(self) -> bool:
        return self.unit is not None

    def __bool__(self) -> bool:
        return self.separable

    @cached_property
    def mistake_bound(self) -> Fraction | None:
        """Novikoff's (R/γ)²: from zero, the perceptron rule makes at most this many updates.

        It is worked out when you first ask, since it takes longer than the verdict.
        """
        if not self.separable:
            return None
        width = len(self.examples[0][0]) + 1
        items, _ = over_one_denominator(item for x, _ in self.examples for item in (*x, 1))
        rows = [items[i : i + width] for i in range(0, len(items), width)]
        *_, (_, best) = nearest(_signed(rows, [target for _, target in self.examples]))
        return Fraction(max(dot(row, row) for row in rows) / dot(best, best))

    def __str__(self) -> str:
        if self.mistake_bound is None:
            return f"Not separable: {self.witness}."
        return (
            f"Separable: {self.unit} makes no mistake. From zero weights, the perceptron rule "
            f"needs at most {figure(int(self.mistake_bound))} updates."
        )

    def __repr__(self) -> str:
        return f"Separability(separable={self.separable}, unit={self.unit})"


def separability(inputs: Matrix, targets: Vector) -> Separability:
    """Decide exactly whether some perceptron gets every 0/1 target right.

    >>> corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> verdict = separability(corners, [0, 0, 0, 1])
    >>> verdict.unit, verdict.mistake_bound
    (Perceptron((2, 2), threshold=3), Fraction(51, 1))
    >>> print(separability(corners, [0, 1, 1, 0]).witness)  # doctest: +ELLIPSIS
    the midpoint of (0,0) and (1,1) is also the midpoint of (0,1) and (1,0), so ...
    """
    examples = checks.examples(inputs, targets, binary=True)
    inputs, targets = zip(*examples)
    if len(set(targets)) == 1:
        constant = Perceptron([0] * len(inputs[0]), bias=2 * targets[0] - 1)
        return Separability(constant, None, examples)

    # Shifting or stretching a column changes no verdict, and floats do best on like columns.
    columns, denominators = zip(*map(over_one_denominator, transpose(inputs)))
    centred = [[2 * item - ends for item in c] for c in columns for ends in [min(c) + max(c)]]
    size = max(map(max, centred)) or 1
    stretches = [size // (max(column) or size) for column in centred]
    alike = [[stretch * item for item in column] for stretch, column in zip(stretches, centred)]
    points = _signed(transpose([*alike, [size] * len(examples)]), targets)

    for mix, best in nearest(points):  # noqa: B007
        direction, _ = over_one_denominator(best)
        if all(dot(direction, signed) > 0 for signed in points):
            weights = [w * s * d for w, s, d in zip(direction, stretches, denominators)]
            return Separability(_modest(weights, columns, denominators, targets), None, examples)

    # The bias inputs cancel too, so each class holds half of the mix.
    witness = Witness(2 * mix.get(i, Fraction(0)) for i in range(len(examples)))
    witness.examples = examples
    return Separability(None, witness, examples)


def _signed(rows: Matrix, targets: Vector) -> list[Any]:
    return [row if target else [-item for item in row] for row, target in zip(rows, targets)]


def _modest(
    direction: Sequence[int], columns: Matrix, denominators: Sequence[int], targets: Vector
) -> Perceptron:
    """Scale the weights to at most 1, then double and round them until a whole threshold fits."""
    factors, common = over_one_denominator(Fraction(1, denominator) for denominator in denominators)
    rows = transpose([[factor * item for item in c] for factor, c in zip(factors, columns)])
    zeros, ones = ([x for x, t in zip(rows, targets) if t == target] for target in (0, 1))
    factor = 1 / Fraction(largest(direction))
    while True:
        weights = [round(factor * weight) for weight in direction]
        low, high = max(matvec(zeros, weights)), min(matvec(ones, weights))
        threshold = round(Fraction(low + high) / (2 * common))
        if low < threshold * common < high:
            return Perceptron(weights, threshold=threshold)
        factor *= 2

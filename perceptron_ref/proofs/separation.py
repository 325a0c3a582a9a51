"""Is there a line between the classes?

Give each example one more input of 1, and negate those of the lower class. A unit is right about an
example when their dot product is positive. Now find the point of these signed examples' convex
hull that is nearest the origin. If it is not the origin, it is the unit with the widest margin.
If it is, mixes of the two classes meet, and no line can have that point on both sides.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..core import Examples, Matrix, Vector, checks
from ..core.algebra import largest
from ..core.text import figure
from ..core.units import Perceptron
from ..core.weighted import for_targets
from ..lesson import dot, matvec, transpose
from .hull import nearest
from .numbers import exact, over_one_denominator, point, spelled


class Witness(tuple[Fraction, ...]):
    """A share for each example. Each class's shares sum to 1, and mix to the same point.

    For a line through the origin, all the shares sum to 1, and the signed examples mix to zero.
    """

    examples: Examples
    learn_bias: bool

    def __str__(self) -> str:
        mix = [(share, x, t == 1) for share, (x, t) in zip(self, self.examples) if share]
        if not self.learn_bias:
            signed = [(share, x if fires else [-item for item in x]) for share, x, fires in mix]
            sentence = (
                f"with the points of the lower class negated, {_described(signed)} is the origin, "
                "so no line through the origin has them all strictly on one side"
            )
            return sentence.replace("\n is", "\nis")
        sides = [[(share, x) for share, x, fires in mix if fires == side] for side in (False, True)]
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


@dataclass(frozen=True, repr=False)
class Separability:
    """The verdict. If separable, it has a `unit` and a `mistake_bound`; if not, a `witness`."""

    unit: Perceptron | None
    witness: Witness | None
    examples: Examples
    learn_bias: bool

    @property
    def separable(self) -> bool:
        return self.unit is not None

    def __bool__(self) -> bool:
        return self.separable

    @cached_property
    def _points(self) -> tuple[list[Any], int]:
        """The signed examples, as ints over one denominator."""
        inputs, targets = zip(*self.examples)
        width = len(inputs[0]) + self.learn_bias
        items, common = over_one_denominator(item for x in inputs for item in (*x, 1)[:width])
        return _signed([items[i : i + width] for i in range(0, len(items), width)], targets), common

    @property
    def radius_squared(self) -> Fraction:
        """R², the largest ‖x‖². If the bias is learned, its input of 1 counts as part of x."""
        points, common = self._points
        return Fraction(max(dot(x, x) for x in points), common**2)

    @cached_property
    def margin_squared(self) -> Fraction | None:
        """γ², for the widest margin γ. It takes longer than the verdict, so it is found late."""
        if not self.separable:
            return None
        points, common = self._points
        *_, (_, best) = nearest(points)
        return Fraction(dot(best, best), common**2)

    @property
    def mistake_bound(self) -> Fraction | None:
        """Novikoff's (R/γ)²: from zero, the perceptron rule makes at most this many updates."""
        return self.margin_squared and self.radius_squared / self.margin_squared

    def __repr__(self) -> str:
        if self.margin_squared is None:
            return f"Not separable: {self.witness}."
        return (
            f"Separable: {self.unit} makes no mistake. From zero weights, the perceptron rule "
            f"needs at most {figure(self.radius_squared // self.margin_squared)} updates.\n"
            f"That bound is radius^2 / margin^2, where radius^2 = {spelled(self.radius_squared)} "
            f"and margin^2 = {spelled(self.margin_squared)}."
        )


def separability(inputs: Matrix, targets: Vector, *, learn_bias: bool = True) -> Separability:
    """Decide exactly whether some line has the two classes on its two sides, and none on it.

    With learn_bias=False, the line must pass through the origin.

    >>> corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> verdict = separability(corners, [0, 0, 0, 1])
    >>> verdict.unit, verdict.mistake_bound
    (Perceptron((2, 2), threshold=3), Fraction(51, 1))
    >>> print(separability(corners, [0, 1, 1, 0]).witness)  # doctest: +ELLIPSIS
    the midpoint of (0,0) and (1,1) is also the midpoint of (0,1) and (1,0), so ...
    """
    examples, learn_bias = checks.examples(inputs, targets, binary=True), bool(learn_bias)
    inputs, targets = zip(*examples)
    if len(set(targets)) == 1 and learn_bias:
        unit = Perceptron([0] * len(inputs[0]), bias=1 if targets[0] == 1 else -1)
        return Separability(for_targets(unit, targets), None, examples, learn_bias)

    # Stretching a column changes no verdict, nor does shifting it if there is a bias.
    # Floats do best on like columns.
    columns, denominators = zip(*map(over_one_denominator, transpose(inputs)))
    shifts = [(min(column) + max(column)) * learn_bias for column in columns]
    centred = [[2 * item - shift for item in c] for c, shift in zip(columns, shifts)]
    size = max(map(largest, centred)) or 1
    stretches = [size // (largest(column) or size) for column in centred]
    alike = [[stretch * item for item in column] for stretch, column in zip(stretches, centred)]
    points = _signed(transpose(alike + [[size] * len(examples)] * learn_bias), targets)

    for mix, best in nearest(points):  # noqa: B007
        direction, _ = over_one_denominator(best)
        if all(dot(direction, signed) > 0 for signed in points):
            weights = [int(w * s * d) for w, s, d in zip(direction, stretches, denominators)]
            unit = _modest(weights, columns, denominators, targets, learn_bias)
            return Separability(for_targets(unit, targets), None, examples, learn_bias)

    # The bias inputs cancel too, so each class holds half of the mix.
    witness = Witness((1 + learn_bias) * mix.get(i, Fraction(0)) for i in range(len(examples)))
    witness.examples, witness.learn_bias = examples, learn_bias
    return Separability(None, witness, examples, learn_bias)


def _signed(rows: Matrix, targets: Vector) -> list[Any]:
    return [row if t == 1 else [-item for item in row] for row, t in zip(rows, targets)]


def _modest(
    direction: Sequence[int],
    columns: Matrix,
    denominators: Sequence[int],
    targets: Vector,
    learn_bias: bool,
) -> Perceptron:
    """Scale the weights to at most 1, then double and round them until a whole threshold fits."""
    factors, common = over_one_denominator(Fraction(1, denominator) for denominator in denominators)
    rows = transpose([[factor * item for item in c] for factor, c in zip(factors, columns)])
    zeros, ones = ([x for x, t in zip(rows, targets) if (t == 1) == side] for side in (False, True))
    factor = 1 / Fraction(largest(direction))
    while True:
        weights = [round(factor * weight) for weight in direction]
        low = max(matvec(zeros, weights), default=-1)
        high = min(matvec(ones, weights), default=1)
        threshold = round(Fraction(low + high) / (2 * common)) * learn_bias
        if low < threshold * common < high:
            return Perceptron(weights, threshold=threshold)
        factor *= 2

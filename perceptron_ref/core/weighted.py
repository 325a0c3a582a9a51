"""What the units share: weights, a bias and a net. They differ only in `activation`."""

from ..lesson import dot
from . import TYPE_CHECKING, Number, Numbers, Vector, checks
from .value import Value

if TYPE_CHECKING:
    from typing import TypeVar

    SomeUnit = TypeVar("SomeUnit", bound="Unit")


class Unit(Value):
    """Weights and a bias. A unit never changes: learning makes new ones."""

    __slots__ = FIELDS = ("_w", "_strict", "_bipolar")

    def __init__(
        self, weights: Vector, bias: Number, strict: bool = False, bipolar: bool = False
    ) -> None:
        self._w = checks.vector(weights, "weights") + (checks.number(bias, "bias"),)
        self._strict, self._bipolar = bool(strict), bool(bipolar)

    @property
    def weights(self) -> Numbers:
        return self._w[:-1]

    @property
    def bias(self) -> Number:
        return self._w[-1]

    @property
    def bipolar(self) -> bool:
        """Is its low output -1, and not 0?"""
        return self._bipolar

    def augmented(self) -> Numbers:
        """The weights, then the bias, which is the weight of one more input that is always 1.

        >>> from perceptron_ref import Perceptron
        >>> Perceptron([2, 2], threshold=3).augmented()
        (2, 2, -3)
        """
        return self._w

    def net(self, x: Vector) -> Number:
        """w·x + bias

        >>> from perceptron_ref import Perceptron
        >>> Perceptron([2, 2], threshold=3).net([1, 0])
        -1
        """
        x = checks.vector(x, "x", len(self._w) - 1)
        return checks.finite(dot(self._w, x + (1,)), "the net")

    def activation(self, net: Number) -> Number:
        """The output for this net."""
        raise NotImplementedError

    def __call__(self, x: Vector) -> Number:
        return self.activation(self.net(x))


def with_weights(unit: "SomeUnit", w: Vector) -> "SomeUnit":
    """A unit like this one with the lesson's w, unchecked. If w has no bias, the unit's stays."""
    new = object.__new__(type(unit))
    new._w = tuple(w) if len(w) == len(unit._w) else tuple(w) + unit._w[-1:]
    new._strict, new._bipolar = unit._strict, unit._bipolar
    return new


def for_targets(unit: "SomeUnit", targets: Vector) -> "SomeUnit":
    """The unit, with outputs of the targets' kind: 0 and 1, or -1 and 1."""
    if (0 if unit._bipolar else -1) in targets:
        unit = with_weights(unit, unit._w)
        unit._bipolar = -1 in targets
    return unit

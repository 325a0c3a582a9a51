"""The two units. Both compute net = w·x + bias; they differ in what they output."""

from ..lesson import dot
from . import TYPE_CHECKING, Number, Numbers, Vector, checks
from .value import Value, spelled_call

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

        >>> Perceptron([2, 2], threshold=3).augmented()
        (2, 2, -3)
        """
        return self._w

    def net(self, x: Vector) -> Number:
        """w·x + bias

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


class Perceptron(Unit):
    """Outputs 1 if w·x ≥ threshold, else 0. It fires on a half-plane.

    Give the threshold or the bias, which is minus the threshold. Neither means 0.
    A strict perceptron needs w·x > threshold, so it does not fire on the line itself.
    A bipolar one outputs -1 in place of 0.

    >>> unit = Perceptron([1, 2], threshold=0)
    >>> unit([1, -1]), unit([-1, 1]), unit([2, -1])
    (0, 1, 1)
    >>> Perceptron([1, 2], threshold=0, strict=True, bipolar=True)([2, -1])
    -1
    >>> Perceptron([2, 2], bias=-3)
    Perceptron((2, 2), threshold=3)
    """

    __slots__ = ()

    def __init__(
        self,
        weights: Vector,
        *,
        threshold: "Number | None" = None,
        bias: "Number | None" = None,
        strict: bool = False,
        bipolar: bool = False,
    ) -> None:
        if threshold is not None:
            if bias is not None:
                raise TypeError("give a threshold or a bias, not both: bias = -threshold")
            bias = 0 - checks.number(threshold, "threshold")
        super().__init__(weights, 0 if bias is None else bias, strict, bipolar)

    @property
    def threshold(self) -> Number:
        return 0 - self.bias

    @property
    def strict(self) -> bool:
        return self._strict

    def activation(self, net: Number) -> int:
        fires = net > 0 if self._strict else net >= 0
        return 1 if fires else -1 if self._bipolar else 0

    def __repr__(self) -> str:
        switches = {name: True for name in ("strict", "bipolar") if getattr(self, name)}
        return spelled_call(self, self.weights, threshold=self.threshold, **switches)


class LinearUnit(Unit):
    """Outputs w·x + bias itself.

    >>> LinearUnit([2, 3], bias=1)([10, 100])
    321
    """

    __slots__ = ()

    def __init__(self, weights: Vector, *, bias: Number = 0) -> None:
        super().__init__(weights, bias)

    def thresholded(self, at: Number = 0.5) -> Perceptron:
        """The perceptron that fires where this unit's output is `at` or more.

        >>> LinearUnit([1, 1], bias=-1).thresholded()
        Perceptron((1, 1), threshold=1.5)
        """
        at = checks.number_like(at, "at", self._w)
        return Perceptron(self.weights, threshold=at - self.bias)

    def activation(self, net: Number) -> Number:
        return net

    def __repr__(self) -> str:
        return spelled_call(self, self.weights, bias=self.bias)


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

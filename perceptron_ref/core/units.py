"""The two units. Both compute net = w·x + bias; they differ in what they output."""

from . import TYPE_CHECKING, Number, Numbers, Vector, checks
from .value import Value
from .vector import _dot

if TYPE_CHECKING:
    from typing import Self


class Unit(Value):
    """Weights and a bias. A unit never changes: learning makes new ones."""

    _weights: Numbers
    _bias: Number
    __slots__ = ()

    @property
    def weights(self) -> Numbers:
        return self._weights

    @property
    def bias(self) -> Number:
        return self._bias

    def augmented(self) -> Numbers:
        """The weights, then the bias, which is the weight of one more input that is always 1.

        >>> Perceptron([2, 2], threshold=3).augmented()
        (2, 2, -3)
        """
        return self._weights + (self._bias,)

    def net(self, x: Vector) -> Number:
        """w·x + bias

        >>> Perceptron([2, 2], threshold=3).net([1, 0])
        -1
        """
        return checks.finite(self._net(checks.vector(x, "x", len(self._weights))), "the net")

    def __call__(self, x: Vector) -> Number:
        return self._output(self.net(x))

    def _net(self, x: Vector) -> Number:
        return _dot(self._weights, x) + self._bias

    def _output(self, net: Number) -> Number:
        raise NotImplementedError

    def _with(self, weights: Numbers, bias: Number) -> "Self":
        """A unit like this one, with other weights and another bias."""
        raise NotImplementedError


class Perceptron(Unit):
    """Outputs 1 if w·x ≥ threshold, else 0. It fires on a half-plane.

    Give the threshold or the bias, which is minus the threshold. Neither means 0.
    A strict perceptron needs w·x > threshold, so it outputs 0 on the line itself.

    >>> unit = Perceptron([1, 2], threshold=0)
    >>> unit([1, -1]), unit([-1, 1]), unit([2, -1])
    (0, 1, 1)
    >>> Perceptron([1, 2], threshold=0, strict=True)([2, -1])
    0
    >>> Perceptron([2, 2], bias=-3)
    Perceptron((2, 2), threshold=3)
    """

    __slots__ = ("_weights", "_bias", "_strict")

    def __init__(
        self,
        weights: Vector,
        *,
        threshold: "Number | None" = None,
        bias: "Number | None" = None,
        strict: bool = False,
    ) -> None:
        if threshold is not None:
            if bias is not None:
                raise TypeError("give a threshold or a bias, not both: bias = -threshold")
            bias = 0 - checks.number(threshold, "threshold")
        self._weights = checks.vector(weights, "weights")
        self._bias = 0 if bias is None else checks.number(bias, "bias")
        self._strict = bool(strict)

    @property
    def threshold(self) -> Number:
        return 0 - self._bias

    @property
    def strict(self) -> bool:
        return self._strict

    def _output(self, net: Number) -> int:
        fires = net > 0 if self._strict else net >= 0
        return 1 if fires else 0

    def _with(self, weights: Numbers, bias: Number) -> "Self":
        unit = object.__new__(type(self))
        unit._weights, unit._bias, unit._strict = weights, bias, self._strict
        return unit

    def __repr__(self) -> str:
        ties = {"strict": True} if self._strict else {}
        return self._repr(self._weights, threshold=self.threshold, **ties)


class LinearUnit(Unit):
    """Outputs w·x + bias itself.

    >>> LinearUnit([2, 3], bias=1)([10, 100])
    321
    """

    __slots__ = ("_weights", "_bias")

    def __init__(self, weights: Vector, *, bias: Number = 0) -> None:
        self._weights = checks.vector(weights, "weights")
        self._bias = checks.number(bias, "bias")

    def thresholded(self, at: Number = 0.5) -> Perceptron:
        """The perceptron that fires where this unit's output is `at` or more.

        >>> LinearUnit([1, 1], bias=-1).thresholded()
        Perceptron((1, 1), threshold=1.5)
        """
        at = checks.number_like(at, "at", self.augmented())
        return Perceptron(self._weights, threshold=at - self._bias)

    def _output(self, net: Number) -> Number:
        return net

    def _with(self, weights: Numbers, bias: Number) -> "Self":
        unit = object.__new__(type(self))
        unit._weights, unit._bias = weights, bias
        return unit

    def __repr__(self) -> str:
        return self._repr(self._weights, bias=self._bias)

"""The two units. Both compute net = w·x + bias; they differ in what they output."""

from . import Number, Vector, checks
from .value import spelled_call
from .weighted import Unit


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

    def activation(self, net: Number) -> int:
        fires = net > 0 if self.strict else net >= 0
        return 1 if fires else -1 if self.bipolar else 0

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

    def __repr__(self) -> str:
        switches = {name: True for name in ("strict", "bipolar") if getattr(self, name)}
        return spelled_call(self, self.weights, threshold=self.threshold, **switches)

    __slots__ = ()  # so that nothing can be added to a unit


class LinearUnit(Unit):
    """Outputs w·x + bias itself.

    >>> LinearUnit([2, 3], bias=1)([10, 100])
    321
    """

    def activation(self, net: Number) -> Number:
        return net

    def __init__(self, weights: Vector, *, bias: Number = 0) -> None:
        super().__init__(weights, bias)

    def thresholded(self, at: Number = 0.5) -> Perceptron:
        """The perceptron that fires where this unit's output is `at` or more.

        >>> LinearUnit([1, 1], bias=-1).thresholded()
        Perceptron((1, 1), threshold=1.5)
        """
        at = checks.number_like(at, "at", self._w)
        return Perceptron(self.weights, threshold=at - self.bias)

    def __repr__(self) -> str:
        return spelled_call(self, self.weights, bias=self.bias)

    __slots__ = ()

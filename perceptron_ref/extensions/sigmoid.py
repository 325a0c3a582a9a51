"""The delta rule through a sigmoid. Many books mean this when they say "delta rule".

A threshold has no slope to follow, and a linear unit is pulled by examples that are far on the
right side. The sigmoid σ(net) = 1 / (1 + e⁻ⁿᵉᵗ) is a smooth step from 0 to 1, and has neither
fault. The loss is still Σ (target - output)² / 2n. By the chain rule, its gradient gains a factor:

    w ← w + rate · (target - output) · slope · x,  where slope = output · (1 - output)

For targets of -1 and 1 the output is 2σ - 1, and its slope is (1 - output²) / 2.
"""

import math

from ..core import Examples, Matrix, Number, Vector, checks
from ..core.delta_rule import loss_of
from ..core.descent import Descent
from ..core.run import Run
from ..core.text import figure
from ..core.units import LinearUnit, Perceptron, Unit
from ..core.value import spelled_call


def sigmoid(net: Number) -> float:
    if net >= 0:
        return 1 / (1 + math.exp(-net))
    return math.exp(net) / (1 + math.exp(net))  # the same, but e⁻ⁿᵉᵗ would overflow


def sigmoid_error(net: Number, target: Number) -> float:
    output = sigmoid(net)
    return (target - output) * output * (1 - output)


def bipolar_sigmoid_error(net: Number, target: Number) -> float:
    """From 0/1 to -1/1, both the error and the slope double."""
    return 4 * sigmoid_error(net, (target + 1) / 2)


class SigmoidUnit(Unit):
    """Outputs σ(net), or 2σ(net) - 1 if it is bipolar."""

    __slots__ = ()

    def activation(self, net: Number) -> float:
        output = sigmoid(net)
        return 2 * output - 1 if self.bipolar else output

    def slope(self, net: Number) -> float:
        output = self.activation(net)
        return (1 - output**2) / 2 if self.bipolar else output * (1 - output)

    def thresholded(self) -> Perceptron:
        """The perceptron that fires where the output is halfway or more."""
        return Perceptron(self.weights, bias=self.bias, bipolar=self.bipolar)

    def __repr__(self) -> str:
        return spelled_call(self, self.weights, bias=self.bias, bipolar=self.bipolar)


def sigmoid_rule(
    inputs: Matrix,
    targets: Vector,
    *,
    rate: Number = 1,
    start: "Unit | None" = None,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    batch_size: "int | None" = None,
    form: str = "mean",
    tolerance: Number = 0,
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Run `delta_rule`, with the same options, on a sigmoid's output. It computes in floats.

    Targets lie from 0 to 1; or, if any is negative, from -1 to 1. `start` is a unit of any kind.
    From zero the output is 1/2 and its slope 1/4, so the first step here is 1/8 of x:

    >>> sigmoid_rule([[2]], [1], max_epochs=1).unit.augmented()
    (0.25, 0.125)
    """
    examples, unit = _in_floats(inputs, targets, start)
    descent = Descent(
        "sigmoid", examples, unit, bipolar_sigmoid_error if unit.bipolar else sigmoid_error,
        float(checks.positive(rate, "rate")), max_epochs, learn_bias, batch_size, form, tolerance,
        seed, trace,
    )  # fmt: skip

    def miss(net: Number, target: Number) -> Number:
        return target - unit.activation(net)

    for w, errors in descent.path():
        descent.record(w, loss_of(descent.errors(w, descent.adapted(miss))))
        if descent.has_converged(errors):
            return descent.finish("converged")
    return descent.finish("limit")


def _in_floats(
    inputs: Matrix, targets: Vector, start: "Unit | None"
) -> "tuple[Examples, SigmoidUnit]":
    """The checked examples, and the unit to start from."""
    examples = checks.examples(inputs, targets)
    for i, (_, target) in enumerate(examples):
        if not -1 <= target <= 1:
            raise ValueError(f"targets, row {i}: {figure(target)} is not from 0 to 1, nor -1 to 1")
    examples = [(tuple(map(float, x)), float(target)) for x, target in examples]
    first = checks.start(start, examples, LinearUnit, Unit)
    lowest = min([target for _, target in examples])
    bipolar = lowest < 0 or lowest == 1 and first.bipolar
    unit = SigmoidUnit(list(map(float, first.weights)), float(first.bias), bipolar=bipolar)
    return examples, unit

"""The one idea behind both rules:  w ← w + rate · (target - output) · x

If the output was too low, lean the weights towards x; if too high, away from it.
"""

from . import TYPE_CHECKING, Matrix, Number, Vector, checks
from .units import LinearUnit, Perceptron, Unit
from .vector import _add_scaled, _dot

if TYPE_CHECKING:
    from typing import TypeVar

    SomeUnit = TypeVar("SomeUnit", bound=Unit)


def update(
    unit: "SomeUnit", x: Vector, target: Number, *, rate: Number, learn_bias: bool = True
) -> "SomeUnit":
    """The unit after it has learned from one example.

    A perceptron's error is -1, 0 or 1, and this is the perceptron rule:

    >>> update(Perceptron([0, 0]), [2, 1], 0, rate=1)
    Perceptron((-2, -1), threshold=1)

    A linear unit's error is any number, and this is the delta rule:

    >>> update(LinearUnit([0, 0]), [2, 1], 5, rate=0.1)
    LinearUnit((1.0, 0.5), bias=0.5)
    """
    checks.kind(unit, "unit", Perceptron, LinearUnit)
    x, rate = checks.vector(x, "x"), checks.positive(rate, "rate")
    target = checks.target(target, "target", binary=isinstance(unit, Perceptron))

    error = target - unit(x)
    if error:
        unit = _corrected(unit, rate * error, x, learn_bias)
        for weight in unit.augmented():
            checks.finite(weight, "the update")
    return unit


def _corrected(
    unit: "SomeUnit", step: Number, x: Vector, learn_bias: bool, x0: Number = 1
) -> "SomeUnit":
    """w ← w + step · x. The bias learns like any weight, from an input x0 that is 1.

    A batch moves in the same way, along its means of error · x and of error · x0.
    """
    weights = _add_scaled(unit._weights, step, x)
    bias = unit._bias + step * x0 if learn_bias else unit._bias
    return unit._with(weights, bias)


def safe_rate(inputs: Matrix) -> Number:
    """1 / max(‖x‖² + 1): a rate at which the delta rule diverges for no batch size.

    An update multiplies a linear unit's error on its example by 1 - rate · (‖x‖² + 1), where the
    1 beside ‖x‖² is the bias's input. Up to this rate, no update overshoots.

    >>> safe_rate([[1, 1], [3, 0]])
    0.1
    """
    return 1 / (max([_dot(x, x) for x in checks.matrix(inputs, "inputs")]) + 1)

"""The delta rule through a sigmoid. Many books mean this when they say "delta rule".

A threshold has no slope to follow, and a linear unit is pulled by examples that are far on the
right side. The sigmoid σ(net) = 1 / (1 + e⁻ⁿᵉᵗ) is a smooth step from 0 to 1, and has neither
fault. The loss is still Σ (target - output)² / 2n. By the chain rule, its gradient gains a factor:

    w ← w + rate · (target - output) · slope · x,  where slope = output · (1 - output)

For targets of -1 and 1 the output is 2σ - 1, and its slope is (1 - output²) / 2.

Where the output is very wrong, the slope is near 0 and learning stalls. Another loss cures that:
the cross-entropy, -log of the chance that the output gives to the target. Its gradient has no
slope in it, and to descend it is logistic regression:

    w ← w + rate · (target - output) · x
"""

import math

from ..core import TYPE_CHECKING, ErrorOf, Examples, Matrix, Number, Vector, checks
from ..core.descent import batch_by_batch, descend, loss_of, path_of, rate_for
from ..core.options import descent_run, for_the_lesson, with_bias
from ..core.run import Run
from ..core.text import figure
from ..core.tracing import traced_batches
from ..core.training import repeated
from ..core.units import LinearUnit, Perceptron
from ..core.value import spelled_call
from ..core.weighted import Unit
from ..lesson import all_at_once, dot, one_by_one

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Each = Callable[[ErrorOf, Vector], Vector]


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


def logistic_error(net: Number, target: Number) -> float:
    return target - sigmoid(net)


def cross_entropy(net: "Any", target: Number) -> "Any":
    """-target · log(output) - (1 - target) · log(1 - output), in a form that cannot overflow."""
    return max(net, 0) - target * net + math.log(1 + math.exp(-abs(net)))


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
    loss: str = "squared",
) -> Run:
    """Run `delta_rule`, with the same options, on a sigmoid's output. It computes in floats.

    Targets lie from 0 to 1; or, if any is negative, from -1 to 1. `start` is a unit of any kind.
    From zero the output is 1/2 and its slope 1/4, so the first step here is 1/8 of x:

    >>> sigmoid_rule([[2]], [1], max_epochs=1).unit.augmented()
    (0.25, 0.125)

    loss="log" descends the mean cross-entropy, for targets from 0 to 1. Its step has no slope:

    >>> sigmoid_rule([[2]], [1], max_epochs=1, loss="log").unit.augmented()
    (1.0, 0.5)
    """
    is_log = checks.choice(loss, "loss", "squared", "log") == "log"
    given, unit = _in_floats(inputs, targets, start, is_log)
    rate, size = float(checks.positive(rate, "rate")), checks.batch(batch_size, given, seed)
    run = descent_run("sigmoid", unit, rate, learn_bias, size, form)
    error_of = bipolar_sigmoid_error if unit.bipolar else sigmoid_error
    if is_log:
        error_of, run.settings["loss"] = logistic_error, loss
    w, examples, error_of = for_the_lesson(run, given, error_of)

    if size == 1:
        steps: Iterator[Any] = one_by_one(w, repeated(examples, seed), error_of, rate)
    elif size == len(examples):
        steps = all_at_once(w, examples, error_of, rate_for(run, examples))
    else:
        steps = batch_by_batch(run, w, examples, error_of, seed)
    if trace:
        steps = traced_batches(run, given, steps, seed)

    each = _sharing_nets(examples)
    path = path_of(run, w, examples, steps, lambda w: each(error_of, w), max_epochs)
    loss_at = _log_loss(run, each) if is_log else _squared_loss(run, each)
    return descend(run, examples, path, max_epochs, tolerance, loss_at=loss_at, may_diverge=False)


def _squared_loss(run: Run, each: "Each") -> "Callable[[Vector], Number]":
    """Σ (target - output)² / 2n, as a function of w."""
    unit = run.unit
    miss = with_bias(run, lambda net, target: target - unit.activation(net))
    return lambda w: loss_of(each(miss, w))


def _log_loss(run: Run, each: "Each") -> "Callable[[Vector], Number]":
    """The mean cross-entropy, as a function of w. To divide first keeps the sum finite."""

    def loss_at(w: Vector) -> "Any":
        terms = each(with_bias(run, cross_entropy), w)
        return dot(terms, [1 / len(terms)] * len(terms))

    return loss_at


def _sharing_nets(examples: Examples) -> "Each":
    """each(f, w) lists f(net, target) for the examples. Errors and loss share the nets."""
    targets = [target for _, target in examples]
    last_w: Vector = ()
    nets: Vector = ()

    def each(f: ErrorOf, w: Vector) -> Vector:
        nonlocal last_w, nets
        if w is not last_w:
            last_w, nets = w, [dot(w, x) for x, _ in examples]
        return list(map(f, nets, targets))

    return each


def _in_floats(
    inputs: Matrix, targets: Vector, start: "Unit | None", is_log: bool
) -> "tuple[Examples, SigmoidUnit]":
    """The checked examples, and the unit to start from."""
    examples = checks.examples(inputs, targets)
    for i, (_, target) in enumerate(examples):
        if not (0 if is_log else -1) <= target <= 1:
            other = ", as the log loss needs" if is_log else ", nor -1 to 1"
            raise ValueError(f"targets, row {i}: {figure(target)} is not from 0 to 1{other}")
    examples = [(tuple(map(float, x)), float(target)) for x, target in examples]
    first = checks.start(start, examples, LinearUnit, Unit)
    lowest = min([target for _, target in examples])
    bipolar = lowest < 0 or lowest == 1 and first.bipolar and not is_log
    unit = SigmoidUnit(list(map(float, first.weights)), float(first.bias), bipolar=bipolar)
    return examples, unit

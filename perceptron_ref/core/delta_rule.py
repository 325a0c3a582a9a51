"""The delta rule: move a linear unit's weights down the slope of its squared error."""

from ..lesson import dot, linear_error
from . import Matrix, Number, Vector, checks
from .descent import Descent
from .run import Run
from .units import LinearUnit


def delta_rule(
    inputs: Matrix,
    targets: Vector,
    *,
    rate: Number,
    start: "LinearUnit | None" = None,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    batch_size: "int | None" = None,
    form: str = "mean",
    tolerance: Number = 0,
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Train a linear unit:  w ← w + rate · mean of (target - output) · x  over each batch.

    Over all the examples, that mean is minus the gradient of `loss`. The run is "converged" once
    no component of the gradient is above `tolerance`, and otherwise stops at the "limit".
    Too large a rate makes the loss grow, which raises DivergenceError: see `safe_rate`.

    batch_size  None for all the examples at once; 1 for the incremental rule (LMS)
    form        "sum" applies the sum of a batch's corrections, and not their mean
    start, learn_bias, seed and trace are as in `perceptron_rule`.

    >>> from fractions import Fraction
    >>> delta_rule([[1], [2]], [3, 5], rate=Fraction(1, 10), max_epochs=1).unit
    LinearUnit((Fraction(13, 20),), bias=Fraction(2, 5))
    >>> run = delta_rule([[1], [2]], [3, 5], rate=0.5, tolerance=1e-9)
    >>> run.outcome, round(run.unit([10]), 5)
    ('converged', 21.0)
    """
    examples = checks.examples(inputs, targets)
    unit = checks.start(start, examples, LinearUnit)
    descent = Descent(
        "delta", examples, unit, linear_error,
        rate, max_epochs, learn_bias, batch_size, form, tolerance, seed, trace,
    )  # fmt: skip

    for w, errors in descent.path():  # the lesson's all_at_once, or one_by_one for batches of 1
        descent.record(w, loss_of(errors))
        descent.check_loss(errors)
        if descent.has_converged(errors):
            return descent.finish("converged")
    return descent.finish("limit")


def loss(unit: LinearUnit, inputs: Matrix, targets: Vector) -> Number:
    """Σ (target - output)² / 2n. The 2 cancels when you differentiate.

    >>> loss(LinearUnit([1]), [[1], [2]], [3, 5])
    3.25
    """
    checks.kind(unit, "unit", LinearUnit)
    examples = checks.examples(inputs, targets, width=len(unit.weights))
    errors = [linear_error(dot(unit.augmented(), x + (1,)), target) for x, target in examples]
    return checks.finite(loss_of(errors), "the loss")


def loss_of(errors: Vector) -> Number:
    """Σ error² / 2n"""
    try:
        squares: Number = dot(errors, errors)
        return squares / (2 * len(errors))
    except OverflowError:  # an int too large to divide into a float
        return checks.INFINITY

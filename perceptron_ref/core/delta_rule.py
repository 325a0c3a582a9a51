"""The delta rule: move a linear unit's weights down the slope of its squared error."""

from ..lesson import all_at_once, linear_error, one_by_one
from . import TYPE_CHECKING, Matrix, Number, Vector, checks
from .descent import batch_by_batch, descend, errors_at, loss_of, path_of, rate_for
from .options import descent_run, for_the_lesson
from .run import Run
from .tracing import traced_batches
from .training import repeated
from .units import LinearUnit

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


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
    given, rate = checks.amounts(inputs, targets, rate)
    unit = checks.start(start, given, LinearUnit)
    run = descent_run("delta", unit, rate, learn_bias, checks.batch(batch_size, given, seed), form)
    w, examples, error_of = for_the_lesson(run, given, linear_error)

    if run.settings["batch_size"] == 1:
        steps: Iterator[Any] = one_by_one(w, repeated(examples, seed), error_of, rate)
    elif run.settings["batch_size"] == len(examples):
        steps = all_at_once(w, examples, error_of, rate_for(run, examples))
    else:
        steps = batch_by_batch(run, w, examples, error_of, seed)
    if trace:
        steps = traced_batches(run, given, steps, seed)
    path = path_of(run, w, examples, steps, lambda w: errors_at(w, examples, error_of), max_epochs)
    return descend(run, examples, path, max_epochs, tolerance)


def loss(unit: LinearUnit, inputs: Matrix, targets: Vector) -> Number:
    """Σ (target - output)² / 2n. The 2 cancels when you differentiate.

    >>> loss(LinearUnit([1]), [[1], [2]], [3, 5])
    3.25
    """
    checks.kind(unit, "unit", LinearUnit)
    examples = checks.examples(inputs, targets, width=len(unit.weights))
    errors = errors_at(unit.augmented(), [(x + (1,), t) for x, t in examples], linear_error)
    return checks.finite(loss_of(errors), "the loss")

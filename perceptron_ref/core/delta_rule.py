"""The delta rule: move a linear unit's weights down the slope of its squared error."""

from . import Examples, Matrix, Number, Vector, checks
from .matrix import _transpose
from .run import Log, Run
from .units import LinearUnit
from .update import _corrected
from .vector import _dot


def delta_rule(
    inputs: Matrix,
    targets: Vector,
    *,
    rate: Number,
    start: "LinearUnit | None" = None,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    batch_size: "int | None" = None,
    tolerance: Number = 0,
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Train a linear unit:  w ← w + rate · mean of (target - output) · x  over each batch.

    Over all the examples, that mean is minus the gradient of `loss`. The run is "converged" once
    no component of the gradient is above `tolerance`, and otherwise stops at the "limit".
    Too large a rate makes the loss grow, which raises DivergenceError: see `safe_rate`.

    batch_size  None for all the examples at once; 1 for the incremental rule (LMS)
    start, learn_bias, seed and trace are as in `perceptron_rule`.

    >>> from fractions import Fraction
    >>> delta_rule([[1], [2]], [3, 5], rate=Fraction(1, 10), max_epochs=1).unit
    LinearUnit((Fraction(13, 20),), bias=Fraction(2, 5))
    >>> run = delta_rule([[1], [2]], [3, 5], rate=0.5, tolerance=1e-9)
    >>> run.outcome, round(run.unit([10]), 5)
    ('converged', 21.0)
    """
    examples = checks.examples(inputs, targets)
    unit: LinearUnit = checks.start(start, LinearUnit, examples)
    rate = checks.positive(rate, "rate")
    tolerance = checks.positive(tolerance, "tolerance", or_zero=True)
    examples = checks.as_exact_as(rate, examples)
    n = len(examples)
    size = n if batch_size is None else min(n, checks.whole(batch_size, "batch_size", 1))
    log = Log(examples, unit, max_epochs, rate=rate, learn_bias=learn_bias, batch_size=size)

    columns = _columns(examples)
    errors = _errors(unit, examples)
    log.begin(_loss(errors))
    batch_starts = range(0, n, size)
    for epoch in log.epochs(seed):
        for i in batch_starts:
            before = unit
            if size == 1:  # incremental: correct each example as it comes
                x, target = epoch[i]
                error = target - unit._net(x)
                unit = _corrected(unit, rate * error, x, learn_bias)
            elif size == n:  # full batch: we have its errors already, from measuring the loss
                unit = _descended(unit, columns, errors, rate, learn_bias)
            else:  # a smaller batch
                batch = epoch[i : i + size]
                unit = _descended(unit, _columns(batch), _errors(unit, batch), rate, learn_bias)
            if trace:
                log.batch(epoch[i : i + size], before, unit)

        errors = _errors(unit, examples)
        log.end_epoch(unit, len(batch_starts), _loss(errors))
        log.check_loss(errors)
        learned = columns if learn_bias else columns[:-1]
        if all(-tolerance <= _downhill(column, errors) <= tolerance for column in learned):
            return log.finish("converged")
    return log.finish("limit")


def _descended(
    unit: LinearUnit, columns: Matrix, errors: Vector, rate: Number, learn_bias: bool
) -> LinearUnit:
    """The unit after the mean of a batch's corrections."""
    *for_weights, for_bias = [_downhill(column, errors) for column in columns]
    return _corrected(unit, rate, for_weights, learn_bias, for_bias)


def _downhill(column: Vector, errors: Vector) -> Number:
    """The mean of error · input for one weight, which is minus the loss's slope along it."""
    return _dot(errors, column) / len(errors)


def _columns(examples: Examples) -> Matrix:
    """Each weight's inputs. The bias's come last, and are all 1."""
    return _transpose([x for x, _ in examples]) + ((1,) * len(examples),)


def _errors(unit: LinearUnit, examples: Examples) -> Vector:
    return [target - unit._net(x) for x, target in examples]


def _loss(errors: Vector) -> Number:
    try:
        return _dot(errors, errors) / (2 * len(errors))
    except OverflowError:  # an int too large to divide into a float
        return checks.INFINITY


def loss(unit: LinearUnit, inputs: Matrix, targets: Vector) -> Number:
    """Σ (target - output)² / 2n. The 2 cancels when you differentiate.

    >>> loss(LinearUnit([1]), [[1], [2]], [3, 5])
    3.25
    """
    checks.kind(unit, "unit", LinearUnit)
    examples = checks.examples(inputs, targets, width=len(unit.weights))
    return checks.finite(_loss(_errors(unit, examples)), "the loss")

"""A descent is a path: w and its errors, at the start and after each epoch."""

from ..lesson import all_at_once, dot
from . import TYPE_CHECKING, ErrorOf, Examples, Number, Vector, checks
from .algebra import is_negligible, largest
from .run import Run
from .text import figure
from .training import diverged, end_epoch, finish, one_epoch, orders, safe_rate_of, unit_with

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from ..lesson import Descent

    Path = Iterator[tuple[Vector, Vector]]


def descend(
    run: Run,
    examples: Examples,
    path: "Path",
    max_epochs: int,
    tolerance: Number,
    *,
    loss_at: "Callable[[Vector], Number] | None" = None,
    may_diverge: bool = True,
) -> Run:
    """Follow the path until it is flat or ends. The loss is that of its errors, or `loss_at(w)`.

    At a stable rate, a full batch never ends above its first loss. Smaller batches jitter, and
    may. A millionfold rise stops any run at once.
    """
    tolerance = checks.positive(tolerance, "tolerance", or_zero=True)
    # MicroPython keeps a list's room when it is emptied. Later, none may be left.
    run.history = [0] * min(checks.integer(max_epochs, "max_epochs", 1) + 1, 1024)
    del run.history[:]
    outcome, batches = "limit", -(-len(examples) // run.settings["batch_size"])

    for w, errors in path:
        unit, loss = unit_with(run, examples, w), loss_at(w) if loss_at else loss_of(errors)
        if not checks.is_finite(loss):
            raise diverged(run, examples, "the loss overflowed")
        if not run.history:
            run.history.append(loss)
            continue
        end_epoch(run, unit, batches, loss)
        if may_diverge:
            check_rise(run, examples, errors, 10**6)
        if is_flat(examples, errors, tolerance):
            outcome = "converged"
            break
    if may_diverge and batches == 1:
        check_rise(run, examples, errors, 1)
    return finish(run, outcome)


def path_of(
    run: Run,
    w: Vector,
    examples: Examples,
    steps: "Iterator[Any]",
    errors_of: "Callable[[Vector], Vector]",
    max_epochs: int,
) -> "Path":
    """From w, along the steps of `one_by_one`, `all_at_once` or `batch_by_batch`."""
    size = run.settings["batch_size"]
    for _ in range(max_epochs):
        if size == 1:
            yield w, errors_of(w)
            w, _ = one_epoch(run, examples, steps)
        elif size == len(examples):
            errors, following = next(steps)  # a step begins by finding the errors that we need
            yield w, errors
            w = following
        else:
            yield w, errors_of(w)
            for _ in range(0, len(examples), size):
                _, w = next(steps)
    yield w, errors_of(w)


def batch_by_batch(
    run: Run, w: Vector, examples: Examples, error_of: ErrorOf, seed: "int | None"
) -> "Descent":
    """One step of `all_at_once` for each batch, for ever."""
    size = run.settings["batch_size"]
    for epoch in orders(examples, seed):
        for first in range(0, len(epoch), size):
            batch = epoch[first : first + size]
            errors, w = next(all_at_once(w, batch, error_of, rate_for(run, batch)))
            yield errors, w


def rate_for(run: Run, batch: Examples) -> "Any":
    """The lesson takes the mean of a batch's corrections. Their sum is n times that."""
    return run.settings["rate"] * (len(batch) if run.settings.get("form") == "sum" else 1)


def errors_at(w: Vector, examples: Examples, error_of: ErrorOf) -> Vector:
    return [error_of(dot(w, x), target) for x, target in examples]


def loss_of(errors: Vector) -> Number:
    """Σ error² / 2n"""
    try:
        squares: Number = dot(errors, errors)
        return squares / (2 * len(errors))
    except OverflowError:  # an int too large to divide into a float
        return checks.INFINITY


def is_flat(examples: Examples, errors: Vector, tolerance: Number) -> bool:
    """Is no component of the gradient, -Xᵀ · errors / n, above the tolerance?"""
    columns = ([x[j] for x, _ in examples] for j in range(len(examples[0][0])))
    return all(abs(dot(column, errors) / len(errors)) <= tolerance for column in columns)


def check_rise(run: Run, examples: Examples, errors: Vector, factor: int) -> None:
    """Raise if the loss has grown by more than the factor, and rounding cannot explain that."""
    first, last = run.history[0], run.history[-1]
    if last <= factor * first or run.settings["rate"] <= safe_rate_of(run, examples):
        return
    # An error is rounded at the size of its terms, and moves the loss by itself times that.
    w, error = run.unit.augmented(), largest(errors)
    term = max([abs(a * b) for x, _ in examples for a, b in zip(w, x + (1,))])
    if not is_negligible((last - factor * first) / (1024 * error), error + term * len(w)):
        raise diverged(run, examples, f"the loss rose from {figure(first)} to {figure(last)}")

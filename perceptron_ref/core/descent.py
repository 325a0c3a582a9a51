"""Descent in batches of any size, and the watch on its loss."""

from ..lesson import all_at_once, dot, one_by_one
from . import TYPE_CHECKING, ErrorOf, Examples, Number, Vector, checks
from .algebra import is_negligible, largest
from .run import Run
from .text import figure
from .training import Training
from .units import Unit, with_weights

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Descent(Training):
    """Checks the options of `delta_rule`, or of a rule that takes the same."""

    def __init__(
        self,
        rule: str,
        examples: Examples,
        start: Unit,
        error_of: ErrorOf,
        rate: Number,
        max_epochs: int,
        learn_bias: bool,
        batch_size: "int | None",
        form: str,
        tolerance: Number,
        seed: "int | None",
        trace: bool,
    ) -> None:
        rate, n = checks.positive(rate, "rate"), len(examples)
        self.tolerance = checks.positive(tolerance, "tolerance", or_zero=True)
        self.size = n if batch_size is None else min(n, checks.integer(batch_size, "batch_size", 1))
        self.summed = checks.choice(form, "form", "mean", "sum") == "sum"
        settings: dict[str, Any] = {"rate": rate, "learn_bias": learn_bias, "batch_size": self.size}
        if self.summed:
            settings["form"] = form
        self.columns: dict[int, Vector] = {}
        examples = checks.as_exact_as(rate, examples)
        self.targets = [target for _, target in examples]
        self.measured: Vector = ()
        super().__init__(Run(rule, start, settings), examples, error_of, max_epochs, seed, trace)

    def path(self) -> "Iterator[tuple[Vector, Vector]]":
        """w and the errors of all the examples: at the start, and then after each epoch."""
        return self.full_batches() if 1 < self.size == len(self.examples) else self.small_batches()

    def full_batches(self) -> "Iterator[tuple[Vector, Vector]]":
        # Each step begins by finding the errors that we need, so we stay one step ahead.
        steps = all_at_once(self.w, self.examples, self.error_of, self.rate_for(self.examples))
        errors, following = next(steps)
        yield self.w, errors
        for _ in self.epochs(self.examples):
            w = following
            self.show_batch(0, w)
            if self.run.epochs + 1 == self.max_epochs:
                errors = self.errors(w, self.error_of)
            else:
                errors, following = next(steps)
            yield w, errors

    def small_batches(self) -> "Iterator[tuple[Vector, Vector]]":
        w = self.w
        yield w, self.errors(w, self.error_of)
        for examples in self.epochs(self.examples):
            w = self.epoch(w, examples)
            yield w, self.errors(w, self.error_of)

    def epoch(self, w: Vector, examples: Examples) -> Vector:
        if self.size == 1:
            return self.watch(one_by_one(w, examples, self.error_of, self.rate))[0]
        for first in range(0, len(examples), self.size):
            batch = examples[first : first + self.size]
            _, w = next(all_at_once(w, batch, self.error_of, self.rate_for(batch)))
            self.show_batch(first, w)
        return w

    def rate_for(self, batch: Examples) -> "Any":
        """The lesson takes the mean of a batch's corrections. Their sum is n times that."""
        return self.rate * len(batch) if self.summed else self.rate

    def errors(self, w: Vector, error_of: ErrorOf) -> Vector:
        if w is not self.measured:
            self.measured, self.nets = w, [dot(w, x) for x, _ in self.examples]
        return list(map(error_of, self.nets, self.targets))

    def show_batch(self, first: int, w: Vector) -> None:
        """The unit changes only once all of the batch has been shown."""
        if self.trace:
            before = self.latest.augmented()[: len(w)]
            for i in self.order[first : first + self.size]:
                step = self.show(i, dot(before, self.examples[i][0]), 0)
            step.after = self.latest = with_weights(self.start, w)

    def record(self, w: Vector, loss: Number) -> None:
        """Note the loss at the start, or at the end of an epoch."""
        if self.run.history:
            self.end_epoch(self.unit(w), -(-len(self.examples) // self.size), loss)
        else:
            # MicroPython keeps a list's room when it is emptied. Later, none may be left.
            self.run.history = [0] * min(self.max_epochs + 1, 1024)
            del self.run.history[:]
            self.add_to_history(loss)

    def has_converged(self, errors: Vector) -> bool:
        """Has an epoch ended with no component of the gradient above the tolerance?"""
        slopes = (dot(self.column(j), errors) / len(errors) for j in range(len(self.w)))
        return self.run.epochs > 0 and all(abs(slope) <= self.tolerance for slope in slopes)

    def column(self, j: int) -> Vector:
        if j not in self.columns:  # most runs never need more than the first
            self.columns[j] = [x[j] for x, _ in self.examples]
        return self.columns[j]

    def check_loss(self, errors: Vector) -> None:
        """Raise if the latest loss, which has these errors, shows that the rate is too large.

        At a stable rate a full batch never raises the loss. Smaller batches jitter, so for
        them it takes a millionfold rise. A rise that rounding could explain does not count.
        """
        first, last = self.run.history[0], self.run.history[-1]
        excess = last - (first if self.size == len(self.examples) else 10**6 * first)
        if excess <= 0 or self.rate <= self.safe_rate():
            return
        # An error is rounded at the size of its terms, and moves the loss by itself times that.
        w = self.run.unit.augmented()
        inputs = [largest(self.column(j)) for j in range(len(self.w))] + [1]
        term, error = largest([a * b for a, b in zip(w, inputs)]), largest(errors)
        if not is_negligible(excess / (1024 * error), error + term * len(w)):
            raise self.diverged(f"the loss rose from {figure(first)} to {figure(last)}")

    def safe_rate(self) -> Number:
        return super().safe_rate() / (self.size if self.summed else 1)

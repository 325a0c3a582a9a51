"""What the rules report, and the bookkeeping that goes into it."""

from . import TYPE_CHECKING, Examples, Number, Numbers, Vector, checks
from .matrix import negligible
from .shuffle import orders
from .text import figure
from .units import Unit
from .update import safe_rate
from .value import Value
from .vector import _largest

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Step(Value):
    """One example shown to the unit `before`, which then became `after`."""

    __slots__ = ("epoch", "x", "target", "net", "output", "error", "before", "after")

    def __init__(
        self, epoch: int, x: Numbers, target: Number, error: Number, before: Unit, after: Unit
    ) -> None:
        self.epoch, self.x, self.target, self.error = epoch, x, target, error
        self.net = before._net(x)
        self.output = before._output(self.net)
        self.before, self.after = before, after

    def __repr__(self) -> str:
        return self._repr(**dict(zip(self.__slots__, self._fields())))


class Run(Value):
    """How training went.

    unit      the unit at the end
    outcome   "converged", "cycled" or "limit"; inside a DivergenceError, "diverged"
    epochs    epochs run, the clean one included
    updates   mistakes corrected, or batches applied
    history   perceptron rule: the updates in each epoch
              delta rule: the loss at the start and after each epoch
    steps     with trace=True, a Step for each example shown
    settings  the rate, learn_bias, and the margin or batch_size, by name
    """

    __slots__ = ("unit", "outcome", "epochs", "updates", "history", "steps", "settings")

    def __init__(self, unit: Unit, settings: "dict[str, Any]") -> None:
        self.unit: Any = unit  # a Perceptron or a LinearUnit, as the rule has it
        self.outcome = "limit"
        self.epochs = self.updates = 0
        self.history: list[Number] = []
        self.steps: list[Step] = []
        self.settings = settings

    def __repr__(self) -> str:
        return self._repr(
            unit=self.unit, outcome=self.outcome, epochs=self.epochs, updates=self.updates
        )


class DivergenceError(ValueError):
    """The weights ran away. `.run` is the run up to its last finite epoch."""

    run: Run


class Log:
    """Writes up a Run, epoch by epoch, so that the rules can stick to the mathematics."""

    def __init__(
        self, examples: Examples, start: Unit, max_epochs: int, **settings: object
    ) -> None:
        self.examples = examples
        self.max_epochs = checks.whole(max_epochs, "max_epochs", 1)
        self.run = Run(start, settings)
        self.noted = 0
        self.starts = {start.augmented()}
        self.next_start = 1

    def epochs(self, seed: "int | None") -> "Iterator[Examples]":
        """The examples of each epoch, in the order in which to show them."""
        for order in orders(self.examples, seed):
            yield order
            if self.run.epochs >= self.max_epochs:
                return

    def step(self, x: Numbers, target: Number, error: Number, before: Unit, after: Unit) -> None:
        self.run.steps.append(Step(self.run.epochs + 1, x, target, error, before, after))

    def batch(self, batch: Examples, before: Unit, after: Unit) -> None:
        """The unit changes only once the whole batch has been shown."""
        for i, (x, target) in enumerate(batch, 1):
            error = target - before._net(x)
            self.step(x, target, error, before, after if i == len(batch) else before)

    def begin(self, loss: Number) -> None:
        # Make room ahead: floats in a list that grows would riddle a small heap with holes.
        self.run.history = [0] * min(self.max_epochs + 1, 1024)
        self.note(loss)

    def note(self, entry: Number) -> None:
        if not checks.is_finite(entry):
            raise self.diverged("the loss overflowed")
        if self.noted == len(self.run.history):
            self.run.history.append(0)
        self.run.history[self.noted] = entry
        self.noted += 1

    def end_epoch(self, unit: Unit, updates: int, entry: Number) -> None:
        if not all(map(checks.is_finite, unit.augmented())):
            raise self.diverged("a weight overflowed")
        self.note(entry)
        self.run.unit = unit
        self.run.epochs += 1
        self.run.updates += updates

    def check_loss(self, errors: Vector) -> None:
        """Raise if the latest loss, which has these errors, shows that the rate is too large.

        At a stable rate a full batch never raises the loss. Smaller batches jitter, so for
        them it takes a millionfold rise. A rise that rounding could explain does not count.
        """
        first, last = self.run.history[0], self.run.history[self.noted - 1]
        full = self.run.settings["batch_size"] == len(self.examples)
        excess = last - (first if full else 10**6 * first)
        if excess <= 0 or self.run.settings["rate"] <= self.safe_rate():
            return
        # An error is rounded at the size of its terms, and moves the loss by itself times that.
        weights = self.run.unit.augmented()
        terms = [w * item for x, _ in self.examples for w, item in zip(weights, x + (1,))]
        error = _largest(errors)
        if not negligible(excess / (1024 * error), error + _largest(terms) * len(weights)):
            raise self.diverged(f"the loss rose from {figure(first)} to {figure(last)}")

    def began_before(self, unit: Unit) -> bool:
        """Has an epoch begun with these weights before?

        To bound the memory, starts after the 1,000th are remembered ever more sparsely.
        A cycle that begins so late is still found, about 0.1% of the epochs later at most.
        """
        weights = unit.augmented()
        if weights in self.starts:
            return True
        if self.run.epochs == self.next_start:
            self.starts.add(weights)
            self.next_start += 1 + self.next_start // 1000
        return False

    def finish(self, outcome: str) -> Run:
        self.run.outcome = outcome
        del self.run.history[self.noted :]
        while self.run.steps and self.run.steps[-1].epoch > self.run.epochs:
            self.run.steps.pop()
        return self.run

    def safe_rate(self) -> Number:
        return safe_rate([x for x, _ in self.examples])

    def diverged(self, what: str) -> DivergenceError:
        rate, safe = self.run.settings["rate"], self.safe_rate()
        advice = "The numbers are too large for floats: scale the data down"
        if 0 < safe < rate:
            advice = f"Try the safe rate {figure(safe).lstrip('~')}, or scale the data down"
        error = DivergenceError(f"diverged at rate {figure(rate)}: {what}. {advice}.")
        error.run = self.finish("diverged")
        return error

"""What the rules report, and the log that writes it up."""

from . import TYPE_CHECKING, Number, Numbers, checks
from .text import figure
from .value import Value, spelled_call

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any, TypeVar

    Item = TypeVar("Item")


class Step(Value):
    """One example shown to the unit `before`, which then became `after`.

    A rule that returns another unit than its last one also notes that unit so far, as `kept`.
    """

    __slots__ = FIELDS = (
        "epoch", "x", "target", "net", "output", "error", "before", "after", "kept",
    )  # fmt: skip

    def __init__(
        self, epoch: int, x: Numbers, target: "Any", net: "Any", output: "Any", error: Number,
        before: "Any", after: "Any", kept: "Any" = None,
    ) -> None:  # fmt: skip
        self.epoch, self.x, self.target = epoch, x, target
        self.net, self.output, self.error = net, output, error
        self.before, self.after, self.kept = before, after, kept

    def __repr__(self) -> str:
        named = [pair for pair in zip(self.FIELDS, self._values()) if pair[1] is not None]
        return spelled_call(self, **dict(named))


class Run(Value):
    """How training went.

    rule      "perceptron", "delta", or an extension's name, such as "pocket"
    unit      the unit at the end
    outcome   "converged", "cycled" or "limit"; inside a DivergenceError, "diverged"
    epochs    epochs run, the clean one included
    updates   mistakes corrected, or batches applied
    history   perceptron rule: the updates in each epoch
              delta rule: the loss at the start and after each epoch
    steps     with trace=True, a Step for each example shown
    settings  the rate, learn_bias, the margin or batch_size, and the form if not the default
    """

    __slots__ = FIELDS = (
        "rule", "unit", "outcome", "epochs", "updates", "history", "steps", "settings",
    )  # fmt: skip

    def __init__(self, rule: str, unit: "Any", settings: "dict[str, Any]") -> None:
        self.rule, self.unit, self.settings = rule, unit, settings
        self.outcome = "limit"
        self.epochs = self.updates = 0
        self.history: list[Number] = []
        self.steps: list[Step] = []

    def __repr__(self) -> str:
        return spelled_call(
            self, unit=self.unit, outcome=self.outcome, epochs=self.epochs, updates=self.updates
        )


class DivergenceError(ValueError):
    """The weights ran away. `.run` is the run up to its last finite epoch."""

    run: Run


class Log:
    """Writes up a Run, epoch by epoch, so that the rules hold only the mathematics."""

    def __init__(self, run: Run, max_epochs: int, seed: "int | None") -> None:
        self.run, self.seed = run, seed
        self.max_epochs = checks.integer(max_epochs, "max_epochs", 1)
        self.starts: set[object] = set()
        self.next_start = 0

    def epochs(self, examples: "Sequence[Item]") -> "Iterator[Sequence[Item]]":
        """The examples of each epoch, in the order in which to show them."""
        for order in orders(range(len(examples)), self.seed):
            self.order = order
            yield examples if self.seed is None else [examples[i] for i in order]
            if self.run.epochs >= self.max_epochs:
                return

    def note(self, *fields: "Any") -> Step:
        """Add a Step to this epoch. The fields are those that follow `epoch`."""
        step = Step(self.run.epochs + 1, *fields)
        self.run.steps.append(step)
        return step

    def check_finite(self, numbers: "Sequence[Number]", what: str) -> None:
        if not checks.are_finite(numbers):
            raise self.diverged(f"{what} overflowed")

    def add_to_history(self, entry: Number) -> None:
        if not checks.is_finite(entry):
            raise self.diverged("the loss overflowed")
        count = len(self.run.history)
        if count & (count - 1) == 0:  # a power of two: the list is about to grow
            self.pack_history()
        self.run.history.append(entry)

    def pack_history(self) -> None:
        """Copy the floats so that they lie together. Left apart, they cut up MicroPython's heap."""
        history = self.run.history
        for i in range(len(history)):
            history[i] *= 1

    def end_epoch(self, unit: object, updates: int, entry: "Number | None" = None) -> None:
        self.add_to_history(updates if entry is None else entry)
        self.run.unit = unit
        self.run.epochs += 1
        self.run.updates += updates

    def has_cycled(self, state: object) -> bool:
        """Has an epoch begun in this state before, with the examples in the same order?

        To bound the memory, starts after the 1,000th are remembered ever more sparsely.
        A cycle that begins so late is still found, about 0.1% of the epochs later at most.
        """
        if state in self.starts:
            return True
        if self.seed is None and self.run.epochs == self.next_start:
            self.starts.add(state)
            self.next_start += 1 + self.next_start // 1000
        return False

    def finish(self, outcome: str) -> Run:
        self.run.outcome = outcome
        self.pack_history()
        while self.run.steps and self.run.steps[-1].epoch > self.run.epochs:
            self.run.steps.pop()
        return self.run

    def safe_rate(self) -> Number:
        """A rate at which the run cannot diverge, or 0 if we know of none."""
        return 0

    def diverged(self, what: str) -> DivergenceError:
        rate, safe = self.run.settings.get("rate", 1), self.safe_rate()
        advice = "The numbers are too large for floats: scale the data down"
        if 0 < safe < rate:
            advice = f"Try the safe rate {figure(safe).lstrip('~')}, or scale the data down"
        error = DivergenceError(f"diverged at rate {figure(rate)}: {what}. {advice}.")
        error.run = self.finish("diverged")
        return error


def orders(items: "Sequence[Item]", seed: "int | None") -> "Iterator[Sequence[Item]]":
    """The items, again and again: as they are, or with a seed freshly shuffled each time.

    We shuffle by hand, so that a seed means the same everywhere. The shuffle is Fisher and
    Yates's. Its random numbers are the top half of a 64-bit linear congruential generator with
    Knuth's MMIX constants.
    """
    while seed is None:
        yield items
    state = checks.integer(seed, "seed")
    while True:
        order = list(items)
        for i in range(len(order) - 1, 0, -1):
            state = (state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
            j = (state >> 32) % (i + 1)
            order[i], order[j] = order[j], order[i]
        yield order

"""What the rules report."""

from . import TYPE_CHECKING, Number, Numbers
from .value import Value, spelled_call

if TYPE_CHECKING:
    from typing import Any


class Step(Value):
    """One example shown to the unit `before`, which then became `after`.

    A rule that returns another unit than its last one also notes that unit so far, as `kept`.
    """

    __slots__ = FIELDS = (
        "epoch", "x", "target", "net", "output", "error", "before", "after", "kept",
    )  # fmt: skip

    def __init__(
        self, epoch: int, x: Numbers, target: "Any", net: "Any", output: "Any", error: Number,
        before: "Any", after: "Any" = None, kept: "Any" = None,
    ) -> None:  # fmt: skip
        self.epoch, self.x, self.target = epoch, x, target
        self.net, self.output, self.error = net, output, error
        self.before, self.after, self.kept = before, before if after is None else after, kept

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

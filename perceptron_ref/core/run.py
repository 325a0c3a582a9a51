"""What the rules report."""

from .aliases import TYPE_CHECKING, Number, Numbers
from .units import Unit
from .value import Value

if TYPE_CHECKING:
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

"""Training one unit: its checked arguments in the lesson's terms, and a watch on the loop."""

from . import TYPE_CHECKING, ErrorOf, Examples, Matrix, Number, Vector, checks
from .checks import INFINITY
from .conventions import error_for, with_fixed_bias
from .run import Log, Run, Step
from .units import Perceptron, Unit, for_targets, with_weights
from .update import safe_rate

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..lesson import Steps


class Training(Log):
    """`w`, `examples`, `error_of` and `rate` are ready for the lesson's loops."""

    def __init__(
        self,
        run: Run,
        examples: Examples,
        error_of: ErrorOf,
        max_epochs: int,
        seed: "int | None",
        trace: bool,
    ) -> None:
        super().__init__(run, max_epochs, seed)
        self.start: Unit = run.unit
        self.latest, self.given = self.start, examples
        self.rate, self.trace = run.settings["rate"], trace
        if run.settings["learn_bias"]:
            self.w: Vector = self.start.augmented()
            self.examples: Examples = [(x + (1,), target) for x, target in examples]
        else:
            self.w, self.examples = self.start.weights, examples
        self.error_of = self.adapted(error_of)

    def adapted(self, error_of: "Any") -> "Any":
        """The error function, for nets that come from our `w` and `examples`."""
        return (
            with_fixed_bias(error_of, self.start.bias) if self.examples is self.given else error_of
        )

    def unit(self, w: Vector) -> Unit:
        self.check_finite(w, "a weight")
        return with_weights(self.start, w)

    def watch(
        self, steps: "Steps", kept: "Callable[[], Vector] | None" = None
    ) -> "tuple[Vector, int]":
        """Follow an epoch of `one_by_one` to its end. Return the last w, and the updates made."""
        updates = 0
        for net, error, w in self.traced(steps, kept) if self.trace else steps:  # noqa: B007
            if not -INFINITY < net < INFINITY:
                raise self.diverged("a net overflowed")
            if error:
                updates += 1
        return w, updates

    def traced(self, steps: "Steps", kept: "Callable[[], Vector] | None") -> "Steps":
        for i, (net, error, w) in zip(self.order, steps):
            step = self.show(i, net, error)
            if error:
                step.after = self.latest = with_weights(self.start, w)
            if kept:
                step.kept = with_weights(self.start, kept())
            yield net, error, w

    def show(self, i: int, net: Number, error: Number) -> Step:
        """Note that example i was shown, and had this net and error in the lesson's loop."""
        unit, (x, target) = self.latest, self.given[i]
        if self.examples is self.given:
            net += unit.bias
        output = unit.activation(net)
        error = error if isinstance(unit, Perceptron) else target - output
        return self.note(x, target, net, output, error, unit, unit)

    def safe_rate(self) -> Number:
        return safe_rate([x for x, _ in self.given])


def perceptron_training(
    rule: str,
    inputs: Matrix,
    targets: Vector,
    start: "Perceptron | None",
    rate: Number,
    max_epochs: int,
    learn_bias: bool,
    margin: "Number | None",
    form: str,
    seed: "int | None",
    trace: bool,
) -> Training:
    """Check the arguments of `perceptron_rule`, or of a rule that takes the same."""
    examples = checks.examples(inputs, targets, binary=True)
    unit = for_targets(checks.start(start, examples, Perceptron), [t for _, t in examples])
    settings: dict[str, Any] = {"rate": checks.positive(rate, "rate"), "learn_bias": learn_bias}
    settings["margin"] = None if margin is None else checks.positive(margin, "margin", True)
    if checks.choice(form, "form", "target", "difference") != "target":
        settings["form"] = form
    error_of = error_for(unit, form, settings["margin"])
    training = Training(Run(rule, unit, settings), examples, error_of, max_epochs, seed, trace)
    training.has_cycled(unit.augmented())  # so that it remembers the first start
    return training

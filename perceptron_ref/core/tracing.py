"""Filters that pass a rule's stream on unchanged, and note a Step for each example in it."""

from ..lesson import dot
from . import TYPE_CHECKING, Examples, Vector
from .run import Run, Step
from .training import orders, repeated
from .weighted import with_weights

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from ..lesson import Steps


def traced(
    run: Run,
    given: Examples,
    steps: "Steps",
    seed: "int | None",
    *,
    kept: "Callable[[], Vector] | None" = None,
    unit_of: "Callable[[Any], Any] | None" = None,
) -> "Steps":
    """For a rule that corrects mistakes. `kept` and `unit_of` are as in `train`."""
    unit = run.unit
    for (x, target), (net, error, w) in zip(repeated(given, seed), steps):
        before, whole = unit, net if run.settings["learn_bias"] else net + unit.bias
        if error:
            unit = unit_of(w) if unit_of else with_weights(unit, w)
        step = Step(run.epochs + 1, x, target, whole, before.activation(whole), error, before)
        step.after, step.kept = unit, with_weights(unit, kept()) if kept else None
        run.steps.append(step)
        yield net, error, w


def traced_batches(
    run: Run, given: Examples, steps: "Iterator[Any]", seed: "int | None"
) -> "Iterator[Any]":
    """For a descent. The unit changes only once all of a batch has been shown."""
    unit, size = run.unit, run.settings["batch_size"]
    for epoch, examples in enumerate(orders(given, seed), 1):
        for first, step in zip(range(0, len(given), size), steps):
            for x, target in examples[first : first + size]:
                net = dot(unit.augmented(), x + (1,))
                output = unit.activation(net)
                run.steps.append(Step(epoch, x, target, net, output, target - output, unit))
            run.steps[-1].after = unit = with_weights(unit, step[-1])
            yield step

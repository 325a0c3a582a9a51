"""The sentences above and below a trace table: the rule in use, and how the run ended.

A rule's first sentence goes on from its title.
"""

from ...core import TYPE_CHECKING
from ...core.run import Run
from .columns import Column, shows_mistakes

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Figure = Callable[[Any], str]

CHANGES = "dw1 is the change in w1, and likewise for the other weights."
WEIGHTS = "The weights are the new ones, after the row's change."
MEANINGS = {
    "w.x": "w.x is the sum of each weight times its input.",
    "net": "net = w.x + bias.",
    "mistake": "mistake is yes or no.",
    "total": "total is the sum of error^2 over an epoch, and goes in its last row.",
    "loss": "loss goes in an epoch's last row, and is that of the new weights on all the examples.",
    "x.x": "x.x is the sum of the squares of the inputs, with that of a learned bias.",
    "wrong": "wrong counts the examples on which the new weights give the wrong output.",
    "threshold": "threshold = -bias.",
    "changes": CHANGES,
    "dbias": CHANGES,
    "weights": WEIGHTS,
    "bias": WEIGHTS,
}


def of_perceptron(run: Run, figure: "Figure") -> "list[str]":
    unit, margin, is_learned = run.unit, run.settings["margin"], run.settings["learn_bias"]
    net, level = ("net", 0) if is_learned else ("w.x", unit.threshold)
    output = f"The output is 1 if {net} {'>' if unit.strict else '>='} {figure(level)}"
    output += f", and otherwise {-1 if unit.bipolar else 0}."
    if margin is not None:
        output += f" An example is a mistake unless {net} > {figure(level + margin)} for target 1, "
        output += f"or {net} < {figure(level - margin)} for the other."
    if not shows_mistakes(run):
        update = "Update: w <- w + rate * error * x, where error = target - output."
    elif unit.bipolar:
        update = f"On a mistake: w <- w + {'2 * ' * ('form' in run.settings)}rate * target * x."
    else:
        update = "On a mistake: w <- w + rate * x for target 1, or w - rate * x for target 0."
    return [_start(run, figure), output, update] + _on_the_bias(run)


def of_averaged(run: Run, figure: "Figure") -> "list[str]":
    answer = "The answer is the mean of the weights after each example."
    return of_perceptron(run, figure) + [answer]


def of_pocket(run: Run, figure: "Figure") -> "list[str]":
    answer = "The answer is the best so far: the first weights with the fewest wrong outputs."
    return of_perceptron(run, figure) + [answer]


def of_delta(run: Run, figure: "Figure") -> "list[str]":
    return _descent(run, figure, "w.x + bias", "error * x")


def of_normalized(run: Run, figure: "Figure") -> "list[str]":
    return _descent(run, figure, "w.x + bias", "error * x / x.x")


def of_sigmoid(run: Run, figure: "Figure") -> "list[str]":
    if "loss" in run.settings:
        loss = "The loss is the mean of -target * ln(output) - (1 - target) * ln(1 - output)."
        return _descent(run, figure, "1 / (1 + exp(-net))", "error * x") + [loss]
    output = "1 / (1 + exp(-net)), and slope = output * (1 - output)"
    if run.unit.bipolar:
        output = "2 / (1 + exp(-net)) - 1, and slope = (1 - output^2) / 2"
    return _descent(run, figure, output, "error * slope * x")


def of_multiclass(run: Run, figure: "Figure") -> "list[str]":
    first, margin = run.steps[0].before, run.settings["margin"]
    start = "; ".join([f"{_unit(run, first.units[c], figure)} for {c}" for c in first.labels])
    if not any(any(unit.augmented()) for unit in first.units.values()):
        start = "zeros" if run.settings["learn_bias"] else "zeros, with no bias"
    output = "The output is the class with the highest net, the first on a tie."
    if margin is not None:
        output += f" It is a mistake unless the target leads by more than {figure(margin)}."
    rival = "the output" if margin is None else "its best rival"
    update = f"On a mistake: add rate * x to the target's w, and subtract it from that of {rival}."
    return [_start(run, figure, start), output, update] + _on_the_bias(run)


def of_kernel(run: Run, figure: "Figure") -> "list[str]":
    bias = " + bias" if run.settings["learn_bias"] else ""
    return [
        ", from counts of 0. An example's sign is 1 for target 1, and otherwise -1.",
        f"net = the sum of count * sign * kernel(example, x){bias}.",
        "A wrong side or a net of 0 is a mistake. It adds 1 to the example's count"
        + (", and its sign to the bias." if bias else "."),
    ]


def _descent(run: Run, figure: "Figure", output: str, pull: str) -> "list[str]":
    size = run.settings["batch_size"]
    when = "each example" if size == 1 else f"each batch of {size}"
    pull = pull if size == 1 else f"the {run.settings.get('form', 'mean')} of {pull}"
    return [
        _start(run, figure),
        f"The output is {output}. The error is target - output.",
        f"Update after {when}: w <- w + rate * {pull}.",
    ] + _on_the_bias(run)


def _start(run: Run, figure: "Figure", start: str = "") -> str:
    start = start or _unit(run, run.steps[0].before, figure)
    return f" at rate {figure(run.settings['rate'])}, from {start}."


def _unit(run: Run, unit: "Any", figure: "Figure") -> str:
    weights = f"weights ({', '.join(map(figure, unit.weights))}) and "
    is_learned = run.settings["learn_bias"]
    if not hasattr(unit, "threshold"):
        return weights + f"{'' if is_learned else 'fixed '}bias {figure(unit.bias)}"
    threshold = f"threshold {figure(unit.threshold)}"
    if not is_learned:
        return weights + "fixed " + threshold
    return weights + f"bias {figure(unit.bias)}" + (f" ({threshold})" if unit.bias else "")


def _on_the_bias(run: Run) -> "list[str]":
    sentence = "The bias is one more weight, whose input is always 1."
    return [sentence] if run.settings["learn_bias"] else []


def on_the_columns(run: Run, columns: "list[Column]") -> "list[str]":
    """For a worksheet: what to write in those columns that the rule's own sentences leave open."""
    is_batch, groups = run.settings.get("batch_size", 1) > 1, {c.group for c in columns}
    meanings = dict(MEANINGS, **({"net": ""} if run.rule == "kernel" else {}))
    if "loss" not in run.settings:
        meanings["loss"] += " It is half the mean of their squared errors."
    if hasattr(run.unit, "threshold") and shows_mistakes(run):
        meanings["error"] = "error is the number that rate * x is multiplied by in the update."
    found = [meanings.get(c.group, "") for c in columns]
    if is_batch and groups & {"changes", "dbias", "weights", "bias"}:
        found.append("A batch's changes go in its last row. In its other rows, they are 0.")
    return [text for i, text in enumerate(found) if text and text not in found[:i]]


def ending(run: Run, figure: "Figure", has_loss: bool) -> str:
    updates = f"{run.updates} update{'' if run.updates == 1 else 's'}"
    text = {
        "converged": "Converged in epoch {}, after {}.",
        "cycled": "Cycled: epoch {} ended where an epoch had begun, after {}.",
        "limit": "Stopped at the limit, epoch {}, after {}, without converging.",
        "diverged": "Diverged by epoch {}, after {}: the rate is too large.",
    }[run.outcome].format(run.epochs, updates)
    if not has_loss:
        return text
    first, last = run.history[0], run.history[-1]
    if last > first:
        advice = "" if run.outcome == "diverged" else ", so the rate is likely too large"
        return text + f" The loss has grown from {figure(first)} to {figure(last)}{advice}."
    return text + f" The loss went from {figure(first)} to {figure(last)}."

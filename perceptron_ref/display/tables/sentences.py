"""The sentences above and below a trace table: the rule in use, and how the run ended."""

from ...core import TYPE_CHECKING
from ...core.run import Run
from .columns import DESCENTS, shows_mistakes

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Figure = Callable[[Any], str]

TITLES = {"averaged": "Averaged perceptron", "multiclass": "Multi-class"}
TITLES.update(sigmoid="Sigmoid delta", normalized="Normalized delta")


def opening(run: Run, figure: "Figure") -> "list[str]":
    if run.rule == "kernel":
        bias = " + bias" if run.settings["learn_bias"] else ""
        return [
            "Kernel rule, from counts of 0. An example's sign is 1 for target 1, and otherwise -1.",
            f"net = the sum of count * sign * kernel(example, x){bias}.",
            "A wrong side or a net of 0 is a mistake. It adds 1 to the example's count"
            + (", and its sign to the bias." if bias else "."),
        ]
    title = TITLES.get(run.rule, run.rule[0].upper() + run.rule[1:])
    first = f"{title} rule at rate {figure(run.settings['rate'])}, from {_start(run, figure)}."
    if run.rule == "multiclass":
        lines = _multiclass(run, figure)
    else:
        lines = _descent(run) if run.rule in DESCENTS else _perceptron(run, figure)
    if run.settings["learn_bias"]:
        lines.append("The bias is one more weight, whose input is always 1.")
    if run.rule == "averaged":
        lines.append("The answer is the mean of the weights after each example.")
    if run.rule == "pocket":
        lines.append(
            "The answer is the best so far: the first weights with the fewest wrong outputs."
        )
    return [first] + lines


def _start(run: Run, figure: "Figure") -> str:
    start, is_learned = run.steps[0].before, run.settings["learn_bias"]

    def of_unit(unit: "Any") -> str:
        weights = f"weights ({', '.join(map(figure, unit.weights))}) and "
        if not hasattr(unit, "threshold"):
            return weights + f"{'' if is_learned else 'fixed '}bias {figure(unit.bias)}"
        threshold = f"threshold {figure(unit.threshold)}"
        if not is_learned:
            return weights + "fixed " + threshold
        return weights + f"bias {figure(unit.bias)}" + (f" ({threshold})" if unit.bias else "")

    if run.rule != "multiclass":
        return of_unit(start)
    units = start.units
    if not any(any(unit.augmented()) for unit in units.values()):
        return "zeros" if is_learned else "zeros, with no bias"
    return "; ".join([f"{of_unit(units[label])} for {label}" for label in start.labels])


def _perceptron(run: Run, figure: "Figure") -> "list[str]":
    unit, margin, is_learned = run.unit, run.settings["margin"], run.settings["learn_bias"]
    net, level = ("net", 0) if is_learned else ("w.x", unit.threshold)
    fires = f"The output is 1 if {net} {'>' if unit.strict else '>='} {figure(level)}"
    lines = [f"{fires}, and otherwise {-1 if unit.bipolar else 0}."]
    if not shows_mistakes(run):
        return lines + ["Update: w <- w + rate * error * x, where error = target - output."]
    if margin is not None:
        lines[0] += (
            f" An example is a mistake unless {net} > {figure(level + margin)} for target 1, "
            + f"or {net} < {figure(level - margin)} for the other."
        )
    if not unit.bipolar:
        return lines + [
            "On a mistake: w <- w + rate * x for target 1, or w - rate * x for target 0."
        ]
    twice = "2 * " if "form" in run.settings else ""
    return lines + [f"On a mistake: w <- w + {twice}rate * target * x."]


def _multiclass(run: Run, figure: "Figure") -> "list[str]":
    margin = run.settings["margin"]
    rule = "The output is the class with the highest net, the first on a tie."
    if margin is not None:
        rule += f" It is a mistake unless the target leads by more than {figure(margin)}."
    rival = "the output" if margin is None else "its best rival"
    return [
        rule,
        f"On a mistake: add rate * x to the target's w, and subtract it from that of {rival}.",
    ]


def _descent(run: Run) -> "list[str]":
    size, output, pull = run.settings["batch_size"], "w.x + bias", "error * x"
    if run.rule == "sigmoid":
        output, pull = "1 / (1 + exp(-net)), and slope = output * (1 - output)", "error * slope * x"
        if run.unit.bipolar:
            output = "2 / (1 + exp(-net)) - 1, and slope = (1 - output^2) / 2"
    if run.rule == "normalized":
        pull += " / x.x"
    when = "each example" if size == 1 else f"each batch of {size}"
    pull = pull if size == 1 else f"the {run.settings.get('form', 'mean')} of {pull}"
    return [
        f"The output is {output}. The error is target - output.",
        f"Update after {when}: w <- w + rate * {pull}.",
    ]


def ending(run: Run, figure: "Figure") -> str:
    updates = f"{run.updates} update{'' if run.updates == 1 else 's'}"
    text = {
        "converged": "Converged in epoch {}, after {}.",
        "cycled": "Cycled: epoch {} ended where an epoch had begun, after {}.",
        "limit": "Stopped at the limit, epoch {}, after {}, without converging.",
        "diverged": "Diverged by epoch {}, after {}: the rate is too large.",
    }[run.outcome].format(run.epochs, updates)
    if run.rule not in DESCENTS:
        return text
    first, last = run.history[0], run.history[-1]
    if last > first:
        advice = "" if run.outcome == "diverged" else ", so the rate is likely too large"
        return text + f" The loss has grown from {figure(first)} to {figure(last)}{advice}."
    return text + f" The loss went from {figure(first)} to {figure(last)}."

"""Naming a bug from its symptoms: how the function's changes differ from the right ones.

A cause is named only if its symptom shows on every case that can show it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...core import Vector
from ...core.algebra import scale
from ...lesson import add_scaled, dot
from .conventions import Convention
from .parts import Probe
from .subject import Seen
from .trial import Trial

# Each cause, with its part and the advice.
ADVICE = {
    "error sign flipped": ("output", "The error is target - output, and the correction is added."),
    "bias never updated": (
        "bias",
        "Add rate * error to the bias too; or, if your course keeps the threshold fixed, "
        "check with learn_bias=False (--fixed-threshold).",
    ),
    "bias moved the wrong way": (
        "bias",
        "Add rate * error to the bias; only a threshold moves against it.",
    ),
    "bias updated once per feature": (
        "bias",
        "Move the bias's update out of the loop over the weights.",
    ),
    "0/1 targets in the ±1 rule": (
        "output",
        "Class 0 never changes a weight. If you add t * x, use 2t - 1 for t; "
        "if not, look for a test that skips an error of -1.",
    ),
    "mistake tested as t · net < 0": (
        "output",
        "A net of 0 is then never a mistake, so test with <= 0.",
    ),
    "updates on correct examples too": (
        "output",
        "Change the weights only when the output is wrong.",
    ),
    "perceptron outputs all computed before any update": (
        "loop",
        "Work out each output with the weights that the rows before it have left.",
    ),
    "the caller's rows changed": ("loop", "Copy a list before you change it."),
    "ignored rate": ("weights", "Multiply each correction by the rate that is passed in."),
    "thresholded output in the delta rule": (
        "output",
        "The error uses the net itself, not a 0 or a 1.",
    ),
    "weights cut to integers": (
        "weights",
        "Keep them as floats; look for int() or an integer array.",
    ),
    "threshold kept in place of the bias": (
        "bias",
        "We pass a bias, which is minus your threshold: negate it going in and coming out.",
    ),
}


def causes(
    trial: Trial, probes: list[Probe], seen: list[Seen], convention: Convention
) -> Iterator[str]:
    """The causes whose symptoms the code has, if it was meant to follow this convention."""

    def is_all_from_the_start(each: Seen) -> bool:
        case, start, total = each.case, each.case.start, [0.0] * len(each.end)
        for i in range(len(case.inputs)):
            step = add_scaled(convention.expected(case.rows([i])), -1, start)
            total = list(add_scaled(total, 1, step))
        return any(
            trial.close(each.end, add_scaled(start, 1 / n, total)) for n in (1, len(case.inputs))
        )

    def has_a_threshold(p: Probe) -> bool:
        *weights, bias = convention.expected(p.case._replace(bias=-p.case.bias))
        return trial.close(add_scaled(p.case.start, 1, p.made), (*weights, -bias))

    is_stale = convention.rule == "perceptron" and seen and all(map(is_all_from_the_start, seen))
    if is_stale and all(
        trial.agrees(s, convention)
        for s in trial.those_that_run(trial.cases[:72], later="epochs" in trial.subject.takes)
        if len(s.case.inputs) == 1
    ):
        yield "perceptron outputs all computed before any update"
    if all(trial.close(p.made, p.due) for p in probes):
        return
    if all(map(has_a_threshold, probes)):
        yield "threshold kept in place of the bias"
    yield from (name for name, shown in _symptoms(trial, probes, convention).items() if shown)


def _symptoms(trial: Trial, probes: list[Probe], convention: Convention) -> dict[str, bool]:
    def always(change: Callable[[Probe], Vector], among: list[Probe] = probes) -> bool:
        return bool(among) and all(trial.close(p.made, change(p)) for p in among)

    def bias_times(factor: Callable[[Probe], float]) -> bool:
        return always(lambda p: (*p.due[:-1], factor(p) * p.due[-1]))

    def outputs(y: int, among: list[Probe]) -> bool:
        return always(
            lambda p: scale(
                convention.factor * p.case.rate * ((p.target or convention.low) - y), p.x
            ),
            among,
        )

    def are_integers(numbers: Vector) -> bool:
        return all(number == round(number) for number in numbers)

    own_rate = next((p.made[0] / p.due[0] for p in probes if p.case.rate == 1 and p.due[0]), 0)
    cut = all(are_integers(add_scaled(p.case.weights, 1, p.made)) for p in probes)
    integral = [
        p for p in probes if are_integers((*p.case.weights, p.case.bias, *p.x, p.case.rate))
    ]
    symptoms = {
        "error sign flipped": always(lambda p: scale(-1, p.due)),
        "bias never updated": bias_times(lambda p: 0),
        "bias moved the wrong way": bias_times(lambda p: -1),
        "bias updated once per feature": bias_times(lambda p: len(p.case.weights)),
        "ignored rate": 0 < own_rate < 100
        and always(lambda p: scale(own_rate / p.case.rate, p.due)),
        "weights cut to integers": cut and always(lambda p: p.due, integral),
    }

    if convention.rule == "delta":
        high, low = [p for p in probes if p.net > 0.5], [p for p in probes if p.net < 0]
        symptoms["thresholded output in the delta rule"] = outputs(1, high) and (
            outputs(0, low) or outputs(-1, low)
        )
        return symptoms

    wrong = [p for p in probes if p.net and any(p.due)]
    right = [p for p in probes if p.net and not any(p.due)]
    symptoms["mistake tested as t · net < 0"] = bool(wrong) and always(
        lambda p: scale(p.net != 0, p.due)
    )
    symptoms["0/1 targets in the ±1 rule"] = always(lambda p: scale(p.target, p.due), wrong)
    symptoms["updates on correct examples too"] = (
        always(lambda p: p.due, wrong)
        and any(p.target for p in right)
        and all(dot(p.made, p.x) > 0 for p in right if p.target == 1)
    )
    return symptoms

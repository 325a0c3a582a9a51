"""Naming a bug from its symptoms: how the function's changes differ from the right ones.

A cause is named only if its symptom shows on every case that can show it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..core import Vector
from ..core.algebra import add, dot, scale, subtract
from .cases import Case, cases
from .conventions import Convention
from .subject import Subject, close

ADVICE = {
    "error sign flipped": "The error is target - output, and the correction is added.",
    "bias never updated": (
        "Add rate * error to the bias too; or, if your course keeps the threshold fixed, "
        "check with learn_bias=False (--fixed-threshold)."
    ),
    "bias moved the wrong way": "Add rate * error to the bias; only a threshold moves against it.",
    "bias updated once per feature": "Move the bias's update out of the loop over the weights.",
    "0/1 targets in the ±1 rule": (
        "Class 0 never changes a weight. If you add t * x, use 2t - 1 for t; "
        "if not, look for a test that skips an error of -1."
    ),
    "mistake tested as t · net < 0": "A net of 0 is then never a mistake, so test with <= 0.",
    "updates on correct examples too": "Change the weights only when the output is wrong.",
    "perceptron outputs all computed before any update": (
        "Work out each output with the weights that the rows before it have left."
    ),
    "the caller's rows changed": "Copy a list before you change it.",
    "ignored rate": "Multiply each correction by the rate that is passed in.",
    "thresholded output in the delta rule": "The error uses the net itself, not a 0 or a 1.",
    "weights cut to integers": "Keep them as floats; look for int() or an integer array.",
    "threshold kept in place of the bias": (
        "We pass a bias, which is minus your threshold: negate it going in and coming out."
    ),
}


class Probe(NamedTuple):
    """A one-row case, with the change that the function made and the one that it should have."""

    case: Case
    x: Vector  # with the bias's input: 1, or 0 if the bias is fixed
    target: float
    net: float
    made: Vector
    due: Vector


def causes(subject: Subject, convention: Convention) -> Iterator[str]:
    """The causes whose symptoms the function has, if it was meant to follow this convention."""

    def change(result: Callable[[Case], Vector], case: Case) -> Vector:
        return subtract(result(case), (*case.weights, case.bias))

    def as_threshold(case: Case) -> Vector:
        *weights, threshold = subject(case._replace(bias=0 - case.bias))
        return (*weights, -threshold)

    def all_from_the_start(case: Case) -> bool:
        rows = [case._replace(inputs=[x], targets=[t]) for x, t in zip(case.inputs, case.targets)]
        total = [sum(parts) for parts in zip(*[change(subject, row) for row in rows])]
        return any(close(change(subject, case), scale(1 / n, total)) for n in (1, len(rows)))

    everything = cases(convention.rule)
    probes = [
        Probe(
            case,
            (*case.inputs[0], int(convention.learn_bias)),
            case.targets[0],
            float(dot(case.weights, case.inputs[0]) + case.bias),
            change(subject, case),
            change(convention.expected, case),
        )
        for case in everything
        if len(case.inputs) == 1
    ]

    if all(close(p.made, p.due) for p in probes):
        if convention.rule == "perceptron" and all(map(all_from_the_start, everything)):
            yield "perceptron outputs all computed before any update"
        return
    if all(close(as_threshold(p.case), convention.expected(p.case)) for p in probes):
        yield "threshold kept in place of the bias"
    yield from (name for name, shown in _symptoms(probes, convention).items() if shown)


def _symptoms(probes: list[Probe], convention: Convention) -> dict[str, bool]:
    def always(change: Callable[[Probe], Vector], among: list[Probe] = probes) -> bool:
        return all(close(p.made, change(p)) for p in among)

    def bias_times(factor: Callable[[Probe], float]) -> bool:
        return always(lambda p: (*p.due[:-1], factor(p) * p.due[-1]))

    def outputs(y: int, among: list[Probe]) -> bool:
        return always(lambda p: scale(convention.factor * p.case.rate * (p.target - y), p.x), among)

    def are_integers(numbers: Vector) -> bool:
        return all(number == round(number) for number in numbers)

    first = next(p for p in probes if p.case.rate == 1 and p.due[0])
    own_rate = first.made[0] / first.due[0]
    cut = all(are_integers(add(p.made[:-1], p.case.weights)) for p in probes)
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
    symptoms["mistake tested as t · net < 0"] = always(lambda p: scale(p.net != 0, p.due))
    symptoms["0/1 targets in the ±1 rule"] = always(lambda p: scale(p.target, p.due), wrong)
    symptoms["updates on correct examples too"] = always(lambda p: p.due, wrong) and all(
        dot(p.made, p.x) > 0 for p in right if p.target == 1
    )
    return symptoms

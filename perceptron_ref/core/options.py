"""From a rule's options to a Run that has not begun, and to the terms of the lesson's loops."""

from . import TYPE_CHECKING, ErrorOf, Examples, Number, Vector, checks
from .conventions import error_for, with_fixed_bias
from .run import Run
from .units import Perceptron
from .weighted import Unit, for_targets

if TYPE_CHECKING:
    from typing import Any


def perceptron_run(
    rule: str,
    given: Examples,
    start: "Perceptron | None",
    rate: Number,
    learn_bias: bool,
    margin: "Number | None",
    form: str,
) -> Run:
    unit = for_targets(checks.start(start, given, Perceptron), [target for _, target in given])
    margin = None if margin is None else checks.positive(margin, "margin", or_zero=True)
    run = Run(rule, unit, {"rate": rate, "learn_bias": learn_bias, "margin": margin})
    if form != "target":
        run.settings["form"] = checks.choice(form, "form", "target", "difference")
    return run


def perceptron_error_of(run: Run) -> ErrorOf:
    return error_for(run.unit, run.settings.get("form", "target"), run.settings["margin"])


def descent_run(rule: str, unit: Unit, rate: Number, learn_bias: bool, size: int, form: str) -> Run:
    run = Run(rule, unit, {"rate": rate, "learn_bias": learn_bias, "batch_size": size})
    if form != "mean":
        run.settings["form"] = checks.choice(form, "form", "mean", "sum")
    return run


def for_the_lesson(run: Run, given: Examples, error_of: ErrorOf) -> "tuple[Vector, Examples, Any]":
    """w, the examples and the error function. A learned bias is the weight of a last input of 1."""
    if run.settings["learn_bias"]:
        return run.unit.augmented(), [(x + (1,), target) for x, target in given], error_of
    return run.unit.weights, given, with_bias(run, error_of)


def with_bias(run: Run, error_of: "Any") -> "Any":
    """The error function, for the lesson's nets. They lack the bias if it is fixed."""
    return error_of if run.settings["learn_bias"] else with_fixed_bias(error_of, run.unit.bias)

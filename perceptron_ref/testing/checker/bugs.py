"""The bugs that we know. Each says where an epoch would end, if the code had it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from .cases import Case, Vector
from .conventions import BATCH_MEAN, BATCH_SUM, Convention

End = Callable[[Convention, Case], Vector]


class Bug(NamedTuple):
    """With advice, it is a cause that reports name. Without, it only places the fault."""

    part: str
    advice: str = ""
    ends: Sequence[End] = ()  # one for each way to write it
    rule: str | None = None


def with_error(error: Callable[[Convention, Any, Any], Any]) -> End:
    return lambda c, case: c.expected(case, lambda net, target: error(c, net, target))


def with_rows(chosen: Callable[[range], Sequence[int]]) -> End:
    return lambda c, case: c.expected(case.rows(chosen(range(len(case.inputs)))))


def with_bias(in_net: int, in_step: Callable[[Case], int], after: slice = slice(0)) -> End:
    """The bias counts so many times in the net, and takes each step so many times.

    `after` says which steps it takes when the loop is over.
    """

    def end(c: Convention, case: Case) -> Vector:
        steps: list[float] = []
        times, share = in_step(case) * c.learn_bias, len(case.inputs) ** -(c.style == BATCH_MEAN)

        def error_of(net: Any, target: Any) -> float:
            bias = case.bias + (0 if c.batch else times * sum(steps))
            error: float = c.error(net + in_net * bias, target)
            steps.append(case.rate * error * share)
            return error

        *weights, _ = c._replace(learn_bias=False).expected(case._replace(bias=0.0), error_of)
        return (*weights, case.bias + times * sum(steps) + c.learn_bias * sum(steps[after]))

    return end


def as_a_threshold(c: Convention, case: Case) -> Vector:
    *weights, bias = c.expected(case._replace(bias=-case.bias))
    return (*weights, -bias)


def in_style(style: str) -> End:
    return lambda c, case: c._replace(style=style).expected(case, c.error)


def at_rate(rate: Callable[[Case], float]) -> End:
    return lambda c, case: c.expected(case._replace(rate=rate(case)))


def cut(whole: Any, at_start: int, with_the_bias: int) -> End:
    """The weights are made whole at the end, and perhaps at the start. It holds for one row."""

    def made_whole(w: Vector) -> Vector:
        return [*map(whole, w[:-1]), whole(w[-1]) if with_the_bias else w[-1]]

    def end(c: Convention, case: Case) -> Vector:
        *weights, bias = made_whole(case.start) if at_start else case.start
        return made_whole(c.expected(case._replace(weights=weights, bias=bias)))

    return end


def thresholded(test: Callable[[float], bool], low: int) -> End:
    return with_error(lambda c, net, t: c.factor * ((t or c.low) - (1 if test(net) else low)))


TESTS: list[Callable[[float], bool]] = [(0.0).__lt__, (0.0).__le__, (0.5).__lt__, (0.5).__le__]

BUGS = {
    "nothing changed; is the update ever reached, and is its result returned?": Bug(
        "loop", ends=[with_rows(lambda rows: [])]
    ),
    "error sign flipped": Bug(
        "output",
        "The error is target - output, and the correction is added.",
        [with_error(lambda c, net, t: -c.error(net, t))],
    ),
    "bias never updated": Bug(
        "bias",
        "Add rate * error to the bias too; or, if your course keeps the threshold fixed, "
        "check with learn_bias=False (--fixed-threshold).",
        [with_bias(1, lambda case: 0)],
    ),
    "bias moved the wrong way": Bug(
        "bias",
        "Add rate * error to the bias; only a threshold moves against it.",
        [with_bias(1, lambda case: -1)],
    ),
    "bias updated once per feature": Bug(
        "bias",
        "Move the bias's update out of the loop over the weights.",
        [with_bias(1, lambda case: len(case.weights))],
    ),
    "bias updated only after the loop": Bug(
        "bias",
        "Move the bias's update into the loop over the rows.",
        [with_bias(1, lambda case: 0, after) for after in (slice(-1, None), slice(None))],
    ),
    "bias left out of the net": Bug(
        "output", "The net is the weighted sum plus the bias.", [with_bias(0, lambda case: 1)]
    ),
    "threshold kept in place of the bias": Bug(
        "bias",
        "We pass a bias, which is minus your threshold: negate it going in and coming out.",
        [as_a_threshold],
    ),
    "weights cut to integers": Bug(
        "weights",
        "Keep them as floats; look for int() or an integer array.",
        [cut(whole, *way) for whole in (int, round) for way in product([0, 1], [0, 1])],
    ),
    "0/1 targets in the ±1 rule": Bug(
        "output",
        "Class 0 never changes a weight. If you add t * x, use 2t - 1 for t; "
        "if not, look for a test that skips an error of -1.",
        [with_error(lambda c, net, t: t * c.error(net, t)), with_error(lambda c, net, t: t)],
        "perceptron",
    ),
    "mistake tested as t · net < 0": Bug(
        "output",
        "A net of 0 is then never a mistake, so test with <= 0.",
        [with_error(lambda c, net, t: c.error(net, t) if net else 0)],
        "perceptron",
    ),
    "updates on correct examples too": Bug(
        "output",
        "Change the weights only when the output is wrong.",
        [with_error(lambda c, net, t: c.factor * (2 * t - 1))],
        "perceptron",
    ),
    "perceptron outputs all computed before any update": Bug(
        "loop",
        "Work out each output with the weights that the rows before it have left.",
        [in_style(BATCH_SUM), in_style(BATCH_MEAN)],
        "perceptron",
    ),
    "thresholded output in the delta rule": Bug(
        "output",
        "The error uses the net itself, not a 0 or a 1.",
        [thresholded(test, low) for test in TESTS for low in (0, -1)]
        + [with_error(lambda c, net, t: c.factor * ((t or c.low) - (net > 0) + (net < 0)))],
        "delta",
    ),
    "its outputs are -1 and 1, but the targets are 0 and 1; see labels (--labels)": Bug(
        "output", ends=[thresholded(test, -1) for test in TESTS[:2]], rule="perceptron"
    ),
    "it starts from zeros, and not from the weights and bias that it is given": Bug(
        "loop",
        ends=[lambda c, case: c.expected(case._replace(weights=[0] * len(case.weights), bias=0))],
    ),
    "only one row is used; is a return inside the loop, or the update outside it?": Bug(
        "loop", ends=[with_rows(lambda rows: rows[:1]), with_rows(lambda rows: rows[-1:])]
    ),
    "the first or the last row is skipped": Bug(
        "loop", ends=[with_rows(lambda rows: rows[1:]), with_rows(lambda rows: rows[:-1])]
    ),
    "each row is shown twice": Bug(
        "loop",
        ends=[
            with_rows(lambda rows: [*rows, *rows]),
            with_rows(lambda rows: sorted([*rows, *rows])),
        ],
    ),
    "the steps are divided by the number of features": Bug(
        "loop", ends=[at_rate(lambda case: case.rate / len(case.weights))]
    ),
    # These show in other records than those of one epoch, or need a number from them.
    "ignored rate": Bug("weights", "Multiply each correction by the rate that is passed in."),
    "weights reset in each epoch, or only one epoch run": Bug(
        "loop",
        "Set the weights before the loop over the epochs, and look for a return or a break in it.",
    ),
    "the caller's rows changed": Bug("loop", "Copy a list before you change it."),
    "bias left out of predict": Bug("output", "Predict from the same net that you train."),
    "predict answers the wrong side": Bug("output", "A net above 0 means the higher label."),
}

"""The normalized delta rule, Widrow's α-LMS: one rate for inputs of any size.

An incremental step changes its example's net by rate · error · ‖x‖². So a rate that suits small
inputs makes large ones diverge. Divide each step by ‖x‖², the bias's input included:

    w ← w + rate · error · x / ‖x‖²

The rate is now the share of the error that a step removes. At 1 it removes all of it, and any rate
below 2 is stable.
"""

from ..core import Matrix, Number, Numbers, Vector, checks
from ..core.descent import descend, errors_at, path_of
from ..core.options import descent_run, for_the_lesson, with_bias
from ..core.run import Run
from ..core.tracing import traced_batches
from ..core.training import repeated
from ..core.units import LinearUnit
from ..lesson import dot, linear_error, one_by_one


def normalized_error(net: Number, goal: "tuple[Number, Number]") -> Number:
    """An example's goal is its target, together with its ‖x‖²."""
    target, length_squared = goal
    return (target - net) / length_squared if length_squared else 0


def normalized_rule(
    inputs: Matrix,
    targets: Vector,
    *,
    rate: Number = 1,
    start: "LinearUnit | None" = None,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    tolerance: Number = 0,
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Run `delta_rule` one example at a time, with the same options, and normalize each step.

    Where no line fits exactly, a rate well below 1 gives a steadier answer.

    >>> unit = normalized_rule([[3000]], [12], max_epochs=1).unit
    >>> round(unit([3000]), 9)
    12.0
    """
    given, rate = checks.amounts(inputs, targets, rate)
    unit = checks.start(start, given, LinearUnit)
    run = descent_run("normalized", unit, rate, learn_bias, 1, "mean")
    w, examples, error_of = for_the_lesson(run, given, linear_error)

    goals = [(x, (target, dot(x, x))) for x, target in examples]
    _check_lengths(goals)
    steps = one_by_one(w, repeated(goals, seed), with_bias(run, normalized_error), rate)
    if trace:
        steps = traced_batches(run, given, steps, seed)
    path = path_of(run, w, examples, steps, lambda w: errors_at(w, examples, error_of), max_epochs)
    return descend(run, examples, path, max_epochs, tolerance, may_diverge=rate >= 2)


def _check_lengths(goals: "list[tuple[Numbers, tuple[Number, Number]]]") -> None:
    for i, (x, (_, length_squared)) in enumerate(goals):
        if not checks.is_finite(length_squared) or not length_squared and any(x):
            raise ValueError(f"inputs, row {i}: its square is beyond a float; use Fractions")

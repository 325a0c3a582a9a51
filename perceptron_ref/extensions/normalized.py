"""The normalized delta rule, Widrow's α-LMS: one rate for inputs of any size.

An incremental step changes its example's net by rate · error · ‖x‖². So a rate that suits small
inputs makes large ones diverge. Divide each step by ‖x‖², the bias's input included:

    w ← w + rate · error · x / ‖x‖²

The rate is now the share of the error that a step removes. At 1 it removes all of it, and any rate
below 2 is stable.
"""

from ..core import Examples, Matrix, Number, Vector, checks
from ..core.delta_rule import loss_of
from ..core.descent import Descent
from ..core.run import Run
from ..core.units import LinearUnit
from ..lesson import dot, linear_error, one_by_one


def normalized_error(net: Number, goal: "tuple[Number, Number]") -> Number:
    target, length_squared = goal
    return (target - net) / length_squared if length_squared else 0


class NormalizedDescent(Descent):
    """An example's goal is its target, together with its ‖x‖²."""

    def measure(self) -> None:
        self.goals = [(x, (target, dot(x, x))) for x, target in self.examples]
        for i, (x, (_, length_squared)) in enumerate(self.goals):
            if not checks.is_finite(length_squared) or any(x) and not length_squared:
                raise ValueError(f"inputs, row {i}: its square is beyond a float; use Fractions")

    def epoch(self, w: Vector, examples: Examples) -> Vector:
        goals = [self.goals[i] for i in self.order]
        return self.watch(one_by_one(w, goals, self.adapted(normalized_error), self.rate))[0]

    def safe_rate(self) -> Number:
        return 1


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
    examples = checks.examples(inputs, targets)
    descent = NormalizedDescent(
        "normalized", examples, checks.start(start, examples, LinearUnit), linear_error,
        rate, max_epochs, learn_bias, 1, "mean", tolerance, seed, trace,
    )  # fmt: skip
    descent.measure()

    for w, errors in descent.path():
        descent.record(w, loss_of(errors))
        if descent.rate >= 2:
            descent.check_loss(errors)
        if descent.has_converged(errors):
            return descent.finish("converged")
    return descent.finish("limit")

"""The averaged perceptron: a steady answer from a rule that never settles.

Where classes overlap, the perceptron rule ends wherever its last mistake left it. So run it as
usual, but answer with the mean of the weights after each of the T examples shown:

    mean = (w₁ + w₂ + ... + w_T) / T

Weights change only on a mistake. So each w counts as many times as the examples that it lasted for,
and those that were right for a long time count most.
"""

from ..core import TYPE_CHECKING, Matrix, Number, Vector, checks
from ..core.options import for_the_lesson, perceptron_error_of, perceptron_run
from ..core.run import Run
from ..core.tracing import traced
from ..core.training import repeated, train
from ..core.units import Perceptron
from ..lesson import add_scaled, one_by_one

if TYPE_CHECKING:
    from ..lesson import Steps


class Mean:
    """The mean of a stream of weights. A w that stays is only counted, and added when it goes."""

    def __init__(self, w: Vector) -> None:
        self.total: Vector = [0] * len(w)
        self.w, self.repeats, self.count = w, 0, 0

    def add(self, w: Vector) -> None:
        if w is not self.w:
            self.total = add_scaled(self.total, self.repeats, self.w)
            self.w, self.repeats = w, 0
        self.repeats += 1
        self.count += 1

    def weights(self) -> Vector:
        return [total / self.count for total in add_scaled(self.total, self.repeats, self.w)]


def averaging(steps: "Steps", mean: Mean) -> "Steps":
    for net, error, w in steps:
        mean.add(w)
        yield net, error, w


def averaged_rule(
    inputs: Matrix,
    targets: Vector,
    *,
    start: "Perceptron | None" = None,
    rate: Number = 1,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    margin: "Number | None" = None,
    form: str = "target",
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Run `perceptron_rule`, with the same options, and return the mean of its weights.

    "converged" means that the last weights make no mistake. The mean may still make some.
    A cycle does not end the run, because the mean goes on changing.

    Here the weight is 0, 0, -1 and -1, and the bias is 0, 0, -1 and -1 too:

    >>> averaged_rule([[2], [3], [1], [0]], [1, 1, 0, 0], max_epochs=1).unit
    Perceptron((-0.5,), threshold=0.5)
    """
    given, rate = checks.examples(inputs, targets, binary=True), checks.positive(rate, "rate")
    run = perceptron_run("averaged", given, start, rate, learn_bias, margin, form)
    w, examples, error_of = for_the_lesson(run, given, perceptron_error_of(run))

    mean = Mean([weight + 0 * rate for weight in w])  # a Fraction rate keeps it exact
    steps = one_by_one(w, repeated(examples, seed), error_of, rate)
    steps = averaging(steps, mean)
    if trace:
        steps = traced(run, given, steps, seed, kept=mean.weights)
    return train(run, examples, steps, max_epochs, kept=mean.weights)

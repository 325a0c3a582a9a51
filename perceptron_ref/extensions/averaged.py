"""The averaged perceptron: a steady answer from a rule that never settles.

Where classes overlap, the perceptron rule ends wherever its last mistake left it. So run it as
usual, but answer with the mean of the weights after each of the T examples shown:

    mean = (w₁ + w₂ + ... + w_T) / T

Weights change only on a mistake. So each w counts as many times as the examples that it lasted for,
and those that were right for a long time count most.
"""

from ..core import TYPE_CHECKING, Matrix, Number, Vector
from ..core.run import Run
from ..core.training import perceptron_training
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
    training = perceptron_training(
        "averaged", inputs, targets,
        start, rate, max_epochs, learn_bias, margin, form, seed, trace,
    )  # fmt: skip

    w = training.w
    mean = Mean([weight + 0 * training.rate for weight in w])  # a Fraction rate keeps it exact
    for examples in training.epochs(training.examples):
        steps = one_by_one(w, examples, training.error_of, training.rate)
        w, updates = training.watch(averaging(steps, mean), kept=mean.weights)
        training.end_epoch(training.unit(mean.weights()), updates)
        if updates == 0:
            return training.finish("converged")
    return training.finish("limit")

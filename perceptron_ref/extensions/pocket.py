"""The pocket rule: a good answer where no line separates the classes.

There the perceptron rule never ends, and its last weights may be among its worst. So run it as
usual, and count the mistakes of each new w on all the examples:

    if mistakes(w) < mistakes(pocket):  pocket ← w

The answer is the w in the pocket. Each update now costs up to a pass through the examples.
"""

from ..core import TYPE_CHECKING, ErrorOf, Examples, Matrix, Number, Vector, checks
from ..core.conventions import error_for
from ..core.options import for_the_lesson, perceptron_error_of, perceptron_run, with_bias
from ..core.run import Run
from ..core.tracing import traced
from ..core.training import cycle_finder, repeated, train
from ..core.units import Perceptron
from ..lesson import dot, one_by_one

if TYPE_CHECKING:
    from ..lesson import Steps


class Pocket:
    """The first w that had the fewest mistakes."""

    def __init__(self, w: Vector, examples: Examples, error_of: ErrorOf) -> None:
        self.examples, self.error_of, self.fewest = examples, error_of, len(examples) + 1
        self.offer(w)

    def offer(self, w: Vector) -> None:
        mistakes = 0
        for x, target in self.examples:
            if self.error_of(dot(w, x), target):
                mistakes += 1
            if mistakes >= self.fewest:
                return  # it can no longer beat the pocket
        self.w, self.fewest = w, mistakes

    def best(self) -> Vector:
        return self.w


def pocketing(steps: "Steps", pocket: Pocket) -> "Steps":
    for net, error, w in steps:
        if error:
            pocket.offer(w)
        yield net, error, w


def pocket_rule(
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
    """Run `perceptron_rule`, with the same options, and return the best weights that it met.

    The pocket counts wrong outputs, as `mistakes` does. A margin changes only the updates.

    >>> from perceptron_ref import mistakes
    >>> data = [[-2], [-1], [1], [2], [3]], [0, 0, 1, 1, 0]  # the best line misses only the last
    >>> mistakes(pocket_rule(*data).unit, *data)
    1
    """
    given, rate = checks.examples(inputs, targets, binary=True), checks.positive(rate, "rate")
    run = perceptron_run("pocket", given, start, rate, learn_bias, margin, form)
    w, examples, error_of = for_the_lesson(run, given, perceptron_error_of(run))

    pocket = Pocket(w, examples, with_bias(run, error_for(run.unit)))
    steps = one_by_one(w, repeated(examples, seed), error_of, rate)
    steps = pocketing(steps, pocket)
    if trace:
        steps = traced(run, given, steps, seed, kept=pocket.best)
    return train(
        run, examples, steps, max_epochs, has_cycled=cycle_finder(w, seed), kept=pocket.best
    )

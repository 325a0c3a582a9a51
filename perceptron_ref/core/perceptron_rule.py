"""The perceptron rule: show the examples one by one, and correct each mistake."""

from ..lesson import one_by_one
from . import Matrix, Number, Vector, checks
from .network import Network
from .options import for_the_lesson, perceptron_error_of, perceptron_run
from .run import Run
from .tracing import traced
from .training import cycle_finder, repeated, train
from .units import Perceptron


def perceptron_rule(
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
    """Train a perceptron:  w ← w + rate · (target - output) · x,  with targets 0 or 1.

    Targets of -1 and 1 give the same weights, and a bipolar unit.

    If some line separates the classes, the mistakes come to an end and the run is "converged".
    If the weights return to where an earlier epoch began, they will go round for ever, and it
    is "cycled". Otherwise it stops at the "limit", which proves nothing.

    start       the first weights, and the rule for ties; zeros if omitted
    learn_bias  False keeps the threshold as `start` has it
    margin      also correct an example unless its net is beyond this, on the right side
    form        "target": a mistake moves w by ±rate · x, whatever the labels
                "difference": by rate · (target - output) · x, which for -1 and 1 is twice that
    seed        shuffle the examples for each epoch
    trace       keep every step, in `run.steps`

    >>> corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> perceptron_rule(corners, [0, 1, 1, 1])
    Run(unit=Perceptron((1, 1), threshold=1), outcome='converged', epochs=4, updates=5)
    >>> perceptron_rule(corners, [0, 1, 1, 0]).outcome
    'cycled'
    """
    given, rate = checks.examples(inputs, targets, binary=True), checks.positive(rate, "rate")
    run = perceptron_run("perceptron", given, start, rate, learn_bias, margin, form)
    w, examples, error_of = for_the_lesson(run, given, perceptron_error_of(run))

    steps = one_by_one(w, repeated(examples, seed), error_of, rate)
    if trace:
        steps = traced(run, given, steps, seed)
    return train(run, examples, steps, max_epochs, has_cycled=cycle_finder(w, seed))


def mistakes(unit: "Perceptron | Network", inputs: Matrix, targets: Vector) -> int:
    """The number of examples whose output is not their target. -1 and 0 name the same class.

    >>> from perceptron_ref import OR, XOR, truth_table
    >>> mistakes(OR, *truth_table(XOR, 2))
    1
    """
    checks.kind(unit, "unit", Perceptron, Network)
    examples = checks.examples(inputs, targets, binary=True)
    pairs = [{unit(x), target} for x, target in examples]
    return sum([len(pair) == 2 and pair != {0, -1} for pair in pairs])

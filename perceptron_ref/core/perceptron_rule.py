"""The perceptron rule: show the examples one by one, and correct each mistake."""

from . import Matrix, Number, Vector, checks
from .checks import INFINITY
from .network import Network
from .run import Log, Run
from .units import Perceptron
from .update import _corrected


def perceptron_rule(
    inputs: Matrix,
    targets: Vector,
    *,
    start: "Perceptron | None" = None,
    rate: Number = 1,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    margin: "Number | None" = None,
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Train a perceptron:  w ← w + rate · (target - output) · x,  with targets 0 or 1.

    If some line separates the classes, the mistakes come to an end and the run is "converged".
    If the weights return to where an earlier epoch began, they will go round for ever, and it
    is "cycled". Otherwise it stops at the "limit", which proves nothing.

    start       the first weights, and the rule for ties; zeros if omitted
    learn_bias  False keeps the threshold as `start` has it
    margin      also correct an example unless its net is beyond this, on the right side
    seed        shuffle the examples for each epoch
    trace       keep every step, in `run.steps`

    >>> corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> perceptron_rule(corners, [0, 1, 1, 1])
    Run(unit=Perceptron((1, 1), threshold=1), outcome='converged', epochs=4, updates=5)
    >>> perceptron_rule(corners, [0, 1, 1, 0]).outcome
    'cycled'
    """
    examples = checks.examples(inputs, targets, binary=True)
    unit: Perceptron = checks.start(start, Perceptron, examples)
    rate = checks.positive(rate, "rate")
    margin = None if margin is None else checks.positive(margin, "margin", or_zero=True)
    log = Log(examples, unit, max_epochs, rate=rate, learn_bias=learn_bias, margin=margin)

    for epoch in log.epochs(seed):
        updates = 0
        for x, target in epoch:
            before = unit
            net = unit._net(x)
            if not -INFINITY < net < INFINITY:
                raise log.diverged("a net overflowed")
            if margin is None:
                error = target - unit._output(net)
            else:
                error = _margin_error(net, target, margin)
            if error:
                unit = _corrected(unit, rate * error, x, learn_bias)
                updates += 1
            if trace:
                log.step(x, target, error, before, unit)

        log.end_epoch(unit, updates, updates)
        if updates == 0:
            return log.finish("converged")
        if seed is None and log.began_before(unit):
            return log.finish("cycled")
    return log.finish("limit")


def _margin_error(net: Number, target: Number, margin: Number) -> int:
    """The error when a net must be above +margin for target 1, and below -margin for 0."""
    if target == 1:
        return 0 if net > margin else 1
    return 0 if net < -margin else -1


def mistakes(unit: "Perceptron | Network", inputs: Matrix, targets: Vector) -> int:
    """The number of examples whose output is not their target.

    >>> from perceptron_ref import OR, XOR, truth_table
    >>> mistakes(OR, *truth_table(XOR, 2))
    1
    """
    checks.kind(unit, "unit", Perceptron, Network)
    return sum([unit(x) != target for x, target in checks.examples(inputs, targets, binary=True)])

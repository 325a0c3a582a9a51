"""A network for any truth table, with every unit trained by the perceptron rule."""

from . import Matrix, Vector, checks
from .network import Network
from .perceptron_rule import perceptron_rule
from .units import Perceptron

MAX_INPUTS = 8


def learn_network(inputs: Matrix, targets: Vector) -> Network:
    """One perceptron if that will do. If not, a hidden unit for each true row.

    A line can always cut one corner off a cube, so each hidden unit can learn to fire on its
    own row alone. The output then learns their OR, which is separable too.

    >>> from perceptron_ref import XOR, truth_table
    >>> inputs, targets = truth_table(XOR, 2)
    >>> network = learn_network(inputs, targets)
    >>> [network(x) for x in inputs], len(network.hidden[0])
    ([0, 1, 1, 0], 2)
    """
    inputs, targets = checks.truth_table(inputs, targets, MAX_INPUTS)
    unit, separable = _trained(inputs, targets)
    if separable:
        return Network([], unit)

    true_rows = [x for x, target in zip(inputs, targets) if target == 1]
    hidden = [_trained(inputs, [x == row for x in inputs])[0] for row in true_rows]
    fired = [[unit(x) for unit in hidden] for x in inputs]
    return Network([hidden], _trained(fired, targets)[0])


def _trained(inputs: Matrix, targets: Vector) -> "tuple[Perceptron, bool]":
    # No limit is needed, and none can be mistaken for a verdict: the weights are whole numbers
    # that stay bounded (the perceptron cycling theorem), so the run must converge or cycle.
    run = perceptron_rule(inputs, targets, max_epochs=10**100)
    return run.unit, run.outcome == "converged"

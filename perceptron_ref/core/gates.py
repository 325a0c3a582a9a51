"""Logic gates. Each is one half-plane, except XOR, which takes three.

>>> [AND(x) for x in [(0, 0), (0, 1), (1, 0), (1, 1)]]
[0, 0, 0, 1]
"""

from . import TYPE_CHECKING, Number, Numbers, Rows, checks
from .network import Network
from .units import Perceptron

if TYPE_CHECKING:
    from collections.abc import Callable

AND = Perceptron([0.5, 0.5], threshold=0.75)
OR = Perceptron([2, 2], threshold=0.5)
SUB = Perceptron([1, -1], threshold=0.5)  # the first input and not the second

# Negating the weights and the threshold swaps the two sides of the line.
NAND = Perceptron([-0.5, -0.5], threshold=-0.75)
NOR = Perceptron([-2, -2], threshold=-0.5)
NOT = Perceptron([-1], threshold=-0.5)

XOR = Network([[OR, AND]], SUB)  # one or the other, and not both

MAX_INPUTS = 20  # a million rows


def truth_table(gate: "Callable[[Numbers], Number]", n_inputs: int) -> "tuple[Rows, Numbers]":
    """Every row of `n_inputs` bits, in binary counting order, and the gate's output for each.

    >>> truth_table(XOR, 2)
    (((0, 0), (0, 1), (1, 0), (1, 1)), (0, 1, 1, 0))
    """
    inputs: list[Numbers] = [()]
    for _ in range(checks.integer(n_inputs, "n_inputs", 1, MAX_INPUTS)):
        inputs = [x + (bit,) for x in inputs for bit in (0, 1)]
    return tuple(inputs), checks.vector([gate(x) for x in inputs], "the gate's output", item="row")

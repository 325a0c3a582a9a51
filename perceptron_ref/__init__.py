"""The perceptron and the delta rule, in plain Python.

Units and networks
    Perceptron       1 on one side of a line, 0 on the other
    LinearUnit       the weighted sum itself
    Network          layers of units
    AND, OR, NOT, NAND, NOR, SUB, XOR, truth_table

Learning
    update           one example's correction, for either unit
    perceptron_rule  correct a Perceptron until it makes no mistake
    delta_rule       walk a LinearUnit down the slope of its loss
    learn_network    a Network for any truth table
    mistakes, loss, safe_rate, Run, Step, DivergenceError

Vectors and matrices
    dot, add, subtract, scale, transpose, matvec, matmul, solve

The reference, which does what the textbook says and no more
    lesson           both rules on one page; read it first, for everything else runs on it
    core             the names above, and a glossary
    extensions       the rest of the chapter, a page each

The tools round it, which load only when you import them
    model            a trained model on one page, which goes on learning
    estimators       fit and predict on real data, and model files
    proofs           exact answers
    exercises        problems to work by hand
    display          tables and pictures
    data             from a file as people save it to examples
    testing          a checker for other implementations, and hypothesis strategies

>>> run = perceptron_rule(*truth_table(AND, 2))
>>> run.outcome, run.unit
('converged', Perceptron((2, 1), threshold=3))
"""

from .core.algebra import add, dot, matmul, matvec, scale, solve, subtract, transpose
from .core.delta_rule import delta_rule, loss
from .core.gates import AND, NAND, NOR, NOT, OR, SUB, XOR, truth_table
from .core.learn_network import learn_network
from .core.network import Network
from .core.perceptron_rule import mistakes, perceptron_rule
from .core.run import DivergenceError, Run, Step
from .core.units import LinearUnit, Perceptron
from .core.update import safe_rate, update

__version__ = "0.3.0"
__all__ = [
    "AND", "NAND", "NOR", "NOT", "OR", "SUB", "XOR",
    "DivergenceError", "LinearUnit", "Network", "Perceptron", "Run", "Step",
    "add", "delta_rule", "dot", "learn_network", "loss", "matmul", "matvec", "mistakes",
    "perceptron_rule", "safe_rate", "scale", "solve", "subtract", "transpose", "truth_table",
    "update",
]  # fmt: skip

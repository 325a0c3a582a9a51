"""The lesson's rules as checked calls, with units, gates and a record of each run.

It imports nothing but `lesson`, and does only what the textbook says.

Glossary
    x          one example's inputs, a vector; `inputs` has one such row per example
    target     the output that we want for x
    weights    w, one number per input
    net        w·x + bias
    threshold  -bias: the value that w·x must reach for a perceptron to fire
    output     a perceptron's is 1 or 0, by the sign of the net; a linear unit's is the net
    error      target - output
    rate       the size of a correction, per unit of error
    epoch      one pass through the examples

Read `lesson` first, and then
    units, gates, network, perceptron_rule, delta_rule, conventions, learn_network

A rule is a stream of steps from one of the lesson's loops. `training` and `descent` cut it into
epochs, and decide when to stop. The rest checks input and keeps records. You can skip it.
"""

# Names for annotations. They are strings because MicroPython has no `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence  # noqa: F401
    from fractions import Fraction  # noqa: F401
    from typing import TypeAlias

Number: "TypeAlias" = "float | Fraction"  # to a type checker, an int is a float too
Vector: "TypeAlias" = "Sequence[Number]"
Matrix: "TypeAlias" = "Sequence[Vector]"  # a sequence of rows
Numbers: "TypeAlias" = "tuple[Number, ...]"  # a vector, as we return it
Rows: "TypeAlias" = "tuple[Numbers, ...]"  # a matrix, as we return it
Examples: "TypeAlias" = "Sequence[tuple[Numbers, Number]]"  # (x, target) pairs
ErrorOf: "TypeAlias" = "Callable[[Number, Number], Number]"  # from a net and a target

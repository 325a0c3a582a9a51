"""How large may the delta rule's rate be?

One update multiplies its own example's error by 1 - rate · (‖x‖² + 1), where the 1 beside ‖x‖²
is the bias's input. While that factor stays between 0 and 1, no update overshoots.
"""

from . import checks
from .aliases import Matrix, Number
from .vector import _dot


def safe_rate(inputs: Matrix) -> Number:
    """1 / max(‖x‖² + 1): a rate at which the delta rule diverges for no batch size.

    >>> safe_rate([[1, 1], [3, 0]])
    0.1
    """
    return 1 / (max([_dot(x, x) for x in checks.matrix(inputs, "inputs")]) + 1)

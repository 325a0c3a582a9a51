"""The rest of the chapter. Each file is one idea, and you can read it alone after `lesson`.

pocket_rule      keep the weights with the fewest mistakes so far
averaged_rule    the mean of all the weights that the run has had
multiclass_rule  more than two classes: a unit for each, and the highest net wins
kernel_rule      the dual form: count each example's mistakes, and curve the boundary
sigmoid_rule     the delta rule through a smooth threshold
normalized_rule  the delta rule with a rate that suits inputs of any size
"""

from .averaged import averaged_rule
from .kernel import kernel_rule
from .multiclass import multiclass_rule
from .normalized import normalized_rule
from .pocket import pocket_rule
from .sigmoid import sigmoid_rule

__all__ = [
    "averaged_rule", "kernel_rule", "multiclass_rule", "normalized_rule", "pocket_rule",
    "sigmoid_rule",
]  # fmt: skip

"""The rest of the chapter. Each file is one idea, and you can read it alone after `lesson`.

averaged_rule    the mean of all the weights that the run has had
multiclass_rule  more than two classes: a unit for each, and the highest net wins
"""

from .averaged import averaged_rule
from .multiclass import multiclass_rule

__all__ = ["averaged_rule", "multiclass_rule"]

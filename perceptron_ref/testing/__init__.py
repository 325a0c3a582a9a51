"""Compare another implementation, or another answer, with ours.

check_perceptron_rule, check_delta_rule   test a function for one epoch, and name its bug
find_conventions                           the settings that end at given weights
strategies                                 cases for property tests; needs hypothesis
"""

from .answers import find_conventions
from .checker import Report, check_delta_rule, check_perceptron_rule

__all__ = ["Report", "check_delta_rule", "check_perceptron_rule", "find_conventions"]

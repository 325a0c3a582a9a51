"""Hold another implementation against this one.

check_perceptron_rule, check_delta_rule   test a function for one epoch, and name its bug
strategies                                 cases for property tests; needs hypothesis
"""

from .checker import Report, check_delta_rule, check_perceptron_rule

__all__ = ["Report", "check_delta_rule", "check_perceptron_rule"]

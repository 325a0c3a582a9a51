"""Compare another implementation, or another answer, with ours.

check_perceptron_rule, check_delta_rule   test a function or a class, and place its bug
load_definitions, running_program         get such code from a file, or from another language
find_conventions                           the settings that end at given weights
strategies                                 cases for property tests; needs hypothesis
"""

from .answers import find_conventions
from .checker import check_delta_rule, check_perceptron_rule
from .checker.loading import load_definitions, running_program
from .checker.report import Report

__all__ = [
    "Report",
    "check_delta_rule",
    "check_perceptron_rule",
    "find_conventions",
    "load_definitions",
    "running_program",
]

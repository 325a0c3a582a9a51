"""Compare another implementation, or another answer, with ours.

check_perceptron_rule, check_delta_rule   test a function or a class, and place its bug
check_files                               the same for scripts and notebooks, each in a process
reference_cases                           the checker's cases, with their answers
load_definitions, running_program         get such code from a file, or from another language
find_conventions                          the settings that end at given weights
strategies                                cases for property tests; needs hypothesis
"""

from .answers import find_conventions
from .checker import check_delta_rule, check_perceptron_rule
from .checker.files import check_files
from .checker.loading import load_definitions
from .checker.programs import reference_cases, running_program
from .checker.report import Report

__all__ = [
    "Report",
    "check_delta_rule",
    "check_files",
    "check_perceptron_rule",
    "find_conventions",
    "load_definitions",
    "reference_cases",
    "running_program",
]

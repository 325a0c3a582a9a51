"""Answers in exact arithmetic, with evidence that you can check by hand.

exact              numbers as Fractions; a float is read as the decimal that it prints as
separability       can a perceptron learn this? A unit that has, or the reason why none can
least_squares      the line that the delta rule is heading for
critical_rate      the rate above which the batch delta rule diverges
find_nonlinearity  a point where a function breaks a law of linearity
"""

from .linearity import find_nonlinearity
from .numbers import exact
from .regression import critical_rate, least_squares
from .separation import separability

__all__ = ["critical_rate", "exact", "find_nonlinearity", "least_squares", "separability"]

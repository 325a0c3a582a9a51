"""The two rules with good defaults, in scikit-learn's manner: fit, predict, score.

Unlike the core, these scale, shuffle and average unasked. They report `coef_` and `intercept_`
in the units of your data.
"""

from .classifier import PerceptronClassifier
from .regressor import DeltaRuleRegressor

__all__ = ["DeltaRuleRegressor", "PerceptronClassifier"]

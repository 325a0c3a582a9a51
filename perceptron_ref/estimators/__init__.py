"""The two rules with good defaults, in scikit-learn's manner: fit, predict, score.

Unlike the core, these scale, shuffle and average unasked. They report `coef_` and `intercept_`
in the units of your data. `save_model` and `load_model` keep one in a file.
"""

from .classifier import PerceptronClassifier
from .model_file import load_model, save_model
from .regressor import DeltaRuleRegressor

__all__ = ["DeltaRuleRegressor", "PerceptronClassifier", "load_model", "save_model"]

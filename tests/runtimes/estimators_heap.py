"""Fit both estimators to five rows."""

import gc

gc.threshold(2048)

from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier  # noqa: E402

years = [[5], [3], [8], [1.4], [10.1]]
print(round(DeltaRuleRegressor().fit(years, [5500, 2300, 7600, 1800, 11400]).coef_[0]))
print(PerceptronClassifier().fit(years, [0, 0, 1, 0, 1]).predict([[2], [9]]))

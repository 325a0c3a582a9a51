"""The classifier's accuracy beside scikit-learn's perceptrons."""

import warnings

from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from perceptron_ref.estimators import PerceptronClassifier

from ..estimators.test_estimators import mean_accuracy


def averaged():
    rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1}
    return make_pipeline(StandardScaler(), SGDClassifier(**rule, average=True, random_state=0))


def table():
    warnings.simplefilter("ignore")
    yield (
        "Data",
        "`PerceptronClassifier`",
        "scikit-learn's `Perceptron`",
        "Its averaged perceptron, scaled",
    )
    results = [mean_accuracy(make) for make in (PerceptronClassifier, Perceptron, averaged)]
    for name in results[0]:
        yield name.split(".")[0].replace("_", " "), *[f"{result[name]:.3f}" for result in results]
    yield "**mean**", *[f"**{sum(result.values()) / len(result):.3f}**" for result in results]

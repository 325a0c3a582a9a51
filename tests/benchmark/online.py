"""Accuracy after one pass through the training rows, beside `fit` and other online learners."""

from statistics import fmean

from river import linear_model, multiclass, preprocessing
from sklearn.linear_model import Perceptron

from ..estimators.test_partial_fit import fitted, held_out_scores, streamed
from ..support import public_sets


def by_river(inputs, labels):
    model = linear_model.Perceptron()
    if len(set(labels)) > 2:
        model = multiclass.OneVsRestClassifier(model)
    model, classes = preprocessing.StandardScaler() | model, sorted(set(labels))
    for x, label in zip(inputs, labels):
        model.learn_one(dict(enumerate(x)), classes.index(label))
    return lambda rows: [classes[model.predict_one(dict(enumerate(x)))] for x in rows]


def by_sklearn(inputs, labels):
    return Perceptron(shuffle=False).partial_fit(inputs, labels, sorted(set(labels))).predict


def table():
    theirs = "river's scaled perceptron", "scikit-learn's `partial_fit`"
    yield "Data", "Training rows", "`fit`", "`partial_fit`", *theirs
    found = []
    for name, data in public_sets().items():
        found.append(held_out_scores([fitted, streamed, by_river, by_sklearn], *data, range(3)))
        rows = str(len(data[1]) * 4 // 5)
        yield name.split(".")[0].replace("_", " "), rows, *[f"{s:.3f}" for s in found[-1]]
    yield "**mean**", "", *[f"**{fmean(scores):.3f}**" for scores in zip(*found)]

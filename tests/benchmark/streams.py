"""One example at a time: the lesson and `update`, beside others that learn from a stream."""

import json
import tempfile
from collections import deque
from pathlib import Path

import numpy as np
from padasip.filters import FilterLMS
from pytest import approx
from river import linear_model, preprocessing

from perceptron_ref import LinearUnit, update
from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier, save_model
from perceptron_ref.lesson import linear_error, one_by_one
from perceptron_ref.model import Model

from .measure import best_times, data, ratio
from .rivals import RATE

ROWS = 3000


def learners(features):
    """Each gets the examples in the form that it likes best, and returns the weights if it can."""
    inputs, _, targets = data(ROWS, features)
    pairs = [(x + [1.0], target) for x, target in zip(inputs, targets)]
    dicts, arrays = [dict(enumerate(x)) for x in inputs], [np.array(x) for x, _ in pairs]

    def lesson():
        return deque(one_by_one([0.0] * (features + 1), pairs, linear_error, RATE), 1)[0][2]

    def updates():
        unit = LinearUnit([0.0] * features)
        for x, target in zip(inputs, targets):
            unit = update(unit, x, target, rate=RATE)
        return list(unit.augmented())

    def river():
        model = linear_model.LinearRegression()
        for x, target in zip(dicts, targets):
            model.learn_one(x, target)

    def padasip():
        model = FilterLMS(features + 1, mu=RATE, w="zeros")
        for x, target in zip(arrays, targets):
            model.adapt(target, x)
        return list(model.w)

    def in_place():
        w, places = [0.0] * (features + 1), range(features + 1)
        for x, target in pairs:
            net = 0.0
            for i in places:
                net += w[i] * x[i]
            step = RATE * (target - net)
            for i in places:
                w[i] += step * x[i]
        return w

    return lesson, updates, river, padasip, in_place


def models(features, is_classifier):
    """The model page, `partial_fit` a row at a time, and river's pipeline, on the same rows."""
    inputs, labels, amounts = data(ROWS, features)
    targets = labels if is_classifier else amounts
    fitted = (PerceptronClassifier if is_classifier else DeltaRuleRegressor)().fit(inputs, targets)
    with tempfile.TemporaryDirectory() as folder:
        save_model(fitted, Path(folder, "model"))
        ours = Model(json.loads(Path(folder, "model").read_text()))
    last = linear_model.Perceptron() if is_classifier else linear_model.LinearRegression()
    theirs, dicts = preprocessing.StandardScaler() | last, [dict(enumerate(x)) for x in inputs]
    return (
        lambda: [ours.learn(x, target) for x, target in zip(inputs, targets)],
        lambda: [fitted.partial_fit([x], [target]) for x, target in zip(inputs, targets)],
        lambda: [theirs.learn_one(x, target) for x, target in zip(dicts, targets)],
    )


def table():
    yield "Work", "Our time for an example", "Beside", "We are"
    times = []
    for features in (4, 16, 64):
        works = learners(features)
        assert all(work() in (None, approx(works[0]())) for work in works)
        times.append(best_times(*works, rounds=15))
    others = ["river's `learn_one`", "padasip's LMS", "a loop written by hand, in place"]
    for i, name in enumerate(["`lesson.one_by_one`", "`update`"]):
        ours = name, ", ".join(f"{each[i] / ROWS * 1e6:.1f} µs" for each in times)
        for j, other in enumerate(others, 2):
            yield (
                *(ours if j == 2 else ("", "")),
                other,
                ", ".join(ratio(t[i], t[j]) for t in times),
            )
    for kind in ["classes", "amounts"]:
        times = [best_times(*models(n, kind == "classes"), rounds=15) for n in (4, 16, 64)]
        for i, name in enumerate(["`Model.learn`", "`partial_fit` on one row"]):
            ours = ", ".join(f"{each[i] / ROWS * 1e6:.1f} µs" for each in times)
            ratios = ", ".join(ratio(each[i], each[2]) for each in times)
            yield f"{name}, {kind}", ours, "river's scaled pipeline", ratios

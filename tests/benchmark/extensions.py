"""The six extensions: beside any peer whose loop is in Python, and on four times the rows."""

from functools import partial

import numpy as np
from padasip.filters import FilterNLMS
from river import linear_model, multiclass

from perceptron_ref import extensions

from .measure import best_times, data, duration, ratio
from .rivals import loss, river

EPOCHS = 5


def padasip(inputs, targets, with_loss=False):
    inputs = np.c_[np.array(inputs), np.ones(len(inputs))]
    model = FilterNLMS(inputs.shape[1], mu=0.5, w="zeros")
    loss(with_loss and model.predict, inputs, targets)
    for _ in range(EPOCHS):
        for x, target in zip(inputs, targets):
            model.adapt(target, x)
        loss(with_loss and model.predict, inputs, targets)


def logistic_with_loss(inputs, targets):
    model = linear_model.LogisticRegression()
    river(model, inputs, targets, EPOCHS, lambda x: model.predict_proba_one(x)[True])


def by_river(make):
    return lambda inputs, targets: river(make(), inputs, targets, EPOCHS)


PEERS = {
    "averaged_rule": ("river's plain perceptron", by_river(linear_model.Perceptron)),
    "multiclass_rule": (
        "river, one against the rest",
        by_river(lambda: multiclass.OneVsRestClassifier(linear_model.Perceptron())),
    ),
    "sigmoid_rule": ("river's logistic regression", by_river(linear_model.LogisticRegression)),
    "normalized_rule": ("padasip's NLMS", padasip),
}
WITH_LOSS = {
    "sigmoid_rule": logistic_with_loss,
    "normalized_rule": partial(padasip, with_loss=True),
}


def case(name, rows, features):
    inputs, labels, amounts = data(rows, features)
    thirds = [(amount > -1) + (amount > 1) for amount in amounts]
    return inputs, {"multiclass_rule": thirds, "normalized_rule": amounts}.get(name, labels)


def table():
    yield "Rule", "Our time", "Beside", "We are", "On 4,000 rows"
    for name in extensions.__all__:
        options = {"batch_size": 1} if name == "sigmoid_rule" else {}
        ours = partial(getattr(extensions, name), max_epochs=EPOCHS, **options)
        peer, *theirs = PEERS.get(name, ["none in Python"])
        theirs += [WITH_LOSS[name]] if name in WITH_LOSS else []
        times = [
            best_times(*[partial(work, *case(name, 1000, features)) for work in [ours, *theirs]])
            for features in (4, 16)
        ]
        (larger,) = best_times(partial(ours, *case(name, 4000, 16)), rounds=2)
        ratios = ", ".join(ratio(*each[:2]) for each in times if theirs)
        own = ", ".join(duration(each[0]) for each in times)
        yield f"`{name}`", own, peer, ratios, f"{larger / times[1][0]:.1f}×"
        if name in WITH_LOSS:
            ratios = ", ".join(ratio(each[0], each[2]) for each in times)
            yield "", "", "the same, finding each epoch's loss too", ratios, ""

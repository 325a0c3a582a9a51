import copy
import random
from statistics import fmean

import pytest

from perceptron_ref.estimators import (
    DeltaRuleRegressor,
    PerceptronClassifier,
    load_model,
    save_model,
)

from ..support import peer, public_sets

both = pytest.mark.parametrize("estimator", [PerceptronClassifier, DeltaRuleRegressor])


def gaussian(rng, rows, rule, width=4):
    inputs = [[rng.gauss(0, 1) for _ in range(width)] for _ in range(rows)]
    return inputs, [rule(*x) for x in inputs]


def fitted(inputs, labels):
    return PerceptronClassifier().fit(inputs, labels).predict


def streamed(inputs, labels):
    """The first 200 rows come together, which gives the same model as one at a time."""
    model = PerceptronClassifier().partial_fit(inputs[:200], labels[:200], sorted(set(labels)))
    return (model.partial_fit(inputs[200:], labels[200:]) if labels[200:] else model).predict


def held_out_scores(learners, inputs, labels, seeds):
    """Each one's mean accuracy over five stratified folds a seed, its rows in shuffled order."""
    found = []
    for seed in seeds:
        folds = peer("sklearn.model_selection").StratifiedKFold(5, shuffle=True, random_state=seed)
        for kept, held in folds.split(inputs, labels):
            kept = random.Random(seed).sample(list(kept), len(kept))
            data, rows = ([inputs[i] for i in kept], [labels[i] for i in kept]), held.tolist()
            answers = [learner(*data)([inputs[i] for i in rows]) for learner in learners]
            found.append([fmean(a == labels[i] for a, i in zip(each, rows)) for each in answers])
    return list(map(fmean, zip(*found)))


@both
def test_a_new_estimator_fits_afresh_until_it_has_200_rows(estimator):
    inputs, labels = gaussian(random.Random(0), 201, lambda a, b: int(a > b), 2)
    labels[:2], labels[200] = (0, 1), 1 - labels[200]
    model, seen = estimator(), 0
    for count in [2, 3, 199, 200, 201]:
        assert model.partial_fit(inputs[seen:count], labels[seen:count]) is model
        afresh, seen = estimator().fit(inputs[:count], labels[:count]), count
        assert count == 201 or model.coef_ == afresh.coef_
    continued = estimator().fit(inputs[:200], labels[:200]).partial_fit(inputs[200:], labels[200:])
    assert model.coef_ == continued.coef_ != afresh.coef_


@both
def test_a_loaded_model_learns_as_the_fitted_one_does(estimator, tmp_path):
    inputs, labels = gaussian(random.Random(0), 60, lambda a, b, c, d: (a > 0) + (b > c))
    save_model(model := estimator().fit(inputs[:30], labels[:30]), tmp_path / "a")
    before, loaded = model.coef_, load_model(tmp_path / "a")
    for each in model, loaded:
        each.partial_fit(inputs[30:], labels[30:])
    assert (loaded.coef_, loaded.intercept_) == (model.coef_, model.intercept_)
    assert model.coef_ != before


@both
@pytest.mark.parametrize("rows", [5, 200])
def test_bad_rows_change_nothing(estimator, rows):
    model = estimator().partial_fit([[i / 1e6] for i in range(rows)], [i % 2 for i in range(rows)])
    twin = copy.deepcopy(model)
    bad = [([[1], [float("nan")]], "row 1, column 0"), ([[1, 2], [1, 2]], "must have length 1")]
    for inputs, message in bad + [([[1], [1.7e308]], "not a finite")] * (rows == 200):
        with pytest.raises(ValueError, match=message):
            model.partial_fit(inputs, [0, 1])
    assert model.partial_fit([[2]], [1]).coef_ == twin.partial_fit([[2]], [1]).coef_


def test_a_new_label_must_be_named():
    model = PerceptronClassifier().partial_fit([[0]], ["b"], classes=["a"])
    assert (model.classes_, model.predict([[0]])) == (["a", "b"], ["b"])
    with pytest.raises(ValueError, match="y, row 1: 'c' is not among .*classes"):
        model.partial_fit([[5], [9]], ["a", "c"])
    model.partial_fit([[5], [9]], ["a", "c"], classes=["c"])
    assert model.predict([[0], [5], [9]]) == ["b", "a", "c"]


@pytest.mark.parametrize("first", ["b", "bc", "bcd"])
def test_a_fitted_model_takes_a_new_class_and_keeps_its_answers(first):
    rng, places = random.Random(0), {"a": (0, 0), "b": (0, 5), "c": (5, 0), "d": (5, 5)}

    def examples(names, rows):
        labels = rng.choices(names, k=rows)
        return [[rng.gauss(mean, 0.5) for mean in places[label]] for label in labels], labels

    model, (inputs, labels) = PerceptronClassifier().fit(*examples(first, 99)), examples(first, 99)
    assert model.partial_fit(inputs[:1], labels[:1], ["a"]).predict(inputs) == labels
    model.partial_fit(*examples("a" + first, 2000))
    assert model.classes_ == list("a" + first)
    assert model.score(*examples("a" + first, 400)) > 0.95


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("width", "rows"), [(2, 2000), (10, 5500)])
def test_it_follows_a_boundary_that_moves(seed, width, rows):
    rng, moved = random.Random(seed), lambda a, b, *rest: b - a > 0.5
    model = PerceptronClassifier().fit(*gaussian(rng, 1000, lambda a, *rest: a > 0, width))
    model.partial_fit(*gaussian(rng, rows, moved, width))
    assert model.score(*gaussian(rng, 1000, moved, width)) > 0.9


@both
@pytest.mark.parametrize("size", [1e-4, 1, 1e4])
def test_a_column_that_was_constant_can_come_to_matter(estimator, size):
    rng = random.Random(0)
    model = estimator().fit([[i % 7, 3 * size] for i in range(200)], [i % 2 for i in range(200)])
    labels = [rng.randrange(2) for _ in range(2500)]
    inputs = [[rng.randrange(7), (3 + label) * size] for label in labels]
    assert model.partial_fit(inputs[:2000], labels[:2000]).score(inputs[2000:], labels[2000:]) > 0.9


@pytest.mark.slow
def test_streamed_once_it_is_about_as_good_as_fit():
    scores = [held_out_scores([fitted, streamed], *data, [0]) for data in public_sets().values()]
    whole, stream = map(fmean, zip(*scores))
    assert stream >= whole - 0.01


@pytest.mark.slow
@pytest.mark.parametrize(("wrong", "cost"), [(0, 0.02), (0.2, 0.05)])
def test_one_more_pass_costs_little(wrong, cost):
    rng = random.Random(0)
    for name, data in public_sets().items():
        inputs, true = zip(*rng.sample(list(zip(*data)), len(data[1])))
        others = {label: sorted(set(true) - {label}) for label in true}
        labels = [rng.choice(others[t]) if rng.random() < wrong else t for t in true]
        model = PerceptronClassifier().fit(inputs, labels)
        before = model.score(inputs, labels)
        assert model.partial_fit(inputs, labels).score(inputs, labels) >= before - cost, name

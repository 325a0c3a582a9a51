import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given

from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier
from perceptron_ref.proofs import exact, least_squares
from perceptron_ref.testing.strategies import regression_sets

from ..support import (
    SALARIES,
    YEARS,
    all_tables,
    nist,
    outside,
    peer,
    public_sets,
    threshold_functions,
)
from .easy_data import easy_sets

X = [[0, 5.0], [1, 4.5], [2, 5.5], [7, 1.0], [8, 0.5], [9, 1.5]]
Y = [0, 0, 0, 1, 1, 1]
both = pytest.mark.parametrize("estimator", [PerceptronClassifier, DeltaRuleRegressor])


@both
def test_fitting_is_repeatable_and_leaves_nothing_behind(estimator):
    model = estimator().fit([[1], [2], [3]], [5, 6, 7])
    assert model.fit(iter(X), iter(Y)) is model
    twin = pickle.loads(pickle.dumps(estimator().fit(X, Y)))
    assert (model.coef_, model.intercept_) == (twin.coef_, twin.intercept_)
    assert model.score(X, Y) > 0.95


@both
@pytest.mark.parametrize(("stretch", "shift"), [(1e-3, 0), (1, 1e9), (1e200, 0), (1e-200, 0)])
def test_the_units_of_a_column_do_not_matter(estimator, stretch, shift):
    moved = [[a * stretch + shift, b] for a, b in X]
    expected = estimator().fit(X, Y).predict(X)
    assert estimator().fit(moved, Y).predict(moved) == pytest.approx(expected, abs=1e-6)


@both
def test_a_column_that_is_constant_but_for_rounding_gets_no_weight(estimator):
    model = estimator().fit([[a, [0.3, 0.1 + 0.2][t]] for (a, _), t in zip(X, Y)], Y)
    assert (model.coef_[0] if estimator is PerceptronClassifier else model.coef_)[1] == 0


@both
def test_bad_use_is_named(estimator):
    fitted = estimator().fit(X, Y)
    for call, message in [
        (lambda: estimator().predict(X), "not fitted"),
        (lambda: fitted.predict([[1]]), "X, row 0: has length 1, but must have length 2"),
        (lambda: fitted.score(X, Y[1:]), "X has 6 rows but y has length 5"),
        (lambda: estimator().fit(X, Y[1:]), "X has 6 rows but y has length 5"),
        (lambda: estimator().fit([[1], ["a"]], [0, 1]), "X, row 1, column 0"),
        (lambda: estimator().fit(X[:2], [0, None]), "y, row 1"),
        (lambda: estimator().fit(X[:2], [0, float("nan")]), "y, row 1"),
        (lambda: estimator().fit(X[:2], [[0], [1]]), "y, row 0"),
        (lambda: estimator().fit([[0], [1e-9]], [0, 1]).predict([[1e308]]), "row 0.*overflows"),
        (lambda: estimator().set_params(rate=1), "no parameter rate"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            call()


@both
def test_arrays_and_frames(estimator):
    np, pd = peer("numpy"), peer("pandas")
    expected = estimator().fit(X, Y).predict(X)
    assert estimator().fit(np.array(X, "float32"), np.array(Y, "uint8")).predict(X) == expected
    frame = pd.DataFrame(X, columns=["a", "b"], index=range(6, 0, -1))
    model = estimator().fit(frame, pd.Series(Y))
    assert model.predict(frame).tolist() == model.predict(X) == expected
    assert type(model.predict(X)) is list
    assert {type(model.coef_), type(model.predict(np.array(X)))} == {np.ndarray}
    assert model.feature_names_in_.tolist() == ["a", "b"]
    with pytest.raises(ValueError, match="fitted on"):
        model.predict(frame[["b", "a"]])
    with pytest.raises((ValueError, TypeError), match="y, row 1"):
        estimator().fit(X[:2], pd.Series([True, None], dtype="boolean"))
    assert not hasattr(model.fit(X, Y), "feature_names_in_")


@pytest.mark.parametrize(
    ("estimator", "scorings", "classes"),
    [
        (PerceptronClassifier, [None, "accuracy", "f1", "roc_auc"], 2),
        (PerceptronClassifier, ["accuracy", "f1_macro"], 3),
        (DeltaRuleRegressor, [None, "r2"], 3),
    ],
)
def test_inside_scikit_learn(estimator, scorings, classes):
    selection, base = peer("sklearn.model_selection"), peer("sklearn.base")
    inputs, labels = (
        part[: 50 * classes] for part in peer("sklearn.datasets").load_iris(return_X_y=True)
    )
    assert base.is_classifier(estimator()) != base.is_regressor(estimator())
    assert not hasattr(base.clone(estimator().fit(X, Y)), "coef_")
    steps = [("scale", peer("sklearn.preprocessing").StandardScaler()), ("model", estimator())]
    pipeline = peer("sklearn.pipeline").Pipeline(steps)
    folds = selection.KFold(3, shuffle=True, random_state=0)
    for scoring in scorings:
        scores = selection.cross_val_score(
            pipeline, inputs, labels, scoring=scoring, cv=folds, error_score="raise"
        )
        assert scores.mean() > 0.85
    grid = {f"model__{name}": [1, 5] for name in estimator().get_params()}
    search = selection.GridSearchCV(pipeline, grid, cv=folds, error_score="raise")
    assert search.fit(inputs, labels).score(inputs, labels) > 0.85


@pytest.mark.parametrize("seed", [0, 1, 2, None])
def test_the_classifier_gets_every_separable_table_right(seed):
    inputs = all_tables(3)[0][0]
    for targets in threshold_functions(3):
        assert (
            tuple(PerceptronClassifier(seed=seed).fit(inputs, targets).predict(inputs)) == targets
        )


@pytest.mark.parametrize(
    "labels", [["a"], ["b", "a"], [True, False], [-1, 1], ["x", 1, 2.5], [(1, 2), (0, 3), (9, 9)]]
)
def test_any_labels(labels):
    inputs = [[0, 0], [5, 0], [0, 5]][: len(labels)]
    model = PerceptronClassifier().fit(inputs, labels)
    assert model.predict(inputs) == labels
    assert set(model.classes_.tolist()) == set(labels)


def test_the_decision_function_is_the_reported_line():
    two = PerceptronClassifier().fit(X, Y)
    ((a, b),), (c,) = two.coef_, two.intercept_
    assert two.decision_function([[3, 4]]) == [pytest.approx(a * 3 + b * 4 + c, rel=1e-14)]
    three = PerceptronClassifier().fit(X, list("aabbcc"))
    assert three.decision_function([[0, 0]]) == [three.intercept_]


def test_a_long_table_sorted_by_class_is_learned_in_few_epochs():
    rng = random.Random(0)
    labels = [i // 15_000 for i in range(30_000)]
    inputs = [[rng.gauss(2 * label, 1), rng.random()] for label in labels]
    # No classifier can expect more than Φ(1) = 0.841, from a cut halfway between the means.
    assert PerceptronClassifier().fit(inputs, labels).score(inputs, labels) > 0.835


def test_the_classifiers_parameters():
    model = PerceptronClassifier().set_params(max_epochs=1, seed=3)
    assert model.get_params() == {"max_epochs": 1, "seed": 3}
    assert repr(model) == "PerceptronClassifier(max_epochs=1, seed=3)"
    assert model.fit(X, Y).coef_ != PerceptronClassifier(1, 4).fit(X, Y).coef_
    with pytest.raises(ValueError, match="max_epochs: must be at least 1"):
        PerceptronClassifier(max_epochs=0).fit(X, Y)


def mean_accuracy(make):
    """Accuracy by data set, over five stratified folds for each of five seeds."""
    selection, sets = peer("sklearn.model_selection"), public_sets()
    folds = [selection.StratifiedKFold(5, shuffle=True, random_state=seed) for seed in range(5)]
    return {
        name: sum(selection.cross_val_score(make(), *data, cv=cv).mean() for cv in folds) / 5
        for name, data in sets.items()
    }


@pytest.mark.slow
def test_the_classifiers_accuracy_on_eight_data_sets():
    assert sum(mean_accuracy(PerceptronClassifier).values()) / 8 >= 0.93


def assert_on_the_best_line(inputs, targets):
    best, model = least_squares(inputs, targets), DeltaRuleRegressor().fit(inputs, targets)
    if len(set(targets)) == 1:  # R² is not defined, and the nearest float is the best answer
        assert set(model.predict(inputs)) == {float(targets[0])}
        return
    wanted = exact(targets)
    mean = sum(wanted) / len(wanted)
    total = sum((t - mean) ** 2 for t in wanted)
    least = sum((t - best(x)) ** 2 for x, t in zip(exact(inputs), wanted))
    ours = sum((t - Fraction(p)) ** 2 for p, t in zip(model.predict(inputs), wanted))
    assert ours - least <= total / 10**6
    assert model.score(inputs, targets) == pytest.approx(1 - least / total, abs=1e-6)


def test_the_regressor_finds_the_salary_line():
    model = DeltaRuleRegressor().fit(YEARS, SALARIES)
    assert [model.intercept_, *model.coef_] == pytest.approx([-304.84227, 1095.42587], abs=1e-5)


@given(regression_sets())
def test_the_regressor_finds_the_best_line(case):
    assert_on_the_best_line(*case)


@pytest.mark.parametrize("name", ["Norris", "Longley", "Pontius", "Wampler4", "Filip"])
def test_the_regressor_on_nist(name):
    assert_on_the_best_line(*nist(name)[:2])


def test_the_regressor_on_wine_quality():
    lines = outside("winequality-red.csv").read_text().splitlines()[1:]
    rows = [[float(cell) for cell in line.split(";")] for line in lines]
    assert_on_the_best_line([row[:-1] for row in rows], [row[-1] for row in rows])


@pytest.mark.parametrize(("span", "duration"), [(1e4, 600), (3e7, 10), (3e8, 0.05)])
def test_the_regressor_on_awkward_columns(span, duration):
    rng = random.Random(0)
    inputs, targets = [], []
    for _ in range(200):
        start, dose = round(1.7e9 + rng.random() * span), rng.randrange(1000) / 1e6
        end = round(start + rng.random() * duration, 4)
        inputs.append([start, dose, 7, end, dose, start])
        targets.append((end - start) / duration + 1000 * dose + rng.gauss(0, 0.1))
    assert_on_the_best_line(inputs, targets)


def test_a_column_that_is_dependent_but_for_rounding_gets_no_weight():
    rng = random.Random(0)
    pairs = [(1e9 + rng.random(), rng.random()) for _ in range(50)]
    model = DeltaRuleRegressor().fit(
        [[a, b, a + b, 1.8 * b + 32] for a, b in pairs], [rng.random() for _ in pairs]
    )
    assert model.coef_[2:] == [0, 0]


def test_r_squared():
    model = DeltaRuleRegressor().fit([[0], [1]], [0, 1])
    assert model.score([[0], [1], [2]], [0, 1, 5]) == pytest.approx(1 - 9 / 14)
    assert (model.score([[1], [1]], [1, 1]), model.score([[0], [1]], [1, 1])) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", easy_sets(0))
def test_the_classifier_is_right_on_easy_data_of_any_shape(name, seed):
    inputs, labels = easy_sets(seed)[name]
    assert PerceptronClassifier().fit(inputs, labels).score(inputs, labels) >= 0.97


def test_a_difference_is_found_among_many_columns():
    rng = random.Random(0)
    inputs, labels = easy_sets(0)["durations"]
    inputs = [[rng.random() for _ in range(40)] + x for x in inputs]
    assert PerceptronClassifier().fit(inputs, labels).score(inputs, labels) >= 0.97


def test_the_classifier_refuses_amounts():
    with pytest.raises(ValueError, match="continuous.*DeltaRuleRegressor"):
        PerceptronClassifier().fit(X, [0.1, 0.4, 0.5, 1.2, 2.5, 3.1])
    assert PerceptronClassifier().fit(X, [0.5] * 3 + [1.5] * 3).classes_ == [0.5, 1.5]


@pytest.mark.parametrize("seed", range(4))
def test_with_more_columns_than_rows_it_predicts_as_well_as_least_squares(seed):
    rng = random.Random(seed)
    rows = [[round(rng.gauss(0, 1), 2) for _ in range(40)] for _ in range(220)]
    seen, new, sums = rows[:20], rows[20:], [sum(x) for x in rows]
    best, mean = least_squares(seen, sums[:20]), sum(sums[20:]) / 200
    missed = sum((t - best(x)) ** 2 for x, t in zip(new, sums[20:]))
    theirs = 1 - missed / sum((t - mean) ** 2 for t in sums[20:])
    assert DeltaRuleRegressor().fit(seen, sums[:20]).score(new, sums[20:]) > theirs - 0.1

    # A large intercept must not be taken for weights, which least_squares does.
    raised = [t + 1000 for t in sums]
    assert DeltaRuleRegressor().fit(seen, raised[:20]).score(new, raised[20:]) > 0


def test_wide_rows_may_repeat_with_other_targets():
    assert_on_the_best_line([[1, 2, 3, 4], [1, 2, 3, 4], [0, 1, 5, 9]], [1, 2, 7])


@pytest.mark.parametrize("base", [1.7e15, 8e15, 10**18, -(2**70)])
def test_exact_values_that_lie_close_together_are_used(base):
    inputs, halves = [[base + i] for i in range(11)], [i / 2 for i in range(11)]
    model = DeltaRuleRegressor().fit(inputs, halves)
    assert (*model.coef_, *model.predict(inputs)) == pytest.approx((0.5, *halves))
    labels = [half > 1 for half in halves]
    assert PerceptronClassifier().fit(inputs, labels).predict(inputs) == labels

"""The estimators as parts of scikit-learn's own tools."""

import warnings

import pytest

from perceptron_ref import perceptron_rule
from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier

from ..support import peer

both = pytest.mark.parametrize("estimator", [PerceptronClassifier, DeltaRuleRegressor])
OTHER_WORDS_OR_EXCEPTION = {
    "check_complex_data", "check_dtype_object", "check_estimators_empty_data_messages",
    "check_estimators_nan_inf", "check_fit1d", "check_fit2d_predict1d",
    "check_n_features_in_after_fitting", "check_requires_y_none",
}  # fmt: skip


@pytest.fixture(scope="module")
def data():
    """Only the first two of five columns matter. The labels are 1 and 2."""
    inputs = peer("numpy").random.default_rng(0).normal(size=(120, 5))
    return inputs, 1 + (inputs[:, 0] + inputs[:, 1] > 0)


@pytest.mark.slow
@both
def test_check_estimator_finds_only_other_words_or_exceptions(estimator):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        results = peer("sklearn.utils.estimator_checks").check_estimator(estimator(), on_fail=None)
    failed = [result for result in results if result["status"] == "failed"]
    assert len(results) > 40
    assert {result["check_name"] for result in failed} <= OTHER_WORDS_OR_EXCEPTION


@pytest.mark.parametrize("as_lists", [False, True])
def test_a_scorer_may_negate_the_nets(data, as_lists):
    data = [part.tolist() for part in data] if as_lists else data
    score = peer("sklearn.model_selection").cross_val_score
    assert score(PerceptronClassifier(), *data, scoring="average_precision").min() > 0.95


@both
def test_features_are_selected_by_their_weights(estimator, data):
    selection = peer("sklearn.feature_selection")
    for selector in [
        selection.RFE(estimator(), n_features_to_select=2),
        selection.SelectFromModel(estimator()),
    ]:
        assert selector.fit(*data).get_support().tolist() == [True, True, False, False, False]


@both
def test_wrapped_it_scores_about_as_well_as_alone(estimator, data):
    ensemble, pipeline = peer("sklearn.ensemble"), peer("sklearn.pipeline")
    sparse = peer("sklearn.preprocessing").FunctionTransformer(peer("scipy.sparse").csr_matrix)
    if estimator is PerceptronClassifier:
        kind, third = "Classifier", peer("sklearn.calibration").CalibratedClassifierCV
    else:
        kind, third = "Regressor", peer("sklearn.compose").TransformedTargetRegressor
    alone = estimator().fit(*data).score(*data)
    for model in [
        getattr(ensemble, "Bagging" + kind)(estimator(), random_state=0),
        getattr(ensemble, "Stacking" + kind)([("ours", estimator())]),
        third(estimator()),
        pipeline.make_pipeline(sparse, estimator()),
    ]:
        assert model.fit(*data).score(*data) > alone - 0.06


@pytest.mark.parametrize("method", ["predict", "decision_function"])
def test_cross_val_predict(data, method):
    predict = peer("sklearn.model_selection").cross_val_predict
    found = predict(PerceptronClassifier(), *data, method=method)
    assert ((found > (1.5 if method == "predict" else 0)) == (data[1] == 2)).mean() > 0.9


@both
def test_a_pipeline_scores_the_same_with_metadata_routing(estimator, data):
    scaler = peer("sklearn.preprocessing").StandardScaler()
    pipeline = peer("sklearn.pipeline").make_pipeline(scaler, estimator())
    score = peer("sklearn.model_selection").cross_val_score
    expected = score(pipeline, *data).tolist()
    with peer("sklearn").config_context(enable_metadata_routing=True):
        assert score(pipeline, *data, error_score="raise").tolist() == expected
        with pytest.raises(ValueError, match="sample_weight"):  # it must not be ignored
            pipeline.fit(*data).score(*data, sample_weight=data[1])


@both
def test_a_masked_cell_is_refused_with_its_place(estimator):
    masked = peer("numpy").ma.masked_equal
    inputs = masked([[1, 2], [3, -9999], [5, 6]], -9999)
    for given in inputs, list(inputs), [list(row) for row in inputs]:
        with pytest.raises(TypeError, match="X, row 1, column 1"):
            estimator().fit(given, [0, 1, 1])
    with pytest.raises((TypeError, ValueError), match="y, row 2"):
        estimator().fit([[1], [2], [3]], masked([0, 1, -9999], -9999))
    assert estimator().fit(inputs[::2], [0, 1]).score([[1, 2], [5, 6]], [0, 1]) > 0.99


@pytest.mark.parametrize("kind", ["datetime64[D]", "datetime64[ns]", "timedelta64[ns]"])
def test_dates_are_refused_in_any_unit(kind):
    dates = peer("numpy").array([[1], [2]], kind)
    for given in dates, [list(row) for row in dates]:
        with pytest.raises(TypeError, match="X, row 0, column 0: datetime.* is not a number"):
            DeltaRuleRegressor().fit([[1], [2]], [1, 2]).predict(given)


def test_margin_0_has_scikit_learns_updates_but_not_its_ties():
    inputs, labels = [[1], [-1]], [1, 0]
    theirs = peer("sklearn.linear_model").Perceptron(shuffle=False, tol=None).fit(inputs, labels)
    unit = perceptron_rule(inputs, labels, margin=0).unit
    assert unit.augmented() == (theirs.coef_[0, 0], theirs.intercept_[0]) == (2, 0)
    assert (unit([0]), theirs.predict([[0]])[0]) == (1, 0)

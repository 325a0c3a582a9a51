import json
import os

import pytest

from perceptron_ref.estimators import (
    DeltaRuleRegressor,
    PerceptronClassifier,
    load_model,
    save_model,
)
from perceptron_ref.model import Model

from ..support import EXAMPLES, ROOT, SALARIES, YEARS, peer

VERSION_1 = ROOT / "tests/fixtures/model_version_1.json"
VERSION_2 = ROOT / "tests/fixtures/model_version_2.json"
CLOSE = [[10**18 + i] for i in range(5)]


@pytest.mark.parametrize(
    ("estimator", "inputs", "targets"),
    [
        (DeltaRuleRegressor, YEARS, SALARIES),
        (DeltaRuleRegressor, CLOSE, SALARIES),
        (PerceptronClassifier, CLOSE, [True, True, False, False, False]),
        (PerceptronClassifier, YEARS, list("abc高高")),
        (PerceptronClassifier, YEARS, [7] * 5),
    ],
)
def test_a_loaded_model_predicts_the_same_bits(tmp_path, estimator, inputs, targets):
    model = estimator().fit(inputs, targets)
    save_model(model, tmp_path / "a")
    loaded = load_model(tmp_path / "a")
    assert repr(loaded.predict(inputs)) == repr(model.predict(inputs))
    assert (loaded.coef_, loaded.intercept_) == (model.coef_, model.intercept_)
    save_model(loaded, tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_version_1_opens_whole(tmp_path):
    record, model = json.loads(VERSION_1.read_text()), load_model(VERSION_1)
    assert model.decision_function([[0, 0, 0, 0]]) == [record["intercept"]]
    save_model(model, tmp_path / "again")
    again = json.loads((tmp_path / "again").read_text())
    assert {key: again[key] for key in record} == {**record, "format_version": 3}


def test_version_2_opens_whole_and_serves_the_model_page(cli, tmp_path):
    # It was fitted to sales = 2·days + seconds / 2 + 10 for each shop on + 5 if open + 0.25.
    data = "day,stamp,shop,open\n2024-01-08,1700000000000005,north,yes\n"
    predicted = float(cli("predict", VERSION_2, "data.csv", data=data).rows()[1][-1])
    assert predicted == pytest.approx(14 + 2.5 + 10 + 5 + 0.25)
    save_model(load_model(VERSION_2), "again")
    record, again = (json.loads(path.read_text()) for path in (VERSION_2, tmp_path / "again"))
    moved = {"centres": record.pop("origin"), "nets_at_centres": record.pop("nets_at_origin")}
    assert again == {**record, **moved, "format_version": 3, "spreads": None}
    assert Model(again).predict([19730, 1700000000000005, "north", "yes"]) == predicted


@pytest.mark.parametrize("path", [VERSION_1, VERSION_2])
def test_an_old_model_must_be_fitted_again_to_learn(path):
    model = load_model(path)
    with pytest.raises(ValueError, match="fit again"):
        model.partial_fit([[0] * model.n_features_in_], getattr(model, "classes_", [1])[:1])


@pytest.mark.parametrize(
    "change", [{"spreads": [-1]}, {"spreads": []}, {"centres": ["a"]}, {"margin": None}]
)
def test_a_damaged_scale_is_refused(tmp_path, change):
    save_model(PerceptronClassifier().fit([[0], [1]], ["no", "yes"]), path := tmp_path / "a")
    path.write_text(json.dumps({**json.loads(path.read_text()), **change}))
    with pytest.raises(ValueError, match=f"damaged: {list(change)[0]}"):
        load_model(path)


def test_the_command_line_matches_a_frames_columns_by_name(cli):
    frame = peer("pandas").DataFrame(YEARS, columns=["years"])
    save_model(DeltaRuleRegressor().fit(frame, SALARIES), "model.json")
    rows = cli("predict", "model.json", "data.csv", data="age,years\n40,0\n").rows()
    assert float(rows[1][-1]) == pytest.approx(-304.84227)


def test_what_cannot_be_saved_is_refused_and_nothing_is_lost(cli, tmp_path):
    with pytest.raises(ValueError, match="not fitted"):
        save_model(DeltaRuleRegressor(), "a")
    with pytest.raises(ValueError, match="classes: must be a list of texts or numbers"):
        save_model(PerceptronClassifier().fit([[0], [1]], [(0, 1), (1, 0)]), "a")
    assert os.listdir() == []
    for text in ["a,b\n1,2\n", '{"format": "other"}']:
        (tmp_path / "b.csv").write_text(text)
        with pytest.raises(ValueError, match="will not be replaced"):
            save_model(load_model(VERSION_1), "b.csv")
        assert "not be replaced" in cli("fit", EXAMPLES / "salary.csv", "--save", "b.csv").refusal()
        assert (tmp_path / "b.csv").read_text() == text
    for text in ["", VERSION_1.read_text()]:
        (tmp_path / "b.csv").write_text(text)
        assert cli("fit", EXAMPLES / "salary.csv", "--save", "b.csv").status == 0

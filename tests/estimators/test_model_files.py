import json
import os

import pytest

from perceptron_ref.estimators import (
    DeltaRuleRegressor,
    PerceptronClassifier,
    load_model,
    save_model,
)

from ..support import EXAMPLES, ROOT, SALARIES, YEARS, peer

VERSION_1 = ROOT / "tests/fixtures/model_version_1.json"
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
    assert {key: again[key] for key in record} == {**record, "format_version": 2}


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

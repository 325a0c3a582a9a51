"""Saved models: readable JSON with a format version."""

from __future__ import annotations

import json
from typing import Any

from ..core import checks
from ..estimators import DeltaRuleRegressor, PerceptronClassifier
from ..estimators.classifier import Classes
from .dataset import Dataset
from .files import name_of, read_bytes

FORMAT, VERSION = "perceptron_ref model", 1


def described(model: Any, data: Dataset) -> dict[str, Any]:
    """All that it takes to predict."""
    about = {"task": data.task, "target": data.target, "features": data.features}
    classes = {"classes": list(model.classes_)} if data.task == "classify" else {}
    return {**about, **classes, "coef": model.coef_, "intercept": model.intercept_}


def dumps(model: Any, data: Dataset) -> str:
    record = {"format": FORMAT, "format_version": VERSION, **described(model, data)}
    return json.dumps({**record, "columns": data.columns}, indent=2, ensure_ascii=False)


def load(source: str) -> tuple[Any, dict[str, Any]]:
    """The estimator, and the file's record."""
    name, content = name_of(source), read_bytes(source)
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f"{name}: is damaged, or is not a model file (bad JSON: {error})"
        ) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise ValueError(f"{name}: is not a model file; make one with fit --save")
    version = record.get("format_version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"{name}: has format version {version}, newer than the {VERSION} that this release "
            "reads; upgrade perceptron_ref"
        )
    try:
        checks.integer(version, "format_version", 1)
        return _estimator(record), record
    except KeyError as error:
        raise ValueError(f"{name}: is damaged: {error} is missing") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"{name}: is damaged: {error}") from None


def _estimator(record: dict[str, Any]) -> Any:
    features = _distinct(record, "features", str, int)
    columns = record["columns"]
    checks.kind(columns, "columns", list)
    for name in [*features, record["target"]]:
        if type(name) not in (str, int) or name not in columns:
            raise ValueError(f"columns: {checks.brief(name)} is not among them")

    def floats(values: Any, place: str, size: int) -> list[float]:
        if isinstance(values, list) and bool in map(type, values):
            raise TypeError(f"{place}: true and false are not numbers")
        return list(map(float, checks.vector(values, place, size)))

    model: Any
    if record["task"] == "regress":
        model = DeltaRuleRegressor()
        model.coef_ = floats(record["coef"], "coef", len(features))
        (model.intercept_,) = floats([record["intercept"]], "intercept", 1)
    elif record["task"] == "classify":
        model = PerceptronClassifier()
        model.classes_ = Classes(_distinct(record, "classes", str, int, float))
        units = 1 if len(model.classes_) == 2 else len(model.classes_)
        model.intercept_ = floats(record["intercept"], "intercept", units)
        rows = checks.sequence(record["coef"], "coef", "rows")
        checks.one_each(rows, model.intercept_, "coef", "intercept")
        model.coef_ = [floats(row, f"coef, row {i}", len(features)) for i, row in enumerate(rows)]
    else:
        raise ValueError(f"task: {checks.brief(record['task'])} is not classify or regress")
    model.n_features_in_ = len(features)
    return model


def _distinct(record: dict[str, Any], key: str, *kinds: type) -> list[Any]:
    items = record[key]
    if not isinstance(items, list) or not items or not set(map(type, items)) <= set(kinds):
        raise ValueError(f"{key}: must be a list of names, not {checks.brief(items)}")
    if len(set(items)) < len(items):
        raise ValueError(f"{key}: has a name twice")
    return items

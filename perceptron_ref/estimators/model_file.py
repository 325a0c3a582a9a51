"""Saved models: readable JSON with a format version."""

import json

from ..core import TYPE_CHECKING, checks
from ..model import flags
from ..saving import write_whole
from .classifier import PerceptronClassifier, ScorableList
from .record import FORMAT, VERSION, plain_sources, with_units
from .regressor import DeltaRuleRegressor

if TYPE_CHECKING:
    from os import PathLike
    from typing import Any

RECIPE_KEYS = ("target", "features", "columns", "sources")
UNIT_KEYS = ("classes", "coef", "intercept", "centres", "spreads", "nets_at_centres", "margin")
KEYS = ("format", "format_version", "task") + RECIPE_KEYS + UNIT_KEYS
MAX_BYTES, CHUNK = 64 * 2**20, 4096
LABELS = (str, int, float, bool)


def save_model(
    model: "Any", path: "str | PathLike[str]", recipe: "dict[str, Any] | None" = None
) -> None:
    """Write a fitted estimator as JSON. It replaces only a model file or an empty one.

    `recipe` is that of `data.read_examples`. It lets the command `predict` read other files.
    """
    record = record_of(model, recipe)
    _model_from(record)  # what we write, we can read
    check_replaceable(path)
    try:
        text = json.dumps(record, indent=2, ensure_ascii=False)
    except TypeError:  # MicroPython's has no such options
        text = json.dumps(record)
    write_whole(path, text)


def load_model(path: "str | PathLike[str]") -> "Any":
    """The estimator in a file from `save_model` or from `fit --save`, with its `recipe_`."""
    return model_in(_read(path), path)


def model_in(content: bytes, path: object) -> "Any":
    """`path` names the content in messages."""
    try:
        record = json.loads(content)
    except (ValueError, RuntimeError) as error:
        raise ValueError(f"{path}: is damaged, or is not a model file (bad JSON: {error})")
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise ValueError(f"{path}: is not a model file; make one with fit --save or save_model")
    version = record.get("format_version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"{path}: has format version {version}, newer than the {VERSION} that this release "
            "reads; upgrade perceptron_ref"
        )
    try:
        _migrate(record, checks.integer(version, "format_version", 1))
        return _model_from(record)
    except KeyError as error:
        raise ValueError(f"{path}: is damaged: {error} is missing")
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"{path}: is damaged: {error}")


def check_replaceable(path: "str | PathLike[str]") -> None:
    try:
        content = _read(path, starting=b"{").strip()
    except OSError:  # nothing is there, or writing will say what is wrong
        return
    if content and not (content.startswith(b"{") and f'"{FORMAT}"'.encode() in content):
        raise ValueError(f"{path}: is not a model file, so it will not be replaced; use a new name")


def _read(path: "str | PathLike[str]", starting: bytes = b"") -> bytes:
    """The file, or only its beginning if that is not as it should be."""
    with open(path, "rb") as file:
        chunks = [file.read(CHUNK)]
        while chunks[-1] and chunks[0].lstrip().startswith(starting):
            if len(chunks) * CHUNK > MAX_BYTES:
                raise ValueError(f"{path}: is larger than a model's limit of {MAX_BYTES >> 20} MB")
            chunks.append(file.read(CHUNK))
    return b"".join(chunks)


def record_of(model: "Any", recipe: "dict[str, Any] | None") -> "dict[str, Any]":
    """All that it takes to predict, and to go on learning."""
    checks.kind(model, "model", PerceptronClassifier, DeltaRuleRegressor)
    found = model._fitted().record
    recipe = recipe or model.recipe_
    if recipe is None:
        width = model.n_features_in_
        features = checks.as_python(getattr(model, "feature_names_in_", list(range(1, width + 1))))
        recipe = {"target": width + 1, "features": features, "columns": features + [width + 1]}
        recipe["sources"] = plain_sources(features)
    found = dict(found, **{key: recipe[key] for key in RECIPE_KEYS})
    return {key: found[key] for key in KEYS if key in found}


def _migrate(record: "dict[str, Any]", version: int) -> None:
    """Bring an older record to the present format. It has no spreads, so it cannot learn."""
    if version == 1:  # each feature was a column
        record["sources"] = plain_sources(_names(record, "features", str, int))
    if version <= 2:  # nets were counted from 0, or from an origin
        nets = record["intercept"] if "classes" in record else [record["intercept"]]
        record["centres"] = record.get("origin", [0] * len(_names(record, "features", str, int)))
        record["nets_at_centres"] = record["nets_at_origin"] if "origin" in record else nets
        record.update(format_version=VERSION, spreads=None, margin=None)


def _model_from(record: "dict[str, Any]") -> "Any":
    width = _check_recipe(record)
    model: Any = DeltaRuleRegressor()
    found = {key: record[key] for key in ("format", "format_version", "task", "target", "spreads")}
    if checks.choice(record["task"], "task", "classify", "regress") == "regress":
        coef, intercept = [_floats(record["coef"], "coef", width)], [record["intercept"]]
    else:
        model, classes = PerceptronClassifier(), _names(record, "classes", *LABELS)
        model.classes_ = ScorableList(classes)
        margin = record["spreads"] and checks.positive(record["margin"], "margin")
        found.update(classes=classes, margin=margin)
        rows, intercept = checks.sequence(record["coef"], "coef", "rows"), record["intercept"]
        checks.one_each(rows, range(1 if len(classes) == 2 else len(classes)), "coef", "intercept")
        coef = [_floats(row, f"coef, row {i}", width) for i, row in enumerate(rows)]

    _floats(intercept, "intercept", len(coef))
    _floats(record["centres"], "centres", width)
    if record["spreads"] is not None and min(_floats(record["spreads"], "spreads", width)) < 0:
        raise ValueError("spreads: one is negative")
    nets = _floats(record["nets_at_centres"], "nets_at_centres", len(coef))
    model._keep(None, with_units(found, coef, record["centres"], nets))
    model.recipe_ = {key: record[key] for key in RECIPE_KEYS}
    if all(isinstance(name, str) for name in record["features"]):
        model._names, model.feature_names_in_ = list(record["features"]), list(record["features"])
    return model


def _check_recipe(record: "dict[str, Any]") -> int:
    """Return the number of features."""
    features, width = _names(record, "features", str, int), 0
    checks.kind(record["columns"], "columns", list)
    checks.kind(record["sources"], "sources", list)
    for source in record["sources"]:
        checks.kind(source, "sources", dict)
        if checks.choice(source["kind"], "sources", "number", "date", "category") == "category":
            values = _names(source, "values", str)
            width += len(flags(source, source.get("fill", values[0])))
        else:
            width += len(_floats([source.get("fill", 0)], "fill", 1))
        checks.choice(source.get("decimal", "point"), "decimal", "point", "comma")
        checks.kind(source.get("missing", []), "missing", list)
        for text in [source.get("unit", ""), source.get("format", "")] + source.get("missing", []):
            checks.kind(text, "sources", str)
    if width != len(features):
        raise ValueError(f"sources: give {width} features, but there are {len(features)}")
    for name in [source["column"] for source in record["sources"]] + [record["target"]]:
        if type(name) not in (str, int) or name not in record["columns"]:
            raise ValueError(f"columns: {checks.brief(name)} is not among them")
    return width


def _floats(values: "Any", place: str, size: int) -> "list[float]":
    if isinstance(values, list) and bool in map(type, values):
        raise TypeError(f"{place}: true and false are not numbers")
    return list(map(float, checks.vector(values, place, size)))


def _names(record: "dict[str, Any]", key: str, *kinds: type) -> "list[Any]":
    items = record[key]
    if not isinstance(items, list) or not items or not set(map(type, items)) <= set(kinds):
        raise ValueError(f"{key}: must be a list of texts or numbers, not {checks.brief(items)}")
    if len(set(items)) < len(items):
        raise ValueError(f"{key}: has a name twice")
    return items

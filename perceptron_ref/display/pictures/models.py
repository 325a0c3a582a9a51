"""The plots take several kinds of model. This finds what they need in any of them."""

from ...core import TYPE_CHECKING, Matrix, Rows, checks
from ...core.labels import sorted_labels
from ...core.network import Network
from ...core.run import Run
from ...core.units import LinearUnit
from ...core.weighted import Unit
from ...extensions.kernel import KernelUnit
from ...extensions.multiclass import MulticlassUnit
from ..text import column_names

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def last_of(model: "Any") -> "Any":
    return model.unit if isinstance(model, Run) else model


def units_of(model: "Any") -> "Sequence[Unit]":
    """The units that see the inputs: a network's first layer, or a classifier's one per class."""
    model = last_of(model)
    if isinstance(model, Unit):
        return [model]
    if isinstance(model, Network):
        return model.hidden[0] if model.hidden else [model.output]
    if isinstance(model, MulticlassUnit):
        return [model.units[label] for label in model.labels]
    if is_ours(model) and hasattr(model, "classes_"):
        return [LinearUnit(w, bias=b) for w, b in zip(model.coef_, model.intercept_)]
    if is_ours(model):
        return [LinearUnit(model.coef_, bias=model.intercept_)]
    if model is None or isinstance(model, KernelUnit) or hasattr(model, "n_features_in_"):
        return []
    wanted = "a unit, a Network, a Run or a fitted estimator"
    raise TypeError(f"model: must be {wanted}, not {checks.brief(model)}")


def is_ours(model: "Any") -> bool:
    """Other libraries' `coef_` can mean other things, such as a line for each pair of classes."""
    return hasattr(model, "recipe_")


def rows_and_names(
    model: "Any", inputs: Matrix, names: "Sequence[str] | None", extra: int = 0
) -> "tuple[Rows, list[str]]":
    """The inputs, checked against the model, and their names. A frame brings its own."""
    units, model = units_of(model), last_of(model)
    width = getattr(model, "width", getattr(model, "n_features_in_", None))
    if hasattr(model, "predict") and hasattr(inputs, "columns"):
        model.predict(inputs[:1])  # it refuses a frame with other columns
    rows = checks.matrix(inputs, "inputs", len(units[0].weights) if units else width)
    names = getattr(inputs, "columns", None) if names is None else names
    return rows, column_names(names, len(rows[0]), extra)


def predictions(model: "Any", rows: Matrix, given: "Any") -> "list[Any]":
    """An estimator's own answers for the rows. If it was given a frame, it gets a frame."""
    if hasattr(given, "iloc"):
        rows = type(given)(list(rows), columns=given.columns)
    return list(checks.as_python(model.predict(rows)))


def classes_of(model: "Any", labels: "Sequence[Any]") -> "list[Any]":
    """The classes in the order of their colours. Of two, the model fires on the second."""
    model = last_of(model)
    if model is None:
        classes = sorted_labels(labels)
        return [0, 1] if classes == [1] else classes
    if hasattr(model, "classes_") or isinstance(model, MulticlassUnit):
        return list(checks.as_python(getattr(model, "classes_", getattr(model, "labels", ()))))
    last = model.output if isinstance(model, Network) else model
    values = set(checks.vector(labels, "targets", item="row"))
    if hasattr(last, "threshold") or isinstance(last, KernelUnit) or values in ({0}, {1}, {-1}):
        return [-1 if -1 in values or last.bipolar and 0 not in values else 0, 1]
    if len(values) != 2 or hasattr(model, "predict") and not is_ours(model):
        raise ValueError("targets: a boundary needs two classes; for a fitted line use plot_fit")
    return sorted(values)

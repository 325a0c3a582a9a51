"""The plots take several kinds of model. This finds the units in any of them."""

from ..core import TYPE_CHECKING, Matrix, Rows, checks
from ..core.network import Network
from ..core.run import Run
from ..core.units import LinearUnit, Perceptron, Unit
from .document import column_names

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def units_of(model: "Any") -> "Sequence[Unit]":
    """The units that see the inputs: a network's first layer, or a classifier's one per class."""
    if isinstance(model, Unit):
        return [model]
    if isinstance(model, Run):
        return [model.unit]
    if isinstance(model, Network):
        return model.hidden[0] if model.hidden else [model.output]
    if hasattr(model, "classes_") and hasattr(model, "coef_"):
        return [
            Perceptron(w, bias=b) for w, b in zip(checks.as_python(model.coef_), model.intercept_)
        ]
    if hasattr(model, "coef_"):
        return [LinearUnit(model.coef_, bias=model.intercept_)]
    wanted = "a unit, a Network, a Run or a fitted estimator with coef_"
    raise TypeError(f"model: must be {wanted}, not {checks.brief(model)}")


def is_ours(model: "Any") -> bool:
    """Other libraries' `coef_` can mean other things, such as a line for each pair of classes."""
    return hasattr(model, "recipe_")


def rows_and_names(
    model: "Any", inputs: Matrix, names: "Sequence[str] | None", extra: int = 0
) -> "tuple[Rows, list[str]]":
    """The inputs, checked against the model, and their names. A frame brings its own."""
    width = len(units_of(model)[0].weights)
    if hasattr(model, "predict") and hasattr(inputs, "columns"):
        model.predict(inputs[:1])  # it refuses a frame with other columns
    return checks.matrix(inputs, "inputs", width), column_names(
        getattr(inputs, "columns", None) if names is None else names, width, extra
    )


def predictions(model: "Any", rows: Matrix, given: "Any") -> "list[Any]":
    """An estimator's own answers for the rows. If it was given a frame, it gets a frame."""
    if hasattr(given, "iloc"):
        rows = type(given)(list(rows), columns=given.columns)
    return list(checks.as_python(model.predict(rows)))

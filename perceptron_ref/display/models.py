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
        return [Perceptron(w, bias=b) for w, b in zip(model.coef_, model.intercept_)]
    if hasattr(model, "coef_"):
        return [LinearUnit(model.coef_, bias=model.intercept_)]
    wanted = "a unit, a Network, a Run or a fitted estimator with coef_"
    raise TypeError(f"model: must be {wanted}, not {checks.brief(model)}")


def rows_and_names(
    model: "Any", inputs: Matrix, names: "Sequence[str] | None", extra: int = 0
) -> "tuple[Rows, list[str]]":
    """The inputs, checked against the model, and their names. A frame brings its own."""
    width = len(units_of(model)[0].weights)
    rows = (
        model._rows(inputs) if hasattr(model, "_rows") else checks.matrix(inputs, "inputs", width)
    )
    return rows, column_names(
        getattr(inputs, "columns", None) if names is None else names, width, extra
    )

"""A model's record: the dict that a model file holds, and that `Model` works on."""

from ..core import TYPE_CHECKING, Matrix, Vector, checks
from ..lesson import dot

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .scaling import Column

    Record = dict[str, Any]

FORMAT, VERSION = "perceptron_ref model", 3


def record_from(
    columns: "Sequence[Column]", weights: Matrix, classes: "Any" = None, margin: "Any" = None
) -> "Record":
    """Each row of weights is for the scaled columns, and ends in its bias."""
    coef = [[a / column.spread for a, column in zip(w, columns)] for w in weights]
    centres, shifts = zip(*[column.plain_centre() for column in columns])
    record: Record = {"format": FORMAT, "format_version": VERSION, "task": "regress", "target": "y"}
    if classes:
        record.update({"task": "classify", "classes": classes, "margin": margin})
    record["spreads"] = [column.spread if column.varies else 0 for column in columns]
    nets = [w[-1] + dot(row, shifts) for w, row in zip(weights, coef)]
    return with_units(record, coef, list(centres), nets)


def with_units(record: "Record", coef: Matrix, centres: Vector, nets: Vector) -> "Record":
    """The record with a row of `coef` and a net at the centres for each unit."""
    at_0 = [checks.finite(net - dot(w, centres), "the fitted model") for w, net in zip(coef, nets)]
    record = dict(record, coef=coef, intercept=at_0, centres=centres, nets_at_centres=nets)
    return record if "classes" in record else dict(record, coef=coef[0], intercept=at_0[0])


def with_classes(record: "Record", classes: "list[Any]") -> "Record":
    """The record with more classes. The new ones cannot win until they have been learned."""
    units = [w + [net] for w, net in zip(record["coef"], record["nets_at_centres"])]
    margin, zeros = record["margin"], [0.0] * len(record["centres"])
    if len(units) == 1:  # one net N does the work of two, -N and N, which lead by twice as much
        units = [[-a for a in units[0]], units[0]] if record["classes"][1:] else [zeros + [0.0]]
        margin *= 2
    known = dict(zip(record["classes"], units))
    units = [known.get(label, zeros + [-margin]) for label in classes]
    if len(classes) == 2:
        units, margin = [[(b - a) / 2 for a, b in zip(*units)]], margin / 2
    coef, nets = [w[:-1] for w in units], [w[-1] for w in units]
    return with_units(dict(record, classes=classes, margin=margin), coef, record["centres"], nets)


def plain_sources(features: "list[Any]") -> "list[Record]":
    return [{"column": name, "kind": "number"} for name in features]

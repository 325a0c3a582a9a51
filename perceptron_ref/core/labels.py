"""The labels of classes. The two rules need none, so a small board need not load this file."""

from . import TYPE_CHECKING
from .checks import as_python, brief, one_each, sequence

if TYPE_CHECKING:
    from typing import Any


def checked_labels(values: "Any", rows: "Any", rows_name: str, place: str) -> "tuple[Any, ...]":
    """A class's label for each row: anything hashable."""
    found = sequence(values, place, "labels")
    one_each(rows, found, rows_name, place)
    if set(map(type, found)) <= {int, str}:
        return found
    found = tuple(map(as_python, found))
    for i, label in enumerate(found):
        if isinstance(label, (list, dict, set)):
            raise TypeError(f"{place}, row {i}: {brief(label)} is not a label; give a flat list")
        if label is None or (label == label) is not True:  # nan, and pandas' NA
            raise ValueError(f"{place}, row {i}: the label is missing ({label})")
    return found


def sorted_labels(found: "Any") -> "list[Any]":
    try:
        return sorted(set(found))
    except TypeError:  # labels such as 1 and "a" have no order of their own
        return sorted(set(found), key=repr)

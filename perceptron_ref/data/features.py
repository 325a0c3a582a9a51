"""Which columns are inputs, and how each becomes numbers.

A source says that, as plain data: {"column": a name or a position, "kind": "number", "date" or
"category"}. A category also has its "values". Two values make one 0/1 feature, for the second.
A number has "decimal": "comma" if it was written so.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..model import flags
from .cells import MISSING, days, in_order
from .columns import Column, Kind, label_key
from .wording import quoted, some

Source = dict[str, Any]
MAX_VALUES = 20


def choose(
    candidates: Sequence[Column], are_named: bool
) -> tuple[dict[Column, Source], dict[Column, str]]:
    """The columns to use, and why each other one is left out."""
    sources: dict[Column, Source] = {}
    reasons = {}
    for column in candidates:
        if column.is_numeric or column.is_dates:
            sources[column] = {
                "column": column.name,
                "kind": "number" if column.is_numeric else "date",
            }
            if column.is_numeric and column.is_row_numbers and not are_named:
                reasons[column] = "row numbers"
            continue
        column.refuse_units("--drop the column")
        reason = _no_category(column, are_named)
        if reason and are_named:
            what = f"is {reason}: neither numbers nor a category of 2 to {MAX_VALUES} values"
            raise column.error_at(0, what + "; take it out of the --features")
        if reason:
            reasons[column] = reason
        else:
            values = in_order(filter(None, column.labels("--drop the column")))
            sources[column] = {"column": column.name, "kind": "category", "values": values}

    dates = [column for column, source in sources.items() if source["kind"] == "date"]
    if not are_named and any(c not in reasons and c not in dates for c in sources):
        reasons.update(dict.fromkeys(dates, "dates; name it in --features to use it"))
    return {c: source for c, source in sources.items() if c not in reasons}, reasons


def _no_category(column: Column, is_named: bool) -> str | None:
    values = {label_key(cell) for cell in set(column.cells) - MISSING}
    if not values:
        return "empty"
    if not 2 <= len(values) <= MAX_VALUES:
        return "text"
    if is_named:
        return None
    counts = Counter(cell for cell in column.cells if cell not in MISSING)
    if 2 * sum(counts.values()) < len(column.cells):
        return "mostly empty"
    is_yes_no = values in ({"yes", "no"}, {"true", "false"}, {"t", "f"})
    repeated = sum(count for count in counts.values() if count > 1)
    return None if is_yes_no or 2 * repeated >= sum(counts.values()) else "text"


def names_of(column: Column, source: Source) -> list[str | int]:
    if source["kind"] != "category":
        return [column.name]
    return [f"{column}={value}" for value in _featured(source)]


def _featured(source: Source) -> list[str]:
    """The values that have a flag of their own."""
    return [value for value in source["values"] if any(flags(source, value))]


def values_of(
    column: Column, source: Source, mark: str, kind: Kind, advice: str
) -> list[list[Any]]:
    """A list for each of the column's features. None is missing, or a value that is not known."""
    if source["kind"] == "number":
        return [column.numbers(mark, kind, advice)]
    if source["kind"] == "date":
        return [column.read(lambda cell: kind(days(cell)), advice)]
    known = {label_key(value): value for value in source["values"]}
    labels = column.read(lambda cell: known.get(label_key(cell)), "", MISSING)
    coded = {value: list(map(kind, flags(source, value))) for value in source["values"]}
    coded[None] = [None] * len(_featured(source))
    return list(map(list, zip(*map(coded.__getitem__, labels))))


def described(column: Column, source: Source) -> str | None:
    if source["kind"] == "date":
        return f"Took {column} as days since 1970-01-01."
    if source["kind"] == "category":
        return f"Took {column} as a category: {some(map(quoted, source['values']), 6)}."
    if column.position == 1 and len(column.cells) >= 10:
        head = list(column.cells[:50])
        if head in [[str(first + i) for i in range(len(head))] for first in (0, 1)]:
            return f"Kept {column}, which counts up; if it only numbers rows, --drop it."
    return None

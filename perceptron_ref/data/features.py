"""How each column of inputs becomes numbers.

A column's source says that, as plain data. docs/command-line.md lists its keys, under Model files.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any

from ..model import flags
from .cells import could_mark_a_gap, days, in_order
from .columns import Column
from .gaps import fill_for
from .labels import are_few
from .numbers import Advice, Kind, numbers, read
from .wording import quoted, some


def advice(column: Column, cell: str) -> str:
    """What can be done about a feature's bad cell."""
    ways = ["correct it"]
    if could_mark_a_gap(cell):
        ways.append("name it in --missing if it marks a gap")
    elif column.kind == "date" and column.table.declared:
        ways.append("give its format with --dates")
    if column.kind == "number" and are_few(column):
        ways.append("name the column in --categories if its values are kinds")
    return ", ".join(ways) + ", or --drop the column"


def amounts_of(column: Column, mark: str, kind: Kind, advice: Advice) -> list[Any]:
    """The values of a column of numbers or dates."""
    if column.kind == "date":
        return read(column, lambda cell: kind(days(cell, column.source.get("format"))), advice)
    return numbers(column, mark, kind, advice)


def finished(
    column: Column, values: list[Any], rows: list[bool], fills: bool, kind: Kind
) -> tuple[Column, list[Sequence[Any]]]:
    """The column with its whole source, and its features in these rows."""
    facts: dict[str, Any] = {"column": column.name, **column.source}
    values = list(compress(values, rows))
    if fills:
        fill = fill_for(column, values)
        values = [fill if value is None else value for value in values]
        facts["fill"] = fill if column.kind == "category" else float(fill)
    if column.kind == "category":
        facts["values"] = in_order(values)
    return column.told(**facts), coded(facts, values, kind)


def coded(source: dict[str, Any], values: list[Any], kind: Kind) -> list[Sequence[Any]]:
    """A list for each of the column's features. None stays None."""
    if "values" not in source:
        return [values]
    codes = {value: list(map(kind, flags(source, value))) for value in source["values"]}
    codes[None] = [None] * len(_featured(source))
    return list(zip(*map(codes.__getitem__, values)))


def _featured(source: dict[str, Any]) -> list[str]:
    """The values that have a flag of their own."""
    return [value for value in source["values"] if any(flags(source, value))]


def names_of(columns: Sequence[Column]) -> list[str | int]:
    """A name for each feature. One that a category makes gets a ' until it is like no other."""
    names, taken = [], {column.name for column in columns if "values" not in column.source}
    for column in columns:
        if "values" not in column.source:
            names.append(column.name)
            continue
        for value in _featured(column.source):
            name = f"{column}={value}"
            while name in taken:
                name += "'"
            names.append(name)
            taken.add(name)
    return names


def described(column: Column) -> str | None:
    if column.kind == "date":
        return f"Took {column} as days since 1970-01-01."
    if "values" in column.source:
        return f"Took {column} as a category: {some(map(quoted, column.source['values']), 6)}."
    if column.unit:
        return f"Took {column} as numbers, in the unit {column.unit!r}."
    if column.position == 1 and "column" in column.source and len(column.cells) >= 10:
        head = list(column.cells[:50])
        if head in [[str(first + i) for i in range(len(head))] for first in (0, 1)]:
            return f"Kept {column}, which counts up; if it only numbers rows, --drop it."
    return None

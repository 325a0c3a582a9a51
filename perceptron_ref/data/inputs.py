"""A new file's rows as inputs for a model, by the recipe that made its examples."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from .cells import MISSING, folded
from .columns import Column, columns_of, decimal_mark, find
from .features import values_of
from .rows import Row
from .table import Table
from .wording import counted, some, spoken

PART_SIZE = 200_000  # characters


class Part(NamedTuple):
    """Some of the file's rows. An input is None if a value is missing, or is a new category."""

    columns: list[str | int]
    cells: list[list[str]]
    inputs: list[tuple[float, ...] | None]
    unseen: int  # how many of the rows have a category that the recipe does not know
    notes: list[str]


def read_inputs(
    path: str | os.PathLike[str],
    recipe: dict[str, Any],
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
) -> Iterator[Part]:
    """Every row of the file, a part at a time. The options are those of `read_examples`."""
    sources = recipe["sources"]
    wanted = [source["column"] for source in sources]
    names = [name for name in wanted if isinstance(name, str)]
    known = {value for source in sources for value in source.get("values", ())}
    table, shown = Table(path, header, separator, decimal, encoding, None, names, known), ""
    advice = "correct it, or leave the cell empty"
    for rows in _parts(table.rows()):
        columns = columns_of(table, rows)
        used = list(zip(_matched(columns, wanted, recipe), sources))
        numeric = [column for column, source in used if source["kind"] == "number"]
        mark, shown = decimal_mark(numeric, shown, any("decimal" in source for source in sources))
        values = [values_of(column, source, mark, float, advice) for column, source in used]
        inputs = zip(*[each for lists in values for each in lists])
        unseen = {
            row
            for (column, source), (first, *_) in zip(used, values)
            if source["kind"] == "category"
            for row, cell in enumerate(column.cells)
            if first[row] is None and cell not in MISSING
        }
        notes = list(table.notes)
        if names and not table.headings:
            taken = some(f"{spoken(name)} is {column}" for name, (column, _) in zip(wanted, used))
            notes.append(f"{table.name} has no header, so {taken}.")
        cells, complete = [row.cells for row in rows], [None if None in x else x for x in inputs]
        yield Part([column.name for column in columns], cells, complete, len(unseen), notes)


def _parts(rows: Iterator[Row]) -> Iterator[list[Row]]:
    part, size = [], 0
    for row in rows:
        part.append(row)
        size += 20 + len(row.cells) + len("".join(row.cells))
        if size > PART_SIZE:
            yield part
            part, size = [], 0
    if part:
        yield part


def _matched(columns: list[Column], wanted: list[Any], recipe: dict[str, Any]) -> list[Column]:
    """The wanted columns: by name where both sides have names, and otherwise by position."""
    table, trained = columns[0].table, recipe["columns"]
    are_named = all(isinstance(name, str) for name in wanted)
    if are_named and table.headings:
        return [find(columns, name, by_position=False) for name in wanted]

    if are_named and table.notes:
        raise ValueError(f"{table.name}: no line above the rows has the names {some(wanted)}")
    without_target = [name for name in trained if name != recipe["target"]]
    order = next((n for n in (trained, without_target, wanted) if len(n) == len(columns)), None)
    if order is None or not set(wanted) <= set(order):
        raise ValueError(
            f"{table.name}: has {counted(len(columns), 'column')} and no names to match; give the "
            f"{len(trained)} that the model was fitted on, or just its features, "
            f"{some(map(spoken, wanted))}"
        )
    matched = [columns[order.index(name)] for name in wanted]
    for name, column in zip(wanted, matched):
        if isinstance(name, str) and table.headings and folded(name) != folded(column.heading):
            raise ValueError(f"{table.name}: column {column.position} must be {name!r}")
    return matched

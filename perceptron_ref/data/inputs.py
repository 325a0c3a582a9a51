"""A new file's rows as inputs for a model, by the recipe that made its examples."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from .cells import MISSING, NO_NUMBER, could_mark_a_gap, folded, marks, without_unit
from .choice import find
from .columns import Column, columns_of
from .features import amounts_of, coded
from .header import Hints
from .labels import key_of
from .numbers import bare, decimal_mark
from .rows import Row
from .table import MARKS, Table, marks_of_gaps
from .wording import counted, some, spoken

PART_SIZE = 200_000  # characters


class Part(NamedTuple):
    """Some of the file's rows. An input is None if a value is missing, or is a new category."""

    columns: list[str | int]
    cells: list[list[str]]
    inputs: list[tuple[float, ...] | None]
    unseen: int  # how many of the rows have a category that the recipe does not know
    notes: list[str]
    filled: int  # how many have a gap that was filled


def read_inputs(
    path: str | os.PathLike[str],
    recipe: dict[str, Any],
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    missing: Iterable[object] | None = None,
    dates: str | None = None,
    skip_lines: int = 0,
) -> Iterator[Part]:
    """Every row of the file, a part at a time. The options are those of `read_examples`."""
    sources = [dict(source) for source in recipe["sources"]]
    more = marks_of_gaps(missing)
    for source in sources:
        usual = () if "exact" in source else MISSING if "values" in source else NO_NUMBER
        source.update({"missing": [*source.get("missing", usual), *more]} if more else {})
        source.update({"format": dates} if dates and source["kind"] == "date" else {})
    wanted = [source["column"] for source in sources]
    names = [name for name in wanted if isinstance(name, str)]
    labels, gaps = ([x for s in sources for x in s.get(key, ())] for key in ("values", "missing"))
    hints = Hints(header, names, labels, gaps, {s["format"] for s in sources if "format" in s})
    table, shown = Table(path, hints, separator, decimal, encoding, skip_lines), ""
    learned = next((MARKS[s["decimal"]] for s in sources if "decimal" in s), "")
    is_named = any("decimal_named" in source for source in sources)

    for rows in _parts(table.rows()):
        if learned == "," and len(wanted) == 1 and not (separator or decimal or table.headings):
            _refuse_split_numbers(table, rows)
        columns = columns_of(table, rows)
        matched = zip(_matched(columns, wanted, recipe), sources)
        used = [bare(column.told(**source), _advice) for column, source in matched]
        mark, shown = decimal_mark(
            [c for c in used if c.kind == "number"], shown, learned, is_named
        )
        values, unseen, filled = zip(*[_values(column, mark) for column in used])
        inputs = [None if None in x else x for x in zip(*chain(*values))]
        notes = list(table.notes)
        if names and not table.headings:
            taken = some(f"{spoken(name)} is {column}" for name, column in zip(wanted, used))
            notes.append(f"{table.name} has no header, so {taken}.")
        new, guessed = set(chain(*unseen)), set(chain(*filled))
        cells, headings = [row.cells for row in rows], [column.name for column in columns]
        yield Part(headings, cells, inputs, len(new), notes, len(guessed - new))


def _values(column: Column, mark: str) -> tuple[list[Any], list[int], list[int]]:
    """A list for each of the column's features; the rows with a new category; and those filled."""
    source, unseen, filled = column.source, [], []
    if column.kind == "category":
        known = {key_of(column, value): value for value in source["values"]}
        found = {cell: known.get(key_of(column, cell), "") for cell in column.counts}
        values = list(map(found.get, column.cells))
        unseen = [row for row, value in enumerate(values) if value == ""]
    else:
        values = amounts_of(column, mark, float, _advice)
    if "fill" in source:
        filled = [row for row, value in enumerate(values) if value is None]
    for rows, value in [(filled, source.get("fill")), (unseen, None)]:
        for row in rows:
            values[row] = value
    return coded(source, values, float), unseen, filled


def _advice(column: Column, cell: str) -> str:
    if could_mark_a_gap(cell):
        return "correct it, or name it in --missing if it marks a gap"
    return "write it as in the model's training file" + ", or say --dates" * (column.kind == "date")


def _refuse_split_numbers(table: Table, rows: list[Row]) -> None:
    """For a model of one input that learned from decimal commas, 1,5 may be one number."""
    lines = (without_unit(",".join(row.cells))[0] for row in rows if any(row.cells))
    if table.layout.separator == "," and all("," in marks(line) for line in lines):
        raise ValueError(
            f"{table.name}, line {rows[0].line}: can be read two ways; say --decimal comma for "
            "one number, or --separator ',' for two columns"
        )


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

    if are_named and table.layout.titles:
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

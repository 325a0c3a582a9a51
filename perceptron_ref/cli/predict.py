"""The predict command."""

from __future__ import annotations

import csv
import sys
from argparse import Namespace
from typing import Any

from ..display.document import inert
from ..estimators import load_model
from .cells import folded
from .columns import Column, columns_of, find, spoken
from .table import read_table
from .terminal import counted, progress, say, some


def run(options: Namespace) -> int:
    model = load_model(options.model)
    record = model.recipe_
    with progress("Predicting"):
        table = read_table(options, [name for name in record["features"] if isinstance(name, str)])
        columns = columns_of(table)
        features = _matched(columns, record)
        inputs = list(zip(*[column.numbers() for column in features]))
        complete = [x for x in inputs if None not in x]
        predictions = iter(model.predict(complete) if complete else [])

    say(table.titles, sys.stderr)
    if not table.header and isinstance(record["features"][0], str):
        taken = some(f"{name} is {c}" for name, c in zip(record["features"], features))
        say([f"{table.name} has no header, so {taken}."], sys.stderr)
    heading = "prediction"
    while heading in {folded(column.heading) for column in columns}:
        heading = "new " + heading
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow([*(inert(str(column)) for column in columns), heading])
    # A feature's cells were read as numbers, so only the others might pass for formulas.
    shown = [c.cells if c in features else map(inert, c.cells) for c in columns]
    writer.writerows(
        zip(*shown, ("" if None in x else inert(str(next(predictions))) for x in inputs))
    )
    if len(complete) < len(inputs):
        rows = counted(len(inputs) - len(complete), "row")
        print(f"No prediction for {rows} with a missing value.", file=sys.stderr)
    return 0


def _matched(columns: list[Column], record: dict[str, Any]) -> list[Column]:
    """The model's features among the columns: by name where both have names, else by position."""
    table, features, trained = columns[0].table, record["features"], record["columns"]
    named = all(isinstance(name, str) for name in features)
    if named and table.header:
        return [find(columns, name, by_position=False) for name in features]

    if named and table.titles:
        raise ValueError(f"{table.name}: no line above the rows has the names {some(features)}")
    without_target = [name for name in trained if name != record["target"]]
    layout = next((n for n in (trained, without_target, features) if len(n) == len(columns)), None)
    if layout is None or not set(features) <= set(layout):
        raise ValueError(
            f"{table.name}: has {counted(len(columns), 'column')} and no names to match; give the "
            f"{len(trained)} that the model was fitted on, or just its features, "
            f"{some(map(spoken, features))}"
        )
    matched = [columns[layout.index(name)] for name in features]
    for name, column in zip(features, matched):
        if isinstance(name, str) and table.header and folded(name) != folded(column.heading):
            raise ValueError(f"{table.name}: column {column.position} must be {name!r}")
    return matched

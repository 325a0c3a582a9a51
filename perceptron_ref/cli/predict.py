"""The predict command."""

from __future__ import annotations

import sys
from argparse import Namespace

from ..data import read_inputs
from ..data.cells import folded
from ..data.wording import counted, spoken
from ..estimators.model_file import MAX_BYTES, load_model, model_in
from ..quoting import csv_line
from .files import reading_options
from .progress import progress
from .terminal import remark


def run(options: Namespace) -> int:
    if options.model != "-":
        model = load_model(options.model)
    elif options.data == "-" or sys.stdin is None:
        raise ValueError(
            "standard input must be open, and can hold the model or the data, not both"
        )
    else:
        model = model_in(sys.stdin.buffer.read(MAX_BYTES), "standard input")
    rows = blank = unseen = filled = 0
    try:
        with progress("Predicting", lambda: counted(rows, "row")):
            for part in read_inputs(options.data, model.recipe_, **reading_options(options)):
                complete = [x for x in part.inputs if x is not None]
                predictions = map(str, model.predict(complete) if complete else [])
                lines = [
                    csv_line([*cells, "" if x is None else next(predictions)])
                    for cells, x in zip(part.cells, part.inputs)
                ]
                if not rows:
                    remark(part.notes)
                    print(csv_line(_headings(list(map(spoken, part.columns)))))
                print("\n".join(lines))
                rows, unseen = rows + len(lines), unseen + part.unseen
                filled += part.filled
                blank += len(lines) - len(complete)
    except ValueError as error:
        if not rows:
            raise
        raise ValueError(f"{error}. The output is incomplete: it stops after {rows} rows") from None

    causes = {"a missing value": blank - unseen, "a category that the model has not seen": unseen}
    for cause, count in causes.items():
        if count:
            remark([f"No prediction for {counted(count, 'row')} with {cause}."])
    if filled:
        remark([f"Filled the gaps in {counted(filled, 'row')}, as the model says."])
    return 0


def _headings(names: list[str]) -> list[str]:
    heading = "prediction"
    while heading in map(folded, names):
        heading = "new " + heading
    return [*names, heading]

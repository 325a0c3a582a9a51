"""From a table to examples: which columns, which rows, and classes or numbers?"""

from __future__ import annotations

import math
import re
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from itertools import compress
from typing import Any, NamedTuple

from .cells import MISSING, folded
from .columns import Column, columns_of, find, find_all
from .table import read_table
from .terminal import counted, some

MAX_CLASSES, MAX_EXACT = 200, 2_000_000
FEW = 10  # so few whole numbers, each seen three times on average, are taken for classes
ROW_NUMBER_NAME = re.compile(
    r"|#|id|.*[ _.]id|idx|index|no\.?|nr\.?|row.?(num.*|names?|no|id)?|unnamed: 0|\.\.\.1|序号|编号"
)
TOTALS = re.compile(
    r"(\w+ )?((sub)?totals?|sum|mean|average|avg|median"
    r"|summe|gesamt|mittelwert|moyenne|合计|总计|平均)[.:]?"
)


class Dataset(NamedTuple):
    columns: list[str | int]  # all of the file's, by name or else by position
    features: list[str | int]
    target: str | int
    inputs: list[Any]
    targets: list[Any]
    task: str
    why: str
    lines: list[int]
    skipped: int
    notes: list[str]


def read_dataset(
    options: Namespace, task: str | None = None, kind: Callable[[str], Any] = float
) -> Dataset:
    """The examples in `options.data`, with numbers of the given `kind`."""
    table = read_table(options)
    columns = columns_of(table)
    target = columns[-1] if options.target is None else find(columns, options.target)
    notes = list(table.titles)
    features = _features(columns, target, options, notes)
    for column in [*features, target] if table.header else ():
        if sum(other.name == column.name for other in columns) > 1:
            find(columns, column.heading)  # which says that the name is ambiguous

    if kind is not float and len(table.rows) * (len(features) + 1) > MAX_EXACT:
        raise ValueError(f"{table.name}: has over the limit of {MAX_EXACT} numbers to read exactly")
    values = [column.numbers(kind) for column in features]
    numeric = task == "regress" or target.is_numeric()
    if not numeric and task is None:
        target.refuse_units("say --task classify")
    try:
        values.append(target.numbers(kind) if numeric else target.labels())
    except ValueError:
        if getattr(options, "task", None) != "classify":
            raise
        values[len(features) :], numeric = [target.labels()], False  # such as 1, 2 and 3+

    _refuse_totals(columns, features[0], values, numeric)

    gaps = [(column, cells.count(None)) for column, cells in zip([*features, target], values)]
    where = some(f"{count} in {column}" for column, count in gaps if count)
    usable = [None not in row for row in zip(*values)] if where else [True] * len(table.rows)
    lines = [row.line for row in compress(table.rows, usable)]
    if not lines:
        raise ValueError(
            f"{table.name}: every row lacks a value ({where}); see --target and --drop"
        )
    skipped = len(usable) - len(lines)
    if skipped:
        notes.append(f"Skipped {counted(skipped, 'row')} with a missing value ({where}).")
        values = [list(compress(cells, usable)) for cells in values]

    targets = values.pop()
    task, why = (task, "as asked") if task else _task(targets, numeric)
    if task == "classify":
        if len(set(targets)) > MAX_CLASSES:
            raise ValueError(
                f"{table.name}: the target, {target}, has {len(set(targets))} different values, "
                f"and the limit is {MAX_CLASSES} classes; is another column the --target?"
            )
        targets = [int(t) if numeric and t == int(t) else t for t in targets]
    names = [column.name for column in columns], [column.name for column in features]
    return Dataset(
        *names, target.name, list(zip(*values)), targets, task, why, lines, skipped, notes
    )


def _features(
    columns: list[Column], target: Column, options: Namespace, notes: list[str]
) -> list[Column]:
    picked, dropped = find_all(columns, options.features), find_all(columns, options.drop)
    if target in picked:
        raise ValueError(f"{target} is the target, so it cannot be among the --features")
    if target in dropped:
        raise ValueError(f"{target} is the target, so it cannot be dropped; name another --target")
    features, left_out = [], []
    for column in picked or columns:
        if column is not target:
            reason = "as asked" if column in dropped else None if picked else _unfit(column)
            if reason:
                left_out.append(f"{column} ({reason})")
            else:
                features.append(column)
                if not picked and column.position == 1 and _counts_up(column):
                    notes.append(
                        f"Kept {column}, which counts up; if it only numbers rows, --drop it."
                    )
    if left_out:
        notes.append(f"Left out {', '.join(left_out)}.")
    if not features:
        raise ValueError(
            f"{target.table.name}: has no column of numbers besides the target, {target}"
            + (f"; left out {some(left_out)}" if left_out else "; is the separator unusual?")
        )
    return features


def _unfit(column: Column) -> str | None:
    if MISSING.issuperset(column.cells):
        return "empty"
    if not column.is_numeric():
        column.refuse_units("--drop the column")
        return "text"
    # Counting is not enough, since a true feature may count. It takes the name too.
    named = ROW_NUMBER_NAME.fullmatch(folded(column.heading)) or column.heading.endswith(
        ("Id", "ID")
    )
    if column.table.header and named:
        present = [cell for cell in column.cells if cell not in MISSING]
        if len(set(present)) == len(present) and all(map(str.isdecimal, present)):
            return "row numbers"
    return None


def _counts_up(column: Column) -> bool:
    counts = [list(map(str, range(first, first + len(column.cells[:50])))) for first in (0, 1)]
    return len(column.cells) >= 10 and list(column.cells[:50]) in counts


def _refuse_totals(
    columns: list[Column], first: Column, values: list[list[Any]], numeric: bool
) -> None:
    """Look at the last few rows, since a note or a row of means may follow the totals."""
    advice = "looks like a row of totals; delete it or, if it is an example, move it up"
    numbers = values if numeric else values[:-1]
    for row in range(len(first.cells))[-3:]:
        if any(cells[row] is None for cells in values):
            continue  # it is skipped and counted in any case
        for column in columns:
            cell = column.cells[row]
            if TOTALS.fullmatch(folded(cell)) and column.cells.count(cell) == 1:
                raise column.error(row, f"{cell!r} {advice}")

        # A sum of one or two terms happens by chance, in a truth table for one.
        if all(_is_sum(cells, row) for cells in numbers) and any(
            sum(map(bool, cells[:row])) > 2 for cells in numbers
        ):
            raise first.error(row, f"each number is the sum of those above, so this {advice}")


def _is_sum(cells: list[Any], row: int) -> bool:
    total = sum(map(float, filter(None, cells[:row])))
    return math.isclose(cells[row], total, rel_tol=1e-3, abs_tol=1e-9)


def _task(targets: list[Any], numeric: bool) -> tuple[str, str]:
    if not numeric:
        return "classify", "since the target is text"
    seen = Counter(targets)
    values = f"since the target has {counted(len(seen), 'different value')}"
    if len(seen) <= 2:
        return "classify", values
    if any(value != int(value) for value in seen):
        return "regress", values
    if len(seen) <= FEW and len(targets) >= 3 * len(seen):
        return "classify", f"{values}, all whole; if they are amounts, use --task regress"
    return "regress", f"{values}; if they name classes, use --task classify"

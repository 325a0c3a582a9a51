"""Rows that lack a value: are they skipped, or filled?"""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Collection
from itertools import compress
from typing import Any, NamedTuple

from .columns import Column
from .wording import counted, some

Values = dict[Column, list[Any]]  # None is a gap
OWN_CATEGORY = "(missing)"


class Plan(NamedTuple):
    values: Values  # of the columns that stay
    rows: list[bool]
    fills: bool


def plan(
    values: Values, targets: list[Any], are_classes: bool, gaps: str | None, named: Collection[int]
) -> Plan:
    """Unless we are told, skip; but where that would cost too much, fill."""
    holed = [cells for cells in values.values() if None in cells]
    possible = [target is not None for target in targets]
    complete = [None not in row for row in zip(targets, *holed)] if holed else possible
    if len(holed) == len(values):  # a row needs one input at least
        possible = [p and row.count(None) < len(row) for p, row in zip(possible, zip(*holed))]
    groups = targets if are_classes else possible
    if gaps != "fill" and (gaps or not holed or not _thinned(groups, possible, complete)):
        return Plan(values, complete, False)

    full = {
        column: cells
        for column, cells in values.items()
        if column.position in named
        or 2 * list(compress(cells, possible)).count(None) <= sum(possible)
    }
    if 0 < len(full) < len(values):
        return plan(full, targets, are_classes, gaps, named)
    return Plan(values, possible, True)


def _thinned(groups: list[Any], before: list[bool], after: list[bool]) -> list[Any]:
    """The groups that lose over half of their rows."""
    had, has = Counter(compress(groups, before)), Counter(compress(groups, after))
    return [group for group in had if 2 * has[group] < had[group]]


def fill_for(column: Column, cells: list[Any]) -> Any:
    """A category that has no gap to learn from takes its commonest value."""
    present = [cell for cell in cells if cell is not None]
    if not present and column.kind != "category":
        raise column.error_at(0, "has no value in the rows that have a target; --drop the column")
    if column.kind != "category":
        return statistics.median(present)
    return OWN_CATEGORY if len(present) < len(cells) else statistics.mode(present)


def where(values: Values) -> str:
    gaps = {column: count for column, cells in values.items() if (count := cells.count(None))}
    return some(f"{gaps[column]} in {column}" for column in sorted(gaps, key=lambda c: -gaps[c]))


def refusal(values: Values, rows: list[bool]) -> ValueError:
    """For too few rows. The last column is the target."""
    *_, target = values
    worst, lost = max(values, key=lambda c: values[c].count(None)), rows.count(False)
    how_many = f"{lost} of {len(rows)} rows lack" if any(rows) else "every row lacks"
    way = "name the --target" if worst is target else f"--drop {worst}, or say --gaps fill"
    way += ", or to go on with the rest, say --gaps skip" * any(rows)
    what = f"{how_many} a value ({where(values)})"
    return ValueError(f"{target.table.name}: {what}; {way}")


def notes_on(kept: Plan, target: Column, targets: list[Any], are_classes: bool) -> list[str]:
    notes, lost = [], [not is_used for is_used in kept.rows]
    if any(lost):
        skipped = {c: list(compress(v, lost)) for c, v in {**kept.values, target: targets}.items()}
        *inputs, answers = skipped.values()
        notes.append(
            f"Skipped {counted(sum(lost), 'row')} with a missing value ({where(skipped)})."
        )
        if any(y is not None and x.count(None) < len(x) for x, y in zip(zip(*inputs), answers)):
            notes[-1] += " To keep such rows, say --gaps fill."
        has_class = [are_classes and label is not None for label in targets]
        if thinned := _thinned(targets, has_class, kept.rows):
            notes.append(f"That is all or most of the rows of {some(thinned, len(thinned))}.")
    if kept.fills and (
        filled := where({c: list(compress(v, kept.rows)) for c, v in kept.values.items()})
    ):
        how = "with the column's median, or a category of their own"
        notes.append(f"Filled the gaps ({filled}) {how}. To skip such rows, say --gaps skip.")
    return notes

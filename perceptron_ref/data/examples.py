"""From a table to examples: which columns, and which rows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress
from typing import Any

from . import features as inputs
from . import targets as answers
from .columns import Column, Kind, columns_of, decimal_mark, find, find_all
from .table import Table
from .totals import totals_among
from .wording import counted, one_of, some

MAX_BYTES, MAX_ROWS, MAX_NUMBERS, MAX_EXACT = 256 * 2**20, 2_000_000, 10_000_000, 2_000_000


@dataclass
class Examples:
    """A file's examples. A column without a name is known by its position from 1.

    task     "classify" or "regress", and `why`
    notes    what was skipped, left out or converted, in sentences
    lines    the line that each example came from; `skipped` counts rows with a missing value
    amounts  the targets as numbers, even where they are taken for classes; None for text
    recipe   how the columns became features, for `save_model` and `read_inputs`
    """

    inputs: list[Any] = field(repr=False)
    targets: list[Any] = field(repr=False)
    features: list[str | int]
    target: str | int
    task: str
    why: str = field(default="", repr=False)
    notes: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list, repr=False)
    skipped: int = field(default=0, repr=False)
    amounts: list[Any] | None = field(default=None, repr=False)
    recipe: dict[str, Any] = field(default_factory=dict, repr=False)


def read_examples(
    path: str | os.PathLike[str],
    *,
    target: str | int | None = None,
    features: Iterable[str | int] | None = None,
    drop: Iterable[str | int] | None = None,
    task: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    totals: str | None = None,
    encoding: str = "utf-8",
    exact: bool = False,
) -> Examples:
    """Read a table of examples, or raise a ValueError that names the place and the remedy.

    Each argument is the command line's option of that name, and messages spell it so: --drop.

    target          a column's name, or its position from 1; by default the last
    features, drop  the only columns to use, or those to leave out
    task            "classify" or "regress"
    decimal         "point" or "comma"
    totals          "skip" or "keep" the rows that look like totals or statistics
    exact           give Fractions, not floats
    """
    one_of(task or "classify", "--task", "classify", "regress")
    one_of(totals or "skip", "--totals", "skip", "keep")
    kind: Kind = Fraction if exact else float
    table = Table(path, header, separator, decimal, encoding, MAX_BYTES)
    (*columns, beside), notes = _columns_within_limits(table), list(table.notes)
    if any(beside.cells):
        lines = list(compress(beside.lines, beside.cells))
        notes.append(f"Ignored the words beside the table on line {some(lines, 5)}.")

    answer = columns[-1] if target is None else find(columns, target)
    picked, dropped = find_all(columns, features), find_all(columns, drop)
    if answer in picked or answer in dropped:
        cannot = "be among the --features" if answer in picked else "be dropped"
        raise ValueError(f"{answer} is the target, so it cannot {cannot}; name another --target")
    candidates = [c for c in picked or columns if c is not answer and c not in dropped]
    if totals != "keep":
        _remove_totals([*columns, beside], [*candidates, answer], totals, notes)
    sources = _sources(candidates, dropped, answer, bool(picked), notes)
    for column in [*sources, answer] if table.headings else ():
        if column.heading:
            find(columns, column.heading)  # which refuses a name that two columns have
    names = [name for column, source in sources.items() for name in inputs.names_of(column, source)]
    _check_size(table, len(answer.cells) * (len(names) + 1), exact)

    known = answers.known_task(answer, task)
    is_text = known is not None and known[0] == "classify"
    numeric = [column for column, source in sources.items() if source["kind"] == "number"]
    mark, _ = decimal_mark(numeric if is_text else [*numeric, answer])
    for column in numeric if mark == "," else ():
        sources[column]["decimal"] = "comma"
    advice = "correct it, leave the cell empty, or --drop the column"
    values = {c: inputs.values_of(c, source, mark, kind, advice) for c, source in sources.items()}
    advice = "correct it, or leave the cell empty; if the target names classes, say --task classify"
    targets = answers.labels_of(answer) if is_text else answer.numbers(mark, kind, advice)

    gaps = {column: lists[0] for column, lists in values.items()} | {answer: targets}
    usable = _usable_rows(gaps, bool(picked), target is not None, notes)
    targets = list(compress(targets, usable))
    chosen, why = known or answers.task_for(targets)
    amounts = None if is_text else targets
    if chosen == "classify":
        targets = targets if is_text else list(compress(answers.labels_of(answer), usable))
        answers.check_classes(answer, targets, was_asked=task is not None)

    rows = list(compress(zip(*[each for lists in values.values() for each in lists]), usable))
    recipe = {"target": answer.name, "features": names, "sources": list(sources.values())}
    recipe["columns"] = [column.name for column in columns]
    lines, skipped = list(compress(answer.lines, usable)), len(usable) - len(rows)
    return Examples(
        rows, targets, names, answer.name, chosen, why, notes, lines, skipped, amounts, recipe
    )


def _columns_within_limits(table: Table) -> list[Column]:
    """The table's columns, and one more for the words beside it."""
    rows, most = [], min(MAX_ROWS, MAX_NUMBERS // table.layout.width)
    for row in table.rows():
        if any(row.cells):
            rows.append(row)
            if len(rows) % (1 + 20_000 // len(row.cells)) == 0:
                bytes(2**24)  # Python can hang if memory runs out on a small object, so ask early
            if len(rows) > most:
                raise ValueError(
                    f"{table.name}, line {row.line}: is past the limit of {MAX_ROWS} rows "
                    f"or {MAX_NUMBERS} cells"
                )
    columns = columns_of(table, rows)
    return [*columns, Column(table, len(columns), [row.beside for row in rows], columns[0].lines)]


def _check_size(table: Table, numbers: int, exact: bool) -> None:
    limit, how = (MAX_EXACT, " to read exactly") if exact else (MAX_NUMBERS, "")
    if numbers > limit:
        raise ValueError(
            f"{table.name}: has over the limit of {limit} numbers{how}, counting one for each "
            "value of a category; use fewer rows or --features"
        )


def _remove_totals(
    columns: Sequence[Column], used: Sequence[Column], totals: str | None, notes: list[str]
) -> None:
    found = set()
    for row, question in totals_among(columns, used):
        if totals is None:
            raise question
        found.add(row)
    if len(found) == len(columns[0].cells):
        raise ValueError(f"{columns[0].table.name}: has no rows but totals; see --totals keep")
    if found:
        lines = some(columns[0].lines[row] for row in sorted(found))
        notes.append(
            f"Skipped {counted(len(found), 'row')} of totals or statistics (line {lines})."
        )
        for column in columns:
            column.remove(found)


def _sources(
    candidates: Sequence[Column],
    dropped: Sequence[Column],
    target: Column,
    are_named: bool,
    notes: list[str],
) -> dict[Column, inputs.Source]:
    sources, reasons = inputs.choose(candidates, are_named)
    reasons.update(dict.fromkeys(dropped, "as asked"))
    left_out = [f"{c} ({reasons[c]})" for c in sorted(reasons, key=lambda c: c.position)]
    if not sources:
        raise ValueError(
            f"{target.table.name}: has no column of numbers besides the target, {target}"
            + (f"; left out {some(left_out)}" if left_out else "; if it has, name the --separator")
        )
    notes += [f"Left out {', '.join(left_out)}."] if left_out else []
    notes += filter(None, (inputs.described(column, source) for column, source in sources.items()))
    return sources


def _usable_rows(
    values: dict[Column, list[Any]],
    are_features_named: bool,
    is_target_named: bool,
    notes: list[str],
) -> list[bool]:
    """The rows that lack no value. The last column is the target."""
    *_, target = values
    gaps = {column: count for column, cells in values.items() if (count := cells.count(None))}
    total = len(target.cells)
    if not gaps:
        return [True] * total
    usable = [None not in row for row in zip(*[values[column] for column in gaps])]
    lost = usable.count(False)
    where = some(f"{gaps[column]} in {column}" for column in sorted(gaps, key=lambda c: -gaps[c]))
    worst = max(gaps, key=gaps.__getitem__)
    is_wanted = are_features_named and (is_target_named or 2 * gaps.get(target, 0) <= total)
    if lost == total or 2 * lost > total and not is_wanted:
        how_many = "every row lacks" if lost == total else f"{lost} of {total} rows lack"
        remedy = "name another --target" if worst is target else f"leave {worst} out with --drop"
        if lost < total:
            remedy += ", or to go on with the rest, name the --features"
            remedy += " and this --target" if worst is target else ""
        raise ValueError(f"{target.table.name}: {how_many} a value ({where}); {remedy}")
    notes.append(f"Skipped {counted(lost, 'row')} with a missing value ({where}).")
    return usable

"""From a table to examples: which columns, and which rows."""

from __future__ import annotations

import os
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, compress
from types import SimpleNamespace
from typing import Any

from . import features as inputs
from . import gaps as holes
from . import targets as answers
from .choice import as_told, choose, listed, roles_of
from .columns import Column, columns_of
from .header import Hints
from .labels import labels
from .numbers import Kind, bare, decimal_mark, numbers
from .table import Table, marks_of_gaps
from .totals import totals_among
from .wording import counted, one_of, some

MAX_BYTES, MAX_ROWS, MAX_NUMBERS, MAX_EXACT = 256 * 2**20, 2_000_000, 10_000_000, 2_000_000


class Examples(SimpleNamespace):
    """A file's examples. A column without a name is known by its position from 1.

    task     "classify" or "regress", and `why`
    notes    what was skipped, left out or converted, in sentences
    lines    the line that each example came from; `skipped` counts rows with a missing value
    amounts  the targets as numbers, even where they are taken for classes; None for text
    recipe   how the columns became features, for `save_model` and `read_inputs`
    """

    inputs: list[Any]
    targets: list[Any]
    features: list[str | int]
    target: str | int
    task: str
    why: str
    notes: list[str]
    lines: list[int]
    skipped: int
    amounts: list[Any] | None
    recipe: dict[str, Any]

    def __repr__(self) -> str:
        shown = (f"{key}={getattr(self, key)!r}" for key in ("features", "target", "task", "notes"))
        return f"Examples({', '.join(shown)})"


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
    categories: Iterable[str | int] | None = None,
    missing: Iterable[object] | None = None,
    gaps: str | None = None,
    dates: str | None = None,
    skip_lines: int = 0,
) -> Examples:
    """Read a table of examples, or raise a ValueError that names the place and the remedy.

    Each argument is the command line's option of that name, and messages spell it so: --drop.

    target          a column's name, or its position from 1; by default the last
    features, drop  the only columns to use, or those to leave out
    categories      columns whose values are names, even if they look like numbers
    missing         the marks of a gap, in place of the usual ones
    gaps            "skip" or "fill" the rows that have one; or "ask" if most rows have
    dates           their format, as strptime takes it
    task            "classify" or "regress"
    decimal         "point" or "comma"
    totals          "skip" or "keep" the rows that look like totals or statistics
    exact           give Fractions, not floats
    """
    one_of(task or "classify", "--task", "classify", "regress")
    one_of(totals or "skip", "--totals", "skip", "keep")
    one_of(gaps or "skip", "--gaps", "skip", "fill", "ask")
    kind: Kind = Fraction if exact else float
    marks = marks_of_gaps(missing)
    hints = Hints(header, missing=marks or (), dates=[dates] if dates else [])
    table = Table(path, hints, separator, decimal, encoding, skip_lines, MAX_BYTES)
    (*columns, beside), notes = _columns_within_limits(table), list(table.notes)
    if any(beside.cells):
        lines = list(compress(beside.lines, beside.cells))
        notes.append(f"Ignored the words beside the table on line {some(lines, 5)}.")

    columns = columns if marks is None else [column.told(missing=marks) for column in columns]
    roles = roles_of(columns, target, features, drop, categories)
    columns = as_told(columns, roles, dates)
    if totals != "keep":
        columns = _without_totals(columns, beside, [*roles.wanted, roles.target], totals, notes)
    answer = columns[roles.target - 1]
    if target is None and answer.is_row_numbers:
        raise answer.error_at(0, "the last column seems to number the rows; name the --target")
    used, reasons = choose(columns, roles)
    _check_size(used, exact)

    known = answers.known_task(answer, task)
    is_text = known is not None and known[0] == "classify"
    values, amounts = _values(used, None if is_text else answer, kind, notes)
    chosen, why = known or answers.task_for([a for a in amounts if a is not None], answer.unit)
    are_classes = chosen == "classify"
    targets = answers.labels_of(answer, notes) if are_classes else amounts

    kept = holes.plan(values, targets, are_classes, gaps, roles.named)
    if target is None and gaps != "skip" and 2 * targets.count(None) > len(targets):
        raise holes.refusal({answer: targets}, [y is not None for y in targets])
    if not any(kept.rows) or gaps == "ask" and not features and 2 * sum(kept.rows) < len(targets):
        raise holes.refusal({**kept.values, answer: targets}, kept.rows)
    reasons.update({column: "mostly empty" for column in values if column not in kept.values})
    finished = [inputs.finished(c, v, kept.rows, kept.fills, kind) for c, v in kept.values.items()]
    used, by_feature = zip(*finished)
    notes += [f"Left out {listed(reasons)}."] if reasons else []
    notes += filter(None, map(inputs.described, [*used] + [answer] * (not are_classes)))
    notes += holes.notes_on(kept, answer, targets, are_classes)
    targets, lines = list(compress(targets, kept.rows)), list(compress(answer.lines, kept.rows))
    if are_classes:
        answers.check_classes(answer, targets, task is not None or answer.kind == "category")

    rows, names = list(zip(*chain(*by_feature))), inputs.names_of(used)
    recipe = {"target": answer.name, "features": names, "sources": [c.source for c in used]}
    recipe["columns"] = [column.name for column in columns]
    data = Examples(inputs=rows, targets=targets, features=names, target=answer.name, recipe=recipe)
    data.task, data.why, data.notes = chosen, why, notes
    data.lines, data.skipped = lines, kept.rows.count(False)
    data.amounts = None if is_text else list(compress(amounts, kept.rows))
    return data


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
    beside = [row.beside for row in rows]
    return [*columns, Column(table, len(columns) + 1, beside, columns[0].lines)]


def _without_totals(
    columns: list[Column], beside: Column, used: list[int], totals: str | None, notes: list[str]
) -> list[Column]:
    found = totals_among([*columns, beside], [columns[position - 1] for position in used])
    if not found:
        return columns
    if totals is None:
        raise found[min(found)]
    if len(found) == len(beside.cells):
        raise ValueError(f"{beside.table.name}: has no rows but totals; see --totals keep")
    lines = some(beside.lines[row] for row in found)
    notes.append(f"Skipped {counted(len(found), 'row')} of totals or statistics (line {lines}).")
    return [column.without(set(found)) for column in columns]


def _check_size(used: list[Column], exact: bool) -> None:
    sizes = [len(c.counts) if c.kind in ("text", "category") else 1 for c in used]
    limit, how = (MAX_EXACT, " to read exactly") if exact else (MAX_NUMBERS, "")
    if len(used[0].cells) * (sum(size if size > 2 else 1 for size in sizes) + 1) > limit:
        raise ValueError(
            f"{used[0].table.name}: has over the limit of {limit} numbers{how}, counting one for "
            "each value of a category; use fewer rows or --features"
        )


def _values(
    used: list[Column], target: Column | None, kind: Kind, notes: list[str]
) -> tuple[holes.Values, list[Any]]:
    """The features' values, with sources that say how they are spelled; and the target's."""
    columns = [bare(column, inputs.advice) for column in used]
    targets = [bare(target, answers.advice)] if target else []
    mark, _ = decimal_mark([c for c in columns if c.kind == "number"] + targets)
    values = {}
    for column in columns:
        if column.kind in ("text", "category"):
            values[column.told(kind="category")] = labels(column, notes)
            continue
        facts: dict[str, Any] = {"kind": column.kind}
        if column.kind == "number" and (mark == "," or column.table.mark):
            facts["decimal"] = "comma" if mark == "," else "point"
            facts.update({"decimal_named": True} if column.table.mark else {})
        values[column.told(**facts)] = inputs.amounts_of(column, mark, kind, inputs.advice)
    return values, numbers(targets[0], mark, kind, answers.advice) if targets else []

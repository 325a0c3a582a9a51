"""Which columns are used: those that people name, and those that can be inputs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .cells import folded, is_date
from .columns import Column
from .labels import MAX_VALUES, key_of
from .wording import some

Names = Iterable["str | int"]
MAX_UNTOLD = 20  # values of a category that nobody has named as one
OTHER_DATE = re.compile(r"(\d{1,4}[/. -]+\w+|[^\W\d]{3,9}\.? \d\d?)[/., -]+\d{2,4}([ T].*)?")


class Roles(NamedTuple):
    """Positions, since a Column is replaced when more is known about it."""

    target: int
    wanted: list[int]
    dropped: list[int]
    categories: list[int]
    named: list[int]  # in --features or --categories


def find(columns: list[Column], name: str | int, by_position: bool = True) -> Column:
    """The column with this name, in any letter case if need be, or at this position."""
    table, text = columns[0].table, str(name)
    found = [column for column in columns if column.heading == name]
    if isinstance(name, str):
        found = found or [column for column in columns if folded(column.heading) == folded(name)]
    if by_position:
        found = found or [c for c in columns if text in (str(c.position), str(c))]
    if len(found) > 1:
        places = some(column.position for column in found)
        raise ValueError(f"{table.name}: columns {places} are all named {name!r}; rename them")
    if not found:
        raise ValueError(f"{table.name}: has no column {name!r}; it has {some(columns, 30)}")
    return found[0]


def find_all(columns: list[Column], names: Names | None) -> list[int]:
    """The positions for names given one by one, or with commas between them."""
    headings = {folded(column.heading) for column in columns}
    parts: list[str | int] = []
    for name in [names] if isinstance(names, (str, int)) else () if names is None else names:
        is_one = isinstance(name, int) or folded(name) in headings
        parts += [name] if is_one else [p.strip() for p in str(name).split(",") if p.strip()]
    return list(dict.fromkeys(find(columns, part).position for part in parts))


def roles_of(
    columns: list[Column], target: str | int | None, *features_drop_categories: Names | None
) -> Roles:
    last = len(columns) if target is None else find(columns, target).position
    picked, dropped, told = (find_all(columns, names) for names in features_drop_categories)
    if last in picked or last in dropped:
        cannot = "be dropped" if last in dropped else "be among the --features"
        what = f"{columns[last - 1]} is the target, so it cannot {cannot}"
        raise ValueError(f"{what}; name another --target")
    wanted = [p for p in picked or range(1, len(columns) + 1) if p != last and p not in dropped]
    return Roles(last, wanted, dropped, told, picked + told)


def as_told(columns: list[Column], roles: Roles, dates: str | None) -> list[Column]:
    """The columns with what the options say of them, or else what their file declares."""

    def told(column: Column) -> Column:
        if column.position in roles.categories:
            return column.told(kind="category", exact=True)
        if dates and column.sample and column.position != roles.target:
            share = sum(is_date(cell, dates) for cell in column.sample) / len(column.sample)
            if share == 1 or share > 0.5 and column.kind != "number":
                return column.told(kind="date", format=dates)
        for _, kind, values in column.table.declared[column.position - 1 : column.position]:
            return column.told(kind=kind, exact=True) if values else column.told(kind=kind)
        return column

    columns = list(map(told, columns))
    if dates and not any("format" in column.source for column in columns):
        raise ValueError(f"{columns[0].table.name}: has no input that fits --dates {dates!r}")
    return columns


def choose(columns: list[Column], roles: Roles) -> tuple[list[Column], dict[Column, str]]:
    """The columns to use as inputs, and why each other one is left out."""
    wanted, target = [columns[p - 1] for p in roles.wanted], columns[roles.target - 1]
    reasons = {columns[p - 1]: "as asked" for p in roles.dropped}
    for column in wanted:
        is_named = column.position in roles.named
        if not column.present and not column.counts:
            reasons[column] = "empty"
        elif column.kind in ("text", "category") and (reason := _no_category(column, is_named)):
            reasons[column] = reason
        elif column.is_row_numbers and not is_named:
            reasons[column] = "row numbers"
        if is_named and column in reasons:
            raise column.error_at(0, f"cannot be a feature ({reasons[column]})")

    dates = [c for c in wanted if c.kind == "date" and "format" not in c.source]
    if any(c not in reasons and c not in dates for c in wanted):
        unnamed = [column for column in dates if column.position not in roles.named]
        reasons.update(dict.fromkeys(unnamed, "dates; name it in --features to use it"))
    used = [column for column in wanted if column not in reasons]
    if not used:
        raise ValueError(
            f"{target.table.name}: has no column of numbers besides the target, {target}"
            + (f"; left out {listed(reasons)}" if reasons else "; if it has, name the --separator")
        )
    for column in [*used, target]:
        if target.table.headings.count(column.heading) > 1 and column.heading:
            find(columns, column.heading)  # which refuses a name that two columns have
    return used, reasons


def listed(reasons: dict[Column, str]) -> str:
    return ", ".join(f"{c} ({reasons[c]})" for c in sorted(reasons, key=lambda c: c.position))


def _no_category(column: Column, is_named: bool) -> str | None:
    is_told, rows = column.kind == "category", sum(column.counts.values())
    if is_told and len(column.counts) > MAX_VALUES:
        return f"over the limit of {MAX_VALUES} values"
    counts: Counter[str] = Counter()
    for cell, count in column.counts.most_common(10 * MAX_VALUES):
        counts[key_of(column, cell)] += count
    is_repeated = 2 * sum(count for count in counts.values() if count > 1) >= rows
    is_yes_no = set(counts) in ({"yes", "no"}, {"true", "false"}, {"t", "f"})
    is_small = 2 <= len(counts) <= MAX_UNTOLD
    if (is_small or is_told) and is_named:
        return None
    if is_small and 2 * rows < len(column.cells):
        return "mostly empty"
    if is_repeated and (is_small or is_told) or is_small and (is_told or is_yes_no):
        return None
    if column.sample and all(map(OTHER_DATE.fullmatch, column.sample)):
        return "dates; say --dates FORMAT to use it"
    is_category = MAX_UNTOLD < len(counts) <= MAX_VALUES and (is_repeated or is_named)
    return f"{len(counts)} values; name it in --categories to use it" if is_category else "text"

"""Reading columns of numbers: their unit, their decimal mark, and their values."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from .cells import MAX_DIGITS, has_two_values, marks, python_number, rough_number, without_unit
from .columns import Column
from .wording import quoted

Kind = Callable[[Any], Any]  # float or Fraction
Advice = Callable[[Column, str], str]  # what to do about a bad cell
POINT_CURRENCIES = ("$", "£", "¥", "₹")  # where they are used, a comma groups digits


def read(column: Column, value_of: Kind, advice: Advice) -> list[Any]:
    """Each cell's value, or None for a gap."""
    values: dict[str, Any] = dict.fromkeys(column.no_number)
    for cell in column.cells:
        if cell not in values:
            try:
                values[cell] = value_of(cell)
            except ValueError as error:
                raise column.error(cell, f"{error}; {advice(column, cell)}") from None
    return list(map(values.__getitem__, column.cells))


def bare(column: Column, advice: Advice) -> Column:
    """The column without its unit, which every number must have."""

    def number(cell: str) -> str:
        text, unit = without_unit(cell)
        if unit != column.unit:
            raise ValueError(f"{quoted(cell)} is not a number with the unit {column.unit!r}")
        if re.match("[A-Z]{3} ", cell):
            raise ValueError(f"{quoted(cell)} may be a code, or have a unit that belongs above")
        return text

    if not column.unit:
        return column
    cells = [cell or "" for cell in read(column, number, advice)]
    source = {**column.source, "kind": "number", "unit": column.unit}
    return Column(column.table, column.position, cells, column.lines, **source)


def decimal_mark(
    columns: Sequence[Column], shown: str = "", learned: str = "", is_named: bool = False
) -> tuple[str, str]:
    """The mark to read these columns with, and the mark that the file has shown so far, if any.

    A number that reads one way only shows the mark. A mark is never taken to group digits unasked.
    `learned` is the mark of a model's training file, if it was a comma or if it `is_named`.
    """
    if not columns or columns[0].table.mark:
        return (columns and columns[0].table.mark or "."), shown
    marked = [(c, mark) for c in columns for mark in ".," if _has_mark(c.present, mark)]
    cells = (cell for column, _ in marked for cell in column.present)
    shown = shown or next((found for cell in cells if len(found := marks(cell)) == 1), "")
    if is_named and marked and shown in ("", learned):
        return learned, learned
    separator = columns[0].table.layout.separator
    for column, mark in marked:
        if is_named or shown == ",":
            is_clear = mark == shown and not is_named
        elif mark == ",":
            is_clear = column.unit in POINT_CURRENCIES and not learned
        else:  # Among commas, a point is a decimal point. Elsewhere, 1.200 may stand beside 950.
            are_alike = all("." in c for c in column.present) and separator != ";"
            are_round = all(c.endswith("00") for c in column.present) and separator == "\t"
            is_clear = bool(shown) or not learned and (separator == "," or are_alike > are_round)
        for cell in () if is_clear else column.present:
            if _has_mark([cell], mark) and has_two_values(cell):
                what = "can be read two ways; say --decimal point or --decimal comma"
                raise column.error(cell, f"{quoted(cell)} {what}")
    return shown or ".", shown or "." * bool(marked)


def _has_mark(cells: Iterable[str], mark: str) -> bool:
    return mark in unicodedata.normalize("NFKC", "".join(cells))


def numbers(column: Column, mark: str, kind: Kind, advice: Advice) -> list[Any]:
    values = kind is float and _plain_floats(column, mark)
    values = values or read(column, lambda cell: kind(python_number(cell, mark)), advice)
    if gaps := set(map(rough_number, column.source.get("missing", ()))):
        return [None if x is None or float(x) in gaps else x for x in values]
    return values


def rough_numbers(column: Column) -> dict[str, list[float]]:
    """The cells' values with each decimal mark that would make a difference; nan for others."""
    found, usual = {}, "," if "," in "".join(column.sample) else "."
    for mark in ".," if any(map(has_two_values, column.sample)) else usual:
        found[mark] = _plain_floats(column, mark, math.nan)
        if not found[mark]:
            values = {cell: rough_number(cell, mark) for cell in set(column.present)}
            found[mark] = [values.get(cell, math.nan) for cell in column.cells]
    return found


def _plain_floats(column: Column, mark: str, gap: float | None = None) -> list[Any]:
    """Most columns hold nothing odd, and need no look at each cell. For others this is empty."""
    cells, gaps = column.present, column.no_number
    is_short = max(map(len, column.cells)) <= MAX_DIGITS
    with suppress(ValueError):
        if is_short and re.fullmatch(f"[0-9eE+{mark}-]*", "".join(cells)):
            cells = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
            if math.isfinite(sum(values := list(map(float, cells)))):
                if len(values) == len(column.cells):
                    return values
                each = iter(values)
                return [gap if cell in gaps else next(each) for cell in column.cells]
    return []

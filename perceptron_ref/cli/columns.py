"""A table's columns: finding one by name, and reading it as numbers or as labels."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .cells import AMOUNT, MAX_DIGITS, MISSING, folded, mostly_numbers, python_number
from .table import Table
from .terminal import some


class Column:
    def __init__(self, table: Table, index: int, cells: tuple[str, ...]) -> None:
        self.table, self.position, self.cells = table, index + 1, cells
        self.heading = (
            unicodedata.normalize("NFC", table.header.cells[index]) if table.header else ""
        )
        self.name = self.heading or self.position

    def __str__(self) -> str:
        return spoken(self.name)

    def error(self, row: int, what: str) -> ValueError:
        place = f"column {self.position}" + (f" ({self.heading})" if self.heading else "")
        return ValueError(f"{self.table.name}, line {self.table.rows[row].line}, {place}: {what}")

    def is_numeric(self) -> bool:
        return mostly_numbers(self._sample())

    def refuse_units(self, otherwise: str) -> None:
        """Amounts such as $5 or 5 cm are not text, and must not silently be taken for it."""
        sample = self._sample()
        units = {match and match.groups() for match in map(AMOUNT.fullmatch, sample)}
        if len(units) == 1 and any(units.pop() or ()):
            what = (
                f"{sample[0]!r} is a number with a unit; put the unit in the header, or {otherwise}"
            )
            raise self.error(self.cells.index(sample[0]), what)

    def _sample(self) -> list[str]:
        spread = self.cells[:: 1 + len(self.cells) // 200]
        return [cell for cell in spread if cell not in MISSING] or [
            cell for cell in self.cells if cell not in MISSING
        ]

    def numbers(self, kind: Callable[[str], Any] = float) -> list[Any]:
        """Each cell as a float or a Fraction, or None where it is missing."""
        mark = self.table.mark
        if kind is float and mark and max(map(len, self.cells)) <= MAX_DIGITS:
            # Most columns hold nothing odd, and can be read without a look at each cell.
            with suppress(ValueError):
                present = "".join([cell for cell in self.cells if cell not in MISSING])
                if re.fullmatch(f"[0-9eE+{mark}-]*", present):
                    quick = [
                        None if c in MISSING else float(c.replace(mark, ".")) for c in self.cells
                    ]
                    if math.isfinite(sum(filter(None, quick))):
                        return quick

        values: dict[str, Any] = dict.fromkeys(MISSING)
        for row, cell in enumerate(self.cells):
            if cell not in values:
                try:
                    values[cell] = kind(python_number(cell, mark, self.table.grouping))
                except ValueError as error:
                    raise self.error(row, str(error)) from None
        return [values[cell] for cell in self.cells]

    def labels(self) -> list[Any]:
        """Each cell as text, or None. Two spellings of one label are an error."""
        labels = [None if c in MISSING else unicodedata.normalize("NFC", c) for c in self.cells]
        spellings: dict[str, str] = {}
        for label, _ in Counter(filter(None, labels)).most_common():
            usual = spellings.setdefault(folded(label).rstrip(".") or label, label)
            if usual != label:
                raise self.error(
                    labels.index(label),
                    f"{label!r} and {usual!r} differ only in case, spacing or a full stop; "
                    "spell them alike, or name them clearly apart",
                )
        return labels


def spoken(name: str | int) -> str:
    return name if isinstance(name, str) else f"column {name}"


def columns_of(table: Table) -> list[Column]:
    by_column = zip(*[row.cells for row in table.rows])
    return [Column(table, index, cells) for index, cells in enumerate(by_column)]


def find(columns: list[Column], name: str, by_position: bool = True) -> Column:
    """The column with this name, in any letter case if need be, or at this position."""
    table = columns[0].table
    found = [column for column in columns if column.heading == name]
    found = found or [column for column in columns if folded(column.heading) == folded(name)]
    if by_position:
        found = found or [
            column for column in columns if name in (str(column.position), str(column))
        ]
    if len(found) > 1:
        places = some(column.position for column in found)
        raise ValueError(f"{table.name}: columns {places} are all named {name!r}; rename them")
    if not found:
        raise ValueError(f"{table.name}: has no column {name!r}; it has {some(columns, 30)}")
    return found[0]


def find_all(columns: list[Column], names: list[str] | None) -> list[Column]:
    """The columns for names given one by one, or with commas between them."""
    headings = {folded(column.heading) for column in columns}
    parts = [
        p for name in names or () for p in ([name] if folded(name) in headings else name.split(","))
    ]
    return list(dict.fromkeys(find(columns, part.strip()) for part in parts if part.strip()))

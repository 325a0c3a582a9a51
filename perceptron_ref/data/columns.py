"""One column of a table, and what its cells seem to be."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from .cells import DATE, MISSING, NO_NUMBER, are_mostly_numbers, folded, marked, shared_unit
from .rows import Row
from .table import Table
from .wording import spoken

NUMBERING = {"#", "index", "idx", "no", "nr", "num", "number", "row", "rownames", "序号", "编号"}


class Column:
    """It never changes. What `source` does not say is judged from the cells."""

    def __init__(
        self, table: Table, position: int, cells: Sequence[str], lines: Sequence[int], **source: Any
    ) -> None:
        self.table, self.position, self.cells, self.lines = table, position, cells, lines
        self.heading = "".join(table.headings[position - 1 : position])
        self.name, self.source = self.heading or position, source

    def __str__(self) -> str:
        return spoken(self.name)

    def told(self, **facts: Any) -> Column:
        return Column(self.table, self.position, self.cells, self.lines, **self.source | facts)

    def without(self, rows: set[int]) -> Column:
        kept = [row for row in range(len(self.cells)) if row not in rows]
        cells, lines = [self.cells[row] for row in kept], [self.lines[row] for row in kept]
        return Column(self.table, self.position, cells, lines, **self.source)

    def error(self, cell: str, what: object) -> ValueError:
        return self.error_at(self.cells.index(cell), what)

    def error_at(self, row: int, what: object) -> ValueError:
        place = f"column {self.position}" + (f" ({self.heading})" if self.heading else "")
        hint = " (or say --header, if this line names the columns)" * (
            not row and not self.table.headings
        )
        return ValueError(f"{self.table.name}, line {self.lines[row]}, {place}: {what}{hint}")

    @cached_property
    def no_label(self) -> set[str]:
        """The cells that are gaps."""
        if "missing" not in self.source and "exact" not in self.source:
            return MISSING
        always = {"", "?"} if self.table.declared else {""}
        return always | marked(self.cells, self.source.get("missing", []))

    @cached_property
    def no_number(self) -> set[str]:
        return NO_NUMBER if self.no_label is MISSING else self.no_label

    @cached_property
    def present(self) -> Sequence[str]:
        gaps, cells = self.no_number, self.cells
        return cells if gaps.isdisjoint(cells) else [cell for cell in cells if cell not in gaps]

    @cached_property
    def sample(self) -> Sequence[str]:
        return self.present[:: 1 + len(self.present) // 200]

    @cached_property
    def unit(self) -> str:
        return self.source.get("unit", "") if "kind" in self.source else shared_unit(self.sample)

    @cached_property
    def kind(self) -> str:
        """It is "number", "date" or "text", unless it is known to be a "category"."""
        if "kind" in self.source:
            return str(self.source["kind"])
        if are_mostly_numbers(self.sample) or self.unit:
            return "number"
        dates = sum(bool(DATE.fullmatch(cell)) for cell in self.sample)
        return "date" if 2 * dates > len(self.sample) else "text"

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter({c: n for c, n in Counter(self.cells).items() if c not in self.no_label})

    @cached_property
    def is_row_numbers(self) -> bool:
        """Counting is not enough, since a true feature may count. It takes the heading too."""
        words = re.findall(r"[^\W_]+|#", folded(re.sub("([a-z])([A-Z])", r"\1 \2", self.heading)))
        is_id = words[-1:] in ([], ["id"]) or self.heading in ("Unnamed: 0", "...1")
        if (
            not self.table.headings
            or self.kind != "number"
            or not (is_id or words[-1] in NUMBERING)
        ):
            return False
        cells = self.present
        if len(set(cells)) < len(cells) or not all(c.isdecimal() and len(c) < 40 for c in cells):
            return False
        return is_id or all(int(b) - int(a) == 1 for a, b in zip(cells, cells[1:]))


def columns_of(table: Table, rows: Sequence[Row]) -> list[Column]:
    lines = [row.line for row in rows]
    by_column = zip(*[row.cells for row in rows])
    return [Column(table, position, cells, lines) for position, cells in enumerate(by_column, 1)]

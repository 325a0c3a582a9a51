"""A table's columns: finding one by name, and reading it as numbers, dates or labels."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from . import cells as cell_kinds
from .cells import MAX_DIGITS, MISSING, NO_NUMBER, folded, has_two_values, marks, python_number
from .rows import Row
from .table import Table
from .wording import quoted, some, spoken

Kind = Callable[[Any], Any]  # float or Fraction
NUMBERING = {"#", "index", "idx", "no", "nr", "num", "number", "row", "rownames", "序号", "编号"}


class Column:
    def __init__(
        self, table: Table, index: int, cells: Sequence[str], lines: Sequence[int]
    ) -> None:
        self.table, self.position, self.cells, self.lines = table, index + 1, cells, lines
        self.heading = "".join((table.headings or [])[index : index + 1])
        self.name = self.heading or self.position

    def __str__(self) -> str:
        return spoken(self.name)

    def remove(self, rows: set[int]) -> None:
        """Leave these rows out, and forget what was worked out with them."""
        kept = [row for row in range(len(self.cells)) if row not in rows]
        cells, lines = [self.cells[row] for row in kept], [self.lines[row] for row in kept]
        self.__dict__ = vars(Column(self.table, self.position - 1, cells, lines))

    def error(self, cell: str, what: object) -> ValueError:
        return self.error_at(self.cells.index(cell), what)

    def error_at(self, row: int, what: object) -> ValueError:
        place = f"column {self.position}" + (f" ({self.heading})" if self.heading else "")
        return ValueError(f"{self.table.name}, line {self.lines[row]}, {place}: {what}")

    @cached_property
    def present(self) -> Sequence[str]:
        has_gaps = not NO_NUMBER.isdisjoint(self.cells)
        return [cell for cell in self.cells if cell not in NO_NUMBER] if has_gaps else self.cells

    @cached_property
    def sample(self) -> Sequence[str]:
        return self.present[:: 1 + len(self.present) // 200]

    @cached_property
    def is_numeric(self) -> bool:
        return cell_kinds.are_mostly_numbers(self.sample)

    @cached_property
    def rough_numbers(self) -> dict[str, list[float]]:
        """The cells' values with each decimal mark that would make a difference; nan for others."""
        found = {}
        for mark in ".," if any(has_two_values(c) or "," in c for c in self.sample) else ".":
            try:
                numbers = self.numbers(mark, float, "")
            except ValueError:
                numbers = self.read(lambda cell, m=mark: cell_kinds.rough_number(cell, m), "")  # type: ignore[misc]
            found[mark] = [math.nan if x is None else x for x in numbers]
        return found

    @property
    def is_dates(self) -> bool:
        return 2 * sum(bool(cell_kinds.DATE.fullmatch(c)) for c in self.sample) > len(self.sample)

    @cached_property
    def is_row_numbers(self) -> bool:
        """Counting is not enough, since a true feature may count. It takes the heading too."""
        words = re.findall(r"[^\W_]+|#", folded(re.sub("([a-z])([A-Z])", r"\1 \2", self.heading)))
        is_id = words[-1:] in ([], ["id"]) or self.heading in ("Unnamed: 0", "...1")
        if not self.table.headings or not (is_id or words[-1] in NUMBERING):
            return False
        cells = self.present
        if len(set(cells)) < len(cells) or not all(c.isdecimal() and len(c) < 40 for c in cells):
            return False
        return is_id or all(int(b) - int(a) == 1 for a, b in zip(cells, cells[1:]))

    def refuse_units(self, otherwise: str) -> None:
        """Amounts such as $5 or 5 cm are not text, and must not silently be taken for it."""
        matches = [cell_kinds.AMOUNT.fullmatch(cell) for cell in self.sample if not marks(cell)]
        units = {match and "".join(match.groups("")).strip() for match in matches}
        if len(units) == 1 and units.pop():
            cell = next(cell for cell in self.sample if not marks(cell))
            what = f"{quoted(cell)} is a number with a unit; put the unit in the header, or "
            raise self.error(cell, what + otherwise)

    def read(self, value_of: Kind, advice: str, missing: Iterable[str] = NO_NUMBER) -> list[Any]:
        """Each cell's value, or None where it is missing."""
        values: dict[str, Any] = dict.fromkeys(missing)
        for cell in self.cells:
            if cell not in values:
                try:
                    values[cell] = value_of(cell)
                except ValueError as error:
                    raise self.error(cell, f"{error}; {advice}") from None
        return list(map(values.__getitem__, self.cells))

    def numbers(self, mark: str, kind: Kind, advice: str) -> list[Any]:
        if kind is float and max(map(len, self.cells)) <= MAX_DIGITS:
            # Most columns hold nothing odd, and can be read without a look at each cell.
            with suppress(ValueError):
                if re.fullmatch(f"[0-9eE+{mark}-]*", "".join(self.present)):
                    cells = (
                        self.present if mark == "." else [c.replace(",", ".") for c in self.present]
                    )
                    if math.isfinite(sum(numbers := list(map(float, cells)))):
                        if len(numbers) == len(self.cells):
                            return numbers
                        each = iter(numbers)
                        return [None if c in NO_NUMBER else next(each) for c in self.cells]
        return self.read(lambda cell: kind(python_number(cell, mark)), advice)

    def labels(self, advice: str) -> list[Any]:
        """Each cell as text, or None. Two spellings of one label are an error."""
        labels = self.read(lambda cell: unicodedata.normalize("NFC", cell), "", MISSING)
        spellings: dict[str, str] = {}
        for label, _ in Counter(filter(None, labels)).most_common():
            usual = spellings.setdefault(label_key(label), label)
            if usual != label and not marks(label):
                what = f"{label!r} and {usual!r} differ only in case, spacing or a full stop; "
                raise self.error_at(labels.index(label), what + "spell them alike, or " + advice)
        return labels


def label_key(label: str) -> str:
    return folded(label).rstrip(".") or label


def decimal_mark(
    columns: Sequence[Column], shown: str = "", is_wary: bool = False
) -> tuple[str, str]:
    """The mark to read these columns with, and the mark that the file has shown so far, if any.

    A number that reads one way only shows the mark. A mark is never taken to group digits unasked.
    We are wary if the model learned from a file with decimal commas.
    """
    if not columns or columns[0].table.mark:
        return (columns and columns[0].table.mark or "."), shown
    marked = [(c, mark) for c in columns for mark in ".," if _has_mark(c, mark)]
    cells = (cell for column, _ in marked for cell in column.present)
    shown = shown or next((found for cell in cells if len(found := marks(cell)) == 1), "")
    separator = columns[0].table.layout.separator
    for column, mark in marked:
        # Among commas, a point is a decimal point. Elsewhere, 1.200 may stand beside 950.
        are_alike = all("." in c for c in column.present)
        are_round = all(c.endswith("00") for c in column.present) and separator == "\t"
        is_safe = separator == "," or separator != ";" and are_alike and not (are_round or is_wary)
        if mark != shown and (shown or mark == "," or not is_safe):
            for cell in column.present:
                if mark in unicodedata.normalize("NFKC", cell) and has_two_values(cell):
                    what = "can be read two ways; say --decimal point or --decimal comma"
                    raise column.error(cell, f"{quoted(cell)} {what}")
    return shown or ".", shown or "." * any(mark == "." for _, mark in marked)


def _has_mark(column: Column, mark: str) -> bool:
    return mark in unicodedata.normalize("NFKC", "".join(column.present))


def columns_of(table: Table, rows: Sequence[Row]) -> list[Column]:
    lines = [row.line for row in rows]
    by_column = zip(*[row.cells for row in rows])
    return [Column(table, index, cells, lines) for index, cells in enumerate(by_column)]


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


def find_all(columns: list[Column], names: Iterable[str | int] | str | None) -> list[Column]:
    """The columns for names given one by one, or with commas between them."""
    headings = {folded(column.heading) for column in columns}
    parts: list[str | int] = []
    for name in [names] if isinstance(names, (str, int)) else () if names is None else names:
        is_one = isinstance(name, int) or folded(name) in headings
        parts += [name] if is_one else [p.strip() for p in str(name).split(",") if p.strip()]
    return list(dict.fromkeys(find(columns, part) for part in parts))

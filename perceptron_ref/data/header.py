"""The top of a table: telling titles, the header and the first example apart."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from . import cells as cell_kinds
from .cells import DATE, NO_NUMBER, are_mostly_numbers, is_word, marks, rough_number
from .rows import Row

UNSURE = "may be a header or an example; say --header or --no-header"


class Question(ValueError):
    """The file can be read in two ways, and an option must say which."""


class Hints(NamedTuple):
    """What options or a model say about a table, before it is read."""

    header: bool | None = None
    names: Sequence[str] = ()  # a row that has them all is the header
    labels: Collection[str] = ()
    missing: Sequence[str] = ()
    dates: Collection[str] = ()  # formats


class Top:
    """What the first rows say, judged by the later ones."""

    def __init__(
        self, rows: list[Row], separator: str, width: int, prose: set[int], hints: Hints
    ) -> None:
        self.separator, self.width, self.prose, self.known = separator, width, prose, hints.labels
        columns = zip(*[(row.cells + [""] * width)[:width] for row in rows])
        self.columns = [_plainly(cells, hints) for cells in columns]
        self.rows = [
            Row(row.line, cells[: len(row.cells)] + row.cells[width:])
            for row, *cells in zip(rows, *self.columns)
        ]
        self.numeric = [
            j
            for j, cells in enumerate(self.columns)
            if are_mostly_numbers("0" if DATE.fullmatch(c) else c for c in later_half(cells)[:30])
        ]

    def found(self, has_header: bool | None) -> tuple[int, int | None]:
        """The places of the first example and of the header, if there is one."""
        rows, first_full = self.rows, next(i for i, r in enumerate(self.rows) if self.is_full(r))
        if has_header is False:
            fitting = (
                i for i, row in enumerate(rows) if self.is_full(row) and not self.is_odd(row)
            )
            return next(fitting, first_full), None
        if not self.numeric:
            return self.among_words(first_full, has_header)

        start = next((i for i, row in enumerate(rows) if self.is_example(row)), len(rows) - 1)
        above = [i for i in range(start) if self.is_full(rows[i]) and any(self.tally(rows[i]))]
        above = above or [i for i in range(start) if self.could_be_header(rows[i])]
        if not above:
            if has_header is None and self.stands_out(start):
                raise Question(f"line {rows[start].line}: {UNSURE}")
            if has_header:
                return start + 1, start
            while start and not self.is_title(rows[start - 1]):
                start -= 1
            return start, None

        wordy = [i for i in above if not self.tally(rows[i])[0] or not self.is_full(rows[i])]
        header = wordy[-1] if wordy and not has_header else above[-1]
        # One letter, such as y, may name a column and a class.
        if has_header is None and (not wordy or self.has_a_label(header, letters=2)):
            raise Question(f"line {rows[above[-1]].line}: {UNSURE}")
        if header - 1 in above and self.is_like_a_header(rows[header - 1], rows[header]):
            if has_header:
                return header + 1, header - 1
            raise Question(
                f"lines {rows[header - 1].line} and {rows[header].line}: both look like headers; "
                "say --header to take the names from the first, and skip the second"
            )
        return header + 1, header

    def among_words(self, first: int, has_header: bool | None) -> tuple[int, int | None]:
        """With no numbers to go by, an example's cells come again below, and a header's do not."""
        if first + 1 < len(self.rows) and self.is_remark(*self.rows[first : first + 2]):
            first += 1
        top = self.rows[first].cells
        others = [i for i in range(first + 1, len(self.rows)) if self.rows[i].cells != top]
        columns = [(cells[first], [cells[i] for i in others]) for cells in self.columns]
        if len(others) < len(self.rows) - first - 1 and any(
            cell in below for cell, below in columns
        ):
            columns = [(cell, [cell]) for cell, _ in columns]  # an example, which comes again whole
        again = {
            cell in self.known or cell in below
            for cell, below in columns
            if cell in self.known or cell in below or len(set(below)) < len(below)
        }
        if has_header is None and len(again) == 2:
            raise Question(f"line {self.rows[first].line}: {UNSURE}")
        return (first, None) if again == {True} and not has_header else (first + 1, first)

    def is_odd(self, row: Row) -> bool:
        """A comment, or a line of words that is too wide."""
        is_wordy = all(map(is_word, row.filled))
        return row.cells[0].startswith("# ") or is_wordy and row.width > self.width

    def is_full(self, row: Row) -> bool:
        return row.width >= self.width

    def tally(self, row: Row) -> tuple[int, int]:
        """How many numbers and how many words a row has in the columns of numbers."""
        cells = [c for j in self.numeric for c in row.cells[j : j + 1] if c not in NO_NUMBER]
        dates = sum(bool(DATE.fullmatch(cell)) for cell in cells)  # beside words, they are names
        words = sum(map(is_word, cells)) - dates
        return len(cells) - words - (dates if words else 0), words

    def is_example(self, row: Row) -> bool:
        numbers, words = self.tally(row)
        if numbers or words:
            return numbers > words and row.width >= min(self.width, 2)
        return self.is_full(row)

    def is_title(self, row: Row) -> bool:
        is_incomplete_example = self.tally(row) == (0, 0) and len(row.cells) >= self.width
        return any(map(str.isalpha, "".join(row.cells))) and not is_incomplete_example

    def could_be_header(self, row: Row) -> bool:
        """A name may be missing; or each name's numbers may have been split at a decimal comma."""
        names = len(row.filled)
        is_wide = 2 * names >= self.width if self.separator == "," else names == self.width - 1
        return names > 1 and is_wide and self.is_title(row)

    def is_like_a_header(self, row: Row, below: Row) -> bool:
        is_close = row.line + 1 == below.line and len(row.filled) == below.width
        return is_close and not self.is_remark(row, below) and not self.is_odd(row)

    def is_remark(self, row: Row, below: Row) -> bool:
        """A comment, or a sentence: it has a space after a comma, where the table has none."""
        return row.line in self.prose and below.line not in self.prose

    def has_a_label(self, i: int, letters: int = 1) -> bool:
        """Does a word of this row come again below it?"""
        words = [cells for j, cells in enumerate(self.columns) if j not in self.numeric]
        words = [c for c in words if len(c[i]) >= letters and c[i] not in NO_NUMBER]
        return any(c[i] in c[i + 1 :] or c[i] in self.known for c in words)

    def stands_out(self, i: int) -> bool:
        """Could this row's numbers be names, such as 0, 1, 2, or years, or wavelengths?"""
        row, columns = self.rows[i].cells, [c[i:] for c in self.columns if marks(c[i])]
        if len(self.rows) - i < 3 or not columns or any(row[self.width :]) or self.has_a_label(i):
            return False
        numbers = [rough_number(cells[0]) for cells in columns]
        below = [[abs(rough_number(c)) for c in cells[1:] if marks(c)] for cells in columns]
        if all(abs(own) > 10 * max(others, default=0) for own, others in zip(numbers, below)):
            return True
        texts = [c[i + 1 :] for c in self.columns if is_word(c[i])]
        if any(0 < 10 * len(set(labels)) <= len(labels) for labels in texts):  # above few classes
            return True
        if not all(cells[0].isdecimal() for cells in columns):
            return False
        if not row[0] or any(is_word(cell) and not DATE.fullmatch(cell) for cell in row):
            return True
        return len(set(numbers)) > 1 and (
            len(numbers) > 2
            and len({b - a for a, b in zip(numbers, numbers[1:])}) == 1
            or all(1800 <= number <= 2100 for number in numbers)
            or any(2 * sum(x % 1 > 0 for x in others) > len(others) for others in below)
        )


def later_half(items: Sequence[Any]) -> Sequence[Any]:
    """It is clear of titles and header."""
    return items[len(items) // 2 :]


def _plainly(cells: Sequence[str], hints: Hints) -> list[str]:
    """The column with no unit, and with the usual spellings of its gaps and dates."""
    unit = cell_kinds.shared_unit(later_half(cells)[:30] if len(cells) > 30 else cells)
    plain = dict.fromkeys(cell_kinds.marked(cells, hints.missing), "?")
    for cell in set(cells) - set(plain) if unit or hints.dates else ():
        number, own_unit = cell_kinds.without_unit(cell)
        is_date = any(cell_kinds.is_date(cell, form) for form in hints.dates)
        plain[cell] = "1970-01-01" if is_date else number if own_unit == unit else cell
    return [plain.get(cell, cell) for cell in cells]

"""The top of a table: telling titles, the header and the first example apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from .cells import DATE, MISSING, NO_NUMBER, are_mostly_numbers, is_word, marks, rough_number
from .rows import Row

UNSURE = "may be a header or an example; say --header or --no-header"


class Question(ValueError):
    """The file can be read in two ways, and an option must say which."""


class Top:
    """What the first rows say, judged by the later ones. `known` are labels that a model has."""

    def __init__(
        self, rows: list[Row], separator: str, width: int, prose: set[int], known: Collection[str]
    ) -> None:
        self.rows, self.separator, self.width = rows, separator, width
        self.prose, self.known = prose, known
        self.columns = list(zip(*[(row.cells + [""] * width)[:width] for row in rows]))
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
        if has_header is None and (not wordy or self.has_a_label(header)):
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

    def has_a_label(self, i: int) -> bool:
        """Does a word of this row come again below it? One letter, such as y, may by chance."""
        return any(
            j not in self.numeric and len(cells[i]) > 1 and cells[i] in cells[i + 1 :]
            for j, cells in enumerate(self.columns)
        )

    def stands_out(self, i: int) -> bool:
        """Could this row's numbers be names, such as 0, 1, 2, or years, or wavelengths?"""
        columns = [(c[i], [x for x in c[i + 1 :] if x not in MISSING]) for c in self.columns]
        numbers = [rough_number(cell) for cell, _ in columns if marks(cell)]
        steps = {b - a for a, b in zip(numbers, numbers[1:])}
        if len(self.rows) - i < 3 or self.has_a_label(i):
            return False
        named = [(cell, below) for cell, below in columns if marks(cell) and below]
        precise = [cell for cell, below in named if len(below) >= 10 and _least_places(below) >= 3]
        if (
            len(precise) > 1
            and len(set(precise)) == len(precise)
            and all(map(str.isdecimal, precise))
        ):
            return True
        if min(steps, default=1) <= 0:
            return False
        if named and (all(_is_far(*c) for c in named) or all(_is_a_lone_year(*c) for c in named)):
            return True
        counts_up = steps == {1} or len(steps) == 1 and len(numbers) > 2
        counts_up = counts_up and all(cell.isdecimal() for cell, _ in named)
        return counts_up and any(
            _is_unlike(cell, below, len(numbers)) for cell, below in columns if below
        )


def later_half(items: Sequence[Any]) -> Sequence[Any]:
    """It is clear of titles and header."""
    return items[len(items) // 2 :]


def _is_far(cell: str, below: list[str]) -> bool:
    sizes = [abs(rough_number(other)) for other in below if marks(other)]
    return abs(rough_number(cell)) > 10 * max(sizes, default=0)


def _is_a_lone_year(cell: str, below: list[str]) -> bool:
    years = [text.isdecimal() and 1900 <= rough_number(text) <= 2100 for text in [cell, *below]]
    return years[0] and 2 * sum(years[1:]) <= len(below)


def _least_places(cells: list[str]) -> int:
    return min(len(cell.replace(",", ".").partition(".")[2]) for cell in cells)


def _is_unlike(cell: str, below: list[str], names: int) -> bool:
    kinds = Counter(below)
    if not cell or cell in kinds:
        return not cell
    if not are_mostly_numbers(below):
        return bool(marks(cell)) or 4 * len(kinds) <= len(below)
    if set(kinds) == {"0", "1"}:
        return True
    numbers = [rough_number(text) for text in [cell, *below]]
    is_outside = numbers[0] in (min(numbers), max(numbers))
    return numbers != sorted(numbers) and _least_places(below) >= (
        1 if is_outside or names > 2 else 3
    )

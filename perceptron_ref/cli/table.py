"""Finding the table in a text file: its separator, its titles, its header and its rows."""

from __future__ import annotations

import csv
import io
from argparse import Namespace
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from .cells import MISSING, folded, is_word, marks, mostly_numbers
from .files import name_of, read_text
from .terminal import counted

MOST_COLUMNS = 2000
SAMPLE = 200  # the layout is judged from this many rows

Item = TypeVar("Item")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def width(self) -> int:
        """Up to its last filled cell, since a separator may trail."""
        return max(i for i, cell in enumerate(self.cells, 1) if cell)


class Table(NamedTuple):
    name: str
    titles: list[Row]  # whatever stands above the table
    header: Row | None
    rows: list[Row]  # all of one length
    mark: str | None  # the decimal mark, unless the file does not show it
    grouping: bool  # may the other mark group the digits of 1,234?


def read_table(options: Namespace, expected: Collection[str] = ()) -> Table:
    """Read `options.data`. A row that has all the `expected` names is taken as the header."""
    name = name_of(options.data)
    lines = io.StringIO(read_text(options.data, options.encoding), newline=None).readlines()
    try:
        separator = _separator(lines, expected)
        rows = list(_rows(lines, separator))
        if not rows:
            raise ValueError("line 1: the file is empty")
        sample = rows[:SAMPLE]
        width = _usual_width(sample, separator)
        header: Row | None
        named = [i for i, row in enumerate(sample) if _has_all(row, expected)]
        if named and options.header is not False:
            first, header = named[0], sample[named[0]]
        else:
            first, header = _top(sample, width, options.header, lines)
        titles, rows = rows[:first], rows[first + (header is not None) :]
        if not rows:
            raise ValueError(f"line {sample[-1].line}: there are no rows of numbers to read")
        if header:
            header = _whole_header(header, rows, width)
            width = len(header.cells)
        rows = [row if len(row.cells) == width else _fitted(row, width, separator) for row in rows]
    except ValueError as error:
        raise ValueError(f"{name}, {error}") from None
    mark = {"point": ".", "comma": ","}.get(options.decimal) or _decimal_mark(rows, separator)
    return Table(name, titles, header, rows, mark, options.decimal is not None)


def _reader(lines: list[str], separator: str) -> Any:
    source = (line.replace("\t", " ").strip() for line in lines) if separator == " " else lines
    return csv.reader(source, delimiter=separator, skipinitialspace=True)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank."""
    reader, line = _reader(lines, separator), 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS:
                raise ValueError(f"line {line}: has more than the limit of {MOST_COLUMNS} columns")
            # A quoted cell may hold a line break, but not whole rows.
            more = lines[line : reader.line_num]
            if more and max(cell.count(separator) for cell in cells) >= len(cells) - 1:
                raise ValueError(f"line {line}: a quote opens here and is not closed")
            cells = list(map(str.strip, cells))
            if any(cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}; is a quote left open?") from None


def _separator(lines: list[str], expected: Collection[str]) -> str:
    """The one that splits the rows into the largest share of numbers."""
    sample = list(islice(filter(str.strip, lines), SAMPLE))
    best, best_share, best_words = ";", -1.0, 0  # for a single column, whose commas are decimal
    if any(_has_all(Row(1, [line]), expected) for line in sample[:1]):
        return best
    for separator in "\t;, ":
        split: list[list[str]] = []
        with suppress(csv.Error):  # the rows before the trouble will do
            split.extend(_reader(sample, separator))
        split = _body(split)[:20]
        cells = [cell.strip() for row in split for cell in row[: MOST_COLUMNS + 1] if cell.strip()]
        if cells and 2 * sum(len(row) > 1 for row in split) > len(split):
            words = sum(map(is_word, cells))
            share = 1 - words / len(cells)
            # Spaces also stand inside cells, as in "class 1", so they must do better still.
            if share > best_share and (separator != " " or best_share <= 0 or words < best_words):
                best, best_share, best_words = separator, share, words
    return best


def _body(sample: list[Item]) -> list[Item]:
    """The later half, which is clear of titles and header."""
    return sample[len(sample) // 2 :]


def _usual_width(sample: list[Row], separator: str) -> int:
    widths = Counter(row.width for row in _body(sample))
    filled = {len(row.filled) for row in _body(sample)}
    if separator == "\t" and len(filled) == 1 < len(widths):  # tabs that line up the columns
        return filled.pop()
    return max(widths, key=lambda width: (widths[width], width))


def _has_all(row: Row, names: Collection[str]) -> bool:
    return bool(names) and set(map(folded, names)) <= set(map(folded, row.cells))


def _top(
    sample: list[Row], width: int, has_header: bool | None, lines: list[str]
) -> tuple[int, Row | None]:
    """Where the table starts, and its header if it has one."""
    if has_header is not None:
        first = next(i for i, row in enumerate(sample) if row.width >= width)
        return first, sample[first] if has_header else None

    body = [row.cells + [""] * width for row in _body(sample)]
    numeric = [j for j in range(width) if mostly_numbers(cells[j] for cells in body)]

    def in_number_columns(row: Row) -> list[str]:
        return [row.cells[j] for j in numeric if j < len(row.cells) and row.cells[j] not in MISSING]

    def is_data(row: Row) -> bool:
        cells = in_number_columns(row)
        words = sum(map(is_word, cells))
        return (
            row.width >= min(width, 2)
            and 2 * words < len(cells)
            or not cells
            and row.width >= width
        )

    start = next((i for i, row in enumerate(sample) if is_data(row)), len(sample) - 1)
    if not numeric:
        raise ValueError(f"line {sample[-1].line}: there are no rows of numbers to read")
    wide = [i for i in range(start) if sample[i].width >= width]
    wide = wide or [i for i in range(start) if sample[i].width == width - 1 > 1]
    unsure = "may be a header or an example; say --header or --no-header"
    if not wide:
        if _counts_the_columns(sample[start:], numeric):
            raise ValueError(f"line {sample[start].line}: {unsure}")
        return start, None

    wordy = [i for i in wide if all(map(is_word, in_number_columns(sample[i])))]
    if not wordy:
        raise ValueError(f"line {sample[wide[-1]].line}: has words and numbers, so it {unsure}")
    first = wordy[-1]
    if first - 1 in wide:
        above, below = sample[first - 1 : first + 1]
        prose = ", " in lines[above.line - 1] and ", " not in lines[below.line - 1]
        if above.line + 1 == below.line and len(above.filled) == below.width and not prose:
            raise ValueError(
                f"lines {above.line} and {below.line}: both look like headers; keep one"
            )
    return first, sample[first]


def _counts_the_columns(rows: list[Row], numeric: list[int]) -> bool:
    """Does the first row read 0, 1, 2, as pandas names columns, and stand out from the rest?"""
    first = rows[0].cells
    counts = [first[j] for j in numeric if j < len(first) and first[j]]
    if len(rows) < 10 or len(counts) < 2 or not counts[0].isdecimal() or len(counts[0]) > 4:
        return False
    others = {cell for row in rows[1:] for cell in row.cells}
    odd_word = any(is_word(cell) and cell not in others for cell in first)
    unlike = odd_word or len(counts) > 2 and any("." in cell for cell in others)
    return unlike and counts == [str(int(counts[0]) + k) for k in range(len(counts))]


def _whole_header(header: Row, rows: list[Row], width: int) -> Row:
    if len(header.cells) == width - 1 and [row.cells[0] for row in rows[:3]] == ["1", "2", "3"]:
        return Row(header.line, ["", *header.cells])  # R names no column of row numbers
    if len(header.filled) == width < header.width and len(rows[0].cells) < header.width:
        return Row(header.line, header.filled)
    return _fitted(header, max(width, header.width), "")


def _fitted(row: Row, width: int, separator: str) -> Row:
    if row.width <= width <= len(row.cells):
        return Row(row.line, row.cells[:width])
    if separator == "\t" and len(row.filled) == width:  # a tab was doubled
        return Row(row.line, row.filled)
    hint = "; a comma inside a cell needs quotes" if separator == "," and row.width > width else ""
    raise ValueError(
        f"line {row.line}: has {counted(len(row.cells), 'cell')}, starting {row.cells[0][:30]!r}, "
        f"but the table has {counted(width, 'column')}{hint}"
    )


def _decimal_mark(rows: list[Row], separator: str) -> str | None:
    """The mark of the numbers that can be read one way only, in the first rows to have any."""
    for first in range(0, len(rows), 20):
        cells = [c for row in rows[first : first + 20] for c in row.cells if not c.isdecimal()]
        votes = Counter(found[0] for found in map(marks, cells) if len(found) == 1)
        if votes:
            return "," if votes[","] > votes["."] else "."
    return None if separator == ";" else "."

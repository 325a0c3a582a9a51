"""Splitting lines into rows of cells."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from .cells import folded, is_word
from .terminal import counted

MAX_COLUMNS, LONGEST_LINE = 2000, 1_000_000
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
        return max((i for i, cell in enumerate(self.cells, 1) if cell), default=1)


def _reader(lines: list[str], separator: str) -> Any:
    source = (line.replace("\t", " ").strip() for line in lines) if separator == " " else lines
    return csv.reader(source, delimiter=separator, skipinitialspace=True)


def split(lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank."""
    reader, line = _reader(lines, separator), 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise ValueError(f"line {line}: has more than the limit of {MAX_COLUMNS} columns")
            # A quoted cell may hold a line break, but not whole rows.
            more = lines[line : reader.line_num]
            if more and max(cell.count(separator) for cell in cells) >= len(cells) - 1:
                raise ValueError(f"line {line}: a quote opens here and is not closed")
            cells = list(map(str.strip, cells))
            if any(cells) or lines[line - 1].strip() == '""':  # a single column's missing value
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}; is a quote left open?") from None


def separator_of(lines: list[str], expected: Collection[str], decimal: str | None) -> str:
    """The one that splits the rows into the largest share of numbers."""
    sample = list(islice(filter(str.strip, lines), SAMPLE))
    best, best_share, best_words = ";", -1.0, 0  # for a single column, whose commas are decimal
    if any(has_all(Row(1, [line]), expected) for line in sample[:1]):
        return best
    bare_commas = decimal == "comma" and not any('"' in line for line in sample)
    for separator in "\t; " if bare_commas else "\t;, ":
        rows: list[list[str]] = []
        with suppress(csv.Error):  # the rows before the trouble will do
            rows.extend(_reader(sample, separator))
        rows = body(rows)[:20]
        cells = [cell.strip() for row in rows for cell in row[: MAX_COLUMNS + 1] if cell.strip()]
        if cells and 2 * sum(len(row) > 1 for row in rows) > len(rows):
            words = sum(map(is_word, cells))
            share = 1 - words / len(cells)
            # Spaces also stand inside cells, as in "class 1", so they must do better still.
            if share > best_share and (separator != " " or best_share <= 0 or words < best_words):
                best, best_share, best_words = separator, share, words
    return best


def body(sample: list[Item]) -> list[Item]:
    """The later half, which is clear of titles and header."""
    return sample[len(sample) // 2 :]


def usual_width(sample: list[Row], separator: str) -> int:
    widths = Counter(row.width for row in body(sample))
    filled = {len(row.filled) for row in body(sample)}
    if separator == "\t" and len(filled) == 1 < len(widths):  # tabs that line up the columns
        return filled.pop()
    overall = Counter(row.width for row in sample)
    return max(widths, key=lambda width: (widths[width], overall[width], width))


def has_all(row: Row, names: Collection[str]) -> bool:
    return bool(names) and set(map(folded, names)) <= set(map(folded, row.cells))


def fitted(row: Row, width: int, separator: str) -> Row:
    if row.width <= width <= len(row.cells):
        return Row(row.line, row.cells[:width])
    if separator == "\t" and len(row.filled) == width:  # a tab was doubled
        return Row(row.line, row.filled)
    hint = "; a comma inside a cell needs quotes" if separator == "," and row.width > width else ""
    raise ValueError(
        f"line {row.line}: has {counted(len(row.cells), 'cell')}, starting {row.cells[0][:30]!r}, "
        f"but the table has {counted(width, 'column')}{hint}"
    )

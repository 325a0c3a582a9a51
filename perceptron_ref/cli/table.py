"""Finding the table in a text file: its titles, its header, its rows and its decimal mark."""

from __future__ import annotations

import io
from argparse import Namespace
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from .cells import marks
from .files import name_of, read_text
from .header import completed, top
from .rows import LONGEST_LINE, SAMPLE, Row, fitted, has_all, separator_of, split, usual_width
from .terminal import some


class Table(NamedTuple):
    name: str
    titles: list[str]  # a note on each line that stands above the table
    header: Row | None
    rows: list[Row]  # all of one length
    mark: str | None  # the decimal mark, unless the file does not show it
    grouping: bool  # may the other mark group the digits of 1,234?


def read_table(options: Namespace, expected: Collection[str] = ()) -> Table:
    """Read `options.data`. A row that has all the `expected` names is taken as the header."""
    name = name_of(options.data)
    lines = io.StringIO(read_text(options.data, options.encoding), newline=None).readlines()
    try:
        longest = max(lines, key=len, default="")
        if len(longest) > LONGEST_LINE:
            line = lines.index(longest) + 1
            raise ValueError(f"line {line}: is longer than the limit of {LONGEST_LINE} characters")
        separator = separator_of(lines, expected, options.decimal)
        rows = list(split(lines, separator))
        if not rows:
            raise ValueError("line 1: the file is empty")
        sample = rows[:SAMPLE]
        width = usual_width(sample, separator)
        header: Row | None
        named = [i for i, row in enumerate(sample) if has_all(row, expected)]
        if named and options.header is not False:
            first, header = named[0], sample[named[0]]
        else:
            first, header = top(sample, width, options.header, lines)
        titles, rows = rows[:first], rows[first + (header is not None) :]
        if not rows:
            raise ValueError(f"line {sample[-1].line}: there are no rows of numbers to read")
        if header:
            header = completed(header, rows, width, lines[rows[0].line - 1])
            width = len(header.cells)
        rows = [row if len(row.cells) == width else fitted(row, width, separator) for row in rows]
    except ValueError as error:
        raise ValueError(f"{name}, {error}") from None
    mark = {"point": ".", "comma": ","}.get(options.decimal) or _decimal_mark(rows, separator)
    notes = [f"Skipped line {row.line}, above the table: {some(row.filled)[:60]}" for row in titles]
    return Table(name, notes, header, rows, mark, options.decimal is not None)


def _decimal_mark(rows: list[Row], separator: str) -> str | None:
    """The mark of the numbers that can be read one way only, in the first rows to have any."""
    for first in range(0, len(rows), 20):
        cells = [c for row in rows[first : first + 20] for c in row.cells if not c.isdecimal()]
        votes = Counter(found[0] for found in map(marks, cells) if len(found) == 1)
        if votes:
            return "," if votes[","] > votes["."] else "."
    # Spreadsheets that write decimal commas use semicolons or tabs, and put 1.200 beside 950.
    columns = zip(*[row.cells for row in rows[:SAMPLE]])
    mixed = any(len({"." in cell for cell in column if marks(cell)}) > 1 for column in columns)
    return None if separator == ";" or separator == "\t" and mixed else "."

"""From bytes to lines, and from lines to rows of cells. Nothing here holds more than a row."""

from __future__ import annotations

import csv
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import islice, tee
from typing import Any, NamedTuple

from .cells import is_word

MAX_COLUMNS, MAX_LINE = 2000, 1_000_000
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    line: int
    cells: list[str]
    beside: str = ""  # words to the right of the table

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def width(self) -> int:
        """Up to its last filled cell, since a separator may trail."""
        return max((i for i, cell in enumerate(self.cells, 1) if cell), default=0)


def lines_of(path: str, encoding: str, max_bytes: int | None) -> Iterator[str]:
    advice = "save it as CSV in UTF-8, or name its encoding with --encoding (gbk, cp1252, utf-16)"
    if path == "-" and sys.stdin is None:
        raise ValueError("line 1: there is nothing to read, because it is closed")
    file: Any
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        if hasattr(file, "peek") and file.peek(4).startswith(WORKBOOKS):
            raise ValueError("line 1: it is an Excel workbook or a zip archive; save it as CSV")
        try:
            text = io.TextIOWrapper(file, encoding)
        except LookupError:
            raise ValueError(f"--encoding: {encoding} is not a known text encoding") from None
        number, size, on_disk = 0, 0, 0 if path == "-" else os.fstat(file.fileno()).st_size
        try:
            while line := text.readline(MAX_LINE + 2):
                number, size = number + 1, size + len(line)
                if max_bytes and (size > max_bytes or on_disk > max_bytes):
                    raise ValueError(f"its size: is larger than the limit of {max_bytes >> 20} MB")
                if len(line) > MAX_LINE and len(line.rstrip("\n")) > MAX_LINE:
                    raise ValueError(f"line {number}: is over the limit of {MAX_LINE} characters")
                if "\0" in line:
                    raise ValueError(f"line {number}: has a NUL character; {advice}")
                yield line.removeprefix("\ufeff") if number == 1 else line
        except UnicodeError as error:
            number += 1 + getattr(error, "object", b"")[: getattr(error, "start", 0)].count(b"\n")
            raise ValueError(f"line {number}: is not {encoding}; {advice}") from None
        finally:
            text.detach()  # or it would close standard input


def split(lines: Iterable[str], separator: str, line: int = 1) -> Iterator[Row]:
    """Every row, from this line number on. A space stands for any run of spaces and tabs."""
    if separator == " ":
        lines = (text.replace("\t", " ").strip() for text in lines)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines, copy = tee(lines)
    reader, first = csv.reader(lines, delimiter=separator, skipinitialspace=True), line
    try:
        for cells, text in zip(reader, copy):
            if len(cells) > MAX_COLUMNS:
                raise ValueError(f"line {line}: has more than the limit of {MAX_COLUMNS} columns")
            more = first + reader.line_num - line - 1
            if more and not _are_one_row([text, *islice(copy, more)], separator):
                raise csv.Error
            yield Row(line, list(map(str.strip, cells)))
            line += 1 + more
    except csv.Error:
        raise ValueError(f"line {line}: a quote opens here and is not closed") from None


def _are_one_row(lines: list[str], separator: str) -> bool:
    """A quoted cell may hold line breaks. Stray quotes hold lines that look alike, as rows do."""
    first, *others = ([is_word(c.strip('" \n')) for c in line.split(separator)] for line in lines)
    return "".join(lines).count('"') % 2 == 0 and (len(first) == 1 or first not in others)

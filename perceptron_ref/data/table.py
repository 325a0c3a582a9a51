"""Finding the table in a text file. The first lines give its layout, and its rows are a stream."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice

from . import arff
from .cells import marks
from .header import Hints
from .layout import ONE_COLUMN, SAMPLE_LINES, SEPARATORS, Layout, chosen, has_all
from .rows import Row, lines_of, split
from .wording import counted, one_of, some

MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
LIBSVM = re.compile(r"[+-]?[\d.]+(\s+(qid:\d+|\d+:[\d.eE+-]+))+\s*(#.*\s*)?")
EXCELS_HINT = re.compile(r'"?sep=([^"\n])"?\s*', re.IGNORECASE)


class Table:
    def __init__(
        self,
        path: str | os.PathLike[str],
        hints: Hints,
        separator: str | None,
        decimal: str | None,
        encoding: str,
        skip_lines: int,
        max_bytes: int | None = None,
    ) -> None:
        self.name = "standard input" if path == "-" else os.fspath(path)
        self.mark = MARKS[one_of(decimal, "--decimal", *MARKS)] if decimal else None
        separator = SEPARATOR_NAMES.get(separator or "", separator)
        if separator is not None and (len(separator) != 1 or separator in '"\r\n\0'):
            raise ValueError(f"--separator: must be one character, tab or space, not {separator!r}")
        if not isinstance(skip_lines, int) or not 0 <= skip_lines < 10**9:
            raise ValueError(f"--skip-lines: must be a count of lines, not {skip_lines!r}")

        with self.named_errors():
            lines = lines_of(os.fspath(path), encoding, max_bytes)
            first = list(islice(lines, 1))
            if hint := EXCELS_HINT.fullmatch("".join(first)):
                separator = separator or hint[1]
            above = max(skip_lines, bool(hint))
            lines = islice(chain(first, lines), above, None)
            self.declared, self.first_line, lines = _past_arff_header(lines, above + 1)
            sample = list(islice(lines, SAMPLE_LINES))
            self.lines = chain(sample, lines)
            hints = hints._replace(header=False) if self.declared else hints
            self.layout = layout = self.layout_of(sample, separator, hints)
            if layout.fault:
                raise layout.fault
            if self.declared and len(self.declared) != layout.width:
                raise ValueError(
                    f"line {layout.rows[0].line}: has {layout.width} cells, "
                    f"but {len(self.declared)} attributes are declared"
                )
        headings = layout.header.cells if layout.header else [a.name for a in self.declared]
        self.headings = [unicodedata.normalize("NFC", name) for name in headings]
        self.notes = [f"Skipped {counted(skip_lines, 'line')}, as asked."] * bool(skip_lines) + [
            f"Skipped line {row.line}, above the table: {some(row.filled)[:60]}"
            for row in layout.titles
        ]

    def layout_of(self, sample: list[str], separator: str | None, hints: Hints) -> Layout:
        filled = [line.strip() for line in sample if line.strip()]
        if separator is None and filled and all(map(LIBSVM.fullmatch, filled)):
            raise ValueError("line 1: it is in LIBSVM's format, index:value; save it as CSV")
        present = [s for s in SEPARATORS if any(s in line for line in filled)]
        if self.mark == "," and all(map(marks, filled[1:] or filled)):
            present = [s for s in present if s != ","]
        tried = [separator] if separator else [ONE_COLUMN, *present]
        first, *layouts = [Layout(sample, s, self.first_line) for s in tried]

        for each in [first, *layouts]:
            headers = [row for row in each.sample if has_all(row, hints.names)]
            if headers and (each.splits or headers[0].width == 1):
                layouts = [each]
                break
        else:
            layouts = [each for each in layouts if each.splits or each.fault] or [first]
        if not any(each.sample for each in layouts):
            what = "is empty" if self.first_line == 1 else "has no rows from here on"
            raise layouts[0].fault or ValueError(f"line {self.first_line}: the file {what}")
        layouts = [each for each in layouts if each.sample]
        for layout in layouts:
            layout.read_top(hints)
        return chosen(layouts)

    def rows(self) -> Iterator[Row]:
        """Each row with a cell for each column. Empty rows are given too, except at the end."""
        layout, width, empty = self.layout, self.layout.width, 0
        heading = layout.header and not any(map(marks, layout.header.cells)) and layout.header.cells
        with self.named_errors():
            for row in split(self.lines, layout.separator, self.first_line):
                if row.line <= layout.last_above:
                    continue
                if not any(row.cells):
                    empty += len(row.cells) > 1 or width == 1
                    continue
                for before in range(empty, 0, -1):
                    yield Row(row.line - before, [""] * width)
                if row.cells == heading:
                    raise ValueError(f"line {row.line}: repeats the header; delete it")
                empty = 0
                yield row if len(row.cells) == width else layout.fitted(row)

    @contextmanager
    def named_errors(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.name}, {error}") from None


def marks_of_gaps(missing: Iterable[object] | None) -> list[str] | None:
    """The `missing` option as texts. It may be one mark, and a mark may be a number."""
    given = [missing] if isinstance(missing, (str, int, float)) else missing
    return None if given is None else [str(mark).strip() for mark in given]


def _past_arff_header(
    lines: Iterator[str], first: int
) -> tuple[list[arff.Attribute], int, Iterator[str]]:
    """What an ARFF file declares, the number of its first line of data, and the rest."""
    read = []
    for line in islice(lines, 10 * SAMPLE_LINES):
        read.append(line)
        if line.strip() and not line.lstrip().startswith("%"):
            break
    if not read or not read[-1].lstrip().lower().startswith("@relation"):
        return [], first, chain(read, lines)
    declared, last = arff.attributes(lines, first + len(read) - 1)
    return declared, last + 1, arff.csv_lines(lines, last + 1)

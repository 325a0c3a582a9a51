"""Finding the table in a text file. The first lines give its layout, and its rows are a stream."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice

from .cells import marks
from .layout import ONE_COLUMN, SAMPLE_LINES, SEPARATORS, Layout, chosen, has_all
from .rows import Row, lines_of, split
from .wording import one_of, some

MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
LIBSVM = re.compile(r"[+-]?[\d.]+(\s+(qid:\d+|\d+:[\d.eE+-]+))+\s*(#.*\s*)?")
ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)""", re.IGNORECASE)


class Table:
    """`names` are headings to expect, and `known` are labels; `predict` has them from its model."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        header: bool | None,
        separator: str | None,
        decimal: str | None,
        encoding: str,
        max_bytes: int | None = None,
        names: Sequence[str] = (),
        known: Collection[str] = (),
    ) -> None:
        self.name = "standard input" if path == "-" else os.fspath(path)
        self.mark = MARKS[one_of(decimal, "--decimal", *MARKS)] if decimal else None
        separator = SEPARATOR_NAMES.get(separator or "", separator)
        if separator is not None and (len(separator) != 1 or separator in '"\r\n\0'):
            raise ValueError(f"--separator: must be one character, tab or space, not {separator!r}")

        with self.named_errors():
            lines = lines_of(os.fspath(path), encoding, max_bytes)
            declared, self.first_line, lines = _past_arff_header(lines)
            self.quote = "'" if declared else '"'
            sample = list(islice(lines, SAMPLE_LINES))
            if declared and not any("'" in line for line in sample):
                self.quote = '"'
            self.lines = chain(sample, lines)
            self.layout = layout = self.layout_of(
                sample, separator, False if declared else header, names, known
            )
            if layout.fault:
                raise layout.fault
            if declared and len(declared) != layout.width:
                raise ValueError(
                    f"line {layout.rows[0].line}: has {layout.width} cells, "
                    f"but {len(declared)} attributes are declared"
                )
        headings = declared or (layout.header.cells if layout.header else None)
        self.headings = headings and [unicodedata.normalize("NFC", name) for name in headings]
        self.notes = [
            f"Skipped line {row.line}, above the table: {some(row.filled)[:60]}"
            for row in layout.titles
        ]

    def layout_of(
        self,
        sample: list[str],
        separator: str | None,
        header: bool | None,
        names: Sequence[str],
        known: Collection[str],
    ) -> Layout:
        filled = [line.strip() for line in sample if line.strip()]
        if separator is None and filled and all(map(LIBSVM.fullmatch, filled)):
            raise ValueError("line 1: it is in LIBSVM's format, index:value; save it as CSV")
        present = [s for s in SEPARATORS if any(s in line for line in filled)]
        if self.mark == "," and all(map(marks, filled[1:] or filled)):
            present = [s for s in present if s != ","]
        tried = [separator] if separator else [ONE_COLUMN, *present]
        first, *layouts = [Layout(sample, s, self.first_line, self.quote) for s in tried]

        for each in [first, *layouts]:
            headers = [row for row in each.sample if has_all(row, names)]
            if headers and (each.splits or headers[0].width == 1):
                layouts = [each]
                break
        else:
            layouts = [each for each in layouts if each.splits or each.fault] or [first]
        if not any(each.sample for each in layouts):
            raise layouts[0].fault or ValueError("line 1: the file is empty")
        layouts = [each for each in layouts if each.sample]
        for layout in layouts:
            layout.read_top(header, names, known)
        return chosen(layouts)

    def rows(self) -> Iterator[Row]:
        """Each row with a cell for each column. Empty rows are given too, except at the end."""
        layout, width, empty = self.layout, self.layout.width, 0
        heading = layout.header and not any(map(marks, layout.header.cells)) and layout.header.cells
        with self.named_errors():
            for row in split(self.lines, layout.separator, self.first_line, self.quote):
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


def _past_arff_header(lines: Iterator[str]) -> tuple[list[str], int, Iterator[str]]:
    """The names that an ARFF file declares, the number of its first line of data, and the rest."""
    read = []
    for line in islice(lines, 10 * SAMPLE_LINES):
        read.append(line)
        if line.strip() and not line.startswith("%"):
            break
    if not read or not read[-1].lstrip().lower().startswith("@relation"):
        return [], 1, chain(read, lines)
    names: list[str] = []
    for number, line in enumerate(lines, len(read) + 1):
        if line.strip().lower() == "@data":
            return names, number + 1, ("\n" if text.startswith("%") else text for text in lines)
        if match := ATTRIBUTE.match(line.strip()):
            names.append(match[1].strip("'\""))
    raise ValueError(f"line {len(read)}: starts an ARFF file, but no @data line follows")

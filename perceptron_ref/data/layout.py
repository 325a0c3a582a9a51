"""Which separator? Each is tried on the first lines, and those that the file bears out remain."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from .cells import NO_NUMBER, folded, is_word, marks
from .header import Hints, Question, Top, later_half
from .rows import Row, split
from .wording import counted, quoted

SEPARATORS = {"\t": "tab", ";": "';'", ",": "','", " ": "space"}
SAMPLE_LINES = 400
ONE_COLUMN = "\x1f"  # a separator that no file has


class Layout:
    """The first lines as one separator reads them. If that cannot be right, `fault` says why."""

    def __init__(self, lines: list[str], separator: str, first_line: int) -> None:
        self.separator, self.first_line, self.lines = separator, first_line, lines
        self.fault: ValueError | None = None
        self.header: Row | None = None
        self.sample: list[Row] = []
        is_cut = len(lines) >= SAMPLE_LINES  # perhaps inside a quoted cell, which we then close
        try:
            rows = split(lines + ['"'] * is_cut, separator, first_line)
            self.sample.extend(row for row in rows if row.filled)
        except ValueError as error:
            self.fault = error
        if is_cut and len(self.sample) > 2:
            self.sample.pop()
        self.rows, self.titles = self.sample, self.sample[:0]

        later = later_half(self.sample)
        widths, overall = Counter(r.width for r in later), Counter(r.width for r in self.sample)
        self.width = max(widths, key=lambda w: (widths[w], overall[w], w), default=0)
        filled, lengths = {len(r.filled) for r in later}, {len(r.cells) for r in later}
        if separator == "\t" and len(filled) == 1 < len(lengths):  # tabs that line up the columns
            self.width = filled.pop()
        self.splits = max(lengths, default=0) > 1 and (self.width > 1 or min(lengths) > 1)
        self.room = 0  # how many cells a row may have, with the notes beside the table

    def read_top(self, hints: Hints) -> None:
        """Find the header."""
        named = [i for i, row in enumerate(self.sample) if has_all(row, hints.names)]
        numbered = enumerate(self.lines, self.first_line)
        prose = {number for number, line in numbered if re.search("^[#%]|, ", line)}
        try:
            if named and hints.header is not False:
                start, header = named[0] + 1, named[0]
            else:
                top = Top(self.sample, self.separator, self.width, prose, hints)
                start, header = top.found(hints.header)  # type: ignore[assignment]
            self.rows = self.sample[start:]
            self.titles = [row for i, row in enumerate(self.sample[:start]) if i != header]
            self.last_above = self.sample[start - 1].line if start else 0
            if not self.rows:
                raise ValueError(
                    f"line {self.last_above}: the file ends here, with no column of numbers"
                )
            self.room = len(self.sample[-1 if header is None else header].cells)
            if header is not None:
                self.take_header(self.sample[header])
            for row in self.rows:
                self.fitted(row)
        except ValueError as error:
            self.fault = self.fault or error

    def take_header(self, header: Row) -> None:
        cells, first = header.cells, self.rows[0]
        text, row_names = self.lines[first.line - self.first_line], [r.cells[0] for r in self.rows]
        if cells[0] == "#" and len(cells) == self.width + 1:  # numpy writes it as a comment
            cells = cells[1:]
        elif len(cells) == self.width - 1:  # R gives its row names no heading
            counts = "," not in text and row_names == [str(i + 1) for i in range(len(row_names))]
            if counts or text.startswith('"') and len(set(row_names)) == len(row_names):
                cells = ["", *cells]
        elif self.separator == "\t" and cells[0] and len(header.filled) == self.width:
            cells = header.filled  # a tab may be doubled
        width = Row(0, cells).width
        if width + 1 == self.width <= len(cells) and all(is_word(r.filled[-1]) for r in self.rows):
            width += 1  # a column of labels with no name
        is_overrun = width < self.width and not any(self.has_a_note(r, width) for r in self.rows)
        if is_overrun or all(len(row.cells) < width for row in self.rows):
            has_points = any("." in cell for row in self.rows for cell in row.cells)
            is_split = is_overrun and self.separator == "," and not has_points
            raise ValueError(
                f"line {header.line}: has {counted(len(header.filled), 'cell')}, but those below "
                f"have {self.width}; give each column one name, or "
                + (
                    "put quotes round cells with a comma"
                    if is_split
                    else "to skip it, say --no-header"
                )
            )
        self.header, self.width = Row(header.line, cells[:width]), width

    def has_a_note(self, row: Row, width: int) -> bool:
        """Beside the table. A number that touches the table may be half of a split one."""
        return width < row.width <= len(row.cells) <= self.room and not marks(row.cells[width])

    def fitted(self, row: Row) -> Row:
        """The row with one cell for each column."""
        cells, width = row.cells, self.width
        if self.separator == "\t" and len(row.filled) == width < row.width and "" in cells[:width]:
            return Row(row.line, row.filled)  # a tab was doubled
        beside = " ".join(cells[width:]).strip()
        if len(cells) >= width and (not beside or self.has_a_note(row, width)):
            return Row(row.line, cells[:width], beside)
        hint = "; a comma inside a cell needs quotes" if self.separator == "," and beside else ""
        hint += "; if it is a note, delete it" * (len(row.filled) == 1)
        if row == self.sample[0]:
            hint += f"; if it is no example, say --skip-lines {row.line}"
        raise ValueError(
            f"line {row.line}: has {counted(len(cells), 'cell')}, starting {quoted(cells[0])}, "
            f"but the table has {counted(width, 'column')}{hint}"
        )

    def body(self) -> list[list[str]]:
        return [row.filled for row in later_half(self.sample)[:30]]

    def leaves_unsplit(self, separator: str) -> bool:
        """Has each row a cell of text from which that other separator would free numbers?"""

        def holds_numbers(cell: str) -> bool:
            parts = cell.split() if separator == " " else cell.split(separator)
            numbers = "".join("n" if marks(p.strip()) or p in NO_NUMBER else "-" for p in parts)
            return is_word(cell) and ("nn" if separator == " " else "n") in numbers

        return separator != self.separator and all(any(map(holds_numbers, r)) for r in self.body())


def has_all(row: Row, names: Sequence[str]) -> bool:
    return bool(names) and set(map(folded, names)) <= set(map(folded, row.cells))


def chosen(layouts: list[Layout]) -> Layout:
    """The one reading that the file bears out, among those with more than one column."""
    layouts = [
        layout
        for layout in layouts
        if layout.separator != " " or not any(map(layout.leaves_unsplit, ";,"))
    ] or layouts
    possible = [each for each in layouts if not each.fault or isinstance(each.fault, Question)]
    kept = [a for a in possible if not any(a.leaves_unsplit(b.separator) for b in possible)]
    kept = kept or possible
    headers = {each.header.line for each in kept if each.header}  # none is demoted to a title
    kept = [a for a in kept if not headers & {row.line for row in a.titles}] or kept

    # Spaces also stand inside cells, as in "class 1". So they rival another separator, even one
    # that has met a bad row, only if they leave nothing but numbers.
    others = [each for each in layouts if each.separator != " " and (each in kept or each.fault)]
    others = [each for each in others if not each.leaves_unsplit(" ")]
    if others and kept and kept[-1].separator == " ":
        has_words = any(is_word(cell) for row in kept[-1].body() for cell in row)
        kept = kept[:-1] if has_words or others[0].separator == "\t" else kept
    if len({str(each.body()) for each in kept}) > 1:
        options = " or ".join(f"--separator {SEPARATORS[each.separator]}" for each in kept)
        raise ValueError(f"line {kept[0].rows[0].line}: can be split in two ways; say {options}")
    return (kept or others or layouts)[0]

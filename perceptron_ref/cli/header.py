"""The top of a table: telling titles, the header and the first example apart."""

from __future__ import annotations

from .cells import MISSING, is_word, mostly_numbers
from .rows import Row, body, fitted

UNSURE = "may be a header or an example; say --header or --no-header"


def top(
    sample: list[Row], width: int, has_header: bool | None, lines: list[str]
) -> tuple[int, Row | None]:
    """Where the table starts, and its header if it has one."""
    if has_header is not None:
        first = next(i for i, row in enumerate(sample) if row.width >= width)
        return first, sample[first] if has_header else None

    later = [row.cells + [""] * width for row in body(sample)]
    numeric = [j for j in range(width) if mostly_numbers(cells[j] for cells in later)]
    if not numeric:
        raise ValueError(f"line {sample[-1].line}: the file ends with no column of numbers found")

    def tally(row: Row) -> tuple[int, int]:
        """How many numbers and how many words the row has in the columns of numbers."""
        cells = [
            row.cells[j] for j in numeric if j < len(row.cells) and row.cells[j] not in MISSING
        ]
        words = sum(map(is_word, cells))
        return len(cells) - words, words

    def is_example(row: Row) -> bool:
        numbers, words = tally(row)
        if numbers or words:
            return numbers > words and row.width >= min(width, 2)
        return row.width >= width

    def is_title(row: Row) -> bool:
        incomplete_example = tally(row) == (0, 0) and len(row.cells) >= width
        return any(map(str.isalpha, "".join(row.cells))) and not incomplete_example

    start = next((i for i, row in enumerate(sample) if is_example(row)), len(sample) - 1)
    wide = [i for i in range(start) if sample[i].width >= width]
    wide = wide or [i for i in range(start) if sample[i].width == width - 1 > 1]
    if not wide:
        if _counts_the_columns(sample[start:], numeric):
            raise ValueError(f"line {sample[start].line}: {UNSURE}")
        while start and not is_title(sample[start - 1]):
            start -= 1
        return start, None

    wordy = [i for i in wide if not tally(sample[i])[0]]
    if not wordy or _shares_a_label(sample[wordy[-1]], sample[start:]):
        raise ValueError(f"line {sample[wide[-1]].line}: {UNSURE}")
    first = wordy[-1]
    if first - 1 in wide:
        above, below = sample[first - 1 : first + 1]
        prose = ", " in lines[above.line - 1] and ", " not in lines[below.line - 1]
        if above.line + 1 == below.line and len(above.filled) == below.width and not prose:
            raise ValueError(
                f"lines {above.line} and {below.line}: both look like headers; keep one"
            )
    return first, sample[first]


def _shares_a_label(row: Row, rows: list[Row]) -> bool:
    """Is it an example with a slip in its numbers? Such a row ends with a label, not a name."""
    slips = [cell for cell in row.filled[:-1] if not any(map(str.isalpha, cell[:1]))]
    return bool(slips) and any(other.filled[-1:] == row.filled[-1:] for other in rows)


def _counts_the_columns(rows: list[Row], numeric: list[int]) -> bool:
    """Does the first row read 0, 1, 2 or 2019, 2020, and stand out from those below it?"""
    first, *others = [row.cells for row in rows if len(row.cells) == len(rows[0].cells)]
    counts = [cell for cell in first if cell and not is_word(cell)]
    if len(others) < 2 or len(counts) < 2 or not all(c.isdecimal() and len(c) < 5 for c in counts):
        return False
    if [int(cell) for cell in counts] != [int(counts[0]) + k for k in range(len(counts))]:
        return False

    columns = [set(column) for column in zip(*others)]
    odd_ones = [
        j not in numeric
        and (not is_word(cell) or 4 * len(column) <= len(others))
        or column == {"0", "1"}
        for j, (cell, column) in enumerate(zip(first, columns))
        if cell not in column
    ]
    decimals = any("." in cell for column in columns for cell in column)
    years = 1900 < int(counts[0]) < 2100 and not any(c[:2] == counts[0][:2] for c in others[0])
    return any(odd_ones) or years or not first[0] or decimals and len(counts) > 2


def completed(header: Row, rows: list[Row], width: int, line: str) -> Row:
    """The header with one name for each column. `line` is the first row as it was written."""
    cells = header.cells
    if cells[0] == "#" and len(cells) == width + 1:  # numpy writes the header as a comment
        return Row(header.line, cells[1:])
    if len(cells) == width - 1:  # R gives its row names no heading
        names = [row.cells[0] for row in rows]
        counts = "," not in line and names == [str(i + 1) for i in range(len(rows))]
        if counts or line.startswith('"') and len(set(names)) == len(names):
            return Row(header.line, ["", *cells])
    if len(header.filled) == width < header.width and len(rows[0].cells) < header.width:
        return Row(header.line, header.filled)  # a tab was doubled
    return fitted(header, max(width, header.width), "")

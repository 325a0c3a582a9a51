"""Rows that are no examples: totals, means and other statistics of the rows around them."""

from __future__ import annotations

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count, takewhile

from .cells import MISSING, NO_NUMBER, folded, rough_number
from .columns import Column
from .wording import quoted

Statistic = Callable[[list[float]], float]
TOTAL = "(sub-?)?totals?|totale|(zwischen)?summe|(ins)?gesamt|合计|总计"
MEAN = "mean|average|avg|mittelwert|durchschnitt|moyenne|promedio|平均"
SURE = re.compile(rf"((\w+ )?({TOTAL}|{MEAN}|sum|median)|std\.? ?dev|standard deviation)[.:]?")
STATISTICS: dict[str, list[Statistic]] = {
    f"{TOTAL}|sum|all|overall": [sum],
    f"{MEAN}|media|all|overall": [statistics.fmean],
    "median|50%": [statistics.median],
    "25%|q1": [lambda numbers: statistics.quantiles(numbers, method="inclusive")[0]],
    "75%|q3": [lambda numbers: statistics.quantiles(numbers, method="inclusive")[2]],
    "min|minimum": [min],
    "max|maximum": [max],
    "count": [len],
    "range": [lambda numbers: max(numbers) - min(numbers)],
    "sd|std|stdev|stddev|dev|deviation|standardabweichung": [statistics.stdev, statistics.pstdev],
    "var|variance": [statistics.variance, statistics.pvariance],
}
ANY_WORD = re.compile(rf"(?<!\w)({'|'.join(STATISTICS)})(?!\w)")
MAX_COMPARED = 50  # a label on more rows than this is a class


def totals_among(
    columns: Sequence[Column], used: Sequence[Column]
) -> Iterator[tuple[int, ValueError]]:
    """Each such row, with the question to ask about it. `used` are the columns that may be read."""
    numeric = [column for column in used if column.is_numeric and not column.is_row_numbers]
    labelled = {row: column for column in reversed(columns) for row in _labelled_rows(column)}
    advice = "looks like a row of totals or statistics; say --totals skip, or --totals keep"
    if not columns[0].table.headings:
        advice += " (or --header, if it is the first line and names the columns)"
    found: set[int] = set()
    sure = {row for row, column in labelled.items() if _is_sure(column, row)}
    for row, column in sorted(labelled.items())[: 20 * MAX_COMPARED]:
        cell, beside = column.cells[row], {row}
        for step in (-1, 1):  # statistics stand together, and none is made from the others
            beside.update(takewhile(labelled.__contains__, count(row, step)))
        if row in sure or _agrees(numeric, row, folded(cell), sure | found | beside):
            found.add(row)
            if column.is_numeric or all(c.cells[row] not in NO_NUMBER for c in numeric):
                yield row, column.error_at(row, f"{quoted(cell)} {advice}")

    rows = [row for row in range(len(columns[0].cells))[-20:] if row not in found]
    rows = [row for row in rows if numeric and all(c.cells[row] not in NO_NUMBER for c in numeric)]
    texts = [column.cells for column in used if not column.is_numeric]
    for row, following in list(zip(rows, [*rows[1:], None]))[-2:]:
        is_last = following is None or _matches(
            numeric, following, _above(row, found), statistics.fmean
        )
        has_no_class = all(c[row] in MISSING or c.count(c[row]) == 1 for c in texts)
        if is_last and has_no_class and _is_sum(numeric, row, _above(row, found)):
            what = f"each number is the sum of those above, so this {advice}"
            yield from ((each, numeric[0].error_at(row, what)) for each in rows if each >= row)


def _above(row: int, left_out: set[int]) -> list[int]:
    return [other for other in range(row) if other not in left_out]


def _labelled_rows(column: Column) -> list[int]:
    if re.fullmatch(r"[\d.,eE+-]*", "".join(column.present)):
        return []
    counts = Counter(column.cells)
    labels = {cell for cell in counts if len(cell) < 40 and ANY_WORD.search(folded(cell))}
    labels = {c for c in labels if counts[c] <= MAX_COMPARED or re.fullmatch(TOTAL, folded(c))}
    return [row for row, cell in enumerate(column.cells) if cell in labels]


def _is_sure(column: Column, row: int) -> bool:
    """Could the label be nothing else? "Average" could, if other rows have it too."""
    label = folded(column.cells[row])
    is_no_class = re.search(TOTAL, label) or column.cells.count(column.cells[row]) == 1
    return column.is_numeric or bool(SURE.fullmatch(label) and is_no_class)


def _agrees(numeric: Sequence[Column], row: int, label: str, labelled: set[int]) -> bool:
    """Max may be a person. Are the numbers that statistic of all the rows, or of those above?"""
    above = range(max([-1] + [other for other in labelled if other < row]) + 1, row)
    everything = range(len(numeric[0].cells) if numeric else 0)
    return any(
        len(rows) > 1 and _matches(numeric, row, [r for r in rows if r not in labelled], function)
        for words, functions in STATISTICS.items()
        if re.search(rf"(?<!\w)({words})(?!\w)", label)
        for function in functions
        for rows in ([everything, above] if function in (sum, statistics.fmean) else [everything])
    )


def _is_sum(numeric: Sequence[Column], row: int, rows: list[int]) -> bool:
    # A sum of one or two terms happens by chance, in a truth table for one.
    return _matches(numeric, row, rows, sum) and any(
        sum(rough_number(column.cells[other]) != 0 for other in rows) > 2 for column in numeric
    )


def _matches(numeric: Sequence[Column], row: int, rows: list[int], function: Statistic) -> bool:
    def holds(cell: str, mark: str, values: list[float]) -> bool:
        places = min(len(cell.partition(mark)[2]), 30)
        is_rounded = places or function not in (sum, min, max, len)
        try:
            expected = function([values[r] for r in rows if values[r] == values[r]])
        except (ValueError, OverflowError):  # too few numbers, or too large
            return False
        slack = 0.51 * 10.0**-places * is_rounded + (1e-3 if function is sum else 1e-9) * abs(
            expected
        )
        return abs(values[row] - expected) <= slack

    given = [column for column in numeric if column.cells[row] not in NO_NUMBER]
    return bool(given) and all(
        any(holds(column.cells[row], *reading) for reading in column.rough_numbers.items())
        for column in given
    )

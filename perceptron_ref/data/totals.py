"""Rows that are no examples: totals, means and other statistics of the rows around them."""

from __future__ import annotations

import math
import re
import statistics
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import count, takewhile

from .cells import NUMERALS, folded, rough_number, without_unit
from .columns import Column
from .numbers import rough_numbers
from .wording import quoted

Statistic = Callable[[list[float]], float]
TOTAL = "(sub-?)?totals?|totale|(zwischen)?summe|(ins)?gesamt|gesamtergebnis|合计|总计"
MEAN = "mean|average|avg|mittelwert|durchschnitt|moyenne|promedio|平均"
SURE = re.compile(rf"((\w+ )?({TOTAL}|{MEAN}|sum|median)|std\.? ?dev|standard deviation)[.:]?")
SUM_OR_MEAN: list[Statistic] = [sum, lambda numbers: sum(numbers) / len(numbers)]
STATISTICS: dict[str, list[Statistic]] = {
    f"{TOTAL}|{MEAN}|sum|all|overall": SUM_OR_MEAN,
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
ADVICE = "looks like a row of totals or statistics; say --totals skip, or --totals keep"


def totals_among(columns: Sequence[Column], used: Sequence[Column]) -> dict[int, ValueError]:
    """Each such row, with the question to ask about it. `used` are the columns that may be read."""
    numeric = [column for column in used if column.kind == "number" and not column.is_row_numbers]
    readings, everything = cache(rough_numbers), range(len(columns[0].cells))

    def numbers_in(row: int) -> list[Column]:
        given = [c for c in numeric if c.cells[row] not in c.no_number]
        return [c for c in given if not math.isnan(rough_number(c.cells[row]))]

    def holds(row: int, functions: list[Statistic], span: range, but: Collection[int]) -> bool:
        """Is each number of the row one of these statistics of the rows in the span?"""
        given = numbers_in(row)
        return bool(given) and all(
            any(
                _is_one_of(
                    functions, _terms(x, span, but), x[row], _places(c.cells[row], mark), given
                )
                for mark, x in readings(c).items()
            )
            for c in given
        )

    def is_no_chance(row: int, span: range) -> bool:
        values = [next(iter(readings(column).values())) for column in numbers_in(row)]
        terms = ((x[row], _terms(x, span, found)) for x in values)
        return any(own not in others and len(others) - others.count(0) > 2 for own, others in terms)

    # By its words. Max may be a person, so most words count only if the numbers agree.
    labelled = {row: column for column in reversed(columns) for row in _labelled_rows(column)}
    sure = {row for row, column in labelled.items() if _is_sure(column, row)}
    found: dict[int, ValueError] = {}
    for row, column in sorted(labelled.items())[: 20 * MAX_COMPARED]:
        but = sure | set(found)  # statistics stand together, and none is made from the others
        but.update(*[takewhile(labelled.__contains__, count(row, step)) for step in (-1, 1)])
        since = range(max([-1] + [other for other in but if other < row]) + 1, row)
        if row in sure or any(
            len(span) > 1 and holds(row, functions, span, but)
            for words, functions in STATISTICS.items()
            if re.search(rf"(?<!\w)({words})(?!\w)", folded(column.cells[row]))
            for span in [everything, since][: 1 + (functions is SUM_OR_MEAN)]
        ):
            found[row] = column.error_at(row, f"{quoted(column.cells[row])} {ADVICE}")

    # By its numbers alone.
    for row, span in [*((row, range(row)) for row in everything[-8:]), (0, everything[1:])]:
        is_open = row not in found and not any(_shows_an_example(c, row) for c in used)
        if is_open and holds(row, SUM_OR_MEAN, span, found) and is_no_chance(row, span):
            what = f"each number is its column's sum or mean, so this {ADVICE}"
            found[row] = numeric[0].error_at(row, what)
    return {row: found[row] for row in sorted(found) if numbers_in(row) or not numeric}


def _labelled_rows(column: Column) -> list[int]:
    if NUMERALS.fullmatch("".join(column.present)):
        return []
    counts = column.counts
    labels = {cell for cell in counts if len(cell) < 40 and ANY_WORD.search(folded(cell))}
    labels = {c for c in labels if counts[c] <= MAX_COMPARED or re.fullmatch(TOTAL, folded(c))}
    labels = {c for c in labels if not column.unit or without_unit(c)[1] != column.unit}
    return [row for row, cell in enumerate(column.cells) if cell in labels] if labels else []


def _is_sure(column: Column, row: int) -> bool:
    """Could the label be nothing else? "Average" could, if other rows have it too."""
    label = folded(column.cells[row])
    is_no_class = re.search(TOTAL, label) or column.counts[column.cells[row]] == 1
    return column.kind == "number" or bool(SURE.fullmatch(label) and is_no_class)


def _shows_an_example(column: Column, row: int) -> bool:
    """By a date, or by a label that some other rows have."""
    if column.kind == "date":
        return any(map(str.isdigit, column.cells[row]))
    return column.kind != "number" and 1 < column.counts[column.cells[row]] < len(column.cells)


def _terms(values: list[float], span: range, but: Collection[int]) -> list[float]:
    terms = values[span.start : span.stop]
    for row in sorted(filter(span.__contains__, but), reverse=True):
        del terms[row - span.start]
    return list(filter(math.isfinite, terms)) if math.isnan(sum(terms)) else terms


def _places(cell: str, mark: str) -> int:
    return min(len(without_unit(cell)[0].partition(mark)[2]), 30)


def _is_one_of(
    functions: list[Statistic], terms: list[float], value: float, places: int, given: list[Column]
) -> bool:
    """To the printed digits, and a sum to 0.1%. Few whole numbers could agree by chance."""
    for function in functions:
        try:
            expected = function(terms)
        except (ValueError, ArithmeticError):  # too few numbers, or too large
            continue
        may_be_whole = function not in (sum, min, max, len, SUM_OR_MEAN[1] if len(given) < 3 else 0)
        slack = 0.51 * 10.0**-places * bool(places or may_be_whole)
        slack += (1e-3 if function is sum else 1e-9) * abs(expected)
        if abs(value - expected) <= slack < math.inf:
            return True
    return False

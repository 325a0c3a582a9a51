"""What one cell can be: missing, a number with a decimal point or comma, a date, or a word."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, timezone
from fractions import Fraction

from .wording import quoted

MISSING = {"", "?", "NA", "Na", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null"}
NO_NUMBER = MISSING | {"None"}  # among labels, None is a label
MAX_DIGITS = 100


def _spelling(mark: str, group: str) -> re.Pattern[str]:
    digits = rf"(\d+|[1-9]\d?\d?([{group} ']\d\d\d?)*[{group} ']\d\d\d)"
    decimals = r"\.\d*" if mark == "." else r",\d+"
    return re.compile(rf"[+-]?({digits}({decimals})?|[{mark}]\d+)([eE][+-]?\d+)?", re.ASCII)


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
NUMERALS = re.compile(r"[\d.,eE+-]*")
PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9]*)?")
CURRENCY = r"(?:[A-Z]{0,2}[$¢£¥฿₠-₿]|[A-Z]{3}(?= ))?"
SUFFIX = r"(?:(?!(?:st|nd|rd|th)$)[^\d\s.,:+)–-]\D{0,15})?"  # 3rd is a name
AMOUNT = rf"([+−-]?)({CURRENCY})\s?([+−-]?[\d.,'\s]*\d(?:[eE][+-]?\d+)?)\s?({SUFFIX})"
DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d?:\d\d(:\d\d(\.\d{3}|\.\d{6})?)?(Z|[+-]\d\d:\d\d)?)?")


def folded(text: str) -> str:
    """The text without differences of letter case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _ascii(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")


def marks(cell: str) -> str:
    """The decimal marks with which the cell reads as a number: none, one, or both."""
    return "".join(mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(_ascii(cell)))


def has_two_values(cell: str) -> bool:
    """As 1,234 and 1.234 have."""
    return any(mark in _ascii(cell) for mark in ".,") and marks(cell) == ".,"


def is_word(cell: str) -> bool:
    return cell not in NO_NUMBER and not marks(cell)


def could_mark_a_gap(cell: str) -> bool:
    """#DIV/0! could. What starts like a number, as <1% does, holds a value."""
    return not re.match(r"\W*\d", cell)


def are_mostly_numbers(cells: Iterable[str]) -> bool:
    """Then a word among them is a slip to report, and does not make them all text."""
    numbers = [
        bool(PLAIN.fullmatch(cell) or marks(cell))
        for cell in cells
        if cell not in NO_NUMBER and cell.strip("-–—.*")
    ]
    return 2 * sum(numbers) >= len(numbers) > 0


def without_unit(cell: str) -> tuple[str, str]:
    """The number and the unit of an amount such as $5 or 5 cm. Other cells have no unit."""
    could_be = not NUMERALS.fullmatch(cell) and re.search(r"\d", cell)
    match = could_be and re.fullmatch(AMOUNT, cell)  # slow to compile, so only when it is needed
    if match and (unit := match[2] + match[4]) and marks(number := match[1] + match[3]):
        return number, unit
    return cell, ""


def shared_unit(cells: Sequence[str]) -> str:
    """The unit that most of these values have, if several have it."""
    if NUMERALS.fullmatch("".join(cells)):
        return ""
    units = Counter(without_unit(cell)[1] for cell in set(cells) - NO_NUMBER)
    return next((unit for unit, n in units.items() if n > max(1, sum(units.values()) / 2)), "")


def marked(cells: Iterable[str], missing: Sequence[str]) -> set[str]:
    """These marks of a gap, and the cells that surely have the value of one."""
    values = {rough_number(mark) for mark in missing if marks(mark)}
    equal = (cell for cell in set(cells) if rough_number(cell) in values) if values else ()
    return {*missing, *(cell for cell in equal if not has_two_values(without_unit(cell)[0]))}


def python_number(cell: str, mark: str) -> str:
    """The number as Python spells it."""
    if mark not in marks(cell):
        problem = f"does not fit the decimal mark, {mark!r}" if marks(cell) else "is not a number"
        raise ValueError(f"{quoted(cell)} {problem}")
    text = re.sub("[, ']" if mark == "." else "[. ']", "", _ascii(cell)).replace(",", ".")
    if len(text) > MAX_DIGITS:
        raise ValueError(f"{quoted(cell)} is longer than the limit of {MAX_DIGITS} digits")
    if abs(int(text.lower().partition("e")[2] or 0)) > 400 or math.isinf(float(text)):
        raise ValueError(f"{quoted(cell)} is beyond the limit of size, which is that of a float")
    return text


def rough_number(cell: str, mark: str = ".") -> float:
    """For comparing rows before the decimal mark is known. What is no number is nan."""
    if mark == "." and PLAIN.fullmatch(cell):
        return float(cell)
    cell, _ = without_unit(cell)
    try:
        return float(python_number(cell, mark if mark in marks(cell) else marks(cell)[:1] or mark))
    except ValueError:
        return math.nan


def days(cell: str, form: str | None = None) -> Fraction:
    """A date, in ISO's form or in one of strptime's, as days since 1970-01-01."""
    try:
        if form:
            moment = datetime.strptime(cell, form)
        else:
            padded = cell[:11] + "0" * (cell[12:13] == ":") + cell[11:].replace("Z", "+00:00")
            moment = datetime.fromisoformat(padded if DATE.fullmatch(cell) else "")
    except (ValueError, re.error):
        raise ValueError(f"{quoted(cell)} is not a date like {form or '2024-12-31'}") from None
    start = datetime(1970, 1, 1, tzinfo=timezone.utc if moment.tzinfo else None)
    return Fraction((moment - start) // timedelta(microseconds=1), 86400 * 10**6)


def is_date(cell: str, form: str) -> bool:
    try:
        days(cell, form)
    except ValueError:
        return False
    return True


def in_order(labels: Iterable[str]) -> Sequence[str]:
    """Sorted, and so that of two labels the one that means yes comes last."""
    found = sorted(set(labels))
    if all(map(marks, found)):
        return sorted(found, key=rough_number)
    return sorted(
        found, key=lambda s: len(found) == 2 and folded(s) in ["true", "t", "yes", "y", "+"]
    )

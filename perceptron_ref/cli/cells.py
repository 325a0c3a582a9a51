"""What one cell can be: missing, a number with a decimal point or comma, or a word."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable

MISSING = {"", "?", "NA", "Na", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null"}
MAX_DIGITS = 100


def _spelling(mark: str, group: str) -> re.Pattern[str]:
    digits = rf"(\d+|[1-9]\d?\d?([{group} ']\d\d\d?)*[{group} ']\d\d\d)"
    return re.compile(rf"[+-]?({digits}([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?", re.ASCII)


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
AMOUNT = re.compile(r"-?([$€£¥₹] ?|[A-Z]{3} )?-?\d[\d.,']*\s?([^\d\s.,]\D{0,7})?")


def folded(text: str) -> str:
    """The text without differences of letter case, width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _ascii(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")


def marks(cell: str) -> list[str]:
    """The decimal marks with which the cell reads as a number: none, one, or for 1,234 both."""
    return [mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(_ascii(cell))]


def is_word(cell: str) -> bool:
    return cell not in MISSING and not marks(cell)


def mostly_numbers(cells: Iterable[str]) -> bool:
    votes = [bool(marks(cell)) for cell in cells if cell not in MISSING]
    return 2 * sum(votes) >= len(votes) > 0


def python_number(cell: str, mark: str | None, grouping: bool) -> str:
    """The number as Python spells it. `mark` is the file's decimal mark, if that is known."""
    text, possible = _ascii(cell), marks(cell)
    shown = repr(cell if len(cell) <= 30 else cell[:27] + "...")
    if not possible:
        raise ValueError(f"{shown} is not a number; correct it, or leave the cell empty")
    other = ".,".replace(mark or " ", "")
    if mark and mark not in possible:
        raise ValueError(f"{shown} does not fit the file's decimal mark, {mark!r}")
    if any(c in text for c in other) and len(possible) == 2 and not grouping:
        raise ValueError(f"{shown} can be read two ways; say --decimal point or --decimal comma")
    if (mark or possible[0]) == ",":
        text = text.replace(".", "").replace(",", ".")
    text = re.sub("[, ']", "", text)

    if len(text) > MAX_DIGITS:
        raise ValueError(f"{shown} is longer than the limit of {MAX_DIGITS} digits")
    if abs(int(text.lower().partition("e")[2] or 0)) > 400 or math.isinf(float(text)):
        raise ValueError(f"{shown} is beyond the limit of size, which is that of a float")
    return text

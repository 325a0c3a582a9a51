"""Reading numbers exactly."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Any

from ..core import Number, Vector, checks
from ..core.text import figure


def exact(numbers: Any) -> Any:
    """A number as a Fraction, or nested sequences of numbers as tuples of Fractions.

    A float is read as the decimal that it prints as, so 0.1 is one tenth.

    >>> exact([[0.1, 2]])
    ((Fraction(1, 10), Fraction(2, 1)),)
    """
    return _exact(numbers, "numbers")


def _exact(numbers: Any, place: str) -> Any:
    if type(numbers) not in (int, float, Fraction) and checks.is_sequence(
        numbers := checks.as_python(numbers)
    ):
        return tuple(_exact(item, f"{place}[{i}]") for i, item in enumerate(numbers))
    return Fraction(*_ratio(checks.number(numbers, place)))


def _ratio(number: Number) -> tuple[int, int]:
    return (Decimal(repr(number)) if isinstance(number, float) else number).as_integer_ratio()


def over_one_denominator(numbers: Iterable[Number]) -> tuple[list[int], int]:
    """Checked numbers as numerators over one denominator. Ints are far faster than Fractions."""
    ratios = list(map(_ratio, numbers))
    common = lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def spelled(number: Number) -> str:
    """A decimal where that is exact, and else a fraction, unless it would fill a line."""
    text, fraction = figure(number, 9), exact(number)
    if not text.startswith("~"):
        return text
    if max(abs(fraction.numerator), fraction.denominator) < 10**30:
        return str(fraction)
    return figure(number)


def point(x: Vector) -> str:
    return f"({','.join(map(spelled, x))})"

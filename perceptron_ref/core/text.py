"""Numbers as text, including exact ones with more digits than Python will print."""

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

FLOAT_DIGITS = 15 if 1.0 + 1e-15 > 1.0 else 6  # most boards have single precision


def figure(number: "Any", digits: int = 6) -> str:
    """The number as a decimal: exact if twice `digits` suffice, else rounded and marked ~.

    >>> from fractions import Fraction
    >>> figure(Fraction(3, 10)), figure(Fraction(1, 3)), figure(0.1 + 0.2), figure(10**5000 + 1)
    ('0.3', '~0.333333', '~0.3', '~1e+5000')
    >>> figure(0.1 + 0.2, digits=17)
    '0.30000000000000004'
    """
    if isinstance(number, int) and abs(number) < 10**30:
        return str(int(number))
    if number and not isinstance(number, float) and not 1e-300 < abs(number) < 1e300:
        top, bottom = (number, 1) if isinstance(number, int) else number.as_integer_ratio()
        power = (len(hex(top)) - len(hex(bottom))) * 120412 // 100000  # times log10(16)
        near_one = top * 10 ** max(0, 20 - power) // (bottom * 10 ** max(0, power - 20)) / 10**20
        text, rest = f"{near_one:.{digits - 1}e}".split("e")
        return f"~{figure(float(text), 17)}e{power + int(rest):+d}"
    text = f"{float(number) + 0.0:.{min(2 * digits, FLOAT_DIGITS)}g}"  # + 0.0 turns -0.0 into 0.0
    if not isinstance(number, int) and type(number)(text) == number:
        return text
    if isinstance(number, float) and digits >= 17 and FLOAT_DIGITS > 6:
        return repr(number)
    digits = min(digits, FLOAT_DIGITS)
    rounded = float(f"{float(number):.{digits}g}")
    return f"~{rounded:.{max(digits, min(12, FLOAT_DIGITS))}g}"  # so millions need no exponent


def shown(value: "Any") -> str:
    """repr(value), except that a number too long for Python to print is rounded."""
    try:
        return repr(value)
    except ValueError:
        if isinstance(value, (tuple, list)):
            return "(" + ", ".join([shown(item) for item in value]) + ")"
        return figure(value)

"""Numbers as text, including exact ones with more digits than Python will print."""

from .aliases import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


def figure(number: "Any", digits: int = 6) -> str:
    """The number as a decimal: exact if twice `digits` suffice, else rounded and marked ~.

    >>> from fractions import Fraction
    >>> figure(Fraction(3, 10)), figure(Fraction(1, 3)), figure(0.1 + 0.2), figure(10**5000 + 1)
    ('0.3', '~0.333333', '~0.3', '~1e+5000')
    >>> figure(0.1 + 0.2, digits=17)
    '0.30000000000000004'
    """
    if isinstance(number, int) and abs(number) < 10**30:
        return str(number + 0)
    if isinstance(number, float):
        text = repr(number + 0.0)  # adding zero clears the sign of -0.0
        if len(text.split("e")[0].replace(".", "").strip("-0")) <= 2 * digits:
            return text[:-2] if text.endswith(".0") else text
    elif number and not 1e-300 < abs(number) < 1e300:
        return "~" + _beyond_floats(number, digits)
    else:
        text = f"{float(number) + 0.0:.{min(2 * digits, 15)}g}"
        if not isinstance(number, int) and type(number)(text) == number:
            return text
    text = f"{float(number):.{digits}g}"
    return "~" + (f"{float(text):.0f}" if 1e6 <= abs(float(text)) < 1e12 and "e" in text else text)


def _beyond_floats(number: "Any", digits: int) -> str:
    exponent = 0
    while abs(number) > 10**30:
        number = number // 10**10 if isinstance(number, int) else number / 10**10
        exponent += 10
    while abs(number) < 1:
        number *= 10**20
        exponent -= 20
    mantissa, rest = f"{float(number):.{digits - 1}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{exponent + int(rest):+d}"


def shown(value: "Any") -> str:
    """repr(value), except that a number too long for Python to print is rounded."""
    try:
        return repr(value)
    except ValueError:
        if isinstance(value, (tuple, list)):
            return "(" + ", ".join([shown(item) for item in value]) + ")"
        return figure(value)

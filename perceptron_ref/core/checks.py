"""Each check returns its input in Python's own types, or says where and why it is bad.

Rows, columns and items are counted from 0, as Python indexes them.
"""

from . import TYPE_CHECKING, Examples, Number, Numbers, Rows
from .text import figure, shown

if TYPE_CHECKING:
    from typing import Any

INFINITY = float("inf")


BUILTIN_NUMBERS = {int, float}


class CheckedRows(tuple):  # type: ignore[type-arg]
    """Rows that have been through `matrix`. They cannot change, so once is enough."""


def as_python(value: "Any") -> "Any":
    """Turn numpy, scipy and pandas objects into Python's own, whose integers never wrap around."""
    if hasattr(value, "itertuples"):  # as one array, a frame's ints would be rounded to floats
        return list(value.itertuples(index=False, name=None))
    for method in ("toarray", "to_numpy", "__array__"):
        if hasattr(value, method) and not hasattr(value, "filled"):  # that would drop a mask
            value = getattr(value, method)()
    if hasattr(value, "dtype") and value.dtype.kind in "mM":  # nanoseconds would become ints
        value = value.astype(value.dtype.kind + "8[us]")
    return value.tolist() if hasattr(value, "tolist") else value  # a masked cell becomes None


def brief(value: object) -> str:
    text = shown(value)
    return text if len(text) <= 40 else text[:37] + "..."


def number(value: "Any", place: str) -> Number:
    if type(value) is int or type(value) is float and value - value == 0.0:
        return value
    value = as_python(value)
    if isinstance(value, (bool, int)):
        return int(value)
    if hasattr(value, "denominator"):
        return value  # type: ignore[no-any-return]
    if not isinstance(value, float) and not hasattr(value, "is_finite"):  # a Decimal has it
        kind = "the text " if isinstance(value, str) else ""
        raise TypeError(f"{place}: {kind}{brief(value)} is not a number")
    if value != value or abs(value) == INFINITY:
        raise ValueError(f"{place}: {value} is not a finite number")
    return value  # type: ignore[no-any-return]


def number_like(value: "Any", place: str, others: "Any") -> Number:
    """A float is read as a Fraction if one of the others is, so that what is exact stays so."""
    checked = number(value, place)
    for other in others:
        if isinstance(checked, float) and not isinstance(other, (int, float)):
            checked = type(other)(repr(checked))
    return checked


def sequence(values: "Any", place: str, of: str) -> "tuple[Any, ...]":
    if type(values) is not tuple and type(values) is not list:
        values = as_python(values)
        if not is_sequence(values):
            raise TypeError(f"{place}: expected a sequence of {of}, not {brief(values)}")
    return tuple(values)


def is_sequence(values: "Any") -> bool:
    try:
        iter(values)
    except TypeError:
        return False
    # Sets and dicts have no order to rely on, and text is not a row of letters.
    return not isinstance(values, (str, bytes, dict, set, frozenset))


def are_finite_builtins(values: "Any") -> bool:
    """Are these all finite floats or ints? That is the usual case, and the quick one."""
    return BUILTIN_NUMBERS.issuperset(map(type, values)) and are_finite(values)


def vector(values: "Any", place: str, size: "int | None" = None, item: str = "item") -> Numbers:
    numbers = sequence(values, place, "numbers")
    if size is not None and len(numbers) != size:
        raise ValueError(f"{place}: has length {len(numbers)}, but must have length {size}")
    if are_finite_builtins(numbers):
        return numbers
    return tuple([number(value, f"{place}, {item} {i}") for i, value in enumerate(numbers)])


def matrix(values: "Any", place: str, width: "int | None" = None) -> Rows:
    if type(values) is CheckedRows and width in (None, len(values[0])):
        return values
    rows = list(sequence(values, place, "rows"))
    if not rows:
        raise ValueError(f"{place}: is empty; there must be at least one row (one example)")
    if _are_simple(rows, width):
        return CheckedRows(map(tuple, rows))
    for i, row in enumerate(rows):
        if are_finite_builtins([as_python(row)]):
            raise TypeError(
                f"{place}, row {i}: is the number {brief(row)}, not a row; "
                "for a single feature write [[1], [2]], and for one row [[1, 2]]"
            )
        else:
            rows[i] = vector(row, f"{place}, row {i}", width, "column")
            width = len(rows[i])
    if not width:
        raise ValueError(f"{place}, row 0: is empty; a row needs at least one number")
    return CheckedRows(rows)


def _are_simple(rows: "Any", width: "int | None") -> bool:
    """Are these lists or tuples of one length, with only finite floats and ints in them?"""
    if not set(map(type, rows)) <= {list, tuple} or set(map(len, rows)) != {
        width or len(rows[0]) or 1
    }:
        return False
    try:
        return (
            all(BUILTIN_NUMBERS.issuperset(map(type, row)) for row in rows)
            and 0 * sum(map(sum, rows)) == 0
        )
    except OverflowError:
        return False


def one_each(rows: "Any", targets: "Any", rows_name: str, targets_name: str) -> None:
    if len(targets) != len(rows):
        raise ValueError(
            f"{rows_name} has {len(rows)} rows but {targets_name} has length {len(targets)}; "
            "each row needs one target"
        )


def binary_target(value: "Any", place: str) -> int:
    checked = number(value, place)
    if checked not in (0, 1, -1):
        raise ValueError(f"{place}: {figure(checked)} is not 0 or 1, nor -1 or 1")
    return int(checked)  # a target of 1.0 must not spoil an exact run


def examples(inputs: "Any", targets: "Any", binary: bool = False, width: "Any" = None) -> Examples:
    rows, numbers = matrix(inputs, "inputs", width), vector(targets, "targets", item="row")
    one_each(rows, numbers, "inputs", "targets")
    if binary and (set(map(type, numbers)) != {int} or not set(numbers) <= {0, 1, -1}):
        numbers = tuple([binary_target(t, f"targets, row {i}") for i, t in enumerate(numbers)])
    if binary and -1 in numbers and 0 in numbers:
        raise ValueError(
            f"targets, rows {numbers.index(0)} and {numbers.index(-1)}: are 0 and -1; "
            "use 0 and 1, or -1 and 1"
        )
    return list(zip(rows, numbers))


def amounts(inputs: "Any", targets: "Any", rate: "Any") -> "tuple[Examples, Number]":
    """The examples and the rate. Ints divide into floats, so the targets take the rate's type."""
    checked, rate = examples(inputs, targets), positive(rate, "rate")
    return [(x, target + 0 * rate) for x, target in checked], rate


def batch(size: "Any", checked: Examples, seed: "Any") -> int:
    """The number of examples in a batch. A full batch has no use for its seed, so look here."""
    if seed is not None:
        integer(seed, "seed")
    return len(checked) if size is None else min(len(checked), integer(size, "batch_size", 1))


def positive(value: "Any", place: str, or_zero: bool = False) -> Number:
    checked = number(value, place)
    if checked < 0 or (checked == 0 and not or_zero):
        wanted = "zero or positive" if or_zero else "positive"
        raise ValueError(f"{place}: must be {wanted}, not {figure(checked)}")
    return checked


def integer(value: "Any", place: str, least: Number = -INFINITY, most: Number = INFINITY) -> int:
    value = as_python(value)
    if type(value) is not int:
        raise TypeError(f"{place}: must be a whole number (an int), not {brief(value)}")
    if value < least or value > most:
        wanted = f"at least {least}" if value < least else f"at most {most}"
        raise ValueError(f"{place}: must be {wanted}, not {figure(value)}")
    return value


def kind(value: object, place: str, *kinds: type) -> None:
    if not isinstance(value, kinds):
        names = " or a ".join([each.__name__ for each in kinds])
        raise TypeError(f"{place}: must be a {names}, not {brief(value)}")


def choice(value: str, place: str, *choices: str) -> str:
    if value not in choices:
        wanted = ", ".join(choices[:-1]) + " or " + choices[-1]
        raise ValueError(f"{place}: must be {wanted}, not {brief(value)}")
    return value


def start(unit: "Any", checked: Examples, *kinds: type, place: str = "start") -> "Any":
    """The unit that a rule starts from: the one given, or zeros of the first kind."""
    width = len(checked[0][0])
    if unit is None:
        return kinds[0]([0] * width)
    kind(unit, place, *kinds)
    if len(unit.weights) != width:
        raise ValueError(
            f"{place}: has {len(unit.weights)} weights, but the rows of inputs have length {width}"
        )
    return unit


def is_finite(result: Number) -> bool:
    return not isinstance(result, float) or result - result == 0.0


def are_finite(numbers: "Any") -> bool:
    try:  # one inf or nan would spoil the sum
        if type(numbers[0]) in BUILTIN_NUMBERS and 0 * sum(numbers) == 0:
            return True
    except (IndexError, OverflowError, TypeError):
        pass
    return all(map(is_finite, numbers))


def finite(result: Number, what: str) -> Number:
    if not is_finite(result):
        raise ValueError(f"{what} overflows a float; scale the numbers down, or use Fractions")
    return result


def layers(hidden: "Any", output: "Any", *kinds: type) -> "Any":
    """A network's layers, the output last. Each unit must take what the layer before gives."""
    found = [
        (f"hidden layer {i}", sequence(layer, f"hidden layer {i}", "units, as in [[OR, AND]]"))
        for i, layer in enumerate(sequence(hidden, "hidden", "layers"))
    ] + [("output", (output,))]
    width = 0
    for place, layer in found:
        if not layer:
            raise ValueError(f"{place}: has no units; for no hidden layer, write Network([], unit)")
        for i, unit in enumerate(layer):
            kind(unit, f"{place}, unit {i}", *kinds)
            width = width or len(unit.weights)
            if len(unit.weights) != width:
                raise ValueError(
                    f"{place}, unit {i}: has {len(unit.weights)} weights for {width} inputs"
                )
        width = len(layer)
    return tuple([layer for _, layer in found])


def truth_table(inputs: "Any", targets: "Any", max_inputs: int) -> "tuple[Rows, Numbers]":
    """The distinct rows of a truth table, as ints, and their targets."""
    table = examples(inputs, targets, binary=True)
    if len(table[0][0]) > max_inputs:
        raise ValueError(f"inputs: has {len(table[0][0])} columns; the limit is {max_inputs}")
    first: dict[Numbers, int] = {}
    for i, (x, target) in enumerate(table):
        for j, value in enumerate(x):
            if value != 0 and value != 1:
                raise ValueError(f"inputs, row {i}, column {j}: {figure(value)} is not 0 or 1")
        twin = first.setdefault(tuple(map(int, x)), i)
        if table[twin][1] != target:
            raise ValueError(f"rows {twin} and {i} contradict: the same inputs, other targets")
    rows = sorted(first, key=first.__getitem__)  # MicroPython's dicts keep no order
    return tuple(rows), tuple([table[first[x]][1] for x in rows])

"""One step of either rule:  w ← w + rate · error · x"""

from ..lesson import dot, linear_error, one_by_one
from . import TYPE_CHECKING, ErrorOf, Matrix, Number, Vector, checks
from .checks import BUILTIN_NUMBERS, INFINITY
from .conventions import error_for, with_fixed_bias
from .units import LinearUnit, Perceptron
from .weighted import Unit, for_targets, with_weights

if TYPE_CHECKING:
    from typing import TypeVar

    SomeUnit = TypeVar("SomeUnit", bound=Unit)


def update(
    unit: "SomeUnit",
    x: Vector,
    target: Number,
    *,
    rate: Number,
    learn_bias: bool = True,
    form: str = "target",
) -> "SomeUnit":
    """The unit after it has learned from one example. `form` is as in `perceptron_rule`.

    A perceptron's error is -1, 0 or 1, and this is the perceptron rule:

    >>> update(Perceptron([0, 0]), [2, 1], 0, rate=1)
    Perceptron((-2, -1), threshold=1)

    A linear unit's error is any number, and this is the delta rule:

    >>> update(LinearUnit([0, 0]), [2, 1], 5, rate=0.1)
    LinearUnit((1.0, 0.5), bias=0.5)
    """
    if type(unit) is LinearUnit and form == "target":
        error_of: ErrorOf = linear_error
    else:
        checks.kind(unit, "unit", Perceptron, LinearUnit)
        if isinstance(unit, Perceptron):
            target = checks.binary_target(target, "target")
            unit = for_targets(unit, (target,))
        error_of = error_for(unit, checks.choice(form, "form", "target", "difference"))

    # With ints and floats, any inf or nan shows in the result, so we look for it only there.
    w, width = unit._w, len(unit._w) - 1
    is_row = (type(x) is list or type(x) is tuple) and len(x) == width
    is_usual = is_row and type(target) in BUILTIN_NUMBERS and type(rate) in BUILTIN_NUMBERS
    if not (is_usual and 0 < rate < INFINITY and BUILTIN_NUMBERS.issuperset(map(type, x))):
        x, target, rate = _checked(x, target, rate, width)

    if learn_bias:
        x = tuple(x) + (1,)
    else:
        w, error_of = w[:-1], with_fixed_bias(error_of, w[-1])
    ((net, error, new),) = one_by_one(w, ((x, target),), error_of, rate)

    if not -INFINITY < net < INFINITY or error and not checks.are_finite(new):
        _checked(x[:width], target, rate, width)
        checks.finite(net, "the net")
        raise ValueError(
            "the update overflows a float; the rate is likely too large for inputs of this size. "
            "Lower the rate, or scale the inputs down"
        )
    return with_weights(unit, new) if error else unit


def _checked(
    x: Vector, target: Number, rate: Number, width: int
) -> "tuple[Vector, Number, Number]":
    x = checks.vector(x, "x", width)
    return x, checks.number(target, "target"), checks.positive(rate, "rate")


def safe_rate(inputs: Matrix) -> Number:
    """1 / max(‖x‖² + 1): a rate at which the delta rule diverges for no batch size.

    An update multiplies a linear unit's error on its example by 1 - rate · (‖x‖² + 1), where the
    1 beside ‖x‖² is the bias's input. Up to this rate, no update overshoots.
    For form="sum", divide it by the size of the batch.

    >>> safe_rate([[1, 1], [3, 0]])
    0.1
    """
    longest: Number = max([dot(x, x) for x in checks.matrix(inputs, "inputs")])
    return 1 / (longest + 1)

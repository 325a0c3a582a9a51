"""Books state the rules in many ways. Each way is a small error function for the lesson's loops."""

from ..lesson import linear_error, perceptron_error
from . import ErrorOf, Number
from .units import Perceptron
from .weighted import Unit


def strict_error(net: Number, target: Number) -> Number:
    """The unit fires only above 0."""
    return target - (1 if net > 0 else 0)


def sign_error(net: Number, target: Number) -> Number:
    """sign(0) = 0: on a tie, the output is halfway between the two labels."""
    return target - 0.5 if net == 0 else strict_error(net, target)


def margin_error(margin: Number) -> ErrorOf:
    """A net must be above +margin for target 1, and below -margin for the other target."""

    def error_of(net: Number, target: Number) -> Number:
        if target == 1:
            return 0 if net > margin else 1
        return 0 if net < -margin else -1

    return error_of


def with_bipolar_targets(error_of: ErrorOf) -> ErrorOf:
    """A target of -1 means what 0 means."""
    return lambda net, target: error_of(net, 1 if target == 1 else 0)


def doubled(error_of: ErrorOf) -> ErrorOf:
    """Between -1 and 1, target - output is twice what it is between 0 and 1."""
    return lambda net, target: 2 * error_of(net, target)


def with_fixed_bias(error_of: ErrorOf, bias: Number) -> ErrorOf:
    """The bias is no weight, and x has no last input of 1. So the net that we get lacks it."""
    return lambda net, target: error_of(net + bias, target)


def error_for(unit: Unit, form: str = "target", margin: "Number | None" = None) -> ErrorOf:
    """The error that trains this unit."""
    if not isinstance(unit, Perceptron):
        return linear_error
    error_of: ErrorOf = strict_error if unit.strict else perceptron_error
    if margin is not None:
        error_of = margin_error(margin)
    if unit.bipolar:
        error_of = with_bipolar_targets(error_of)
    return doubled(error_of) if unit.bipolar and form == "difference" else error_of

"""Hypothesis strategies for vectors, units and data sets.

Each builds a valid case outright, with no filtering, and shrinks towards a few small whole
numbers. With `exact=True` the numbers are Fractions; otherwise they are floats.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

from hypothesis import strategies as st

from .. import LinearUnit, Perceptron, add, dot, scale, subtract, truth_table
from ..core import Number, Numbers, Rows

__all__ = [
    "Data", "Separable", "inseparable_sets", "numbers", "regression_sets", "separable_sets",
    "separable_truth_tables", "units", "vectors",
]  # fmt: skip


class Data(NamedTuple):
    inputs: Rows
    targets: Numbers


class Separable(NamedTuple):
    """Data with a unit that separates it: every net is `margin` or more on the right side."""

    inputs: Rows
    targets: Numbers
    unit: Perceptron
    margin: Number


def numbers(*, exact: bool = True) -> st.SearchStrategy[Number]:
    """Numbers from -8 to 8: Fractions in twelfths, or floats in thousandths."""
    if exact:
        return _parts(Fraction(12))
    return _parts(1000.0)


def vectors(size: int | None = None, *, exact: bool = True) -> st.SearchStrategy[Numbers]:
    """Tuples of `size` numbers, or of one to five."""
    fewest, most = (1, 5) if size is None else (size, size)
    return st.lists(numbers(exact=exact), min_size=fewest, max_size=most).map(tuple)


def units(
    size: int | None = None, *, kind: type | None = None, exact: bool = True
) -> st.SearchStrategy[Any]:
    """Units with `size` weights. `kind` is Perceptron, LinearUnit, or None for both."""
    weights, bias = vectors(size, exact=exact), numbers(exact=exact)
    kinds: dict[type, st.SearchStrategy[Any]] = {
        Perceptron: st.builds(Perceptron, weights, bias=bias, strict=st.booleans()),
        LinearUnit: st.builds(LinearUnit, weights, bias=bias),
    }
    return st.one_of(*kinds.values()) if kind is None else kinds[kind]


@st.composite
def separable_truth_tables(
    draw: st.DrawFn, *, max_inputs: int = 4, exact: bool = True
) -> Separable:
    """The truth tables of threshold functions, constants included."""
    weights = draw(st.lists(st.integers(-4, 4), min_size=1, max_size=max_inputs))
    half = Fraction(1, 2) if exact else 0.5
    # Whole weights and a threshold halfway between whole numbers leave no room for a tie.
    unit = Perceptron(weights, threshold=draw(st.integers(-5, 5)) + half)
    inputs, targets = truth_table(unit, len(weights))
    return Separable(tuple(scale(2 * half, x) for x in inputs), targets, unit, half)


@st.composite
def separable_sets(
    draw: st.DrawFn, *, max_rows: int = 8, max_features: int = 4, exact: bool = True
) -> Separable:
    """Points on either side of an empty band. Floats are in quarters, so none is rounded."""
    quarters = _parts(Fraction(4) if exact else 4.0)
    others = draw(st.lists(st.integers(-3, 3), max_size=max_features - 1))
    axis, sign = draw(st.integers(0, len(others))), draw(st.sampled_from([1, -1]))
    unit = Perceptron([*others[:axis], sign, *others[axis:]], bias=draw(quarters))
    margin = draw(st.integers(1, 4))

    inputs, targets = [], []
    for x in draw(_rows(quarters, len(unit.weights), 1, max_rows)):
        target = unit(x)
        # The weight on this axis is ±1, so a move along it takes the net as far from zero.
        moved = x[axis] + sign * (margin if target else -margin)
        inputs.append((*x[:axis], moved, *x[axis + 1 :]))
        targets.append(target)
    return Separable(tuple(inputs), tuple(targets), unit, margin)


@st.composite
def inseparable_sets(
    draw: st.DrawFn, *, max_rows: int = 8, max_features: int = 4, exact: bool = True
) -> Data:
    """Any points, among them a crossing like XOR's: two pairs with one midpoint (so 4+ rows)."""
    quarters = _parts(Fraction(4) if exact else 4.0)
    width = draw(st.integers(1, max_features))
    middle, u, v, *others = draw(_rows(quarters, width, 3, max_rows - 1))
    examples = [(f(middle, arm), t) for t, arm in enumerate([u, v]) for f in (add, subtract)]
    examples += [(x, draw(st.integers(0, 1))) for x in others]
    return Data(*zip(*draw(st.permutations(examples))))


@st.composite
def regression_sets(
    draw: st.DrawFn, *, max_rows: int = 8, max_features: int = 4, exact: bool = True
) -> Data:
    """Targets on a plane, with or without noise. Columns may be constant or dependent."""
    plane = draw(vectors(draw(st.integers(1, max_features)), exact=exact))
    inputs = draw(_rows(numbers(exact=exact), len(plane), 1, max_rows))
    bias, noisy = draw(numbers(exact=exact)), draw(st.booleans())
    noise = draw(vectors(len(inputs), exact=exact)) if noisy else [0] * len(inputs)
    return Data(tuple(inputs), add([dot(plane, x) + bias for x in inputs], noise))


def _parts(parts: Number) -> st.SearchStrategy[Number]:
    """Multiples of 1 / parts from -8 to 8. Whole numbers come first, so they shrink to those."""
    most = 8 * int(parts)
    counts = st.integers(-8, 8).map(lambda whole: whole * int(parts)) | st.integers(-most, most)
    return counts.map(lambda count: count / parts)


def _rows(
    items: st.SearchStrategy[Number], width: int, fewest: int, most: int
) -> st.SearchStrategy[list[Numbers]]:
    return st.lists(st.tuples(*[items] * width), min_size=fewest, max_size=most)

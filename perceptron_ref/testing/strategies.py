"""Hypothesis strategies for vectors, units and data sets.

Each builds a valid case outright, with no filtering, and shrinks towards a few small whole
numbers. With `exact=True` the numbers are Fractions; otherwise they are floats.
"""

from __future__ import annotations

import random
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from hypothesis import strategies as st

from .. import LinearUnit, Perceptron, add, dot, scale, subtract, truth_table
from ..core import Number, Numbers, Rows

__all__ = [
    "Data", "Separable", "inseparable_sets", "numbers", "regression_sets", "separable_sets",
    "separable_truth_tables", "units", "vectors",
]  # fmt: skip

MAX_DRAWN = 40


class Data(NamedTuple):
    inputs: Rows
    targets: Numbers


class Separable(NamedTuple):
    """Data with a unit that separates it: every net is `margin` or more on the right side."""

    inputs: Rows
    targets: Numbers
    unit: Perceptron
    margin: Number

    @property
    def mistake_bound(self) -> int:
        """Novikoff's (R/γ)²: from zero, the perceptron rule makes at most this many updates."""
        radius_squared = max(Fraction(dot(x, x)) + 1 for x in self.inputs)  # 1 is the bias's input
        w = self.unit.augmented()
        return int(radius_squared * Fraction(dot(w, w)) / Fraction(self.margin) ** 2)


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
    draw: st.DrawFn,
    *,
    min_inputs: int = 1,
    max_inputs: int = 4,
    both_classes: bool = True,
    exact: bool = True,
) -> Separable:
    """The truth tables of threshold functions. With both_classes=False, constants too."""
    *others, _ = [draw(st.integers(-4, 4)) for _ in range(_size(draw, min_inputs, max_inputs))]
    weights = [*others, draw(st.integers(1, 4)) * draw(st.sampled_from([1, -1]))]
    weights = draw(st.permutations(weights))
    low, high = sum(w for w in weights if w < 0), sum(w for w in weights if w > 0)
    half, beyond = Fraction(1, 2) if exact else 0.5, not both_classes
    # Whole weights and a threshold halfway between whole numbers leave no room for a tie.
    unit = Perceptron(weights, threshold=draw(st.integers(low - beyond, high - 1 + beyond)) + half)
    inputs, targets = truth_table(unit, len(weights))
    return Separable(tuple(scale(2 * half, x) for x in inputs), targets, unit, half)


@st.composite
def separable_sets(
    draw: st.DrawFn,
    *,
    min_rows: int = 1,
    max_rows: int = 8,
    min_features: int = 1,
    max_features: int = 4,
    both_classes: bool = True,
    exact: bool = True,
) -> Separable:
    """Points on both sides of an empty band, some on its edge. Floats are in quarters, so exact."""
    height = _size(draw, max(min_rows, min(1 + both_classes, max_rows)), max_rows)
    four, width = Fraction(4) if exact else 4.0, _size(draw, min_features, max_features)
    others = [draw(st.integers(-3, 3)) for _ in range(width - 1)]
    axis, sign = draw(st.integers(0, len(others))), draw(st.sampled_from([1, -1]))
    bias = draw(_parts(four)) + draw(st.sampled_from([0, 4, -4]))  # far lines take long to learn
    unit = Perceptron([*others[:axis], sign, *others[axis:]], bias=bias)
    margin = draw(st.sampled_from([4, 1, 2, 8])) / four
    rows = _rows(draw, four, width, height)

    inputs, targets = [], [unit(x) for x in rows]
    other = draw(st.integers(0, len(rows) - 1))
    if draw(st.booleans()) and len(rows) > 1:  # two points that face each other across the band
        rows[-1], targets[-1] = rows[-2], 1 - targets[-2]
    if both_classes and len(set(targets)) == 1 < len(rows):
        targets[other] = 1 - targets[0]
    free = draw(st.integers(0, max(0, len(rows) - 2)))  # the other rows lie on the edge
    for i, (x, target) in enumerate(zip(rows, targets)):
        beyond = 0 if i >= free else max(unit.net(x), -unit.net(x))
        net = (2 * target - 1) * (margin + beyond)
        # The weight on this axis is ±1, so a move along it changes the net by as much.
        inputs.append((*x[:axis], x[axis] + sign * (net - unit.net(x)), *x[axis + 1 :]))
    return Separable(tuple(inputs), tuple(targets), unit, margin)


@st.composite
def inseparable_sets(
    draw: st.DrawFn,
    *,
    min_rows: int = 4,
    max_rows: int = 8,
    min_features: int = 1,
    max_features: int = 4,
    exact: bool = True,
) -> Data:
    """Any points, among them a crossing like XOR's: two pairs with one midpoint (so 4+ rows)."""
    height = _size(draw, max(4, min_rows), max_rows)
    four, width = Fraction(4) if exact else 4.0, _size(draw, min_features, max_features)
    middle, u, v, *others = _rows(draw, four, width, height - 1)
    examples = [(f(middle, arm), t) for t, arm in enumerate([u, v]) for f in (add, subtract)]
    rng = random.Random(draw(st.integers(0, 2**32)))
    examples += [(x, rng.randint(0, 1)) for x in others]
    rng.shuffle(examples)
    return Data(*zip(*examples))


@st.composite
def regression_sets(
    draw: st.DrawFn,
    *,
    min_rows: int = 1,
    max_rows: int = 8,
    min_features: int = 1,
    max_features: int = 4,
    exact: bool = True,
) -> Data:
    """Targets on a plane, with or without noise. Columns may be constant or dependent."""
    height = _size(draw, min_rows, max_rows)
    plane = draw(vectors(_size(draw, min_features, max_features), exact=exact))
    bias, noisy = draw(numbers(exact=exact)), draw(st.booleans())
    rows = _rows(draw, Fraction(12) if exact else 1000.0, len(plane) + noisy, height)
    inputs = tuple(row[: len(plane)] for row in rows)
    return Data(
        inputs, tuple(dot(plane, x) + bias + noisy * row[-1] for x, row in zip(inputs, rows))
    )


@lru_cache(typed=True)
def _parts(parts: Number) -> st.SearchStrategy[Number]:
    """Multiples of 1 / parts from -8 to 8. Whole numbers come first, so they shrink to those."""
    most = 8 * int(parts)
    counts = st.integers(-8, 8).map(lambda whole: whole * int(parts)) | st.integers(-most, most)
    return counts.map(lambda count: count / parts)


def _size(draw: st.DrawFn, fewest: int, most: int) -> int:
    """Every size is about as likely as any other. Hypothesis's own lists are mostly short."""
    if not 1 <= fewest <= most:
        raise ValueError(f"the least size, {fewest}, must be from 1 to the most, {most}")
    if most - fewest < 16:
        return draw(st.integers(fewest, most))
    # Hypothesis copies its small integers from one place to another, but leaves bytes alone.
    share = int.from_bytes(draw(st.binary(min_size=2, max_size=2)), "big")
    return fewest + share * (most - fewest + 1) // 2**16


def _rows(draw: st.DrawFn, parts: Number, width: int, height: int) -> list[Numbers]:
    """The first numbers are drawn, so that they shrink. Hypothesis has no room for many more."""
    count, reach = height * width, 8 * int(parts)
    items = [draw(_parts(parts)) for _ in range(min(count, MAX_DRAWN))]
    if count > MAX_DRAWN:
        rng = random.Random(draw(st.integers(0, 2**32)))
        items += [rng.randint(-reach, reach) / parts for _ in range(count - MAX_DRAWN)]
    return [tuple(items[i : i + width]) for i in range(0, count, width)]

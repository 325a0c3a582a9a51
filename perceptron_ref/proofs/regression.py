"""Where the batch delta rule is heading, and how fast it may go. Both come from XᵀX."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from ..core import Matrix, Vector, checks
from ..core.algebra import eliminate
from ..core.units import LinearUnit
from ..lesson import add_scaled, dot, matvec, transpose
from .numbers import over_one_denominator


def least_squares(inputs: Matrix, targets: Vector, *, learn_bias: bool = True) -> LinearUnit:
    """The unit with the least loss: the solution of XᵀXw = Xᵀt, in Fractions.

    If columns depend on each other, many units tie. This is then the one with the shortest
    weights and bias, which is where the delta rule goes from zero.

    >>> least_squares([[0], [1], [2]], [0, 0, 1])
    LinearUnit((Fraction(1, 2),), bias=Fraction(-1, 6))
    """
    inputs, targets = zip(*checks.examples(inputs, targets))
    *products, _ = _products([*_columns(inputs, learn_bias), targets])
    equations = _independent(products)
    a, b = [row[:-1] for row in equations], [row[-1] for row in equations]
    w: Vector
    if not a:
        w = [Fraction(0)] * len(products)
    elif len(a) == len(products):
        w = eliminate(a, b)
    else:  # the shortest solution is a mix of A's rows: w = Aᵀz, with AAᵀz = b
        w = matvec(transpose(a), eliminate(_products(a), b))
    return LinearUnit(w[:-1], bias=w[-1]) if learn_bias else LinearUnit(w, bias=Fraction(0))


def critical_rate(inputs: Matrix, *, learn_bias: bool = True) -> float:
    """2 / the largest eigenvalue of XᵀX / n. Above this rate, batch descent diverges.

    >>> round(critical_rate([[5], [3], [8], [1.4], [10.1]]), 10)
    0.0486056591
    """
    inputs = checks.matrix(inputs, "inputs")
    products = _products(_columns(inputs, learn_bias))
    trace = Fraction(sum(row[i] for i, row in enumerate(products)))
    if not trace:
        return math.inf

    # Squaring a matrix squares its eigenvalues, so the largest soon dwarfs the others. Scaled to
    # trace 1, what is left weighs its direction alone. Unlike power iteration, this needs no
    # lucky first guess, and 60 squarings part even eigenvalues that are all but equal.
    power = first = [[float(item / trace) for item in row] for row in products]
    for _ in range(60):
        square = [matvec(power, row) for row in power]
        size = float(sum(row[i] for i, row in enumerate(square)))
        power = [[item / size for item in row] for row in square]
        if size > 1 - 1e-15:
            break
    share = Fraction(sum(map(dot, first, power)))
    try:
        return float(2 * len(inputs) / (share * trace))
    except OverflowError:
        return math.inf


def _columns(inputs: Matrix, learn_bias: bool) -> Matrix:
    return transpose([(*x, 1) for x in inputs] if learn_bias else inputs)


def _products(vectors: Sequence[Vector]) -> list[list[Fraction]]:
    """Every vector's exact dot product with every other."""
    numerators, denominators = zip(*map(over_one_denominator, vectors))

    @cache
    def product(i: int, j: int) -> Fraction:
        return Fraction(int(dot(numerators[i], numerators[j])), denominators[i] * denominators[j])

    return [[product(*sorted((i, j))) for j in range(len(vectors))] for i in range(len(vectors))]


def _independent(equations: Sequence[Vector]) -> list[Vector]:
    """The normal equations without those that follow from the ones above them.

    XᵀX is positive semidefinite, so elimination needs no swaps: a zero pivot means a zero row.
    """
    kept, rest = [], list(equations)
    for equation in equations:
        pivot, *rest = rest
        if pivot[0]:
            kept.append(equation)
        rest = [add_scaled(r[1:], -r[0] / (pivot[0] or 1), pivot[1:]) for r in rest]
    return kept

"""Where the batch delta rule is heading, and how fast it may go. Both come from XᵀX."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from ..core import Matrix, Vector, checks
from ..core.units import LinearUnit
from ..lesson import dot, matvec, transpose
from .numbers import over_one_denominator


def least_squares(inputs: Matrix, targets: Vector, *, learn_bias: bool = True) -> LinearUnit:
    """The unit with the least loss: the solution of XᵀXw = Xᵀt, in Fractions.

    If columns depend on each other, many units tie. This is then the one with the shortest
    weights and bias, which is where the delta rule goes from zero.

    >>> least_squares([[0], [1], [2]], [0, 0, 1])
    LinearUnit((Fraction(1, 2),), bias=Fraction(-1, 6))
    """
    inputs, targets = zip(*checks.examples(inputs, targets))
    *columns, (goal, goal_denominator) = map(
        over_one_denominator, [*_columns(inputs, learn_bias), targets]
    )
    numerators, denominators = zip(*columns)
    *products, _ = _products([*numerators, goal])

    # In these equations, all of ints, each unknown is a weight over its column's denominator.
    kept, unknowns = _solution(products)
    w = [u * d / goal_denominator for u, d in zip(unknowns, denominators)]
    if 0 < len(kept) < len(w):  # the shortest solution is a mix of A's rows: w = Aᵀz, with AAᵀz = b
        _, common = over_one_denominator(Fraction(1, d) for d in denominators)
        a = [[p * (common // d) for p, d in zip(products[i], denominators)] for i in kept]
        _, z = _solution([[*row, products[i][-1] * common] for row, i in zip(_products(a), kept)])
        z_numerators, z_denominator = over_one_denominator(z)
        w = [
            Fraction(n, z_denominator * goal_denominator)
            for n in matvec(transpose(a), z_numerators)
        ]
    return LinearUnit(w[:-1], bias=w[-1]) if learn_bias else LinearUnit(w, bias=Fraction(0))


def critical_rate(inputs: Matrix, *, learn_bias: bool = True) -> float:
    """2 / the largest eigenvalue of XᵀX / n. Above this rate, batch descent diverges.

    >>> round(critical_rate([[5], [3], [8], [1.4], [10.1]]), 10)
    0.0486056591
    """
    inputs = checks.matrix(inputs, "inputs")
    numerators, denominators = zip(*map(over_one_denominator, _columns(inputs, learn_bias)))
    products = [
        [Fraction(product, d * e) for product, e in zip(row, denominators)]
        for row, d in zip(_products(numerators), denominators)
    ]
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


def _products(vectors: Sequence[Sequence[int]]) -> list[list[int]]:
    """Every vector's dot product with every other."""
    lower = [matvec(vectors[: i + 1], vector) for i, vector in enumerate(vectors)]
    return [[lower[max(i, j)][min(i, j)] for j in range(len(lower))] for i in range(len(lower))]


def _solution(equations: Sequence[Sequence[int]]) -> tuple[list[int], list[Fraction]]:
    """The equations that do not follow from those above them, and a solution that uses only those.

    This is Bareiss's elimination, which stays in ints because each division is exact. The matrix
    is symmetric, so we keep each row from its diagonal on. It is positive semidefinite, so no
    swap is needed: a zero pivot means a zero row.
    """
    rows, last = [list(row[i:]) for i, row in enumerate(equations)], 1
    kept: list[int] = []
    for i, row in enumerate(rows):
        if row[0]:
            for j in range(1, len(rows) - i):
                rows[i + j] = [
                    (row[0] * a - row[j] * b) // last for a, b in zip(rows[i + j], row[j:])
                ]
            kept, last = [*kept, i], row[0]

    # The last pivot is the determinant, which is a denominator for all the unknowns.
    numerators = [0] * len(rows)
    for i in reversed(kept):
        pivot, *others, right = rows[i]
        numerators[i] = (last * right - dot(others, numerators[i + 1 :])) // pivot
    return kept, [Fraction(numerator, last) for numerator in numerators]

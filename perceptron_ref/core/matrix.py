"""Matrices: a sequence of rows in, a tuple of tuples out."""

from . import TYPE_CHECKING, Matrix, Number, Numbers, Rows, Vector, checks
from .vector import _add_scaled, _dot, _largest

if TYPE_CHECKING:
    from typing import Any


def transpose(a: Matrix) -> Rows:
    """Aᵀ, whose rows are the columns of A.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    ((1, 4), (2, 5), (3, 6))
    """
    return _transpose(checks.matrix(a, "a"))


def matvec(a: Matrix, v: Vector) -> Numbers:
    """Av: the dot product of each row of A with v.

    >>> matvec([[1, 2], [3, 4]], [1, 1])
    (3, 7)
    """
    a = checks.matrix(a, "a")
    return _matvec(a, checks.vector(v, "v", len(a[0])))


def matmul(a: Matrix, b: Matrix) -> Rows:
    """AB: the dot product of each row of A with each column of B.

    >>> matmul([[1, 2], [3, 4]], [[0, 1], [1, 0]])
    ((2, 1), (4, 3))
    """
    a, b = checks.matrix(a, "a"), checks.matrix(b, "b")
    if len(a[0]) != len(b):
        raise ValueError(f"a has {len(a[0])} columns but b has {len(b)} rows; they must be equal")
    columns = _transpose(b)
    return tuple([_matvec(columns, row) for row in a])


def solve(a: Matrix, b: Vector) -> Numbers:
    """The x with Ax = b, by Gaussian elimination. A singular A is a ValueError.

    >>> from fractions import Fraction
    >>> solve([[2, 0], [1, 4]], [1, 1])
    (0.5, 0.125)
    >>> solve([[3, 0], [1, 1]], [Fraction(1), 1])
    (Fraction(1, 3), Fraction(2, 3))
    """
    a = checks.matrix(a, "a")
    if len(a) != len(a[0]):
        raise ValueError(f"a has {len(a)} rows and {len(a[0])} columns; it must be square")
    x = _solve(a, checks.vector(b, "b", len(a)))
    return tuple([checks.finite(item, "the solution") for item in x])


def _transpose(a: Matrix) -> Rows:
    return tuple(zip(*a))


def _matvec(a: Matrix, v: Vector) -> Numbers:
    return tuple([_dot(row, v) for row in a])


def _solve(a: Matrix, b: Vector) -> Numbers:
    n = len(a)
    equations: list[Any] = [tuple(row) + (value,) for row, value in zip(a, b)]
    # Two ints would divide into a float, so one Fraction must make Fractions of them all.
    zero = sum([0 * item for equation in equations for item in equation])
    equations = [tuple([item + zero for item in equation]) for equation in equations]
    sizes = [_largest(equation[:n]) or 1 for equation in equations]

    # Use one equation to clear the first unknown from all the others; repeat with those.
    pivots = []
    for column in range(n):
        best = max(range(len(equations)), key=lambda i: abs(equations[i][0]) / sizes[i])
        pivot, size = equations.pop(best), sizes.pop(best)
        if negligible(pivot[0] / (16 * n), size):
            raise ValueError(f"a is singular: column {column} depends on the columns before it")
        pivots.append(pivot)
        equations = [_add_scaled(row[1:], -row[0] / pivot[0], pivot[1:]) for row in equations]

    # The last pivot has one unknown left, the one before it two, and so on.
    x: Numbers = ()
    for pivot in reversed(pivots):
        x = ((pivot[-1] - _dot(pivot[1:-1], x)) / pivot[0],) + x
    return x


def negligible(small: Number, size: Number) -> bool:
    """Is `small` lost in rounding beside `size`? Among exact numbers, only zero is."""
    return size + small == size - small

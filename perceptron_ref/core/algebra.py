"""The lesson's vector and matrix helpers, with their input checked. Each returns tuples."""

from .. import lesson
from . import TYPE_CHECKING, Matrix, Number, Numbers, Rows, Vector, checks

if TYPE_CHECKING:
    from typing import Any


def dot(u: Vector, v: Vector) -> Number:
    """u·v = u₁v₁ + u₂v₂ + ... + uₙvₙ

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    u = checks.vector(u, "u")
    product: Number = lesson.dot(u, checks.vector(v, "v", len(u)))
    return product


def add(u: Vector, v: Vector) -> Numbers:
    """u + v = (u₁ + v₁, ..., uₙ + vₙ)

    >>> add([1, 2], [10, 20])
    (11, 22)
    """
    u = checks.vector(u, "u")
    return tuple(lesson.add_scaled(u, 1, checks.vector(v, "v", len(u))))


def subtract(u: Vector, v: Vector) -> Numbers:
    """u - v = (u₁ - v₁, ..., uₙ - vₙ)

    >>> subtract([10, 20], [1, 2])
    (9, 18)
    """
    u = checks.vector(u, "u")
    return tuple(lesson.add_scaled(u, -1, checks.vector(v, "v", len(u))))


def scale(k: Number, v: Vector) -> Numbers:
    """kv = (kv₁, ..., kvₙ)

    >>> scale(3, [1, 2])
    (3, 6)
    """
    k = checks.number(k, "k")
    return tuple([k * item for item in checks.vector(v, "v")])


def transpose(a: Matrix) -> Rows:
    """Aᵀ, whose rows are the columns of A.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    ((1, 4), (2, 5), (3, 6))
    """
    return tuple(map(tuple, lesson.transpose(checks.matrix(a, "a"))))


def matvec(a: Matrix, v: Vector) -> Numbers:
    """Av: the dot product of each row of A with v.

    >>> matvec([[1, 2], [3, 4]], [1, 1])
    (3, 7)
    """
    a = checks.matrix(a, "a")
    return tuple(lesson.matvec(a, checks.vector(v, "v", len(a[0]))))


def matmul(a: Matrix, b: Matrix) -> Rows:
    """AB: the dot product of each row of A with each column of B.

    >>> matmul([[1, 2], [3, 4]], [[0, 1], [1, 0]])
    ((2, 1), (4, 3))
    """
    a, b = checks.matrix(a, "a"), checks.matrix(b, "b")
    if len(a[0]) != len(b):
        raise ValueError(f"a has {len(a[0])} columns but b has {len(b)} rows; they must be equal")
    columns = lesson.transpose(b)
    return tuple([tuple(lesson.matvec(columns, row)) for row in a])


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
    x = eliminate(a, checks.vector(b, "b", len(a)))
    return tuple([checks.finite(item, "the solution") for item in x])


def eliminate(a: Matrix, b: Vector) -> Numbers:
    """`solve`, for input that has been checked."""
    n = len(a)
    equations: list[Any] = [tuple(row) + (value,) for row, value in zip(a, b)]
    # Two ints would divide into a float, so one Fraction must make Fractions of them all.
    zero = sum([0 * item for equation in equations for item in equation])
    equations = [[item + zero for item in equation] for equation in equations]
    sizes = [largest(equation[:n]) or 1 for equation in equations]

    # Use one equation to clear the first unknown from all the others; repeat with those.
    pivots = []
    for column in range(n):
        best = max(range(len(equations)), key=lambda i: abs(equations[i][0]) / sizes[i])
        pivot, size = equations.pop(best), sizes.pop(best)
        if is_negligible(pivot[0] / (16 * n), size):
            raise ValueError(f"a is singular: column {column} depends on the columns before it")
        pivots.append(pivot)
        rest = pivot[1:]
        equations = [lesson.add_scaled(row[1:], -row[0] / pivot[0], rest) for row in equations]

    # The last pivot has one unknown left, the one before it two, and so on.
    x: Numbers = ()
    for pivot in reversed(pivots):
        x = ((pivot[-1] - lesson.dot(pivot[1:-1], x)) / pivot[0],) + x
    return x


def largest(v: Vector) -> Number:
    """max |vᵢ|"""
    return max(max(v), -min(v))


def is_negligible(small: Number, size: Number) -> bool:
    """Is `small` lost in rounding beside `size`? Among exact numbers, only zero is."""
    return size + small == size - small

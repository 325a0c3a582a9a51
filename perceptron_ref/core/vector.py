"""Vectors: any sequence of numbers in, a tuple out."""

from . import Number, Numbers, Vector, checks


def dot(u: Vector, v: Vector) -> Number:
    """u·v = u₁v₁ + u₂v₂ + ... + uₙvₙ

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    u = checks.vector(u, "u")
    return _dot(u, checks.vector(v, "v", len(u)))


def add(u: Vector, v: Vector) -> Numbers:
    """u + v = (u₁ + v₁, ..., uₙ + vₙ)

    >>> add([1, 2], [10, 20])
    (11, 22)
    """
    u = checks.vector(u, "u")
    return _add_scaled(u, 1, checks.vector(v, "v", len(u)))


def subtract(u: Vector, v: Vector) -> Numbers:
    """u - v = (u₁ - v₁, ..., uₙ - vₙ)

    >>> subtract([10, 20], [1, 2])
    (9, 18)
    """
    u = checks.vector(u, "u")
    return _add_scaled(u, -1, checks.vector(v, "v", len(u)))


def scale(k: Number, v: Vector) -> Numbers:
    """kv = (kv₁, ..., kvₙ)

    >>> scale(3, [1, 2])
    (3, 6)
    """
    k = checks.number(k, "k")
    return tuple([k * item for item in checks.vector(v, "v")])


def _dot(u: Vector, v: Vector) -> Number:
    # Not `sum`, which rounds floats differently from one Python to the next.
    total: Number = 0
    for i in range(len(u)):
        total += u[i] * v[i]
    return total


def _largest(v: Vector) -> Number:
    """max |vᵢ|"""
    return max(max(v), -min(v))


def _add_scaled(u: Vector, k: Number, v: Vector) -> Numbers:
    """u + kv"""
    return tuple([a + k * b for a, b in zip(u, v)])

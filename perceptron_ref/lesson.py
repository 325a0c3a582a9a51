"""The perceptron rule and the delta rule. This page imports nothing, so you can copy it alone.

A unit has weights w. For an input x it computes net = w·x. Both rules correct it in one way:

    w ← w + rate · error · x

They differ only in the error. An example is a pair (x, target). Give each x a last input of 1:
the last weight is then the bias.

The perceptron rule learns AND. One pass through the examples is an epoch, and this takes six:

>>> AND = [([0, 0, 1], 0), ([0, 1, 1], 0), ([1, 0, 1], 0), ([1, 1, 1], 1)]
>>> for net, error, w in one_by_one([0, 0, 0], AND * 6, perceptron_error, rate=1):
...     pass
>>> w, [dot(w, x) >= 0 for x, target in AND]
([2, 1, -3], [False, False, False, True])

The delta rule fits a line, salary = w[0] · years + w[1]:

>>> salaries = [([5, 1], 5500), ([3, 1], 2300), ([8, 1], 7600), ([1.4, 1], 1800),
...             ([10.1, 1], 11400)]
>>> descent = all_at_once([0, 0], salaries, linear_error, rate=0.01)
>>> for epoch in range(10000):
...     errors, w = next(descent)
>>> round(w[0], 2), round(w[1], 2)
(1095.43, -304.84)
"""


def dot(u: "Vector", v: "Vector") -> "Number":
    """u·v = u₁v₁ + u₂v₂ + ... + uₙvₙ"""
    total = 0
    for i in range(len(u)):
        total += u[i] * v[i]
    return total


def add_scaled(u: "Vector", k: "Number", v: "Vector") -> "Vector":
    """u + kv, as a new vector."""
    result = []
    for i in range(len(u)):
        result.append(u[i] + k * v[i])
    return result


def transpose(rows: "Matrix") -> "Matrix":
    """Aᵀ: its rows are the columns of A."""
    return list(zip(*rows))


def matvec(rows: "Matrix", v: "Vector") -> "Vector":
    """Av: the dot product of each row of A with v."""
    return [dot(row, v) for row in rows]


def perceptron_error(net: "Number", target: "Number") -> "Number":
    """A perceptron outputs 1 or 0. Its target is 1 or 0 too, so its error is -1, 0 or 1."""
    output = 1 if net >= 0 else 0
    return target - output


def linear_error(net: "Number", target: "Number") -> "Number":
    """A linear unit outputs the net itself, so its error says how far off it is."""
    return target - net


def one_by_one(w: "Vector", examples: "Stream", error_of: "ErrorOf", rate: "Number") -> "Steps":
    """Correct w after each example, and yield (net, error, the new w).

    With perceptron_error this is the perceptron rule. With linear_error it is the incremental
    delta rule. The examples need not end.
    """
    for x, target in examples:
        net = dot(w, x)
        error = error_of(net, target)
        if error:
            w = add_scaled(w, rate * error, x)
        yield net, error, w


def all_at_once(w: "Vector", examples: "Batch", error_of: "ErrorOf", rate: "Number") -> "Descent":
    """Correct w by the mean of all n corrections, and yield (errors, the new w), for ever.

        w ← w + rate · Xᵀ · errors / n,  where X has one x in each row

    With linear_error this is gradient descent on the loss, Σ error² / 2n.
    """
    n = len(examples)
    columns = transpose([x for x, target in examples])
    while True:
        errors = [error_of(dot(w, x), target) for x, target in examples]
        downhill = [total / n for total in matvec(columns, errors)]
        w = add_scaled(w, rate, downhill)
        yield errors, w


# The rest is for type checkers. It never runs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    Number = Any  # an int, a float, a Fraction or a Decimal
    Vector = Sequence[Number]
    Matrix = Sequence[Vector]
    Batch = Sequence[tuple[Vector, Number]]
    Stream = Iterable[tuple[Vector, Number]]
    ErrorOf = Callable[[Number, Number], Number]
    Steps = Iterator[tuple[Number, Number, Vector]]
    Descent = Iterator[tuple[Vector, Vector]]

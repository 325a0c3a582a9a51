import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import add, dot, matmul, matvec, scale, solve, subtract, transpose
from perceptron_ref.testing.strategies import numbers, vectors


def matrices(height, width):
    return st.tuples(*[vectors(width)] * height)


@given(st.integers(1, 5).flatmap(lambda n: matrices(3, n)), numbers())
def test_vector_laws(three, k):
    u, v, w = three
    assert add(u, v) == add(v, u)
    assert add(add(u, v), w) == add(u, add(v, w))
    assert subtract(add(u, v), v) == u
    assert scale(k, add(u, v)) == add(scale(k, u), scale(k, v))
    assert dot(u, v) == dot(v, u) == sum(a * b for a, b in zip(u, v))
    assert dot(add(scale(k, u), v), w) == k * dot(u, w) + dot(v, w)
    assert dot(u, v) ** 2 <= dot(u, u) * dot(v, v)


@given(st.tuples(*[st.integers(1, 3)] * 4), st.data())
def test_matrix_laws(sizes, data):
    a, b, c = (data.draw(matrices(*sizes[i : i + 2])) for i in range(3))
    v = data.draw(vectors(sizes[2]))
    assert transpose(transpose(a)) == a
    assert transpose(matmul(a, b)) == matmul(transpose(b), transpose(a))
    assert matmul(matmul(a, b), c) == matmul(a, matmul(b, c))
    assert matvec(matmul(a, b), v) == matvec(a, matvec(b, v))


def determinant(a):
    minors = [[row[:j] + row[j + 1 :] for row in a[1:]] for j in range(len(a))]
    return sum((-1) ** j * a[0][j] * determinant(m) for j, m in enumerate(minors)) if a else 1


@given(st.integers(1, 4).flatmap(lambda n: st.tuples(matrices(n, n), vectors(n))))
def test_solve_undoes_matvec_unless_the_determinant_is_zero(case):
    a, x = case
    if determinant(a):
        assert solve(a, matvec(a, x)) == x
    else:
        with pytest.raises(ValueError, match="singular"):
            solve(a, x)


def test_dot_adds_from_left_to_right():
    assert dot([1e16, 1.0, -1e16], [1, 1, 1]) == 0  # a compensated sum would give 1
    assert dot([1e16, -1e16, 1.0], [1, 1, 1]) == 1


@pytest.mark.parametrize("size", [1, 0.1, 1e-200, 1e200, Fraction(1, 3)])
def test_the_matrix_of_one_to_nine_is_singular_at_any_size(size):
    with pytest.raises(ValueError, match="singular: column 2"):
        solve([scale(size, row) for row in [[1, 2, 3], [4, 5, 6], [7, 8, 9]]], [1, 2, 4])


def test_a_row_that_is_the_sum_of_two_others_is_singular_in_floats():
    rng = random.Random(0)
    for n in [3, 4, 5] * 20:
        rows = [[rng.randint(-99, 99) / 10 for _ in range(n)] for _ in range(n - 1)]
        with pytest.raises(ValueError, match="singular"):
            solve([*rows, add(rows[0], rows[1])], [1] * n)


def test_small_is_not_singular():
    assert solve([[1e-200, 0], [0, -1]], [1e-200, 2]) == (1, -2)
    assert solve([[1, 1], [1, 1 + 2**-44]], [0, 2**-44]) == (-1, 1)
    tiny = Fraction(1, 10**50)
    assert solve([[1, 1], [1, 1 + tiny]], [0, tiny]) == (-1, 1)


def test_the_pivot_is_chosen_beside_its_own_row():
    assert solve([[1e-20, 1], [1, 1]], [1, 2]) == pytest.approx((1, 1))
    assert solve([[2, 2e20], [1, 1]], [2e20, 2]) == pytest.approx((1, 1))

import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import (
    AND,
    XOR,
    DivergenceError,
    LinearUnit,
    delta_rule,
    dot,
    loss,
    safe_rate,
    subtract,
)
from perceptron_ref.proofs import critical_rate, exact, find_nonlinearity, least_squares
from perceptron_ref.testing.strategies import numbers, regression_sets, vectors

from ..support import CORNERS, SALARIES, YEARS, nist


def test_exact_reads_a_float_as_it_prints():
    assert exact(0.1) == exact(Decimal("0.1")) == Fraction(1, 10)
    assert exact([1e23, (True, iter([1e-7]))]) == (10**23, (1, (Fraction(1, 10**7),)))
    assert {type(number) for number in exact([1, True, 1.0, Fraction(1)])} == {Fraction}
    for bad in [math.nan, "1", None]:
        with pytest.raises((ValueError, TypeError), match=r"^numbers\[1\]\[0\]: "):
            exact([[1], [bad]])


@pytest.mark.parametrize(
    "name",
    ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius"]
    + [f"Wampler{i}" for i in range(1, 6)],
)
def test_least_squares_has_14_of_nists_certified_digits(name):
    inputs, targets, certified = nist(name)
    unit = least_squares(inputs, targets, learn_bias=0 in certified)
    assert len(unit.weights) == max(certified)
    for i, ours in enumerate([unit.bias, *unit.weights]):
        assert abs(ours - certified.get(i, 0)) <= abs(certified.get(i, 0)) / 10**14


def test_least_squares_by_hand():
    best = least_squares(YEARS, SALARIES).augmented()
    assert best == pytest.approx((1095.42587, -304.84227), abs=1e-5)
    assert least_squares(CORNERS, [0, 1, 1, 0]) == LinearUnit([0, 0], bias=0.5)
    # One equation, 2a + 2b + bias = 9, is met soonest along (2, 2, 1).
    assert least_squares([[2, 2]], [9]) == LinearUnit([2, 2], bias=1)
    assert least_squares([[0, 1, 2]], [5], learn_bias=False) == LinearUnit([0, 1, 2])
    assert least_squares([[0, 0]], [5], learn_bias=False) == LinearUnit([0, 0])


@given(regression_sets(max_rows=5), st.booleans())
def test_batch_descent_approaches_least_squares_and_never_beats_it(case, learn_bias):
    best = least_squares(*case, learn_bias=learn_bias)
    assert {type(weight) for weight in best.augmented()} == {Fraction}
    options = {"rate": safe_rate(case.inputs), "learn_bias": learn_bias, "max_epochs": 6}
    assert delta_rule(*case, start=best, **options).unit == best

    run = delta_rule(*case, trace=True, **options)
    assert min(run.history) >= loss(best, *case)
    path = [step.before for step in run.steps[:: len(case.inputs)]] + [run.unit]
    gaps = [subtract(unit.augmented(), best.augmented()) for unit in path]
    assert all(dot(b, b) < dot(a, a) or not any(b) for a, b in zip(gaps, gaps[1:]))


@given(regression_sets(), numbers())
def test_a_dependent_column_gets_its_share_of_the_weight(case, k):
    # (k, ..., -1) changes no output, so the shortest solution has no part along it.
    weights = least_squares([(*x, k * x[0]) for x in case.inputs], case.targets).weights
    assert weights[-1] == k * weights[0]


def test_critical_rates_by_hand():
    assert critical_rate(YEARS) == pytest.approx(0.0486056591, abs=5e-11)
    for inputs, rate in [
        ([[1, -1]], 1),  # the eigenvector is at right angles to (1, 1)
        ([[1, 0], [0, 1]], 4),
        ([[1, 0], [0, 1 + 1e-9]], 4 / (1 + 1e-9) ** 2),
        ([[1e150]], 2e-300),
        ([[1e-200]], math.inf),
        ([[0]], math.inf),
    ]:
        assert critical_rate(inputs, learn_bias=False) == pytest.approx(rate, rel=1e-14, abs=0)
    with pytest.raises(ValueError, match="^inputs, row 1"):
        critical_rate([[1], []])


@pytest.mark.slow
@given(regression_sets(max_features=3), st.booleans())
def test_descent_is_stable_just_below_the_critical_rate_and_not_just_above(case, learn_bias):
    inputs, targets = [(*x, 1) for x in case.inputs], case.targets  # never all zeros
    critical = critical_rate(inputs, learn_bias=learn_bias)
    below = Fraction(f"{critical * 0.999999:.8e}")
    losses = delta_rule(inputs, targets, rate=below, learn_bias=learn_bias, max_epochs=8).history
    assert losses == sorted(losses, reverse=True)

    # The steepest direction has a part along some axis, so some axis is a start that diverges.
    width, inputs = len(inputs[0]), [list(map(float, x)) for x in inputs]
    options = {"rate": critical * 1.01, "learn_bias": learn_bias}
    with pytest.raises(DivergenceError):
        for i in range(width):
            start = LinearUnit([i == j for j in range(width)])
            delta_rule(inputs, [0] * len(inputs), start=start, **options)


@given(st.booleans(), st.data())
def test_a_linear_unit_is_linear_unless_it_has_a_bias(exactly, data):
    weights, bias = data.draw(vectors(3, exact=exactly)), data.draw(numbers(exact=exactly))
    points = data.draw(st.lists(vectors(3, exact=exactly), min_size=1, max_size=4))
    assert find_nonlinearity(LinearUnit(weights), points) is None
    found = find_nonlinearity(LinearUnit(weights, bias=bias), points)
    assert (found is None) == (bias == 0)


@pytest.mark.parametrize("f", [AND, XOR, LinearUnit([1, 2], bias=1e-9), lambda x: abs(x[0])])
def test_a_counterexample_breaks_the_law_that_it_names(f):
    found = find_nonlinearity(f, CORNERS)
    assert (found.law, found.y) == ("homogeneity", None)
    assert found.left == f([found.a * item for item in found.x]) != found.a * f(found.x)
    assert found.right == found.a * f(found.x)


def test_a_homogeneous_function_can_fail_to_be_additive():
    found = find_nonlinearity(lambda x: sorted(x)[1], [(1, 0, 0), (0, 1, 0)])  # the median
    assert found == ("additivity", None, (1, 0, 0), (0, 1, 0), 1, 0)
    assert find_nonlinearity(lambda x: sorted(x)[1], [(1, 1, 0), (0, 1, 1)])[-2:] == (1, 2)
    assert str(found) == "Additivity fails: f((1,0,0) + (0,1,0)) = 1, but f(1,0,0) + f(0,1,0) = 0."


def test_only_floats_are_forgiven_their_rounding():
    cancelling = [(1e9 + 0.1, 1e9), (0.7, 0.4), (1e9 + 0.3, 1e9 + 0.7)]
    assert find_nonlinearity(LinearUnit([0.1, -0.1]), cancelling) is None
    assert (
        find_nonlinearity(lambda x: 0.1 * float(x[0] + x[1]) - 0.2 * float(x[1]), [(0.7, 0.7)])
        is None
    )
    assert (
        find_nonlinearity(lambda x: float(x[0]) if x[0] > 1 else x[0], [[Fraction(2, 3)]]) is None
    )
    assert find_nonlinearity(LinearUnit([1.0], bias=1e-11), [[1]])
    assert find_nonlinearity(lambda x: x[0] + 1e-11 * abs(x[0]), [[1]])
    assert find_nonlinearity(lambda x: 0.1 * (x[0] - x[1]) + 1e-17 * (x[0] > 1), [[1, 1]]) is None
    assert find_nonlinearity(LinearUnit([1e-20], bias=1e-20), [[1]])
    assert find_nonlinearity(LinearUnit([1], bias=Fraction(1, 10**40)), [[1]])
    with pytest.raises(ValueError, match="^the output of f: nan"):
        find_nonlinearity(lambda x: math.nan, [[1]])
    with pytest.raises(ValueError, match="^points: is empty"):
        find_nonlinearity(AND, [])

"""The perceptron rule converges within Novikoff's bound."""

from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import AND, Perceptron, dot, perceptron_rule, scale, subtract, truth_table
from perceptron_ref.testing.strategies import separable_sets, separable_truth_tables, units

from ..support import all_tables, threshold_functions

rates = st.fractions(Fraction(1, 20), 3, max_denominator=20)
seeds = st.none() | st.integers()


@given(separable_truth_tables(), rates, seeds, st.data())
def test_from_any_start_the_updates_are_within_the_bound(table, rate, seed, data):
    start = data.draw(units(len(table.inputs[0]), kind=Perceptron))
    bound = novikoff_bound(table, start, rate)

    run = perceptron_rule(
        table.inputs, table.targets, start=start, rate=rate, seed=seed, max_epochs=bound + 1
    )

    assert run.outcome == "converged"
    assert tuple(run.unit(x) for x in table.inputs) == table.targets
    assert run.updates <= bound


def novikoff_bound(case, start, rate):
    """The most updates that the rule can make from this start.

    Stretch the known unit into a goal whose nets are all rate·R² or more from zero. Each update
    then takes rate²·R² or more off the squared distance to the goal, which cannot go negative.
    """
    radius_squared = max(dot(x, x) + 1 for x in case.inputs)
    goal = scale(rate * radius_squared / case.margin, case.unit.augmented())
    gap = subtract(goal, start.augmented())
    return floor(dot(gap, gap) / (rate**2 * radius_squared))


@pytest.mark.slow
@given(separable_sets(), rates, seeds)
def test_from_zero_the_updates_are_at_most_radius_over_margin_squared(case, rate, seed):
    radius_squared = max(dot(x, x) + 1 for x in case.inputs)
    margin_squared = Fraction(case.margin) ** 2 / dot(case.unit.augmented(), case.unit.augmented())
    bound = floor(radius_squared / margin_squared)
    run = perceptron_rule(case.inputs, case.targets, rate=rate, seed=seed, max_epochs=bound + 1)
    assert run.outcome == "converged"
    assert run.updates <= bound


@pytest.mark.parametrize(("n", "count"), [(2, 14), (3, 104)])
def test_by_default_separable_tables_converge_and_the_rest_cycle(n, count):
    separable = threshold_functions(n)
    assert len(separable) == count
    for inputs, targets in all_tables(n):
        run = perceptron_rule(inputs, targets)
        assert run.outcome == ("converged" if targets in separable else "cycled")
        assert (tuple(map(run.unit, inputs)) == targets) == (targets in separable)


def test_a_far_start_needs_more_than_the_default_epochs():
    far = {"start": Perceptron([100, 100]), "rate": Fraction(1, 100)}
    assert perceptron_rule(*truth_table(AND, 2), **far).outcome == "limit"
    assert perceptron_rule(*truth_table(AND, 2), **far, max_epochs=10**6).outcome == "converged"

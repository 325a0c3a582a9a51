"""Whatever the start, rate, order and tie rule, the perceptron rule learns a separable gate."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import Perceptron, perceptron_rule
from perceptron_ref.testing.strategies import separable_truth_tables, units

rates = st.fractions(Fraction(1, 20), 3, max_denominator=20)
seeds = st.none() | st.integers()


@given(separable_truth_tables(), rates, seeds, st.data())
def test_learned_gates_separate_their_truth_tables(table, rate, seed, data):
    start = data.draw(units(len(table.inputs[0]), kind=Perceptron))

    run = perceptron_rule(
        table.inputs, table.targets, start=start, rate=rate, seed=seed, max_epochs=100_000
    )

    assert run.outcome == "converged"
    assert tuple(run.unit(x) for x in table.inputs) == table.targets

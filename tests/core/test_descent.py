"""What rounding and the incremental rule can do to the loss."""

import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import LinearUnit, delta_rule, safe_rate
from perceptron_ref.testing.strategies import regression_sets, units

shares = st.fractions(Fraction(1, 100), 1, max_denominator=100)


@pytest.mark.slow
@given(regression_sets(exact=False), shares, st.data())
def test_in_floats_it_rises_by_rounding_at_most(case, share, data):
    n, d = len(case.inputs), len(case.inputs[0])
    start = data.draw(units(d, kind=LinearUnit, exact=False))
    rate = float(share) * safe_rate(case.inputs)
    run = delta_rule(*case, rate=rate, start=start, max_epochs=200, trace=True)

    # Let M bound |target| + Σ|wᵢxᵢ| + |bias| over the run, and let u be the unit roundoff.
    # An error, at most M, is off by (d+2)uM, and the sum of squares by (n+1)u of itself, so each
    # of two losses is off by (d+2 + (n+1)/2)uM². The step is off by (n+d+5)uM in each net,
    # which moves the loss by M times that. Together that is under (2n + 3d + 10)uM².
    m = max(
        abs(step.target) + sum(abs(w * x) for w, x in zip(unit.augmented(), (*step.x, 1)))
        for step in run.steps
        for unit in (step.before, run.unit)
    )
    slack = (2 * n + 3 * d + 10) * (sys.float_info.epsilon / 2) * m**2
    assert all(after <= before + slack for before, after in zip(run.history, run.history[1:]))


@given(shares)
def test_the_incremental_rule_can_raise_the_loss_at_any_rate(share):
    # Zero is the best unit already, and the two examples' pulls do not quite cancel.
    rate = share * safe_rate([[Fraction(1)]])
    run = delta_rule([[1], [1]], [1, -1], rate=rate, batch_size=1, max_epochs=1)
    assert run.history == [Fraction(1, 2), Fraction(1, 2) + 8 * rate**4]


@given(regression_sets(), shares)
def test_an_incremental_step_never_raises_its_own_examples_error(case, share):
    rate = share * safe_rate(case.inputs)
    for step in delta_rule(*case, rate=rate, batch_size=1, max_epochs=2, trace=True).steps:
        assert abs(step.target - step.after(step.x)) <= abs(step.target - step.before(step.x))

"""At a small rate, the batch delta rule never raises the loss. The numbers are exact Fractions."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import LinearUnit, delta_rule, safe_rate
from perceptron_ref.testing.strategies import regression_sets, units

shares = st.fractions(Fraction(1, 100), 1, max_denominator=100)


@given(regression_sets(), shares, st.booleans(), st.data())
def test_batch_loss_never_rises_up_to_the_safe_rate(case, share, learn_bias, data):
    start = data.draw(units(len(case.inputs[0]), kind=LinearUnit))
    rate = share * safe_rate(case.inputs)

    losses = delta_rule(*case, rate=rate, start=start, learn_bias=learn_bias, max_epochs=8).history

    assert all(after <= before for before, after in zip(losses, losses[1:]))

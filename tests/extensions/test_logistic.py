"""The sigmoid rule with the log loss is logistic regression."""

import math
import random

import pytest

from perceptron_ref import LinearUnit
from perceptron_ref.extensions import sigmoid_rule

from ..support import peer

RNG = random.Random(3)
INPUTS = [[RNG.gauss(0, 1), RNG.gauss(0, 1)] for _ in range(60)]
TARGETS = [int(a - 2 * b + RNG.gauss(0.5, 2) > 0) for a, b in INPUTS]


def test_the_first_step_has_no_slope_in_it():
    run = sigmoid_rule([[3, 2]], [1], rate=0.1, max_epochs=1, loss="log")
    assert run.unit.augmented() == pytest.approx((0.15, 0.1, 0.05))
    assert run.history == pytest.approx([math.log(2), math.log(1 + math.exp(-0.7))])


@pytest.mark.parametrize("learn_bias", [True, False])
def test_it_ends_where_scikit_learn_does(learn_bias):
    theirs = peer("sklearn.linear_model").LogisticRegression(
        C=math.inf, tol=1e-12, fit_intercept=learn_bias
    )
    theirs.fit(INPUTS, TARGETS)
    run = sigmoid_rule(INPUTS, TARGETS, rate=2, tolerance=1e-9, learn_bias=learn_bias, loss="log")
    assert run.unit.augmented() == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)
    loss = peer("sklearn.metrics").log_loss(TARGETS, theirs.predict_proba(INPUTS))
    assert (run.outcome, run.history[-1]) == ("converged", pytest.approx(loss))


@pytest.mark.parametrize("size", [1e3, 1e308])
def test_the_loss_is_finite_however_wrong_the_output_is(size):
    start = LinearUnit([0], bias=-size)
    run = sigmoid_rule([[1]] * 4, [1] * 4, start=start, learn_bias=False, max_epochs=1, loss="log")
    assert (run.history[0], run.unit.weights) == (size, (1,))


def test_targets_lie_from_0_to_1():
    assert sigmoid_rule([[0]], [0.25], loss="log").unit([0]) == pytest.approx(0.25)
    with pytest.raises(ValueError, match="row 1: -1 is not from 0 to 1"):
        sigmoid_rule([[1], [2]], [1, -1], loss="log")


def test_trace_shows_the_step_and_its_loss(cli):
    words = ["trace", "data.csv", "--loss", "log", "--rate", "0.1", "--epochs", 1, "--decimals", 3]
    assert "slope" not in cli(*words, data="a,b,y\n3,2,1\n").out
    rows = cli(*words, "--style", "csv", "--columns", "error", "weights", "bias", "loss").rows()
    assert rows[1] == ["0.500", "0.150", "0.100", "0.050", "0.403"]
    assert "--loss is for the sigmoid rule" in cli(*words, "--rule", "delta").refusal()

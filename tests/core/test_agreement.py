"""Agreement with scikit-learn and numpy."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import (
    add,
    delta_rule,
    dot,
    matmul,
    matvec,
    perceptron_rule,
    safe_rate,
    scale,
    solve,
    subtract,
    transpose,
)
from perceptron_ref.proofs import critical_rate, least_squares
from perceptron_ref.testing.strategies import inseparable_sets, regression_sets, vectors

from ..support import peer


@pytest.fixture(scope="module")
def models():
    return peer("sklearn.linear_model")


@pytest.fixture(scope="module")
def np():
    return peer("numpy")


@given(inseparable_sets(), st.booleans())
def test_margin_zero_is_scikit_learns_perceptron(models, case, made_separable):
    inputs = [[int(4 * item) for item in x] for x in case.inputs]
    if made_separable:
        inputs = [[*x, t] for x, t in zip(inputs, case.targets)]
    run = perceptron_rule(inputs, case.targets, margin=0, max_epochs=50)
    theirs = models.Perceptron(shuffle=False, tol=None, max_iter=run.epochs)
    theirs.fit(inputs, case.targets)
    assert run.unit.augmented() == (*theirs.coef_[0], *theirs.intercept_)


@given(regression_sets(exact=False))
def test_the_incremental_rule_is_sgd_regressor(models, case):
    rate = safe_rate(case.inputs)
    run = delta_rule(*case, rate=rate, batch_size=1, max_epochs=10)
    theirs = models.SGDRegressor(
        penalty=None, learning_rate="constant", eta0=rate, shuffle=False, tol=None,
        max_iter=run.epochs,
    ).fit(*case)  # fmt: skip
    assert run.unit.augmented() == pytest.approx((*theirs.coef_, *theirs.intercept_), abs=1e-10)


@given(st.tuples(*[vectors(3, exact=False)] * 5))
def test_the_helpers_match_numpy(np, rows):
    u, v, *a = rows
    regular = np.array(a) + 30 * np.eye(3)
    for ours, theirs in [
        (dot(u, v), np.dot(u, v)),
        (add(u, v), np.add(u, v)),
        (subtract(u, v), np.subtract(u, v)),
        (scale(u[0], v), np.multiply(u[0], v)),
        (transpose(rows), np.transpose(rows)),
        (matvec(rows, v), np.matmul(rows, v)),
        (matmul(rows, a), np.matmul(rows, a)),
        (solve(regular, v), np.linalg.solve(regular, v)),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-12)


@given(inseparable_sets(exact=False))  # in quarters, so that floats see the true rank
def test_the_proofs_match_numpy(np, case):
    x = np.array([(*row, 1) for row in case.inputs])
    largest = np.linalg.eigvalsh(x.T @ x / len(x))[-1]
    assert critical_rate(case.inputs) == pytest.approx(2 / largest, rel=1e-12)
    shortest = np.linalg.lstsq(x, case.targets, rcond=1e-12)[0]
    assert least_squares(*case).augmented() == pytest.approx(tuple(shortest), abs=1e-7)

import copy
import itertools
import math
import pickle
import random
import tracemalloc
from collections import Counter
from decimal import Context, Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import (
    DivergenceError,
    LinearUnit,
    Perceptron,
    add,
    delta_rule,
    loss,
    mistakes,
    perceptron_rule,
    safe_rate,
    scale,
    solve,
    subtract,
    update,
)
from perceptron_ref.testing.strategies import (
    inseparable_sets,
    regression_sets,
    separable_sets,
    units,
)

from ..support import CORNERS, SALARIES, YEARS

rates = st.fractions(Fraction(1, 10), 3, max_denominator=10)
sizes = st.none() | st.integers(1, 9)
seeds = st.none() | st.integers()


def classes(exact=True):
    return inseparable_sets(exact=exact) | separable_sets(exact=exact).map(lambda case: case[:2])


@given(regression_sets(), st.data())
def test_a_batch_step_is_minus_the_rate_times_the_gradient(case, data):
    start, rate = data.draw(units(len(case.inputs[0]), kind=LinearUnit)), safe_rate(case.inputs)
    w = start.augmented()

    def loss_at(w):
        return loss(LinearUnit(w[:-1], bias=w[-1]), *case)

    # A central difference is exact for a quadratic, whatever its width.
    axes = [[int(i == j) for j in range(len(w))] for i in range(len(w))]
    gradient = [(loss_at(add(w, e)) - loss_at(subtract(w, e))) / 2 for e in axes]
    run = delta_rule(*case, rate=rate, start=start, max_epochs=1)
    assert run.unit.augmented() == subtract(w, scale(rate, gradient))
    assert run.history == [loss_at(w), loss_at(run.unit.augmented())]


@given(classes(), rates)
def test_from_zero_the_rate_only_rescales_a_perceptron(case, rate):
    one, other = (perceptron_rule(*case, rate=r, max_epochs=20) for r in (1, rate))
    assert other.unit.augmented() == scale(rate, one.unit.augmented())
    assert (other.history, other.outcome) == (one.history, one.outcome)


@given(st.booleans(), st.booleans(), st.data())
def test_update_in_a_loop_is_either_rule(exact, learn_bias, data):
    inputs, targets = data.draw(classes(exact))
    unit = data.draw(units(len(inputs[0]), exact=exact))
    options = {"rate": safe_rate(inputs), "learn_bias": learn_bias}
    if isinstance(unit, Perceptron):
        run = perceptron_rule(inputs, targets, start=unit, max_epochs=3, **options)
    else:
        run = delta_rule(inputs, targets, start=unit, max_epochs=3, batch_size=1, **options)
    bias = unit.bias
    for x, target in list(zip(inputs, targets)) * run.epochs:
        unit = update(unit, x, target, **options)
    assert unit == run.unit
    assert learn_bias or unit.bias == bias


@given(regression_sets(), sizes, seeds, st.booleans())
def test_a_batch_applies_the_mean_of_its_corrections(case, size, seed, learn_bias):
    options = {"rate": safe_rate(case.inputs), "learn_bias": learn_bias}
    run = delta_rule(*case, batch_size=size, seed=seed, max_epochs=2, trace=True, **options)
    n, unit, batches = len(case.inputs), LinearUnit([0] * len(case.inputs[0])), 0
    for epoch in range(run.epochs):
        steps = run.steps[epoch * n : (epoch + 1) * n]
        assert Counter((s.x, s.target) for s in steps) == Counter(zip(*case))
        for first in range(0, n, size or n):
            batch = steps[first : first + (size or n)]
            assert all(s.before == unit and s.epoch == epoch + 1 for s in batch)
            assert all(s.net == s.output == unit(s.x) == s.target - s.error for s in batch)
            assert all(s.after == unit for s in batch[:-1])
            alone = [update(unit, s.x, s.target, **options).augmented() for s in batch]
            unit, batches = batch[-1].after, batches + 1
            assert unit.augmented() == tuple(sum(w) / Fraction(len(w)) for w in zip(*alone))
    assert (unit, batches) == (run.unit, run.updates)
    assert run.settings == {**options, "batch_size": min(n, size or n)}


@given(classes(), rates, seeds, st.none() | st.integers(0, 2))
def test_a_perceptrons_steps_tell_the_whole_run(case, rate, seed, margin):
    run = perceptron_rule(*case, rate=rate, seed=seed, margin=margin, max_epochs=5, trace=True)
    unit = Perceptron([0] * len(case[0][0]))
    for step in run.steps:
        side = 2 * step.target - 1
        wrong = unit(step.x) != step.target if margin is None else side * step.net <= margin
        assert (step.before, step.net, step.output) == (unit, unit.net(step.x), unit(step.x))
        assert step.error == (side if wrong else 0)
        moved = add(unit.augmented(), scale(rate * step.error, (*step.x, 1)))
        unit = step.after
        assert unit.augmented() == moved
    epochs = range(1, run.epochs + 1)
    assert run.history == [sum(abs(s.error) for s in run.steps if s.epoch == e) for e in epochs]
    assert (run.unit, run.updates) == (unit, sum(run.history))
    assert run.settings == {"rate": rate, "learn_bias": True, "margin": margin}


@given(classes(exact=False), sizes, seeds)
def test_tracing_changes_nothing_and_no_argument_is_mutated(case, size, seed):
    inputs, targets = [list(x) for x in case[0]], list(case[1])
    kept = copy.deepcopy((inputs, targets))
    delta = {"rate": safe_rate(inputs), "batch_size": size}
    for rule, options in [(perceptron_rule, {}), (delta_rule, delta)]:
        plain = rule(inputs, targets, seed=seed, max_epochs=5, **options)
        traced = rule(inputs, targets, seed=seed, max_epochs=5, trace=True, **options)
        assert len(traced.steps) == traced.epochs * len(inputs)
        traced.steps = []
        assert traced == plain
    assert (inputs, targets) == kept


@pytest.mark.parametrize("size", [None, 1, 2])
def test_a_fraction_rate_keeps_whole_numbers_exact(size):
    run = delta_rule(
        [[1], [2], [4]], [1, 0, 5], rate=Fraction(1, 30), batch_size=size, max_epochs=3
    )
    assert {type(n) for n in [*run.history, *run.unit.augmented()]} == {Fraction}


def test_float_and_bool_targets_keep_a_perceptron_exact():
    run = perceptron_rule(CORNERS, [0.0, False, 0, True], trace=True)
    assert {type(n) for n in [*run.unit.augmented(), *(s.target for s in run.steps)]} == {int}
    assert type(update(Perceptron([0]), [1], 0.0, rate=1).bias) is int


@given(inseparable_sets(max_features=2))
def test_a_run_has_cycled_at_the_first_repeat(case):
    run = perceptron_rule(*case, max_epochs=60, trace=True)
    starts = [step.before for step in run.steps[:: len(case.inputs)]]
    assert len(set(starts)) == len(starts)
    assert run.outcome == ("cycled" if run.unit in starts else "limit")
    assert mistakes(run.unit, *case) > 0


@pytest.mark.parametrize("far", [990, 2501, 7777])
def test_a_late_cycle_is_found_promptly(far):
    # The weight falls by 1 an epoch until the first example is a mistake too, and undoes that.
    run = perceptron_rule(
        [[1], [1]], [1, 0], start=Perceptron([far]), learn_bias=False, max_epochs=10**9
    )
    assert run.outcome == "cycled"
    assert far + 2 <= run.epochs <= far + 2 + far // 1000


@pytest.mark.slow
def test_a_long_run_does_not_remember_every_epoch():
    tracemalloc.start()
    run = perceptron_rule([[0.5] * 10], [0], start=Perceptron([1e9] * 10), max_epochs=20_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.epochs == 20_000
    assert peak < 20_000 * 10 * 24 / 2  # half of what the floats of every start would take


def test_mistakes_are_counted_and_the_bias_is_learned_by_default():
    assert mistakes(Perceptron([1, 1], threshold=2), CORNERS, [0, 1, 1, 0]) == 3
    assert update(LinearUnit([0]), [2], 3, rate=1) == LinearUnit([6], bias=3)


def test_a_shuffled_run_never_claims_a_cycle():
    run = perceptron_rule(CORNERS, [0, 1, 1, 0], seed=1)
    assert (run.outcome, run.epochs) == ("limit", 1000)


def test_every_order_is_about_equally_likely():
    run = perceptron_rule([[1], [2], [3]], [0, 1, 0], seed=-7, max_epochs=3000, trace=True)
    counts = Counter(tuple(s.x[0] for s in run.steps[i : i + 3]) for i in range(0, 9000, 3))
    assert set(counts) == set(itertools.permutations([1, 2, 3]))
    assert all(abs(count - 500) < 4 * math.sqrt(500) for count in counts.values())


def test_a_huge_limit_costs_nothing():
    assert perceptron_rule(CORNERS, [0, 0, 0, 1], max_epochs=10**18).outcome == "converged"
    assert delta_rule([[1]], [1], rate=0.5, max_epochs=10**18).history == [0.5, 0]


@pytest.mark.parametrize("target", [1, -1])
def test_the_delta_rule_converges_when_the_gradient_is_within_tolerance(target):
    # Each epoch halves the error, and both components of the gradient are as large as it.
    run = delta_rule([[1]], [target], rate=Fraction(1, 4), tolerance=Fraction(1, 8))
    assert (run.outcome, run.epochs) == ("converged", 3)
    run = delta_rule([[1]], [target], rate=Fraction(1, 1000))
    assert (run.outcome, run.epochs, len(run.history)) == ("limit", 1000, 1001)


def test_the_bias_counts_towards_convergence_only_if_it_is_learned():
    assert delta_rule([[0]], [1], rate=0.1, max_epochs=5).outcome == "limit"
    assert delta_rule([[0]], [1], rate=0.1, learn_bias=False).outcome == "converged"
    assert delta_rule([[0, 1]], [1], rate=0.1, learn_bias=False, max_epochs=5).outcome == "limit"


def test_the_history_outgrows_its_first_room():
    run = delta_rule(YEARS, SALARIES, rate=1e-5, max_epochs=1500)
    assert len(run.history) == 1501
    assert run.history == sorted(set(run.history), reverse=True)


@pytest.mark.parametrize("size", [None, 1, 2])
@pytest.mark.parametrize("rate", [0.2, 1, 1e200])
def test_too_large_a_rate_raises_with_a_finite_run(size, rate):
    with pytest.raises(DivergenceError, match=r"at rate .* safe rate 0\.0097078, or") as caught:
        delta_rule(YEARS, SALARIES, rate=rate, batch_size=size, trace=True)
    run = pickle.loads(pickle.dumps(caught.value)).run
    assert (run.outcome, len(run.history)) == ("diverged", run.epochs + 1)
    assert len(run.steps) == 5 * run.epochs
    assert all(abs(n) < 1e40 for n in [*run.history, *run.unit.augmented()])


@pytest.mark.parametrize("size", [1e-12, 1e12])
def test_a_slight_rise_raises_whatever_the_size_of_the_targets(size):
    with pytest.raises(DivergenceError):
        delta_rule([[1]], [size], rate=1 + 1e-9, max_epochs=1)


def test_the_smallest_rise_of_a_full_batch_raises():
    # With x = 1 and a bias, each epoch multiplies the error by 1 - 2·rate.
    assert delta_rule([[1]], [1], rate=1, max_epochs=9).history == [0.5] * 10
    for rate in [1 + 1e-9, 1 + Fraction(1, 10**40)]:
        with pytest.raises(DivergenceError, match=r"the loss rose from 0\.5 to ~?0\.5"):
            delta_rule([[1]], [1], rate=rate, max_epochs=1)


def test_a_full_batch_diverges_in_view():
    # By hand: the errors are (300, 500), then (-540, -860), then (900, 1520).
    with pytest.raises(DivergenceError) as caught:
        delta_rule([[1], [2]], [300, 500], rate=Fraction(4, 5), max_epochs=3, trace=True)
    assert [step.after.weights[0] for step in caught.value.run.steps[1::2]] == [520, -384, 1192]


@pytest.mark.parametrize("size", [None, 1])
def test_any_batch_stops_at_its_first_millionfold_rise(size):
    with pytest.raises(DivergenceError) as caught:
        delta_rule([[1], [2]], [300, 500], rate=0.8, batch_size=size)
    first, *_, before, last = caught.value.run.history
    assert before <= 10**6 * first < last


def test_a_risen_loss_raises_although_the_tolerance_is_met():
    with pytest.raises(DivergenceError) as caught:
        delta_rule([[1]], [1], rate=1.5, tolerance=100)
    assert caught.value.run.history == [0.5, 2]


def test_smaller_batches_raise_past_a_millionfold_rise():
    # An epoch multiplies the loss by (1 - 2·rate)⁴, which is 0.96 million and then 1.04 million.
    options = {"batch_size": 1, "max_epochs": 1}
    assert delta_rule([[1], [1]], [1, 1], rate=16.15, **options).outcome == "limit"
    with pytest.raises(DivergenceError):
        delta_rule([[1], [1]], [1, 1], rate=16.47, **options)


def test_a_start_at_an_optimum_of_zero_does_not_raise():
    rng = random.Random(0)
    for n in range(3, 200):
        targets = [rng.random() for _ in range(n)]
        targets = subtract(targets, [sum(targets) / n] * n)
        run = delta_rule([[0]] * n, targets, rate=1.9, max_epochs=5)
        assert abs(run.unit.bias) < 1e-13


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("noise", [0, 1])
def test_a_restart_at_the_optimum_does_not_raise(offset, noise):
    rng = random.Random(0)
    for _ in range(20):
        w, b = rng.random(), rng.random() + offset
        inputs = [[-1], [1], [-1], [1]]
        targets = [w * x + b + noise * e for (x,), e in zip(inputs, [0.3, 0.7, -0.3, -0.7])]
        # XᵀX / n is the identity, so a full batch is stable below 2, and one example below 1.
        for size, rate in [(None, 1.999), (2, 1.9), (1, 0.99)]:
            start = LinearUnit([math.nextafter(w, 2)], bias=b)
            run = delta_rule(
                inputs, targets, start=start, rate=rate, batch_size=size, max_epochs=99
            )
            assert run.outcome in ("limit", "converged")


@pytest.mark.parametrize(
    ("train", "cause"),
    [
        (lambda: perceptron_rule([[1e200], [1e200]], [0, 0]), "a net"),
        (lambda: perceptron_rule([[1e200]], [1], start=Perceptron([1e200])), "a net"),
        (lambda: perceptron_rule([[1e200] * 2], [0], start=Perceptron([1e200, -1e200])), "a net"),
        (lambda: perceptron_rule([[1e300]], [0], rate=1e300, max_epochs=1), "a weight"),
        (lambda: delta_rule([[1]], [1e200], rate=0.1), "the loss"),
        (lambda: delta_rule([[100]] * 200, [1] * 200, rate=1, batch_size=1), "the loss"),
    ],
)
def test_overflow_raises_instead_of_returning_inf_or_nan(train, cause):
    with pytest.raises(DivergenceError, match=f"{cause} overflowed. .*scale the data") as caught:
        train()
    assert all(map(math.isfinite, caught.value.run.unit.augmented()))


def test_no_rate_is_offered_where_none_would_help():
    for inputs, targets in [([[1]], [1e200]), ([[1e200]], [1e150])]:
        with pytest.raises(DivergenceError, match=r"\. The numbers are too large for floats"):
            delta_rule(inputs, targets, rate=0.5)


def test_rounding_is_measured_in_whatever_precision_there_is():
    with localcontext(Context(prec=7)):  # about a board's single precision
        years, best = [[Decimal(str(x))] for (x,) in YEARS], [Decimal("1095.426")]
        starts = [LinearUnit(best, bias=Decimal(-304840 - i) / 1000) for i in range(20)]
        runs = [delta_rule(years, SALARIES, start=s, rate=Decimal("0.048")) for s in starts]
        assert any(max(run.history) > run.history[0] for run in runs)  # by rounding alone
        with pytest.raises(DivergenceError):
            delta_rule(years, SALARIES, rate=Decimal("0.049"))
        with pytest.raises(ValueError, match="singular"):
            solve(
                [scale(Decimal(1) / 7, row) for row in [[1, 2, 3], [4, 5, 6], [7, 8, 9]]], [1, 2, 4]
            )


def test_the_tolerance_is_for_the_mean_gradient():
    # The errors are 1/2, 1/4, 1/8, ... on each of the rows.
    run = delta_rule([[1]] * 3, [1] * 3, rate=0.5, learn_bias=False, tolerance=1 / 8)
    assert (run.outcome, run.epochs) == ("converged", 3)


@pytest.mark.parametrize("learn_bias", [True, False])
def test_the_safe_rate_that_an_error_names_is_that_of_all_the_inputs(learn_bias):
    with pytest.raises(DivergenceError, match=r"safe rate 0\.1,"):  # 1 / (1 + 4 + 4 + 1)
        delta_rule([[1, 2, 2]], [1], rate=1, learn_bias=learn_bias)

"""The theorem behind each page."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import (
    DivergenceError,
    LinearUnit,
    Perceptron,
    add,
    dot,
    matvec,
    mistakes,
    perceptron_rule,
    safe_rate,
    scale,
    subtract,
    transpose,
    truth_table,
)
from perceptron_ref.extensions import (
    averaged_rule,
    kernel_rule,
    multiclass_rule,
    normalized_rule,
    pocket_rule,
    sigmoid_rule,
)
from perceptron_ref.testing.strategies import (
    inseparable_sets,
    regression_sets,
    separable_sets,
    units,
    vectors,
)

from ..support import CORNERS, peer

classes = inseparable_sets() | separable_sets().map(lambda case: case[:2])
options = st.fixed_dictionaries(
    {
        "rate": st.sampled_from([Fraction(1), Fraction(1, 3)]),
        "learn_bias": st.booleans(),
        "seed": st.none() | st.integers(),
    }
)


@given(classes, options, st.data())
def test_the_average_is_the_mean_of_the_weights_after_each_example(case, options, data):
    start = data.draw(units(len(case[0][0]), kind=Perceptron))
    run = averaged_rule(*case, start=start, max_epochs=3, trace=True, **options)
    plain = perceptron_rule(*case, start=start, max_epochs=3, trace=True, **options)
    assert all(a.after == b.after for a, b in zip(run.steps, plain.steps))
    for count in (1, len(run.steps)):
        path = [step.after.augmented() for step in run.steps[:count]]
        assert run.steps[count - 1].kept.augmented() == tuple(sum(w) / count for w in zip(*path))
    assert run.unit == run.steps[-1].kept


@given(inseparable_sets(exact=False))
def test_the_average_is_scikit_learns(case):
    theirs = peer("sklearn.linear_model").SGDClassifier(
        loss="perceptron", penalty=None, learning_rate="constant", eta0=1, average=True,
        shuffle=False, tol=None, max_iter=7,
    ).fit(*case)  # fmt: skip
    ours = averaged_rule(*case, margin=0, max_epochs=7).unit.augmented()
    assert ours == pytest.approx((*theirs.coef_[0], *theirs.intercept_), abs=1e-9)


@given(classes, options)
def test_with_two_classes_the_multiclass_rule_decides_as_the_strict_perceptron(case, options):
    zeros, options = [0] * len(case[0][0]), {"max_epochs": 6, "trace": True, **options}
    many = multiclass_rule(*case, start={0: LinearUnit(zeros), 1: LinearUnit(zeros)}, **options)
    one = perceptron_rule(*case, start=Perceptron(zeros, strict=True), **options)
    assert [step.output for step in many.steps] == [step.output for step in one.steps]
    assert (many.unit.units[1].augmented(), many.history) == (one.unit.augmented(), one.history)
    assert many.outcome == one.outcome


@given(
    st.lists(vectors(3), min_size=2, max_size=4),
    st.lists(vectors(2), max_size=8),
    st.integers(0, 2),
)
def test_the_multiclass_rule_converges_on_data_that_some_units_label(teachers, points, margin):
    # Keep the points where one teacher leads by 1 or more; the first always leads on some.
    teachers = [(*teachers[0][:2], max(w[2] for w in teachers) + 1), *teachers[1:]]
    nets = {x: [dot(w, (*x, 1)) for w in teachers] for x in [(0, 0), *points]}
    inputs = [x for x in nets if sorted(nets[x])[-1] - sorted(nets[x])[-2] >= 1]
    labels = [nets[x].index(max(nets[x])) for x in inputs]
    # Each update adds 1 or more to W·teachers, and at most 2R² + 2·margin to ‖W‖².
    bound = 2 * (max(dot(x, x) + 1 for x in inputs) + margin) * sum(dot(w, w) for w in teachers)
    run = multiclass_rule(inputs, labels, margin=margin or None, max_epochs=int(bound) + 1)
    assert (run.outcome, list(map(run.unit, inputs))) == ("converged", labels)
    assert run.updates <= bound
    for x, label in zip(inputs, labels):
        own = run.unit.units[label](x)
        leads = subtract([own] * len(run.unit.labels), run.unit.nets(x))
        assert not margin or sum(lead <= margin for lead in leads) == 1


def test_a_fixed_bias_counts_in_the_choice_of_a_class():
    start = {"a": LinearUnit([0]), "b": LinearUnit([0], bias=3)}
    run = multiclass_rule([[1]], ["a"], start=start, learn_bias=False)
    assert run.unit.units == {"a": LinearUnit([2]), "b": LinearUnit([-2], bias=3)}
    start = {"a": LinearUnit([0]), "b": LinearUnit([1], bias=-1)}  # a tie, if the bias counts once
    assert multiclass_rule([[1]], ["b"], start=start).history[0] == 1
    assert multiclass_rule([[2]], ["b"], start=start).history == [0]


@pytest.mark.slow
@given(classes, options, st.none() | st.integers(0, 2), st.data())
def test_the_pocket_holds_the_first_weights_with_the_fewest_mistakes(case, options, margin, data):
    options.update(start=data.draw(units(len(case[0][0]), kind=Perceptron)), margin=margin)
    run = pocket_rule(*case, max_epochs=4, trace=True, **options)
    plain = perceptron_rule(*case, max_epochs=4, trace=True, **options)
    passed = [plain.steps[0].before] + [step.after for step in plain.steps]
    assert run.unit == run.steps[-1].kept == min(passed, key=lambda unit: mistakes(unit, *case))
    assert (run.outcome, run.history) == (plain.outcome, plain.history)


@pytest.mark.slow
@given(classes, options)
def test_the_dual_form_is_the_perceptron_rule_with_ties_as_mistakes(case, options):
    options.pop("rate")
    dual = kernel_rule(*case, max_epochs=5, trace=True, **options)
    primal = perceptron_rule(*case, margin=0, max_epochs=dual.epochs, trace=True, **options)
    for step, same in zip(dual.steps, primal.steps):
        signed = [count * (2 * t - 1) for count, t in zip(step.after.counts, case[1])]
        assert (*matvec(transpose(case[0]), signed), step.after.bias) == same.after.augmented()
        assert (step.x, step.net, step.output, step.error) == (
            same.x,
            same.net,
            same.output,
            same.error,
        )
        assert (step.before.net(step.x), step.before(step.x)) == (same.net, same.output)
    assert dual.history[: primal.epochs] == primal.history
    assert (dual.outcome == "converged") == (primal.outcome == "converged")


@given(st.integers(1, 3).flatmap(lambda n: st.tuples(*[st.sampled_from([-1, 1])] * 2**n)))
def test_a_kernel_of_degree_n_learns_any_table_of_n_inputs(targets):
    n = len(targets).bit_length() - 1
    inputs, _ = truth_table(lambda x: 0, n)
    run = kernel_rule(inputs, targets, kernel=lambda u, v: (dot(u, v) + 1) ** n, max_epochs=10**5)
    assert (run.outcome, tuple(map(run.unit, inputs))) == ("converged", targets)


@given(inseparable_sets(exact=False), st.sampled_from([0, -1]), st.booleans(), st.data())
def test_a_sigmoid_step_is_minus_the_numeric_gradient(case, low, learn_bias, data):
    targets = [t or low for t in case.targets]
    w = scale(0.125, data.draw(vectors(len(case.inputs[0]) + 1, exact=False)))

    def loss_at(w):  # tanh(net / 2) is 2σ(net) - 1
        outputs = [(1 + low + (1 - low) * math.tanh(dot(w, (*x, 1)) / 2)) / 2 for x in case.inputs]
        return sum((t - y) ** 2 for t, y in zip(targets, outputs)) / (2 * len(targets))

    nudges = [[1e-6 * (i == j) for j in range(len(w))] for i in range(len(w))]
    gradient = [(loss_at(add(w, h)) - loss_at(subtract(w, h))) / 2e-6 for h in nudges]
    gradient[-1] *= learn_bias
    start = LinearUnit(w[:-1], bias=w[-1])
    run = sigmoid_rule(
        case.inputs, targets, start=start, rate=0.5, learn_bias=learn_bias, max_epochs=1
    )
    assert run.unit.augmented() == pytest.approx(subtract(w, scale(0.5, gradient)), abs=1e-7)
    assert run.history == pytest.approx([loss_at(w), loss_at(run.unit.augmented())])


@given(inseparable_sets(exact=False), st.sampled_from([0, -1]))
def test_at_a_small_rate_the_sigmoids_batch_loss_does_not_rise(case, low):
    targets = [t or low for t in case.targets]
    losses = sigmoid_rule(case.inputs, targets, rate=safe_rate(case.inputs), max_epochs=20).history
    assert all(after <= before + 1e-15 for before, after in zip(losses, losses[1:]))


@pytest.mark.parametrize("low", [0, -1])
def test_the_sigmoid_does_not_overflow(low):
    run = sigmoid_rule([[1e6], [-1e6]], [1, low], start=LinearUnit([1e6]))
    assert [run.unit([x]) for x in (1, -1, 0)] == [1, low, (1 + low) / 2]
    assert (run.outcome, run.history) == ("converged", [0, 0])
    assert run.unit.thresholded() == Perceptron([1e6], bipolar=low == -1)


@given(regression_sets(), st.booleans())
def test_a_normalized_step_at_rate_1_leaves_no_error_on_its_example(case, learn_bias):
    for step in normalized_rule(*case, learn_bias=learn_bias, max_epochs=1, trace=True).steps:
        assert step.after(step.x) == step.target or not (learn_bias or any(step.x))


@pytest.mark.slow
@given(
    regression_sets(), st.fractions(0.125, 1.875, max_denominator=8), st.integers(-9, 9), st.data()
)
def test_below_rate_2_it_never_moves_away_from_an_exact_fit(case, rate, power, data):
    fit = data.draw(units(len(case.inputs[0]), kind=LinearUnit))
    inputs = [scale(Fraction(10) ** power, x) for x in case.inputs]
    for step in normalized_rule(
        inputs, map(fit, inputs), rate=rate, max_epochs=2, trace=True
    ).steps:
        before, after = (
            subtract(u.augmented(), fit.augmented()) for u in (step.before, step.after)
        )
        assert dot(after, after) <= dot(before, before)


def test_at_rate_2_the_normalized_rule_swings_and_above_it_diverges():
    assert normalized_rule([[1]], [4], rate=2, max_epochs=3).history == [8] * 4
    with pytest.raises(DivergenceError, match="safe rate 1,"):
        normalized_rule([[1]], [4], rate=2.5)


@given(regression_sets(exact=False))
def test_the_normalized_rule_is_padasips(case):
    theirs = peer("padasip").filters.FilterNLMS(len(case.inputs[0]) + 1, mu=0.5, eps=0.0, w="zeros")
    for x, target in zip(*case):
        theirs.adapt(target, peer("numpy").array([*x, 1]))
    ours = normalized_rule(*case, rate=0.5, max_epochs=1).unit.augmented()
    assert ours == pytest.approx(tuple(theirs.w), abs=1e-9)


@pytest.mark.parametrize("low", [0, -1])
@pytest.mark.parametrize("net", [-2, 0.5])
def test_the_sigmoids_slope_is_its_derivative(low, net):
    unit = sigmoid_rule([[1], [2]], [low, 1], max_epochs=1).unit
    rise = unit.activation(net + 1e-6) - unit.activation(net - 1e-6)
    assert unit.slope(net) == pytest.approx(rise / 2e-6)


def test_the_sigmoids_targets_choose_its_range():
    # From zero, the bipolar output is 0 and its slope is 1/2.
    bipolar = sigmoid_rule([[2]], [-0.5], max_epochs=1).unit
    assert (bipolar.bipolar, bipolar.augmented()) == (True, (-0.5, -0.25))
    assert [sigmoid_rule([[2]], [t], start=bipolar).unit.bipolar for t in (1, 0)] == [True, False]
    with pytest.raises(ValueError, match="row 0: -1.5 is not from"):
        sigmoid_rule([[2]], [-1.5])


def test_the_normalized_rule_stops_when_it_fits_or_when_its_loss_runs_away():
    run = normalized_rule([[0], [2]], [0, 4], learn_bias=False, trace=True)
    assert (run.outcome, run.epochs, run.steps[0].after) == ("converged", 1, LinearUnit([0]))
    with pytest.raises(DivergenceError, match="the loss rose"):
        normalized_rule([[1]], [4], rate=2.5)
    # A short x takes a long step, which raises the loss a millionfold. Below 2 that is no runaway.
    for rate in (1.9, 1):
        run = normalized_rule([[1], [1e-6]], [0, 1], rate=rate, learn_bias=False, max_epochs=3)
        assert (run.outcome, run.history[1] > 10**6 * run.history[0]) == ("limit", True)


@pytest.mark.parametrize("rule", [averaged_rule, kernel_rule, multiclass_rule, pocket_rule])
def test_a_clean_epoch_ends_the_run_and_each_example_is_a_step(rule):
    run = rule([[-1], [1]], [0, 1], trace=True)
    assert (run.outcome, run.history[-1], 0 in run.history[:-1]) == ("converged", 0, False)
    assert [step.epoch for step in run.steps] == sorted(2 * list(range(1, run.epochs + 1)))


RULES = [averaged_rule, kernel_rule, multiclass_rule, normalized_rule, pocket_rule, sigmoid_rule]


@pytest.mark.parametrize("rule", RULES)
def test_input_is_checked_as_in_the_core(rule):
    for inputs, options, message in [
        ([[0, 1], [1]], {}, "inputs, row 1: has length 1"),
        ([[0], [math.nan]], {}, "inputs, row 1, column 0: nan"),
        ([[0]], {}, "inputs has 1 rows but targets has length 2"),
        ([[0], [1]], {"max_epochs": 0}, "max_epochs: must be at least 1"),
        *[([[0], [1]], {"rate": 0}, "rate: must be positive")] * (rule is not kernel_rule),
    ]:
        with pytest.raises(ValueError, match="^" + message):
            rule(inputs, [0, 1], **options)


@pytest.mark.parametrize("rule", RULES)
def test_a_run_names_its_rule_and_by_default_has_1000_untraced_epochs(rule):
    inputs, targets = [[0.3], [1.7], [2.9], [4.1]], [0, 1, 0, 1]
    run = rule(inputs, targets, seed=1, **({"rate": 0.01} if rule is sigmoid_rule else {}))
    assert (run.rule + "_rule", run.outcome, run.epochs, run.steps) == (
        rule.__name__,
        "limit",
        1000,
        [],
    )
    assert (run.settings["rate"], run.settings["learn_bias"]) == (
        0.01 if rule is sigmoid_rule else 1,
        True,
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sigmoid_rule([[1], [2]], [0, 2]), "targets, row 1: 2 is not from 0 to 1"),
        (lambda: sigmoid_rule([[1e200, -1e200]], [1], start=LinearUnit([1e200] * 2)), "overflowed"),
        (lambda: kernel_rule([[1], [1]], [1, 1], kernel=lambda u, v: -1e308), "a net overflowed"),
        (lambda: kernel_rule([[1]], [1], kernel=2), "kernel: must be a function"),
        (lambda: kernel_rule([[1]], [1], kernel=lambda u, v: None), "the kernel's output, row 0"),
        (lambda: kernel_rule([[1]], [1]).unit([1, 2]), "x: has length 2"),
        (lambda: normalized_rule([[1], [1e200]], [1, 1]), "row 1: its square is beyond"),
        (lambda: normalized_rule([[1e-200]], [1], learn_bias=False), "row 0: its square"),
        (lambda: multiclass_rule(CORNERS, ["a", None, "b", "b"]), "targets, row 1: the label is"),
        (lambda: multiclass_rule(CORNERS, "aabb"), "targets: expected a sequence"),
        (lambda: multiclass_rule([[1]], ["a"], start={"a": [1]}), "start, 'a': must be a Linear"),
        (lambda: multiclass_rule([[1]], ["a"], start=LinearUnit([1])), "start: must be a dict"),
        (lambda: multiclass_rule([[1e200]] * 2, ["b", "a"]), "a net overflowed"),
        (lambda: multiclass_rule([[1e300]] * 2, ["a", "b"], rate=1e300), "a weight overflowed"),
    ],
)
def test_bad_use_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()

"""The theorem behind each page."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import LinearUnit, Perceptron, dot, perceptron_rule, subtract
from perceptron_ref.extensions import averaged_rule, multiclass_rule
from perceptron_ref.testing.strategies import inseparable_sets, separable_sets, units, vectors

from .support import CORNERS, peer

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


@pytest.mark.parametrize(
    ("call", "message"),
    [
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

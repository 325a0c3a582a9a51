from fractions import Fraction

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from perceptron_ref import LinearUnit, Perceptron, perceptron_rule
from perceptron_ref.testing import strategies

SETS = [strategies.separable_sets, strategies.inseparable_sets, strategies.regression_sets]


@given(st.booleans(), st.data())
def test_separable_data_keeps_its_margin(exact, data):
    tables = strategies.separable_truth_tables(exact=exact)
    inputs, targets, unit, margin = data.draw(tables | strategies.separable_sets(exact=exact))
    assert margin > 0
    assert all((2 * t - 1) * unit.net(x) >= margin for x, t in zip(inputs, targets))


@given(st.sampled_from(SETS), st.booleans(), st.data())
def test_sets_have_the_size_and_the_numbers_asked_for(sets, exact, data):
    case = data.draw(sets(max_rows=5, max_features=2, exact=exact))
    assert len(case.targets) == len(case.inputs) <= 5
    assert {len(x) for x in case.inputs} in ({1}, {2})
    assert {type(item) for x in case.inputs for item in x} == {Fraction if exact else float}


@pytest.mark.slow
@pytest.mark.parametrize("sets", [*SETS, strategies.separable_truth_tables])
def test_sets_shrink_to_cases_for_pencil_and_paper(sets):
    case = find(sets(), lambda case: len(set(case.targets)) > 1)
    assert len(case.inputs) <= 4
    assert all(item in range(-2, 3) for x in case.inputs for item in x)


@pytest.mark.slow
@pytest.mark.parametrize("sets", SETS)
def test_sets_use_the_sizes_that_are_asked_for(sets):
    sizes = []

    @given(sets(min_rows=20, max_rows=300, min_features=3, exact=False))
    def draw(case):
        assert (20 <= len(case.inputs) <= 300, len(case.inputs[0]) in (3, 4)) == (True, True)
        sizes.append(len(case.inputs))

    draw()
    assert sorted(sizes)[len(sizes) // 2] > 80


@given(strategies.separable_sets() | strategies.separable_truth_tables())
def test_separable_data_has_both_classes(case):
    assert set(case.targets) == {0, 1}


def test_separable_sets_bring_long_runs_and_near_ties():
    def updates(case):
        return perceptron_rule(case.inputs, case.targets).updates

    quickly = settings(phases=[Phase.generate], max_examples=100)
    assert find(
        strategies.separable_sets(exact=False), lambda case: updates(case) > 100, settings=quickly
    )
    assert find(
        strategies.separable_sets(),
        lambda case: abs(case.unit.net(case.inputs[0])) == 0.25,
        settings=quickly,
    )


@pytest.mark.slow
def test_units_come_in_every_kind():
    assert find(strategies.units(), lambda unit: isinstance(unit, LinearUnit)) == LinearUnit([0])
    strict = find(strategies.units(2, kind=Perceptron), lambda unit: unit.strict)
    assert strict == Perceptron([0, 0], strict=True)


def test_the_mistake_bound_is_novikoffs_and_no_field():
    case = strategies.Separable(((2, 0), (0, 0)), (1, 0), Perceptron([1, 0], bias=-1), 0.5)
    assert (case.mistake_bound, len(case)) == (5 * 2 * 4, 4)

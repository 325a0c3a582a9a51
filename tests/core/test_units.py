import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import (
    AND,
    NOT,
    OR,
    SUB,
    XOR,
    LinearUnit,
    Network,
    Perceptron,
    delta_rule,
    dot,
    learn_network,
    perceptron_rule,
    truth_table,
)
from perceptron_ref.core import text
from perceptron_ref.core.text import figure
from perceptron_ref.testing.strategies import numbers, separable_truth_tables, units, vectors

from ..support import CORNERS, all_tables, threshold_functions


@given(st.booleans(), st.booleans(), st.data())
def test_threshold_and_bias_forms_agree(exact, strict, data):
    w, x = data.draw(vectors(3, exact=exact)), data.draw(vectors(3, exact=exact))
    threshold = data.draw(numbers(exact=exact) | st.just(dot(w, x)))
    unit = Perceptron(w, threshold=threshold, strict=strict)
    assert unit == Perceptron(w, bias=-threshold, strict=strict)
    assert (unit.weights, unit.threshold, unit.bias) == (w, threshold, -threshold)
    assert unit(x) == (dot(w, x) > threshold if strict else dot(w, x) >= threshold)


def test_the_bias_is_added_last():
    assert LinearUnit([1e16, -1e16], bias=1.0)([1, 1]) == 1


@given(units(2, kind=LinearUnit), vectors(2), numbers())
def test_a_thresholded_unit_fires_where_the_output_is_high_enough(unit, x, at):
    assert unit.thresholded(at)(x) == (unit(x) >= at)
    assert unit.thresholded(unit(x))(x) == 1
    assert unit.thresholded().bias == unit.bias - Fraction(1, 2)
    assert LinearUnit(unit.weights).thresholded(0.1).threshold == Fraction(1, 10)


@given(units() | units(exact=False) | st.just(XOR))
def test_units_and_networks_are_values(unit):
    twins = [copy.copy(unit), copy.deepcopy(unit), eval(repr(unit))]
    twins += [pickle.loads(pickle.dumps(unit, p)) for p in range(pickle.HIGHEST_PROTOCOL + 1)]
    assert all(twin == unit and hash(twin) == hash(unit) for twin in twins)
    for name in ["weights", "bias", "threshold", "strict", "hidden", "output", "anything"]:
        with pytest.raises(AttributeError):
            setattr(unit, name, 1)


def test_units_differ_in_any_field():
    different = [
        Perceptron([1]), Perceptron([2]), Perceptron([1], bias=1), Perceptron([1], strict=True),
        LinearUnit([1]), LinearUnit([1], bias=1), Network([], Perceptron([1])), (1,), None,
    ]  # fmt: skip
    assert [different.index(each) for each in different] == list(range(len(different)))
    assert len({hash(each) for each in different}) == len(different)


def test_a_unit_keeps_its_own_copy_of_the_weights():
    weights = [1, 2]
    unit = Perceptron(weights)
    weights[0] = 9
    assert unit.weights == (1, 2)


def test_a_repr_never_fails():
    long = Fraction(10**5000 + 1, 3 * 10**5000)
    run = delta_rule([[long]], [10**5000], rate=long, max_epochs=1, trace=True)
    for value in [run, run.unit, run.steps[0], Network([], run.unit)]:
        assert "LinearUnit((" in repr(value)
    assert repr(LinearUnit([long, 2], bias=long)) == "LinearUnit((~0.333333, 2), bias=~0.333333)"


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"), (-0.0, "0"), (Fraction(0), "0"), (2.0, "2"), (-(10**29), "-1" + "0" * 29),
        (10**30, "~1e+30"), (1e-20, "1e-20"), (-0.123456789012, "-0.123456789012"),
        (1.234567890123, "~1.23457"), (Fraction("1.23456789012"), "1.23456789012"),
        (Fraction("1.234567890123"), "~1.23457"), (Fraction(-2, 3), "~-0.666667"),
        (Decimal("0.50"), "0.5"), (Fraction(1) + Fraction(1, 10**40), "~1"),
        (Fraction(-2, 3 * 10**400), "~-6.66667e-401"), (Fraction(10**400, 7), "~1.42857e+399"),
        (-123456789 * 10**400, "~-1.23457e+408"), (2919104.12345678, "~2919100"),
        (Fraction(10**13, 3), "~3.33333e+12"), (Fraction(2 * 10**12, 3), "~666667000000"),
    ],
)  # fmt: skip
def test_a_figure_is_exact_or_marked(number, text):
    assert figure(number) == text


def test_a_figure_has_no_more_digits_than_the_precision_in_use(monkeypatch):
    monkeypatch.setattr(text, "FLOAT_DIGITS", 6)
    assert [figure(42.600008), figure(42.5), figure(1 / 3, 9)] == ["~42.6", "42.5", "~0.333333"]


def test_a_figure_can_keep_more_digits():
    assert figure(1 / 3, digits=17) == repr(1 / 3)
    assert figure(1 / 3, digits=15) == "~0.333333333333333"
    assert figure(Fraction(10**400, 3), digits=14) == "~3.3333333333333e+399"


def test_a_network_feeds_each_layer_to_the_next():
    assert (XOR.hidden, XOR.output) == (((OR, AND),), SUB)
    xnor = Network([[OR, AND], [SUB]], NOT)
    assert xnor.activations([0, 1]) == ((1, 0), (1,), (0,))
    assert truth_table(xnor, 2) == (tuple(CORNERS), (1, 0, 0, 1))


def test_a_network_is_learned_for_all_256_tables_with_hidden_units_only_if_needed():
    separable = threshold_functions(3)
    for inputs, targets in all_tables(3):
        network = learn_network(inputs, targets)
        assert tuple(map(network, inputs)) == targets
        assert (network.hidden == ()) == (targets in separable)


@given(st.integers(1, 6).flatmap(lambda n: st.tuples(st.just(n), st.integers(0, 2**2**n - 1))))
def test_a_network_is_learned_for_generated_tables(case):
    n, bits = case
    inputs, targets = truth_table(lambda x: bits >> int("".join(map(str, x)), 2) & 1, n)
    assert tuple(map(learn_network(inputs, targets), inputs)) == targets


@pytest.mark.slow
@pytest.mark.parametrize("n", range(2, 9))
def test_a_network_is_learned_for_parity(n):
    inputs, targets = truth_table(lambda x: sum(x) % 2, n)
    network = learn_network(inputs, targets)
    assert tuple(map(network, inputs)) == targets
    assert len(network.hidden[0]) == 2 ** (n - 1)


@given(separable_truth_tables(max_inputs=6, exact=False))
def test_a_separable_table_gets_no_hidden_unit(table):
    network = learn_network(table.inputs, table.targets)
    assert network.hidden == ()
    assert {type(weight) for weight in network.output.weights} == {int}


@pytest.mark.slow
def test_a_slow_table_is_not_taken_for_an_inseparable_one():
    table = truth_table(Perceptron([18, 58, -36, -28, -35, 6, 7, 33], threshold=23), 8)
    assert perceptron_rule(*table).outcome == "limit"
    assert learn_network(*table).hidden == ()


def test_a_table_may_be_partial_repeated_or_out_of_order():
    inputs, targets = [(1, 1, 0), (1, 0, 0), (0, 1, 0), (1, 0, 0), (0, 0, 0)], [0, 1, 1, 1, 0]
    network = learn_network(inputs, targets)
    assert [network(x) for x in inputs] == targets
    fires_on = [[x for x in dict.fromkeys(inputs) if unit(x)] for unit in network.hidden[0]]
    assert fires_on == [[(1, 0, 0)], [(0, 1, 0)]]


def test_runs_are_values_too():
    run = perceptron_rule(*truth_table(AND, 2), trace=True)
    assert pickle.loads(pickle.dumps(run)) == run
    assert repr(run.steps[0]) == (
        "Step(epoch=1, x=(0, 0), target=0, net=0, output=1, error=-1, "
        "before=Perceptron((0, 0), threshold=0), after=Perceptron((0, 0), threshold=1))"
    )

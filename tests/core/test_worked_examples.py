"""The examples that define the project: exact in Fractions, and to rounding in floats."""

import json
from fractions import Fraction

import pytest

from perceptron_ref import (
    AND,
    NAND,
    NOR,
    NOT,
    OR,
    SUB,
    XOR,
    DivergenceError,
    LinearUnit,
    Network,
    Perceptron,
    delta_rule,
    dot,
    perceptron_rule,
    truth_table,
)

from ..support import CORNERS, ROOT, SALARIES

RUNS = json.loads((ROOT / "tests/fixtures/worked_runs.json").read_text())["runs"]
both = pytest.mark.parametrize("number", [Fraction, float])


def read(number, text):
    return tuple(number(word) for word in text.split())


def expect(number, words):
    exact = tuple(map(Fraction, words))
    return exact if number is Fraction else pytest.approx(tuple(map(float, exact)))


@both
def test_a_point_on_the_line_is_decided_by_the_tie_rule(number):
    weights = read(number, "1 2")
    points = [read(number, x) for x in ["1 -1", "-1 1", "2 -1"]]
    assert [Perceptron(weights, threshold=0, strict=True)(x) for x in points] == [0, 1, 0]
    assert [Perceptron(weights, threshold=0)(x) for x in points] == [0, 1, 1]


@both
def test_a_threshold_is_one_more_weight(number):
    unit = Perceptron(read(number, "2 2"), threshold=number(3))
    assert unit.augmented() == (2, 2, -3)
    third = (number(2) / 3, number(2) / 3, -1)
    for x in [(i / number(4), j / number(4)) for i in range(-4, 9) for j in range(-4, 9)]:
        assert unit(x) == (dot((2, 2, -3), (*x, 1)) >= 0)
        if number is Fraction or unit.net(x) != 0:  # rounding may break a tie
            assert unit(x) == (dot(third, (*x, 1)) >= 0)


@both
@pytest.mark.parametrize(
    ("start", "inputs", "targets", "end"),
    [
        ("1 1 1", ["2 0 -3"], [1], "1.2 1 0.7"),
        ("1 2 3", ["3 2 1", "4 0 -1"], [0, 0], "0.7 1.8 2.9"),
        ("3 0 2", ["2 -2 4", "-1 -3 2", "0 2 1"], [0, 1, 0], "2.7 -0.3 1.7"),
    ],
)
def test_one_epoch_by_hand(number, start, inputs, targets, end):
    run = perceptron_rule(
        [read(number, x) for x in inputs],
        targets,
        start=Perceptron(read(number, start), strict=True),
        rate=number("0.1"),
        learn_bias=False,
        max_epochs=1,
    )
    assert run.unit.weights == expect(number, end.split())
    assert (run.unit.threshold, run.unit.strict) == (0, True)


@both
def test_the_gates(number):
    assert AND == Perceptron(read(number, "0.5 0.5"), threshold=number("0.75"))  # noqa: SIM300
    assert OR == Perceptron(read(number, "2 2"), threshold=number("0.5"))  # noqa: SIM300
    assert SUB == Perceptron(read(number, "1 -1"), threshold=number("0.5"))  # noqa: SIM300
    assert XOR == Network([[OR, AND]], SUB)  # noqa: SIM300
    columns = {AND: "0001", OR: "0111", SUB: "0010", NAND: "1110", NOR: "1000", XOR: "0110"}
    for gate, column in columns.items():
        assert "".join(str(gate([number(bit) for bit in x])) for x in CORNERS) == column
    assert truth_table(NOT, 1) == (((0,), (1,)), (1, 0))


@pytest.mark.parametrize("number", [float, pytest.param(Fraction, marks=pytest.mark.slow)])
def test_the_salary_line(number):
    years = [[x] for x in read(number, "5 3 8 1.4 10.1")]
    run = delta_rule(years, SALARIES, rate=number("0.01"), max_epochs=100)
    assert run.unit.augmented() == pytest.approx((1047.6336704311, 44.0188011805), abs=1e-10)
    assert type(run.unit.bias) is number
    assert (run.outcome, run.epochs, run.updates, len(run.history)) == ("limit", 100, 100, 101)
    assert repr(run).startswith("Run(")

    assert delta_rule(years, SALARIES, rate=number("0.0486"), max_epochs=200).outcome == "limit"
    with pytest.raises(DivergenceError, match=r"rate 0\.0487.*safe rate 0\.0097"):
        delta_rule(years, SALARIES, rate=number("0.0487"))


def replay(case, number):
    weights, bias = [number(w) for w in case["start_weights"]], number(case["start_bias"])
    if case["rule"] == "delta":
        rule, options = delta_rule, {"start": LinearUnit(weights, bias=bias), "max_epochs": 2}
        options["batch_size"] = case["batch_size"]
    else:
        start = Perceptron(weights, bias=bias, strict=case["strict"])
        rule, options = perceptron_rule, {"start": start}
        options["margin"] = number(case["margin"]) if "margin" in case else None
    inputs = [[number(item) for item in x] for x in case["inputs"]]
    options.update(rate=number(case["rate"]), learn_bias=case["learn_bias"], trace=True)
    return rule(inputs, [number(t) for t in case["targets"]], **options)


@pytest.mark.parametrize(
    ("case", "number"),
    [
        pytest.param(case, number, id=f"{case['name']}-{number.__name__}")
        for case in RUNS
        for number in (Fraction, float)
        if (case["name"], number) != ("negnevitsky_and", float)
    ],
)
def test_classroom_runs(case, number):
    run = replay(case, number)
    unit = run.steps[case["steps"] - 1].after if "steps" in case else run.unit
    assert unit.augmented() == expect(number, [*case["weights"], case["bias"]])
    if "steps" not in case:
        assert run.outcome == "converged"
        assert (run.updates, run.epochs) == (case["updates"], case["epochs"])


def test_rounding_breaks_a_tie_and_floats_end_elsewhere():
    (case,) = [case for case in RUNS if case["name"] == "negnevitsky_and"]
    exact, floats = replay(case, Fraction), replay(case, float)
    tie, broken = next(p for p in zip(exact.steps, floats.steps) if p[0].output != p[1].output)
    assert tie.net == 0
    assert -1e-15 < broken.net < 0
    assert floats.outcome == "converged"
    assert floats.unit.weights != pytest.approx((0.1, 0.1))

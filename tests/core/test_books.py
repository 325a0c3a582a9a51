"""Problems stated as books state them, the conventions behind an answer, and exercises."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import perceptron_ref
from perceptron_ref import (
    DivergenceError,
    LinearUnit,
    Perceptron,
    delta_rule,
    dot,
    extensions,
    learn_network,
    mistakes,
    perceptron_rule,
    safe_rate,
    scale,
    update,
)
from perceptron_ref.display import trace_table
from perceptron_ref.exercises import exercises
from perceptron_ref.proofs import exact
from perceptron_ref.testing import find_conventions
from perceptron_ref.testing.strategies import inseparable_sets, regression_sets

from ..support import CORNERS, EXAMPLES, ROOT

BOOKS = json.loads((ROOT / "tests/fixtures/book_runs.json").read_text("utf-8"))["runs"]


def numbers(words):
    return tuple(map(Fraction, words))


def replay(case):
    settings = dict(case["settings"])
    settings.update({key: Fraction(settings[key]) for key in {"rate", "margin"} & set(settings)})
    start, bias = settings.get("start"), Fraction(settings.pop("start_bias", 0))
    if isinstance(start, dict):
        settings["start"] = {label: LinearUnit(numbers(w)) for label, w in start.items()}
    elif start:
        kind = Perceptron if case["call"] == "perceptron_rule" else LinearUnit
        settings["start"] = kind(numbers(start), bias=bias)
    if "kernel" in settings:
        settings["kernel"] = lambda u, v: (dot(u, v) + 1) ** 2
    rule = getattr(perceptron_ref, case["call"], None) or getattr(extensions, case["call"])
    return rule(list(map(numbers, case["inputs"])), case["targets"], trace=True, **settings)


@pytest.mark.parametrize("case", BOOKS, ids=lambda case: case["name"])
def test_a_books_problem(case):
    run, right = replay(case), case["right"]
    if case["call"] == "multiclass_rule":
        found = {label: unit.weights for label, unit in run.unit.units.items()}
        assert found == {label: numbers(w) for label, w in right["weights"].items()}
    elif case["call"] == "kernel_rule":
        assert (list(run.unit.counts), run.unit.bias) == (right["counts"], Fraction(right["bias"]))
    else:
        found = run.unit.augmented()
        found = exact([round(w, 6) for w in found]) if run.rule == "sigmoid" else found
        assert found == numbers([*right["weights"], right["bias"]])
    if "epochs" in right:
        assert (run.epochs, run.updates, run.unit.bipolar) == (
            right["epochs"],
            right["updates"],
            True,
        )
    for figure in [*right.get("squared_errors", []), *filter(None, [right.get("their_total")])]:
        assert figure in str(trace_table(run)).split()


@given(inseparable_sets(), st.booleans(), st.none() | st.integers(0, 2))
def test_relabelling_changes_no_weight_unless_the_form_asks(case, strict, margin):
    signs = [2 * t - 1 for t in case.targets]
    options = {
        "start": Perceptron([0] * len(case.inputs[0]), strict=strict),
        "margin": margin,
        "max_epochs": 3,
    }
    bits, bipolar = (perceptron_rule(case.inputs, t, **options).unit for t in (case.targets, signs))
    assert bipolar.augmented() == bits.augmented()
    assert [bipolar(x) for x in case.inputs] == [2 * bits(x) - 1 for x in case.inputs]
    assert (
        mistakes(bipolar, case.inputs, signs)
        == mistakes(bits, case.inputs, signs)
        == mistakes(bits, *case)
    )
    assert perceptron_rule(*case, form="difference", **options).unit == bits
    twice = perceptron_rule(case.inputs, signs, form="difference", **options)
    assert twice.unit == perceptron_rule(case.inputs, signs, rate=2, **options).unit


def test_bipolar_targets_in_update_and_in_a_network():
    assert update(Perceptron([0]), [3], -1, rate=1) == Perceptron([-3], bias=-1, bipolar=True)
    assert update(Perceptron([-1], bipolar=True), [3], 1, rate=1, form="difference").weights == (5,)
    assert list(map(learn_network(CORNERS, [-1, 1, 1, -1]), CORNERS)) == [-1, 1, 1, -1]


@given(regression_sets(), st.integers(1, 9))
def test_a_summed_batch_adds_up_its_corrections(case, size):
    rate, unit = safe_rate(case.inputs) / size, LinearUnit([0] * len(case.inputs[0]))
    for first in range(0, len(case.inputs), size):
        batch = list(zip(*case))[first : first + size]
        steps = [scale(rate * (t - unit(x)), (*x, 1)) for x, t in batch]
        *weights, bias = map(sum, zip(unit.augmented(), *steps))
        unit = LinearUnit(weights, bias=bias)
    assert delta_rule(*case, rate=rate, batch_size=size, form="sum", max_epochs=1).unit == unit


def test_the_safe_rate_of_a_sum_is_divided_by_the_batchs_size():
    with pytest.raises(DivergenceError, match=r"safe rate 0\.125,"):
        delta_rule([[1]] * 4, [1] * 4, rate=0.5, form="sum")


@pytest.mark.parametrize("case", BOOKS[:6], ids=lambda case: case["name"])
def test_the_conventions_that_are_found_end_at_the_books_answer(case):
    run, right = replay(case), case["right"]
    data = list(map(numbers, case["inputs"])), case["targets"]
    given = {"rule": run.rule, "rate": run.settings["rate"], "start": run.steps[0].before}
    found = find_conventions(*data, right["weights"], right["bias"], **given)
    assert found
    for settings in found:
        unit = getattr(perceptron_ref, case["call"])(*data, **settings).unit
        assert unit.augmented() == run.unit.augmented()


def test_expect_names_the_options_to_the_digits_given(cli):
    assert cli("trace", "AND", "--expect", 2, 1, -3).out.splitlines()[1] == "  (the defaults)"
    assert cli("trace", "AND", "--expect", 4, 2, -6).out.splitlines()[1] == "  --rate 2"
    assert cli("trace", "AND", "--expect", 3, 2, -4).out.splitlines()[1] == "  --margin 0"
    assert cli("trace", "AND", "--expect", 9, 9, 9).status == 1
    salary = ["trace", EXAMPLES / "salary.csv", "--rate", "0.01", "--expect"]
    assert cli(*salary, "1047.6", "44.02").out.splitlines()[1:] == ["  --epochs 100"]
    assert cli(*salary, "1047.60", "44.02").status == 1


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("perceptron", {}), ("perceptron", {"margin": 0, "bipolar": True, "learn_bias": False}),
        ("perceptron", {"form": "difference", "strict": True}), ("delta", {}),
        ("delta", {"batch_size": 1, "bipolar": True}), ("delta", {"form": "sum", "batch_size": 2}),
    ],
)  # fmt: skip
def test_exercises_differ_and_can_be_worked_by_hand(rule, options):
    runs = exercises(rule, 30, seed=7, **options)
    assert len({frozenset((s.x, s.target) for s in run.steps) for run in runs}) == 30
    assert (
        runs[:3] == exercises(rule, 3, seed=7, **options) != exercises(rule, 3, seed=8, **options)
    )
    for run in runs:
        assert len({step.target for step in run.steps}) == 2
        assert all(item in range(-3, 4) for step in run.steps for item in step.x)
        assert all(w * 1000 % 1 == 0 for step in run.steps for w in step.after.augmented())
        assert rule == "delta" or (run.outcome, run.epochs in (2, 3, 4)) == ("converged", True)


def test_a_seed_means_the_same_problems_in_every_release(cli):
    """The file pins a promise. It must not be written again to make this pass."""
    sheets = [
        cli("exercises", rule, "--count", 3, "--seed", 7, "--key", "--style", "csv").out
        for rule in ("perceptron", "delta")
    ]
    assert "".join(sheets) == (ROOT / "tests/fixtures/exercises_seed_7.txt").read_text()


def test_the_key_is_the_sheet_filled_in(cli):
    sheet, key = (cli("exercises", "delta", "--count", 2, *more).out for more in ([], ["--key"]))
    assert sheet.count("Fill in the blanks") == key.count("The loss went") == 2
    for blank, filled in zip(sheet.splitlines(), key.splitlines()):
        assert (
            blank.startswith(("Fill", "-")) or blank.split() == filled.split()[: len(blank.split())]
        )


def test_a_book_may_write_the_bias_first(cli):
    first, options = cli("trace", "AND", "--expect", -4, 3, 2).out.splitlines()
    assert ("bias first" in first, options) == (True, "  --margin 0")
    assert "bias first" not in cli("trace", "AND", "--expect", 3, 2, -4).out
    assert cli("trace", "OR", "--threshold", 1, "--fixed-threshold", "--expect", 1, 1).status == 0
    # The run ends at (1, -1). The bias that we add to the numbers must not become a weight.
    assert cli("trace", "SUB", "--bias", -1, "--fixed-threshold", "--expect", -1, 1).status == 1
    assert "--bias" in cli("trace", "AND", "--weights", 1, 2, 3).refusal()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "epochs", "options"),
    [
        ("perceptron", 2, {}), ("perceptron", 3, {"bipolar": True}), ("perceptron", 4, {}),
        ("delta", 1, {}), ("delta", 2, {}), ("delta", 2, {"form": "sum"}),
        ("delta", 1, {"batch_size": 1}), ("delta", 2, {"batch_size": 1}),
        ("delta", 2, {"batch_size": 2}),
    ],
)  # fmt: skip
def test_epochs_make_the_work_equal(rule, epochs, options):
    runs = exercises(rule, 12, epochs=epochs, **options)
    assert {(run.epochs, run.settings["rate"]) for run in runs} == {
        (epochs, runs[0].settings["rate"])
    }
    with pytest.raises(ValueError, match="epochs: must be"):
        exercises(rule, 1, epochs=3 if rule == "delta" else 1)


def test_a_sheet_says_what_it_asks_for(cli):
    sheet = cli("exercises", "perceptron", "--rate", "1/3").out
    assert "at rate 1/3," in sheet and "net = w.x + bias" in sheet and "~" not in sheet
    sheet = cli("exercises", "delta").out
    assert "total is the sum" in sheet and "A batch's changes go in its last row" in sheet
    assert "batch's" not in cli("exercises", "delta", "--batch-size", 1).out

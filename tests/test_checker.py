"""The checker against functions as students write them. None of these uses the package."""

import math
import sys

import pytest

from perceptron_ref.testing import check_delta_rule, check_perceptron_rule

from .support import peer


def student(
    error=lambda t, net: t - (net > 0),
    step=lambda w, rate, e, a: w + rate * e * a,
    bias_step=lambda b, rate, e, x: b + rate * e,
    net=lambda weights, x, bias: sum(w * a for w, a in zip(weights, x)) + bias,
    batch=None,
):
    def epoch(weights, bias, inputs, targets, rate):
        start = list(weights), bias
        rate /= len(inputs) if batch == "mean" else 1
        for x, t in zip(inputs, targets):
            e = error(t, net(start[0], x, start[1]) if batch else net(weights, x, bias))
            weights[:] = [step(w, rate, e, a) for w, a in zip(weights, x)]
            bias = bias_step(bias, rate, e, x)
        return weights, bias

    return epoch


def sign(net):
    return (net > 0) - (net < 0)


def linear(t, net):
    return t - net


PLUS_MINUS, UNHALVED = ", with the factor 2 of ±1 labels", ", with the factor 2 of an unhalved loss"
CORRECT = {
    "fires at >": {},
    "fires at >=": {"error": lambda t, net: t - (net >= 0)},
    "fires at >" + PLUS_MINUS: {"error": lambda t, net: 2 * t - 1 - (1 if net > 0 else -1)},
    "fires at >=" + PLUS_MINUS: {"error": lambda t, net: 2 * t - 1 - (1 if net >= 0 else -1)},
    "a tie always counts as a mistake": {
        "error": lambda t, net: (2 * t - 1) * ((2 * t - 1) * net <= 0)
    },
    "sign(0) = 0": {"error": lambda t, net: (2 * t - 1 - sign(net)) / 2},
    "sign(0) = 0" + PLUS_MINUS: {"error": lambda t, net: 2 * t - 1 - sign(net)},
    "incremental": {"error": linear},
    "batch mean": {"error": linear, "batch": "mean"},
    "batch sum": {"error": linear, "batch": "sum"},
    "incremental" + UNHALVED: {"error": lambda t, net: 2 * (t - net)},
    "batch mean" + UNHALVED: {"error": lambda t, net: 2 * (t - net), "batch": "mean"},
}
FIXED = {"bias_step": lambda b, rate, e, x: b}


def checkers(convention):
    pair = check_perceptron_rule, check_delta_rule
    return pair[::-1] if convention.startswith(("incremental", "batch")) else pair


@pytest.mark.parametrize("convention", CORRECT)
def test_a_correct_function_passes_and_its_convention_is_named(convention):
    check, other = checkers(convention)
    report = check(student(**CORRECT[convention]))
    assert (report.ok, report.convention, report.cause, report.case) == (
        True,
        convention,
        None,
        None,
    )
    assert report
    assert check(student(**CORRECT[convention], **FIXED), learn_bias=False).convention == convention
    assert not other(student(**CORRECT[convention]))


ANY_RULE = {
    "error sign flipped": {
        "step": lambda w, rate, e, a: w - rate * e * a,
        "bias_step": lambda b, rate, e, x: b - rate * e,
    },
    "bias never updated": FIXED,
    "bias moved the wrong way": {"bias_step": lambda b, rate, e, x: b - rate * e},
    "bias updated once per feature": {"bias_step": lambda b, rate, e, x: b + rate * e * len(x)},
    "ignored rate": {
        "step": lambda w, rate, e, a: w + 0.1 * e * a,
        "bias_step": lambda b, rate, e, x: b + 0.1 * e,
    },
    "weights cut to integers": {"step": lambda w, rate, e, a: int(w + rate * e * a)},
    "threshold kept in place of the bias": {
        "net": lambda weights, x, threshold: sum(w * a for w, a in zip(weights, x)) - threshold,
        "bias_step": lambda threshold, rate, e, x: threshold - rate * e,
    },
}


@pytest.mark.parametrize("cause", ANY_RULE)
@pytest.mark.parametrize("convention", ["fires at >", "sign(0) = 0" + PLUS_MINUS, "batch mean"])
def test_a_slip_is_named_under_any_convention(cause, convention):
    report = checkers(convention)[0](student(**CORRECT[convention], **ANY_RULE[cause]))
    assert (report.ok, report.convention, report.cause) == (False, None, cause)
    assert len(report.case.inputs) == 1
    assert len(report.case.weights) == (2 if "per feature" in cause else 1)


@pytest.mark.parametrize(
    ("cause", "slip"),
    [
        ("0/1 targets in the ±1 rule", {"error": lambda t, net: t * (t * net <= 0)}),
        ("0/1 targets in the ±1 rule", {"error": lambda t, net: t * (t != (net >= 0))}),
        (
            "mistake tested as t · net < 0",
            {"error": lambda t, net: (2 * t - 1) * ((2 * t - 1) * net < 0)},
        ),
        ("updates on correct examples too", {"error": lambda t, net: 2 * t - 1}),
        ("perceptron outputs all computed before any update", {"batch": "sum"}),
        ("perceptron outputs all computed before any update", {"batch": "mean"}),
    ],
)
def test_a_perceptrons_own_slips_are_named(cause, slip):
    assert check_perceptron_rule(student(**slip)).cause == cause


@pytest.mark.parametrize("output", [lambda net: net >= 0, lambda net: net > 0.5, sign])
def test_a_thresholded_output_is_named(output):
    report = check_delta_rule(student(error=lambda t, net: t - output(net)))
    assert report.cause == "thresholded output in the delta rule"


def test_changing_the_rows_is_named():
    def epoch(weights, bias, inputs, targets, rate):
        result = student()(weights, bias, inputs, targets, rate)
        inputs[0].append(1.0)
        return result

    assert check_perceptron_rule(epoch).cause == "the caller's rows changed"
    assert check_perceptron_rule(student()).ok  # and the cases are none the worse


def on(change, error):
    return lambda w, b, xs, ts, rate: student(error)(*change(w, b, xs, ts, rate))


UNLISTED = {
    "skips the eighth row": lambda w, b, xs, ts, r: (w, b, xs[:7], ts[:7], r),
    "goes backwards": lambda w, b, xs, ts, r: (w, b, xs[::-1], ts[::-1], r),
    "runs two epochs": lambda w, b, xs, ts, r: (w, b, xs * 2, ts * 2, r),
    "does nothing": lambda w, b, xs, ts, r: (w, b, [], [], r),
    "starts from zero": lambda w, b, xs, ts, r: ([0.0] * len(w), 0.0, xs, ts, r),
    "drops signs": lambda w, b, xs, ts, r: (w, b, [list(map(abs, x)) for x in xs], ts, r),
    "rounds inputs": lambda w, b, xs, ts, r: (w, b, [[round(a, 2) for a in x] for x in xs], ts, r),
    "squares the rate": lambda w, b, xs, ts, r: (w, b, xs, ts, r * r),
    "triples the rate": lambda w, b, xs, ts, r: (w, b, xs, ts, r * 3),
    "loses feature 5": lambda w, b, xs, ts, r: (w, b, [(x[:4] + [0])[: len(x)] for x in xs], ts, r),
}


@pytest.mark.parametrize("slip", UNLISTED)
@pytest.mark.parametrize("convention", ["fires at >=", "incremental"])
def test_an_unlisted_slip_fails_with_its_case_and_no_invented_cause(slip, convention):
    error = CORRECT[convention]["error"]
    report = checkers(convention)[0](on(UNLISTED[slip], error))
    assert (report.ok, report.cause) == (False, None)
    assert on(UNLISTED[slip], error)(*report.case.copy()) != student(error)(*report.case.copy())


def test_one_convention_must_hold_throughout():
    def epoch(weights, *rest):
        return student(**CORRECT["fires at >" if len(weights) > 1 else "fires at >="])(
            weights, *rest
        )

    assert "which other cases rule out" in str(check_perceptron_rule(epoch))


def test_the_report_shows_the_arithmetic():
    assert str(check_perceptron_rule(student(**ANY_RULE["error sign flipped"]))).splitlines() == [
        "Failed: error sign flipped.",
        "Case      epoch(weights=[0.0], bias=0.0, inputs=[[1.0]], targets=[1.0], rate=1.0)",
        "Expected  weights [1], bias 1  (fires at >)",
        "Actual    weights [-1], bias -1",
        "The first wrong step should go:",
        "  row 1: net = 0*1 + 0 = 0, output = 0, error = 1 - 0 = 1",
        "  weights = [0] + 1*1*[1] = [1]",
        "  bias = 0 + 1*1 = 1",
        "Likely cause: error sign flipped. "
        "The error is target - output, and the correction is added.",
    ]


@pytest.mark.parametrize(
    ("epoch", "message"),
    [
        (lambda *case: 1 / 0, "raised ZeroDivisionError: division by zero (test_checker.py, line"),
        (lambda *case: sys.exit(3), "raised SystemExit"),
        (lambda weights: weights, "raised TypeError"),
        (lambda *case: None, "returned None, not a pair"),
        (lambda w, b, *rest: (w + [b], b), "weights: has length 2, but must have length 1"),
        (lambda w, b, *rest: ([w], b), "weights, item 0: [0.0] is not a number"),
        (lambda w, b, *rest: (w, math.nan), "bias: nan is not a finite number"),
    ],
)
def test_a_function_without_a_result_gets_a_report(epoch, message):
    for report in [check_perceptron_rule(epoch), check_delta_rule(epoch)]:
        assert (report.ok, report.cause, len(report.case.inputs)) == (False, None, 1)
        assert message in str(report)


def test_a_small_wrong_case_is_shown_before_a_large_one_that_overflows():
    report = check_delta_rule(student(error=lambda t, net: (t - net) ** 2))
    assert (len(report.case.inputs), "Expected" in str(report)) == (1, True)


def test_huge_results_get_a_report():
    assert not check_delta_rule(lambda w, *rest: ([1.7e308] * len(w), -1.7e308))
    assert not check_perceptron_rule(lambda w, *rest: ([1.7e308] * len(w), -1.7e308))


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_numpy_functions_pass(dtype):
    np = peer("numpy")

    def batch(weights, bias, inputs, targets, rate):
        weights, inputs = np.array(weights, dtype), np.array(inputs, dtype)
        errors = np.array(targets, dtype) - inputs @ weights - bias
        return weights + rate * errors @ inputs / len(inputs), bias + rate * errors.mean()

    def perceptron(weights, bias, inputs, targets, rate):
        weights = np.array(weights, dtype)
        for x, t in zip(np.array(inputs, dtype), targets):
            step = rate * (t - int(np.dot(weights, x) + bias >= 0))
            weights += step * x
            bias += step
        return weights, bias

    assert check_delta_rule(batch).convention == "batch mean"
    assert check_perceptron_rule(perceptron).convention == "fires at >="

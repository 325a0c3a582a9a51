"""The checker against functions as students write them. None of these uses the package."""

import math
import random
import sys

import pytest

from perceptron_ref.testing import check_delta_rule, check_perceptron_rule

from ..support import peer
from .students import linear, model, sign, student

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


@pytest.mark.slow
@pytest.mark.parametrize("cause", ANY_RULE)
@pytest.mark.parametrize("convention", ["fires at >", "sign(0) = 0" + PLUS_MINUS, "batch mean"])
def test_a_slip_is_named_under_any_convention(cause, convention):
    report = checkers(convention)[0](student(**CORRECT[convention], **ANY_RULE[cause]))
    assert (report.ok, report.convention, report.cause) == (False, None, cause)
    assert len(report.case.inputs) == 1
    assert len(report.case.weights) == (2 if "per feature" in cause else 1)


@pytest.mark.slow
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


@pytest.mark.slow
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
        "Likely part: the output. All the steps go the wrong way.",
        "Likely cause: error sign flipped. "
        "The error is target - output, and the correction is added.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("epoch", "message"),
    [
        (lambda *case: 1 / 0, "raised ZeroDivisionError: division by zero (test_checker.py, line"),
        (lambda *case: sys.exit(3), "raised SystemExit"),
        (lambda *case: None, "returned None, not a pair"),
        (lambda w, b, *rest: (w + [b], b), "gave 2 weights, and not 1"),
        (lambda w, b, *rest: ([None], b), "weights, item 0: None is not a number"),
        (lambda w, b, *rest: (w, math.nan), "nan is not a finite number"),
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


def batch(
    weight=lambda w, step: w + step,
    bias=lambda b, step: b + step,
    mean=lambda total, n, d: total / n,
):
    def epoch(weights, b, inputs, targets, rate):
        errors = [t - sum(w * a for w, a in zip(weights, x)) - b for x, t in zip(inputs, targets)]
        pulls = [sum(e * a for e, a in zip(errors, column)) for column in zip(*inputs)] + [
            sum(errors)
        ]
        *steps, last = [rate * mean(pull, len(inputs), len(weights)) for pull in pulls]
        return list(map(weight, weights, steps)), bias(b, last)

    return epoch


def one_at_a_time(weights, bias, inputs, targets, rate):
    for x, t in zip(inputs, targets):
        for i in range(len(x) + 1):
            step = rate * (t - sum(w * a for w, a in zip(weights, x)) - bias)
            if i < len(x):
                weights[i] += step * x[i]
        bias += step
    return weights, bias


def first_input_for_all(weights, bias, inputs, targets, rate):
    for x, t in zip(inputs, targets):
        step = rate * (t - (sum(w * a for w, a in zip(weights, x)) + bias > 0))
        weights, bias = [w + step * x[0] for w in weights], bias + step
    return weights, bias


def sum_and_mean(*case):
    return batch(mean=lambda total, n, d: total)(*case)[0], batch()(*case)[1]


def fires(test):
    return student(lambda t, net: t - test(net))


P, D, STRICT = check_perceptron_rule, check_delta_rule, lambda t, net: t - (net > 0)
PLACED = [
    (P, student(step=lambda w, rate, e, a: rate * e * a), "weights", ""),
    (D, batch(bias=lambda b, step: step), "bias", ""),
    (
        D,
        batch(bias=lambda b, step: b + 2 * step),
        "bias",
        "weights are right; the bias moves twice as far",
    ),
    (P, student(bias_step=lambda b, rate, e, x: b + e), "bias", ""),
    (D, sum_and_mean, "bias", ""),
    (P, student(net=lambda w, x, b: sum(a * c for a, c in zip(w, x))), "output", ""),
    (P, student(net=lambda w, x, b: sum(a * c for a, c in zip(w, x)) - b), "output", ""),
    (P, student(bias_step=lambda b, rate, e, x: b - rate * e), "bias", "the wrong way"),
    (D, one_at_a_time, "weights", ""),
    (P, first_input_for_all, "weights", ""),
    (P, student(step=lambda w, rate, e, a: w + rate * e), "weights", ""),
    (D, batch(mean=lambda total, n, d: total // n), "weights", ""),
    (D, batch(mean=lambda total, n, d: total / d), "loop", ""),
    (D, student(lambda t, net: (t - net) ** 2), "output", ""),
    (P, on(lambda w, b, xs, ts, r: (w, b, xs[:1], ts[:1], r), STRICT), "loop", ""),
    (D, on(UNLISTED["starts from zero"], linear), "loop", "starts from zeros"),
    (P, on(UNLISTED["does nothing"], STRICT), "loop", "nothing changed"),
    (P, student(lambda t, net: t - (1 if net > 0 else -1)), "output", "outputs are -1 and 1"),
    (P, fires(lambda net: net >= 0.01), "output", "for nets from"),
    (P, fires(lambda net: round(net, 2) >= 0), "output", "for nets from"),
    (
        P,
        student(step=lambda w, rate, e, a: max(-100, min(100, w + rate * e * a))),
        "weights",
        "bias is right",
    ),
    (
        D,
        student(linear, lambda w, rate, e, a: max(-100, min(100, w + rate * e * a))),
        "weights",
        "bias is right",
    ),
    (P, student(net=lambda w, x, b: sum(a * c for a, c in zip(w[:8], x)) + b), "output", "the net"),
    *[
        (
            check,
            on(
                lambda w, b, xs, ts, r: (
                    w,
                    b,
                    (xs[:256] * 2)[: len(xs)],
                    (ts[:256] * 2)[: len(ts)],
                    r,
                ),
                error,
            ),
            "loop",
            "rows together",
        )
        for check, error in [(P, STRICT), (D, linear)]
    ],
]


@pytest.mark.slow
@pytest.mark.parametrize(("check", "epoch", "part", "words"), PLACED)
def test_a_bug_is_placed_and_described(check, epoch, part, words):
    report = check(epoch)
    assert (report.verdict, report.part, words in repr(report)) == ("failed", part, True), report


def test_a_weight_that_is_right_is_shown_as_right():
    expected, actual = str(D(batch(bias=lambda b, step: b + 2 * step))).splitlines()[2:4]
    assert (expected, actual) == ("Expected  weights [1], bias 1", "Actual    weights [1], bias 2")


def test_a_function_gets_only_what_it_asks_for():
    def lms(inputs, targets, weights, *, rate):
        return student(linear, **FIXED)(weights, 0, inputs, targets, rate)[0]

    def no_rate(weights, bias, inputs, targets):
        return student()(weights, bias, inputs, targets, 1)

    def own_start(inputs, targets, rate):
        return student()([random.random() for _ in inputs[0]], 0.5, inputs, targets, rate)

    def own_rate(weights, bias, inputs, targets):
        return student()(weights, bias, inputs, targets, 0.1)

    state = random.getstate()
    assert [D(lms).ok, P(no_rate).ok, P(own_start).ok, P(own_rate).verdict] == [True] * 3 + [
        "not checked"
    ]
    assert random.getstate() == state


def test_fixed_point_passes_given_a_tolerance():
    def cut(number):
        return math.floor(number * 65536) / 65536

    epoch = student(
        linear, lambda w, r, e, a: w + cut(r * cut(e * a)), lambda b, r, e, x: b + cut(r * e)
    )
    assert (D(epoch).ok, D(epoch, tolerance=1e-3).ok) == (False, True)


def test_code_for_two_features_is_not_failed_for_that():
    def epoch(weights, bias, inputs, targets, rate):
        return student()(weights, bias, [[x[0], x[1]] for x in inputs], targets, rate)

    assert (P(epoch).verdict, "features=2" in str(P(epoch)), P(epoch, features=2).ok) == (
        "not checked",
        True,
        True,
    )


def test_a_required_convention():
    doubled = student(**CORRECT["fires at >" + PLUS_MINUS])
    assert (P(doubled).ok, P(student(), require="fires at >").ok) == (True, True)
    assert 'but "fires at >" is required' in str(P(doubled, require="fires at >"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("check", "code", "words"),
    [
        (P, model(), "with labels 0 and 1 and no tie seen"),
        (P, model(lambda t, net: t * (t * net <= 0)), "with labels -1 and 1"),
        (P, model(epochs=lambda n: range(1, n)), "no update when asked for 1 epoch"),
        (P, model(epochs=lambda n: range(n or 1)), "Passed"),
        (D, model(linear, order=lambda rows: random.sample(rows, len(rows))), "its rows shuffled"),
        (D, model(linear, order=lambda rows: random.choices(rows, k=len(rows))), "Not checked"),
        (D, model(linear, order=reversed), "Likely part: the loop"),
        (D, model(linear, step=lambda w, r, e, a: max(-100, min(100, w + r * e * a))), "Failed"),
        (D, model(lambda t, net: (1 if t > 0 else -1) - net), "with labels -1 and 1"),
        (
            P,
            model(lambda t, net: t - (net >= 0.01), lambda rows: random.sample(rows, len(rows))),
            "Failed",
        ),
        (P, model(lambda t, net: t * (t * net <= 0), start=lambda: 0.0), "(a tie always counts"),
        (P, model(epochs=lambda n: range(min(n, 1))), "the next changes nothing"),
        (P, model(bias_step=lambda b, rate, e, x: b + e), "Failed: the weights are right"),
        (P, type("Odd", (), {"fit": lambda self, X, y, kind: 0}), "do not know, kind.\nAn adapter"),
    ],
)
def test_a_class(check, code, words):
    assert words in str(check(code))


@pytest.mark.slow
def test_what_cannot_be_seen_is_not_checked():
    def bias_first(weights, inputs, targets, rate):
        return student(**FIXED)(weights, 0, [[1, *x] for x in inputs], targets, rate)[0]

    def rounded(*case):
        weights, bias = student(linear)(*case)
        return [round(w, 5) for w in weights], round(bias, 5)

    assert "name that as the tolerance" in str(D(rounded))
    assert (
        P(model(order=lambda rows: random.SystemRandom().sample(rows, len(rows)))).verdict
        != "failed"
    )
    assert P(bias_first).verdict == P(model(), require="fires at >=").verdict == "not checked"


def test_a_numpy_class_gets_arrays_and_a_seeded_generator():
    source = """
class Adaline:
    def __init__(self, learning_rate=0.01, n_iter=50):
        self.learning_rate, self.n_iter = learning_rate, n_iter
    def fit(self, X, y):
        self.coef_, self.intercept_ = np.random.default_rng().normal(size=(X.shape[1], 1)), 0.0
        for _ in range(self.n_iter):
            errors = y[:, None] - X @ self.coef_ - self.intercept_
            self.coef_ += self.learning_rate * X.T @ errors
            self.intercept_ += self.learning_rate * errors.sum()
"""
    names = {"np": peer("numpy")}
    exec(source, names)
    assert D(names["Adaline"]).convention == "batch sum"

"""Right code never fails, wrong code never passes, and usual code gets a verdict."""

import copy
import math
import random

import pytest

from perceptron_ref.testing import check_delta_rule as D
from perceptron_ref.testing import check_perceptron_rule as P

from ..support import peer
from .students import linear, model, student

CLASS = """
class Neuron:
    def __init__(self, lr=0.1, epochs=10, SETTINGS):
        self.lr, self.epochs = lr, epochs
        KEEP
    def net(self, x):
        return sum(w * a for w, a in zip(self.w, x)) + self.b
    def fit(self, X, y):
        self.w, self.b = [0.0] * len(X[0]), 0.0
        for _ in range(self.epochs):
            EACH
            for x, t in zip(X, y):
                error = t - (self.net(x) > 0)
                self.w = [w + self.lr * error * a for w, a in zip(self.w, x)]
                self.b += self.lr * error
            AFTER
        END
    def predict(self, x):
        return int(self.net(x) > 0)
"""
DELTA = {"t - (self.net(x) > 0)": "t - self.net(x)"}
WRONG = {"self.b += self.lr * error": "self.b += 2 * self.lr * error"}


def neuron(*changes, **blanks):
    source = CLASS
    for old, new in [pair for change in changes for pair in change.items()]:
        assert old in source
        source = source.replace(old, new)
    for blank in ["SETTINGS", "KEEP", "EACH", "AFTER", "END"]:
        source = source.replace(blank, blanks.get(blank.lower(), ""))
    names = {"__name__": "theirs"}
    exec(source, names)
    return names["Neuron"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("predict", "cause"),
    [
        ("int(self.net(x) - self.b > 0)", "bias left out of predict"),
        ("[1 if self.net(row) - self.b >= 0 else -1 for row in x]", "bias left out of predict"),
        ("self.net(x) < 0", "predict answers the wrong side"),
        ("self.net(x)", None),
        ("[self.net(row) >= 0 for row in x]", None),
        ("'yes' if self.net(x) > 0 else 'no'", None),
        ("1 / (1 + 2 ** -min(50, max(-50, self.net(x))))", None),
    ],
)
@pytest.mark.parametrize(("check", "rule"), [(P, {}), (D, DELTA)])
def test_predict_fails_only_for_a_bug_that_has_a_name(check, rule, predict, cause):
    report = check(neuron(rule, {"int(self.net(x) > 0)": predict}))
    assert (report.ok, report.cause) == (cause is None, cause)


def test_predict_may_expect_the_input_of_the_bias():
    class Model(model()):
        def predict(self, x):
            return sum(w * a for w, a in zip(self.w, x)) > 0

    assert P(Model).ok


def lms(stops):
    def train(weights, bias, inputs, targets, rate, epochs):
        for _ in range(epochs):
            errors = [
                t - sum(w * a for w, a in zip(weights, x)) - bias for x, t in zip(inputs, targets)
            ]
            if not stops(errors):
                weights, bias = student(linear)(weights, bias, inputs, targets, rate)
        return weights, bias

    return train


def test_a_stop_is_forgiven_only_where_the_loss_is_low():
    assert D(lms(lambda errors: sum(e * e for e in errors) / len(errors) < 0.05)).ok
    assert D(lms(lambda errors: len(errors) > 6)).verdict == "failed"


@pytest.mark.slow
def test_a_threshold_next_to_0_is_found():
    def error(t, net):
        return t - (net >= -0.00002)

    for code in [student(error), model(error), model(error, start=lambda: 0.0)]:
        assert P(code).verdict == "failed"


def fixed_point(rule, batch):
    """16.16, which multiplies the error by x first, and refuses to overflow."""

    def held(number):
        assert abs(number) < 2**15
        return math.floor(number * 2**16) / 2**16

    def epoch(weights, bias, inputs, targets, rate):
        w, pulls = [*weights, bias], [0] * (len(weights) + 1)
        for x, t in zip(inputs, targets):
            net = 0
            for a, b in zip(w, [*x, 1]):
                net = held(net + held(a * b))
            error = held(2 * (t - (net if rule is D else net >= 0)))
            pulls = [held(batch * p + held(error * a)) for p, a in zip(pulls, [*x, 1])]
            if not batch:
                w = [held(a + held(p * rate)) for a, p in zip(w, pulls)]
        w = [held(a + batch * held(p * rate)) for a, p in zip(w, pulls)]
        return w[:-1], w[-1]

    return epoch


@pytest.mark.slow
@pytest.mark.parametrize("features", [None, 100])
@pytest.mark.parametrize(("check", "batch"), [(P, False), (D, False), (D, True)])
def test_every_case_fits_in_fixed_point(check, batch, features):
    report = check(fixed_point(check, batch), tolerance=1e-3, features=features)
    assert report.ok, report


CUTOFF = {"self.net(x) > 0)\n   ": "self.net(x) > self.c)\n   "}
THRESHOLD_IN_B = {"+ self.b": "- self.b", "self.b +=": "self.b -="}
BEST = {"for _ in": "best = len(X) + 1, self.w, self.b\n        for _ in"}
KEEP_BEST = (
    "wrong = sum(t != self.predict(x) for x, t in zip(X, y)); "
    "best = (wrong, self.w, self.b) if wrong < best[0] else best"
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (
            neuron(
                {"* a for w, a in zip(self.w, x)]": "* a - self.c * w for w, a in zip(self.w, x)]"},
                settings="alpha=0.0",
                keep="self.c = alpha",
            ),
            "passed",
        ),
        (
            neuron(
                {"* a for w, a in zip(self.w, x)]": "* a + self.c * w for w, a in zip(self.w, x)]"},
                settings="mu=0.0",
                keep="self.c = mu",
            ),
            "passed",
        ),
        (neuron(CUTOFF, settings="threshold=6", keep="self.c = threshold"), "passed"),
        (neuron(CUTOFF, settings="theta=0.2", keep="self.c = theta"), "not checked"),
        (neuron(CUTOFF, settings="cutoff=0.5", keep="self.c = cutoff"), "not checked"),
        (neuron(CUTOFF, keep="self.c = 0.5"), "not checked"),
        (neuron(THRESHOLD_IN_B), "passed"),
        (neuron(BEST, after=KEEP_BEST, end="_, self.w, self.b = best"), "not checked"),
        (
            neuron(BEST, THRESHOLD_IN_B, after=KEEP_BEST, end="_, self.w, self.b = best"),
            "not checked",
        ),
        (neuron(WRONG, settings="eta=0.5"), "not checked"),
        (neuron({"range(self.epochs)": "range(9)"}), "not checked"),
        (neuron(WRONG, settings="alpha=0.0, verbose=True, tol=1e-3, kind=None"), "failed"),
        (neuron(WRONG, {"lr=0.1": "alpha=0.1", "= lr,": "= alpha,"}), "failed"),
        (neuron(WRONG, {"epochs=10": "threshold=100", ", epochs": ", threshold"}), "failed"),
        (neuron(end="self.w = weigths"), "failed"),
        (neuron(each="raise NotImplementedError"), "failed"),
    ],
)
def test_a_doubt_never_ends_in_failure(code, verdict):
    report = P(code)
    assert report.verdict == verdict, report


@pytest.mark.slow
def test_a_pocket_is_not_failed():
    def train(inputs, targets, rate, epochs):
        def mistakes(unit):
            nets = [sum(w * a for w, a in zip(unit[0], x)) + unit[1] for x in inputs]
            return sum(t != (net > 0) for net, t in zip(nets, targets))

        path = [([0.0] * len(inputs[0]), 0.0)]
        for x, t in list(zip(inputs, targets)) * epochs:
            path.append(student()(*copy.deepcopy(path[-1]), [x], [t], rate))
        return min(path, key=mistakes)

    assert "keep its best" in str(P(train))


def test_an_adapter_may_start_from_a_scalar_and_find_its_labels():
    def epoch(inputs, targets, rate, epochs):
        (_, high), weights, bias = sorted(set(targets)), 0, 0
        for _ in range(epochs):
            ones = [t == high for t in targets]
            weights, bias = student()(weights or [0] * len(inputs[0]), bias, inputs, ones, rate)
        return weights, bias

    def given(weights, bias, inputs, targets, rate):
        return student()(weights, bias, inputs, [t == max(targets) for t in targets], rate)

    assert (P(epoch).verdict, P(given).verdict) == ("passed", "not checked")


def test_an_error_inside_a_library_is_no_verdict():
    def epoch(weights, bias, inputs, targets, rate):
        random.sample(inputs, min(2, len(inputs)) + (len(inputs) == 5) * 9)
        return student()(weights, bias, inputs, targets, rate)

    def own(weights, bias, inputs, targets, rate):
        return student()(weights, bias, inputs, targets, [rate][len(inputs) == 5])

    assert (P(epoch).verdict, P(own).verdict) == ("not checked", "failed")


@pytest.mark.slow
@pytest.mark.parametrize("low", [0, -1])
def test_a_function_may_use_the_usual_names(low):
    def error(t, net):
        return t - (1 if net > 0 else low)

    def trainer(**slips):
        def train(X, y, lr=0.1, n_epochs=10, verbose=False):
            w, b = [0.0] * len(X[0]), 0.0
            for _ in range(n_epochs):
                w, b = student(error, **slips)(w, b, X, y, lr)
            return w, b

        return train

    def augmented(X, y, eta, max_iter):
        w, b = trainer()(X, y, eta, max_iter)
        return [b, *w]

    assert P(trainer()).ok and P(augmented).ok
    wrong = P(trainer(bias_step=lambda b, rate, e, x: b - rate * e))
    assert wrong.cause == "bias moved the wrong way"
    assert "lr as the rate, n_epochs as the epochs" in str(wrong)


def test_an_epoch_may_expect_arrays():
    peer("numpy")

    def epoch(weights, bias, inputs, targets, rate):
        errors = targets - inputs @ weights - bias
        return weights + rate * inputs.T @ errors, bias + rate * errors.sum()

    def adds(weights, bias, inputs, targets):
        for x, t in zip(inputs, targets):
            if t * (sum(w * a for w, a in zip(weights, x)) + bias) <= 0:
                weights, bias = (weights + x if t > 0 else weights + x * -1), bias + t
        return weights, bias

    assert D(epoch).convention == "batch sum"
    assert P(adds, labels=(-1, 1)).ok


def test_the_suggested_adapter_names_the_codes_own_definition():
    def learn(pairs, lr, patience=3):
        return pairs

    assert "module.learn(pairs=..., lr=rate)" in str(P(learn))
    assert "module.Neuron(lr=rate, epochs=epochs, k=...)" in str(P(neuron(settings="*, k")))


def test_a_stub_is_not_yet_written():
    class Stub:
        def fit(self, X, y):
            raise NotImplementedError("your code here")

    assert str(P(Stub)).startswith("Failed: it is not yet written")


BATCH = {
    "for x, t in zip(X, y):": "for x, error in [(x, t - self.net(x)) for x, t in zip(X, y)]:",
    "error = t - (self.net(x) > 0)": "pass",
}


@pytest.mark.slow
@pytest.mark.parametrize(("check", "rule"), [(P, {}), (D, DELTA), (D, BATCH)])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({" + self.b\n": "\n"}, "bias left out of the net"),
        (
            {"EACH": "self.w, self.b = [0.0] * len(X[0]), 0.0"},
            "weights reset in each epoch, or only one epoch run",
        ),
        ({"self.b +=": "self.b -="}, "bias moved the wrong way"),
        ({"    self.b +=": "self.b +="}, "bias updated only after the loop"),
    ],
)
def test_a_bug_is_named_from_a_start_of_zeros(check, rule, change, cause):
    assert check(neuron(rule)).ok
    assert check(neuron(rule, change)).cause == cause


def test_a_falling_rate_is_not_checked():
    assert "perhaps its rate changes" in str(D(neuron(DELTA, after="self.lr /= 2")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("result", "moves", "verdict"),
    [
        (lambda w, b, n: (w, b, [0.5] * n), 1, "passed"),
        (lambda w, b, n: ([b, *w], n), 1, "passed"),
        (lambda w, b, n: (w, n), 0, "not checked"),
        (lambda w, b, n: (w, [0.5] * n), 0, "not checked"),
        (lambda w, b, n: (w, b), 0, "failed"),
        (lambda w, b, n: (w, b), 3, "failed"),
    ],
)
def test_a_count_or_a_history_is_not_taken_for_the_bias(result, moves, verdict):
    def train(X, y, lr, epochs):
        w, b = [0.0] * len(X[0]), 0.0
        for _ in range(epochs):
            w, b = student(bias_step=lambda b, rate, e, x: b + moves * rate * e)(w, b, X, y, lr)
        return result(w, b, epochs)

    assert P(train).verdict == verdict


def test_code_that_scales_its_inputs_is_not_checked():
    scaled = "top = max(abs(a) for x in X for a in x) or 1; X = [[a / top for a in x] for x in X]"
    assert "scale its inputs" in str(P(neuron(each=scaled)))
    assert D(neuron(BATCH, {"error * a for": "error for"})).verdict == "failed"

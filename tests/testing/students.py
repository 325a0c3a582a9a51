"""Code as students write it, with room for a slip. None of it uses the package."""

import random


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


def model(
    error=lambda t, net: t - (net > 0),
    order=list,
    epochs=range,
    start=lambda: random.uniform(-1, 1),
    **slips,
):
    class Model:
        def __init__(self, n_inputs, eta=0.1):
            self.eta, self.w = eta, [start() for _ in range(n_inputs + 1)]

        def train(self, rows, labels, n_epochs=10):
            for _ in epochs(n_epochs):
                xs, ts = zip(*order(list(zip(rows, labels))))
                weights, bias = student(error, **slips)(self.w[1:], self.w[0], xs, ts, self.eta)
                self.w = [bias, *weights]

    return Model

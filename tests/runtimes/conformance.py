"""Train everything on generated floats, and print the bits of every weight.

The output must be the same on every runtime, and the rules' lines in every release:
see conformance.txt.
"""

import struct

from perceptron_ref import delta_rule, learn_network, perceptron_rule, safe_rate, truth_table
from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier


def uniform(state=[1]):  # noqa: B006
    state[0] = state[0] * 16807 % 2147483647
    return state[0] / 2147483647 - 0.5


def show(name, numbers):
    words = ["".join([f"{byte:02x}" for byte in struct.pack(">d", n * 1.0)]) for n in numbers]
    print(name + ":", " ".join(words))


inputs = [[3 * uniform(), uniform() + 1, uniform() / 7] for _ in range(40)]
amounts = [a - 2 * b + 9 * c + uniform() for a, b, c in inputs]
classes = [int(amount > -2) for amount in amounts]
rate = safe_rate(inputs)

for name, options in [("in order", {}), ("shuffled", {"seed": 7}), ("margin", {"margin": 0.25})]:
    run = perceptron_rule(inputs, classes, rate=0.1, max_epochs=30, **options)
    show("perceptron, " + name, run.unit.augmented() + (run.updates,))

for name, size, seed in [
    ("batch", None, None),
    ("incremental", 1, None),
    ("shuffled", 6, -(2**70)),
]:
    run = delta_rule(inputs, amounts, rate=rate, max_epochs=30, batch_size=size, seed=seed)
    show("delta, " + name, run.unit.augmented() + (run.history[-1],))

model = DeltaRuleRegressor().fit(inputs, amounts)
show("regressor", model.coef_ + [model.intercept_, model.score(inputs, amounts)])

model = PerceptronClassifier().fit(inputs, ["abc"[(t > -2.5) + (t > -1.5)] for t in amounts])
for label, weights, bias in zip(model.classes_, model.coef_, model.intercept_):
    show("classifier, " + label, weights + [bias])

for unit in learn_network(*truth_table(lambda x: sum(x) % 2 == 1, 3)).hidden[0]:
    show("parity", unit.augmented())

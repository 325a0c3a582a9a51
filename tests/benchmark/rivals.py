"""The same work done by others. Each takes lists, and converts them once if it must."""

import numpy as np
from mlxtend.classifier import Perceptron as MlxtendPerceptron
from river import linear_model, preprocessing
from sklearn.linear_model import Perceptron, SGDRegressor

EPOCHS, RATE = 20, 0.001

SKLEARN_SCRIPT = """
import csv, sys
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
rows = list(csv.reader(open(sys.argv[1])))[1:]
X, y = [[float(cell) for cell in row[:-1]] for row in rows], [row[-1] for row in rows]
X_kept, X_held, y_kept, y_held = train_test_split(X, y, test_size=0.2, stratify=y, random_state=0)
model = make_pipeline(StandardScaler(), Perceptron())
print(model.fit(X_kept, y_kept).score(X_held, y_held), model.fit(X, y)[-1].coef_)
"""


def river(model, inputs, targets, passes=EPOCHS, output=None):
    """With an `output`, it also finds the loss at the start and after each epoch, as we do."""
    rows = [dict(enumerate(x)) for x in inputs]
    loss(output, rows, targets)
    for _ in range(passes):
        for x, target in zip(rows, targets):
            model.learn_one(x, target)
        loss(output, rows, targets)


def loss(output, rows, targets):
    return output and sum((t - output(x)) ** 2 for x, t in zip(rows, targets)) / (2 * len(rows))


def river_regression_with_loss(inputs, targets):
    model = linear_model.LinearRegression()
    river(model, inputs, targets, output=model.predict_one)


def river_perceptron(inputs, targets):
    river(linear_model.Perceptron(), inputs, targets)


def river_scaled_perceptron(inputs, targets):
    river(preprocessing.StandardScaler() | linear_model.Perceptron(), inputs, targets)


def river_regression(inputs, targets):
    river(linear_model.LinearRegression(), inputs, targets)


def river_scaled_regression(inputs, targets):
    river(preprocessing.StandardScaler() | linear_model.LinearRegression(), inputs, targets, 5)


def mlxtend_perceptron(inputs, targets):
    MlxtendPerceptron(eta=1, epochs=EPOCHS, random_seed=0).fit(np.array(inputs), np.array(targets))


def sklearn_perceptron(inputs, targets):
    Perceptron(shuffle=False, tol=None, max_iter=EPOCHS).fit(inputs, targets)


def sklearn_incremental(inputs, targets):
    fixed = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
    SGDRegressor(eta0=RATE, max_iter=EPOCHS, **fixed).fit(inputs, targets)


def numpy_rows(inputs, targets):
    inputs, weights, bias = np.array(inputs), np.zeros(len(inputs[0])), 0.0
    for _ in range(EPOCHS):
        for x, target in zip(inputs, targets):
            error = target - (1 if np.dot(weights, x) + bias >= 0 else 0)
            weights += error * x
            bias += error
    return [*weights, bias]


def numpy_rows_and_targets(inputs, targets):
    return numpy_rows(inputs, np.array(targets))


def numpy_batch(inputs, targets):
    inputs, targets = np.array(inputs), np.array(targets)
    weights, bias = np.zeros(inputs.shape[1]), 0.0
    for _ in range(EPOCHS):
        errors = targets - inputs @ weights - bias
        weights += RATE * (errors @ inputs) / len(inputs)
        bias += RATE * errors.mean()
    return [*weights, bias]


def numpy_lstsq(inputs, targets):
    np.linalg.lstsq(np.c_[np.array(inputs), np.ones(len(inputs))], targets, rcond=None)


def bare_perceptron(inputs, targets):
    weights, bias = [0.0] * len(inputs[0]), 0.0
    for _ in range(EPOCHS):
        for x, target in zip(inputs, targets):
            net = 0.0
            for w, a in zip(weights, x):
                net += w * a
            error = target - (1.0 if net + bias >= 0.0 else 0.0)
            if error:
                weights = [w + error * a for w, a in zip(weights, x)]
                bias += error
    return [*weights, bias]


def bare_incremental(inputs, targets):
    weights, bias = [0.0] * len(inputs[0]), 0.0
    for _ in range(EPOCHS):
        for x, target in zip(inputs, targets):
            net = 0.0
            for w, a in zip(weights, x):
                net += w * a
            step = RATE * (target - net - bias)
            weights = [w + step * a for w, a in zip(weights, x)]
            bias += step
    return [*weights, bias]


def bare_batch(inputs, targets):
    weights, bias, columns = [0.0] * len(inputs[0]), 0.0, list(zip(*inputs))
    for _ in range(EPOCHS):
        errors = []
        for x, target in zip(inputs, targets):
            net = 0.0
            for w, a in zip(weights, x):
                net += w * a
            errors.append(target - net - bias)
        for j, column in enumerate(columns):
            total = 0.0
            for error, a in zip(errors, column):
                total += error * a
            weights[j] += RATE * total / len(inputs)
        bias += RATE * sum(errors) / len(inputs)
    return [*weights, bias]

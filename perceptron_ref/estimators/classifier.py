"""The perceptron rule, with what it takes to do well on real data."""

from ..core import TYPE_CHECKING, Matrix, Rows, Vector, checks
from ..core.matrix import _transpose
from ..core.perceptron_rule import perceptron_rule
from ..core.units import Perceptron
from ..core.vector import _add_scaled
from .base import Estimator, nets
from .scaling import Standardized, in_old_units

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self


class Classes(list):  # type: ignore[type-arg]
    """A list, with the one method of numpy's arrays that scikit-learn's scorers call."""

    def tolist(self) -> "list[Any]":
        return list(self)


class PerceptronClassifier(Estimator):
    """A classifier for any labels: one perceptron for two classes, one per class for more.

    It standardizes the columns, shuffles the rows, asks for a margin, and averages the weights
    over the ends of the epochs. `max_epochs=None` means 20, or on a small table as many as show
    2,000 examples. The same `seed` gives the same model; None keeps the rows in order.

    >>> model = PerceptronClassifier().fit([[1], [2], [8], [9]], ["low", "low", "high", "high"])
    >>> model.predict([[0], [10]])
    ['low', 'high']
    """

    _kind = "classifier"
    _parameters = ("max_epochs", "seed")

    def __init__(self, max_epochs: "int | None" = None, seed: "int | None" = 0) -> None:
        self.max_epochs = max_epochs
        self.seed = seed

    def fit(self, X: Matrix, y: "Iterable[Any]") -> "Self":
        """Learn `classes_`, and for each perceptron a row of `coef_` and an `intercept_`."""
        rows = checks.matrix(X, "X")
        labels = _labels(y, rows)
        classes = _sorted(labels)
        columns = [Standardized(column) for column in _transpose(rows)]
        scaled = checks.CheckedRows(_transpose([column.values for column in columns]))
        mean_square = sum([column.varies for column in columns])  # of ‖x‖, once standardized

        # With two classes, the first one's perceptron would only mirror the second one's.
        lines = []
        for positive in classes[1:] if len(classes) == 2 else classes:
            unit = self._trained(scaled, [int(label == positive) for label in labels], mean_square)
            lines.append(in_old_units(unit.weights, float(unit.bias), columns))

        self.classes_ = Classes(classes)
        self.coef_, self.intercept_ = [w for w, _ in lines], [b for _, b in lines]
        self._remember(X, rows)
        return self

    def _trained(self, rows: Rows, targets: Vector, margin: float) -> Perceptron:
        epochs = max(20, 2000 // len(rows)) if self.max_epochs is None else self.max_epochs
        seed = None if self.seed is None else checks.whole(self.seed, "seed")
        unit = Perceptron([0.0] * len(rows[0]))
        total = unit.augmented()
        for epoch in range(checks.whole(epochs, "max_epochs", 1)):
            run = perceptron_rule(
                rows,
                targets,
                start=unit,
                rate=1.0,
                margin=float(margin),
                max_epochs=1,
                seed=None if seed is None else (seed << 32) + epoch,
            )
            unit = run.unit
            if run.outcome == "converged":  # right on every row, which an average need not be
                total = unit.augmented()
                break
            total = _add_scaled(total, 1 / epochs, unit.augmented())
        return Perceptron(total[:-1], bias=total[-1])

    def decision_function(self, X: Matrix) -> "list[Any]":
        """Each row's net for each class. With two classes, one net: above 0 is `classes_[1]`."""
        rows = self._rows(X)
        by_class = [nets(rows, w, b) for w, b in zip(self.coef_, self.intercept_)]
        return by_class[0] if len(by_class) == 1 else [list(row) for row in zip(*by_class)]

    def predict(self, X: Matrix) -> "list[Any]":
        """For each row, the class with the highest net."""
        scores = self.decision_function(X)
        if len(self.classes_) <= 2:
            return [self.classes_[-1 if net > 0 else 0] for net in scores]
        return [self.classes_[row.index(max(row))] for row in scores]

    def score(self, X: Matrix, y: "Iterable[Any]") -> float:
        """The share of the rows that are predicted correctly."""
        predictions = self.predict(X)
        labels = _labels(y, predictions)
        return sum([1 for p, label in zip(predictions, labels) if p == label]) / len(labels)


def _labels(y: "Iterable[Any]", rows: "Any") -> "tuple[Any, ...]":
    labels = checks.sequence(y, "y", "labels")
    checks.one_each(rows, labels, "X", "y")
    if set(map(type, labels)) <= {int, str}:
        return labels
    labels = tuple(map(checks.plain, labels))
    for i, label in enumerate(labels):
        if isinstance(label, (list, dict, set)):
            raise TypeError(f"y, row {i}: {checks.brief(label)} is not a label; y must be flat")
        if label is None or (label == label) is not True:  # nan, and pandas' NA
            raise ValueError(f"y, row {i}: the label is missing ({label})")
    return labels


def _sorted(labels: "tuple[Any, ...]") -> "list[Any]":
    try:
        return sorted(set(labels))
    except TypeError:  # labels such as 1 and "a" have no order of their own
        return sorted(set(labels), key=repr)

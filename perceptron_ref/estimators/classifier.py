"""The perceptron rule, with what it takes to do well on real data."""

from ..core import TYPE_CHECKING, Matrix, checks
from ..core.perceptron_rule import perceptron_rule
from ..core.run import orders
from ..core.units import Perceptron
from ..lesson import add_scaled, transpose
from .base import Estimator, nets
from .scaling import Standardized, in_old_units

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

PART = 2000  # a longer epoch is averaged after every so many rows, and not just at its end


class Classes(list):  # type: ignore[type-arg]
    """A list, with the one method of numpy's arrays that scikit-learn's scorers call."""

    def tolist(self) -> "list[Any]":
        return list(self)


class PerceptronClassifier(Estimator):
    """A classifier for any labels: one perceptron for two classes, one per class for more.

    It standardizes the columns, shuffles the rows, asks for a margin, and averages the weights
    over the ends of the epochs. `max_epochs=None` means 20; more for under 100 rows, and fewer
    for over 10,000. The same `seed` gives the same model; None keeps the rows in order.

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
        columns = [Standardized(column) for column in transpose(rows)]
        scaled = transpose([column.values for column in columns])
        mean_square = sum([column.varies for column in columns])  # of ‖x‖, once standardized

        # With two classes, the first one's perceptron would only mirror the second one's.
        lines = []
        for positive in classes[1:] if len(classes) == 2 else classes:
            targets = [1 if label == positive else 0 for label in labels]
            unit = self._trained(list(zip(scaled, targets)), float(mean_square))
            lines.append(in_old_units(unit.weights, float(unit.bias), columns))

        self.classes_ = Classes(classes)
        self.coef_, self.intercept_ = [w for w, _ in lines], [b for _, b in lines]
        self._remember(X, rows)
        return self

    def _trained(self, examples: "Any", margin: float) -> Perceptron:
        n = len(examples)
        epochs = max(2, min(20, 200_000 // n), 2000 // n)
        if self.max_epochs is not None:
            epochs = checks.integer(self.max_epochs, "max_epochs", 1)
        parts = -(-n // PART)

        unit = Perceptron([0.0] * len(examples[0][0]))
        mean: Any = unit.augmented()
        for _, order in zip(range(epochs), orders(examples, self.seed)):
            updates = 0
            for part in range(parts):
                rows, targets = zip(*order[part * n // parts : (part + 1) * n // parts])
                checked = checks.CheckedRows(rows)
                run = perceptron_rule(
                    checked, targets, start=unit, rate=1.0, margin=margin, max_epochs=1
                )
                unit, updates = run.unit, updates + run.updates
                mean = add_scaled(mean, 1 / (epochs * parts), unit.augmented())
            if updates == 0:  # right on every row, which an average need not be
                return unit
        return Perceptron(mean[:-1], bias=mean[-1])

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
    labels = tuple(map(checks.as_python, labels))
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

"""The perceptron rule, with what it takes to do well on real data."""

from ..core import TYPE_CHECKING, Matrix, checks
from ..core.labels import checked_labels, sorted_labels
from ..lesson import transpose
from ..model import Model
from .base import Estimator, flat, like
from .record import record_from, with_classes
from .scaling import RobustlyScaled
from .separator import separator

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Self


class ScorableList(list):  # type: ignore[type-arg]
    """A list that can do the two things that scikit-learn's scorers ask of an array."""

    def tolist(self) -> "list[Any]":
        return list(self)

    def __rmul__(self, factor: "Any") -> "Any":
        return [-net for net in self] if factor == -1 else list(self) * factor


class PerceptronClassifier(Estimator):
    """A classifier for any labels: one perceptron for two classes, one unit per class for more.

    It scales the columns, shuffles the rows, asks for a margin, and averages the weights.
    `max_epochs=None` means 16; more on small data, and fewer on large.
    The same `seed` gives the same model; None keeps the rows in order.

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
        """Learn `classes_`, and for each unit a row of `coef_` and an `intercept_`."""
        rows = checks.matrix(X, "X")
        labels = checked_labels(flat(y), rows, "X", "y")
        self._fit(X, rows, labels, _classes_of(labels))
        return self

    def partial_fit(
        self, X: Matrix, y: "Iterable[Any]", classes: "Iterable[Any] | None" = None
    ) -> "Self":
        """Go on learning, row by row. A new estimator fits its first 200 rows as `fit` does.

        `classes` names labels that have not come yet. After the first call, any other is an error.
        """
        rows, model = self._rows(X), getattr(self, "_model", None)
        labels = checked_labels(flat(y), rows, "X", "y")
        named = () if classes is None else checks.sequence(classes, "classes", "labels")
        named = checked_labels(named, named, "classes", "classes")
        known = sorted_labels((model.classes if model else _classes_of(labels)) + list(named))
        for i, label in enumerate(labels):
            if label not in known:
                raise ValueError(
                    f"y, row {i}: {checks.brief(label)} is not among {known}; "
                    + "name a new label in `classes`"
                )
        if model and len(known) > len(model.classes) and model.record["spreads"]:
            self._model = Model(with_classes(model.record, known))
            self.classes_ = _labels_like(X, ScorableList(known), known)
        self._learn(rows, labels, lambda rows, labels: self._fit(X, rows, labels, known))
        return self

    def _fit(self, X: Matrix, rows: Matrix, labels: "Sequence[Any]", classes: "list[Any]") -> None:
        epochs = self.max_epochs
        epochs = None if epochs is None else checks.integer(epochs, "max_epochs", 1)
        columns = [RobustlyScaled(column) for column in transpose(rows)]
        places = {label: place for place, label in enumerate(classes)}
        fit = separator(columns, [places[t] for t in labels], len(classes), epochs, self.seed)
        self._keep(X, record_from(columns, fit.weights, classes, fit.margin))
        self.classes_ = _labels_like(X, ScorableList(classes), classes)

    def decision_function(self, X: Matrix) -> "Any":
        """Each row's net for each class. With two classes, one net: above 0 is `classes_[1]`."""
        nets = self._nets(X)
        return like(X, ScorableList(nets[0]) if len(nets) == 1 else list(map(list, zip(*nets))))

    def predict(self, X: Matrix) -> "Any":
        """For each row, the class with the highest net."""
        predictions = self._predicted(X)
        return _labels_like(X, predictions, self._model.classes)

    def score(self, X: Matrix, y: "Iterable[Any]") -> float:
        """The share of the rows that are predicted correctly."""
        predictions = self._predicted(X)
        labels = checked_labels(flat(y), predictions, "X", "y")
        return sum([1 for p, label in zip(predictions, labels) if p == label]) / len(labels)

    def _predicted(self, X: Matrix) -> "list[Any]":
        return list(map(self._fitted().answer, zip(*self._nets(X))))


def _labels_like(X: Matrix, labels: "Sequence[Any]", classes: "Sequence[Any]") -> "Any":
    """numpy would turn the labels 1 and "a" into text, unless it is told that they are objects."""
    kinds = set(map(type, classes))
    return like(X, labels, None if kinds in ({str}, {bool}) or kinds <= {int, float} else object)


def _classes_of(labels: "Sequence[Any]") -> "list[Any]":
    """Amounts are refused."""
    classes, rows = sorted_labels(labels), len(labels)
    fractions = [c for c in classes if isinstance(c, float) and (c - c != 0 or c != int(c))]
    is_many = len(classes) > max(2, min(10, rows / 3))
    if fractions and is_many and all(isinstance(c, (int, float)) for c in classes):
        raise ValueError(
            f"Unknown label type: y is continuous, with {len(classes)} different values such as "
            + f"{fractions[0]}. For amounts use DeltaRuleRegressor; if they name classes, "
            "give them as text"
        )
    for label in fractions:
        checks.number(label, "y")
    return classes

"""What the two estimators share: reading their input, and scikit-learn's protocol."""

from ..core import TYPE_CHECKING, Matrix, Rows, Vector, checks
from ..lesson import dot

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Self


class Estimator:
    _kind = ""  # "classifier" or "regressor"
    _parameters: "tuple[str, ...]" = ()
    _names: "Sequence[Any]" = ()  # the columns of the frame that it was fitted on, if it was

    def get_params(self, deep: bool = True) -> "dict[str, Any]":
        """The constructor's arguments, by name."""
        return {name: getattr(self, name) for name in self._parameters}

    def set_params(self, **params: object) -> "Self":
        """Change constructor arguments, for the next `fit`."""
        for name in params:
            if name not in self._parameters:
                known = ", ".join(self._parameters) or "none"
                raise ValueError(f"{type(self).__name__} has no parameter {name}; it has {known}")
        for name, value in params.items():
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        settings = [f"{name}={getattr(self, name)!r}" for name in self._parameters]
        return f"{type(self).__name__}({', '.join(settings)})"

    def __sklearn_tags__(self) -> "Any":
        # Only scikit-learn calls this, so it is there to be imported.
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        return Tags(
            estimator_type=self._kind,
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags() if self._kind == "classifier" else None,
            regressor_tags=RegressorTags() if self._kind == "regressor" else None,
        )

    def _remember(self, X: Matrix, rows: Rows) -> None:
        self.n_features_in_ = len(rows[0])
        self._names = _column_names(X)

    def _rows(self, X: Matrix) -> Rows:
        """X, checked against the data that the model was fitted on."""
        if not hasattr(self, "coef_"):
            raise ValueError(f"this {type(self).__name__} is not fitted yet; call fit first")
        names = _column_names(X)
        if names and self._names and names != self._names:
            raise ValueError(f"X: has the columns {names}, but was fitted on {self._names}")
        return checks.matrix(X, "X", self.n_features_in_)


def _column_names(X: Matrix) -> "list[Any]":
    return list(getattr(X, "columns", ()))


def nets(rows: Matrix, weights: Vector, bias: float) -> "list[float]":
    results: list[Any] = [dot(weights, x) + bias for x in rows]
    if not checks.are_finite_builtins(results):
        for i, net in enumerate(results):
            checks.finite(net, f"X, row {i}: the prediction")
    return results

"""What the two estimators share: reading their input, and scikit-learn's protocol."""

import sys

from ..core import TYPE_CHECKING, Matrix, checks
from ..lesson import add_scaled, dot

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Self, TypeAlias

Line: "TypeAlias" = "tuple[list[float], float]"  # weights, and a bias


class Estimator:
    _kind = ""  # "classifier" or "regressor"
    _parameters: "tuple[str, ...]" = ()
    _names: "Sequence[Any]" = ()  # the columns of the frame that it was fitted on, if it was
    _origin: "Sequence[int]" = ()  # where each column is counted from, if any is not from 0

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
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        return Tags(
            estimator_type=self._kind,
            input_tags=InputTags(sparse=True),
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags() if self._kind == "classifier" else None,
            regressor_tags=RegressorTags() if self._kind == "regressor" else None,
        )

    def get_metadata_routing(self) -> "Any":
        """For scikit-learn. Its pipelines offer `score` a sample_weight, even if that is None."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="sample_weight", alias=None)  # a real one is an error
        return request

    def _keep(self, X: "Any", lines: "Sequence[Line]", origin: "Sequence[int]") -> None:
        """Become the model with these lines, whose biases hold at the origin."""
        coef = [weights for weights, _ in lines]
        intercept = [bias - dot(w, origin) if any(origin) else bias for w, bias in lines]
        for number in intercept:
            checks.finite(number, "the fitted model")
        self._origin, self._biases = origin if any(origin) else (), [bias for _, bias in lines]
        self.coef_ = like(X, coef[0] if self._kind == "regressor" else coef)
        self.intercept_ = intercept[0] if self._kind == "regressor" else like(X, intercept)
        self.n_features_in_ = len(coef[0])
        self.recipe_: dict[str, Any] | None = None
        self._names = _column_names(X)
        if self._names and all(isinstance(name, str) for name in self._names):
            self.feature_names_in_ = like(X, self._names, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _lines(self) -> "list[Line]":
        if not hasattr(self, "coef_"):
            error = _from_sklearn("NotFittedError", ValueError)
            raise error(f"this {type(self).__name__} is not fitted yet; call fit first")
        coef, intercept = checks.as_python(self.coef_), checks.as_python(self.intercept_)
        if self._kind == "regressor":
            coef, intercept = [coef], [intercept]
        return list(zip(coef, self._biases if self._origin else intercept))

    def _nets(self, X: Matrix) -> "list[list[float]]":
        """For each line, its net on each row."""
        lines, names = self._lines(), _column_names(X)
        if names and self._names and names != self._names:
            raise ValueError(f"X: has the columns {names}, but was fitted on {self._names}")
        rows: Matrix = checks.matrix(X, "X", self.n_features_in_)
        if self._origin:
            rows = [add_scaled(x, -1, self._origin) for x in rows]
        nets = [[dot(weights, x) + bias for x in rows] for weights, bias in lines]
        for column in nets:
            for i, net in enumerate(() if checks.are_finite(column) else column):
                checks.finite(net, f"X, row {i}: the prediction")
        return nets


def _column_names(X: Matrix) -> "list[Any]":
    return list(getattr(X, "columns", ()))


def like(X: object, values: "Any", dtype: "type | None" = None) -> "Any":
    """The values as they are; or as an array, if X is an array, a frame or a sparse matrix."""
    if not (hasattr(X, "__array__") or hasattr(X, "toarray")):
        return values
    numpy = sys.modules.get("numpy")
    if numpy is None:
        return values
    if dtype is object:  # item by item, so that a tuple stays one item
        return numpy.fromiter(values, object)
    return numpy.array(values, dtype)


def flat(y: "Any") -> "Any":
    """An array or a frame of one column is that column."""
    if hasattr(y, "__array__") and y.__array__().shape[1:] == (1,):
        warning = _from_sklearn("DataConversionWarning", None)
        if warning:  # in scikit-learn's words, which its users know how to silence
            message = "A column-vector y was passed when a 1d array was expected."
            sys.modules["warnings"].warn(message, warning, stacklevel=3)
        return [row[0] for row in checks.as_python(y)]
    return y


def _from_sklearn(name: str, otherwise: object) -> "Any":
    """One of scikit-learn's exceptions, if the caller has imported it."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)

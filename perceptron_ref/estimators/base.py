"""What the two estimators share: a `Model`, the reading of input, and scikit-learn's protocol."""

import sys

from ..core import TYPE_CHECKING, Matrix, Rows, checks
from ..model import Model, dot_from

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Self

ENOUGH_FOR_A_SCALE = 200  # until it has so many rows, `partial_fit` fits them afresh


class Estimator:
    _kind = ""  # "classifier" or "regressor"
    _parameters: "tuple[str, ...]" = ()
    _names: "Sequence[Any]" = ()  # the columns of the frame that it was fitted on, if it was
    _first_rows: "tuple[Rows, tuple[Any, ...]]" = ((), ())  # those that `partial_fit` still keeps

    @property
    def coef_(self) -> "Any":
        coef = [list(w) for w in self._model.coef]
        return as_array(coef if self._model.classes else coef[0], self._gives_arrays)

    @property
    def intercept_(self) -> "Any":
        found = self._model.record["intercept"]
        return as_array(list(found), self._gives_arrays) if self._model.classes else found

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

    def _keep(self, X: "Any", record: "dict[str, Any]") -> None:
        """Become the model in this record, which was fitted on X."""
        self._model, self._gives_arrays = Model(record), is_array(X)
        self.n_features_in_, self._first_rows = len(record["centres"]), ((), ())
        self.recipe_: dict[str, Any] | None = None
        self._names = _column_names(X)
        if self._names and all(isinstance(name, str) for name in self._names):
            self.feature_names_in_ = like(X, self._names, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _learn(self, rows: Rows, targets: "Sequence[Any]", fit: "Any") -> None:
        """Go on learning. While the rows are too few for that, call fit(rows, targets) on all."""
        earlier, their_targets = self._first_rows
        if earlier or not hasattr(self, "_model"):
            rows, targets = earlier + tuple(rows), their_targets + tuple(targets)
            fit(rows, targets)
            self._first_rows = (rows, targets) if len(rows) < ENOUGH_FOR_A_SCALE else ((), ())
            return
        model = Model(dict(self._model.record))  # a copy, so that an error changes nothing
        for x, target in zip(rows, targets):
            model.correct(x, target)
        self._model = model

    def _fitted(self) -> Model:
        if not hasattr(self, "_model"):
            error = _from_sklearn("NotFittedError", ValueError)
            raise error(f"this {type(self).__name__} is not fitted yet; call fit first")
        return self._model

    def _rows(self, X: Matrix) -> Rows:
        """X, checked against what the model was fitted on, if it has been."""
        names = _column_names(X)
        if names and self._names and names != self._names:
            raise ValueError(f"X: has the columns {names}, but was fitted on {self._names}")
        return checks.matrix(X, "X", getattr(self, "n_features_in_", None))

    def _nets(self, X: Matrix) -> "list[list[float]]":
        """For each unit, its net on each row."""
        model, rows = self._fitted(), self._rows(X)
        centres, units = model.centres, zip(model.coef, model.record["nets_at_centres"])
        nets = [[dot_from(centres, w, x) + net for x in rows] for w, net in units]
        for column in nets:
            for i, net in enumerate(() if checks.are_finite(column) else column):
                checks.finite(net, f"X, row {i}: the prediction")
        return nets


def _column_names(X: Matrix) -> "list[Any]":
    return list(getattr(X, "columns", ()))


def is_array(X: object) -> bool:
    """Or a frame, or a sparse matrix."""
    return hasattr(X, "__array__") or hasattr(X, "toarray")


def like(X: object, values: "Any", dtype: "type | None" = None) -> "Any":
    """The values as they are, or as an array if X is one."""
    return as_array(values, is_array(X), dtype)


def as_array(values: "Any", is_wanted: bool, dtype: "type | None" = None) -> "Any":
    numpy = sys.modules.get("numpy")
    if numpy is None or not is_wanted:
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

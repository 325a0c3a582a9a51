"""The delta rule, on columns prepared so that it goes straight to the least-squares line."""

from ..core import TYPE_CHECKING, Matrix, Vector, checks
from ..core.algebra import is_negligible, largest
from ..lesson import dot, matvec, transpose
from .base import Estimator, flat, like
from .record import record_from
from .scaling import Axes, Standardized, mean_product, median, root_mean_square

if TYPE_CHECKING:
    from typing import Any, Self

ALIKE = 4  # spreads within this factor of the usual one are taken to be in the same units


class DeltaRuleRegressor(Estimator):
    """The least-squares line, found by the delta rule. There is nothing to tune.

    On raw columns the loss is a long, narrow valley, and descent crawls along its floor. On
    centred, orthonormal columns it is a round bowl, and one step at rate 1 reaches the bottom.
    So the preparation does most of the work.

    >>> model = DeltaRuleRegressor().fit([[1], [2], [4]], [3, 5, 9])
    >>> round(model.coef_[0], 9), round(model.intercept_, 9)
    (2.0, 1.0)
    """

    _kind = "regressor"

    def fit(self, X: Matrix, y: Vector) -> "Self":
        """Learn `coef_`, one weight per column, and `intercept_`."""
        rows = checks.matrix(X, "X")
        self._keep(X, _best_line(rows, _targets(flat(y), rows)))
        return self

    def partial_fit(self, X: Matrix, y: Vector) -> "Self":
        """Go on learning, row by row. A new estimator fits its first 200 rows as `fit` does."""
        rows = self._rows(X)
        self._learn(rows, _targets(flat(y), rows), lambda *data: self._keep(X, _best_line(*data)))
        return self

    def predict(self, X: Matrix) -> "Any":
        """coef_·x + intercept_ for each row x."""
        return like(X, self._nets(X)[0])

    def score(self, X: Matrix, y: Vector) -> float:
        """R² = 1 - Σ (y - prediction)² / Σ (y - mean)². For a constant y: 1 if right, else 0."""
        predictions = self._nets(X)[0]
        targets = _targets(flat(y), predictions)
        target = Standardized(targets)
        errors = [(float(t) - p) / target.spread for t, p in zip(targets, predictions)]
        if not target.varies:
            return 1.0 if is_negligible(largest(errors) / 16, float(targets[0])) else 0.0
        return 1 - mean_product(errors, errors)


def _targets(y: Vector, rows: "Any") -> Vector:
    targets = checks.vector(y, "y", item="row")
    checks.one_each(rows, targets, "X", "y")
    return targets


def _best_line(rows: Matrix, targets: Vector) -> "dict[str, Any]":
    target, columns = Standardized(targets), [Standardized(column) for column in transpose(rows)]
    if sum([column.varies for column in columns]) < len(rows):
        w = _best([c.values for c in columns], [c.rounding for c in columns], target.values)
    else:
        w = _shortest(columns, target)
    bias, *weights = [target.spread * weight for weight in w]
    return record_from(columns, [weights + [target.origin + target.centre + bias]])


def _best(columns: Matrix, roundings: Vector, targets: Vector) -> Vector:
    """The bias and then the weights that have the least loss."""
    found = Axes([[1.0] * len(targets)] + list(columns), [0.0] + list(roundings))
    # One batch step from zero, at rate 1: w = Xᵀ · errors / n, and the errors are the targets.
    w = [total / len(targets) for total in matvec(found.axes, targets)]
    return matvec(transpose(found.recipes), w)


def _shortest(columns: "list[Standardized]", target: Standardized) -> Vector:
    """With too few rows, many lines fit. The shortest assumes least, and is a mix of the rows.

    Length depends on the units. So columns of like spread keep theirs, as in `least_squares`.
    """
    usual = median([column.spread for column in columns if column.varies])
    sizes = [column.spread / usual for column in columns]
    sizes = [size if 1 / ALIKE <= size <= ALIKE else 1.0 for size in sizes]
    rows = transpose([[size * x for x in c.values] for size, c in zip(sizes, columns)])
    zero = [size * column.place_of_zero for size, column in zip(sizes, columns)]
    rounding = ALIKE * (max([column.rounding for column in columns]) + len(rows))

    # The rows are centred, so they sum to zero and the last one brings nothing new.
    found = Axes(list(rows[:-1]) + [zero], [rounding] * len(rows))
    count = len(found.coordinates[-2])
    places = [row + [0.0] * (count - len(row)) for row in found.coordinates[:-1]]
    places.append([mean_product(rows[-1], axis) for axis in found.axes[:count]])
    bias, *w = _best(transpose(places), [0.0] * count, target.values)

    # An intercept that the rows give no clear reason for would only be noise. If x = 0 lies off
    # the rows' span, one more weight takes it to y = 0. Use that, unless it is unusually large.
    if len(found.axes) > count:
        *place, distance = found.coordinates[-1]
        extra = (target.place_of_zero - bias - dot(w, place)) / distance
        w.append(extra if abs(extra) <= 4 * root_mean_square(w) else 0.0)
    mix = matvec(transpose(found.axes), w) or [0.0] * len(columns)
    return [bias] + [size * weight / len(columns) for size, weight in zip(sizes, mix)]

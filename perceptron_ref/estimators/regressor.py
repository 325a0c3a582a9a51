"""The delta rule, on columns prepared so that it goes straight to the least-squares line."""

from ..core import TYPE_CHECKING, Matrix, Vector, checks
from ..core.algebra import is_negligible, largest
from ..core.delta_rule import delta_rule
from ..lesson import add_scaled, dot, matvec, transpose
from .base import Estimator, nets
from .scaling import Standardized, in_old_units, mean_product, root_mean_square

if TYPE_CHECKING:
    from typing import Self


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
        rows, targets = checks.matrix(X, "X"), checks.vector(y, "y", item="row")
        checks.one_each(rows, targets, "X", "y")
        columns = [Standardized(column) for column in transpose(rows)]
        target = Standardized(targets)

        # The first axis is all ones, so its weight is the bias.
        axes, recipes = _orthonormal(columns)
        run = delta_rule(
            checks.CheckedRows(transpose(axes)),
            target.values,
            rate=1.0,
            learn_bias=False,
            tolerance=1e-12,
            max_epochs=10,  # all but the first only polish away rounding
        )
        weights = [target.spread * w for w in matvec(transpose(recipes), run.unit.weights)]

        self.coef_, self.intercept_ = in_old_units(weights[1:], target.centre + weights[0], columns)
        self._remember(X, rows)
        return self

    def predict(self, X: Matrix) -> "list[float]":
        """coef_·x + intercept_ for each row x."""
        return nets(self._rows(X), self.coef_, self.intercept_)

    def score(self, X: Matrix, y: Vector) -> float:
        """R² = 1 - Σ (y - prediction)² / Σ (y - mean)². For a constant y: 1 if right, else 0."""
        predictions, targets = self.predict(X), checks.vector(y, "y", item="row")
        checks.one_each(predictions, targets, "X", "y")
        target = Standardized(targets)
        errors = [(float(t) - p) / target.spread for t, p in zip(targets, predictions)]
        if not target.varies:
            return 1.0 if is_negligible(largest(errors) / 16, target.centre) else 0.0
        return 1 - mean_product(errors, errors)


def _orthonormal(columns: "list[Standardized]") -> "tuple[list[Vector], list[Vector]]":
    """Gram-Schmidt: axes at right angles, each with mean square 1, that span the columns.

    Each axis comes with its recipe: how much it has of the ones, and of each column.
    """
    width = len(columns)
    axes: list[Vector] = [[1.0] * len(columns[0].values)]
    recipes: list[Vector] = [[1.0] + [0.0] * width]
    sizes = [1.0] + [1 + abs(column.centre) / column.spread for column in columns]

    for j, column in enumerate(columns):
        rest: Vector = column.values
        recipe: Vector = [0.0] * (j + 1) + [1.0] + [0.0] * (width - j - 1)
        for _ in range(2):
            for axis, axis_recipe in zip(axes, recipes):
                overlap = mean_product(rest, axis)
                rest = add_scaled(rest, -overlap, axis)
                recipe = add_scaled(recipe, -overlap, axis_recipe)
            length = root_mean_square(rest)
            if length > 0.01:  # a smaller rest is bent by rounding, and needs the second pass
                break
        # If no more is left than the rounding in its ingredients, the column is dependent.
        if not is_negligible(length / 64, dot([max(part, -part) for part in recipe], sizes)):
            axes.append([item / length for item in rest])
            recipes.append([part / length for part in recipe])
    return axes, recipes

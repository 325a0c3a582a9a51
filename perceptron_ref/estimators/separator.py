"""How the classifier finds its weights, from rows that have been scaled.

Weights are a row for each class, or a single row for two classes. Classes are 0, 1, 2, ...
"""

from ..core import TYPE_CHECKING, Matrix, Vector
from ..core.algebra import largest
from ..core.conventions import margin_error
from ..core.training import orders
from ..extensions.averaged import Mean
from ..extensions.multiclass import by_margin, class_by_class
from ..lesson import dot, matvec, one_by_one, transpose
from .scaling import (
    Axes,
    Column,
    RobustlyScaled,
    Standardized,
    in_old_units,
    length_of,
    mean_product,
    median,
)

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

MAX_JUDGED = 3000  # mistakes are counted on at most this many rows
MAX_ROUNDS, MAX_IDLE_ROUNDS = 12, 3  # of sharpening
MAX_UNSCREENED = 32  # with more columns, Gram-Schmidt would take as long as the fit


class Separator:
    """The averaged rule on the columns, and then the same rule on the rows that it finds hard."""

    def __init__(
        self,
        columns: "Sequence[Column]",
        classes: "Sequence[int]",
        max_epochs: "int | None",
        seed: "int | None",
    ) -> None:
        self.columns, self.classes, self.max_epochs, self.seed = columns, classes, max_epochs, seed
        n, count = len(classes), max(classes) + 1
        self.rows = transpose([column.values for column in columns] + [[1.0] * n])
        lengths = [length_of(x) for x in self.rows]
        usual = median(lengths)
        limit, self.margin = 1.5 * usual, 4 * usual**2
        self.usual_rows = [x for x, length in zip(self.rows, lengths) if length <= 2 * limit]

        # A row that is shortened, its last 1 included, stays on its side of every boundary.
        examples = [
            (x if length <= limit else [a * (limit / length) for a in x], right)
            for x, length, right in zip(self.rows, lengths, classes)
        ]
        zeros = [[0.0] * len(self.rows[0])] * (count if count > 2 else 1)
        epochs = max_epochs or max(2, min(16, 200_000 // n), 2000 // n)
        self.weights = self.averaged(zeros, examples, epochs)

        self.judged = spread_out(examples, MAX_JUDGED)
        leads = self.leads(self.weights)
        self.mistakes = _mistakes(leads)
        if self.errs_often():
            self.sharpen(leads)

    def errs_often(self) -> bool:
        """With many columns, to chase the last few mistakes would be to fit noise."""
        return self.mistakes >= max(1, min(len(self.columns) - 1, len(self.judged) / 40))

    def averaged(self, weights: Matrix, examples: "Sequence[Any]", epochs: int) -> Matrix:
        """The mean weights over these epochs; or the last, if an epoch changes nothing."""
        means, stride = [Mean(w) for w in weights], min(100, 1 + len(examples) // 3)
        for epoch, order in zip(range(epochs), orders(examples, self.seed)):  # noqa: B007
            first = weights
            for i in range(0, len(order), stride):  # a sample of the stream has the same mean
                weights = self.trained(weights, order[i : i + stride])
                for mean, w in zip(means, weights):
                    mean.add(w)
            if all(w is old for w, old in zip(weights, first)):
                return weights
        return [mean.weights() for mean in means]

    def trained(self, weights: Matrix, examples: "Sequence[Any]") -> Matrix:
        if len(weights) == 1:
            steps = one_by_one(weights[0], examples, margin_error(self.margin / 2), 1.0)
            return [list(steps)[-1][2]]
        return list(class_by_class(weights, examples, by_margin(self.margin), 1.0))[-1][2]

    def leads(self, weights: Matrix) -> "list[float]":
        """For each judged row, how far its class's net is above the best other one."""
        if len(weights) == 1:
            return [dot(weights[0], x) * (1 if right else -1) for x, right in self.judged]
        found = []
        for x, right in self.judged:
            nets = list(matvec(weights, x))
            found.append(nets.pop(right) - max(nets))
        return found

    def sharpen(self, leads: "list[float]") -> None:
        """Narrow gaps need small steps. Doubling the weights halves the step and the margin.

        Where classes overlap this gains little, so it is kept only if it halves the mistakes.
        """
        weights = best = self.weights
        fewest, idle_rounds = self.mistakes, 0
        for _ in range(MAX_ROUNDS):
            ranked = sorted(zip(leads, range(len(leads))))
            hard = [self.judged[i] for _, i in ranked[: 4 * _mistakes(leads) + 10 * len(weights)]]
            epochs = max(2, 300 * len(weights) // len(hard))
            epochs = min(epochs, self.max_epochs or epochs)
            weights = self.averaged([[2 * a for a in w] for w in weights], hard, epochs)
            leads = self.leads(weights)
            mistakes = _mistakes(leads)
            idle_rounds = 0 if mistakes < 0.9 * fewest else idle_rounds + 1
            if mistakes < fewest:
                best, fewest = weights, mistakes
            if fewest == 0 or idle_rounds >= MAX_IDLE_ROUNDS:
                break
        if 2 * fewest <= self.mistakes:
            self.weights, self.mistakes = best, fewest

    def decorrelate(self) -> None:
        """If columns move together, try their differences. Keep that if it halves the mistakes."""
        sample = transpose(spread_out(self.usual_rows, len(self.columns) + 60))
        if len(self.columns) > MAX_UNSCREENED and not _has_twins(sample[:-1]):
            return
        roundings = [0.0] + [column.rounding for column in self.columns]
        found = Axes([sample[-1]] + list(sample[:-1]), roundings)
        if max(map(largest, found.recipes)) < 5:  # no column is mostly made of the others
            return
        recipes: list[Vector] = [list(recipe[1:]) + [recipe[0]] for recipe in found.recipes[1:]]
        axes = [RobustlyScaled(matvec(self.rows, recipe)) for recipe in recipes]
        other = Separator(axes, self.classes, self.max_epochs, self.seed)
        if 2 * other.mistakes <= self.mistakes:
            recipes.append([0.0] * len(self.columns) + [1.0])
            lines = [in_old_units(w, w[-1], axes) for w in other.weights]
            self.weights = [matvec(transpose(recipes), w + [bias]) for w, bias in lines]


def _has_twins(columns: Matrix) -> bool:
    """Do any two columns move together, on the first few rows?"""
    heads = [Standardized(column[:20]).values for column in columns]
    return any(abs(mean_product(u, v)) > 0.95 for i, u in enumerate(heads) for v in heads[:i])


def _mistakes(leads: Vector) -> int:
    return len([lead for lead in leads if lead <= 0])


def spread_out(items: "Sequence[Any]", most: int) -> "Sequence[Any]":
    """At most so many of the items. They are drawn at random, since a file may have a rhythm."""
    return items if len(items) <= most else next(orders(items, 0))[:most]

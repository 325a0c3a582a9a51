"""How the classifier finds its weights, in the order of the table in docs/estimators.md.

Weights are a row for each class, or a single row for two classes. Classes are 0, 1, 2, ...
"""

import math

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

    Examples = Sequence[tuple[Vector, int]]

JUDGED, JUDGED_OF_EACH = 3000, 10  # the rows that the later stages see; the least from a class
MAX_ROUNDS, PATIENCE = 20, 5000  # of sharpening; the second counts examples that bring no gain
MAX_UNSCREENED = 32  # with more columns, Gram-Schmidt would take as long as the fit


class Fit:
    """Weights, the lead that they were asked for, and their mistakes on the judged rows."""

    def __init__(self, weights: Matrix, margin: float, judged: "Examples") -> None:
        self.weights, self.margin = weights, margin
        self.leads = [lead(weights, x, right) for x, right in judged]
        self.mistakes = len([each for each in self.leads if each <= 0])


def separator(
    columns: "Sequence[Column]",
    classes: "Sequence[int]",
    count: int,
    epochs: "int | None",
    seed: "int | None",
) -> Fit:
    """The best of the stages, for rows that are the columns' values and a last 1."""
    rows = rows_of(columns)
    fit = on_these_axes(rows, classes, count, epochs, seed)
    if is_worth(fit, 0):
        judged = judged_among(list(zip(rows, classes)))
        other = decorrelated(columns, judged, count, epochs, seed)
        if other and is_worth(fit, other.mistakes):
            return other
    return fit


def on_these_axes(
    rows: Matrix, classes: "Sequence[int]", count: int, epochs: "int | None", seed: "int | None"
) -> Fit:
    """Shorten the longest rows, and average; then sharpen, if that is worth it."""
    lengths = [length_of(x) for x in rows]
    usual = median(lengths)
    examples = list(zip(shortened(rows, lengths, 1.5 * usual), classes))
    judged = judged_among(examples)

    zeros = [[0.0] * len(rows[0])] * (count if count > 2 else 1)
    margin = (4 if count > 2 else 2) * usual**2
    usual_epochs = max(2, min(16, 200_000 // len(rows)), 2000 // len(rows))
    fit = Fit(averaged(zeros, examples, margin, epochs or usual_epochs, seed), margin, judged)
    if is_worth(fit, 0):
        other = sharpened(fit, judged, epochs, seed)
        if is_worth(fit, other.mistakes):
            return other
    return fit


def is_worth(fit: Fit, mistakes: int) -> bool:
    """Would a finer fit, with this many mistakes, save more than it costs?

    It costs two bits for each free weight after the first. Any less could be saved by chance.
    """
    rows, count = len(fit.leads), max(2, len(fit.weights))
    free = (count - 1) * (len(fit.weights[0]) - 1)  # only differences and ratios of nets matter
    return bits(fit.mistakes, rows, count) - bits(mistakes, rows, count) > 2 * (free - 1)


def bits(mistakes: int, rows: int, count: int) -> float:
    """What it takes to name the rows that are mistakes, and the right class for each.

    That is log₂ C(rows, mistakes) + mistakes · log₂(count - 1), up to the mistakes of chance.
    """
    total = 0.0
    for i in range(min(mistakes, rows * (count - 1) // count)):
        total += math.log((rows - i) / (i + 1) * (count - 1))
    return total / math.log(2)


def shortened(rows: Matrix, lengths: "Sequence[float]", limit: float) -> Matrix:
    """A row that is shortened, its last 1 included, stays on its side of every boundary."""
    return [
        x if length <= limit else [a * (limit / length) for a in x]
        for x, length in zip(rows, lengths)
    ]


def averaged(
    weights: Matrix, examples: "Examples", margin: float, epochs: int, seed: "int | None"
) -> Matrix:
    """The mean weights over these epochs; or the last, if an epoch changes nothing."""
    means, stride = [Mean(w) for w in weights], min(100, 1 + len(examples) // 3)
    for _, order in zip(range(epochs), orders(examples, seed)):
        first = weights
        for i in range(0, len(order), stride):  # a sample of the stream has the same mean
            weights = trained(weights, order[i : i + stride], margin)
            for mean, w in zip(means, weights):
                mean.add(w)
        if all(w is old for w, old in zip(weights, first)):
            return weights
    return [mean.weights() for mean in means]


def trained(weights: Matrix, examples: "Examples", margin: float) -> Matrix:
    if len(weights) == 1:
        return [list(one_by_one(weights[0], examples, margin_error(margin), 1.0))[-1][2]]
    return list(class_by_class(weights, examples, by_margin(margin), 1.0))[-1][2]


def sharpened(fit: Fit, judged: "Examples", max_epochs: "int | None", seed: "int | None") -> Fit:
    """Narrow gaps need small steps. Doubling the weights halves the step and the margin."""
    best, idle, units = fit, 0, len(fit.weights)
    for _ in range(MAX_ROUNDS):
        ranked = sorted(zip(fit.leads, range(len(judged))))
        hard = [judged[i] for _, i in ranked[: 4 * fit.mistakes + 3 * units]]
        epochs = min(max(2, 300 * min(units, 5) // len(hard)), 10, max_epochs or 10)
        doubled = [[2 * a for a in w] for w in fit.weights]
        fit = Fit(averaged(doubled, hard, fit.margin, epochs, seed), fit.margin, judged)
        idle = 0 if fit.mistakes < 0.9 * best.mistakes else idle + epochs * len(hard)
        if fit.mistakes < best.mistakes:
            best = fit
        if best.mistakes == 0 or idle >= min(PATIENCE, 80 * len(hard)):
            break
    return best


def decorrelated(
    columns: "Sequence[Column]",
    judged: "Examples",
    count: int,
    epochs: "int | None",
    seed: "int | None",
) -> "Fit | None":
    """If columns move together, the fit on their differences."""
    rows, classes = transpose(judged)
    lengths = [length_of(x) for x in rows]
    limit = 3 * median(lengths)
    usual = [x for x, length in zip(rows, lengths) if length <= limit]
    sample = transpose(shuffled(usual)[: len(columns) + 60])
    if len(columns) > MAX_UNSCREENED and not has_twins(sample[:-1]):
        return None
    found = Axes([sample[-1]] + list(sample[:-1]), [0.0] + [c.rounding for c in columns])
    if max(map(largest, found.recipes)) < 5:  # no column is mostly made of the others
        return None

    recipes: list[Vector] = [list(recipe[1:]) + [recipe[0]] for recipe in found.recipes[1:]]
    axes = [RobustlyScaled(matvec(rows, recipe)) for recipe in recipes]
    fit = on_these_axes(rows_of(axes), classes, count, epochs, seed)
    recipes.append([0.0] * len(columns) + [1.0])
    lines = [in_old_units(w, w[-1], axes) for w in fit.weights]
    fit.weights = [matvec(transpose(recipes), w + [bias]) for w, bias in lines]
    return fit


def has_twins(columns: Matrix) -> bool:
    """Do any two columns move together, on the first few rows?"""
    heads = [Standardized(column[:20]).values for column in columns]
    return any(abs(mean_product(u, v)) > 0.95 for i, u in enumerate(heads) for v in heads[:i])


def lead(weights: Matrix, x: Vector, right: int) -> "Any":
    """How far the right class's net is above the best other one."""
    if len(weights) == 1:
        return dot(weights[0], x) * (1 if right else -1)
    nets = list(matvec(weights, x))
    return nets.pop(right) - max(nets)


def rows_of(columns: "Sequence[Column]") -> Matrix:
    return transpose([column.values for column in columns] + [[1.0] * len(columns[0].values)])


def judged_among(examples: "Examples") -> "Examples":
    """A sample, in which no class is lost."""
    judged: list[tuple[Vector, int]] = []
    counts = {right: 0 for _, right in examples}
    for x, right in shuffled(examples) if len(examples) > JUDGED else examples:
        if len(judged) < JUDGED or counts[right] < JUDGED_OF_EACH:
            judged.append((x, right))
            counts[right] += 1
    return judged


def shuffled(items: "Sequence[Any]") -> "Sequence[Any]":
    """Samples are drawn at random, since a file may have a rhythm."""
    return next(orders(items, 0))

"""The multi-class rule: a perceptron for more than two classes.

Each class has weights of its own, and the class with the highest net wins. On a mistake,

    w[right] ← w[right] + rate · x        w[winner] ← w[winner] - rate · x

If some set of weights labels every example without a tie, the mistakes come to an end.
"""

from ..core import TYPE_CHECKING, Matrix, Number, Numbers, Vector, checks
from ..core.run import Log, Run
from ..core.units import LinearUnit, with_weights
from ..core.value import Value, spelled_call
from ..lesson import add_scaled, matvec

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from typing import Any

    Choice = Callable[[Vector, int], int]


def highest(nets: Vector, right: "int | None" = None) -> int:
    """The class with the highest net: the first of them, on a tie."""
    return nets.index(max(nets))


def class_by_class(
    weights: Matrix, examples: "Iterable[tuple[Vector, int]]", winner_of: "Choice", rate: Number
) -> "Iterator[tuple[Vector, int, Matrix]]":
    """`weights` has a row for each class. Yield (nets, winner, the new weights) for each x."""
    for x, right in examples:
        nets = matvec(weights, x)
        winner = winner_of(nets, right)
        if winner != right:
            weights = list(weights)
            weights[right] = add_scaled(weights[right], rate, x)
            weights[winner] = add_scaled(weights[winner], -rate, x)
        yield nets, winner, weights


def by_margin(margin: Number) -> "Choice":
    """The right class wins only if it leads all the others by more than the margin."""

    def winner_of(nets: Vector, right: int) -> int:
        others = list(nets)
        others[right] = -checks.INFINITY
        rival = highest(others)
        return right if nets[right] - nets[rival] > margin else rival

    return winner_of


class MulticlassUnit(Value):
    """`unit(x)` is the label whose LinearUnit, in `.units`, has the highest net."""

    __slots__ = FIELDS = ("labels", "_units")

    def __init__(self, labels: "Iterable[Any]", units: "Iterable[LinearUnit]") -> None:
        self.labels, self._units = tuple(labels), tuple(units)

    @property
    def units(self) -> "dict[Any, LinearUnit]":
        return dict(zip(self.labels, self._units))

    def nets(self, x: Vector) -> Numbers:
        x = checks.vector(x, "x")
        return tuple([unit(x) for unit in self._units])

    def __call__(self, x: Vector) -> "Any":
        return self.labels[highest(self.nets(x))]

    def __repr__(self) -> str:
        return spelled_call(self, self.labels, self._units)


def multiclass_rule(
    inputs: Matrix,
    targets: "Iterable[Any]",
    *,
    start: "Mapping[Any, LinearUnit] | None" = None,
    rate: Number = 1,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    margin: "Number | None" = None,
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Train a unit for each label. `start` maps labels to LinearUnits; the others start at zero.

    The other options and the outcomes are those of `perceptron_rule`.

    >>> run = multiclass_rule([[0, 0], [1, 0], [0, 1]], ["dot", "dash", "bar"])
    >>> run.outcome, run.unit([2, 0])
    ('converged', 'dash')
    """
    rows = checks.matrix(inputs, "inputs")
    given = list(zip(rows, checks.labels(targets, rows, "inputs", "targets")))
    labels, units = _first_units({} if start is None else start, given)
    rate = checks.positive(rate, "rate")
    margin = None if margin is None else checks.positive(margin, "margin", or_zero=True)
    settings = {"rate": rate, "learn_bias": learn_bias, "margin": margin}
    unit = MulticlassUnit(labels, units)
    log = Log(Run("multiclass", unit, settings), max_epochs, seed)

    places = {label: place for place, label in enumerate(labels)}
    examples = [(x + (1,) if learn_bias else x, places[label]) for x, label in given]
    weights: Matrix = [each.augmented() if learn_bias else each.weights for each in units]
    choice: Choice = highest if margin is None or len(labels) == 1 else by_margin(margin)
    biases = [each.bias for each in units]
    winner_of = choice if learn_bias else lambda nets, i: choice(add_scaled(nets, 1, biases), i)

    def unit_of(weights: Matrix) -> MulticlassUnit:
        for w in weights:
            log.check_finite(w, "a weight")
        return MulticlassUnit(labels, map(with_weights, units, weights))

    log.has_cycled(unit)  # so that it remembers the first start
    for epoch in log.epochs(examples):
        updates, steps = 0, class_by_class(weights, epoch, winner_of, rate)
        for i, (nets, winner, weights) in zip(log.order, steps):
            log.check_finite(nets, "a net")
            mistake = 0 if winner == examples[i][1] else 1
            updates += mistake
            if trace:
                x, label = given[i]
                before, unit = unit, unit_of(weights) if mistake else unit
                log.note(x, label, before.nets(x), before(x), mistake, before, unit)
        log.end_epoch(unit_of(weights), updates)
        if updates == 0:
            return log.finish("converged")
        if log.has_cycled(log.run.unit):
            return log.finish("cycled")
    return log.finish("limit")


def _first_units(start: "Any", given: "Any") -> "tuple[list[Any], list[LinearUnit]]":
    """All the labels in order, and the checked unit that each starts from."""
    checks.kind(start, "start", dict)
    labels = checks.sorted_labels([label for _, label in given] + list(start))
    units = [checks.start(start.get(c), given, LinearUnit, place=f"start, {c!r}") for c in labels]
    return labels, units

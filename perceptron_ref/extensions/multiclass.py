"""The multi-class rule: a perceptron for more than two classes.

Each class has weights of its own, and the class with the highest net wins. On a mistake,

    w[right] ← w[right] + rate · x        w[winner] ← w[winner] - rate · x

If some set of weights labels every example without a tie, the mistakes come to an end.
"""

from ..core import TYPE_CHECKING, Examples, Matrix, Number, Numbers, Vector, checks
from ..core.labels import checked_labels, sorted_labels
from ..core.run import Run, Step
from ..core.training import cycle_finder, diverged, repeated, train
from ..core.units import LinearUnit
from ..core.value import Value, spelled_call
from ..core.weighted import with_weights
from ..lesson import add_scaled, matvec

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

    from ..lesson import Steps

    Choice = Callable[[Vector, int], int]


def highest(nets: Vector, right: "int | None" = None) -> int:
    """The class with the highest net: the first of them, on a tie."""
    return nets.index(max(nets))


def class_by_class(
    weights: Matrix, examples: "Iterable[Any]", winner_of: "Choice", rate: Number
) -> "Steps":
    """`weights` has a row for each class. Yield (nets, mistake, the new weights) for each x."""
    for x, right in examples:
        nets = matvec(weights, x)
        winner = winner_of(nets, right)
        mistake = 0 if winner == right else 1
        if mistake:
            weights = list(weights)
            weights[right] = add_scaled(weights[right], rate, x)
            weights[winner] = add_scaled(weights[winner], -rate, x)
        yield nets, mistake, weights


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
    given = list(zip(rows, checked_labels(targets, rows, "inputs", "targets")))
    labels, units = _first_units({} if start is None else start, given)
    rate = checks.positive(rate, "rate")
    margin = None if margin is None else checks.positive(margin, "margin", or_zero=True)
    settings = {"rate": rate, "learn_bias": learn_bias, "margin": margin}
    run = Run("multiclass", MulticlassUnit(labels, units), settings)
    weights, examples, winner_of = _for_the_loop(run, given)

    def unit_of(weights: Matrix) -> MulticlassUnit:
        if not all(map(checks.are_finite, weights)):
            raise diverged(run, examples, "a weight overflowed")
        return MulticlassUnit(labels, map(with_weights, units, weights))

    steps = class_by_class(weights, repeated(examples, seed), winner_of, rate)
    steps = _with_one_net(run, examples, steps)
    if trace:
        steps = _traced(run, repeated(given, seed), steps, unit_of)
    has_cycled = cycle_finder(weights, seed, lambda weights: tuple(map(tuple, weights)))
    return train(run, examples, steps, max_epochs, has_cycled=has_cycled, unit_of=unit_of)


def _first_units(start: "Any", given: "Any") -> "tuple[list[Any], list[LinearUnit]]":
    """All the labels in order, and the checked unit that each starts from."""
    checks.kind(start, "start", dict)
    labels = sorted_labels([label for _, label in given] + list(start))
    units = [checks.start(start.get(c), given, LinearUnit, place=f"start, {c!r}") for c in labels]
    return labels, units


def _for_the_loop(run: Run, given: "Any") -> "tuple[Matrix, Examples, Choice]":
    """The weights, the examples with their classes as 0, 1, 2, ..., and the choice of a winner."""
    labels, margin = run.unit.labels, run.settings["margin"]
    places, units = {label: i for i, label in enumerate(labels)}, run.unit._units
    choice: Choice = highest if margin is None or len(labels) == 1 else by_margin(margin)
    if run.settings["learn_bias"]:
        return [u.augmented() for u in units], [(x + (1,), places[t]) for x, t in given], choice
    biases, examples = [u.bias for u in units], [(x, places[t]) for x, t in given]
    return [u.weights for u in units], examples, lambda n, i: choice(add_scaled(n, 1, biases), i)


def _with_one_net(run: Run, examples: Examples, steps: "Steps") -> "Steps":
    """`train` watches one net for overflow. We have one for each class."""
    for nets, mistake, weights in steps:
        if not checks.are_finite(nets):
            raise diverged(run, examples, "a net overflowed")
        yield nets[0], mistake, weights


def _traced(run: Run, given: "Iterable[Any]", steps: "Steps", unit_of: "Any") -> "Steps":
    unit = run.unit
    for (x, label), (net, mistake, weights) in zip(given, steps):
        step = Step(run.epochs + 1, x, label, unit.nets(x), unit(x), mistake, unit)
        step.after = unit = unit_of(weights) if mistake else unit
        run.steps.append(step)
        yield net, mistake, weights

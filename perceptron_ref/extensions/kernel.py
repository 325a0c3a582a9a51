"""The kernel perceptron: a curved boundary from the same rule.

From zero, the perceptron rule only ever adds or subtracts examples. So w = Σ countⱼ · signⱼ · xⱼ,
where countⱼ is the number of mistakes on example j, and signⱼ is 1 or -1 by its class. Then

    net = Σ countⱼ · signⱼ · (xⱼ·x) + bias

This is the dual form: it learns the counts, and needs only dot products. Put another measure of
likeness, a kernel, in their place. (u·v + 1)² is the dot product of longer vectors that hold each
product of two inputs, and among those a line can separate XOR.
"""

from ..core import TYPE_CHECKING, ErrorOf, Matrix, Number, Vector, checks
from ..core.conventions import margin_error
from ..core.run import Run
from ..core.tracing import traced
from ..core.training import repeated, train
from ..core.units import Perceptron
from ..core.value import Value, spelled_call
from ..core.weighted import for_targets
from ..lesson import dot

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    Kernel = Callable[[Vector, Vector], Number]


class Dual:
    """The examples that have been mistakes, each with its weight: its count times its sign."""

    def __init__(self, inputs: Matrix, kernel: "Kernel", learn_bias: bool) -> None:
        self.inputs, self.kernel, self.learn_bias = inputs, kernel, learn_bias
        self.bias: Number = 0
        self.stored: list[int] = []
        self.weights: list[Number] = []
        self.likeness: list[list[Number]] = [[] for _ in inputs]  # of each x to each stored one

    def net(self, i: int) -> "Any":
        return dot(self.weights, self.likeness[i]) + self.bias

    def correct(self, i: int, error: Number) -> None:
        if i not in self.stored:
            self.stored.append(i)
            self.weights.append(0)
            to_new = likeness(self.kernel, self.inputs, self.inputs[i])
            for row, value in zip(self.likeness, to_new):
                row.append(value)
        self.weights[self.stored.index(i)] += error
        if self.learn_bias:
            self.bias += error


def count_by_count(dual: Dual, examples: "Iterable[Any]", error_of: ErrorOf) -> "Iterator[Any]":
    """The lesson's `one_by_one` in the dual form. Each x is given by its number, i."""
    for i, target in examples:
        net = dual.net(i)
        error = error_of(net, target)
        if error:
            dual.correct(i, error)
        yield net, error, dual


def likeness(kernel: "Kernel", rows: Matrix, x: Vector) -> Vector:
    return checks.vector([kernel(row, x) for row in rows], "the kernel's output", item="row")


class KernelUnit(Value):
    """`.counts` has each example's mistakes. `unit(x)` fires if the net is 0 or more."""

    __slots__ = FIELDS = ("counts", "width", "kernel", "_stored", "_output")

    def __init__(self, dual: Dual, targets: Vector) -> None:
        counts = dict(zip(dual.stored, map(abs, dual.weights)))
        self.counts = tuple([counts.get(i, 0) for i in range(len(dual.inputs))])
        self.width, self.kernel = len(dual.inputs[0]), dual.kernel
        self._stored = tuple([dual.inputs[i] for i in dual.stored])
        self._output = for_targets(Perceptron(dual.weights, bias=dual.bias), targets)

    @property
    def bias(self) -> Number:
        return self._output.bias

    @property
    def bipolar(self) -> bool:
        return self._output.bipolar

    def net(self, x: Vector) -> Number:
        x = checks.vector(x, "x", self.width)
        return self._output.net(likeness(self.kernel, self._stored, x))

    def activation(self, net: Number) -> Number:
        return self._output.activation(net)

    def __call__(self, x: Vector) -> Number:
        return self.activation(self.net(x))

    def __repr__(self) -> str:
        return spelled_call(self, counts=self.counts, bias=self.bias)


def kernel_rule(
    inputs: Matrix,
    targets: Vector,
    *,
    kernel: "Kernel" = dot,
    max_epochs: int = 1000,
    learn_bias: bool = True,
    seed: "int | None" = None,
    trace: bool = False,
) -> Run:
    """Count mistakes, a tie included, until an epoch has none. kernel(u, v) must be symmetric.

    It keeps a number for each example and each stored one, so it suits a few thousand examples.

    >>> corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> unit = kernel_rule(corners, [0, 1, 1, 0], kernel=lambda u, v: (dot(u, v) + 1) ** 2).unit
    >>> unit, [unit(x) for x in corners]
    (KernelUnit(counts=(8, 6, 6, 5), bias=-1), [0, 1, 1, 0])
    """
    given = checks.examples(inputs, targets, binary=True)
    if not callable(kernel):
        raise TypeError(f"kernel: must be a function of two vectors, not {checks.brief(kernel)}")
    inputs, targets = zip(*given)
    dual = Dual(inputs, kernel, learn_bias)
    run = Run("kernel", KernelUnit(dual, targets), {"rate": 1, "learn_bias": learn_bias})

    def unit_of(dual: Dual) -> KernelUnit:
        return KernelUnit(dual, targets)

    steps = count_by_count(dual, repeated(list(enumerate(targets)), seed), margin_error(0))
    if trace:
        steps = traced(run, given, steps, seed, unit_of=unit_of)
    return train(run, given, steps, max_epochs, unit_of=unit_of)

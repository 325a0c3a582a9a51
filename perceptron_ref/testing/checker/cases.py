"""The cases that the checker tries, simplest first.

Every number is a short binary fraction, so a perceptron's sums are exact in any order and in
single precision too. Rounding never decides a tie. Every product and partial sum also fits in
16.16 fixed point.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from ...lesson import add_scaled, dot, linear_error, perceptron_error

Vector = Sequence[Any]
NEAR = (2**-8, -(2**-8), 2**-16, -(2**-16))  # nets next to 0
FIXED_POINT = 2**15


class Case(NamedTuple):
    """The arguments of one call, in order."""

    weights: list[float]
    bias: float
    inputs: list[list[float]]
    targets: list[float]
    rate: float

    @property
    def start(self) -> tuple[float, ...]:
        """The weights, followed by the bias."""
        return (*self.weights, self.bias)

    def rows(self, chosen: Iterable[int]) -> Case:
        pairs = [(self.inputs[i], self.targets[i]) for i in chosen]
        return self._replace(inputs=[x for x, _ in pairs], targets=[t for _, t in pairs])

    def labelled(self, labels: tuple[int, int] | None) -> Case:
        """A copy, with the lower label in place of each target of 0."""
        low = float(labels[0] if labels else 0)
        return self.copy()._replace(targets=[target or low for target in self.targets])

    def copy(self) -> Case:
        rows = [list(x) for x in self.inputs]
        return Case(list(self.weights), self.bias, rows, list(self.targets), self.rate)


@cache
def cases(rule: str, features: int | None, has_labels: bool) -> list[Case]:
    """Targets are 0 and 1 if the code takes labels, and otherwise amounts."""
    rng = random.Random(0)

    def widths(*usual: int) -> tuple[int, ...]:
        return (features,) * len(usual) if features else usual

    def draw(count: int, parts: int) -> list[float]:
        return [rng.randint(-3 * parts, 3 * parts) / parts for _ in range(count)]

    def drawn(height: int, width: int, parts: int) -> Case:
        *weights, bias = draw(width + 1, parts) if rng.random() < 0.8 else [0.0] * (width + 1)
        size = rng.choice([1, 1, 1, 4 if height <= 8 else 1])
        inputs = [[size * item for item in draw(width, parts)] for _ in range(height)]
        if height > 1 and rng.random() < 0.2:
            inputs[-1] = list(inputs[0])
        targets = [size * target for target in draw(height, parts)]
        targets = [float(rng.randint(0, 1)) for _ in inputs] if has_labels else targets
        rate = rng.choice([1.0, 2.0, 0.5, 0.375, 1 / 64])
        if rule == "delta":  # rates at which the weights stay moderate, so that 1e-6 is a fair test
            rate = rng.choice([1, 0.375, 1 / 8]) / (16 * size**2 * (1 if width < 8 else 8))
        return Case(weights, bias, inputs, targets, rate)

    found = [
        Case([weight] * width, bias, [[x] * width], [target], rate)
        for width, rate, bias, weight, x, target in product(
            set(widths(1, 3)),
            [1.0, 0.25],
            [0.0, 1.0, -1.0],
            [0.0, -1.0, 1.0],
            [1.0, -2.0],
            [1.0, 0.0],
        )
    ]
    # Whole numbers make ties common; sixteenths make small nets and catch rounding.
    sizes = product(range(1, 9), widths(1, 2, 3, 4, 5), [1, 2, 16], range(3))
    found += [drawn(height, width, parts) for height, width, parts, _ in sizes]
    found += [drawn(*size, 2) for size in product([1, 2, 4], widths(9, 12, 17, 33, 70) * 2)]

    # Nets next to 0, and large weights: from the start, or from the steps if we cannot set it.
    odd = []
    for width, _ in product(widths(1, 2), range(6)):
        one, four, zeros = drawn(1, width, 1), drawn(4, width, 1), [0.0] * width
        odd += [one._replace(weights=zeros, bias=net) for net in NEAR]
        odd.append(one._replace(weights=[320 * weight for weight in one.weights]))
        if rule == "perceptron":
            odd += [four._replace(weights=zeros, bias=0.0, rate=r) for r in (2**-10, 128.0)]
        elif not has_labels:
            two = four.rows([0, 1])
            odd.append(two._replace(targets=[512 * t for t in two.targets], rate=1 / 8))
    if rule == "perceptron":
        *zeros, _ = [0.0] * widths(1)[0]
        for net, x, target in product(
            NEAR[2:], [0.0, -1.0], [0.0, 1.0]
        ):  # with no bias, or with one
            inputs = [[1.0, *zeros], [x + net, *zeros]]
            odd.append(Case([0.0, *zeros], 0.0, inputs, [target, 1 - target], 1.0))
    found += [case for case in odd if fits(case, rule)]
    for width in widths(1, 2, 2):
        long = drawn(300, width, 1)
        found.append(long._replace(rate=1.0 if rule == "perceptron" else 1 / 1024))
    found = [case for case in found if not features or fits(case, rule)]  # the usual widths all do
    return sorted(found, key=lambda case: (len(case.inputs), len(case.weights)))


def fits(case: Case, rule: str) -> bool:
    """Is every product and partial sum within 16.16's range, in any order and any convention?"""
    error_of = linear_error if rule == "delta" else perceptron_error
    for factor, is_batch in [(1, False), (2, False), (2, True)]:
        w: Any = case.start
        pulls = 0.0
        for x, target in zip(case.inputs, case.targets):
            x = [*x, 1]
            error = factor * error_of(dot(w, x), target)
            pulls = pulls * is_batch + (abs(error) + 2) * max(map(abs, x)) * max(1, case.rate)
            if max(dot(list(map(abs, w)), list(map(abs, x))), pulls) + abs(target) >= FIXED_POINT:
                return False
            w = w if is_batch else add_scaled(w, case.rate * error, x)
    return True


def simpler(case: Case) -> Iterator[Case]:
    """Cases one step simpler: without a row, without a feature, or with one simpler number."""
    weights, bias, inputs, targets, rate = case
    if len(inputs) > 8:  # there are too many to try each
        shorter = [len(inputs) - 2**power for power in range(8, -1, -1)]
        yield from (case.rows(range(count)) for count in shorter if count > 0)
        return
    for i in reversed(range(len(inputs) if len(inputs) > 1 else 0)):
        yield Case(weights, bias, _without(inputs, i), _without(targets, i), rate)
    for j in range(len(weights) if len(weights) > 1 else 0):
        yield Case(_without(weights, j), bias, [_without(x, j) for x in inputs], targets, rate)
    yield from (
        case._replace(rate=r) for r in [1.0, 0.5, 0.25, 0.125] if rate < r or r == 1 != rate
    )
    yield from (case._replace(bias=b) for (b,) in _simpler_numbers([bias]))
    yield from (case._replace(weights=w) for w in _simpler_numbers(weights))
    yield from (case._replace(targets=t) for t in _simpler_numbers(targets))
    for i, row in enumerate(inputs):
        for x in _simpler_numbers(row, (1.0, 0.0, -1.0, 2.0)):
            yield case._replace(inputs=[*inputs[:i], x, *inputs[i + 1 :]])


def _without(items: list[Any], i: int) -> list[Any]:
    return items[:i] + items[i + 1 :]


def _simpler_numbers(
    numbers: list[float], simple: tuple[float, ...] = (0.0, 1.0, -1.0, 2.0)
) -> Iterator[list[float]]:
    for i, number in enumerate(numbers):
        for other in dict.fromkeys([*simple, float(round(number)), number]):
            if other == number:
                break
            yield [*numbers[:i], other, *numbers[i + 1 :]]

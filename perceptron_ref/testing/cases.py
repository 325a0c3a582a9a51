"""The cases that the checker tries, simplest first.

Every number is a short binary fraction, so a perceptron's sums are exact in any order and in
single precision too. Rounding never decides a tie.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple


class Case(NamedTuple):
    """The arguments of one call, in order."""

    weights: list[float]
    bias: float
    inputs: list[list[float]]
    targets: list[float]
    rate: float

    def first(self, count: int) -> Case:
        """The case with its first rows only."""
        return self._replace(inputs=self.inputs[:count], targets=self.targets[:count])

    def copy(self) -> Case:
        rows = [list(x) for x in self.inputs]
        return Case(list(self.weights), self.bias, rows, list(self.targets), self.rate)


@cache
def cases(rule: str) -> list[Case]:
    found = [
        Case([weight] * width, bias, [[x] * width], [target], rate)
        for width, rate, bias, weight, x, target in product(
            [1, 3], [1.0, 0.25], [0.0, 1.0, -1.0], [0.0, -1.0, 1.0], [1.0, -2.0], [1.0, 0.0]
        )
    ]
    rng = random.Random(0)

    def draw(count: int, parts: int) -> list[float]:
        return [rng.randint(-3 * parts, 3 * parts) / parts for _ in range(count)]

    # Whole numbers make ties common; sixteenths make small nets and catch rounding.
    for height, width, parts, _ in product(range(1, 9), range(1, 6), [1, 2, 16], range(3)):
        *weights, bias = draw(width + 1, parts) if rng.random() < 0.8 else [0.0] * (width + 1)
        size = rng.choice([1, 1, 1, 4])
        inputs = [[size * item for item in draw(width, parts)] for _ in range(height)]
        if height > 1 and rng.random() < 0.2:
            inputs[-1] = list(inputs[0])
        if rule == "perceptron":
            targets = [float(rng.randint(0, 1)) for _ in inputs]
            rate = rng.choice([1.0, 2.0, 0.5, 0.375, 1 / 64])
        else:  # rates at which the weights stay moderate, so that 1e-6 is a fair test
            targets = [size * target for target in draw(height, parts)]
            rate = rng.choice([1, 0.375, 1 / 8]) / (16 * size**2)
        found.append(Case(weights, bias, inputs, targets, rate))
    return sorted(found, key=lambda case: (len(case.inputs), len(case.weights)))


def simpler(case: Case) -> Iterator[Case]:
    """Cases one step simpler: without a row, without a feature, or with one simpler number."""
    weights, bias, inputs, targets, rate = case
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

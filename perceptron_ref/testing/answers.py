"""Which conventions lead to the weights that a book or a student ends with?"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from itertools import product
from typing import Any

from ..core import Matrix, Number, Vector, checks
from ..core.delta_rule import delta_rule
from ..core.perceptron_rule import perceptron_rule
from ..core.run import DivergenceError
from ..core.units import LinearUnit, Perceptron
from ..core.weighted import Unit

MARGINS: list[Any] = [0, Fraction(1, 10), Fraction(1, 5), Fraction(1, 2), 1]
MAX_WORK = 50_000  # weights times examples shown, for each convention, unless more epochs are asked
Settings = dict[str, Any]


def find_conventions(
    inputs: Matrix,
    targets: Vector,
    weights: Sequence[Number | str],
    bias: Number | str,
    *,
    rule: str,
    rate: Number = 1,
    start: Unit | None = None,
    margin: Number | None = None,
    batch_size: int | None = None,
    max_epochs: int | None = None,
    seed: int | None = None,
) -> list[Settings]:
    """The settings under which the "perceptron" or "delta" rule ends there, simplest first.

    Each is a dict of arguments for that rule. It tries ties, margins, forms, a fixed bias, batch
    and incremental, twice the rate, and each number of epochs. A `margin` or `batch_size` is one
    more to try. If nothing ends exactly there, each number may be rounded to the digits that it
    has; give it as text to keep a last 0.

    >>> corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> find_conventions(corners, [0, 0, 0, 1], [3, 2], -4, rule="perceptron")[0]
    {'rate': 1, 'margin': 0}
    """
    is_delta = checks.choice(rule, "rule", "perceptron", "delta") == "delta"
    examples = checks.examples(inputs, targets, binary=not is_delta)
    first = checks.start(start, examples, LinearUnit, Perceptron)
    rate, width = checks.positive(rate, "rate"), len(first.weights)
    goal = [_with_slack(n) for n in (*checks.sequence(weights, "weights", "numbers"), bias)]
    if len(goal) != width + 1:
        raise ValueError(f"weights: has length {len(goal) - 1}, but must have length {width}")
    epochs = max(1, min(1000, MAX_WORK // (len(examples) * (width + 1))))
    epochs = max(epochs, 1 if max_epochs is None else checks.integer(max_epochs, "max_epochs", 1))
    inputs, targets = checks.matrix([x for x, _ in examples], "inputs"), [t for _, t in examples]

    choices: dict[str, Sequence[Any]] = {"learn_bias": [False]}
    if is_delta:
        choices.update(batch_size=[1] if batch_size is None else [batch_size, 1], form=["sum"])
    else:
        margins: list[Any] = MARGINS if margin is None else [margin, *MARGINS]
        if any(isinstance(item, float) for item in inputs[0]):
            margins = list(map(float, margins))  # floats compare slowly with Fractions
        choices.update(strict=[True], margin=margins, form=["difference"] * (-1 in targets))
    choices["rate"] = [2 * rate]

    exact: list[Settings] = []
    rounded: list[Settings] = []
    for values in product(*[[None, *each] for each in choices.values()]):
        changes = {name: value for name, value in zip(choices, values) if value is not None}
        if {"strict", "margin"} <= set(changes) or any(set(c) <= set(changes) for c in exact):
            continue  # a margin decides the ties; and a simpler answer is known
        path = _path(
            inputs, targets, first, is_delta, {"rate": rate, "seed": seed, **changes}, epochs
        )
        matches = [(found, limit) for w, limit in path if (found := _compared(w, goal))]
        if matches:
            found, limit = min(matches, key=lambda match: match[0] != "exact")
            (exact if found == "exact" else rounded).append({**changes, **limit})

    simplest: list[Settings] = []
    for changes in sorted(exact or rounded, key=len):
        if not any(set(other) <= set(changes) for other in simplest):
            simplest.append(changes)
    given = {"rate": rate} | ({} if seed is None else {"seed": seed})
    return [_arguments({**given, **changes}, first, is_delta, start) for changes in simplest]


def _arguments(settings: Settings, first: Unit, is_delta: bool, start: object) -> Settings:
    strict = settings.pop("strict", False)
    if is_delta and start is not None:
        settings["start"] = LinearUnit(first.weights, bias=first.bias)
    elif strict or start is not None:
        settings["start"] = Perceptron(first.weights, bias=first.bias, strict=strict)
    return settings


def _path(
    inputs: Matrix, targets: Vector, first: Unit, is_delta: bool, settings: Settings, epochs: int
) -> Iterator[tuple[Vector, Settings]]:
    """The weights after each epoch, with the limit that it takes to end there."""
    train: Callable[..., Any] = delta_rule if is_delta else perceptron_rule
    if is_delta:  # exact numbers would grow too long
        inputs, targets = [list(map(float, x)) for x in inputs], list(map(float, targets))
        first = LinearUnit(list(map(float, first.weights)), bias=float(first.bias))
        settings["rate"] = float(settings["rate"])
    arguments = _arguments(settings, first, is_delta, first)
    try:
        run = train(inputs, targets, max_epochs=epochs, trace=True, **arguments)
    except DivergenceError as error:
        run = error.run
    if run.outcome == "converged" and not is_delta:
        yield run.unit.augmented(), {}
    for step in run.steps[len(inputs) - 1 :: len(inputs)]:
        yield step.after.augmented(), {"max_epochs": step.epoch}


def _with_slack(number: Any) -> tuple[float, float]:
    """The number, and half a unit of its last digit."""
    try:
        written = Decimal(str(checks.as_python(number)))
    except InvalidOperation:  # such as 1/3
        try:
            return float(Fraction(number)), 0.0
        except (ValueError, TypeError, ZeroDivisionError):
            raise ValueError(f"weights and bias: {checks.brief(number)} is not a number") from None
    checks.number(float(written), "weights and bias")
    return float(written), float(Decimal("0.5").scaleb(min(0, int(written.as_tuple().exponent))))


def _compared(w: Vector, goal: list[tuple[float, float]]) -> str | None:
    gaps = [(abs(float(a) - b) - 1e-12 * (1 + abs(b)), slack) for a, (b, slack) in zip(w, goal)]
    if all(gap <= 0 for gap, _ in gaps):
        return "exact"
    return "rounded" if all(gap <= slack for gap, slack in gaps) else None

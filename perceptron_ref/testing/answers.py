"""Which conventions lead to the weights that a book or a student ends with?"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from itertools import product
from typing import Any

from ..core import ErrorOf, Examples, Matrix, Number, Vector, checks
from ..core.conventions import error_for, with_fixed_bias
from ..core.training import orders
from ..core.units import LinearUnit, Perceptron
from ..core.weighted import Unit
from ..lesson import all_at_once, linear_error, one_by_one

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
    targets = [target for _, target in examples]
    checks.batch(batch_size, examples, seed)

    choices: dict[str, Sequence[Any]] = {"learn_bias": [False]}
    if is_delta:
        choices.update(batch_size=[1] if batch_size is None else [batch_size, 1], form=["sum"])
    else:
        margins: list[Any] = MARGINS if margin is None else [margin, *MARGINS]
        if any(isinstance(item, float) for item in examples[0][0]):
            margins = list(map(float, margins))  # the answers then suit the data
        choices.update(strict=[True], margin=margins, form=["difference"] * (-1 in targets))
    choices["rate"] = [2 * rate]

    exact: list[Settings] = []
    rounded: list[Settings] = []
    for values in product(*[[None, *each] for each in choices.values()]):
        changes = {name: value for name, value in zip(choices, values) if value is not None}
        if {"strict", "margin"} <= set(changes) or any(set(c) <= set(changes) for c in exact):
            continue  # a margin decides the ties; and a simpler answer is known
        path = _ends(examples, first, is_delta, {"rate": rate, "seed": seed, **changes}, epochs)
        matches = [(found, limit) for w, limit in path if (found := _compared(w, goal))]
        if matches:
            found, limit = min(matches, key=lambda match: (match[0] != "exact", bool(match[1])))
            (exact if found == "exact" else rounded).append({**changes, **limit})

    simplest: list[Settings] = []
    for changes in sorted(exact or rounded, key=len):
        last = changes.get("max_epochs")
        alike = [other for other in simplest if other.get("max_epochs", last) == last]
        if not any(set(other) <= set(changes) for other in alike):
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


def _ends(
    examples: Examples, first: Unit, is_delta: bool, settings: Settings, epochs: int
) -> Iterator[tuple[Vector, Settings]]:
    """The weights after each epoch, with the limit that it takes to end there."""
    given = [*first.augmented(), settings["rate"], *(item for x, _ in examples for item in x)]
    is_exact = not is_delta and not any(isinstance(number, float) for number in given)
    # Fractions are slow. With x times d, and w times d², a perceptron's numbers are all ints.
    d = math.lcm(*[Fraction(number).denominator for number in given]) if is_exact else 1

    def scaled(number: Any, power: int = 1) -> Any:
        return int(Fraction(number) * d**power) if is_exact else float(number)

    w: Vector = [scaled(a, 2) for a in first.augmented()]
    rate, margin = scaled(settings["rate"]), settings.get("margin")
    shown: Any = [(list(map(scaled, (*x, 1))), scaled(t, 0)) for x, t in examples]

    error_of: ErrorOf = linear_error
    size = checks.batch(settings.get("batch_size"), examples, None)
    if not is_delta:
        is_bipolar = any(target == -1 for _, target in examples)
        unit = Perceptron([0], strict="strict" in settings, bipolar=is_bipolar)
        error_of = error_for(unit, settings.get("form", "target"), margin and scaled(margin, 3))
    fixed = [w[-1]] if "learn_bias" in settings else []
    if fixed:
        error_of = with_fixed_bias(error_of, w[-1] * d)
        w, shown = w[:-1], [(x[:-1], t) for x, t in shown]

    seen = {tuple(w)}
    for epoch, order in zip(range(1, epochs + 1), orders(shown, settings["seed"])):
        if is_delta and size > 1:
            for batch in (order[i : i + size] for i in range(0, len(order), size)):
                step = rate * (len(batch) if "form" in settings else 1)
                errors, w = next(all_at_once(w, batch, error_of, step))
        else:
            _, errors, path = zip(*one_by_one(w, order, error_of, rate))
            w = path[-1]
        end = [a / (d * d) for a in (*w, *fixed)]
        if not is_delta and not any(errors):
            yield end, {}
        yield end, {"max_epochs": epoch}
        has_cycled = tuple(w) in seen and (settings["seed"] is None or not any(errors))
        if has_cycled or not checks.are_finite(end):
            return
        seen.add(tuple(w))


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

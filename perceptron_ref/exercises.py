"""Problems to work by hand. Give them to `display.trace_table`, with blank=True for the sheet."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .core import Number, checks
from .core.delta_rule import delta_rule
from .core.perceptron_rule import perceptron_rule
from .core.run import DivergenceError, Run
from .core.training import orders
from .core.units import LinearUnit, Perceptron

__all__ = ["exercises"]

MAX_COUNT, MAX_TRIES = 500, 3000  # tries for each problem


def exercises(
    rule: str,
    count: int,
    *,
    seed: int = 0,
    rate: Number | None = None,
    learn_bias: bool = True,
    bipolar: bool = False,
    form: str | None = None,
    strict: bool = False,
    margin: Number | None = None,
    batch_size: int | None = None,
) -> list[Run]:
    """Traced runs of the "perceptron" or the "delta" rule, each on four examples of its own.

    A seed gives the same problems in every release, and a larger count only adds more.
    `bipolar`, or form="difference", gives targets of -1 and 1. The rest are the rules' options.

    >>> [run.outcome for run in exercises("perceptron", 2, seed=7)]
    ['converged', 'converged']
    """
    is_delta = checks.choice(rule, "rule", "perceptron", "delta") == "delta"
    count = checks.integer(count, "count", 1, MAX_COUNT)
    if (strict or margin is not None) if is_delta else batch_size is not None:
        raise ValueError("strict and margin are for the perceptron rule, and batch_size for delta")
    options: dict[str, Any] = {"learn_bias": learn_bias, "trace": True}
    options.update({"form": form} if form else {})
    rates = [Fraction(n, 10) for n in ([1, 2, 4, 5] if is_delta else [10, 10, 5])]
    if rate is not None:
        rates = [Fraction(str(checks.positive(rate, "rate")))]
    low = -1 if bipolar or form == "difference" else 0
    shuffles = orders(range(60), checks.integer(seed, "seed"))

    def pick(choices: Sequence[Any]) -> Any:
        return choices[next(shuffles)[0] % len(choices)]

    found: dict[object, Run] = {}
    tries = 0
    while len(found) < count:
        tries += 1
        if tries > MAX_TRIES:
            raise ValueError("no problem with these options is short enough to work by hand")
        size = 2 if is_delta else 3
        inputs = [(pick(range(-size, size + 1)), pick(range(-size, size + 1))) for _ in range(4)]
        targets = [pick([low, 1]) for _ in inputs]
        *weights, bias = [pick([-1, 0, 1]) for _ in range(3)]
        key = frozenset(zip(inputs, targets))
        if len(set(inputs)) < 4 or len(set(targets)) < 2 or key in found:
            continue
        options["rate"] = pick(rates)
        if is_delta:
            run = _delta(inputs, targets, LinearUnit(weights, bias=bias), batch_size, options)
        else:
            start = Perceptron(weights, bias=bias, strict=strict)
            run = perceptron_rule(
                inputs, targets, start=start, margin=margin, max_epochs=4, **options
            )
        if run and _is_worth_working(run):
            found[key], tries = run, 0
    return list(found.values())


def _delta(
    inputs: Any, targets: Any, start: LinearUnit, batch_size: int | None, options: dict[str, Any]
) -> Run | None:
    epochs = 2 if batch_size is None or checks.integer(batch_size, "batch_size", 1) >= 4 else 1
    try:
        return delta_rule(
            inputs, targets, start=start, batch_size=batch_size, max_epochs=epochs, **options
        )
    except DivergenceError:
        return None


def _is_worth_working(run: Run) -> bool:
    """It has something to do, it gets somewhere, and its numbers are small and short."""
    if run.rule == "perceptron":
        return run.outcome == "converged" and 2 <= run.updates <= 6
    errors = [step.error for step in run.steps]
    weights = [w for step in run.steps for w in step.after.augmented()]
    is_short = all(e * 100 % 1 == 0 for e in errors) and all(w * 1000 % 1 == 0 for w in weights)
    return is_short and errors.count(0) <= 1 and run.history[-1] < run.history[0]

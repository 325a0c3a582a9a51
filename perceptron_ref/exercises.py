"""Problems to work by hand. Give them to `display.trace_table`, with blank=True for the sheet."""

from __future__ import annotations

from collections.abc import Container, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from .core import Matrix, Number, Vector, checks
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
    epochs: int | None = None,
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
    With `epochs`, each takes that many at one rate: 2 to 4, or 1 or 2 for the delta rule.
    `bipolar`, or form="difference", gives targets of -1 and 1. The rest are the rules' options.

    >>> [run.outcome for run in exercises("perceptron", 2, seed=7)]
    ['converged', 'converged']
    """
    checks.choice(rule, "rule", "perceptron", "delta")
    count = checks.integer(count, "count", 1, MAX_COUNT)
    if (strict or margin is not None) if rule == "delta" else batch_size is not None:
        raise ValueError("strict and margin are for the perceptron rule, and batch_size for delta")
    options: dict[str, Any] = {"learn_bias": learn_bias, "trace": True}
    options.update({"form": form} if form else {})
    if epochs is not None:
        epochs = checks.integer(epochs, "epochs", *((1, 2) if rule == "delta" else (2, 4)))
    if rule == "perceptron":
        size, rates = 3, [Fraction(1)] if epochs else [Fraction(1), Fraction(1), Fraction(1, 2)]
        worked: Any = partial(_perceptron, strict=strict, margin=margin, **options)
    else:
        batch = 4 if batch_size is None else min(4, checks.integer(batch_size, "batch_size", 1))
        size, rates = 2, [Fraction(n, 10) for n in (1, 2, 4, 5)]
        if epochs:  # steps in tenths keep the numbers short; for eight steps, only halves do
            tenths = 5 if (batch, epochs) == (1, 2) else 1 if form == "sum" else batch
            rates = [Fraction(tenths, 10)]
        length = epochs or (2 if batch == 4 else 1)
        worked = partial(_delta, batch_size=batch_size, max_epochs=length, **options)
    if rate is not None:
        rates = [Fraction(str(checks.positive(rate, "rate")))]

    shuffles = orders(range(60), checks.integer(seed, "seed"))

    def pick(choices: Sequence[Any]) -> Any:
        return choices[next(shuffles)[0] % len(choices)]

    def another(known: Container[object]) -> tuple[object, Run]:
        for _ in range(MAX_TRIES):
            inputs = [(pick(values), pick(values)) for _ in range(4)]
            targets = [pick(labels) for _ in inputs]
            w = [pick([-1, 0, 1]) for _ in range(3)]
            key = frozenset(zip(inputs, targets))
            is_new = len(set(inputs)) == 4 and len(set(targets)) == 2 and key not in known
            run = worked(inputs, targets, w, rate=pick(rates)) if is_new else None
            if run and epochs in (None, run.epochs):
                return key, run
        raise ValueError("no problem with these options is short enough to work by hand")

    values, labels = range(-size, size + 1), [-1 if bipolar or form == "difference" else 0, 1]
    found: dict[object, Run] = {}
    while len(found) < count:
        found.update([another(found)])
    return list(found.values())


def _perceptron(
    inputs: Matrix, targets: Vector, w: Vector, *, strict: bool, **options: Any
) -> Run | None:
    """The run, if it has something to do and soon ends."""
    start = Perceptron(w[:-1], bias=w[-1], strict=strict)
    run = perceptron_rule(inputs, targets, start=start, max_epochs=4, **options)
    return run if run.outcome == "converged" and 2 <= run.updates <= 6 else None


def _delta(inputs: Matrix, targets: Vector, w: Vector, **options: Any) -> Run | None:
    """The run, if it has something to do, gets somewhere, and has short numbers."""
    try:
        run = delta_rule(inputs, targets, start=LinearUnit(w[:-1], bias=w[-1]), **options)
    except DivergenceError:
        return None
    errors = [step.error for step in run.steps]
    weights = [w for step in run.steps for w in step.after.augmented()]
    is_short = all(e * 100 % 1 == 0 for e in errors) and all(w * 1000 % 1 == 0 for w in weights)
    return run if is_short and errors.count(0) <= 1 and run.history[-1] < run.history[0] else None

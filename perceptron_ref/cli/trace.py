"""The trace command."""

from __future__ import annotations

import math
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Any

from .. import (
    DivergenceError,
    LinearUnit,
    Perceptron,
    Run,
    delta_rule,
    display,
    perceptron_rule,
    safe_rate,
)
from ..core import checks
from ..data.cells import python_number
from ..data.examples import Examples
from ..data.wording import counted, spoken
from ..proofs.numbers import over_one_denominator
from .examples import binary, examples_named, positives
from .files import check_outputs
from .terminal import progress, say

# A run's size is its steps times its weights, the bias included.
USUAL_SIZE, MAX_SIZE = 100_000, 2_000_000
EXACT_BUDGET = 3_000_000  # for the size times the digits that the numbers would grow to
DIGITS = 60  # for a run that is over that budget


def run(options: Namespace) -> int:
    check_outputs(options.data, options.plot, options.plot_history)
    task = "classify" if options.positive or options.rule == "perceptron" else None
    with progress("Reading"):
        data = examples_named(options, task)
    delta = options.rule == "delta" or options.rule is None and data.task == "regress"
    notes = list(data.notes)
    targets = data.amounts
    if not delta or targets is None:
        labels = positives(data, options.positive)
        if len(labels) > 1:
            raise ValueError(
                f"the target has {len(labels)} values; name the one to take as 1 with --positive, "
                "or fit them as numbers with --rule delta"
            )
        targets, said = binary(data, labels[0])
        notes += said

    failure = None
    with progress("Tracing"), localcontext(Context(prec=DIGITS)):
        try:
            result = _train(options, data, targets, delta, notes)
        except DivergenceError as error:
            if not error.run.steps:
                raise
            result, failure = error.run, error  # the table shows how it came about
        names = [spoken(name) for name in data.features]
        looks = {"blank": options.blank, "full": options.full, "digits": 17 if options.float else 6}
        table = display.trace_table(result, options.style, names=names, **looks)

    if options.plot and delta and len(set(targets)) != 2:
        axes = [*names, spoken(data.target)]
        display.plot_fit(result, data.inputs, targets, names=axes).save(options.plot)
    elif options.plot:
        display.plot_boundary(result, data.inputs, targets, names=names).save(options.plot)
    if options.plot_history:
        display.plot_history(result).save(options.plot_history)
    say(notes, sys.stdout if options.style == "text" else sys.stderr)
    print(table)
    if failure:
        raise failure
    return 0


def _train(
    options: Namespace, data: Examples, targets: list[Any], delta: bool, notes: list[str]
) -> Run:
    if delta and (options.strict or options.margin):
        raise ValueError("--strict and --margin are for the perceptron rule")
    if not delta and options.batch_size is not None:
        raise ValueError("--batch-size is for the delta rule; add --rule delta")
    n, width = len(data.inputs), len(data.features)
    epochs = _epochs(options.epochs, 10 if delta else 1000, n * (width + 1))
    words = " ".join(options.weights or ["0"] * width).replace(",", " ").split()
    weights = [_number(word, "--weights") for word in words]
    if len(weights) != width:
        raise ValueError(f"--weights: got {len(weights)} for {counted(width, 'feature')}")
    bias = _number(options.bias or "0", "--bias") - _number(options.threshold or "0", "--threshold")
    if options.rate is not None:
        rate = Fraction(checks.positive(_number(options.rate, "--rate"), "--rate"))
    else:
        rate = _round_safe_rate(data.inputs) if delta else Fraction(1)

    kind: Callable[[Any], Any] = float if options.float else Fraction
    if delta and not options.float and _too_long(data.inputs, rate, epochs, options.batch_size):
        kind = _long_decimal
        notes.append(f"Exact numbers would grow too long, so this run keeps {DIGITS} digits.")

    inputs = [list(map(kind, x)) for x in data.inputs]
    shared: dict[str, Any] = {"rate": kind(rate), "max_epochs": epochs, "seed": options.seed}
    shared.update(learn_bias=not options.fixed_threshold, trace=True)
    if delta:
        shared.update(start=LinearUnit(list(map(kind, weights)), bias=kind(bias)))
        return delta_rule(inputs, list(map(kind, targets)), batch_size=options.batch_size, **shared)
    start = Perceptron(list(map(kind, weights)), bias=kind(bias), strict=options.strict)
    margin = None if options.margin is None else kind(_number(options.margin, "--margin"))
    return perceptron_rule(inputs, targets, start=start, margin=margin, **shared)


def _epochs(asked: int | None, usual: int, size: int) -> int:
    epochs = (
        min(usual, max(1, USUAL_SIZE // size))
        if asked is None
        else checks.integer(asked, "--epochs", 1)
    )
    if epochs * size > MAX_SIZE:
        raise ValueError(
            f"a trace is limited to {MAX_SIZE} weights in all, which for this data is "
            f"{counted(MAX_SIZE // size, 'epoch')}; use fewer --epochs or rows, or use fit"
        )
    return epochs


def _number(text: str, option: str) -> Fraction:
    try:
        if re.fullmatch(r"[+-]?\d{1,100}/\d{1,100}", text):
            return Fraction(text)
        return Fraction(python_number("" if "," in text else text, "."))
    except (ValueError, ZeroDivisionError):
        raise ValueError(
            f"{option}: {checks.brief(text)} is not a number like 0.1 or 1/3"
        ) from None


def _round_safe_rate(inputs: list[Any]) -> Fraction:
    safe, rate = safe_rate(inputs), Fraction(1)
    while rate > safe:
        rate /= 10
    return rate


def _too_long(inputs: list[Any], rate: Fraction, epochs: int, batch_size: int | None) -> bool:
    n = len(inputs)
    size = n if batch_size is None else min(n, checks.integer(batch_size, "--batch-size", 1))
    # Each update multiplies the numbers by the rate, and their denominators by these too.
    _, common = over_one_denominator(item for x in inputs for item in x)
    growth = math.log10(rate.numerator * rate.denominator * size * common**2)
    digits = growth * epochs * math.ceil(n / size)
    return digits * epochs * n * (len(inputs[0]) + 1) > EXACT_BUDGET


def _long_decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator

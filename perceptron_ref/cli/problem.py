"""From the options of `trace` to a call of a rule."""

from __future__ import annotations

import math
import re
from argparse import Namespace
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .. import LinearUnit, Perceptron, Run, delta_rule, extensions, perceptron_rule, safe_rate
from ..core import checks
from ..core.labels import sorted_labels
from ..data.cells import python_number
from ..data.wording import counted
from ..display.tables import rules
from ..lesson import dot
from ..proofs.numbers import over_one_denominator
from .examples import binary, examples_named, positives

# A run's size is its steps times its weights, the bias included.
USUAL_SIZE, MAX_SIZE = 100_000, 2_000_000
EXACT_BUDGET = 3_000_000  # for the size times the digits that the numbers would grow to
DIGITS = 60  # for a run that is over that budget

DESCENTS = [name for name, rule in rules.RULES.items() if rule.is_descent]

# Each rule, with those of our options that it takes.
FIRST = "rate weights threshold bias"
RULES: dict[str, tuple[Callable[..., Run], str]] = {
    "perceptron": (perceptron_rule, f"{FIRST} strict margin form"),
    "delta": (delta_rule, f"{FIRST} batch_size form"),
    "pocket": (extensions.pocket_rule, f"{FIRST} strict margin form"),
    "averaged": (extensions.averaged_rule, f"{FIRST} strict margin form"),
    "multiclass": (extensions.multiclass_rule, "rate weights margin"),
    "kernel": (extensions.kernel_rule, "degree"),
    "sigmoid": (extensions.sigmoid_rule, f"{FIRST} batch_size form loss"),
    "normalized": (extensions.normalized_rule, FIRST),
}


class Problem:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        task = "classify" if options.positive or options.rule not in (None, *DESCENTS) else None
        self.data = data = examples_named(options, task)
        usual = "sigmoid" if options.loss else "delta" if data.task == "regress" else "perceptron"
        self.rule = options.rule or usual
        self.notes, self.width = list(data.notes), len(data.features)
        refuse_foreign_options(self.rule, options)

        self.targets = data.targets
        if self.rule in DESCENTS and data.amounts and not (options.positive or options.bipolar):
            self.targets = data.amounts
        elif self.rule != "multiclass":
            labels = positives(data, options.positive)
            if len(labels) > 1:
                raise ValueError(
                    f"the target has {len(labels)} values; name the one to take as 1 with "
                    "--positive, or use --rule multiclass, or fit them as numbers with --rule delta"
                )
            self.targets, said = binary(data, labels[0], options.bipolar)
            self.notes += said

        self.margin = None if options.margin is None else number(options.margin, "--margin")
        self.rate = self._safe_rate() if self.rule == "delta" else Fraction(1)
        if options.rate is not None:
            self.rate = Fraction(checks.positive(number(options.rate, "--rate"), "--rate"))

    def start(self, kind: Callable[[Any], Any] = Fraction) -> Any:
        options, width = self.options, self.width
        labels = sorted_labels(self.targets) if self.rule == "multiclass" else [None]
        words = " ".join(options.weights or ["0"] * width * len(labels)).replace(",", " ").split()
        weights = [kind(number(word, "--weights")) for word in words]
        if len(weights) != width * len(labels):
            each = "; if one is the bias, give it with --bias" * (len(weights) == width + 1)
            each = f" in each of {len(labels)} classes" if self.rule == "multiclass" else each
            raise ValueError(f"--weights: got {len(weights)} for {counted(width, 'feature')}{each}")
        bias = number(options.bias or "0", "--bias") - number(
            options.threshold or "0", "--threshold"
        )
        if self.rule == "multiclass":
            return {c: LinearUnit(weights[i * width :][:width]) for i, c in enumerate(labels)}
        if self.rule in DESCENTS:
            return LinearUnit(weights, bias=kind(bias))
        return Perceptron(weights, bias=kind(bias), strict=options.strict, bipolar=options.bipolar)

    def trained(self) -> Run:
        options, epochs = self.options, self._epochs()
        kind: Callable[[Any], Any] = float if options.float else Fraction
        if self.rule in ("delta", "normalized") and not options.float and self._is_too_long(epochs):
            kind = _long_decimal
            self.notes.append(
                f"Exact numbers would grow too long, so this run keeps {DIGITS} digits."
            )

        arguments = {"max_epochs": epochs, "seed": options.seed, "trace": True}
        arguments.update(learn_bias=not options.fixed_threshold, form=options.form)
        arguments.update(loss=options.loss)
        arguments.update(margin=self.margin and kind(self.margin), batch_size=options.batch_size)
        if self.rule != "kernel":
            arguments.update(rate=kind(self.rate), start=self.start(kind))
        elif options.degree is not None:
            degree = checks.integer(options.degree, "--degree", 1, 20)
            arguments["kernel"] = lambda u, v: (dot(u, v) + 1) ** degree
            self.notes.append(f"The kernel is (u.v + 1)^{degree}.")
        inputs = [list(map(kind, x)) for x in self.data.inputs]
        targets = list(map(kind, self.targets)) if self.rule in DESCENTS else self.targets
        given = {name: value for name, value in arguments.items() if value is not None}
        return RULES[self.rule][0](inputs, targets, **given)

    def _epochs(self) -> int:
        n = len(self.targets)
        weights = {"kernel": n, "multiclass": len(set(self.targets)) * (self.width + 1)}
        size = n * weights.get(self.rule, self.width + 1)
        usual = 10 if self.rule in (*DESCENTS, "averaged") else 1000
        epochs = min(
            usual, max(1, USUAL_SIZE // size // (1 + n // 20 if self.rule == "pocket" else 1))
        )
        if self.options.epochs is not None:
            epochs = checks.integer(self.options.epochs, "--epochs", 1)
        if epochs * size > MAX_SIZE:
            raise ValueError(
                f"a trace is limited to {MAX_SIZE} weights in all, which for this data is "
                f"{counted(MAX_SIZE // size, 'epoch')}; use fewer --epochs or rows, or use fit"
            )
        return epochs

    def _batch_size(self) -> int:
        n, asked = len(self.targets), 1 if self.rule == "normalized" else self.options.batch_size
        return n if asked is None else min(n, checks.integer(asked, "--batch-size", 1))

    def _safe_rate(self) -> Fraction:
        """The largest power of ten that is safe."""
        summed = self._batch_size() if self.options.form == "sum" else 1
        safe, rate = safe_rate(self.data.inputs) / summed, Fraction(1)
        while rate > safe:
            rate /= 10
        return rate

    def _is_too_long(self, epochs: int) -> bool:
        inputs, n, size = self.data.inputs, len(self.targets), self._batch_size()
        # Each update multiplies the numbers by the rate, and their denominators by these too.
        _, common = over_one_denominator(item for x in inputs for item in x)
        factor = self.rate.numerator * self.rate.denominator * size * common**2
        if self.rule == "normalized":
            factor *= math.ceil(1 / safe_rate(inputs))
        digits = math.log10(factor) * epochs * math.ceil(n / size)
        return digits * epochs * n * (self.width + 1) > EXACT_BUDGET


def refuse_foreign_options(rule: str, options: Namespace) -> None:
    for name in sorted({name for _, names in RULES.values() for name in names.split()}):
        takers = [each for each, (_, names) in RULES.items() if name in names.split()]
        value = getattr(options, name, None)
        if rule not in takers and value is not None and value is not False:
            others = f" (also {', '.join(takers[1:])})" if takers[1:] else ""
            raise ValueError(f"--{name.replace('_', '-')} is for the {takers[0]} rule{others}")


def number(text: str, option: str) -> Fraction:
    try:
        if re.fullmatch(r"[+-]?\d{1,100}/\d{1,100}", text):
            return Fraction(text)
        return Fraction(python_number("" if "," in text else text, "."))
    except (ValueError, ZeroDivisionError):
        raise ValueError(
            f"{option}: {checks.brief(text)} is not a number like 0.1 or 1/3"
        ) from None


def _long_decimal(exact: Fraction) -> Decimal:
    return Decimal(exact.numerator) / exact.denominator

"""The legitimate ways to write each rule, and what the core says that each should give."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import DivergenceError, LinearUnit, Perceptron, delta_rule, update
from ..core import Vector
from ..core.text import figure
from .cases import Case

AT_LEAST, ABOVE = "fires at >=", "fires at >"
TIE_IS_MISTAKE, SIGN_OF_ZERO = "a tie always counts as a mistake", "sign(0) = 0"
INCREMENTAL, BATCH_MEAN, BATCH_SUM = "incremental", "batch mean", "batch sum"
STYLES = {
    "perceptron": [AT_LEAST, ABOVE, TIE_IS_MISTAKE, SIGN_OF_ZERO],
    "delta": [INCREMENTAL, BATCH_MEAN, BATCH_SUM],
}


class Convention(NamedTuple):
    rule: str
    style: str
    factor: int
    learn_bias: bool

    def __str__(self) -> str:
        source = "±1 labels" if self.rule == "perceptron" else "an unhalved loss"
        return self.style + (f", with the factor 2 of {source}" if self.factor == 2 else "")

    @property
    def batch(self) -> bool:
        return self.style in (BATCH_MEAN, BATCH_SUM)

    def expected(self, case: Case) -> Vector:
        """The weights after the epoch, followed by the bias."""
        unit: Any = LinearUnit(case.weights, bias=case.bias)
        if not self.batch:
            *_, (_, _, unit) = self._steps(case)
        else:
            rate = case.rate * self.factor * (len(case.inputs) if self.style == BATCH_SUM else 1)
            options: dict[str, Any] = {"start": unit, "learn_bias": self.learn_bias}
            try:
                unit = delta_rule(
                    case.inputs, case.targets, rate=rate, max_epochs=1, **options
                ).unit
            except DivergenceError as error:  # a step that overshoots is still the right step
                unit = error.run.unit
        return tuple(unit.augmented())

    def arithmetic(self, case: Case) -> list[str]:
        """How the case's last row is worked by hand; or, for a batch, all of its rows."""
        lines, terms, factor = [], [], "2*" if self.factor == 2 else ""
        steps = list(enumerate(zip(case.inputs, case.targets, self._steps(case)), 1))
        for row, (x, target, (before, output, _)) in steps if self.batch else steps[-1:]:
            net = " + ".join(f"{_term(w)}*{_term(item)}" for w, item in zip(before.weights, x))
            lines.append(
                f"row {row}: net = {net} + {_term(before.bias)} = {figure(before.net(x))}, "
                f"output = {figure(output)}, "
                f"error = {figure(target)} - {_term(output)} = {figure(target - output)}"
            )
            terms.append((_term(target - output), x))

        def moved(start: str, pulls: list[str], end: str) -> str:
            pull = f"({' + '.join(pulls)})" if len(pulls) > 1 else pulls[0]
            mean = f"/{len(pulls)}" if self.style == BATCH_MEAN and len(pulls) > 1 else ""
            return f"{start} + {factor}{figure(case.rate)}*{pull}{mean} = {end}"

        *weights, bias = self.expected(case)
        pulls = [f"{error}*{listed(x)}" for error, x in terms]
        lines.append("weights = " + moved(listed(before.weights), pulls, listed(weights)))
        learned = moved(figure(before.bias), [error for error, _ in terms], figure(bias))
        lines.append(f"bias = {learned}" if self.learn_bias else f"bias stays {figure(bias)}")
        return lines

    def _steps(self, case: Case) -> Iterator[tuple[Any, float, Any]]:
        """For each row: the unit that is shown it, its output, and the unit corrected by it."""
        unit: Any = LinearUnit(case.weights, bias=case.bias)
        for x, target in zip(case.inputs, case.targets):
            rate = case.rate * self.factor
            if self.rule == "perceptron":
                # To get every tie wrong, be strict just when the unit should fire.
                strict = {AT_LEAST: False, ABOVE: True}.get(self.style, target == 1)
                unit = Perceptron(unit.weights, bias=unit.bias, strict=strict)
            output = unit(x)
            if self.style == SIGN_OF_ZERO and unit.net(x) == 0:  # halfway between the labels
                output, rate = 0.5, rate / 2
            after = update(unit, x, target, rate=rate, learn_bias=self.learn_bias)
            yield unit, output, after
            unit = unit if self.batch else after


def conventions(rule: str, learn_bias: bool) -> list[Convention]:
    return [Convention(rule, style, f, learn_bias) for f in (1, 2) for style in STYLES[rule]]


def listed(numbers: Vector) -> str:
    return f"[{', '.join(map(figure, numbers))}]"


def _term(number: Any) -> str:
    return f"({figure(number)})" if number < 0 else figure(number)

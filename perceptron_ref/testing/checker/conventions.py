"""The legitimate ways to write each rule, and what the lesson says that each should give."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ...core import ErrorOf
from ...core.conventions import doubled, margin_error, sign_error, strict_error, with_fixed_bias
from ...core.text import figure
from ...lesson import all_at_once, dot, linear_error, one_by_one, perceptron_error
from .cases import Case, Vector

AT_LEAST, ABOVE = "fires at >=", "fires at >"
TIE_IS_MISTAKE, SIGN_OF_ZERO = "a tie always counts as a mistake", "sign(0) = 0"
INCREMENTAL, BATCH_MEAN, BATCH_SUM = "incremental", "batch mean", "batch sum"
STYLES: dict[str, dict[str, ErrorOf]] = {
    "perceptron": {
        AT_LEAST: perceptron_error,
        ABOVE: strict_error,
        TIE_IS_MISTAKE: margin_error(0),
        SIGN_OF_ZERO: sign_error,
    },
    "delta": dict.fromkeys([INCREMENTAL, BATCH_MEAN, BATCH_SUM], linear_error),
}


class Convention(NamedTuple):
    rule: str
    style: str
    factor: int
    learn_bias: bool
    low: int = 0  # what the code gets for a target of 0

    def __str__(self) -> str:
        source = "±1 labels" if self.rule == "perceptron" else "an unhalved loss"
        return self.style + (f", with the factor 2 of {source}" if self.factor == 2 else "")

    @property
    def batch(self) -> bool:
        return self.style in (BATCH_MEAN, BATCH_SUM)

    def expected(self, case: Case, error_of: ErrorOf | None = None) -> Vector:
        """The weights after the epoch, followed by the bias. A bug may have its own error."""
        if not case.inputs:
            return case.start
        w, examples, error_of = self._in_the_lessons_terms(case, error_of or self.error)
        if self.batch:
            rate = case.rate * (len(examples) if self.style == BATCH_SUM else 1)
            _, w = next(all_at_once(w, examples, error_of, rate))
        else:
            *_, (_, _, w) = one_by_one(w, examples, error_of, case.rate)
        return tuple(w) if self.learn_bias else (*w, case.bias)

    @property
    def error(self) -> Callable[[Any, Any], Any]:
        of_style = STYLES[self.rule][self.style]
        error_of = of_style
        if self.low and self.rule == "delta":
            error_of = lambda net, target: of_style(net, target or self.low)  # noqa: E731
        return doubled(error_of) if self.factor == 2 else error_of

    def loss(self, case: Case, w: Vector) -> float:
        """The mean squared error. For a perceptron, that measures its share of mistakes."""
        errors = [self.error(dot(w, [*x, 1]), t) for x, t in zip(case.inputs, case.targets)]
        return float(dot(errors, errors) / len(errors))

    def _in_the_lessons_terms(self, case: Case, error_of: ErrorOf) -> tuple[Vector, Any, ErrorOf]:
        if not self.learn_bias:
            examples = list(zip(case.inputs, case.targets))
            return case.weights, examples, with_fixed_bias(error_of, case.bias)
        examples = [([*x, 1], target) for x, target in zip(case.inputs, case.targets)]
        return [*case.weights, case.bias], examples, error_of

    def arithmetic(self, case: Case) -> list[str]:
        """How the case's last row is worked by hand; or, for a batch, all of its rows."""
        lines, terms, factor = [], [], "2*" if self.factor == 2 else ""
        first = 0 if self.batch else len(case.inputs) - 1
        before = self.expected(case.rows(range(first))) if first else case.start
        for row in range(first, len(case.inputs)):
            x, target = case.inputs[row], case.targets[row]
            net = dot(before, [*x, 1])
            error = self._replace(factor=1).error(net, target)
            target = target or self.low
            twice = 2 if self.low and self.rule == "perceptron" else 1  # from -1 to 1 is 2
            output = target - twice * error
            products = " + ".join(f"{_term(w)}*{_term(item)}" for w, item in zip(before, x))
            lines.append(
                f"row {row + 1}: net = {products} + {_term(before[-1])} = {figure(net)}, "
                f"output = {figure(output)}, error = {'(' * (twice - 1)}{figure(target)} - "
                f"{_term(output)}{')/2' * (twice - 1)} = {figure(error)}"
            )
            terms.append((_term(error), x))

        def moved(start: str, pulls: list[str], end: str) -> str:
            pull = f"({' + '.join(pulls)})" if len(pulls) > 1 else pulls[0]
            mean = f"/{len(pulls)}" if self.style == BATCH_MEAN and len(pulls) > 1 else ""
            return f"{start} + {factor}{figure(case.rate)}*{pull}{mean} = {end}"

        *weights, bias = self.expected(case)
        pulls = [f"{error}*{listed(x)}" for error, x in terms]
        lines.append("weights = " + moved(listed(before[:-1]), pulls, listed(weights)))
        learned = moved(figure(before[-1]), [error for error, _ in terms], figure(bias))
        lines.append(f"bias = {learned}" if self.learn_bias else f"bias stays {figure(bias)}")
        return lines


def conventions(
    rule: str, learn_bias: bool, labels: tuple[int, int] | None = None
) -> list[Convention]:
    low = labels[0] if labels else 0
    return [Convention(rule, style, f, learn_bias, low) for f in (1, 2) for style in STYLES[rule]]


def listed(numbers: Vector) -> str:
    return f"[{', '.join(map(figure, numbers))}]"


def _term(number: Any) -> str:
    return f"({figure(number)})" if number < 0 else figure(number)

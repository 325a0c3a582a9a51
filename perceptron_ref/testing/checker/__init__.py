"""Check someone's code against the lesson. It is told, or it says that it does not know."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...core import checks
from .attempt import Attempt
from .classes import LAYOUTS, ClassSubject, method_of
from .conventions import conventions
from .report import Report
from .subject import Subject
from .trial import Trial

Labels = tuple[int, int]


def check_perceptron_rule(
    epoch: Callable[..., Any],
    *,
    learn_bias: bool = True,
    labels: Labels | None = None,
    features: int | None = None,
    require: str | None = None,
    tolerance: float = 1e-6,
) -> Report:
    """Check `epoch(weights, bias, inputs, targets, rate) -> (weights, bias)`, or a class.

    A function may take only some of those names, and `epochs`. A class has `fit` or `train`.

    labels    (0, 1) or (-1, 1); by default the first for a function, and either for a class
    features  the only width that the code takes
    require   the one convention that may pass, as a report names it

    >>> def epoch(weights, bias, inputs, targets, rate):
    ...     for x, target in zip(inputs, targets):
    ...         error = target - (sum(w * a for w, a in zip(weights, x)) + bias > 0)
    ...         weights = [w + rate * error * a for w, a in zip(weights, x)]
    ...     return weights, bias
    >>> check_perceptron_rule(epoch).cause
    'bias never updated'
    >>> print(check_perceptron_rule(epoch, learn_bias=False))
    Passed: the perceptron rule (fires at >).
    """
    tried: list[Labels | None] = [(0, 1), (-1, 1)]
    if labels is not None and tuple(labels) not in tried:
        raise ValueError(f"labels: must be (0, 1) or (-1, 1), not {checks.brief(labels)}")
    tried = [(labels[0], 1)] if labels else tried if method_of(epoch) else tried[:1]
    return _check(epoch, "perceptron", tried, learn_bias, features, require, tolerance)


def check_delta_rule(
    epoch: Callable[..., Any],
    *,
    learn_bias: bool = True,
    features: int | None = None,
    require: str | None = None,
    tolerance: float = 1e-6,
) -> Report:
    """Check an epoch of the delta rule for a linear unit. See `check_perceptron_rule`.

    >>> check_delta_rule(lambda weights, bias, *rest: (weights, bias)).verdict
    'failed'
    """
    tried: list[Labels | None] = [None, (-1, 1), (0, 1)] if method_of(epoch) else [None]
    return _check(epoch, "delta", tried, learn_bias, features, require, tolerance)


def check_options(rule: str, features: int | None, require: str | None, tolerance: float) -> None:
    checks.integer(1 if features is None else features, "features", 1, 100)
    if checks.positive(tolerance, "tolerance") > 0.1:
        raise ValueError("tolerance: must be at most 0.1, or wrong code would pass")
    names = [str(convention) for convention in conventions(rule, True)]
    if require is not None and require not in names:
        raise ValueError(f"require: must be one of {'; '.join(names)}; not {checks.brief(require)}")


def _check(
    code: Callable[..., Any],
    rule: str,
    labels: list[Labels | None],
    learn_bias: bool,
    features: int | None,
    require: str | None,
    tolerance: float,
) -> Report:
    if not callable(code):
        raise TypeError(f"epoch: must be a function or a class, not {code!r}")
    check_options(rule, features, require, tolerance)
    attempts: list[Attempt] = []
    for subject in _subjects(code, labels, rule, learn_bias):
        if subject.labels and any(attempt.takes_amounts() for attempt in attempts):
            break
        attempt = Attempt(Trial(subject, rule, features, tolerance), learn_bias, require)
        if attempt.convention:
            return attempt.report()
        attempts.append(attempt)
    return max(attempts, key=Attempt.closeness).report()


def _subjects(
    code: Any, labels: list[Labels | None], rule: str, learn_bias: bool
) -> Iterator[Subject]:
    """Each way to call the code that we may try."""
    for each in labels:
        if not method_of(code):
            yield Subject(code, each)
            continue
        for layout in [layout for layout in LAYOUTS if layout[1] or not learn_bias]:
            subject = ClassSubject(code, each, layout, rule, learn_bias)
            yield subject
            if not subject.uses_layout:
                break

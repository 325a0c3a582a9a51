"""Check someone's code against the lesson. It is told, or it says that it does not know.

There are three stages, with plain data between them:

    bind     `binding` finds one callable, from the `names` and `shapes` that code usually has
    observe  `records` holds what it did on the `cases`
    explain  `verdict` takes the first of the `conventions` or `bugs` that explains every record,
             unless it has `doubts`
"""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...core import checks
from .adapters import suggestion
from .agreement import closeness, followed
from .binding import Labels, Terms, bindings, is_guessed
from .calls import Crash
from .conventions import conventions
from .diagnosis import has_a_cause
from .records import Observer, observer_of
from .report import Report, crashed
from .verdict import verdict

LABELS: dict[str, list[Labels | None]] = {"perceptron": [(0, 1), (-1, 1)]}
LABELS["delta"] = [None, (-1, 1), (0, 1)]  # None is for amounts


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

    A function may take only some of those, and `epochs`. A class has `fit` or `train`.

    labels    (0, 1) or (-1, 1); by default the first, or either where we guess the names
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
    return check(epoch, terms_of("perceptron", learn_bias, labels, features, require, tolerance))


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
    return check(epoch, terms_of("delta", learn_bias, None, features, require, tolerance))


def terms_of(
    rule: str,
    learn_bias: bool = True,
    labels: Labels | None = None,
    features: int | None = None,
    require: str | None = None,
    tolerance: float = 1e-6,
) -> Terms:
    checks.choice(rule, "rule", "perceptron", "delta")
    if labels is not None and (rule == "delta" or tuple(labels) not in [(0, 1), (-1, 1)]):
        raise ValueError("labels: must be (0, 1) or (-1, 1), for the perceptron rule only")
    checks.integer(1 if features is None else features, "features", 1, 100)
    if checks.positive(tolerance, "tolerance") > 0.1:
        raise ValueError("tolerance: must be at most 0.1, or wrong code would pass")
    names = [str(convention) for convention in conventions(rule, True)]
    if require is not None and require not in names:
        raise ValueError(f"require: must be one of {'; '.join(names)}; not {checks.brief(require)}")
    return Terms(rule, bool(learn_bias), labels and (labels[0], 1), features, require, tolerance)


def check(code: Callable[..., Any], terms: Terms) -> Report:
    if not callable(code):
        raise TypeError(f"epoch: must be a function or a class, not {code!r}")
    state = random.getstate()  # we seed it for each call
    try:
        report = _first_verdict(code, terms)
    finally:
        random.setstate(state)
    return replace(report, text=report.text + suggestion(code)) if report.may_adapt else report


def _first_verdict(code: Callable[..., Any], terms: Terms) -> Report:
    """It passes if one reading is right. If none is, the closest one is diagnosed."""
    tried = [terms.labels] if terms.labels else LABELS[terms.rule]
    observers: list[Observer] = []
    crashes = []
    for labels in tried if is_guessed(code) else tried[:1]:
        if any(map(_takes_amounts, observers)):
            break
        try:
            found = bindings(code, terms, labels)
        except Crash as crash:
            crashes.append(crash)
            continue
        for binding in found:
            observer = observer_of(binding, terms)
            observer, following = followed(observer, observer.allowed)
            if following:
                report = verdict(observer, following)
                return report if report.ok or binding.sign == 1 else _or_a_cause(report, observers)
            # Where it seems to have a bias, that is the reading to diagnose.
            observers += [observer] * bool(binding.sign or len(found) == 1 or not terms.learn_bias)
    if not observers:
        return crashed(crashes[0], crashes[0].case, is_guessed(code))
    if len(observers) == 1:
        return verdict(observers[0], [])
    report = verdict(max(observers, key=closeness), [])
    return _or_a_cause(report, observers) if report.verdict == "failed" else report


def _or_a_cause(report: Report, observers: list[Observer]) -> Report:
    """A bias that moves the wrong way is that, and not a threshold that the net gets wrong."""
    named = (verdict(each, []) for each in observers if has_a_cause(each))
    return report if report.cause else next((each for each in named if each.cause), report)


def _takes_amounts(observer: Observer) -> bool:
    """Code for the delta rule may instead refuse them, or turn them into two labels."""
    some = observer.fair()[:30] if observer.binding.labels is None else []
    doubled = [case._replace(targets=[2 * t for t in case.targets]) for case in some]
    return [r.end for r in observer.records(some)] != [r.end for r in observer.records(doubled)]

"""Check someone's function for one epoch against the core, and say what is wrong with it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..core import Vector
from ..core.text import figure
from .cases import Case, cases, simpler
from .causes import ADVICE, causes
from .conventions import Convention, conventions, listed
from .subject import Misbehaved, Subject, close


@dataclass(frozen=True)
class Report:
    """What the checker found. It is true if `ok`, and its first line is a summary.

    convention  the one that the function follows; None if it fails
    cause       the name of the bug, if its symptoms are those of one that we know
    case        the smallest failing arguments that we found: try `epoch(*report.case)`
    """

    ok: bool
    convention: str | None
    cause: str | None
    case: Case | None
    text: str

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text


def check_perceptron_rule(epoch: Callable[..., Any], *, learn_bias: bool = True) -> Report:
    """Check `epoch(weights, bias, inputs, targets, rate) -> (weights, bias)`, with 0/1 targets.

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
    return _check(epoch, conventions("perceptron", learn_bias))


def check_delta_rule(epoch: Callable[..., Any], *, learn_bias: bool = True) -> Report:
    """Check `epoch(weights, bias, inputs, targets, rate) -> (weights, bias)` for a linear unit.

    >>> check_delta_rule(lambda weights, bias, *rest: (weights, bias)).ok
    False
    """
    return _check(epoch, conventions("delta", learn_bias))


def _check(epoch: Callable[..., Any], choices: list[Convention]) -> Report:
    if not callable(epoch):
        raise TypeError(f"epoch: must be a function, not {epoch!r}")
    subject, rule = Subject(epoch), choices[0].rule
    try:
        for convention in choices:
            if all(close(subject(case), convention.expected(case)) for case in cases(rule)):
                text = f"Passed: the {rule} rule ({convention})."
                return Report(True, str(convention), None, None, text)
        return _diagnosis(subject, choices)
    except Misbehaved as error:
        details = [f"It {error}."] if error.cause else []
        return _failure(error.case, error.cause, f"it {error}", details)


def _diagnosis(subject: Subject, choices: list[Convention]) -> Report:
    def agrees(case: Case, convention: Convention) -> bool:
        return close(subject(case), convention.expected(case))

    # Which convention was meant? One under which the symptoms make sense, and else the closest.
    everything, ranked = cases(choices[0].rule), choices
    try:
        ranked = sorted(choices, key=lambda c: -sum(agrees(case, c) for case in everything))
        named = ((c, cause) for c in ranked for cause in causes(subject, c))
        meant, cause = next(named, (ranked[0], None))
    except Misbehaved:  # a wrong rule can overflow on a large case; a small one says more
        meant, cause = ranked[0], None

    # A case that no convention explains is the most convincing, but there may be none.
    case, against = next(
        (case, against)
        for against in (choices, [meant])
        for case in everything
        if not any(agrees(case, c) for c in against)
    )
    while smaller := next(
        (s for s in simpler(case) if not any(agrees(s, c) for c in against)), None
    ):
        case = smaller

    # On one row, the delta rule's styles are all the same.
    style = f"  ({meant})" if meant.rule == "perceptron" or len(case.inputs) > 1 else ""
    lines = [
        f"Expected  {_result(meant.expected(case))}{style}",
        f"Actual    {_result(subject(case))}",
    ]
    lines += [
        f'That is right for "{c}", which other cases rule out.' for c in ranked if agrees(case, c)
    ][:1]
    prefixes = [case.first(n + 1) for n in range(len(case.inputs))]
    wrong = case if meant.batch else next(part for part in prefixes if not agrees(part, meant))
    lines += ["The first wrong step should go:"] + ["  " + line for line in meant.arithmetic(wrong)]
    return _failure(case, cause, "wrong weights or bias, for no cause that we know", lines)


def _failure(case: Case, cause: str | None, summary: str, details: list[str]) -> Report:
    call = ", ".join(f"{name}={value}" for name, value in case._asdict().items())
    lines = [f"Failed: {cause or summary}.", f"Case      epoch({call})", *details]
    if cause:
        lines.append(f"Likely cause: {cause}. {ADVICE[cause]}")
    return Report(False, None, cause, case, "\n".join(lines))


def _result(augmented: Vector) -> str:
    return f"weights {listed(augmented[:-1])}, bias {figure(augmented[-1])}"

"""Check someone's code against the lesson. It is told, or it says that it does not know."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..core import checks
from .classes import LAYOUTS, ClassSubject, method_of
from .conventions import Convention, conventions
from .diagnosis import diagnosis
from .report import Report, failed, not_checked, passed
from .subject import Misbehaved, Subject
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
    attempts = []
    for subject in _subjects(code, labels, rule, learn_bias):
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


class Attempt:
    def __init__(self, trial: Trial, learn_bias: bool, require: str | None) -> None:
        self.trial, self.learn_bias, self.require = trial, learn_bias, require
        self.convention: Convention | None = None
        self.trouble: Misbehaved | None = None
        self.is_narrowed = trial.features is None and self._narrowed()
        trial.those_that_run(trial.judged()[:3])  # which shows whether it has a bias
        self.choices = conventions(
            trial.rule, learn_bias and trial.subject.has_bias, trial.subject.labels
        )
        try:
            self.convention = trial.followed([c for c in self.choices if require in (None, str(c))])
        except Misbehaved as error:
            self.trouble, trial.is_shuffled = error, False

    def _narrowed(self) -> bool:
        """Code that cannot take one feature is tried at the least width that it can take."""
        trial = self.trial
        for width in range(1, 6):
            if trial.those_that_run([c for c in trial.judged() if len(c.weights) == width][:3]):
                if width > 1:
                    trial.set_width(width)
                return width > 1
        return False

    def closeness(self) -> int:
        """How much of what it does the best convention explains, weights and bias apart."""
        seen = self.trial.those_that_run(self.trial.judged()[:150] + self.trial.cases[:60])
        return max(
            sum(
                self.trial.close(end[part], right[part])
                * (1 + (right[part] != (*case.weights, case.bias)[part]))
                for case, end in seen
                for right in [convention.expected(case)]
                for part in (slice(-1), slice(-1, None))
            )
            for convention in self.choices
        )

    def report(self) -> Report:
        trial, subject, trouble = self.trial, self.trial.subject, self.trouble
        if self.convention:
            return self._once_it_follows(self.convention)
        if trouble:
            # If a function can take other cases of this width, we are calling it as it expects.
            alike = [c for c in trial.judged() if len(c.weights) == len(trouble.case.weights)]
            if trouble.is_sure or not subject.is_class and trial.those_that_run(alike):
                case = trouble.case.labelled(subject.labels)
                return failed(
                    f"it {trouble}",
                    case,
                    subject,
                    [f"It {trouble}."] * bool(trouble.cause),
                    trouble.cause,
                    "loop" if trouble.cause else None,
                )
            return not_checked(f"it {trouble}", trouble.case)
        if not trial.is_repeatable():
            return not_checked(
                "it gives other results when called again, though we seed random and numpy"
            )
        if subject.is_class and not subject.has_bias and self.learn_bias:
            return not_checked(
                "we found no bias in it; if it has none, say learn_bias=False (--fixed-bias)"
            )
        if not {"weights", "rate", "epochs"} & set(subject.takes):
            return not_checked("it is not right from zeros, and we cannot see its start")

        report = diagnosis(trial, [c for c in self.choices if self.require in (None, str(c))])
        with suppress(Misbehaved):
            if self.require and (other := trial.followed(self.choices)):
                first = f'Failed: it follows "{other}", but "{self.require}" is required.'
                return replace(
                    report, cause=None, text="\n".join([first, *report.text.splitlines()[1:4]])
                )
        return report

    def _once_it_follows(self, convention: Convention) -> Report:
        trial, subject = self.trial, self.trial.subject
        if self.is_narrowed:
            width = trial.features
            return not_checked(
                f"it is right for {width} features, but cannot take one; "
                f"if it is meant so, say features={width} (--features {width})",
                adapter=False,
            )
        if not subject.has_bias and self.learn_bias and "weights" not in subject.takes:
            return not_checked(
                "it is right with no bias, and we found none; "
                "if it is meant so, say learn_bias=False (--fixed-bias)",
                adapter=False,
            )
        if "epochs" in subject.takes:
            try:
                if not trial.follows(convention, later=1):
                    return self._second_epoch(convention)
            except Misbehaved as error:
                return not_checked(
                    f"its first epoch is right, but in the next it {error}", error.case
                )
        notes = [f"labels {subject.labels[0]} and 1"] if subject.is_class and subject.labels else []
        notes += ["no bias"] * (not subject.has_bias) + ["its rows shuffled"] * trial.is_shuffled
        if trial.rule == "perceptron" and "weights" not in subject.takes:
            others = [c for c in self.choices if c != convention and trial.follows(c)]
            notes += ["no tie seen, so its rule for ties is not known"] * bool(others)
        return passed(convention, notes)

    def _second_epoch(self, convention: Convention) -> Report:
        seen = self.trial.those_that_run(self.trial.judged()[::3], later=1)
        wrong = [each for each in seen if not self.trial.agrees(each, convention)]
        if all(map(self.trial.is_unchanged, wrong)):
            what = "its first epoch is right, but the next changes nothing, though errors remain"
            return failed(
                what,
                wrong[0].case.labelled(self.trial.subject.labels),
                self.trial.subject,
                [],
                None,
                "loop",
            )
        return not_checked(
            "its first epoch is right, but the next is not the same rule; does the rate change?",
            adapter=False,
        )

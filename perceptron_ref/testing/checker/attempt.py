"""One way of calling the code, and the verdict that it leads to."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from .conventions import Convention, conventions
from .diagnosis import diagnosis
from .report import Report, failed, not_checked, passed
from .subject import Misbehaved
from .trial import MAX_SHUFFLED, Trial

ROUGHLY = 1e-3
NO_BIAS = "if it has none, say learn_bias=False (--fixed-bias)"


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
        self.allowed = [c for c in self.choices if require in (None, str(c))]
        try:
            self.convention = trial.followed(self.allowed)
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
                self.trial.close(end[part], right[part]) * (1 + (right[part] != case.start[part]))
                for case, end in seen
                for right in [convention.expected(case)]
                for part in (slice(-1), slice(-1, None))
            )
            for convention in self.choices
        )

    def takes_amounts(self) -> bool:
        """A class for the delta rule may instead refuse them, or turn them into two labels."""
        trial, some = self.trial, self.trial.judged()[:30]
        doubled = [case._replace(targets=[2 * t for t in case.targets]) for case in some]
        ends = [[seen.end for seen in trial.those_that_run(each)] for each in (some, doubled)]
        return trial.subject.labels is None and ends[0] != ends[1]

    def report(self) -> Report:
        if self.convention:
            return self._once_it_follows(self.convention)
        if self.trouble:
            return self._of_trouble(self.trouble)
        with suppress(Misbehaved):
            if (doubt := self._doubt()) is not None:
                return doubt
        report = diagnosis(self.trial, self.allowed)
        with suppress(Misbehaved):
            if self.require and (other := self.trial.followed(self.choices)):
                first = f'Failed: it follows "{other}", but "{self.require}" is required.'
                return replace(
                    report, cause=None, text="\n".join([first, *report.text.splitlines()[1:4]])
                )
        return report

    def _of_trouble(self, trouble: Misbehaved) -> Report:
        trial, subject, cause = self.trial, self.trial.subject, trouble.cause
        # If a function can take other cases of this width, we are calling it as it expects.
        alike = [case for case in trial.judged() if len(case.weights) == len(trouble.case.weights)]
        if not (trouble.is_sure or not subject.is_class and trial.those_that_run(alike)):
            return not_checked(f"it {trouble}", trouble.case)
        details = [f"It {trouble}."] if cause else []
        case = trouble.case.labelled(subject.labels)
        return failed(cause or f"it {trouble}", case, subject, details, cause, cause and "loop")

    def _doubt(self) -> Report | None:
        """A reason to think that the fault is in how we called the code, or how we read it."""
        trial, subject = self.trial, self.trial.subject
        seen = trial.those_that_run(trial.judged()[::4])
        if not trial.is_repeatable():
            return not_checked("it gives other results when called again, though we seed it")
        if not {"weights", "rate", "epochs"} & set(subject.takes):
            return not_checked("it is not right from zeros, and we cannot see its start")
        if "weights" in subject.takes and not subject.has_bias and self._moves_an_extra_weight():
            return not_checked("it seems to keep a bias among its weights")

        is_still = all(each.end[-1] == each.case.bias for each in seen)
        if (
            subject.is_class
            and self.learn_bias
            and is_still
            and not all(map(trial.is_unchanged, seen))
        ):
            fixed = [convention._replace(learn_bias=False) for convention in self.choices]
            if not subject.has_bias or not trial.followed(fixed):
                return not_checked(f"we found no bias in it that moves; {NO_BIAS}")

        tolerance, trial.tolerance = trial.tolerance, max(trial.tolerance, ROUGHLY)
        try:
            is_near = tolerance < ROUGHLY and trial.rule == "delta" and trial.followed(self.allowed)
        finally:
            trial.tolerance, trial.is_shuffled = tolerance, False
        why = f"it is right only to {ROUGHLY}; give all the digits, or name that as the tolerance"
        return not_checked(why, adapter=False) if is_near else None

    def _moves_an_extra_weight(self) -> bool:
        case = self.trial.cases[0]
        with suppress(Exception):
            for target in (0.0, 1.0):
                longer = case._replace(
                    weights=[*case.weights, 0.0],
                    inputs=[[1.0] * len(case.weights)],
                    targets=[target],
                )
                weights = list(
                    self.trial.subject.call(longer.labelled(self.trial.subject.labels), 1)[0]
                )
                if len(weights) == len(longer.weights) and weights[-1]:
                    return True
        return False

    def _once_it_follows(self, convention: Convention) -> Report:
        trial, subject = self.trial, self.trial.subject
        if self.is_narrowed:
            option = f"features={trial.features} (--features {trial.features})"
            why = f"it is right for {trial.features} features, but cannot take one; say {option}"
            return not_checked(why, adapter=False)
        if not subject.has_bias and self.learn_bias and "weights" not in subject.takes:
            return not_checked(
                f"it is right with no bias, and we found none; {NO_BIAS}", adapter=False
            )
        try:
            alike = [c for c in self.choices if "weights" not in subject.takes and trial.follows(c)]
            lasting = [
                c
                for c in alike or [convention]
                if "epochs" not in subject.takes or trial.follows(c, later=1)
            ]
        except Misbehaved as error:
            return not_checked(f"its first epoch is right, but later it {error}", error.case)
        if not lasting:
            return self._second_epoch(convention)
        if self.require and (len(lasting) > 1 or convention not in lasting):
            return not_checked("from its own start we met no tie, so cannot tell its rule for ties")

        notes = [f"labels {subject.labels[0]} and 1"] if subject.is_class and subject.labels else []
        notes += ["no bias"] * (not subject.has_bias)
        notes += [f"its rows shuffled (tried on up to {MAX_SHUFFLED})"] * trial.is_shuffled
        notes += ["no tie seen, so its rule for ties is not known"] * (len(lasting) > 1)
        notes += ["no update when asked for 1 epoch"] * self._is_an_epoch_short()
        return passed(lasting[0], notes)

    def _is_an_epoch_short(self) -> bool:
        some = self.trial.those_that_run(self.trial.judged()[:20])
        return self.trial.subject.first_epoch > 0 and len(
            {(len(s.end), *s.case.weights) for s in some}
        ) <= len({len(s.end) for s in some})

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
            "its first epoch is right, but the next is not the same rule; perhaps its rate changes",
            adapter=False,
        )

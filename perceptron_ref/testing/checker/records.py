"""The second stage: what the code did on each case, as records that do not change."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .binding import Binding, Terms
from .calls import Crash, Result
from .cases import NEAR, Case, Vector, cases
from .conventions import Convention, conventions

MAX_SHUFFLED = 4  # rows, for which we try every order


class Record(NamedTuple):
    """An epoch: the case with the start that it really had, and the end or the crash."""

    case: Case
    end: Vector = ()  # the weights, and then the bias
    crash: Crash | None = None


class Observer(NamedTuple):
    """Where we cannot set the start, we see it as the end of a run with one epoch less."""

    binding: Binding
    terms: Terms
    cases: list[Case]
    unseen: int = 0  # epochs before the first that we can see
    is_shuffled: bool = False  # may its rows come in any order?

    @property
    def judged(self) -> list[Case]:
        return self.fair(MAX_SHUFFLED) if self.is_shuffled else self.fair()

    @property
    def choices(self) -> list[Convention]:
        has_bias = self.terms.learn_bias and bool(self.binding.sign)
        return conventions(self.terms.rule, has_bias, self.binding.labels)

    @property
    def allowed(self) -> list[Convention]:
        return [c for c in self.choices if self.terms.require in (None, str(c))]

    def record(self, case: Case, later: int = 0, seed: int = 0) -> Record:
        binding, epoch = self.binding, self.unseen + later
        case = case._replace(rate=case.rate if binding.takes("rate") else 1.0)
        case = case._replace(bias=case.bias if binding.takes("bias") else 0.0)
        if binding.takes("weights") and not epoch:
            return between(case, None, binding.run(case, 1, seed))
        if binding.takes("epochs") or binding.takes("rate"):
            still = case if binding.takes("epochs") else case._replace(rate=0.0)
            start = binding.run(still, epoch, seed)
            return between(case, start, binding.run(case, epoch + 1, seed))
        zeros = Result((0.0,) * len(case.weights), 0.0, None)
        return between(case, zeros, binding.run(case, 1, seed))

    def records(self, some: Iterable[Case], later: int = 0, seed: int = 0) -> list[Record]:
        """Those of the cases that ran."""
        return [r for case in some if not (r := self.record(case, later, seed)).crash]

    def is_fair(self, case: Case) -> bool:
        """Code that picks its own start may also find its labels from the data, so it gets two."""
        is_full = self.binding.takes("weights") or len(set(case.targets)) > 1
        are_labels = self.binding.labels is None or set(case.targets) <= {0, 1}
        width = self.terms.features or self.binding.width
        is_any_width = not self.terms.features and width == 1
        return is_full and are_labels and (is_any_width or len(case.weights) == width)

    def fair(self, rows: float = math.inf) -> list[Case]:
        return [case for case in self.cases if len(case.inputs) <= rows and self.is_fair(case)]

    def close(self, u: Vector, v: Vector, rows: int = 1) -> bool:
        slack = self.terms.tolerance * max(1, rows / 8)  # rounding adds up
        return all(math.isclose(a, b, rel_tol=slack, abs_tol=slack) for a, b in zip(u, v))

    def is_still(self, record: Record) -> bool:
        return self.close(record.end, record.case.start)


def between(case: Case, start: Result | Crash | None, end: Result | Crash) -> Record:
    if isinstance(start, Result):
        case = case._replace(weights=list(start.weights), bias=start.bias or 0.0)
    if isinstance(end, Crash) or isinstance(start, Crash):
        return Record(case, crash=end if isinstance(end, Crash) else start)  # type: ignore[arg-type]
    return Record(case, (*end.weights, end.bias or 0.0))


def observer_of(binding: Binding, terms: Terms) -> Observer:
    features = terms.features or (binding.width if binding.width > 1 else None)
    found = cases(terms.rule, features, binding.labels is not None)
    if not binding.takes("rate") and terms.rule == "delta":  # at rate 1, long runs overflow
        found = [case for case in found if len(case.inputs) <= 3]
    observer = Observer(binding, terms, found)
    if binding.takes("weights") or not binding.takes("epochs"):
        return observer

    # A run of 0 epochs may fail, or may be one of 1. Then we compare 1 with 2, or 2 with 3.
    some = [case for case in observer.fair() if len(case.inputs) == 3][:12]
    tried = [observer._replace(unseen=unseen) for unseen in range(3)]
    moving = (each for each in tried if not all(map(each.is_still, each.records(some))))
    observer = next(moving, None) or next((o for o in tried if o.records(some)), observer)
    return observer._replace(cases=found + list(_near_ties(observer)))


def _near_ties(observer: Observer) -> Iterator[Case]:
    """From a random start no net is near 0, unless we choose x to suit that start."""
    some = observer.fair(2)[:6] * (observer.terms.rule == "perceptron")
    for case, *_ in observer.records(some):
        for net in NEAR if abs(case.weights[0]) > 1e-3 else ():
            x = [(net - case.bias) / case.weights[0]] + [0.0] * (len(case.weights) - 1)
            yield from (case._replace(inputs=[x, x]).rows(range(count)) for count in (1, 2))


def single_steps(observer: Observer) -> list[Record]:
    """Epochs of one row. Where we cannot set the start, earlier steps give us others."""
    binding, singles = observer.binding, [case for case in observer.cases if len(case.inputs) == 1]
    steps = observer.records(singles)
    if binding.takes("weights") or not binding.takes("epochs"):
        return steps
    if observer.terms.rule == "delta" or observer.unseen or draws_its_rows(observer):
        return steps + observer.records(singles, later=1)
    for case in observer.fair(4):
        both = observer.records([case.rows(range(len(case.inputs) - 1)), case])
        if len(both) == 2 and both[0].case.start == both[1].case.start:
            *weights, bias = both[0].end
            last = both[1].case.rows([-1])._replace(weights=weights, bias=bias)
            steps.append(Record(last, both[1].end))
    return steps


def whole_runs(observer: Observer, epochs: int) -> list[Record]:
    """Records of so many epochs, from where a rate of 0 leaves the weights."""
    run, has_rate = observer.binding.run, observer.binding.takes("rate")
    found = []
    for case in observer.fair(4)[::3]:
        case = case._replace(rate=case.rate if has_rate else 1.0)
        start = run(case._replace(rate=0.0), epochs) if has_rate else run(case, 0)
        found.append(between(case, start, run(case, epochs)))
    return [record for record in found if not record.crash]


def draws_its_rows(observer: Observer) -> bool:
    """Does it draw more for more rows or epochs? Or does the seed matter, from the same start?"""
    some = [case for case in observer.fair(4) if len(case.weights) == observer.binding.width][-40:]
    results = [observer.binding.run(case, epochs) for case in some for epochs in (1, 2)]
    if len({result.luck for result in results if isinstance(result, Result)}) > 1:
        return True
    pairs = zip(observer.records(some), observer.records(some, seed=1))
    return any(a.case == b.case and a.end != b.end for a, b in pairs)

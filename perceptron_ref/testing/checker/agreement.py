"""Which conventions explain a set of records?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from .cases import Case, Vector
from .conventions import Convention, conventions
from .records import Observer, Record, draws_its_rows

MAX_SHUFFLED = 4  # rows, for which we try every order
LOW_LOSS = 0.1  # a mean squared error at which a delta rule may have stopped


class Judge(NamedTuple):
    """An observer, and whether its rows may come in any order."""

    observer: Observer
    is_shuffled: bool = False

    @property
    def choices(self) -> list[Convention]:
        binding, terms, *_ = self.observer
        return conventions(terms.rule, terms.learn_bias and bool(binding.sign), binding.labels)

    @property
    def allowed(self) -> list[Convention]:
        return [c for c in self.choices if self.observer.terms.require in (None, str(c))]

    @property
    def cases(self) -> list[Case]:
        return self.observer.fair(MAX_SHUFFLED) if self.is_shuffled else self.observer.fair()

    def orders(self, record: Record, end_of: Callable[[Case], Vector]) -> Iterable[Sequence[int]]:
        """Those orders of the rows in which it would end as it did."""
        rows, close = range(len(record.case.inputs)), self.observer.close
        if not self.is_shuffled:
            return [rows] * close(record.end, end_of(record.case), len(rows))
        return (o for o in permutations(rows) if close(record.end, end_of(record.case.rows(o))))

    def explains(self, record: Record, end_of: Callable[[Case], Vector]) -> bool:
        return not record.crash and (any(self.orders(record, end_of)) or self.has_stopped(record))

    def has_stopped(self, record: Record) -> bool:
        """A delta rule that counts its own epochs may stop when its loss is low."""
        binding, terms, *_ = self.observer
        may_stop = terms.rule == "delta" and binding.takes("epochs")
        return (
            may_stop
            and self.observer.is_still(record)
            and self.choices[0].loss(record.case, record.end) <= LOW_LOSS
        )

    def standing(self, choices: list[Convention], records: Iterable[Record]) -> list[Convention]:
        """The choices that explain every record. It looks no further once there are none."""
        for record in records:
            choices = [c for c in choices if self.explains(record, c.expected)]
            if not choices:
                break
        return choices


def followed(observer: Observer, is_required: bool = True) -> tuple[Judge, list[Convention]]:
    """The conventions that hold in the first epoch: with the rows in order, or else shuffled."""
    for judge in (Judge(observer), Judge(observer, is_shuffled=True)):
        choices = judge.allowed if is_required else judge.choices
        found = judge.standing(choices, map(observer.record, judge.cases))
        if found and (not judge.is_shuffled or _shuffles(judge, found[0])):
            return judge, found
    return Judge(observer), []


def _shuffles(judge: Judge, convention: Convention) -> bool:
    """Some order explains each case. Is it drawn at random, or from the code's own seed?"""
    if draws_its_rows(judge.observer):
        return True
    orders: dict[tuple[int, int], set[Any]] = {}
    for record in judge.observer.records(judge.cases):
        size, found = (
            (len(record.case.inputs), len(record.case.weights)),
            set(judge.orders(record, convention.expected)),
        )
        orders[size] = orders.get(size, found) & found
    is_plain = any(all(tuple(range(s[0]))[::step] in orders[s] for s in orders) for step in (1, -1))
    return all(orders.values()) and not is_plain


def closeness(observer: Observer) -> int:
    """How much of what it does the best convention explains, weights and bias apart."""
    records = observer.records(observer.fair()[:150] + observer.cases[:60])
    return max(
        sum(
            observer.close(end[part], right[part]) * (1 + (right[part] != case.start[part]))
            for case, end, _ in records
            for right in [convention.expected(case)]
            for part in (slice(-1), slice(-1, None))
        )
        for convention in Judge(observer).choices
    )

"""Which conventions explain a set of records?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from typing import Any

from .cases import Case, Vector
from .conventions import Convention
from .records import Observer, Record, draws_its_rows

EndOf = Callable[[Case], Vector]
LOW_LOSS = 0.1  # a mean squared error at which a delta rule may have stopped


def standing(
    observer: Observer, records: Iterable[Record], among: list[Convention] | None = None
) -> list[Convention]:
    """The allowed conventions, or those `among`, that explain every record."""
    found = observer.allowed if among is None else among
    for record in records:
        found = [c for c in found if explains(observer, record, c.expected)]
        if not found:
            break
    return found


def explains(observer: Observer, record: Record, end_of: EndOf) -> bool:
    if record.crash:
        return False
    return any(_orders(observer, record, end_of)) or _has_stopped(observer, record)


def _orders(observer: Observer, record: Record, end_of: EndOf) -> Iterable[Sequence[int]]:
    """Those orders of the rows in which it would end as it did."""
    rows, close = range(len(record.case.inputs)), observer.close
    if not observer.is_shuffled:
        return [rows] * close(record.end, end_of(record.case), len(rows))
    return (o for o in permutations(rows) if close(record.end, end_of(record.case.rows(o))))


def _has_stopped(observer: Observer, record: Record) -> bool:
    """A delta rule that counts its own epochs may stop when its loss is low."""
    may_stop = observer.terms.rule == "delta" and observer.binding.takes("epochs")
    is_still = may_stop and observer.is_still(record)
    return is_still and observer.choices[0].loss(record.case, record.end) <= LOW_LOSS


def followed(observer: Observer, among: list[Convention]) -> tuple[Observer, list[Convention]]:
    """The conventions that hold in the first epoch: with the rows in order, or else shuffled."""
    for each in (observer._replace(is_shuffled=False), observer._replace(is_shuffled=True)):
        found = standing(each, map(each.record, each.judged), among)
        if found and (not each.is_shuffled or _shuffles(each, found[0])):
            return each, found
    return observer, []


def _shuffles(observer: Observer, convention: Convention) -> bool:
    """Some order explains each case. Is it drawn at random, or from the code's own seed?"""
    if draws_its_rows(observer):
        return True
    orders: dict[tuple[int, int], set[Any]] = {}
    for record in observer.records(observer.judged):
        size = len(record.case.inputs), len(record.case.weights)
        found = set(_orders(observer, record, convention.expected))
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
        for convention in observer.choices
    )

"""One subject on all the cases: what we saw, and which conventions explain it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product
from typing import Any

from ...core import Vector
from .cases import Case, cases
from .conventions import Convention
from .subject import Misbehaved, Seen, Subject, close

MAX_SHUFFLED = 4  # rows, for which we try every order


class Trial:
    def __init__(self, subject: Subject, rule: str, features: int | None, tolerance: float) -> None:
        self.subject, self.rule, self.tolerance = subject, rule, tolerance
        self.is_shuffled = False
        self.set_width(features)

    def set_width(self, features: int | None) -> None:
        subject, rule, self.features = self.subject, self.rule, features
        self.cases = cases(rule, features, subject.labels is not None)
        if "weights" not in subject.takes and "epochs" in subject.takes:
            self._find_first_epoch()
            self.cases = self.cases + list(self._near_ties())
        if "rate" not in subject.takes and rule == "delta":  # at rate 1, long runs overflow
            self.cases = [case for case in self.cases if len(case.inputs) <= 3]

    def _find_first_epoch(self) -> None:
        """A run of 0 epochs may fail, or may be one of 1. Then we compare 1 with 2, or 2 with 3."""
        some, works = [case for case in self.cases if len(case.inputs) == 4][:12], []
        for self.subject.first_epoch in range(3):
            seen = self.those_that_run(some)
            if any(not self.is_unchanged(each) for each in seen):
                return
            works += [self.subject.first_epoch] * bool(seen)
        self.subject.first_epoch = (works or [0])[0]

    def _near_ties(self) -> Iterator[Case]:
        """From a random start no net is near 0, unless we choose x to suit that start."""
        some = [
            case for case in self.cases if len(case.inputs) == 2 and len(set(case.targets)) == 2
        ]
        for case, _ in self.those_that_run(some[:6] * (self.rule == "perceptron")):
            for net in (2**-8, -(2**-8)) if abs(case.weights[0]) > 1e-3 else ():
                x = [(net - case.bias) / case.weights[0]] + [0.0] * (len(case.weights) - 1)
                yield case._replace(inputs=[x, list(x)])

    def those_that_run(self, some: Iterable[Case], later: int = 0) -> list[Seen]:
        seen = []
        for case in some:
            with suppress(Misbehaved):
                seen.append(self.subject.seen(case, later))
        return seen

    def allows(self, case: Case) -> bool:
        """A class may find its labels from the data, so it is judged on data that has two."""
        is_too_long = self.is_shuffled and len(case.inputs) > MAX_SHUFFLED
        is_one_class = self.subject.is_class and len(set(case.targets)) == 1
        are_labels = self.subject.labels is None or set(case.targets) <= {0, 1}
        return (
            are_labels
            and self.features in (None, len(case.weights))
            and not (is_too_long or is_one_class)
        )

    def judged(self) -> list[Case]:
        return list(filter(self.allows, self.cases))

    def close(self, u: Vector, v: Vector, rows: int = 1) -> bool:
        return close(u, v, self.tolerance * max(1, rows / 8))  # rounding adds up

    def is_unchanged(self, seen: Seen) -> bool:
        return self.close(seen.end, seen.case.start)

    def agrees(self, seen: Seen, convention: Convention) -> bool:
        rows = range(len(seen.case.inputs))
        orders = permutations(rows) if self.is_shuffled and len(rows) <= MAX_SHUFFLED else [rows]
        return any(self.agrees_in(order, seen, convention) for order in orders)

    def agrees_in(self, order: Sequence[int], seen: Seen, convention: Convention) -> bool:
        return self.close(seen.end, convention.expected(seen.case.rows(order)), len(order))

    def follows(self, convention: Convention, later: int = 0) -> bool:
        """A delta rule that counts its own epochs may stop, now and then, when its loss is low."""
        some = self.judged()[::3] if later else self.judged()
        stops = len(some) // 4 if self.rule == "delta" and "epochs" in self.subject.takes else 0
        for case in some:
            seen = self.subject.seen(case, later)
            if not self.agrees(seen, convention):
                stops -= 1
                if stops < 0 or not self.is_unchanged(seen):
                    return False
        return True

    def followed(self, choices: list[Convention]) -> Convention | None:
        """The convention that holds throughout: with the rows in order, or else shuffled."""
        for self.is_shuffled in (False, True):
            for convention in choices:
                if self.follows(convention) and (not self.is_shuffled or self.shuffles(convention)):
                    return convention
        self.is_shuffled = False
        return None

    def shuffles(self, convention: Convention) -> bool:
        """Some order explains each case. Is it drawn at random, or from the code's own seed?"""
        if self.draws_its_rows():
            return True
        orders: dict[tuple[int, int], set[Any]] = {}
        for seen in self.those_that_run(self.judged()):
            size = len(seen.case.inputs), len(seen.case.weights)
            some = orders.get(size, permutations(range(size[0])))
            orders[size] = {order for order in some if self.agrees_in(order, seen, convention)}
        ranges = {size: tuple(range(size[0])) for size in orders}
        is_plain = any(all(ranges[s][::step] in orders[s] for s in orders) for step in (1, -1))
        return all(orders.values()) and not is_plain

    def draws_with_repeats(self, convention: Convention) -> bool:
        """Is each step right, if a row may be drawn twice and another not at all?"""
        short = [case for case in self.judged() if len(case.inputs) <= 3]
        alike = [case.rows([i] * 3) for case in self.judged() for i in range(len(case.inputs))]
        seen = self.those_that_run(short + alike)
        return all(
            any(self.agrees_in(order, each, convention) for order in product(range(n), repeat=n))
            for each in seen
            for n in [len(each.case.inputs)]
        )

    def is_repeatable(self) -> bool:
        """Does it give the same result when it is called again?"""
        some = [case for case in self.judged() if len(case.inputs) == 4][:30]
        first, self.subject.results = self.those_that_run(some), {}
        return first == self.those_that_run(some)

    def draws_its_rows(self) -> bool:
        """Does it draw more for more rows? Or does the seed matter, from the same start?"""
        if any(len(draws) > 1 for draws in self.subject.next_draws.values()):
            return True
        some = [case for case in self.judged() if len(case.inputs) > 2][:20]
        first, self.subject.seed = self.those_that_run(some), 1
        second, self.subject.seed = self.those_that_run(some), 0
        return any(a.case == b.case and a.end != b.end for a, b in zip(first, second))

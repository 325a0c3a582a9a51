"""Why code that follows no convention may still be right. Each doubt looks at its records."""

from __future__ import annotations

import inspect
from collections.abc import Callable

from .agreement import explains, standing
from .conventions import Convention
from .records import Observer, Record, whole_runs

NO_BIAS = "if it has none, say learn_bias=False (--fixed-bias)"
ROUGHLY = 1e-3


def is_unrepeatable(observer: Observer, records: list[Record]) -> bool:
    some = observer.fair(4)[-30:]
    forgetful = observer.binding._replace(call=inspect.unwrap(observer.binding.call))
    return observer.records(some) != observer._replace(binding=forgetful).records(some)


def hides_its_start(observer: Observer, records: list[Record]) -> bool:
    return not any(map(observer.binding.takes, ["weights", "rate", "epochs"]))


def needs_both_labels(observer: Observer, records: list[Record]) -> bool:
    mixed = [record for record in records if len(set(record.case.targets)) > 1]
    return bool(observer.binding.labels and standing(observer, mixed))


def ignores_its_epochs(observer: Observer, records: list[Record]) -> bool:
    if not observer.binding.takes("epochs") or observer.unseen:
        return False
    is_still = observer.is_still
    return all(map(is_still, records)) and not all(map(is_still, whole_runs(observer, 1)))


def hides_its_bias(observer: Observer, records: list[Record]) -> bool:
    binding = observer.binding
    if not binding.is_guessed or binding.takes("weights") or not observer.terms.learn_bias:
        return False
    if any(r.end[-1] != r.case.bias for r in records) or all(map(observer.is_still, records)):
        return False
    fixed = [choice._replace(learn_bias=False) for choice in observer.choices]
    return not (binding.sign and standing(observer, records, fixed))


def scales_its_inputs(observer: Observer, records: list[Record]) -> bool:
    """Then their size makes no difference, though their sign does."""
    some = observer.fair(4)[-30:] if observer.binding.is_guessed else []

    def is_unchanged(k: int) -> bool:
        others = [case._replace(inputs=[[k * a for a in x] for x in case.inputs]) for case in some]
        pairs = zip(observer.records(some), observer.records(others))
        return all(observer.close(a.end, b.end, 800) for a, b in pairs)

    return is_unchanged(2) and not is_unchanged(-1)


DOUBTS: dict[str, Callable[[Observer, list[Record]], bool]] = {
    "it gives other results when called again, though we seed it": is_unrepeatable,
    "it is not right from zeros, and we cannot see its start": hides_its_start,
    "it is right only with both classes; does it find its labels in the data?": needs_both_labels,
    "the number of epochs that we set has no effect": ignores_its_epochs,
    f"we found no bias in it that moves; {NO_BIAS}": hides_its_bias,
    "it seems to scale its inputs, so its weights are not for ours": scales_its_inputs,
}


def rounding(observer: Observer, records: list[Record]) -> str | None:
    """What to say, if it is right but for too few digits."""
    places = next((n for n in (1, 2) if all(round(x, n) == x for r in records for x in r.end)), 3)
    slack = max(ROUGHLY, 0.51 / 10**places)
    rough = observer._replace(terms=observer.terms._replace(tolerance=slack))
    if observer.terms.tolerance >= slack or not standing(rough, records):
        return None
    or_else = ", or name that as the tolerance" * (slack == ROUGHLY)
    return f"it is right only to {slack:g}; give all the digits{or_else}"


def keeps_its_best(observer: Observer, records: list[Record]) -> bool:
    """Does each epoch end at weights on the right path that are no worse than its last?"""

    def is_a_best(record: Record, meant: Convention) -> bool:
        case, end, _ = record
        path = (meant.expected(case.rows(range(n))) for n in range(len(case.inputs) + 1))
        is_no_worse = meant.loss(case, end) <= 1.01 * meant.loss(case, meant.expected(case))
        is_right = explains(observer, record, meant.expected)
        return is_right or is_no_worse and any(observer.close(end, w) for w in path)

    return any(all(is_a_best(record, c) for record in records) for c in observer.allowed)

"""The third stage: the first hypothesis that explains every record gives the verdict."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from .agreement import MAX_SHUFFLED, Judge, followed
from .binding import Binding
from .calls import SURE, UNLESS_ALWAYS
from .conventions import Convention
from .diagnosis import BOTH, failure, known_bug, likeliest, placed, ratio
from .predictions import fault_of_predict
from .records import Observer, Record, draws_its_rows, is_repeatable, single_steps, whole_runs
from .report import Report, crashed, failed, not_checked, passed

ROUGHLY = 1e-3
NO_BIAS = "if it has none, say learn_bias=False (--fixed-bias)"


def verdict(judge: Judge, following: list[Convention]) -> Report:
    """`following` are the conventions that explain its first epoch."""
    report = (
        _once_it_follows(judge, following) if following else _if_it_follows_none(judge.observer)
    )
    doubts = judge.observer.binding.doubts
    if doubts and report.verdict == "failed":
        return not_checked(f"it is not right as we call it, but {doubts[0]}", report.case)
    return report


def _once_it_follows(judge: Judge, following: list[Convention]) -> Report:
    observer, (binding, terms, *_) = judge.observer, judge.observer
    if binding.width > 1 and not terms.features:
        option = f"features={binding.width} (--features {binding.width})"
        return not_checked(
            f"it is right for {binding.width} features, but cannot take one; say {option}",
            adapter=False,
        )
    if not binding.sign and terms.learn_bias and not binding.takes("weights"):
        return not_checked(f"it is right with no bias, and we found none; {NO_BIAS}", adapter=False)

    later = [observer.record(case, 1) for case in judge.cases[::3] if binding.takes("epochs")]
    lasting = judge.standing(following, later)
    if not lasting:
        return _if_only_one_epoch_is_right(judge, later)
    others = (
        judge.standing(judge.choices, observer.records(judge.cases) + later)
        if terms.require
        else lasting
    )
    if terms.require and len(others) > 1:
        return not_checked("from its own start we met no tie, so cannot tell its rule for ties")
    if fault := fault_of_predict(observer):
        return failed(
            *fault,
            binding,
            ["It learns right, but its predict does not follow its weights."],
            "output",
        )

    notes = [f"labels {binding.labels[0]} and 1"] if binding.is_guessed and binding.labels else []
    notes += ["no bias"] * (not binding.sign)
    notes += [f"its rows shuffled (tried on up to {MAX_SHUFFLED})"] * judge.is_shuffled
    notes += ["no tie seen, so its rule for ties is not known"] * (len(lasting) > 1)
    starts = {record.case.start for record in observer.records(judge.cases[:20])}
    is_short = observer.unseen and len(starts) == len(set(map(len, starts)))
    return passed(lasting[0], notes + ["no update when asked for 1 epoch"] * is_short)


def _if_only_one_epoch_is_right(judge: Judge, later: list[Record]) -> Report:
    for case, _, crash in later:
        if crash:
            return not_checked(f"its first epoch is right, but later it {crash}", case)
    if (restarted := _restarts(judge)) is not None:
        return restarted
    if bug := known_bug(judge, judge.observer.records(judge.cases), later, []):
        return failure(judge, bug, bug, later=1)
    guess = "its rate changes, or it stops early or keeps its best epoch"
    return not_checked(
        f"its first epoch is right, but the next is not the same rule; perhaps {guess}",
        adapter=False,
    )


def _restarts(judge: Judge) -> Report | None:
    """Do three epochs end where one should?"""
    observer = judge.observer
    runs = whole_runs(observer, 3) if observer.binding.takes("epochs") else []
    moved = [run for run in runs if not observer.is_still(run)]
    if not moved or not judge.standing(judge.allowed, runs):
        return None
    lines = ["Three epochs end where one should: after its first epoch, the next changes nothing."]
    return failed(
        "weights reset in each epoch, or only one epoch run",
        moved[0].case,
        observer.binding,
        lines,
        "loop",
    )


def _if_it_follows_none(observer: Observer) -> Report:
    binding, judge = observer.binding, Judge(observer, draws_its_rows(observer))
    records = observer.records(judge.cases)
    if judge.standing(judge.allowed, records):
        return _of_a_crash(binding, [observer.record(case) for case in judge.cases])
    for doubt, may_adapt in _doubts(judge, records):
        return not_checked(doubt, adapter=may_adapt)
    if (restarted := _restarts(judge)) is not None:
        return restarted

    steps = single_steps(observer)
    meant = likeliest(judge, [record for record in records if len(record.case.inputs) <= 8], steps)
    later = observer.records(judge.cases[::3] if binding.takes("epochs") else [], later=1)
    bug = known_bug(judge, records, later, steps)
    scale = ratio(judge, steps, meant, BOTH)
    if not binding.takes("rate") and scale and scale > 0 and abs(scale - 1) > 1e-6:
        return not_checked("it seems to have a rate of its own, which we cannot set")
    if not bug and judge.is_shuffled and judge.standing(judge.allowed, steps):
        return not_checked("each step is right, but it draws its rows at random, and not once each")
    keeps_a_best = (all(_is_a_best(judge, r, c) for r in records) for c in judge.allowed)
    if not bug and binding.takes("epochs") and any(keeps_a_best):
        return not_checked("it seems to keep its best weights, so we cannot see each epoch")

    symptom = placed(judge, records, steps, bug.meant if bug else meant)
    report = failure(judge, bug or symptom, symptom)
    require = observer.terms.require
    if require and (others := followed(observer, is_required=False)[1]):
        first = f'Failed: it follows "{others[0]}", but "{require}" is required.'
        return replace(report, cause=None, text="\n".join([first, *report.text.splitlines()[1:4]]))
    return report


def _of_a_crash(binding: Binding, records: list[Record]) -> Report:
    """It ran on other cases, so unless we guessed, we are calling it as it expects."""
    crashes = [record for record in records if record.crash]
    case, _, crash = crashes[0]
    assert crash
    if (
        binding.labels
        and crash.blame != SURE
        and all(len(set(r.case.targets)) == 1 for r in crashes)
    ):
        return not_checked(f"it is right with both classes, but with only one it {crash}", case)
    has_run = any(len(r.case.weights) == len(case.weights) and not r.crash for r in records)
    return crashed(
        crash,
        case.labelled(binding.labels),
        binding.is_guessed,
        has_run and crash.blame == UNLESS_ALWAYS,
    )


def _doubts(judge: Judge, records: list[Record]) -> Iterator[tuple[str, bool]]:
    """Reasons to think that we called it or read it wrongly; and could an adapter help?"""
    observer, (binding, terms, *_) = judge.observer, judge.observer
    if not is_repeatable(observer):
        yield "it gives other results when called again, though we seed it", True
    if not any(map(binding.takes, ["weights", "rate", "epochs"])):
        yield "it is not right from zeros, and we cannot see its start", True
    mixed = [record for record in records if len(set(record.case.targets)) > 1]
    if binding.labels and judge.standing(judge.allowed, mixed):
        yield (
            "it is right only with both classes; does it find its labels in the data?",
            True,
        )

    is_still = all(map(observer.is_still, records))
    if (
        is_still
        and binding.takes("epochs")
        and not observer.unseen
        and not all(map(observer.is_still, whole_runs(observer, 1)))
    ):
        yield "the number of epochs that we set has no effect", True
    if (
        binding.is_guessed
        and terms.learn_bias
        and not is_still
        and all(r.end[-1] == r.case.bias for r in records)
    ):
        fixed = [choice._replace(learn_bias=False) for choice in judge.choices]
        if not binding.takes("weights") and not (binding.sign and judge.standing(fixed, records)):
            yield f"we found no bias in it that moves; {NO_BIAS}", True

    some = judge.observer.fair(4)[-30:] if binding.is_guessed else []
    doubled = [case._replace(inputs=[[2 * a for a in x] for x in case.inputs]) for case in some]
    pairs = [
        (a, b) for a, b in zip(map(observer.record, some), map(observer.record, doubled)) if a.end
    ]
    if (
        not is_still
        and pairs
        and all(b.end and observer.close(a.end, b.end, 800) for a, b in pairs)
    ):
        yield "it seems to scale its inputs, so its weights are not for ours", True

    places = next((n for n in (1, 2) if all(round(x, n) == x for r in records for x in r.end)), 3)
    slack = max(ROUGHLY, 0.51 / 10**places)
    rough = judge._replace(observer=observer._replace(terms=terms._replace(tolerance=slack)))
    if terms.tolerance < slack and rough.standing(judge.allowed, records):
        or_else = ", or name that as the tolerance" * (slack == ROUGHLY)
        yield f"it is right only to {slack:g}; give all the digits{or_else}", False


def _is_a_best(judge: Judge, record: Record, meant: Convention) -> bool:
    """Did it end at weights on the right path that are no worse than its last?"""
    case, end, _ = record
    path = (meant.expected(case.rows(range(n))) for n in range(len(case.inputs) + 1))
    is_no_worse = meant.loss(case, end) <= 1.01 * meant.loss(case, meant.expected(case))
    is_right = judge.explains(record, meant.expected)
    return is_right or is_no_worse and any(judge.observer.close(end, w) for w in path)

"""The third stage: the first hypothesis that explains every record gives the verdict."""

from __future__ import annotations

from dataclasses import replace

from .agreement import followed, standing
from .calls import SURE, UNLESS_ALWAYS
from .conventions import Convention
from .diagnosis import BOTH, failure, known_bug, likeliest, placed, ratio
from .doubts import DOUBTS, NO_BIAS, keeps_its_best, rounding
from .predictions import fault_of_predict
from .records import MAX_SHUFFLED, Observer, Record, draws_its_rows, single_steps, whole_runs
from .report import Report, crashed, failed, not_checked, passed


def verdict(observer: Observer, following: list[Convention]) -> Report:
    """`following` are the conventions that explain its first epoch."""
    if following:
        report = _once_it_follows(observer, following)
    else:
        report = _if_it_follows_none(observer._replace(is_shuffled=draws_its_rows(observer)))
    if report.verdict == "failed" and (doubts := observer.binding.doubts):
        return not_checked(f"it is not right as we call it, but {doubts[0]}", report.case)
    return report


def _once_it_follows(observer: Observer, following: list[Convention]) -> Report:
    binding, terms, width = observer.binding, observer.terms, observer.binding.width
    if width > 1 and not terms.features:
        why = f"it is right for {width} features, but cannot take one"
        return not_checked(f"{why}; say features={width} (--features {width})", adapter=False)
    if not binding.sign and terms.learn_bias and not binding.takes("weights"):
        return not_checked(f"it is right with no bias, and we found none; {NO_BIAS}", adapter=False)

    later = [observer.record(case, 1) for case in observer.judged[::3] if binding.takes("epochs")]
    lasting = standing(observer, later, following)
    if not lasting:
        return _if_only_one_epoch_is_right(observer, later)
    every = observer.records(observer.judged) + later if terms.require else []
    if every and len(standing(observer, every, observer.choices)) > 1:
        return not_checked("from its own start we met no tie, so cannot tell its rule for ties")
    if fault := fault_of_predict(observer):
        lines = ["It learns right, but its predict does not follow its weights."]
        return failed(*fault, binding, lines, "output")

    notes = [f"labels {binding.labels[0]} and 1"] if binding.is_guessed and binding.labels else []
    notes += ["no bias"] * (not binding.sign)
    notes += [f"its rows shuffled (tried on up to {MAX_SHUFFLED})"] * observer.is_shuffled
    notes += ["no tie seen, so its rule for ties is not known"] * (len(lasting) > 1)
    starts = {record.case.start for record in observer.records(observer.judged[:20])}
    is_short = observer.unseen and len(starts) == len(set(map(len, starts)))
    return passed(lasting[0], notes + ["no update when asked for 1 epoch"] * is_short)


def _if_only_one_epoch_is_right(observer: Observer, later: list[Record]) -> Report:
    for case, _, crash in later:
        if crash:
            return not_checked(f"its first epoch is right, but later it {crash}", case)
    if (restarted := _restarts(observer)) is not None:
        return restarted
    bug = known_bug(observer, observer.records(observer.judged), later, [])
    if bug and not standing(observer, later, [bug.meant]):
        return failure(observer, bug, bug, later=1)
    why = "its first epoch is right, but the next is not the same rule"
    guess = "perhaps its rate changes, or it stops early or keeps its best epoch"
    return not_checked(f"{why}; {guess}", adapter=False)


def _restarts(observer: Observer) -> Report | None:
    """Do three epochs end where one should?"""
    runs = whole_runs(observer, 3) if observer.binding.takes("epochs") else []
    moved = [run for run in runs if not observer.is_still(run)]
    if not moved or not standing(observer, runs):
        return None
    cause = "weights reset in each epoch, or only one epoch run"
    lines = ["Three epochs end where one should: after its first epoch, the next changes nothing."]
    return failed(cause, moved[0].case, observer.binding, lines, "loop")


def _if_it_follows_none(observer: Observer) -> Report:
    records = observer.records(observer.judged)
    if standing(observer, records):  # then all that is wrong is that some cases did not run
        return _of_a_crash(observer)
    for why, holds in DOUBTS.items():
        if holds(observer, records):
            return not_checked(why)
    if advice := rounding(observer, records):
        return not_checked(advice, adapter=False)
    if (restarted := _restarts(observer)) is not None:
        return restarted
    report, require = _diagnosed(observer, records), observer.terms.require
    if require and (others := followed(observer, observer.choices)[1]):
        first = f'Failed: it follows "{others[0]}", but "{require}" is required.'
        return replace(report, cause=None, text="\n".join([first, *report.text.splitlines()[1:4]]))
    return report


def _diagnosed(observer: Observer, records: list[Record]) -> Report:
    has_epochs, steps = observer.binding.takes("epochs"), single_steps(observer)
    meant = likeliest(observer, [each for each in records if len(each.case.inputs) <= 8], steps)
    scale = ratio(observer, steps, meant, BOTH)
    if not observer.binding.takes("rate") and scale and scale > 0 and abs(scale - 1) > 1e-6:
        return not_checked("it seems to have a rate of its own, which we cannot set")
    later = observer.records(observer.judged[::3] if has_epochs else [], later=1)
    bug = known_bug(observer, records, later, steps)
    if not bug and observer.is_shuffled and standing(observer, steps):
        return not_checked("each step is right, but it draws its rows at random, and not once each")
    if not bug and has_epochs and keeps_its_best(observer, records):
        return not_checked("it seems to keep its best weights, so we cannot see each epoch")
    symptom = placed(observer, records, steps, bug.meant if bug else meant)
    return failure(observer, bug or symptom, symptom)


def _of_a_crash(observer: Observer) -> Report:
    binding, records = observer.binding, list(map(observer.record, observer.judged))
    crashes = [(case, crash) for case, _, crash in records if crash]
    case, crash = crashes[0]
    has_one_class = all(len(set(each.targets)) == 1 for each, _ in crashes)
    if binding.labels and has_one_class and crash.blame != SURE:
        return not_checked(f"it is right with both classes, but with only one it {crash}", case)
    has_run = any(len(r.case.weights) == len(case.weights) and not r.crash for r in records)
    is_called_right = has_run and crash.blame == UNLESS_ALWAYS
    return crashed(crash, case.labelled(binding.labels), binding.is_guessed, is_called_right)

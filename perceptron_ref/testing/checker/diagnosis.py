"""For code that follows no convention: which one was meant, what is wrong, and a small case."""

from __future__ import annotations

from functools import partial
from itertools import product
from typing import NamedTuple

from ...core.text import figure
from ...lesson import add_scaled, dot
from .agreement import explains, standing
from .bugs import BUGS, at_rate
from .cases import Case, Vector, fits, simpler
from .conventions import Convention, listed
from .records import Observer, Record
from .report import Report, failed

WEIGHTS, BIAS, BOTH = slice(-1), slice(-1, None), slice(None)
WAYS = {0.0: "not at all", -1.0: "the wrong way", 2.0: "twice as far as is right"}


class Finding(NamedTuple):
    meant: Convention
    part: str | None
    words: str  # the name of a bug, or how the result differs


def known_bug(
    observer: Observer, records: list[Record], later: list[Record], steps: list[Record]
) -> Finding | None:
    """The first that explains every record; or else those of the first epoch, or of one row."""
    rule, right = observer.terms.rule, observer.allowed[0].expected
    at_1 = [step for step in steps if step.case.rate == 1]
    rates = [ratio(observer, at_1, meant, BOTH) or 1 for meant in observer.allowed]
    ends = {name: bug.ends for name, bug in BUGS.items() if bug.rule in (None, rule)}
    ends["ignored rate"] = [at_rate(partial(_constant, k)) for k in rates if 0 < k < 100]
    causes = [name for name in ends if BUGS[name].advice]
    for names, some in [([*ends], records + later), ([*ends], records), (causes, steps)]:
        if standing(observer, some):  # they show no fault
            continue
        some = sorted(some, key=lambda record: explains(observer, record, right))  # to fail early
        for name in names:
            for end, meant in product(ends[name], observer.allowed):
                if all(explains(observer, record, partial(end, meant)) for record in some):
                    return Finding(meant, BUGS[name].part, name)
    return None


def has_a_cause(observer: Observer) -> bool:
    """A quick look, at some short cases."""
    some, epochs = observer.fair(3)[::2], range(1 + observer.binding.takes("epochs"))
    bug = known_bug(observer, [r for n in epochs for r in observer.records(some, n)], [], [])
    return bool(bug and BUGS[bug.words].advice)


def _constant(number: float, case: Case) -> float:
    return number


def _changes(steps: list[Record], meant: Convention) -> list[tuple[Vector, Vector]]:
    """For each step, the change that was made and the one that was due."""
    ends = [(case.start, end, meant.expected(case)) for case, end, _ in steps]
    return [(add_scaled(end, -1, start), add_scaled(due, -1, start)) for start, end, due in ends]


def ratio(observer: Observer, steps: list[Record], meant: Convention, part: slice) -> float | None:
    """How many times as far as is right this part moves, if that is the same in every step."""
    changes = [(made[part], due[part]) for made, due in _changes(steps, meant)]
    k = next((m / d for made, due in changes for m, d in zip(made, due) if abs(d) > 0.01), 1.0)
    holds = all(observer.close(made, [k * d for d in due]) for made, due in changes)
    return k if holds and steps else None


def likeliest(observer: Observer, records: list[Record], steps: list[Record]) -> Convention:
    """A convention that leaves the weights or the bias wholly right comes first; then a plain one.

    So a bias that moves twice is not taken for weights that lack a factor of 2.
    """

    def distance(c: Convention) -> tuple[int, ...]:
        in_steps, in_epochs = _misses(observer, steps, c), _misses(observer, records, c)
        wrong = sum(map(bool, in_steps))
        plainness = c.factor * (wrong < len(in_steps))
        return wrong, plainness, sum(in_steps), bool(in_epochs[0]), sum(in_epochs)

    return min(observer.allowed, key=distance)


def _misses(observer: Observer, records: list[Record], meant: Convention) -> list[int]:
    """How often the weights are wrong, and how often the bias, if it is learned."""
    pairs = [(end, meant.expected(case)) for case, end, _ in records]
    parts = [WEIGHTS, BIAS][: 1 + meant.learn_bias]
    return [sum(not observer.close(a[part], b[part]) for a, b in pairs) for part in parts]


def placed(
    observer: Observer, records: list[Record], steps: list[Record], meant: Convention
) -> Finding:
    """Which part is wrong, as the epochs of one row show it."""

    def how(part: slice) -> str:
        k = ratio(observer, steps, meant, part)
        if k is None:
            return "wrongly"
        k = round(k, 4)
        return WAYS.get(k, f"{figure(k)} times as far as is right")

    close, changes = observer.close, _changes(steps, meant)
    wrong = [step for step in steps if not close(step.end, meant.expected(step.case))]
    if not steps:
        return Finding(meant, None, "wrong weights or bias, for no cause that we know")
    if not wrong:  # within a batch, the weights and the bias do not affect each other
        misses = _misses(observer, records, meant) if meant.batch and meant.learn_bias else [1, 1]
        part = "weights" if not misses[1] else "loop" if misses[0] else "bias"
        return Finding(meant, part, "one row alone is right, but several rows together are not")
    if all(close(made[WEIGHTS], due[WEIGHTS]) for made, due in changes):
        return Finding(meant, "bias", f"the weights are right; the bias moves {how(BIAS)}")
    if meant.learn_bias and all(close(made[BIAS], due[BIAS]) for made, due in changes):
        return Finding(meant, "weights", f"the bias is right; the weights move {how(WEIGHTS)}")

    # If each weight moves by one number times its input, the update is sound and the error is not.
    inputs = [(*step.case.inputs[0], meant.learn_bias) for step in steps]
    is_sound = all(
        close(made, [dot(made, x) / (dot(x, x) or 1) * a for a in x])
        for (made, _), x in zip(changes, inputs)
    )
    scale = ratio(observer, steps, meant, BOTH)
    is_timely = all(any(due) or close(made, due) for made, due in changes)
    if not is_sound or not meant.learn_bias and (is_timely and meant.rule != "delta" or scale):
        return Finding(meant, "weights", f"the weights move {how(WEIGHTS)}")
    if scale is not None:
        return Finding(meant, "output", f"all the steps go {how(BOTH)}")
    nets = [dot(step.case.start, (*step.case.inputs[0], 1)) for step in wrong]
    are_near_0 = max(map(abs, nets)) <= 1
    where = f" for nets from {figure(min(nets))} to {figure(max(nets))}" * are_near_0
    return Finding(meant, "output", f"the net, the output or the error is wrong{where}")


def failure(observer: Observer, finding: Finding, symptom: Finding, later: int = 0) -> Report:
    """The report, with the smallest case that shows the symptom."""
    meant = finding.meant
    shown = symptom.part if finding.part == symptom.part else None
    case, end, _ = wrong = _smallest(observer, meant, shown, later)
    # On one row, the delta rule's styles are all the same.
    style = f"  ({meant})" if meant.rule == "perceptron" or len(case.inputs) > 1 else ""
    lines = [f"Expected  {_result(meant.expected(case))}{style}", f"Actual    {_result(end)}"]
    others = standing(observer, [wrong])
    lines += [f'That is right for "{other}", which other cases rule out.' for other in others[:1]]
    if len(case.inputs) <= 8:
        heads = [case.rows(range(n + 1)) for n in range(len(case.inputs))]
        records = [] if meant.batch or observer.unseen or later else observer.records(heads)
        step = next((r.case for r in records if not explains(observer, r, meant.expected)), case)
        lines += ["The first wrong step should go:", *("  " + s for s in meant.arithmetic(step))]
    how = symptom.words if finding != symptom and finding.part == symptom.part else ""
    return failed(finding.words, case, observer.binding, lines, finding.part, how)


def _smallest(observer: Observer, meant: Convention, part: str | None, later: int) -> Record:
    """Best is a case that no convention explains, where only the part that we blame is wrong."""
    right = {"bias": WEIGHTS, "weights": BIAS}.get(part or "", slice(0))

    def is_wrong(case: Case, against: list[Convention], right: slice) -> bool:
        return any(
            not standing(observer, [record], against)
            and observer.close(record.end[right], meant.expected(record.case)[right])
            for record in observer.records([case], later)
        )

    tests = [(observer.allowed, right), ([meant], right), ([meant], slice(0))]
    case, test = next((c, test) for test in tests for c in observer.judged if is_wrong(c, *test))
    while True:
        smaller = (s for s in simpler(case) if observer.is_fair(s) and fits(s, meant.rule))
        found = next((s for s in smaller if is_wrong(s, *test)), None)
        if found is None:
            return observer.record(case, later)
        case = found


def _result(augmented: Vector) -> str:
    return f"weights {listed(augmented[:-1])}, bias {figure(augmented[-1])}"

"""For code that follows no convention: which one was meant, what is wrong, and a small case."""

from __future__ import annotations

from ...core import Vector
from ...core.text import figure
from .cases import Case, simpler
from .causes import ADVICE, causes
from .conventions import Convention, listed
from .parts import BOTH_MOVE, Finding, in_a_step, in_the_loop, probes, single_steps
from .report import Report, failed, not_checked
from .subject import Seen
from .trial import Trial


def diagnosis(trial: Trial, choices: list[Convention]) -> Report:
    trial.is_shuffled = trial.draws_its_rows()
    subject, steps = trial.subject, single_steps(trial)
    seen = trial.those_that_run(case for case in trial.judged() if len(case.inputs) <= 8)
    ranked = sorted(choices, key=lambda convention: _distance(trial, steps, seen, convention))
    meant, finding, cause = _explanation(trial, steps, seen, ranked)

    is_scaled = (
        finding is not None and finding[1].startswith(BOTH_MOVE) and "as far as" in finding[1]
    )
    if "rate" not in subject.takes and (is_scaled or cause == "ignored rate"):
        return not_checked("it seems to have a rate of its own, which we cannot set")
    if trial.is_shuffled and any(map(trial.draws_with_repeats, choices)):
        return not_checked("each step is right, but it draws its rows at random, and not once each")

    case, end = wrong = _smallest(trial, choices, meant, finding and finding[0])
    if finding is None and len(case.inputs) == 1:
        finding = in_a_step(trial, probes([*steps, wrong], meant), meant)
    # On one row, the delta rule's styles are all the same.
    style = f"  ({meant})" if meant.rule == "perceptron" or len(case.inputs) > 1 else ""
    lines = [f"Expected  {_result(meant.expected(case))}{style}", f"Actual    {_result(end)}"]
    others = [convention for convention in ranked if trial.agrees(wrong, convention)]
    lines += [f'That is right for "{other}", which other cases rule out.' for other in others[:1]]
    if len(case.inputs) <= 8:
        step = _first_wrong_step(trial, wrong, meant)
        lines += ["The first wrong step should go:"] + [
            "  " + line for line in meant.arithmetic(step)
        ]

    if (
        finding is None
        and not trial.is_shuffled
        and all(trial.agrees(step, meant) for step in steps)
    ):
        finding = _in_a_batch(trial, seen, meant) or (
            "loop",
            f"one row alone is right, but {len(case.inputs)} rows together are not",
        )
    part, summary = finding or (None, "wrong weights or bias, for no cause that we know")
    if cause and ADVICE[cause][0] != part:
        part, summary = ADVICE[cause][0], cause
    return failed(summary, case.labelled(subject.labels), subject, lines, cause, part)


def _distance(
    trial: Trial, steps: list[Seen], seen: list[Seen], convention: Convention
) -> tuple[int, ...]:
    """A convention that leaves the weights or the bias wholly right comes first; then a plain one.

    So a bias that moves twice is not taken for weights that lack a factor of 2.
    """
    parts = [slice(-1), slice(-1, None)][: 1 + convention.learn_bias]

    def misses(some: list[Seen]) -> list[int]:
        pairs = [(end, convention.expected(case)) for case, end in some]
        return [sum(not trial.close(a[part], b[part]) for a, b in pairs) for part in parts]

    in_steps, in_epochs = misses(steps), misses(seen)
    wrong_parts = sum(map(bool, in_steps))
    return (
        wrong_parts,
        convention.factor * (wrong_parts < len(parts)),
        sum(in_steps),
        bool(in_epochs[0]),
        sum(in_epochs),
    )


def _explanation(
    trial: Trial, steps: list[Seen], seen: list[Seen], ranked: list[Convention]
) -> tuple[Convention, Finding | None, str | None]:
    for convention in ranked:
        if not all(trial.agrees(each, convention) for each in seen):
            for finding in in_the_loop(trial, seen, convention):
                return convention, finding, None
    named = ((c, cause) for c in ranked for cause in causes(trial, probes(steps, c), seen, c))
    meant, cause = next(named, (ranked[0], None))
    return meant, in_a_step(trial, probes(steps, meant), meant) if steps else None, cause


def _in_a_batch(trial: Trial, seen: list[Seen], meant: Convention) -> Finding | None:
    """Within a batch, the weights and the bias do not affect each other. So one may be right."""
    sides = [("bias", "the weights are", slice(-1)), ("weights", "the bias is", slice(-1, None))]
    found = [
        (
            part,
            f"{other} right for a {meant}, but not the {part}; is only one a mean, or cut short?",
        )
        for part, other, right in sides
        if all(trial.close(end[right], meant.expected(case)[right]) for case, end in seen)
    ]
    return found[0] if len(found) == 1 and meant.batch and meant.learn_bias else None


def _smallest(trial: Trial, choices: list[Convention], meant: Convention, part: str | None) -> Seen:
    """Best is a case that no convention explains, where only the part that we blame is wrong."""
    right = {"bias": slice(-1), "weights": slice(-1, None)}.get(part or "", slice(0))

    def is_wrong(case: Case, against: list[Convention], right: slice) -> bool:
        return any(
            not any(trial.agrees(seen, convention) for convention in against)
            and trial.close(seen.end[right], meant.expected(seen.case)[right])
            for seen in trial.those_that_run([case])
        )

    case, terms = next(
        (case, terms)
        for terms in [(choices, right), ([meant], right), ([meant], slice(0))]
        for case in trial.judged()
        if is_wrong(case, *terms)
    )
    while smaller := next(
        (s for s in simpler(case) if trial.allows(s) and is_wrong(s, *terms)), None
    ):
        case = smaller
    return trial.subject.seen(case)


def _first_wrong_step(trial: Trial, wrong: Seen, meant: Convention) -> Case:
    parts = [wrong.case.rows(range(n + 1)) for n in range(len(wrong.case.inputs))]
    seen = [] if meant.batch or trial.subject.first_epoch else trial.those_that_run(parts)
    return next((each.case for each in seen if not trial.agrees(each, meant)), wrong.case)


def _result(augmented: Vector) -> str:
    return f"weights {listed(augmented[:-1])}, bias {figure(augmented[-1])}"

"""Placing a bug: in the output, the weights, the bias or the loop, and how the result differs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...core.text import figure
from ...lesson import add_scaled, dot
from .cases import Case
from .conventions import Convention
from .subject import Seen, Vector
from .trial import Trial

BOTH_MOVE = "all the steps go"
Finding = tuple[str, str]  # the part, and how it differs
ROWS: dict[str, Callable[[range], Sequence[int]]] = {
    "only the first row is used; is a return or a break inside the loop?": lambda rows: rows[:1],
    "only the last row is used; is the update outside the loop?": lambda rows: rows[-1:],
    "the first row is skipped": lambda rows: rows[1:],
    "the last row is skipped": lambda rows: rows[:-1],
    "every second row is skipped": lambda rows: rows[::2],
    "half of the rows are skipped": lambda rows: rows[: len(rows) // 2],
    "the rows are taken backwards": lambda rows: rows[::-1],
    "it runs two epochs": lambda rows: [*rows, *rows],
    "each row is shown twice": lambda rows: sorted([*rows, *rows]),
}


class Probe(NamedTuple):
    """One example, with the change that the code made and the one that it should have."""

    case: Case
    x: Vector  # with the bias's input: 1, or 0 if the bias is fixed
    target: float
    net: float
    made: Vector
    due: Vector


def single_steps(trial: Trial) -> list[Seen]:
    """Epochs of one row. Where we cannot set the start, an earlier step gives us another."""
    subject, singles = trial.subject, [case for case in trial.cases if len(case.inputs) == 1]
    steps = trial.those_that_run(singles)
    if "weights" in subject.takes or "epochs" not in subject.takes:
        return steps
    if trial.rule == "delta" or subject.first_epoch or trial.draws_its_rows():
        return steps + trial.those_that_run(singles, later=1)
    for case in trial.cases:
        if 1 < len(case.inputs) <= 4:
            seen = trial.those_that_run([case.rows(range(len(case.inputs) - 1)), case])
            if len(seen) == 2 and seen[0].case.weights == seen[1].case.weights:
                *weights, bias = seen[0].end
                steps.append(
                    Seen(seen[1].case.rows([-1])._replace(weights=weights, bias=bias), seen[1].end)
                )
    return steps


def probes(steps: list[Seen], convention: Convention) -> list[Probe]:
    def probe(case: Case, end: Vector) -> Probe:
        start, x = case.start, case.inputs[0]
        made, due = (add_scaled(w, -1, start) for w in (end, convention.expected(case)))
        return Probe(
            case, (*x, convention.learn_bias), case.targets[0], dot(start, (*x, 1)), made, due
        )

    return [probe(*step) for step in steps]


def in_the_loop(trial: Trial, seen: list[Seen], convention: Convention) -> Iterator[Finding]:
    """Faults under which the right steps are taken, but from the wrong start or on other rows."""

    def explains(change: Callable[[Case], Case]) -> bool:
        return all(trial.close(end, convention.expected(change(case))) for case, end in seen)

    def until(case: Case, moves: bool) -> Case:
        ends = [convention.expected(case.rows(range(n))) for n in range(len(case.inputs) + 1)]
        stops = [n for n in range(1, len(ends)) if (ends[n] != ends[n - 1]) == moves]
        return case.rows(range(min(stops, default=len(case.inputs))))

    if all(map(trial.is_unchanged, seen)):
        is_from_zero = not any(any(case.weights) for case, _ in seen)
        doubt = "does a net of 0 count as a mistake" if is_from_zero else "are its results returned"
        yield "loop", f"nothing changed; is the update ever reached, and {doubt}?"
    if explains(lambda case: case._replace(weights=[0.0] * len(case.weights), bias=0.0)):
        yield "loop", "it starts from zeros, and not from the weights and bias that it is given"
    for words, chosen in ROWS.items():
        if explains(lambda case: case.rows(chosen(range(len(case.inputs))))):  # noqa: B023
            yield "loop", words
    for moves, words in [(True, "its first update"), (False, "the first row that is right")]:
        if explains(lambda case: until(case, moves)):  # noqa: B023
            yield "loop", f"the epoch ends at {words}; is a return or a break inside the loop?"


def in_a_step(trial: Trial, found: list[Probe], convention: Convention) -> Finding | None:
    weights, bias, both = slice(-1), slice(-1, None), slice(None)

    def holds(part: slice, change: Callable[[Probe], Vector]) -> bool:
        return all(trial.close(p.made[part], change(p)[part]) for p in found)

    def how(part: slice, moves: str) -> str | None:
        """In words, if this part's change is a multiple of the right one that we can name."""
        ratios = [m / d for p in found for m, d in zip(p.made[part], p.due[part]) if abs(d) > 0.01]
        k = round(ratios[0], 4) if ratios else 0.0
        times = {2: "twice", 0.5: "half"}.get(abs(k), f"{figure(abs(k))} times")
        way = (
            "the wrong way"
            if k == -1
            else f"{times} as far as is right" + ", and the wrong way" * (k < 0)
        )
        factors: dict[str, Callable[[Probe], float]] = {
            way if k else "not at all": lambda p: ratios[0] if ratios else 0.0,
            "by a step that lacks the rate": lambda p: 1 / p.case.rate,
            "by a step that has the rate twice": lambda p: p.case.rate,
            "once for each feature": lambda p: len(p.case.weights),
            "by a mean over the features, not over the examples": lambda p: 1 / len(p.case.weights),
            "by the squared error, not by the error": lambda p: p.target - p.net,
        }
        for words, factor in factors.items():
            if holds(part, lambda p: [factor(p) * d for d in p.due]):  # noqa: B023
                return f"{moves} {words}"
        return None

    def with_net(net: Callable[[Probe], float]) -> bool:
        """Is it the right step for another net?"""
        return holds(
            both, lambda p: [convention.error(net(p), p.target) * p.case.rate * a for a in p.x]
        )

    def is_assigned(part: slice) -> bool:
        moved = [p for p in found if any(p.due)]
        return any(any(p.case.start[part]) for p in moved) and all(
            trial.close(add_scaled(p.case.start, 1, p.made)[part], p.due[part]) for p in moved
        )

    def are_cut(part: slice) -> bool:
        steps = [
            (m, m / p.case.rate if trial.rule == "delta" else m)
            for p in found
            for m in p.made[part]
            if m
        ]
        return any(all(round(m, 9) % 1 == 0 for m in each) for each in zip(*steps))

    def alone(part: slice, subject: str, moves: str) -> str:
        if is_assigned(part):
            return f"the step replaces {subject}; is there an = for a +=?"
        cut = f"{subject} {moves} by whole numbers only; is there an integer division?"
        return how(part, f"{subject} {moves}") or (
            cut if are_cut(part) else f"{subject} {moves} wrongly"
        )

    are_weights_right, is_bias_right = holds(weights, lambda p: p.due), holds(bias, lambda p: p.due)
    if are_weights_right:
        return (
            None
            if is_bias_right
            else ("bias", "the weights are right; " + alone(bias, "the bias", "moves"))
        )

    # If the bias and each weight move by one number times their input, the update is sound.
    is_along_x = holds(both, lambda p: [dot(p.made, p.x) / (dot(p.x, p.x) or 1) * a for a in p.x])
    is_timely = (
        all(any(p.due) or trial.close(p.made, p.due) for p in found) and trial.rule != "delta"
    )
    if (
        convention.learn_bias
        and is_bias_right
        or not convention.learn_bias
        and (is_timely or not is_along_x)
    ):
        right = "the bias is right; " * convention.learn_bias
        if holds(weights, lambda p: [convention.error(p.net, p.target) * p.case.rate] * len(p.x)):
            return (
                "weights",
                right + "each weight moves alike; is its step multiplied by its input?",
            )
        if holds(slice(1), lambda p: p.due):
            return "weights", right + "the first weight is right, but not all; check each index"
        return "weights", right + alone(weights, "the weights", "move")

    scaled = how(both, BOTH_MOVE)
    if scaled:
        return (
            "loop" if "features" in scaled else "output" if convention.learn_bias else "weights"
        ), scaled
    if is_assigned(weights):
        return "weights", "the step replaces the weights; is there an = for a +=?"
    if are_cut(weights) and trial.rule == "delta":
        return "weights", "the weights move by whole numbers only; is there an integer division?"
    if not is_along_x:
        if holds(slice(1), lambda p: p.due):
            return (
                "weights",
                "only the first weight is right; is the error worked out afresh for each?",
            )
        return None
    if with_net(lambda p: p.net - p.case.bias):
        return "output", "the update is right, but the net has no bias in it"
    if with_net(lambda p: p.net - 2 * p.case.bias):
        return "output", "the update is right, but the net has the bias with the wrong sign"
    untied = [p for p in found if p.net]
    if all(
        trial.close(p.made, [p.case.rate * (p.target - (1 if p.net > 0 else -1)) * a for a in p.x])
        for p in untied
    ):
        return (
            "output",
            "its outputs are -1 and 1, but the targets are 0 and 1; see labels (--labels)",
        )
    nets = [p.net for p in found if not trial.close(p.made, p.due)]
    where = f" for nets from {figure(min(nets))} to {figure(max(nets))}" * (
        max(map(abs, nets)) <= 1
    )
    return (
        "output",
        f"the update follows the error, but the net, the output or the error is wrong{where}",
    )

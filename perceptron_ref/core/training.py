"""A rule is an endless stream of steps. This page cuts it into epochs, and decides when to stop."""

from . import TYPE_CHECKING, Examples, Number, Vector, checks
from .checks import INFINITY
from .run import DivergenceError, Run
from .text import figure
from .update import safe_rate
from .weighted import with_weights

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, TypeVar

    from ..lesson import Steps

    Item = TypeVar("Item")


def train(
    run: Run,
    examples: Examples,
    steps: "Steps",
    max_epochs: int,
    *,
    has_cycled: "Callable[[Any, int], bool] | None" = None,
    kept: "Callable[[], Vector] | None" = None,
    unit_of: "Callable[[Any], Any] | None" = None,
) -> Run:
    """Follow the steps until an epoch has no mistake, or they cycle, or the epochs run out.

    kept     gives the weights to answer with, if they are not the last ones
    unit_of  makes the unit, for a rule whose w is not one vector
    """
    for _ in range(checks.integer(max_epochs, "max_epochs", 1)):
        w, updates = one_epoch(run, examples, steps)
        unit = unit_of(w) if unit_of else unit_with(run, examples, w)
        end_epoch(run, unit_with(run, examples, kept()) if kept else unit, updates, updates)
        if updates == 0:
            return finish(run, "converged")
        if has_cycled and has_cycled(w, run.epochs):
            return finish(run, "cycled")
    return finish(run, "limit")


def one_epoch(run: Run, examples: Examples, steps: "Steps") -> "tuple[Vector, int]":
    """Take a step for each example. Return the last w, and the number of updates."""
    updates = 0
    for _, (net, error, w) in zip(examples, steps):  # noqa: B007
        if not -INFINITY < net < INFINITY:
            raise diverged(run, examples, "a net overflowed")
        if error:
            updates += 1
    return w, updates


def repeated(examples: "Sequence[Item]", seed: "int | None") -> "Iterator[Item]":
    """The examples, epoch after epoch, for ever."""
    for epoch in orders(examples, seed):
        for example in epoch:  # noqa: UP028 (`yield from` is slower)
            yield example


def orders(items: "Sequence[Item]", seed: "int | None") -> "Iterator[Sequence[Item]]":
    """The items, again and again: as they are, or with a seed freshly shuffled each time.

    We shuffle by hand, so that a seed means the same everywhere. The shuffle is Fisher and
    Yates's. Its random numbers are the top half of a 64-bit linear congruential generator with
    Knuth's MMIX constants.
    """
    while seed is None:
        yield items
    state = checks.integer(seed, "seed")
    while True:
        order = list(items)
        for i in range(len(order) - 1, 0, -1):
            state = (state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
            j = (state >> 32) % (i + 1)
            order[i], order[j] = order[j], order[i]
        yield order


def cycle_finder(
    w: "Any", seed: "int | None", frozen: "Any" = tuple
) -> "Callable[[Any, int], bool] | None":
    """A function that is told each epoch's last w, and says if an epoch has begun there before.

    To bound the memory, starts after the 1,000th are remembered ever more sparsely.
    A cycle that begins so late is still found, about 0.1% of the epochs later at most.
    """
    starts, next_start = {frozen(w)}, 1

    def has_cycled(w: "Any", epoch: int) -> bool:
        nonlocal next_start
        is_known = frozen(w) in starts
        if epoch == next_start:
            starts.add(frozen(w))
            next_start += 1 + next_start // 1000
        return is_known

    return has_cycled if seed is None else None  # in a new order, the same w may go another way


def unit_with(run: Run, examples: Examples, w: Vector) -> "Any":
    if not checks.are_finite(w):
        raise diverged(run, examples, "a weight overflowed")
    return with_weights(run.unit, w)


def end_epoch(run: Run, unit: object, updates: int, entry: Number) -> None:
    if len(run.history) & (len(run.history) - 1) == 0:  # a power of two: the list is about to grow
        pack(run.history)
    run.history.append(entry)
    run.unit, run.epochs, run.updates = unit, run.epochs + 1, run.updates + updates


def pack(history: "list[Number]") -> None:
    """Copy the floats so that they lie together. Left apart, they cut up MicroPython's heap."""
    for i in range(len(history)):
        history[i] *= 1


def finish(run: Run, outcome: str) -> Run:
    run.outcome = outcome
    pack(run.history)
    while run.steps and run.steps[-1].epoch > run.epochs:
        run.steps.pop()
    return run


def diverged(run: Run, examples: Examples, what: str) -> DivergenceError:
    rate, safe = run.settings["rate"], safe_rate_of(run, examples)
    advice = "The numbers are too large for floats: scale the data down"
    if 0 < safe < rate:
        advice = f"Try the safe rate {figure(safe).lstrip('~')}, or scale the data down"
    error = DivergenceError(f"diverged at rate {figure(rate)}: {what}. {advice}.")
    error.run = finish(run, "diverged")
    return error


def safe_rate_of(run: Run, examples: Examples) -> Number:
    if run.rule in ("normalized", "kernel"):  # their rates do not depend on the inputs
        return 1
    safe = safe_rate([x[:-1] if run.settings["learn_bias"] else x for x, _ in examples])
    return safe / (run.settings["batch_size"] if run.settings.get("form") == "sum" else 1)

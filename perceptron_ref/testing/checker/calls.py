"""Calling other people's code with care: on copies, seeded, and with its result checked."""

from __future__ import annotations

import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

from ...core import checks
from .cases import Case

# Code raises these when it is given arguments of another kind than it expects.
WRONG_CALL = (TypeError, AttributeError, LookupError, ValueError, ImportError, OSError, EOFError)
SURE, UNLESS_GUESSED, UNLESS_ALWAYS, UNKNOWN = range(4)  # when a crash is the code's own fault


class Crash(Exception):
    """The code gave no result that can be compared."""

    def __init__(
        self, what: str, blame: int = UNKNOWN, cause: str | None = None, case: Case | None = None
    ) -> None:
        super().__init__(what)
        self.blame, self.cause, self.case = blame, cause, case


class Result(NamedTuple):
    """The weights may have the bias among them. `luck` shows how far the generators were used."""

    weights: tuple[float, ...]
    bias: float | None
    luck: object


Call = Callable[[Case, int, int], Any]  # a case, its epochs and a seed


def careful(call: Call, labels: tuple[int, int] | None, home: str, owns_rows: bool) -> Call:
    """From a call that gives (weights, bias), one that gives a Result or a Crash, and remembers."""
    known: dict[str, Result | Crash] = {}

    def once(case: Case, epochs: int, seed: int) -> Result:
        given = case.labelled(labels)
        with guarded(seed, home):
            weights, bias = call(given, epochs, seed)
            numpy = getattr(sys.modules.get("numpy"), "random", None)
            luck = random.random(), numpy and numpy.random()
            weights, bias = flat(weights), bias if bias is None else flat(bias)
        if not owns_rows and not _have_the_same_rows(given, case.labelled(labels)):
            what = f"left the inputs as {given.inputs} and the targets as {given.targets}"
            raise Crash(what, SURE, "the caller's rows changed")
        weights = weights * len(case.weights) if weights == [0] else weights  # 0 for all zeros
        weights = _floats(weights, "weights")
        if bias is None:
            return Result(weights, None, luck)
        if len(_floats(bias, "bias")) != 1:
            raise Crash(f"returned {checks.brief(bias)} as its bias", UNLESS_ALWAYS)
        return Result(weights, float(bias[0]), luck)

    def caught(case: Case, epochs: int, seed: int) -> Result | Crash:
        try:
            return once(case, epochs, seed)
        except Crash as crash:
            return crash

    @wraps(caught)
    def remembered(*arguments: Any) -> Result | Crash:
        key = repr(arguments)
        return known.get(key) or known.setdefault(key, caught(*arguments))

    return remembered


def _have_the_same_rows(a: Case, b: Case) -> bool:
    """In any order, since to shuffle them is allowed."""
    if (a.inputs, a.targets) == (b.inputs, b.targets):
        return True
    first, second = (sorted(map(repr, zip(case.inputs, case.targets))) for case in (a, b))
    return first == second


def _floats(numbers: list[Any], name: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, checks.vector(numbers, name)))
    except (TypeError, ValueError, OverflowError) as error:  # a TypeError is for no number at all
        blame = UNLESS_ALWAYS if isinstance(error, TypeError) else SURE
        raise Crash(f"returned a bad result ({error})", blame) from None


def flat(value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if type(value) is list and checks.are_finite_builtins(value):
        return value
    return [x for item in value for x in flat(item)] if checks.is_sequence(value) else [value]


@contextmanager
def guarded(seed: int, home: str) -> Iterator[None]:
    """Seed the generators, and turn any exception into a Crash. `home` is the code's module."""
    random.seed(seed)
    numpy: Any = getattr(sys.modules.get("numpy"), "random", None)
    if numpy:
        numpy.seed(seed)
        fresh = numpy.default_rng
        numpy.default_rng = lambda own=None, **named: fresh(named.get("seed", own) or seed)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)
    try:
        yield
    except Crash:
        raise
    except (Exception, SystemExit) as error:
        raise _crash_from(error, home) from error
    finally:
        if numpy:
            numpy.default_rng = fresh


def _crash_from(error: BaseException, home: str) -> Crash:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    what, names = f"raised {described(error)}", frame.f_globals
    if names.get("__name__") not in (home, "submission"):  # in a library, an adapter or our call
        return Crash(what)
    if isinstance(error, NotImplementedError):
        return Crash(f"is not yet written: it {what}", SURE)
    if type(error) is NameError:
        if {"*", *re.findall(r"'(\w+)'", str(error))} & set(names.get("load_skipped", ())):
            why = first_of(names["load_errors"])
            return Crash(f"{what}, and we did not run the line that sets that name{why}")
        return Crash(what, SURE)
    return Crash(what, UNLESS_ALWAYS if isinstance(error, WRONG_CALL) else UNLESS_GUESSED)


def first_of(load_errors: list[str]) -> str:
    """Words to add to a reason, if a line of the file raised as it was loaded."""
    return "".join(f"; a top-level line raised {error}" for error in load_errors[:1])


def described(error: BaseException) -> str:
    """The exception, and the line of the user's code that it came from."""
    ours = (str(Path(__file__).parent), "<frozen", contextmanager.__code__.co_filename)
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    places = [place for place in places if not place[0].startswith(ours)]
    own = [place for place in places if "site-packages" not in place[0]] or places
    place = f" ({Path(own[-1][0]).name}, line {own[-1][1]})" if own else ""
    return f"{type(error).__name__}: {error}{place}"

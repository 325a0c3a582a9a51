"""The code under test, called with care: on copies, seeded, and with its result checked."""

from __future__ import annotations

import inspect
import math
import random
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...core import checks
from .cases import Case

Vector = Sequence[Any]
NAMES = ("weights", "bias", "inputs", "targets", "rate", "epochs")
# Code raises these when it is given arguments of another kind than it expects.
WRONG_CALL = (TypeError, AttributeError, LookupError, ValueError, ImportError, OSError, EOFError)


class Misbehaved(Exception):
    """The code gave no result that can be compared. Unless `is_sure`, the fault may be ours."""

    def __init__(
        self, case: Case, what: str, is_sure: bool = False, cause: str | None = None
    ) -> None:
        super().__init__(what)
        self.case, self.is_sure, self.cause = case, is_sure, cause


class Seen(NamedTuple):
    """An epoch: the case with the start that it really had, and the weights and bias after it."""

    case: Case
    end: Vector


class Subject:
    """A function. It gets those of NAMES that it asks for, or else the first five in order."""

    is_class = False

    def __init__(self, code: Callable[..., Any], labels: tuple[int, int] | None) -> None:
        self.code, self.labels = code, labels
        self.results: dict[str, Vector | Misbehaved] = {}
        self.first_epoch, self.seed = 0, 0
        self.next_draws: dict[tuple[int, ...], set[object]] = defaultdict(set)
        self.takes: tuple[str, ...] = NAMES[:5]
        self.keywords: set[str] = set()
        with suppress(ValueError, TypeError):  # not everything has a signature
            parameters = inspect.signature(code).parameters
            if {"inputs", "targets"} <= set(parameters) <= set(NAMES):
                self.takes = tuple(parameters)
                self.keywords = {n for n, p in parameters.items() if p.kind == p.KEYWORD_ONLY}
        self.has_bias = "bias" in self.takes or "weights" not in self.takes

    def seen(self, case: Case, later: int = 0) -> Seen:
        """One epoch of the case: the first that we can see, or so many after it."""
        case = case._replace(rate=case.rate if "rate" in self.takes else 1.0)
        case = case._replace(bias=case.bias if "bias" in self.takes else 0.0)
        epoch = self.first_epoch + later
        if "weights" in self.takes and not epoch:
            return Seen(case, self.after(case, 1))
        start: Vector = [0.0] * (len(case.weights) + 1)
        if "epochs" in self.takes or "rate" in self.takes:
            start = self.after(case if "epochs" in self.takes else case._replace(rate=0.0), epoch)
        return Seen(
            case._replace(weights=list(start[:-1]), bias=start[-1]), self.after(case, epoch + 1)
        )

    def after(self, case: Case, epochs: int) -> Vector:
        key = repr((case, epochs, self.seed))
        if key not in self.results:
            try:
                self.results[key] = self._checked(case, epochs)
            except Misbehaved as error:
                self.results[key] = error
        result = self.results[key]
        if isinstance(result, Misbehaved):
            raise result
        return result

    def _checked(self, case: Case, epochs: int) -> Vector:
        given = case.labelled(self.labels)
        try:
            with _seeded(self.seed):
                weights, bias = self.call(given, epochs)
                self.next_draws[len(case.weights), epochs, self.seed].add(_next_draws())
        except Misbehaved as error:
            error.case = case
            raise
        except (Exception, SystemExit) as error:
            is_sure = not isinstance(error, WRONG_CALL) and not self.is_class
            raise Misbehaved(case, f"raised {described(error)}", is_sure) from error

        rows = [
            sorted(map(repr, zip(c.inputs, c.targets))) for c in (given, case.labelled(self.labels))
        ]
        if rows[0] != rows[1] and not self.is_class:  # to shuffle them is allowed
            what = f"left the inputs as {given.inputs} and the targets as {given.targets}"
            raise Misbehaved(case, what, True, "the caller's rows changed")
        try:
            weights = checks.vector(weights, "weights", len(case.weights))
            return tuple(map(float, (*weights, checks.number(bias, "bias"))))
        except Exception as error:  # the weights may be a generator of theirs, which can raise
            is_sure = "not a finite number" in str(error)
            raise Misbehaved(case, f"returned a bad result ({error})", is_sure) from error

    def call(self, case: Case, epochs: int) -> tuple[Any, Any]:
        values = {**case._asdict(), "epochs": epochs}
        in_order = [values[name] for name in self.takes if name not in self.keywords]
        result = self.code(*in_order, **{name: values[name] for name in self.keywords})
        is_pair = isinstance(result, (tuple, list)) and len(result) == 2
        is_pair = is_pair and checks.is_sequence(checks.as_python(result[0]))
        if "bias" not in self.takes and not is_pair and result is not None:
            self.has_bias = False
            return result, 0.0
        if not is_pair:
            raise Misbehaved(case, f"returned {checks.brief(result)}, not a pair (weights, bias)")
        return result[0], result[1]


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed the usual random generators. Afterwards, Python's goes on as it would have."""
    state = random.getstate()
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
    finally:
        random.setstate(state)
        if numpy:
            numpy.default_rng = fresh


def _next_draws() -> object:
    """It tells how far the code has used the generators."""
    numpy = getattr(sys.modules.get("numpy"), "random", None)
    return random.random(), numpy and numpy.random()


def described(error: BaseException) -> str:
    """The exception, and the line of the user's code that it came from."""
    ours = (str(Path(__file__).parent), "<frozen")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(ours)
    ]
    own = [frame for frame in frames if "site-packages" not in frame.filename] or frames
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def close(u: Vector, v: Vector, tolerance: float) -> bool:
    return all(math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance) for a, b in zip(u, v))

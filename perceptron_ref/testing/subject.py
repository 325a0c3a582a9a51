"""The function under test, called with care: on copies, and with its result checked."""

from __future__ import annotations

import math
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core import Vector, checks
from .cases import Case


class Misbehaved(Exception):
    """The function gave no result that can be compared."""

    def __init__(self, case: Case, what: str, cause: str | None = None) -> None:
        super().__init__(what)
        self.case, self.cause = case, cause


class Subject:
    def __init__(self, epoch: Callable[..., Any]) -> None:
        self.epoch = epoch
        self.results: dict[str, Vector] = {}

    def __call__(self, case: Case) -> Vector:
        """The weights that the function returns for the case, followed by the bias."""
        key = repr(case)
        if key not in self.results:
            self.results[key] = self._called(case)
        return self.results[key]

    def _called(self, case: Case) -> Vector:
        given = case.copy()
        try:
            result = self.epoch(*given)
        except (Exception, SystemExit) as error:
            raise Misbehaved(case, f"raised {described(error)}") from error
        if repr((given.inputs, given.targets)) != repr((case.inputs, case.targets)):
            what = f"left the inputs as {given.inputs} and the targets as {given.targets}"
            raise Misbehaved(case, what, "the caller's rows changed")
        if not isinstance(result, (tuple, list)) or len(result) != 2:
            raise Misbehaved(case, f"returned {checks.brief(result)}, not a pair (weights, bias)")
        try:
            weights = checks.vector(result[0], "weights", len(case.weights))
            return tuple(map(float, (*weights, checks.number(result[1], "bias"))))
        except Exception as error:  # the weights may be a generator of theirs, which can raise
            raise Misbehaved(case, f"returned a bad result ({error})") from error


def described(error: BaseException) -> str:
    """The exception, and the line of the user's code that it came from."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    frames = [frame for frame in frames if not frame.filename.startswith("<frozen")]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def close(u: Vector, v: Vector) -> bool:
    return all(math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6) for a, b in zip(u, v))

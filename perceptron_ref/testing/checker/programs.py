"""Other languages: a line of numbers goes in, and a line of numbers comes out."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from . import terms_of
from .binding import Labels
from .calls import SURE, UNKNOWN, Crash
from .cases import Case, cases
from .conventions import conventions

PROTOCOL = """In:  rows features rate bias, the weights, and then each row with its target.
Out: the weights after one epoch, and then the bias."""


def line_in(weights: Any, bias: Any, inputs: Any, targets: Any, rate: Any) -> str:
    rows = [number for x, target in zip(inputs, targets) for number in (*x, target)]
    return line_of([len(inputs), len(weights), rate, bias, *weights, *rows])


def line_of(numbers: Iterable[Any]) -> str:
    return " ".join(repr(float(number) + 0.0).removesuffix(".0") for number in numbers)


def reference_cases(
    rule: str,
    require: str,
    *,
    learn_bias: bool = True,
    labels: Labels | None = None,
    features: int | None = None,
) -> Iterator[tuple[Case, list[float], float]]:
    """The checker's cases, each with its right weights and bias under that convention.

    >>> case, weights, bias = next(reference_cases("perceptron", "fires at >"))
    >>> case
    Case(weights=[0.0], bias=0.0, inputs=[[1.0]], targets=[1.0], rate=1.0)
    >>> weights, bias
    ([1.0], 1.0)
    """
    labels = terms_of(rule, learn_bias, labels, features, require or "").labels
    (right,) = [c for c in conventions(rule, bool(learn_bias), labels) if str(c) == require]
    ends = ((case, right.expected(case)) for case in cases(rule, features, rule == "perceptron"))
    return ((case.labelled(labels), list(end[:-1]), end[-1]) for case, end in ends)


@contextmanager
def running_program(command: str) -> Iterator[Callable[..., Any]]:
    """An epoch function that asks one process, with a line in and a line out for each case."""
    words: Any = shlex.split(command) if os.name == "posix" else command
    pipe, ended = subprocess.PIPE, list[Crash]()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, stderr=errors, text=True, errors="replace"
        )
        source, answers = process.stdin, process.stdout
        assert source and answers

        def epoch(weights: Any, bias: Any, inputs: Any, targets: Any, rate: Any) -> Any:
            line, answer = line_in(weights, bias, inputs, targets, rate), ""
            with suppress(OSError):  # it has ended
                source.write(line + "\n")
                source.flush()
                answer = answers.readline()
            if not answer:
                if not ended:
                    ended.append(_crash(process.wait(), errors, line))
                    ended[0].case = Case(weights, bias, inputs, targets, rate)
                raise ended[0].with_traceback(None)
            try:
                *new, last = map(float, answer.split())
            except ValueError:
                raise Crash(
                    f"answered {answer.strip()[:60]!r}, which is no line of numbers"
                ) from None
            return new, last

        vars(epoch)["is_program"] = True
        try:
            yield epoch
        finally:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _crash(status: int, errors: IO[bytes], line: str) -> Crash:
    errors.seek(max(0, errors.seek(0, os.SEEK_END) - 300))
    words = " ".join(errors.read().decode(errors="replace").splitlines()[-3:]).strip()
    how = f"signal {-status}" if status < 0 else f"exit status {status}"
    with suppress(ValueError):
        how += f" ({signal.Signals(-status).name})"
    what = f"ended with {how} at the line {line[:200]!r}" + f", and said {words!r}" * bool(words)
    if status in (0, 126, 127):  # the last two are a shell's, for a command that it cannot start
        return Crash(what + "; it must start, and answer every line that it reads", UNKNOWN)
    return Crash(what, SURE)

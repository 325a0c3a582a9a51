"""Talking to a person."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from ..quoting import one_line


def say(lines: Iterable[str]) -> None:
    """Print lines that may hold text from a file, which must not steer the terminal."""
    for line in lines:
        print(one_line(line))


def remark(lines: Iterable[str]) -> None:
    """The same, on standard error. If that is closed, they must not land in the output."""
    for line in lines if sys.stderr else ():
        print(one_line(line), file=sys.stderr)

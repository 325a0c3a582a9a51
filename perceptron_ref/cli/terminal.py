"""Talking to a person."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from ..display.document import one_line


def say(lines: Iterable[str], file: TextIO | None = None) -> None:
    """Print lines that may hold text from a file, which must not steer the terminal."""
    for line in lines:
        print(one_line(line), file=file)


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def some(items: Iterable[object], most: int = 12) -> str:
    names = list(map(str, items))
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


@contextmanager
def progress(stage: str) -> Iterator[None]:
    """On a terminal, show the stage and its time so far, once it has taken a second."""
    if not sys.stderr.isatty() or sys.platform == "emscripten":  # Pyodide has no threads
        yield
        return
    done, began = threading.Event(), time.monotonic()

    def tick() -> None:
        line = ""
        while not done.wait(1):
            line = f"{stage}... {time.monotonic() - began:.0f} s"
            print("\r" + line, end="", file=sys.stderr, flush=True)
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()

"""Talking to a person."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from ..display.document import one_line


def say(lines: Iterable[str], file: TextIO | None = None) -> None:
    """Print lines that may hold text from a file, which must not steer the terminal."""
    for line in lines:
        print(one_line(line), file=file)


@contextmanager
def progress(
    stage: str, how_far: Callable[[], str] = str, unless_printing: bool = False
) -> Iterator[None]:
    """On a terminal, show the stage, how far it has got and its time, after its first second."""
    is_seen = sys.stderr is not None and sys.stderr.isatty()
    is_in_the_way = unless_printing and sys.stdout.isatty()
    if not is_seen or is_in_the_way or sys.platform == "emscripten":  # Pyodide has no threads
        yield
        return
    done, began = threading.Event(), time.monotonic()

    def tick() -> None:
        line = ""
        while not done.wait(1):
            parts = [how_far(), f"{time.monotonic() - began:.0f} s"]
            line = f"{stage}... {', '.join(filter(None, parts))}".ljust(len(line))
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

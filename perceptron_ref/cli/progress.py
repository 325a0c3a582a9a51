"""Showing that a long command is still at work."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(stage: str, count: Callable[[], str] | None = None) -> Iterator[None]:
    """On a terminal, show the stage and its time, after its first second.

    A stage that prints as it goes has its own `count`, which shows if the output goes elsewhere.
    """
    is_seen = sys.stderr is not None and sys.stderr.isatty() and not (count and sys.stdout.isatty())
    if not is_seen or sys.platform == "emscripten":  # Pyodide has no threads
        yield
        return
    import threading  # a run with no terminal need not wait for it

    done, began = threading.Event(), time.monotonic()

    def tick() -> None:
        line = ""
        while not done.wait(1):
            parts = [count() if count else "", f"{time.monotonic() - began:.0f} s"]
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

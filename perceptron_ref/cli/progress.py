"""Showing how far a long command has got.

The layers below report nothing, so that their loops stay plain. We look at their variables instead.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..core.run import Log

# For a function's name: how far it has got, from its local variables.
GAUGES: dict[str, Callable[[Any], str]] = {
    "_columns_within_limits": lambda v: f"{len(v['rows'])} rows read",
    "values_of": lambda v: f"column {v['column'].position} of {v['column'].table.layout.width}",
    "averaged": lambda v: f"epoch {v['epoch'] + 1} of {v['epochs']}",
    "add_axis": lambda v: f"column {len(v['self'].coordinates) + 1} of {len(v['sizes'])}",
    "_search": lambda v: f"{len(v['mix'])} nearest points found",
    "exercises": lambda v: f"{len(v['found'])} of {v['count']}",
}


def how_far(thread: int) -> str:
    """From the innermost function of that thread that can tell."""
    frame = sys._current_frames().get(thread)
    while frame:
        with suppress(KeyError):  # it has no gauge, or has only just begun
            return GAUGES[frame.f_code.co_name](frame.f_locals)
        if frame.f_code.co_name.endswith("_rule"):
            for log in [value for value in frame.f_locals.values() if isinstance(value, Log)]:
                return f"{log.run.epochs} epochs of at most {log.max_epochs}"
        frame = frame.f_back
    return ""


@contextmanager
def progress(stage: str, count: Callable[[], str] | None = None) -> Iterator[None]:
    """On a terminal, show the stage, how far it has got and its time, after its first second.

    A stage that prints as it goes has its own `count`, which shows if the output goes elsewhere.
    """
    is_seen = sys.stderr is not None and sys.stderr.isatty() and not (count and sys.stdout.isatty())
    if not is_seen or sys.platform == "emscripten":  # Pyodide has no threads
        yield
        return
    done, began, worker = threading.Event(), time.monotonic(), threading.get_ident()

    def tick() -> None:
        line = ""
        while not done.wait(1):
            parts = [count() if count else how_far(worker), f"{time.monotonic() - began:.0f} s"]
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

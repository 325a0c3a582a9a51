"""Inside a process of `check`: check one file or program, and write down the result."""

from __future__ import annotations

import json
import os
import re
import runpy
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .. import testing
from ..testing import Report
from ..testing.checker.classes import method_of
from ..testing.checker.report import not_checked
from ..testing.checker.subject import described

CLASS_NAMES = {"perceptron": "perceptron|pla", "delta": "adaline|delta|lms|linear|widrow"}


def main(task: str) -> None:
    job = json.loads(task)
    result = Path(job["result"])
    _end_with_the_parent()

    def stage(verdict: str, hint: str = "") -> None:
        """Say what it would mean if the process were to end, or to run out of time, from here."""
        result.write_text(json.dumps({"unfinished": verdict, "hint": hint}))

    check = getattr(testing, f"check_{job['rule']}_rule")
    check = partial(check, **job["options"])
    if job["program"]:
        stage("not checked", "; does it answer each line at once, and flush its output?")
        try:
            with testing.running_program(job["program"]) as epoch:
                report = check(epoch)
        except (OSError, ValueError) as error:
            report = not_checked(f"it could not be started ({error})", adapter=False)
    else:
        report = _checked_file(job, check, stage)
    result.write_text(json.dumps(record_of(report)))
    os._exit(0)  # without waiting for any thread that the file has started


def _end_with_the_parent() -> None:
    """Our standard input is a pipe from the parent. It closes when that ends, however it does."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        os.read(lifeline, 1)
        if hasattr(os, "killpg"):
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _checked_file(job: Any, check: Callable[[Any], Report], stage: Callable[..., None]) -> Report:
    file, adapter, name = Path(job["file"]), job["adapter"], job["function"]
    sys.argv = [str(file)]
    sys.path.append(str(file.absolute().parent))  # last, so that a neighbour shadows nothing
    stage("not checked", ", in its imports or its top-level lines")
    try:
        words = (
            re.findall(r"\w+", Path(adapter).read_text("utf-8")) if adapter else [name or "epoch"]
        )
        module = testing.load_definitions(file, words)
        if not (adapter or name or callable(getattr(module, "epoch", None))):
            module = testing.load_definitions(
                file, re.findall(r"class +(\w+)", file.read_text("latin-1"))
            )
    except SyntaxError as error:
        return Report("failed", f"Failed: the file did not load: {described(error)}.")
    except (OSError, ValueError, LookupError, TypeError) as error:
        return not_checked(f"the file did not load: {described(error)}", adapter=False)

    errors = "".join(f"; a top-level line raised {error}" for error in module.load_errors[:1])
    code: Any = getattr(module, name or "epoch", None)
    if adapter:
        try:
            code = partial(runpy.run_path(adapter)["epoch"], module)
        except Exception as error:
            return not_checked(f"the adapter has no epoch function that loads ({described(error)})")
    elif not name and not callable(code):
        own = [c for c in vars(module).values() if method_of(c) and c.__module__ == module.__name__]
        named = [c for c in own if re.search(CLASS_NAMES[job["rule"]], c.__name__.lower())]
        if len(named or own) > 1:
            names = ", ".join(c.__name__ for c in named or own)
            return not_checked(
                f"it has several classes ({names}); name one with --function", adapter=False
            )
        code = (named or own or [None])[0]
    if not callable(code):
        return not_checked(
            f"it has no function named {name or 'epoch'}, and no class with fit or train; "
            f"see --function{errors}"
        )

    is_one_epoch = not (adapter or method_of(code)) and not name
    stage(
        "failed" if is_one_epoch else "not checked",
        "" if is_one_epoch else "; does it train until no error is left?",
    )
    report = check(code)
    if errors and "NameError" in report.text:
        return not_checked(
            report.text.splitlines()[0].partition(": ")[2].rstrip(".") + errors, adapter=False
        )
    return report


def record_of(report: Report) -> dict[str, Any]:
    names = ("ok", "verdict", "convention", "part", "cause")
    found = {name: getattr(report, name) for name in names}
    return {**found, "case": report.case and report.case._asdict(), "report": str(report)}

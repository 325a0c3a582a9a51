"""The check command."""

from __future__ import annotations

import json
import signal
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from ..testing.checker.files import check_files, files_among
from .progress import progress
from .terminal import remark, say

OPTIONS = (
    "function",
    "adapter",
    "program",
    "timeout",
    "labels",
    "features",
    "require",
    "tolerance",
)
REPORTED = ("ok", "verdict", "convention", "part", "cause")


def run(options: Namespace) -> int:
    given = {name: getattr(options, name) for name in OPTIONS}
    given["learn_bias"] = not options.fixed_threshold
    reports = check_files(options.rule, options.files, **given)
    count, verdicts = len(files_among(options.files, options.adapter)) or 1, Counter[str]()
    with _signals_as_exits(), closing(reports):
        for number in range(1, count + 1):
            with progress(f"Checking {number} of {count}"):
                name, report = next(reports)
            verdicts[report.verdict] += 1
            first, *rest = report.text.splitlines()
            if options.json:
                record = {"file": name, **{key: getattr(report, key) for key in REPORTED}}
                record.update(case=report.case and report.case._asdict(), report=report.text)
                print(json.dumps(record))
            else:
                say([f"{name}: {first}", *(rest if count == 1 else [])])
            sys.stdout.flush()
    if count > 1:
        unknown = f", {verdicts['not checked']} not checked" * bool(verdicts["not checked"])
        summary = f"{verdicts['passed']} of {count} passed{unknown}."
        remark([f"{summary} Check a file alone for its report."])
    return 1 if verdicts["failed"] else 2 if verdicts["not checked"] else 0


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """So that we stop our processes before we end."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {}
    with suppress(ValueError):  # only the main thread gets signals
        for number in [n for n in numbers if signal.getsignal(n) == signal.SIG_DFL]:
            before[number] = signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

"""The check command: each file in a process of its own, with a time limit."""

from __future__ import annotations

import glob
import json
import os
import signal
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..testing import Report
from ..testing.checker import check_options
from .check_one import record_of
from .progress import progress
from .terminal import remark, say

# The package's folder replaces the working one on the path, where a random.py might be lying.
CHILD = (
    "import sys; sys.path = [p for p in sys.path if p] + [sys.argv[1]]; "
    f"from {__package__}.check_one import main; main(sys.argv[2])"
)
HOME = Path(__file__).parents[len(str(__package__).split("."))]
Running = set["subprocess.Popen[bytes]"]


def run(options: Namespace) -> int:
    job = _job(options)
    adapter = options.adapter and Path(options.adapter).resolve()
    files = [f for name in options.files for f in _files(name) if f.resolve() != adapter]
    if bool(files) == bool(options.program):
        raise ValueError("give files to check, or a --program, and not both")
    names = list(map(str, files)) or [options.program]

    running: Running = set()
    verdicts: Counter[str] = Counter()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, 8))
    try:
        with _signals_as_exits():
            records = pool.map(lambda name: _checked({**job, "file": name}, running), names)
            for number, name in enumerate(names, 1):
                with progress(f"Checking {number} of {len(names)}"):
                    record = next(records)
                verdicts[record["verdict"]] += 1
                first, *rest = record["report"].splitlines()
                if options.json:
                    print(json.dumps({"file": name, **record}))
                else:
                    say([f"{name}: {first}", *(rest if len(names) == 1 else [])])
                sys.stdout.flush()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in list(running):
            _stop(process)
    if len(names) > 1:
        unknown = f", {verdicts['not checked']} not checked" * bool(verdicts["not checked"])
        summary = f"{verdicts['passed']} of {len(names)} passed{unknown}."
        remark([f"{summary} Check a file alone for its report."])
    return 1 if verdicts["failed"] else 2 if verdicts["not checked"] else 0


def _job(options: Namespace) -> dict[str, Any]:
    if not 0 < options.timeout <= 86400:
        raise ValueError("--timeout: must be above 0 seconds, and at most a day")
    if options.adapter and not os.path.isfile(options.adapter):
        raise ValueError(f"{options.adapter}: is not a file")
    check_options(options.rule, options.features, options.require, options.tolerance)
    settings = {name: getattr(options, name) for name in ("features", "require", "tolerance")}
    settings["learn_bias"] = not options.fixed_threshold
    if options.labels:
        if options.rule != "perceptron":
            raise ValueError("--labels is for the perceptron rule")
        settings["labels"] = list(map(int, options.labels.split(",")))
    names = ("rule", "function", "adapter", "program", "timeout")
    return {"options": settings, **{name: getattr(options, name) for name in names}}


def _files(name: str) -> list[Path]:
    """A file, the files in a folder, or those that match a wildcard which the shell has left."""
    found = []
    for path in map(
        Path, [name] if os.path.exists(name) else sorted(glob.glob(name, recursive=True))
    ):
        inside = [file for file in sorted(path.rglob("*")) if file.suffix in (".py", ".ipynb")]
        inside = [
            file for file in inside if not any(p[0] == "." for p in file.relative_to(path).parts)
        ]
        found += inside if path.is_dir() else [path]
    if not found:
        raise ValueError(f"{name}: is not a file, or a folder with .py or .ipynb files in it")
    return found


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


def _checked(job: dict[str, Any], running: Running) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder, "result.json")
        process = subprocess.Popen(
            [sys.executable, "-B", "-c", CHILD, HOME, json.dumps({**job, "result": str(result)})],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "MPLBACKEND": "Agg"},  # a plot opens no window
            start_new_session=True,
        )
        running.add(process)
        try:
            why = f"it ended its process early, with exit status {process.wait(job['timeout'])}"
        except subprocess.TimeoutExpired:
            why = f"it was still running at the time limit of {job['timeout']:g} s"
        finally:
            _stop(process)
            running.discard(process)
        record = {"unfinished": "not checked", "hint": ", before the check began"}
        with suppress(OSError, ValueError):
            record = json.loads(result.read_bytes())
    if "unfinished" not in record:
        return record
    verdict, text = record["unfinished"], f"{why}{record['hint']}"
    return record_of(Report(verdict, f"{verdict.capitalize()}: {text}{'.' * (text[-1] != '?')}"))


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if hasattr(os, "killpg"):  # along with whatever it started
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    process.wait()
    if process.stdin:
        process.stdin.close()

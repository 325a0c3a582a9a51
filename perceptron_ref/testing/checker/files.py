"""Checking many files: each in a process of its own, with a time limit."""

from __future__ import annotations

import glob
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import terms_of
from .cases import Case
from .report import Report

# The package's folder replaces the working one on the path, where a random.py might be lying.
CHILD = (
    "import sys; sys.path = [p for p in sys.path if p] + [sys.argv[1]]; "
    f"from {__name__.rpartition('.')[0]}.one_file import main; main(sys.argv[2])"
)
HOME = Path(__file__).absolute().parents[__name__.count(".")]
Running = set["subprocess.Popen[bytes]"]


def check_files(
    rule: str,
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = (),
    *,
    function: str | None = None,
    adapter: str | os.PathLike[str] | None = None,
    program: str | None = None,
    timeout: float = 10,
    **options: Any,
) -> Generator[tuple[str, Report], None, None]:
    """Yield each file's path and Report. This runs the files, and is no sandbox.

    A path is a file, a folder or a wildcard. A `program` is a command to check in place of files.
    The other options are those of `check_perceptron_rule`.
    """
    if not 0 < timeout <= 86400:
        raise ValueError("--timeout: must be above 0 seconds, and at most a day")
    if adapter and not os.path.isfile(adapter):
        raise ValueError(f"{adapter}: is not a file")
    job: dict[str, Any] = {
        "terms": terms_of(rule, **options)._asdict(),
        "function": function,
        "timeout": timeout,
    }
    job.update(adapter=adapter and os.fspath(adapter), program=program)
    names = files_among([paths] if isinstance(paths, (str, os.PathLike)) else paths, adapter)
    if bool(names) == bool(program):
        raise ValueError("give files to check, or a --program, and not both")
    return _reports(job, names or [str(program)])


def _reports(job: dict[str, Any], names: list[str]) -> Generator[tuple[str, Report], None, None]:
    running: Running = set()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, 8))
    try:
        yield from zip(
            names, pool.map(lambda name: _checked({**job, "file": name}, running), names)
        )
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in list(running):
            _stop(process)


def files_among(paths: Iterable[Any], adapter: Any) -> list[str]:
    """Files, the files in folders, and those that match a wildcard; but not the adapter."""
    found = []
    for name in map(os.fspath, paths):
        matches = [name] if os.path.exists(name) else sorted(glob.glob(name, recursive=True))
        files = [file for path in map(Path, matches) for file in _inside(path)]
        if not files:
            raise ValueError(f"{name}: is not a file, or a folder with .py or .ipynb files in it")
        found += [
            str(file)
            for file in files
            if not (adapter and file.resolve() == Path(adapter).resolve())
        ]
    return found


def _inside(path: Path) -> list[Path]:
    files = [file for file in sorted(path.rglob("*")) if file.suffix in (".py", ".ipynb")]
    shown = [file for file in files if not any(p[0] == "." for p in file.relative_to(path).parts)]
    return shown if path.is_dir() else [path]


def _checked(job: dict[str, Any], running: Running) -> Report:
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
            why = f"it was still running at the time limit of {job['timeout']:g} s (see --timeout)"
        finally:
            _stop(process)
            running.discard(process)
        record: Any = {"unfinished": "not checked", "hint": ""}
        why = why if result.exists() else f"our own process did not get as far as the file: {why}"
        with suppress(OSError, ValueError):
            record = json.loads(result.read_bytes())
    if "unfinished" not in record:
        return Report(**{**record, "case": record["case"] and Case(*record["case"])})
    verdict, text = record["unfinished"], f"{why}{record['hint']}"
    return Report(verdict, f"{verdict.capitalize()}: {text}{'.' * (text[-1] != '?')}")


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if hasattr(os, "killpg"):  # along with whatever it started
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    process.wait()
    if process.stdin:
        process.stdin.close()

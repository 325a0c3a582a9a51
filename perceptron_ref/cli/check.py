"""The check command: each file in a process of its own, with a time limit."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from .check_one import failure
from .terminal import say

# The package's folder replaces the working one on the path, where a random.py might be lying.
CHILD = (
    "import sys; sys.path = [p for p in sys.path if p] + [sys.argv.pop(1)]; "
    "from perceptron_ref.cli.check_one import main; main(*sys.argv[1:])"
)


def run(options: Namespace) -> int:
    if not 0 < options.timeout <= 86400:
        raise ValueError("--timeout: must be above 0 seconds, and at most a day")
    files = [file for name in options.files for file in _python_files(Path(name))]
    running: set[subprocess.Popen[bytes]] = set()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool, passed = ThreadPoolExecutor(min(cores or 1, 8)), 0
    try:
        records = pool.map(lambda file: _checked(file, options, running), files)
        for file, record in zip(files, records):
            passed += record["ok"]
            first, *rest = record["report"].splitlines()
            if options.json:
                print(json.dumps({"file": str(file), **record}))
            else:
                say([f"{file}: {first}", *(rest if len(files) == 1 else [])])
            sys.stdout.flush()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in list(running):
            _stop(process)
    if len(files) > 1:
        print(
            f"{passed} of {len(files)} passed. Check a file alone for its report.", file=sys.stderr
        )
    return 0 if passed == len(files) else 1


def _python_files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    files = [file for file in files if not any(p[0] == "." for p in file.relative_to(path).parts)]
    if not files or not path.exists():
        raise ValueError(f"{path}: is not a file, or a folder with .py files in it")
    return files


def _checked(file: Path, options: Namespace, running: set[subprocess.Popen[bytes]]) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder, "result.json")
        bias = "fixed" if options.fixed_threshold else "learned"
        arguments = [Path(__file__).parents[2], options.rule, file, options.function, bias, result]
        process = subprocess.Popen(
            [sys.executable, "-B", "-c", CHILD, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        running.add(process)
        try:
            status = process.wait(options.timeout)
            return json.loads(result.read_bytes())
        except subprocess.TimeoutExpired:
            return failure(f"it was still running at the time limit of {options.timeout:g} s")
        except (OSError, ValueError):
            return failure(f"it ended its process early, with exit status {status}")
        finally:
            _stop(process)
            running.discard(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if hasattr(os, "killpg"):  # along with whatever it started
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    process.wait()

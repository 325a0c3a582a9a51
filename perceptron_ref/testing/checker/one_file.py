"""Inside a process of `check_files`: check one file or program, and write down the result."""

from __future__ import annotations

import ast
import json
import os
import re
import runpy
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from . import check, terms_of
from .adapters import suggestion
from .binding import Terms
from .calls import described, first_of
from .loading import DEFINITIONS, load_definitions, source_of
from .names import REQUIRED, ROLES, roles_of
from .programs import running_program
from .report import Report, not_checked
from .shapes import is_plain, method_of

RULE_NAMES = {"perceptron": "perceptron|pla", "delta": "adaline|delta|lms|linear|widrow"}


def main(task: str) -> None:
    job = json.loads(task)
    result, terms = Path(job["result"]), terms_of(**job["terms"])
    _end_with_the_parent()

    def stage(verdict: str, hint: str = "") -> None:
        """Say what it would mean if the process were to end, or to run out of time, from here."""
        result.write_text(json.dumps({"unfinished": verdict, "hint": hint}))

    if job["program"]:
        stage("not checked", "; does it answer each line at once, and flush its output?")
        try:
            with running_program(job["program"]) as epoch:
                report = check(epoch, terms)
        except (OSError, ValueError) as error:
            report = not_checked(f"it could not be started ({error})", adapter=False)
    else:
        report = _checked_file(Path(job["file"]), job["adapter"], job["function"], terms, stage)
    result.write_text(json.dumps(asdict(report)))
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


def _checked_file(
    file: Path, adapter: str | None, name: str | None, terms: Terms, stage: Callable[..., None]
) -> Report:
    sys.argv = [str(file)]
    sys.path.append(str(file.absolute().parent))  # last, so that a neighbour shadows nothing
    stage("not checked", ", in its imports or its top-level lines")
    code: Any
    try:
        if adapter:
            code = load_definitions(file, re.findall(r"\w+", Path(adapter).read_text("utf-8")))
        else:
            code = _named(file, name) if name else _chosen(file, terms.rule)
    except SyntaxError as error:
        return Report("failed", f"Failed: the file did not load: {described(error)}.")
    except (OSError, ValueError, LookupError, TypeError) as error:
        return not_checked(f"the file did not load: {described(error)}", adapter=False)
    if isinstance(code, Report):
        return code
    if adapter:
        try:
            code = partial(runpy.run_path(adapter)["epoch"], code)
        except Exception as error:
            return not_checked(f"the adapter has no epoch function that loads ({described(error)})")

    if getattr(code, "__name__", "") == "epoch" and not name and is_plain(code):
        stage("failed")
    else:
        stage("not checked", "; does it train until no error is left?")
    return check(code, terms)


def _named(file: Path, name: str) -> Any:
    module = load_definitions(file, [name])
    errors = first_of(module.load_errors)
    code = getattr(module, name, None)
    return code if callable(code) else not_checked(f"it has no function named {name}{errors}")


def _chosen(file: Path, rule: str) -> Any:
    """`epoch`; or else the one class with fit or train; or the one function that trains."""
    if not isinstance(epoch := _named(file, "epoch"), Report):
        return epoch
    source = source_of(file)
    nodes = {
        n.name: n for s in source.statements for n in ast.walk(s) if isinstance(n, ast.ClassDef)
    }
    functions = {n.name: _roles(n) for n in source.statements if isinstance(n, ast.FunctionDef)}
    trainers = [name for name in functions if {"inputs", "targets", "epochs"} <= functions[name]]
    drafts = [name for name in source.broken if name[0].isupper() or not nodes and not trainers]
    module = load_definitions(file, [*nodes, *drafts])
    found = [name for name in nodes if method_of(getattr(module, name, None))] or trainers
    found = [name for name in found if re.search(RULE_NAMES[rule], name.lower())] or found
    if len(found) == 1:
        return _named(file, found[0]) if found[0] in trainers else getattr(module, found[0])

    others = found or [name for name in functions if set(ROLES[:4]) - {"bias"} <= functions[name]]
    if others:
        why = f"it has no function named epoch; name one with --function: {', '.join(others)}"
        return not_checked(why)
    errors = first_of(module.load_errors)
    report = not_checked(f"it has no function named epoch, and no class with fit or train{errors}")
    definitions = [node for node in source.statements if isinstance(node, DEFINITIONS)]
    if not definitions:
        return report
    likeliest = max(definitions, key=lambda node: (_learns(node), len(ast.dump(node))))
    return replace(report, text=report.text + suggestion(_named(file, likeliest.name)))


def _roles(function: ast.FunctionDef) -> set[str]:
    names = [argument.arg for argument in function.args.args + function.args.kwonlyargs]
    return set(roles_of(dict.fromkeys(names, REQUIRED), ROLES).values())


def _learns(node: ast.FunctionDef | ast.ClassDef) -> bool:
    return bool(re.search("|".join(["fit|train|learn", *RULE_NAMES.values()]), node.name.lower()))

"""Inside a process of `check`: load one file, check its function, and write down the result."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ..testing import Report, check_delta_rule, check_perceptron_rule
from ..testing.subject import described


def main(rule: str, file: str, function: str, bias: str, result: str) -> None:
    destination = Path(result).absolute()
    destination.write_text(json.dumps(_checked(rule, Path(file), function, bias == "learned")))
    os._exit(0)  # without waiting for any thread that the file has started


def failure(why: str) -> dict[str, Any]:
    return _record(Report(False, None, None, None, f"Failed: {why}."))


def _checked(rule: str, file: Path, function: str, learn_bias: bool) -> dict[str, Any]:
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__, sys.argv = str(file), [str(file)]
    sys.path.append(str(file.absolute().parent))  # last, so that a neighbour shadows nothing
    try:
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        return failure(f"the file did not load: {described(error)}")
    epoch = getattr(module, function, None)
    if not callable(epoch):
        return failure(f"it has no function named {function}; see --function")
    check = check_perceptron_rule if rule == "perceptron" else check_delta_rule
    return _record(check(epoch, learn_bias=learn_bias))


def _record(report: Report) -> dict[str, Any]:
    verdict = {"ok": report.ok, "convention": report.convention, "cause": report.cause}
    return {**verdict, "case": report.case and report.case._asdict(), "report": str(report)}

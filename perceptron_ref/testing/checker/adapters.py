"""An adapter to start from, for code that we could not call."""

from __future__ import annotations

import inspect
from typing import Any

from .names import REQUIRED, ROLES, roles_of
from .shapes import defaults_of, method_of

GIVEN = {role: role for role in ROLES[2:]} | {"width": "len(inputs[0])"}


def suggestion(code: Any) -> str:
    """Lines to add to a report. An adapter or a program has no definition, so gets none."""
    if not (inspect.isclass(code) or inspect.isfunction(code)) or hasattr(code, "is_program"):
        return ""
    name = code.__name__
    lines = [f"weights, bias = module.{name}({_arguments(code)})", "return weights, bias"]
    if inspect.isclass(code):
        methods = [n for n, f in vars(code).items() if inspect.isfunction(f) and n[0] != "_"]
        longest = max(methods, key=lambda n: len(vars(code)[n].__code__.co_code), default="fit")
        method = method_of(code) or longest
        call = f"model.{method}({_arguments(getattr(code, method, None), 1)})"
        lines = [
            f"model = module.{name}({_arguments(code)})",
            call,
            "return model.weights, model.bias",
        ]
    return (
        "\nAn adapter can say how to call it. For check --adapter, change these lines to fit:"
        "\n  def epoch(module, inputs, targets, rate, epochs):"
        + "".join(f"\n      {line}" for line in lines)
        + "\nIn Python, pass such a function without `module`."
    )


def _arguments(function: Any, skip: int = 0) -> str:
    defaults = dict(list(defaults_of(function).items())[skip:])
    roles = roles_of(defaults, GIVEN if inspect.isclass(function) else ROLES[2:])
    shown = [name for name in defaults if name in roles or defaults[name] is REQUIRED]
    return ", ".join(f"{name}={GIVEN.get(roles.get(name, ''), '...')}" for name in shown)

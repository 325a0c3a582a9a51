"""How to call a function, and how to call a class with fit(X, y) or train(X, y)."""

from __future__ import annotations

import importlib
import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ...core import checks
from .calls import UNLESS_ALWAYS, Call, Crash, flat
from .cases import Case
from .names import REQUIRED, ROLES, SETTINGS, arguments, doubts_about, is_named, roles_of

Values = Callable[[Case, int, int], "dict[str, Any]"]  # one for each role, in this call
PROBE_EPOCHS = 13  # a number that no code has by chance


class Shape(NamedTuple):
    call: Call  # gives the weights, and the bias or None
    roles: dict[str, str]  # of the names that we set
    doubts: list[str]
    bias_name: str = ""  # if we guessed what it holds
    model: Call | None = None  # gives the trained instance


def method_of(code: object) -> str | None:
    names = [name for name in ("fit", "train") if callable(getattr(code, name, None))]
    return names[0] if names and inspect.isclass(code) else None


def defaults_of(function: Callable[..., Any]) -> dict[str, Any]:
    with suppress(ValueError, TypeError):  # not everything has a signature
        return {
            p.name: REQUIRED if p.default is p.empty else p.default
            for p in inspect.signature(function).parameters.values()
            if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        }
    return {}


def in_arrays(values: Values, library: str) -> Values:
    def converted(case: Case, epochs: int, seed: int) -> dict[str, Any]:
        found, array = values(case, epochs, seed), importlib.import_module(library).asarray
        found["targets"] = case.targets if library == "torch" else found["targets"]
        return found | {role: array(found[role]) for role in ("weights", "inputs", "targets")}

    return converted


def is_plain(function: Callable[..., Any]) -> bool:
    """Is it called as the docs say, with no guess? That is by our names, or with five in order."""
    names = set(defaults_of(function))
    return {"inputs", "targets"} <= names <= set(ROLES) or _takes_five(function)


def _takes_five(function: Callable[..., Any]) -> bool:
    defaults = defaults_of(function)
    roles = roles_of(defaults, ROLES)
    with suppress(ValueError):  # it has no signature
        try:
            inspect.signature(function).bind(*ROLES[:5])
        except TypeError:
            return False
    is_in_order = all(roles.get(name, role) == role for name, role in zip(defaults, ROLES[:5]))
    return is_in_order or not {"inputs", "targets"} <= set(roles.values())


def of_function(function: Callable[..., Any], values: Values, probe: Case) -> Shape:
    defaults, in_order = defaults_of(function), ROLES[:5] if _takes_five(function) else ()
    defaults = dict(list(defaults.items())[len(in_order) :])
    roles = roles_of(defaults, SETTINGS[1:] if in_order else ROLES[2:] + ROLES[:2] + SETTINGS[2:])
    takes = {*in_order, *roles.values()}
    _check_known(defaults, roles)
    if not {"inputs", "targets"} <= takes:
        raise Crash("takes no inputs and targets under names that we know")
    doubts = doubts_about(defaults, roles)
    if not is_plain(function) and "epochs" not in takes:
        if "weights" not in takes:
            raise Crash("has no number of epochs that we can set")
        doubts += ["we took it for one epoch"] * (getattr(function, "__name__", "") != "epoch")
    is_by_position = not in_order and any(
        p.kind == p.POSITIONAL_ONLY for p in inspect.signature(function).parameters.values()
    )

    def called(case: Case, epochs: int, seed: int) -> Any:
        given = values(case, epochs, seed)
        named = arguments(defaults, roles, given)
        if is_by_position:
            return function(*named.values())
        return function(*[given[role] for role in in_order], **named)

    # Where we guess, a history or a count may follow the weights, or the weights and the bias.
    first = None if "bias" in takes else called(probe.copy(), 2, 0)
    has_parts = first is None or _has_parts(first, 9)
    has_bias = first is None or has_parts and _is_a_bias(first[1], first[0], probe)
    most = 2 if is_plain(function) else 9

    def call(case: Case, epochs: int, seed: int) -> tuple[Any, Any]:
        result = called(case, epochs, seed)
        if not has_parts:
            return result, None
        if not _has_parts(result, most) or has_bias and result[1] is None:
            what = f"returned {checks.brief(result)}, not a pair (weights, bias)"
            raise Crash(what, UNLESS_ALWAYS)
        return result[0], result[1] if has_bias else None

    bias = "" if is_plain(function) else next((n for n in roles if roles[n] == "bias"), "bias")
    return Shape(call, dict(zip(in_order, in_order)) | roles, doubts, bias)


def _has_parts(result: Any, most: int) -> bool:
    """Is it the weights and more? They may be a plain 0, before they have learned."""
    is_long = isinstance(result, (tuple, list)) and 2 <= len(result) <= most
    return is_long and (
        checks.is_sequence(checks.as_python(result[0]))
        or repr(result[0]) in ("0", "0.0")
        and isinstance(result, tuple)
    )


def _is_a_bias(value: Any, weights: Any, probe: Case) -> bool:
    is_number = not isinstance(value, list) and len(flat(value)) == 1
    return is_number and len(flat(weights)) == len(probe.weights)


def _check_known(defaults: dict[str, Any], roles: dict[str, str]) -> None:
    given = arguments(defaults, roles, dict.fromkeys(roles.values()))
    for name, default in defaults.items():
        if default is REQUIRED and name not in given:
            raise Crash(f"needs an argument that we do not know, {name}")


def of_class(code: Any, values: Values, probe: Case) -> Shape:
    method, made = str(method_of(code)), defaults_of(code)
    _check_known(made, roles_of(made, SETTINGS))
    passed = values(probe.copy(), PROBE_EPOCHS, 0)
    sample = code(**arguments(made, roles_of(made, SETTINGS), passed))
    taught = defaults_of(getattr(sample, method))
    if len(taught) < 2 or roles_of(dict(list(taught.items())[:2]), ["rate", "epochs"]):
        raise Crash(f"has a {method} that does not take X and y")
    taught = dict(list(taught.items())[2:])

    # Numbers that the class sets for itself are settings too.
    own = {**vars(code), **getattr(sample, "__dict__", {})}
    own = {n: v for n, v in own.items() if type(v) in (int, float) and v and math.isfinite(v)}
    own = {n: v for n, v in own.items() if n not in made and not n.startswith("__")}
    own = {n: v for n, v in own.items() if v not in (probe.rate, PROBE_EPOCHS)}
    roles = roles_of({**own, **made, **taught}, SETTINGS)
    _check_known(taught, roles)
    if "epochs" not in roles.values():
        raise Crash("has no number of epochs that we can set")

    def trained(case: Case, epochs: int, seed: int) -> Any:
        given = values(case, epochs, seed)
        model = code(**arguments(made, roles, given))
        for name in own:
            if roles.get(name) in ("rate", "epochs"):
                setattr(model, name, given[roles[name]])
        getattr(model, method)(given["inputs"], given["targets"], **arguments(taught, roles, given))
        return model

    width = len(probe.weights)
    model = trained(probe.copy(), 2, 0)
    weights = _attributes(model, "weights", (width, width + 1))
    if not weights:
        raise Crash(f"keeps no {width} weights under a name that we know")
    biases = _attributes(model, "bias", (1,)) * (len(flat(getattr(model, weights[0]))) == width)
    biases = [name for name in biases if name != weights[0]]
    bias = "".join(biases[:1])

    def call(case: Case, epochs: int, seed: int) -> tuple[Any, Any]:
        model = trained(case, epochs, seed)
        return getattr(model, weights[0]), getattr(model, bias) if bias else None

    unknown = {n: v for n, v in own.items() if n != bias and not is_named(n, "bias")}
    unknown = {n: v for n, v in unknown.items() if v not in (width, width + 1)}
    found = dict.fromkeys(weights, "weights") | dict.fromkeys(biases, "bias")
    doubts = doubts_about({**unknown, **made, **taught}, roles) + doubts_about({}, found)
    return Shape(call, roles | {"X": "inputs", "y": "targets"}, doubts, bias, trained)


def _attributes(model: Any, role: str, sizes: tuple[int, ...]) -> list[str]:
    """The names for this role that hold so many numbers. Two names for one value count as one."""
    for choice in (0, 1):
        values = {n: getattr(model, n) for n in dir(model) if is_named(n, role, choice)}
        values = {n: flat(v) for n, v in values.items() if v is not None and not callable(v)}
        if found := {repr(v): n for n, v in values.items() if len(v) in sizes}:
            return list(found.values())[::-1]
    return []

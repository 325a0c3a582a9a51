"""The usual names of arguments and attributes, and the role that each one has."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

# Each role has its usual names, and second choices that count only if it is vacant.
# Names are compared in lower case, and without underscores. docs/testing.md lists them too.
COUNT = "(n|no|num|number|max|total)?(of)?"
NAMES = {
    "inputs": ("xs?|xtrain|trainx|(training)?inputs|samples", "(training)?data|features"),
    "targets": ("ys?|ytrain|trainy|targets?|labels", "ts?|d|outputs"),
    "weights": ("w|wts?|weights?|weightvector|coefs?", "theta"),
    "bias": ("b|bias|intercept|w0|wb|biasweight", "threshold|theta"),
    "rate": ("eta0?|lr|stepsize|(l|learn|learning)?rate", "alpha|mu"),
    "epochs": (f"{COUNT}(epochs?|iters?|itr|iterations?)(limit|left|num|count)?", "threshold"),
    "width": (f"{COUNT}(inputs?|features?|weights)(size|dims?|num|count|length)?|dims?|size", ""),
    "activation": ("activat(or|ion|ionfunc|ionfunction)", ""),
    "has_bias": ("(use|has|with|fit)?(bias|intercept)", ""),
    "seed": ("seed|random(state|seed)", ""),
    "batch": ("batchsize", ""),
    "stop": ("tol|tolerance|precision|epsilon|(mse|error)threshold|(allowed|min|max)error", ""),
    "off": ("margin|momentum|(lr|weight)?decay|l[12]|lambda", "threshold"),
    "harmless": ("shuffle|verbose|verbosity|debug", ""),
}
ROLES = ("weights", "bias", "inputs", "targets", "rate", "epochs")  # of a case and its run
SETTINGS = tuple(NAMES)[4:]
REQUIRED: Any = type("Required", (), {})()  # in place of a default


def is_named(name: str, role: str, choice: int = 0) -> bool:
    pattern = NAMES[role][choice]
    return bool(pattern and re.fullmatch(pattern, name.lower().replace("_", "")))


def roles_of(defaults: Mapping[str, Any], wanted: Iterable[str]) -> dict[str, str]:
    """The role of each name that has one of those wanted."""
    roles: dict[str, str] = {}
    for choice in (0, 1):
        for role in wanted:
            names = [n for n in defaults if n not in roles and is_named(n, role, choice)]
            if not choice or role == "off" or role not in roles.values():
                roles.update({n: role for n in names if _could_be(role, defaults[n], choice)})
    return roles


def _could_be(role: str, default: Any, choice: int) -> bool:
    """A second choice needs a default that fits: alpha=0 is no rate, and threshold=1 no limit."""
    if choice and role == "epochs":
        return type(default) is int and default > 5
    if choice and role == "rate":
        return not isinstance(default, (int, float)) or default > 0
    return role != "bias" or not isinstance(default, bool)


def arguments(defaults: Mapping[str, Any], roles: Mapping[str, str], values: Any) -> dict[str, Any]:
    """The values for those names that we set. The others keep their defaults."""
    return {n: values[roles[n]] for n in defaults if n in roles and _is_set(roles[n], defaults[n])}


def _is_set(role: str, default: Any) -> bool:
    if role in ("stop", "batch"):
        return default is not None
    if role == "has_bias":
        return default is False or type(default) in (int, float) and not default
    if role == "off":
        return isinstance(default, (int, float))
    return default is REQUIRED if role == "activation" else role != "harmless"


def doubts_about(defaults: Mapping[str, Any], roles: Mapping[str, str]) -> list[str]:
    """Reasons to think that we may have misread these names."""
    doubts = []
    for role in ROLES:
        names = [name for name in roles if roles[name] == role]
        doubts += [f"{' and '.join(names)} could each be its {role}"] * (len(names) > 1)
    for name, default in defaults.items():
        is_zero = default is None or isinstance(default, (int, float, str)) and not default
        if (
            roles.get(name) in (None, "off", "activation")
            and not is_zero
            and default is not REQUIRED
        ):
            doubts.append(f"we do not know what its setting {name} does")
    return doubts

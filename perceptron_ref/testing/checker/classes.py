"""A class with fit(X, y) or train(X, y), called through a short table of usual names."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable
from typing import Any

from ...core import checks
from .cases import Case
from .subject import Misbehaved, Subject

# Names are compared in lower case, and without underscores.
COUNT = "(n|no|num|number|max|total)?(of)?"
ARGUMENTS = {
    "rate": "eta0?|lr|alpha|mu|stepsize|(l|learn|learning)?rate",
    "epochs": f"{COUNT}(epochs?|iters?|itr|iterations?)(limit|left|num|count)?",
    "width": f"{COUNT}(inputs?|features?|weights)(size|dims?|num|count|length)?|dims?|size",
    "activation": "activat(or|ion|ionfunc|ionfunction)",
    "bias": "(use|has|with|fit)?(bias|intercept)",
    "seed": "seed|random(state|seed)",
    "batch": "batchsize",
    "off": "threshold|margin|momentum|(lr|weight)?decay|l[12]|lambda",
    "stop": "tol|tolerance|precision|epsilon|(mse|error)threshold|(allowed|min|max)error",
}
WEIGHTS, BIAS = "w|wts?|weights?|weightvector|coefs?", "b|bias|intercept|w0|wb|biasweight"
# Where its bias may be, and the input that it weighs: -1 makes it a threshold, and 0 no bias.
LAYOUTS = [("first", 1), ("last", 1), ("first", -1), ("last", -1), ("first", 0), ("last", 0)]


def method_of(code: object) -> str | None:
    names = [name for name in ("fit", "train") if callable(getattr(code, name, None))]
    return names[0] if names and inspect.isclass(code) else None


def _matches(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(pattern, name.lower().replace("_", "")))


def _meaning(name: str, value: object) -> str | None:
    if name == "threshold" and type(value) is int and value > 5:  # a limit, as in "threshold=100"
        return "epochs"
    return next((key for key, pattern in ARGUMENTS.items() if _matches(pattern, name)), None)


class ClassSubject(Subject):
    """It picks its own start. `layout` counts only if the bias is kept among the weights."""

    is_class = True

    def __init__(
        self,
        code: Any,
        labels: tuple[int, int] | None,
        layout: tuple[str, int],
        rule: str,
        learn_bias: bool,
    ) -> None:
        super().__init__(code, labels)
        self.layout, self.method, self.has_bias = layout, str(method_of(code)), True
        self.takes = ("inputs", "targets", "rate", "epochs")
        self.uses_layout, self.rule, self.learn_bias = False, rule, learn_bias
        # Code that has numpy at hand expects its arrays.
        names = getattr(inspect.unwrap(getattr(code, self.method)), "__globals__", {}).values()
        homes = {
            str(getattr(v, "__name__" if inspect.ismodule(v) else "__module__", "")) for v in names
        }
        self.library = next((name for name in ("torch", "numpy") if name in homes), None)

    def call(self, case: Case, epochs: int) -> tuple[Any, Any]:
        width = len(case.weights)
        values = {
            "rate": case.rate,
            "epochs": epochs,
            "width": width,
            "activation": self.activation,
            "bias": self.learn_bias,
            "seed": 1 + self.seed,
            "stop": 0,
            "off": 0,
            "batch": 1,
        }
        found: set[str] = set()
        model = self.code(**self.arguments(self.code, 0, values, found, case))
        train = getattr(model, self.method)
        arguments = self.arguments(train, 2, values, found, case)
        for name, value in list(getattr(model, "__dict__", {}).items()):
            meaning = _meaning(name, value)
            if meaning in {"rate", "epochs"} - found and isinstance(value, (int, float)) and value:
                setattr(model, name, values[meaning])
                found.add(meaning)
        if "epochs" not in found:
            raise Misbehaved(case, "has no number of epochs that we can set")
        if "rate" not in found:
            self.takes = ("inputs", "targets", "epochs")

        data: Any = case.inputs, [int(t) for t in case.targets] if self.labels else case.targets
        if self.library:
            array = getattr(sys.modules[self.library], "asarray")  # noqa: B009
            data = array(case.inputs), array(data[1] if self.library == "numpy" else case.targets)
        train(*data, **arguments)
        return self.learned(model, case)

    def activation(self, net: Any) -> Any:
        """For a class that asks its caller for one."""
        return net if self.rule == "delta" or not self.labels else 1 if net > 0 else self.labels[0]

    def arguments(
        self, function: Callable[..., Any], skip: int, values: Any, found: set[str], case: Case
    ) -> dict[str, Any]:
        arguments, parameters = {}, list(inspect.signature(function).parameters.values())
        if len(parameters) < skip or any(
            _meaning(p.name, None) in ("rate", "epochs") for p in parameters[:skip]
        ):
            raise Misbehaved(case, f"has a {self.method} that does not take X and y")
        for parameter in parameters[skip:]:
            meaning = _meaning(parameter.name, parameter.default)
            is_required = parameter.default is parameter.empty
            is_wanted = {
                "stop": parameter.default is not None,
                "off": isinstance(parameter.default, (int, float)),
                "batch": parameter.default is not None,
                "activation": is_required,
                "bias": not is_required and not parameter.default,
            }
            if meaning and is_wanted.get(meaning, True):
                arguments[parameter.name] = values[meaning]
                found.add(meaning)
            elif is_required and "VAR" not in parameter.kind.name:
                raise Misbehaved(case, f"needs an argument that we do not know, {parameter.name}")
        return arguments

    def learned(self, model: Any, case: Case) -> tuple[Any, Any]:
        def numbers(pattern: str) -> list[list[Any]]:
            values = [getattr(model, name) for name in dir(model)[::-1] if _matches(pattern, name)]
            return [_flat(value) for value in values if value is not None and not callable(value)]

        width = len(case.weights)
        weights = next(
            (w for w in numbers(WEIGHTS) + numbers("theta") if len(w) in (width, width + 1)), None
        )
        if weights is None:
            raise Misbehaved(case, f"keeps no {width} weights under a name that we know")
        if len(weights) > width:
            self.uses_layout, (place, sign) = True, self.layout
            bias = weights.pop(0 if place == "first" else -1)
            return weights, sign * bias
        biases = [bias[0] for bias in numbers(BIAS) if len(bias) == 1]
        biases += [
            -threshold[0]
            for threshold in numbers("threshold|theta" if numbers(WEIGHTS) else "threshold")
            if len(threshold) == 1
        ]
        self.has_bias = bool(biases)
        return weights, (biases or [0.0])[0]


def _flat(value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    return [x for item in value for x in _flat(item)] if checks.is_sequence(value) else [value]

"""The first stage: from a function or a class to one callable, with our doubts about it."""

from __future__ import annotations

import importlib.util
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from .calls import SURE, UNLESS_ALWAYS, Call, Crash, Result, careful, flat, guarded
from .cases import Case
from .names import is_named
from .shapes import Shape, Values, in_arrays, is_plain, method_of, of_class, of_function

Labels = tuple[int, int]


class Terms(NamedTuple):
    """What the code is checked for."""

    rule: str
    learn_bias: bool = True
    labels: Labels | None = None
    features: int | None = None
    require: str | None = None
    tolerance: float = 1e-6


class Binding(NamedTuple):
    """One way to call the code and to read its result."""

    call: Call  # gives a Result or a Crash
    labels: Labels | None
    width: int  # the least that it can take
    roles: dict[str, str]
    doubts: list[str]
    is_guessed: bool
    predictions: Callable[[Case, int], list[list[float]]] | None
    place: int | None = None  # of the bias among the weights
    sign: int = 1  # -1 if it keeps a threshold, and 0 if it has no bias

    def takes(self, role: str) -> bool:
        return role in self.roles.values()

    def run(self, case: Case, epochs: int, seed: int = 0) -> Result | Crash:
        """The weights and the bias after so many epochs."""
        given = case._replace(bias=self.sign * case.bias if self.takes("bias") else 0.0)
        result: Result | Crash = self.call(given, epochs, seed)
        if isinstance(result, Crash):
            return result
        weights, size = list(result.weights), len(case.weights) + (self.place is not None)
        if len(weights) != size:
            return Crash(f"gave {len(weights)} weights, and not {size}", UNLESS_ALWAYS)
        bias = result.bias if self.place is None else weights.pop(self.place)
        return Result(tuple(weights), self.sign * (bias or 0.0) + 0.0, result.luck)


def is_guessed(code: Any) -> bool:
    return bool(method_of(code)) or not is_plain(code)


def bindings(code: Any, terms: Terms, labels: Labels | None) -> list[Binding]:
    """Each reading of the code with these labels, the likeliest first. With none, raise a Crash."""
    function = getattr(code, method_of(code) or "", code)
    if getattr(getattr(function, "__code__", None), "co_names", ()) == ("NotImplementedError",):
        raise Crash("is not yet written: it raises NotImplementedError", SURE, case=_probe(1))

    # The first width and form of data that it can take; or else where it is most to blame.
    widths, failures = [terms.features] if terms.features else range(1, 6), []
    for width in widths:
        for values in _ways_to_give(function, terms, labels, is_guessed(code)):
            found, crash = _probed(code, terms, labels, values, _probe(width))
            if not crash:
                return found
            failures += [(found, crash)] * (width == widths[0])
    found, crash = min(failures, key=lambda failure: failure[1].blame)
    if not found:
        raise Crash(str(crash), crash.blame, case=_probe(widths[0]).labelled(labels))
    return found


def _probed(
    code: Any, terms: Terms, labels: Labels | None, values: Values, probe: Case
) -> tuple[list[Binding], Crash | None]:
    """The readings that one call shows, and its crash if it had one."""
    home = str(getattr(getattr(code, method_of(code) or "", code), "__module__", ""))
    shape_of, width = of_class if method_of(code) else of_function, len(probe.weights)
    try:
        with guarded(0, home):
            shape = shape_of(code, values, probe.labelled(labels))
    except Crash as error:
        return [], error
    shape = shape._replace(call=careful(shape.call, labels, home, is_guessed(code)))
    result = shape.call(probe, 2, 0)
    extra = len(result.weights) - width if isinstance(result, Result) else 0
    crash = result if isinstance(result, Crash) else None
    crash = Crash("gave too many weights") if extra > 1 else crash  # as + does to lists

    has_bias = "bias" in shape.roles.values() or getattr(result, "bias", None) is not None
    is_among = extra > 0 and not has_bias and "weights" not in shape.roles.values()
    doubts = shape.doubts + _keeps_a_bias_among_its_weights(shape, probe)
    predict = shape.model and partial(_predictions, shape.model, values, labels, home)
    first = Binding(shape.call, labels, width, shape.roles, doubts, is_guessed(code), predict)
    readings = _readings(shape, is_among, has_bias, terms)
    return [first._replace(place=place, sign=sign) for place, sign in readings], crash


def _probe(width: int) -> Case:
    """Any rule must learn from it, whatever its start."""
    inputs = [[x] * width for x in (1.0, -1.0, 1.0, -1.0, 2.0, 2.0, 0.5)]
    return Case([0.0] * width, 0.0, inputs, [1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0], 3 / 256)


def _ways_to_give(
    function: Any, terms: Terms, labels: Labels | None, is_guessed: bool
) -> list[Values]:
    """As lists, or as arrays. Where we guess, arrays come first if it has them at hand."""

    def activation(net: Any) -> Any:
        return net if terms.rule == "delta" or not labels else 1 if net > 0 else labels[0]

    def values(case: Case, epochs: int, seed: int) -> dict[str, Any]:
        found = dict(case._asdict(), epochs=epochs, seed=1 + seed, width=len(case.weights))
        found.update(activation=activation, has_bias=terms.learn_bias, stop=0, off=0, batch=1)
        return found | ({"targets": list(map(int, case.targets))} if labels and is_guessed else {})

    names = getattr(inspect.unwrap(function), "__globals__", {}).values()
    homes = [getattr(v, "__name__" if inspect.ismodule(v) else "__module__", "") for v in names]
    library = next((name for name in ("torch", "numpy") if name in homes), None)
    if library and is_guessed:
        return [in_arrays(values, library), values]
    return [values] + [in_arrays(values, "numpy")] * bool(importlib.util.find_spec("numpy"))


def _readings(shape: Shape, is_among: bool, has_bias: bool, terms: Terms) -> list[tuple[Any, int]]:
    if is_among:
        return [(place, s) for s in (1, -1, 0)[: 3 - terms.learn_bias] for place in (0, -1)]
    if not has_bias or not shape.bias_name:
        return [(None, int(has_bias))]
    signs = [1, -1] if is_named(shape.bias_name, "bias") else [-1, 1]
    may_be_other = not shape.model and "bias" not in shape.roles.values()  # such as a loss
    return [(None, sign) for sign in signs + [0] * may_be_other]


def _keeps_a_bias_among_its_weights(shape: Shape, probe: Case) -> list[str]:
    """Given weights and no bias, does it move one more weight than there are inputs?"""
    if "weights" in shape.roles.values() and "bias" not in shape.roles.values():
        longer = probe._replace(weights=[*probe.weights, 0.0])
        for result in (shape.call(longer.rows([row]), 1, 0) for row in (0, 2)):
            if isinstance(result, Result) and any(result.weights[len(probe.weights) :]):
                return ["it seems to keep a bias among its weights"]
    return []


def _predictions(
    trained: Call, values: Values, labels: Labels | None, home: str, case: Case, epochs: int
) -> list[list[float]]:
    """What `predict` says of the case's rows, for each way of asking that it answers.

    It may take all the rows or one, and may expect the bias's input to be among them.
    """
    found: list[list[float]] = []
    with suppress(Crash), guarded(0, home):
        predict = trained(case.labelled(labels), epochs, 0).predict
        for before, after in [([], []), ([1.0], []), ([], [1.0]), ([-1.0], []), ([], [-1.0])]:
            rows = case._replace(inputs=[before + x + after for x in case.inputs])
            for ask in (predict, lambda inputs: list(map(predict, inputs))):
                found.append([])
                with suppress(Exception):
                    found[-1] = list(map(float, flat(ask(values(rows.copy(), 0, 0)["inputs"]))))
    return found

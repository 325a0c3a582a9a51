"""The DATA of `trace` and `separable`: a gate, a truth table or a file, read exactly."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from typing import Any

from .. import AND, NAND, NOR, NOT, OR, SUB, XOR, truth_table
from ..data import read_examples
from ..data.cells import folded, in_order, rough_number
from ..data.examples import Examples
from ..data.wording import some
from .files import reading_options

GATES: dict[str, Any] = {
    "AND": AND,
    "OR": OR,
    "NOT": NOT,
    "NAND": NAND,
    "NOR": NOR,
    "SUB": SUB,
    "XOR": XOR,
}
MAX_INPUTS = 12


def examples_named(options: Namespace, task: str | None) -> Examples:
    name = options.data
    if name == "-" or os.path.exists(name):
        reading = {**reading_options(options), "gaps": options.gaps or "ask"}
        return read_examples(name, task=task, exact=True, **reading)
    if name.upper() in GATES:
        inputs, targets = truth_table(GATES[name.upper()], 1 if name.upper() == "NOT" else 2)
    elif re.fullmatch("[01]+", name):
        n = len(name).bit_length() - 1
        if len(name) != 2**n or not 1 <= n <= MAX_INPUTS:
            raise ValueError(
                f"a truth table has 2, 4, 8, ... or {2**MAX_INPUTS} outputs, not {len(name)}"
            )
        inputs, targets = truth_table(lambda x: 0, n)[0], tuple(map(int, name))
    else:
        raise ValueError(f"{name}: is not a file, a gate ({some(GATES)}) or a table such as 0110")
    if options.target or options.features or options.drop or options.categories:
        raise ValueError("--target, --features, --drop and --categories are for files")
    names: list[Any] = [f"x{i + 1}" for i in range(len(inputs[0]))]
    about = {"features": names, "target": "target", "task": "classify", "notes": [], "lines": []}
    return Examples(inputs=list(inputs), targets=list(targets), amounts=list(targets), **about)


def _are_bits(labels: list[Any]) -> bool:
    return set(labels) <= {0, 1} or set(labels) <= {-1, 1}


def positives(data: Examples, wanted: str | None) -> list[Any]:
    """The labels to take as 1 in turn: the one wanted, the later of two, or each of more."""
    order: Any = in_order if isinstance(data.targets[0], str) else sorted
    labels = list(order(set(data.targets)))
    if wanted is None:
        return [1] if _are_bits(labels) else labels[1:] if len(labels) == 2 else labels
    found = [label for label in labels if folded(str(label)) == folded(wanted)]
    found = found or [label for label in labels if rough_number(str(label)) == rough_number(wanted)]
    if found:
        return found[:1]
    raise ValueError(f"--positive: {wanted!r} is not among {some(labels)}")


def binary(data: Examples, positive: object, bipolar: bool = False) -> tuple[list[int], list[str]]:
    """The targets as 0 and 1, or -1 and 1, and a sentence on which is which if it is needed."""
    low = -1 if bipolar or _are_bits(data.targets) and -1 in data.targets else 0
    targets = [1 if label == positive else low for label in data.targets]
    rest = some(sorted(set(data.targets) - {positive}), 5) or "nothing"
    said = [f"Taking {positive} as 1, and {rest} as {low}."]
    return targets, said if targets != data.targets else []

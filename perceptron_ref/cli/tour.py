"""The tour. Every figure in it is computed as it prints, and all of it is ASCII."""

from __future__ import annotations

import random
import textwrap
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .. import (
    AND,
    NAND,
    OR,
    SUB,
    XOR,
    Perceptron,
    delta_rule,
    learn_network,
    mistakes,
    perceptron_rule,
    truth_table,
)
from ..proofs import least_squares, separability


def run(options: Namespace) -> int:
    steps = [_half_plane, _gates, _learning, _cycling, _network, _salaries, _overlap, _xor_again]
    for number, step in enumerate(steps, 1):
        heading, *lines = step()
        print(f"{number}. {heading}")
        for line in lines:
            drawing = line.startswith(" ")
            print("   " + line if drawing else textwrap.indent(textwrap.fill(line, 76), "   "))
        print()
    print("Next, try the commands `trace AND`, `separable XOR` and `fit FILE`, or `--help`.")
    return 0


def _rule(unit: Any) -> str:
    terms = " + ".join(f"{weight:g}*x{i}" for i, weight in enumerate(unit.weights, 1))
    return f"{terms} >= {unit.threshold:g}".replace("+ -", "- ")


def _line(unit: Any) -> str:
    return f"{float(unit.weights[0]):.2f} * years + {float(unit.bias):.2f}".replace("+ -", "- ")


def _outputs(gate: Callable[[Any], Any]) -> str:
    return " ".join(map(str, truth_table(gate, 2)[1]))


def _half_plane() -> list[str]:
    unit = Perceptron([2, 2], threshold=3)
    lines = [f"A perceptron is a half-plane. This one fires (#) where {_rule(unit)}."]
    for row in range(5, -1, -1):
        points = [(column / 12, row / 4) for column in range(25)]
        marks = [str(unit(x)) if set(x) <= {0, 1} else ".#"[int(unit(x))] for x in points]
        lines.append(f" {f'x2 = {row // 4}' if row % 4 == 0 else '':6} |{''.join(marks)}")
    return [*lines, "    x1 = 0           1           2"]


def _gates() -> list[str]:
    gates = {"AND": AND, "OR": OR, "NAND": NAND, "SUB": SUB}
    rows = [f" {name:5} {_rule(gate):27} {_outputs(gate)}" for name, gate in gates.items()]
    return ["Half-planes make gates. Their outputs for 00, 01, 10 and 11:", *rows]


def _learning() -> list[str]:
    run = perceptron_rule(*truth_table(AND, 2))
    return [
        "The perceptron rule learns a gate: w <- w + rate * (target - output) * x.",
        f"On AND, its mistakes per epoch are {run.history}. It has {run.outcome} on "
        f"{_rule(run.unit)}, which gives {_outputs(run.unit)}.",
    ]


def _cycling() -> list[str]:
    table = truth_table(XOR, 2)
    run = perceptron_rule(*table)
    return [
        "No half-plane makes XOR.",
        f"The rule has {run.outcome} by epoch {run.epochs}, and here is the proof that it must: "
        f"{separability(*table).witness}.",
    ]


def _network() -> list[str]:
    network = learn_network(*truth_table(XOR, 2))
    return [
        f"Three gates wired together do: XOR = SUB(OR, AND) gives {_outputs(XOR)}.",
        f"The rule can learn such a network, unit by unit. This one gives {_outputs(network)}:",
        " hidden: " + "   and   ".join(map(_rule, network.hidden[0])),
        " output: " + _rule(network.output).replace("x", "h"),
    ]


def _salaries() -> list[str]:
    years, salaries = [[5.0], [3.0], [8.0], [1.4], [10.1]], [5500, 2300, 7600, 1800, 11400]
    unit = delta_rule(years, salaries, rate=0.01, max_epochs=100).unit
    best = least_squares(years, salaries)
    grid = [[" "] * 45 for _ in range(9)]
    marks = [(c / 4, unit([c / 4]), ".") for c in range(45)]
    for x, y, mark in marks + [(x, y, "o") for (x,), y in zip(years, salaries)]:
        grid[round(y / 1500)][round(4 * x)] = mark
    picture = [
        f" {1500 * i if i % 4 == 0 else '':>6} |{''.join(row)}" for i, row in enumerate(grid)
    ]
    return [
        "The delta rule is the same update with no threshold. It fits a line.",
        *[row.rstrip() for row in reversed(picture)],
        "   years 0" + "".join(f"{year:8}" for year in range(2, 12, 2)),
        f"After 100 epochs at rate 0.01, salary = {_line(unit)}. "
        f"It is still on its way to the best line, {_line(best)}.",
    ]


def _overlap() -> list[str]:
    rng = random.Random(1)
    targets = [i % 2 for i in range(100)]
    inputs = [[rng.gauss(2 * t, 1), rng.gauss(2 * t, 1)] for t in targets]
    restless = perceptron_rule(inputs, targets, max_epochs=200)
    settled = delta_rule(inputs, targets, rate=0.1, tolerance=1e-6)
    right = len(inputs) - mistakes(settled.unit.thresholded(), inputs, targets)
    return [
        "Where two classes overlap, only the delta rule settles.",
        f"On {len(inputs)} such points, the perceptron rule still makes {restless.history[-1]} "
        f"updates in epoch {restless.epochs}. The delta rule has {settled.outcome} after "
        f"{settled.epochs} epochs, and thresholded at 0.5 it gets {right} of them right.",
    ]


def _xor_again() -> list[str]:
    inputs, targets = truth_table(XOR, 2)
    run = delta_rule(inputs, targets, rate=0.5, tolerance=1e-9)
    outputs = " ".join(f"{run.unit(x):.2f}" for x in inputs)
    return [
        "Settling is not solving.",
        f"On XOR the delta rule has {run.outcome} too, on the outputs {outputs}. That is the best "
        "that a line can do, and it does not solve XOR.",
    ]

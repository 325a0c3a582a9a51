"""Data that several test files share, and the way to things from outside the project."""

import csv
import importlib
import importlib.util
import itertools
import os
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("PERCEPTRON_REF_DATA", ROOT.parent / "shared" / "data"))

EXAMPLES = ROOT / "docs" / "examples"

YEARS = [[5], [3], [8], [1.4], [10.1]]
SALARIES = [5500, 2300, 7600, 1800, 11400]
CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def absent(what):
    if os.environ.get("PERCEPTRON_REF_NO_SKIPS"):
        pytest.fail(f"{what} is missing, and PERCEPTRON_REF_NO_SKIPS is set")
    pytest.skip(f"needs {what}")


def peer(module):
    if not importlib.util.find_spec(module.split(".")[0]):
        absent(f"{module}, from the peers extra")
    return importlib.import_module(module)


def outside(name):
    if not (DATA / name).exists():
        absent(f"the outside data file {name}")
    return DATA / name


def output(*command, cwd=ROOT, **variables):
    environment = {**os.environ, "PYTHONPATH": "", "PYTHONUTF8": "1"}
    environment.update({name: str(value) for name, value in variables.items()})
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()[-2000:]
    return done.stdout.decode().replace("\r\n", "\n")


def installed(runtime, part):
    path = Path(os.environ.get("PERCEPTRON_REF_RUNTIMES", "no runtimes"), runtime, part)
    if not path.exists():
        absent(f"{runtime}, in the folder PERCEPTRON_REF_RUNTIMES")
    return path.absolute()


def labelled(name):
    """An outside file's numbers and labels, read without the package's own reader."""
    lines = outside(name).read_text().splitlines()
    rows = [line.split() for line in lines] if name.endswith(".txt") else csv.reader(lines)
    rows = [row for row in rows if row and not row[0][0].isalpha()]
    return [[float(cell) for cell in row[:-1]] for row in rows], [row[-1] for row in rows]


def public_sets():
    """Eight data sets for classifiers, as lists."""
    sets = {}
    for name in ["iris", "wine", "breast_cancer", "digits"]:
        data = getattr(peer("sklearn.datasets"), f"load_{name}")(return_X_y=True)
        sets[name] = [part.tolist() for part in data]
    for name in ["sonar.csv", "banknote_authentication.csv", "ionosphere.csv", "seeds_dataset.txt"]:
        sets[name] = labelled(name)
    return sets


def nist(name):
    """A NIST problem as Fractions: inputs, targets, and the certified B0, B1, ... by number."""
    lines = [line.split() for line in outside(f"nist/{name}.dat").read_text().splitlines()]
    certified = {
        int(words[0][1:]): Fraction(words[1])
        for words in lines[30:60]
        if words and words[0][0] == "B" and words[0][1:].isdigit()
    }
    rows = [[Fraction(word) for word in words] for words in lines[60:] if words]
    inputs = [row[1:] for row in rows]
    if len(inputs[0]) == 1:  # a polynomial in that one input
        inputs = [[x**power for power in range(1, max(certified) + 1)] for (x,) in inputs]
    return inputs, [row[0] for row in rows], certified


def all_tables(n):
    inputs = list(itertools.product([0, 1], repeat=n))
    return [(inputs, targets) for targets in itertools.product([0, 1], repeat=2**n)]


def threshold_functions(n):
    """The separable tables of up to three inputs, by trying weights from -2 to 2."""
    inputs = list(itertools.product([0, 1], repeat=n))
    return {
        tuple(int(sum(w * bit for w, bit in zip(weights, x)) >= threshold) for x in inputs)
        for weights in itertools.product(range(-2, 3), repeat=n)
        for threshold in range(-6, 8)
    }

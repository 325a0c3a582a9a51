"""The check command: files, notebooks, adapters, programs and processes."""

import inspect
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipapp

import pytest

from perceptron_ref.testing import check_files

from ..support import ROOT, installed, output


def epoch(weights, bias, inputs, targets, rate):
    for x, target in zip(inputs, targets):
        error = target - (sum(w * a for w, a in zip(weights, x)) + bias >= 0)
        weights = [w + rate * error * a for w, a in zip(weights, x)]
        bias += rate * error
    return weights, bias


GOOD = inspect.getsource(epoch)
SCRIPT = "import no_such_module\nrows = open('missing.csv').read()\nprint(input())\n"
SUBMISSIONS = {
    "good.py": (GOOD, "passed", "fires at >="),
    "script.py": (
        SCRIPT
        + "ZERO = 0\n"
        + GOOD.replace(">= 0", "> ZERO")
        + "for epoch in iter(int, 1): pass\n",
        "passed",
        "fires at >)",
    ),
    "random.py": (GOOD.replace("bias +=", "bias -="), "failed", "bias moved the wrong way"),
    "loops.py": ("def epoch(*case):\n    while True:\n        pass\n", "failed", "--timeout"),
    "dies.py": ("import os\ndef epoch(*case):\n    os._exit(7)\n", "failed", "exit status 7"),
    "typo.py": ("def epoch(:\n", "failed", "SyntaxError"),
    "empty.py": ("", "not checked", "no function named epoch"),
    "needs.py": ("import no_such as n\n" + GOOD.replace("sum", "n.sum"), "not checked", "no_such"),
}


@pytest.mark.slow
def test_each_submission_gets_a_record_and_none_spoils_another(cli, tmp_path):
    for name, (source, *_) in SUBMISSIONS.items():
        (tmp_path / name).write_text(source)
    status, out, err = cli("check", "perceptron", ".", "--json", "--timeout", 4)
    records = {record["file"]: record for record in map(json.loads, out.splitlines())}
    assert (status, list(records)) == (1, sorted(SUBMISSIONS))
    for name, (_, verdict, words) in SUBMISSIONS.items():
        assert words in records[name]["report"]
        assert (records[name]["verdict"], records[name]["ok"]) == (verdict, verdict == "passed")
    assert (records["random.py"]["cause"], records["random.py"]["part"]) == (
        "bias moved the wrong way",
        "bias",
    )
    assert err.startswith("2 of 8 passed, 2 not checked")
    assert "Expected" in cli("check", "perceptron", "random.py").out
    status, out, _ = cli("check", "perceptron", "--timeout", 9, "[eg]*.py")
    assert (status, len(out.splitlines())) == (2, 2)


def test_the_options(cli, tmp_path):
    (tmp_path / "a.py").write_text(GOOD.replace("epoch", "train").replace("bias +=", "_ ="))
    check = ["check", "perceptron", "a.py", "--function", "train", "--fixed-threshold"]
    assert cli(*check, "--require", "fires at >=", "--features", 2, "--tolerance", 1e-3).status == 0
    assert (
        cli(*check, "--require", "fires at >").status == cli(*check, "--labels", "-1,1").status == 1
    )
    assert "must be one of fires at >=;" in cli(*check, "--require", "strict").refusal()


WRONG = GOOD.replace("bias +=", "bias -=")
IPYTHON = "files = !ls\nt = %timeit -o 1\nepoch?\n!pip install a \\\n   b c\nif 1:\n    %cd ..\n"
USES_ONE = GOOD.replace("rate * error\n", "rate * error * ONE\n")
TRAIN = "def train(X, y, lr, epochs):\n    w, b = [0] * len(X[0]), 0\n    for _ in range(epochs):\n"
TRAIN += "        w, b = step(w, b, X, y, lr)\n    return w, b\n" + GOOD.replace("epoch", "step")
FILES = [
    (["%matplotlib inline\nONE = (5\n  % 4)", "a?", USES_ONE], "Passed"),
    ([WRONG, IPYTHON + GOOD], "Passed"),
    ([GOOD, "%%writefile a.py\n" + WRONG, "%%script false\n" + WRONG], "Passed"),
    ([WRONG, "%%time\n" + GOOD, "a stray remark"], "Passed"),
    ([GOOD.replace("):\n", ")\n", 1), GOOD], "Passed"),
    ([GOOD, GOOD.replace("):\n", ")\n", 1)], "Failed: .*SyntaxError.*cell 2"),
    (["ONE = !echo 1", USES_ONE], "Not checked: .*NameError"),
    (USES_ONE + "if __name__ == '__main__':\n    ONE = 1\n", "Not checked: .*NameError"),
    ("from math import *\n" + USES_ONE, "Failed: .*NameError"),
    ("from no_such import *\n" + USES_ONE, "Not checked: .*no_such"),
    (TRAIN, "Passed"),
    (GOOD.replace("epoch", "step"), "Not checked: .*--function: step"),
    (
        "def f(a): pass\ndef learn(pairs, eta): pass\n",
        r"(?!.*--function).*learn\(pairs=..., eta=rate",
    ),
]


@pytest.mark.slow
def test_scripts_and_notebooks_from_python(tmp_path):
    for number, (source, _) in enumerate(FILES):
        if isinstance(source, str):
            (tmp_path / f"{number:02}.py").write_text(source)
        else:
            cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in source]
            cells.append({"cell_type": "markdown", "source": WRONG})
            (tmp_path / f"{number:02}.ipynb").write_text(json.dumps({"cells": cells}))
    reports = dict(check_files("perceptron", [tmp_path]))
    assert len(reports) == len(FILES)
    for (path, report), (_, pattern) in zip(reports.items(), FILES):
        assert re.match(pattern, report.text, re.DOTALL), (path, report)


@pytest.mark.slow
def test_a_zipapp_checks_on_the_oldest_python(tmp_path):
    shutil.copytree(ROOT / "perceptron_ref", tmp_path / "app" / "perceptron_ref")
    zipapp.create_archive(
        tmp_path / "app", tmp_path / "app.pyz", main="perceptron_ref.cli.main:main"
    )
    (tmp_path / "a.py").write_text(GOOD)
    python = installed("python3.9", "bin/python")
    assert "Passed" in output(python, "app.pyz", "check", "perceptron", "a.py", cwd=tmp_path)


def test_one_adapter_serves_a_class(cli, tmp_path):
    theirs = GOOD.replace(
        "epoch(weights, bias, inputs, targets, rate)",
        "learn(inputs, targets, weights, bias, rate=1)",
    )
    (tmp_path / "a.py").write_text(theirs)
    (tmp_path / "b.py").write_text(theirs.replace("w + rate", "w - rate"))
    (tmp_path / "c.py").write_text(GOOD)
    (tmp_path / "adapter.py").write_text(
        "def epoch(module, weights, bias, inputs, targets):\n"
        "    return module.learn(inputs, targets, weights, bias)\n"
    )
    out = cli("check", "perceptron", ".", "--adapter", "adapter.py", "--json").out
    records = [(r["verdict"], r["part"]) for r in map(json.loads, out.splitlines())]
    assert records == [("passed", None), ("failed", "weights"), ("not checked", None)]


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as file:
            return file.read().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def until(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /proc")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_submission_outlives_the_command(tmp_path, name):
    (tmp_path / "a.py").write_text(
        "import os\ndef epoch(*case):\n    os.mkdir(f'pid{os.getpid()}')\n"
        "    while True:\n        pass\n"
    )
    command = [sys.executable, "-m", "perceptron_ref", "check", "delta", "a.py", "--timeout", "99"]

    def listen():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, preexec_fn=listen) as process:
        (marker,) = until(lambda: list(tmp_path.glob("pid*")))
        process.send_signal(getattr(signal, name))
    assert until(lambda: not is_running(marker.name[3:]))


def test_a_copy_under_another_name_works(tmp_path):
    shutil.copytree(ROOT / "perceptron_ref", tmp_path / "vendor" / "neurons")
    (tmp_path / "a.py").write_text(GOOD)
    command = [sys.executable, "-S", "-m", "vendor.neurons", "check", "perceptron", "a.py"]
    assert (
        subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": ""}).returncode == 0
    )

"""The check command: files, notebooks, adapters, programs and processes."""

import inspect
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

from ..support import ROOT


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
    "loops.py": ("def epoch(*case):\n    while True:\n        pass\n", "failed", "time limit"),
    "dies.py": ("import os\ndef epoch(*case):\n    os._exit(7)\n", "failed", "exit status 7"),
    "typo.py": ("def epoch(:\n", "failed", "SyntaxError"),
    "empty.py": ("", "not checked", "no function named epoch"),
    "needs.py": ("import no_such as n\n" + GOOD.replace("sum", "n.sum"), "not checked", "no_such"),
}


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


def test_a_notebook(cli, tmp_path):
    cells = [
        ("markdown", "# Title"),
        ("code", "%matplotlib inline\n!ls\nONE = 1"),
        ("code", "a?"),
        ("code", GOOD.replace("rate * error\n", "rate * error * ONE\n")),
    ]
    cells = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    assert cli("check", "perceptron", ".").out.startswith("a.ipynb: Passed")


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


PROGRAM = """
import sys
for line in sys.stdin:
    n, d, rate, bias, *rest = map(float, line.split())
    d = int(d)
    rows = [rest[i : i + d + 1] for i in range(d, len(rest), d + 1)]
    assert len(rows) == n
    weights, bias = epoch(rest[:d], bias, [r[:-1] for r in rows], [r[-1] for r in rows], rate)
    print(*weights, bias, flush=True)
"""


@pytest.mark.parametrize(
    ("source", "status"),
    [(GOOD + PROGRAM, 0), (GOOD.replace("bias +=", "bias -=") + PROGRAM, 1), ("print(1)", 2)],
)
def test_a_program(cli, tmp_path, source, status):
    (tmp_path / "program").write_text(source)
    assert (
        cli("check", "perceptron", "--program", shlex.join([sys.executable, "program"])).status
        == status
    )
    assert "could not be started" in cli("check", "delta", "--program", "./none").out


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

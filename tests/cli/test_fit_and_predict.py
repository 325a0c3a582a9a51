import csv
import errno
import io
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

from perceptron_ref.cli.progress import progress
from perceptron_ref.estimators import DeltaRuleRegressor, save_model

from ..support import EXAMPLES, ROOT, SALARIES, YEARS

IRIS, SALARY = EXAMPLES / "iris.csv", EXAMPLES / "salary.csv"
VERSION_1 = ROOT / "tests/fixtures/model_version_1.json"
COMMAND = [sys.executable, "-m", "perceptron_ref"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}


@pytest.mark.parametrize(
    ("targets", "task", "hint"),
    [
        (["a", "b", "c"], "classify", "text"),
        ([0.5, 7, 7], "classify", "2 different values"),
        ([1, 2, 3] * 3, "classify", "--task regress"),
        ([1, 2, 3, 3], "regress", "--task classify"),
        (list(range(11)) * 3, "regress", "--task classify"),
        ([1, 2, 3.5] * 3, "regress", "3 different values"),
    ],
)
def test_the_task_is_chosen_aloud(cli, targets, task, hint):
    data = "x,y\n" + "".join(f"{i % 7},{target}\n" for i, target in enumerate(targets))
    assert re.search(f"Task: {task}, .*{hint}", cli("fit", "data.csv", data=data).out)
    assert cli("fit", "data.csv", "--task", "classify", "--json").json()["task"] == "classify"


def test_the_score_is_measured_on_rows_that_its_fit_has_not_seen(cli):
    # Each row has a feature of its own, so a fit gets all of its own rows right and no others.
    rows = [[int(i == j) for j in range(40)] + [(-1) ** i * (i + 0.5)] for i in range(40)]
    data = "".join(",".join(map(str, row)) + "\n" for row in rows)
    report = cli("fit", "data.csv", "--json", data=data).json()
    assert report["rows_held_out"] == 8
    assert report["score"] <= 0
    assert "on the 5 training rows" in cli("fit", SALARY).out


def test_the_saved_models_own_score_stands_beside_the_baseline(cli):
    # The inputs say nothing about the class, so the best that a model can do is to guess.
    data = "x,y\n" + "".join(f"{i % 2},{'rare' if i < 4 else 'usual'}\n" for i in range(40))
    report = cli("fit", "data.csv", "--json", data=data).json()
    assert (report["training_score"], report["baseline"]) == (0.9, 0.9)
    out = cli("fit", "data.csv").out
    for words in ["scores 0.9000 on them", "guessing usual", "never predicts rare", "--target"]:
        assert words in out
    assert "--target" not in cli("fit", "data.csv", "--target", "y").out + cli("fit", SALARY).out


def test_the_printed_equation_has_the_digits_that_timestamps_need(cli):
    rows = [(1.7e9 + 1e6 * i, 1.7e9 + 1e6 * i + i * i % 7) for i in range(9)]
    data = "a,b,y\n" + "".join(f"{a},{b},{(b - a) / 3 + a / 7e9}\n" for a, b in rows)
    equation = re.search("^y = (.*)", cli("fit", "data.csv", data=data).out, re.MULTILINE)[1]
    for a, b in rows:
        assert eval(equation, {"a": a, "b": b}) == pytest.approx((b - a) / 3 + a / 7e9, abs=1e-4)


def test_predict_reproduces_the_fitted_model_exactly(cli):
    cli("fit", SALARY, "--save", "model.json")
    header, *rows = cli("predict", "model.json", SALARY).rows()
    assert header == ["years", "salary", "prediction"]
    assert [float(r[-1]) for r in rows] == DeltaRuleRegressor().fit(YEARS, SALARIES).predict(YEARS)


@pytest.mark.parametrize(
    "data",
    [
        "sepal_length_cm,sepal_width_cm,petal_length_cm,petal_width_cm\n5,3.5,1.4,.2\n7,3,6,2.2\n",
        "note;PETAL_WIDTH_CM;petal_length_cm;sepal_width_cm;sepal_length_cm;species\n"
        "a;0,2;1,4;3,5;5;\nb;2,2;6;3;7;\n",
        "5,3.5,1.4,0.2\n7,3,6,2.2\n",
        "5,3.5,1.4,0.2,x\n7,3,6,2.2,y\n",
    ],
)
def test_a_version_1_file_opens_and_its_columns_are_matched(cli, data):
    rows = cli("predict", VERSION_1, "data.csv", data=data).rows()
    assert [row[-1] for row in rows] == ["prediction", "setosa", "virginica"]


def test_without_names_the_columns_are_matched_by_position(cli):
    cli("fit", "data.csv", "--target", 1, "--save", "model.json", data="2.0,a,1\n4,b,2\n8,c,4\n")
    for data in ["0,z,5\n", "z,5\n", "5\n", "x\n5\n"]:
        assert float(
            cli("predict", "model.json", "data.csv", data=data).rows()[1][-1]
        ) == pytest.approx(10)
    assert "has 4 columns" in cli("predict", "model.json", "data.csv", data="1,2,3,4\n").refusal()


def test_a_single_column_may_have_decimal_commas(cli):
    cli("fit", SALARY, "--save", "model.json")
    rows = cli("predict", "model.json", "data.csv", data="years\n1,4\n10,1\n").rows()
    assert [float(row[-1]) for row in rows[1:]] == pytest.approx([1228.754, 10758.959])


def test_a_missing_value_gives_an_empty_prediction(cli):
    cli("fit", SALARY, "--save", "model.json")
    result = cli("predict", "model.json", "data.csv", data="name,years\na,\nb,0\nc,NA\n")
    assert [row[-1][:7] for row in result.rows()[1:]] == ["", "-304.84", ""]
    assert "2 rows" in result.err
    assert cli("predict", "model.json", "data.csv", data="years\nNA\n").rows()[1] == ["NA", ""]
    assert (
        "no column 'years'" in cli("predict", "model.json", "data.csv", data="age\n1\n").refusal()
    )


def test_predict_loses_no_row_in_silence(cli):
    cli("fit", "data.csv", "--save", "model.json", data="name,x,y\nAnn,1,2\nBob,2,4\nCy,4,8\n")

    def predicted(data, *options):
        rows = cli("predict", "model.json", "data.csv", *options, data=data).rows()[1:]
        return [row[-1] and round(float(row[-1]), 9) for row in rows]

    assert predicted("Ann,\nBob,4\nCy,5\n") == ["", 8, 10]
    assert predicted('x\n3\n""\n4\n') == [6, "", 8]
    assert predicted("3,5\n4,5\n", "--decimal", "comma") == [7, 9]
    assert "Skipped line 1" in cli("predict", "model.json", "data.csv", data="Report\nx\n3\n").err
    assert "names x" in cli("predict", "model.json", "data.csv", data="x name\n7,3\n").refusal()


def test_predicted_text_stays_text(cli):
    cli("fit", "data.csv", "--save", "model.json", data='@x,y\n-1,=1+1\n1,"a,""b"""\n')
    assert cli("predict", "model.json", "data.csv").rows() == [
        ["'@x", "y", "prediction"], ["-1", "'=1+1", "'=1+1"], ["1", 'a,"b"', 'a,"b"'],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 4}, "version 4, newer"),
        ({"format_version": "1"}, "damaged: format_version"),
        ({"format": "other"}, "not a model file"),
        ({"task": "cluster"}, "damaged: task"),
        ({"coef": [[1, 2, 3, 4]]}, "damaged: coef has 1 rows"),
        ({"coef": [[1, 2, 3]] * 3}, "damaged: coef, row 0"),
        ({"intercept": [1, 2, float("nan")]}, "damaged: intercept, item 2"),
        ({"intercept": [1, 2, True]}, "damaged: intercept"),
        ({"classes": ["a", "a", "b"]}, "damaged: classes"),
        ({"features": []}, "damaged: features"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(cli, tmp_path, change, message):
    (tmp_path / "model.json").write_text(
        json.dumps({**json.loads(VERSION_1.read_text()), **change})
    )
    assert message in cli("predict", "model.json", IRIS).refusal()


def test_no_output_is_written_over_the_data(cli, tmp_path):
    shutil.copy(SALARY, "data.csv")
    os.link("data.csv", "twin.csv")
    for option in ["--save", "--plot"]:
        for path in ["data.csv", tmp_path / "data.csv", "twin.csv"]:
            assert "is the data file" in cli("fit", "data.csv", option, path).refusal()
    with open("data.csv") as data:
        command = [*COMMAND, "fit", "-", "--save", "data.csv"]
        assert subprocess.run(command, stdin=data, env=ENVIRONMENT).returncode == 2
    assert (tmp_path / "data.csv").read_text() == SALARY.read_text()
    assert "two outputs" in cli("fit", SALARY, "--save", "a", "--plot", "./a").refusal()
    assert "folder does not exist" in cli("fit", SALARY, "--save", "no/a").refusal()
    assert "not an ordinary file" in cli("fit", SALARY, "--save", ".").refusal()


def test_a_failed_save_leaves_the_old_model(cli, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "model.json").write_text(old := VERSION_1.read_text())
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in cli("fit", SALARY, "--save", "model.json").refusal()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"model.json": old}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fit"], "required: FILE"),
        (["fit", "none.csv"], "none.csv: No such file"),
        (["fit", SALARY, "--target", "age"], "no column 'age'; it has years, salary"),
        (["fit", SALARY, "--features", "salary"], "is the target"),
        (["fit", SALARY, "--encoding", "morse"], "not a known text encoding"),
        (["fit", IRIS, "--task", "regress"], "line 2, column 5"),
    ],
)
def test_bad_arguments_get_one_line(cli, arguments, message):
    assert message in cli(*arguments).refusal()


@pytest.mark.slow
def test_progress_shows_on_a_terminal_and_is_wiped(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown, deadline = "", time.monotonic() + 30
    with progress("Fitting"):
        while not shown and time.monotonic() < deadline:
            time.sleep(0.1)
            shown = capsys.readouterr().err
    assert re.match(r"\rFitting\.\.\. \d+ s", shown)
    assert capsys.readouterr().err.endswith("  \r")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell, /dev/full and a cap on memory")
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('"$@" fit - --save a <&-', "standard input"),
        ('"$@" trace AND >&-', "standard output is closed"),
        ('"$@" trace AND > /dev/full', "No space"),
        ('ulimit -v 100000; yes 1.5,2.5,3.5 | "$@" fit -', "out of memory"),
    ],
)
def test_a_closed_stream_or_a_full_memory_is_one_line(script, message, tmp_path):
    command = ["bash", "-c", script, "-", *COMMAND]
    done = subprocess.run(
        command, env=ENVIRONMENT, cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr.count("\n"), message in done.stderr) == (2, 1, True)


def test_the_closed_pipe_of_windows_ends_quietly(cli, monkeypatch):
    def closed(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys.stdout, "write", closed)
    assert cli("trace", "AND") == (141, "", "")


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("status", [130, 141])
def test_ctrl_c_and_a_closed_pipe_end_quietly(status):
    command = [*COMMAND, "trace", IRIS, "--positive", "virginica", "--epochs", "20", "--full"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    def listen():  # a shell's background jobs inherit a deaf ear
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(command, env=ENVIRONMENT, preexec_fn=listen, **pipes) as process:
        process.stdout.read(1)  # it is now printing more than a pipe holds
        if status == 130:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_categories_and_dates_are_read_again_by_the_saved_recipe(cli):
    # cost = 2 a day + 100 if smoker + 10 in the south + 20 in the west
    data = "day,smoker,region,cost\n" + "".join(
        f"1970-01-{day + 1:02},{smoker},{region},"
        f"{2 * day + 100 * (smoker == 'yes') + 10 * 'nsw'.index(region)}\n"
        for day, (smoker, region) in zip(
            [1, 4, 2, 9, 7, 8], itertools.product(["yes", "no"], "nsw")
        )
    )
    cli("fit", "data.csv", "--features", "day,smoker,region", "--save", "model.json", data=data)
    new = "region,smoker,day\nw,YES,1970-02-01\neast,no,1970-01-01\n,,\nn,no,1970-01-01 12:00\n,,\n"
    result = cli("predict", "model.json", "data.csv", data=new)
    assert [row[-1] and round(float(row[-1]), 6) for row in result.rows()[1:]] == [182, "", "", 1]
    assert "1 row with a missing value" in result.err
    assert "1 row with a category that the model has not seen" in result.err


def test_predict_says_when_a_late_bad_line_cuts_its_output_short(cli):
    cli("fit", SALARY, "--save", "model.json")
    status, out, err = cli(
        "predict", "model.json", "data.csv", data="years\n" + "1\n" * 30_000 + "x\n"
    )
    assert (status, "line 30002" in err) == (2, True)
    assert f"incomplete: it stops after {len(out.splitlines()) - 1} rows" in err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_predict_runs_in_constant_memory(cli, tmp_path):
    cli("fit", SALARY, "--save", "model.json")
    (tmp_path / "long.csv").write_text("note,years\n" + f"{'n' * 400},1.5\n" * 300_000)
    for command in [["fit", SALARY], ["predict", "model.json", "long.csv"]]:
        capped = ["bash", "-c", 'ulimit -v 100000; "$@" > /dev/null', "-", *COMMAND, *command]
        assert subprocess.run(capped, env=ENVIRONMENT).returncode == 0


@pytest.mark.parametrize("cell", ["a;=1+1;b", "＝1+1", "a\t@b", "-1-2", "-e5", "a\n=1"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_spreadsheet_finds_a_formula_at_any_separator(cli, cell, separator):
    cli("fit", SALARY, "--save", "model.json")
    out = cli("predict", "model.json", "data.csv", data=f'a,years,b\n"{cell}",1,"{cell}"\n').out
    cells = [c for row in csv.reader(io.StringIO(out), delimiter=separator) for c in row]
    assert len(cells) > 1
    assert not [c for c in cells if c.startswith(tuple("=＝@-"))]


@pytest.mark.parametrize("command", [["fit", SALARY], ["trace", "AND"], ["separable", "AND"]])
def test_a_picture_replaces_only_a_picture_or_an_empty_file(cli, tmp_path, command):
    svg = b'<?xml version="1.0"?>\n<!-- a > b -->\n<svg/>'
    files = {
        "notes": b"on <svg>",
        "iris.h5": b"\x89HDF",
        "a.html": b"<html><svg/>",
        "a": b"",
        "a.svg": svg,
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        status, is_lost = cli(*command, "--plot", name).status, content in (b"", svg)
        assert (status, (tmp_path / name).read_bytes() != content) == (0 if is_lost else 2, is_lost)


def test_a_read_only_file_is_refused(cli, tmp_path):
    (tmp_path / "old").touch(0o444)
    for option in ["--save", "--plot"]:
        assert "old: is read-only" in cli("fit", SALARY, option, "old").refusal()
    with pytest.raises(PermissionError, match="read-only"):
        save_model(DeltaRuleRegressor().fit(YEARS, SALARIES), tmp_path / "old")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old", "")]


def test_a_model_may_come_from_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(VERSION_1.read_bytes())))
    assert "not both" in cli("predict", "-", "-").refusal()
    assert cli("predict", "-", IRIS).rows()[1][-1] == "setosa"


def test_the_entry_point_exits_with_the_status_and_fit_does_not_load_display():
    script = "import sys\nfrom perceptron_ref.cli.main import main\n"
    script += f"main(['fit', {str(SALARY)!r}])\n"
    script += "assert 'perceptron_ref.display' not in sys.modules\nmain()"
    assert (
        subprocess.run([sys.executable, "-c", script, "fit", "none"], env=ENVIRONMENT).returncode
        == 2
    )

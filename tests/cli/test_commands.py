"""The tour, trace, and separable."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from ..core.test_worked_examples import RUNS
from ..support import EXAMPLES, outside

IRIS, SALARY = EXAMPLES / "iris.csv", EXAMPLES / "salary.csv"


def test_the_tour(cli):
    status, out, _ = cli()
    assert (status, out.isascii()) == (0, True)
    assert len(out.splitlines()) <= 72
    assert max(map(len, out.splitlines())) <= 80
    for fact in [
        "has cycled", "midpoint of (0,0) and (1,1)", "SUB(OR, AND) gives 0 1 1 0",
        "This one gives 0 1 1 0", "1047.63 * years + 44.02", "1095.43 * years - 304.84",
        "0.50 0.50 0.50 0.50",
    ]:  # fmt: skip
        assert fact in " ".join(out.split())


def steps(result):
    header, *rows = result.rows()
    return [dict(zip(header, row)) for row in rows], result.err


def arguments(case):
    data = "".join(",".join([*x, str(t)]) + "\n" for x, t in zip(case["inputs"], case["targets"]))
    words = ["trace", "data.csv", "--style", "csv", "--rule", case["rule"], "--rate", case["rate"]]
    words += ["--weights", *case["start_weights"], "--bias", case["start_bias"]]
    words += ["--strict"] * case.get("strict", False) + ["--fixed-bias"] * (not case["learn_bias"])
    for key in {"margin", "batch_size"} & set(case):
        words += ["--" + key.replace("_", "-"), case[key]]
    return words, data


@pytest.mark.parametrize("case", RUNS, ids=[case["name"] for case in RUNS])
def test_trace_reproduces_the_classroom_runs(cli, case):
    words, data = arguments(case)
    rows, ending = steps(cli(*words, data=data))
    row = rows[case.get("steps", 0) - 1]
    assert [row[f"w{i + 1}"] for i in range(len(case["weights"]))] == case["weights"]
    assert row["bias"] == case["bias"]
    assert "steps" in case or f"epoch {case['epochs']}, after {case['updates']} updates" in ending


def test_float_shows_what_a_students_program_would_get(cli):
    words, data = arguments(next(case for case in RUNS if case["name"] == "negnevitsky_and"))
    assert repr(0.3 - 0.1) in cli(*words, "--float", data=data).out
    assert repr(0.3 - 0.1) not in cli(*words).out


def test_data_may_be_a_gate_a_table_or_a_file_with_any_two_labels(cli):
    expected = cli("trace", "nand", "--threshold", "-1/2").out
    assert "threshold -0.5" in expected
    assert cli("trace", "1110", "--bias", "0.5").out == expected
    data = "x1,x2,y\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n"
    named = cli("trace", "data.csv", "--bias", "0.5", "--positive", "no", data=data).out
    assert named == "Taking no as 1, and yes as 0.\n" + expected
    assert "Taking + as 1" in cli("trace", "data.csv", data="5,+\n6,-\n").out
    for data in ["5,-1\n6,1\n", "5,-1\n6,-1\n"]:
        out = cli("trace", "data.csv", data=data).out
        assert ("Taking" in out, "otherwise -1" in out) == (False, True)


@pytest.mark.slow
def test_a_long_delta_run_is_short_to_read_and_agrees_with_exact_arithmetic(cli):
    out = cli("trace", SALARY, "--rate", "0.01", "--epochs", 5000).out
    assert len(out.splitlines()) < 100
    assert "keeps 60 digits" in out
    exact, long = (
        cli("trace", SALARY, "--rate", "0.01", "--epochs", n, "--style", "csv") for n in (100, 999)
    )
    assert "60 digits" not in exact.err
    assert float(steps(exact)[0][-1]["w1"]) == pytest.approx(1047.6336704311, abs=1e-10)
    assert steps(long)[0][:500] == steps(exact)[0]


def test_the_delta_rules_default_rate_is_safe(cli):
    rate = re.search(r"at rate ([\d.]+)", cli("trace", SALARY).out)[1]
    assert Fraction(rate) <= 1 / (Fraction("10.1") ** 2 + 1)


def test_a_diverging_trace_shows_how_and_names_a_safe_rate(cli):
    status, out, err = cli("trace", SALARY, "--rate", "0.1")
    assert (status, "Diverged" in out, "safe rate 0.0097" in err) == (2, True, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["trace", "011"], "2, 4, 8"),
        (["trace", "NXOR"], "is not a file, a gate"),
        (["trace", "AND", "--rate", "fast"], "--rate: 'fast' is not a number"),
        (["trace", "AND", "--rate", "1/0"], "--rate"),
        (["trace", "AND", "--rate", "1e999999999"], "--rate"),
        (["trace", "AND", "--rate", "0"], "rate: must be positive"),
        (["trace", "AND", "--rule", "delta", "--rate", "-1"], "rate: must be positive"),
        (["trace", "AND", "--weights", "1"], "got 1 for 2 features"),
        (["trace", "AND", "--bias", "1", "--threshold", "1"], "not allowed with"),
        (["trace", "AND", "--batch-size", "1"], "for the delta rule"),
        (["trace", "AND", "--rule", "delta", "--strict"], "for the perceptron rule"),
        (["trace", "AND", "--epochs", "99999999"], "limited to"),
        (["trace", IRIS], "--positive"),
        (["trace", "AND", "--plot", "x.png"], "must end in .svg"),
        (["trace", "AND", "--form", "sum"], "form: must be target or difference"),
        (["trace", "AND", "--rule", "kernel", "--rate", "2"], "--rate is for the perceptron rule"),
        (["trace", "AND", "--columns", "speed"], "'speed' is not among epoch"),
        (["trace", "AND", "--expect", "1", "2"], "give 2 weights, and then the bias"),
        (["trace", "AND", "--expect", "1", "2", "x"], "'x' is not a number"),
        (["exercises", "delta", "--count", "0"], "count: must be at least 1"),
        pytest.param(
            ["exercises", "perceptron", "--margin", "999"],
            "no problem with",
            marks=pytest.mark.slow,
        ),
        (["trace", IRIS, "--positive", "rose"], "not among setosa"),
        (["separable", IRIS, "--plot", "a.svg"], "--positive"),
        (["separable", "AND", "--target", "1"], "for files"),
        (["check", "delta", "none.py"], "none.py: is not a file"),
        (["check", "delta", ".", "--timeout", "nan"], "--timeout"),
    ],
)
def test_bad_arguments_get_one_line(cli, words, message):
    assert message in cli(*words).refusal()


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["fit", IRIS, "--plot"], "versicolor"),
        (["fit", SALARY, "--plot"], "fitted line"),
        (["trace", "AND", "--plot"], "update 1 of 11"),
        (["trace", "AND", "--rule", "delta", "--epochs", 999, "--plot"], "boundary"),
        (["trace", SALARY, "--epochs", 999, "--plot"], "salary"),
        (["trace", SALARY, "--plot-history"], "loss"),
        (["separable", "AND", "--plot"], "boundary"),
        (["separable", "XOR", "--plot"], "Σ ≥"),
    ],
)
def test_plots(cli, words, text):
    assert cli(*words, "a.svg").err == ""
    assert text in "".join(ElementTree.parse("a.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("rule", "heading"),
    [
        ("pocket", "best_wrong"), ("averaged", "mean_w1"), ("multiclass", "net(1)"),
        ("kernel", "count4"), ("sigmoid", "slope"), ("normalized", "x.x"),
    ],
)  # fmt: skip
def test_trace_takes_every_extension_in_its_own_terms(cli, rule, heading):
    plots = ["--plot", "a.svg", "--plot-history", "b.svg"]
    for options in [plots, ["--fixed-bias", "--bipolar", "--seed", 1], ["--float", "--blank"]]:
        status, out, err = cli("trace", "NAND", "--rule", rule, "--epochs", 3, *options)
        assert (status, err, heading in out.split()) == (0, "", True)


def test_a_standalone_document_is_all_that_is_printed(cli):
    result = cli("trace", "data.csv", "--standalone", data="1,no\n2,yes\n")
    assert (result.out[:14], result.err[:10]) == ("\\documentclass", "Taking yes")


def test_a_kernel_of_degree_two_learns_xor(cli):
    last = steps(cli("trace", "XOR", "--rule", "kernel", "--degree", 2, "--style", "csv"))[0][-1]
    assert [last[f"count{i}"] for i in "1234"] == list("8665")


def test_separable_asks_about_a_line_through_the_origin(cli):
    assert cli("separable", "data.csv", data="1,-1\n2,1\n").status == 0
    assert cli("separable", "data.csv", "--through-origin").status == 1


def test_separable_exits_by_its_verdict(cli):
    assert cli("separable", "AND").status == cli("separable", "1111").status == 0
    assert cli("separable", "XOR").status == 1
    status, out, _ = cli("separable", IRIS)
    assert status == 1
    assert re.findall(r"Taking (\w+).*\n(Separable|Not separable)", out) == [
        ("setosa", "Separable"), ("versicolor", "Not separable"), ("virginica", "Not separable"),
    ]  # fmt: skip


def test_separable_reads_numbers_from_their_text(cli):
    data = "x,y\n0,a\n1,a\n1.000000000000000000000000000001,b\n"
    assert cli("separable", "data.csv", data=data).status == 0
    assert "lines 3, 4" in cli("separable", "data.csv", data=data.replace("01,", "00,")).out


@pytest.mark.slow
@pytest.mark.parametrize(("name", "status"), [("sonar.csv", 0), ("ionosphere.csv", 1)])
def test_separable_on_public_files(cli, name, status):
    assert cli("separable", outside(name)).status == status

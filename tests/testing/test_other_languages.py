"""Programs that answer in lines of numbers, and the vectors that test them with no Python."""

import shlex
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

from perceptron_ref.testing import check_perceptron_rule, reference_cases, running_program

from ..support import EXAMPLES, absent, peer
from .students import linear, student

SOURCE = (EXAMPLES / "epoch.c").read_text()


@pytest.fixture
def built(tmp_path):
    def built(source=SOURCE):
        if not shutil.which("cc"):
            absent("a C compiler")
        (tmp_path / "epoch.c").write_text(source)
        subprocess.run(["cc", "-o", "epoch", "epoch.c"], cwd=tmp_path, check=True)
        return str(tmp_path / "epoch")

    return built


def test_the_c_program_passes_and_gives_the_vectors(cli, built):
    program = built()
    assert "(fires at >=)" in cli("check", "perceptron", "--program", program).out

    def agrees(convention):
        out = cli("vectors", "perceptron", "--require", convention).out
        lines = [line for line in out.splitlines() if not line.startswith("#")]
        answers = subprocess.check_output(program, input="\n".join(lines[::2]), text=True)
        assert len(lines) > 1000
        return list(map(float, answers.split())) == list(map(float, " ".join(lines[1::2]).split()))

    assert (agrees("fires at >="), agrees("fires at >")) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "verdict", "words"),
    [
        ("bias += ", "bias -= ", "failed", "bias moved the wrong way"),
        ("%.17g", "%.4f", "not checked", "give all the digits"),
        ("%.17g", "%.2f", "not checked", "give all the digits"),
        (
            "if (features > MAX_FEATURES) return 1;",
            "if (rows == 5) __builtin_trap();",
            "failed",
            "(SIG",
        ),
        (
            "> MAX_FEATURES) return 1;",
            '> 8) return fputs("too wide", stderr), 3;',
            "failed",
            "status 3 at the line '1 9 ",
        ),
        (
            "> MAX_FEATURES) return 1;",
            '> 0) return fputs("too wide", stderr), 3;',
            "failed",
            "said 'too wide'",
        ),
        ("while (scanf", "if (scanf", "not checked", "answer every line"),
        ('"%.17g\\n"', '"bias %.17g\\n"', "not checked", "no line of numbers"),
    ],
)
def test_a_program_gets_a_verdict_and_no_advice_on_adapters(built, old, new, verdict, words):
    assert old in SOURCE
    with running_program(built(SOURCE.replace(old, new))) as epoch:
        report = check_perceptron_rule(epoch)
    assert (report.verdict, words in report.text, "adapter" in report.text) == (
        verdict,
        True,
        False,
    ), report


def test_a_program_that_never_starts_is_our_error(cli):
    status, out, _ = cli("check", "delta", "--program", "./none")
    assert (status, "could not be started" in out, "adapter" in out) == (2, True, False)


def test_any_number_is_sent_as_a_decimal():
    echo = "import sys\nfor line in sys.stdin: print(*line.split()[2:], flush=True)"
    with running_program(shlex.join([sys.executable, "-c", echo])) as epoch:
        answer = epoch([Fraction(3, 2)], peer("numpy").float64(1.5), [[2]], [True], Fraction(1, 4))
    assert answer == ([0.25, 1.5, 1.5, 2], 1)


def test_the_reference_cases_follow_the_convention_that_is_asked_for():
    for case, weights, bias in reference_cases("delta", "batch mean", features=2):
        theirs, their_bias = student(linear, batch="mean")(*case)
        assert [*weights, bias] == pytest.approx([*theirs, their_bias])
    cases = list(reference_cases("perceptron", "fires at >", labels=(-1, 1), learn_bias=False))
    assert {target for case, _, _ in cases for target in case.targets} == {-1, 1}
    assert all(bias == case.bias for case, _, bias in cases)
    with pytest.raises(ValueError, match="must be one of"):
        reference_cases("delta", "fires at >")

"""The page itself: its mathematics, its shape, and that it runs alone."""

import ast
import itertools
import shutil
import sys
from fractions import Fraction

import pytest
from hypothesis import given

import perceptron_ref
from perceptron_ref import lesson
from perceptron_ref.lesson import all_at_once, linear_error, one_by_one, perceptron_error
from perceptron_ref.testing.strategies import regression_sets

from .support import CORNERS, ROOT, installed, output, peer

PAGE = ROOT / "perceptron_ref" / "lesson.py"
SOURCE = PAGE.read_text("utf-8")


def test_the_helpers_by_hand():
    assert (lesson.dot([1, 2, 3], [4, 5, 6]), lesson.dot([], [])) == (32, 0)
    assert lesson.add_scaled([1, 2], 10, [3, 4]) == [31, 42]
    assert lesson.transpose([[1, 2, 3], [4, 5, 6]]) == [(1, 4), (2, 5), (3, 6)]
    assert lesson.matvec([[1, 2], [3, 4]], [10, 1]) == [12, 34]


def test_the_errors_by_hand():
    assert [perceptron_error(net, 1) for net in (-0.5, 0, 0.5)] == [1, 0, 0]
    assert [perceptron_error(net, 0) for net in (-0.5, 0, 0.5)] == [0, -1, -1]
    assert linear_error(2, 7) == 5


def test_one_by_one_by_hand_on_a_stream_that_never_ends():
    steps = one_by_one([1, 0], itertools.repeat(([2, 1], 12)), linear_error, Fraction(1, 10))
    assert list(itertools.islice(steps, 2)) == [(2, 10, [3, 1]), (7, 5, [4, Fraction(3, 2)])]


def test_a_right_answer_leaves_w_alone():
    w = [1, 0]
    assert next(one_by_one(w, [([2, 1], 1)], perceptron_error, 0.5))[2] is w


def test_all_at_once_by_hand():
    steps = all_at_once([0, 0], [([1, 1], 4), ([3, 1], 12)], linear_error, 0.125)
    assert list(itertools.islice(steps, 2)) == [([4, 12], [2.5, 1]), ([0.5, 3.5], [3.1875, 1.25])]


@given(regression_sets())
def test_no_w_is_changed_once_it_is_given_or_yielded(case):
    examples = [([*x, 1], target) for x, target in zip(*case)]
    for loop in (one_by_one, all_at_once):
        start = [0] * len(examples[0][0])
        steps = itertools.islice(loop(start, examples, linear_error, Fraction(1, 99)), 4)
        assert all(w == copy for w, copy in [(w, list(w)) for *_, w in steps])
        assert not any(start)


@pytest.mark.parametrize(
    "train",
    [
        lambda p: p.perceptron_rule(CORNERS, [0, 0, 0, 1]).unit.augmented(),
        lambda p: p.delta_rule(CORNERS, [0, 1, 2, 3], rate=0.1).unit.augmented(),
        lambda p: p.delta_rule(CORNERS, [0, 1, 2, 3], rate=0.1, batch_size=1).unit.augmented(),
        lambda p: p.delta_rule(CORNERS, [0, 1, 2, 3], rate=0.1, batch_size=3).unit.augmented(),
        lambda p: p.update(p.LinearUnit([0]), [1], 1, rate=1).augmented(),
        lambda p: p.add([0], [1]),
    ],
)
def test_the_core_moves_its_weights_through_the_lesson(train, monkeypatch):
    assert any(train(perceptron_ref))
    monkeypatch.setattr(lesson, "add_scaled", lambda u, k, v: u)
    assert not any(train(perceptron_ref))


def test_it_is_one_page_with_no_class_check_option_or_underscore():
    assert len(SOURCE.splitlines()) <= 120
    for node in ast.walk(ast.parse(SOURCE)):
        assert not isinstance(node, (ast.ClassDef, ast.Raise, ast.Try, ast.Assert))
        assert not getattr(node, "defaults", None)
        assert not getattr(node, "id", getattr(node, "name", "")).startswith("_")


def test_copied_alone_it_runs_in_isolated_mode(tmp_path):
    lines = "print(list(one_by_one([0, 0], [([2, 1], 0)], perceptron_error, 1)))"
    (tmp_path / "judge.py").write_text(SOURCE + lines, "utf-8")
    assert output(sys.executable, "-I", "-S", "judge.py", cwd=tmp_path) == "[(0, -1, [-2, -1])]\n"


def test_it_runs_under_restricted_python():
    restricted, guards = peer("RestrictedPython"), peer("RestrictedPython.Guards")
    names = {
        "__builtins__": {**restricted.safe_builtins, "list": list, "zip": zip},
        "_getiter_": iter,
        "_getitem_": lambda items, i: items[i],
        "_iter_unpack_sequence_": guards.guarded_iter_unpack_sequence,
        "_inplacevar_": lambda operator, a, b: {"+=": a + b}[operator],
        "_apply_": lambda function, *values: function(*values),
    }
    exec(restricted.compile_restricted(SOURCE), names)
    for loop in ("one_by_one", "all_at_once"):
        assert next(names[loop]([0, 0], [([2, 1], 3)], names["linear_error"], 1))[-1] == [6, 3]


def test_it_follows_an_endless_stream_on_micropython_in_20k(tmp_path):
    micropython = installed("micropython", "bin/micropython")
    for file in (PAGE, ROOT / "tests/runtimes/stream.py"):
        shutil.copy(file, tmp_path)
    assert output(micropython, "-X", "heapsize=20K", "stream.py", cwd=tmp_path) == "3.0 -1.0\n"

"""Good input works in any container. Bad input is refused, with its place and its cause."""

import re
from array import array
from decimal import Decimal

import pytest

from perceptron_ref import (
    AND,
    NOT,
    OR,
    XOR,
    LinearUnit,
    Network,
    Perceptron,
    add,
    delta_rule,
    dot,
    learn_network,
    loss,
    matmul,
    matvec,
    mistakes,
    perceptron_rule,
    safe_rate,
    scale,
    solve,
    subtract,
    transpose,
    truth_table,
    update,
)
from perceptron_ref.core import checks

from ..support import CORNERS, peer

NAN, INF = float("nan"), float("inf")
LINE = LinearUnit([1, 1])


@pytest.mark.parametrize(
    "call",
    [
        perceptron_rule,
        learn_network,
        lambda *data: delta_rule(*data, rate=0.1),
        lambda *data: loss(LINE, *data),
        lambda *data: mistakes(AND, *data),
    ],
)
@pytest.mark.parametrize(
    ("inputs", "targets", "error", "message"),
    [
        ([[0, 1], [1]], [0, 1], ValueError, "inputs, row 1: has length 1, but must have length 2"),
        (
            [[0, 1]],
            [0, 1],
            ValueError,
            "inputs has 1 rows but targets has length 2; each row needs",
        ),
        ([[0, 1], [1, 1]], [0], ValueError, "inputs has 2 rows but targets has length 1"),
        ([], [], ValueError, "inputs: is empty"),
        ([[0, 1], [1, NAN]], [0, 1], ValueError, "inputs, row 1, column 1: nan is not a finite"),
        ([[-INF, 1]], [0], ValueError, "inputs, row 0, column 0: -inf is not a finite"),
        ([[0, Decimal("nan")]], [0], ValueError, "inputs, row 0, column 1: NaN is not a finite"),
        ([[0, "1"]], [0], TypeError, "inputs, row 0, column 1: the text '1' is not a number"),
        ([[0, None]], [0], TypeError, "inputs, row 0, column 1: None is not a number"),
        ([[0, 1j]], [0], TypeError, "inputs, row 0, column 1: 1j is not a number"),
        ([[0, 1]], [INF], ValueError, "targets, row 0: inf is not a finite"),
        ([[0, 1]], [[1]], TypeError, "targets, row 0: [1] is not a number"),
        (
            [0, 1],
            [0, 1],
            TypeError,
            "inputs, row 0: is the number 0, not a row; for a single feature",
        ),
        (["01"], [0], TypeError, "inputs, row 0: expected a sequence of numbers, not '01'"),
        ([{0, 1}], [0], TypeError, "inputs, row 0: expected a sequence of numbers"),
        ({(0, 1): 1}, [0], TypeError, "inputs: expected a sequence of rows"),
        (None, [0], TypeError, "inputs: expected a sequence of rows, not None"),
        ([[0, 1]], 1, TypeError, "targets: expected a sequence of numbers, not 1"),
    ],
)
def test_bad_examples(call, inputs, targets, error, message):
    with pytest.raises(error, match="^" + re.escape(message)):
        call(inputs, targets)


@pytest.mark.parametrize("rule", [perceptron_rule, delta_rule])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rate": 0}, "rate: must be positive, not 0"),
        ({"rate": -0.5}, "rate: must be positive, not -0.5"),
        ({"rate": NAN}, "rate: nan is not a finite"),
        ({"rate": "1"}, "rate: the text '1'"),
        ({"max_epochs": 0}, "max_epochs: must be at least 1, not 0"),
        ({"max_epochs": 2.5}, "max_epochs: must be a whole number (an int), not 2.5"),
        ({"seed": "a"}, "seed: must be a whole number"),
        ({"start": [0, 0]}, "start: must be a "),
    ],
)
def test_bad_options(rule, options, message):
    with pytest.raises((ValueError, TypeError), match="^" + re.escape(message)):
        rule(CORNERS, [0, 0, 0, 1], **{"rate": 0.1, **options})


BAD_CALLS = {
    "v: has length 1, but must have length 2": [
        lambda: dot([1, 2], [1]),
        lambda: add([1, 2], [1]),
        lambda: subtract([1, 2], [1]),
        lambda: matvec([[1, 2]], [1]),
    ],
    "u, item 0: None is not a number": [
        lambda: dot([None], [1]),
        lambda: add([None], [1]),
        lambda: subtract([None], [1]),
    ],
    "k: the text '2' is not a number": [lambda: scale("2", [1])],
    "k: the text 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx... is not": [lambda: scale("x" * 39, [1])],
    f"k: the text '{'x' * 38}' is not": [lambda: scale("x" * 38, [1])],
    "v, item 1: nan": [lambda: scale(2, [1, NAN])],
    "a, row 1: has length 2, but must have length 1": [
        lambda: transpose([[1], [1, 2]]),
        lambda: matvec([[1], [1, 2]], [1]),
        lambda: matmul([[1], [1, 2]], [[1]]),
        lambda: solve([[1], [1, 2]], [1, 1]),
    ],
    "b: is empty": [lambda: matmul([[1]], [])],
    "a has 2 columns but b has 1 rows": [lambda: matmul([[1, 2]], [[1, 2]])],
    "a has 1 rows and 2 columns; it must be square": [lambda: solve([[1, 2]], [1])],
    "b: has length 2, but must have length 1": [lambda: solve([[1]], [1, 2])],
    "a is singular: column 0": [lambda: solve([[0]], [1])],
    "the solution overflows": [lambda: solve([[1e-200]], [1e200])],
    "the net overflows": [lambda: Perceptron([1e200, 1e200])([1e200, -1e200])],
    "the update overflows a float; the rate": [lambda: update(AND, [1e300, 0], 0, rate=1e300)],
    "the loss overflows": [lambda: loss(LINE, [[1e200, 0]], [0])],
    "give a threshold or a bias, not both": [lambda: Perceptron([1], threshold=0, bias=0)],
    "threshold: inf": [lambda: Perceptron([1], threshold=INF)],
    "bias: nan": [lambda: Perceptron([1], bias=NAN), lambda: LinearUnit([1], bias=NAN)],
    "weights, item 0: None": [lambda: Perceptron([None]), lambda: LinearUnit([None])],
    "at: None": [lambda: LINE.thresholded(None)],
    "x: has length 3, but must have length 2": [
        lambda: AND([1, 1, 1]),
        lambda: XOR([1, 1, 1]),
        lambda: truth_table(AND, 3),
        lambda: update(LINE, [1, 1, 1], 1, rate=1),
    ],
    "x, item 0: None": [lambda: XOR([None, 1]), lambda: update(AND, [None, 1], 1, rate=1)],
    "inputs, row 0: has length 1, but must have length 2": [lambda: loss(LINE, [[1]], [1])],
    "inputs, row 0: is empty": [lambda: safe_rate([[]])],
    "targets, row 1: 2 is not 0 or 1, nor -1 or 1$": [
        lambda: perceptron_rule([[0], [1]], [0, 2]),
        lambda: mistakes(NOT, [[0], [1]], [0, 2]),
        lambda: learn_network([[0], [0]], [0, 2]),
    ],
    "targets, rows 2 and 0: are 0 and -1": [lambda: perceptron_rule([[0], [1], [2]], [-1, 1, 0])],
    "target: None is not a number": [lambda: update(LINE, [1, 1], None, rate=1)],
    "target: 0.5 is not 0 or 1": [lambda: update(AND, [1, 1], 0.5, rate=1)],
    "x, item 1: nan": [
        lambda: update(AND, [1, NAN], 1, rate=1),
        lambda: update(LINE, [0, NAN], 1, rate=1),
    ],
    "target: inf": [lambda: update(LINE, [0, 0], INF, rate=1)],
    "rate: nan": [lambda: update(AND, [1, 1], 1, rate=NAN)],
    "form: must be target or difference": [lambda: update(LINE, [1, 1], 1, rate=1, form="sum")],
    "rate: must be positive": [lambda: update(AND, [1, 1], 1, rate=0)],
    "unit: must be a Perceptron or a LinearUnit, not None": [lambda: update(None, [1], 1, rate=1)],
    "unit: must be a LinearUnit": [lambda: loss(AND, [[1, 1]], [1])],
    "unit: must be a Perceptron or a Network": [lambda: mistakes(LINE, [[1, 1]], [1])],
    "start: must be a Perceptron, not Lin": [lambda: perceptron_rule([[1, 1]], [1], start=LINE)],
    "start: must be a LinearUnit": [lambda: delta_rule([[1, 1]], [1], rate=1, start=AND)],
    "start: has 2 weights, but the rows of inputs have length 1": [
        lambda: perceptron_rule([[1]], [1], start=AND)
    ],
    "margin: must be zero or positive": [lambda: perceptron_rule([[1]], [1], margin=-1)],
    "tolerance: must be zero or positive": [lambda: delta_rule([[1]], [1], rate=1, tolerance=-1)],
    "batch_size: must be at least 1": [lambda: delta_rule([[1]], [1], rate=1, batch_size=0)],
    "n_inputs: must be at least 1": [lambda: truth_table(AND, 0)],
    "n_inputs: must be at most 20": [lambda: truth_table(AND, 21)],
    "the gate's output, row 0: None": [lambda: truth_table(lambda x: None, 1)],
    "hidden: expected a sequence of layers": [lambda: Network(OR, AND)],
    "hidden layer 0: expected a sequence of units, as in [[OR, AND]]": [
        lambda: Network([OR, AND], AND)
    ],
    "hidden layer 0: has no units": [lambda: Network([[]], AND)],
    "hidden layer 0, unit 1: has 1 weights for 2 inputs": [lambda: Network([[OR, NOT]], AND)],
    "output, unit 0: has 2 weights for 1 inputs": [lambda: Network([[OR]], AND)],
    "output, unit 0: must be a Perceptron or a LinearUnit": [lambda: Network([], "AND")],
    "inputs, row 1, column 0: 2 is not 0 or 1": [lambda: learn_network([[0], [2]], [0, 1])],
    "rows 0 and 2 contradict": [lambda: learn_network([[0], [1], [0]], [0, 1, 1])],
    "inputs: has 9 columns; the limit is 8": [lambda: learn_network([[0] * 9], [0])],
}


@pytest.mark.parametrize("message", BAD_CALLS)
def test_bad_calls(message):
    for call in BAD_CALLS[message]:
        with pytest.raises(
            (ValueError, TypeError), match="^" + re.escape(message).replace(r"\$", "$")
        ):
            call()


def test_any_ordered_container_will_do():
    expected = perceptron_rule([list(x) for x in CORNERS], [0, 0, 0, 1])
    assert perceptron_rule((iter(x) for x in CORNERS), iter([0, 0, 0, 1])) == expected
    assert perceptron_rule([array("b", x) for x in CORNERS], (0, 0, 0, 1)) == expected
    assert XOR(iter([1, 0])) == 1
    assert update(Perceptron([0, 0]), iter([1, 2]), 0, rate=1).weights == (-1, -2)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int64"])
def test_numpys_integers_do_not_wrap_around(dtype):
    np = peer("numpy")
    top = int(np.iinfo(dtype).max)
    x = np.array([top, top], dtype)
    assert dot(x, x) == dot(list(x), tuple(x)) == 2 * top**2
    assert scale(x[0], x) == (top**2, top**2)
    inputs, targets = np.array([[top], [0]], dtype), np.array([0, 1], dtype)
    run = perceptron_rule(inputs, targets, rate=x[0], max_epochs=x[0])
    assert run == perceptron_rule([[top], [0]], [0, 1], rate=top, max_epochs=top)


def test_a_frame_is_read_by_its_rows():
    frame = peer("pandas").DataFrame(CORNERS, columns=["a", "b"])
    assert transpose(frame) == transpose(CORNERS)
    mixed = peer("pandas").DataFrame({"count": [2**53 + 1], "share": [0.5]})
    assert transpose(mixed) == ((2**53 + 1,), (0.5,))


def test_checked_rows_are_checked_again_only_for_their_width():
    rows = checks.matrix(CORNERS, "inputs")
    assert checks.matrix(rows, "inputs") is checks.matrix(rows, "inputs", 2) is rows
    with pytest.raises(ValueError, match="must have length 3"):
        checks.matrix(rows, "inputs", 3)
    assert checks.integer(20, "n", 20, 20) == 20


def test_numpys_floats_and_bools_become_pythons():
    np = peer("numpy")
    unit = LinearUnit([np.float32(0.5), np.float64(2), np.True_], bias=np.array(3))
    assert repr(unit) == "LinearUnit((0.5, 2.0, 1), bias=3)"

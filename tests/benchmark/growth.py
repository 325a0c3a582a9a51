"""Every other public function and command, at a usual size and at ten times the work."""

import copy
import inspect
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import perceptron_ref as p
from perceptron_ref import display, proofs
from perceptron_ref.data import read_examples
from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier
from perceptron_ref.exercises import exercises
from perceptron_ref.extensions import sigmoid_rule
from perceptron_ref.testing import check_delta_rule, check_perceptron_rule, find_conventions

from ..cli.test_check_command import epoch
from .measure import best_times, data, duration, process

FOLDER = tempfile.TemporaryDirectory()


def functions(k):
    """Calls whose job grows with k, each by the name of its size at k = 1."""
    inputs, labels, amounts = data(2000 * k, 8)
    clean, flat = data(2000 * k, 8, wrong=0)[1], [x[:2] for x in inputs]
    square = data(*[round(30 * k ** (1 / 3))] * 2)[0]
    line, unit = p.LinearUnit(inputs[0]), p.Perceptron(inputs[0])
    long = partial(p.perceptron_rule, flat[:20], labels[:20], max_epochs=200 * k, rate=0.1)
    long = partial(long, start=p.Perceptron([1e6, -1e6]))
    traced, model = long(trace=True), PerceptronClassifier().fit(inputs, labels)
    assert traced.outcome == "limit"
    network = p.Network([[unit] * 10 * k], p.Perceptron([1] * 10 * k))
    descent = p.delta_rule(flat, amounts, rate=0.1, max_epochs=2, trace=True)
    table = Path(FOLDER.name, f"table{k}")
    table.write_text("".join(f"{','.join(map(str, x))},{t}\n" for x, t in zip(inputs, amounts)))
    messy = Path(FOLDER.name, f"messy{k}")
    rows = [
        f"${x[0]},{i % 9},{1 + i % 28}/{1 + i % 12}/2020,{x[1] if i % 7 else -999},{t}\n"
        for i, (x, t) in enumerate(zip(inputs, amounts))
    ]
    messy.write_text("a,b,c,d,y\n" + "".join(rows))
    lone = [x[:1] for x in inputs]
    one = p.delta_rule(lone, amounts, rate=0.1, max_epochs=9, learn_bias=False, trace=True)
    helpers = [p.dot, p.add, p.subtract]
    return {
        "`dot`, `add`, `subtract`, `scale`: 2,000 items": lambda: (
            [f(amounts, amounts) for f in helpers],
            p.scale(2, amounts),
        ),
        "`transpose`, `matvec`: 2,000 × 8": lambda: (
            p.transpose(inputs),
            p.matvec(inputs, inputs[0]),
        ),
        "`matmul`, `solve`: 30 × 30, then 65 × 65": lambda: (
            p.matmul(square, square),
            p.solve(square, square[0]),
        ),
        "`update`: 2,000 calls": lambda: [p.update(line, x, 1, rate=0.1) for x in inputs],
        "`mistakes`, `loss`, `safe_rate`: 2,000 × 8": lambda: (
            p.mistakes(unit, inputs, labels),
            p.loss(line, inputs, amounts),
            p.safe_rate(inputs),
        ),
        "`perceptron_rule` watching for a cycle: 200 epochs": long,
        "the same, traced": partial(long, trace=True),
        "`learn_network`: parity of 5 inputs, then 6": partial(
            p.learn_network, *p.truth_table(lambda x: sum(x) % 2, 5 + k // 10)
        ),
        "`PerceptronClassifier.fit`: 2,000 × 8": partial(
            PerceptronClassifier().fit, inputs, labels
        ),
        "`DeltaRuleRegressor.fit`: the same": partial(DeltaRuleRegressor().fit, inputs, amounts),
        "`score`, which predicts: the same": partial(model.score, inputs, labels),
        "`exact`: the same": partial(proofs.exact, inputs),
        "`separability`, no: the same": partial(proofs.separability, inputs, labels),
        "`separability`, yes, with the bound: the same": lambda: (
            proofs.separability(inputs, clean).mistake_bound
        ),
        "`least_squares`: the same": partial(proofs.least_squares, inputs, amounts),
        "`critical_rate`: the same": partial(proofs.critical_rate, inputs),
        "`find_nonlinearity`: 30 points, then 95": partial(
            proofs.find_nonlinearity, line, inputs[: round(30 * k**0.5)]
        ),
        "`trace_table`, in full: 4,000 steps": partial(display.trace_table, traced, full=True),
        "`plot_boundary`: 2,000 points": partial(display.plot_boundary, model, inputs, labels),
        "`plot_boundary`, animated: 4,000 steps": partial(
            display.plot_boundary, traced, flat[:20], labels[:20]
        ),
        "`plot_fit`: 2,000 points": partial(display.plot_fit, line, inputs, amounts),
        "`plot_history`: 200 epochs": partial(display.plot_history, traced),
        "`plot_network`: 10 hidden units": partial(display.plot_network, network),
        "`trace_table` in LaTeX: the same steps": partial(
            display.trace_table, traced, "latex", full=True
        ),
        "`plot_steps`: the same steps": partial(display.plot_steps, traced, flat[:20], labels[:20]),
        "`plot_loss`: 2,000 points, two epochs": partial(display.plot_loss, descent, flat, amounts),
        "`exercises`: 30 of each rule": lambda: [
            exercises(r, 30 * k) for r in ("perceptron", "delta")
        ],
        "`find_conventions`: 10 rows": partial(
            find_conventions, flat[: 10 * k], labels[: 10 * k], [1, 1], 1, rule="perceptron"
        ),
        "`read_examples`: 2,000 × 8": partial(read_examples, table),
        "the same, with units, categories, dates and gaps": partial(
            read_examples, messy, categories=[2], dates="%d/%m/%Y", missing=[-999], gaps="fill"
        ),
        "`sigmoid_rule`, log loss: 2,000 × 8, ten epochs": partial(
            sigmoid_rule, inputs, labels, max_epochs=10, loss="log"
        ),
        "`partial_fit`: 2,000 × 8": lambda: copy.deepcopy(model).partial_fit(inputs, labels),
        "an exam: 30 pages": lambda: display.trace_table(
            exercises("perceptron", 30 * k, epochs=4), "latex", exam=True, blank=True
        ),
        "`plot_loss` of one weight: 2,000 points": partial(display.plot_loss, one, lone, amounts),
        "one check that passes and one that fails": lambda: [
            (check_perceptron_rule(epoch), check_delta_rule(epoch)) for _ in range(k)
        ],
    }


def commands(k):
    folder = Path(FOLDER.name, str(k))
    folder.mkdir()
    inputs, labels, amounts = data(20_000 * k, 20)
    files = {"classes": labels, "amounts": amounts, "clean": data(500 * k, 20, wrong=0)[1]}
    for name, targets in files.items():
        rows = zip(data(500 * k, 20)[0] if name == "clean" else inputs, targets)
        (folder / name).write_text("".join(f"{','.join(map(str, x))},{t}\n" for x, t in rows))
    for i in range(20 * k):
        (folder / f"{i}.py").write_text(inspect.getsource(epoch))
    return {
        "`fit`, two classes: 20,000 × 20": ["fit", folder / "classes", "--save", folder / "model"],
        "`fit`, amounts: the same": ["fit", folder / "amounts"],
        "`predict`: the same": ["predict", folder / "model", folder / "classes"],
        "`separable`: 500 × 20": ["separable", folder / "clean"],
        "`trace`: 500 × 20, two epochs": ["trace", folder / "clean", "--epochs", 2],
        "`vectors`: 4 features, then 40": [
            "vectors",
            "delta",
            "--require",
            "incremental",
            "--features",
            4 * k,
        ],
        "`exercises --exam`: 30 of two incremental epochs": [
            "exercises",
            "delta",
            "--exam",
            "--epochs",
            2,
            "--batch-size",
            1,
            "--count",
            30 * k,
        ],
        "`check`: 20 files, on two cores": ["check", "perceptron", folder],
    }


def measured(work):
    if isinstance(work, list):
        return process("-m", "perceptron_ref", *work)
    (seconds,) = best_times(work, rounds=3)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 2**20


def table():
    yield "Work, and its usual size", "Time", "At ten times", "Growth in time", "In memory"
    for works in (functions, commands):
        usual, larger = works(1), works(10)
        for name in usual:
            (time, memory), (more_time, more_memory) = measured(usual[name]), measured(larger[name])
            memories = f"{more_memory / memory:.1f}×, to {more_memory:.3g} MB"
            yield name, duration(time), duration(more_time), f"{more_time / time:.1f}×", memories

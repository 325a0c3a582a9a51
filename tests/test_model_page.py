"""`model.py`. The expected numbers are worked by hand, from the formulas in docs/estimators.md."""

import copy
import json
import shutil
import struct

import pytest

from perceptron_ref.estimators import (
    DeltaRuleRegressor,
    PerceptronClassifier,
    load_model,
    save_model,
)
from perceptron_ref.model import Model

from .support import ROOT, installed, output

PACKAGE = ROOT / "perceptron_ref"
ROOM = "degrees,door,feels\n" + "".join(
    f"{t},{'open' if t % 3 else 'shut'},{'hot' if t > 20 else 'cool'}\n" for t in range(41)
)


def model(classes=None, **changes):
    """Its net is 3 · (a - 10) - (b - 1) + 5. With three classes, the others are 0 and 2."""
    sources = [{"column": name, "kind": "number"} for name in "ab"]
    record = {"format_version": 3, "target": "y", "sources": sources}
    record.update(centres=[10, 1], spreads=[2, 4], coef=[3, -1], intercept=-24, nets_at_centres=[5])
    if classes:
        record.update(classes=classes, margin=8, coef=[[3, -1]], intercept=[-24])
    if classes and len(classes) == 3:
        record.update(coef=[[3, -1], [0, 0], [0, 0]], nets_at_centres=[5, 0, 2])
    return Model({**record, **changes})


def test_the_page_is_short():
    assert len((PACKAGE / "model.py").read_text("utf-8").splitlines()) <= 130


def test_it_predicts_from_a_list_or_a_dict():
    assert model().predict([12, 5]) == model().predict({"b": 5, "a": 12, "other": "x"}) == 7
    assert [model(["n", "p"]).predict([10, b]) for b in (5.5, 6, 7)] == ["p", "n", "n"]
    assert [model(list("pqr")).predict([10, b]) for b in (0, 4, 5)] == ["p", "p", "r"]
    assert model(["p", "q", "r"], nets_at_centres=[0, 1, 0]).predict([10, 1]) == "q"
    assert [model(["only"]).predict([10, b]) for b in (0, 9)] == ["only"] * 2


def test_categories_become_flags_and_a_gap_its_fill():
    sources = [{"column": "a", "values": ["no", "yes"]}, {"column": "b", "values": list("xyz")}]
    sources[1]["fill"] = "y"
    sources.append({"column": "c", "fill": 0.5})
    coded = model(sources=sources, coef=[1, 10, 20, 30, 100], centres=[0] * 5, nets_at_centres=[0])
    rows = [["no", "x", 0], ["yes", "z", 1], ["no", None, None]]
    assert list(map(coded.predict, rows)) == [10, 131, 70]
    with pytest.raises(ValueError, match=r"^a: 'Yes' is not among \['no', 'yes'\]$"):
        coded.predict(["Yes", "x", 0])
    with pytest.raises(ValueError, match=r"^c: '\(absent\)'"):  # that is no gap
        coded.predict({"a": "no", "b": "x", "C": 1})


# At (14, 9): z = (2, 2, 1), so ‖z‖² = 9, and the net is 9. A step s adds (s, s/2) to coef.
@pytest.mark.parametrize(
    ("classes", "target", "rate", "steps"),
    [
        (None, 18, 0.5, [0.5]),
        (None, 0, None, [-0.02]),
        (None, 18, 1.5, [1.5]),
        (["n", "p"], "p", 1, [0]),
        (["n", "p"], "n", None, [-0.03 * 17 / 9]),
        (list("pqr"), "p", 1, [0.5 / 9, 0, -0.5 / 9]),
        (list("pqr"), "q", 1, [-8.5 / 9, 8.5 / 9, 0]),
        (["only"], "only", 1, [0]),
    ],
)
def test_a_step(classes, target, rate, steps):
    learner, before = model(classes), model(classes)
    record = learner.record
    learner.learn([14, 9], target, rate)
    coef = [[a + s, b + s / 2] for (a, b), s in zip(before.coef, steps)]
    nets = [net + s for net, s in zip(before.record["nets_at_centres"], steps)]
    at_0 = [net - 10 * a - b for net, (a, b) in zip(nets, coef)]
    assert record["nets_at_centres"] == pytest.approx(nets)
    assert record["coef"] == (list(map(pytest.approx, coef)) if classes else pytest.approx(coef[0]))
    assert record["intercept"] == pytest.approx(at_0 if classes else at_0[0])
    assert learner.nets([14, 9]) == Model(record).nets([14, 9])


def test_a_lead_is_asked_for_up_to_the_margin():
    short, enough = model(["n", "p"], margin=9.5), model(list("pqr"), margin=6)
    short.learn([14, 9], "p", 1)
    enough.learn([14, 9], "p", 1)
    for label, x in [("n", [2, 1]), ("p", [14, 1])]:  # their nets are -19 and 17
        beyond = model(["n", "p"])
        beyond.learn(x, label)
        assert beyond.record == model(["n", "p"]).record
    assert short.nets([14, 9]) == [pytest.approx(9.5)]
    assert enough.record == model(list("pqr"), margin=6).record


@pytest.mark.parametrize(
    ("centre", "value", "spread"),
    [
        (1, -2, 3), (0, 2**-30, 2**-30), (-4, -4 - 2**-10, 2**-10), (10**9, 10**9 + 1, 1),
        (1, 1, 0), (0.3, 0.1 + 0.2, 0), (1, 1 + 2**-23, 0), (1e9, 1e9 + 0.5, 0),
        (-0.3, -0.1 - 0.2, 0), (250_000, 250_000.25, 0),
    ],
)  # fmt: skip
def test_a_constant_column_takes_its_spread_from_its_first_other_value(centre, value, spread):
    learner = model(centres=[10, centre], spreads=[2, 0], coef=[3, 0])
    learner.learn([10, value], 7, 1)
    assert learner.record["spreads"] == [2, spread]
    assert learner.predict([10, value]) == pytest.approx(7)
    assert learner.record["coef"] == [3, pytest.approx(1 / (value - centre) if spread else 0)]
    learner.learn([10, centre + 100], 7)
    assert learner.record["spreads"] == [2, spread or 100]


def test_one_class_learns_nothing_at_all():
    learner = model(["only"], spreads=[2, 0])
    learner.learn([14, 9], "only")
    assert learner.record == model(["only"], spreads=[2, 0]).record


@pytest.mark.parametrize(
    ("classes", "arguments", "message"),
    [
        (None, ([1, float("nan")], 1), "b: nan is not a finite number"),
        (None, ([-float("inf"), 1], 1), "a: -inf is not"),
        (None, (["1", 1], 1), "a: '1' is not"),
        (None, ([1, None], 1), "b: None is not"),
        (None, ([1, 10**400], 1), "b: 1000"),
        (None, ({"a": 1}, 1), "b: "),
        (None, ([1], 1), r"the row must have the columns \['a', 'b'\]"),
        (None, ([1, 2, 3], 1), "the row must have"),
        (None, ([1, 2], float("nan")), "y: nan is not"),
        (None, ([1e308, 2], 1), "the net: inf"),
        (None, ([-5e307, 2], 1.7e308), "the step: "),
        (None, ([1, 2], 1, 2), "rate: must be between 0 and 2$"),
        (None, ([1, 2], 1, 0), "rate: "),
        (["n", "p"], ([1, 2], "q"), r"y: 'q' is not among \['n', 'p'\]"),
        (["only"], ([1, 2], "q"), "y: 'q'"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(classes, arguments, message):
    learner = model(classes, spreads=[2, 0])
    before = copy.deepcopy(vars(learner))
    with pytest.raises(ValueError, match="^" + message):
        learner.learn(*arguments)
    assert vars(learner) == before


def test_an_old_record_says_what_to_do():
    with pytest.raises(ValueError, match="^not format 3: use load_model, then save_model$"):
        model(format_version=2)
    with pytest.raises(ValueError, match="^an old model has no spreads.*fit again$"):
        model(spreads=None).learn([1, 2], 3)


def test_it_gives_the_commands_predictions_also_after_learning(cli, tmp_path):
    cli("fit", "data.csv", "--target", "degrees", "--save", "model.json", data=ROOM)
    page = Model(json.loads((tmp_path / "model.json").read_text()))
    for _ in range(2):
        _, *rows = cli("predict", "model.json", "data.csv").rows()
        assert [page.predict(row[1:3]) for row in rows] == [float(row[-1]) for row in rows]
        page.learn({"door": "open", "feels": "hot"}, 99)
        (tmp_path / "model.json").write_text(json.dumps(page.record))
        assert load_model("model.json").intercept_ == page.record["intercept"]


class Single(float):
    """A board's float: both operands and the result of each operation are rounded to 32 bits."""

    def __new__(cls, value):
        return super().__new__(cls, struct.unpack("f", struct.pack("f", float(value)))[0])

    def __neg__(self):
        return Single(-float(self))


def rounding(operation):
    return lambda a, b: Single(operation(a, Single(b)))


for name in [
    f"__{side}{name}__" for side in ("", "r") for name in ("add", "sub", "mul", "truediv")
]:
    setattr(Single, name, rounding(getattr(float, name)))


@pytest.mark.parametrize("estimator", [DeltaRuleRegressor, PerceptronClassifier])
@pytest.mark.parametrize("kind", [int, float])
def test_timestamps_are_right_in_single_precision(estimator, kind, tmp_path):
    stamps = [1_700_000_000 + i for i in range(50)]
    assert Single(stamps[0]) + 1 == Single(stamps[0])
    targets = [i / 2 if estimator is DeltaRuleRegressor else i // 25 for i in range(50)]
    save_model(estimator().fit([[kind(t)] for t in stamps], targets), tmp_path / "a")
    page = Model(json.loads((tmp_path / "a").read_text(), parse_float=Single))
    for _ in range(2):
        assert type(page.nets(stamps[:1])[0]) is Single
        assert [page.predict([t]) for t in stamps] == pytest.approx(targets, abs=1e-4)
        for stamp, target in zip(stamps, targets):
            page.learn([stamp], target)


def test_two_files_predict_and_learn_on_micropython_in_32k(cli, tmp_path):
    micropython = installed("micropython", "bin/micropython")
    cli("fit", "data.csv", "--save", "model.json", data=ROOM)
    (tmp_path / "mine").mkdir()
    for name in ["lesson.py", "model.py"]:
        shutil.copy(PACKAGE / name, tmp_path / "mine")
    shutil.copy(ROOT / "tests/runtimes/deployed.py", tmp_path)
    command = [micropython, "-X", "heapsize=32K", "deployed.py"]
    assert output(*command, cwd=tmp_path) == "hot\ncool hot\n"
    assert load_model(tmp_path / "model.json").predict([[30, 1], [40, 1]]) == ["cool", "hot"]

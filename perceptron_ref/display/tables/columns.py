"""What a trace table can show for each rule, and what it shows unless asked."""

from ...core import TYPE_CHECKING, checks
from ...core.perceptron_rule import mistakes
from ...core.run import Run, Step
from ...lesson import dot

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


class Column:
    """`value` gives a step's cell. A column may be asked for by its name or by its group.

    kind      "number"; "count", which has no decimals; "label"; or "yes/no"
    is_usual  Is it shown without being asked for?
    """

    def __init__(
        self,
        name: str,
        value: "Callable[[Step], Any]",
        group: str = "",
        kind: str = "number",
        is_usual: bool = True,
    ) -> None:
        self.name, self.value, self.group, self.kind = name, value, group or name, kind
        self.is_given, self.is_usual = self.group in ("epoch", "inputs", "target"), is_usual


def of_perceptron(run: Run, names: "list[str]") -> "list[Column]":
    is_learned, by_mistakes = run.settings["learn_bias"], shows_mistakes(run)
    found = _given(names) + _outputs(with_sum=not is_learned, with_net=is_learned)
    found.append(Column("error", lambda step: step.error, is_usual=not by_mistakes))
    found += [_mistake(by_mistakes)] + _weights(run, len(names))
    return found + [Column("threshold", lambda step: step.after.threshold, is_usual=False)]


def of_averaged(run: Run, names: "list[str]") -> "list[Column]":
    return _without_changes(run, names) + _kept(run, len(names), "mean")


def of_pocket(run: Run, names: "list[str]") -> "list[Column]":
    inputs, targets = _examples(run)
    known: dict[object, int] = {}

    def wrong(unit: "Any") -> int:
        if unit not in known:
            known[unit] = mistakes(unit, inputs, targets)
        return known[unit]

    now = Column("wrong", lambda step: wrong(step.after), kind="count")
    best = Column("best_wrong", lambda step: wrong(step.kept), "best", "count")
    return _without_changes(run, names) + [now] + _kept(run, len(names), "best") + [best]


def of_delta(run: Run, names: "list[str]") -> "list[Column]":
    return _given(names) + _outputs() + _errors(run) + _weights(run, len(names))


def of_sigmoid(run: Run, names: "list[str]") -> "list[Column]":
    is_squared = "loss" not in run.settings
    found = _given(names) + _outputs(with_net=True) + _errors(run, is_squared)
    slope = Column("slope", lambda step: step.before.slope(step.net), is_usual=is_squared)
    return found + [slope] + _weights(run, len(names))


def of_normalized(run: Run, names: "list[str]") -> "list[Column]":
    one = 1 if run.settings["learn_bias"] else 0
    length = Column("x.x", lambda step: dot(step.x, step.x) + one)
    return _given(names) + _outputs() + _errors(run) + [length] + _weights(run, len(names))


def of_multiclass(run: Run, names: "list[str]") -> "list[Column]":
    def of_class(label: object) -> "list[Column]":
        headings = [f"w{i + 1}({label})" for i in range(len(names))]
        weights = _each(headings, lambda step: step.after.units[label].augmented(), "weights")
        return weights + [_bias(run, f"bias({label})", lambda step: step.after.units[label].bias)]

    nets = _each([f"net({label})" for label in run.unit.labels], lambda step: step.net, "net")
    found = _given(names, "label") + nets + [Column("output", lambda s: s.output, kind="label")]
    return found + [_mistake(True)] + [c for label in run.unit.labels for c in of_class(label)]


def of_kernel(run: Run, names: "list[str]") -> "list[Column]":
    headings = [f"count{i + 1}" for i in range(len(run.unit.counts))]
    found = _given(names) + _outputs(with_net=True)[1:] + [_mistake(True)]
    found += _each(headings, lambda step: step.after.counts, "counts", "count")
    return found + [_bias(run, "bias", lambda step: step.after.bias)]


def _given(names: "list[str]", kind: str = "number") -> "list[Column]":
    inputs = _each(names, lambda step: step.x, "inputs")
    epoch = Column("epoch", lambda step: step.epoch, kind="count")
    return [epoch] + inputs + [Column("target", lambda step: step.target, kind=kind)]


def _outputs(with_sum: bool = False, with_net: bool = False) -> "list[Column]":
    return [
        Column("w.x", lambda step: dot(step.x, step.before.augmented()), is_usual=with_sum),
        Column("net", lambda step: step.net, is_usual=with_net),
        Column("output", lambda step: step.output),
    ]


def _mistake(is_usual: bool) -> Column:
    return Column("mistake", lambda step: step.error != 0, kind="yes/no", is_usual=is_usual)


def _errors(run: Run, is_squared: bool = True) -> "list[Column]":
    n = len(run.steps) // run.epochs

    def total(step: Step) -> "Any":
        end = step.epoch * n
        if step is not run.steps[end - 1]:
            return None
        errors = [each.error for each in run.steps[end - n : end]]
        return dot(errors, errors)

    def loss(step: Step) -> "Any":
        is_known = step is run.steps[step.epoch * n - 1] and step.epoch < len(run.history)
        return run.history[step.epoch] if is_known else None

    return [
        Column("error", lambda step: step.error),
        Column("error^2", lambda step: step.error * step.error, is_usual=is_squared),
        Column("total", total, is_usual=is_squared),
        Column("loss", loss, is_usual=False),
    ]


def _weights(run: Run, width: int) -> "list[Column]":
    """The changes, and then the new values."""
    found = [Column(f"dw{i + 1}", _change(i), "changes") for i in range(width)]
    found.append(Column("dbias", _change(width), is_usual=run.settings["learn_bias"]))
    found += _each([f"w{i + 1}" for i in range(width)], lambda s: s.after.augmented(), "weights")
    return found + [_bias(run, "bias", lambda step: step.after.bias)]


def _bias(run: Run, name: str, value: "Callable[[Step], Any]") -> Column:
    return Column(name, value, "bias", is_usual=run.settings["learn_bias"])


def _without_changes(run: Run, names: "list[str]") -> "list[Column]":
    found = of_perceptron(run, names)
    for column in found:
        column.is_usual = column.is_usual and column.group not in ("changes", "dbias")
    return found


def _kept(run: Run, width: int, word: str) -> "list[Column]":
    names = [f"w{i + 1}" for i in range(width)] + ["bias"] * bool(run.settings["learn_bias"])
    return _each([f"{word}_{name}" for name in names], lambda step: step.kept.augmented(), word)


def _examples(run: Run) -> "tuple[Any, Any]":
    epoch = run.steps[: len(run.steps) // run.epochs]
    return checks.matrix([step.x for step in epoch], "inputs"), [step.target for step in epoch]


def _each(
    names: "Sequence[str]", values: "Callable[[Step], Any]", group: str, kind: str = "number"
) -> "list[Column]":
    def column(j: int) -> Column:
        return Column(names[j], lambda step: values(step)[j], group, kind)

    return list(map(column, range(len(names))))


def _change(j: int) -> "Callable[[Step], Any]":
    return lambda step: step.after.augmented()[j] - step.before.augmented()[j]


def shows_mistakes(run: Run) -> bool:
    """Does a perceptron's update follow from something other than target - output?"""
    return run.settings["margin"] is not None or run.unit.bipolar and "form" not in run.settings


def usual(columns: "list[Column]", is_csv: bool) -> "list[Column]":
    """The columns that say something. Programs get all that they can read as numbers."""
    if not is_csv:
        return [column for column in columns if column.is_usual]
    last = ("error^2", "slope", "x.x", "mistake")
    first = [column for column in columns if column.group not in last + ("w.x", "total", "loss")]
    return first + [column for column in columns if column.group in last and column.is_usual]


def asked_for(columns: "list[Column]", wanted: "Any") -> "list[Column]":
    chosen = []
    for name in checks.sequence(wanted, "columns", "names"):
        name = "w.x" if name == "w·x" else name
        found = [c for c in columns if c.name == name] or [c for c in columns if c.group == name]
        if not found:
            names = [c.name for c in columns]
            groups = sorted({c.group for c in columns} - set(names))
            raise ValueError(
                f"columns: {checks.brief(name)} is not among {', '.join(names)}, "
                + f"nor the groups {', '.join(groups)}"
            )
        chosen += found
    if not chosen:
        raise ValueError("columns: is empty; name at least one")
    return chosen

"""What a trace table can show for each rule, and what it shows unless asked."""

from ...core import TYPE_CHECKING, checks
from ...core.perceptron_rule import mistakes
from ...core.run import Run, Step
from ...lesson import dot

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

DESCENTS = ("delta", "sigmoid", "normalized")


class Column:
    """`value` gives a step's cell. A column may be asked for by its name or by its group.

    kind  "number"; "count", which has no decimals; "label"; or "yes/no"
    """

    def __init__(
        self, name: str, value: "Callable[[Step], Any]", group: str = "", kind: str = "number"
    ) -> None:
        self.name, self.value, self.group, self.kind = name, value, group or name, kind
        self.is_given = self.group in ("epoch", "inputs", "target")


def columns_for(run: Run, names: "list[str]") -> "list[Column]":
    """All the columns that the run has."""
    kind = "label" if run.rule == "multiclass" else "number"
    found = [Column("epoch", lambda step: step.epoch, kind="count")]
    found += _each(names, lambda step: step.x, "inputs")
    found.append(Column("target", lambda step: step.target, kind=kind))
    output = Column("output", lambda step: step.output, kind=kind)
    mistake = Column("mistake", lambda step: step.error != 0, kind="yes/no")
    net = Column("net", lambda step: step.net)
    if run.rule == "multiclass":
        nets = _each([f"net({label})" for label in run.unit.labels], lambda step: step.net, "net")
        return found + nets + [output, mistake] + _by_class(run, len(names))
    if run.rule == "kernel":
        counted = [f"count{i + 1}" for i in range(len(run.unit.counts))]
        counts = _each(counted, lambda step: step.after.counts, "counts", "count")
        return found + [net, output, mistake] + counts + [Column("bias", lambda s: s.after.bias)]

    weights = [f"w{i + 1}" for i in range(len(names))]
    found += [Column("w.x", lambda step: dot(step.x, step.before.augmented())), net, output]
    found.append(Column("error", lambda step: step.error))
    found += _of_descent(run) if run.rule in DESCENTS else [mistake]
    for j, name in enumerate(weights + ["bias"]):
        found.append(Column("d" + name, _change(j), "changes" if j < len(weights) else ""))
    found += _each(weights, lambda step: step.after.augmented(), "weights")
    found.append(Column("bias", lambda step: step.after.bias))
    if run.rule in DESCENTS:
        return found
    found.append(Column("threshold", lambda step: step.after.threshold))
    return found + (_of_kept(run, weights) if run.rule != "perceptron" else [])


def _each(
    names: "Sequence[str]", values: "Callable[[Step], Any]", group: str, kind: str = "number"
) -> "list[Column]":
    def column(j: int) -> Column:
        return Column(names[j], lambda step: values(step)[j], group, kind)

    return list(map(column, range(len(names))))


def _change(j: int) -> "Callable[[Step], Any]":
    return lambda step: step.after.augmented()[j] - step.before.augmented()[j]


def _by_class(run: Run, width: int) -> "list[Column]":
    def of_class(label: object) -> "list[Column]":
        names = [f"w{i + 1}({label})" for i in range(width)]
        weights = _each(names, lambda step: step.after.units[label].augmented(), "weights")
        return weights + [Column(f"bias({label})", lambda s: s.after.units[label].bias, "bias")]

    return [column for label in run.unit.labels for column in of_class(label)]


def _of_descent(run: Run) -> "list[Column]":
    n = len(run.steps) // run.epochs

    def total(step: Step) -> "Any":
        end = step.epoch * n
        if step is not run.steps[end - 1]:
            return None
        errors = [each.error for each in run.steps[end - n : end]]
        return dot(errors, errors)

    found = [Column("error^2", lambda step: step.error * step.error), Column("total", total)]
    if run.rule == "sigmoid":
        found.append(Column("slope", lambda step: step.before.slope(step.net)))
    if run.rule == "normalized":
        one = 1 if run.settings["learn_bias"] else 0
        found.append(Column("x.x", lambda step: dot(step.x, step.x) + one))
    return found


def _of_kept(run: Run, weights: "list[str]") -> "list[Column]":
    word = "best" if run.rule == "pocket" else "mean"
    found = _each([f"{word}_{w}" for w in weights], lambda step: step.kept.augmented(), word)
    if run.settings["learn_bias"]:
        found.append(Column(f"{word}_bias", lambda step: step.kept.bias, word))
    if run.rule == "averaged":
        return found
    epoch = run.steps[: len(run.steps) // run.epochs]
    inputs, targets = checks.matrix([s.x for s in epoch], "inputs"), [s.target for s in epoch]
    known: dict[object, int] = {}

    def wrong(unit: "Any") -> int:
        if unit not in known:
            known[unit] = mistakes(unit, inputs, targets)
        return known[unit]

    now = Column("wrong", lambda step: wrong(step.after), kind="count")
    return [now] + found + [Column("best_wrong", lambda step: wrong(step.kept), word, "count")]


def shows_mistakes(run: Run) -> bool:
    """Does the update follow from something other than target - output?"""
    if run.rule in DESCENTS:
        return False
    if run.rule in ("multiclass", "kernel"):
        return True
    return run.settings["margin"] is not None or run.unit.bipolar and "form" not in run.settings


def usual(columns: "list[Column]", run: Run, is_csv: bool) -> "list[Column]":
    """The columns that say something. Programs get all that they can read as numbers."""
    if is_csv:
        added = ["error^2", "slope", "x.x"] + (["mistake"] if shows_mistakes(run) else [])
        hidden = ["w.x", "total", "mistake"] + added
        return [c for c in columns if c.group not in hidden] + [
            c for c in columns if c.group in added
        ]
    hidden = ["threshold", "error" if shows_mistakes(run) else "mistake"]
    if run.settings["learn_bias"]:
        hidden.append("w.x")
    else:
        hidden += ["dbias", "bias"]
        if run.rule not in ("multiclass", "kernel"):
            hidden.append("w.x" if run.rule in DESCENTS else "net")
    if run.rule in ("delta", "normalized"):
        hidden.append("net")
    if run.rule in ("averaged", "pocket"):
        hidden += ["changes", "dbias"]
    return [column for column in columns if column.group not in hidden]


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

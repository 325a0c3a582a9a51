"""The fit command."""

from __future__ import annotations

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from .. import display
from ..core.run import orders
from ..estimators import DeltaRuleRegressor, PerceptronClassifier
from ..estimators.base import nets
from . import model_file
from .columns import spoken
from .dataset import Dataset, read_dataset
from .files import check_outputs, name_of, write
from .terminal import counted, progress, say, some

ENOUGH_TO_HOLD_OUT = 30


def run(options: Namespace) -> int:
    check_outputs(options.data, options.save, options.plot)
    with progress("Step 1 of 3: reading"):
        data = read_dataset(options, options.task)
    estimator: Any = PerceptronClassifier if data.task == "classify" else DeltaRuleRegressor

    def rows(chosen: Sequence[int]) -> tuple[list[Any], list[Any]]:
        return [data.inputs[i] for i in chosen], [data.targets[i] for i in chosen]

    with progress("Step 2 of 3: fitting"):
        model = estimator().fit(data.inputs, data.targets)
    with progress("Step 3 of 3: scoring"):
        kept, held = _split(data)
        judged = estimator().fit(*rows(kept)) if held else model
        score = judged.score(*rows(held or kept))

    names = [spoken(name) for name in data.features]
    if options.save:
        write(options.save, model_file.dumps(model, data))
    if options.plot:
        plot = display.plot_boundary if data.task == "classify" else display.plot_fit
        axes = names if data.task == "classify" else [*names, spoken(data.target)]
        write(options.plot, plot(model, data.inputs, data.targets, names=axes))

    metric = "accuracy" if data.task == "classify" else "R^2"
    if options.json:
        report = model_file.described(model, data)
        report.update(rows_used=len(data.inputs), rows_skipped=data.skipped, metric=metric)
        report.update(score=score if score > -1e308 else None, rows_held_out=len(held))
        print(json.dumps({**report, "notes": [*data.notes, f"Task: {data.task}, {data.why}."]}))
        return 0

    read = counted(len(data.inputs) + data.skipped, "row")
    say([f"Read {read} from {name_of(options.data)}.", *data.notes])
    say([f"Features: {some(names)}", f"Target: {spoken(data.target)}"])
    say([f"Task: {data.task}, {data.why}.", "", *_equations(model, data, names), ""])
    scored = f"Score: {metric} {score:.4f} on"
    if held:
        print(f"{scored} {len(held)} held-out rows, from a fit to the other {len(kept)}.")
        print(f"The model above is fitted to all {len(data.inputs)}.")
    else:
        print(f"{scored} the {counted(len(kept), 'training row')}; too few to hold any out.")
    say(f"Wrote {path}." for path in (options.save, options.plot) if path)
    return 0


def _split(data: Dataset) -> tuple[list[int], list[int]]:
    """Rows to keep and rows to hold out: a shuffled fifth, of each class if there are classes."""
    everything = range(len(data.inputs))
    if len(everything) < ENOUGH_TO_HOLD_OUT:
        return list(everything), []
    seen: Counter[object] = Counter()
    kept: list[int] = []
    held: list[int] = []
    for i in next(orders(everything, 0)):
        group = data.targets[i] if data.task == "classify" else None
        seen[group] += 1
        (held if seen[group] % 5 == 3 else kept).append(i)
    return kept, held


def _equations(model: Any, data: Dataset, names: list[str]) -> Iterator[str]:
    sample = data.inputs[:: 1 + len(data.inputs) // 200]

    def equation(weights: list[float], bias: float) -> str:
        # Large terms that cancel, as those of timestamps do, need more digits to be of use.
        outputs = nets(sample, weights, bias)
        largest = max(abs(w * x) for w, x in zip(weights, sample[0]))
        cancelled = largest / (max(outputs) - min(outputs) or largest or 1)
        digits = 5 + len(str(int(min(cancelled / 10, 1e11))))
        terms = [(w, f" * {name}") for w, name in zip(weights, names)] + [(bias, "")]
        text = "".join(f" {'-' if w < 0 else '+'} {abs(w):.{digits}g}{name}" for w, name in terms)
        return text[3:] if text[1] == "+" else "-" + text[3:]

    if data.task == "regress":
        yield f"{spoken(data.target)} = {equation(model.coef_, model.intercept_)}"
        return
    counts = Counter(data.targets)
    classes = [f"{label} ({counted(counts[label], 'row')})" for label in model.classes_]
    if len(classes) == 1:
        yield f"The only class is {classes[0]}, so the model always predicts it."
    elif len(classes) == 2:
        yield f"Predict {classes[1]} if net > 0, and otherwise {classes[0]}:"
        yield f"  net = {equation(model.coef_[0], model.intercept_[0])}"
    else:
        yield f"Predict the class with the highest net, among {some(classes, len(classes))}:"
        for label, weights, bias in zip(model.classes_, model.coef_, model.intercept_):
            yield f"  net({label}) = {equation(weights, bias)}"

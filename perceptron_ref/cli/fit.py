"""The fit command."""

from __future__ import annotations

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.training import orders
from ..data import read_examples
from ..data.examples import Examples
from ..data.wording import counted, some, spoken
from ..estimators import DeltaRuleRegressor, PerceptronClassifier, save_model
from ..estimators.model_file import check_replaceable, record_of
from ..lesson import matvec
from .files import check_outputs, reading_options
from .progress import progress
from .terminal import say

ENOUGH_TO_HOLD_OUT = 30
REPORTED = ("task", "target", "features", "classes", "coef", "intercept")


def run(options: Namespace) -> int:
    check_outputs(options.data, options.plot, model=options.save)
    if options.save:
        check_replaceable(options.save)
    with progress("Step 1 of 3: reading"):
        data = read_examples(options.data, task=options.task, **reading_options(options))
    estimator: Any = PerceptronClassifier if data.task == "classify" else DeltaRuleRegressor

    def rows(chosen: Sequence[int]) -> tuple[list[Any], list[Any]]:
        return [data.inputs[i] for i in chosen], [data.targets[i] for i in chosen]

    with progress("Step 2 of 3: fitting"):
        model = estimator().fit(data.inputs, data.targets)
    with progress("Step 3 of 3: scoring"):
        kept, held = _split(data)
        own_score = model.score(data.inputs, data.targets)
        score = estimator().fit(*rows(kept)).score(*rows(held)) if held else own_score
        baseline, remarks = _baseline(model, data)
    luck = min((baseline * (1 - baseline) / len(held)) ** 0.5, (1 - baseline) / 2) if held else 0
    if options.target is None and score <= baseline + luck + 1e-9:
        remarks.append("The model does no better than a guess could. Is it the right --target?")

    names = [spoken(name) for name in data.features]
    if options.save:
        save_model(model, options.save, data.recipe)
    if options.plot:
        from .. import display  # it is large, so only a picture waits for it

        plot = display.plot_boundary if data.task == "classify" else display.plot_fit
        axes = names if data.task == "classify" else [*names, spoken(data.target)]
        plot(model, data.inputs, data.targets, names=axes).save(options.plot)

    metric = "accuracy" if data.task == "classify" else "R^2"
    if options.json:
        record = record_of(model, data.recipe)
        report = {key: record[key] for key in REPORTED if key in record}
        report.update(rows_used=len(data.inputs), rows_skipped=data.skipped, metric=metric)
        for key, value in [("score", score), ("training_score", own_score), ("baseline", baseline)]:
            report[key] = value if value > -1e308 else None
        notes = [*data.notes, f"Task: {data.task}, {data.why}.", *remarks]
        print(json.dumps({**report, "rows_held_out": len(held), "notes": notes}))
        return 0

    read = counted(len(data.inputs) + data.skipped, "row")
    source = "standard input" if options.data == "-" else options.data
    say([f"Read {read} from {source}.", *data.notes])
    say([f"Features: {some(names)}", f"Target: {spoken(data.target)}"])
    say([f"Task: {data.task}, {data.why}.", "", *_equations(model, data, names), ""])
    if held:
        others = f"from a fit to the other {len(kept)}"
        print(f"Score: {metric} {score:.4f} on {len(held)} held-out rows, {others}.")
        fitted = f"The model above is fitted to all {len(data.inputs)}"
        print(f"{fitted}, and scores {own_score:.4f} on them.")
    else:
        training = counted(len(kept), "training row")
        print(f"Score: {metric} {score:.4f} on the {training}; too few to hold any out.")
    say(remarks)
    say(f"Wrote {path}." for path in (options.save, options.plot) if path)
    return 0


def _baseline(model: Any, data: Examples) -> tuple[float, list[str]]:
    """The score of a guess that ignores the inputs, and what there is to say about it."""
    if data.task == "regress":
        return 0.0, []  # R² is measured from always guessing the mean
    ((commonest, count),) = Counter(data.targets).most_common(1)
    baseline, predicted = count / len(data.targets), set(model.predict(data.inputs))
    remarks = [f"Always guessing {commonest}, the commonest class, scores {baseline:.4f}."]
    never = [label for label in model.classes_ if label not in predicted]
    if never:
        remarks.append(f"On these rows the model never predicts {some(never, len(never))}.")
    return baseline, remarks


def _split(data: Examples) -> tuple[list[int], list[int]]:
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


def _equations(model: Any, data: Examples, names: list[str]) -> Iterator[str]:
    sample = data.inputs[:: 1 + len(data.inputs) // 200]

    def equation(weights: list[float], bias: float) -> str:
        # Large terms that cancel, as those of timestamps do, need more digits to be of use.
        outputs = matvec(sample, weights)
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

"""The trace command."""

from __future__ import annotations

from argparse import Namespace
from decimal import Context, localcontext
from functools import partial
from typing import Any

from .. import DivergenceError, Run, display
from ..data.wording import spoken
from ..proofs.numbers import spelled
from ..testing import find_conventions
from .files import check_outputs
from .problem import DIGITS, Problem
from .progress import progress
from .terminal import remark, say


def run(options: Namespace) -> int:
    check_outputs(options.data, options.plot, options.plot_history)
    with progress("Reading"):
        problem = Problem(options)
    if options.expect:
        return _explain(problem, options)

    failure, inputs, targets = None, problem.data.inputs, problem.targets
    with progress("Tracing"), localcontext(Context(prec=DIGITS)):
        try:
            result = problem.trained()
        except DivergenceError as error:
            if not error.run.steps:
                raise
            result, failure = error.run, error  # the table shows how it came about
        names = [spoken(name) for name in problem.data.features]
        looks = {
            "blank": options.blank,
            "full": options.full,
            "digits": 17 if options.float else None,
        }
        table = table_of(result, options, names=names, **looks)

    if options.plot and result.rule in ("delta", "normalized") and len(set(targets)) != 2:
        axes = [*names, spoken(problem.data.target)]
        display.plot_fit(result, inputs, targets, names=axes).save(options.plot)
    elif options.plot:
        display.plot_boundary(result, inputs, targets, names=names).save(options.plot)
    if options.plot_history:
        display.plot_history(result).save(options.plot_history)
    (say if options.style == "text" and not options.standalone else remark)(problem.notes)
    show(table)
    if failure:
        raise failure
    return 0


def table_of(runs: Run | list[Run], options: Namespace, **looks: Any) -> Any:
    columns = options.columns and [c for names in options.columns for c in names.split(",") if c]
    looks.update(only_updates=options.only_updates, decimals=options.decimals, columns=columns)
    is_document = options.standalone or looks.get("exam")
    style = "latex" if is_document and options.style == "text" else options.style
    return display.trace_table(runs, style, standalone=options.standalone, **looks)


def show(table: Any) -> None:
    remark(table.notes)
    print(table)


def _explain(problem: Problem, options: Namespace) -> int:
    if problem.rule not in ("perceptron", "delta"):
        raise ValueError("--expect is for the perceptron rule and the delta rule")
    *weights, bias = " ".join(options.expect).replace(",", " ").split() or [""]
    has_no_bias = options.fixed_threshold and len(weights) + 1 == problem.width
    if has_no_bias:
        weights, bias = [*weights, bias], str(problem.start().bias)
    if len(weights) != len(problem.data.features):
        raise ValueError(f"--expect: give {len(problem.data.features)} weights, and then the bias")
    given = {"margin": problem.margin, "batch_size": options.batch_size, "seed": options.seed}
    given.update(rule=problem.rule, rate=problem.rate, max_epochs=options.epochs)
    search = partial(find_conventions, problem.data.inputs, problem.targets, start=problem.start())
    order = ""
    with progress("Searching"):
        found = search(weights, bias, **given)
        if not found and not has_no_bias:  # many books write the bias first
            found = search([*weights[1:], bias], weights[0], **given)
            order = f"That fits with the bias first, as {weights[0]}. "
    say(problem.notes)
    if not found:
        print("No convention that we know ends there, with the bias last or first. Check the")
        print("rate, the start, the order of the examples, and the sign: bias = -threshold.")
        return 1
    print(order + "These options end there, simplest first:")
    say("  " + (_as_options(settings, problem) or "(the defaults)") for settings in found)
    return 0


def _as_options(settings: dict[str, Any], problem: Problem) -> str:
    words = ["--strict"] * getattr(settings.get("start"), "strict", False)
    words += ["--fixed-threshold"] * ("learn_bias" in settings)
    names = {"margin": "margin", "form": "form", "batch_size": "batch-size", "max_epochs": "epochs"}
    names.update({"rate": "rate"} if settings["rate"] != problem.rate else {})
    for key, name in names.items():
        if key in settings:
            words.append(f"--{name} {settings[key] if key == 'form' else spelled(settings[key])}")
    return " ".join(words)

"""A traced run as the table that a person would work by hand."""

from ...core import TYPE_CHECKING, checks
from ...core.run import Run, Step
from ...core.text import figure
from ...core.training import orders
from ..document import Document
from ..text import column_names
from . import sentences
from .columns import Column, asked_for, usual
from .latex import as_latex
from .rules import RULES
from .styles import Sheet, as_csv, as_markdown, as_text

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

LONG, ENDS = 500, 30  # a run of more than LONG steps shows ENDS steps at each end
SPARE = 5  # a worksheet has room for the next multiple of this many epochs


def trace_table(
    run: "Run | Sequence[Run]",
    style: str = "text",
    *,
    columns: "Sequence[str] | None" = None,
    only_updates: bool = False,
    decimals: "int | None" = None,
    standalone: bool = False,
    blank: bool = False,
    names: "Sequence[str] | None" = None,
    digits: "int | None" = None,
    full: bool = False,
    exam: bool = False,
) -> Document:
    """One row for each example shown, in the style "text", "markdown", "latex" or "csv".

    A list of runs gives numbered problems.

    columns       the headings to show, or groups of them such as "inputs" and "weights"
    only_updates  leave out the rows that change nothing
    decimals      round every figure to this many places
    standalone    for LaTeX: a whole document
    blank         leave out the answers, to make a worksheet
    names         headings for the inputs
    digits        a figure that needs over twice as many is rounded to this many, and marked ~
    full          show every step of a long run, as CSV always does
    exam          for LaTeX: a whole document, with a page and a name line for each run

    >>> from perceptron_ref import perceptron_rule
    >>> print(trace_table(perceptron_rule([[2]], [0], trace=True)))
    Perceptron rule at rate 1, from weights (0) and bias 0.
    The output is 1 if net >= 0, and otherwise 0.
    Update: w <- w + rate * error * x, where error = target - output.
    The bias is one more weight, whose input is always 1.
    <BLANKLINE>
    epoch  x1  target  net  output  error  dw1  dbias  w1  bias
    -----  --  ------  ---  ------  -----  ---  -----  --  ----
        1   2       0    0       1     -1   -2     -1  -2    -1
        2   2       0   -5       0      0    0      0  -2    -1
    <BLANKLINE>
    Converged in epoch 2, after 1 update.
    """
    is_csv = checks.choice(style, "style", "text", "markdown", "latex", "csv") == "csv"
    if (standalone or exam) and style != "latex":
        raise ValueError(f"{'exam' if exam else 'standalone'}: is for the style latex")
    digits = None if digits is None else checks.integer(digits, "digits", 1, 17)
    decimals = None if decimals is None else checks.integer(decimals, "decimals", 0, 17)
    is_list = isinstance(run, (list, tuple)) and len(run) > 0
    runs: Any = run if is_list else [run]

    def in_words(number: "Any") -> str:
        return figure(number, digits or 6)

    def as_given(number: "Any") -> str:
        is_short = in_words(number)[0] == "~" and 1 < getattr(number, "denominator", 1) <= 1000
        return str(number) if is_short else in_words(number)  # such as 1/3

    def in_cell(number: "Any") -> str:
        if decimals is not None:
            return _fixed(number, decimals)
        return _for_programs(number, digits) if is_csv else in_words(number)

    sheets = []
    for number, each in enumerate(runs, 1):
        checks.kind(each, "run", Run)
        if not each.steps:
            raise ValueError("run: has no steps; train with trace=True")
        rule = RULES[each.rule]
        shown = rule.columns(each, column_names(names, len(each.steps[0].x)))
        shown = usual(shown, is_csv) if columns is None else asked_for(shown, columns)
        steps, left_out = _chosen_steps(each, blank, only_updates, full or is_csv)
        rows = [[_cell(c, step, blank, is_csv, in_cell) for c in shown] for step in steps]

        first, *rest = rule.sentences(each, as_given)
        above = [rule.title + first] + rest
        below = [
            _instruction(each)
            if blank
            else sentences.ending(each, in_words if decimals is None else in_cell, rule.is_descent)
        ]
        below += sentences.on_the_columns(each, shown) if blank else []
        if any("~" in text for row in rows + [above, below] for text in row):
            below.append("A ~ marks a rounded figure.")
        if decimals is not None:
            below.append(f"Figures are rounded to {decimals} decimal place{'s' * (decimals != 1)}.")
        if left_out:
            rows.insert(ENDS, ["..."] * len(shown))
            below.append(f"The {left_out} steps in the middle are not shown.")
        sheets.append(
            Sheet(number if is_list else None, above, shown, rows, " ".join(below), blank)
        )
    if style == "latex":
        return as_latex(sheets, standalone or exam, exam)
    return {"text": as_text, "markdown": as_markdown, "csv": as_csv}[style](sheets)


def _chosen_steps(
    run: Run, blank: bool, only_updates: bool, full: bool
) -> "tuple[list[Step], int]":
    """The steps to show, and how many are left out of the middle."""
    steps = run.steps
    if blank and run.outcome in ("converged", "cycled"):
        steps = steps + _spare_steps(run)
    elif only_updates and not blank:  # on a worksheet, that would give the answers away
        steps = [step for step in steps if step.after != step.before]
    if len(steps) > LONG and not full:
        return steps[:ENDS] + steps[-ENDS:], len(steps) - 2 * ENDS
    return steps, 0


def _spare_steps(run: Run) -> "list[Step]":
    """More epochs, so that the end of a worksheet does not tell where the run ends."""
    n = len(run.steps) // run.epochs
    is_shuffled = any(step.x != run.steps[i % n].x for i, step in enumerate(run.steps))
    epochs = range(run.epochs + 1, (run.epochs // SPARE + 1) * SPARE + 1)
    return [
        Step(epoch, step.x, step.target, None, None, 0, None, None)
        for epoch, steps in zip(epochs, orders(run.steps[:n], 0 if is_shuffled else None))
        for step in steps
    ]


def _instruction(run: Run) -> str:
    if RULES[run.rule].is_descent:
        return "Fill in the blanks."
    return "Fill in the blanks. Stop if an epoch has no mistake; you may not need every row."


def _cell(
    column: Column, step: Step, blank: bool, is_csv: bool, in_cell: "Callable[[Any], str]"
) -> str:
    value = None if blank and not column.is_given else column.value(step)
    if value is None:
        return ""
    if column.kind == "yes/no":
        return ("01" if is_csv else ("no", "yes"))[int(value)]
    return in_cell(value) if column.kind == "number" else str(value)


def _fixed(number: "Any", places: int) -> str:
    """Rounded as on paper: a half goes away from zero."""
    scale = 10**places
    if abs(number) > 1e15:
        return figure(number)
    if isinstance(number, float):  # so that 0.125 and 2.675 both count as halves
        digits, _, power = repr(abs(number)).partition("e")
        before, _, after = digits.partition(".")
        shift = int(power or 0) - len(after)
        top, bottom = int(before + after) * 10 ** max(shift, 0), 10 ** max(-shift, 0)
    else:
        top, bottom = (
            (abs(number), 1) if isinstance(number, int) else abs(number).as_integer_ratio()
        )
    units = (2 * top * scale + bottom) // (2 * bottom)
    text = str(units // scale) + ("." + str(scale + units % scale)[1:] if places else "")
    return "-" + text if number < 0 and units else text


def _for_programs(number: "Any", digits: "int | None") -> str:
    """With no mark, and unless fewer are asked for, all the digits of a float."""
    text = figure(number, digits or 17)
    if digits is None and text[0] == "~" and 1e-300 < abs(number) < 1e300:
        text = figure(float(number), 17)
    return text.lstrip("~")

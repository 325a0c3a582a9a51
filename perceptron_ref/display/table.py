"""A traced run as the table that a person would work by hand."""

from ..core import TYPE_CHECKING, Number, checks
from ..core.run import Run, Step
from ..core.text import figure
from ..core.units import Perceptron
from .document import Document, column_names
from .styles import STYLES

if TYPE_CHECKING:
    from collections.abc import Sequence

LONG, ENDS = 500, 30  # a run of more than LONG steps shows ENDS steps at each end


def trace_table(
    run: Run,
    style: str = "text",
    *,
    blank: bool = False,
    names: "Sequence[str] | None" = None,
    digits: int = 6,
    full: bool = False,
) -> Document:
    """One row for each example shown, in the style "text", "markdown", "latex" or "csv".

    blank   leave out the answers, to make a worksheet
    names   headings for the inputs
    digits  a figure that needs over twice as many is rounded to this many, and marked ~
    full    show every step of a long run, as CSV always does

    >>> from perceptron_ref import perceptron_rule
    >>> print(trace_table(perceptron_rule([[2]], [0], trace=True)))
    Perceptron rule at rate 1, from weights (0) and threshold 0. It fires if net >= 0.
    <BLANKLINE>
    epoch  x1  target  net  output  error  dw1  dbias  w1  bias  threshold
    -----  --  ------  ---  ------  -----  ---  -----  --  ----  ---------
        1   2       0    0       1     -1   -2     -1  -2    -1          1
        2   2       0   -5       0      0    0      0  -2    -1          1
    <BLANKLINE>
    Converged in epoch 2, after 1 update.
    """
    checks.kind(run, "run", Run)
    digits = checks.integer(digits, "digits", 1, 17)
    if style not in STYLES:
        raise ValueError(f"style: must be text, markdown, latex or csv, not {checks.brief(style)}")
    if not run.steps:
        raise ValueError("run: has no steps; train with trace=True")

    steps, hidden = run.steps, 0
    if len(steps) > LONG and not full and style != "csv":
        steps, hidden = steps[:ENDS] + steps[-ENDS:], len(steps) - 2 * ENDS
    width = len(run.unit.weights)
    weights = [f"w{i + 1}" for i in range(width)] + ["bias"]
    header = ["epoch"] + column_names(names, width) + ["target", "net", "output", "error"]
    header += ["d" + name for name in weights] + weights
    header += ["threshold"] if isinstance(run.unit, Perceptron) else []

    given = width + 2 if blank else len(header)
    rows = [
        [str(step.epoch)]
        + [figure(number, digits) for number in _numbers(step)[: given - 1]]
        + [""] * (len(header) - given)
        for step in steps
    ]
    opening = _opening(run, digits)
    closing = ["Fill in the blanks." if blank else _ending(run, digits)]
    if any("~" in cell for row in rows + [closing, [opening]] for cell in row):
        closing.append("A ~ marks a rounded figure.")
    if hidden:
        rows.insert(ENDS, ["..."] * len(header))
        closing.append(f"The {hidden} steps in the middle are not shown.")
    return STYLES[style](opening, header, rows, " ".join(closing))


def _numbers(step: Step) -> "list[Number]":
    before, after = step.before.augmented(), step.after.augmented()
    numbers = list(step.x) + [step.target, step.net, step.output, step.error]
    numbers += [new - old for new, old in zip(after, before)] + list(after)
    return numbers + ([step.after.threshold] if isinstance(step.after, Perceptron) else [])


def _opening(run: Run, digits: int) -> str:
    start, settings = run.steps[0].before, run.settings
    weights = ", ".join([figure(weight, digits) for weight in start.weights])
    common = f"rule at rate {figure(settings['rate'], digits)}, from weights ({weights}) and "
    fixed = "" if settings["learn_bias"] else "fixed "
    if not isinstance(start, Perceptron):
        size = settings["batch_size"]
        when = "each example" if size == 1 else f"each batch of {size}, by its mean correction"
        return f"Delta {common}{fixed}bias {figure(start.bias, digits)}. It moves after {when}."
    text = f"Perceptron {common}{fixed}threshold {figure(start.threshold, digits)}."
    text += f" It fires if net {'>' if start.strict else '>='} 0."
    if settings["margin"] is not None:
        margin = figure(settings["margin"], digits)
        text += f" A net must be beyond {margin} on its target's side, or it counts as an error."
    return text


def _ending(run: Run, digits: int) -> str:
    updates = f"{run.updates} update{'' if run.updates == 1 else 's'}"
    text = {
        "converged": "Converged in epoch {}, after {}.",
        "cycled": "Cycled: epoch {} ended where an epoch had begun, after {}.",
        "limit": "Stopped at the limit, epoch {}, after {}, without converging.",
        "diverged": "Diverged by epoch {}, after {}: the rate is too large.",
    }[run.outcome].format(run.epochs, updates)
    if not isinstance(run.unit, Perceptron):
        first, last = figure(run.history[0], digits), figure(run.history[-1], digits)
        text += f" The loss went from {first} to {last}."
    return text

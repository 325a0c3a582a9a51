"""What the checker found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .cases import Case
from .causes import ADVICE
from .conventions import Convention
from .subject import NAMES, Subject

ADAPTER = """An adapter can say how to call it. For check --adapter, change these lines to fit:
  def epoch(module, inputs, targets, rate, epochs):
      model = module.Perceptron(rate)
      model.train(inputs, targets, epochs)
      return model.weights, model.bias
In Python, pass such a function without `module`."""


@dataclass(frozen=True, repr=False)
class Report:
    """It is true if `ok`, and its first line is a summary.

    verdict     "passed", "failed", or "not checked" if the fault may lie in how we called the code
    convention  the one that the code follows, if it passed
    part        where the bug is likely to be: "output", "weights", "bias", "loop" or None
    cause       the name of the bug, if its symptoms are those of one that we know
    case        the smallest failing arguments that we found: try `epoch(*report.case)`
    """

    verdict: str
    text: str
    convention: str | None = None
    part: str | None = None
    cause: str | None = None
    case: Case | None = None

    @property
    def ok(self) -> bool:
        return self.verdict == "passed"

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.text


def passed(convention: Convention, notes: Sequence[str]) -> Report:
    details = f", with {' and '.join(notes)}" if notes else ""
    return Report(
        "passed", f"Passed: the {convention.rule} rule ({convention}){details}.", str(convention)
    )


def not_checked(why: str, case: Case | None = None, adapter: bool = True) -> Report:
    return Report(
        "not checked", f"Not checked: {why.rstrip('.?')}." + f"\n{ADAPTER}" * adapter, case=case
    )


def failed(
    summary: str,
    case: Case,
    subject: Subject,
    details: Sequence[str],
    cause: str | None,
    part: str | None,
) -> Report:
    values = case._asdict()
    if len(case.inputs) > 12:
        values.update(inputs=f"<{len(case.inputs)} rows, in report.case>", targets="...")
    call = ", ".join(f"{name}={values[name]}" for name in NAMES[:5] if name in subject.takes)
    stop = "" if (cause or summary).endswith("?") else "."
    lines = [
        f"Failed: {cause or summary}{stop}",
        f"Case      {'fit' if subject.is_class else 'epoch'}({call})",
    ]
    if "weights" not in subject.takes:
        lines.append(f"Its start weights {case.weights}, bias {case.bias}")
    lines += details
    if part:
        how = f" {summary[0].upper()}{summary[1:]}{'.' * (summary[-1] != '?')}"
        lines.append(f"Likely part: the {part}." + (how if cause and cause != summary else ""))
    if cause:
        lines.append(f"Likely cause: {cause}. {ADVICE[cause][1]}")
    return Report("failed", "\n".join(lines), None, part, cause, case)

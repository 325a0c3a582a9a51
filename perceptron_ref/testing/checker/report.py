"""What the checker found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .binding import Binding
from .bugs import BUGS
from .calls import SURE, UNLESS_GUESSED, Crash
from .cases import Case
from .conventions import Convention
from .names import ROLES


@dataclass(frozen=True, repr=False)
class Report:
    """It is true if `ok`, and its first line is a summary.

    verdict     "passed", "failed", or "not checked" if the fault may lie in how we called the code
    convention  the one that the code follows, if it passed
    part        where the bug is likely to be: "output", "weights", "bias", "loop" or None
    cause       the name of the bug, if its symptoms are those of one that we know
    case        the smallest failing arguments that we found: try `epoch(*report.case)`
    may_adapt   whether an adapter could lead to a verdict
    """

    verdict: str
    text: str
    convention: str | None = None
    part: str | None = None
    cause: str | None = None
    case: Case | None = None
    may_adapt: bool = False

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
    text = f"Not checked: {why.rstrip('.')}{'.' * (why[-1] != '?')}"
    return Report("not checked", text, case=case, may_adapt=adapter)


def crashed(crash: Crash, case: Any, is_guessed: bool, has_run: bool = False) -> Report:
    """`has_run` means that it is the code's fault unless we guessed, since other cases ran."""
    case = crash.case or case
    if not (crash.blame == SURE or not is_guessed and (has_run or crash.blame == UNLESS_GUESSED)):
        return not_checked(f"it {crash}", case)
    details = [f"It {crash}."] * bool(crash.cause)
    return failed(crash.cause or f"it {crash}", case, None, details, crash.cause and "loop")


def failed(
    summary: str,
    case: Case,
    binding: Binding | None,
    details: Sequence[str],
    part: str | None,
    how: str = "",
) -> Report:
    """The summary may be the name of a bug. `how` says more about the part."""
    advice = BUGS[summary].advice if summary in BUGS else ""
    case = case.labelled(binding and binding.labels)
    values = case._asdict()
    if len(case.inputs) > 12:
        values.update(inputs=f"<{len(case.inputs)} rows, in report.case>", targets="...")
    call = ", ".join(f"{r}={values[r]}" for r in ROLES[:5] if not binding or binding.takes(r))
    lines = [f"Failed: {summary.rstrip('.')}{'.' * (summary[-1] != '?')}"]
    lines.append(f"Case      {'fit' if binding and binding.predictions else 'epoch'}({call})")
    if binding and binding.is_guessed:
        names = [
            f"{name} as the {role}" for name, role in binding.roles.items() if role in ROLES[4:]
        ]
        lines += [f"We took   {', '.join(names)}"] * bool(names)
    if binding and not binding.takes("weights"):
        lines.append(f"Its start weights {case.weights}, bias {case.bias}")
    lines += details
    if part:
        lines.append(f"Likely part: the {part}." + f" {how.capitalize()}." * bool(how))
    if advice:
        lines.append(f"Likely cause: {summary}. {advice}")
    return Report("failed", "\n".join(lines), None, part, summary if advice else None, case)

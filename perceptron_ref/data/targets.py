"""The target column: classes or amounts?"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from .cells import NO_NUMBER, python_number
from .columns import Column, decimal_mark
from .wording import counted

MAX_CLASSES = 200
FEW = 10  # so few whole numbers, each seen three times on average, are taken for classes


def known_task(target: Column, asked: str | None) -> tuple[str, str] | None:
    """The task and the reason for it, if they are clear before any number is read."""
    if asked:
        return asked, "as asked"
    if not target.is_numeric:
        target.refuse_units("say --task classify")
        return "classify", "since the target is text"
    if re.search(r"\n0\d+\n", "\n".join(["", *target.present, ""])):
        return "classify", "since the target has leading zeros; for amounts, use --task regress"
    return None


def task_for(amounts: Sequence[Any]) -> tuple[str, str]:
    seen = set(amounts)
    values = f"since the target has {counted(len(seen), 'different value')}"
    are_whole = all(value == int(value) for value in seen)
    if seen <= {0, 1} or seen <= {-1, 1}:
        return "classify", values
    if len(seen) <= 2 or are_whole and len(seen) <= FEW and len(amounts) >= 3 * len(seen):
        return "classify", f"{values}; if they are amounts, use --task regress"
    return "regress", values + ("; if they name classes, use --task classify" if are_whole else "")


def labels_of(target: Column) -> list[Any]:
    """Ints, if all the labels spell whole numbers. Otherwise each keeps its spelling."""
    labels = target.labels("name them clearly apart")
    if target.is_numeric:
        labels = [None if label in NO_NUMBER else label for label in labels]
    distinct, wholes = set(labels) - {None}, {}
    with suppress(ValueError):  # if the mark is in doubt, they all stay as they are
        mark, _ = decimal_mark([target])
        for label in distinct if len(distinct) <= 10 * MAX_CLASSES else ():
            with suppress(ValueError):
                number = Fraction(python_number(label, mark))
                if number.denominator == 1 and not re.match(r"[+-]?0\d", label):
                    wholes[label] = int(number)
    if len(wholes) == len(distinct):
        return [wholes.get(label) for label in labels]
    spellings = {wholes[label]: label for label in reversed(labels) if label in wholes}
    return [spellings[wholes[label]] if label in wholes else label for label in labels]


def check_classes(target: Column, labels: Sequence[Any], was_asked: bool) -> None:
    count, about = len(set(labels)), f"{target.table.name}: the target, {target},"
    if count > MAX_CLASSES:
        raise ValueError(
            f"{about} has {count} different values, and the limit is {MAX_CLASSES} classes; "
            "is another column the --target?"
        )
    if count == len(labels) >= 4 and not was_asked:
        raise ValueError(
            f"{about} has another label in every row; name another --target, or say "
            + ("--task regress or " if target.is_numeric else "")
            + "--task classify"
        )

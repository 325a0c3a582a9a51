"""The target column: classes or amounts?"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from .cells import could_mark_a_gap, python_number
from .columns import Column
from .labels import MAX_VALUES, are_few, labels
from .numbers import decimal_mark
from .wording import counted

FEW = 10  # so few whole numbers, each seen three times on average, are taken for classes


def known_task(target: Column, asked: str | None) -> tuple[str, str] | None:
    """The task and the reason for it, if they are clear before any number is read."""
    if asked:
        return asked, "as asked"
    if target.kind != "number":
        return (
            "classify",
            f"since the target is {'a category' if target.kind == 'category' else 'text'}",
        )
    if target.table.declared:
        return "regress", "since the target is declared numeric; for classes, use --task classify"
    if re.search(r"\n0\d+\n", "\n".join(["", *target.present, ""])):
        return "classify", "since the target has leading zeros; for amounts, use --task regress"
    return None


def task_for(amounts: Sequence[Any], unit: str) -> tuple[str, str]:
    seen = set(amounts)
    values = f"since the target has {counted(len(seen), 'different value')}"
    are_whole = all(value == int(value) for value in seen)
    is_short = len(seen) <= 2 or are_whole and len(seen) <= FEW and len(amounts) >= 3 * len(seen)
    if seen <= {0, 1} or seen <= {-1, 1}:
        return "classify", values
    if seen <= {1, 2} or is_short and len(amounts) > 2:
        return "classify", f"{values}; if they are amounts, use --task regress"
    could_be_classes = (are_whole or is_short) and not unit
    return "regress", values + "; if they name classes, use --task classify" * could_be_classes


def advice(target: Column, cell: str) -> str:
    """What can be done about a target's bad cell."""
    gap = ", or name it in --missing if it marks a gap" * could_mark_a_gap(cell)
    classes = "; if the target names classes, say --task classify"
    return f"correct it{gap}" + classes * are_few(target)


def labels_of(target: Column, notes: list[str]) -> list[Any]:
    """Ints, if all the labels spell whole numbers. Otherwise each keeps its spelling."""
    found = labels(target, notes)
    if target.kind == "number":
        found = [None if label in target.no_number else label for label in found]
    distinct, wholes = set(found) - {None}, {}
    with suppress(ValueError):  # if the mark is in doubt, they all stay as they are
        mark, _ = decimal_mark([target])
        for label in distinct if len(distinct) <= 10 * MAX_VALUES else ():
            with suppress(ValueError):
                number = Fraction(python_number(label, mark))
                if number.denominator == 1 and not re.match(r"[+-]?0\d", label):
                    wholes[label] = int(number)
    if target.kind == "category" and len(set(wholes.values())) < len(distinct):
        return found
    if len(wholes) == len(distinct):
        return [wholes.get(label) for label in found]
    spellings = {wholes[label]: label for label in reversed(found) if label in wholes}
    return [spellings[wholes[label]] if label in wholes else label for label in found]


def check_classes(target: Column, labels: Sequence[Any], was_asked: bool) -> None:
    count, about = len(set(labels)), f"{target.table.name}: the target, {target},"
    if count > MAX_VALUES:
        raise ValueError(
            f"{about} has {count} different values, and the limit is {MAX_VALUES} classes; "
            "is another column the --target?"
        )
    if count == len(labels) >= 4 and not was_asked:
        has_digits = any(map(str.isdigit, "".join(map(str, labels))))
        task = "regress" if target.kind == "number" else "" if has_digits else "classify"
        way = "name another --target" + f", or say --task {task}" * bool(task)
        raise ValueError(f"{about} has another label in every row; {way}")

"""Reading a column of labels: which spellings are one value?"""

from __future__ import annotations

import unicodedata
from typing import Any

from .cells import folded, marks, rough_number
from .columns import Column
from .wording import quoted, some

MAX_VALUES = 200  # of a category, and classes of a target


def labels(column: Column, notes: list[str]) -> list[Any]:
    """Each cell as text, in its value's commonest spelling, or None for a gap."""
    usual: dict[str, str] = {}
    found, merged = {}, []
    for cell, _ in column.counts.most_common():
        label = unicodedata.normalize("NFC", cell)
        found[cell] = usual.setdefault(label if marks(label) else key_of(column, label), label)
        if found[cell] != label:
            _check_alike(column, cell, label, found[cell])
            merged.append(f"{quoted(label)} as {quoted(found[cell])}")
    notes += [f"In {column}, took {some(merged, 6)}."] if merged else []

    for attribute in column.table.declared[column.position - 1 : column.position]:
        for cell in column.counts if attribute.values else ():
            if cell not in attribute.values:
                raise column.error(cell, f"{quoted(cell)} is not among the declared values")
    return list(map(found.get, column.cells))


def key_of(column: Column, cell: str) -> str:
    """The same for all spellings that could be one value."""
    if "exact" in column.source:
        return unicodedata.normalize("NFC", cell)
    return folded(cell).rstrip(".") or cell


def _check_alike(column: Column, cell: str, label: str, usual: str) -> None:
    """no, No and NO are one word. The genotypes AA, Aa and aa are three."""
    word = label.lower()
    is_word = word == "no" or sum(map(str.isalpha, word)) >= 3
    if not (is_word and {label, usual} <= {word, word.capitalize(), word.title(), word.upper()}):
        what = f"{label!r} and {usual!r} differ only in case, spacing or a full stop; "
        apart = ", or to keep them apart, name the column in --categories" * (word == usual.lower())
        raise column.error(cell, what + "spell them alike" + apart)


def are_few(column: Column) -> bool:
    """Could these be names of kinds, although most are numbers? Prices could not."""
    kinds, rows = len(column.counts), sum(column.counts.values())
    if column.unit:
        return column.unit.isalpha() and kinds <= min(20, rows / 2)
    are_whole = not any(rough_number(cell) % 1 > 0 for cell in column.sample)
    return are_whole and kinds <= max(10, min(MAX_VALUES, rows / 3))

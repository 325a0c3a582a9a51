"""Counts and lists in messages."""

from __future__ import annotations

from collections.abc import Iterable


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def some(items: Iterable[object], most: int = 12) -> str:
    names = list(map(str, items))
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def spoken(name: str | int) -> str:
    """A column without a name is known by its position."""
    return name if isinstance(name, str) else f"column {name}"


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 30 else cell[:27] + "...")


def one_of(value: str, option: str, *choices: str) -> str:
    if value not in choices:
        raise ValueError(f"{option}: must be {' or '.join(choices[:2])}, not {value!r}")
    return value

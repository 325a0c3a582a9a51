"""Weka's ARFF: the names and types that it declares, and its rows as lines of CSV."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .rows import split

TEXT_OR_COMMENT = re.compile(r"""(?<![^\s,{])(['"])((?:\\.|(?!\1)[^\\])*)\1|%.*""")
ATTRIBUTE = re.compile(r'@attribute\s+("(?:[^"]|"")*"|[^\s{]+)\s*(\{.*\}|\w*)', re.IGNORECASE)
KINDS = {"numeric": "number", "real": "number", "integer": "number", "string": "text"}
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Attribute(NamedTuple):
    name: str
    kind: str
    values: list[str]


def attributes(lines: Iterator[str], relation: int) -> tuple[list[Attribute], int]:
    """What is declared after the line of @relation, and the number of the @data line."""
    found: list[Attribute] = []
    for number, line in enumerate(map(_as_csv, lines), relation + 1):
        if line.strip().lower() == "@data":
            return found, number
        if match := ATTRIBUTE.match(line.strip()):
            (name,), kind = _cells(match[1], number), match[2].lower()
            if kind.startswith("{"):
                found.append(Attribute(name, "category", _cells(match[2][1:-1], number)))
            elif kind in [*KINDS, "date"]:
                found.append(Attribute(name, KINDS.get(kind, kind), []))
            else:
                raise ValueError(f"line {number}: ARFF's type {kind!r} is not read; save it as CSV")
    raise ValueError(f"line {relation}: starts an ARFF file, but no @data line follows")


def csv_lines(lines: Iterable[str], first: int) -> Iterator[str]:
    for number, line in enumerate(map(_as_csv, lines), first):
        if line.rstrip().endswith("}"):
            what = "is a sparse row" if line.lstrip().startswith("{") else "has a weight"
            raise ValueError(f"line {number}: {what}, and we read only ARFF's plain rows")
        yield line


def _as_csv(line: str) -> str:
    """Without its comment, and with CSV's quotes in place of ARFF's quotes and escapes."""

    def requoted(match: re.Match[str]) -> str:
        text = re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), match[2] or "")
        return '"' + text.replace('"', '""') + '"' if match[1] else ""

    is_plain = "'" not in line and '"' not in line and "%" not in line
    return line if is_plain else TEXT_OR_COMMENT.sub(requoted, line)


def _cells(text: str, line: int) -> list[str]:
    return next(split([text.replace("\t", " ")], "," if "," in text else " ", line)).cells

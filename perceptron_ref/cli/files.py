"""Reading text, and writing it without ever losing what was there."""

from __future__ import annotations

import os
import sys
from contextlib import nullcontext, suppress
from pathlib import Path

from ..saving import write_whole

MAX_BYTES = 256 * 2**20


def name_of(source: str) -> str:
    return "standard input" if source == "-" else source


def read_bytes(source: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"{name_of(source)}: is larger than the limit of {MAX_BYTES >> 20} MB")
    return content


def read_text(source: str, encoding: str) -> str:
    content = read_bytes(source)
    advice = "save it as CSV in UTF-8, or name its encoding with --encoding (gbk, cp1252, utf-16)"
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"--encoding: {encoding} is not a known text encoding") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{name_of(source)}, line {line}: is not {encoding}; {advice}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"{name_of(source)}, line {line}: has a NUL character; {advice}")
    return text


def check_outputs(source: str, *outputs: str | None) -> None:
    """Refuse, before any work is done, the outputs that must not or cannot be written."""
    paths = [Path(os.path.realpath(output)) for output in outputs if output is not None]
    for path in paths:
        if paths.count(path) > 1:
            raise ValueError(f"{path}: is named for two outputs")
        if not path.parent.is_dir():
            raise ValueError(f"{path}: its folder does not exist")
        if path.exists() and not path.is_file():
            raise ValueError(f"{path}: is not an ordinary file")
        with suppress(OSError):  # one of the two does not exist, so they differ
            data = os.stat(sys.stdin.fileno() if source == "-" else source)
            if os.path.samestat(data, path.stat()):
                raise ValueError(f"{path}: is the data file, and will not be written over")


def write(output: str, content: object) -> None:
    write_whole(output, str(content))

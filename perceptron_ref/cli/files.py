"""The files that a command names: how to read its data, and which outputs it may write."""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from contextlib import suppress
from typing import Any

from ..saving import check_writable

READING = (
    "target", "features", "drop", "categories", "missing", "gaps", "dates", "decimal", "totals",
    "header", "skip_lines", "separator", "encoding",
)  # fmt: skip
SVG_START = rb"(\xef\xbb\xbf)?(\s|<\?[^>]*>|<!DOCTYPE svg[^>]*>|<!--([^-]|-[^-])*-->)*<svg\b"


def reading_options(options: Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in READING if name in options}


def check_outputs(source: str, *pictures: str | None, model: str | None = None) -> None:
    """Refuse, before any work is done, the outputs that must not or cannot be written."""
    paths = [os.path.realpath(output) for output in (*pictures, model) if output is not None]
    for path in paths:
        if paths.count(path) > 1:
            raise ValueError(f"{path}: is named for two outputs")
        if not os.path.isdir(os.path.dirname(path)):
            raise ValueError(f"{path}: its folder does not exist")
        if os.path.exists(path) and not os.path.isfile(path):
            raise ValueError(f"{path}: is not an ordinary file")
        with suppress(OSError, AttributeError):  # one does not exist or is closed, so they differ
            data = os.stat(sys.stdin.fileno() if source == "-" else source)
            if os.path.samestat(data, os.stat(path)):
                raise ValueError(f"{path}: is the data file, and will not be written over")
        check_writable(path)
    for picture in filter(None, pictures):
        _check_picture(picture)


def _check_picture(path: str) -> None:
    from ..display.document import Picture  # display is large, so only a picture waits for it

    Picture.check_name(path)
    with suppress(FileNotFoundError), open(path, "rb") as file:
        start = file.read(2**16)
        if start.strip() and not re.match(SVG_START, start):
            raise ValueError(
                f"{path}: is not an SVG file, so it will not be replaced; use a new name"
            )

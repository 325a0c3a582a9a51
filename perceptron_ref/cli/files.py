"""The files that a command names: how to read its data, and which outputs it may write."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..display.document import Picture

READING: tuple[str, ...] = (
    "target",
    "features",
    "drop",
    "header",
    "separator",
    "decimal",
    "totals",
    "encoding",
)
READING += ("categories", "missing", "gaps", "dates", "skip_lines")


def reading_options(options: Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in READING if name in options}


def check_outputs(source: str, *pictures: str | None, model: str | None = None) -> None:
    """Refuse, before any work is done, the outputs that must not or cannot be written."""
    paths = [Path(os.path.realpath(output)) for output in (*pictures, model) if output is not None]
    for path in paths:
        if paths.count(path) > 1:
            raise ValueError(f"{path}: is named for two outputs")
        if not path.parent.is_dir():
            raise ValueError(f"{path}: its folder does not exist")
        if path.exists() and not path.is_file():
            raise ValueError(f"{path}: is not an ordinary file")
        with suppress(
            OSError, AttributeError
        ):  # one of the two does not exist or is closed, so they differ
            data = os.stat(sys.stdin.fileno() if source == "-" else source)
            if os.path.samestat(data, path.stat()):
                raise ValueError(f"{path}: is the data file, and will not be written over")
    for picture in filter(None, pictures):
        Picture.check_name(picture)

"""A file as people save it, turned into examples.

    read_examples  a file's inputs and targets, and the recipe that made them
    read_inputs    another file's inputs by the same recipe, a part at a time

There is one principle: list the few possible readings, and keep those under which the file is
consistent. If they disagree, stop and name the option that settles it.

A file goes through `rows` (lines and cells), `table` and `header` (its layout), `totals`,
`choice` (of `columns`), `numbers` and `labels`, `targets`, `gaps` and `features`.
"""

from .examples import read_examples
from .inputs import read_inputs

__all__ = ["read_examples", "read_inputs"]

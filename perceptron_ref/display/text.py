"""Names for columns, and the room that they take."""

from ..core import TYPE_CHECKING, checks

if TYPE_CHECKING:
    from collections.abc import Sequence


def column_names(names: "Sequence[object] | None", width: int, extra: int = 0) -> "list[str]":
    """The names given for `width` inputs and up to `extra` more things, or else x1, x2, ..."""
    if names is None:
        return [f"x{i + 1}" for i in range(width)]
    names = checks.sequence(names, "names", "names")
    if not width <= len(names) <= width + extra:
        raise ValueError(f"names: has length {len(names)}, but there are {width} inputs")
    return [str(name) for name in names]


def text_width(text: str) -> int:
    """Roughly how many columns it takes: East Asian characters take two."""
    return len(text) + sum([1 for c in text if ord(c) >= 0x2E80])

"""Text that can be printed, saved, or shown in a notebook; and how users' text stays text."""

from ..core import TYPE_CHECKING, checks
from ..saving import write_whole

if TYPE_CHECKING:
    from collections.abc import Sequence
    from os import PathLike


class Document:
    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text

    def save(self, path: "str | PathLike[str]") -> None:
        """Write it to a file as UTF-8, whole or not at all."""
        write_whole(path, self._text)


class Table(Document):
    def __repr__(self) -> str:
        return self._text

    def _repr_markdown_(self) -> str:
        return "    " + self._text.replace("\n", "\n    ")  # indented, so shown as it is


class MarkdownTable(Table):
    def _repr_markdown_(self) -> str:
        return self._text


class Picture(Document):
    def _repr_svg_(self) -> str:
        return self._text


def column_names(names: "Sequence[object] | None", width: int, extra: int = 0) -> "list[str]":
    """The names given for `width` inputs and up to `extra` more things, or else x1, x2, ..."""
    if names is None:
        return [f"x{i + 1}" for i in range(width)]
    names = checks.sequence(names, "names", "names")
    if not width <= len(names) <= width + extra:
        raise ValueError(f"names: has length {len(names)}, but there are {width} inputs")
    return [str(name) for name in names]


def one_line(text: object) -> str:
    """The text with a space for each line break, control code or other non-character."""
    return "".join(
        [
            " "
            if c < 32 or 127 <= c < 160 or 0xD800 <= c < 0xE000 or 0xFFFE <= c <= 0xFFFF
            else chr(c)
            for c in map(ord, str(text))
        ]
    )


def text_width(text: str) -> int:
    """Roughly how many columns it takes: East Asian characters take two."""
    return len(text) + sum([1 for c in text if ord(c) >= 0x2E80])


def escaped(text: object, replacements: "dict[str, str]") -> str:
    return "".join([replacements.get(c, c) for c in one_line(text)])


def inert(cell: str) -> str:
    """A CSV cell that no spreadsheet will run as a formula. Numbers stay as they are."""
    bare = cell.strip()
    if len(bare) > 1 and bare[0] in "=+-@":
        try:
            float(bare.replace(",", "."))
        except ValueError:
            return "'" + cell
    return cell

"""Text that can be printed, saved, or shown in a notebook; and how users' text stays text."""

from ..core import TYPE_CHECKING, checks
from ..saving import write_whole

if TYPE_CHECKING:
    from collections.abc import Sequence
    from os import PathLike

SPLITTERS = set(',;"\t\n\r')


class Document:
    """`notes` are sentences for the user that have no place in the text."""

    def __init__(self, text: str, notes: "Sequence[str]" = ()) -> None:
        self._text, self.notes = text, list(notes)

    def __str__(self) -> str:
        return self._text

    def save(self, path: "str | PathLike[str]") -> None:
        """Write it to a file as UTF-8, whole or not at all."""
        self.check_name(path)
        write_whole(path, self._text)

    @staticmethod
    def check_name(path: "str | PathLike[str]") -> None:
        if _suffix(path) in ("pdf", "png", "jpg", "jpeg", "svg", "doc", "docx", "xls", "xlsx"):
            raise ValueError(f"{path}: a table is text; use a name like .txt, .md, .tex or .csv")


def _suffix(path: object) -> str:
    """What follows the last dot, if it is a word."""
    *before, after = str(path).lower().split(".")
    return after if before and after.isalpha() else ""


class Table(Document):
    def __repr__(self) -> str:
        return self._text

    def _repr_markdown_(self) -> str:
        return "    " + self._text.replace("\n", "\n    ")  # indented, so shown as it is


class MarkdownTable(Table):
    def _repr_markdown_(self) -> str:
        return self._text


class Picture(Document):
    @staticmethod
    def check_name(path: "str | PathLike[str]") -> None:
        if _suffix(path) not in ("", "svg", "html"):
            raise ValueError(f"{path}: pictures are SVG, so the name must end in .svg")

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


def csv_line(cells: "Sequence[str]") -> str:
    """A row of CSV in which no spreadsheet finds a formula, at whatever separator it splits.

    It is written by hand because MicroPython has no csv module.
    """
    return ",".join([_csv_cell(cell, i == 0) for i, cell in enumerate(cells)])


def _csv_cell(cell: str, is_first: bool) -> str:
    if not (cell[1:] if cell[:1] == "-" else cell).strip("0123456789."):
        return cell
    cell = _inert(cell)
    if SPLITTERS.isdisjoint(cell):
        return cell
    # To a reader that splits at another separator, only a quote that starts the line counts.
    for separator in "" if is_first else ";\t\n\r":
        first, *rest = cell.split(separator)
        cell = separator.join([first] + list(map(_inert, rest)))
    return '"' + cell.replace('"', '""') + '"'


def _inert(text: str) -> str:
    """With a ' in front, if it would start a formula. A number with a sign stays as it is."""
    bare = text.strip().lstrip('"')
    if len(bare) < 2 or bare[0] not in "=+-@＝＋－＠":
        return text
    digits, _, power = bare[1:].lower().partition("e")
    is_number = digits and not digits.strip("0123456789.,' \u00a0\u202f")
    is_number = is_number and not power.lstrip("+-").strip("0123456789")
    return text if bare[0] in "+-" and is_number else "'" + text

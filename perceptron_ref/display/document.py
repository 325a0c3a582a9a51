"""Text that can be printed, saved, or shown in a notebook."""

from ..core import TYPE_CHECKING
from ..saving import write_whole

if TYPE_CHECKING:
    from collections.abc import Sequence
    from os import PathLike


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

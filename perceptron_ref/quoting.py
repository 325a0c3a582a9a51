"""Users' text stays text: in a terminal, in markup, and in a spreadsheet."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SPLITTERS = set(',;"\t\n\r')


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

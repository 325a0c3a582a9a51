"""Tables, with sentences above and below them, as text, Markdown or CSV."""

from ...quoting import csv_line, escaped, one_line
from ..document import MarkdownTable, Table
from ..text import text_width
from .columns import Column

MARKDOWN = {c: "\\" + c for c in "\\`*_[]()<>|&~!#$:@"}
IN_SENTENCES = {c: "\\" + c for c in "\\`*_[]<>|&~#$@"}


class Sheet:
    """One table. Users' text may be in its headings, its labels and the lines above it."""

    def __init__(
        self,
        number: "int | None",
        above: "list[str]",
        columns: "list[Column]",
        rows: "list[list[str]]",
        below: str,
        is_blank: bool,
    ) -> None:
        self.number, self.columns, self.below, self.is_blank = number, columns, below, is_blank
        self.above = list(map(one_line, above))
        self.title = [] if number is None else [f"Problem {number}"]
        self.header = [one_line(column.name) for column in columns]
        self.rows = rows

    def with_labels(self, replacements: "dict[str, str]") -> "list[list[str]]":
        """The rows, with these characters replaced in the cells that hold labels."""
        places = [j for j, column in enumerate(self.columns) if column.kind == "label"]
        if not places:
            return self.rows
        return [
            [escaped(cell, replacements) if j in places else cell for j, cell in enumerate(row)]
            for row in self.rows
        ]


def _aligned(rows: "list[list[str]]", blank: int) -> "list[list[str]]":
    """Pad the cells to their column's width, and leave room to write in an empty column."""
    sizes = {cell: text_width(cell) for cell in {cell for row in rows for cell in row}}
    widths = [
        max(sizes[column[0]], max([sizes[cell] for cell in column[1:]] + [0]) or blank)
        for column in zip(*rows)
    ]
    return [[" " * (w - sizes[cell]) + cell for cell, w in zip(row, widths)] for row in rows]


def as_text(sheets: "list[Sheet]") -> Table:
    def lines(sheet: Sheet) -> "list[str]":
        table = _aligned([sheet.header] + sheet.with_labels({}), 6 if sheet.is_blank else 0)
        table.insert(1, ["-" * text_width(cell) for cell in table[0]])
        body = ["  ".join(row).rstrip() for row in table]
        return sheet.title + sheet.above + [""] + body + ["", sheet.below]

    return Table("\n\n\n".join(["\n".join(lines(sheet)) for sheet in sheets]))


def as_markdown(sheets: "list[Sheet]") -> Table:
    def paragraphs(sheet: Sheet) -> "list[str]":
        header = [escaped(name, MARKDOWN) for name in sheet.header]
        table = _aligned([header, ["--:"] * len(header)] + sheet.with_labels(MARKDOWN), 0)
        body = "\n".join(["| " + " | ".join(row) + " |" for row in table])
        above = [
            line.replace(" * ", " · ").replace("<-", "←").replace(">=", "≥") for line in sheet.above
        ]
        text = "\n".join([escaped(line, IN_SENTENCES).replace("://", "\\://") for line in above])
        return ["## " + title for title in sheet.title] + [
            text,
            body,
            escaped(sheet.below, IN_SENTENCES),
        ]

    return MarkdownTable("\n\n".join([text for sheet in sheets for text in paragraphs(sheet)]))


def as_csv(sheets: "list[Sheet]") -> Table:
    """A header and rows of numbers. The sentences are left to the table's `notes`."""
    lines = [csv_line(["problem"] * len(sheets[0].title) + sheets[0].header)]
    for sheet in sheets:
        if sheet.header != sheets[0].header:
            raise ValueError("run: the runs of one CSV table must have the same columns")
        lines += [csv_line([str(sheet.number)] * len(sheet.title) + row) for row in sheet.rows]
    notes = [text for s in sheets for text in s.title + s.above + [s.below]]
    return Table("\n".join(lines), notes)

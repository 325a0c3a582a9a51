"""A table, with a sentence above and below it, as text, Markdown, LaTeX or CSV.

Only the header holds users' text. The rows are figures, and the sentences are ours.
"""

from .document import MarkdownTable, Table, csv_line, escaped, one_line, text_width

MARKDOWN = {c: "\\" + c for c in "\\`*_[]()<>|&~!#$:@"}
LATEX = {c: "\\" + c for c in "#$%&_{}"}
LATEX.update({"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"$\sim$"})
LATEX.update({"<": "$<$", ">": "$>$", "|": "$|$"})


def _aligned(rows: "list[list[str]]", blank: int) -> "list[list[str]]":
    """Pad the cells to their column's width, and leave room to write in an empty column."""
    widths = [
        max(text_width(column[0]), max(map(len, column[1:])) or blank) for column in zip(*rows)
    ]
    return [[" " * (w - text_width(cell)) + cell for cell, w in zip(row, widths)] for row in rows]


def _text(above: str, header: "list[str]", rows: "list[list[str]]", below: str) -> Table:
    table = _aligned([list(map(one_line, header))] + rows, 6)
    table.insert(1, ["-" * len(cell) for cell in table[1]])
    return Table("\n".join([above, ""] + ["  ".join(row).rstrip() for row in table] + ["", below]))


def _markdown(above: str, header: "list[str]", rows: "list[list[str]]", below: str) -> Table:
    header = [escaped(name, MARKDOWN) for name in header]
    table = _aligned([header, ["--:"] * len(header)] + rows, 0)
    lines = ["| " + " | ".join(row) + " |" for row in table]
    above, below = above.replace("~", "\\~"), below.replace("~", "\\~")  # two would strike out
    return MarkdownTable("\n".join([above, ""] + lines + ["", below]))


def _latex(above: str, header: "list[str]", rows: "list[list[str]]", below: str) -> Table:
    def math(cell: str) -> str:
        digits, _, power = cell.replace("~", r"{\sim}").partition("e")
        power = power and r" \cdot 10^{" + str(int(power)) + "}"
        return f"${digits}{power}$" if cell else r"\hspace{2em}"

    table = [[escaped(name, LATEX) for name in header]] + [list(map(math, row)) for row in rows]
    lines = [escaped(above, LATEX).replace("$>$=", r"$\geq$"), ""]
    lines.append(r"\begin{tabular}{|" + "r|" * len(header) + r"} \hline")
    lines += [" & ".join(row) + r" \\ \hline" for row in table]
    return Table("\n".join(lines + [r"\end{tabular}", "", escaped(below, LATEX)]))


def _csv(above: str, header: "list[str]", rows: "list[list[str]]", below: str) -> Table:
    last = [above + " " + below] + [""] * (len(header) - 1)
    return Table("\n".join(map(csv_line, [list(map(one_line, header))] + rows + [last])))


STYLES = {"text": _text, "markdown": _markdown, "latex": _latex, "csv": _csv}

"""Tables as LaTeX that fits the page: in smaller type if need be, and then in several parts."""

from ...quoting import escaped
from ..document import Table
from .styles import Sheet

NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu mu nu xi pi rho sigma
varsigma tau upsilon phi chi psi omega Gamma Delta Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi
Omega cdot times div pm leq geq approx infty to sim"""
NAMED = "αβγδεζηθικλμµνξπρσςτυφχψωΓΔ∆ΘΛΞΠΣΥΦΨΩ·×÷±≤≥≈∞→~"
SYMBOLS = {c: "\\" + name for c, name in zip(NAMED, NAMES.split())}
SYMBOLS.update(zip("ο−<>|", "o-<>|"))
SYMBOLS.update(
    zip("₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", ["{}_" + c for c in "0123456789+-aehijklmnoprstuvx"])
)
SYMBOLS.update(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ°", ["{}^" + c for c in list("0123456789+-n") + [r"\circ"]]))
SYMBOLS["$"] = r"\$"
LATEX = {c: "$" + symbol + "$" for c, symbol in SYMBOLS.items()}
LATEX.update({c: "\\" + c for c in "#%&_{}"})
LATEX.update({"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "[": "{[}"})
LATEX.update(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX"))
NOT_IN_PDFLATEX = "«»ÐðÞþĄąĘęĮįŲųĐđĦħĸĿŀŉŊŋŦŧſ"  # the rest of the characters up to U+017F are
ALSO_IN_PDFLATEX = "‐‑‒–—―‖‘’“”†‡•…‰€™№₩℃"
ENGINE = "Some names need xelatex or lualatex, with a font that has their letters."

HEADINGS = {"w.x": r"w \cdot x", "x.x": r"x \cdot x", "dbias": r"\Delta b", "bias": "b"}
HEADINGS["error^2"] = r"\mathrm{error}^2"
PHRASES = [("$<$-", r"$\leftarrow$"), ("$>$=", r"$\geq$"), (" * ", r" $\cdot$ "), (" -", " $-$")]
PHRASES += [("(-", "($-$"), ("w.x", r"w$\cdot$x"), ("x.x", r"x$\cdot$x")]
PHRASES += [(r"\textasciicircum{}2", "$^2$"), ("The bias is one", "The bias $b$ is one")]
PHRASES += [("dw1 is the change in w1", r"$\Delta w_1$ is the change in $w_1$")]

# In points: the text of a plain article, and of our own A4 page upright and on its side.
ARTICLE, UPRIGHT, SIDEWAYS = 345, 509, 756
TYPE_SIZES = [(10, 10.0), (9, 9.3), (8, 8.6), (7, 8.1)]  # each with the width of its em
PADDING, ROWS_IN_A_TABULAR, MAX_HEADING = 6.4, 28, 24


def as_latex(sheets: "list[Sheet]", standalone: bool, exam: bool) -> Table:
    grids = [_grid(sheet, 3 if standalone else 2) for sheet in sheets]
    room = ARTICLE
    if standalone:
        is_wide = any(_width(widths, TYPE_SIZES[2][1]) > UPRIGHT for _, widths in grids)
        room = SIDEWAYS if is_wide else UPRIGHT
    lines = []
    for sheet, (cells, widths) in zip(sheets, grids):
        lines += [r"\noindent Name: \rule{10cm}{0.4pt}\par"] * exam
        lines += [r"\subsection*{" + title + "}" for title in sheet.title]
        lines += [r"{\raggedright " + "\n".join(map(_sentence, sheet.above)) + r"\par}"]
        lines += _tables(sheet, cells, widths, room, standalone)
        lines += [r"{\raggedright " + _sentence(sheet.below) + r"\par}"]
        lines += [r"\newpage"] if exam else [r"\filbreak"] * len(sheet.title)  # it stays on a page

    letters = set("".join(lines))
    foreign = [c for c in letters if c >= "ƀ" and c not in ALSO_IN_PDFLATEX or c in NOT_IN_PDFLATEX]
    needs_engine = bool(foreign)
    if standalone:
        page = "a4paper,margin=15mm,bottom=22mm" + (",landscape" if room == SIDEWAYS else "")
        top = [r"\documentclass{article}", r"\usepackage[" + page + "]{geometry}"]
        top += [r"\usepackage{longtable}"]
        top += [r"\usepackage{fontspec} % name your font with \setmainfont"] * needs_engine
        lines = top + [r"\begin{document}"] + lines + [r"\end{document}"]
    notes = [ENGINE] * needs_engine
    return Table("\n".join(["% " + note for note in notes] + lines), notes)


def _tables(
    sheet: Sheet, cells: "list[list[str]]", widths: "list[float]", room: int, standalone: bool
) -> "list[str]":
    size, em = _size_for(widths, room)
    parts = [[0]]  # the columns of each; all begin with the first
    for j in range(1, len(widths)):
        if len(parts[-1]) > 1 and _width([widths[k] for k in parts[-1] + [j]], em) > room:
            parts.append([0])
        parts[-1].append(j)

    # A longtable breaks across pages. Without that package, we start a new tabular now and then.
    is_long = standalone and len(parts) == 1 and len(cells) > 22
    # With the widths in its header, a longtable lines up in one pass.
    header = [
        "\\makebox[" + f"{width * em:.1f}pt][r]" + "{" + name + "}"
        for name, width in zip(cells[0], widths)
    ]
    kind, height = ("longtable", len(cells)) if is_long else ("tabular", ROWS_IN_A_TABULAR)
    height = min(height, 21) if standalone and not is_long else height
    lines = [r"{\fontsize{" + f"{size}}}{{{size + 2}" + r"}\selectfont \setlength{\tabcolsep}{3pt}"]
    lines.append(r"\renewcommand{\arraystretch}{" + ("1.4" if sheet.is_blank else "1.15") + "}")
    for first in range(1, max(2, len(cells)), height):
        for part in parts:
            rows = [
                [row[j] for j in part]
                for row in [header if is_long else cells[0]] + cells[first : first + height]
            ]
            head, *body = [" & ".join(row) + r" \\ \hline" for row in rows]
            start = (
                r"\begin{"
                + kind
                + ("}[l]{|" if is_long else "}{|")
                + "r|" * len(part)
                + r"} \hline"
            )
            lines += (
                [start, head + r" \endhead"] if is_long else [r"\medskip\noindent" + start, head]
            )
            lines += body + [r"\end{" + kind + r"}\par"]
    return lines + [r"}\medskip"]


def _width(widths: "list[float]", em: float) -> float:
    return sum(widths) * em + PADDING * len(widths) + 1


def _size_for(widths: "list[float]", room: int) -> "tuple[int, float]":
    return ([each for each in TYPE_SIZES if _width(widths, each[1]) <= room] or TYPE_SIZES[2:])[0]


def _grid(sheet: Sheet, blank: int) -> "tuple[list[list[str]], list[float]]":
    """The cells with the header first, and the most that each column can take, in ems."""
    columns, widths = [], []
    for j, (column, name) in enumerate(zip(sheet.columns, sheet.header)):
        write = _figure if column.kind in ("number", "count") else _words
        cells = [_heading(name, column.group)] + [write(row[j]) for row in sheet.rows]
        if sheet.is_blank and not column.is_given:
            cells[1:] = [(r"\hspace{" + f"{blank}em" + "}", blank)] * len(sheet.rows)
        columns.append([text for text, _ in cells])
        widths.append(max([width for _, width in cells]))
    return [list(row) for row in zip(*columns)], widths


def _heading(name: str, group: str) -> "tuple[str, float]":
    stem = name.rstrip("0123456789")
    number = name[len(stem) :]
    if number and stem in ("x", "w", "dw"):
        symbol = stem.replace("d", r"\Delta ")
        return f"${symbol}_{{{number}}}$", 0.85 * len(stem) + 0.5 * len(number)
    if name in HEADINGS and group != "inputs":
        return f"${HEADINGS[name]}$", 0.55 * len(name) + 0.5
    return _words(name if group == "inputs" else name.replace("_", " "))


def _words(text: str) -> "tuple[str, float]":
    text = text if len(text) <= MAX_HEADING else text[: MAX_HEADING - 3] + "..."
    width = sum(
        [
            0.4 if c in "fijlrt.,() " else 0.56 if c in "abcdeghknopqsuvxyz0123456789" else 1.1
            for c in text
        ]
    )
    return escaped(text, LATEX), width


def _figure(cell: str) -> "tuple[str, float]":
    digits, _, power = cell.partition("e")
    width = sum([0.28 if c == "." else 0.78 if c in "~-" else 0.5 for c in digits])
    text = digits.replace("~-", r"{\sim}{-}").replace("~", r"{\sim}")
    if power:
        text, width = text + r" \cdot 10^{" + str(int(power)) + "}", width + 1.9 + 0.55 * len(power)
    return (f"${text}$" if cell else ""), width


def _sentence(text: str) -> str:
    text = escaped(text, LATEX)
    for plain, typeset in PHRASES:
        text = text.replace(plain, typeset)
    return text.replace("$$", "${}$")

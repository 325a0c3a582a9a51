import csv
import os
import re
import shutil
import subprocess
from fractions import Fraction

import pytest

from perceptron_ref import XOR, LinearUnit, Perceptron, delta_rule, perceptron_rule, truth_table
from perceptron_ref.display import plot_network, trace_table
from perceptron_ref.exercises import exercises
from perceptron_ref.extensions import kernel_rule, multiclass_rule, pocket_rule, sigmoid_rule

from ..support import CORNERS, SALARIES, YEARS, absent, peer

AND_RUN = perceptron_rule(CORNERS, [0, 0, 0, 1], trace=True)
SALARY_RUN = delta_rule(YEARS, SALARIES, rate=0.01, batch_size=1, max_epochs=20, trace=True)


def cells(table):
    return list(csv.reader(str(table).splitlines()))


def read(table):
    """The rows of a Markdown table, by heading."""
    lines = [line for line in str(table).splitlines() if line.startswith("|")]
    header, _, *rows = [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]
    return [dict(zip(header, row)) for row in rows]


def test_a_row_is_the_step_worked_by_hand():
    start = Perceptron([1, 1, 1], strict=True)
    run = perceptron_rule([[2, 0, -3]], [1], start=start, rate=Fraction(1, 10), trace=True)
    header, first, *_ = map(" ".join, cells(trace_table(run, "csv")))
    assert (
        header == "epoch x1 x2 x3 target net output error dw1 dw2 dw3 dbias w1 w2 w3 bias threshold"
    )
    assert first == "1 2 0 -3 1 -1 0 1 0.2 0 -0.3 0.1 1.2 1 0.7 0.1 -0.1"


@pytest.mark.parametrize("style", ["text", "markdown", "latex"])
def test_every_style_has_the_same_figures(style):
    lines = str(trace_table(AND_RUN, style)).splitlines()
    rows = [re.findall(r"-?\d+", line) for line in lines if re.match(r"[ |$]*\d", line)]
    assert rows == [row[:-1] for row in cells(trace_table(AND_RUN, "csv"))[1:]]
    assert "Converged in epoch 6, after 11 updates." in lines[-1]


@pytest.mark.parametrize("low", [0, -1])
@pytest.mark.parametrize("form", ["target", "difference"])
@pytest.mark.parametrize("margin", [None, 0, 1])
def test_every_row_follows_the_update_that_the_heading_states(low, form, margin):
    run = perceptron_rule(CORNERS, [low, low, low, 1], form=form, margin=margin, rate=3, trace=True)
    text = str(trace_table(run))
    formulas = re.findall(r"w <- w \+ (.*?) \* x", text)
    for row in read(trace_table(run, "markdown")):
        names = {name: int(cell) for name, cell in row.items() if name != "mistake"}
        step = eval(formulas[0], {"rate": 3, **names})
        if "mistake" in row:
            step *= (row["mistake"] == "yes") * (-1 if names["target"] == 0 else 1)
        else:
            assert names["error"] == names["target"] - names["output"]
        assert (names["dbias"], names["dw1"]) == (step, step * names["x1"])
        assert {names["target"], names["output"]} <= {low, 1}


def test_only_columns_that_say_something_are_shown():
    fixed = perceptron_rule(
        [[2]], [1], start=Perceptron([1], threshold=3), learn_bias=False, trace=True
    )
    assert read(trace_table(fixed, "markdown"))[0] == {
        "epoch": "1", "x1": "2", "target": "1", "w.x": "2", "output": "0", "error": "1",
        "dw1": "2", "w1": "3",
    }  # fmt: skip
    assert "net" not in read(trace_table(SALARY_RUN, "markdown"))[0]


def test_columns_only_updates_and_decimals():
    rows = read(
        trace_table(AND_RUN, "markdown", columns=["inputs", "threshold"], only_updates=True)
    )
    assert (len(rows), rows[0]) == (11, {"x1": "0", "x2": "0", "threshold": "1"})
    numbers = [2.675, Fraction(-1, 8), -0.001, 7, 1e-7, Fraction(1, 3)]
    run = delta_rule([numbers], [0], rate=0.001, trace=True)
    _, row = cells(trace_table(run, "csv", columns=["epoch", "inputs"], decimals=2))
    assert row == ["1", "2.68", "-0.13", "0.00", "7.00", "0.00", "0.33"]


def test_csv_holds_numbers_only(tmp_path):
    for run in [
        SALARY_RUN,
        perceptron_rule(YEARS, [1, -1, 1, -1, 1], rate=Fraction(1, 3), trace=True),
    ]:
        trace_table(run, "csv").save(tmp_path / "a.csv")
        frame = peer("pandas").read_csv(tmp_path / "a.csv")
        assert {dtype.kind for dtype in frame.dtypes} <= {"i", "f"}
        assert list(frame["w1"]) == pytest.approx(
            [s.after.weights[0] for s in run.steps], rel=1e-14
        )


def test_a_worksheet_gives_neither_an_answer_nor_the_last_epoch():
    runs = [perceptron_rule(CORNERS, t, trace=True) for t in ([1, 1, 1, 1], [0, 1, 1, 1])]
    assert runs[0].epochs != runs[1].epochs
    first, second = (
        read(trace_table(run, "markdown", blank=True, only_updates=True)) for run in runs
    )
    assert len(first) == len(second) == 20
    assert list(second[-1].values()) == ["5", "1", "1", "1"] + [""] * 9
    assert "update" not in str(trace_table(runs[1], blank=True)).splitlines()[-1]


def test_a_rounded_figure_is_marked_and_explained():
    run = delta_rule([[1]], [1], rate=Fraction(1, 3), max_epochs=1, trace=True)
    assert "~0.333333" in str(trace_table(run))
    assert str(trace_table(run)).endswith("A ~ marks a rounded figure.")
    assert "~" not in str(trace_table(AND_RUN))


def test_a_loss_that_has_grown_is_named():
    run = delta_rule(YEARS, SALARIES, rate=0.05, batch_size=1, max_epochs=3, trace=True)
    assert "The loss has grown" in str(trace_table(run))
    assert "grown" not in str(trace_table(SALARY_RUN))


def test_a_long_run_shows_its_ends_unless_asked():
    run = delta_rule(YEARS, SALARIES, rate=0.01, max_epochs=200, trace=True)
    assert "The 940 steps in the middle are not shown." in str(trace_table(run))
    assert len(read(trace_table(run, "markdown", full=True))) == 1000
    assert len(cells(trace_table(run, "csv"))) == 1000 + 1


@pytest.mark.parametrize(
    ("style", "name", "written"),
    [
        ("markdown", "a|<b>*\n", r"a\|\<b\>\*"),
        ("latex", r"\a_%&^", r"\textbackslash{}a\_\%\&\textasciicircum{}"),
        ("csv", '=A1,"b"', '"\'=A1,""b"""'),
        ("text", "a\x1b[0m", "a [0m"),
    ],
)
def test_names_and_labels_stay_text(style, name, written):
    assert written in str(trace_table(AND_RUN, style, names=[name, "y"]))
    run = multiclass_rule([[1]], [name], start={name: LinearUnit([1])}, trace=True)
    table = str(trace_table(run, style))
    assert (written in table, name in table) == (True, False)


def test_a_result_saves_and_shows_itself(tmp_path):
    text, markdown = trace_table(AND_RUN), trace_table(AND_RUN, "markdown")
    picture = plot_network(XOR)
    for result in [text, markdown, picture]:
        result.save(tmp_path / "file")
        assert (tmp_path / "file").read_text("utf-8") == f"{result}\n"
    assert (picture._repr_svg_(), markdown._repr_markdown_()) == (str(picture), str(markdown))
    assert text._repr_markdown_().splitlines() == ["    " + row for row in repr(text).splitlines()]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    for result in [trace_table(AND_RUN), plot_network(XOR)]:
        with pytest.raises(OSError, match="No space"):
            result.save(tmp_path / "a")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: trace_table(perceptron_rule([[1]], [1])), "trace=True"),
        (lambda: trace_table(AND_RUN, "html"), "text, markdown, latex or csv"),
        (lambda: trace_table(AND_RUN, names=["a"]), "names: has length 1"),
        (lambda: trace_table(AND_RUN, standalone=True), "for the style latex"),
        (lambda: trace_table(AND_RUN).save("a.pdf"), "a table is text"),
    ],
)
def test_bad_use_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


FOUR = [[-5.123, 3.5, -1400.25, 0.002], [4.9, -3.0, 1.4, -0.2], [-6.2, 2.9, 4.3, 1.3]] * 4
GREEK = ["αβγδεζηθικλμνξοπρστυφχψω", "ΓΔΘΛΞΠΣΦΨΩ x₁₂ m²", "größe é $5 °C", "[a_b] #1 & 5% {^~\\}"]
PAGES = {
    "worksheet": (perceptron_rule(CORNERS, [1, 1, 1, 0], trace=True), {"blank": True}),
    "salary": (SALARY_RUN, {"names": ["years"]}),
    "four inputs": (
        delta_rule(FOUR, [-1, 2, 3] * 4, rate=3e-7, batch_size=1, max_epochs=5, trace=True),
        {},
    ),
    "all digits": (
        sigmoid_rule(FOUR, [0, 1, 0] * 4, rate=1e-5, max_epochs=2, trace=True),
        {"digits": 17},
    ),
    "greek": (pocket_rule(FOUR, [1, -1, 1] * 4, trace=True), {"names": GREEK}),
    "classes": (multiclass_rule(FOUR, GREEK[:3] * 4, max_epochs=2, trace=True), {}),
    "long and wide": (
        delta_rule(FOUR * 9, [-1, 2, 3] * 36, rate=3e-7, max_epochs=1, trace=True),
        {"decimals": 1},
    ),
    "signs": (AND_RUN, {"names": ["€ or £", "Jo’s ½–1"]}),
    "exam": (
        exercises("perceptron", 2, epochs=4) + exercises("delta", 2),
        {"blank": True, "exam": True},
    ),
    "kernel": (kernel_rule(*truth_table(lambda x: x[0], 4), trace=True), {}),
    "problems": (exercises("perceptron", 3) + exercises("delta", 3), {"blank": True}),
}


@pytest.mark.slow
@pytest.mark.parametrize("standalone", [True, False])
@pytest.mark.parametrize("page", PAGES)
def test_latex_compiles_and_fits_the_page(page, standalone, tmp_path):
    if not shutil.which("pdflatex"):
        absent("pdflatex, from texlive-latex-base")
    run, options = PAGES[page]
    text = str(trace_table(run, "latex", standalone=standalone, **options))
    if not standalone and page != "exam":
        text = "\\documentclass[a4paper]{article}\\begin{document}\n" + text + "\n\\end{document}"
    (tmp_path / "a.tex").write_text(text, "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    log = (tmp_path / "a.log").read_text("latin-1")
    assert done.returncode == 0, log[-1500:]
    assert re.findall("Overfull.*|Missing character.*", log) == []
    assert page != "salary" or int(re.search(r"\((\d+) page", log)[1]) > 1
    assert page != "exam" or "(4 pages" in log and text.count("Name:") == 4
    assert "xelatex" not in text


def test_latex_names_the_engine_that_other_scripts_need():
    table = trace_table(AND_RUN, "latex", names=["面积", "цена"], standalone=True)
    assert "xelatex" in table.notes[0] in str(table).splitlines()[0]
    assert trace_table(AND_RUN, "latex", names=GREEK[:2]).notes == []


def test_the_loss_column_is_shown_only_by_name():
    run = delta_rule([[1], [2]], [2, 4], rate=Fraction(1, 10), max_epochs=1, trace=True)
    # The weights become (0.5, 0.3), which miss by 1.2 and 2.7.
    assert cells(trace_table(run, "csv", columns=["epoch", "loss"]))[1:] == [
        ["1", ""],
        ["1", "2.1825"],
    ]
    assert "loss" not in cells(trace_table(run, "csv"))[0]


def test_csv_has_no_more_digits_than_single_precision_holds(monkeypatch):
    monkeypatch.setattr("perceptron_ref.core.text.FLOAT_DIGITS", 6)
    run = delta_rule([[1]], [399.199968], rate=0.1, max_epochs=1, trace=True)
    assert cells(trace_table(run, "csv", columns=["target"]))[1] == ["399.2"]

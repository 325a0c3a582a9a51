"""The reader from Python: what becomes a feature, and that no table is read as another."""

import csv
import io
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st


def test_categories_become_features(read):
    data = read("on,size,y\nTRUE,S,1\nFALSE,M,2.5\nTRUE,L,4\nFALSE,S,8\n")
    assert data.features == ["on=TRUE", "size=L", "size=M", "size=S"]
    assert data.inputs == [(1, 0, 0, 1), (0, 0, 1, 0), (1, 1, 0, 0), (0, 0, 0, 1)]
    assert (data.target, data.targets, data.task) == ("y", [1, 2.5, 4, 8], "regress")


@pytest.mark.parametrize(("no", "yes"), [("no", "Yes"), ("F", "T"), ("false", "True"), ("a", "b")])
def test_of_two_values_the_one_that_means_yes_is_1(read, no, yes):
    assert read(f"x,y\n{yes},1\n{no},2\n{yes},4\n").inputs == [(1,), (0,), (1,)]


@pytest.mark.parametrize("header", ["", "sky,wind,go\n", "Notes, by day, on walks\nsky,wind,go\n"])
def test_a_table_may_be_all_words(read, header):
    data = read(header + "dry,low,yes\ndry,high,no\nwet,low,no\nwet,high,no\ndry,low,yes\n")
    assert (data.inputs[:3], len(data.inputs)) == ([(0, 1), (0, 0), (1, 1)], 5)


def test_dates_are_days_if_they_are_named_or_alone(read):
    text = "day,x,y\n1970-01-02,5,1\n1969-12-31,7,2\n2000-01-01T06:00,6,4\n"
    assert read(text).features == ["x"]
    for options in [{"features": ["day"]}, {"drop": "x"}]:
        assert read(text, **options).inputs == [(1,), (-1,), (10957.25,)]
    with pytest.raises(ValueError, match="line 2, column 1.*not a date"):
        read(text.replace("01-02", "02-30"), drop=[2])


@pytest.mark.parametrize(
    ("heading", "cells", "is_kept"),
    [
        ("", "7 3 9", False), ("order_id", "7 3 9", False), ("PassengerId", "7 3 9", False),
        ("id", "7 7 9", True), ("RAPID", "1 2 3", True), ("index", "7 3 9", True),
        ("index", "4 5 6", False), ("Serial No.", "1 2 3", False), ("day", "1 2 3", True),
    ],
)  # fmt: skip
def test_row_numbers(read, heading, cells, is_kept):
    rows = "".join(f"{cell},{i}.5,{i * i}\n" for i, cell in enumerate(cells.split()))
    assert len(read(f"{heading},x,y\n{rows}").features) == 1 + is_kept


def test_the_decimal_mark_comes_from_the_columns_in_use(read):
    text = "when;x;y\n3.2020;1.100;2\n4.2020;900;3\n5.2020;2.300;5\n"
    with pytest.raises(ValueError, match="'1.100' can be read two ways"):
        read(text, drop=["when"])
    assert read(text, drop=["when"], decimal="comma").inputs == [(1100,), (900,), (2300,)]
    with pytest.raises(ValueError, match="'1.234' can be read two ways"):
        read("x;y\n2,5;1.234\n3,5;2.345\n4;3.456\n")
    assert read("x;y\n0,1;1,234\n", exact=True, task="regress").targets == [Fraction("1.234")]


def test_totals_are_skipped_or_kept_as_asked(read):
    text = "who,x,y\nMax,1,5\nMin,3,2\nAl,2,8\nTotal,6,15\nMin,1,2\n"
    assert read(text, totals="skip").lines == [2, 3, 4]
    assert read(text, totals="keep").lines == [2, 3, 4, 5, 6]
    assert len(read("x,y\n1,3\n2,6\n4,12\n7,21\n", totals="keep").inputs) == 4


def test_two_amounts_are_taken_for_classes_aloud(read):
    data = read("x,y\n1,9.5\n2,12.5\n3,9.5\n")
    assert (data.targets, data.amounts) == (["9.5", "12.5", "9.5"], [9.5, 12.5, 9.5])
    assert "--task regress" in data.why


numbers = st.builds(
    lambda digits, places: Fraction(digits, 10**places),
    st.integers(-9, 9) | st.integers(-(10**7), 10**7),
    st.integers(0, 4),
)
layouts = st.fixed_dictionaries(
    {
        "separator": st.sampled_from([",", ";", "\t", " "]),
        "mark": st.sampled_from(".,"),
        "title": st.sampled_from(["", "Results\n", "Results, by site, in May, 2020\n\n"]),
        "has_header": st.booleans(),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "end": st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
        "trails": st.booleans(),
        "start": st.sampled_from(["", "\ufeff"]),
    }
)


def written(rows, separator, mark, title, has_header, quoting, end, trails, start):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=end)
    header = [["size", "dose", "age", "gain"][: len(rows[0])]] * has_header
    cells = [[f"{float(x):.12g}".replace(".", mark) for x in row] for row in rows]
    writer.writerows(row + [""] * (trails and separator != " ") for row in header + cells)
    return start + title * (has_header or "," not in title) + text.getvalue()


@pytest.mark.slow
@settings(suppress_health_check=list(HealthCheck), max_examples=settings().max_examples * 5)
@given(
    st.integers(2, 4).flatmap(
        lambda n: st.lists(st.tuples(*[numbers] * n), min_size=2, max_size=7)
    ),
    layouts,
)
def test_a_table_is_read_as_itself_or_asked_about(read, rows, layout):
    text, options = written(rows, **layout), {"exact": True, "task": "regress"}
    try:
        data = read(text, **options)
    except ValueError as question:
        event("asked")
        assert any(
            f"--{name}" in str(question) for name in ["header", "separator", "decimal", "totals"]
        )
        options.update(header=layout["has_header"], separator=layout["separator"], totals="keep")
        data = read(text, decimal={".": "point", ",": "comma"}[layout["mark"]], **options)
    assert [(*x, target) for x, target in zip(data.inputs, data.targets)] == rows


def test_a_last_column_of_labels_needs_no_name(read):
    assert read("x,z,\n5,3,N\n4,2,N\n6,1,Y\n7,4,Y\n").targets == list("NNYY")


def test_a_reading_with_a_header_beats_one_that_calls_it_a_title(read):
    assert read("a;cost;y\n1;5,50 €;2\n2;6,10 €;4\n3;9,00 €;7\n", drop="cost").features == ["a"]


@pytest.mark.parametrize(
    ("targets", "task"),
    [((300, 500), "regress"), ((0, 1), "classify"), ((1, -1), "classify"), ((2, 1), "classify")],
)
def test_the_targets_of_two_examples_are_amounts_unless_they_are_usual_labels(read, targets, task):
    assert read("x,y\n1,{}\n2,{}\n".format(*targets)).task == task


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,a\n2,b\n4,a\n7,b\n",  # its label recurs
        "d,x,y\n2020-01-01,1,2\n2020-01-02,2,3\n2020-01-03,4,5\n2020-01-04,7,10\n",
        "x,y\n1,2\n2,9\n7,5\n3,5\n",  # rounded means, of only two numbers
        "x,y\n1,2\n0,0\n2,9\n3,11\n",  # sums of two terms
        "x,y\n1,2\n2,4\n3,6\n2,4\n",  # means, but nothing new
    ],
)
def test_a_row_may_be_a_sum_or_a_mean_by_chance(read, text):
    assert len(read(text).inputs) == 4


def test_a_cell_of_two_lines_may_straddle_the_lines_that_show_the_layout(read):
    text = "n,x,y\n" + "".join(f'"a{i}\nb, c, d",{i % 7},{i}\n' for i in range(300))
    assert len(read(text).inputs) == 300

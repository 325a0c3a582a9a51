"""Rows that lack a value are skipped or filled, and nothing is lost in silence."""

import json
from fractions import Fraction

import pytest

from perceptron_ref.model import Model

ONE_GAP = "a,c,y\n1,p,2.5\n2,q,3\n,p,7\n9,p,4\n4,q,1\n"
MOST = "a,b,y\n?,1,2.5\n2,?,3\n?,5,7\n4,?,4\n9,2,1\n"


def test_a_few_gaps_are_skipped_and_the_note_names_the_other_way(read):
    data = read(ONE_GAP)
    assert (data.lines, data.skipped) == ([2, 3, 5, 6], 1)
    assert "--gaps fill" in data.notes[-1]
    assert "--gaps" not in read("a,y\n1,2.5\n2,\n,4\n3,5\n5,1\n").notes[-1]


def test_filling_takes_the_median_or_a_category_of_its_own(read):
    assert read(ONE_GAP, gaps="fill").inputs[2] == (3, 0)
    assert read("a,b,y\n0.1,1,1\n0.2,2,5\n,3,4\n", gaps="fill", exact=True).inputs[2][
        0
    ] == Fraction(3, 20)
    data = read(ONE_GAP.replace("9,p", "9,NA"), gaps="fill")
    assert data.features == ["a", "c=(missing)", "c=p", "c=q"]
    assert data.inputs[3] == (9, 1, 0, 0)


def test_rows_with_no_target_or_no_input_are_skipped_even_so(read):
    assert read(ONE_GAP + "5,p,\n,,8\n", gaps="fill").lines == [2, 3, 4, 5, 6]


def test_gaps_in_most_rows_are_filled_aloud(read):
    data = read(MOST)
    assert data.inputs == [(4, 1), (2, 2), (4, 5), (4, 2), (9, 2)]
    assert data.notes[-1].startswith("Filled the gaps (2 in a, 2 in b)")
    assert read(MOST, gaps="skip").lines == [6]


@pytest.mark.parametrize("command", ["trace", "separable"])
def test_exact_work_stops_unless_it_is_told(cli, command):
    data = "a,b,y\n?,1,0\n2,?,0\n?,5,1\n4,?,0\n9,2,1\n"
    assert "4 of 5 rows lack" in cli(command, "data.csv", data=data).refusal()
    assert "Filled the gaps" in cli(command, "data.csv", "--gaps", "fill").out
    assert "Skipped 4 rows" in cli(command, "data.csv", "--gaps", "skip").out


def test_a_class_does_not_vanish_with_its_gaps(read):
    text = "a,b,y\n1,2,ant\n2,1,ant\n5,5,bee\n6,7,bee\n9,,fly\n"
    assert read(text).targets[-1] == "fly"
    assert "fly" in read(text, gaps="skip").notes[-1]


def test_a_mostly_empty_column_is_left_out_first_unless_it_is_named(read):
    text = "a,b,c,y\n1,,1,3.5\n2,,,5\n4,7,2,9\n5,,8,2\n"
    data = read(text)
    assert (data.features, data.skipped) == (["a", "c"], 1)
    assert "b (mostly empty)" in data.notes[0]
    assert read(text, features="a,b").inputs == [(1, 7), (2, 7), (4, 7), (5, 7)]


def test_a_value_of_skipped_rows_is_a_new_category(read, reread):
    data = read("c,a,y\np,1,2.5\np,2,3\nq,,4\nq,5,\np,7,1\n")
    assert reread(data, "c,a\nq,1\np,1\n") == [None, (1, 1)]


def test_a_total_with_a_gap_is_not_filled(read):
    text = "a,b,y\n1,4,2\n2,6,3\n7,3,9\n,13,14\n"
    assert read(text, gaps="fill", totals="skip").lines == [2, 3, 4]


def test_predict_and_the_page_fill_every_column_as_the_model_says(cli, tmp_path):
    cli("fit", "data.csv", "--gaps", "fill", "--save", "model.json", data=ONE_GAP)
    result = cli("predict", "model.json", "data.csv", data="a,c\nNA,q\n3,q\n5,\n5,p\n")
    gap, median, no_category, commonest = [float(row[-1]) for row in result.rows()[1:]]
    assert (gap, no_category) == (median, commonest)
    assert "Filled the gaps in 2 rows" in result.err
    model = Model(json.loads((tmp_path / "model.json").read_text()))
    assert (model.predict([None, "q"]), model.predict([5, None])) == (gap, no_category)

"""How values are spelled: as told, as declared, or as the column shows. A model keeps it."""

import json

import pytest


def column(*cells):
    return "x,y\n" + "".join(f"{cell},{i * i}.5\n" for i, cell in enumerate(cells))


def test_a_told_category_keeps_digits_na_and_every_spelling(read, reread):
    data = read(column("2", "2.0", "NA", "no", "No", "5more", ""), categories="x")
    assert data.features == ["x=2", "x=2.0", "x=5more", "x=NA", "x=No", "x=no"]
    assert reread(data, "x\nNA\nNO\n") == [(0, 0, 0, 1, 0, 0), None]
    assert read(column("a", "b", "NA"), categories="x", missing="NA").features == ["x=b"]


def test_a_told_category_may_have_200_values(read):
    assert len(read(column(*range(200)), categories=[1]).features) == 200
    with pytest.raises(ValueError, match="limit of 200 values"):
        read(column(*range(201)), categories=[1])
    with pytest.raises(ValueError, match="30 values; name it in --categories"):
        read(column(*[f"k{i % 30}" for i in range(60)]))


def test_a_told_target_has_classes(read):
    assert read("x,y\n1,30\n2,40\n4,70\n8,90\n", categories="y").targets == [30, 40, 70, 90]
    assert read("x,y\n1,1\n2,1.0\n4,NA\n", categories="y").targets == ["1", "1.0", "NA"]


def test_marks_of_a_gap_replace_the_usual_ones(read, reread):
    data = read("x;y\n1,5;1\n-200,0;2\n3;-200\n;4\n4;5\n5;7\n6;3\n", missing=[-200])
    assert data.inputs == [(1.5,), (4,), (5,), (6,)]
    assert reread(data, "x\n-200\n7\n") == [None, (7,)]
    assert reread(data, "x\n-200\nnil\n", missing="nil") == [None, None]
    with pytest.raises(ValueError, match="'NA' is not a number"):
        read(column(1, 5, "NA"), missing=["-"])
    assert read(column("9.999", 5, 9999), missing=9999).inputs == [(9.999,), (5,)]
    assert read('x,y\n"9,999",1\n5,3\n', missing=9999, decimal="point").inputs == [(5,)]


def test_dates_in_a_told_format_are_inputs(read, reread):
    data = read("02.01.1970,4,1\n01.02.1970,7,2\n03.01.1970,5,9\n", dates="%d.%m.%Y")
    assert data.inputs == [(1, 4), (31, 7), (2, 5)]
    assert reread(data, "05.01.1970,1\n") == [(4, 1)]
    assert reread(data, "1970/1/5,1\n", dates="%Y/%m/%d") == [(4, 1)]
    assert read(column(19700102, 19700201), dates="%Y%m%d").inputs == [(1,), (31,)]
    for wrong in ["%d/%m", "%d%d", "%Q"]:
        with pytest.raises(ValueError, match="no input that fits --dates"):
            read(column("02.01.1970", "03.01.1970"), dates=wrong)


def test_an_hour_needs_no_leading_zero(read):
    assert read(column("1970-01-01 6:00", "1970-01-01 12:00")).inputs == [(0.25,), (0.5,)]


@pytest.mark.parametrize("form", ["${}", "{}%", "{} months", "{} €", "{}m²", "R$ {}"])
def test_a_shared_unit_is_taken_off_and_required_again(read, reread, form):
    data = read(column(*map(form.format, [36, -6, "15e-1"]), "NA"))
    assert data.inputs == [(36,), (-6,), (1.5,)]
    assert "in the unit" in data.notes[0]
    assert reread(data, "x\n" + form.format(7)) == [(7,)]
    for other in ["7", "7 kg"]:
        with pytest.raises(ValueError, match="line 2.*is not a number with the unit"):
            reread(data, "x\n" + other)


def test_ordinals_codes_and_classes_are_no_amounts(read):
    assert read(column("1st", "4th", "5th", "6th", "4th", "5th")).features[0] == "x=1st"
    assert read("id,x,y\nLP01,1,2\nLP02,2,5\nLP04,4,3\n").features == ["x"]
    assert read("x,y\n1,3 kg\n2,9 kg\n4,3 kg\n").targets == ["3 kg", "9 kg", "3 kg"]
    assert "--task" not in read("x,y\n1,$3\n2,$9\n4,$5\n").why


def test_three_forms_of_a_word_are_one_value(read):
    data = read(column("no", "No", "NO", "no", "yes", "YES", "yes"))
    assert (data.features, [x for (x,) in data.inputs]) == (["x=yes"], [0, 0, 0, 0, 1, 1, 1])
    assert "'No' as 'no'" in data.notes[0]
    assert read("x,y\n1,cat\n2,Cat\n3,cat\n8,dog\n").targets == ["cat", "cat", "cat", "dog"]


def test_arff_is_read_as_it_is_declared(read):
    head = "@relation r\n@attribute 'the gear' {1, 2,3} % a remark\n@attribute n integer\n"
    head += "@attribute y {'it\\'s', \"5% off\", NA}\n@data\n"
    data = read(head + "1,7,'it\\'s'\n2,8,\"5% off\" % seen\n3,9,NA\n?,5,NA\n")
    assert data.features == ["the gear=1", "the gear=2", "the gear=3", "n"]
    assert (data.targets, data.skipped) == (["it's", "5% off", "NA"], 1)
    assert read(head + "1,0,NA\n2,1,NA\n1,1,NA\n", target="n", drop="y").task == "regress"


def test_a_decimal_mark_that_was_named_answers_for_later_files(read, reread):
    data = read("qm;y\n950;190\n1.200;240\n800;160\n", decimal="comma")
    assert reread(data, "qm\n1.100\n") == [(1100,)]
    assert reread(data, "qm\n1.5\n") == [(1.5,)]
    with pytest.raises(ValueError, match="'1.100' can be read two ways"):
        reread(data, "qm\n1.100\n1.5\n")


@pytest.mark.parametrize("text", ["1,5\n", "1,5\n2,5\n", "x,note\n1.200,a\n", "1.200\n"])
def test_a_model_from_decimal_commas_asks_about_what_may_have_them(read, reread, text):
    data = read("x;y\n1,5;3\n2,25;4\n4;9\n")
    with pytest.raises(ValueError, match="two ways.*--decimal comma"):
        reread(data, text)
    assert reread(data, text, decimal="comma")[0] in [(1.5,), (1200,)]


def test_a_model_does_not_keep_its_files_layout(read, reread):
    data = read("1|2\n3|4\nx|y\n1|2\n2|5\n4|3\n", skip_lines=2, separator="|")
    assert reread(data, "y,x\n0,1\n0,2\n0,3\n") == [(1,), (2,), (3,)]


def test_a_column_may_be_named_like_a_categorys_feature(cli):
    data = "g,g=b,y\na,1,2.5\nb,2,4\na,5,1\nb,3,9\n"
    assert cli("fit", "data.csv", "--json", "--save", "m", data=data).json()["features"] == [
        "g=b'",
        "g=b",
    ]
    assert len(cli("predict", "m", "data.csv").rows()) == 5


@pytest.mark.parametrize(
    "damage", [{"fill": "3"}, {"unit": 5}, {"missing": "NA"}, {"missing": [1]}, {"decimal": "x"}]
)
def test_a_damaged_source_is_refused(cli, tmp_path, damage):
    cli("fit", "data.csv", "--save", "m", data=column(1, 2, 4))
    record = json.loads((tmp_path / "m").read_text())
    record["sources"][0].update(damage)
    (tmp_path / "m").write_text(json.dumps(record))
    assert "is damaged" in cli("predict", "m", "data.csv").refusal()

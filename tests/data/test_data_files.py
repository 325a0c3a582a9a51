"""A file as people save it gives the clean result, or a message with the place and the cause."""

import io
import json
import re
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from perceptron_ref.data import examples

from ..support import EXAMPLES, ROOT, outside

# The price is exactly 2·size + 1000·rooms + 5.
CLEAN = "size,rooms,price\n10.5,1,1026\n20.25,3,3045.5\n7,2,2019\n31,2,2067\n12.5,5,5030\n"
BODY = CLEAN.split("\n", 1)[1]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ARFF = "@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n"
IRIS = (EXAMPLES / "iris.csv").read_text()
MODEL = (ROOT / "tests/fixtures/model_version_1.json").read_text()


def each_line(text, change):
    return "".join(change(i, line) + "\n" for i, line in enumerate(text.splitlines()))


SAME = {
    "clean": CLEAN,
    "no header": BODY,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": SEMICOLONS,
    "decimal commas, no header": SEMICOLONS.split("\n", 1)[1],
    "decimal commas and tabs": SEMICOLONS.replace(";", "\t"),
    "decimal commas and spaces": SEMICOLONS.replace(";", " "),
    "decimal commas in quotes": re.sub(r"[^;\n]+", r'"\g<0>"', SEMICOLONS).replace(";", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "a doubled tab": CLEAN.replace(",", "\t").replace("7\t", "7\t\t"),
    "tabs that line up": each_line(CLEAN, lambda i, line: line.replace(",", "\t" * (1 + i % 3))),
    "runs of spaces": each_line(CLEAN, lambda i, line: "  " + line.replace(",", " " * (1 + i))),
    "spaces round cells": CLEAN.replace(",", " , "),
    "spaces round quotes": re.sub(r"[^,\n]+", r' "\g<0>" ', CLEAN),
    "byte-order mark": "\ufeff" + BODY,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n \n,,\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator below the header": "size,rooms,price\n" + BODY.replace("\n", ",\n"),
    "title": "House prices\n" + CLEAN,
    "title, no header": "House prices\n" + BODY,
    "padded title": "House prices,,\n\n" + CLEAN,
    "title with commas": "Houses, flats, and so on\n" + CLEAN,
    "title with a year": "Houses, 2024\n" + CLEAN,
    "title over spaces": "Prices of five houses\n" + CLEAN.replace(",", " "),
    "excel's hint": "sep=;\n" + SEMICOLONS,
    "excel's hint for a bar": "sep=|\n" + CLEAN.replace(",", "|"),
    "a currency": each_line(CLEAN, lambda i, line: "$" * (i > 0) + line),
    "a unit": each_line(CLEAN, lambda i, line: line + " EUR" * (i > 0)),
    "dollars in thousands": re.sub(r"(\d)([\d.]{3,})\n", r'"$\1,\2"\n', CLEAN),
    "units, no header": re.sub(r"[\d.]+", r"\g<0>%", BODY),
    "two lines with commas": each_line(
        CLEAN, lambda i, line: f'"{i} Elm Rd\nFlat, top, rear",{line}'
    ),
    "exponents": CLEAN.replace("1026", "1.026E+3"),
    "full-width digits": CLEAN.replace("1026", "１０２６"),
    "spaces in thousands": SEMICOLONS.replace("3045", "3\u202f045").replace("1026", "1 026"),
    "text column": each_line(CLEAN, lambda i, line: f'"a; b, c\nd{i}",{line}'),
    "dates": each_line(CLEAN, lambda i, line: f"2024-01-0{i},{line}"),
    "r's row numbers": each_line(CLEAN, lambda i, line: f'"{i or ""}",{line}'),
    "r's short header": each_line(CLEAN, lambda i, line: f"{i or ''} {line.replace(',', ' ')}"),
    "r's row names": each_line(CLEAN, lambda i, line: f'"car {i}",' * (i > 0) + line),
    "numpy's header": "# " + CLEAN.replace(",", " "),
    "an id": each_line(CLEAN, lambda i, line: f"{7 * i or 'HouseId'},{line}"),
    "a note beside the table": CLEAN.replace("\n", ",,\n").replace("2019,,", "2019,,check"),
    "a sum beside the table": CLEAN.replace("\n", ",,\n").replace("2019,,", "2019,slope,2"),
    "a cell of 200,000 characters": each_line(
        CLEAN, lambda i, line: f"{'abcdef'[i] * 200_000},{line}"
    ),
    "people called Max and Min": each_line(
        CLEAN, lambda i, line: f"{['who', 'Max', 'Al', 'Min', 'Jo', 'Li'][i]},{line}"
    ),
    "a mostly empty text column": each_line(
        CLEAN, lambda i, line: f"{['note', 'a', 'b', '', '', ''][i]},{line}"
    ),
    "spaces, and one tab": each_line(
        BODY, lambda i, line: line.replace(",", "  ", 1).replace(",", "\t")
    ),
    "arff": "% a, b, c\n@RELATION h\n@attribute 'size' real\n@attribute rooms integer\n"
    "@attribute price real\n@data\n% x\n" + BODY,
    "missing values": CLEAN + "NA,1,2\nNone,?,2\n3,1,\n",
}


@pytest.mark.parametrize("variant", SAME)
def test_the_same_result(cli, variant):
    report = cli("fit", "data.csv", "--json", data=SAME[variant]).json()
    assert [*report["coef"], report["intercept"]] == pytest.approx([2, 1000, 5])
    assert (report["rows_used"], report["rows_skipped"]) == (5, 3 * (variant == "missing values"))
    assert report["features"] == ([1, 2] if "size" not in SAME[variant] else ["size", "rooms"])


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (CLEAN.replace("size", "面积").encode("gbk"), ["--encoding", "gbk"]),
        (CLEAN.encode("utf-16"), ["--encoding", "utf-16"]),
        (CLEAN.replace("1026", '"1,026"'), ["--decimal", "point"]),
        (SEMICOLONS.replace("1026", "1.026"), ["--decimal", "comma"]),
        (CLEAN.replace("rooms", "2024"), ["--header"]),
        (CLEAN.replace("price\n", "price\nm2,count,EUR\n"), ["--header"]),
        ("Flats, 2024\n" + BODY, ["--no-header"]),
        ("# by Bo, in May, 2020\n# m, n, o\n" + BODY, ["--no-header"]),
        ("The size  The rooms  The price\n" + BODY.replace(",", " "), ["--no-header"]),
        (CLEAN.replace(",", "|"), ["--separator", "|"]),
        ('a,b,c\n1,2,3\n"\n' + CLEAN, ["--skip-lines", 3]),
        ("n.a.,n.a.,7\n" + BODY + "4,-,1\n", ["--missing", "n.a.", "-"]),
        (CLEAN + "-99.0,1,2\n3,1,-9.9e1\n", ["--missing", "-99"]),
        (CLEAN + "Total,13,13187.5\nMean,2.6,2637.5\nMax,5,5030\n", ["--totals", "skip"]),
        (
            each_line(CLEAN, lambda i, line: f"{line},{i % 2 if i else 'x'}"),
            ["--target", "PRICE", "--drop", "x"],
        ),
        (
            each_line(BODY, lambda i, line: f"{line},{i % 2}"),
            ["--target", "3", "--features", "1,2"],
        ),
    ],
)
def test_the_same_result_with_an_option(cli, data, options):
    assert cli("fit", "data.csv", "--json", *options, data=data).json()["coef"] == pytest.approx(
        [2, 1000]
    )


REFUSED = [
    ("", "the file is empty"),
    ("a,b\n", "no column of numbers"),
    ("n,x,y\nA,1,2\nB,2,4\nC,4,7\nTotal,7,13\nSource: me,,\n", "line 5, column 1.*totals"),
    ("n,x,y\nA,1,2\nB,2,4\nC,4,7\nD,,5\n,7,18\n", "line 6, column 2.*totals"),
    ("n,x,y\nA,1,2\nB,2,4\nClass average,1.5,3\n", "line 4, column 1.*totals"),
    ("time,way\n1,2,5\n2,4,1\n3,6,8\n", "line 1: has 2 cells"),
    ("x,y\n1.5,2.5\n2,5,4\n3,7\n", "line 3: has 3 cells"),
    ("x,y\n1,2\n2,4,check this\n4,7\n", "line 3: has 3 cells"),
    ("x,y,,\n1,2,,\n2,5,4,\n4,7,,\n", "line 3: has 4 cells"),
    ("depth, load\n0,5, 12,1\n1,5, 14,8\n2,5, 19,3\n", "line 1: has 2 cells.*put quotes[^-]*$"),
    ("10 120,500\n20 240,500\n35 360,500\n", "two ways; say --separator ',' or --separator space"),
    ("n,x,y\nA,1,2\nB,2,4\nNorth total,3,6\nC,4,7\nD,9,9\n", "line 4, column 1.*--totals"),
    ("n,x,y\nA,1,2\nB,2,4\nC,6,9\nMax,6,9\n", "line 5, column 1.*--totals"),
    ("n,x,y\nA,1,2\nB,3,4\nC,5,9\nstd,2,3.6\n", "line 5, column 1.*--totals"),
    ("town,1990,2005\nA,1500,2500\nB,3000,1800\nC,700,9000\n", "line 1: .*--header"),
    ("550,650,kind\n0.4,0.1,p\n0.3,0.2,p\n0.1,0.9,q\n", "line 1: .*--header"),
    ("0,1\n0.4967,-0.1382\n-0.6476,1.523\n0.2341,0.2341\n", "line 1: .*--header"),
    ("x,y,remark\n1,3,\n2,5,\n4,9,late\n", r"2 in remark\).*--target"),
    ("x,name\n1,Ann\n2,Bob\n4,Cy\n8,Di\n", "another label in every row.*--task classify"),
    ("x,seat,y\n1,12,3\n2,B7,5\n4,31,9\n", "line 3, column 2.*--drop"),
    ("x,y\n1,€4\n2,(€3)\n4,€9\n", "line 3, column 2.*with the unit '€'[^-]*$"),
    ("x,sex,y\n1,f,3\n2,F,5\n4,m,9\n5,f,7\n", "line 3, column 2.*'F' and 'f'"),
    ("x,y\n1,\n2,\n", r"every row lacks a value \(2 in y\)"),
    ("x,y\n2,40\n3,50\n4,60\n5,70\n\n14,220\n3.5,55\n", "line 7, column 1.*--totals"),
    ("x,y,\n2,40,\n3,50,\n7,60,\n4,50,mean\n", "line 5, column 3.*--totals"),
    ("who,10,20,30\nA,12.5,22.1,35.2\nB,8.4,19.3,28.8\nC,11.1,25.6,31.9\n", "line 1: .*--header"),
    ("0,1,0\n" + "0.1234,1.5678,1\n-0.4321,0.8765,0\n" * 5, "line 1: .*--header"),
    ("a,b,y\n1,-,2\n2,-,4\n3,7,7\n4,-,8\n", "line 2, column 2.*'-' is not a number"),
    ("a,b,y\nu,p,yes\nv,q,no\na,b,y\nv,p,no\nu,q,yes\n", "line 4: repeats the header"),
    ("qm\tPreis\n50\t120.000\n70\t165.500\n", "line 2, column 2.*two ways"),
    ("4,2,p,q\n5.1,3.5,0\n4.9,3.0,0\n6.4,3.2,1\n", "line 1: has 4 cells.*--skip-lines 1"),
    ("Study hours  Exam score\n1  12\n2  14\n5  19\n", "line 1: has 4 cells.*--no-header"),
    ("1 3:0.5 7:1\n0 1:2\n", "LIBSVM"),
    (b"PK\x03\x04\x14\0\x06\0\xff", "Excel workbook"),
    ("@relation r\n@attribute a real\n@data\n1,2\n3,4\n", "line 4: .*1 attributes"),
    ("0 0 0\n0,1,1\n1,0,1\n1,1,0\n", "line 1: has 1 cell"),
    ("5kg,yes\n2,no\n3,yes\n4,no\n", "line 1: .*--header"),
    ("0,1,2\n5.1,3.5,cat\n4.9,3.0,cat\n6.2,2.9,dog\n", "line 1: .*--header"),
    ("0,1,2\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n", "line 1: .*--header"),
    (",0,1\n0,1.5,3\n1,2.5,5\n2,4,9\n", "line 1: .*--header"),
    ("name,2019,2020\nAnn,3,4\nBob,5,7\nCy,6,9\n", "line 1: .*--header"),
    ("x\ty\n1\t1.200\n2\t950\n3\t2.400\n", "line 2, column 2.*two ways"),
    ('x,y\n1,"1,20,000"\n2,"95,000"\n3,"2,40,000"\n', "line 3, column 2.*two ways"),
    ("1\n2\n", "no column of numbers besides the target"),
    (CLEAN.replace("size", "面积").encode("gbk"), "line 1: is not utf-8.*--encoding"),
    (CLEAN.encode("utf-16-le"), "NUL.*--encoding"),
    (CLEAN.replace("31", "many"), r"line 5, column 1 \(size\): 'many' is not a number"),
    (CLEAN.replace("10.5,1", "ten,one"), r"line 2, column 1 \(size\): 'ten'"),
    (CLEAN.replace("2067", "inf"), r"line 5, column 3 \(price\): 'inf' is not"),
    (CLEAN.replace("31", "3_1"), "line 5, column 1.*'3_1'"),
    (BODY.replace("10.5", "ten"), "line 1: .*--no-header"),
    ("ten,1\n2,3\n4,5\n", "line 1: .*--header or --no-header"),
    ("0,1,2,3,target\n" + IRIS.split("\n", 1)[1], "line 1: .*--header or --no-header"),
    (CLEAN.replace("1026", '"1,026"'), "line 2, column 3.*two ways"),
    ("a;b\n1,234;1\n2,345;2\n", "line 2, column 1.*two ways"),
    ("a;b\n1.234;1\n2.345;2\n", "line 2, column 1.*two ways"),
    (SEMICOLONS.replace("12,5", "12.5"), "line 6, column 1.*decimal mark"),
    (CLEAN.replace("1026", "1,026"), "line 2: has 4 cells.*needs quotes"),
    (CLEAN.replace("7,2,", "7,"), "line 4: has 2 cells"),
    (CLEAN + "Total,13,13187.5\n", "line 7, column 1.*'Total'"),
    (CLEAN + "81.25,13,13187.5\n", "line 7, column 1.*totals"),
    (IRIS + "876.5,458.6,563.7,179.9,Total\n", "line 152, column 5.*totals"),
    (CLEAN.replace("price\n", "price\nm2,count,EUR\n"), "lines 1 and 2: both look like headers"),
    (each_line(CLEAN, lambda i, line: "USD " * (i > 0) + line), "line 2, column 1.*code.*unit"),
    (IRIS.replace("setosa", "seTosa", 1), "line 2, column 5.*'seTosa' and 'setosa'"),
    ("x,g,y\n1,AA,3\n2,Aa,5\n4,aa,9\n5,AB,7\n", "line 3, column 2.*--categories"),
    ("x,y\n1,3%\n2,8%\n3,8%\n4,>9%\n5,4%\n", "line 5, column 2.*'>9%'[^-]*$"),
    ("doors,y\n2,1.5\n4,2.5\n6up,9\n2,4\n", "line 4, column 1.*--categories"),
    ("x,y\n1,3.5\nnone given,5\n4,9\n5,1\n", "line 3, column 1.*--missing"),
    ("x,y,Row ID\n4,1,1\n8,5,2\n3,2,3\n", "line 2, column 3.*--target"),
    ("day,y\n31/01/2020,3\n02/02/2020,4.5\n05/02/2020,9\n", "day .*--dates FORMAT"),
    ("land,2019,2018\nA,1500,2500\nB,3000,1800\nC,700,9000\n", "line 1: .*--header"),
    ("pupil,1,2,3\nAl,4,1,3\nBo,2,5,1\nCy,1,3,3\n", "line 1: .*--header"),
    ("2021,2016\n1500,2500\n3000,1800\n700,9000\n", "line 1: .*--header"),
    ("30,20,10\n14,25,7\n31,18,2\n9,40,11\n", "line 1: .*--header"),
    ("7,3\n4.5,2\n8.25,9\n1.5,4\n", "line 1: .*--header"),
    ("n,a,b,y\nA,2,1.5,7\nB,5,2.5,8\nC,9,4,3\nΣύνολο,16,2.67,18\n", "line 5, .*--totals"),
    ("n,x,y\nRazem,15,18.5\nA,2,7.5\nB,4,8\nC,9,3\n", "line 2, .*--totals"),
    ("n,x,y\nA,2,7\nB,4,8\nC,9,4\nÁtlag,5,6.3\nSource,,\n", "line 5, .*--totals"),
    ("x,y\n2,$7\n4,$8\n9,$4\nToplam,$19\n", "line 5, .*--totals"),
    ("4.5,5.5,kind\n" + "1.5,7.25,a\n6.5,2.5,b\n" * 10, "line 1: .*--header"),
    ("4.5,5.5,conc\n1.5,7.25,3\n6.5,2.5,1\n2,2,2\n", "line 1.*--header"),
    ("x,y\n0.5,3\n#DIV/0!,5\n4.25,9\n5,1\n", "line 3, column 1(?!.*--categories).*--missing"),
    (ARFF + "{0 1, 1 a}\n", "line 5: is a sparse row"),
    (ARFF + "1,a\n2,b,{5}\n", "line 6: has a weight"),
    (ARFF + "1,a\n2,c\n", "line 6, column 2.*not among the declared"),
    (ARFF.replace("real", "relational"), "line 2: .*'relational'"),
    ('n,x,y\n"A,1,2\nB",3,4\nC,5,9\n', "line 2: a quote"),
    ('x,y,n\n1,2,"\n3,4,"\n5,9,a\n', "line 2: a quote"),
    (IRIS.replace("virginica", '"virginica', 1), "line 102: a quote"),
    (CLEAN.replace("rooms", "size"), "columns 1, 2 are all named 'size'"),
    ("a,b\n1,NA\nNA,2\n3,\n,5\n", "every row lacks a value"),
    (CLEAN.replace("31", "3" * 101), "line 5, column 1.*limit of 100 digits"),
    (CLEAN.replace("31", "1e999999999"), "line 5, column 1.*limit"),
    ("1,2\n" + "1," * 10**6, "line 2: .*limit of 1000000 characters"),
    ("1," * 2001 + "1\n", "limit of 2000 columns"),
    ("x,y\n" + "".join(f"{i},c{i}\n" for i in range(5, 206)), "limit is 200 classes"),
]


@pytest.mark.parametrize(("data", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_message_names_the_place_and_the_cause(cli, data, message):
    assert re.search("data.csv.*" + message, cli("fit", "data.csv", data=data).refusal())


def test_a_file_past_the_size_limit_is_refused(cli, monkeypatch):
    monkeypatch.setattr(examples, "MAX_BYTES", len(CLEAN) - 1)
    assert "larger than the limit" in cli("fit", "data.csv", data=CLEAN).refusal()


def test_a_file_past_the_limit_of_cells_is_refused_as_it_is_read(cli, monkeypatch):
    monkeypatch.setattr(examples, "MAX_NUMBERS", 9)
    data = CLEAN + "1,2,3\n" * 500 + "a bad line\n"
    assert "line 5: is past the limit" in cli("fit", "data.csv", data=data).refusal()


def test_a_file_too_large_to_read_exactly_is_refused(cli, monkeypatch):
    monkeypatch.setattr(examples, "MAX_EXACT", 14)
    assert "limit of 14 numbers" in cli("trace", "data.csv", data=CLEAN).refusal()
    assert cli("fit", "data.csv").status == 0


def test_what_is_left_out_is_said_aloud(cli):
    data = "Report\n,day,name,y\n" + "".join(f"{i},{i},n{i},{i * i}\n" for i in range(1, 6))
    out = cli("fit", "data.csv", data=data + "6,NA,x,1\n").out
    assert "Skipped line 1, above the table: Report" in out
    assert "Left out column 1 (row numbers), name (text)." in out
    assert "Skipped 1 row with a missing value (1 in day)." in out
    assert "Features: day\n" in out


@pytest.mark.parametrize(
    "data",
    [
        "1,2,4\n4,5,7\n7,9,8\n",
        "1,2,a\n3,5,b\n4,4,a\n",
        "0,1\n1,3\n2,5\n",
        "0,0\n0.5,2.5\n1.5,3.5\n",
    ],
)
def test_a_first_example_may_count_up(cli, data):
    assert cli("fit", "data.csv", "--json", data=data).json()["rows_used"] == 3


def test_a_truth_tables_last_row_is_no_total(cli):
    assert (
        cli("fit", "data.csv", "--json", data="0,0,0\n0,1,0\n1,0,1\n1,1,1\n").json()["score"] == 1
    )


def test_labels_are_compared_as_what_they_mean(cli):
    def classes(data, *options):
        return cli("fit", "data.csv", "--json", *options, data=data).json()["classes"]

    assert classes("1,1\n2,1.0\n3,-1\n") == [-1, 1]
    assert classes("x,y\n1,é\n2,e\u0301\n3,A+\n4,A-\n") == ["A+", "A-", "é"]
    assert classes("x,y\n1,1\n2,2\n3,3+\n4,2\n", "--task", "classify") == ["1", "2", "3+"]
    assert classes("1,2.1\n2,2.10\n3,2.1\n", "--task", "classify") == ["2.1", "2.10"]
    assert classes("1,007\n2,7\n3,+7\n4,007\n") == ["007", "7"]
    assert classes("1,None\n2,Some\n3,None\n") == ["None", "Some"]


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert cli("fit", "-", "--json").json()["rows_used"] == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "used", "features", "score"),
    [
        ("iris.csv", 150, 4, 0.85), ("iris.data", 150, 4, 0.85), ("iris_r.csv", 150, 4, 0.85),
        ("sonar.csv", 208, 60, 0.65), ("banknote_authentication.csv", 1372, 4, 0.97),
        ("ionosphere.csv", 351, 34, 0.8), ("seeds_dataset.txt", 210, 7, 0.85),
        ("winequality-red.csv", 1599, 11, 0.5), ("penguins.csv", 333, 9, 0.95),
    ],
)  # fmt: skip
def test_public_files_work_as_they_are(cli, name, used, features, score):
    target = ["--target", "species"] if name == "penguins.csv" else []
    report = cli("fit", outside(name), "--json", "--save", "model.json", *target).json()
    assert (report["task"], report["rows_used"]) == ("classify", used)
    assert len(report["features"]) == features
    assert report["score"] > score
    assert (
        len(cli("predict", "model.json", outside(name)).rows()) == 1 + used + report["rows_skipped"]
    )


fuzz = settings(suppress_health_check=list(HealthCheck), max_examples=settings().max_examples * 3)
PIECES = [*'01259.,;\t\n\n\r "-e?x=²٣\0\ufeff', "NA", "1e308", "-1e308", "1e-320", "Total", "id"]
pieces = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def spliced(texts):
    def splice(text, at, cut, piece):
        return (text[: at % len(text)] + piece + text[at % len(text) + cut :]).encode()

    return st.builds(splice, st.sampled_from(texts), st.integers(0, 999), st.integers(0, 9), pieces)


def assert_plain(result):
    assert result.status in (0, 1, 2)
    if result.status == 2:
        # Our own messages start with the file; a stray one from Python would not.
        assert re.match(
            r"perceptron-ref: (data\.csv|model\.json|.*overflow|the target has)", result.err
        )


@pytest.mark.slow
@fuzz
@given(st.binary() | pieces.map(str.encode) | spliced(list(SAME.values())))
def test_any_data_file_gives_a_result_or_a_plain_message(cli, tmp_path, data):
    (tmp_path / "model.json").write_text(MODEL)
    assert_plain(cli("fit", "data.csv", "--plot", "plot.svg", data=data))
    assert_plain(cli("predict", "model.json", "data.csv"))
    assert_plain(cli("separable", "data.csv"))
    assert_plain(cli("trace", "data.csv", "--epochs", 2))


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=1),
)
changed = st.dictionaries(st.sampled_from(sorted(json.loads(MODEL))), values, max_size=2).map(
    lambda changes: json.dumps({**json.loads(MODEL), **changes}).encode()
)


@pytest.mark.slow
@fuzz
@given(st.binary() | spliced([MODEL]) | changed | st.just(b"[" * 10**5))
def test_any_model_file_gives_a_result_or_a_plain_message(cli, tmp_path, model):
    (tmp_path / "model.json").write_bytes(model)
    assert_plain(cli("predict", "model.json", "data.csv", data=IRIS[:118]))

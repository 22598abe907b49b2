"""Files as people save them."""

import io
import zipfile
from datetime import date

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from thetalab.core import Recipe, Refusal, fit
from thetalab.core.comparison.fixes import remedies
from thetalab.core.data.dataset import Labels
from thetalab.files.base.reading import Reading
from thetalab.files.decode import sheet_xml
from thetalab.files.table import read_table
from thetalab.present.words.findings import describe
from thetalab.present.words.reading import cell_texts

PLAIN = {"x": ["1", "2", "4", "5"], "y": ["2.5", "3.5", "7", "9.25"]}
BODY = "1,2.5\n2,3.5\n4,7\n5,9.25\n"


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, Reading(**options)).dataset


def texts(dataset):
    return {name: cell_texts(column) for name, column in dataset.columns.items()}


def column(*cells, separator="\t", **options):
    rows = "".join(f"{k}{separator}{cell}\n" for k, cell in enumerate(cells))
    dataset = read(f"k{separator}v\n{rows}", **options)
    return dataset["v"], {finding.code: finding for finding in dataset.findings}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + BODY,
        "\ufeffx,y\r\n" + BODY.replace("\n", "\r\n"),
        "x,y\r" + BODY.replace("\n", "\r"),
        "x, y\n" + BODY.replace(",", ", "),
        "x;y\n" + BODY.replace(",", ";").replace(".", ","),
        "sep=|\nx|y\n" + BODY.replace(",", "|"),
        "  x    y\n" + BODY.replace(",", "    "),
        "x y\n" + BODY.replace(",", " ").replace(".", ","),
        "| x | y |\n|---|--:|\n" + "".join(f"| {r.replace(',', ' | ')} |\n" for r in BODY.split()),
        "```csv\nx,y\n" + BODY + "```\n",
        "Results of 2024\n\nx,y\n" + BODY,
        "Results, second attempt\n\nx,y\n" + BODY,
        "Source,lab\nRows,4\n\nx,y\n" + BODY,
        "# made by, someone\n# on, 2020\nx,y\n1,2.5\n# a, remark, here\n2,3.5\n4,7\n5,9.25\n",
        "# x,y\n" + BODY,
        "# a few words first\n# x y\n" + BODY.replace(",", " "),
        "x,y\nm,kg\n" + BODY,
        "x,y\n(s),[°C]\n\n" + BODY,
        "Inputs,\nx,y\n" + BODY,
        ",,,\n,x,,y\n" + "".join(f",{r.replace(',', ',,')}\n" for r in BODY.split()) + ",,,\n",
        "x,y\n" + BODY.replace("\n", ",\n"),
        "x,y\n1,2.5\n2,3.5\nx,y\n4,7\n\n  \n5,9.25,,\n",
        "x,y\n" + BODY + "Total,22.25\n\nSource: our own survey\n",
        "x,y\n" + BODY + "12,22.25\n",
        "x,y\n" + BODY + "Mean,5.56\nMax,9.25\n",
    ],
)
def test_each_layout_gives_the_plain_table(text):
    assert texts(read(text)) == PLAIN


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, ["column 1", "column 2"]),
        ("2104,3\n1600,3\n2400,4\n", ["column 1", "column 2"]),
        ("Ann,1,2\nBob,3,4\nCy,5,7\n", ["column 1", "column 2", "column 3"]),
        ("land,2019,2020\nA,1.5,2\nB,3,4\n", ["land", "2019", "2020"]),
        ("size,2019,2020\n1,1.5,2\n2,3,4\n", ["size", "2019", "2020"]),
        (",0,1\n0,1.5,12\n1,2.7,15\n", ["unnamed 1", "0", "1"]),
        ("0,1\n0.5,2.5\n1.5,3.5\n", ["0", "1"]),
        ("a,a,a.1,\n1,2,3,4\n5,6,7,8\n", ["a", "a.2", "a.1", "unnamed 4"]),
        ('"a" "b"\n"r1" 1 2\n"r2" 3 4\n"r3" 5 7\n', ["unnamed 1", "a", "b"]),
        ('"a\nb",#c\n1,2\n3,4\n', ["a\nb", "#c"]),
        ("#,Na,# of rooms\n1,2,3\n2,4,5\n", ["#", "Na", "# of rooms"]),
        ("colour,size\nred,big\nblue,small\n", ["colour", "size"]),
    ],
)
def test_column_names(text, names):
    assert list(read(text).columns) == names


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "12", "1,234,567"], [1234.5, 12, 1234567]),
        (["1.234,5", "0,125", "1.000"], [1234.5, 0.125, 1000]),
        (["1 234,5", "2\xa0000", "3\u202f000,25"], [1234.5, 2000, 3000.25]),
        (["1'234.50", "12,34,567.5"], [1234.5, 1234567.5]),
        (["$1,200", "($300)", "-$4.50", "$ (5)", "7"], [1200, -300, -4.5, -5, 7]),
        (["12,50 €", "1.200,00 €"], [12.5, 1200]),
        (["Rs. 500", "Rs. 20.5"], [500, 20.5]),
        (["45%", "-2.5 %", "(1%)"], [45, -2.5, -1]),
        (["−3", "4-", "+5", "１２", "1.5E-3", ".5", "'7"], [-3, -4, 5, 12, 0.0015, 0.5, 7]),
        (["๖", "1๖", "২.5", "1e๒"], [6, 16, 2.5, 100]),
        (["120,-", "310,50", "1.200,-"], [120, 310.5, 1200]),
        (["CHF 120.-", "CHF 3.50"], [120, 3.5]),
        (["$ 5.00", " $-   "], [5, 0]),
        (["1.5", "2,5", "3,25", "4.75"], [1.5, 2.5, 3.25, 4.75]),
        (["1210 sq ft", "900 sq ft"], [1210, 900]),
        (["12 m2", "3.5 m2"], [12, 3.5]),
        (["1 year", "2 years"], [1, 2]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["06:30", "6:45 pm", "12:00 AM"], [6.5, 18.75, 0]),
        (["1", "NA", "#DIV/0!", "n/a", " ", "-", "inf", "2"], [1, *[np.nan] * 6, 2]),
    ],
)
def test_written_numbers(cells, numbers):
    found, findings = column(*cells)
    assert found.values == approx(numbers, nan_ok=True)
    assert not findings


@pytest.mark.parametrize("odd", ["oops", "5k", "300 g", "10²", "1,2,3", "45%", "3-4"])
def test_a_stray_cell_is_a_gap_named_by_its_row(odd):
    found, findings = column("1.5", "2", odd, "4")
    assert found.values == approx([1.5, 2, np.nan, 4], nan_ok=True)
    assert f"“{odd}” in row 4" in describe(findings["stray_text"])


def test_a_stray_word_far_down_a_long_file_is_found():
    found, findings = column(*(["1.25"] * 300_000), "oops", "2")
    assert (found.gaps, found.values[-1], findings["stray_text"].rows) == (1, 2, (300_002,))


@pytest.mark.parametrize(
    "cells", [["Q1", "Q2", "Q3"], ["1st", "2nd", "3rd"], ["0", "1", "2"] * 9 + ["3+"] * 3]
)
def test_codes_with_digits_stay_labels(cells):
    assert isinstance(column(*cells)[0], Labels)


@pytest.mark.parametrize(
    "cells",
    [
        ["2020-03-14", "2021-11-02"],
        ["14/03/2020", "02/11/2021"],
        ["20200314", "20211102"],
        ["3/14/20", "11/2/21"],
        ["14.03.2020", "2.11.2021"],
        ["14 Mar 2020", "November 2nd, 2021"],
        ["2020年3月14日", "2021/11/02"],
        ["2020-03-14T02:00:00+02:00", "Tue, 2 Nov 2021 00:00"],
    ],
)
def test_dates_are_days(cells):
    found, findings = column(*cells)
    assert found.values.tolist() == [
        (d - date(1970, 1, 1)).days for d in (date(2020, 3, 14), date(2021, 11, 2))
    ]
    assert found.dates and not findings


@pytest.mark.parametrize(
    ("cells", "option", "readings"),
    [
        (["1,234", "2,500"], "decimal", {"point": "1234", "comma": "1.234"}),
        (
            ["03/04/2020", "05/06/2020"],
            "dates",
            {"day-first": "2020-04-03", "month-first": "2020-03-04"},
        ),
    ],
)
def test_an_ambiguous_reading_is_said_and_can_be_chosen(cells, option, readings):
    found, findings = column(*cells)
    assert cell_texts(found)[0] == readings[findings["ambiguous_reading"].guess]
    for choice, first in readings.items():
        found, findings = column(*cells, **{option: choice})
        assert (cell_texts(found)[0], findings) == (first, {})


def test_one_column_settles_the_decimal_mark_for_another():
    dataset = read("a;b\n1.234;0,5\n2.500;1,75\n")
    assert (texts(dataset)["a"], dataset.findings) == (["1234", "2500"], ())


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        (
            ["Köln", " KÖLN", "Ko\u0308ln", "Köln", "New  York", "new york"],
            {"Köln": 4, "New York": 2},
        ),
        (["EU", "NA", "APAC", "", "#N/A"], {"APAC": 1, "EU": 1, "NA": 1}),
        (["yes", "Y", "no", "yes", "NA"], {"no": 1, "yes": 3}),
        (["TRUE", "FALSE"], {"FALSE": 1, "TRUE": 1}),
    ],
)
def test_labels(cells, counts):
    assert column(*cells)[0].counts == counts


def test_options_override_each_guess():
    text = "junk\na|b|c\n1|-200|x\n2|5,5|none\n3|6|y\n3|7|y\n".encode("cp1251")
    options = {"encoding": "cp1251", "separator": "pipe", "header": 2, "decimal": "comma"}
    dataset = read(text, **options, missing=("-200", "None"), categories=("A",), excluded=(6,))
    assert texts(dataset) == {"a": ["1", "2", "3"], "b": ["", "5.5", "6"], "c": ["x", "", "y"]}
    assert isinstance(dataset["a"], Labels)
    assert list(read("a,b\nc,d\n", header=0).columns) == ["column 1", "column 2"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1252", "Größe (°C)"), ("gbk", "房屋面积"), ("cp932", "気温とアイス"),
     ("cp1251", "Площадь"), ("utf-16", "价格"), ("utf-8", "année")],
)  # fmt: skip
def test_encodings(encoding, name):
    assert list(read(f"{name},y\n{BODY * 200}".encode(encoding)).columns) == [name, "y"]


def test_an_accent_far_down_a_file_decides_its_encoding():
    text = "x,town\n" + "1,Paris\n" * 100_000 + "2,Besançon près de la forêt\n"
    assert "Besançon près de la forêt" in read(text.encode("cp1252"))["town"].levels


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_workbook_opens_on_its_table_and_offers_its_sheets(engine):
    stream = io.BytesIO()
    frame = pd.DataFrame({"when": pd.date_range("2020-01-30", periods=3), "v": [1.234, 2.5, None]})
    with pd.ExcelWriter(stream, engine=engine) as book:
        pd.DataFrame({"Read me": ["first"]}).to_excel(book, sheet_name="Cover", index=False)
        frame.assign(n=[1, 2, 3]).to_excel(
            book, sheet_name="Data", index=False, startrow=2, startcol=1
        )
        pd.DataFrame({"z": [7, 8]}).to_excel(book, sheet_name="Other", index=False)
    table = read_table(stream.getvalue())
    assert (table.how.sheet, table.sheets) == ("Data", ("Cover", "Data", "Other"))
    assert texts(table.dataset)["when"] == ["2020-01-30", "2020-01-31", "2020-02-01"]
    assert texts(table.dataset)["v"] == ["1.234", "2.5", ""]
    assert table.dataset.row_numbers.tolist() == [4, 5, 6]
    assert texts(read(stream.getvalue(), sheet="other")) == {"z": ["7", "8"]}


def test_a_workbook_that_unpacks_too_far_is_refused_unopened(monkeypatch):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 3_000_000)
    monkeypatch.setattr(sheet_xml, "MAX_UNPACKED", 2_000_000)
    with pytest.raises(Refusal, match="unpacks to 3 MB"):
        read(stream.getvalue())


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (" \n\n", {}, "empty"),
        (b"PK\x03\x04broken", {}, "not a workbook"),
        ("x,y\n1,2\n3,4,5\n6,7\n", {}, "Row 3 has more than the 2 cells"),
        ("x,y\n" + BODY * 99 + "1,200,5\n", {}, "Row 398 has more"),
        ("area,price\n50,120,000\n62,150,500\n75,181,000\n", {}, "Row 2 has more"),
        ("x y z\n1 2 3\n4 5\n6 7 8\n9 1 2\n", {}, "Row 3 has fewer"),
        ("x,y\n" + BODY * 99 + '1,"2\n3,4\n', {}, "quote in row 398"),
        (",".join(["1"] * 3000) + "\n", {}, "limit is 2,500"),
        (",".join(["a"] * 2000) + "\n" + "1,1\n" * 60_000, {}, "limit is 100,000,000 cells"),
        ("x,y\n" + BODY, {"header": 40}, "Row 40"),
        ("x,y\n" + BODY, {"excluded": (1,)}, "from 2 to 5"),
        ("é,y\n".encode("cp1252"), {"encoding": "utf-8"}, "not valid utf-8"),
        ("x,y\n" + BODY, {"encoding": "zip"}, "not a text encoding"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, options, words):
    with pytest.raises(Refusal, match=words):
        read(text, **options)


@pytest.mark.parametrize(
    ("values", "suspect"),
    [
        ([-999], "-999"),
        ([-200] * 3, "-200"),
        ([9999], "9999"),
        ([-1] * 4, "-1"),
        ([99, 99], None),
        ([-3], None),
    ],
)
def test_a_likely_missing_code_is_pointed_out(values, suspect):
    x = [*range(20, 90, 3), *values]
    findings = fit(x, np.sin(np.arange(len(x)))).findings
    assert [finding.value for finding in findings] == [suspect] * bool(suspect)


@pytest.mark.parametrize(
    "text",
    [
        "A,1,12\nB,2,15\nNorth Total,3,27\nC,3,23\nD,4,26\nSouth Total,7,49\nGrand Total,10,76\n",
        "A,1,12\nB,2,15\nC,3,23\nD,4,26\n\nMean,2.5,19\nSD,1.29,6.58\nN,4,4\n",
        "All stores,10,76\nA,1,12\nB,2,15\nC,3,23\nD,4,26\n",
        "A,1,12\nTotal Wine,2,15\nC,3,23\nD,4,26\nClass average,2.5,19\n",
    ],
)
def test_summary_rows_are_not_data(text):
    assert texts(read("shop,x,y\n" + text))["y"] == ["12", "15", "23", "26"]


def test_a_calculation_beside_the_table_is_not_the_target():
    dataset = read("x,y,,,\n1,2.1,,,\n2,3.9,,slope,2.01\n3,6.2,,,\n4,7.8,,,\n5,10.1,,,\n")
    assert list(fit(dataset).exact.coefficients) == ["intercept", "x"]


@pytest.mark.parametrize("rows", [1, 20])
@pytest.mark.parametrize(
    "second", ["\nage,weight\n", "\n\nSecond trial\ny,x\n", ",\nPeople\n,\nage,weight,height\n"]
)
def test_a_second_table_is_left_out_and_named(second, rows):
    dataset = read("x,y\n" + BODY * rows + second + "30,70\n41,82\n52,66\n")
    assert texts(dataset) == {name: cells * rows for name, cells in PLAIN.items()}
    assert describe(*dataset.findings).startswith(f"Rows {2 + 4 * rows} to")


@pytest.mark.parametrize(
    "between",
    [
        *("e,absent,", "B,<0.1,<0.5", "Group B,treated", "# day two, recalibrated, again"),
        *("id,Na,K", "\ufeffID,Na,K", "id,Na,K\n,(mg),(g)", "Bob,absent,absent"),
    ],
)
def test_a_gap_and_some_words_do_not_end_a_table(between):
    rows = "".join(f"p{k},{k % 7},{k % 5}.5\n" for k in range(20))
    sodium = read(f"id,Na,K\n{rows}\n{between}\n{rows}").numbers("Na")
    assert len(sodium.values) - sodium.gaps == 40


def test_a_label_that_was_taken_for_a_header_can_be_called_missing():
    text = "x,y\n" + BODY * 3 + "\nGroup B,treated\n" + BODY
    (remedy,) = remedies(*read(text).findings, Recipe("y", ("x",)))
    assert fit(read(text, **remedy.changes)).problem.design.m == 16


@pytest.mark.parametrize(
    "text", ["a,b,c\nu,v,1\nw,z,2\nA,B,\nu,v,3\n", "a,b\nB,A\nA,B\nB,B\nA,B\n"]
)
def test_levels_that_resemble_the_header_are_data(text):
    assert len(read(text)) == 4


def test_a_second_table_is_read_from_its_header_row():
    dataset = read("x,y\n" + BODY + "\nage,weight\n30,70\n41,82\n", header=7)
    assert texts(dataset) == {"age": ["30", "41"], "weight": ["70", "82"]}


def test_a_table_that_goes_on_under_its_own_header_is_one():
    assert texts(read("x,y\n" + BODY * 5 + "\nX,Y\n" + BODY))["x"] == PLAIN["x"] * 6

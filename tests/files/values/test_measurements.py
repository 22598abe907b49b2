"""Measurements stay numbers however they are dressed, and a file to score is read the same way."""

import io
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from pytest import approx

from tests.files.test_table import BODY, PLAIN, column, read, texts
from thetalab.core import Refusal, fit
from thetalab.core.data.dataset import Labels
from thetalab.core.prediction.predictor import predictor_of
from thetalab.files.base.reading import Reading
from thetalab.files.models.scoring import read_cases
from thetalab.files.table import read_table
from thetalab.present.words.findings import describe, is_doubt
from thetalab.present.words.reading import cell_texts

NAN = np.nan


@given(
    st.integers(0, 999),
    st.sampled_from([12, 40, 3000]),
    st.floats(0.05, 0.75),
    st.sampled_from(
        [
            ["<0.5"],
            ["< 0.5", ">99", "<LOD"],
            [".a", ".b", ".z"],
            ["BDL", "trace"],
            ["0.05 U", "ND (<0.11)", "LT 0.11"],
        ]
    ),
    st.sampled_from([0, 2]),
)
def test_limits_and_lettered_gaps_in_any_share_are_gaps(seed, m, share, marks, decimals):
    random = np.random.default_rng(seed)
    values = (random.permutation(m) + 1 + random.random(m) / 3).round(decimals)
    hidden = random.permutation(m) < max(1, share * m)
    found, findings = column(*np.where(hidden, random.choice(marks, m), values.astype(str)))
    assert found.values == approx(np.where(hidden, NAN, values), nan_ok=True)
    assert findings["stray_text"].cells == hidden.sum()


@pytest.mark.parametrize(
    ("cells", "numbers", "said"),
    [
        (["1.5*", "2.5", "3†", "2320[1]", "4 (p)", "7ᵃ"], [1.5, 2.5, 3, 2320, 4, 7], "is 1.5"),
        (["8.2 b", "7.9 be", "8.1", "6.0 e", "5.4p"], [8.2, 7.9, 8.1, 6, 5.4], "“8.2 b” is 8.2"),
        (["12 kg*", "15 kg", "9 KG"], [12, 15, 9], "footnote"),
        (["950", "1.2K", "3.45M", "2B"], [950, 1200, 3_450_000, 2e9], "“1.2K” is 1,200"),
        (["$759K", "$1.1M", "-$2.5bn"], [759e3, 1.1e6, -2.5e9], "3 cells"),
        (["72000", "85k", "91500"], [72_000, 85_000, 91_500], "1 cell"),
        (["1,2 Mio. €", "900 Tsd. €"], [1.2e6, 9e5], "2 cells"),
        (["1:00:34", "55:57", "1:01:49"], [3634 / 3600, 3357 / 3600, 3709 / 3600], "“55:57”"),
        (["2:00", "3:30", "1:05:00"], [2 / 60, 3.5 / 60, 65 / 60], "2 cells"),
        (["45", "20", "3:30", "8:20"], [45, 20, 210, 500], "2 cells"),
        (["35:00", "5:00:00", "26:00:00"], [35 / 60, 5, 26], "1 cell"),
        (["18:30", "9:15:36", "11:00"], [18.5, 9.26, 11], "“18:30” is 18.5"),
        (["0", "12", "1.2K", "48K"], [0, 12, 1200, 48_000], "2 cells"),
        (["1:00:34", "19:57"], [3634 / 3600, 1197 / 3600], "one unit"),
        (["59.20", "1:01.49", "57.5"], [59.2, 61.49, 57.5], "“1:01.49” is 61.49"),
        (["1:02,5", "1:10,0", "59,5"], [62.5, 70, 59.5], "2 cells"),
    ],
)
def test_cells_that_take_some_reading_are_read_and_said(cells, numbers, said):
    found, findings = column(*cells)
    assert found.values == approx(numbers)
    assert list(findings) == ["converted_cells"] and said in describe(findings["converted_cells"])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.29D+01", "-5.3d-02", "1.5D3", "2D+00"], [12.9, -0.053, 1500, 2]),
        (["300 K", "295 K"], [300, 295]),
        (["120:30:00", "-0:45:00", "8:00:00"], [120.5, -0.75, 8]),
    ],
)
def test_cells_that_are_as_they_seem(cells, numbers):
    found, findings = column(*cells)
    assert (found.values, findings) == (approx(numbers), {})


@pytest.mark.parametrize("odd", ["300 K", "1.8m", "150 lb", "12 mo"])
def test_another_unit_is_no_abbreviation_or_footnote(odd):
    assert column("295", "310", odd, "12", "1500" if odd == "1.8m" else "288")[0].gaps == 1


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["2018-Q1", "2018Q2", "Q3 2018", "Q4'18"], ["01-01", "04-01", "07-01", "10-01"]),
        (["1Q18", "2018 q2", "2018H2", "2018M11"], ["01-01", "04-01", "07-01", "11-01"]),
        (["2018-W01", "2018-W10"], ["01-01", "03-05"]),
    ],
)
def test_a_period_is_its_first_day(cells, days):
    assert cell_texts(column(*cells)[0]) == [f"2018-{day}" for day in days]


@pytest.mark.parametrize(
    "years",
    [
        (1955, 1962, 1998),
        (1966, 1970, 2003),
        (1935, 1950, 1975, 1990, 2019),
        (2024, 2029, 2035),
        range(1975, 2036, 5),
    ],
)
@pytest.mark.parametrize("spelling", ["%d/%m/%y", "%d-%b-%y", "%b %y"])
def test_two_digit_years_fall_in_one_span(years, spelling):
    found, _ = column(*(date(year, 3, 15).strftime(spelling) for year in years))
    assert [int(text[:4]) for text in cell_texts(found)] == list(years)


def test_stages_stay_labels_and_unread_measurements_are_no_default_feature():
    assert isinstance(column(*["1a", "1b", "2", "3"] * 5)[0], Labels)
    heights = [f"{5 + k % 2}ft {k % 9}in" for k in range(24)]
    dataset = read("h,x,y\n" + "".join(f"{h},{k % 5},{k}.5\n" for k, h in enumerate(heights)))
    assert fit(dataset, "y").problem.recipe.features == ("x",)
    warnings = filter(is_doubt, fit(dataset, "y", features=["h"]).findings)
    assert "a level for each value" in describe(*warnings)


@pytest.mark.parametrize(
    "text",
    [
        '"x" "y"\n"1" "2.5"\n"2" "3.5"\n"4" "7"\n"5" "9.25"\n',
        'x,y\nHow many did you take?,"And how much, in all?"\n"{""id"":1}","{""id"":2}"\n' + BODY,
        "Operator,Bob\nGain,1.5\nMode,Absorbance\nx,y\n" + BODY,
        "# a remark\n" * 200 + "x,y\n" + BODY,
        "Title, with a comma\nx,y\n" + BODY,
        "x y\n1 2.5\n2 3.5 see note 3\n4 7 # checked\n5 9.25\n",
        "x,y\n1,2.5,first try\n2,3.5 # checked\n4,7\n5,9.25\n",
    ],
    ids=range(7),
)  # fmt: skip
def test_each_layout_gives_the_plain_table(text):
    assert {name: texts(read(text))[name] for name in "xy"} == PLAIN


@pytest.mark.parametrize("count", [5, 150])
def test_an_instruments_settings_are_not_data(count):
    settings = "".join(f"Setting {k},{k}.5\n" for k in range(count))
    assert texts(read(f"{settings}[Data]\nx,y\n{BODY * 5}"))["y"] == PLAIN["y"] * 5


def test_of_several_header_rows_the_names_are_the_first_and_the_rest_are_counted():
    dataset = read("t,F,dl\nTime,Force,Stretch\nsec,N,mm\n1,2,3\n2,4,7\n")
    assert list(dataset.columns) == ["t", "F", "dl"]
    assert describe(*dataset.findings) == "Left out as part of the header: rows 2 and 3."


@pytest.mark.parametrize(
    "prose", ["Readings were checked", "Data from NOAA", "See our site.", "Measured last week"]
)
def test_prose_in_a_comment_is_no_header(prose):
    assert next(iter(read(f"# {prose}\n1 2 3\n4 5 7\n7 8 8\n").columns)) == "column 1"


@pytest.mark.parametrize("header", ["id,x,y\n", ""])
@pytest.mark.parametrize("first", ["Ann,NA,NA", "Ann,-,", "Ann,,?"])
def test_a_first_row_with_no_numbers_is_counted(header, first):
    assert len(read(f"{header}{first}\nBob,1,2\nCy,2,5\nDi,4,6\n")) == 4


@pytest.mark.parametrize(
    ("above", "names"),
    [
        ("# Time depth temp", "Time depth temp"),
        ("# from to y", "from to y"),
        ("% raw sensor output\nx y z", "x y z"),
        ("Site:\tLeeds\tOperator:\nx\ty\tz", "x y z"),
        ("Operator\tJane Doe\tLab B\nx\ty\tz", "x y z"),
    ],
)
def test_a_header_is_told_from_what_stands_above_it(above, names):
    body = "1 2 3\n4 5 7\n7 8 8\n".replace(" ", "\t" if "\t" in above else " ")
    assert list(read(f"{above}\n{body}").columns) == names.split()


def test_kelvins_are_not_thousands_and_a_file_gets_one_guess():
    assert column("4.2 K", "77 K", "195 K", "273 K", "300")[0].bounds == (4.2, 273)
    assert texts(read("a;b\n1.830;390.900\n950;201.500\n"))["b"] == ["390900", "201500"]


def test_a_typed_decimal_comma_leaves_a_workbooks_stored_numbers_alone():
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1.125, 1], [2.375, 2], ["3,5", 3], [5, 5]):
        book.active.append(row)
    assert texts(read(saved(book)))["x"] == ["1.125", "2.375", "3.5", "5"]


def test_a_second_table_with_one_numeric_column_is_left_out():
    dataset = read("shop,sales\nA,1\nB,2\nC,4\nD,3\n\nstaff,age\nAnn,30\nBob,41\n")
    assert texts(dataset)["sales"] == ["1", "2", "4", "3"]


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_merged_cells_stand_for_each_of_their_rows():
    book = openpyxl.Workbook()
    for row in (["A title"], ["g", "x", "y"], ["u", 1, 2], [None, None, 3], ["v", 5, 4]):
        book.active.append(row)
    for cells in ("A1:C1", "A3:A4", "B3:B4"):
        book.active.merge_cells(cells)
    assert texts(read(saved(book))) == {"g": [*"uuv"], "x": [*"115"], "y": [*"234"]}
    document, table = OpenDocumentSpreadsheet(), Table(name="s")
    for values in ((1, 2), (None, 3), (5, 4)):
        table.addElement(row := TableRow())
        for value in values:
            cell = {"valuetype": "float", "value": value, "numberrowsspanned": 1 + (value == 1)}
            row.addElement(TableCell(**cell) if value else CoveredTableCell())
    document.spreadsheet.addElement(table)
    assert texts(read(saved(document)))["column 1"] == [*"115"]


@pytest.mark.parametrize("failure", [OverflowError, BaseException])
def test_any_failure_in_the_workbook_library_is_a_refusal(monkeypatch, failure):
    def fail(*_):
        raise failure("inside")

    monkeypatch.setattr("thetalab.files.decode.workbook._choose", fail)
    with pytest.raises(Refusal, match="not a workbook that can be read"):
        read(saved(openpyxl.Workbook()))


def scored(fitted, new, separator=";"):
    rows = "".join(f"{cell}{separator}{k * k % 7}\n" for k, cell in enumerate(fitted))
    table = read_table(f"v{separator}y\n{rows}".encode())
    result = fit(table.dataset, "y", features=["v"], steps=0)
    origin = table.origin("t.csv", result.problem.design.data, "y")
    content = new if isinstance(new, bytes) else "\n".join(["v", *new]).encode()
    return read_cases(content, Reading(), predictor_of(result).inputs, origin).inputs


@pytest.mark.parametrize(
    ("fitted", "new", "wanted"),
    [
        (["1.200,5", "45.000", "900"], ["45.000", "1.500"], ["45000", "1500"]),
        (["1,5", "2,25", "4"], ["3,5", "1,250"], ["3.5", "1.25"]),
        (["1.200,5", "45.000", "900"], ["45.000", "1.5"], ["45", "1.5"]),
        (["13/01/2023", "20/05/2023", "1/2/2023"], ["01/09/2023"], ["2023-09-01"]),
        (["01/13/2023", "05/20/2023", "1/2/2023"], ["01/09/2023"], ["2023-01-09"]),
        (["1/13/23", "5/20/23", "1/2/23"], ["1/9/23", "14/9/23"], ["2023-09-01", "2023-09-14"]),
        (["15/03/35", "20/04/62", "25/12/78"], ["15/03/30"], ["1930-03-15"]),
        (["55 kg", "80 kg", "63 kg"], ["100 lb", "70 KG", "65", "2 g"], ["", "70", "65", ""]),
        (["55", "80", "63"], ["100 lb", "$70"], ["", "70"]),
        (["$5", "$8", "$6"], ["5 €", "$7"], ["", "7"]),
        (["3%", "11%", "6%"], ["0.05"], [""]),
        (["759K", "1.1M", "439K"], ["800K"], ["800000"]),
        (["1:00:34", "55:57", "58:00"], ["45:00"], ["0.75"]),
        (["08:00", "12:00", "18:30"], ["01:30:00", "1:30 AM"], ["1.5", "1.5"]),
        (["08:00:00", "12:00:00", "18:30:00"], ["00:30"], ["0.5"]),
        (["1.5", "2.25", "4.5"], b"id,v\na,\"1,500\"\n", ["1.5"]),
        (["1000", "2500", "4500"], b"id;v\na;1.500\n", ["1500"]),
        (["10K", "25K", "45K"], ["20000"], [""]),
        (["50:00", "55:57", "58:00"], ["1:00:30"], ["60.5"]),
        (["Köln", "St. Pauli", "Köln", "St. Pauli"], ["KÖLN.", "NA"], ["Köln", ""]),
    ],
)  # fmt: skip
def test_a_file_to_score_is_read_as_the_model_learnt_unless_it_says_otherwise(fitted, new, wanted):
    inputs = scored(fitted, new)
    assert cell_texts(inputs["v"]) == wanted
    assert "ambiguous_reading" not in {finding.code for finding in inputs.findings}


def test_a_workbook_to_score_has_no_thousands_in_its_decimals():
    pd.DataFrame({"v": [1.234]}).to_excel(stream := io.BytesIO(), index=False)
    assert cell_texts(scored(["1,5", "2,25", "4"], stream.getvalue())["v"]) == ["1.234"]

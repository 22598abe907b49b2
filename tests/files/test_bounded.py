"""Small files stay small, and what is too large is refused before its memory is taken."""

import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

from tests.pages.driver import text, upload, verdict, visit
from thetalab.core import Refusal, fit
from thetalab.core.base import NoRoom
from thetalab.core.base.memory import rationed
from thetalab.files.base.reading import Reading
from thetalab.files.table import read_table
from thetalab.ui.server import budget


@pytest.mark.parametrize("blank", [b"\n", b"\r\n", b",\n", b" \n"])
def test_a_flood_of_blank_lines_makes_no_rows(blank):
    flood = blank * 300_000
    table = read_table(b"x,y\n1,2\n2,4\n" + flood + b"3,7\n4,8\n" + flood)
    assert table.dataset["y"].values.tolist() == [2, 4, 7, 8] and table.size[0] < 10


def test_a_long_gap_keeps_the_numbers_of_its_rows():
    content = b"x,y\n1,2\n2,4\n" + b",\n" * 150_000 + b"3,7\n"
    assert read_table(content).dataset.row_numbers.tolist() == [2, 3, 150_004]


def test_a_long_header_over_short_rows_is_refused():
    with pytest.raises(Refusal, match="2,500 cells, and nearly all"):
        read_table(",".join(f"c{k}" for k in range(2_500)).encode() + b"\n" + b"1,2\n" * 30_000)


def test_a_sheet_with_a_far_cell_is_refused_and_the_others_are_read():
    book = openpyxl.Workbook()
    book.active.cell(1, 1, 1), book.active.cell(1_000_000, 2_000, 1)
    good = book.create_sheet("Good")
    for row in (["x", "y"], [1, 2], [2, 5]):
        good.append(row)
    book.save(stream := io.BytesIO())
    for reading in (Reading("Sheet"), Reading()):
        with pytest.raises(Refusal, match="1,000,000 rows of 2,000 columns"):
            read_table(stream.getvalue(), reading)
    assert len(read_table(stream.getvalue(), Reading("Good")).dataset) == 2


def test_an_open_document_sheet_that_repeats_a_row_a_million_times_is_refused():
    pd.DataFrame({"x": [1, 2], "y": [3, 5]}).to_excel(
        plain := io.BytesIO(), engine="odf", index=False
    )
    far = (
        b'<table:table-row table:number-rows-repeated="1000000">'
        b'<table:table-cell table:number-columns-repeated="900"/>'
        b'<table:table-cell office:value-type="string"><text:p>a</text:p></table:table-cell>'
        b"</table:table-row></table:table>"
    )
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(huge := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"</table:table>", far))
    with pytest.raises(Refusal, match="1,000,003 rows of 901 columns"):
        read_table(huge.getvalue())


def test_spectra_are_fitted_as_they_are_and_a_rounded_total_of_many_columns_is_still_found():
    random = np.random.default_rng(0)
    peaks = np.exp(-(((np.linspace(0, 1, 200) - random.random((6, 1))) / 0.15) ** 2))
    X, y = (random.random((500, 6)) @ peaks).round(3), random.normal(size=500)
    ones = np.column_stack([np.ones(500), X])
    assert fit(X, y).exact.predict(X) == approx(ones @ np.linalg.lstsq(ones, y)[0], abs=1e-6)
    parts = random.normal(0, 10, (500, 80))
    table = np.column_stack([parts, parts[:, :50].sum(axis=1)]).round(2)
    (found,) = fit(table, y).findings
    assert (found.term, len(found.weights), found.rounded) == ("x81", 50, True)


def test_reading_and_fitting_say_what_they_will_take_first():
    asked = []
    with rationed(asked.append):
        dataset = read_table(b"x,y\n" + b"1,0\n2,1\n3,0\n4,1\n" * 100_000).dataset
        assert asked[0] > 16 * 400_000
        fit(dataset, "y", model="logistic")
    assert len(asked) > 2


def test_past_the_budget_one_visitor_is_refused_and_keeps_working(monkeypatch):
    app = visit("linear")
    upload(app, "x,y\n1,2\n2,5\n3,6\n")
    monkeypatch.setattr(budget, "room", lambda visitor: 30e6)
    upload(app, "a,b\n" + "1,2\n3,5\n" * 500_000, "large.csv")
    assert "GB of memory" in text(app) and "data shown is unchanged" in text(app)
    assert verdict(app) == verdict(visit("logistic")) == "agree"
    monkeypatch.setattr(budget, "room", lambda visitor: -1)
    upload(app, "p,q\n1,2\n2,5\n3,6\n", "small.csv")
    assert "memory is full" in text(app) and verdict(app) == "agree"


def test_what_one_visitor_is_promised_another_cannot_have(monkeypatch):
    monkeypatch.setenv(budget.VARIABLE, "100")
    with budget.within_budget("first"):
        budget.grant("first", 60e9)
        with pytest.raises(NoRoom, match="of its 100 GB"):
            budget.grant("second", 60e9)
    with budget.within_budget("second"):
        budget.grant("second", 60e9)


def test_blank_lines_under_a_wide_table_are_not_taken_for_short_rows():
    wide = pd.DataFrame(np.eye(31, 30)).add_prefix("c").to_csv(index=False).encode()
    assert len(read_table(wide + b"\n" * 100_000).dataset) == 31


def test_a_far_cell_that_has_only_a_format_does_not_count():
    pd.DataFrame(np.eye(12)).add_prefix("c").to_excel(plain := io.BytesIO(), index=False)
    far = b'<row r="1048576"><c r="A1048576" s="0" t="n"></c></row></sheetData>'
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(styled := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"</sheetData>", far))
    assert len(read_table(styled.getvalue()).dataset) == 12


def test_a_want_of_memory_is_not_taken_for_too_few_rows():
    def refuse(size):
        raise NoRoom

    result = fit(np.arange(40.0), np.arange(40) % 7)
    with rationed(refuse), pytest.raises(NoRoom):
        assert result.held_out

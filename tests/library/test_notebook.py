"""`import thetalab`, against statsmodels and the command."""

import io
import re
from datetime import date

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import thetalab
from tests.support import ROOT, SAMPLES, command, sample

MESSY = """Parcels, week 12

weight;zone;price
1,5 kg;north;"4,10 €"
2,25 kg;South;"6,00 €"
3 kg;south;"6,90 €"

4,5 kg;North;"8,20 €"
5 kg;north;"9,40 €"
6,5 kg;south;"12,10 €"
"""
CLEAN = pd.DataFrame(
    {
        "weight": [1.5, 2.25, 3, 4.5, 5, 6.5],
        "south": [0, 1, 1, 0, 0, 1],
        "price": [4.1, 6, 6.9, 8.2, 9.4, 12.1],
    }
)


@pytest.fixture
def parcels(tmp_path):
    (path := tmp_path / "parcels.csv").write_text(MESSY, encoding="utf-8")
    return path


def test_a_messy_file_gives_the_clean_tables_summary(parcels):
    frame = thetalab.read(parcels)
    assert frame.index.tolist() == [4, 5, 6, 8, 9, 10]
    summary = thetalab.fit(frame, "price").summary()
    expected = smf.ols("price ~ weight + south", CLEAN).fit()
    assert summary["exact"].tolist() == approx(expected.params.tolist())
    assert summary["descent"].tolist() == approx(expected.params.tolist(), rel=1e-3)
    assert summary[["lower", "upper"]].to_numpy() == approx(expected.conf_int().to_numpy())


def test_predictions_have_statsmodels_intervals_before_and_after_saving(tmp_path):
    result, new = thetalab.fit(CLEAN, "price"), pd.DataFrame({"weight": [2, 40], "south": [1, 0]})
    expected = smf.ols("price ~ weight + south", CLEAN).fit().get_prediction(new).summary_frame()
    result.save(tmp_path / "model.json")
    for model in (result, thetalab.load(tmp_path / "model.json")):
        found = model.predict(new)
        assert found[["prediction", "lower", "upper"]].to_numpy(float) == approx(
            expected[["mean", "obs_ci_lower", "obs_ci_upper"]].to_numpy()
        )
        assert found["extrapolates"].tolist() == [False, True]


def test_a_file_is_scored_alike_by_path_by_frame_and_by_the_command(parcels, tmp_path):
    (new := tmp_path / "new.csv").write_text("Weight,zone\n2 kg,SOUTH\n3 kg,west\n")
    result = thetalab.fit(thetalab.read(parcels), "price")
    result.save(model := tmp_path / "model.json")
    by_command = pd.read_csv(io.StringIO(command("predict", model, new).stdout))
    expected = smf.ols("price ~ weight + south", CLEAN).fit().predict(CLEAN[1:2].assign(weight=2))
    for found in (result.predict(new), result.predict(thetalab.read(new)), by_command):
        assert found["prediction"].tolist() == approx([expected.iloc[0], np.nan], nan_ok=True)
        assert "never saw" in found["reason"].iloc[1]


def test_a_model_keeps_its_unit_after_rows_are_filtered(parcels):
    frame = thetalab.read(parcels)
    result = thetalab.fit(frame[frame["weight"] > 2], "price", features=["weight"])
    with pytest.warns(UserWarning, match="in kg"):
        found = result.predict(io.BytesIO(b"weight\n3 lb\n4 lb\n"))
    assert found["prediction"].isna().all()


def test_a_changed_column_is_not_read_from_the_file_again(parcels):
    frame = thetalab.read(parcels)
    frame["weight"] *= 1000
    found = thetalab.fit(frame, "price", features=["weight"]).predict(frame)
    expected = smf.ols("price ~ weight", CLEAN).fit().fittedvalues
    assert found["prediction"].tolist() == approx(expected.tolist())


def test_a_categoricals_first_level_is_the_reference():
    size = pd.Categorical(list("SMLLMLS"), ["S", "M", "L", "XL"])
    result = thetalab.fit(pd.DataFrame({"size": size}), [1, 2, 5, 7, 4, 6, 3])
    assert list(result.exact.coefficients) == ["intercept", "size=M", "size=L"]
    assert list(result.exact.coefficients.values()) == approx([2, 1, 4])


def test_a_result_prints_as_the_commands_table_and_keeps_names_as_text():
    result = thetalab.fit(CLEAN.rename(columns={"weight": "<b>$w$"}), "price")
    assert re.search(r"^<b>\$w\$ +1\.\d+ +1\.\d+", repr(result), re.M)
    assert "<b>" not in result._repr_html_() and "&lt;b&gt;" in result._repr_html_()


@pytest.mark.parametrize("chart", ["fit", "cost", "contours"])
@pytest.mark.parametrize(("name", "model"), [("houses", "linear"), ("exams", "logistic")])
def test_a_plot_is_a_figure_with_data(chart, name, model):
    frame = sample(name)
    figure = thetalab.fit(frame, frame.columns[-1], model=model).plot(chart)
    assert any(len(trace.x) > 5 for trace in figure.data if trace.x is not None)


def test_separable_classes_have_a_summary_and_no_model():
    result = thetalab.fit([1, 2, 3, 4], [0, 0, 1, 1], model="logistic")
    assert result.summary()["descent"].iloc[1] > 0
    with pytest.raises(thetalab.Refusal):
        result.predict([[2.5]])


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "samples").symlink_to(SAMPLES)
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S):
        exec(example, names)
    assert names["result"].verdict in ("agree", "unfinished")


def test_a_target_in_another_order_is_refused_rather_than_paired_by_place(parcels):
    for frame in (CLEAN, thetalab.read(parcels)):
        with pytest.raises(thetalab.Refusal, match="different orders"):
            thetalab.fit(frame[["weight"]], frame["price"][::-1])


def test_one_case_may_come_as_a_mapping_a_row_or_a_list():
    result = thetalab.fit(io.StringIO(CLEAN.to_csv(index=False)), "price ~ weight + south")
    expected, row = smf.ols("price ~ weight + south", CLEAN).fit().fittedvalues[2], CLEAN.iloc[2]
    for case in (row, row.to_dict(), [row.to_dict()]):
        assert result.predict(case)["prediction"].tolist() == approx([expected])


@pytest.mark.parametrize(
    "column",
    [
        ["no", "no ", "No", "no", "no ", "No"],
        [True, False, True, False, False, True],
        ["2.0", "3.0", "3.0", "2.0", "2.0", "3.0"],
        pd.Categorical([0.5, 1, 1, 0.5, 2, 2]),
        [date(2024, 1, day) for day in (1, 5, 6, 9, 20, 22)],
    ],
)
def test_a_model_of_a_frame_scores_that_frame_and_its_file(column):
    frame = CLEAN.assign(south=column)
    result = thetalab.fit(frame, "price")
    peer = frame.assign(south=[d.day for d in column]) if isinstance(column[0], date) else frame
    expected = smf.ols("price ~ weight + south", peer).fit().fittedvalues.tolist()
    text = frame.to_csv(index=False)
    for data in (frame, io.StringIO(text), io.StringIO(text.replace(".0,", ","))):
        assert result.predict(data)["prediction"].tolist() == approx(expected)


def test_a_model_of_a_reindexed_frame_keeps_its_unit(parcels):
    result = thetalab.fit(thetalab.read(parcels).reset_index(drop=True), "price ~ weight")
    found = result.predict(parcels)["prediction"].dropna().tolist()
    assert found == approx(smf.ols("price ~ weight", CLEAN).fit().fittedvalues.tolist())


def test_a_named_series_keeps_its_name_and_reading_options_need_a_file():
    result = thetalab.fit(CLEAN["weight"], CLEAN["price"], degree=2.0, ridge=None)
    assert result.formula == "y ~ weight + I(weight**2)"
    assert len(result.predict(CLEAN["weight"])) == 6
    with pytest.raises(TypeError, match="for reading a file"):
        result.predict(CLEAN, missing=-200)

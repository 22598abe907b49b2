"""Saving a model, scoring with it, and exporting it."""

import csv
import io
import json

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

import thetalab
from tests.support import ROOT, SAMPLES, command, command_json, sample
from thetalab.core import dataset_of, fit
from thetalab.core.prediction.predictor import predictor_of
from thetalab.files.models.saving import load_model

PENGUINS = SAMPLES / "penguins.csv"
MASS = ["-y", "body_mass_g", "-x", "flipper_length_mm", "-x", "species"]


def save(folder, *arguments):
    record = command_json("fit", *arguments, "--save", folder / "model.json")
    return folder / "model.json", record


def score(model, text, *flags):
    (model.parent / "new.csv").write_text(text, encoding="utf-8")
    result = command("predict", model, model.parent / "new.csv", *flags)
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_a_saved_model_predicts_exactly_as_before(tmp_path):
    loaded, _ = load_model(save(tmp_path, PENGUINS, *MASS, "--degree", 3)[0].read_bytes())
    fresh = predictor_of(fit(sample("penguins"), "body_mass_g", features=MASS[3::2], degree=3))
    before, after = (p.predict(dataset_of(sample("penguins"))) for p in (fresh, loaded))
    for name in ("value", "mean_interval", "case_interval", "leverage"):
        np.testing.assert_array_equal(getattr(before, name), getattr(after, name))


def test_a_version_1_file_still_opens():
    predictor, origin = load_model((ROOT / "tests" / "fixtures" / "model-v1.json").read_bytes())
    table = sample("penguins").dropna(subset="body_mass_g")
    peer = sm.OLS.from_formula("body_mass_g ~ flipper_length_mm + species", table).fit()
    assert (
        approx(peer.get_prediction().conf_int(obs=True))
        == predictor.predict(dataset_of(table)).case_interval.T
    )
    assert origin.path.endswith("penguins.csv")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda d: d.update(version=3), "newer Theta Lab"),
        (lambda d: d.pop("format"), "not a Theta Lab model"),
        (lambda d: d.pop("exact"), "damaged, at exact"),
        (lambda d: d["exact"].pop(), "sizes differ"),
        (lambda d: d["exact"].insert(0, float("nan")), "finite"),
        (lambda d: d["terms"][1].append(9), "unknown parts"),
        (lambda d: d["inputs"].pop(), "no input"),
        (lambda d: d["recipe"].update(degree=-1), "degree"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(tmp_path, damage, words):
    model, _ = save(tmp_path, PENGUINS, *MASS)
    damage(document := json.loads(model.read_text()))
    model.write_text(json.dumps(document))
    result = command("predict", model, PENGUINS)
    assert result.exit_code == 2 and words in result.stderr


def test_saving_never_harms_an_existing_file(tmp_path):
    (data := tmp_path / "t.csv").write_text("x,y\n1,0\n2,0\n3,1\n4,1\n")
    (old := tmp_path / "old.json").write_text("keep")
    for flags in (
        ["--save", data],
        ["--model", "logistic", "--save", old],
        ["--save", tmp_path / "no" / "m"],
    ):
        assert command("fit", data, *flags).exit_code == 2
    assert (old.read_text(), data.read_text()[:3], len(list(tmp_path.iterdir()))) == (
        "keep",
        "x,y",
        2,
    )


def test_every_row_comes_back_in_order_with_a_prediction_or_a_reason(tmp_path):
    model, record = save(tmp_path, PENGUINS, *MASS)
    rows = score(
        model,
        "=id,Species,Flipper_Length_mm,change\n007,Emperor,,-1\n=1+1, gentoo,210,-2.5\n"
        '@x,Emperor,210,-1e3\n"a,""b""",Adelie,oops,-2+3\n\n-,Adelie,400,+4\nBob,,,\n',
    )
    theta = record["exact"]["coefficients"]
    assert float(rows[1]["prediction"]) == approx(
        theta["intercept"] + 210 * theta["flipper_length_mm"] + theta["species=Gentoo"]
    )
    assert [row["'=id"] for row in rows] == ["007", "'=1+1", "'@x", 'a,"b"', "", "-", "Bob"]
    assert [row["change"] for row in rows] == ["-1", "-2.5", "-1e3", "'-2+3", "", "+4", ""]
    assert [row["extrapolates"] for row in rows] == ["", "false", "", "", "", "true", ""]
    assert [bool(row["reason"]) for row in rows] == [not row["prediction"] for row in rows]
    assert "never saw" in rows[2]["reason"]


def test_a_saved_ridge_model_has_the_intervals_of_the_fit(tmp_path):
    (row,) = score(save(tmp_path, SAMPLES / "engel.csv", "--ridge", 1)[0], "income\n500\n")
    fitted = thetalab.fit(SAMPLES / "engel.csv", "foodexp", ridge=1).predict({"income": 500})
    names = ["lower", "prediction", "upper"]
    assert [float(row[name]) for name in names] == approx(sorted(fitted.iloc[0][names]))
    assert not row["reason"]


def test_a_missing_column_is_named(tmp_path):
    result = command("predict", save(tmp_path, PENGUINS, *MASS)[0], SAMPLES / "engel.csv")
    assert result.exit_code == 2 and "flipper_length_mm" in result.stderr

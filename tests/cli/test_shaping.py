"""A shaped model through the command: its JSON, its file, its predictions and its scripts."""

import io
import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import thetalab
from tests.cli.test_export import LANGUAGES, run_exported
from tests.core.design.test_formula import hinge, table  # noqa: F401
from tests.core.design.test_rows import filled, gappy
from tests.support import ROOT, command, command_json, values

FORMULA = "log(y) ~ g + a + a:b + hinge(a, 2) + C(k):I(b > -1)"
OPTIONS = ["--formula", FORMULA, "--fill", "--where", "p > 1", "--reference", "g=v", "--robust"]


def peer(train):
    formula = (
        "np.log(y) ~ C(g, Treatment('v')) + a + was + hinge(a, 2) + a:b + C(k):I(1.0*(b > -1))"
    )
    return smf.ols(formula, filled(train, train)).fit(cov_type="HC3")


@pytest.fixture
def files(tmp_path):
    train, test = gappy()[:400], gappy()[400:]
    train.to_csv(tmp_path / "train.csv", index=False)
    test.rename(columns=str.upper).to_csv(tmp_path / "test.csv", index=False, sep=";", decimal=",")
    return tmp_path / "train.csv", tmp_path / "test.csv", tmp_path / "model.json"


def expected_on_the_test_file():
    train, test = gappy()[:400].query("p > 1"), gappy()[400:]
    model = peer(train)
    predicted = np.exp(model.predict(filled(test, train))) * np.exp(model.resid).mean()
    return model, predicted.to_numpy(), np.sqrt(np.mean((predicted - test["y"]) ** 2))


def test_the_command_the_saved_model_and_the_library_give_statsmodels_answers(files):
    (train, test, saved), (model, predicted, error) = files, expected_on_the_test_file()
    record = command_json("fit", train, *OPTIONS, "--test", test, "--save", saved)
    assert sorted(record["exact"]["coefficients"].values()) == approx(sorted(model.params))
    assert sorted(record["exact"]["standard_errors"].values()) == approx(sorted(model.bse))
    assert (record["rows_used"], record["formula"]) == (model.nobs, FORMULA)
    assert (record["held_out"]["rows"], record["held_out"]["rmse"]) == (100, approx(error))
    scored = command("predict", saved, test)
    assert pd.read_csv(io.StringIO(scored.stdout))["prediction"].to_numpy() == approx(predicted)
    assert f"RMSE {error:.5g}" in scored.stderr
    assert thetalab.load(saved).predict(gappy()[400:])["prediction"].to_numpy() == approx(predicted)
    for held in (test, thetalab.read(test), gappy()[400:]):
        options = {"fill": True, "where": "p > 1", "test": held}
        result = thetalab.fit(thetalab.read(train), formula=FORMULA, **options)
        assert result.held_out.metrics["rmse"] == approx(error)


def test_a_version_2_file_opens():
    found = thetalab.load(ROOT / "tests" / "fixtures" / "model-v2.json").predict(gappy()[400:])
    assert found["prediction"].to_numpy() == approx(expected_on_the_test_file()[1])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "options",
    [
        OPTIONS,
        ["--formula", "won ~ C(k) + b:p + I(b**3) - 1", "--model", "logistic", "--test", "0.2"],
        ["--formula", "y ~ g:h + I(b <= 0)", "--test-where", "k == 2", "--fill", "--ridge", "3"],
    ],
)
def test_scripts_reproduce_a_shaped_fit(files, options, language):
    train, _, saved = files
    record = command_json("fit", train, *options, "--save", saved)
    found = run_exported(saved, language)
    assert found[-1] == approx(values(record["exact"]["coefficients"]), rel=1e-6)


def test_text_or_another_unit_is_not_filled_as_a_gap(tmp_path):
    (data := tmp_path / "d.csv").write_text("w,y\n1 kg,2\n2 kg,4\n,9\n3 kg,7\n5 kg,9\n,8\n")
    (new := tmp_path / "n.csv").write_text("w,z\n2 kg,1\n,1\n4 lb,1\nheavy,1\n")
    command("fit", data, "--fill", "--save", saved := tmp_path / "m.json")
    found = pd.read_csv(io.StringIO(command("predict", saved, new).stdout))
    assert found["prediction"][1] == approx(8.5) and np.isnan(found["prediction"][2])
    assert found["reason"][1:].tolist() == [
        "a gap in w was filled",
        "w is not in kg",
        "no usable number in w",
    ]


def test_stray_text_in_the_fitted_file_is_a_filled_gap_in_its_script_too(tmp_path):
    (data := tmp_path / "d.csv").write_text("w,y\n1.5,2\n2.1,4\noops,9\n3.7,7\n5.2,9\n,8\n6.1,9\n")
    command("fit", data, "-x", "w", "--fill", "--save", saved := tmp_path / "m.json")
    frame = pd.read_csv(data, na_values="oops").rename(columns={"w": "a"}).assign(g="u")
    expected = smf.ols("y ~ a + was", filled(frame, frame)).fit().params
    assert run_exported(saved, "numpy")[-1] == approx(expected.tolist())


def test_the_smearing_factor_is_stated_beside_the_equation(files):
    train, _, saved = files
    factor = np.exp(peer(gappy()[:400].query("p > 1")).resid).mean()
    outputs = [
        command(
            "fit",
            train,
            *OPTIONS,
            "--save",
            saved,
            "--report",
            report := saved.with_suffix(".html"),
        ).stdout,
        report.read_text(),
    ]
    outputs += [
        command("export", saved, "--as", form, "-o", saved.with_suffix(".out"))
        and saved.with_suffix(".out").read_text()
        for form in ("latex", "numpy", "octave")
    ]
    assert all(f"{factor:.6f}"[:5] in output for output in outputs)


def test_a_file_whose_centred_term_has_no_lower_one_is_damaged(files):
    train, test, saved = files
    command("fit", train, "--formula", "y ~ a + a:b", "--save", saved)
    document = json.loads(saved.read_text())
    saved.write_text(json.dumps(document | {"centres": [1.0, 1.0]}))
    assert "lacks a lower one" in command("predict", saved, test).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--formula", "y ~ a", "-x", "b"], "leave out -x"),
        (["--formula", "y ~ a", "-y", "b"], "Give no other"),
        (["--reference", "g"], "COLUMN=LEVEL"),
        (["--test", "absent.csv"], "Cannot read absent.csv"),
        (["--formula", "log(won) ~ a", "--model", "logistic"], "no logarithm"),
    ],
)
def test_options_that_clash_are_refused(files, options, cause):
    result = command("fit", files[0], *options)
    assert result.exit_code and cause in result.stderr

"""Several classes through the command, a saved model, the scripts and the library."""

import subprocess
import sys

import pytest
import statsmodels.api as sm
from pytest import approx

import thetalab
from scripts.harness import ROOT
from tests.cli.test_model import save, score
from tests.support import SAMPLES, command, command_json, require_program, sample

COMMUTE = (SAMPLES / "commute.csv", "--model", "logistic")


def test_the_sample_opens_in_agreement_and_a_positive_class_is_one_against_the_rest():
    whole = command_json("fit", *COMMUTE, "--inference", "--explain", "--reference", "travel=BUS")
    assert (whole["verdict"], whole["classes"]) == ("agree", ["bike", "bus", "car"])
    assert whole["positive_class"] is None and "car vs bus: distance_km" in whole["inference"]
    assert whole["held_out"]["accuracy"] > 0.7 > whole["held_out"]["baseline"]["accuracy"]
    assert all(sum(one["by_class"].values()) == approx(0) for one in whole["importance"])
    assert len(command_json("fit", *COMMUTE, "--positive", "bus")["exact"]["coefficients"]) == 3


def test_a_saved_model_scores_as_the_fit_does_however_the_file_is_spelled(tmp_path):
    model = save(tmp_path, *COMMUTE)[0]
    rows = score(model, "Income_Thousands;distance_km;travel\n20;1,5;BIKE\n90;;car\n90;18,0;tram\n")
    assert [row["prediction"] for row in rows] == ["bike", "", "car"]
    result = thetalab.fit(sample("commute"), "travel", model="logistic")
    case = {"distance_km": 1.5, "income_thousands": 20}
    for frame in (result.predict(case), thetalab.load(model).predict(case)):
        for name in ("p(bike)", "p(bus)", "p(car)", "lower", "upper"):
            assert frame[name].iloc[0] == approx(float(rows[0][name]))
    assert result.summary().descent.tolist() == approx(result.summary().exact.tolist(), abs=1e-3)
    assert result.plot().data and "bike: intercept" in result._repr_html_()


@pytest.mark.parametrize("language", ["numpy", "sklearn", "octave"])
@pytest.mark.parametrize(
    "flags", [(), ("--ridge", 2, "--momentum", 0.5), ("--degree", 2), ("--no-intercept",)]
)
def test_the_scripts_check_their_own_answers(tmp_path, language, flags):
    if language == "octave":
        require_program("octave")
    script = tmp_path / ("fit_theta.m" if language == "octave" else "fit.py")
    command("export", save(tmp_path, *COMMUTE, *flags)[0], "--as", language, "-o", script)
    program = "octave" if language == "octave" else sys.executable
    ran = subprocess.run([program, script, COMMUTE[0]], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0 and "car: distance_km" in ran.stdout, ran.stderr


def test_the_report_latex_and_a_test_set(tmp_path):
    result = command("fit", *COMMUTE, "--report", tmp_path / "r.html", "--test", 0.2)
    assert "On the 30 test rows" in result.stdout
    assert "the chance of each travel" in (tmp_path / "r.html").read_text("utf-8")
    latex = command("export", save(tmp_path, *COMMUTE)[0], "--as", "latex").stdout
    assert "z_{3} &=" in latex and r"class 3 is \texttt{car}" in latex


@pytest.mark.parametrize(
    "call", [("fit", "--improve"), ("check", "--theta", "1", "--alpha", 1, "--steps", 5)]
)
def test_what_takes_one_class_says_so(call):
    result = command(call[0], *COMMUTE, *call[1:])
    assert result.exit_code == 2 and "Name a positive class" in result.stderr


def test_classes_that_are_numbers_are_predicted_as_numbers():
    table = sample("commute")
    y = table.pop("travel").map({"bike": 0, "bus": 1, "car": 2})
    result = thetalab.fit(table, y, model="logistic")
    assert (result.predict(table).prediction == y).mean() == result.exact.metrics["accuracy"]
    texts = y.map("0{}".format)
    assert set(thetalab.fit(table, texts, model="logistic").predict(table).prediction) == set(texts)


def test_a_model_of_several_classes_in_format_2_opens():
    table, saved = sample("commute"), ROOT / "tests" / "fixtures" / "model-v2-classes.json"
    peer = sm.MNLogit(table.travel, sm.add_constant(table.iloc[:, :2])).fit(disp=0)
    found = thetalab.load(saved).predict(table)[["p(bike)", "p(bus)", "p(car)"]]
    assert found.to_numpy() == approx(peer.predict())

import pytest
from pytest import approx

import thetalab
from tests.core.search.test_search import table
from tests.support import command, command_json


@pytest.fixture
def file(tmp_path):
    frame, noise = table(1)
    frame.assign(y=2 * frame.c**2 + frame.b + noise).to_csv(tmp_path / "t.csv", index=False)
    return tmp_path / "t.csv"


def test_every_fit_has_its_held_out_line(file, tmp_path):
    held = command_json("fit", file)["held_out"]
    assert (held["rows"], held["method"], held["verdict"]) == (400, "10 folds", "useful")
    assert held["message"] in command("fit", file, "--report", tmp_path / "r.html").stdout
    assert held["message"] in (tmp_path / "r.html").read_text()
    assert held["message"] in repr(thetalab.fit(file))


def test_improve_gives_a_formula_that_fits_the_same_through_every_door(file, tmp_path):
    record = command_json("fit", file, "--improve", "--save", tmp_path / "m.json")
    assert record["improvement"]["steps"][0]["terms"] == ["I(c**2)"]
    assert record["held_out"]["rmse"] < record["improvement"]["before"]["rmse"] / 2
    exact = approx(record["exact"]["coefficients"])
    assert (
        command_json("fit", file, "--formula", record["formula"])["exact"]["coefficients"] == exact
    )
    result, loaded = thetalab.fit(file, improve=True), thetalab.load(tmp_path / "m.json")
    assert result.exact.coefficients == exact and loaded.coefficients == exact
    assert loaded.predictor.recipe.searched == result.problem.recipe.searched is not None
    assert "p-values are too small" in command("fit", file, "--improve").stdout


def test_improve_brings_in_a_column_unless_it_was_dropped(file):
    assert "b" in command_json("fit", file, "-x", "c", "--improve")["features"]
    assert "b" not in command_json("fit", file, "--drop", "b", "--improve")["formula"]


def test_a_test_file_scores_the_improved_model(file):
    record = command_json("fit", file, "-x", "c", "--improve", "--test", file)
    assert record["held_out"]["rmse"] == approx(record["metrics"]["rmse"])


def test_the_library_suggests_and_compares(file):
    plain, curved = thetalab.fit(file), thetalab.fit(file, degree=2)
    assert plain.suggestions().change[0] == "The effect of c is a curve, not a line"
    second = thetalab.compare_models(plain, curved).iloc[1]
    assert (
        second.upper < 0 and second.p_value < 1e-9 and second.error == approx(curved.held_out.error)
    )

"""Small files at the edges, each with its right value in fixtures/faults/cases.json."""

import csv
import io
import json

import pytest
from pytest import approx

from tests.cli.test_export import LANGUAGES, run_exported
from tests.support import ROOT, command, command_json, values

FAULTS = ROOT / "tests" / "fixtures" / "faults"
CASES = json.loads((FAULTS / "cases.json").read_text(encoding="utf-8"))
REFUSALS = {
    "counts.csv": ("“responded”", "counts or measurements"),
    "unsaved_formulas.xlsx": ("“total”", "formulas", "Open the workbook"),
}


def having(key):
    return [name for name, case in CASES.items() if key in case]


@pytest.mark.parametrize("name", having("rows_used"))
def test_the_fit(name):
    case = CASES[name]
    record = command_json("fit", FAULTS / name, *case["args"])
    theta, wanted = values(record["exact"]["coefficients"]), case.get("coefficients")
    assert record["rows_used"] == case["rows_used"]
    if wanted and case.get("any_unit"):
        assert round(theta[0] / wanted[0], 6) in (1, 60, 3600)
        theta *= wanted[0] / theta[0]
    assert not wanted or theta == approx(wanted, rel=1e-8)
    assert "r2" not in case or record["metrics"]["r2"] == approx(case["r2"])


@pytest.mark.parametrize("name", having("refused"))
def test_the_refusal(name):
    result = command("fit", FAULTS / name, *CASES[name]["args"])
    assert result.exit_code == 2 and all(words in result.stderr for words in REFUSALS[name])


@pytest.mark.parametrize("name", having("score"))
def test_the_predictions(tmp_path, name):
    case = CASES[name]
    command_json("fit", FAULTS / name, *case["args"], "--save", tmp_path / "m.json")
    scored = command("predict", tmp_path / "m.json", FAULTS / case["score"]).stdout
    rows = list(csv.DictReader(io.StringIO(scored)))
    assert [float(r["prediction"]) if r["prediction"] else None for r in rows] == approx(
        case["predictions"]
    )
    assert [bool(row["reason"]) for row in rows] == [p is None for p in case["predictions"]]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", having("export"))
def test_the_script(tmp_path, name, language):
    command_json("fit", FAULTS / name, *CASES[name]["args"], "--save", tmp_path / "m.json")
    exact = run_exported(tmp_path / "m.json", language, "--data", FAULTS / name)[-1]
    assert exact == approx(CASES[name]["coefficients"])


@pytest.mark.parametrize("name", having("coefficients"))
def test_scoring_reads_the_fitted_file_as_the_fit_did(tmp_path, name):
    command_json("fit", FAULTS / name, *CASES[name]["args"], "--save", tmp_path / "m.json")
    assert len(run_exported(tmp_path / "m.json", "numpy", "--data", FAULTS / name)) == 2

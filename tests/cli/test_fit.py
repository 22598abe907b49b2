import subprocess
import sys

import pytest
from pytest import approx

from tests.support import ROOT, SAMPLES, command, command_json, reference

HOUSES = SAMPLES / "houses.csv"


def test_json_has_the_documented_names():
    record = command_json("fit", HOUSES, "-x", "size_sqft", "-x", "bedrooms", "--interactions")
    assert (record["rows_read"], record["rows_used"], record["verdict"]) == (80, 80, "agree")
    terms = ["intercept", "size_sqft", "bedrooms", "size_sqft*bedrooms"]
    assert (
        list(record["exact"]["coefficients"]) == list(record["exact"]["standard_errors"]) == terms
    )
    assert {"alpha", "alpha_limit", "steps", "cost", "scaled_coefficients"} <= set(
        record["descent"]
    )
    assert record["descent"]["coefficients"] == approx(record["exact"]["coefficients"], rel=1e-4)


def test_a_file_with_no_header_gives_the_course_answer():
    flags = ["--alpha", 0.01, "--steps", 1500, "--scaling", "none"]
    record = command_json("fit", reference("course/ex1data1.txt"), *flags)
    assert record["descent"]["coefficients"] == approx(
        {"intercept": -3.6303, "column 1": 1.1664}, abs=5e-5
    )


def test_divergence_is_a_result_in_strict_json():
    assert command_json("fit", HOUSES, "--alpha", 50, "--steps", 9000)["verdict"] == "diverged"


def test_separable_classes_have_no_exact_answer(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,no\n2,no\n3,yes\n4,yes\n")
    record = command_json("fit", tmp_path / "t.csv", "--model", "logistic")
    assert (record["exact"], record["verdict"]) == (None, "no_finite_optimum")
    assert record["findings"][0]["columns"] == ["x"]


def test_text_leads_with_the_verdict_and_the_flags_of_its_fix():
    lines = command("fit", HOUSES, "--scaling", "none").stdout.splitlines()
    assert lines[0].startswith("Descent has not finished: badly scaled terms")
    assert "--scaling standard" in lines[1]


def test_dropped_rows_are_counted():
    output = command("fit", SAMPLES / "penguins.csv", "-y", "body_mass_g").stdout
    assert "Fitted on 333 of 344 rows. 11 rows dropped" in output


def test_control_characters_in_names_do_not_reach_the_terminal(tmp_path):
    (tmp_path / "t.csv").write_text('"a\x1b[2J",y\n' + "".join(f"{k},{k * k}\n" for k in range(99)))
    result = command("fit", tmp_path / "t.csv")
    assert result.exit_code == 0 and "\x1b" not in result.stdout and "[2J" in result.stdout


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        (b"", [], "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), [], "binary"),
        (b"a,b\n", [], "no rows"),
        (b"a,b\nu,v\nw,x\n", [], "No column holds numbers"),
        (b"x,y\n1,1\n2,1\n", ["--model", "logistic", "-y", "y"], "only one class"),
        (b"x,y\n1,1\n2,3\n", ["-y", "y", "-x", "y"], "is the target"),
        (b"x,y\n1,1\n2,3\n", ["-y", "z"], "no column “z”"),
    ],
)
def test_a_refusal_exits_2_with_its_cause_on_standard_error(tmp_path, content, flags, words):
    (tmp_path / "t.csv").write_bytes(content)
    result = command("fit", tmp_path / "t.csv", *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_rectangular_file_is_fitted_without_waiting_for_pandas():
    arguments = [sys.executable, "-X", "importtime", "-m", "cli", "fit", SAMPLES / "penguins.csv"]
    done = subprocess.run(arguments, cwd=ROOT, capture_output=True, check=True)
    assert b"pyarrow" in done.stderr and b"pandas" not in done.stderr

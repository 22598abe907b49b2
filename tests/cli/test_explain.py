"""What matters and the report, through the command and the library."""

import re

import pytest
from pytest import approx

import thetalab
from tests.support import SAMPLES, command, command_json

PENGUINS = SAMPLES / "penguins.csv"


def test_the_command_and_the_library_explain_alike():
    records = command_json("fit", PENGUINS, "-y", "body_mass_g", "--explain")["importance"]
    frame = thetalab.fit(PENGUINS, "body_mass_g").explain()
    assert [r["column"] for r in records] == list(frame.index) and frame.index[0] == "species"
    assert [r["effect"] for r in records] == approx(frame.effect.tolist())
    text = command("fit", PENGUINS, "-y", "body_mass_g", "--explain").stdout
    assert records[0]["message"] in text and text.count("associations") == 1


def test_the_report_leads_with_what_a_reader_acts_on(tmp_path):
    command("fit", SAMPLES / "curve.csv", "--degree", 3, "--report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8").split("</main>")[0]
    headings = re.findall(r"<h[12]>(.*?)<", page)
    assert headings[:3] == [
        "Polynomial regression of temperature",
        "What matters",
        "How it was fitted",
    ]
    assert page.index("unseen rows") < page.index("What matters") and "hour³" in page


@pytest.mark.parametrize("flag", ["--explain", "--report"])
def test_separable_classes_still_get_an_answer(tmp_path, flag):
    (file := tmp_path / "t.csv").write_text("x,y\n1,0\n2,0\n3,1\n4,1\n")
    out = [tmp_path / "r.html"] * (flag == "--report")
    result = command("fit", file, "--model", "logistic", flag, *out)
    assert result.exit_code == 0
    assert "separable" in (out[0].read_text("utf-8") if out else result.stdout)

"""Saving a model, scoring with it, and exporting it."""

import csv
import io
import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

from core import dataset_of, fit
from core.predictor import predictor_of
from files.models import load_model
from tests.support import ROOT, SAMPLES, command, command_json, require_program, sample, values

PENGUINS = SAMPLES / "penguins.csv"
MASS = ["-y", "body_mass_g", "-x", "flipper_length_mm", "-x", "species"]
NAMES = ['it\'s "big"\nnow', "面积 \\ %s", "when", "kind", "ok", "y'); exit(3) #"]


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
        (lambda d: d.update(version=2), "newer Theta Lab"),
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


def test_with_ridge_the_interval_is_empty_and_says_why(tmp_path):
    (row,) = score(save(tmp_path, SAMPLES / "engel.csv", "--ridge", 1)[0], "income\n500\n")
    assert (
        row["prediction"] and (row["lower"], row["upper"]) == ("", "") and "ridge" in row["reason"]
    )


def test_a_missing_column_is_named(tmp_path):
    result = command("predict", save(tmp_path, PENGUINS, *MASS)[0], SAMPLES / "engel.csv")
    assert result.exit_code == 2 and "flipper_length_mm" in result.stderr


def awkward(folder, form):
    random, m = np.random.default_rng(0), 40
    a, b = random.normal(0, 2000, m).round(2), random.uniform(1, 9, m).round(1)
    days = pd.date_range("2020-01-05", periods=m, freq="11D")
    kind = random.choice(["Köln", "köln ", "a;b"], m)
    frame = pd.DataFrame(
        dict(
            zip(
                NAMES,
                [
                    a,
                    b,
                    days,
                    kind,
                    random.choice(["yes", "no"], m),
                    a + 300 * b + random.normal(0, 900, m).round(),
                ],
                strict=True,
            )
        )
    )
    frame.iloc[7, 1] = -999
    if form == "xlsx":
        frame.to_excel(folder / "t.xlsx", index=False, startrow=2)
        return folder / "t.xlsx"
    swap = str.maketrans(",.", ".,")
    frame[NAMES[0]] = [(f"({-v:,.2f} €)" if v < 0 else f"{v:,.2f} €").translate(swap) for v in a]
    frame.iloc[3, 0] = "oops"
    text = frame.to_csv(sep=";", decimal=",", index=False, date_format="%d/%m/%Y")
    (folder / "t.csv").write_bytes(
        f"A title\n\n{text}Total;;;;;1\n".replace("\n", "\r\n").encode(form)
    )
    return folder / "t.csv"


def run_exported(model, language):
    script = model.parent / ("exported.m" if language == "octave" else "exported.py")
    script.write_text(command("export", model, "--as", language).stdout, encoding="utf-8")
    runner = ["octave", "--no-gui", "--quiet"] if language == "octave" else [sys.executable]
    done = subprocess.run([*runner, script], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return np.array(
        [line.split()[: 1 + (language != "sklearn")] for line in done.stdout.splitlines()[1:]],
        float,
    ).T


@pytest.mark.parametrize("language", ["numpy", "sklearn", "octave"])
@pytest.mark.parametrize(
    ("form", "flags"),
    [
        ("utf-16", ["--steps", 30, "--ln", NAMES[1]]),
        ("utf-8-sig", ["--degree", 2, "--ridge", 2, "--steps", 9, "--momentum", 0.5]),
        ("utf-8", ["--model", "logistic", "--scaling", "range", "--ridge", 0.5, "--steps", 30]),
        (
            "utf-8",
            [
                "--no-intercept",
                "--scaling",
                "none",
                "--interactions",
                "--drop",
                "when",
                "--steps",
                9,
            ],
        ),
        ("xlsx", ["--model", "logistic", "--steps", 30]),
    ],
)
def test_exported_code_reproduces_both_answers(tmp_path, language, form, flags):
    if language == "octave":
        require_program("octave")
    model, record = save(tmp_path, data := awkward(tmp_path, form), "--missing", -999, *flags)
    if form == "xlsx":
        pd.read_excel(data, header=None, engine="calamine").to_csv(
            f"{data}.csv", index=False, header=False
        )
    *descent, exact = run_exported(model, language)
    assert exact == approx(values(record["exact"]["coefficients"]), rel=1e-6)
    assert not descent or descent[0] == approx(values(record["descent"]["coefficients"]), rel=1e-6)


def test_exported_numpy_takes_the_same_batches(tmp_path):
    model, record = save(
        tmp_path, SAMPLES / "houses.csv", "--batch", 7, "--steps", 50, "--category", "bedrooms"
    )
    assert run_exported(model, "numpy")[0] == approx(values(record["descent"]["coefficients"]))


def test_latex_keeps_names_out_of_the_maths(tmp_path):
    (tmp_path / "t.csv").write_text("a_b & $c\\,y\n1,1\n2,4\n3,9.5\n4,16\n")
    latex = command(
        "export", save(tmp_path, tmp_path / "t.csv", "--degree", 2)[0], "--as", "latex"
    ).stdout
    assert r"\hat{y} &= - 0.625 + 0.675\, x_{1} + 0.875\, x_{1}^{2}" in latex
    assert r"\texttt{a\_b \& \$c\textbackslash{}}" in latex


def test_latex_keeps_the_digits_that_cancel(tmp_path):
    rows = "".join(f"{year},{np.sin(year / 9):.3f}\n" for year in range(1990, 2020))
    (tmp_path / "t.csv").write_text("year,y\n" + rows)
    latex = command(
        "export", save(tmp_path, tmp_path / "t.csv", "--degree", 3)[0], "--as", "latex"
    ).stdout
    theta = [
        float(sign + size)
        for sign, size in re.findall(r"(?:&= |(?<= )(?=[-+]))([-+]?) ?([\d.]+)", latex)
    ]
    (row,) = score(tmp_path / "model.json", "year\n1995\n")
    assert np.polyval(theta[::-1], 1995) == approx(float(row["prediction"]), abs=1e-4)


def test_a_script_finds_the_file_in_its_working_folder(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,3\n2,5\n4,9\n")
    script = command("export", save(tmp_path, tmp_path / "t.csv")[0], "--as", "numpy").stdout
    (moved := tmp_path / "moved").mkdir()
    (tmp_path / "t.csv").rename(moved / "t.csv")
    output = subprocess.check_output([sys.executable, "-c", script], cwd=moved, encoding="utf-8")
    assert float(output.split()[-2]) == approx(2)

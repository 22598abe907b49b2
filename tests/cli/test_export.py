"""Exported scripts and LaTeX."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.cli.test_model import MASS, PENGUINS, save, score
from tests.support import ROOT, SAMPLES, command, require_program, values
from thetalab.core import Descent, compare, fit
from thetalab.core.prediction.predictor import predictor_of
from thetalab.files.models.saving import dump_model
from thetalab.files.table import read_table

LANGUAGES = ["numpy", "sklearn", "octave"]
NAMES = ['it\'s "big"\nnow', "面积 \\ %s", "when", "kind", "ok", "y'); exit(3) #"]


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


def run_script(model, language, *flags, arguments=()):
    script = model.parent / ("exported.m" if language == "octave" else "exported.py")
    result = command("export", model, "--as", language, "-o", script, *flags)
    assert result.exit_code == 0, result.stderr
    if language == "octave":
        require_program("octave")
    runner = ["octave", "--no-gui", "--quiet"] if language == "octave" else [sys.executable]
    return subprocess.run(
        [*runner, script, *arguments], capture_output=True, encoding="utf-8", check=False
    )


def run_exported(model, language, *flags, arguments=()):
    done = run_script(model, language, *flags, arguments=arguments)
    assert done.returncode == 0, done.stderr
    return np.array(
        [line.split()[: 1 + (language != "sklearn")] for line in done.stdout.splitlines()[1:]],
        float,
    ).T


@pytest.mark.parametrize("language", LANGUAGES)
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
    model, record = save(tmp_path, awkward(tmp_path, form), "--missing", -999, *flags)
    *descent, exact = run_exported(model, language)
    assert exact == approx(values(record["exact"]["coefficients"]), rel=1e-6)
    assert not descent or descent[0] == approx(values(record["descent"]["coefficients"]), rel=1e-6)


def test_exported_numpy_takes_the_same_batches(tmp_path):
    model, record = save(
        tmp_path, SAMPLES / "houses.csv", "--batch", 7, "--steps", 50, "--category", "bedrooms"
    )
    descent = run_exported(model, "numpy", "--data", SAMPLES / "houses.csv")[0]
    assert descent == approx(values(record["descent"]["coefficients"]))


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


def written(folder, **columns):
    pd.DataFrame(columns).to_csv(folder / "t.csv", index=False)
    return folder / "t.csv"


YEARS = np.arange(1980.0, 2024)
WAVE = (np.sin(YEARS / 5) + np.cos(YEARS) / 9).round(3)
CLASSES = 1 * (WAVE + np.sin(YEARS * 3) > 0)
TABLES = {
    "years": ({"year": YEARS, "y": WAVE}, {"degree": 6}),
    "timestamps": ({"t": 1.7e9 + 60 * YEARS, "y": WAVE}, {"degree": 3}),
    "ridge": ({"year": YEARS, "y": WAVE}, {"degree": 3, "ridge": 0.5}),
    "products": ({"a": YEARS, "b": YEARS % 7, "y": WAVE}, {"degree": 2, "interactions": True}),
    "dependent": ({"a": YEARS, "b": 2 * YEARS + 1, "c": YEARS % 7, "y": WAVE}, {}),
    "rounded": ({"a": YEARS % 11, "b": (YEARS % 11 / 3).round(2), "y": WAVE}, {}),
    "classes": ({"year": YEARS, "y": CLASSES}, {"degree": 4, "model": "logistic"}),
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", TABLES)
def test_a_script_holds_on_hard_terms_and_from_a_start_under_whitening(tmp_path, name, language):
    columns, settings = TABLES[name]
    table = read_table(written(tmp_path, **columns).read_bytes())
    problem = fit(table.dataset, "y", scaling="whiten", steps=0, **settings).problem
    start = tuple(np.linspace(-1, 2, problem.coordinates.size).tolist())
    result = compare(problem, Descent(0.3, 5, start=start))
    origin = table.origin("t.csv", problem.design.data, "y")
    (tmp_path / "m.json").write_bytes(dump_model(predictor_of(result), origin))
    *descent, exact = run_exported(tmp_path / "m.json", language)
    assert exact == approx(values(result.exact.coefficients), rel=1e-6)
    assert not descent or descent[0] == approx(values(result.descent.coefficients), rel=1e-6)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_plain_file_with_gaps_and_labels_needs_no_copy(tmp_path, language):
    model, record = save(tmp_path, PENGUINS, *MASS, "-x", "sex", "--exclude", 2)
    exact = run_exported(model, language, arguments=[PENGUINS])[-1]
    assert exact == approx(values(record["exact"]["coefficients"]))
    assert not list(tmp_path.glob("*.csv"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("now", [None, "x,y\n1,3\n2,5\n4,9.1\n", "x,y\n1,3\n2,oops\n4,9\n"])
def test_a_script_without_its_data_prints_no_theta_and_says_what_it_needs(tmp_path, language, now):
    model, _ = save(tmp_path, data := written(tmp_path, x=[1, 2, 4], y=[3, 5, 9]))
    data.write_text(now) if now else data.unlink()
    done = run_script(model, language)
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs t.csv" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_clean_copy_keeps_labels_inert_and_digits_of_any_script(tmp_path, language):
    groups = np.resize(["=1+1", 'a "b", c', "-x", "é;"], 12)
    data = written(tmp_path, x=list("١٢٣٤٥٦٧٨٩٢٤٦"), g=groups, y=WAVE[:12])
    model, record = save(tmp_path, data)
    assert run_exported(model, language)[-1] == approx(values(record["exact"]["coefficients"]))
    assert ",=1+1" not in next(tmp_path.glob("t-clean-*.csv")).read_text("utf-8")


def test_a_version_1_model_is_exported_with_the_file_at_its_saved_path(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (model := tmp_path / "m.json").write_bytes((ROOT / "tests/fixtures/model-v1.json").read_bytes())
    assert run_exported(model, "numpy")[1][1] == approx(40.70540077728045)


def test_neither_a_model_nor_a_script_tells_where_the_data_were(tmp_path):
    (folder := tmp_path / "private").mkdir()
    model, _ = save(tmp_path, written(folder, x=[1, 2, 4], y=[3, 5, 9]))
    scripts = [command("export", model, "--as", language).stdout for language in LANGUAGES]
    assert "private" not in "".join([model.read_text(), *scripts])

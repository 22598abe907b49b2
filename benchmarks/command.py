"""Whole processes, file to answer, against the scripts that people would write instead."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import psutil
import statsmodels.api as sm

from scripts.harness import ROOT

from .tables import Case, as_csv, problem, with_categories
from .timing import seconds, times

FITS = [
    ("linear", Case(100, 2)),
    ("linear", Case(1_000_000, 20)),
    ("linear", Case(50_000, 200)),
    ("linear", Case(500_000, 5, levels=(4, 12))),
    ("linear", Case(300_000, 4, degree=3)),
    ("logistic", Case(200_000, 20)),
]
FIT = """
import json, sys, pandas as pd
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
X, kind, degree = pd.read_csv(sys.argv[1]), sys.argv[2], int(sys.argv[3])
y = X.pop("y")
if not X.dtypes.eq(float).all():
    X = pd.get_dummies(X, drop_first=True, dtype=float)
if degree > 1:
    X = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
newton = LogisticRegression(C=float("inf"), solver="newton-cholesky", tol=1e-8)
model = (LinearRegression() if kind == "linear" else newton).fit(X, y)
print(json.dumps([model.intercept_.item(), *model.coef_.ravel()]))
"""
SCORE = """
import sys, pandas as pd, statsmodels.api as sm
model, table = sm.load(sys.argv[1]), pd.read_csv(sys.argv[2])
found = model.get_prediction(sm.add_constant(table.iloc[:, :-1].to_numpy()))
table["prediction"], table[["lower", "upper"]] = found.predicted_mean, found.conf_int(obs=True)
table.to_csv(sys.stdout, index=False)
"""
LOOP = """
import sys, numpy as np, pandas as pd
X = pd.read_csv(sys.argv[1]).to_numpy()
X, y = np.column_stack([np.ones(len(X)), X[:, :-1]]), X[:, -1]
theta = np.zeros(X.shape[1])
for _ in range(400):
    theta -= 0.01 * X.T @ (X @ theta - y) / len(y)
print(",".join(f"{value:.6f}" for value in theta))
"""
THETALAB = ("-m", "cli")
# The peers' bytecode is cached when they are installed, so ours may be too.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def run(output: Path, *arguments: object) -> tuple[float, int]:
    """Seconds, and the most memory seen while it ran."""
    started, peak, command = time.perf_counter(), 0, [sys.executable, *map(str, arguments)]
    with output.open("wb") as stream:
        process = psutil.Popen(command, cwd=ROOT, stdout=stream, env=ENVIRONMENT)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "a contender")
    return time.perf_counter() - started, peak


def race(folder: Path, script: tuple, command: tuple, rounds: int = 5) -> list[str]:
    """The two take turns, and leave their output in `theirs` and `ours`."""
    pairs = [
        (run(folder / "theirs", "-c", *script), run(folder / "ours", *THETALAB, *command))
        for _ in range(rounds)
    ]
    (slow, fast), memory = ([median(p[side][k] for p in pairs) for side in (0, 1)] for k in (0, 1))
    megabytes = (f"{used / 1e6:,.0f} MB" for used in memory)
    return [seconds(slow), seconds(fast), times(slow / fast), *megabytes]


def write(file: Path, case: Case, model: str = "linear") -> pd.DataFrame:
    X, y = problem(case.m, case.n, model)
    frame = with_categories(X, case.levels).assign(y=y).round(5)
    file.write_bytes(as_csv(frame))
    return frame


def rows(folder: Path) -> Iterator[list[str]]:
    data, theirs, ours = (folder / name for name in ("t.csv", "theirs", "ours"))
    for model, case in FITS:
        write(data, case, model)
        options = [
            "--model",
            model,
            "--degree",
            case.degree,
            *["--interactions"] * (case.degree > 1),
        ]
        cells = race(folder, (FIT, data, model, case.degree), ("fit", data, "--json", *options))
        theta = json.loads(ours.read_text())["exact"]["coefficients"].values()
        np.testing.assert_allclose(list(theta), json.loads(theirs.read_text()), atol=1e-6)
        yield [f"`fit`, {model}", str(case), *cells]

    saved, pickled = folder / "model.json", folder / "model.pickle"
    values = write(data, Case(5_000, 20)).to_numpy()
    run(ours, *THETALAB, "fit", data, "--save", saved)
    sm.OLS(values[:, -1], sm.add_constant(values[:, :-1])).fit().save(pickled)
    for case, rounds in ((Case(100, 20), 5), (Case(1_000_000, 20), 1)):
        write(data, case)
        cells = race(folder, (SCORE, pickled, data), ("predict", saved, data), rounds)
        bounds = (pd.read_csv(file, usecols=["lower", "upper"]) for file in (theirs, ours))
        np.testing.assert_allclose(*bounds, atol=1e-9)
        yield ["`predict`", str(case), *cells]

    for case in (Case(100, 2), Case(200_000, 20)):
        write(data, case)
        run(theirs, "-c", LOOP, data)
        options = ("--alpha", 0.01, "--steps", 400, "--scaling", "none", "--json")
        cells = race(folder, (LOOP, data), ("check", data, "--theta", theirs.read_text(), *options))
        assert json.loads(ours.read_text())["match"] == "correct"
        yield ["`check`", str(case), *cells]


def table() -> list[list[str]]:
    head = ["Command", "Table", "Script", "Theta Lab", "Speed-up", "Script's memory", "Theta Lab's"]
    with tempfile.TemporaryDirectory() as folder:
        return [head, *rows(Path(folder))]

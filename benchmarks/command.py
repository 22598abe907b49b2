"""Whole processes, file to answer, against the scripts that people would write instead."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import statsmodels.api as sm

from scripts.harness import ROOT

from .tables import as_csv, problem
from .timing import seconds, times

FIT = """
import json, sys, pandas as pd
from sklearn.linear_model import LinearRegression
table = pd.read_csv(sys.argv[1])
model = LinearRegression().fit(table.iloc[:, :-1], table.iloc[:, -1])
print(json.dumps([model.intercept_, *model.coef_]))
"""
SCORE = """
import sys, pandas as pd, statsmodels.api as sm
model, table = sm.load(sys.argv[1]), pd.read_csv(sys.argv[2])
found = model.get_prediction(sm.add_constant(table.iloc[:, :-1].to_numpy()))
table["prediction"], table[["lower", "upper"]] = found.predicted_mean, found.conf_int(obs=True)
table.to_csv(sys.stdout, index=False)
"""


def run(output: Path, *arguments: object) -> tuple[float, int]:
    """Seconds, and the most memory seen while it ran."""
    started, peak = time.perf_counter(), 0
    with output.open("wb") as stream:
        process = psutil.Popen([sys.executable, *map(str, arguments)], cwd=ROOT, stdout=stream)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "a contender")
    return time.perf_counter() - started, peak


def compared(work: str, m: int, theirs: tuple[float, int], ours: tuple[float, int]) -> list[str]:
    memory = (f"{side[1] / 1e6:,.0f} MB" for side in (theirs, ours))
    return [
        work,
        f"{m:,}",
        seconds(theirs[0]),
        seconds(ours[0]),
        times(theirs[0] / ours[0]),
        *memory,
    ]


def rows(folder: Path, m: int) -> list[list[str]]:
    data, a, b, model, pickled = (
        folder / name for name in ("t.csv", "a", "b", "m.json", "m.pickle")
    )
    values = np.column_stack(problem(m, 20)).round(5)
    data.write_bytes(as_csv(values))
    script = sorted(run(a, "-c", FIT, data) for _ in range(3))[1]
    command = sorted(run(b, "-m", "cli", "fit", data, "--json") for _ in range(3))[1]
    theta = json.loads(b.read_text())["exact"]["coefficients"].values()
    np.testing.assert_allclose(list(theta), json.loads(a.read_text()), atol=1e-9)
    fitting = compared("`fit`", m, script, command)

    (small := folder / "small.csv").write_bytes(as_csv(values[:5000]))
    run(b, "-m", "cli", "fit", small, "--save", model)
    sm.OLS(values[:5000, -1], sm.add_constant(values[:5000, :-1])).fit().save(pickled)
    script = run(a, "-c", SCORE, pickled, data)
    command = run(b, "-m", "cli", "predict", model, data)
    np.testing.assert_allclose(
        *(pd.read_csv(f, usecols=["lower", "upper"]) for f in (a, b)), atol=1e-9
    )
    return [fitting, compared("`predict`", m, script, command)]


def table() -> list[list[str]]:
    head = ["Command", "Rows", "Script", "Theta Lab", "Speed-up", "Script's memory", "Theta Lab's"]
    with tempfile.TemporaryDirectory() as folder:
        return [head, *rows(Path(folder), 100), *rows(Path(folder), 1_000_000)]

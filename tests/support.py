"""Reference data, which tests skip without, and other help that test files share."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from thetalab.cli.main import thetalab

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = Path(os.environ.get("THETALAB_REFERENCE_DATA", ROOT.parent / "shared" / "data"))
SAMPLES = ROOT / "files" / "samples"


def _do_without(reason):
    (pytest.fail if os.environ.get("THETALAB_REQUIRE_ALL") else pytest.skip)(reason)


def reference(relative):
    path = REFERENCE / relative
    if not path.exists():
        _do_without(f"reference data not found: {relative}")
    return path


def reference_json(relative):
    return json.loads(reference(relative).read_text(encoding="utf-8"))


def course_table(name):
    table = np.loadtxt(reference(f"course/{name}.txt"), delimiter=",")
    return table[:, :-1], table[:, -1]


def sample(name):
    return pd.read_csv(SAMPLES / f"{name}.csv")


def require_program(*names):
    if not any(map(shutil.which, names)):
        _do_without(f"{names[0]} is not on PATH")


def values(mapping):
    return np.array(list(mapping.values()))


def command(*arguments):
    return CliRunner().invoke(thetalab, list(map(str, arguments)), catch_exceptions=False)


def command_json(*arguments):
    result = command(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout, parse_constant=pytest.fail)


def random_problem(seed, model="linear", m=60, n=3):
    """Features with unequal centres and spreads, and a noisy target."""
    random = np.random.default_rng(seed)
    z = random.normal(size=(m, n))
    signal = z @ random.uniform(-1, 1, n) + 0.3
    X = z * random.uniform(0.5, 3, n) + random.uniform(-2, 2, n)
    if model == "linear":
        return X, signal + random.normal(size=m)
    return X, (signal + random.logistic(size=m) > 0).astype(float)

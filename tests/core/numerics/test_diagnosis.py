"""Naming what is wrong, with no false alarms."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.support import command, command_json, random_problem, reference, reference_json, values
from thetalab.core import fit
from thetalab.present.words.findings import describe

seeds = st.integers(0, 10_000)
FITTING = ["constant_column", "tiny_units", "cubic_years", "unix_timestamp", "no_intercept_r2"]


def trap(name, *more):
    case = reference_json("traps/cases.json")[f"{name}.csv"]
    flags = ["-y", case["target"], "--model", case["kind"], "--degree", case["degree"]]
    flags += [part for feature in case["features"] for part in ("-x", feature)]
    flags += ["--no-intercept"] * (not case["intercept"])
    return case, ("fit", reference(f"traps/{name}.csv"), *flags, *more)


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        *((name, ()) for name in FITTING),
        ("exact_collinearity", ("--drop", "x2")),
        ("id_column", ("--drop", "order_id")),
    ],
)
def test_a_trap_gives_its_numbers(name, fix):
    case, arguments = trap(name, *fix)
    record = command_json(*arguments)
    assert record["verdict"] == "agree"
    for key in ("coefficients", "standard_errors"):
        assert record["exact"][key] == approx(case["expected"][key], rel=1e-9, abs=0)
    assert record["metrics"]["residual_sd"] == approx(case["expected"]["residual_sd"])
    assert fix or bool(record["findings"]) == bool(case["diagnosis"])


@pytest.mark.parametrize(
    "name",
    [
        "complete_separation",
        "quasi_separation",
        "constant_column",
        "exact_collinearity",
        "id_column",
    ],
)
def test_a_trap_names_its_columns_and_offers_a_fix(name):
    case, arguments = trap(name)
    record = command_json(*arguments)
    (finding,) = (
        f
        for f in record["findings"]
        if f["columns"] == case["expected"]["columns"] and f["code"] != "reference_level"
    )
    assert record["fixes"] or finding["fixes"]
    if want := case["expected"].get("ridge_lambda_1"):
        cured = command_json(*arguments, "--ridge", 1, "--scaling", "none")
        assert cured["exact"]["coefficients"] == approx(want["coefficients"])


def test_too_few_rows_and_one_class():
    record = command_json(*trap("more_features_than_rows")[1])
    assert record["verdict"] == "not_unique" and "9 parameters and only 5 rows" in record["message"]
    assert set(record["exact"]["standard_errors"].values()) == {None}
    assert "“approved” has only one class" in command(*trap("single_class")[1]).stderr


@given(seeds, st.sampled_from([None, 2, 4]), st.sampled_from([15, 300]))
def test_a_dependency_is_written_out_even_when_rounded(seed, decimals, m):
    X, y = random_problem(seed, m=m, n=4)
    X = np.column_stack([X, 3 * X[:, 0] - 0.5 * X[:, 2] + 2]) * 10
    result = fit(X if decimals is None else X.round(decimals), y)
    (finding,) = result.findings
    assert (result.verdict, finding.columns) == ("not_unique", ("x1", "x3", "x5"))
    assert [*finding.weights.values(), finding.constant] == approx([3, -0.5, 20], rel=2e-3)
    assert [term for term, e in result.estimates.items() if e.value is not None] == ["x2", "x4"]
    assert fit(X, y, **result.fixes[0].changes).verdict == "agree"


def test_a_rounded_conversion_reads_as_its_formula():
    celsius = np.random.default_rng(0).uniform(-5, 35, 80).round(2)
    table = {"F": (1.8 * celsius + 32).round(1), "C": celsius, "y": np.sin(celsius)}
    assert describe(fit(table, features=["C", "F"]).findings[0]).startswith(
        "F = 1.8·C + 32 to within rounding"
    )
    assert fit(table).verdict == "not_unique"


@given(seeds, st.sampled_from([(1e-7, 15), (1e-3, 5), (0.03, 2)]))
def test_nearly_dependent_columns_get_their_true_fit(seed, noise_and_decimals):
    noise, decimals = noise_and_decimals
    X, y = random_problem(seed, n=2)
    X = np.column_stack([10 * X[:, 0], 10 * X[:, 0] + noise * X[:, 1] / X[:, 1].std()]).round(
        decimals
    )
    result = fit(X, y, steps=0)
    truth = np.linalg.lstsq(np.column_stack([np.ones(60), X]), y)[0]
    assert not result.findings
    assert list(result.exact.coefficients.values()) == approx(truth, rel=1e-5)


@given(seeds, st.sampled_from([40, 3000]))
def test_separation_by_two_columns_together(seed, m):
    X, _ = random_problem(seed, m=m)
    score = X[:, 0] / X[:, 0].std() - X[:, 2] / X[:, 2].std()
    (finding,) = fit(X, score > np.median(score), model="logistic", steps=0).findings
    assert (finding.code, finding.columns) == ("complete_separation", ("x1", "x3"))


def test_separation_by_one_level_of_a_category():
    X, y = random_problem(0, "logistic", m=200, n=1)
    frame = pd.DataFrame({"x": X[:, 0], "g": np.resize(list("abcd"), 200), "y": y})
    frame.loc[frame.g == "a", "y"] = 1
    (finding, _) = fit(frame, model="logistic", steps=0).findings
    assert (finding.code, finding.rows, finding.pure_levels) == ("quasi_separation", 50, ("g=a",))


@pytest.mark.parametrize("overlap", [1e-2, 1e-5, 1e-8])
def test_classes_that_barely_overlap_have_a_finite_fit(overlap):
    x, y = np.array([1, 2, 3, 4 + overlap, 4, 5, 6, 7]), np.repeat([0, 1], 4)
    result = fit(x, y, model="logistic", steps=0)
    residual = result.exact.predict(x) - y
    assert [residual.sum(), residual @ x] == approx([0, 0], abs=1e-12)
    assert fit(np.where(x == 4 + overlap, 4, x), y, model="logistic", steps=0).exact is None


def test_a_small_difference_that_predicts_the_target_is_no_rounding():
    nominal = np.arange(10, 30, 0.7).round(1)
    measured = (nominal + 0.02 * np.sin(np.arange(len(nominal)))).round(3)
    result = fit({"a": nominal, "b": measured, "y": (400 * (measured - nominal)).round()})
    assert not result.findings and result.exact.metrics["r2"] > 0.99


@pytest.mark.parametrize("m", [40, 500])
@pytest.mark.parametrize("weights", [(-12, 10), (1, 0), (0, 1), (0.5, 0.4)])
def test_columns_alike_to_within_rounding_keep_effects_that_the_data_can_tell(m, weights):
    random = np.random.default_rng(m)
    a = random.uniform(5, 50, m).round(1)
    X = np.column_stack([a, (1.3 * a).round(1)])
    y = X @ weights + random.normal(0, 0.01, m)
    result = fit(X, y, steps=0)
    assert not result.findings
    assert values(result.exact.coefficients) == approx(sm.OLS(y, sm.add_constant(X)).fit().params)
    assert fit(X, y + random.normal(0, 50, m), steps=0).findings[0].rounded


def test_a_column_that_varies_only_in_its_last_bit_is_constant():
    table = {"x": [1, 2, 3, 4], "c": [0.3, 0.1 + 0.2, 0.3, 0.3], "y": [2, 4, 5, 9]}
    assert [finding.code for finding in fit(table).findings] == ["constant_column"]


def test_a_slip_in_a_class_is_named():
    result = fit(
        range(9), ["no", "yes", "no", "yse", "yes", "no", "no", "yes", "yes"], model="logistic"
    )
    assert "“yse”, first in row 4" in describe(result.findings[0])

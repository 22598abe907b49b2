import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from tests.support import ROOT, random_problem, values
from thetalab.core import fit
from thetalab.core.base.arrays import row_blocks
from thetalab.core.base.parallel import parallel_map, parallel_sum
from thetalab.core.base.progress import watching
from thetalab.core.evaluation.validation import Validation


def with_large_categories(model, m, seed=0):
    X, y = random_problem(seed, model, m, 2)
    random = np.random.default_rng(seed)
    labels = {
        name: random.integers(100, 100 + count, m) for name, count in {"a": 14, "b": 25}.items()
    }
    frame = pd.DataFrame(X, columns=["u", "v"]).assign(**labels)
    return frame.astype({"a": "category", "b": str}), y


@pytest.mark.parametrize("m", [900, 70_001])
@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_categories_that_are_counted_match_statsmodels_on_their_indicators(model, m):
    frame, y = with_large_categories(model, m)
    X = sm.add_constant(pd.get_dummies(frame, drop_first=True, dtype=float).to_numpy())
    peer = (sm.OLS if model == "linear" else sm.Logit)(y, X).fit(disp=0)
    result = fit(frame, y, model=model, scaling="none", alpha=0.05, steps=3)
    assert result.problem.design.packing.width == 3
    np.testing.assert_allclose(values(result.exact.coefficients), peer.params, atol=1e-9)
    np.testing.assert_allclose(values(result.standard_errors), peer.bse, rtol=1e-8)
    theta = np.zeros(X.shape[1])
    for _ in range(3):
        h = X @ theta if model == "linear" else 1 / (1 + np.exp(-X @ theta))
        theta -= 0.05 * X.T @ (h - y) / m
    np.testing.assert_allclose(values(result.descent.coefficients), theta, atol=1e-12)
    if model == "logistic":
        assert result.exact.cost == pytest.approx(-peer.llf / m, rel=1e-13)


def test_a_repeated_large_category_is_found_dependent():
    frame, y = with_large_categories("linear", 5_000)
    result = fit(frame.assign(again=frame["a"]), y, scaling="whiten")
    assert result.verdict == "not_unique"
    assert result.exact.cost == pytest.approx(fit(frame, y, steps=0).exact.cost, rel=1e-12)


def test_a_pure_level_of_a_large_category_is_named():
    frame, y = with_large_categories("logistic", 3_000)
    result = fit(frame, np.where(frame["b"] == "107", 1, y), model="logistic", steps=5)
    assert result.findings[0].pure_levels == ("b=107",)


@given(st.integers(0, 3_000_000), st.integers(1, 2_000))
def test_blocks_cover_the_rows_once(m, width):
    edges = [0, *(rows.stop for rows in row_blocks(m, width))]
    assert edges[-1] == m and [rows.start for rows in row_blocks(m, width)] == edges[:-1]


@given(st.integers(1, 60))
def test_shared_work_keeps_its_order(count):
    assert parallel_map(str, range(count)) == list(map(str, range(count)))
    assert parallel_sum(np.float64, range(count)) == count * (count - 1) / 2


@pytest.mark.parametrize("failing", [0, 17, 39])
def test_an_error_in_any_share_reaches_the_caller(failing):
    with pytest.raises(ZeroDivisionError):
        parallel_map(lambda k: 1 / (k - failing), range(40))


def test_a_caller_does_not_wait_for_another_callers_work():
    release = threading.Event()
    hog = threading.Thread(target=parallel_map, args=(lambda _: release.wait(60), range(16)))
    hog.start()
    try:
        assert parallel_map(abs, range(-20, 0))[0] == 20 and hog.is_alive()
    finally:
        release.set()
        hog.join()


def slope_of_a_long_table():
    return fit(*random_problem(0, m=400_000), steps=0).exact.coefficients["x1"]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_process_fits_without_its_parents_threads():
    expected = slope_of_a_long_table()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(slope_of_a_long_table).get(60) == expected


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_a_watcher_stops_a_long_fit_and_leaves_blas_as_it_was(model):
    def stop(share):
        raise KeyboardInterrupt

    before = threadpool_info()
    with pytest.raises(KeyboardInterrupt), watching(stop):
        fit(*random_problem(0, model, 400_000), model=model)
    assert threadpool_info() == before


@pytest.mark.parametrize("kind", ["sum", "nested", "one-hot"])
@pytest.mark.parametrize("m", [200_000, 1_000_003])
def test_an_exact_dependency_is_found_however_long_the_table(kind, m):
    random = np.random.default_rng(m)
    u, v, town = random.normal(5, 1, m), random.normal(size=m), random.integers(12, size=m)
    repeats = {
        "sum": {"v": v, "w": u + 2 * v},
        "nested": {"town": pd.Categorical(town), "county": pd.Categorical(town // 4)},
        "one-hot": {f"is {k}": town % 3 == k for k in range(3)},
    }
    result = fit({"u": u, **repeats[kind]}, u + random.normal(size=m), scaling="whiten")
    assert result.verdict == "not_unique"
    assert np.abs(values(result.exact.coefficients)).max() < 10


def test_a_thread_that_outlives_the_main_one_can_fit():
    script = (
        "import threading, numpy as np, core; X = np.random.default_rng(0).random((60_000, 20))\n"
        "def late(): threading.main_thread().join(); print(core.fit(X, X.sum(1)).verdict)\n"
        "threading.Thread(target=late).start()"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"agree"


def test_folds_that_start_from_each_other_score_as_separate_fits_do():
    X, y = random_problem(1, "logistic", 24_000, 2)
    problem = fit(X, y, model="logistic", steps=0).problem
    validation, loss = Validation(problem.design, problem.recipe, folds=4), 0
    for rows in validation.rows:
        peer = sm.Logit(np.delete(y, rows), sm.add_constant(np.delete(X, rows, 0))).fit(disp=0)
        loss -= sm.Logit(y[rows], sm.add_constant(X[rows])).loglike(peer.params)
    assert validation.at_ridges([0.0]).held_out[0] == pytest.approx(loss / len(y), rel=1e-10)


def test_a_start_from_another_fold_does_not_hide_separation():
    X = np.random.default_rng(0).normal(size=(24_000, 2))
    y = (X[:, 0] > 0).astype(float)
    for odd in range(3):
        flipped = np.where(np.arange(len(y)) == odd, 1 - y, y)
        problem = fit(X, flipped, model="logistic", steps=0).problem
        curve = Validation(problem.design, problem.recipe, folds=4).at_ridges([0.0])
        assert problem.exact.minimum and np.isnan(curve.held_out[0])


def test_fits_at_once_leave_blas_with_its_threads():
    X, y = random_problem(0, m=200_000)
    with threadpool_limits(3, "blas"), ThreadPoolExecutor(4) as callers:
        before = threadpool_info()
        slopes = set(callers.map(lambda _: fit(X, y, steps=0).exact.coefficients["x1"], range(24)))
        assert threadpool_info() == before and len(slopes) == 1


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_process_forked_during_a_fit_can_fit():
    begun, release = threading.Event(), threading.Event()

    def hold(_):
        begun.set()
        release.wait(60)

    expected = slope_of_a_long_table()
    busy = threading.Thread(target=parallel_map, args=(hold, range(16)))
    busy.start()
    try:
        assert begun.wait(60)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(slope_of_a_long_table).get(60) == expected
    finally:
        release.set()
        busy.join()

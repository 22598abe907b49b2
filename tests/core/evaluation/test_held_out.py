"""Error on unseen rows, and models beside each other, against refits by the peers."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.model_selection import cross_val_predict

from tests.support import random_problem
from thetalab.core import Refusal, fit
from thetalab.core.comparison import Problem
from thetalab.core.comparison.folds import fold_rows
from thetalab.core.comparison.unseen import unseen_predictions
from thetalab.core.data import Recipe, dataset_of
from thetalab.core.evaluation import against_degree
from thetalab.core.evaluation.diagnostics import diagnose
from thetalab.core.evaluation.rivals import contest
from thetalab.core.evaluation.together import fitted_together
from thetalab.core.evaluation.validation import Validation


def splits(result):
    rows = fold_rows(result.problem.design, 10, 0)
    return [(np.delete(np.arange(result.problem.design.m), held), held) for held in rows]


def test_folds_give_scikit_learns_errors():
    X, y = random_problem(0)
    result = fit(X, y)
    for ours, model in (
        (result.held_out.metrics, LinearRegression()),
        (result.held_out.baseline, DummyRegressor()),
    ):
        assert ours["rmse"] == approx(
            root_mean_squared_error(y, cross_val_predict(model, X, y, cv=splits(result)))
        )

    X, y = random_problem(0, "logistic", 200)
    result, peer = (
        fit(X, y, model="logistic"),
        LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12),
    )
    chances = cross_val_predict(peer, X, y, cv=splits(result), method="predict_proba")
    assert result.held_out.metrics["log_loss"] == approx(log_loss(y, chances))
    assert result.held_out.baseline["accuracy"] == approx(max(y.mean(), 1 - y.mean()))


def test_a_long_table_leaves_out_each_row_in_one_pass():
    X, y = random_problem(1, m=12_000)
    found, press = (
        fit(X, y).held_out,
        sm.OLS(y, sm.add_constant(X)).fit().get_influence().resid_press,
    )
    assert (found.method, found.rows) == ("leave-one-out", 12_000)
    assert found.error == approx(np.sqrt(np.mean(press**2)))


def test_one_step_is_close_to_a_logistic_refit_without_the_row():
    X, y = random_problem(2, "logistic", 300)
    ours = unseen_predictions(fit(X, y, model="logistic").problem, by_folds=False).predicted
    for i in range(5):
        refit = sm.Logit(np.delete(y, i), sm.add_constant(np.delete(X, i, 0))).fit(disp=0)
        assert ours[i] == approx(refit.predict([1, *X[i]])[0], abs=2e-4)


def test_the_verdict_tells_a_useful_model_from_an_overfitted_and_a_useless_one():
    X, y = random_problem(3, m=60)
    noise = np.random.default_rng(9).normal(size=(60, 40))
    assert fit(X, y + 3 * X[:, 0]).held_out.standing == "useful"
    assert (
        fit(np.hstack([X, noise]), y + 3 * X[:, 0] / X[:, 0].std()).held_out.standing == "overfits"
    )
    assert fit(noise[:, :3], y).held_out.standing == "no_better_than_guessing"
    assert fit([1, 2, 3], [1, 3, 2]).held_out is None


def test_separable_classes_still_have_an_error_and_it_says_how():
    found = fit(np.arange(30), np.arange(30) > 14, model="logistic").held_out
    assert "ridge" in found.method and found.metrics["accuracy"] > 0.9


def test_the_best_ridge_is_the_largest_tie_and_never_the_last():
    X, y = random_problem(4, m=3_000)
    for target in (y, np.random.default_rng(5).normal(size=3_000)):
        problem = fit(X, target).problem
        curve = Validation(problem.design, problem.recipe).against_ridge()
        at, least = curve.settings.index(curve.best), curve.held_out.argmin()
        assert at < len(curve.settings) - 1 and curve.held_out[at] <= curve.band[1, least]
        assert (curve.held_out[at + 1 : -1] > curve.band[1, least]).all()
    assert curve.best > 1_000


def test_logistic_influence_is_statsmodels():
    X, y = random_problem(6, "logistic", 150)
    theirs = sm.GLM(y, sm.add_constant(X), sm.families.Binomial()).fit(tol=1e-13).get_influence()
    ours = diagnose(fit(X, y, model="logistic").problem)
    assert ours.leverage == approx(theirs.hat_matrix_diag, rel=1e-5)
    assert ours.cooks_distance == approx(theirs.cooks_distance[0], rel=1e-5)


def frame_of(model):
    X, y = random_problem(7, model, 200)
    frame = pd.DataFrame(X, columns=list("abc")).assign(y=y, g=np.resize(list("uvw"), 200))
    return frame.assign(c=frame.c.where(frame.index % 10 > 0))


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_nested_models_are_tested_on_their_common_rows_as_statsmodels_does(model):
    frame, formulas = frame_of(model), ["y ~ a + g", "y ~ a*g + c", "y ~ a", "y ~ b + c"]
    found = contest([fit(frame, f, model=model).problem for f in formulas])
    peer = smf.ols if model == "linear" else smf.logit
    first, larger, smaller, _ = theirs = [peer(f, frame.dropna()).fit(disp=0) for f in formulas]
    assert found.rows == 180 and [r.aic for r in found.rivals] == approx([t.aic for t in theirs])
    for rival, (full, part) in zip(
        found.rivals[1:3], [(larger, first), (first, smaller)], strict=True
    ):
        ratio = 2 * (full.llf - part.llf)
        expected = (
            full.compare_f_test(part)[:2]
            if model == "linear"
            else (ratio, stats.chi2.sf(ratio, full.df_model - part.df_model))
        )
        assert (rival.test.statistic, rival.test.p_value) == approx(expected)
    assert found.rivals[3].test is None
    alone = [fit(frame.dropna(), f, model=model).held_out.error for f in formulas]
    assert [r.error for r in found.rivals] == approx(alone)
    middle, low, high = found.rivals[1].difference
    assert low < middle == approx(alone[1] - alone[0]) and middle < high


def test_a_log_targets_aic_is_that_of_a_lognormal_y():
    frame = frame_of("linear").assign(y=lambda t: np.exp(t.y))
    logged = contest([fit(frame, f).problem for f in ("y ~ a", "log(y) ~ a + b")]).rivals[1]
    peer = smf.ols("np.log(y) ~ a + b", frame).fit()
    likelihood = stats.lognorm.logpdf(
        frame.y, np.sqrt(peer.ssr / 200), scale=np.exp(peer.fittedvalues)
    )
    assert logged.aic == approx(6 - 2 * likelihood.sum()) and logged.test is None


def test_models_of_different_targets_are_not_compared():
    with pytest.raises(Refusal, match="the same thing"):
        contest([fit(frame_of("linear"), f).problem for f in ("y ~ a", "b ~ a")])


@pytest.mark.parametrize("classes", [2, 3])
def test_folds_fitted_together_give_the_losses_of_refitting_each(classes):
    random = np.random.default_rng(0)
    X = random.normal(size=(12_000, 4))
    y = (X @ random.normal(size=(4, classes)) + random.gumbel(size=(12_000, classes))).argmax(1)
    problem = fit(X, y, model="logistic").problem
    folds, ridges = Validation(problem.design, problem.recipe), [0, 30, 1000]

    def variants(summary):
        return [Problem(summary, replace(problem.recipe, ridge=ridge)) for ridge in ridges]

    assert np.isfinite(list(fitted_together(folds, variants))).all()
    together, apart = (
        folds.at_ridges(ridges),
        folds.curve(ridges, lambda k: variants(folds.training(k))),
    )
    assert together.held_out == approx(apart.held_out, rel=1e-9)
    assert together.training == approx(apart.training, rel=1e-9)


def test_an_outlier_ends_a_long_tables_degree_curve_without_refusing_it():
    random = np.random.default_rng(0)
    x = random.normal(size=10_100)
    y, x[5] = 1.0 * (x + random.logistic(size=len(x)) > 0), 999_999
    curve = against_degree(dataset_of({"x": x, "y": y}), Recipe("y", ("x",), "logistic"))
    assert np.isfinite(curve.held_out[0]) and np.isnan(curve.held_out[-1])

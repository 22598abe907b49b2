"""Conditions, filled gaps, pooled levels, a log target and test sets, against pandas and peers."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.metrics import accuracy_score, log_loss, r2_score, root_mean_squared_error

from tests.core.design.test_formula import table
from tests.support import reference, values
from thetalab.core import Refusal, dataset_of, fit
from thetalab.core.evaluation.validation import Validation, against_degree
from thetalab.core.prediction.predictor import predictor_of
from thetalab.files.table import read_table


def gappy():
    frame = table()
    frame.loc[frame.index % 7 == 0, "a"] = np.nan
    frame.loc[frame.index % 11 == 0, "g"] = None
    return frame


def filled(frame, fitted):
    median = fitted["a"].median()
    return frame.assign(
        was=frame["a"].isna() * 1.0, a=frame["a"].fillna(median), g=frame["g"].fillna("z")
    )


@pytest.mark.parametrize(
    ("where", "query"),
    [
        (["a > 2"], "a > 2"),
        (["A<=2.5", "g != 'V'"], "a <= 2.5 and g != 'v' and g == g"),
        (["`k` = 10"], "k == 10"),
        (["a != 0"], "a == a"),
    ],
)
def test_conditions_keep_the_rows_that_pandas_keeps(where, query):
    result = fit(gappy(), formula="y ~ b", where=where)
    expected = smf.ols("y ~ b", gappy().query(query)).fit()
    assert values(result.exact.coefficients) == approx(expected.params.tolist())
    assert result.problem.design.m == expected.nobs


def test_a_date_is_compared_as_a_date():
    frame = table(m=20).assign(day=pd.date_range("2024-02-20", periods=20))
    assert fit(frame, formula="y ~ a", where="day >= 2024-03-01").problem.design.m == 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"where": "a"}, "not a condition"),
        ({"where": "a > 1,5"}, "plain number"),
        ({"where": "a > 1 and b < 2"}, "by itself"),
        ({"where": "g > u"}, "== or !="),
        ({"where": "g == x"}, "no level “x”"),
        ({"where": "a > 99"}, "leaves no row"),
        ({"test": 1.5}, "a share"),
        ({"test_where": "a > -99"}, "leaves 0"),
        ({"test": 0.2, "test_where": "a > 2"}, "not both"),
        ({"references": {"g": "u"}, "where": "g != u"}, "in the fitted rows"),
        ({"references": {"a": 1}}, "not a category"),
    ],
)
def test_a_bad_choice_of_rows_is_refused_with_its_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        fit(table(), formula="y ~ a + g", **options)


def test_gaps_are_filled_from_the_fitted_rows_and_replayed_on_the_test_rows():
    frame = gappy()
    train, test = frame[frame["k"] != 2], frame[frame["k"] == 2]
    result = fit(frame, formula="y ~ g + a*b", fill=True, test_where="k == 2")
    expected = smf.ols("y ~ g + a + b + was + a:b", filled(train, train)).fit()
    assert values(result.exact.coefficients) == approx(expected.params.tolist())
    predicted, held = expected.predict(filled(test, train)), result.held_out
    assert (result.problem.design.m, held.rows) == (len(train), len(test))
    assert held.metrics == approx(
        {
            "r2": r2_score(test["y"], predicted),
            "rmse": root_mean_squared_error(test["y"], predicted),
        }
    )
    assert held.baseline["rmse"] == approx(np.sqrt(((test["y"] - train["y"].mean()) ** 2).mean()))


def test_columns_that_are_missing_together_share_one_indicator():
    frame = gappy()
    result = fit(
        frame.assign(b=frame["b"].where(frame["a"].notna())), formula="y ~ a + b", fill=True
    )
    assert (result.verdict, len(result.exact.coefficients)) == ("agree", 4)


@pytest.mark.parametrize("left", ["y", "np.log(y)"])
def test_each_fold_learns_its_own_median_and_is_scored_in_the_targets_units(left):
    frame = gappy()
    problem = fit(frame, formula=f"{left} ~ a*b", fill=True).problem
    validation, errors = Validation(problem.design, problem.recipe, 5), []
    for rows in validation.rows:
        train, held = frame.drop(index=rows), frame.loc[rows]
        model = smf.ols(f"{left} ~ a*b + was", filled(train, train)).fit()
        h = model.predict(filled(held, train))
        errors += list(held["y"] - (h if left == "y" else np.exp(h) * np.exp(model.resid).mean()))
    expected = np.sqrt(np.mean(np.square(errors)))
    assert validation.at_ridges([0.0]).held_out[0] == approx(expected, rel=1e-9)


def test_the_degree_curve_keeps_the_other_terms():
    problem = fit(table(), formula="y ~ a + g:I(a**3)").problem
    curve = against_degree(dataset_of(table()), problem.recipe)
    own = Validation(problem.design, problem.recipe).at_ridges([0.0])
    assert curve.held_out[0] == approx(own.held_out[0]) and np.isfinite(curve.held_out[:4]).all()


def test_a_log_target_predicts_and_errs_in_the_targets_units():
    frame = table()
    result, expected = (
        fit(frame, formula="log(y) ~ a + g"),
        smf.ols("np.log(y) ~ a + g", frame).fit(),
    )
    factor, logs = np.exp(expected.resid).mean(), expected.get_prediction(frame).summary_frame()
    found = predictor_of(result).predict(dataset_of(frame))
    assert found.value == approx(np.exp(logs["mean"].to_numpy()) * factor)
    assert (
        approx(np.exp(logs[["obs_ci_lower", "obs_ci_upper"]].to_numpy())) == found.case_interval.T
    )
    assert result.exact.metrics["rmse"] == approx(root_mean_squared_error(frame["y"], found.value))
    assert result.exact.metrics["r2"] == approx(r2_score(frame["y"], found.value))
    assert result.descent.metrics == approx(result.exact.metrics, rel=1e-4)
    assert result.statistics["r2_of_log"] == approx(expected.rsquared)


def test_a_share_holds_out_the_same_rows_whatever_the_terms():
    first, second = (fit(gappy(), formula=f"won ~ {x}", model="logistic", test=0.2) for x in "ba")
    held = [result.problem.design.held.data.row_numbers for result in (first, second)]
    assert held[0].tolist() == held[1].tolist() and first.problem.design.m == 400
    test = gappy().iloc[held[0] - 1]
    p = smf.logit("won ~ b", gappy().drop(index=test.index)).fit(disp=0).predict(test)
    assert first.held_out.metrics == approx(
        {"log_loss": log_loss(test["won"], p), "accuracy": accuracy_score(test["won"], p >= 0.5)}
    )
    assert second.held_out.rows + second.held_out.unscored == 100 > second.held_out.rows


def test_rare_and_new_levels_are_pooled():
    towns = [*"aaaaabbbbbb", *"cdde"]
    frame = pd.DataFrame({"town": towns, "y": np.arange(15.0)})
    result = fit(frame, "y", pooled=["town"])
    assert result.exact.coefficients == approx(
        {"intercept": 2, "town=b": 5.5, "town=(other)": 10.5}
    )
    assert result.exact.predict({"town": ["b", "new", None]}) == approx(
        [7.5, 12.5, np.nan], nan_ok=True
    )


def test_ames_keeps_its_neighbourhoods_by_default_and_its_frontage_when_gaps_are_filled():
    dataset = read_table(reference("real/ames_train.csv").read_bytes()).dataset
    plain, full = (fit(dataset, "SalePrice", fill=fill, steps=0).problem for fill in (False, True))
    assert "Neighborhood=(other)" in plain.design.names and "LotFrontage" not in plain.design.names
    assert "missing(LotFrontage)" in full.design.names and full.design.m == 1460


def test_a_few_gaps_of_one_class_get_a_typical_value_and_do_not_separate_the_classes():
    frame = table()
    winners = frame.index[frame["won"] == 1]
    frame.loc[winners[:2], "g"], frame.loc[winners[2:5], "a"] = None, np.nan
    result = fit(frame, formula="won ~ g + a", model="logistic", fill=True)
    typical = frame.fillna({"g": frame["g"].mode()[0], "a": frame["a"].median()})
    expected = smf.logit("won ~ g + a", typical).fit(disp=0)
    assert values(result.exact.coefficients) == approx(expected.params.tolist())


def test_a_product_with_a_category_that_a_condition_fixes_is_its_other_factor():
    result = fit(table(), formula="y ~ b + a:g", where="g == u")
    expected = smf.ols("y ~ b + a", table().query("g == 'u'")).fit()
    assert values(result.exact.coefficients) == approx(expected.params.tolist())

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.support import random_problem, sample
from thetalab.core import Refusal, fit

LINE = {"x": [1.0, 2, 3, 4], "y": [2.0, 4, 5, 9]}


def codes(result):
    return {finding.code: finding.columns for finding in result.findings}


def test_arrays_frames_and_mappings_give_one_answer():
    frame = pd.DataFrame(LINE)
    forms = [
        (LINE["x"], LINE["y"]),
        (frame, "y"),
        (LINE,),
        (frame[["x"]], frame.y),
        (frame.x, frame[["y"]]),
    ]
    for form in forms:
        assert list(fit(*form).exact.coefficients.values()) == approx([-0.5, 2.2])


def test_only_gaps_in_chosen_columns_drop_rows():
    frame = pd.DataFrame({"x": [1, 2, None, 4, 5], "z": [None] * 5, "y": [1, 2, 3, 4, None]})
    result = fit(frame, "y", features=["x"])
    assert (result.problem.design.m, result.findings[0].rows) == (3, 2)


def test_default_features_skip_identifiers_gaps_and_free_text():
    X, y = random_problem(0, m=100, n=2)
    frame = pd.DataFrame(
        {
            "PassengerId": range(100),
            "name": [f"p{k}" for k in range(100)],
            "town": [f"t{k % 40}" for k in range(100)],
            "day": range(1, 101),
            "holey": np.where(np.arange(100) < 6, np.nan, X[:, 0]),
            "x": X[:, 1],
            "y": y,
        }
    )
    result = fit(frame)
    assert result.problem.recipe.features == ("day", "x")
    assert codes(result) == {
        "identifier": ("PassengerId", "name"),
        "many_levels": ("town",),
        "many_gaps": ("holey",),
    }
    assert fit(frame[["PassengerId", "y"]]).problem.recipe.features == ("PassengerId",)


@pytest.mark.parametrize(
    ("labels", "wanted", "positive"),
    [([0, 1], None, "1"), ([1, 2], None, "1"), (["Yes", "zero"], None, "Yes"),
     (["b", "a"], None, "b"), ([0, 1], 0, "0"), (["a", "b", "c"], "B", "b"),
     ([True, False], None, "1")],
)  # fmt: skip
def test_the_positive_class(labels, wanted, positive):
    result = fit(np.sin(np.arange(30)), np.resize(labels, 30), model="logistic", positive=wanted)
    assert result.problem.design.classes.positive == positive


def test_a_constant_column_is_left_out_unless_it_stands_for_the_intercept():
    table = {"one": [0.1] * 4, **LINE}
    assert codes(fit(table)) == {"constant_column": ("one",)}
    assert fit(table, intercept=False).exact.coefficients == approx({"one": -5, "x": 2.2})


def test_a_two_valued_column_gets_no_powers():
    result = fit({"flag": [0, 1, 0, 1, 1, 0], "x": range(6), "y": [1, 5, 2, 8, 3, 9]}, degree=2)
    assert list(result.exact.coefficients) == ["intercept", "flag", "x", "x^2"]


def test_a_column_named_like_a_term_hides_no_coefficient():
    X, y = random_problem(0)
    result = fit(dict(zip(["intercept", "x", "x^2"], X.T, strict=True)), y, degree=2)
    assert len(result.exact.coefficients) == 7


def test_an_unseen_level_or_a_gap_predicts_nan():
    result = fit(sample("penguins"), "body_mass_g", features=["species"])
    predicted = result.exact.predict({"species": ["Gentoo", "Emperor", None]})
    assert predicted[0] == approx(
        sample("penguins").query("species == 'Gentoo'").body_mass_g.mean()
    )
    assert np.isnan(predicted[1:]).all()


@pytest.mark.parametrize(
    ("table", "settings", "words"),
    [
        (LINE, {"features": ["x", "y"]}, "“y” is the target"),
        (LINE, {"features": ["xx"]}, "Did you mean “x”"),
        (LINE, {"features": []}, "no feature"),
        ({"a": ["u", "v"], "b": ["w", "w"]}, {}, "No column holds numbers"),
        ({"x": [1, 2], "y": [1, 1]}, {"model": "logistic", "y": "y"}, "only one class"),
        ({"x": [1, 2], "y": [3, 3]}, {}, "nothing to explain"),
        ({"x": [2, 2], "y": [1, 3]}, {}, "same value in every row"),
        ({"x": [1], "y": [3]}, {}, "at least two rows"),
        ({"x": [1, 0, 2], "y": [1, 2, 4]}, {"functions": [("ln", "x")]}, "“x” is 0 in row 2"),
        ({"x": [1, np.inf, 2], "y": [1, 2, 4]}, {}, "inf in row 2"),
        ({"x": [1, 1e60, 2], "y": [1, 2, 4]}, {"degree": 2}, "power 2"),
        ({"x": [1, 2], "y": [1, 2, 4]}, {}, "differ in length"),
        (LINE, {"alpha": -1}, "above 0"),
        (LINE, {"alpha": float("nan")}, "above 0"),
        (LINE, {"steps": 10**9}, "1,000,000"),
        (LINE, {"ridge": -1}, "Ridge"),
        (LINE, {"degree": 0}, "degree"),
        (LINE, {"scaling": "z"}, "not a scaling"),
        (LINE, {"model": "logistic", "y": "y", "positive": "7"}, "no class “7”"),
        (
            np.random.default_rng(0).random((9, 40)),
            {"degree": 20, "interactions": True},
            "2,000 terms",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, settings, words):
    with pytest.raises(Refusal, match=words):
        fit(table, **settings)

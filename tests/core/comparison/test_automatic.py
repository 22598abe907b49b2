"""What is left to Theta Lab finishes, and what is not asked for is not computed."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import thetalab
from tests.support import course_table, reference
from thetalab.core import fit


def correlated(rho, model, m=2_000, n=12):
    random = np.random.default_rng(0)
    X = np.sqrt(1 - rho) * random.normal(size=(m, n)) + np.sqrt(rho) * random.normal(size=(m, 1))
    z = X @ random.normal(size=n) / 2 + random.logistic(size=m)
    return X, z if model == "linear" else 1.0 * (z > 0)


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_automatic_scaling_whitens_only_where_that_saves_thousands_of_steps(model):
    assert fit(*correlated(0.5, model), model=model).problem.scaling == "standard"
    X, y = correlated(0.995, model)
    chosen, standard = fit(X, y, model=model), fit(X, y, model=model, scaling="standard")
    assert (chosen.verdict, standard.verdict) == ("agree", "unfinished")
    assert chosen.exact.scaled_coefficients == approx(standard.exact.scaled_coefficients)
    for settings in ({}, {"alpha": 0.01, "steps": 3}, {"ridge": 1e4}):
        assert fit(X, y, model=model, **settings).problem.scaling == "whiten"


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("ex1data1", "linear"),
        ("ex1data2", "linear"),
        ("ex2data1", "logistic"),
        ("ex2data2", "logistic"),
    ],
)
def test_the_courses_files_keep_standard_scaling(name, model):
    assert fit(*course_table(name), model=model).problem.scaling == "standard"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["ames_train", "AirQualityUCI", "worldbank_life_expectancy"])
def test_real_files_finish_and_say_why(name):
    result = thetalab.fit(reference(f"real/{name}.csv"))
    assert result.verdict in ("agree", "not_unique") and "whitened" in repr(result)


def test_descent_runs_once_and_only_when_it_is_asked_for():
    (X, y) = correlated(0.5, "logistic")
    result = thetalab.fit(pd.DataFrame(X), y, model="logistic")
    assert result.standard_errors and result.held_out and result.alpha
    assert len(result.predict(pd.DataFrame(X))) and result.deferred.made is None
    assert result.verdict == "agree" and result.run is result.deferred.made


def test_a_frame_in_one_array_is_read_in_place_whichever_column_is_the_target():
    X, y = correlated(0.5, "linear", n=3)
    frame = pd.DataFrame(np.column_stack([X, y]), columns=list("abcd"))
    for target in "abd":
        apart = {name: column.to_numpy().copy() for name, column in frame.items()}
        assert fit(frame, target).exact.coefficients == approx(
            fit(apart, target).exact.coefficients
        )


@pytest.mark.parametrize("one_array", [False, True])
def test_editing_a_frame_after_the_fit_changes_nothing_that_is_computed_later(one_array):
    X, y = correlated(0.5, "linear", n=2)
    frame = pd.DataFrame(np.column_stack([X, y]), columns=list("aby"))
    frame = frame if one_array else frame.assign(k=np.arange(len(y)) % 7)
    kept, result = (thetalab.fit(table, "y", batch=32, steps=50) for table in (frame.copy(), frame))
    frame.loc[:, "a"] *= 100
    frame.iloc[:50, 2] = 0.0
    assert result.descent.coefficients == approx(kept.descent.coefficients)
    assert result.held_out.error == approx(kept.held_out.error)

"""The search finds what is there, leaves alone what is not, and is honest about its result."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.support import reference
from thetalab.core import Problem, Recipe, Refusal, dataset_of, fit
from thetalab.core.base.progress import watching
from thetalab.core.base.rounding import roundest
from thetalab.core.comparison.holdout import held_out
from thetalab.core.data.factors import Factor, written
from thetalab.core.design.rows import HeldRows
from thetalab.core.search.improvement import improve
from thetalab.core.search.plan import Change
from thetalab.core.search.pool import Pool
from thetalab.core.search.suggestions import suggest
from thetalab.core.search.trial import Trial


def table(seed, m=400):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"a": random.uniform(10, 50, m), "b": random.uniform(1, 9, m)})
    frame["c"], frame["g"] = random.normal(size=m), random.choice(["no", "yes"], m)
    frame["k"] = random.integers(1, 6, m)
    return frame, random.normal(size=m)


def problem_of(frame, y, features=None, **options):
    return Problem.of(
        dataset_of(frame.assign(y=y)), Recipe("y", tuple(features or frame), **options)
    )


def terms_of(steps):
    return [written(p) for step in steps for p in step.change.products if step.change.enlarges]


@pytest.mark.parametrize("ridge", [0.0, 5.0])
def test_a_trial_foretells_the_loss_of_refitting_without_each_row(ridge):
    frame, noise = table(0, 40)
    y = (frame.a * frame.b + 9 * noise).to_numpy()
    pool = Pool(problem_of(frame, y, "abc", ridge=ridge), 100)
    trial, product = Trial(pool, pool.start, np.ones(40, bool)), (Factor("a"), Factor("b"))

    def by_refitting(*columns):
        X = np.column_stack([np.ones(40), *((c - c.mean()) / c.std(ddof=0) for c in columns)])
        penalty = ridge * np.diag([0] + [1] * len(columns))
        rests = (np.arange(40) != i for i in range(40))
        thetas = [np.linalg.solve(X[r].T @ X[r] + penalty, X[r].T @ y[r]) for r in rests]
        return approx((np.sum(X * thetas, axis=1) - y) ** 2 / 2, rel=1e-3, abs=1e-3)

    a, b, c = frame.a, frame.b, frame.c
    assert trial.loss == by_refitting(a, b, c)
    assert next(trial.with_each([pool.terms(product, ()).values])) == by_refitting(a, b, c, a * b)
    assert next(trial.without_each([[(Factor("b"),)]])) == by_refitting(a, c)
    assert next(trial.with_ridges([3.0])) == approx(
        trial.after(Change("ridge", ridge=3.0)).loss, 1e-3
    )
    assert next(trial.with_each([pool.terms((Factor("a"),), ()).values])) is None


@pytest.mark.parametrize(
    ("truth", "term"),
    [
        (lambda t: 5 * (t.a > 30) * (t.g == "yes"), "g:I(a > 30)"),
        (lambda t: np.maximum(t.a - 30, 0), "hinge(a, 30)"),
        (lambda t: 8 * (t.a > 30), "I(a > 30)"),
        (lambda t: 2 * t.c**2, "I(c**2)"),
        (lambda t: t.b * t.c, "b:c"),
        (lambda t: t.k.map({1: 0, 2: 4, 3: -3, 4: 5, 5: 0}), "C(k)"),
    ],
)
def test_the_first_suggestion_is_the_pattern_that_made_the_data(truth, term):
    frame, noise = table(1)
    first = suggest(problem_of(frame, truth(frame) + noise))[0]
    assert set(terms_of([first.step])[0].split(":")) == set(term.split(":"))
    assert first.outcome.after.error == approx(1, abs=0.15) and first.before.error > 1.3


def test_a_log_target_a_missing_column_ridge_and_filling_are_each_found():
    frame, noise = table(2)
    growth = suggest(problem_of(frame, np.exp(frame.a / 20 + frame.c / 2 + noise / 20)))
    assert growth[0].outcome.changes["log_target"]
    assert terms_of([suggest(problem_of(frame, frame.c + noise, "ab"))[0].step]) == ["c"]

    random = np.random.default_rng(0)
    wide = pd.DataFrame(random.normal(size=(60, 45))).add_prefix("x")
    ridged = improve(problem_of(wide, wide.sum(axis=1) / 4 + noise[:60] * 2)).outcome.problem
    assert ridged.recipe.ridge > 0

    gappy = wide.iloc[:, :12].assign(x0=lambda t: t.x0.where(t.index < 22))
    kept = improve(problem_of(gappy, wide.iloc[:, 1:12].sum(axis=1) + noise[:60])).outcome.problem
    assert kept.design.m == 60


def test_columns_that_only_add_noise_are_dropped():
    wide = pd.DataFrame(np.random.default_rng(3).normal(size=(50, 31))).add_prefix("x")
    found = improve(problem_of(wide.iloc[:, :30], 5 * wide.x0 + wide.x30))
    assert "x0" in found.outcome.problem.recipe.features
    assert len(found.outcome.problem.recipe.features) < 20


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_a_truly_linear_table_gets_no_term_in_19_seeds_of_20(model):
    def gains_a_term(seed):
        frame, noise = table(seed)
        z = (frame.a - 30) / 10 + frame.c + (frame.g == "yes")
        y = (
            z + noise
            if model == "linear"
            else z + np.random.default_rng(seed).logistic(size=400) > 0
        )
        return bool(terms_of(improve(problem_of(frame, y, model=model)).steps))

    assert sum(map(gains_a_term, range(100, 120))) <= 1


def test_the_error_shown_after_a_search_is_that_of_fresh_rows():
    shown, flattered, fresh = [], [], []
    for seed in range(60):
        frame, noise = table(seed, 3_100)
        y = np.sin(frame.a / 5) * frame.b / 3 + np.abs(frame.c) + noise
        if outcome := improve(problem_of(frame[:100], y[:100])).outcome:
            shown.append(outcome.after.error)
            fresh.append(
                held_out(outcome.problem, HeldRows(dataset_of(frame.assign(y=y)[100:]), "")).error
            )
            flattered.append(
                fit(frame.assign(y=y)[:100], str(outcome.problem.design.formula)).held_out.error
            )
    assert len(shown) > 20
    assert np.mean(flattered) < 0.97 * np.mean(fresh)
    assert 0.98 < np.mean(shown) / np.mean(fresh) < 1.12


def test_the_search_never_sees_the_test_set():
    frame, noise = table(4)
    y = np.maximum(frame.a - 30, 0) + noise
    spoilt = y.where(frame.k < 5, frame.c**2 * 100)
    found = [improve(problem_of(frame, v, test_where="k == 5")).outcome for v in (y, spoilt)]
    assert found[0].changes == found[1].changes
    assert found[0].after.tested and found[0].after.error < 1.3 < found[1].after.error


def test_logistic_regression_is_improved_and_separation_gets_ridge_first():
    frame, noise = table(5, 800)
    found = improve(problem_of(frame, frame.c**2 + noise / 2 > 1, model="logistic"))
    assert (
        found.steps[0].change.columns == ("c",)
        and found.outcome.after.error < 0.7 * found.before.error
    )
    separable = problem_of(frame, frame.a + frame.b > 35, model="logistic")
    assert suggest(separable)[0].outcome.changes["ridge"] > 0
    assert improve(separable).outcome.problem.exact.minimum


def test_a_copy_of_the_target_is_warned_of_and_never_brought_in():
    frame, noise = table(6)
    y = frame.a + 10 * noise + 100
    frame["later"] = np.log(y)
    assert "later" not in terms_of(improve(problem_of(frame, y, "abc")).steps)
    assert ("copies_target", ("later",)) in [
        (f.code, f.columns) for f in problem_of(frame, y).findings
    ]
    assert "copies_target" not in [f.code for f in problem_of(frame, y, "abc").findings]


def test_a_scale_with_holes_is_not_made_a_category():
    frame, noise = table(7, 960)
    frame["hour"] = np.arange(960) % 24
    seen = frame.hour % 4 < 3
    found = improve(problem_of(frame[seen], (5 * np.sin(frame.hour) + noise)[seen]))
    assert (
        held_out(found.outcome.problem, HeldRows(dataset_of(frame.assign(y=0)), "")).unscored == 0
    )


def test_a_search_reports_its_progress_and_can_be_stopped():
    frame, noise = table(8)

    def stop(progress):
        if progress.task == "search" and progress.done:
            raise InterruptedError

    with watching(stop), pytest.raises(InterruptedError):
        improve(problem_of(frame, frame.a * frame.b + frame.c**2 + noise))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(0, 999),
    st.integers(20, 150),
    st.fixed_dictionaries(
        {
            "intercept": st.booleans(),
            "fill": st.booleans(),
            "degree": st.integers(1, 3),
            "interactions": st.booleans(),
            "ridge": st.sampled_from([0.0, 2.0]),
            "model": st.sampled_from(["linear", "logistic"]),
            "terms": st.sampled_from([(), ("C(k)",), ("g:c",), ("log(b)", "C(k):g")]),
        }
    ),
)
def test_any_start_ends_in_a_formula_that_fits_the_same(seed, m, options):
    frame, noise = table(seed, m)
    y = frame.a * frame.c / 10 + noise
    frame = frame.assign(
        b=frame.b.where(frame.index % 9 > 0), y=y if options["model"] == "linear" else y > 0
    )
    try:
        outcome = improve(
            Problem.of(dataset_of(frame), Recipe("y", ("a", "b", "g"), **options))
        ).outcome
    except Refusal as refusal:
        assert "fewer than 20 rows" in str(refusal)
        return
    if outcome:
        recipe = outcome.problem.recipe
        again = fit(
            frame,
            str(outcome.problem.design.formula),
            model=recipe.model,
            ridge=recipe.ridge,
            fill=recipe.fill,
            steps=0,
        )
        assert again.exact.cost == approx(outcome.problem.exact.cost, rel=1e-6)


@given(st.floats(-1e9, 1e9), st.floats(0, 1e6))
def test_a_round_knot_lies_in_its_range(low, width):
    assert low <= roundest(low, low + width) <= low + width


def test_insurance_charges_jump_for_heavy_smokers():
    first = suggest(fit(pd.read_csv(reference("real/insurance.csv")), "charges").problem)[0]
    assert (terms_of([first.step]), first.step.level) == (["smoker:I(bmi > 30)"], "yes")
    assert (first.before.error, first.outcome.after.error) == approx((6100, 4500), rel=0.02)

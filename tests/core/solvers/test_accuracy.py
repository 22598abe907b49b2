"""Certified values, exact arithmetic, and what must not change the answer."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.support import (
    command_json,
    course_table,
    random_problem,
    reference,
    reference_json,
    values,
)
from thetalab.core import fit
from thetalab.core.families.registry import MODELS
from thetalab.core.solvers.refinement import needs_refinement
from thetalab.core.teaching.textbook_solve import audit

NIST = [
    "Norris",
    "Pontius",
    "NoInt1",
    "NoInt2",
    "Filip",
    "Longley",
    *(f"Wampler{k}" for k in range(1, 6)),
]
seeds = st.integers(0, 10_000)


@pytest.mark.parametrize("name", NIST)
def test_nist_to_13_digits_and_its_errors_to_10(name):
    want = reference_json("nist/certified.json")[name]
    flags = [
        "-y",
        want["target"],
        "--degree",
        want["degree"],
        *["--no-intercept"] * (not want["intercept"]),
    ]
    record = command_json("fit", reference(f"nist/{want['file']}"), *flags)
    exact, errors = record["exact"], np.array(want["coefficient_sd"], float)
    assert values(exact["coefficients"]) == approx(
        np.array(want["coefficients"], float), rel=1e-13, abs=0
    )
    assert values(exact["standard_errors"])[errors > 0] == approx(
        errors[errors > 0], rel=1e-10, abs=0
    )
    assert "dependent_columns" not in [finding["code"] for finding in record["findings"]]


def rational_fit(columns, y):
    """Gauss–Jordan on the normal equation, with no rounding at all."""
    rows = [[sum(a * b for a, b in zip(u, v, strict=True)) for v in (*columns, y)] for u in columns]
    for j, pivot in enumerate(rows):
        pivot[:] = [value / pivot[j] for value in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [a - row[j] * b for a, b in zip(row, pivot, strict=True)]
    return [float(row[-1]) for row in rows]


@given(seeds, st.integers(1, 5), st.sampled_from([0, 2000, 1.7e9]), st.sampled_from([12, 30]))
def test_small_problems_agree_with_rational_arithmetic(seed, degree, offset, m):
    X, y = random_problem(seed, m=m, n=1)
    x = 10 * X[:, 0] + offset
    columns = [[Fraction(value) ** power for value in x] for power in range(degree + 1)]
    exact = rational_fit(columns, list(map(Fraction, y)))
    assert values(fit(x, y, degree=degree, steps=0).exact.coefficients) == approx(
        exact, rel=1e-13, abs=0
    )


def test_a_long_ill_conditioned_table_is_refined_and_a_well_conditioned_one_is_not():
    X, y = random_problem(0, m=9_000, n=2)
    close = np.column_stack([X[:, 0], X[:, 0] + 1e-5 * X[:, 1]])
    exact = rational_fit(
        [[Fraction(1)] * len(y), *([*map(Fraction, c)] for c in close.T)], [*map(Fraction, y)]
    )
    assert values(fit(close, y, steps=0).exact.coefficients) == approx(exact, rel=1e-13, abs=0)
    easy = fit(X, y, steps=0).problem
    assert not needs_refinement(easy.summary, easy.exact.coordinates, easy.exact.minimum.theta)


@given(
    seeds,
    st.sampled_from(MODELS),
    st.integers(-9, 9),
    st.sampled_from([0, 2000, 1e6]),
    st.sampled_from([0, 2]),
)
def test_rescaling_shifting_and_reordering_leave_predictions_unchanged(
    seed, model, power, shift, ridge
):
    X, y = random_problem(seed, model, m=120)
    random = np.random.default_rng(seed)
    rows, columns = random.permutation(120), random.permutation(3)
    moved = ((X + shift) * [10.0**power, -3, 1])[:, columns]
    # With ridge, shifting a column changes the terms that its square is penalised against.
    settings = {"model": model, "ridge": ridge, "degree": 1 if ridge else 2, "steps": 0}
    after = fit(moved[rows], y[rows], **settings).exact.predict(moved)
    assert after == approx(fit(X, y, **settings).exact.predict(X), abs=1e-7)


def test_the_textbook_pinv_loses_a_cubic_in_house_size():
    X, y = course_table("ex1data2")
    found = audit(fit(X[:, 0], y, degree=3).problem)
    assert (round(found.pseudo_inverse.r2, 2), round(found.ours.r2, 2)) == (0.54, 0.74)
    assert found.pseudo_inverse.digits_lost > 15 > found.inverse.digits_lost


@pytest.mark.parametrize("ridge", [0, 4])
def test_on_an_easy_problem_the_textbook_formulas_agree(ridge):
    X, y = random_problem(0)
    found, design = audit(fit(X, y, ridge=ridge).problem), np.column_stack([np.ones(60), X])
    assert found.gram == approx(design.T @ design) and found.moment == approx(design.T @ y)
    assert ridge or found.condition == approx(np.linalg.cond(design.T @ design))
    assert max(found.inverse.digits_lost, found.pseudo_inverse.digits_lost) < 5

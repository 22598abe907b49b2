"""Models with no intercept, whose terms may span a constant all the same."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from tests.support import command, values
from thetalab.core import fit
from thetalab.core.base.findings import ReferenceLevels
from thetalab.core.comparison.inference import f_test
from thetalab.core.teaching.textbook_solve import audit
from thetalab.present.words.tables import metric_names


def groups(levels="abc", m=120):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"x": random.normal(9, 2, m), "g": random.choice(list(levels), m)})
    return table.assign(
        z=table.x + random.normal(size=m),
        h=random.choice(["u", "v"], m),
        five=5.0,
        left=1.0 * (table.x < 9),
        right=1.0 * (table.x >= 9),
        y=40 + table.x + table.g.map(levels.index) + random.normal(size=m),
    )


@pytest.mark.parametrize("levels", ["abc", "abcdefghijkl"])
@pytest.mark.parametrize(
    ("features", "interactions", "formula", "references"),
    [
        ("x g", False, "x + g", ()),
        ("g", False, "g", ()),
        ("g x h", False, "g + x + h", ("h",)),
        ("x g", True, "x * g", ()),
        ("five x z", False, "five + x + z", ()),
        ("five x z", True, "five + x * z", ()),
        ("left right x", False, "left + right + x", ()),
        ("x five g", False, "x + g", ("g",)),
        ("left right g", False, "g + left", ("g",)),
    ],
)
def test_terms_that_span_a_constant_get_the_centred_statistics(
    levels, features, interactions, formula, references
):
    table = groups(levels)
    ours = fit(table, "y", features=features.split(), interactions=interactions, intercept=False)
    peer = smf.ols(f"y ~ 0 + {formula}", table).fit()
    problem, statistics = ours.problem, ours.statistics
    assert ours.exact.predict(table) == approx(peer.fittedvalues.to_numpy())
    assert [ours.exact.metrics["r2"], audit(problem).ours.r2] == approx([peer.rsquared] * 2)
    assert [statistics["adjusted_r2"], statistics["f"]] == approx([peer.rsquared_adj, peer.fvalue])
    assert f_test(problem, statistics["f"]) == approx(peer.f_pvalue, rel=1e-6, abs=0)
    assert "R²" in metric_names(problem)
    assert [(type(f), f.columns) for f in ours.findings] == [(ReferenceLevels, references)] * bool(
        references
    )


def test_the_first_category_keeps_all_its_levels():
    table = groups()
    ours = fit(table, "y", features=["x", "g"], intercept=False)
    peer = smf.ols("y ~ 0 + x + g", table).fit().params
    assert list(ours.exact.coefficients) == ["x", "g=a", "g=b", "g=c"]
    assert values(ours.exact.coefficients) == approx(peer[["x", "g[a]", "g[b]", "g[c]"]].to_numpy())


@pytest.mark.parametrize(("constant", "formula"), [("five", "z"), ("g", "z + g")])
def test_vif_is_centred_and_the_constant_has_none(constant, formula):
    table = groups()
    found = fit(table, "y", features=["x", "z", constant], intercept=False).estimates
    assert found["x"].vif == approx(1 / (1 - smf.ols(f"x ~ {formula}", table).fit().rsquared))
    assert [term for term, estimate in found.items() if estimate.vif] == ["x", "z"]


def test_a_column_that_is_only_nearly_constant_leaves_r2_uncentred():
    table = groups().assign(x=lambda t: t.x + 1.7e9)
    ours = fit(table, "y", features=["x"], intercept=False)
    x, y = table.x, table.y
    assert ours.exact.metrics["r2"] == approx((x @ y) ** 2 / (x @ x) / (y @ y))
    assert "R² (uncentred)" in metric_names(ours.problem)


def test_a_saved_model_predicts_every_level(tmp_path):
    table, data, model = groups()[["x", "g", "y"]], tmp_path / "data.csv", tmp_path / "model.json"
    table.to_csv(data, index=False)
    command("fit", data, "--no-intercept", "--interactions", "--save", model)
    command("predict", model, data, "-o", tmp_path / "scored.csv")
    want = smf.ols("y ~ x * g", table).fit().fittedvalues.to_numpy()
    assert pd.read_csv(tmp_path / "scored.csv").iloc[:, 3].to_numpy() == approx(want)

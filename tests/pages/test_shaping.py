"""Terms, rows and pictures on the pages, and what becomes of them in links and What if."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from plotly.graph_objects import Figure
from pytest import approx

from tests.core.design.test_formula import table
from tests.core.design.test_rows import gappy
from tests.pages.driver import (
    add_term,
    choose,
    control,
    in_panel,
    open_panel,
    open_tab,
    parcel,
    player,
    press,
    text,
    upload,
    views,
    visit,
)
from tests.support import sample
from thetalab.core import dataset_of
from thetalab.present.charts.data import pair_figure
from thetalab.present.words.numbers import number


def opened(frame, page="linear"):
    app = visit(page)
    upload(app, frame.drop(columns="won").to_csv(index=False))
    return app


def terms(app):
    return player(app)["stage"]["terms"]


@pytest.mark.parametrize(
    ("kind", "parts", "added"),
    [
        ("Power", {"term_column": "a", "term_power": 3}, ["a³"]),
        ("Product", {"term_column": "g", "term_other": "h"}, ["g=v*h=yes", "g=w*h=yes"]),
        ("√x", {"term_column": "p"}, ["sqrt(p)"]),
        ("Step", {"term_column": "a", "knot_of_a": 2.5}, ["(a > 2.5)"]),
        ("Hinge", {"term_column": "b", "knot_of_b": -1.0}, ["hinge(b, -1)"]),
        ("Category", {"term_column": "k"}, ["k=10", "k=11"]),
    ],
)
def test_a_term_is_added_without_syntax_and_undone(kind, parts, added):
    before = terms(app := opened(table()))
    assert [t for t in terms(add_term(app, kind, **parts)) if t not in before] == added
    assert terms(press(app, "Undo")) == before


def test_one_term_of_a_degree_is_removed():
    app = visit("polynomial", data="houses", degree="3")
    in_panel(app, "terms", terms=["size_sqft", "I(size_sqft**3)"])
    assert terms(app) == ["intercept", "size_sqft", "size_sqft³"]


def test_a_bad_formula_stays_to_be_mended_and_changes_nothing():
    before = terms(app := opened(table()))
    in_panel(app, "terms", formula="y ~ a + exp(b)")
    assert "“exp”" in text(app) and terms(app) == before
    assert control(app, "formula").value == "y ~ a + exp(b)"
    in_panel(app, "terms", formula="p ~ a:b")
    assert terms(app) == ["intercept", "a*b"] and "“exp”" not in text(app)


def test_a_link_restores_the_whole_shape_and_what_if_answers_for_it():
    app, frame = opened(gappy()), gappy()
    in_panel(app, "terms", formula="log(y) ~ g + g:b", reference="w", robust=True)
    in_panel(app, "rows", where_0="p > 1", test="k == 2")
    kept = frame.query("p > 1 and k != 2").dropna(subset="g")
    expected = smf.ols("np.log(y) ~ C(g, Treatment('w')) + g:b", kept).fit()
    stage = player(app)["stage"]
    assert stage["exact"]["raw"] == [number(value, 5) for value in expected.params]
    assert "test rows" in parcel(app, "standing")["text"]
    again = visit("linear", **app.query_params)
    upload(again, frame.drop(columns="won").to_csv(index=False))
    assert "damaged" not in text(again) and again.query_params["robust"]
    assert all(player(again)["stage"][name] == stage[name] for name in ("rows", "terms"))
    choose(visit("what_if", app), **{"A category g": "u", "A number b": "1"})
    logged = expected.predict(pd.DataFrame({"g": ["u"], "b": [1.0]})).iloc[0]
    shown = views(app, "answer")[0]["headline"].removeprefix("y: ")
    mean = np.exp(logged) * np.exp(expected.resid).mean()
    assert shown == f"{mean:.{len(shown.partition('.')[2])}f}"


@pytest.mark.parametrize(
    "tab",
    [
        "Suggestions",
        "Coefficients",
        "Residuals",
        "Normal equation",
        "Overfitting",
        "Why scaling matters",
        "Take it away",
    ],
)
def test_every_tab_takes_a_shaped_model(tab):
    app = opened(gappy())
    in_panel(app, "terms", formula="log(y) ~ a:b + C(k) + g:I(a > 2)")
    in_panel(app, "rows", fill=True, test="25%")
    assert "Fitted on 375 of 500" in player(app)["stage"]["rows"]
    app = app if tab in ("Normal equation", "Why scaling matters") else visit("evaluate", app)
    assert "sidebar has other columns" not in text(open_tab(app, tab))


def test_a_model_of_terms_alone_keeps_to_them_in_its_link():
    app = visit("linear", data="houses")
    in_panel(app, "terms", formula="price ~ log(size_sqft)")
    assert terms(visit("linear", **app.query_params)) == ["intercept", "ln(size_sqft)"]


@pytest.mark.parametrize(
    "query",
    [
        {"with": "exp(x)"},
        {"with": "price"},
        {"where": "size_sqft"},
        {"test": "7"},
        {"reference": "9:bedrooms"},
        {"pool": "none"},
    ],
)
def test_a_damaged_shape_in_a_link_is_named(query):
    app = visit("linear", data="houses", **query)
    assert f"stand in for: {next(iter(query))}" in text(app) and terms(app) == [
        "intercept",
        "size_sqft",
    ]


def test_a_feature_that_goes_takes_its_terms_and_its_reference():
    app = opened(table())
    in_panel(app, "terms", formula="y ~ g*a + I(a**2)", reference="v")
    choose(app, features=["a"])
    assert terms(app) == ["intercept", "a", "a²"]


def test_many_features_are_listed_by_strength_searched_and_ticked():
    columns = np.random.default_rng(0).normal(size=(60, 14))
    frame = (
        pd.DataFrame(columns).add_prefix("f").assign(y=columns[:, 12] + 0.1 * columns[:, 3], won=0)
    )
    app = open_panel(opened(frame), "features")
    assert (
        app.sidebar.checkbox[0].label.startswith("f12")
        and "r 1.00" in app.sidebar.checkbox[0].label
    )
    press(app, "None")
    in_panel(app, "features", feature_search="F1")
    press(open_panel(app, "features"), "All")
    in_panel(app, "features", feature_f10=False)
    assert sorted(terms(app)) == ["f1", "f11", "f12", "f13", "intercept"]


def test_a_picture_leads_to_its_fit_with_a_line_for_each_group():
    app = open_tab(visit("data", opened(table())), "Plot")
    choose(app, **{"plot x": "b", "plot colour": "g"})
    stage = player(press(app, "Fit this"))["stage"]
    assert stage["terms"] == ["intercept", "b", "g=v", "g=w"] and stage["notes"]["fit"] == ""
    exact = Figure(stage["figures"]["fit"]).data[-1]
    ends = pd.DataFrame({"b": [x for x in exact.x if x is not None], "g": list("uuvvww")})
    expected = smf.ols("y ~ b + g", table()).fit().predict(ends)
    assert [y for y in exact.y if y is not None] == approx(expected.tolist(), abs=2e-3)


def test_the_correlations_are_those_of_pandas():
    app = open_tab(visit("data", opened(gappy())), "Correlations")
    (cells,) = Figure(json.loads(views(app, "chart")[0]["figure"])).data
    assert np.array(cells.z) == approx(gappy()[list("abpky")].corr().to_numpy(), abs=1e-3)


@pytest.mark.parametrize("colour", [None, "sex", "bill_depth_mm"])
@pytest.mark.parametrize("y", ["body_mass_g", "island"])
@pytest.mark.parametrize("x", ["species", "bill_length_mm"])
def test_each_pair_of_columns_has_a_picture(x, y, colour):
    frame = sample("penguins")
    drawn = Figure(pair_figure(dataset_of(frame), x, y, colour)[0])
    kinds = ["scatter", "box", "bar"]
    assert {trace.type for trace in drawn.data} == {kinds[(x == "species") + (y == "island")]}
    if (x, y, colour) == ("species", "body_mass_g", None):
        assert list(drawn.data[0].median) == frame.groupby(x)[y].median().tolist()


def test_a_default_feature_stays_pooled_and_one_named_in_a_link_is_not():
    frame = table().assign(town=[f"t{k % 24}" for k in range(500)])[["town", "a", "b", "won", "y"]]
    app = opened(frame)
    choose(app, features=["town", "a"])
    assert "town=(other)" in terms(app) and "pooled in town" in player(app)["stage"]["rows"]
    for query, pooled in ((app.query_params, True), ({"data": "upload", "x": "town"}, False)):
        upload(again := visit("linear", **query), frame.drop(columns="won").to_csv(index=False))
        assert ("town=(other)" in terms(again)) == pooled


def test_a_table_of_one_column_offers_no_product():
    upload(app := visit("linear"), "y\n1\n2\n4\n")
    in_panel(app, "terms", term_kind="Product")
    assert "No column can make such a term" in text(app)


def test_a_formula_goes_whole_to_the_polynomial_page_and_not_at_all_to_the_logistic():
    app = opened(table())
    in_panel(app, "terms", formula="log(y) ~ b + a:b - 1")
    assert terms(visit("polynomial", app)) == ["b", "b²", "b*a"]
    assert "times exp of its fitted log" in player(app)["stage"]["exact"]["why"]
    assert terms(visit("logistic", app)) == ["intercept", "b"]


def test_a_column_that_is_only_in_terms_shows_among_the_features_and_can_go():
    app = opened(table())
    in_panel(app, "terms", formula="y ~ a + log(p) + C(k)")
    assert control(app, "features").value == ["a", "p", "k"]
    choose(app, features=["a", "p", "b"])
    assert terms(app) == ["intercept", "a", "b", "ln(p)"]

import numpy as np
import pytest

from tests.pages.driver import (
    choose,
    control,
    open_tab,
    player,
    rerun,
    text,
    upload,
    views,
    visit,
)
from thetalab.core.data.dataset import Numbers
from thetalab.core.data.profile import distribution

MESSY = (
    "Survey\n\ndose;site;effect\n1,5;1;3\n2,5;2;5\n3;1;\n4;2;8\n5;3;99,5\n6;3;12\nTotal;;127,5\n"
)


@pytest.fixture
def app():
    app = visit("data")
    upload(app, MESSY)
    return app


def test_it_says_how_the_file_was_read_and_profiles_each_column(app):
    assert (
        "6 rows of 3 columns: ascii text, semicolon-separated, names in row 3, decimal comma"
        in text(app)
    )
    summary = app.dataframe[0].value.set_index("Column")
    assert summary.Gaps.tolist() == [0, 0, 1]
    assert summary.Correlation["effect"] == pytest.approx(1)


def test_dropped_rows_are_listed_with_their_reasons(app):
    open_tab(app, "Rows")
    choose(app, excluded="8")
    listing = open_tab(app, "Dropped rows").dataframe[0].value
    assert listing.values.tolist() == [
        [6, "Gap in effect"],
        [8, "Excluded by you"],
        [10, "A total or summary"],
    ]
    assert "4 of 5 rows" in player(visit("linear", app))["stage"]["rows"]


def test_overrides_reach_the_fit_and_its_link(app):
    choose(app, categories=["site"])
    visit("linear", app)
    assert player(app)["stage"]["terms"] == ["intercept", "dose", "site=2", "site=3"]
    again = visit("linear", **app.query_params)
    upload(again, MESSY)
    assert player(again)["stage"]["terms"] == player(app)["stage"]["terms"]


def test_an_override_that_fails_changes_nothing(app):
    choose(app, header=2)
    assert "Row 2 is empty" in text(app) and "names in row 3" in text(app)


def test_a_rejected_file_can_be_tried_another_way():
    app = visit("data")
    upload(app, "a,b\n1,2\n3,4\n5,6,7|8\n")
    assert "Row 4 has more" in text(app)
    choose(app, **{"refused header": 4, "refused separator": "pipe"})
    assert "header but no rows" in text(app)
    choose(app, **{"refused header": 0, "refused separator": "tab"})
    assert "4 rows of 1 column:" in text(app)


def test_a_typed_table_is_fitted_beside_its_grid():
    app = open_tab(visit("data"), "Edit, type or paste")
    rerun(next(b for b in app.button if b.label == "Start a new table").click())
    assert "y = 0.33333 + 1.5·x" in text(app) and views(app, "chart")


def test_a_table_with_no_classes_is_explored_as_linear_after_the_logistic_page():
    app = visit("logistic")
    upload(app, "x,y\n" + "".join(f"{k * 1.5},{k * k}\n" for k in range(30)))
    assert "needs a target with classes" in text(app)
    assert control(visit("data", app), "target").value == "y"


@pytest.mark.parametrize("count", [2, 24, 60, 200])
def test_evenly_spread_whole_numbers_have_a_level_histogram(count):
    assert len(set(distribution(Numbers(np.tile(np.arange(3.0, 3 + count), 5))))) == 1

import io
from datetime import datetime

import pandas as pd

from tests.pages.driver import choose, open_tab, rerun, text, upload, views, visit
from tests.support import ROOT


def test_it_answers_for_the_model_fitted_last():
    app = visit("what_if", visit("logistic"))
    choose(app, **{"A number exam_1": 95.0, "A number exam_2": 95.0})
    assert "Chance that admitted is 1: over 99.9%" in text(app) and "likelier class is 1" in text(
        app
    )
    assert len(views(app, "chart")) == 2
    assert "exam_1 = 35.35" in text(open_tab(app, "Goal seek"))


def test_it_shows_descents_prediction_only_where_it_differs():
    assert "Gradient descent" not in text(visit("what_if", visit("linear")))
    assert "Gradient descent" in text(visit("what_if", visit("linear", steps="2")))


def test_dates_and_categories_are_inputs_too():
    app = visit("linear")
    upload(
        app,
        "day,shop,y\n"
        + "".join(
            f"2020-01-{k + 10},{'ab'[k % 2]},{k + 5 * (k % 2) + k % 3 / 9}\n" for k in range(12)
        ),
    )
    open_tab(visit("what_if", app), "A against B")
    choose(app, **{"B category shop": "b"})
    assert "so B is higher" in text(app) and views(app, "chart")
    for tab in ("Each input", "Goal seek", "Take it away"):
        open_tab(app, tab)
    assert "mine-clean-" in app.code[0].value


def test_a_saved_model_opens_and_a_damaged_one_changes_nothing():
    app = visit("what_if")
    content = (ROOT / "tests" / "fixtures" / "model-v1.json").read_bytes()
    for upload_bytes in (content, content[:200]):
        rerun(app.sidebar.file_uploader[1].upload("model.json", upload_bytes))
        assert "model of body_mass_g" in text(app)
    assert "not valid JSON" in text(app)


def test_a_moment_is_shown_with_its_time_of_day():
    app = visit("linear")
    upload(app, "at,y\n" + "".join(f"2020-01-05 {h}:30:15,{h}\n" for h in range(10, 15)))
    assert str(visit("what_if", app).datetime_input[0].value) == "2020-01-05 12:30:15"
    assert "y: 12<" in text(app)
    rerun(app.datetime_input[0].set_value(datetime(2020, 1, 5, 20, 30, 15)))
    assert "y: 20<" in text(app) and "to 2020-01-05 14:30:15" in text(app)


def test_a_file_to_score_has_reading_controls_and_a_preview_as_written():
    app = open_tab(visit("what_if"), "Score a file")
    with pd.ExcelWriter(stream := io.BytesIO()) as book:
        pd.DataFrame({"other": [1]}).to_excel(book, sheet_name="First")
        new = pd.DataFrame({"id": ["00123", "NA"], "size_sqft": [2000, 1500]})
        new.to_excel(book, sheet_name="New", index=False)
    rerun(app.main.file_uploader[0].upload("new.xlsx", stream.getvalue()))
    choose(app, **{"scored sheet": "First"})
    assert "no column “size_sqft”" in text(app)
    choose(app, **{"scored sheet": "New"})
    assert app.dataframe[0].value["id"].tolist() == ["00123", "NA"]

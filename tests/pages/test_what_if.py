import io
import subprocess
import sys
from datetime import datetime

import pandas as pd

from tests.pages.driver import (
    choose,
    control,
    evaluate,
    open_tab,
    press,
    rerun,
    text,
    upload,
    views,
    visit,
)
from tests.support import ROOT, sample


def test_it_answers_for_the_model_fitted_last():
    app = visit("what_if", visit("logistic"))
    choose(app, **{"A number exam_1": "95", "A number exam_2": "95"})
    assert "Chance that admitted is 1: over 99.9%" in text(app) and "likelier class is 1" in text(
        app
    )
    assert len(views(app, "profile")) == 2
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
    assert "y: 12." in text(app)
    rerun(app.datetime_input[0].set_value(datetime(2020, 1, 5, 20, 30, 15)))
    assert "y: 20." in text(app) and "to 2020-01-05 14:30:15" in text(app)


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


def test_a_decimal_comma_is_one_and_an_empty_input_goes_back_to_the_row():
    app, name = visit("what_if", visit("logistic")), "A number exam_1"
    start = control(app, name).value
    choose(app, **{name: "27,5"})
    assert control(app, name).value == "27.5"
    choose(app, **{name: ""})
    assert control(app, name).value == start
    choose(app, **{name: "many"})
    assert "“many” is not a number" in text(app)


def test_it_starts_from_any_row_and_says_why_that_differs():
    app, houses = visit("what_if"), sample("houses")
    choose(app, row="7")
    assert float(control(app, "A number size_sqft").value) == houses.size_sqft[5]
    assert "the average prediction. The largest part is size_sqft" in text(
        open_tab(app, "Why this answer")
    )
    choose(app, row="9999")
    assert "not among those that were fitted" in text(app)


def test_an_interval_below_zero_offers_the_log_target():
    app = visit("linear")
    upload(app, "x,y\n" + "".join(f"{k},{2 ** (k / 6) * (1 + k % 3 / 4):.2f}\n" for k in range(60)))
    assert "never does. With the logarithm, the typical error" in text(visit("what_if", app))
    assert "below 0" not in text(press(app, "Fit the logarithm")) and "ln(y)" in text(app)


def test_separable_classes_get_a_script_that_runs(tmp_path):
    app, content = visit("logistic"), "x,y\n1,0\n2,0\n3,1\n4,1\n"
    upload(app, content)
    (tmp_path / "mine.csv").write_text(content)
    (tmp_path / "fit.py").write_text(evaluate(app, "Take it away").code[0].value, "utf-8")
    ran = subprocess.run([sys.executable, "fit.py"], cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0 and b"'x'" in ran.stdout

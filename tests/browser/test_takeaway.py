import pandas as pd
from playwright.sync_api import expect

from scripts.harness import open_model, settle, upload


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def test_the_report_opens_offline_with_names_as_text(page, address):
    name = "</script><b>x</b>"
    open_model(page, f"{address}/linear")
    upload(page, "t.csv", f"{name},y\n1,2\n2,5\n3,6\n4,9\n".encode())
    page.get_by_role("button", name="Evaluate").click()
    page.get_by_role("tab", name="Take it away").click()
    report = downloaded(page, "Download a report").decode()
    page.goto("about:blank")
    page.context.set_offline(True)
    page.set_content(report)
    expect(page.locator("figure .main-svg").first).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("agree")
    assert (
        f"2.2·{name}" in page.inner_text("main")
        and page.locator("figure .js-plotly-plot").count() == 5
    )


def test_a_file_is_scored_on_the_page(page, address, tmp_path):
    page.goto(f"{address}/what_if")
    page.get_by_role("tab", name="Score a file").click()
    settle(page)
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"size_sqft\n2000\nNA\n"}
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("a prediction for 1 of 2 rows")).to_be_visible()
    (tmp_path / "out.csv").write_bytes(downloaded(page, "Download the predictions"))
    assert pd.read_csv(tmp_path / "out.csv").prediction.round(-2).tolist()[0] == 350_900


def test_the_answer_follows_a_dragged_marker_before_the_server_hears_of_it(page, address):
    page.goto(f"{address}/what_if")
    (chart := page.get_by_role("slider", name="size_sqft").locator(".nsewdrag")).wait_for()
    settle(page)
    answer, typed, box = (
        page.locator(".answer"),
        page.get_by_role("textbox", name="size_sqft"),
        chart.bounding_box(),
    )
    before, value = answer.inner_text(), typed.input_value()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + 40, steps=4)
    dragged = answer.inner_text()
    assert dragged != before and typed.input_value() == value
    page.mouse.up()
    expect(typed).not_to_have_value(value)
    settle(page)
    assert answer.inner_text() == dragged

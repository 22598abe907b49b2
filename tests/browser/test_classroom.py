"""Drawing, lessons that follow a drag, a teacher's own files, and phones."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import SERVE, open_model, server, settle
from tests.browser.support import part
from tests.support import SAMPLES


def within(chart, across, down):
    box = chart.locator(".nsewdrag").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_points_are_drawn_quickly_dragged_removed_and_undone(page, address):
    page.goto(address)
    page.get_by_role("button", name="Draw").first.click()
    expect(part(page, "pen")).to_be_visible()
    settle(page)
    fit, rows = part(page, "fit"), part(page, "rows")
    for across in (0.1, 0.5, 0.9):
        page.mouse.click(*within(fit, across, 0.85), delay=20)
    expect(rows).to_contain_text("all 7 rows")
    settle(page)
    assert fit.evaluate("(chart) => chart._fullLayout.yaxis.range") == [0, 10]
    before = part(page, "exactEquation").inner_text()
    page.mouse.move(*within(fit, 0.9, 0.85))
    page.mouse.down()
    page.mouse.move(*within(fit, 0.9, 0.2), steps=3)
    page.mouse.up()
    expect(part(page, "exactEquation")).not_to_have_text(before)
    settle(page)
    page.mouse.click(*within(fit, 0.9, 0.2))
    expect(rows).to_contain_text("all 6 rows")
    page.get_by_role("button", name="Undo").click()
    expect(rows).to_contain_text("all 7 rows")


def test_drawing_on_a_sample_goes_to_one_copy_with_the_chosen_class(page, address):
    open_model(page, f"{address}/logistic?data=commute")
    part(page, "draw").click()
    page.get_by_role("radio", name="car").check()
    settle(page)
    for across in (0.02, 0.5):
        page.mouse.click(*within(part(page, "fit"), across, 0.98))
    expect(part(page, "rows")).to_contain_text("all 152 rows")
    expect(
        part(page, "fit").locator(".scatterlayer .trace:has(.point)").nth(2).locator(".point")
    ).to_have_count(77)


def test_the_line_follows_the_hand_with_no_word_from_the_server(page, address):
    page.goto(f"{address}/learn?lesson=cost")
    (chart := page.locator(".draggable")).locator(".nsewdrag").wait_for()
    settle(page)
    page.context.set_offline(True)
    page.mouse.move(*within(chart, 0.15, 0.45))
    page.mouse.down()
    page.mouse.move(*within(chart, 0.15, 425 / 550), steps=3)
    expect(page.get_by_role("slider", name="Left end")).to_have_attribute(
        "aria-valuetext", "200,000"
    )
    expect(page.locator(".exhibit > p")).to_contain_text("125,000 + 75·size")


def test_a_downloaded_chart_names_its_pins(page, address):
    open_model(page, f"{address}/linear?data=houses&pin=standard~0.1~5~0~~0~")
    page.evaluate("() => { Plotly.downloadImage = (figure) => { window.downloaded = figure; }; }")
    part(page, "cost").hover()
    part(page, "cost").locator(".modebar-btn").click()
    assert "α 0.1" in page.evaluate(
        "downloaded.data.filter((t) => t.showlegend).map((t) => t.name)"
    )


def test_a_teachers_file_opens_first_and_links_to_it_work(browser, tmp_path):
    (file := tmp_path / "Week 3.csv").write_bytes(
        (SAMPLES / "engel.csv").read_bytes().replace(b"income", b"wage")
    )
    with server((*SERVE[:4], str(file), *SERVE[4:])) as address, browser.new_context() as context:
        page = context.new_page()
        for path, feature in (
            ("linear", "wage"),
            ("linear?data=houses", "size"),
            ("polynomial?data=week-3&degree=3", "wage³"),
        ):
            open_model(page, f"{address}/{path}")
            expect(part(page, "exactEquation")).to_contain_text(feature)
            expect(page).to_have_url(re.compile("data="))


@pytest.fixture
def phone(browser):
    size = {"width": 375, "height": 700}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        yield context.new_page()


def scrolled(page):
    return page.get_by_test_id("stMain").evaluate("(main) => main.scrollTop")


def test_on_a_phone_a_swipe_on_a_chart_scrolls_and_the_slider_stays_in_view(phone, address):
    open_model(phone, f"{address}/linear")
    cost, touch = part(phone, "cost"), phone.context.new_cdp_session(phone)
    cost.scroll_into_view_if_needed()
    (x, y), start = within(cost, 0.5, 0.5), scrolled(phone)
    span = cost.evaluate("(chart) => chart._fullLayout.yaxis.range")
    for k, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
        points = [{"x": x, "y": y - 15 * k}] * (kind != "touchEnd")
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    settle(phone)
    assert (
        scrolled(phone) > start + 50
        and cost.evaluate("(chart) => chart._fullLayout.yaxis.range") == span
    )
    expect(part(phone, "slider")).to_be_in_viewport()


def test_on_a_phone_each_lesson_opens_at_its_top_with_whole_formulas(phone, address):
    phone.goto(f"{address}/learn")
    while True:
        phone.locator(".katex").first.wait_for()
        settle(phone)
        assert scrolled(phone) == 0
        for formula in phone.locator(".katex-display:visible").all():
            assert formula.evaluate("(f) => f.scrollWidth <= f.clientWidth + 2"), (
                formula.inner_text()
            )
        if not (following := phone.get_by_role("button", name="Next")).count():
            break
        title = following.inner_text().removeprefix("Next: ")
        following.tap()
        expect(phone.get_by_role("heading", name=title)).to_be_visible()

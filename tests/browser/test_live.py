import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from scripts.harness import open_model, projector, server, settle, text_box, upload
from scripts.visitor import Visitor
from tests.browser.support import part
from tests.support import random_problem, sample
from thetalab.core import fit
from thetalab.present.words.numbers import number


def moving(page, chart, meta):
    script = "(div, meta) => div.data.find((trace) => trace.meta === meta)"
    page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
    return part(page, chart).evaluate(script, meta)


def hold_slider_at(page, share):
    box = page.get_by_role("slider", name="Learning rate").bounding_box()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()


def descent_column(page):
    return part(page, "theta").locator("td:nth-child(2)").all_inner_texts()


def test_while_dragging_the_verdict_and_theta_belong_to_the_alpha_shown(page, address):
    open_model(page, f"{address}/linear?steps=30")
    seen = set()
    for share in (0.1, 0.45, 0.8, 0.97):
        hold_slider_at(page, share)
        alpha = float(part(page, "alpha").inner_text())
        truth = fit(sample("houses"), features=["size_sqft"], alpha=alpha, steps=30)
        assert descent_column(page) == [number(v) for v in truth.descent.coefficients.values()]
        assert part(page, "verdict").get_attribute("data-verdict") == truth.verdict
        seen.add(truth.verdict)
    assert seen == {"unfinished", "agree", "diverged"}
    assert "alpha" not in page.url


def test_on_release_python_gets_the_value_and_the_charts_stay_mounted(page, address):
    open_model(page, f"{address}/logistic")
    part(page, "fit").locator(".main-svg").first.evaluate("(svg) => { svg.dataset.mark = 1 }")
    hold_slider_at(page, 0.3)
    alpha = part(page, "alpha").inner_text()
    page.mouse.up()
    expect(page.get_by_label("α (alpha)")).to_have_value(alpha)
    settle(page)
    assert part(page, "alpha").inner_text() == alpha
    assert page.locator("[data-mark]").count() == 1


def test_a_typed_alpha_is_used_exactly(page, address):
    open_model(page, f"{address}/linear")
    page.get_by_label("α (alpha)").fill("0.01234")
    page.keyboard.press("Enter")
    expect(part(page, "alpha")).to_have_text("0.01234")
    part(page, "automatic").click()
    expect(part(page, "alpha")).to_have_text("0.3")


def test_play_step_back_and_scrub_by_keyboard(page, address):
    open_model(page, f"{address}/linear?alpha=0.1&steps=20")
    page.get_by_role("slider", name="Iteration").press("Home")
    assert descent_column(page) == ["0", "0"]
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(part(page, "position")).to_have_text("Step 2 of 20")
    truth = fit(sample("houses"), features=["size_sqft"], alpha=0.1, steps=2).descent
    point = moving(page, "contours", "here")
    assert point["x"] + point["y"] == pytest.approx(
        list(truth.scaled_coefficients.values()), rel=1e-2
    )
    assert moving(page, "cost", "here")["y"] == pytest.approx([truth.cost], rel=1e-5)
    page.keyboard.press("Space")
    expect(part(page, "position")).to_have_text("Step 20 of 20")
    part(page, "slow").check()
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    paused = part(page, "position").inner_text()
    page.wait_for_timeout(600)
    assert part(page, "position").inner_text() == paused != "Step 20 of 20"


def test_pins_a_start_and_a_slice_survive_a_reload(page, address):
    open_model(page, f"{address}/polynomial")
    page.get_by_role("button", name="Pin the α ladder").click()
    expect(part(page, "pins").get_by_role("button", name="Unpin")).to_have_count(7)
    page.get_by_role("button", name="Unpin α 0.001").click()
    settle(page)
    part(page, "up").select_option(index=3)
    settle(page)
    box = part(page, "contours").bounding_box()
    page.mouse.click(box["x"] + 110, box["y"] + 90)
    expect(page.get_by_role("button", name="Start from 0")).to_be_visible()
    page.get_by_role("button", name="Pin this run").click()
    expect(page.get_by_role("button", name="own start")).to_be_visible()
    settle(page)
    path, pins = moving(page, "contours", "path"), part(page, "pins").inner_text()
    assert path["x"][0] != 0
    open_model(page, page.url)
    assert (moving(page, "contours", "path")["x"], part(page, "pins").inner_text()) == (
        path["x"],
        pins,
    )
    assert part(page, "cost").evaluate("(div) => div.data.length") == 7 + 3


def test_without_a_sweep_dragging_shows_the_forecast_and_no_stale_answer(page, address):
    rows = np.column_stack(random_problem(0, "logistic", m=30_000))
    open_model(page, f"{address}/logistic")
    upload(page, "big.csv", "\n".join(",".join(map(str, row)) for row in rows.tolist()).encode())
    expect(page.locator(".rows")).to_contain_text("all 30,000 rows")
    hold_slider_at(page, 0.45)
    expect(part(page, "verdict")).to_contain_text("has not run yet")
    expect(part(page, "forecast")).to_contain_text("needs about")
    assert set(descent_column(page)) == {"…"}
    page.mouse.up()
    expect(part(page, "verdict")).to_contain_text("agree")


@pytest.mark.parametrize("name", ["linear", "polynomial", "logistic"])
def test_the_verdict_slider_and_charts_fit_a_projector(page, address, name):
    open_model(page, f"{address}/{name}")
    for piece in ("verdict", "slider", "fit", "cost", "contours", "play"):
        expect(part(page, piece)).to_be_in_viewport(ratio=1)


def test_charts_follow_a_dark_theme_and_download(page, address):
    page.emulate_media(color_scheme="dark")
    open_model(page, f"{address}/linear")
    paper = part(page, "fit").evaluate("(div) => div._fullLayout.paper_bgcolor")
    assert paper in ("#171614", "rgb(23, 22, 20)")
    part(page, "cost").hover()
    with page.expect_download() as download:
        part(page, "cost").locator(".modebar-btn").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_long_work_shows_progress_and_a_changed_control_stops_it(page, address, model):
    X, y = random_problem(0, model, 3_000, 300)
    open_model(page, f"{address}/{model}")
    upload(
        page, "wide.csv", pd.DataFrame(X).add_prefix("c").assign(y=y).to_csv(index=False).encode()
    )
    steps, bar = page.get_by_label("Steps", exact=True), page.locator(".st-key-status")
    steps.fill("1000000")
    steps.press("Enter")
    expect(bar).to_contain_text("of at most 1,000,000")
    steps.fill("7")
    steps.press("Enter")
    expect(part(page, "position")).to_have_text("Step 7 of 7")
    expect(bar).to_have_text("")


def test_on_a_busy_server_playing_and_dragging_ask_for_what_they_need(browser):
    def stay_busy(address):
        visitor, end = Visitor(address), time.monotonic() + 3
        with visitor.closing:
            while time.monotonic() < end:
                visitor.rerun()

    with server() as address, ThreadPoolExecutor() as pool:
        page = projector(browser)
        open_model(page, f"{address}/linear?alpha=0.1")
        list(pool.map(stay_busy, [address] * 5))
        page.get_by_label("Steps", exact=True).fill("30")
        page.keyboard.press("Enter")
        expect(part(page, "position")).to_have_text("Step 30 of 30")
        settle(page)
        hold_slider_at(page, 0.3)
        assert part(page, "verdict").get_attribute("data-verdict") == "waiting"
        page.mouse.up()
        expect(part(page, "position")).to_have_text("Step 30 of 30")
        part(page, "back").click()
        expect(part(page, "position")).to_have_text("Step 29 of 30")
        hold_slider_at(page, 0.97)
        expect(part(page, "verdict")).to_have_attribute("data-verdict", "diverged")
        page.context.close()


@pytest.mark.parametrize(
    "view", ["linear?x=size_sqft", "linear?x=size_sqft&x=bedrooms&x=age_years"]
)
def test_a_new_penalty_draws_what_a_fresh_page_would(page, address, view):
    def drawn():
        shapes = part(page, "fit").locator(".scatterlayer path")
        return shapes.evaluate_all(
            "(all) => all.map((one) => [one.getAttribute('d'), one.getAttribute('transform')])"
        )

    open_model(page, f"{address}/{view}&ridge=40")
    fresh = drawn()
    open_model(page, f"{address}/{view}&ridge=3")
    assert drawn() != fresh
    text_box(page, "Ridge λ").fill("40")
    page.keyboard.press("Enter")
    settle(page)
    assert drawn() == fresh


def test_the_keyboard_applies_a_fix_moves_the_start_and_keeps_its_place(page, address):
    open_model(page, f"{address}/linear?alpha=0.001&steps=30")
    part(page, "fixes").get_by_role("button").press("Enter")
    expect(part(page, "verdict")).to_have_attribute("data-verdict", "agree")
    expect(part(page, "verdict")).to_be_focused()
    part(page, "contours").press("ArrowUp")
    expect(page).to_have_url(re.compile(r"start=0_[1-9]"))
    part(page, "origin").press("Enter")
    expect(part(page, "origin")).to_be_hidden()
    expect(part(page, "contours")).to_be_focused()


def test_a_slow_run_shows_its_first_steps_and_then_its_verdict(page, address):
    open_model(page, f"{address}/logistic")
    page.get_by_label("Steps", exact=True).fill("200000")
    page.keyboard.press("Enter")
    expect(part(page, "headline")).to_contain_text("Descent is running")
    part(page, "play").click()
    expect(part(page, "position")).to_have_text("Step 200,000 of 200,000")
    expect(part(page, "headline")).to_contain_text("agree")

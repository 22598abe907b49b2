"""The steps of docs/teaching.md that need a real browser."""

import re

from playwright.sync_api import expect

from scripts.harness import open_model, settle
from tests.browser.support import part


def test_arrow_keys_step_with_the_arithmetic_open(page, address):
    open_model(page, f"{address}/linear?data=houses&alpha=0.3&steps=20")
    part(page, "scrubber").fill("0")
    page.get_by_text("The arithmetic of this step").click()
    page.keyboard.press("ArrowRight")
    expect(part(page, "arithmeticStep")).to_contain_text("From step 1,")
    expect(part(page, "sums")).to_be_in_viewport()


def test_raising_the_degree_and_playing_keep_the_scaling_automatic_and_the_rows_drawn(
    page, address
):
    open_model(page, f"{address}/logistic?data=ring&degree=1&interactions=0&steps=12")
    expect(part(page, "lost")).to_contain_text("No boundary")
    for degree in (2, 3, 1, 2):
        page.get_by_role("spinbutton", name="Degree").fill(str(degree))
        page.keyboard.press("Enter")
        settle(page)
        expect(part(page, "theta").locator("tr")).to_have_count(1 + 2 * degree)
    assert "scaling" not in page.url
    part(page, "scrubber").fill("0")
    part(page, "play").click()
    expect(part(page, "position")).to_have_text("Step 12 of 12")
    expect(part(page, "fit").locator(".scatterlayer .point")).to_have_count(140)
    expect(
        part(page, "fit").locator(".scatterlayer .js-line:not([style*='stroke-width: 0'])")
    ).to_have_count(2)


def test_play_straight_after_typing_plays_the_new_run(page, address):
    open_model(page, f"{address}/linear?data=houses&alpha=0.01&steps=60")
    part(page, "slow").check()
    page.get_by_label("Steps", exact=True).fill("200")
    part(page, "play").click()
    expect(part(page, "position")).to_have_text(re.compile(r"Step \d of 200"))

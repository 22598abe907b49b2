"""The linear page in Chromium: its first chart and its reruns, against a bare page and by size."""

import sys
import time
from collections.abc import Iterable
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from scripts.harness import chromium, open_model, projector, server, settle, text_box, upload

from .tables import as_csv, problem
from .timing import seconds, times

BARE = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "benchmarks/bare_page.py",
    "--server.headless=true",
    "--server.port",
)
ALPHAS = [k / 100 for k in range(11, 22)]
# From Enter to the animation frame after the one in which every chart has changed.
RACE = """() => {
  const content = () => [...document.querySelectorAll(".js-plotly-plot")]
    .map((chart) => chart.querySelector(".main-svg .trace") && JSON.stringify(chart.data));
  const before = content(), frame = () => new Promise(requestAnimationFrame);
  window.race = new Promise((finish) => addEventListener("keydown", async () => {
    const start = performance.now();
    while (content().filter((now, k) => now && now !== before[k]).length < 3) await frame();
    await frame();
    finish((performance.now() - start) / 1000);
  }, { capture: true, once: true }));
}"""


def first_chart(browser: Browser, address: str) -> float:
    page = projector(browser)
    started = time.perf_counter()
    page.goto(address)
    page.locator(".main-svg").first.wait_for(timeout=60_000)
    elapsed = time.perf_counter() - started
    page.context.close()
    return elapsed


def rerun(page: Page, label: str, values: Iterable[float]) -> float:
    """From Enter in a box until all three charts have changed."""
    found = []
    for value in values:
        text_box(page, label).fill(str(value))
        page.evaluate(RACE)
        page.keyboard.press("Enter")
        found.append(page.evaluate("race"))
        settle(page)
    return median(found)


def controls(page: Page, address: str, m: int) -> dict[str, float]:
    open_model(page, f"{address}/linear")
    upload(page, "t.csv", as_csv(np.column_stack(problem(m, 20)).round(3)))
    page.get_by_text(f"all {m:,} rows").wait_for(timeout=60_000)
    # Few enough steps that the fit itself depends on each setting.
    found = {"steps": rerun(page, "Steps", range(2, 13)), "α": rerun(page, "α (alpha)", ALPHAS)}
    found["momentum"] = rerun(page, "Momentum β", [alpha * 2 for alpha in ALPHAS])
    found["λ"] = rerun(page, "Ridge λ", [k * m / 10 for k in range(1, 12)])
    return found | {"batch size": rerun(page, "Rows in a batch (1 is stochastic)", range(30, 41))}


def table() -> list[list[str]]:
    with server() as ours, server(BARE) as bare, chromium() as browser:
        plain, first = (
            median(first_chart(browser, a) for _ in range(3)) for a in (bare, f"{ours}/linear")
        )
        page = projector(browser)
        page.goto(bare)
        page.locator(".main-svg").first.wait_for()
        settle(page)
        floor = rerun(page, "α (alpha)", ALPHAS)
        short, long = (controls(projector(browser), ours, m) for m in (100, 1_000_000))
    rows = [
        ["", "Bare page", "Theta Lab", "Over the bare page", "On 1,000,000 rows", "Over 100 rows"],
        ["First chart", seconds(plain), seconds(first), times(first / plain), "", ""],
    ]
    for name, taken in short.items():
        by_size = [seconds(long[name]), times(long[name] / taken)]
        rows.append([f"New {name}", seconds(floor), seconds(taken), times(taken / floor), *by_size])
    return rows

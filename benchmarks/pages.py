"""The linear page in Chromium: its first chart and its reruns, against a bare page and by size."""

import sys
import time
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from scripts.harness import chromium, open_model, projector, server, settle, upload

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


def rerun(page: Page, label: str, values: list[float]) -> float:
    """From Enter in a box until all three charts have changed."""
    found = []
    for value in values:
        page.get_by_label(label).fill(str(value))
        page.evaluate(RACE)
        page.keyboard.press("Enter")
        found.append(page.evaluate("race"))
        settle(page)
    return median(found)


def table() -> list[list[str]]:
    alphas, ridges = [k / 100 for k in range(11, 22)], range(1, 12)
    with server() as ours, server(BARE) as bare, chromium() as browser:
        opening = [
            median(first_chart(browser, a) for _ in range(3)) for a in (bare, f"{ours}/linear")
        ]
        page = projector(browser)
        page.goto(bare)
        page.locator(".main-svg").first.wait_for()
        plain, found = rerun(page, "α (alpha)", alphas), []
        for m in (100, 1_000_000):
            open_model(page, f"{ours}/linear")
            upload(page, "t.csv", as_csv(np.column_stack(problem(m, 5)).round(3)))
            page.get_by_text(f"all {m:,} rows").wait_for(timeout=60_000)
            # Few enough that the fit itself depends on α.
            page.get_by_label("Steps", exact=True).fill("12")
            page.keyboard.press("Enter")
            settle(page)
            found.append(
                [
                    rerun(page, "α (alpha)", alphas),
                    rerun(page, "Ridge λ", [r * m / 10 for r in ridges]),
                ]
            )
    pairs = {
        ("First chart", "the bare page"): opening,
        ("New α", "the bare page"): [plain, found[0][0]],
        ("New λ, which redoes the slider's runs", "the bare page"): [plain, found[0][1]],
        ("New α, 1,000,000 × 5", "100 rows"): [found[0][0], found[1][0]],
        ("New λ, 1,000,000 × 5", "100 rows"): [found[0][1], found[1][1]],
    }
    body = ([*names, seconds(a), seconds(b), times(b / a)] for names, (a, b) in pairs.items())
    return [["What", "Against", "Its time", "Theta Lab", "Time taken"], *body]

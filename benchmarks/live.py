"""Dragging α and the lessons' sliders, and playing a run, in Chromium."""

from statistics import median

from playwright.sync_api import Page

from scripts.harness import chromium, open_model, projector, server, settle
from thetalab.ui.screens.lessons.catalogue import LESSONS

VIEWS = {
    "Line": "linear",
    "Curve": "polynomial",
    "Boundary": "logistic",
    "Ring boundary": "logistic?data=ring",
    "Three regions": "logistic?data=commute",
    "Plane": "linear?data=houses&x=size_sqft&x=bedrooms",
    "Predicted against actual": "linear?data=penguins&x=species&x=sex&x=bill_length_mm",
}

# The second animation frame after an input starts once the first has been painted.
DRAG = """async () => {
  const slider = document.querySelector(".track input, .exhibit [type=range]");
  const frame = () => new Promise(requestAnimationFrame), times = [];
  for (let k = 0; k <= slider.max; k++) {
    await new Promise((resolve) => setTimeout(resolve, 40));
    const start = performance.now();
    slider.value = k;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await frame();
    await frame();
    times.push(performance.now() - start);
  }
  return times;
}"""

PLAY = """async () => {
  const play = document.querySelector("[data-part=play]");
  const start = performance.now();
  play.click();
  while (play.ariaLabel === "Pause") await new Promise(requestAnimationFrame);
  const frames = Number(document.querySelector("[data-part=scrubber]").max);
  return 1000 * frames / (performance.now() - start);
}"""


def measure(page: Page, address: str) -> tuple[float, float]:
    open_model(page, address)
    rate = median(page.evaluate(PLAY) for _ in range(3))
    settle(page)
    return median(page.evaluate(DRAG)), rate


def table() -> list[list[str]]:
    rows = [["View", "Input to paint, median", "Playback"]]
    with server() as address, chromium() as browser:
        for name, path in VIEWS.items():
            page = projector(browser)
            latency, rate = measure(page, f"{address}/{path}")
            page.close()
            rows.append([name, f"{latency:.0f} ms", f"{rate:.0f} frames/s"])
        page, lessons = projector(browser), {}
        for lesson in LESSONS:
            if any(not isinstance(control.default, str) for control in lesson.controls):
                page.goto(f"{address}/learn?lesson={lesson.slug}")
                page.locator(".exhibit .main-svg").first.wait_for()
                settle(page)
                lessons[lesson.slug] = median(page.evaluate(DRAG))
    slowest = max(lessons, key=lessons.__getitem__)
    rows.append(["The middle lesson", f"{median(lessons.values()):.0f} ms", ""])
    return [*rows, [f"The slowest lesson (`{slowest}`)", f"{lessons[slowest]:.0f} ms", ""]]

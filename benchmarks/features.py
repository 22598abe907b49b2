"""Each part of the dashboard in Chromium, on tables of several shapes."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from scripts.harness import chromium, open_model, projector, server, settle, text_box

from .tables import as_csv, problem, with_categories
from .timing import seconds

# The page, rows, numeric features and levels of each category.
TABLES = {
    "100 × 2": ("linear", 100, 2, ()),
    "10,000 × 200": ("linear", 10_000, 200, ()),
    "100,000 × 20": ("linear", 100_000, 20, ()),
    "1,000,000 × 20": ("linear", 1_000_000, 20, ()),
    "300,000 × 5, categories of 4 and 18": ("linear", 300_000, 5, (4, 18)),
    "200,000 × 6, degree 2": ("polynomial", 200_000, 6, ()),
    "logistic, 100,000 × 20": ("logistic", 100_000, 20, ()),
}
TABS = (
    *("Normal equation", "Why scaling matters", "Evaluate page"),
    *("What matters", "Coefficients", "Residuals", "Classification", "Overfitting", "Take it away"),
)
# From the next input to the end of the last script run after it.
CLOCK = """() => {
  window.clock?.observer.disconnect();
  const app = document.querySelector("[data-testid=stApp]"), clock = window.clock = {};
  for (const type of ["click", "keydown", "change"]) {
    addEventListener(type, () => { clock.start ??= performance.now(); }, true);
  }
  clock.observer = new MutationObserver(() => {
    clock.end = app.dataset.testScriptState === "notRunning" ? performance.now() : null;
  });
  clock.observer.observe(app, { attributeFilter: ["data-test-script-state"] });
  const player = document.querySelector(".player"), before = player?.textContent;
  const watch = () => {
    if (player.textContent !== before) clock.first = performance.now();
    else if (window.clock === clock) requestAnimationFrame(watch);
  };
  if (player) watch();
}"""


def clocked(page: Page, act: Callable[[], object]) -> float:
    page.evaluate(CLOCK)
    act()
    page.wait_for_function("clock.end", timeout=300_000)
    settle(page)
    assert not page.locator("[data-testid=stException], .notice.error").count()
    return page.evaluate("clock.end - clock.start") / 1000


def tour(page: Page, file: Path) -> Iterator[tuple[str, float]]:
    chooser = page.locator("[data-testid=stSidebar] input[type=file]")
    yield "Upload, read and fit", clocked(page, lambda: chooser.set_input_files(file))
    for name, label, value in (("New α", "α (alpha)", "0.11"), ("New λ", "Ridge λ", "2")):
        text_box(page, label).fill(value)
        yield f"{name}, all", clocked(page, lambda: page.keyboard.press("Enter"))
        yield f"{name}, first picture", page.evaluate("clock.first - clock.start") / 1000
    text_box(page, "Ridge λ").fill("0")
    clocked(page, lambda: page.keyboard.press("Enter"))
    for name in TABS:
        role = "link" if name.endswith(" page") else "tab"
        if (way := page.get_by_role(role, name=name.removesuffix(" page"))).count():
            yield name, clocked(page, way.click)
    for name in ("What if", "Data"):
        yield f"{name} page", clocked(page, page.get_by_role("link", name=name).click)


def table() -> list[list[str]]:
    found = []
    with server() as address, chromium() as browser, TemporaryDirectory() as folder:
        # The first tour is not kept: it pays for the server's imports.
        for bench, m, n, levels in (TABLES["100 × 2"], *TABLES.values()):
            X, y = problem(m, n, "logistic" if bench == "logistic" else "linear")
            (file := Path(folder) / "table.csv").write_bytes(
                as_csv(with_categories(X, levels).assign(y=y).round(5))
            )
            page = projector(browser)
            open_model(page, f"{address}/{bench}")
            found.append(dict(tour(page, file)))
            page.context.close()
    typed = (f"New {name}, {part}" for name in "αλ" for part in ("first picture", "all"))
    names = ["Upload, read and fit", *typed, *TABS, "What if page", "Data page"]
    body = ([name, *(seconds(f[name]) if name in f else "" for f in found[1:])] for name in names)
    return [["", *TABLES], *body]

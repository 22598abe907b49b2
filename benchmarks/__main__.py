"""Run the benchmarks and write their tables into the docs: python -m benchmarks [SUITE]..."""

import importlib
import re
import sys

from scripts.harness import ROOT

# A suite is a module with `table()`, and its place in the docs is marked with its name.
SLOT = re.compile(r"(<!-- benchmark: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown(rows: list[list[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([head, "|---" * len(rows[0]) + "|\n", *body])


def refill(slot: re.Match[str]) -> str:
    opening, suite, closing = slot.groups()
    if sys.argv[1:] and suite not in sys.argv[1:]:
        return slot.group()
    rows = importlib.import_module(f"benchmarks.{suite}").table()
    if rows is None:
        print(f"{suite}: skipped, for want of its reference data")
        return slot.group()
    table = markdown(rows)
    print(f"{suite}\n{table}", flush=True)
    return opening + table + closing


if __name__ == "__main__":
    for page in sorted((ROOT / "docs").glob("*.md")):
        if (fresh := SLOT.sub(refill, before := page.read_text("utf-8"))) != before:
            page.write_text(fresh, "utf-8")

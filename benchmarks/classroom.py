"""Sixty visitors on one server, each with an upload, changing a setting every five seconds."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import psutil

from scripts.harness import SERVE, free_port, running
from scripts.visitor import Visitor

from .tables import problem
from .timing import seconds

VISITORS, PERIOD = 60, 5.0
DURATION = float(os.environ.get("CLASS_SECONDS", 300))
# For the last fifth, one more visitor runs the most steps allowed, on 1,000 terms.
HEAVY_FROM = 0.8


def own_file(k: int, m: int, n: int = 3) -> bytes:
    X, y = problem(m, n)
    frame = pd.DataFrame(X, columns=[f"pupil{k}_{j}" for j in range(n)]).assign(y=y)
    return frame.round(3).to_csv(index=False).encode()


def attend(visitor: Visitor, k: int, start: float) -> list[tuple[float, float]]:
    """When each change was made, and how long its answer took."""
    random, waits = np.random.default_rng(k), []
    for moment in np.arange(PERIOD * k / VISITORS, DURATION, PERIOD):
        time.sleep(max(0, start + moment - time.monotonic()))
        label, value = [
            ("α (alpha)", f"{random.uniform(0.02, 0.9):.3f}"),
            ("Steps", str(random.integers(50, 1500))),
            ("Ridge λ", f"{random.uniform(0, 9):.2f}"),
        ][random.integers(3)]
        waits.append((moment, visitor.choose(label, value)))
        assert set(re.findall(r"pupil(\d+)_", visitor.player)) == {str(k)}
    return waits


def hog(address: str, start: float) -> None:
    visitor, content = Visitor(address), own_file(99, 2000, 1000)
    time.sleep(max(0, start + HEAVY_FROM * DURATION - time.monotonic()))
    visitor.upload("wide.csv", content)
    visitor.choose("Steps", "1000000")


def table() -> list[list[str]]:
    address, memory = f"http://127.0.0.1:{(port := free_port())}", []
    with ThreadPoolExecutor(VISITORS + 1) as pool, running([*SERVE, str(port)], port) as pid:
        visitors = [Visitor(address) for _ in range(VISITORS)]
        for k, visitor in enumerate(visitors):
            visitor.upload(f"{k}.csv", own_file(k, 200 + 30 * k))
        start = time.monotonic()
        lessons = [pool.submit(attend, visitor, k, start) for k, visitor in enumerate(visitors)]
        heavy = pool.submit(hog, address, start)
        for fifth in range(1, 6):
            time.sleep(max(0, start + fifth * DURATION / 5 - time.monotonic()))
            memory.append(psutil.Process(pid).memory_info().rss)
        moments, waits = np.vstack([lesson.result() for lesson in lessons]).T
        if heavy.done():
            heavy.result()
    rows = [["Minute", "Changes", "Median", "p95", "Server memory"]]
    for fifth, used in enumerate(memory):
        some = waits[moments // (DURATION / 5) == fifth]
        name = f"{fifth + 1}{', beside a heavy job' * (fifth == 4)}"
        rows.append(
            [
                name,
                str(len(some)),
                *map(seconds, np.percentile(some, [50, 95])),
                f"{used / 1e6:,.0f} MB",
            ]
        )
    return rows

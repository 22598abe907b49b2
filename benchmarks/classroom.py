"""A class on one server. Each has an upload, and types, drags, plays, evaluates and reloads."""

import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import psutil

from scripts.harness import SERVE, free_port, running
from scripts.visitor import Visitor

from .tables import as_csv, problem
from .timing import seconds

VISITORS, PERIOD = 200, 15.0
MINUTE = float(os.environ.get("CLASS_MINUTE", 60))
QUIET_MINUTES = 3
# After those, one more visitor a minute goes to a limit, and asks for the most steps allowed.
HEAVY = {
    "2,000 terms": ("linear", 3_000, 2_000),
    "logistic on a 190 MB upload": ("logistic", 1_120_000, 20),
}
MINUTES = QUIET_MINUTES + len(HEAVY)


def own_file(k: int, m: int, n: int = 3, model: str = "linear") -> bytes:
    X, y = problem(m, n, model)
    return as_csv(pd.DataFrame(X).add_prefix(f"pupil{k}_").assign(y=y).round(5))


def enrol(address: str) -> list[Visitor]:
    visitors = [Visitor(address) for _ in range(VISITORS)]
    for k, visitor in enumerate(visitors):
        visitor.upload(f"{k}.csv", own_file(k, 200 + 9 * k))
    return visitors


def change(visitor: Visitor, random: np.random.Generator) -> None:
    """One thing that a student does. From Evaluate, that is to come back."""
    what = random.choice(
        ["type", "drag", "play", "evaluate", "reload"], p=[0.35, 0.3, 0.2, 0.1, 0.05]
    )
    if visitor.page != "linear":
        visitor.go("linear")
    elif what == "drag":
        ticks = json.loads(visitor.views["player"][1]["ticks"])
        visitor.act(type="alpha", alpha=random.choice([tick["alpha"] for tick in ticks]))
    elif what == "play":
        visitor.act(type="frames")
    elif what == "evaluate":
        visitor.go("evaluate")
    elif what == "reload":
        visitor.reload()
    else:
        type_a_setting(visitor, random)


def type_a_setting(visitor: Visitor, random: np.random.Generator) -> None:
    changes = [
        ("α (alpha)", f"{random.uniform(0.02, 0.9):.3f}"),
        ("Steps", str(random.integers(50, 1500))),
        ("Ridge λ", f"{random.uniform(0, 9):.2f}"),
    ]
    visitor.choose(*changes[random.integers(3)])


def wait_until(moment: float) -> None:
    time.sleep(max(0, moment - time.time()))


def attend(visitor: Visitor, k: int, start: float) -> list[tuple[float, float]]:
    """When each change was due, and how long after that its answer came."""
    random, waits = np.random.default_rng(k), []
    for moment in np.arange(PERIOD * k / VISITORS, MINUTES * MINUTE, PERIOD):
        wait_until(start + moment)
        change(visitor, random)
        waits.append((moment, time.time() - start - moment))
        assert set(re.findall(r"pupil(\d+)_", visitor.views["player"][1]["stage"])) == {str(k)}
    return waits


def hog(address: str, job: str, content: bytes) -> None:
    visitor = Visitor(address, HEAVY[job][0])
    visitor.upload("heavy.csv", content)
    visitor.choose("Steps", "1000000")


def table() -> list[list[str]]:
    address, memory = f"http://127.0.0.1:{(port := free_port())}", []
    files = {job: own_file(99, m, n, model) for job, (model, m, n) in HEAVY.items()}
    jobs = [None] * QUIET_MINUTES + list(HEAVY)
    with ThreadPoolExecutor(VISITORS) as pool, running([*SERVE, str(port)], port) as pid:
        visitors = enrol(address)
        start = time.time()
        lessons = [pool.submit(attend, visitor, k, start) for k, visitor in enumerate(visitors)]
        for minute, job in enumerate(jobs, 1):
            if job:
                # In its own process, so that sending its file delays no other visitor's clock.
                heavy = get_context("spawn").Process(target=hog, args=(address, job, files[job]))
                heavy.start()
            wait_until(start + minute * MINUTE)
            memory.append(psutil.Process(pid).memory_info().rss)
            if job:
                assert heavy.is_alive(), "The heavy job ended early."
                heavy.terminate()
        moments, waits = np.vstack([lesson.result() for lesson in lessons]).T
    rows = [["Minute", "Actions", "Median", "p95", "Longest", "Server memory"]]
    for minute, (job, used) in enumerate(zip(jobs, memory, strict=True)):
        some = waits[moments // MINUTE == minute]
        name = f"{minute + 1}, beside {job}" if job else str(minute + 1)
        spread = map(seconds, np.percentile(some, [50, 95, 100]))
        rows.append([name, str(len(some)), *spread, f"{used / 1e6:,.0f} MB"])
    return rows

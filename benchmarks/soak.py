"""The classroom's actions with no pause between them, to see where the server's memory settles."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from scripts.harness import SERVE, free_port, running
from scripts.visitor import Visitor

from .classroom import change, enrol

ROUNDS, CHANGES = 6, 8


def table() -> list[list[str]]:
    def work(visitor: Visitor) -> None:
        for _ in range(CHANGES):
            change(visitor, random)

    port, random, memory = free_port(), np.random.default_rng(0), []
    with ThreadPoolExecutor(4) as pool, running([*SERVE, str(port)], port) as pid:
        visitors = enrol(f"http://127.0.0.1:{port}")
        for _ in range(ROUNDS):
            list(pool.map(work, visitors))
            memory.append(f"{psutil.Process(pid).memory_info().rss / 1e6:,.0f} MB")
    counts = (str(CHANGES * k) for k in range(1, ROUNDS + 1))
    return [["Actions by each visitor", *counts], ["Server memory", *memory]]

"""Timing, and times as text."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any


def timed(work: Callable[[], Any], budget: float = 2.0) -> tuple[float, Any]:
    """The median seconds of as many runs as fit the budget, and the result."""
    time.sleep(0.3)  # Lets the previous contender's BLAS threads stop spinning.
    times: list[float] = []
    while sum(times) < budget and len(times) < 25:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return median(times), result


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def times(ratio: float) -> str:
    return f"{ratio:.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"


def cold(work: Callable[..., Any], *tables: Any, rounds: int = 5) -> tuple[float, Any]:
    """The median of single calls, each on fresh copies and after a rest, as a user makes them."""
    times = []
    for _ in range(rounds):
        copies = [table.copy() for table in tables]
        time.sleep(0.2)
        started = time.perf_counter()
        result = work(*copies)
        times.append(time.perf_counter() - started)
    return median(times), result

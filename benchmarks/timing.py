"""Timing, and the seeded tables that are timed."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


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


def problem(m: int, n: int, model: str = "linear") -> tuple[Array, Array]:
    """Mildly correlated features in NumPy's default row-major layout, and a noisy target."""
    random = np.random.default_rng([m, n])
    X = random.normal(size=(m, n)) + 0.3 * random.normal(size=(m, 1))
    signal = 0.5 + X @ random.normal(size=n) * 2 / np.sqrt(n)
    if model == "linear":
        return X, signal + random.normal(size=m)
    return X, (signal + random.logistic(size=m) > 0).astype(np.float64)

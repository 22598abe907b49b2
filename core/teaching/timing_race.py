"""Textbook descent against the textbook normal equation, timed on this machine as n grows."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np

from thetalab.core.base import Vector

ROWS = 5_000
WIDTHS = 2 ** np.arange(3, 13)
SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Race:
    """Seconds for the first few of `WIDTHS`: as many as there was time for."""

    steps: int
    descent: Vector
    normal_equation: Vector

    def at(self, steps: int) -> "Race":
        """Every step takes as long as any other."""
        return Race(steps, self.descent * steps / self.steps, self.normal_equation)

    def projected(self) -> tuple[Vector, Vector]:
        """kmn and mn² + n³ at every width, each scaled to meet its last measurement."""
        n, last = WIDTHS.astype(np.float64), len(self.descent) - 1
        cubic = ROWS * n**2 + n**3
        return self.descent[-1] * n / n[last], self.normal_equation[-1] * cubic / cubic[last]


def race(steps: int, seconds: float = SECONDS) -> Race:
    random, times, began = np.random.default_rng(0), [], perf_counter()
    for n in WIDTHS.tolist():
        X, y, theta = random.random((ROWS, n)), random.random(ROWS), np.zeros(n)
        started = perf_counter()
        for _ in range(steps):
            theta = theta - X.T @ (X @ theta - y) / (ROWS * n)
        halfway = perf_counter()
        np.linalg.inv(X.T @ X) @ (X.T @ y)
        times.append((halfway - started, perf_counter() - halfway))
        # Doubling n costs descent twice as much, and the normal equation up to eight times.
        if perf_counter() - began + 2 * times[-1][0] + 8 * times[-1][1] > seconds:
            break
    descent, normal_equation = np.array(times).T
    return Race(steps, descent, normal_equation)

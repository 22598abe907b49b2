"""Gradient descent: one loop for every model, and a record of where it went."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from time import perf_counter
from typing import TypeVar

import numpy as np

from .arrays import Indices, Mask, Matrix, Vector
from .curvature import round_down
from .limits import MAX_STEPS, STEPS_THAT_CANNOT_SETTLE
from .problem import Problem
from .refusal import Refusal
from .rules import Direction, Rule
from .sharing import one_blas_thread

T = TypeVar("T")
Progress = Callable[[int, int], object]
"""Told the steps done and the most there may be. It may raise to stop the work."""

# An automatic run goes on to a hundredth of the tolerance, so that the digits shown match.
SETTLED = 0.01
# A run has blown up once J has grown this many times: plainly, or to the edge of a double.
BLOWN_UP_AUTOMATIC = 1e6
BLOWN_UP_TYPED = 1e100
SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Descent:
    """How to descend. None leaves the choice to Theta Lab."""

    alpha: float | None = None
    steps: int | None = None
    rule: Rule = field(default_factory=Rule)
    start: tuple[float, ...] | None = None
    """θ at step 0, in the units that descent works in. None is 0."""

    def __post_init__(self) -> None:
        if self.alpha is not None and not (math.isfinite(self.alpha) and self.alpha > 0):
            raise Refusal(f"The learning rate α must be a number above 0, not {self.alpha:g}.")
        if self.steps is not None and self.steps not in range(MAX_STEPS + 1):
            raise Refusal(
                f"Steps must be a whole number from 0 to {MAX_STEPS:,}, not {self.steps}."
            )

    def rate(self, problem: Problem) -> float:
        if self.alpha is not None:
            return self.alpha
        if self.rule.batch is None or not self.rule.noisy(problem.design.m):
            return problem.automatic_alpha
        # A few rows curve far more steeply than their average does.
        share = min(1, self.rule.batch / (10 * problem.coordinates.size))
        return round_down(problem.automatic_alpha * share)

    def most_steps(self, problem: Problem) -> int:
        if self.steps is not None:
            return int(self.steps)
        noisy = self.rule.noisy(problem.design.m)
        return STEPS_THAT_CANNOT_SETTLE if noisy else problem.automatic_cap

    def origin(self, problem: Problem) -> Vector:
        size = problem.coordinates.size
        if self.start is None:
            return np.zeros(size)
        if len(self.start) != size or not all(abs(value) < 1e100 for value in self.start):
            raise Refusal(f"The starting θ must be {size} finite numbers, one for each parameter.")
        return np.array(self.start, dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Run:
    """A descent at some of its steps: every early one, then ever fewer, and the last few."""

    alpha: float
    steps: Indices
    theta: Matrix
    direction: Matrix
    """What α multiplies in the update from each recorded θ: for plain descent, the gradient."""
    cost: Vector
    blew_up: bool
    seconds: float


def iterate(direction: Direction, alpha: Matrix, theta: Matrix) -> Iterator[tuple[Matrix, Matrix]]:
    """θ at step 0, 1, 2, …, each with the direction that leads on from it."""
    while True:
        gradient = direction(theta)
        yield theta, gradient
        theta = theta - alpha * gradient


@one_blas_thread()
def descend(
    problem: Problem, descent: Descent, alphas: Sequence[float], progress: Progress | None = None
) -> list[Run]:
    """One run for each α, all advanced together."""
    objective, origin = problem.objective, descent.origin(problem)
    automatic = descent.steps is None
    gauge = problem.gauge if automatic else None
    marks = _marks(descent.most_steps(problem))
    start = np.tile(origin, (len(alphas), 1))
    # A logistic step is bounded, so however far J climbs it can come back; only overflow ends it.
    growth = BLOWN_UP_AUTOMATIC if automatic and not problem.logistic else BLOWN_UP_TYPED
    ceiling = growth * objective.cost(np.stack([origin, 0 * origin])).max()

    started = perf_counter()
    alpha = np.outer(alphas, np.ones(len(origin)))
    iterates = iterate(descent.rule.direction(objective), alpha, start)
    if progress:
        iterates = _reporting(iterates, progress, marks[-1])
    record: list[tuple[Matrix, Matrix]] = []
    done = np.zeros(len(alphas), dtype=bool)
    with np.errstate(all="ignore"):
        for gap in np.diff(marks, prepend=-1).tolist():
            record.append(next(islice(iterates, gap - 1, None)))
            theta = record[-1][0]
            if gauge:
                distance = gauge.distance(theta)
                done |= (distance <= SETTLED) | ~np.isfinite(distance)
            if (gauge and done.all()) or (gap > 64 and not np.isfinite(theta).any()):
                break
        pace = (perf_counter() - started) / max(marks[len(record) - 1], 1)
        thetas, directions = np.array(record).transpose(1, 2, 0, 3)
        runs = []
        for rate, theta, direction in zip(alphas, thetas, directions, strict=True):
            end = _count_until(gauge.distance(theta) <= SETTLED) + 1 if gauge else len(theta)
            cost = objective.cost(theta[:end])
            blown = _count_until(~(cost <= ceiling))
            end = min(len(cost), blown + int(blown < len(cost) and cost[blown] < 1e250))
            steps = np.array(marks[:end])
            kept = (theta[:end], direction[:end], cost[:end])
            runs.append(Run(rate, steps, *kept, blown < len(cost), pace * marks[end - 1]))
    return runs


def _reporting(iterates: Iterator[T], progress: Progress, most: int) -> Iterator[T]:
    reported = perf_counter()
    for step, item in enumerate(iterates):
        yield item
        if perf_counter() > reported + SECONDS_BETWEEN_REPORTS:
            progress(step, most)
            reported = perf_counter()


def _marks(steps: int) -> list[int]:
    """The steps to record. Gaps are odd, so that a zigzag is seen from both sides."""
    marks = [0]
    while marks[-1] < steps:
        marks.append(marks[-1] + (min(marks[-1] // 24, 2_000) | 1))
    return sorted({*marks[:-1], *range(max(steps - 4, 0), steps + 1)})


def _count_until(stop: Mask) -> int:
    return int(stop.argmax()) if stop.any() else len(stop)

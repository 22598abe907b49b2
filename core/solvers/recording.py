"""Keeping some of descent's steps: every early one, then ever fewer, and the last few."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from thetalab.core.base import Indices, Mask, Matrix, Vector, task
from thetalab.core.families import Objective

from .stopping import Stopping

SECONDS_BETWEEN_REPORTS = 0.05
# A run of fixed length is not worth checking for overflow before this step.
STEPS_BEFORE_CHECKS = 1_500


@dataclass(frozen=True, eq=False)
class Run:
    alpha: float
    steps: Indices
    theta: Matrix
    direction: Matrix
    """What α multiplies in the update from each recorded θ: for plain descent, the gradient."""
    cost: Vector
    blew_up: bool
    seconds: float


@dataclass(frozen=True, eq=False)
class Recording:
    """Of several runs that were advanced together."""

    steps: list[int]
    states: list[tuple[Matrix, Matrix]]
    seconds_a_step: float

    def runs(self, alphas: Sequence[float], objective: Objective, stopping: Stopping) -> list[Run]:
        runs, (paths, directions) = [], np.array(self.states).transpose(1, 2, 0, 3)
        for alpha, theta, direction in zip(alphas, paths, directions, strict=True):
            cost, blew_up = stopping.end_of(theta, objective)
            end = len(cost)
            steps, seconds = np.array(self.steps[:end]), self.seconds_a_step * self.steps[end - 1]
            runs.append(Run(alpha, steps, theta[:end], direction[:end], cost, blew_up, seconds))
        return runs


def record(iterates: Iterator[tuple[Matrix, Matrix]], stopping: Stopping) -> Recording:
    marks, states = _marks(stopping.steps), list[tuple[Matrix, Matrix]]()
    started = reported = perf_counter()
    done: Mask | bool = False
    with task("descent", stopping.steps) as advance:
        for step, state in enumerate(iterates):
            if step == marks[len(states)]:
                states.append(state)
                if stopping.agreement or step > STEPS_BEFORE_CHECKS:
                    done = done | stopping.is_done(state[0])
                if step == stopping.steps or (done is not False and np.all(done)):
                    break
            if perf_counter() > reported + SECONDS_BETWEEN_REPORTS:
                advance(step)
                reported = perf_counter()
    return Recording(marks[: len(states)], states, (perf_counter() - started) / max(step, 1))


def _marks(steps: int) -> list[int]:
    """The steps to record. Gaps are odd, so that a zigzag is seen from both sides."""
    marks = [0]
    while marks[-1] < steps:
        marks.append(marks[-1] + (min(marks[-1] // 24, 2_000) | 1))
    return sorted({*marks[:-1], *range(max(steps - 4, 0), steps + 1)})

"""How to descend. An update rule says which direction the one loop steps against."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from thetalab.core.base import MAX_STEPS, Indices, Matrix, Refusal, Vector, setting
from thetalab.core.families import Objective

Direction = Callable[[Matrix], Matrix]


@dataclass(frozen=True)
class Rule:
    momentum: float = setting(float, 0.0, "Momentum β, below 1.")
    """In v ← βv + gradient, θ ← θ − αv."""
    batch: int | None = setting(int, None, "Rows to a step: 1 is stochastic, and automatic is all.")
    seed: int = setting(int, 0, "Seed of the batches' order.")

    def __post_init__(self) -> None:
        if not 0 <= self.momentum < 1:
            raise Refusal(f"Momentum β must be at least 0 and below 1, not {self.momentum:g}.")
        if self.batch is not None and self.batch < 1:
            raise Refusal(f"A batch needs at least one row, not {self.batch}.")
        if self.seed < 0:
            raise Refusal(f"The seed must be 0 or more, not {self.seed}.")

    def noisy(self, m: int) -> bool:
        return self.batch is not None and self.batch < m

    def plain(self, m: int) -> bool:
        return not self.momentum and not self.noisy(m)

    def direction(self, objective: Objective) -> Direction:
        gradient = self._sampled(objective) if self.noisy(objective.m) else objective.gradient
        return _with_momentum(gradient, self.momentum) if self.momentum else gradient

    def batches(self, m: int) -> Iterator[Indices]:
        """Every row once an epoch, in a fresh seeded order."""
        generator, size = np.random.default_rng(self.seed), self.batch or m
        while True:
            order = generator.permutation(m)
            yield from (order[start : start + size] for start in range(0, m, size))

    def _sampled(self, objective: Objective) -> Direction:
        batches = self.batches(objective.m)
        return lambda theta: objective.batch_gradient(theta, next(batches))


@dataclass(frozen=True)
class Descent:
    """How to descend. None leaves the choice to Theta Lab."""

    alpha: float | None = setting(float, None, "Learning rate α.")
    steps: int | None = setting(int, None, "Steps of descent.")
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

    def origin(self, size: int) -> Vector:
        if self.start is None:
            return np.zeros(size)
        if len(self.start) != size or not all(abs(value) < 1e100 for value in self.start):
            raise Refusal(f"The starting θ must be {size} finite numbers, one for each parameter.")
        return np.array(self.start, dtype=np.float64)


def _with_momentum(gradient: Direction, beta: float) -> Direction:
    velocity = np.zeros((1, 1))

    def direction(theta: Matrix) -> Matrix:
        nonlocal velocity
        velocity = beta * velocity + gradient(theta)
        return velocity

    return direction

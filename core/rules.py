"""Update rules: each says which direction the one descent loop steps against."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Indices, Matrix
from .objectives import Objective
from .refusal import Refusal

Direction = Callable[[Matrix], Matrix]


@dataclass(frozen=True)
class Rule:
    momentum: float = 0.0
    """β in v ← βv + gradient, θ ← θ − αv."""
    batch: int | None = None
    """Rows to a step: None for all of them, 1 for stochastic descent."""
    seed: int = 0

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


def _with_momentum(gradient: Direction, beta: float) -> Direction:
    velocity = np.zeros((1, 1))

    def direction(theta: Matrix) -> Matrix:
        nonlocal velocity
        velocity = beta * velocity + gradient(theta)
        return velocity

    return direction

"""When descent stops: after its steps, on reaching the optimum, or on blowing up."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Mask, Matrix, Vector
from thetalab.core.families import Objective

from .agreement import AgreementTest

# An automatic run goes on to a hundredth of the tolerance, so that the digits shown match.
SETTLED = 0.01
# A run has blown up once J has grown this many times: plainly, or to the edge of a double.
BLOWN_UP_AUTOMATIC = 1e6
BLOWN_UP_TYPED = 1e100


@dataclass(frozen=True, eq=False)
class Stopping:
    steps: int
    agreement: AgreementTest | None
    """None runs every step."""
    ceiling: float
    """The J at which a run has blown up."""

    @staticmethod
    def of(
        objective: Objective, start: Vector, steps: int, agreement: AgreementTest | None
    ) -> "Stopping":
        # Unless J is quadratic a step is bounded, so however far J climbs it can come back.
        growth = BLOWN_UP_AUTOMATIC if agreement and objective.family.quadratic else BLOWN_UP_TYPED
        return Stopping(
            steps, agreement, growth * objective.cost(np.stack([start, 0 * start])).max()
        )

    def is_done(self, theta: Matrix) -> Mask:
        if self.agreement is None:
            return np.asarray(~np.isfinite(theta).any(axis=1))
        distance = self.agreement.distance(theta)
        return np.asarray((distance <= SETTLED) | ~np.isfinite(distance))

    def end_of(self, path: Matrix, objective: Objective) -> tuple[Vector, bool]:
        """J along as much of one run's path as counts, and whether it blew up."""
        if self.agreement:
            path = path[: _count_until(self.agreement.distance(path) <= SETTLED) + 1]
        cost = objective.cost(path)
        blown = _count_until(~(cost <= self.ceiling))
        return cost[: blown + int(blown < len(cost) and cost[blown] < 1e250)], blown < len(cost)


def _count_until(stop: Mask) -> int:
    return int(stop.argmax()) if stop.any() else len(stop)

"""Plain descent with each of the usual slips, under each way of scaling, all run together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np

from thetalab.core.base import Matrix, Refusal, Vector, task
from thetalab.core.comparison import Problem
from thetalab.core.families import Family, family_of
from thetalab.core.numerics import Coordinates
from thetalab.core.solvers import Descent, Direction, descent_steps

from .conventions import Convention, scalings_of

Slip = Literal[
    "correct",
    "sequential_update",
    "doubled_gradient",
    "halved_gradient",
    "summed_gradient",
    "forgotten_sigmoid",
    "unscaled_features",
    "no_intercept",
    "penalised_intercept",
    "off_by_one_step",
]
Units = Literal["scaled", "original"]
UNITS: tuple[Units, ...] = ("original", "scaled")

FIRST_STEPS = 3
MOST_UPDATES = 2_000_000


@dataclass(frozen=True, eq=False)
class Replay:
    slip: Slip
    convention: Convention | None
    coordinates: Coordinates
    first: Matrix
    """θ at steps 0, 1, 2, …."""
    last: Vector

    def to(self, units: Units) -> Matrix:
        return self.coordinates.to_scaled if units == "scaled" else self.coordinates.to_raw

    def theta(self, units: Units) -> Vector:
        with np.errstate(all="ignore"):
            return self.to(units) @ self.last


def in_turns(gradient: Direction, alpha: float, turns: Matrix) -> Direction:
    """Each θⱼ has a turn, in which it is updated from a θ whose earlier ones have already moved."""

    def direction(theta: Matrix) -> Matrix:
        slopes = np.zeros_like(theta)
        for turn in range(int(turns.max()) + 1):
            slopes = np.where(turns == turn, gradient(theta - alpha * slopes), slopes)
        return slopes

    return direction


def replays(problem: Problem, descent: Descent) -> list[Replay]:
    """The exercise's own correct run comes first."""
    alpha, steps = descent.alpha, descent.steps
    if alpha is None or not steps:
        raise Refusal("To replay a descent, give both its α and its number of steps.")
    if problem.design.outputs > 1:
        raise Refusal("Homework is checked for one class against the rest. Name a positive class.")
    if steps * problem.coordinates.size > MOST_UPDATES:
        raise Refusal(f"Steps × parameters may be {MOST_UPDATES:,} at most in a replay.")
    if not descent.rule.plain(problem.design.m):
        raise Refusal("Only plain descent can be replayed. Leave out momentum and batches.")
    scalings, found = scalings_of(problem), list[Replay]()
    for slips, direction in _slips(problem, list(scalings.values()), alpha):
        start = np.zeros((len(scalings), len(slips), problem.coordinates.size))
        early, ends = _run(descent_steps(direction, np.array([[alpha]]), start), steps)
        for k, (convention, coordinates) in enumerate(scalings.items()):
            for j, slip in enumerate(slips):
                found.append(Replay(slip, convention, coordinates, early[:, k, j], ends[1, k, j]))
                if slip == "correct":
                    found += [
                        replace(found[-1], slip="off_by_one_step", last=ends[at, k, j])
                        for at in (0, 2)
                    ]
    found = _without_harmless_orders(found)
    if problem.recipe.scaling is None:
        return found
    # The exercise asks for a scaling, so leaving it out is a slip and no convention.
    unscaled = [r for r in found if r.convention == "unscaled"]
    return [r for r in found if r not in unscaled] + [
        replace(r, slip="unscaled_features", convention=None) for r in unscaled[:1]
    ]


def _without_harmless_orders(found: list[Replay]) -> list[Replay]:
    """With centred features, b and w of a linear model do not affect each other's gradient."""
    right = {r.convention: r.first for r in found if r.slip == "correct"}
    with np.errstate(all="ignore"):
        return [
            r
            for r in found
            if r.slip != "sequential_update"
            or not np.allclose(r.first, right[r.convention], 1e-11, 0)
        ]


def _run(iterates: Iterator[tuple[Matrix, Matrix]], steps: int) -> tuple[Matrix, Matrix]:
    """The first steps; and the one before the last, the last and the one after."""
    kept = {}
    with np.errstate(all="ignore"), task("descent", steps + 1) as advance:
        for step, (theta, _) in enumerate(islice(iterates, steps + 2)):
            if step <= FIRST_STEPS or step >= steps - 1:
                kept[step] = theta
            if step % 50 == 49:
                advance(step)
    early = [kept[step] for step in range(min(steps, FIRST_STEPS) + 1)]
    return np.array(early), np.array([kept[steps + k] for k in (-1, 0, 1)])


def _slips(
    problem: Problem, scalings: Sequence[Coordinates], alpha: float
) -> Iterator[tuple[list[Slip], Direction]]:
    """Each direction takes θ by scaling, slip and parameter."""
    m, own = problem.design.m, problem.coordinates
    ridge, first = problem.recipe.ridge / m, np.eye(1, own.size)[0] * own.intercept
    penalties = np.array([(root := one.penalty(ridge)).T @ root for one in scalings])
    data = _fit_gradient(problem, problem.family, scalings)

    # What multiplies the fit's gradient and the penalty's, and what is added to the penalty.
    weighted: list[tuple[Slip, Vector | float, float, Vector | float]] = [
        ("correct", 1, 1, 0),
        ("doubled_gradient", 2, 2, 0),
        ("halved_gradient", 0.5, 0.5, 0),
        ("summed_gradient", m, m, 0),
    ]
    if ridge:
        weighted += [("doubled_gradient", 2, 1, 0), ("halved_gradient", 0.5, 1, 0)]
    if own.intercept:
        weighted.append(("no_intercept", 1 - first, 1, 0))
    if own.intercept and ridge:
        weighted.append(("penalised_intercept", 1, 1, ridge * first))
    a, b, c = np.array([np.broadcast_arrays(first, *one[1:])[1:] for one in weighted]).swapaxes(
        0, 1
    )
    yield (
        [one[0] for one in weighted],
        lambda theta: a * data(theta) + b * (theta @ penalties) + c * theta,
    )

    # One at a time, with b first or last; and all of w at once, before b or after it.
    places = np.arange(own.size, dtype=np.float64)
    turns = np.array([places, np.roll(places, 1), first, 1 - first] if own.intercept else [places])
    yield (
        ["sequential_update"] * len(turns),
        in_turns(lambda theta: data(theta) + theta @ penalties, alpha, turns),
    )
    if problem.design.classes:
        linear = _fit_gradient(problem, family_of("linear"), scalings)
        yield ["forgotten_sigmoid"], lambda theta: linear(theta) + theta @ penalties


def _fit_gradient(problem: Problem, family: Family, scalings: Sequence[Coordinates]) -> Direction:
    """Without the penalty. One objective, in the working terms, serves every scaling."""
    to_working = np.array([one.to_working for one in scalings])
    unit = np.eye(to_working.shape[1])
    objective = family.objective(family, problem.summary, Coordinates(unit, unit, unit, True), 0.0)

    def gradient(theta: Matrix) -> Matrix:
        beta = theta @ to_working.transpose(0, 2, 1)
        slopes: Matrix = (
            objective.gradient(beta.reshape(-1, len(unit))).reshape(beta.shape) @ to_working
        )
        return slopes

    return gradient

"""Why is my θ different? Replays the usual slips to find those that give a student's numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np

from thetalab.core.base import Matrix, Refusal, Vector, report
from thetalab.core.comparison import Problem
from thetalab.core.data import Dataset, Numbers
from thetalab.core.families import Objective
from thetalab.core.numerics import Coordinates
from thetalab.core.solvers import Descent, Direction, descent_steps

from .printed import Printed

Slip = Literal[
    "correct",
    "sequential_update",
    "doubled_gradient",
    "summed_gradient",
    "population_std",
    "unscaled_features",
    "no_intercept",
    "penalised_intercept",
    "off_by_one_step",
]
Units = Literal["scaled", "original"]
UNITS: tuple[Units, ...] = ("original", "scaled")
PredictionMatch = Literal["correct", "unscaled_inputs"]

FIRST_STEPS = 3
MOST_UPDATES = 2_000_000


@dataclass(frozen=True, eq=False)
class Replay:
    slip: Slip
    coordinates: Coordinates
    first: Matrix
    """θ at steps 0, 1, 2, …."""
    last: Vector

    def theta(self, units: Units) -> Vector:
        to_units = self.coordinates.to_scaled if units == "scaled" else self.coordinates.to_raw
        with np.errstate(all="ignore"):
            return to_units @ self.last


@dataclass(frozen=True, eq=False)
class Check:
    correct: Replay
    matches: tuple[tuple[Replay, Units], ...]
    """Every slip that gives the typed θ, `correct` first."""
    overflowed: bool
    """The typed θ is not finite, which too many things cause to name one."""
    at_optimum: bool

    @property
    def match(self) -> Slip | None:
        return self.matches[0][0].slip if self.matches else None


def one_at_a_time(objective: Objective, alpha: float) -> Direction:
    """Each θⱼ is updated from a θ whose earlier entries have already moved."""

    def direction(theta: Matrix) -> Matrix:
        moving, slopes = theta.copy(), np.empty_like(theta)
        for j in range(theta.shape[1]):
            slopes[:, j] = objective.gradient(moving)[:, j]
            moving[:, j] -= alpha * slopes[:, j]
        return slopes

    return direction


def _slips(problem: Problem, alpha: float) -> Iterator[tuple[Slip, Coordinates, Direction]]:
    own, m, ridge = problem.coordinates, problem.design.m, problem.recipe.ridge
    gradient, first = problem.objective.gradient, np.eye(1, own.size)
    yield "correct", own, gradient
    yield "sequential_update", own, one_at_a_time(problem.objective, alpha)
    yield "doubled_gradient", own, lambda theta: 2 * gradient(theta)
    if ridge:
        fit_alone = replace(problem.objective, ridge=0.0).gradient
        yield "doubled_gradient", own, lambda theta: gradient(theta) + fit_alone(theta)
    yield "summed_gradient", own, lambda theta: m * gradient(theta)
    if problem.scaling == "standard":
        stretch = np.diag(np.where(first[0] * own.intercept, 1, np.sqrt(m / (m - 1))))
        population = replace(own.changed(stretch), to_scaled=own.to_scaled)
        yield (
            "population_std",
            population,
            replace(problem.objective, coordinates=population).gradient,
        )
    if problem.scaling != "none":
        raw = problem.rescaled("none")
        yield "unscaled_features", raw.coordinates, raw.objective.gradient
    if own.intercept:
        yield "no_intercept", own, lambda theta: gradient(theta) * (1 - first)
        if ridge:
            yield (
                "penalised_intercept",
                own,
                lambda theta: gradient(theta) + ridge / m * theta * first,
            )


def replays(problem: Problem, descent: Descent) -> list[Replay]:
    alpha, steps = descent.alpha, descent.steps
    if alpha is None or not steps:
        raise Refusal("To replay a descent, give both its α and its number of steps.")
    if problem.design.outputs > 1:
        raise Refusal("Homework is checked for one class against the rest. Name a positive class.")
    if steps * problem.coordinates.size > MOST_UPDATES:
        raise Refusal(f"Steps × parameters may be {MOST_UPDATES:,} at most in a replay.")
    if not descent.rule.plain(problem.design.m):
        raise Refusal("Only plain descent can be replayed. Leave out momentum and batches.")
    found, neighbours = [], []
    for slip, coordinates, direction in _slips(problem, alpha):
        iterates = descent_steps(direction, np.array([[alpha]]), np.zeros((1, coordinates.size)))
        kept = {}
        with np.errstate(all="ignore"):
            for step, (theta, _) in enumerate(islice(iterates, steps + 2)):
                if step <= FIRST_STEPS or step >= steps - 1:
                    kept[step] = theta[0]
                if step % 500 == 499:
                    report(step, steps + 1, "descent")
        early = np.array([kept[step] for step in range(min(steps, FIRST_STEPS) + 1)])
        found.append(Replay(slip, coordinates, early, kept[steps]))
        if slip == "correct":
            neighbours = [
                Replay("off_by_one_step", coordinates, early, kept[steps + k]) for k in (-1, 1)
            ]
    return found + neighbours


def check_theta(problem: Problem, candidates: Sequence[Replay], typed: Printed) -> Check:
    size, given = len(candidates[0].theta("original")), len(typed.values)
    if not given or given not in (size, size - candidates[0].coordinates.intercept):
        raise Refusal(f"This model has {size} parameters, and θ has {given}.")
    matches: dict[Slip, tuple[Replay, Units]] = {}
    for replay in candidates:
        for units in UNITS:
            theta = replay.theta(units)
            if typed.fits(theta) or (replay.slip == "no_intercept" and typed.fits(theta[1:])):
                matches.setdefault(replay.slip, (replay, units))
    best = problem.exact.minimum
    forms = (problem.exact.coordinates.to_raw, problem.exact.coordinates.to_scaled)
    at_optimum = best is not None and any(typed.fits(form @ best.theta) for form in forms)
    overflowed = not np.isfinite(typed.values).all()
    return Check(candidates[0], tuple(matches.values()), overflowed, at_optimum)


def check_prediction(
    problem: Problem, found: Check, typed: Printed, inputs: Printed, prediction: Printed
) -> tuple[PredictionMatch | None, float]:
    """How the student's prediction arose, if that can be told, and the right one for their run."""
    design, replay = problem.design, found.matches[0][0] if found.matches else found.correct
    names = list(design.data.columns)
    if len(inputs.values) != len(names) or len(prediction.values) != 1:
        raise Refusal(f"Give one prediction, and its inputs in this order: {', '.join(names)}.")
    if not all(isinstance(column, Numbers) for column in design.data.columns.values()):
        raise Refusal("A prediction can be checked only when every feature is a number.")
    case = Dataset.of({name: Numbers(inputs.values[j : j + 1]) for j, name in enumerate(names)})

    def h(theta: Vector, terms: Matrix) -> Vector:
        return problem.family.hypothesis(theta @ terms)

    with np.errstate(all="ignore"):
        raw = design.basis.uncentred().evaluate(case)[design.fitted]
        right, rounded = replay.theta("original"), []
        if len(typed.values) == len(raw):
            in_original = bool(found.matches) and found.matches[0][1] == "original"
            rounded = [typed.values]
            rights = [
                right,
                typed.values if in_original else problem.systems.scaled.to_raw @ typed.values,
            ]
        else:
            rights = [right]
        if any(prediction.fits(h(theta, raw)) for theta in rights):
            return "correct", float(h(right, raw)[0])
        careless = problem.scaling != "none" and any(
            prediction.fits(h(theta, raw)) for theta in (replay.theta("scaled"), *rounded)
        )
        return "unscaled_inputs" if careless else None, float(h(right, raw)[0])

"""Why is my θ different? Finds the replays that give a student's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from thetalab.core.base import Refusal, Vector
from thetalab.core.comparison import Problem
from thetalab.core.data import Dataset, Numbers

from .conventions import Convention
from .printed import Printed
from .slips import UNITS, Replay, Slip, Units

PredictionMatch = Literal["correct", "unscaled_inputs"]
Precision = Literal["rounded", "truncated", "float32"]

# With fewer, one of the many replays would match by chance, so only the exercise's own are tried.
LEAST_DIGITS_FOR_CONVENTIONS = 6
# How far a descent in float32 drifts: as a share of each θ, and of the largest.
SINGLE_DRIFT, SINGLE_SPILL = 1e-5, 2e-6
# Further than this from a correct run, θ says nothing of which convention was meant.
NEAR = 0.05


@dataclass(frozen=True, eq=False)
class Match:
    replay: Replay
    units: Units
    typed: Printed
    """With the intercept first."""
    precision: Precision = "rounded"

    @property
    def conventions(self) -> list[Convention]:
        scaling = [self.replay.convention] if self.replay.convention else []
        return [*scaling, "w_b_order"] if self.typed.reordered else scaling

    @property
    def theta(self) -> Vector:
        """The replay's, less an intercept of 0 that the student left out."""
        theta = self.replay.theta(self.units)
        return (
            theta[1:]
            if self.replay.slip == "no_intercept" and len(theta) > len(self.typed.values)
            else theta
        )

    @property
    def holds(self) -> bool:
        if self.precision != "float32":
            return (self.typed.truncated if self.precision == "truncated" else self.typed).fits(
                self.theta
            )
        size = np.abs(self.replay.last)
        drift = np.abs(self.replay.to(self.units)) @ (
            SINGLE_DRIFT * size + SINGLE_SPILL * size.max()
        )
        return self.typed.may_be_single and self.typed.fits(self.theta, drift[-len(self.theta) :])

    @property
    def misses(self) -> Vector:
        """How far each typed number is from the replay's, as a share of that."""
        misses: Vector = np.abs(self.typed.values - self.theta) / np.maximum(
            np.abs(self.theta), 1e-300
        )
        return misses


@dataclass(frozen=True, eq=False)
class Check:
    correct: Replay
    """With the student's own scaling, if that is known."""
    matches: tuple[Match, ...]
    """One for every slip that gives the typed θ, the likeliest first."""
    nearest: Match | None
    """Where nothing matches, the correct run that comes closest."""
    overflowed: bool
    """The typed θ is not finite, which too many things cause to name one."""
    at_optimum: bool

    @property
    def match(self) -> Slip | None:
        return self.matches[0].replay.slip if self.matches else None

    @property
    def conventions(self) -> list[Convention]:
        return self.matches[0].conventions if self.matches else []


@np.errstate(all="ignore")
def check_theta(problem: Problem, candidates: Sequence[Replay], typed: Printed) -> Check:
    own, given = candidates[0], len(typed.values)
    size, intercept = len(own.theta("original")), own.coordinates.intercept
    if not given or given not in (size, size - intercept):
        raise Refusal(f"This model has {size} parameters, and θ has {given}.")
    sure = typed.digits >= LEAST_DIGITS_FOR_CONVENTIONS
    turned = [typed.last_first] * (sure and intercept and given == size and not typed.reordered)
    tried = [
        Match(replay, units, order, precision)
        for precision in get_args(Precision)
        for order in (typed, *turned)
        for replay in candidates
        for units in UNITS
        if sure
        or (precision == "rounded" and replay.convention in (None, "unscaled"))
        or (replay is own)
    ]
    matches: dict[Slip, Match] = {}
    for one in sorted((one for one in tried if one.holds), key=_unlikeliness):
        matches.setdefault(one.replay.slip, one)
    found = tuple(matches.values())
    # Once the digits match as they stand, looser readings of them add nothing.
    found = tuple(one for one in found if one.precision in ("rounded", found[0].precision))
    nearest = None if found else _nearest(tried, typed)
    guide = found[0] if found else nearest if nearest and nearest.misses.max() <= NEAR else None
    convention = guide.replay.convention if guide else None
    best, forms = (
        problem.exact.minimum,
        (problem.exact.coordinates.to_raw, problem.exact.coordinates.to_scaled),
    )
    return Check(
        next(r for r in candidates if (r.slip, r.convention) == ("correct", convention)),
        found,
        nearest,
        overflowed=not np.isfinite(typed.values).all(),
        at_optimum=best is not None and any(typed.fits(form @ best.theta) for form in forms),
    )


def _nearest(tried: Sequence[Match], typed: Printed) -> Match | None:
    right = [
        one for one in tried if one.replay.slip == "correct" and len(one.theta) == len(typed.values)
    ]
    return min(
        (one for one in right if np.isfinite(one.misses).all()),
        key=lambda one: one.misses.max(),
        default=None,
    )


def _unlikeliness(match: Match) -> tuple[bool, bool, int, int]:
    """Right work has the benefit of a cut-off digit, but not of float32's wider doubt."""
    slip, precision = match.replay.slip, match.precision
    return (
        precision == "float32",
        slip != "correct",
        get_args(Precision).index(precision),
        get_args(Slip).index(slip),
    )


@np.errstate(all="ignore")
def check_prediction(
    problem: Problem, found: Check, inputs: Printed, prediction: Printed
) -> tuple[PredictionMatch | None, float]:
    """How the student's prediction arose, if that can be told, and what it should be.

    That is by their own θ if its run is known, and otherwise by the correct one.
    """
    design, own = problem.design, found.matches[0] if found.matches else found.nearest
    replay, names = (
        found.matches[0].replay if found.matches else found.correct,
        list(design.data.columns),
    )
    if len(inputs.values) != len(names) or len(prediction.values) != 1:
        raise Refusal(f"Give one prediction, and its inputs in this order: {', '.join(names)}.")
    if not all(isinstance(column, Numbers) for column in design.data.columns.values()):
        raise Refusal("A prediction can be checked only when every feature is a number.")
    case = Dataset.of({name: Numbers(inputs.values[j : j + 1]) for j, name in enumerate(names)})
    raw = design.basis.uncentred().evaluate(case)[design.fitted]

    def h(theta: Vector) -> Vector:
        return problem.family.hypothesis(theta @ raw)

    right, careless = [replay.theta("original")], [replay.theta("scaled")]
    if own and len(typed := own.typed.values) == len(raw):
        whitened = own.replay.convention is None and problem.scaling == "whiten"
        to_raw = (problem.systems.scaled if whitened else own.replay.coordinates).to_raw
        right.append(typed if own.units == "original" else to_raw @ typed)
        careless.append(typed)
    match: PredictionMatch | None = None
    if any(prediction.fits(h(theta)) for theta in right):
        match = "correct"
    elif problem.scaling != "none" and any(prediction.fits(h(theta)) for theta in careless):
        match = "unscaled_inputs"
    return match, float(h(right[0])[0])

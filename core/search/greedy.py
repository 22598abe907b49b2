"""Which changes help by more than luck would, and the path that always takes the best."""

from collections.abc import Iterator

import numpy as np

from thetalab.core.data import FUNCTIONS

from .candidates import attempts, is_supported
from .plan import Change
from .screen import Screen
from .trial import Trial

# Gains are in units of χ². A change must clear BAR, and more for each way it had to be lucky.
BAR = 3.0
FOR_A_PRODUCT = FOR_A_KNOT = 2.0
FOR_A_CURVE_IN_A_PRODUCT = 2.0
FOR_A_LEVEL = 0.5
FOR_A_DROPPED_TERM = 1.0
# Standard errors of a gain that are taken off it, lest a few rows decide.
CAUTION = {"ridge": 0.0, "tails": 0.0, "log": 0.125, "drop": 0.5, "fill": 0.125}
CAUTION_OF_A_TERM = 0.5
# As shares of the loss. Ridge costs the p-values, so it must gain more.
LEAST_GAIN, LEAST_GAIN_OF_RIDGE = 0.002, 0.02
ORDINARY_ROWS = 0.995
MOST_SEARCH_STEPS = 40
MOST_ADDED_TERMS = 150
STEPS_WITH_REFITS = 8


def helpful(trial: Trial, screen: Screen, refitting: bool = True) -> Iterator[tuple[Change, float]]:
    """Each with how far it clears its bar, best first."""
    loss, noisy = trial.loss[trial.judged], trial.pool.family.has_noise
    if noisy and loss.mean() < 1e-12 * trial.pool.y.var():
        return
    merits = {}
    for change, after, width in attempts(trial, screen, refitting):
        gains = loss - after[trial.judged]
        if change.ridge > trial.plan.ridge:
            # One freak row, which λ = 0 happens to predict, must not veto ridge for all the rest.
            gains = np.maximum(gains, -np.quantile(loss, ORDINARY_ROWS))
        elif change.ridge:
            gains = np.minimum(gains, np.quantile(loss, ORDINARY_ROWS))
        if gains.sum() > (LEAST_GAIN_OF_RIDGE if change.ridge else LEAST_GAIN) * loss.sum():
            # Useless terms inflate the loss, so for a drop the noise is measured half way.
            noise = loss.mean() - (change.kind == "drop") * gains.mean() / 2
            doubt = CAUTION.get(change.kind, CAUTION_OF_A_TERM) * gains.std() * np.sqrt(len(gains))
            merits[change] = float((gains.sum() - doubt) / (noise if noisy else 0.5)) - _bar(
                change, width
            )
    ridge = max((merit for change, merit in merits.items() if change.ridge), default=0.0)
    for change, merit in merits.items():
        # A drop's terms were picked for looking useless, so ridge wins if it is half as good.
        if change.kind == "drop" and ridge > merit / 2:
            merits[change] = merit / 2
    for change in sorted(merits, key=merits.__getitem__, reverse=True):
        if merits[change] > 0 and (not change.enlarges or is_supported(trial, change)):
            yield change, merits[change]


def _bar(change: Change, width: int) -> float:
    if not change.enlarges:
        return BAR + FOR_A_DROPPED_TERM * width
    (product,) = change.products
    knots = sum(factor.knot is not None for factor in product)
    curved = len(product) > 1 and (product[-1].power > 1 or product[-1].function in FUNCTIONS)
    luck = (
        FOR_A_PRODUCT * (len(product) - 1) + FOR_A_KNOT * knots + FOR_A_CURVE_IN_A_PRODUCT * curved
    )
    return BAR + luck + FOR_A_LEVEL * (width - 1)


def path(trial: Trial) -> Iterator[tuple[Change, float, Trial]]:
    screen, room = Screen(trial), len(trial.axes) + MOST_ADDED_TERMS
    for step in range(MOST_SEARCH_STEPS):
        best = next(helpful(trial, screen, step < STEPS_WITH_REFITS), None)
        if best is None or len(trial.axes) > room:
            return
        trial = trial.after(best[0])
        yield *best, trial
        screen.follow(trial, best[0].products)

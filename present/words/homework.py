"""What a student is told about their θ."""

import numpy as np

from thetalab.core.comparison import Problem
from thetalab.core.teaching import Check, PredictionMatch, Slip

from .numbers import listed, number, raised
from .tables import coordinate_names

SLIPS: dict[Slip, tuple[str, str]] = {
    "correct": ("the correct descent", ""),
    "sequential_update": (
        "a one-at-a-time update",
        "Later θⱼ see earlier ones that have already moved. Compute the whole gradient from the "
        "old θ, then subtract it in one go.",
    ),
    "doubled_gradient": (
        "a doubled gradient",
        "The ½ in J cancels the 2 from the square, so the gradient is Xᵀ(h − y)/m, not twice that.",
    ),
    "summed_gradient": ("a gradient with no 1/m", "Divide Xᵀ(h − y) by the number of rows, m."),
    "population_std": (
        "scaling by the population standard deviation",
        "NumPy's std divides by m, and Octave's by m − 1. Either works; to match these numbers, "
        "use np.std(X, axis=0, ddof=1).",
    ),
    "unscaled_features": (
        "descent on the unscaled features",
        "Pass the scaled matrix to descent, not the original one.",
    ),
    "no_intercept": (
        "descent with no intercept",
        "Put a column of ones in front of X, after scaling, so that θ₀ is fitted too.",
    ),
    "penalised_intercept": (
        "ridge applied to the intercept",
        "Add λθⱼ/m to the gradient only for j ≥ 1.",
    ),
    "off_by_one_step": (
        "one step too few or too many",
        "Check the loop's bounds: range(1, k) makes only k − 1 updates, and 0:k makes k + 1.",
    ),
}


def diagnosis(problem: Problem, found: Check) -> list[str]:
    lines = _overflow(problem, found) if found.overflowed else _matches(found)
    if found.at_optimum and found.match != "correct":
        lines.append(
            "Your θ is also the exact optimum, which the normal equation gives, as does any "
            "descent that runs long enough."
        )
    return [
        *lines,
        f"This assumes a start of θ = 0 and that the scaling should be “{problem.scaling}”.",
    ]


def _overflow(problem: Problem, found: Check) -> list[str]:
    if not np.isfinite(found.correct.last).all():
        return [
            "Even a correct descent overflows at this α.",
            f"Keep α below {number(problem.forecast.hessian_bound.alpha_limit, 3)}, "
            "or scale the features.",
        ]
    return [
        "Your θ overflowed, where a correct descent does not.",
        "Too many slips do that to name one. Run only a few steps and check those numbers.",
    ]


def _matches(found: Check) -> list[str]:
    if not found.matches:
        return [
            "None of the usual slips gives your θ.",
            "Check the data, α, steps and scaling, then compare your first steps with those below.",
        ]
    (first, units), *others = found.matches
    name, advice = SLIPS[first.slip]
    where = "the file's units" if units == "original" else "scaled units"
    if first.slip == "correct":
        lines = [f"Your θ is correct, in {where}, to every digit that you typed."]
    else:
        lines = [f"Your θ is what {name} gives, in {where}.", advice]
    if others:
        also = listed((SLIPS[replay.slip][0] for replay, _ in others), 9)
        lines.append(
            f"Several fit: the same digits also come from {also}. More digits, or fewer "
            "steps, may tell them apart."
        )
        lines += [SLIPS[replay.slip][1] for replay, _ in others if first.slip != "correct"]
    return lines


def prediction_diagnosis(match: PredictionMatch | None, right: float) -> str:
    if match == "correct":
        return "Your prediction follows correctly from that θ."
    if match == "unscaled_inputs":
        return (
            "Your prediction comes from giving unscaled inputs to a θ that was fitted to "
            "scaled ones. Scale them with the training rows' μ and s first, which gives "
            f"{number(right, 6)}."
        )
    return f"Your prediction is not one that a usual slip gives. It should be {number(right, 6)}."


def answer_rows(problem: Problem, found: Check) -> list[list[str]]:
    columns = (found.correct.theta("scaled").tolist(), found.correct.theta("original").tolist())
    body = (
        [term, number(a, 8), number(b, 8)]
        for term, a, b in zip(map(raised, problem.design.names), *columns, strict=True)
    )
    return [["The correct θ", "Scaled units", "The file's units"], *body]


def iterate_rows(problem: Problem, found: Check) -> list[list[str]]:
    """The first correct steps, and those of the slip that matched."""
    rows = [["Step", *coordinate_names(problem), "J"]]
    with np.errstate(all="ignore"):
        costs = problem.objective.cost(found.correct.first).tolist()
    for step, (theta, cost) in enumerate(zip(found.correct.first.tolist(), costs, strict=True)):
        rows.append([str(step), *(number(value, 7) for value in (*theta, cost))])
    for replay, _ in found.matches[:1]:
        if (
            replay.slip not in ("correct", "off_by_one_step")
            and replay.first.shape == found.correct.first.shape
        ):
            for step, theta in enumerate(replay.first.tolist()[1:], 1):
                rows.append([f"{step}, with the slip", *(number(value, 7) for value in theta), ""])
    return rows

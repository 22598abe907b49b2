"""What a student is told about their θ."""

from dataclasses import replace

import numpy as np

from thetalab.core.comparison import Problem
from thetalab.core.data import Numbers
from thetalab.core.teaching import NEAR, Check, Convention, Match, PredictionMatch, Slip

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
    "halved_gradient": (
        "a halved gradient",
        "The ½ belongs to J alone: the square's 2 cancels it, so divide Xᵀ(h − y) by m, not 2m.",
    ),
    "forgotten_sigmoid": (
        "descent with no sigmoid",
        "In the gradient, h is g(Xθ), not Xθ. Without g this is linear regression on 0s and 1s.",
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

CONVENTIONS: dict[Convention, str] = {
    "sample_std": "the sample standard deviation",
    "population_std": "the population standard deviation (NumPy's std)",
    "min_max": "min–max scaling",
    "mean_normalisation": "mean normalisation",
    "unscaled": "no scaling",
    "w_b_order": "w before b",
}
PRECISIONS = {
    "rounded": "to every digit that you typed",
    "truncated": "with its digits cut off rather than rounded",
    "float32": "as closely as float32 can be",
}


def diagnosis(problem: Problem, found: Check) -> list[str]:
    lines = _overflow(problem, found) if found.overflowed else _matches(problem, found)
    if found.at_optimum and found.match != "correct":
        optimum = (
            "Your θ is the exact optimum, which a correct descent has not reached by then. The "
            "normal equation gives it, as does any descent that goes far enough."
        )
        lines.insert(0, optimum)
    return [*lines, "This assumes a start of θ = 0."]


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


def _manner(match: Match) -> str:
    where = "in the file's units" if match.units == "original" else "in scaled units"
    used = listed(CONVENTIONS[name] for name in match.conventions)
    return f"{where}, with {used}" if used else where


def _distance(problem: Problem, nearest: Match | None) -> list[str]:
    if nearest is None:
        return []
    worst = int(nearest.misses.argmax())
    share, term = float(nearest.misses[worst]), raised(problem.design.names[worst])
    if share > NEAR:
        binary = not problem.design.classes and Numbers(problem.design.y).has_at_most(2)
        hint = ["The target has two values: should the model be logistic?"] * binary
        return [f"It is over {NEAR:.0%} from the correct θ of every usual scaling.", *hint]
    off = f"{number(100 * share, 2)}% off"
    return [
        f"The nearest correct θ is that {_manner(nearest)}. Yours is {off} it in {term}: "
        f"{number(nearest.typed.values[worst], 7)} against {number(nearest.theta[worst], 7)}."
    ]


def _matches(problem: Problem, found: Check) -> list[str]:
    if not found.matches:
        return [
            "None of the usual slips gives your θ.",
            *_distance(problem, found.nearest),
            "Check the data, α, steps and scaling, then compare your first steps with those below.",
        ]
    match, *rest = found.matches
    first, others = match.replay, [one.replay for one in rest]
    name, advice = SLIPS[first.slip]
    if first.slip == "correct":
        lines = [f"Your θ is correct, {_manner(match)}, {PRECISIONS[match.precision]}."]
    else:
        lines = [f"Your θ is what {name} gives, {_manner(match)}.", advice]
    if others:
        also = listed((SLIPS[replay.slip][0] for replay in others), 9)
        lines.append(
            f"Several fit: the same digits also come from {also}. More digits, or fewer "
            "steps, may tell them apart."
        )
        lines += [SLIPS[replay.slip][1] for replay in others if first.slip != "correct"]
    return lines


def prediction_diagnosis(found: Check, match: PredictionMatch | None, right: float) -> str:
    whose = {None: "the correct θ", "correct": "your θ"}.get(found.match, "your θ, slip and all")
    should = f"With {whose}, it should be {number(right, 6)}."
    if match == "correct":
        return "Your prediction follows correctly from that θ."
    if match == "unscaled_inputs":
        return (
            "Your prediction comes from giving unscaled inputs to a θ that was fitted to scaled "
            f"ones. Scale them as the training rows were. {should}"
        )
    return f"Your prediction is not one that a usual slip gives. {should}"


def _order(found: Check, size: int) -> list[int]:
    """The student's own."""
    return [*range(1, size), 0] if "w_b_order" in found.conventions else list(range(size))


def answer_rows(problem: Problem, found: Check) -> list[list[str]]:
    names, correct = problem.design.names, found.correct
    scaled, original = correct.theta("scaled").tolist(), correct.theta("original").tolist()
    body = (
        [raised(names[j]), number(scaled[j], 8), number(original[j], 8)]
        for j in _order(found, len(names))
    )
    manner = f", with {CONVENTIONS[correct.convention]}" if correct.convention else ""
    return [[f"The correct θ{manner}", "Scaled units", "The file's units"], *body]


def iterate_rows(problem: Problem, found: Check) -> list[list[str]]:
    """The first correct steps, and those of the slip that matched."""
    names, first = coordinate_names(problem), found.correct.first
    order = _order(found, len(names))
    rows = [["Step", *(names[j] for j in order), "J"]]
    with np.errstate(all="ignore"):
        costs = (
            replace(problem.objective, coordinates=found.correct.coordinates).cost(first).tolist()
        )
    for step, (theta, cost) in enumerate(zip(first[:, order].tolist(), costs, strict=True)):
        rows.append([str(step), *(number(value, 7) for value in (*theta, cost))])
    if found.match not in (None, "correct", "off_by_one_step"):
        for step, theta in enumerate(found.matches[0].replay.first[1:, order].tolist(), 1):
            rows.append([f"{step}, with the slip", *(number(value, 7) for value in theta), ""])
    return rows

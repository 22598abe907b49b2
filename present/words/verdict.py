"""The verdict as one sentence, its fixes as labels, and the forecast for an α."""

import math
from collections.abc import Sequence
from typing import assert_never

from thetalab.core.base import Dependency, Separation, TooFewRows, Vector
from thetalab.core.comparison import Comparison, Fix, Problem, Verdict, agreed_at
from thetalab.core.solvers import Descent, Run

from .families import wording
from .findings import relation, shortage, split
from .numbers import about, counted, listed, number, rate

HEADLINES: dict[Verdict, str] = {
    "agree": "The two answers agree",
    "not_unique": "There is no single best answer",
    "unfinished": "Descent has not finished",
    "oscillating": "Descent is oscillating",
    "no_finite_optimum": "There is no finite answer",
    "diverged": "Descent diverged",
}
ALSO = {
    "momentum": ("rule", "with no momentum"),
    "batch": ("rule", "with every row"),
    "start": ("start", "from θ = 0"),
}


def sentence(comparison: Comparison) -> str:
    return f"{HEADLINES[comparison.verdict]}: {reason(comparison)}"


def reason(comparison: Comparison) -> str:
    """What follows the headline."""
    problem, alpha = comparison.problem, f"α = {rate(comparison.alpha)}"
    match comparison.verdict:
        case "agree":
            method = wording(problem).the_exact
            step = agreed_at(problem, comparison.run) or 0
            return f"gradient descent had found the same θ as {method} by step {step:,}."
        case "not_unique":
            return (
                f"{_singular(problem)}, so many θ fit equally well, "
                "and the one shown is the smallest in scaled units."
            )
        case "no_finite_optimum":
            (separation,) = (f for f in problem.findings if isinstance(f, Separation))
            return f"{split(separation)}, so J keeps falling as θ grows without bound."
        case "diverged":
            if problem.family.quadratic and comparison.settings.rule.plain(problem.design.m):
                return (
                    f"{alpha} is above the limit of {number(comparison.alpha_limit, 3)} for "
                    f"{_terms(problem)}, so each step overshoots by more than the last."
                )
            return f"{alpha} takes steps so long that J ended above where it began."
        case "oscillating":
            if comparison.settings.rule.noisy(problem.design.m):
                return "each batch of rows pulls its own way, so θ jitters round the optimum."
            if comparison.settings.rule.momentum:
                return f"at {alpha}, momentum carries θ past the optimum and back again."
            return f"at {alpha}, every step jumps across the optimum, so θ cannot settle in it."
        case "unfinished":
            return _unfinished(comparison, alpha)
        case _:
            assert_never(comparison.verdict)


def step_reason(comparison: Comparison, at: int) -> str:
    """Where descent stands at one of its recorded steps."""
    problem, run = comparison.problem, comparison.run
    cost, best = float(run.cost[at]), problem.exact.cost
    if problem.forecast.agreement and problem.forecast.agreement.distance(run.theta[at]) <= 1:
        return f"θ already matches the exact fit, and J is {number(cost, 4)}."
    trend = "" if not at else "has risen to " if cost > run.cost[at - 1] else "has fallen to "
    least = "" if best is None else f", and the least possible is {number(best, 4)}"
    if number(cost, 4) == number(best, 4):
        return f"J is all but at its least, {number(cost, 4)}, though θ is still moving."
    return f"J {trend or 'is '}{number(cost, 4)}{least}."


def _terms(problem: Problem) -> str:
    return "these unscaled terms" if problem.scaling == "none" else "this scaling"


def _singular(problem: Problem) -> str:
    causes = [f for f in problem.findings if isinstance(f, Dependency | TooFewRows)]
    if isinstance(causes[0], TooFewRows):
        return f"there are {shortage(causes[0])}"
    more = f" (and {len(causes) - 1} more like it)" if len(causes) > 1 else ""
    return relation(causes[0]) + more


def _unfinished(comparison: Comparison, alpha: str) -> str:
    problem = comparison.problem
    taken = int(comparison.run.steps[-1])
    fix = comparison.fixes[0]
    if not comparison.settings.rule.plain(problem.design.m):
        return f"after {counted(taken, 'step')} at {alpha} it is still on its way to the optimum."
    needed = comparison.steps_needed
    tally = f"it has run {taken:,} of about {about(max(needed, 1.05 * taken, 2))} steps"
    if not math.isfinite(needed):
        tally = "it would take practically for ever"
    if fix.kind == "steps":
        return f"at {alpha} {tally}."
    if fix.kind == "start":
        return f"after {counted(taken, 'step')} at {alpha} it is still on its way from its start."
    if fix.kind == "alpha":
        slow = comparison.alpha < problem.forecast.curvature.fastest_alpha
        fault = "too small" if slow else "so near the limit that θ zigzags"
        return f"{alpha} is {fault}, and {tally}."
    if outlier := not problem.family.quadratic and problem.design.outlier:
        return (
            f"“{outlier.column}” is {outlier.value:g} in row {outlier.row:,}, so far from its "
            f"other values that J is almost flat, and {tally}."
        )
    if fix.kind == "ridge":
        flat = wording(problem).flat
        return f"{flat} that J is almost flat, and {tally}."
    cause = "correlated" if fix.changes["scaling"] == "whiten" else "badly scaled"
    return f"{cause} terms make J a long, narrow valley, and at {alpha} {tally}."


def fix_label(fix: Fix, problem: Problem) -> str:
    """The main change, and any other that the user would not expect of it."""
    also = (
        words for name, (kind, words) in ALSO.items() if name in fix.changes and fix.kind != kind
    )
    return ", ".join([_main_change(fix, problem), *also])


def _main_change(fix: Fix, problem: Problem) -> str:
    changes = fix.changes
    match fix.kind:
        case "steps":
            return (
                f"Run {counted(changes['steps'], 'step')}"
                if changes["steps"]
                else "Run until they agree"
            )
        case "alpha":
            if changes["alpha"]:
                return f"Try α = {rate(changes['alpha'])}"
            return f"Use α = {rate(problem.forecast.automatic_alpha)}"
        case "scaling":
            return "Whiten the terms" if changes["scaling"] == "whiten" else "Standardise the terms"
        case "rule":
            return "Use every row in each step" if "batch" in changes else "Turn momentum off"
        case "start":
            return "Start from θ = 0"
        case "ridge":
            return f"Add ridge, λ = {number(changes['ridge'])}"
        case "drop":
            many = len(fix.columns) > 2
            return f"Drop {counted(len(fix.columns), 'column') if many else listed(fix.columns)}"
        case "terms":
            many = len(fix.columns) > 2
            return f"Drop {counted(len(fix.columns), 'term') if many else listed(fix.columns)}"
        case "degree":
            lower = changes["degree"] < problem.recipe.degree
            return f"Use degree {changes['degree']}" if lower else "Turn interactions off"
        case "intercept":
            return "Add an intercept"
        case "reading":
            ((option, value),) = changes.items()
            if option == "missing":
                return f"Treat {listed(value, 3)} as missing"
            if option == "categories":
                return "Treat it as a category"
            return f"Read with a decimal {value}" if option == "decimal" else f"Read as {value}"
        case _:
            assert_never(fix.kind)


def forecast(problem: Problem, descent: Descent, alpha: float, start: Vector) -> str:
    """What the eigenvalues say of this α, with no run."""
    promise = "stable" if problem.family.quadratic or descent.rule.momentum else "safe"
    momentum = descent.rule.momentum
    needed = problem.forecast.steps_needed(alpha, start, momentum)
    limit = problem.forecast.curvature.alpha_limit * (1 + momentum)
    if problem.exact.minimum is None:
        outcome = "there is no optimum to reach"
    elif alpha >= limit * (1 - 1e-9):
        diverges = problem.family.quadratic and alpha > limit * (1 + 1e-9)
        outcome = "this α diverges" if diverges else "this α never settles"
    elif math.isfinite(needed):
        outcome = f"this α needs about {about(needed)} step{'' if needed == 1 else 's'}"
    else:
        outcome = "this α would take practically for ever"
    subject = "with whole batches, " if descent.rule.noisy(problem.design.m) else ""
    safe = problem.forecast.hessian_bound.alpha_limit * (1 + momentum)
    text = f"{subject}{promise} below {number(safe, 3)}; {outcome}"
    return text[0].upper() + text[1:]


def pin_labels(runs: Sequence[Comparison], current: Problem) -> list[str]:
    """A short name for each pinned run. Scaling and steps are named only where they differ."""
    mixed = any(run.problem.scaling != current.scaling for run in runs)
    uneven = len({run.settings.steps for run in runs}) > 1
    starts = list(dict.fromkeys(run.settings.start for run in runs if run.settings.start))
    labels = []
    for run in runs:
        descent, rule = run.settings, run.settings.rule
        parts = [
            f"α {rate(run.alpha)}",
            mixed and run.problem.scaling.replace("none", "unscaled"),
            uneven and descent.steps is not None and counted(descent.steps, "step"),
            rule.momentum and f"β {rate(rule.momentum)}",
            rule.batch and ("stochastic" if rule.batch == 1 else f"batches of {rule.batch}"),
            rule.batch and rule.seed and f"seed {rule.seed}",
            descent.start
            and "own start" + f" {starts.index(descent.start) + 1}" * (len(starts) > 1),
        ]
        labels.append(", ".join(part for part in parts if isinstance(part, str)))
    return labels


def scaling_caption(problem: Problem, run: Run) -> str:
    outlook = forecast(problem, Descent(), run.alpha, run.theta[0])
    condition = problem.forecast.curvature.condition
    thin = (
        f": the valley is {about(condition**0.5)} times longer than wide" if condition > 25 else ""
    )
    return (
        f"Condition number {number(condition, 3)}{thin}. α = {rate(run.alpha)}. "
        f"{outlook}; the chart draws {int(run.steps[-1]):,}."
    )

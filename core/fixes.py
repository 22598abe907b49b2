"""The smallest change that should bring the two answers together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .curvature import round_down, round_up
from .descent import Descent, Run
from .findings import (
    Ambiguous,
    AnotherTable,
    ConstantColumns,
    Dependency,
    Finding,
    Identifier,
    LoneClass,
    MarkerLevel,
    MissingCode,
    Separation,
    StrayText,
    UncentredRSquared,
)
from .limits import MAX_STEPS
from .problem import Problem
from .recipe import Recipe, Scaling
from .verdict import Verdict

FixKind = Literal[
    "steps", "alpha", "scaling", "rule", "ridge", "drop", "degree", "intercept", "reading"
]

# Forecasts for logistic regression are estimates, so a fix leaves room.
HEADROOM = 1.25


@dataclass(frozen=True)
class Fix:
    kind: FixKind
    changes: Mapping[str, Any]
    """New values for arguments of `fit` or for how the file is read. None is automatic."""
    columns: tuple[str, ...] = ()


def fixes_for(problem: Problem, descent: Descent, run: Run, verdict: Verdict) -> tuple[Fix, ...]:
    if verdict == "agree":
        return ()
    if verdict == "not_unique":
        return (*_remove_dependencies(problem), _ridge(problem))
    if verdict == "no_finite_optimum":
        named = (c for f in problem.findings if isinstance(f, Separation) for c in f.columns)
        return (_ridge(problem), *drop(problem.recipe, named))
    if descent.rule.noisy(problem.design.m):
        # No fixed α ends the noise, but a smaller one calms it.
        slow = verdict == "unfinished" or run.alpha < Descent(rule=descent.rule).rate(problem) / 100
        alpha = Descent(rule=descent.rule).rate(problem) if slow else round_down(run.alpha / 3, 1)
        whole = Fix("rule", {"batch": None, "alpha": None, "steps": None})
        return (whole,) if alpha == run.alpha else (Fix("alpha", {"alpha": alpha}), whole)
    return (_reach_the_optimum(problem, descent, run, verdict),)


def remedies(finding: Finding, recipe: Recipe) -> tuple[Fix, ...]:
    """What can be done about a finding, whatever the verdict."""
    match finding:
        case MissingCode(value=value) | LoneClass(value=value) | MarkerLevel(value=value):
            return (Fix("reading", {"missing": (value,)}),)
        case AnotherTable(names=names):
            return (Fix("reading", {"missing": names}),)
        case StrayText(columns) if recipe.target not in columns:
            return (Fix("reading", {"categories": columns}),)
        case Ambiguous(guess="point" | "comma" as guess):
            return (Fix("reading", {"decimal": "comma" if guess == "point" else "point"}),)
        case Ambiguous(guess=guess):
            other = "month-first" if guess == "day-first" else "day-first"
            return (Fix("reading", {"dates": other}),)
        case UncentredRSquared():
            return (Fix("intercept", {"intercept": True}),)
        case (
            Identifier(columns)
            | ConstantColumns(columns)
            | Dependency(term_columns=(_,) as columns)
        ):
            return drop(recipe, columns)
        case _:
            return ()


def _reach_the_optimum(problem: Problem, descent: Descent, run: Run, verdict: Verdict) -> Fix:
    """Change as little as will do: the steps, else α, else the scaling."""
    cap, taken = problem.automatic_cap, int(run.steps[-1])
    automatic = {"alpha": None, "steps": None}
    if problem.gauge is None:
        return Fix("alpha", {"alpha": None})
    if verdict == "unfinished" and not descent.rule.momentum:
        needed = taken + problem.steps_needed(run.alpha, run.theta[-1])
        needed *= HEADROOM if problem.logistic else 1
        if needed <= cap:
            return Fix("steps", {"steps": round_up(needed)})
    if descent.rule.momentum and descent.alpha is None:
        if descent.steps is not None and descent.steps < cap:
            return Fix("steps", {"steps": None})
        return Fix("rule", {"momentum": 0.0, "steps": None})
    needed = HEADROOM * problem.steps_needed(problem.automatic_alpha, run.theta[0])
    if needed <= cap and descent.alpha is not None:
        enough = descent.steps is not None and needed <= descent.steps and not descent.rule.momentum
        return Fix("alpha", {"alpha": None} if enough else automatic)
    for scaling in _stronger_scalings(problem):
        rescaled = problem.rescaled(scaling)
        if scaling == "whiten" or HEADROOM * rescaled.steps_needed(rescaled.automatic_alpha) <= cap:
            return Fix("scaling", {"scaling": scaling, **automatic})
    if needed <= min(20 * cap, MAX_STEPS):
        return Fix("steps", {"alpha": None, "steps": round_up(max(needed, 2 * cap))})
    return _ridge(problem, automatic)


def _stronger_scalings(problem: Problem) -> tuple[Scaling, ...]:
    # A lone standardised term is already white.
    ladder: tuple[Scaling, ...] = (
        ("standard", "whiten") if len(problem.design.basis) > 2 else ("standard",)
    )
    if problem.scaling in ("standard", "whiten"):
        return ladder[1:] if problem.scaling == "standard" else ()
    return ladder


def _ridge(problem: Problem, also: Mapping[str, Any] | None = None) -> Fix:
    return Fix("ridge", {"ridge": max(1.0, 10 * problem.recipe.ridge), **(also or {})})


def _remove_dependencies(problem: Problem) -> tuple[Fix, ...]:
    design, recipe = problem.design, problem.recipe
    kept = set(problem.summary.rank.kept)
    terms = design.basis.terms[design.fitted]
    lowest = min(len(term) for j, term in enumerate(terms) if j not in kept)
    if lowest > 1:
        interactions = recipe.interactions and lowest > 2
        return (Fix("degree", {"degree": lowest - 1, "interactions": interactions}),)
    if named := [name for f in problem.findings if isinstance(f, Identifier) for name in f.columns]:
        return drop(recipe, named)
    repeats = (f.term_columns for f in problem.findings if isinstance(f, Dependency))
    return drop(recipe, (columns[0] for columns in repeats if len(columns) == 1))


def drop(recipe: Recipe, columns: Iterable[str]) -> tuple[Fix, ...]:
    """Dropping these columns, unless no feature would be left."""
    named = tuple(dict.fromkeys(columns))
    features = tuple(name for name in recipe.features if name not in named)
    if not named or not features:
        return ()
    functions = tuple(pair for pair in recipe.functions if pair[1] not in named)
    return (Fix("drop", {"features": features, "functions": functions}, named),)

"""The smallest change that should bring the two answers together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal

from thetalab.core.base import (
    MAX_STEPS,
    Ambiguous,
    AnotherTable,
    ConstantColumns,
    CopiesTarget,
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
from thetalab.core.data import Recipe, Scaling, written
from thetalab.core.solvers import Descent, Run, round_down, round_up

from .problem import Problem
from .verdict import Verdict

FixKind = Literal[
    "steps",
    "alpha",
    "scaling",
    "rule",
    "start",
    "ridge",
    "drop",
    "degree",
    "terms",
    "intercept",
    "reading",
]

# Forecasts for logistic regression are estimates, so a fix leaves room.
HEADROOM = 1.25


@dataclass(frozen=True)
class Fix:
    kind: FixKind
    changes: Mapping[str, Any]
    """New values for arguments of `fit`, descent's start or the reading. None is automatic."""
    columns: tuple[str, ...] = ()


def fixes_for(problem: Problem, descent: Descent, run: Run, verdict: Verdict) -> tuple[Fix, ...]:
    """Pressing the first, three times at most, ends in `agree` or `not_unique`."""
    if verdict == "agree":
        return ()
    if verdict == "not_unique":
        return (*_remove_dependencies(problem), _ridge(problem, descent))
    if verdict == "no_finite_optimum":
        # Of several classes, other columns or classes usually separate next.
        named = (
            c
            for f in problem.findings
            if isinstance(f, Separation) and not f.classes
            for c in f.columns
        )
        return (_ridge(problem, descent), *drop(problem.recipe, named))
    if not descent.rule.noisy(problem.design.m):
        return (_reach_the_optimum(problem, descent, run, verdict),)
    whole = Fix("rule", {"batch": None, "alpha": None, "steps": None})
    if verdict == "unfinished":
        return (whole,)
    # No fixed α ends the noise, but a smaller one calms it.
    calmer = min(
        round_down(run.alpha / 3, 1), problem.forecast.alpha_for(Descent(rule=descent.rule))
    )
    return (whole, Fix("alpha", {"alpha": calmer}))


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
        case Dependency(term_columns=(name,)) if any(
            f.column == name for p in recipe.products for f in p
        ):
            # One term may be at fault rather than its column, and the verdict's fix knows which.
            return ()
        case (
            Identifier(columns)
            | CopiesTarget(columns)
            | ConstantColumns(columns)
            | Dependency(term_columns=(_,) as columns)
        ):
            return drop(recipe, columns)
        case _:
            return ()


def _reach_the_optimum(problem: Problem, descent: Descent, run: Run, verdict: Verdict) -> Fix:
    """Change as little as will do: the steps, else how descent runs, else the problem."""
    cap, taken, momentum = problem.forecast.automatic_cap, int(run.steps[-1]), descent.rule.momentum
    needed = problem.forecast.steps_needed(run.alpha, run.theta[0], momentum)
    undone = _back_to_plain(descent)
    if problem.family.quadratic and needed * (2 if momentum else 1) <= taken:
        # It has outlasted its forecast, so what holds it back is rounding, which no α cures.
        if descent.start and _plain_steps(problem) <= cap:
            return Fix("start", undone)
        return _better_scaling(problem, undone) or _ridge(problem, descent)
    if verdict == "unfinished" and taken < cap:
        enough = needed * (1 if problem.family.quadratic else HEADROOM)
        if enough <= cap and taken < needed and _foreseeable(problem, descent) and not momentum:
            return Fix("steps", {"steps": round_up(enough)})
        if enough <= cap and descent.steps is not None:
            return Fix("steps", {"steps": None})
    for count in range(1, len(undone) + 1):
        changes = dict(islice(undone.items(), count))
        if _finishes(problem, descent, run, changes):
            return Fix(_kind(problem, run, changes), changes)
    plain = run.alpha == problem.forecast.automatic_alpha and not (momentum or descent.start)
    if problem.forecast.agreement is None:
        # Only ridge gives it an optimum, but first descent can be seen to head for none.
        return _ridge(problem, descent) if plain else Fix(_kind(problem, run, undone), undone)
    if rescale := _better_scaling(problem, undone):
        return rescale
    longer = _longer_run(problem)
    if longer and (longer > taken or not plain):
        return Fix("steps", undone | {"steps": longer})
    return _ridge(problem, descent)


def _better_scaling(problem: Problem, undone: Mapping[str, Any]) -> Fix | None:
    """The mildest scaling that is enough, else the strongest, with the steps that it needs."""
    fix = None
    for scaling in _stronger_scalings(problem):
        rescaled = problem.rescaled(scaling)
        changes = {"scaling": scaling, "alpha": None, "steps": None, **undone}
        if _plain_steps(rescaled) <= problem.forecast.automatic_cap:
            return Fix("scaling", changes)
        fix = Fix("scaling", changes | {"steps": _longer_run(rescaled)})
    return fix


def _longer_run(problem: Problem) -> int | None:
    """Steps past the automatic cap, if a bearable number will do."""
    cap, needed = problem.forecast.automatic_cap, _plain_steps(problem)
    return round_up(max(needed, 2 * cap)) if needed <= min(20 * cap, MAX_STEPS) else None


def _back_to_plain(descent: Descent) -> dict[str, Any]:
    """The changes that undo what the user has set, the least of them first."""
    chosen = {
        "alpha": descent.alpha,
        "steps": descent.steps,
        "momentum": descent.rule.momentum or None,
        "start": descent.start,
        "batch": descent.rule.batch,
    }
    return {
        name: 0.0 if name == "momentum" else None
        for name, value in chosen.items()
        if value is not None
    }


def _foreseeable(problem: Problem, descent: Descent) -> bool:
    """A logistic forecast knows only the optimum, and these can take θ far from it."""
    return problem.family.quadratic or not (descent.rule.momentum or descent.start)


def _plain_steps(problem: Problem) -> float:
    return HEADROOM * problem.forecast.steps_needed(problem.forecast.automatic_alpha)


def _finishes(problem: Problem, descent: Descent, run: Run, changes: Mapping[str, Any]) -> bool:
    """Whether these changes make another run than this one, and one that is forecast to agree."""
    rule = replace(descent.rule, momentum=changes.get("momentum", descent.rule.momentum))
    own: dict[str, Any] = {name: None for name in ("alpha", "steps", "start") if name in changes}
    changed = replace(descent, rule=rule, **own)
    alpha, most = problem.forecast.alpha_for(changed), problem.forecast.most_steps(changed)
    same_path = (alpha, rule, changed.start) == (run.alpha, descent.rule, descent.start)
    if (same_path and most <= problem.forecast.most_steps(descent)) or not _foreseeable(
        problem, changed
    ):
        return False
    return (
        HEADROOM
        * problem.forecast.steps_needed(
            alpha, changed.origin(problem.coordinates.size), rule.momentum
        )
        <= most
    )


def _kind(problem: Problem, run: Run, changes: Mapping[str, Any]) -> FixKind:
    if run.alpha != problem.forecast.automatic_alpha:
        return "alpha"
    return "start" if "start" in changes else "rule" if "momentum" in changes else "steps"


def _stronger_scalings(problem: Problem) -> tuple[Scaling, ...]:
    # A lone standardised term is already white.
    ladder: tuple[Scaling, ...] = (
        ("standard", "whiten") if len(problem.design.basis) > 2 else ("standard",)
    )
    if problem.scaling in ("standard", "whiten"):
        return ladder[1:] if problem.scaling == "standard" else ()
    return ladder


def _ridge(problem: Problem, descent: Descent) -> Fix:
    # J holds λ/m, so a long table needs more of it to curve as much.
    ridge = max(1.0, round_down(problem.design.m / 1000, 1), 10 * problem.recipe.ridge)
    return Fix("ridge", {"ridge": ridge, **_back_to_plain(descent)})


def _remove_dependencies(problem: Problem) -> tuple[Fix, ...]:
    design, recipe = problem.design, problem.recipe
    kept = set(problem.summary.rank.kept)
    terms = design.basis.terms[design.fitted]
    repeated = [term for j, term in enumerate(terms) if j not in kept]
    sources = {written(design.sources[term]) for term in repeated}
    rest = tuple(text for text in recipe.terms if text not in sources)
    if rest != recipe.terms and (rest or recipe.features):
        return (Fix("terms", {"terms": rest}, tuple(t for t in recipe.terms if t in sources)),)
    lowest = min(map(len, repeated))
    if lowest > 1 and recipe.degree == 1 and not recipe.interactions:
        return ()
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
    terms = tuple(written(p) for p in recipe.products if all(f.column not in named for f in p))
    if not named or not (features or terms):
        return ()
    functions = tuple(pair for pair in recipe.functions if pair[1] not in named)
    changes: dict[str, Any] = {"features": features, "functions": functions}
    changes |= {"terms": terms} if recipe.terms else {}
    if recipe.pooled:
        changes["pooled"] = tuple(name for name in recipe.pooled if name not in named)
    if recipe.references:
        changes["references"] = tuple(pair for pair in recipe.references if pair[0] not in named)
    return (Fix("drop", changes, named),)
